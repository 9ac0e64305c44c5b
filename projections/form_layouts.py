"""What a form asks first, and what homebrew can start from. Each package says so in its `forms.toml`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, Literal

import msgspec
from msgspec import Struct

from domain.core.command import Command
from domain.core.event import type_of
from domain.core.ruleset import Ruleset


class KindLayout(Struct, forbid_unknown_fields=True):
    """The form for one kind of homebrew."""

    one: str
    many: str
    about: str
    first: dict[str, list[str]] = {}
    """The essential fields in order, each with a label and perhaps a hint. The kit's kinds have none."""
    from_book: list[str] = []
    examples: dict[str, dict[str, Any]] = {}
    """By name, where the book has nothing to start from."""
    same: dict[str, str] = {}
    """A field that says the same as another, which is the one to ask for."""
    presets: dict[str, Any] = {}
    """What the fields of a new one of its `effects` hold."""
    offers: dict[str, list[str] | str] = {}
    """By `field` or `Part.field`: the few values that make sense there, or the catalogue that has them."""


class Section(Struct, forbid_unknown_fields=True):
    """Part of the form for a new character."""

    title: str
    fields: list[str]
    about: str | None = None
    """How its points are spent. A veteran is not told."""
    folded: bool = False
    answers_in: str | None = None
    """Its fields are picked from a list, and this one holds whatever the picks ask."""


class FieldLayout(Struct, forbid_unknown_fields=True):
    label: str | None = None
    hint: str | None = None
    """In place of its description, which is written for the API."""
    control: Literal["none", "line", "paragraphs"] | None = None
    """`line` takes the form's whole width. With `none`, the server fills it in."""
    gm: bool = False
    """A player is not asked."""
    each: str | None = None
    """In a list or a table, the label of one value."""
    shapes: dict[str, str] | None = None
    """Where a value can be given in several ways, a name for each JSON type, or for any `other`."""
    boxes: list[str] | None = None
    """The keys that a table usually has. Each gets a box, and others can be added."""


class Layouts(Struct, forbid_unknown_fields=True):
    rare: list[str] = []
    """Fields that few need, in whichever command."""
    commands: dict[str, list[str]] = {}
    """The usual fields of a long command, besides those that are required."""
    kinds: dict[str, KindLayout] = {}
    builder: list[Section] = []
    labels: dict[str, list[str]] = {}
    """For a sheet's fields: a label, and perhaps a hint."""
    fields: dict[str, FieldLayout] = {}
    """By `field` or `Part.field`, where the type does not say how to ask."""
    copied: dict[str, KindLayout] = {}
    """The kinds that a sheet keeps its own copy of, by the name of their schema. No file gives these."""


@cache
def _read(package: str) -> Layouts:
    file = files(package).joinpath("forms.toml")
    return msgspec.convert(tomllib.loads(file.read_text("utf-8")), Layouts) if file.is_file() else Layouts()


@cache
def layouts(ruleset: Ruleset[Any, Any]) -> Layouts:
    kit, own = _read("domain.kit"), _read(ruleset.package)
    has = {catalogue.kind for catalogue in ruleset.catalogues}
    return Layouts(
        rare=kit.rare + own.rare,
        commands=kit.commands | own.commands,
        kinds=own.kinds | {kind: one for kind, one in kit.kinds.items() if kind in has - own.kinds.keys()},
        builder=own.builder,
        labels=kit.labels | own.labels,
        fields=kit.fields | own.fields,
        copied={
            catalogue.schema.__name__: own.kinds[catalogue.kind]
            for catalogue in ruleset.catalogues
            if catalogue.copied and catalogue.kind in own.kinds
        },
    )


def first_fields(ruleset: Ruleset[Any, Any], command: type[Command]) -> list[str]:
    """Those that the command requires, or that the rules often do. A form folds the others away."""
    layout = layouts(ruleset)
    own = [f for f in msgspec.structs.fields(command) if f.name not in Command.__struct_fields__]
    names = [field.encode_name for field in own]
    usual = layout.commands.get(type_of(command))
    if usual is None:
        own.sort(key=lambda field: (field.name == "reason", not field.required))
        return [f.encode_name for f in own if f.required or f.encode_name not in layout.rare]
    required = [field.encode_name for field in own if field.required and field.encode_name not in usual]
    return [*required, *(name for name in usual if name in names)]
