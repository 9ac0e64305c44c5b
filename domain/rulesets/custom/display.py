"""A game's sheet as people read it, and which of its pools stand for life."""

from msgspec.structs import replace

from domain.core.display import (
    Danger,
    Display,
    DisplayGroup,
    DisplayLine,
    Showing,
    danger_at,
    level_of,
    share,
)
from domain.core.games import SheetLine
from domain.core.ids import as_id
from domain.core.ruleset import Ruleset
from domain.kit.display import belongings, daily_life, effect_groups
from domain.rulesets.custom.actions import Attempt
from domain.rulesets.custom.changes import read_seen_by
from domain.rulesets.custom.index import index_of, names_in
from domain.rulesets.custom.layout import sheet_groups
from domain.rulesets.custom.schema import HEALTH, POOLS
from domain.rulesets.custom.state import Game, Hero

Shown = Showing[Game, Hero]

_DYING = "dying"


def _life_left(shown: Shown, id: str, gauge: DisplayLine) -> float | None:
    """The share of a pool that stands between them and death, or None if it kills nobody."""
    brewed = shown.campaign.homebrew.get(f"{POOLS.kind}/{id}")
    pool = POOLS.get(shown.campaign, id) if brewed and shown.viewer.sees(brewed.seen_by) else None
    if not gauge.max:
        return None
    if pool and any(step.dies for step in pool.on_full):
        return 1 - share(gauge)
    deadly = pool and any(step.dies for step in (*pool.on_empty, *pool.on_loss))
    return share(gauge) if deadly or id == HEALTH else None


def _needs_rescue(shown: Shown) -> bool:
    """By an action that stabilises, if the viewer may know all that it depends on."""
    campaign, viewer, index = shown.campaign, shown.viewer, index_of(shown.campaign)
    for id in index.rescues:
        action = index.actions[id]
        audiences = (index.audiences[id], *(read_seen_by(campaign, n) for n in names_in([action.when])))
        known = action.when is not None and all(map(viewer.sees, audiences))
        if known and Attempt(campaign, shown.character, id, action).possible:
            return True
    return False


def _line(shown: Shown, line: SheetLine) -> DisplayLine | None:
    if line.id not in shown.sheet[f"{line.kind}s"]:
        return None
    if line.kind == "word":
        return DisplayLine(line.name, shown.sheet["words"][line.id])
    if line.kind == "number":
        return shown.number(line.name, f"numbers.{line.id}", signed=line.signed)
    gauge = shown.gauge(line.name, f"pools.{line.id}")
    if not (gauge.max or gauge.value):
        return None
    left = _life_left(shown, line.id, gauge)
    return gauge if left is None else replace(gauge, level=level_of(left))


def _danger(shown: Shown, lines: list[DisplayLine]) -> tuple[Danger, DisplayLine | None]:
    def nearness(line: DisplayLine) -> tuple[float | None, bool]:
        id = (line.path or "").split(".")[1]
        return _life_left(shown, id, line), id != HEALTH

    life = min((line for line in lines if line.level), key=nearness, default=None)
    if _needs_rescue(shown) or any(effect["id"] == _DYING for effect in shown.sheet["effects"]):
        return danger_at("dying"), life
    return danger_at((life and life.level) or "unhurt"), life


def display(shown: Shown) -> Display:
    own = [
        DisplayGroup(
            as_id(group.name),
            group.name,
            [made for line in group.lines if (made := _line(shown, line))],
            compact=all(line.kind != "word" for line in group.lines),
        )
        for group in sheet_groups(shown.campaign, shown.character, shown.viewer)
    ]
    danger, life = _danger(shown, [line for group in own for line in group.lines])
    states, features = effect_groups(shown, Ruleset.shown_effect)
    groups = (
        *own,
        DisplayGroup("effects", "Conditions", states),
        DisplayGroup("features", "Features", features),
        belongings(shown),
        daily_life(shown),
    )
    return shown.display(danger, life, states, groups)
