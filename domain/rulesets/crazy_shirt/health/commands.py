"""The GM's own damage, healing and conditions."""

from typing import Annotated, Literal

from domain.core import Count, Id, Moot, Override, Refusal, among, spoken, unknown
from ..engine import Positive
from ..state import GameTable, Person
from ..terms import BARS, SECONDS_A_TURN, Bar, Part
from .bars import gain, lose
from .conditions import CONDITIONS
from .lasting import afflict, relieve
from .parts import is_destroyed
from .stamina import count_stamina
from .wounds import mend, wound

PartOrBar = Literal[Part, Bar]


def require_part(table: GameTable, person: Person, part: str) -> None:
    """`part.pick`: a destroyed or absent part cannot be chosen."""
    if part == "stamina":
        count_stamina(table, person)
    if part not in person.body.parts and part not in person.bars:
        raise Refusal(f"{person.name} has no {spoken(part)}.", "part.pick")
    if part in person.body.parts and is_destroyed(table.campaign, person, part):
        raise Moot(f"{person.name}'s {spoken(part)} is destroyed. Choose another part.", "part.pick")


class Damage(Override, tag="damage"):
    """Take hp from a part, or points from a bar, with all that follows. Armour does not help."""

    amount: Count
    part: Annotated[PartOrBar, among("own-part-or-bar")] = "torso"

    purposes = {"injury": 6}

    def play(self, table: GameTable, person: Person) -> None:
        require_part(table, person, self.part)
        if self.part in BARS:
            table.conceal_command(person.numbers_seen_by)
            lose(table, person, self.part, self.amount, "damage.pools")
        else:
            wound(table, person, self.part, self.amount, "damage.pools", mundane=False)


class Heal(Override, tag="heal"):
    """Restore hp to a part, or points to a bar, up to its maximum."""

    amount: Count
    part: Annotated[PartOrBar, among("own-part-or-bar")] = "torso"

    def play(self, table: GameTable, person: Person) -> None:
        require_part(table, person, self.part)
        if not person.alive:
            table.refuse(Moot(f"{person.name} is dead, and healing does not raise the dead.", "damage.pools"))
        table.conceal_command(person.numbers_seen_by)
        restore = gain if self.part in BARS else mend
        restore(table, person, self.part, self.amount, "damage.pools")


class AddCondition(Override, tag="add-condition"):
    """Put a character under a condition, for some `turns` or until it ends by its own rule."""

    condition: Annotated[Id, among("condition")]
    turns: Positive | None = None
    part: Annotated[Part, among("own-part-or-stump")] | None = None

    def play(self, table: GameTable, person: Person) -> None:
        CONDITIONS.get(table.campaign, self.condition)
        seconds = self.turns * SECONDS_A_TURN if self.turns else None
        afflict(table, person, "condition", self.condition, "condition.stack", seconds, part=self.part)


class RemoveCondition(Override, tag="remove-condition"):
    """End a condition. One that a trait or wound gives ends only with its cause."""

    condition: Annotated[Id, among("sheet:condition", tried=True)]

    def play(self, table: GameTable, person: Person) -> None:
        if person.effect("condition", self.condition) is None:
            held = (effect.id for effect in person.effects if effect.kind == "condition")
            raise Moot(unknown(f"condition of {person.name}'s own called", self.condition, held))
        relieve(table, person, "condition", self.condition, None)
