"""What a field of a command says about the values that it takes."""

from collections.abc import Sequence

import msgspec.inspect as info
from msgspec import Struct
from msgspec.structs import replace

from domain.core.ids import as_id
from domain.core.typed_values import describe
from domain.refusal import Malformed, unknown

_BY_KIND = ("character", "topic", "tag", "member", "timer", "faction")


class Declared(Struct, frozen=True):
    among: str | None = None
    """The name of its list."""
    values: tuple[str | int | bool, ...] = ()
    """Or the only ones that its type has."""
    open: bool = False
    tried: bool = False
    rest: tuple[str, ...] = ()
    is_list: bool = False
    is_key: bool = False
    """Of a table, and so no value that the field could hold by itself."""


def _leaf(field: info.Type) -> Declared | None:
    """A list stands for its items, and a table for its keys."""
    match field:
        case info.Metadata():
            said = field.extra_json_schema or {}
            if among := said.get("x-choices"):
                is_list = isinstance(field.type, info.CollectionType)
                return Declared(among, (), said.get("x-open", False), is_list=is_list, **(field.extra or {}))
            if (kind := said.get("x-names") or said.get("x-kind")) in _BY_KIND:
                return Declared(kind, open=kind in ("member", "faction"))
            return _leaf(field.type)
        case info.UnionType():
            return next(filter(None, map(_leaf, field.types)), None)
        case info.CollectionType():
            return (item := _leaf(field.item_type)) and replace(item, is_list=True)
        case info.DictType():
            return (key := _leaf(field.key_type)) and replace(key, is_key=True)
        case info.LiteralType():
            return Declared(values=tuple(value for value in field.values if value is not None))
        case info.BoolType():
            return Declared(values=(True, False))
    return None


def _inside(field: info.Type, step: str) -> list[info.Type]:
    match field:
        case info.Metadata():
            return _inside(field.type, step)
        case info.UnionType():
            return [found for member in field.types for found in _inside(member, step)]
        case info.CollectionType():
            return [field.item_type] if step.isdigit() else _inside(field.item_type, step)
        case info.DictType():
            return [field.value_type]
        case info.StructType():
            return [own.type for own in field.fields if as_id(own.encode_name) == as_id(step)]
    return []


def declared(command: type, steps: Sequence[str]) -> Declared:
    field = top = describe(command)
    assert isinstance(top, info.StructType)
    for step in steps:
        if not (found := _inside(field, step)):
            raise Malformed(unknown("field", "/".join(steps), (own.encode_name for own in top.fields)))
        field = found[0]
    return _leaf(field) or Declared(open=True)
