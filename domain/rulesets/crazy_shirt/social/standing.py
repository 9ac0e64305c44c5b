"""Whom a character belongs to, and works for."""

from typing import Annotated

from msgspec import Meta

from domain.campaign.story.reputation import change_reputation
from domain.core import (
    CharacterCommand,
    CharacterEvent,
    Command,
    Count,
    FactionId,
    Id,
    Names,
    Prose,
    Refusal,
    Spellings,
)
from domain.core.present import Look, Present
from domain.core.spellings import keeps_spellings
from ..characters.children import MarkedAsChild
from ..engine import Party
from ..state import Game, GameTable, Person


class GroupsMarked(CharacterEvent, tag="groups-marked"):
    """A character belongs to these factions or species, and no others."""

    groups: tuple[str, ...]

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].changed().social.groups = self.groups

    def text(self, name: Names) -> str:
        return f"{name(self.character)} belongs to {', '.join(map(name.of, self.groups)) or 'no group'}"


@keeps_spellings
class MarkCharacter(CharacterCommand, tag="mark-character"):
    """Say which fictional `groups` a character belongs to, or that they are a `child`, which is for good."""

    groups: Annotated[tuple[Id, ...], Meta(max_length=20)] | None = None
    child: bool = False
    spellings: Spellings = {}

    subject = ("character",)

    @classmethod
    def present(cls, look: Look[Game]) -> Present:
        social = look.campaign.characters[look.character].social
        return Present({"groups": social.groups, "child": social.child}, blanks={"groups": ()})

    def play(self, table: GameTable, person: Person) -> None:
        if self.groups is None and not self.child:
            raise Refusal("Give `groups`, or `child` as true. A child's mark cannot be taken off.")
        if self.child and not person.social.child:
            table.emit(MarkedAsChild(person.id, rule="social.barred"))
        if self.groups is not None:
            table.conceal_command(person.owners)
            if (groups := tuple(sorted(set(self.groups)))) != person.social.groups:
                table.emit(GroupsMarked(person.id, groups, rule="trait.sworn-enemy"), person.owners)


class FinishGig(Command, tag="finish-gig"):
    """A job earns `amount` with an organisation. It costs as much, or `cost`, with one it was `against`."""

    characters: Party
    organisation: FactionId
    reason: Prose
    amount: Count = 1
    against: FactionId | None = None
    cost: Annotated[int, Meta(ge=0, le=1_000_000)] | None = None
    spellings: Spellings = {}

    def decide(self, table: GameTable) -> None:
        if self.against == self.organisation:
            raise Refusal("A gig cannot be both for and against one organisation.", "reputation.gig").at(
                "against"
            )
        if self.cost is not None and self.against is None:
            raise Refusal("Name the organisation that the gig was `against`, or leave `cost` out.")
        changes = {self.organisation: self.amount}
        if self.against and self.cost != 0:
            changes[self.against] = -(self.cost or self.amount)
        for character in dict.fromkeys(self.characters):
            for organisation, amount in changes.items():
                change_reputation(table, character, amount, self.reason, organisation, "reputation.gig")
