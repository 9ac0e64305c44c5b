"""What the coming days will cost, reckoned before any of them is run."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import Any

from domain.core.event import plural
from domain.core.state import Campaign, Timer
from domain.core.table import MOST_EVENTS, Table
from domain.refusal import Refusal

EVENTS_A_DAY = 5
"""For one character, as an estimate."""
_FIRING, _FIRING_A_COMMAND = 2, 6
"""Each takes about as long as this many events do."""
_A_YEAR = 366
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


def _sure_events(campaign: Campaign[Any]) -> Callable[[int], int]:
    """In so many days from today. It counts only what is sure to happen."""
    commands = {id: timer.command or {} for id, timer in campaign.timers.items()}
    stoppable = {command.get("timer") for command in commands.values()}
    sure = [
        (timer, 1 + (commands[id].get("type") in _NEVER_SILENT))
        for id, timer in campaign.timers.items()
        if id not in stoppable
    ]
    return lambda days: days + sum(_firings(timer, campaign.day, days) * each for timer, each in sure)


def require_room_for_timers(campaign: Campaign[Any], days: int) -> None:
    """It refuses no days that would have fitted."""
    if (events_in := _sure_events(campaign))(days) > MOST_EVENTS:
        too_many = bisect_right(range(days), MOST_EVENTS, key=events_in)
        raise Refusal(
            f"One entry holds at most {MOST_EVENTS:,} events, and {plural(too_many, 'day')} with their "
            "timers would make more. Let less time pass at once."
        )


def require_room_for_the_rest(table: Table[Any], days: int) -> None:
    """After a day of many timers, whose commands may have made more events than was sure."""
    if len(table.events) + _sure_events(table.campaign)(days) > MOST_EVENTS:
        fitting = MOST_EVENTS * table.day // len(table.events)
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
