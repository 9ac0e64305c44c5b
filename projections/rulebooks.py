"""A rulebook, described for tools."""

from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from domain.core.command import Command
from domain.core.games import Starter
from domain.core.ruleset import Ruleset
from projections.form_layouts import first_fields
from projections.rule_text import chapters

Schema = dict[str, Any]


class RulebookSummary(Struct):
    id: str
    name: str
    commands: dict[str, Schema]
    """The JSON Schema of each command, by type, with its dice purposes under `x-dice`.

    `x-first` has the fields that a form should ask first. `x-odds` says that a check or an attack decides it.
    """
    options: Schema
    starters: list[Starter]
    """The games that a new campaign can begin with."""


class CatalogueView(Struct):
    schema: Schema
    """Refers to the rulebook's `definitions`, which its catalogues share."""
    entries: dict[str, Any]


class Rulebook(RulebookSummary):
    events: list[str]
    alarms: list[str]
    """What an advance can stop on."""
    sheet: Schema
    catalogues: dict[str, CatalogueView]
    definitions: dict[str, Schema]
    rules: dict[str, str]
    """The rule text in Markdown, by chapter."""


def schema_of(kind: type) -> Schema:
    """A JSON Schema that stands alone, with the type's own properties at its top."""
    schema = msgspec.json.schema(kind)
    definitions = schema["$defs"]
    return {**definitions[schema["$ref"].rpartition("/")[2]], "$defs": definitions}


def _has_odds(ruleset: Ruleset[Any, Any], kind: type[Command]) -> bool:
    """Nearly any action can draw an attack, so attack dice alone do not make it one."""
    dice = list(ruleset.purposes_of(kind))
    return dice[:1] in (["check"], ["lift"]) or ("attack" in dice and "target" in kind.__struct_fields__)


@cache
def summary(ruleset: Ruleset[Any, Any]) -> RulebookSummary:
    commands = {
        tag: schema_of(kind)
        | {"x-who": kind.who, "x-dice": ruleset.purposes_of(kind), "x-first": first_fields(ruleset, kind)}
        | ({"x-odds": True} if _has_odds(ruleset, kind) else {})
        | ({} if kind.subject is None else {"x-subject": kind.subject})
        for tag, kind in sorted(ruleset.vocabulary.sendable.items())
    }
    options = schema_of(type(ruleset.campaign_type().options))
    return RulebookSummary(ruleset.id, ruleset.name, commands, options, list(ruleset.starters.values()))


@cache
def rulebook(ruleset: Ruleset[Any, Any]) -> Rulebook:
    kinds = [catalogue.schema for catalogue in ruleset.catalogues]
    schemas, definitions = msgspec.json.schema_components(kinds, ref_template="#/definitions/{name}")
    return Rulebook(
        **msgspec.structs.asdict(summary(ruleset)),
        events=sorted(ruleset.vocabulary.events),
        alarms=ruleset.vocabulary.alarms,
        sheet=schema_of(ruleset.sheet_type),
        catalogues={
            c.kind: CatalogueView(schema, c.book)
            for c, schema in zip(ruleset.catalogues, schemas, strict=True)
        },
        definitions=definitions,
        rules=chapters(ruleset.package),
    )
