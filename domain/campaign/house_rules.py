"""The GM's own catalogue entries, and the GM's own numbers."""

from collections.abc import Callable
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from domain.campaign.founding import set_options
from domain.campaign.money.purse import MoneyChanged, require_money
from domain.campaign.removals import refuse_if_missed, remove
from domain.core.audience import ALL_SEEING, GM_ONLY, PUBLIC
from domain.core.command import Command
from domain.core.directory import Directory
from domain.core.event import Event, Names, Weight, spoken
from domain.core.fields import Cents, CharacterId, EntryId, Id, Name, Prose, Spellings, among
from domain.core.folding import caseless
from domain.core.ids import as_id
from domain.core.numbers import numbers_in
from domain.core.present import Look, Present
from domain.core.reading import Reader
from domain.core.spellings import spell
from domain.core.state import Campaign, Character, Homebrew
from domain.core.table import Table
from domain.core.wording import number_words
from domain.refusal import Malformed, Refusal, unknown

_MOST_PUSHES = 12

IdsByKind = Annotated[dict[Id, tuple[Id, ...]], Meta(max_length=50)]

_KIN = {
    "effect": ("condition", "feature"),
    "condition": ("effect", "feature"),
    "trait": ("feature",),
    "drug": ("feature",),
    "item": ("gear", "weapon", "feature"),
    "weapon": ("item", "power"),
    "monster": ("creature",),
    "npc": ("creature",),
}
"""What other rulebooks call a kind."""


class Defined(Event, tag="defined"):
    """The GM added a catalogue entry, or replaced one, from now on."""

    kind: str
    defined: str
    definition: dict[str, Any]
    name: str | None = None

    def apply(self, campaign: Campaign[Any]) -> None:
        definition = msgspec.json.encode(self.definition, order="sorted").decode()
        old = campaign.homebrew.get(key := f"{self.kind}/{self.defined}")
        public = old.known_to(PUBLIC) if old and self.seen_by is not None else None
        # What the players know keeps its name, though a secret replaces it.
        name = old.name if old and (public or not self.name) else self.name
        campaign.brew(key, Homebrew(definition, self.seen_by, public, name))

    def text(self, name: Names) -> str:
        called = self.definition.get("name") or self.name or name.of(self.defined)
        return f"The GM defines the {spoken(self.kind)} “{called}”"

    def on_reveal(self) -> Event:
        return DefinitionRevealed(self.kind, self.defined, self.definition)


class DefinitionRevealed(Event, tag="definition-revealed"):
    """A secret catalogue entry is now known to all, unless the GM has replaced it since."""

    kind: str
    defined: str
    definition: dict[str, Any]

    def apply(self, campaign: Campaign[Any]) -> None:
        entry = campaign.homebrew.get(key := f"{self.kind}/{self.defined}")
        if entry and msgspec.json.decode(entry.definition) == self.definition:
            campaign.brew(key, Homebrew(entry.definition, name=entry.name))

    def text(self, name: Names) -> str:
        called = self.definition.get("name") or name.of(self.defined)
        return f"The {spoken(self.kind)} “{called}” is revealed"


def _factions_of(campaign: Campaign[Any]) -> Callable[[str, str], str | None]:
    directory = Directory(campaign, ALL_SEEING)
    return lambda kind, typed: directory.find(kind, typed) if kind == "faction" else None


def _warn_of_a_namesake(table: Table[Any], new: Defined) -> None:
    old = table.campaign.homebrew.get(f"{new.kind}/{new.defined}")
    if old and old.name and new.name and caseless(old.name) != caseless(new.name):
        table.warn(f"“{new.name}” replaces “{old.name}”, since the names differ only in accents or marks.")


