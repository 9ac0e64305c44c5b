"""Lasting changes to a number that no catalogue entry accounts for, such as the GM's."""

from functools import lru_cache
from typing import cast

from domain.core import SheetEvent, Weight
from domain.effects.feature import Active, Modify
from ..engine import Actives, Feature, Profile, Target
from ..state import PARTS, Game, Person, Shift


class Shifted(SheetEvent, tag="shifted"):
    """A stat, EV, movement, a bar's maximum (`max-mana`) or a part's maximum hp moved for good."""

    number: str
    amount: int
    cause: str

    weight = Weight.ROUTINE
    says = "{character} {amount:sign gains|loses} {amount:size} {number:spoken} ({cause:spoken})"

    def apply(self, campaign: Game) -> None:
        build, key = campaign.characters[self.character].changed().build, (self.cause, self.number)
        before = sum(shift.amount for shift in build.shifts if (shift.cause, shift.number) == key)
        build.shifts = [shift for shift in build.shifts if (shift.cause, shift.number) != key]
        build.shifts.append(Shift(*key, before + self.amount))


@lru_cache(maxsize=1024)
def _active(shift: Shift, pooled: bool) -> Active:
    part = shift.number if shift.number in PARTS else None
    modify = Modify("max-hp" if part else cast(Target, shift.number), shift.amount, own_part=not pooled)
    return Active("shift", shift.cause, Feature(effects=(modify,)), part, shift.number, listed=False)


def shifted(campaign: Game, person: Person, so_far: Profile) -> Actives:
    return (_active(shift, person.body.pooled) for shift in person.build.shifts)
