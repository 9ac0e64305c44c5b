"""`safely`: time stops before a player's character collapses or dies.

Each step is first tried on a copy of the campaign. A step with dice is judged by how they could fall, not by
how they will: stopping only for the bad ones would give them away, and a new entry would roll them again.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from typing import Annotated, Any

from msgspec import Meta, Struct

from domain.campaign.time.timers import TimerFired
from domain.core.alarms import AdvanceStopped
from domain.core.audience import GM_ONLY, both
from domain.core.event import Names, Peril
from domain.core.table import Table
from domain.dice.notation import FATE
from domain.dice.source import Dice, Die
from domain.refusal import Refusal

Safely = Annotated[bool, Meta(description="Stop before a player's character collapses or dies.")]
Step = Callable[[Table[Any]], None]

_MOST_TRIALS = 64


class Danger(Struct, frozen=True):
    """What is safe lasts this long, and the notices say what would follow."""

    after: int
    notices: Sequence[AdvanceStopped]
    at_close: bool = False


class _DieNeeded(Exception):
    """It is no Refusal, which a timer would take for its command's."""


def _no_die(key: str, sides: int, secret: bool) -> Die:
    raise _DieNeeded


def trial_of(table: Table[Any], dice: Dice | None = None) -> Table[Any]:
    """A copy to play on, with the dice that the table itself will get unless others are given."""
    trial = copy(table)
    trial.campaign, trial.dice, trial.events = table.campaign.fork(), dice or table.dice.fork(), []
    trial.interludes_seen_by, trial.interludes_refused = {}, {}
    return trial


def _harms(trial: Table[Any]) -> dict[str, AdvanceStopped]:
    """The worst that befell each player's character."""
    found: dict[str, AdvanceStopped] = {}
    timer: TimerFired | None = None
    for event in trial.events:
        if isinstance(event, TimerFired):
            timer = event
        elif (peril := event.peril(trial.campaign)) and _is_worst(trial, peril, found):
            # What a timer will do is the GM's to know until it does it.
            seen_by = GM_ONLY if timer else both(event.seen_by, peril.seen_by)
            found[peril.character] = AdvanceStopped(
                "death" if peril.fatal else "collapse",
                peril.character,
                peril.harm,
                timer=timer.name if timer else None,
                rule=event.rule,
                seen_by=seen_by,
            )
    return found


def _is_worst(trial: Table[Any], peril: Peril, found: dict[str, AdvanceStopped]) -> bool:
    character = trial.campaign.characters.items[peril.character]
    return not character.npc and (peril.fatal or character.id not in found)


def _played(table: Table[Any], step: Step, dice: Dice | None = None) -> Table[Any]:
    trial = trial_of(table, dice)
    # The real step gives the refusal, if it comes to that.
    with suppress(Refusal):
        step(trial)
    return trial


def _without_dice(table: Table[Any], step: Step) -> Table[Any] | None:
    try:
        trial = _played(table, step, Dice(_no_die, {}))
    except _DieNeeded:
        return None
    trial.dice = table.dice
    return trial


def _is_calm(trial: Table[Any] | None) -> bool:
    return trial is not None and not _harms(trial)


def calm_steps(table: Table[Any], step: Step, most: int) -> int:
    """How often the step can be taken with neither a die nor a harm. One copy serves for them all."""
    trial, done = trial_of(table, Dice(_no_die, {})), 0
    with suppress(_DieNeeded, Refusal):
        while done < most:
            step(trial)
            if _harms(trial):
                break
            done, trial.events = done + 1, []
    return done


def _of_any_timer(purpose: str) -> str:
    _, in_timer, own = purpose.rpartition(":")
    return in_timer + own


