"""Moving a number on the sheet, and what follows when a maximum moves."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

from domain.core import Refusal, spoken
from .events import AmmunitionChanged, GearGained, GearPutOn, LayerChanged, MaximumChanged
from .events.sheet import ScoreChanged
from .kit import Gear
from .rules import advance_stage, cap, limps, speed_of, stat_of
from .state import Game, GameTable, Mancer
from .terms import Covering, Layer, PartId


def before_halving(campaign: Game, mancer: Mancer, path: str, amount: int) -> int:
    """The sheet shows MNVR and speed after a leg's injury, and it is the sheet's number that the GM moves."""
    if path not in ("speed", "stats.mnvr"):
        return amount
    wanted = amount + (speed_of(campaign, mancer) if path == "speed" else stat_of(campaign, mancer, "mnvr"))
    return (wanted * 2 if wanted > 0 and limps(mancer) else wanted) - mancer.number(campaign, path)


def move_base(table: GameTable, mancer: Mancer, path: str, amount: int) -> None:
    kind, *keys = cast(list[Any], path.split("."))
    if kind != "parts":
        table.emit(ScoreChanged(mancer.id, kind, amount, *keys))
        return
    if keys[1] != "health":
        _clothe(table, mancer, keys[1])
    table.emit(MaximumChanged(mancer.id, keys[0], keys[1], amount))


def move_tally(table: GameTable, mancer: Mancer, path: str, amount: int) -> None:
    kind, *keys = path.split(".")
    if kind == "ammunition":
        table.emit(AmmunitionChanged(mancer.id, keys[0], amount))
        return
    id, layer = cast(PartId, keys[0]), cast(Layer, keys[1])
    if layer == "health" and (mancer.parts[id].lost or not mancer.alive):
        raise Refusal(f"{mancer.name}'s {spoken(id)} needs `replace-limb` or `revive` first.")
    table.emit(LayerChanged(mancer.id, id, layer, amount))
    if layer == "health" and not mancer.parts[id].health.now:
        advance_stage(table, mancer, id)


def _clothe(table: GameTable, mancer: Mancer, layer: Covering) -> None:
    """Points belong to something worn, so that they can be taken off again."""
    if not mancer.wearing(layer):
        gear = Gear("shield" if layer == "shield" else "clothing", traits=mancer.traits_of(layer))
        table.emit(GearGained(mancer.id, table.new_id(layer), gear))
        table.emit(GearPutOn(mancer.id, table.new_id(layer)), mancer.numbers_seen_by)


@contextmanager
def following_maxima(table: GameTable, mancer: Mancer) -> Iterator[None]:
    """Afterwards, a new feature's armor or shield is on something worn, and no points pass a maximum."""
    had = {(active.kind, active.id) for active in mancer.read(table.campaign).profile.actives}
    yield
    for active in mancer.read(table.campaign).profile.actives:
        for path, amount in () if (active.kind, active.id) in had else active.feature.adds.items():
            if amount > 0 and path.endswith((".armor.max", ".shield.max")):
                _clothe(table, mancer, cast(Covering, path.split(".")[2]))
    cap(table, mancer, "sheet.fields")
