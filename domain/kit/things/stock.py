"""Things come into and leave a character's possession."""

from typing import Annotated, Any

from msgspec import Meta

from domain.core.bases import SheetEvent
from domain.core.event import Names, Weight, spoken
from domain.core.fields import Count, Id, among
from domain.core.state import Campaign
from domain.core.table import Table
from domain.core.wording import goods
from domain.kit.character import KitCharacter
from domain.kit.rules import rules_of
from domain.kit.things.notable import follow_item
from domain.refusal import Lacking, Remedy

OldThings = Annotated[dict[Annotated[Id, among("goods")], Count], Meta(max_length=500)]


class StockChanged(SheetEvent, tag="stock-changed"):
    """A character got things for nothing or, if `quantity` is negative, used them up or `lost` them."""

    item: str
    quantity: int
    lost: bool = False

    weight = Weight.ROUTINE

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.characters[self.character].restock(self.item, self.quantity)

    def text(self, name: Names) -> str:
        verb = "gets" if self.quantity > 0 else "loses" if self.lost else "uses up"
        return f"{name(self.character)} {verb} {goods(abs(self.quantity), name.of(self.item))}"


def receive(
    table: Table[Any], character: KitCharacter, item: str, quantity: int, rule: str | None = None
) -> None:
    rules_of(table).restock(table, StockChanged(character.id, item, quantity, rule=rule))


def carry_things(table: Table[Any], character: KitCharacter, things: OldThings) -> None:
    """What a veteran comes with."""
    for item, count in sorted(things.items()):
        rules_of(table).find_goods(table.campaign, item)
        receive(table, character, item, count)


def use_up(
    table: Table[Any],
    character: KitCharacter,
    item: str,
    quantity: int,
    rule: str | None = None,
    lost: bool = False,
) -> None:
    """Those that are not in use go first."""
    rules = rules_of(table)
    rules.part_with(table, character, item, quantity, None)
    rules.restock(table, StockChanged(character.id, item, -quantity, lost, rule=rule))
    follow_item(table, character, item, None)


def require_owned(character: KitCharacter, item: str, quantity: int = 1, rule: str | None = None) -> None:
    if (owned := character.inventory.counts.get(item, 0)) < quantity:
        raise Lacking(
            f"{character.name} has {f'only {owned:,}' if owned else 'no'} {spoken(item)}.",
            rule,
            Remedy(character.id, "item", item, quantity - owned),
        )
