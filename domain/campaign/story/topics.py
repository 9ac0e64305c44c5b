"""People, places, factions, quests and things, with words for everyone and words for the GM."""

from typing import Annotated, Any, Literal, Self

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from domain.core.about import find_topic, require_topic
from domain.core.audience import GM_ONLY, PUBLIC, Sender
from domain.core.command import Command
from domain.core.event import Event, Names, Weight, proper_name
from domain.core.fields import Id, Name, Prose, TopicId, TopicKey
from domain.core.folding import fold
from domain.core.ids import id_of, plain_id
from domain.core.lore import MOST_UNTOLD, Topic, TopicKind
from domain.core.present import Look, Present
from domain.core.state import Campaign
from domain.core.table import Table
from domain.refusal import Moot, Refusal

MOST_TOPICS = 5_000

Status = Annotated[str, Meta(min_length=1, max_length=60, description="Your own word: open, done, missing.")]
Words = Annotated[Prose, Meta(description="For everyone who knows of the topic.")]
GmWords = Annotated[Prose, Meta(description="For the GM alone.")]


def topic_name(name: Names, id: str) -> str:
    """For an event's text."""
    return proper_name(id) if (found := name(id)) == id else found


class TopicEvent(Event):
    topic: TopicId
    name: str
    """As those who see the event know it."""

    weight = Weight.NOTABLE
    veils = False
    tells = False


class TopicAdded(TopicEvent, tag="topic-added"):
    """The story has a new topic."""

    kind: TopicKind
    words: Prose | None = None
    status: str | None = None

    def apply(self, campaign: Campaign[Any]) -> None:
        topic = Topic(self.topic, self.kind, self.name, self.words, self.status, self.seen_by is not None)
        campaign.lore = campaign.lore.with_topic(topic)

    def text(self, name: Names) -> str:
        return f"New {self.kind}: {self.name}" + (f" — {self.words}" if self.words else "")

    def on_reveal(self) -> Event:
        return TopicRevealed(self.topic, self.name)


class TopicRevealed(TopicEvent, tag="topic-revealed"):
    """A secret topic is now known to all, without what was changed in secret since."""

    def apply(self, campaign: Campaign[Any]) -> None:
        if topic := campaign.lore.topics.get(self.topic):
            campaign.lore = campaign.lore.with_topic(replace(topic, secret=False))

    def text(self, name: Names) -> str:
        return f"{self.name} comes to light"


class SecretKept(Event, tag="secret-kept"):
    """A correction undid a secret topic that this entry names. Reputation with it stays secret."""

    unwritten: str

    weight = Weight.ROUTINE
    gm_words = True
    veils = False
    tells = False

    def apply(self, campaign: Campaign[Any]) -> None:
        lore = campaign.lore
        campaign.lore = replace(lore, unwritten_secrets=(*lore.unwritten_secrets, self.unwritten))

    def text(self, name: Names) -> str:
        return f"{proper_name(self.unwritten)} is no longer written up, and stays secret"


class TopicUpdated(TopicEvent, tag="topic-updated"):
    """Some of a topic's `kind`, `name`, `text` and `status` took new values. Null clears one."""

    changes: dict[Literal["kind", "name", "text", "status"], str | None]
    stem: str = ""

    def apply(self, campaign: Campaign[Any]) -> None:
        topic = campaign.lore.topics[self.topic]
        if self.seen_by is None:
            told = {field: value for field, value in topic.told.items() if field not in self.changes}
            untold = {field: stems for field, stems in topic.untold.items() if field in told}
        else:
            told = {field: getattr(topic, field) for field in sorted(self.changes)} | topic.told
            untold = topic.untold | {
                field: (*topic.untold.get(field, ()), self.stem)[-MOST_UNTOLD:]
                for field in sorted(self.changes)
            }
        campaign.lore = campaign.lore.with_topic(replace(topic, told=told, untold=untold, **self.changes))

    def text(self, name: Names) -> str:
        changes, told = self.changes, []
        if "name" in changes:
            told.append(f"now called {changes['name']}")
        if "kind" in changes:
            told.append(f"now a {changes['kind']}")
        if "status" in changes:
            told.append(f"now {changes['status']}" if changes["status"] else "no status now")
        if "text" in changes and not changes["text"]:
            told.append("no description now")
        start = f"{self.name}: {', '.join(told)}" if told else self.name
        return f"{start} — {changes['text']}" if changes.get("text") else start

    def on_reveal(self) -> Event:
        return TopicUpdateRevealed(self.topic, self.name, self.changes, self.stem)


