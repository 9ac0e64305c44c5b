"""Healing items."""

from domain.core import Names, SheetEvent
from domain.core.wording import goods
from domain.kit.things import trade
from .catalogues import ITEMS, Use
from .state import Adventurer, Game, GameTable


class KitChanged(SheetEvent, tag="kit-changed"):
    """Items entered a character's kit, or left it if `change` is negative."""

    item: str
    change: int

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].restock(self.item, self.change)

    def text(self, name: Names) -> str:
        verb = "gets" if self.change > 0 else "parts with"
        return f"{name(self.character)} {verb} {goods(abs(self.change), name.of(self.item))}"


def items_for(campaign: Game, character: Adventurer, use: Use) -> list[str]:
    held = sorted(character.inventory.counts)
    return [id for id in held if (item := ITEMS.find(campaign, id)) and item.use == use]


class Buy(trade.Buy):
    """Buy items or doses, at the listed price or the GM's."""

    def decide(self, table: GameTable) -> None:
        character = table.campaign.characters[self.character]
        if character.unconscious(table.campaign):
            table.forbid(f"{character.name} is unconscious.")
        super().decide(table)
