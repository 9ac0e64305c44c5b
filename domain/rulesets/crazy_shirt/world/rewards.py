"""`encounter.xp` and `encounter.morale`."""

from typing import Annotated

from domain.core import GM_ONLY, CharacterEvent, Command, Id, Prose, Refusal, Weight, among
from ..engine import Book, Data, Party, Positive, has, max_bar, max_hp
from ..growth.experience import award_xp
from ..state import Game, GameTable, Person, fighting


class Grade(Data, frozen=True):
    xp: Positive


GRADES = Book("encounter-grade", Grade)


class WinEncounter(Command, tag="win-encounter"):
    """Give the XP of a fight's `grade`, in full, to each player character who took part and lives."""

    characters: Party
    grade: Annotated[Id, among("encounter-grade")] = "easy"
    reason: Prose | None = None

    def decide(self, table: GameTable) -> None:
        xp = GRADES.get(table.campaign, self.grade).xp
        party = (table.campaign.characters[id] for id in dict.fromkeys(self.characters))
        if not (earners := [person for person in party if person.alive and not person.npc]):
            raise Refusal("None of those is a living player character.", "encounter.xp").at("characters")
        for person in earners:
            award_xp(table, person, xp, "encounter.xp", self.reason)


class MoraleNoted(CharacterEvent, tag="morale-noted"):
    """The GM was told that an enemy's nerve is in doubt, or the fight in which it was is over."""

    wavering: bool

    weight = Weight.ROUTINE
    says = "{character}'s nerve is {wavering:in doubt|no longer tested}"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].surroundings.wavered = self.wavering


def _shaken(campaign: Game, person: Person) -> bool:
    lucidity = person.bars.get("lucidity")
    if lucidity is not None and 2 * lucidity <= max_bar(campaign, person, "lucidity"):
        return True
    return any(2 * state.hp <= max_hp(campaign, person, part) for part, state in person.body.parts.items())


def check_morale(table: GameTable, person: Person) -> None:
    """Once a fight, when an enemy starts a turn with a part or its lucidity at half or less."""
    campaign = table.campaign
    if not person.npc or person.surroundings.wavered or not fighting(campaign, person):
        return
    if _shaken(campaign, person) and not has(campaign, person, "incapable"):
        table.emit(MoraleNoted(person.id, True, rule="encounter.morale"), GM_ONLY)
        reminder = "Hurt or outmatched, they may retreat, surrender or desert the others"
        table.remind(reminder, person.id, rule="encounter.morale")


def reset_morale(table: GameTable, person: Person) -> None:
    if person.surroundings.wavered:
        table.emit(MoraleNoted(person.id, False, rule="encounter.morale"), GM_ONLY)
