"""What happens to anyone with one pool of HP."""

from typing import Any

from domain.core.bases import CharacterEvent
from domain.core.event import Names, Weight
from domain.core.fields import Prose
from domain.core.wording import number_words
from domain.kit.hit_points.fighter import Activity, Fighter
from domain.kit.typed.bases import CharacterChange


class Acted(CharacterEvent, tag="acted"):
    """A character spent an action for which there is no rule, such as opening a door."""

    action: Prose

    says = "{character} acts: {action}"


class NumberChanged(CharacterChange, tag="number-changed"):
    """The number at this path of a sheet moved: a score's base, or a tally."""

    path: str
    amount: int

    shows_numbers = True

    def text(self, name: Names) -> str:
        moved = f"{'rises' if self.amount > 0 else 'falls'} by {abs(self.amount):,}"
        return f"{name(self.character)}'s {number_words(self.path, name.of)} {moved}"

    def change(self, fighter: Fighter) -> None:
        *way, last = fighter.numbers.get(self.path).steps
        holder: Any = fighter
        for step in way:
            holder = getattr(holder, step)
        if isinstance(holder, dict):
            holder[last] = holder.get(last, 0) + self.amount
        else:
            setattr(holder, last, getattr(holder, last) + self.amount)


class RoutineSet(CharacterChange, tag="routine-set"):
    """A character's days count as rest from now on, or no longer do."""

    activity: Activity

    weight = Weight.ROUTINE

    def change(self, fighter: Fighter) -> None:
        fighter.activity = self.activity

    def text(self, name: Names) -> str:
        return f"{name(self.character)} {'rests' if self.activity == 'rest' else 'stays active'} from now on"
