"""Money, in whole cents. Every movement is a `Transaction`, so that a ledger always balances."""

from functools import reduce
from typing import Annotated, Any

from msgspec import Meta

from domain.core.audience import Audience, either
from domain.core.command import Command
from domain.core.event import Event, Names, Weight
from domain.core.fields import Cents, CharacterId, Id, Prose, Spellings
from domain.core.spellings import keeps_spellings
from domain.core.state import Campaign, Character
from domain.core.table import Table
from domain.refusal import Lacking, Remedy

Payment = Annotated[int, Meta(ge=1, le=10**12)]
Heading = Annotated[Id, Meta(description="What the ledger's totals file it under.")]


class ShortOfMoney(Lacking):
    pass


def require_money(table: Table[Any], character: Character, cents: int, rule: str | None = None) -> None:
    if cents > character.money:
        tell = table.campaign.currency.tell
        raise ShortOfMoney(
            f"{character.name} has {tell(character.money)}, and needs {tell(cents)}.",
            rule,
            Remedy(character.id, "money", amount=cents - character.money),
        )


def witnesses(*parties: Character) -> Audience:
    """What passes among characters whose sheets are all hidden stays hidden."""
    return reduce(either, (party.numbers_seen_by for party in parties))


class Transaction(Event):
    character: CharacterId
    cents: int

    shows_numbers = True

    @property
    def change(self) -> int:
        return self.cents

    @property
    def heading(self) -> str:
        """What a ledger files it under."""
        raise NotImplementedError

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.characters[self.character].money += self.change


class MoneyChanged(Transaction, tag="money-changed"):
    """Money came in, or went out if `cents` is negative."""

    cause: str
    reason: Prose | None = None

    weight = Weight.ROUTINE

    @property
    def heading(self) -> str:
        return self.cause

    def apply(self, campaign: Campaign[Any]) -> None:
        # The commonest event of all, so it does without `change`.
        campaign.characters[self.character].money += self.cents

    def text(self, name: Names) -> str:
        verb = "gets" if self.cents >= 0 else "pays"
        why = self.reason or name.of(self.cause)
        return f"{name(self.character)} {verb} {name.money(abs(self.cents))} ({why})"


@keeps_spellings
class AdjustMoney(Command, tag="adjust-money"):
    """Give a character money, or take it with negative cents."""

    character: CharacterId
    cents: Cents
    reason: Prose
    heading: Heading = "adjustment"
    spellings: Spellings = {}

    overrides = True
    takes_stash = True

    def decide(self, table: Table[Any]) -> None:
        require_money(table, table.campaign.characters[self.character], -self.cents)
        table.emit(MoneyChanged(self.character, self.cents, self.heading, self.reason))