class TopicUpdateRevealed(TopicUpdated, tag="topic-update-revealed"):
    """A secret change to a topic is now known to all. Later changes, secret or open, still stand."""

    weight = Weight.ROUTINE

    def apply(self, campaign: Campaign[Any]) -> None:
        if topic := campaign.lore.topics.get(self.topic):
            told, untold = dict(topic.told), dict(topic.untold)
            for field, value in self.changes.items():
                if self.stem in (stems := untold.get(field, ())):
                    told[field], untold[field] = value, stems[stems.index(self.stem) + 1 :]
                    if not untold[field]:
                        del told[field], untold[field]
            campaign.lore = campaign.lore.with_topic(replace(topic, told=told, untold=untold))

    def text(self, name: Names) -> str:
        return f"More is known of {self.name}"


class GmTextSet(TopicEvent, tag="gm-text-set"):
    """The GM's own words on a topic were written, or cleared."""

    words: Prose | None = None

    weight = Weight.ROUTINE
    gm_words = True

    def apply(self, campaign: Campaign[Any]) -> None:
        others = {id: words for id, words in campaign.lore.gm_texts.items() if id != self.topic}
        campaign.lore = replace(
            campaign.lore, gm_texts=others | ({self.topic: self.words} if self.words else {})
        )

    def text(self, name: Names) -> str:
        return f"The GM's notes on {self.name}" + (f": {self.words}" if self.words else " are cleared")


def _character_called(campaign: Campaign[Any], name: str) -> str | None:
    """The only one whom everyone knows by that name, whatever their id."""
    wanted = fold(name)
    found = [
        c.id for c in campaign.characters.peek() if c.id not in campaign.hidden and fold(c.name) == wanted
    ]
    return found[0] if len(found) == 1 else None


def free_topic_id(campaign: Campaign[Any], name: str, kind: TopicKind, secret: bool, stem: str) -> str:
    """A person takes the id of the character of that name, and a faction that of the organisation."""
    id = (kind == "person" and _character_called(campaign, name)) or plain_id(name)
    known = find_topic(campaign, id)
    for organisation in (id_of(name), id) if kind == "faction" else ():
        if organisation not in campaign.lore.topics and find_topic(campaign, organisation):
            return organisation
    # A secret topic leaves the plain id free, or a namesake would give it away.
    taken = secret or known or (id in campaign.characters and kind != "person")
    return id if id and not taken else f"{id or kind}-{stem}"


def _set_gm_text(table: Table[Any], id: str, name: str, words: str | None) -> None:
    table.conceal_command(GM_ONLY)
    table.emit(GmTextSet(id, name, words), GM_ONLY)


def add_topic(
    table: Table[Any],
    id: str,
    kind: TopicKind,
    name: str,
    text: str | None = None,
    gm_text: str | None = None,
    status: str | None = None,
) -> None:
    topics = table.campaign.lore.topics
    if id in topics:
        raise Refusal(f"That id is taken by {topics[id].name}. Choose another, or leave `id` out.")
    if id in table.campaign.characters and kind != "person":
        raise Refusal("That id is a character's, which only a person can share. Choose another `id`.")
    if table.audience is not None and (faction := find_topic(table.campaign, id, PUBLIC)):
        raise Refusal(
            f"The players know of {faction.name}. Write it up openly, with its secrets in `gm_text`."
        )
    if len(topics) >= MOST_TOPICS:
        raise Refusal(f"A campaign holds at most {MOST_TOPICS:,} topics.")
    table.emit(TopicAdded(id, name, kind, text, status or ("open" if kind == "quest" else None)))
    if gm_text:
        _set_gm_text(table, id, name, gm_text)


