"""The steps of a turn that run by themselves, in a fight or out of one."""

from ..events import ConditionTicked
from ..state import Affliction, Game, GameTable, Mancer
from ..terms import VITALS, DamageType
from . import conditions
from .abilities import CRITICAL_SUCCESS, roll_stat, stat_of
from .layers import Harm, losses
from .wounds import adapts, or_torso, suffer

BLEED = Harm(5, "bleed")
UPKEEP_DICE: dict[str, int | None] = {"poison": 20, "wake": 20}


def wake_dc(campaign: Game, mancer: Mancer) -> int:
    return 15 + mancer.number(campaign, "rank")


def start_turn(table: GameTable, mancer: Mancer) -> None:
    """Steps 1 to 5."""
    conditions.end_stances(table, mancer, *conditions.UNTIL_NEXT_TURN, rule="turn.steps")
    for id, condition in sorted(mancer.conditions.items()):
        if condition.turns is not None:
            table.emit(ConditionTicked(mancer.id, id, rule=id))
    # A wound that this bleeding opens first bleeds next turn.
    for wound in tuple(mancer.bleeding):
        part, rule = (wound, "bleed.critical") if wound in VITALS else ("torso", "bleed.limb")
        suffer(table, mancer, {part: BLEED.base}, BLEED, rule)
    if poison := _affliction(mancer, "poisoned"):
        if adapts(table, mancer, "poison", _harm(poison, "poison"), "poisoned"):
            conditions.end(table, mancer, "poisoned")
        else:
            _afflict(table, mancer, poison, "poison", "effect.poison")
    if fire := _affliction(mancer, "ignited"):
        _afflict(table, mancer, fire, "heat", "effect.over-time")
    if mancer.alive and mancer.has("unconscious"):
        check = roll_stat(
            table, mancer, "wake", "adpt", dc=wake_dc(table.campaign, mancer), rule="condition.wake"
        )
        if check.success:
            conditions.end(table, mancer, "unconscious", "condition.wake")


def finish_turn(table: GameTable, mancer: Mancer) -> None:
    """Step 7."""
    for id, condition in sorted(mancer.conditions.items()):
        if condition.run_out:
            conditions.end(table, mancer, id)


def _affliction(mancer: Mancer, id: str) -> Affliction | None:
    condition = mancer.conditions.get(id)
    return condition.affliction if condition and mancer.alive else None


def _harm(a: Affliction, type: DamageType) -> Harm:
    return Harm(a.damage, type, a.rank, a.rate, to_health=type == "poison", seen_by=a.seen_by)


def _afflict(table: GameTable, mancer: Mancer, affliction: Affliction, type: DamageType, rule: str) -> None:
    harm = _harm(affliction, type)
    suffer(table, mancer, {or_torso(mancer, affliction.part): harm.base}, harm, rule, effect=False)


def bleeds(campaign: Game, mancer: Mancer) -> bool:
    """A body that is immune to bleeding loses nothing by its wounds."""
    return bool(mancer.bleeding and losses(campaign, mancer, "torso", BLEED.base, BLEED))


def _can_change(campaign: Game, mancer: Mancer) -> bool:
    """Whether another turn could change anything."""
    can_wake = (
        CRITICAL_SUCCESS + stat_of(campaign, mancer, "adpt") >= wake_dc(campaign, mancer)
        or "wake" in mancer.sways
    )
    return (
        bleeds(campaign, mancer)
        or mancer.has("stunned-round", *conditions.TURNS)
        or (mancer.has("unconscious") and can_wake)
        or any(stance in mancer.stances for stance in conditions.UNTIL_NEXT_TURN)
    )


def pass_turns(table: GameTable, mancers: list[Mancer], turns: int) -> None:
    """Run turns for those outside a fight, stopping early once more of them would change nothing."""
    troubled = (m for m in mancers if m.bleeding or m.conditions or m.stances)
    waiting = [m for m in troubled if not table.campaign.fight_of(m.id)]
    for _ in range(turns):
        waiting = [mancer for mancer in waiting if mancer.alive and _can_change(table.campaign, mancer)]
        if not waiting:
            return
        for mancer in waiting:
            conditions.end(table, mancer, "stunned-round")
            start_turn(table, mancer)
            if mancer.alive:
                finish_turn(table, mancer)
