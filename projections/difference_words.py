"""One difference between two sheets, in the words that a sheet uses."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from domain.core.display import DisplayLine, figure, joined
from domain.core.event import Names, plural
from domain.core.ids import is_id
from domain.core.wording import key_words, number_words, words

Effect = Mapping[str, Any]
OnSheet = Callable[[Effect], DisplayLine]

_UNITS = {"kg": "kg", "ml": "ml", "cm": "cm", "m": "m", "grams": "g"}
_COUNTED = ("times", "seconds", "turns", "days", "rounds", "points", "doses", "uses")
_SHORT_NOTE = 20
_TIME_LEFT = re.compile(r"(^|, )[\d,]+ \w+ left$")
_RENAMED = {
    "hunger.run": "days on this ration",
    "thirst.run": "days on this water",
    "held": "holding",
    "bleeding.hp": "bleeding to death",
}


class Told(Struct):
    label: str
    was: str
    now: str
    verb: str | None = None
    """Says it in one go, where something only came or went."""
    change: str = ""

    def text(self, who: str | None) -> str:
        said = self.verb or f"{self.label}{':' * self.label[-1:].isdigit()} {self.was} → {self.now}"
        return f"{who}: {said}" if who else said


def _with_note(line: DisplayLine) -> str:
    """A short note tells two of a kind apart, such as a scar on each arm."""
    note = _TIME_LEFT.sub("", line.note or "")
    return f"{line.label} ({note})" if 0 < len(note) <= _SHORT_NOTE else line.label


def _unit_of(key: str) -> tuple[str, str | None]:
    stem, _, last = key.rpartition("_")
    return (stem, _UNITS[last]) if stem and last in _UNITS else (key, None)


def _value(key: str, value: Any, name: Names) -> str:
    if value is None:
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return name.money(value) if key.endswith("cents") else figure(value, _unit_of(key)[1])
    if isinstance(value, list):
        return ", ".join(_value("", item, name) for item in value) or "none"
    if isinstance(value, dict):
        rest = {field: item for field, item in value.items() if item}
        head = next((_value("", rest.pop(field), name) for field in ("item", "id") if field in rest), None)
        told = ", ".join(_field(field, item, name) for field, item in rest.items())
        return f"{head} ({told})" if head and told else head or told
    return (
        key_words(value, name.of) if isinstance(value, str) and is_id(value) and key != "name" else str(value)
    )


def _field(key: str, value: Any, name: Names) -> str:
    """As a phrase: "jammed", "3 rounds", "in the right hand"."""
    called, told = words(_unit_of(key)[0]), _value(key, value, name)
    if value is True:
        return called
    if key == "hands" and isinstance(value, list):
        return "in both hands" if value[1:] else f"in the {told.replace('arm', 'hand')}"
    counted, _, rest = key.partition("_")
    if counted in _COUNTED and isinstance(value, int):
        return f"{plural(value, counted.removesuffix('s'))} {words(rest)}".strip()
    return f"{called} {told}"


def _progress(timer: Mapping[str, Any] | None, name: Names) -> str:
    if timer is None:
        return "not running"
    due = timer["due_day"] and (name.date(timer["due_day"]) or f"day {timer['due_day']}")
    return f"{timer['done']} of {timer['needed']}" + (f", due on {due}" if due else "")


def _came_or_went(label: str, after: object, called: str | None = None) -> Told:
    verb = f"{'gains' if after else 'loses'} {called or label}"
    return Told(label, *(("no", "yes") if after else ("yes", "no")), verb)


def _effects(before: list[Effect], after: list[Effect], name: Names, on_sheet: OnSheet) -> Told:
    label = _with_note(on_sheet((after or before)[0]))
    if not (before and after):
        return _came_or_went(label, after, f"“{label}”")
    if len(before) != len(after):
        return Told(label, plural(len(before), "time"), plural(len(after), "time"))
    was, now = (
        "; ".join(joined(line.text, line.note) or "once" for line in map(on_sheet, effects))
        for effects in (before, after)
    )
    if was == now:
        # The sheet rounds what is left, or does not show it.
        was, now = (
            _value(
                "", [{k: v for k, v in a.items() if v != b.get(k)} for a, b in zip(*pair, strict=True)], name
            )
            for pair in ((before, after), (after, before))
        )
    return Told(on_sheet(after[0]).label, was or "none", now or "none")


def tell(
    kind: str,
    path: str,
    before: Any,
    after: Any,
    name: Names,
    on_sheet: OnSheet | None = None,
) -> Told:
    """`on_sheet` gives an effect's line."""
    first, *_ = steps = path.split(".")
    if kind == "sheet" and first == "things":
        return _came_or_went(after or before, after)
    if kind == "sheet" and first == "debts":
        lender = (after or before)["to"]
        was, now = (name.money(debt["owed_cents"]) if debt else "none" for debt in (before, after))
        return Told(f"debt to {lender}" if lender else "debt", was, now)
    if kind == "sheet" and first == "effects" and on_sheet:
        return _effects(before or [], after or [], name, on_sheet)
    if kind == "sheet" and path == "alive":
        return Told(
            "alive", _value("", before, name), _value("", after, name), f"is {'alive' if after else 'dead'}"
        )
    label = _RENAMED.get(path) or number_words(".".join(_unit_of(step)[0] for step in steps), name.of)
    if kind == "timer":
        return Told(f"{label} timer", _progress(before, name), _progress(after, name))
    if first == "inventory" and type(before or after) is int:
        before, after = before or 0, after or 0
    label += " reputation" if kind == "reputation" else ""
    was, now = _value(steps[-1], before, name), _value(steps[-1], after, name)
    if not (type(before) is type(after) is int):
        return Told(label, was, now)
    by = abs(after - before)
    size = plural(by, "day") if kind == "clock" else _value(steps[-1], by, name)
    return Told(label, was, now, change=f"{'+' if after > before else '−'}{size}")
