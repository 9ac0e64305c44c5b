"""Spells that heal (`cast.heal`)."""

from typing import Literal

from ..engine import roll_dice, stack
from ..health import gain, mend, room_to_heal
from ..state import Game, GameTable, Person
from .spell import Cast, Spell, SpellStep, check_dice

_RULE = "cast.heal"


def worst_first(campaign: Game, person: Person) -> list[str]:
    return sorted(person.body.parts, key=lambda part: -room_to_heal(campaign, person, part))


class Restore(SpellStep, frozen=True, tag="restore"):
    """Heals by one roll. A `part` is the caster's pick, or else the one with most to heal."""

    amount: str
    to: tuple[Literal["part", "all-parts", "blood", "lucidity"], ...] = ("part",)

    heals = True

    def __post_init__(self) -> None:
        check_dice(self.amount)

    def reads(self, spell: Spell) -> tuple[str, ...]:
        return ("part",) if {"part", "all-parts"} & set(self.to) else ()

    def run(self, table: GameTable, cast: Cast) -> None:
        for person in cast.fully_affected:
            amount = cast.roll(table, "healing", self.amount)
            for pool in self.to:
                if pool in ("blood", "lucidity"):
                    gain(table, person, pool, amount, _RULE)
                    continue
                named = cast.orders.part
                picked = named if named in person.body.parts else worst_first(table.campaign, person)[0]
                gift = roll_dice(table, cast.caster, "healing", stack(cast.situation, "healing"), _RULE).total
                for part in (
                    list(person.body.parts) if pool == "all-parts" and not person.body.pooled else [picked]
                ):
                    mend(table, person, part, amount + gift * (part == picked), _RULE)
