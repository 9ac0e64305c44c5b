"""The kinds of field in commands and events. `reading.py` tidies each by its kind."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Annotated, Any

import msgspec.inspect as info
from msgspec import Meta

_ID = r"^[a-z0-9][a-z0-9-]*$"

Id = Annotated[str, Meta(pattern=_ID, max_length=80, extra_json_schema={"x-kind": "id"})]
CharacterId = Annotated[str, Meta(pattern=_ID, max_length=80, extra_json_schema={"x-kind": "character"})]
"""Names a character who exists. Commands check it, and history is filtered and kept secret by it."""

TopicId = Annotated[str, Meta(pattern=_ID, max_length=80, extra_json_schema={"x-kind": "topic"})]
"""Names a topic that exists. Commands check it, and an event that has it is on that topic's page."""

Tag = Annotated[str, Meta(pattern=_ID, max_length=80, extra_json_schema={"x-kind": "tag"})]
"""Names a topic or a character."""


def among(
    name: str, *, open: bool = False, repeats: bool = False, tried: bool = False, rest: Sequence[str] = ()
) -> Meta:
    """Names the list of a field's choices: a catalogue's kind, `sheet:KIND`, or one of a rulebook's `lists`.

    `open` takes other values too. `tried` sifts the list by playing the command with each value, and with
    any values for the fields in `rest`, so it suits only a command that needs nothing more to be said.
    """
    flags = {flag: True for flag, holds in (("x-open", open), ("x-repeats", repeats)) if holds}
    return Meta(extra_json_schema={"x-choices": name, **flags}, extra={"tried": tried, "rest": tuple(rest)})


def _id_of(names: str) -> Meta:
    return Meta(pattern=_ID, max_length=80, extra_json_schema={"x-kind": "id", "x-names": names})


# Ids that the command checks for itself. Each says among what a name that is typed for it is looked up.
CharacterKey = Annotated[str, _id_of("character")]
TopicKey = Annotated[str, _id_of("topic")]
TimerId = Annotated[str, _id_of("timer")]
FactionId = Annotated[str, _id_of("faction")]
EntryId = Annotated[str, _id_of("entry")]
"""Of homebrew that is being defined."""

Name = Annotated[str, Meta(min_length=1, max_length=200)]

Spellings = Annotated[
    dict[Id, Name],
    Meta(description="By id, each name as it was typed.", extra_json_schema={"x-kind": "spellings"}),
]
"""Reading fills a field `spellings` from `FactionId` and `EntryId` fields, and from an `Id` with a digest."""

Member = Annotated[str, Meta(min_length=1, max_length=200, extra_json_schema={"x-kind": "member"})]
"""A token's name."""

Prose = Annotated[str, Meta(min_length=1, max_length=20_000, extra_json_schema={"x-kind": "prose"})]
"""Words that people type. The rules see only a reference to them, so that they can be redacted."""

PROSE_MARK = "\ufffc"
"""Starts a reference to prose. It is an invisible placeholder, so input loses nothing by dropping it."""

Title = Annotated[str, Meta(min_length=1, max_length=200, extra_json_schema={"x-kind": "prose"})]

NestedCommand = Annotated[dict[str, Any], Meta(extra_json_schema={"x-kind": "command"})]

Veteran = Annotated[dict[str, Any], Meta(extra_json_schema={"x-kind": "command", "x-called": "Veteran"})]
"""A fault in one is told under their name."""

MOST_CENTS = 10**14
Cents = Annotated[int, Meta(ge=-(10**12), le=10**12)]
Price = Annotated[
    int,
    Meta(
        ge=0,
        le=10**12,
        extra_json_schema={"x-kind": "price", "type": ["integer", "string"]},
    ),
]
"""Cents in a catalogue entry. The GM may write "5 sp", which is read once, when the entry is defined."""
Amount = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Count = Annotated[int, Meta(ge=1, le=1_000_000)]
Levels = Annotated[int, Meta(ge=-10, le=10, description="Levels of advantage; negative for disadvantage.")]


def kind_of(field: info.Type) -> str | None:
    return (field.extra_json_schema or {}).get("x-kind") if isinstance(field, info.Metadata) else None


def _holds(field: info.Type, kind: str) -> bool:
    if isinstance(field, info.UnionType):
        return any(_holds(choice, kind) for choice in field.types)
    if isinstance(field, info.CollectionType):
        return _holds(field.item_type, kind)
    if isinstance(field, info.Metadata):
        return kind_of(field) == kind or _holds(field.type, kind)
    return False


@cache
def _fields_of(struct: type, kind: str) -> tuple[str, ...]:
    described = info.type_info(struct)
    assert isinstance(described, info.StructType)
    return tuple(field.name for field in described.fields if _holds(field.type, kind))


def character_fields(struct: type) -> tuple[str, ...]:
    return _fields_of(struct, "character")


def _finder(kind: str) -> Callable[[object], list[str]]:
    fields: dict[type, tuple[str, ...]] = {}

    def values_in(struct: object) -> list[str]:
        if (own := fields.get(type(struct))) is None:
            its_type: type = type(struct)
            own = fields[its_type] = _fields_of(its_type, kind)
        found: list[str] = []
        for field in own:
            if type(value := getattr(struct, field)) is str:
                found.append(value)
            elif value:
                found.extend(value)
        return found

    return values_in


characters_in = _finder("character")
"""The ids in a command's or an event's own `CharacterId` fields, in the order of the fields."""
topics_in = _finder("topic")
prose_in = _finder("prose")
