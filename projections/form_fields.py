"""Writes into a schema how each field is asked for, so that no form has to go by a field's name."""

import re
from typing import Any

from projections.form_layouts import FieldLayout, Layouts

Schema = dict[str, Any]

_MONEY = re.compile(r"(^|_)(cents|price)$")
"""The API names every sum of money so. A price in anything else has an `x-unit`."""


def _lay_out(name: str, field: Schema, layout: FieldLayout) -> None:
    said: Schema = {"label": layout.label, "description": layout.hint, "x-control": layout.control}
    said |= {"x-each": layout.each, "x-shapes": layout.shapes, "x-boxes": layout.boxes}
    field.update({key: value for key, value in said.items() if value is not None})
    for shape in field.get("anyOf", [field]) if _MONEY.search(name) else ():
        if shape.get("type") == "integer" and "x-unit" not in shape:
            shape["x-control"] = "money"


def laid_out(schema: Schema, layouts: Layouts) -> Schema:
    """Changes the schema, and gives it back."""
    # A weapon that is typed onto a sheet is asked for as one that is defined.
    for part in schema.get("$defs", {}).values():
        if kind := layouts.copied.get(part.get("title")):
            part["x-first"] = list(kind.first)
            for name, words in kind.first.items():
                part["properties"][name].update(zip(("label", "description"), words, strict=False))
    for part in (schema, *schema.get("$defs", {}).values()):
        for name, field in part.get("properties", {}).items():
            own = layouts.fields.get(f"{part.get('title')}.{name}")
            _lay_out(name, field, own or layouts.fields.get(name) or FieldLayout())
    return schema


def gm_only(layouts: Layouts) -> list[str]:
    return [name for name, layout in layouts.fields.items() if layout.gm]
