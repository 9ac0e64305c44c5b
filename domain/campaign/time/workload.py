"""What the coming days will cost, reckoned without running them."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby, pairwise
from operator import attrgetter
from statistics import fmean
from typing import Any

from domain.campaign.time.timers import TimerFired
from domain.core.event import plural
from domain.core.state import Campaign, Timer
from domain.core.table import MOST_EVENTS, Table
from domain.refusal import Refusal

EVENTS_A_DAY = 5
"""For one character, as an estimate."""
_FIRING, _FIRING_A_COMMAND = 2, 6
"""Each takes about as long as this many events do."""
_A_YEAR = 366
_MANY_TIMERS = 100
"""With commands. Fewer take months to fill an entry, in which their pace may well change."""
_FAIR_SAMPLE = 50
"""Firings of one type of command. With fewer, a lucky roll would pass for their pace."""
_NEVER_SILENT = frozenset({"note", "roll", "check", "adjust-money", "spend"})
"""Commands that give at least one event, or else a refusal, which is one too."""


def _firings(timer: Timer, today: int, days: int) -> int:
    days -= max(timer.due_day - today, 0)
    if days < 1 or timer.paused_on is not None:
        return 0
    return 1 + (days - 1) // timer.days if timer.repeat else 1


def effort_of_days(campaign: Campaign[Any], days: int) -> int:
    """In events."""
    return days * (1 + EVENTS_A_DAY * len(campaign.present)) + sum(
        _firings(timer, campaign.day, days) * (_FIRING_A_COMMAND if timer.command else _FIRING)
        for timer in campaign.timers.values()
    )


def _type(timer: Timer) -> str:
    return str(timer.command["type"]) if timer.command else ""


def _events_in(campaign: Campaign[Any], pace: Mapping[str, float]) -> Callable[[int], int]:
    """In so many days from today. A type of command that has no `pace` counts for the least it can make."""
    stoppable = {timer.command.get("timer") for timer in campaign.timers.values() if timer.command}
    rates = [
        (timer, pace.get(_type(timer), 1 + (_type(timer) in _NEVER_SILENT)))
        for id, timer in campaign.timers.items()
        if id not in stoppable
    ]
    return lambda days: days + round(sum(_firings(timer, campaign.day, days) * n for timer, n in rates))


def require_room_for_timers(campaign: Campaign[Any], days: int) -> None:
    """It counts only what is sure to happen."""
    if (events_in := _events_in(campaign, {}))(days) > MOST_EVENTS:
        fitting = bisect_right(range(1, days), MOST_EVENTS, key=events_in)
        raise Refusal(
            f"One entry holds at most {MOST_EVENTS:,} events, and with these timers no more than "
            f"{plural(fitting, 'day')} could fit. Let less time pass at once."
        )


def _pace(table: Table[Any]) -> dict[str, float]:
    """The events of a firing so far, by its type of command."""
    sizes = defaultdict(list)
    for _, group in groupby(table.events, attrgetter("day")):
        *day, _close = group
        fired = {place: event.timer for place, event in enumerate(day) if type(event) is TimerFired}
        for start, end in pairwise([*fired, len(day)]):
            if timer := table.campaign.timers.get(fired[start]):
                sizes[_type(timer)].append(end - start)
    return {kind: fmean(own) for kind, own in sizes.items() if len(own) >= _FAIR_SAMPLE}


def require_room_for_the_rest(table: Table[Any], days: int) -> None:
    """At the pace of the days that have closed, since playing an entry full of commands takes seconds."""
    if sum(timer.command is not None for timer in table.campaign.timers.values()) < _MANY_TIMERS:
        return
    room, events_in = MOST_EVENTS - len(table.events), _events_in(table.campaign, _pace(table))
    if events_in(days) > room:
        fitting = table.day + bisect_right(range(1, days), room, key=events_in)
        raise Refusal(
            f"One entry holds at most {MOST_EVENTS:,} events, and with its timers this one would be full "
            f"after about {plural(fitting, 'day')}. Let less time pass at once."
        )


def days_to_reckon(campaign: Campaign[Any], days: int, stop_on: Sequence[str]) -> int:
    """Of an advance that is meant to stop early: the days that must fit, whether or not it reaches them.

    Only playing shows when it stops, and playing an entry full of timers' commands takes seconds.
    """
    if not {"timer", "anything"}.isdisjoint(stop_on):
        running = (timer for timer in campaign.timers.values() if timer.paused_on is None)
        days = min([days, *(max(timer.due_day - campaign.day, 0) + 1 for timer in running)])
    return min(days, _A_YEAR)
