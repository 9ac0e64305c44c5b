"""What all events share."""

import re
from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import cache, lru_cache
from operator import attrgetter
from string import Formatter
from typing import Any, ClassVar

from msgspec import Struct

from domain.core.audience import Audience
from domain.core.currency import DOLLARS, Currency
from domain.core.fields import character_fields, topics_in


class Names:
    """What a text needs from its campaign: a character's name for their id, and money in its currency."""

    def __init__(self, lookup: Callable[[str], str] = str, currency: Currency = DOLLARS) -> None:
        self._lookup, self.currency = lookup, currency

    def __call__(self, id: str) -> str:
        return self._lookup(id)

    def knows(self, id: str) -> bool:
        """Whether it is the id of a character or a topic."""
        return self(id) != id

    def of(self, id: str) -> str:
        """An item, a condition or the like: homebrew as the GM typed it, and otherwise the id as words."""
        return written(id)

    def date(self, day: int) -> str | None:
        """None without a calendar."""
        return None

    def money(self, cents: int) -> str:
        return self.currency.tell(cents)


EMPTY_PURSE = "empty-purse"
"""An alarm that every rulebook has."""


class Weight(IntEnum):
    """How much an event matters to someone who reads a summary."""

    ROUTINE = 0
    """Upkeep that happens every day or turn."""
    ORDINARY = 1
    NOTABLE = 2
    """Belongs in the digest of an advance: leaving hospital, a cure."""
    OUTCOME = 3
    """Comes first in a preview: hit or miss, an injury, life or death."""


class Peril(Struct, frozen=True):
    """A collapse or a death."""

    character: str
    harm: str
    """Follows "Mara would": "collapse from hunger"."""
    fatal: bool = False
    seen_by: Audience = None
    """Who may know of its cause."""


class Event(Struct, tag_field="type", kw_only=True, omit_defaults=True, gc=False):
    """An outcome. It says what changed, never a running total or a date.

    The tag, the field names and their defaults are the storage format.
    """

    day: int = 0
    """Days since the start of its entry."""
    rule: str | None = None
    seen_by: Audience = None
    inserted: str | None = None
    """The address of the command that caused it, if that was inserted inside an advance."""
    about: tuple[str, ...] = ()
    """The topics and characters that its command was about."""

    weight: ClassVar[Weight] = Weight.ORDINARY
    alarm: ClassVar[str | None] = None
    """The `stop_on` word that stops an advance for this event."""
    shows_numbers: ClassVar[bool] = False
    """Gives away its `character`'s sheet, so it stays behind the screen for a non-player character."""
    veils: ClassVar[bool] = True
    """If it is secret, so are the words that it puts on a sheet. False where only its numbers are."""
    tells: ClassVar[bool] = True
    """Whoever sees it learns the secret words that it names. False where a player could type a guess."""
    repeats: ClassVar[bool] = False
    """It holds another event, and tells what that one names."""
    gm_words: ClassVar[bool] = False
    """It holds words that are for the GM alone, so no reveal repeats it."""
    opens_to_some: ClassVar[bool] = False
    """As another's `on_reveal`, it also serves a reveal to some members, who are then its audience."""
    opens_sheet: ClassVar[bool] = False
    """Whoever sees it may now be able to read its character's sheet."""
    says: ClassVar[str]
    """Its text, with fields in braces, unless it overrides `text`. A character's id becomes their name.

    The forms are `{item:spoken}`, `{cents:money}`, `{days:count day}`, Python's own for numbers, and
    `{reason:aside}`, which is " (the reason)" if there is one. `{amount:size}` and `{days:size day}` drop the
    sign. `{hit:hits|misses}` chooses by whether the field is set, and `{amount:sign gains|loses}` by whether
    it is above 0. A choice may hold fields, `{target: on {target}|}`,
    and a field its own: `{weapon.damage}`.
    """

    def apply(self, campaign: Any) -> None:
        """Change the campaign, for `happen`. This never rolls, refuses or looks up a catalogue."""

    def text(self, name: Names) -> str:
        """What happened, in the present tense and with no full stop: "Mara buys a machete"."""
        return teller(type(self), self.says)(self, name)

    def concerns(self) -> list[str]:
        """The topics on whose pages it stands, and the characters that it is tagged with."""
        return [*self.about, *topics_in(self)]

    def sounds(self, alarm: str) -> bool:
        return alarm == self.alarm

    def peril(self, campaign: Any) -> Peril | None:
        """What `safely` stops short of. The campaign is as the turn or day of this event leaves it."""
        return None

    def ran(self) -> int | None:
        """The days or turns that its command lived through, where those are not on the clock."""
        return None

    def on_reveal(self) -> "Event | None":
        """The event that makes public whatever this one keeps secret in the campaign's state."""
        return None


