"""One value as people type it, checked against its type. `path` names its place in a refusal."""

import re
import unicodedata
from functools import cache

import msgspec
import msgspec.inspect as info

from domain.core.fields import PROSE_MARK, kind_of
from domain.core.ids import as_id
from domain.core.typed_numbers import whole_number, why_not_whole
from domain.refusal import Malformed, Refusal, unknown

_LARGEST = 10**14
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")
ANY = info.AnyType()
WANTED: dict[type, str] = {
    info.IntType: "a whole number",
    info.BoolType: "true or false",
    info.StrType: "text in quotation marks",
    info.ListType: "a list in square brackets",
    info.VarTupleType: "a list in square brackets",
    info.DictType: "a table of names and their values",
    info.StructType: "a table of fields",
}
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}

describe = cache(info.type_info)


@cache
def _types_by_key(struct: type) -> dict[str, info.Type]:
    schema = describe(struct)
    assert isinstance(schema, info.StructType)
    tag = {schema.tag_field: info.LiteralType((str(schema.tag),))} if schema.tag_field else {}
    return {**tag, **{field.encode_name: field.type for field in schema.fields}}


@cache
def required_fields(struct: type) -> tuple[str, ...]:
    return tuple(field.encode_name for field in msgspec.structs.fields(struct) if field.required)


def in_plain_words(detail: str, place: str) -> str:
    """For the few faults that only msgspec finds."""
    if length := re.fullmatch(r"Expected `(?:array|object)` of length ([<>]=)? ?(\d+).*", detail):
        bound = {">=": "at least ", "<=": "at most ", None: ""}[length[1]]
        return f"{place or 'This'} must list {bound}{int(length[2]):,}."
    if detail.startswith("Invalid value"):
        return f"There is no choice for {place or 'this'} called {detail.removeprefix('Invalid value ')}."
    if detail.startswith(("Expected", "Invalid", "Object ")):
        return f"{place or 'This'} is not written as it should be."
    return f"In {place}: {detail}." if place else f"{detail}."


def _bare(schema: info.Type) -> info.Type:
    return _bare(schema.type) if isinstance(schema, info.Metadata) else schema


def is_whole(schema: info.Type) -> bool:
    if type(schema) is info.IntType:
        return True
    if isinstance(schema := _bare(schema), info.LiteralType):
        return all(isinstance(value, int) for value in schema.values)
    return isinstance(schema, info.IntType)


def read_number(typed: str, path: str) -> int:
    if (number := whole_number(typed)) is None:
        advice = " Here, money is cents." if path.endswith("cents") else ""
        raise Malformed(f"`{path}` {why_not_whole(typed.strip())}{advice}")
    return number


def check_shape(raw: object, schema: info.Type, path: str) -> None:
    """A table of another `type` is left for msgspec to name, and some records are stored as lists."""
    if isinstance(schema, info.StructType) and isinstance(raw, list if schema.array_like else dict):
        return
    raise Malformed(f"{f'`{path}`' if path else 'This'} must be {WANTED[type(schema)]}.")


def _members(schema: info.Type) -> list[info.Type]:
    if isinstance(union := _bare(schema), info.UnionType) and not kind_of(schema):
        return [member for part in union.types for member in _members(part)]
    return [] if isinstance(schema, info.NoneType) else [schema]


