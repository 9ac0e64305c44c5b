"""Each rulebook's commands, events and sheet, as the API takes and shows them."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct

from domain.campaign.characters.creation import NewCharacter
from domain.core.choices import Choice
from domain.core.command import Command
from domain.core.display import Display
from domain.core.event import Event, type_of
from domain.core.rolls import Rolled
from domain.core.ruleset import Ruleset
from domain.kit.hit_points.ruleset import Act, SetRoutine
from domain.rulesets.registry import RULESETS
from projections.choices.answering import Purse, Question
from projections.differences import Difference
from projections.drafts import DraftView
from projections.entries import EntryView
from projections.fights import FightView
from projections.sheets import Identity
from service.api.openapi.components import Components, Schema, drop_fields, pascal, ref
from service.api.state import CampaignView


class EventFields(Struct):
    """What every event has, beside its `type` and its own fields."""

    id: str
    """The same until a correction changes the event."""
    entry: int | str
    day: int
    date: str | None
    short_date: str | None
    """Without the weekday."""
    text: str
    rule: str | None
    rule_url: str | None
    """Where the rule's text is."""
    secret: bool
    seen_by: list[str] | None
    session: int | None = None
    """Only in lists of events."""
    entry_note: str | None = None
    """The note on its command. Only in lists of events."""
    entry_reason: str | None = None
    """Its command's reason, where no event tells that. Only in lists of events."""


class RollFields(Struct):
    """What a roll shows in place of its stored dice."""

    faces: list[int]
    modifier_labels: list[str]
    """The label of each of `modifiers`, ready to show."""
    source: Literal["server", "table", "mixed"]
    """`mixed` where some faces were typed and the server rolled the rest."""
    summed: bool
    """A sum was typed in place of some faces."""
    success: bool | None
    """Null where there is no `dc`."""


def _options(ruleset: Ruleset[Any, Any]) -> type:
    return type(ruleset.campaign_type().options)


_BOOKS = list(RULESETS.values())
_COMMANDS = list(dict.fromkeys(kind for book in _BOOKS for kind in book.vocabulary.sendable.values()))
_EVENTS = list(dict.fromkeys(kind for book in _BOOKS for kind in book.vocabulary.events.values()))

SENT: list[Any] = [*_COMMANDS, *map(_options, _BOOKS)]
SHOWN: list[Any] = [
    *_EVENTS,
    *(book.sheet_type for book in _BOOKS),
    EventFields,
    RollFields,
    Identity,
    Display,
]
NAMES: dict[Any, str] = {book.sheet_type: f"{pascal(book.id)}Sheet" for book in _BOOKS}
NAMES |= {SetRoutine: "SetRoutineAndActivity", Act: "ActFreely"}
NAMES |= {Question: "FieldQuestion", Choice: "FieldChoice", Purse: "WhatIsLeft"}

_OWN_NAMES = {
    "crazy-shirt": (
        "give", "grant-item", "addicted", "addiction-cured", "clean-day", "day-lived", "dose-taken",
        "fell-short", "items-passed", "money-passed", "purchased", "relapsed", "sold", "stock-changed",
    ),
    "custom": ("definition-removed",),
    "cyber-d10": ("act", "set-routine", "acted", "routine-set"),
    "d20-house": ("act", "set-routine", "acted", "number-changed", "purchased", "routine-set"),
}  # fmt: skip
"""The shared commands and events that generated clients know by a rulebook's name."""


def _show_event(components: Components, kind: type[Event]) -> None:
    schema = components.of(kind)
    drop_fields(schema, "inserted")
    schema["properties"] |= components.of(EventFields)["properties"]
    if issubclass(kind, Rolled):
        drop_fields(schema, "dice")
        schema["properties"] |= components.of(RollFields)["properties"]
    schema["required"] = [
        name for name in schema["properties"] if name not in ("session", "entry_note", "entry_reason")
    ]


def _show_sheet(components: Components, book: Ruleset[Any, Any]) -> None:
    schema, identity = components.of(book.sheet_type), components.of(Identity)
    schema["description"] = f"A character of {book.name}, with current values after every effect."
    schema["properties"] = (
        identity["properties"] | {"money_cents": {"type": "integer"}} | schema["properties"]
    )
    schema["properties"]["display"] = components.ref(Display)
    schema["required"] = list(dict.fromkeys([*identity["required"], "money_cents", *schema["required"]]))


def _member(components: Components, book: Ruleset[Any, Any], kind: type[Command | Event]) -> Schema:
    is_shared = kind.__module__.startswith(("domain.kit.", "domain.campaign.removals"))
    if type_of(kind) not in _OWN_NAMES.get(book.id, ()) or not is_shared:
        return components.ref(kind)
    name = pascal(book.id) + pascal(type_of(kind)) + "Event" * issubclass(kind, Event)
    return components.add(name, components.of(kind) | {"title": name})


def _by_type(
    components: Components, book: Ruleset[Any, Any], kinds: Mapping[str, type[Command | Event]], noun: str
) -> Schema:
    members = {tag: _member(components, book, kind) for tag, kind in sorted(kinds.items())}
    mapping = {tag: member["$ref"] for tag, member in members.items()}
    return {
        "description": f"{noun} of {book.name}.",
        "oneOf": list(members.values()),
        "discriminator": {"propertyName": "type", "mapping": mapping},
    }


def _nest_commands(node: Any) -> None:
    if isinstance(node, dict) and node.get("x-kind") == "command":
        del node["type"], node["x-kind"]
        node |= ref("AnyCommand")
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        _nest_commands(child)


def _add_unions(components: Components) -> None:
    for book in _BOOKS:
        prefix, words = pascal(book.id), book.vocabulary
        components.add(f"{prefix}Command", _by_type(components, book, words.sendable, "A command"))
        components.add(f"{prefix}Event", _by_type(components, book, words.events, "An event"))
    for noun in ("Command", "Event", "Sheet"):
        members = [ref(pascal(book.id) + noun) for book in _BOOKS]
        description = "The campaign's rulebook decides which of these it is."
        if noun == "Sheet":
            members.append(components.ref(Identity))
            description += " A viewer who may not see a character's numbers gets only their identity."
        components.add(noun, {"description": description, "anyOf": members})
    drafts = [components.ref(kind) for kind in _COMMANDS if issubclass(kind, NewCharacter)]
    components.add("NewCharacter", {"description": "A command that makes a character.", "anyOf": drafts})
    loose = {
        "description": "A `Command` inside something else. An entry shows only the `type` of a secret one.",
        "type": "object",
        "properties": {"type": {"type": "string"}},
        "required": ["type"],
    }
    components.add("AnyCommand", loose)


def describe_rulebooks(components: Components) -> None:
    for kind in _EVENTS:
        _show_event(components, kind)
    for book in _BOOKS:
        _show_sheet(components, book)
    for command in _COMMANDS:
        components.of(command)["x-who"] = command.who
    _add_unions(components)
    _nest_commands(components.schemas)
    # These fields are plain dictionaries in the code, because their types differ by rulebook.
    entry = components.of(EntryView)["properties"]
    entry["command"] = ref("AnyCommand")
    entry["events"]["items"] = ref("Event")
    entry["changes"]["anyOf"][0]["items"] = components.ref(Difference)
    components.of(DraftView)["properties"]["sheet"]["anyOf"][0] = ref("Sheet")
    components.of(FightView)["properties"]["legal"]["items"] = ref("AnyCommand")
    options = [components.ref(kind) for kind in dict.fromkeys(map(_options, _BOOKS))]
    components.of(CampaignView)["properties"]["options"] = {"anyOf": options}