def type_of(tagged: Struct | type[Struct]) -> str:
    return str(tagged.__struct_config__.tag)


def spoken(id: str) -> str:
    """An id as words: `left-arm` is "left arm"."""
    return id.replace("-", " ")


_SHORT = re.compile(
    r"\b(hp|ac|acc|ads|dc|dv|ev|av|xp|npc|gm|url|str|dex|cha|int|mnvr|adpt|pres|emp"
    r"|(?:con|per)(?! (?!save|mod|check|bonus))|ak|m16|mp5|[shl]mg|dmt|lsd|mdma)\b"
)


@lru_cache(maxsize=4096)
def written(id: str) -> str:
    """`spoken`, with its abbreviations in capitals. Stored words are `spoken`, so that this list can grow."""
    return _SHORT.sub(lambda found: found[0].upper(), spoken(id))


def listed(names: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if names[1:] else "".join(names)


def proper_name(id: str) -> str:
    """An id as a proper name: `black-hand` is "Black Hand"."""
    return " ".join(word.capitalize() for word in spoken(id).split())


def plural(count: int, noun: str, nouns: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


_Filler = Callable[[Any, Names], str]
_OUTER_BAR = re.compile(r"\|(?![^{]*})")


def _choice(kind: type, field: str, form: str) -> _Filler:
    """It is given the whole event, since either side may tell other fields."""
    yes, no = (teller(kind, side) for side in _OUTER_BAR.split(form.removeprefix("sign ")))
    if form.startswith("sign "):
        return lambda event, name: (yes if getattr(event, field) > 0 else no)(event, name)
    return lambda event, name: (yes if getattr(event, field) else no)(event, name)


def _filler(kind: type, field: str, form: str) -> _Filler:
    """What turns an event into the words for one pair of braces."""
    if not hasattr(kind, field.partition(".")[0]):
        raise TypeError(f"{kind.__name__} says `{field}`, and has no such field")
    if "|" in form:
        return _choice(kind, field, form)
    of = attrgetter(field)
    match form.split(" ", 1):
        case [""] if field in character_fields(kind):
            return lambda event, name: name(of(event))
        case ["spoken"]:
            return lambda event, name: name.of(of(event))
        case ["money"]:
            return lambda event, name: name.money(of(event))
        case ["count", noun]:
            return lambda event, name: plural(of(event), noun)
        case ["size"]:
            return lambda event, name: str(abs(of(event)))
        case ["size", noun]:
            return lambda event, name: plural(abs(of(event)), noun)
        case ["aside"]:
            return lambda event, name: f" ({of(event)})" if of(event) else ""
    format(0, form)  # Refuses a misspelt form now, and not when the event is first told.
    return lambda event, name: format(of(event), form)


@cache
def teller(kind: type, says: str) -> Callable[[Any, Names], str]:
    """Check a sentence against the event's fields, once, as a page of history tells thousands."""
    pieces = [
        (words, _filler(kind, field, form or "") if field else None)
        for words, field, form, _ in Formatter().parse(says)
    ]

    def tell(event: Any, name: Names) -> str:
        text = ""
        for words, fill in pieces:
            text += words + fill(event, name) if fill else words
        return text

    return tell
