"""Money that is spent on what no catalogue lists, and loot that is shared out."""

from typing import Annotated, Any, Self

from msgspec import Meta, field

from domain.campaign.characters.roster import require_present
from domain.campaign.money.purse import Heading, MoneyChanged, Payment, require_money, witnesses
from domain.core.audience import Sender
from domain.core.command import Command
from domain.core.event import Event, Names, Weight
from domain.core.fields import CharacterId, Prose, Spellings, among
from domain.core.spellings import keeps_spellings
from domain.core.state import Campaign
from domain.core.table import Table
from domain.refusal import Forbidden, Refusal


@keeps_spellings
class Spend(Command, tag="spend"):
    """Spend money on anything: drinks, a bribe, a night's lodging."""

    character: Annotated[CharacterId, among("payer")]
    cents: Payment
    reason: Prose
    heading: Heading = "spending"
    spellings: Spellings = {}

    who = "owner"
    takes_stash = True

    def decide(self, table: Table[Any]) -> None:
        character = table.campaign.characters[self.character]
        require_present(table, character)
        require_money(table, character, self.cents)
        table.conceal_command(character.numbers_seen_by)
        table.emit(MoneyChanged(character.id, -self.cents, self.heading, self.reason))


class MoneySplit(Event, tag="money-split"):
    """Money was shared out. The events that follow move it."""

    characters: tuple[CharacterId, ...]
    cents: int
    reason: Prose
    source: CharacterId | None = None

    weight = Weight.NOTABLE

    def text(self, name: Names) -> str:
        *others, last = map(name, self.characters)
        amount = name.money(self.cents) + (f" from {name(self.source)}" if self.source else "")
        if not others:
            return f"{last} gets all of {amount} ({self.reason})"
        return f"{', '.join(others)} and {last} split {amount} ({self.reason})"


class Split(Command, tag="split"):
    """Share money out evenly. What does not divide goes a coin each, from the first named."""

    characters: Annotated[tuple[CharacterId, ...], Meta(max_length=100), among("person")]
    cents: Payment
    reason: Prose
    source: (
        Annotated[
            CharacterId, among("source"), Meta(description="Without one, the GM brings it into the game.")
        ]
        | None
    ) = field(default=None, name="from")

    who = "owner"
    takes_stash = True
    acts_through = "source"

    def completed(self, campaign: Campaign[Any], sender: Sender, stem: str) -> Self:
        if self.source is None and not sender.gm:
            raise Forbidden("Only the GM can bring money into the game. Say whose it is, in `from`.")
        return self

    def decide(self, table: Table[Any]) -> None:
        characters = table.campaign.characters
        if not self.characters:
            raise Refusal("There is nobody to split it among. Name at least one in `characters`.")
        for place, id in enumerate(self.characters):
            if id in self.characters[:place]:
                raise Refusal(f"{characters[id].name} is named twice. Each gets one share.")
            if not characters[id].alive:
                table.forbid(f"{characters[id].name} is dead. Leave them out of the split.")
        if self.source:
            require_money(table, characters[self.source], self.cents)
        seen_by = witnesses(*(characters[id] for id in (*self.characters, self.source) if id))
        table.conceal_command(seen_by)
        table.emit(MoneySplit(self.characters, self.cents, self.reason, self.source), seen_by)
        if self.source:
            table.emit(MoneyChanged(self.source, -self.cents, "shared-out", self.reason))
        share, odd = divmod(self.cents, len(self.characters))
        for place, id in enumerate(self.characters):
            if cents := share + (place < odd):
                table.emit(MoneyChanged(id, cents, "share", self.reason))