def one_of(raw: object, union: info.UnionType, path: str) -> tuple[object, info.Type]:
    """The value, and the member of a union that it is meant for."""
    if raw is None:
        return raw, ANY
    fitting: info.Type | None
    for fitting in union.types:
        if fits(raw, fitting):
            if not (isinstance(raw, str) and raw[-1:].isdigit()):
                return raw, fitting
            break
    else:
        fitting = None
    members = _members(union)
    if isinstance(raw, str | float) and (whole := next(filter(is_whole, members), None)):
        text = next((member for member in members if isinstance(_bare(member), info.StrType)), None)
        if text and getattr(_bare(text), "pattern", None):
            # The text has a form of its own, in which 9.0 need not be 9.
            return raw, whole if kind_of(text) == "decimal" and str(raw).endswith(".0") else text
        if whole_number(str(raw)) is not None and not (text and str(raw).lstrip("+-").isdigit()):
            return raw, whole
        if text and isinstance(raw, float):
            return repr(raw), text
        fitting = fitting or whole
    if fitting or len(members) == 1:
        return raw, fitting or members[0]
    wanted = dict.fromkeys(WANTED.get(type(_bare(member)), "one of its choices") for member in members)
    if not isinstance(raw, dict | list):
        raise Malformed(f"`{path}` must be {', or '.join(wanted)}.")
    return raw, ANY


def find_field(key: str, schema: info.StructType, inside: str) -> tuple[str, info.Type]:
    if found := _types_by_key(schema.cls).get(key):
        return key, found
    for field in schema.fields:
        if as_id(field.encode_name) == as_id(key):
            return field.encode_name, field.type
    raise Malformed(unknown("field", inside + key, (inside + field.encode_name for field in schema.fields)))


def fits(raw: object, schema: info.Type) -> bool:
    if isinstance(schema, info.Metadata):
        return fits(raw, schema.type) or (isinstance(raw, str) and kind_of(schema) == "price")
    if isinstance(schema, info.UnionType):
        return any(fits(raw, member) for member in schema.types)
    if isinstance(raw, dict) and isinstance(schema, info.StructType) and schema.tag_field:
        return as_id(str(raw.get(schema.tag_field))) == schema.tag
    if isinstance(raw, dict):
        return isinstance(schema, info.StructType | info.DictType)
    if isinstance(raw, list):
        return isinstance(schema, info.CollectionType)
    if isinstance(raw, str):
        return isinstance(schema, info.StrType | info.LiteralType | info.EnumType)
    if isinstance(raw, bool):
        return isinstance(schema, info.BoolType)
    return isinstance(raw, int) and is_whole(schema)


def read_choice(raw: str, schema: info.Type, path: str) -> object:
    if isinstance(schema, info.LiteralType):
        if raw in schema.values:
            return raw
        choices = list(schema.values)
    elif isinstance(schema, info.EnumType):
        choices = [member.value for member in schema.cls]
    elif isinstance(schema, info.BoolType) and as_id(raw) in _TRUTHS:
        return _TRUTHS[as_id(raw)]
    else:
        if not isinstance(schema, info.StrType) and type(schema) in WANTED:
            check_shape(raw, schema, path)
        return read_text(raw, schema, path)
    if raw in choices:
        return raw
    for choice in choices:
        if as_id(str(choice)) == as_id(raw) or choice == whole_number(raw):
            return choice
    raise Refusal(unknown(f"choice for `{path}` called", as_id(raw), map(str, choices)))


def read_text(raw: str, schema: info.Type, path: str) -> str:
    text = unicodedata.normalize("NFC", raw.replace("\r\n", "\n").replace(PROSE_MARK, "")).strip()
    if control := _CONTROL.search(text):
        raise Malformed(f"`{path}` holds the control character U+{ord(control[0]):04X}. Remove it.")
    if isinstance(schema, info.StrType):
        if schema.min_length and not text:
            raise Malformed(f"`{path}` is empty.")
        if schema.max_length and len(text) > schema.max_length:
            raise Refusal(f"`{path}` has {len(text):,} characters, and the limit is {schema.max_length:,}.")
    return text


def bounded(raw: int, schema: info.Type, path: str) -> int:
    if abs(raw) > _LARGEST:
        raise Refusal(f"`{path}` is too large a number.")
    if isinstance(schema, info.IntType):
        if schema.ge is not None and raw < schema.ge:
            raise Refusal(f"`{path}` must be at least {schema.ge:,}, not {raw:,}.")
        if schema.le is not None and raw > schema.le:
            raise Refusal(f"`{path}` must be at most {schema.le:,}, not {raw:,}.")
    return raw
