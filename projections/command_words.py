"""A command that has not run yet, in a few words. Once it has, its events tell it."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from domain.core.command import Command
from domain.core.display import capital
from domain.core.event import Names, spoken
from domain.core.fields import PROSE_MARK, character_fields

_UNTOLD = ("type", "secret", "dice", "about", "spellings", "id")
_SELF_EXPLAINING = ("item", "drug", "condition", "kind", "mode", "stance", "attack_type", "options", "skill")


def _value(field: str, value: Any, name: Names) -> str:
    if isinstance(value, Mapping):
        return ", ".join(phrases(value, name))
    if isinstance(value, list | tuple):
        return ", ".join(_value(field, one, name) for one in value)
    if isinstance(value, str):
        return f"“{value}”" if PROSE_MARK in value else name(value) if name.knows(value) else name.of(value)
    return name.money(value) if field.endswith("cents") else str(value).replace("-", "−")


def phrases(fields: Mapping[str, Any], name: Names) -> Iterator[str]:
    for field, value in fields.items():
        if field in _UNTOLD or value is None or value in ([], (), {}):
            continue
        label = spoken(field.removesuffix("cents").replace("_", " ")).strip()
        if isinstance(value, bool):
            yield label if value else f"not {label}"
        elif (told := _value(field, value, name)).startswith("“") or field in _SELF_EXPLAINING:
            yield told
        else:
            yield f"{label} {told}".strip()


def command_words(command: Command, name: Names) -> str:
    """Such as "Adjust money: Mara, -$20, “Rent”"."""
    fields = msgspec.to_builtins(command)
    # Its names are known to the campaign only once it has run.
    spellings = fields.get("spellings", {})
    fields |= {
        field: spellings[id] for field, id in fields.items() if isinstance(id, str) and id in spellings
    }
    actor = next((field for field in character_fields(type(command)) if field in fields), None)
    whom = [_value(actor, fields.pop(actor), name)] if actor else []
    details = ", ".join((*whom, *phrases(fields, name)))
    return capital(spoken(fields["type"])) + (f": {details}" if details else "")
