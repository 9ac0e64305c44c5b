"""Damage lands: layers fall, parts pass through their stages, and effects take hold."""

from collections.abc import Mapping, Sequence
from itertools import product

from domain.core import Died, Modifier, Reminded
from ..events import CheckFailed
from ..events.body import (
    BleedingStarted,
    BleedingStopped,
    Damaged,
    EffectChecked,
    ExcessDiscarded,
    Healed,
    Injured,
    LayerChanged,
    MaximumChanged,
    RateFaced,
)
from ..state import Affliction, GameTable, Mancer
from ..terms import LAYERS, PARTS, VITALS, D20Purpose, DamageType, Layer, PartId, Stage
from . import conditions
from .abilities import levels_if, roll_stat
from .layers import Harm, losses

_EFFECT_TYPES = ("electric", "poison", "radiation", "heat", "cold")
_ENDS: dict[DamageType, str] = {"heat": "frozen", "cold": "ignited"}


def stages_of(part: PartId) -> tuple[Stage, ...]:
    return ("healthy", "injured", "critical", "lost") if part in VITALS else ("healthy", "injured", "lost")


def or_torso(mancer: Mancer, part: PartId) -> PartId:
    return "torso" if mancer.parts[part].lost else part


def suffer(
    table: GameTable,
    mancer: Mancer,
    amounts: Mapping[PartId, int],
    harm: Harm,
    rule: str,
    *,
    effect: bool = True,
) -> None:
    """Steps 10 to 12, for one or more parts. There is one effect check, and the effect sits on the first."""
    lost = {part: _wound(table, mancer, part, n, harm, rule) for part, n in amounts.items() if mancer.alive}
    if not mancer.alive or not any(lost.values()):
        return
    if (opposite := _ENDS.get(harm.type)) and mancer.has(opposite):
        conditions.end(table, mancer, opposite, harm.type)
    elif effect and harm.type in _EFFECT_TYPES:
        machine = levels_if((harm.type == "electric" and mancer.machine, "machine", -1))
        if not adapts(table, mancer, "effect", harm, "effect.check", machine):
            part = next(iter(amounts))
            _take_effect(table, mancer, part, harm, lost[part].get("health", 0))


def adapts(
    table: GameTable,
    mancer: Mancer,
    purpose: D20Purpose,
    harm: Harm,
    rule: str,
    levels: Sequence[Modifier] = (),
) -> bool:
    if mancer.has("unconscious"):
        table.emit(CheckFailed(mancer.id, purpose, "unconscious", rule="condition.reactions"))
        return False
    if harm.seen_by is None:
        return roll_stat(table, mancer, purpose, "adpt", (), levels, dc=harm.rate, rule=rule).success
    table.emit(RateFaced(mancer.id, harm.rate, rule=rule), harm.seen_by)
    success = roll_stat(table, mancer, purpose, "adpt", (), levels, rule=rule).total >= harm.rate
    return table.emit(EffectChecked(mancer.id, harm.type, success, rule=rule)).success


def _wound(
    table: GameTable, mancer: Mancer, part: PartId, amount: int, harm: Harm, rule: str
) -> dict[Layer, int]:
    lost = losses(table.campaign, mancer, part, amount, harm)
    for layer, points in lost.items():
        if layer == "health":
            table.emit(Damaged(mancer.id, points, part, harm.type, rule=rule))
        else:
            table.emit(LayerChanged(mancer.id, part, layer, -points, rule="layer.overflow"))
    if excess := max(0, -mancer.parts[part].health.now):
        table.emit(ExcessDiscarded(mancer.id, excess, part, rule="part.critical"))
        lost["health"] -= excess
    if "health" in lost and not mancer.parts[part].health.now:
        advance_stage(table, mancer, part)
    return lost


def advance_stage(table: GameTable, mancer: Mancer, part: PartId) -> None:
    stages = stages_of(part)
    stage = stages[stages.index(mancer.parts[part].stage) + 1]
    if stage == "lost" and part in VITALS and table.spares(mancer):
        table.emit(LayerChanged(mancer.id, part, "health", 1 - mancer.parts[part].health.now))
        stop_bleeding(table, mancer)
        return
    table.emit(Injured(mancer.id, stage, part, rule="part.stage"))
    if stage != "lost":
        full = mancer.most(table.campaign, part, "health")
        table.emit(LayerChanged(mancer.id, part, "health", full, rule="part.stage"))
    if stage == "critical":
        turn_critical(table, mancer, part)
    elif stage == "lost" and part in VITALS:
        _lose_vital(table, mancer, part)
    elif stage == "lost":
        table.emit(BleedingStarted(mancer.id, part, rule="bleed.limb"))


def turn_critical(table: GameTable, mancer: Mancer, part: PartId) -> None:
    if part == "head":
        conditions.gain(table, mancer, "unconscious", "head")
    else:
        conditions.gain(table, mancer, "prone", "torso")
        conditions.gain(table, mancer, "immobilized", "torso")
    if part not in mancer.bleeding:
        table.emit(BleedingStarted(mancer.id, part, rule="bleed.critical"))


def stop_bleeding(table: GameTable, mancer: Mancer, rule: str = "recover.stabilize") -> None:
    for part in list(mancer.bleeding):
        table.emit(BleedingStopped(mancer.id, part, rule=rule))


def die(table: GameTable, mancer: Mancer, cause: str, rule: str = "part.stage") -> None:
    conditions.end_stances(table, mancer, *sorted(mancer.stances), rule=rule)
    conditions.let_go(table, mancer)
    conditions.end(table, mancer, "grappled")
    table.emit(Died(mancer.id, cause, rule=rule))


def _lose_vital(table: GameTable, mancer: Mancer, part: PartId) -> None:
    die(table, mancer, f"lost-{part}", part)
    if part == "torso":
        reminder = "a lost torso is nearly always fatal, but `revive` puts it back to critical"
        table.emit(Reminded(reminder, mancer.id, rule="part.torso-lost"))


def _take_effect(table: GameTable, mancer: Mancer, part: PartId, harm: Harm, health_lost: int) -> None:
    affliction = Affliction(part, harm.base // 2, harm.rank, harm.rate, harm.seen_by)
    match harm.type:
        case "electric":
            conditions.gain(table, mancer, "stunned", "electric")
        case "cold":
            conditions.gain(table, mancer, "frozen", "cold")
        case "heat":
            conditions.gain(table, mancer, "ignited", "heat", affliction=affliction)
        case "poison":
            conditions.gain(
                table, mancer, "poisoned", "poison", turns=harm.poison_turns, affliction=affliction
            )
        case "radiation":
            if fall := min(health_lost, mancer.most(table.campaign, part, "health") - 1):
                table.emit(MaximumChanged(mancer.id, part, "health", -fall, True, rule="effect.radiation"))
                cap(table, mancer, "effect.radiation")


def cap(table: GameTable, mancer: Mancer, rule: str) -> None:
    read = mancer.read(table.campaign)
    for part, layer in product(PARTS, LAYERS):
        if (over := mancer.parts[part][layer].now - read[f"parts.{part}.{layer}.max"]) > 0:
            table.emit(LayerChanged(mancer.id, part, layer, -over, rule=rule))


def refill(table: GameTable, mancer: Mancer, part: PartId, rule: str, most: int | None = None) -> None:
    missing = mancer.most(table.campaign, part, "health") - mancer.parts[part].health.now
    if (amount := missing if most is None else min(most, missing)) > 0:
        table.emit(Healed(mancer.id, amount, part, rule=rule))