def _extremes(table: Table[Any], step: Step) -> Iterator[Table[Any]]:
    """The step with the dice of each purpose all at their lowest or all at their highest, in every mix."""
    mixes: list[frozenset[str]] = [frozenset()]
    for high in mixes:
        met: dict[str, None] = {}

        def fall(key: str, sides: int, secret: bool, high: frozenset[str] = high, met: Any = met) -> Die:
            met[purpose := key.partition("/")[0]] = None
            low, top = (-1, 1) if sides == FATE else (1, sides)
            return Die(key, top if purpose in high or _of_any_timer(purpose) in high else low, "trial")

        yield _played(table, step, Dice(fall, {}))
        # Each timer has purposes of its own. Where those are too many to mix, like ones go together.
        purposes = met if 2 ** len(met) <= _MOST_TRIALS else dict.fromkeys(map(_of_any_timer, met))
        for mix in (high.union(purposes), *(high | {purpose} for purpose in purposes)):
            if mix not in mixes and len(mixes) < _MOST_TRIALS:
                mixes.append(mix)


def _take(table: Table[Any], step: Step) -> tuple[Table[Any], list[AdvanceStopped]]:
    """A copy of the table after the step, and the harm that the step can do."""
    if trial := _without_dice(table, step):
        return trial, list(_harms(trial).values())
    outcomes = [_harms(trial) for trial in _extremes(table, step)]
    if not any(outcomes):
        # A harm that only middling faces bring must not get through either.
        outcomes.append(_harms(table := _played(table, step)))
    notices = {id: notice for outcome in reversed(outcomes) for id, notice in outcome.items()}
    for id, notice in notices.items():
        notice.certain = all(id in outcome and outcome[id].harm == notice.harm for outcome in outcomes)
    return table, list(notices.values())


def dangers_of(table: Table[Any], step: Step) -> list[AdvanceStopped]:
    return _take(table, step)[1]


def danger_within(
    table: Table[Any], turns: int, passing: Callable[[int], Step], close: Step | None = None
) -> Danger | None:
    """How many turns can pass, if not all of them and then the `close` of the day.

    A dangerous close leaves the whole day to act in, but for the turns whose dice have been looked at.
    """

    def whole(trial: Table[Any]) -> None:
        passing(turns)(trial)
        if close:
            close(trial)

    if _is_calm(_without_dice(table, whole)):
        return None
    scout, done, rolled_until, stride = table, 0, 0, turns
    notices: list[AdvanceStopped] = []
    while done < turns and not notices:
        stride = min(stride, turns - done)
        if (trial := _without_dice(scout, passing(stride))) and _is_calm(trial):
            scout, done, stride = trial, done + stride, stride * 2
        elif stride > 1:
            stride = 1
        else:
            scout, notices = _take(scout, passing(1))
            if not notices:
                done = rolled_until = done + 1
    at_close = not notices
    if at_close and close and (notices := dangers_of(scout, close)):
        done = rolled_until
    # Characters who act on each other can fare otherwise in one stretch than turn by turn.
    while done and (rolled_until or notices):
        if not (harms := _harms(_played(table, passing(done) if notices else whole))):
            break
        done, notices = done // 2, list(harms.values())
    return Danger(done, notices, at_close) if notices else None


def too_dangerous(table: Table[Any], notices: Sequence[AdvanceStopped], when: str) -> Refusal:
    name = Names(lambda id: table.campaign.characters.items[id].name, table.campaign.currency)
    dangers = ", and ".join(notice.danger(name) for notice in notices)
    when = "" if notices[-1].timer else f" {when}"
    return Refusal(f"{dangers}{when}. Act first, or leave `safely` out to let it happen.", notices[0].rule)


def require_safe(table: Table[Any], step: Step, when: str) -> None:
    """For what cannot be cut short."""
    if notices := dangers_of(table, step):
        raise too_dangerous(table, notices, when)


def give_notice(table: Table[Any], notices: Sequence[AdvanceStopped]) -> None:
    for notice in notices:
        # The length asked for would show that something stopped it.
        table.conceal_command(table.emit(notice).seen_by)
