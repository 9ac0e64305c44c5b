"""Once-a-day marks, counts of days, and the day's bills."""

from collections.abc import Sequence
from typing import Any

from domain.campaign.money.purse import MoneyChanged
from domain.core.audience import GM_ONLY
from domain.core.bases import SheetEvent
from domain.core.event import EMPTY_PURSE, Event, Names, Weight
from domain.core.fields import CharacterId
from domain.core.state import Campaign
from domain.core.table import Table
from domain.kit.character import KitCharacter
from domain.kit.rules import cite


class DayLived(Event, tag="day-lived"):
    """Once-a-day limits reset for these characters, and their counts of days lost one."""

    characters: tuple[CharacterId, ...]

    weight = Weight.ROUTINE
    veils = tells = False

    def apply(self, campaign: Campaign[Any]) -> None:
        for character in campaign.characters.each(self.characters):
            daily = character.daily
            if daily.marks:
                daily.marks = []
            counts, over = daily.days_left, False
            for count, left in counts.items():
                counts[count] = left - 1
                over = over or left <= 1
            if over:
                daily.days_left = {count: left for count, left in counts.items() if left > 0}

    def text(self, name: Names) -> str:
        return f"A new day starts for {', '.join(map(name, self.characters))}"


class FellShort(SheetEvent, tag="fell-short"):
    """A character could not pay `cents` for something, and went without."""

    cents: int
    wanted: str

    weight = Weight.NOTABLE
    alarm = EMPTY_PURSE
    says = "{character} cannot pay {cents:money} for {wanted:spoken}"


def affords(table: Table[Any], character: KitCharacter, cents: int, wanted: str) -> bool:
    if cents > character.money:
        table.emit(FellShort(character.id, cents, wanted, rule=cite(table, "shortfall")))
    return cents <= character.money


def pays(
    table: Table[Any], character: KitCharacter, cents: int, wanted: str, rule: str | None = None
) -> bool:
    paid = affords(table, character, cents, wanted)
    if paid and cents:
        table.emit(MoneyChanged(character.id, -cents, wanted, rule=rule))
    return paid


def reset_days(table: Table[Any], characters: Sequence[KitCharacter]) -> None:
    if ids := [each.id for each in characters if (each.daily.days_left or each.daily.marks) and each.alive]:
        # Whether there was anything to reset can hang on a secret.
        table.emit(DayLived(tuple(ids), rule=cite(table, "day")), GM_ONLY)
