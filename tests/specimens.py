"""Events of any class, built from its fields' types, for the sentences that no bot comes upon."""

from itertools import chain

import msgspec.inspect as info

from domain.core.event import Event
from domain.core.fields import kind_of

ID = "blue-lotus"
WORDS = "Some words"

TYPED = {
    *("name", "label", "told", "asked", "what", "reminder", "called", "at_name", "using_label", "player"),
    *("expression", "unrounded", "sneak_dice", "damage", "labels"),
}
"""The fields whose strings are words or dice already. Any other is taken to hold an id."""


def _values(described, field):
    """The fullest comes first, and the emptiest last."""
    match described:
        case info.Metadata() if kind_of(described) in ("prose", "member"):
            return [WORDS]
        case info.Metadata() if kind_of(described) in ("character", "topic"):
            return ["ash-grey"]
        case info.Metadata():
            return _values(described.type, field)
        case info.UnionType():
            return list(chain.from_iterable(_values(choice, field) for choice in described.types))
        case info.NoneType():
            return [None]
        case info.BoolType():
            return [True, False]
        case info.IntType():
            return [3, 1, -2, 0]
        case info.LiteralType():
            return list(described.values)
        case info.StrType() | info.AnyType():
            return [WORDS if field in TYPED else ID]
        case info.TupleType():
            return [tuple(_values(item, field)[0] for item in described.item_types)]
        case info.CollectionType():
            first, *rest = _values(described.item_type, field)
            return [(first, *(rest or [first])), (first,)]
        case info.DictType():
            value = _values(described.value_type, field)[0]
            return [dict.fromkeys(_values(described.key_type, "key"), value), {}]
        case info.StructType():
            return specimens(described.cls)[:1]
    raise TypeError(f"No specimen can be built of {described}")


def specimens(kind, **given):
    """One with every field filled, one with the fewest, and each of those with one field changed.

    `given` has the values of the fields that take only certain strings.
    """
    fields = [
        f
        for f in info.type_info(kind).fields
        if not (issubclass(kind, Event) and f.name in Event.__struct_fields__)
    ]
    values = {field.name: given.get(field.name) or _values(field.type, field.name) for field in fields}
    full = {name: choices[0] for name, choices in values.items()}
    bare = {field.name: full[field.name] for field in fields if field.required}
    changes = [{name: value} for name, choices in values.items() for value in choices]
    return [kind(**base | change) for base in (full, bare) for change in ({}, *changes)]
