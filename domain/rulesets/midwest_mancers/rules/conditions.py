"""Gaining and losing conditions, and what they and movement put an end to."""

from ..events.body import AfflictionSet, ConditionEnded, ConditionGained
from ..events.turns import AimFollowed, Moved, StanceEnded
from ..state import Affliction, Game, GameTable, Mancer
from ..terms import ConditionId, StanceId

TURNS: dict[ConditionId, int] = {"stunned": 1, "surprised": 1, "suppressed": 1, "poisoned": 3, "ignited": 3}
DAZING: tuple[ConditionId, ...] = ("stunned", "stunned-round", "surprised")
"""These cost a turn, and bar reactions."""
UNTIL_NEXT_TURN: tuple[StanceId, ...] = ("evasive-mode", "defensive-mode", "overwatch", "prepare")

_AIM_SPOILED_AT = 10


def gain(
    table: GameTable,
    mancer: Mancer,
    condition: ConditionId,
    rule: str,
    *,
    turns: int | None = None,
    affliction: Affliction | None = None,
    holder: str | None = None,
) -> None:
    turns = turns or TURNS.get(condition)
    old = mancer.conditions.get(condition)
    if old is None or (old.turns, old.done, old.affliction, old.holder) != (turns, 0, affliction, holder):
        table.emit(ConditionGained(mancer.id, condition, turns, holder, rule=rule))
        if affliction:
            table.emit(AfflictionSet(mancer.id, condition, affliction, rule=rule), affliction.seen_by)
    if condition in ("stunned", "stunned-round", "unconscious", "frozen"):
        end_stances(table, mancer, *UNTIL_NEXT_TURN, "aim", rule="condition.reactions")
    if condition in ("unconscious", "frozen"):
        let_go(table, mancer)


def end(table: GameTable, mancer: Mancer, condition: str, rule: str | None = None) -> None:
    if mancer.has(condition):
        table.emit(ConditionEnded(mancer.id, condition, rule=rule or condition))


def end_stances(table: GameTable, mancer: Mancer, *stances: StanceId, rule: str) -> None:
    for stance in stances:
        if stance in mancer.stances:
            table.emit(StanceEnded(mancer.id, stance, rule=rule))


def held_by(campaign: Game, holder: Mancer) -> list[Mancer]:
    holds = ((other, other.conditions.get("grappled")) for other in campaign.onlookers())
    return [other for other, hold in holds if hold and hold.holder == holder.id]


def let_go(table: GameTable, holder: Mancer) -> None:
    for held in held_by(table.campaign, holder):
        # That a secret character had hold of someone is as secret as they are.
        with table.secretly(table.campaign.hidden.get(holder.id)):
            end(table, held, "grappled", "action.grapple-result")


def move(table: GameTable, mancer: Mancer, feet: int, rule: str) -> None:
    """Moving ends the mover's aim and holds, and counts against aims at the mover."""
    table.emit(Moved(mancer.id, feet, rule=rule))
    end_stances(table, mancer, "aim", rule="action.aim")
    let_go(table, mancer)
    for aimer in table.campaign.onlookers():
        if (aim := aimer.stances.get("aim")) and aim.target == mancer.id:
            if aim.target_moved + feet >= _AIM_SPOILED_AT:
                end_stances(table, aimer, "aim", rule="action.aim")
            else:
                table.emit(AimFollowed(aimer.id, mancer.id, feet, rule="action.aim-details"))
