"""What the index notes of a block's events, so that a search can skip the block."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from domain.core.event import Event, Names, type_of
from domain.core.fields import characters_in
from domain.core.folding import fold
from domain.core.state import Campaign

MONEY = "$"
"""Stands among the ids that a block's texts name, if they tell an amount."""


def term(kind: str, value: str) -> str:
    """No kind is the end of another, so it needs no space before it, which would slow a search."""
    return f"{kind}:{value} "


def authors_in(terms: str) -> set[str]:
    return {bytes.fromhex(name).decode() for name in re.findall(r"by:(\w*) ", terms)}


def said_in(terms: str) -> set[str]:
    return set(re.findall(r"says:(\S*) ", terms))


def words_in(text: str) -> list[str]:
    """As the index keeps them. A word of 64 characters is a digest, and its start is enough."""
    return [word[:12] if len(word) == 64 else word for word in re.findall(r"\w+", fold(text))]


def named_in(event: Event) -> set[str]:
    """The topics and characters on whose pages it stands."""
    return {*event.concerns(), *characters_in(event)}


class _Noting(Names):
    """Notes what texts ask for, so that the index can find them when it is called something else."""

    def __init__(self, campaign: Campaign[Any]) -> None:
        roster = campaign.characters.items
        super().__init__(lambda id: roster[id].name if id in roster else id, campaign.currency)
        self.said: set[str] = set()

    def __call__(self, id: str) -> str:
        self.said.add(id)
        return super().__call__(id)

    def of(self, id: str) -> str:
        self.said.add(id)
        return super().of(id)

    def money(self, cents: int) -> str:
        self.said.add(MONEY)
        return super().money(cents)


class Noted(Struct, gc=False):
    text: str
    terms: set[str]
    named: set[str]


def _noted(event: Event, name: _Noting) -> Noted:
    name.said.clear()
    text, characters, concerned = event.text(name), characters_in(event), event.concerns()
    terms = {term("type", type_of(event))}
    for kind, ids in ("character", characters), ("about", concerned), ("says", name.said):
        for id in ids:
            terms.add(term(kind, id))
    return Noted(text, terms, {*characters, *concerned})


class Noter:
    """Keeps its notes of the last block, as the next block of a long advance has much the same events."""

    def __init__(self) -> None:
        self._last: dict[bytes, Noted] = {}
        self._names: object = None

    def note(self, events: Mapping[bytes, Event], campaign: Campaign[Any]) -> dict[bytes, Noted]:
        names = campaign.options.currency, [character.name for character in campaign.characters.peek()]
        last, name = self._last if names == self._names else {}, _Noting(campaign)
        self._last = {key: last.get(key) or _noted(event, name) for key, event in events.items()}
        self._names = names
        return self._last
