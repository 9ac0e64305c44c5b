"""Whom or what a name stands for, among all that one viewer knows of."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import msgspec

from domain.core.about import topics_known_to
from domain.core.audience import Viewer
from domain.core.folding import caseless, name_key
from domain.core.ids import id_of, is_id
from domain.core.lore import latest
from domain.core.state import Campaign
from domain.refusal import Refusal

_MOST_LISTED = 12
_PLURALS = {"tag": "topics and characters", "faction": "organisations", "id": "homebrew entries"}

_key = lru_cache(maxsize=16_384)(name_key)


def _with_accents(name: str) -> str:
    return re.sub(r"[\W_]", "", caseless(name))


class Directory:
    """`newcomers` are the names, by id, of the characters that the command itself makes."""

    def __init__(
        self, campaign: Campaign[Any], viewer: Viewer, newcomers: Mapping[str, str] | None = None
    ) -> None:
        self._campaign, self._viewer, self._newcomers = campaign, viewer, newcomers or {}
        self._listed: dict[str, tuple[set[str], dict[str, list[tuple[str, str]]]]] = {}

    def find(self, kind: str, typed: str) -> str | None:
        """The id of the one character, topic, tag, faction or timer of this id or name. Refuses namesakes."""
        if is_id(typed) and (kind == "id" or self._is_known(kind, typed)):
            return typed
        ids, by_name = self._index(kind)
        if typed in ids:
            return typed
        named = by_name.get(_key(typed), [])
        # Typed with its accents, a name tells Zoë from Zoe. Typed without them, it could be either.
        exact = [(id, name) for id, name in named if _with_accents(name) == _with_accents(typed)]
        if exact and _with_accents(typed) != _with_accents(_key(typed)):
            found = dict(exact)
        else:
            found = dict(named)
            if (spelt_as_id := id_of(typed)) in ids:
                found.setdefault(spelt_as_id, next(n for id, n in self._names(kind) if id == spelt_as_id))
        if len(found) > 1:
            listed = "; ".join(self._described(id, found[id]) for id in list(found)[:_MOST_LISTED])
            more = f"; and {len(found) - _MOST_LISTED} more" if len(found) > _MOST_LISTED else ""
            several = _PLURALS.get(kind, f"{kind}s")
            raise Refusal(f"Several {several} answer to “{typed}”: {listed}{more}. Name one by its id.")
        return next(iter(found), None)

    def id(self, kind: str, typed: str) -> str:
        """For a path or a query, where the caller refuses an id that is unknown."""
        return self.find(kind, typed) or id_of(typed) or typed

    def _is_known(self, kind: str, id: str) -> bool:
        """A quick look, which spares most ids the index."""
        campaign, viewer = self._campaign, self._viewer
        if (
            kind in ("character", "tag")
            and id in campaign.characters
            and viewer.sees(campaign.hidden.get(id))
        ):
            return True
        topic = campaign.lore.topics.get(id)
        return kind in ("topic", "tag", "faction") and topic is not None and viewer.sees(topic.seen_by)

    def _index(self, kind: str) -> tuple[set[str], dict[str, list[tuple[str, str]]]]:
        if kind not in self._listed:
            ids, by_name = self._listed[kind] = set(), {}
            for id, name in self._names(kind):
                ids.add(id)
                by_name.setdefault(_key(name), []).append((id, name))
        return self._listed[kind]

    def _names(self, kind: str) -> Iterator[tuple[str, str]]:
        campaign, viewer = self._campaign, self._viewer
        if kind in ("character", "tag"):
            yield from self._newcomers.items()
            for character in campaign.characters.peek():
                if viewer.sees(campaign.hidden.get(character.id)):
                    yield character.id, character.name
                    secret = latest(campaign.lore.secret_names.get(character.id, ()), viewer)
                    if secret and secret.words:
                        yield character.id, secret.words
        if kind in ("topic", "tag", "faction"):
            for id, topic in topics_known_to(campaign, viewer).items():
                if kind != "faction" or topic.kind == "faction":
                    yield from ((id, topic.name), (id, topic.as_told.name))
        if kind == "timer":
            yield from ((id, t.name) for id, t in campaign.timers.items() if viewer.sees(t.seen_by))
        if kind == "id":
            # An entry's id is made from the name that it was defined under, but it may have a `name` besides.
            for key, entry in campaign.homebrew.items():
                if definition := entry.known_to(viewer):
                    id = key.partition("/")[2]
                    name = msgspec.json.decode(definition).get("name") if '"name"' in definition else None
                    yield id, name if isinstance(name, str) else id

    def _described(self, id: str, name: str) -> str:
        character = self._campaign.characters.items[id] if self._is_known("character", id) else None
        if character is None:
            return f"{name} ('{id}')"
        played = f", played by {character.player}" if character.player else ""
        return f"{name} ('{id}'{played}{'' if character.alive else ', dead'})"
