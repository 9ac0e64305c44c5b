"""Characters come into the campaign."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from domain.campaign.story.reputation import change_reputation
from domain.core.appraisal import Appraisal
from domain.core.audience import Sender
from domain.core.command import Command
from domain.core.event import Event, Names, Weight
from domain.core.fields import Amount, CharacterId, FactionId, Id, Member, Name, Spellings
from domain.core.ids import plain_id
from domain.core.spellings import keep_spellings
from domain.core.state import Campaign
from domain.core.table import Table
from domain.refusal import Forbidden, Refusal

MOST_CHARACTERS = 5_000


class CharacterCreated(Event, tag="character-created"):
    """A character joined the campaign. The rulebook's events that follow give their numbers."""

    character: CharacterId
    name: str
    player: str | None = None
    npc: bool = False

    weight = Weight.NOTABLE

    def apply(self, campaign: Campaign[Any]) -> None:
        id = self.character
        campaign.characters[id] = campaign.character_type(
            id=id, name=self.name, player=self.player, npc=self.npc
        )
        campaign.present.append(id)
        if self.seen_by is not None:
            campaign.hidden[id] = self.seen_by

    def text(self, name: Names) -> str:
        return f"{self.name} joins the campaign"

    def on_reveal(self) -> Event:
        return CharacterRevealed(self.character)


class CharacterRevealed(Event, tag="character-revealed"):
    """A secret character is now known to all."""

    character: CharacterId

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.hidden.pop(self.character, None)

    def text(self, name: Names) -> str:
        return f"{name(self.character)} is revealed"


def is_taken(campaign: Campaign[Any], id: str) -> bool:
    """Of the topics, only a person can share a character's id, or a secret, which a refusal would betray."""
    topic = campaign.lore.topics.get(id)
    return id in campaign.characters or (
        topic is not None and topic.kind != "person" and topic.seen_by is None
    )


def require_room_for(campaign: Campaign[Any], id: str) -> None:
    if is_taken(campaign, id):
        raise Refusal("That id is taken. Choose another, or leave `id` out.")
    if len(campaign.characters) >= MOST_CHARACTERS:
        raise Refusal(f"A campaign holds at most {MOST_CHARACTERS:,} characters.")


def enrol(table: Table[Any], id: str, name: str, player: str | None = None, npc: bool = False) -> Any:
    """Add a character with default numbers to the campaign, and give them to the caller to build."""
    require_room_for(table.campaign, id)
    table.emit(CharacterCreated(id, name, player, npc))
    return table.campaign.characters[id]


class NewCharacter(Command):
    """The base of each rulebook's `create-character` and `move-in`."""

    name: Name
    id: Id | None = None
    player: Member | None = None
    npc: bool = False
    reputation: Annotated[Amount, Meta(description="GM only.")] = 0
    organisations: Annotated[dict[FactionId, Amount], Meta(max_length=100, description="GM only.")] = {}
    spellings: Spellings = {}

    who: ClassVar[Literal["gm", "owner"]] = "owner"
    gm_fields: ClassVar[tuple[str, ...]] = ("npc",)
    nests = False

    def build(self, table: Table[Any], character: Any) -> None:
        """Check the rulebook's fields, and emit the events that give the character their numbers."""
        raise NotImplementedError

    def appraise(self, campaign: Any) -> Appraisal:
        """Price the character and find all their faults, without a die. For rulebooks that have prices."""
        return Appraisal()

    def apart_from_others(self, id: str) -> tuple[Self, Sequence[Command]]:
        """This without what names other characters, and the commands that add it once they are all there."""
        return self, ()

    def actor(self) -> None:
        return None

    def completed(self, campaign: Campaign[Any], sender: Sender, stem: str) -> Self:
        if not sender.gm and self.player not in (None, sender.member):
            raise Forbidden("Only the GM can create a character for someone else. Leave `player` out.")
        if not sender.gm and (self.reputation or self.organisations):
            raise Forbidden("Only the GM can give `reputation` or `organisations`. Leave them out.")
        player = self.player if sender.gm else sender.member
        return replace(self, id=self.id or self._free_id(campaign, stem), player=player)

    def _free_id(self, campaign: Campaign[Any], stem: str) -> str:
        id = plain_id(self.name)
        # A secret character leaves the plain id free, or a namesake would give them away.
        plain = id and not self.secret and not is_taken(campaign, id)
        return id if plain else f"{id or 'character'}-{stem}"

    def decide(self, table: Table[Any]) -> None:
        id = self.id or table.new_id("character")
        if self.npc:
            table.conceal_command((self.player,) if self.player else ())
        self.build(table, enrol(table, id, self.name, self.player, self.npc))
        for organisation, score in ((None, self.reputation), *sorted(self.organisations.items())):
            if score:
                change_reputation(table, id, score, "from before", organisation)
        keep_spellings(table, {k: name for k, name in self.spellings.items() if k not in self.organisations})
