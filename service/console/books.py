"""A rulebook in the pieces that pages need. The API's whole description runs to megabytes."""

import re
from functools import cache
from typing import Any, Literal, get_args, get_origin, get_type_hints

import msgspec
from litestar import Response, get
from litestar.params import FromPath

from domain.core.ruleset import Ruleset
from domain.core.wording import plainly
from domain.refusal import unknown
from domain.rulesets.registry import RULESETS
from projections.form_fields import gm_only, laid_out
from projections.form_layouts import layouts
from projections.missing import Missing
from projections.rule_display import elements, title
from projections.rule_search import find_passages
from projections.rule_text import chapters
from projections.rulebooks import schema_of, summary
from service.api.calls import json_response
from service.api.parameters import Words


def _ruleset(id: str) -> Ruleset[Any, Any]:
    if id not in RULESETS:
        raise Missing(unknown("rulebook", id, RULESETS))
    return RULESETS[id]


def _choices_in(kinds: list[Any]) -> dict[frozenset[Any], tuple[Any, ...]]:
    """Each set of choices, in the order that the rulebook gives them. A schema has them sorted."""
    found, seen = {}, set()
    while kinds:
        kind = kinds.pop()
        if get_origin(kind) is Literal:
            found[frozenset(get_args(kind))] = get_args(kind)
        elif not (isinstance(kind, type) and issubclass(kind, msgspec.Struct)):
            kinds.extend(get_args(kind))
        elif kind not in seen:
            seen.add(kind)
            kinds.extend(get_type_hints(kind).values())
    return found


def _for_a_form(schema: Any, choices: dict[frozenset[Any], tuple[Any, ...]]) -> Any:
    if isinstance(schema, list):
        return [_for_a_form(part, choices) for part in schema]
    if not isinstance(schema, dict):
        return schema
    ordered = {key: _for_a_form(part, choices) for key, part in schema.items()}
    if isinstance(enum := schema.get("enum"), list):
        ordered["enum"] = choices.get(frozenset(enum), enum)
    if isinstance(described := schema.get("description"), str):
        # It is written for the API, where a form has money and blanks.
        described = re.sub(r"\bnull\b", "blank", re.sub(r"\bcents\b", "money", described))
        # Within a sentence, a field of one word is written to be read as that word.
        ordered["description"] = plainly(re.sub(r"(?<=[a-z,] )`([a-z]+)`", r"\1", described))
    return ordered


@cache
def _for_forms(id: str) -> bytes:
    ruleset = _ruleset(id)
    described, kinds = summary(ruleset), ruleset.vocabulary.sendable
    barred = gm_only(layouts(ruleset))
    commands = {
        tag: schema
        | {"x-gm-fields": [*kinds[tag].gm_fields, *barred], "x-takes-stash": kinds[tag].takes_stash}
        for tag, schema in described.commands.items()
    }
    commands = _for_a_form(commands, _choices_in(list(kinds.values())))
    for schema in commands.values():
        laid_out(schema, layouts(ruleset))
    return msgspec.json.encode(
        {
            "id": id,
            "name": ruleset.name,
            "commands": commands,
            "options": laid_out(_for_a_form(described.options, {}), layouts(ruleset)),
            "builder": layouts(ruleset).builder,
            "labels": layouts(ruleset).labels,
            "events": sorted(ruleset.vocabulary.events),
            "alarms": ruleset.vocabulary.alarms,
            "catalogues": {catalogue.kind: catalogue.book for catalogue in ruleset.catalogues},
        }
    )


@get("/books/{id:str}", sync_to_thread=True)
def get_book(id: FromPath[str]) -> Response[bytes]:
    return Response(_for_forms(id), media_type="application/json")


@get("/books/{id:str}/chapters", sync_to_thread=True)
def list_chapters(id: FromPath[str]) -> Response[Any]:
    return json_response({name: title(name) for name in chapters(_ruleset(id).package)})


@get("/books/{id:str}/chapters/{chapter:str}", sync_to_thread=True)
def get_chapter(id: FromPath[str], chapter: FromPath[str]) -> Response[Any]:
    package = _ruleset(id).package
    if chapter not in chapters(package):
        raise Missing(unknown("chapter", chapter, chapters(package)))
    return json_response({"elements": elements(package, chapters(package)[chapter])})


@get("/books/{id:str}/passages", sync_to_thread=True)
def search_passages(id: FromPath[str], q: Words = "") -> Response[Any]:
    return json_response(find_passages(_ruleset(id).package, q))


@get("/books/{id:str}/catalogues/{kind:str}", sync_to_thread=True)
def get_catalogue_schema(id: FromPath[str], kind: FromPath[str]) -> Response[Any]:
    schemas = {catalogue.kind: catalogue.schema for catalogue in _ruleset(id).catalogues}
    if kind not in schemas:
        raise Missing(unknown("catalogue", kind, schemas))
    schema = _for_a_form(schema_of(schemas[kind]), _choices_in([schemas[kind]]))
    return json_response(laid_out(schema, layouts(_ruleset(id))))


ROUTES = [get_book, list_chapters, get_chapter, search_passages, get_catalogue_schema]
