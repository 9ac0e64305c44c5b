"""The kit's part of a sheet, as people read it."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from domain.core.display import CENTS, DisplayGroup, DisplayLine, Showing, present, titled
from domain.core.event import plural

_FEATURE = "feature"


def effect_groups(
    shown: Showing[Any, Any], line_of: Callable[[Showing[Any, Any], Mapping[str, Any]], DisplayLine]
) -> tuple[list[DisplayLine], list[DisplayLine]]:
    """What passes, and the features that stay."""
    listed = [(effect["kind"], line_of(shown, effect)) for effect in shown.sheet["effects"]]
    return (
        [line for kind, line in listed if kind != _FEATURE],
        [line for kind, line in listed if kind == _FEATURE],
    )


def belongings(shown: Showing[Any, Any], notes: Mapping[str, str | None] | None = None) -> DisplayGroup:
    """`notes` say where each thing is, in a rulebook that has more places than equipped."""
    notes = dict.fromkeys(shown.sheet["equipped"], "equipped") if notes is None else notes
    things = (
        shown.number(shown.title(id), f"inventory.{id}", note=notes.get(id), item=id)
        for id in sorted(shown.sheet["inventory"], key=lambda id: shown.title(id).casefold())
    )
    counted = [replace(line, text=f"× {line.text}") for line in things]
    return DisplayGroup("inventory", "Belongings", [shown.number("Money", "money_cents", CENTS), *counted])


def unmet_needs(shown: Showing[Any, Any]) -> list[DisplayLine]:
    return [
        DisplayLine(
            shown.title(id), f"{plural(days, 'day')} without", value=days, path=f"unmet.{id}", unit="days"
        )
        for id, days in (shown.sheet["unmet"] or {}).items()
    ]


def standing_orders(shown: Showing[Any, Any]) -> list[DisplayLine]:
    abstain, upkeep = shown.at("routine.abstain"), shown.at("routine.upkeep")
    return present(
        bool(abstain) and DisplayLine("Goes without", ", ".join(map(shown.title, abstain))),
        upkeep != "usual" and DisplayLine("Daily needs", titled(upkeep)),
    )


def daily_life(shown: Showing[Any, Any], *own: DisplayLine) -> DisplayGroup:
    addictions = [DisplayLine(shown.title(id), "Addicted") for id in shown.sheet["addictions"]]
    return DisplayGroup(
        "routine", "Day to day", [*unmet_needs(shown), *addictions, *own, *standing_orders(shown)]
    )