class Define(Command, tag="define"):
    """Add, replace or `remove` homebrew, by kind and then by name."""

    entries: Annotated[
        dict[Id, dict[EntryId, dict[str, Any]]],
        Meta(description="One with `secret: true` is the GM's alone."),
    ] = {}
    options: Annotated[dict[str, Any], Meta(description="Campaign options, which are set first.")] = {}
    spellings: Spellings = {}
    remove: IdsByKind = {}

    overrides = True
    subject = ("kind", "id")

    @classmethod
    def present(cls, look: Look[Any]) -> Present:
        kind, id = look.subject["kind"], look.subject["id"]
        catalogue = next((one for one in look.ruleset.catalogues if one.kind == kind), None)
        if catalogue is None or (entry := catalogue.find(look.campaign, id)) is None:
            return Present({}, whole=True)
        brewed = look.campaign.homebrew.get(f"{kind}/{id}")
        secret = brewed is not None and brewed.seen_by is not None
        return Present({"entries": {kind: {id: entry}}, "secret": secret}, whole=True)

    def decide(self, table: Table[Any]) -> None:
        with table.ruleset.redefining(table):
            for kind, id in self.removed():
                remove(table, kind, id)
            self.store(table)
            for kind, id in self.removed():
                refuse_if_missed(table, kind, id)
            for kind, entries in self.entries.items():
                for id in entries:
                    table.ruleset.check_homebrew(table, kind, id)
            table.ruleset.check_options(table)

    def is_empty(self) -> bool:
        return not (self.entries or self.options or self.removed())

    def removed(self) -> list[tuple[str, str]]:
        return [(kind, id) for kind, ids in self.remove.items() for id in dict.fromkeys(ids)]

    def ids(self, kind: str) -> list[str]:
        """In the order in which they are defined."""
        return list(self.entries[kind])

    def store(self, table: Table[Any]) -> None:
        if self.is_empty():
            raise Malformed("This defines nothing. Give `entries`, by kind and then by id.")
        if self.options:
            set_options(table, self.options)
        catalogues = {catalogue.kind: catalogue for catalogue in table.ruleset.catalogues}
        reader = Reader({}, currency=table.campaign.currency, find=_factions_of(table.campaign))
        for kind, entries in self.entries.items():
            if kind not in catalogues:
                kin = [other for other in _KIN.get(kind.removesuffix("s"), ()) if other in catalogues]
                if kin and kind.removesuffix("s") not in catalogues:
                    raise Refusal(f"There is no catalogue '{kind}'. In this rulebook, define a '{kin[0]}'.")
                raise Refusal(unknown("catalogue", kind, catalogues))
            for id in self.ids(kind):
                raw, secret = dict(entries[id]), catalogues[kind].secret
                if (
                    "secret" not in catalogues[kind].schema.__struct_fields__
                    and type(raw.get("secret")) is bool
                ):
                    secret = raw.pop("secret") or secret
                reader.spellings = {}
                entry = reader.read(catalogues[kind].upgraded(raw), catalogues[kind].schema, f"{kind}.{id}")
                definition = msgspec.json.decode(msgspec.json.encode(entry, order="sorted"))
                defined = Defined(kind, id, definition, self.spellings.get(id))
                _warn_of_a_namesake(table, defined)
                table.conceal_command(table.emit(defined, GM_ONLY if secret else None).seen_by)
                # Only an entry that is copied onto a sheet names things that have no entry of their own.
                if catalogues[kind].copied:
                    spell(table, reader.spellings, defined.seen_by)


class Adjusted(Event, tag="adjusted"):
    """The GM moved a number on a sheet. The events that follow carry it out."""

    character: CharacterId
    path: str
    amount: int
    reason: Prose

    weight = Weight.NOTABLE
    shows_numbers = True

    def text(self, name: Names) -> str:
        amount = name.currency.signed(self.amount) if self.path == "money_cents" else f"{self.amount:+,}"
        number = number_words(self.path, name.of)
        return f"The GM moves {name(self.character)}'s {number} by {amount} ({self.reason})"


class AdjustSheet(Command, tag="adjust-sheet"):
    """Move any number on a sheet `by` an amount or `to` a value. `path` is its place: `stats.str`."""

    character: CharacterId
    path: Annotated[Name, among("sheet-number", open=True)]
    reason: Prose
    by: Cents | None = None
    to: Cents | None = None

    overrides = True

    def decide(self, table: Table[Any]) -> None:
        if (self.by is None) == (self.to is None):
            raise Refusal("Give either `by` or `to`.")
        character = table.campaign.characters[self.character]
        numbers = {"money_cents": character.money, **_numbers(table, character)}
        path = next((path for path in numbers if as_id(path) == as_id(self.path)), None)
        # A refusal suggests a number in words, so those are taken too.
        called = [each for each in numbers if as_id(number_words(each)) == as_id(self.path)]
        if (path := path or (called[0] if len(called) == 1 else None)) is None:
            raise Refusal(unknown("number on the sheet called", self.path, numbers))
        amount = (self.by or 0) if self.to is None else self.to - numbers[path]
        table.conceal_command(table.emit(Adjusted(self.character, path, amount, self.reason)).seen_by)
        if path == "money_cents":
            require_money(table, character, -amount)
            table.emit(MoneyChanged(self.character, amount, "adjustment", self.reason))
        elif abs(amount) > 1_000_000:
            raise Refusal("A number moves by at most 1,000,000 at a time.").at("by")
        else:
            _move(table, character, path, numbers[path] + amount)


def _numbers(table: Table[Any], character: Character) -> dict[str, int]:
    return numbers_in(msgspec.to_builtins(table.ruleset.sheet(table.campaign, character, ALL_SEEING)))


def _move(table: Table[Any], character: Character, path: str, goal: int) -> None:
    """A number that rests on a floor hides how far below it is, so push harder until it moves."""
    now, push = _numbers(table, character)[path], 1
    for _ in range(_MOST_PUSHES):
        if now == goal:
            return
        table.ruleset.adjust(table, character, path, (goal - now) * push)
        before, now = now, _numbers(table, character).get(path, goal)
        push = push * 2 if now == before and abs(goal - now) * push < 10_000 else 1
    if now != goal:
        raise Refusal(f"The rules keep `{path}` at {now:,}, so it cannot be {goal:,}. Move its limit first.")
