"""Bleeding, and stopping it."""

from domain.core import parse
from domain.effects.stack import Stack
from ..engine import at_part, fire, profile, roll_dice, stack
from ..state import Game, GameTable, Person
from .bars import lose
from .parts import PartEvent


class Stanched(PartEvent, tag="stanched"):
    """A part stopped bleeding, until it next loses hp."""

    says = "{character}'s {part:spoken} stops bleeding"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].body.parts[self.part].stanched = True


def _sources(campaign: Game, person: Person) -> dict[str, Stack]:
    if "blood" not in person.bars or "bleeding" not in profile(campaign, person).slots:
        return {}
    open_parts = (part for part, state in person.body.parts.items() if not state.stanched)
    return {part: stack(at_part(campaign, person, part), "bleeding") for part in open_parts}


def bleeding(campaign: Game, person: Person) -> dict[str, int]:
    """The most blood that each bleeding part can lose a turn."""
    sources = _sources(campaign, person)
    for source in sources.values():
        source.add("dice", sum(parse(dice).high for dice in source.dice))
    return {part: rate for part, source in sources.items() if (rate := source.resolve(0))}


def bleed(table: GameTable, person: Person) -> None:
    sources = _sources(table.campaign, person).values()
    lost = sum(roll_dice(table, person, "blood", source, "bleed.tick").resolve(0) for source in sources)
    lose(table, person, "blood", lost, "bleed.tick")


def stanch(table: GameTable, person: Person, part: str, rule: str) -> None:
    if part in bleeding(table.campaign, person):
        table.emit(Stanched(person.id, part, rule=rule))
        fire(table, "stanched", at_part(table.campaign, person, part))