class AddTopic(Command, tag="add-topic"):
    """Add a person, place, faction, quest or thing that entries can be about. A quest starts `open`."""

    kind: TopicKind
    name: Name
    id: Id | None = None
    text: Words | None = None
    gm_text: GmWords | None = None
    status: Status | None = None

    def completed(self, campaign: Campaign[Any], sender: Sender, stem: str) -> Self:
        return replace(self, id=self.id or free_topic_id(campaign, self.name, self.kind, self.secret, stem))

    def decide(self, table: Table[Any]) -> None:
        id = self.id or table.new_id(self.kind)
        add_topic(table, id, self.kind, self.name, self.text, self.gm_text, self.status)


def _write_up(table: Table[Any], faction: Topic) -> None:
    """It has been no more than an `organisation`."""
    if table.audience is None and faction.secret:
        table.warn(f"The players now know of {faction.name}, though not their standing with it.")
    add_topic(table, faction.id, faction.kind, faction.name)


class UpdateTopic(Command, tag="update-topic"):
    """Change a topic. What is left out stays, and null clears."""

    topic: TopicId
    kind: TopicKind | None = None
    name: Name | None = None
    text: Words | UnsetType | None = UNSET
    gm_text: GmWords | UnsetType | None = UNSET
    status: Status | UnsetType | None = UNSET

    subject = ("topic",)

    @classmethod
    def present(cls, look: Look[Any]) -> Present:
        if (topic := find_topic(look.campaign, look.subject["topic"], look.viewer)) is None:
            return Present({})
        values: dict[str, Any] = {
            "kind": topic.kind,
            "name": topic.name,
            "text": topic.text,
            "status": topic.status,
        }
        values["gm_text"] = look.campaign.lore.gm_texts.get(topic.id) if look.viewer.sees_all else None
        if topic.told:
            # Sent back in the open, a secret change would be told to all.
            values["secret"] = True
        return Present(values, blanks=dict.fromkeys(("text", "gm_text", "status")))

    def decide(self, table: Table[Any]) -> None:
        topic = require_topic(table.campaign, self.topic)
        given: dict[Any, Any] = {"kind": self.kind or UNSET, "name": self.name or UNSET}
        given |= {"status": self.status, "text": self.text}
        changes = {field: value for field, value in given.items() if value is not UNSET}
        if not changes and self.gm_text is UNSET:
            raise Refusal("Say what changes: `name`, `kind`, `status`, `text` or `gm_text`.")
        if changes and topic.id not in table.campaign.lore.topics:
            _write_up(table, topic)
        if changes:
            # A secret change can be revealed alone, so it too goes by the name that the players know.
            table.emit(TopicUpdated(topic.id, topic.as_told.name, changes, table.stem))
        if self.gm_text is not UNSET:
            _set_gm_text(table, topic.id, self.name or topic.name, self.gm_text)


class RevealTopic(Command, tag="reveal-topic"):
    """Let everyone know of a secret topic as it now stands, without the GM's words or its secret entries."""

    topic: Annotated[TopicKey, Meta(description="A secret topic, or one with secret changes.")]
    """Not a `TopicId`, which would make this entry as secret as the topic."""

    def decide(self, table: Table[Any]) -> None:
        topic = require_topic(table.campaign, self.topic)
        if table.audience is not None:
            raise Refusal("This tells everyone, so it cannot be secret, or be about a secret.").at("secret")
        if not (topic.secret or topic.told):
            raise Moot(f"Everyone knows all about {topic.name} already, but for the GM's words.")
        if topic.secret:
            # To the players it is new, and they learn nothing of how it stood before.
            table.emit(TopicAdded(topic.id, topic.name, topic.kind, topic.text, topic.status))
        else:
            changes: dict[Any, Any] = {field: getattr(topic, field) for field in sorted(topic.told)}
            table.emit(TopicUpdated(topic.id, topic.as_told.name, changes, table.stem))
