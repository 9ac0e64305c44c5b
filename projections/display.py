"""Sheets with their labels, units and order."""

from collections.abc import Mapping
from typing import Any

from domain.core.audience import Viewer
from domain.core.display import Display, Showing
from domain.core.event import Names
from domain.core.knowledge import known_to
from domain.core.ruleset import Ruleset
from domain.core.state import Campaign, Character
from projections.events import names_in
from projections.sheets import sheet


def showing(
    campaign: Campaign[Any], shown: Mapping[str, Any], viewer: Viewer, name: Names | None = None
) -> Showing[Any, Any]:
    known = known_to(campaign, viewer, [id := shown["id"]])
    return Showing(known, known.characters.items[id], shown, viewer, name or names_in(campaign, viewer))


def display(
    ruleset: Ruleset[Any, Any],
    campaign: Campaign[Any],
    shown: Mapping[str, Any],
    viewer: Viewer,
    name: Names | None = None,
) -> Display | None:
    """Of a sheet that was made for this viewer. None for a stash, and where the numbers are hidden."""
    if "money_cents" not in shown or campaign.characters.items[shown["id"]].stash:
        return None
    return ruleset.display(showing(campaign, shown, viewer, name))


def displayed_sheet(
    ruleset: Ruleset[Any, Any], campaign: Campaign[Any], character: Character, viewer: Viewer
) -> dict[str, Any]:
    shown = sheet(ruleset, campaign, character, viewer)
    made = display(ruleset, campaign, shown, viewer)
    return shown | {"display": made} if made else shown
