"""Why the days of one entry came to more events than it can hold."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from domain.campaign.time.timers import TimerFired
from domain.core.event import plural, spoken
from domain.core.rolls import Rolled
from domain.core.table import MOST_EVENTS, Table
from domain.refusal import Refusal

_MOST_NAMED = 5
_MANY_ROLLS_A_DAY = 100


@contextmanager
def explaining_a_full_entry(table: Table[Any]) -> Iterator[None]:
    try:
        yield
    except Refusal:
        # The cause may be a secret, so a player's command keeps the plain refusal.
        if len(table.events) < MOST_EVENTS or table.command.who != "gm":
            raise
        raise Refusal(_explanation(table)) from None


def _explanation(table: Table[Any]) -> str:
    campaign, days = table.campaign, table.dice_day
    detail = f"One entry holds at most {MOST_EVENTS:,} events, and this one is full "
    detail += f"after {plural(days, 'day')}." if days else "within its first day."
    people = (campaign.characters[id] for id in campaign.present)
    if causes := [cause for each in people for cause in table.ruleset.acting_every_turn(campaign, each)]:
        detail += (
            f" Homebrew acts every turn, even outside a fight: {', '.join(causes[:_MOST_NAMED])}."
            " Define it to act once a day, or only in a fight. Otherwise, let less time pass at once."
        )
    elif sum(type(event) is TimerFired for event in table.events) > _MANY_ROLLS_A_DAY * (1 + days):
        detail += " Most come from its timers. Let less time pass at once."
    elif endless := _endless_roll(table):
        detail += f" {endless} End what calls for that roll, or let less time pass at once."
    else:
        detail += " Let less time pass at once."
    return detail


def _endless_roll(table: Table[Any]) -> str | None:
    """A check that is made every turn and almost never passed."""
    rolls = Counter((e.character, e.purpose) for e in table.events if isinstance(e, Rolled))
    for (id, purpose), times in rolls.most_common(1):
        if id and times > _MANY_ROLLS_A_DAY * (1 + table.dice_day):
            return f"{table.campaign.characters[id].name} rolls for {spoken(purpose)} turn after turn."
    return None
