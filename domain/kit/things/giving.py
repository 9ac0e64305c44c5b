"""Things and money change hands for nothing."""

from typing import Annotated, Any

from msgspec import Meta

from domain.campaign.characters.roster import require_present
from domain.campaign.money.purse import Transaction, require_money
from domain.core.audience import Audience, either
from domain.core.bases import CharacterEvent
from domain.core.command import Command
from domain.core.event import Names
from domain.core.fields import CharacterId, Count, Id, Prose, among
from domain.core.state import Campaign
from domain.core.table import Table
from domain.core.wording import goods
from domain.kit.character import KitCharacter
from domain.kit.rules import cite, rules_of
from domain.kit.things.notable import follow_item, require_clear_which
from domain.kit.things.stock import receive, require_owned, use_up
from domain.refusal import Refusal


class ItemsPassed(CharacterEvent, tag="items-passed"):
    """Things passed from a character `to` another."""

    to: CharacterId
    item: str
    quantity: int

    def apply(self, campaign: Campaign[Any]) -> None:
        giver, receiver = (campaign.characters[id].changed() for id in (self.character, self.to))
        giver.inventory.pass_to(receiver.inventory, self.item, self.quantity)

    def text(self, name: Names) -> str:
        return f"{name(self.to)} gets {goods(self.quantity, name.of(self.item))} from {name(self.character)}"


class MoneyPassed(Transaction, tag="money-passed"):
    """Money came from an `other` character, or went to them if `cents` is negative. Each has one of these."""

    other: CharacterId

    @property
    def heading(self) -> str:
        return "gift"

    def text(self, name: Names) -> str:
        if self.cents < 0:
            return f"{name(self.character)} gives {name.money(-self.cents)} to {name(self.other)}"
        return f"{name(self.character)} gets {name.money(self.cents)} from {name(self.other)}"


def _witnesses(giver: KitCharacter, receiver: KitCharacter) -> Audience:
    """What passes between two characters with hidden sheets stays hidden."""
    return either(giver.numbers_seen_by, receiver.numbers_seen_by)


def _require_two(table: Table[Any], giver: KitCharacter, receiver: KitCharacter) -> None:
    if giver.id == receiver.id:
        raise Refusal(f"{giver.name} has it already. Name someone else in `to`.", cite(table, "giving"))


def hand_over(
    table: Table[Any],
    giver: KitCharacter,
    receiver: KitCharacter,
    item: str,
    quantity: int,
    rule: str | None = None,
) -> None:
    rules, passed = rules_of(table), ItemsPassed(giver.id, receiver.id, item, quantity, rule=rule)
    rules.part_with(table, giver, item, quantity, receiver)
    rules.restock(table, passed, _witnesses(giver, receiver))
    follow_item(table, giver, item, receiver.id)


class Give(Command, tag="give"):
    """Give things, money or both `to` another character."""

    character: Annotated[CharacterId, among("payer")]
    to: Annotated[CharacterId, among("other")]
    item: Annotated[Id, among("carried", tried=True)] | None = None
    quantity: Count = 1
    cents: Annotated[int, Meta(ge=0, le=10**12)] = 0

    who = "owner"
    takes_stash = True

    def decide(self, table: Table[Any]) -> None:
        rules, campaign, rule = rules_of(table), table.campaign, cite(table, "giving")
        giver, receiver = campaign.characters[self.character], campaign.characters[self.to]
        _require_two(table, giver, receiver)
        if self.item:
            rules.find_goods(campaign, self.item)
            rules.require_at_hand(giver, self.item, self.quantity)
            require_clear_which(table, giver, self.item, self.quantity)
        elif not self.cents or self.quantity != 1:
            raise Refusal("Say what is given: an `item` and its `quantity`, `cents`, or both.", rule)
        require_money(table, giver, self.cents, cite(table, "money"))
        require_present(table, receiver)
        table.conceal_command(_witnesses(giver, receiver))
        if not (giver.stash or rules.spend_action(table, giver, "give")):
            return
        if self.item:
            hand_over(table, giver, receiver, self.item, self.quantity, rule)
        if self.cents:
            table.emit(MoneyPassed(giver.id, -self.cents, receiver.id, rule=rule))
            table.emit(MoneyPassed(receiver.id, self.cents, giver.id, rule=rule))


class GrantItem(Command, tag="grant-item"):
    """Give a character things out of nowhere."""

    character: CharacterId
    item: Annotated[Id, among("goods")]
    quantity: Count = 1
    reason: Prose | None = None

    overrides = True
    takes_stash = True

    def decide(self, table: Table[Any]) -> None:
        character = table.campaign.characters[self.character]
        rules_of(table).find_goods(table.campaign, self.item)
        table.conceal_command(character.numbers_seen_by)
        receive(table, character, self.item, self.quantity)


class TakeItem(Command, tag="take-item"):
    """Take things from the living or the dead: out of the game, or `to` another."""

    character: CharacterId
    item: Annotated[Id, among("carried", tried=True)]
    quantity: Count = 1
    to: CharacterId | None = None
    reason: Prose | None = None

    overrides = True
    takes_stash = True

    def decide(self, table: Table[Any]) -> None:
        characters = table.campaign.characters
        character = characters[self.character]
        rules_of(table).find_goods(table.campaign, self.item)
        require_owned(character, self.item, self.quantity, cite(table, "stock"))
        require_clear_which(table, character, self.item, self.quantity)
        table.conceal_command(character.numbers_seen_by)
        if self.to:
            _require_two(table, character, characters[self.to])
            hand_over(table, character, characters[self.to], self.item, self.quantity, cite(table, "giving"))
        else:
            use_up(table, character, self.item, self.quantity, lost=True)
