"""A form is told how to ask for each field, and never asks for an id."""

import pytest

from domain.rulesets.registry import RULESETS
from projections.form_fields import laid_out
from projections.form_layouts import layouts
from projections.rulebooks import schema_of


@pytest.mark.parametrize("id", RULESETS)
def test_no_form_asks_for_an_id_and_each_is_told_its_controls(id):
    ruleset = RULESETS[id]
    schemas = {
        tag: laid_out(schema_of(kind), layouts(ruleset)) for tag, kind in ruleset.vocabulary.sendable.items()
    }
    parts = {part["title"]: part for schema in schemas.values() for part in schema["$defs"].values()}
    for title, part in parts.items():
        if field := part.get("properties", {}).get("id"):
            is_derived = field.get("x-control") == "none" and "id" not in part.get("required", ())
            assert is_derived or field.get("label"), title
    homebrew = (schema_of(catalogue.schema) for catalogue in ruleset.catalogues)
    parts = {part.get("title"): part for schema in homebrew for part in schema["$defs"].values()} | parts
    for place in layouts(ruleset).fields:
        title, _, name = place.rpartition(".")
        assert not title or name in parts[title]["properties"], place
    spend, note = schemas["spend"]["properties"], schemas["note"]["properties"]
    assert [each["x-control"] for each in (spend["cents"], spend["reason"], note["text"])] == [
        "money",
        "line",
        "paragraphs",
    ]
