"""Putting things to use, and stowing them."""

from collections.abc import Iterator
from typing import Annotated, Any

from domain.core.bases import CharacterEvent, OwnCommand
from domain.core.catalogue import Catalogue
from domain.core.fields import Id, among
from domain.core.state import Campaign
from domain.core.table import Table
from domain.kit.character import KitCharacter
from domain.kit.rules import rules_of
from domain.kit.things.items import Item
from domain.refusal import Moot, Refusal

MOST_EQUIPPED = 100


class Equipped(CharacterEvent, tag="equipped"):
    """An item was put on or taken up."""

    item: str

    says = "{character} equips the {item:spoken}"

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.characters[self.character].changed().inventory.equipped.append(self.item)


class Unequipped(CharacterEvent, tag="unequipped"):
    """An item went back in the pack."""

    item: str

    says = "{character} stows the {item:spoken}"

    def apply(self, campaign: Campaign[Any]) -> None:
        gear = campaign.characters[self.character].changed().inventory
        gear.equipped = [item for item in gear.equipped if item != self.item]


def equipped_items(
    items: Catalogue[Any], campaign: Campaign[Any], character: KitCharacter
) -> Iterator[tuple[str, Item]]:
    for id in character.inventory.equipped:
        if item := items.find(campaign, id):
            yield id, item


def stow(table: Table[Any], character: KitCharacter, item: str) -> None:
    with rules_of(table).changing(table, character):
        table.emit(Unequipped(character.id, item))


class Equip(OwnCommand, tag="equip"):
    """Put on or take up an item, so that what it `adds` counts. Whatever is in its slot is stowed."""

    item: Annotated[Id, among("carried", tried=True)]

    def play(self, table: Table[Any], character: KitCharacter) -> None:
        rules, campaign = rules_of(table), table.campaign
        item = rules.find_goods(campaign, self.item)
        if not isinstance(item, Item):
            raise Refusal(f"The {rules.goods_name(campaign, self.item)} is neither held nor worn.")
        rules.require_at_hand(character, self.item)
        if character.inventory.in_use(self.item):
            raise Moot(f"{character.name} has the {rules.goods_name(campaign, self.item)} equipped already.")
        if len(character.inventory.equipped) >= MOST_EQUIPPED:
            raise Refusal(f"A character has at most {MOST_EQUIPPED} things equipped. Use `unequip` first.")
        if not rules.spend_action(table, character, "equip"):
            return
        with rules.changing(table, character):
            for id, other in list(equipped_items(rules.items, campaign, character)):
                if item.slot and other.slot == item.slot:
                    table.emit(Unequipped(character.id, id))
            table.emit(Equipped(character.id, self.item))


class Unequip(OwnCommand, tag="unequip"):
    """Stow an item that is equipped."""

    item: Annotated[Id, among("carried", tried=True)]

    def play(self, table: Table[Any], character: KitCharacter) -> None:
        rules = rules_of(table)
        rules.find_goods(table.campaign, self.item)
        if not character.inventory.in_use(self.item):
            raise Moot(f"{character.name} has no {rules.goods_name(table.campaign, self.item)} equipped.")
        if rules.spend_action(table, character, "unequip"):
            stow(table, character, self.item)
