"""A curse or ritual that a veteran is in the middle of. It names others, so it can follow their arrival."""

from typing import Annotated

from msgspec import Meta

from domain.campaign import require_present
from domain.core import CharacterCommand, CharacterId, Id, Name, Refusal, among, unknown
from ..downtime import curses, rituals
from ..downtime.curse_events import CurseStarted
from ..downtime.ritual_events import RitualFed
from ..engine import Data
from ..state import Game, GameTable, Part, Person
from .carried_over import carry_count, require_possible_curse

Tally = Annotated[int, Meta(ge=0, le=10_000)]


def require_arrived(campaign: Game, id: str) -> Person:
    if id not in campaign.characters:
        raise Refusal(
            f"{unknown('character', id, campaign.characters)} Move them in first, or in the same party."
        )
    return campaign.characters[id]


class OldCasting(Data, frozen=True):
    curse: Annotated[Id, among("curse")]
    target: CharacterId
    successes: Annotated[int, Meta(ge=0, le=curses.SUCCESSES - 1)] = 0
    forgets: Name | None = None

    def carry(self, table: GameTable, person: Person) -> None:
        if not (target := require_arrived(table.campaign, self.target)).alive:
            raise Refusal(f"{target.name} is dead, so a curse on them has lapsed.", "curse.cast")
        if person.curses.casting:
            raise Refusal(f"{person.name} works on one curse at a time.", "curse.cast")
        require_possible_curse(table.campaign, self.curse, target, self.forgets)
        started = table.emit(
            CurseStarted(person.id, self.target, self.curse, self.forgets, rule="curse.cast"), person.owners
        )
        with table.secretly(started.seen_by):
            carry_count(table, person, "curse", self.curse, self.successes, curses.SUCCESSES, "curse.cast")


class OldRitual(Data, frozen=True):
    ritual: Annotated[Id, among("ritual")]
    target: CharacterId
    offering: CharacterId
    limb: Annotated[Part, among("offered-limb")] | None = None
    mana_paid: Annotated[Tally, Meta(description="By default all of it.")] | None = None
    successes: Annotated[int, Meta(ge=0, le=rituals.SUCCESSES - 1)] = 0
    failures: Tally = 0

    def carry(self, table: GameTable, person: Person) -> None:
        for id in (self.target, self.offering):
            require_arrived(table.campaign, id)
        ritual = rituals.RITUALS.get(table.campaign, self.ritual)
        paid = ritual.mana if self.mana_paid is None else self.mana_paid
        if paid > ritual.mana:
            raise Refusal(f"`mana_paid` is more than the {ritual.mana} that it costs.", "ritual.mana")
        if paid < ritual.mana and (self.successes or self.failures):
            raise Refusal(f"No check is made until all {ritual.mana} mana is paid.", "ritual.mana")
        if self.failures >= ritual.fails_at:
            raise Refusal(f"That ritual has failed: it ends at {ritual.fails_at} failures.", "ritual.days")
        start = rituals.StartRitual(person.id, self.ritual, self.target, self.offering, self.limb)
        with table.secretly(start.start(table, long_ago=True).seen_by):
            if paid:
                table.emit(RitualFed(person.id, paid, rule="ritual.mana"))
            id, rule = self.ritual, "ritual.days"
            carry_count(table, person, "ritual", id, self.successes, rituals.SUCCESSES, rule)
            carry_count(table, person, "ritual-failures", id, self.failures, ritual.fails_at, rule)


class CarryOver(CharacterCommand, tag="carry-over"):
    """Enter a curse or ritual that a veteran is in the middle of, once everyone in it has moved in."""

    casting: OldCasting | None = None
    ritual: OldRitual | None = None

    overrides = True

    def play(self, table: GameTable, person: Person) -> None:
        if not (self.casting or self.ritual):
            raise Refusal("Give a `casting` or a `ritual`.")
        table.conceal_command(())
        require_present(table, person)
        for work in (self.casting, self.ritual):
            if work:
                work.carry(table, person)
