"""What the story is about: its topics, and what is written of its characters."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.core.audience import GM_ONLY, Audience, Viewer, either

TopicKind = Literal["person", "place", "faction", "quest", "thing"]

MOST_UNTOLD = 100
"""A timer can repeat a secret change for years. Revealing an older one than these only retells it."""


class Topic(Struct, frozen=True, omit_defaults=True):
    id: str
    kind: TopicKind
    name: str
    text: str | None = None
    status: str | None = None
    secret: bool = False
    told: dict[str, str | None] = {}
    """For each field that was changed in secret, what the players take it to be."""
    untold: dict[str, tuple[str, ...]] = {}
    """For each of those fields, the stems of the changes that the players are behind by, oldest first."""

    @property
    def seen_by(self) -> Audience:
        return GM_ONLY if self.secret else None

    @property
    def as_told(self) -> "Topic":
        return replace(self, told={}, untold={}, **self.told) if self.told else self

    def known_to(self, viewer: Viewer) -> "Topic | None":
        return self if viewer.sees_all else None if self.secret else self.as_told


class Wording(Struct, frozen=True, array_like=True):
    words: str | None
    seen_by: Audience = None
    stem: str = ""
    """Of the line that gave it, since the same words can be given twice."""


Wordings = tuple[Wording, ...]
"""Oldest first. Each replaces those before it, for those who see it."""


def reworded(wordings: Wordings, new: Wording) -> Wordings:
    """An older secret stays, because it may yet be revealed."""
    if new.seen_by is None:
        return (new,)
    same = [at for at, old in enumerate(wordings) if (old.words, old.seen_by) == (new.words, new.seen_by)]
    if len(same) >= MOST_UNTOLD:
        wordings = (*wordings[: same[0]], *wordings[same[0] + 1 :])
    return (*wordings, new)


def revealed(wordings: Wordings, words: str | None, stem: str, to: Audience) -> Wordings:
    """What was worded since still stands, for those who saw it."""
    for place, old in enumerate(wordings):
        if (old.words, old.stem) == (words, stem) and old.seen_by is not None:
            before = () if to is None else wordings[:place]
            return (*before, Wording(words, either(old.seen_by, to), stem), *wordings[place + 1 :])
    return wordings


def latest(wordings: Wordings, viewer: Viewer) -> Wording | None:
    return next((wording for wording in reversed(wordings) if viewer.sees(wording.seen_by)), None)


class Lore(Struct, frozen=True, omit_defaults=True):
    """Forks share it, so an event replaces it and never changes what it holds."""

    topics: dict[str, Topic] = {}
    gm_texts: dict[str, str] = {}
    """By topic. A faction can have one while it is no more than an `organisation`."""
    descriptions: dict[str, Wordings] = {}
    """By character."""
    secret_names: dict[str, Wordings] = {}
    """For everyone who was ever renamed. A character's own `name` is for all who know of them."""
    holders: dict[str, Wordings] = {}
    """By notable thing, the id of the character or topic that has it."""
    items: dict[str, Wordings] = {}
    """By notable thing, the item that it is in its holder's pack, if it is one."""
    unwritten_secrets: tuple[str, ...] = ()
    """The ids of secret topics that were undone, and that later lines still name."""
    faction_names: dict[str, str] = {}
    """As they were first typed, for the organisations that the GM has not written up."""
    spellings: dict[str, Wordings] = {}
    """By id, each name that it was typed as. A viewer is told the first that they may see."""

    def hides(self, id: str | None) -> bool:
        return self.topics[id].secret if id in self.topics else id in self.unwritten_secrets

    def spelling(self, id: str) -> str | None:
        """A public one, or else a secret one: it is for an id that the GM has put in view."""
        wordings = self.spellings.get(id, ())
        return next((one.words for one in sorted(wordings, key=lambda one: one.seen_by is not None)), None)

    def with_topic(self, topic: Topic) -> "Lore":
        return replace(self, topics=self.topics | {topic.id: topic})


class Band(Struct, frozen=True, forbid_unknown_fields=True):
    """A name for the scores from this one up to the next band's. The lowest also names all below it."""

    name: Annotated[str, Meta(min_length=1, max_length=60)]
    at_least: Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
