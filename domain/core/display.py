"""A sheet as people read it: labels, units and an order, and how near to death its character is."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar, get_args

from msgspec import Struct
from msgspec.structs import replace

from domain.core.audience import Viewer
from domain.core.event import Names, plural, written
from domain.core.state import SECONDS_A_DAY, Campaign, Character

S = TypeVar("S", bound=Campaign[Any])
C = TypeVar("C", bound=Character)

DangerLevel = Literal["unhurt", "hurt", "grave", "dying", "dead"]
LEVELS: tuple[DangerLevel, ...] = get_args(DangerLevel)
CENTS = "cents"

_GRAVE_SHARE = 0.3
_USUAL_LABELS = {"grave": "Gravely hurt"}
_LENGTHS = (("day", SECONDS_A_DAY), ("hour", 3600), ("minute", 60))


class Danger(Struct):
    """How near to death a character is."""

    level: DangerLevel
    label: str
    """The rulebook's word for it."""
    why: str | None = None


class DisplayLine(Struct, omit_defaults=True):
    """One thing on a sheet. Its `label`, `text` and `note` say all of it."""

    label: str
    text: str
    note: str | None = None
    value: int | None = None
    max: int | None = None
    unit: str | None = None
    path: str | None = None
    """Where `value` is on the sheet."""
    max_path: str | None = None
    level: DangerLevel | None = None
    """On a gauge of life or limb."""
    part: str | None = None
    """The part of the body that it is about."""
    item: str | None = None
    in_danger_label: bool = False
    """Among `states`: the label of `danger` names it already."""


class DisplayGroup(Struct):
    id: str
    label: str
    lines: list[DisplayLine]
    compact: bool = False
    """Its lines are short enough to stand side by side."""


class Display(Struct):
    """A whole sheet, in order."""

    danger: Danger
    life: DisplayLine | None
    """The one gauge that is nearest to ending them. It is never a sum."""
    states: list[DisplayLine]
    """The conditions, wounds and stances among the `groups`."""
    groups: list[DisplayGroup]
    secret: bool = False
    """Not everyone knows of this character."""


@dataclass(frozen=True)
class Showing(Generic[S, C]):
    """A sheet for one viewer, with the campaign and the character as that viewer knows them."""

    campaign: S
    character: C
    sheet: Mapping[str, Any]
    viewer: Viewer
    name: Names

    def title(self, id: str) -> str:
        return capital(self.name.of(id))

    def at(self, path: str) -> Any:
        found: Any = self.sheet
        for key in path.split("."):
            found = found[key]
        return found

    def number(
        self, label: str, path: str, unit: str | None = None, *, signed: bool = False, **more: Any
    ) -> DisplayLine:
        value = self.at(path)
        text = self.name.money(value) if unit == CENTS else figure(value, unit, signed)
        return DisplayLine(label, text, value=value, unit=unit, path=path, **more)

    def numbers(
        self, path: str, labels: Mapping[str, str] | None = None, *, signed: bool = False
    ) -> list[DisplayLine]:
        """All that are under a path. Those with a label come first, in the labels' order."""
        labels, ids = labels or {}, self.at(path)
        return [
            self.number(labels.get(id) or self.title(id), f"{path}.{id}", signed=signed)
            for id in dict.fromkeys((*labels, *ids))
            if id in ids
        ]

    def gauge(self, label: str, path: str, unit: str | None = None, **more: Any) -> DisplayLine:
        now, most = self.at(f"{path}.now"), self.at(f"{path}.max")
        text = f"{figure(now)} / {figure(most)}"
        return DisplayLine(
            label, text, value=now, max=most, unit=unit, path=f"{path}.now", max_path=f"{path}.max", **more
        )

    def vital(self, label: str, path: str, unit: str | None = "hp", **more: Any) -> DisplayLine:
        """A gauge of life or limb, whose level follows from how full it is."""
        line = self.gauge(label, path, unit, **more)
        return replace(line, level=level_of(share(line)))

    def display(
        self,
        danger: Danger,
        life: DisplayLine | None,
        states: list[DisplayLine],
        groups: Iterable[DisplayGroup],
        told: Iterable[str] = (),
    ) -> Display:
        """`told` has the ids of the states that the danger's label names among other words."""
        danger = danger if self.character.alive else danger_at("dead")
        named = {danger.label, *map(self.title, told if self.character.alive else ())}
        notes = (state.note for state in states if state.label in named)
        danger = replace(danger, why=danger.why or joined(*notes))
        states = [replace(state, in_danger_label=state.label in named) for state in states]
        life = life and replace(life, level=danger.level)
        return Display(
            danger, life, states, [g for g in groups if g.lines], self.character.id in self.campaign.hidden
        )


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def titled(id: str) -> str:
    """One of the book's own words, which no homebrew renames."""
    return capital(written(id))


def figure(value: int, unit: str | None = None, signed: bool = False) -> str:
    digits = format(value, "+," if signed else ",").replace("-", "−")
    return f"{digits} {unit}" if unit else digits


def joined(*parts: object) -> str | None:
    """The parts that are there, as a note."""
    return ", ".join(str(part) for part in parts if part) or None


def present(*lines: DisplayLine | Literal[False, 0, ""] | None) -> list[DisplayLine]:
    return [line for line in lines if line]


def lasting(seconds: int) -> str:
    """In the largest unit of which there are two, rounded up."""
    unit, length = next((each for each in _LENGTHS if seconds >= 2 * each[1]), ("second", 1))
    return plural(-(-seconds // length), unit)


def share(gauge: DisplayLine) -> float:
    return (gauge.value or 0) / gauge.max if gauge.max else 1


def level_of(share_left: float) -> DangerLevel:
    return "unhurt" if share_left >= 1 else "hurt" if share_left > _GRAVE_SHARE else "grave"


def rank(level: DangerLevel | None) -> int:
    return LEVELS.index(level or "unhurt")


def danger_at(level: DangerLevel, why: str | None = None) -> Danger:
    return Danger(level, _USUAL_LABELS.get(level) or capital(level), why)
