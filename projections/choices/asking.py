"""A half-filled command, and the campaign as its sender knows it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from functools import cache, cached_property
from typing import Any

import msgspec
from msgspec.structs import FieldInfo, asdict, replace

from domain.core.audience import Sender, Viewer
from domain.core.choices import Asking, Choice
from domain.core.command import Command
from domain.core.directory import Directory
from domain.core.display import capital
from domain.core.event import spoken, type_of, written
from domain.core.fields import character_fields
from domain.core.ids import as_id
from domain.core.knowledge import known_for
from domain.core.reading import Reader
from domain.core.ruleset import Ruleset
from domain.core.state import Campaign
from domain.refusal import Forbidden, Refusal
from projections.choices.entries import Shelf, shelf
from projections.choices.rows import book_lines
from projections.events import names_in
from projections.sheets import sheet

_IDLE = {as_id(name) for name in ("dice", "note", "about")}
"""They change nothing that is offered."""


@cache
def fields_of(kind: type[Command]) -> dict[str, FieldInfo]:
    return {as_id(field.encode_name): field for field in msgspec.structs.fields(kind)}


def ids_in(value: Any) -> Sequence[str]:
    return (value,) if isinstance(value, str) else value or ()


class Draft(Asking[Any]):
    def __init__(
        self,
        ruleset: Ruleset[Any, Any],
        campaign: Campaign[Any],
        sender: Sender,
        kind: type[Command],
        raw: Mapping[str, Any],
        steps: Sequence[str],
        members: Sequence[str],
        viewer: Viewer,
    ) -> None:
        self.ruleset, self.true, self.sender, self.viewer = ruleset, campaign, sender, viewer
        self.kind, self.steps, self.members = kind, steps, members
        self.campaign = known_for(campaign, self.viewer, Command())
        self.any_time = False
        self.field = fields_of(kind)[as_id(steps[0])].name if steps else None
        self.fields = self._readable(raw)
        if len(steps) == 1:
            self.fields.pop(self.field or "", None)
        self.given = {**self.fields, "type": type_of(kind)}
        self.key = as_id(steps[-1]) if len(steps) > 1 and steps[-1].strip("0123456789") else None
        self.beside = self._beside()
        self.character = self._actor()
        self._shelves: dict[str, Shelf] = {}

    def _readable(self, raw: Mapping[str, Any]) -> dict[str, Any]:
        """A field that is half typed, or names nobody whom the sender knows of, counts as blank."""
        reader = Reader(self.ruleset.vocabulary.sendable, find=Directory(self.true, self.viewer).find)
        barred = () if self.sender.gm else ("force", *self.kind.gm_fields)
        read = {}
        for key, value in raw.items():
            field = fields_of(self.kind).get(as_id(key))
            if field and value is not None and as_id(key) not in _IDLE and field.name not in barred:
                with suppress(Refusal):
                    read[field.name] = reader.read(value, field.type, field.name)
        people = character_fields(self.kind)
        return {
            name: value
            for name, value in read.items()
            if name not in people or all(map(self.knows_of, ids_in(value)))
        }

    def _beside(self) -> Mapping[str, Any]:
        here: Any = self.given
        for step in self.steps[:-1]:
            if isinstance(here, tuple) and step.isdigit():
                here = here[int(step)] if len(step) < 5 and int(step) < len(here) else {}
            else:
                here = here.get(step, {}) if isinstance(here, dict) else {}
            here = asdict(here) if isinstance(here, msgspec.Struct) else here
        return here if isinstance(here, dict) else {}

    def about(self, field: str, fields: dict[str, Any]) -> "Draft":
        """The same command with these fields, for a question about another of them."""
        other = copy(self)
        other.field, other.steps, other.fields = field, [field], fields
        other.beside = other.given = {**fields, "type": type_of(self.kind)}
        return other

    def knows_of(self, id: str) -> bool:
        return id in self.campaign.characters and self.viewer.sees(self.campaign.hidden.get(id))

    @property
    def actor_field(self) -> str | None:
        return self.kind.acts_through or next(iter(character_fields(self.kind)), None)

    def _actor(self) -> Any:
        if not isinstance(id := self.fields.get(self.actor_field or ""), str):
            return None
        actor = self.campaign.characters.items[id]
        if self.sender.gm or actor.player == self.sender.member or actor.stash:
            return actor if self.viewer.sees(actor.numbers_seen_by) else None
        raise Forbidden(f"{actor.name} is not your character.")

    def shelf(self, kind: str) -> Shelf:
        if kind not in self._shelves:
            catalogue = next((each for each in self.ruleset.catalogues if each.kind == kind), None)
            found = shelf(self.ruleset.package, self.true, catalogue, self.viewer) if catalogue else {}
            self._shelves[kind] = found
        return self._shelves[kind]

    @cached_property
    def names(self) -> Any:
        return names_in(self.true, self.viewer)

    def sheet(self) -> Mapping[str, Any]:
        return sheet(self.ruleset, self.true, self.character, self.viewer) if self.character else {}

    def entries(self, kind: str) -> Iterable[tuple[Choice, Any]]:
        return self.shelf(kind).values()

    def described(self, ids: Collection[str]) -> list[Choice]:
        lines = book_lines(self.ruleset.package, ids)
        return [replace(self.entry(id)[0], line=lines.get(id, ("", ""))[1]) for id in ids]

    def entry(self, id: str, *kinds: str) -> tuple[Choice, Any]:
        for kind in kinds:
            if found := self.shelf(kind).get(id):
                return found
        name = self.names.of(id)
        return Choice(id, capital(written(id) if name == spoken(id) else name)), None
