"""From JSON as people type it to a checked value: case, spaces and spelling are settled here, once."""

import re
from collections.abc import Callable, Mapping
from datetime import date, time
from typing import Any, TypeVar

import msgspec
import msgspec.inspect as info
from msgspec.structs import replace

from domain.core.command import Command
from domain.core.currency import DOLLARS, Currency
from domain.core.fields import kind_of
from domain.core.ids import as_id, has_digest, id_of, is_id
from domain.core.typed_values import (
    ANY,
    WANTED,
    bounded,
    check_shape,
    describe,
    find_field,
    fits,
    in_plain_words,
    is_whole,
    one_of,
    read_choice,
    read_number,
    read_text,
    required_fields,
)
from domain.core.wording import steps_of
from domain.refusal import Malformed, Refusal, unknown

T = TypeVar("T")

_DEEPEST = 24
_SPELT_AS_ID = re.compile(r"[A-Za-z0-9]*(_[A-Za-z0-9_]*)|[A-Z0-9]+(-[A-Z0-9]+)+")
_LONGEST_NAME = 200


class UnknownCommand(Malformed):
    def __init__(self, detail: str, wanted: str) -> None:
        super().__init__(detail)
        self.wanted = wanted


class Reader:
    """`keep` takes each piece of prose, and gives what stands for it. `spell` does so for a member's name.

    `find` gives the id of what has a name, by its kind. Otherwise the id is made from the name.
    """

    def __init__(
        self,
        commands: Mapping[str, type[Command]],
        keep: Callable[[str], str] = str,
        spell: Callable[[str], str] = str,
        currency: Currency = DOLLARS,
        find: Callable[[str, str], str | None] | None = None,
    ) -> None:
        self.names: dict[str, str] = {}
        """What was typed in place of each id."""
        self.spellings: dict[str, str] = {}
        """Those of them that name an organisation or new homebrew, or that their ids do not spell."""
        self._find = find
        self._currency = currency
        self._commands = commands
        self._stand_ins = {"prose": keep, "member": spell}

    def command(self, raw: object, path: str = "") -> Command:
        if not isinstance(raw, dict) or not isinstance(raw.get("type"), str):
            fault = Malformed("A command is a table of fields with a `type`, such as 'note'.")
            raise fault.at("type") if isinstance(raw, dict) else fault
        wanted = raw["type"]
        if wanted not in self._commands and (wanted := as_id(wanted)) not in self._commands:
            raise UnknownCommand(unknown("command", wanted, self._commands), wanted).at("type")
        kind = self._commands[wanted]
        outer, self.spellings = self.spellings, {}
        command: Any = self._read(kind.tidied(raw), kind, path)
        if self.spellings and "spellings" in kind.__struct_fields__:
            command = replace(command, spellings=dict(sorted((command.spellings | self.spellings).items())))
        self.spellings = outer
        read: Command = command
        return read

    def read(self, raw: object, schema: type[T], path: str = "") -> T:
        """`path` is where `raw` stands in the request."""
        try:
            return self._read(raw, schema, path)
        except Refusal as refusal:
            raise refusal.at(*steps_of(path)) from None

    def _read(self, raw: object, schema: type[T], path: str) -> T:
        kind: type = schema
        if getattr(schema, "own_route", False) and isinstance(raw, dict) and raw.get("about"):
            raise Refusal("Only what happens in the story can be `about` a topic. Leave it out here.").at(
                "about"
            )
        try:
            return msgspec.convert(self._tidy(raw, describe(kind), path), schema)
        except msgspec.ValidationError as error:
            inside = f"{path}." if path else ""
            detail, _, place = str(error).replace("`$.", f"`{inside}").partition(" - at ")
            place = place or (f"`{path}`" if path else "")
            steps = steps_of(place.strip("`").removeprefix(inside) if place != f"`{path}`" else "")
            raise Malformed(in_plain_words(detail, place)).at(*steps) from None

    def _tidy(self, raw: object, schema: info.Type, path: str) -> object:
        if isinstance(schema, info.Metadata):
            return self._by_kind(raw, schema, path)
        if isinstance(schema, info.UnionType):
            return self._tidy(*one_of(raw, schema, path), path)
        if isinstance(raw, dict) and not path and isinstance(schema, info.StructType):
            return self._object(raw, schema, path)
        if isinstance(raw, float):
            # No float is stored. As text it keeps its value, for whatever reads it.
            raw = f"{raw:.0f}" if raw.is_integer() and is_whole(schema) else repr(raw)
            if isinstance(schema, info.StrType):
                raise Malformed(f"`{path}` must be text in quotation marks.")
        if isinstance(raw, str):
            if not isinstance(schema, info.IntType):
                return read_choice(raw, schema, path)
            raw = read_number(raw, path)
        if type(raw) is int and isinstance(schema, info.IntType):
            return bounded(raw, schema, path)
        if type(schema) in WANTED and not fits(raw, schema) and not isinstance(raw, date | time):
            check_shape(raw, schema, path)
        if isinstance(raw, int):
            return bounded(raw, schema, path)
        if isinstance(raw, dict | list) and path.count(".") + path.count("[") > _DEEPEST:
            raise Malformed(f"`{path[:60]}…` is nested more than {_DEEPEST} deep.")
        if isinstance(raw, dict):
            return self._object(raw, schema, path)
        if isinstance(raw, list):
            return self._list(raw, schema, path)
        if isinstance(raw, date | time):
            raise Malformed(f"`{path}` is a bare date or time. Put it in quotation marks.")
        return raw

    def _by_kind(self, raw: object, schema: info.Metadata, path: str) -> object:
        kind = kind_of(schema)
        if kind == "command":
            return msgspec.json.decode(msgspec.json.encode(self._nested(raw, schema, path), order="sorted"))
        if kind in ("id", "character", "topic", "tag") and isinstance(raw, str):
            named = (schema.extra_json_schema or {}).get("x-names", kind)
            if self._find or not is_id(raw):
                return self._id(raw, named, path)
            if named == "faction":
                # No command refuses an unknown one, so what looks like an id must be looked up as a name too.
                self.names.setdefault(raw, raw)
            return raw
        if kind == "price" and isinstance(raw, str | float):
            raw = self._price(str(raw), path)
        if kind == "decimal" and isinstance(raw, float):
            raw = f"{raw:.12f}".rstrip("0").removesuffix(".")
        value = self._tidy(raw, schema.type, path)
        return self._stand_ins[kind](value) if kind in self._stand_ins and isinstance(value, str) else value

    def _nested(self, raw: object, schema: info.Metadata, path: str) -> Command:
        called = (schema.extra_json_schema or {}).get("x-called")
        if not (called and isinstance(raw, dict)):
            return self.command(raw, path)
        try:
            return self.command(raw)
        except Refusal as refusal:
            name = next((value for key, value in raw.items() if as_id(key) == "name"), None)
            who = f"{called} {int(path.rpartition('[')[2][:-1]) + 1}"
            who += f", {name.strip()[:80]}" if isinstance(name, str) and name.strip() else ""
            kind = Malformed if isinstance(refusal, Malformed) else Refusal
            raise kind(f"{who}: {refusal.detail}", refusal.rule).at(*refusal.place) from None

    def _id(self, raw: str, kind: str, path: str) -> str:
        name = " ".join(read_text(raw, ANY, path).split())
        if len(name) > (80 if is_id(name[:80]) else _LONGEST_NAME):
            raise Malformed(f"`{path[:100]}` is too long: an id has at most 80 characters, and a name 200.")
        # A field called `id` gives the id of something new.
        is_new = kind == "entry" or path.rpartition(".")[2] == "id"
        found = self._find(kind, name) if self._find and not is_new else None
        if not (id := found or id_of(name)):
            raise Malformed(f"`{path}` needs a name or an id, with a letter or a digit in it.")
        if id != name:
            self.names[id] = name
            if kind in ("faction", "entry"):
                is_kept = not _SPELT_AS_ID.fullmatch(name)
            else:
                is_kept = kind == "id" and not found and has_digest(name)
            if is_kept:
                self.spellings.setdefault(id, name)
        return id

    def _price(self, typed: str, path: str) -> int:
        """A bare whole number is cents, in quotation marks too."""
        if re.fullmatch(r"\s*[+-]?\d+\s*", typed):
            return read_number(typed, path)
        if found := re.fullmatch(r"(\d{1,12})\.0", typed):
            cents = int(found[1])
            meanings = (self._currency.tell(cents * worth) for worth in (1, self._currency.units[0].worth))
            if len(both := list(dict.fromkeys(meanings))) > 1:
                raise Malformed(f'`{path}` could be {both[0]} or {both[1]}. Write it like "{both[1]}".')
        try:
            return self._currency.read(typed)
        except Malformed as fault:
            raise Malformed(f"`{path}`: {fault}") from None

    def _list(self, raw: list[object], schema: info.Type, path: str) -> list[object]:
        item = schema.item_type if isinstance(schema, info.CollectionType) else ANY
        tidied: list[object] = []
        try:
            for index, value in enumerate(raw):
                tidied.append(self._tidy(value, item, f"{path}[{index}]"))
        except Refusal as refusal:
            raise refusal.at(len(tidied)) from None
        return tidied

    def _key(self, key: str, schema: info.Type, path: str) -> tuple[str, info.Type]:
        """As it is stored, with the type of its value."""
        inside = f"{path}." if path else ""
        if isinstance(schema, info.DictType):
            place = path if isinstance(schema.key_type, info.LiteralType) else inside + key[:80]
            return str(self._tidy(key, schema.key_type, place)), schema.value_type
        return read_text(key, ANY, path), ANY

    def _object(self, raw: dict[str, Any], schema: info.Type, path: str) -> dict[str, object]:
        tidied: dict[Any, object] = {}
        inside = f"{path}." if path else ""
        for key, value in raw.items():
            try:
                if isinstance(schema, info.StructType):
                    name, item = find_field(key, schema, inside)
                else:
                    name, item = self._key(key, schema, path)
                if name in tidied:
                    raise Malformed(f"`{inside}{name}` is given twice.")
                tidied[name] = self._tidy(value, item, inside + name)
            except Refusal as refusal:
                raise refusal.at(key) from None
        for needed in required_fields(schema.cls) if isinstance(schema, info.StructType) else ():
            if needed not in tidied:
                raise Malformed(f"`{inside}{needed}` is missing.").at(needed)
        # Stored JSON has sorted keys, and a command must decide the same when it is read back.
        return dict(sorted(tidied.items()))
