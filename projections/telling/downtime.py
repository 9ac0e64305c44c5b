"""Days that passed, in a line for each character."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from domain.campaign.money.purse import Transaction
from domain.campaign.story.notes import Noted
from domain.campaign.time.timers import TimerFired
from domain.core.event import Event, Weight
from domain.core.state import Campaign
from projections.digest import MOST_HIGHLIGHTS
from projections.events import Naming
from projections.telling.beats import Beat, short_date

_MOST_IN_A_LINE = 6


class _Happening(Struct):
    text: str
    day: int
    weight: Weight
    times: int = 0


class _Account(Struct):
    money: Counter[str]
    happenings: dict[str, _Happening]

    def weightiest(self, most: int) -> tuple[list[_Happening], int]:
        """In their order, and how many are left out."""
        chosen = {one.text for one in sorted(self.happenings.values(), key=lambda one: -one.weight)[:most]}
        return [one for one in self.happenings.values() if one.text in chosen], len(self.happenings) - len(
            chosen
        )


def _accounts(day: int, events: Sequence[Event], name: Naming) -> dict[tuple[str | None, bool], _Account]:
    """By character, and by whether it is secret."""
    accounts: dict[tuple[str | None, bool], _Account] = {}

    def account(event: Event) -> _Account:
        key = getattr(event, "character", None), event.seen_by is not None
        return accounts.get(key) or accounts.setdefault(key, _Account(Counter(), {}))

    def pays(event: Event | None) -> bool:
        return isinstance(event, Transaction) and bool(event.change)

    pairs = pairwise([*events, None])
    unpaid = {event.timer for event, after in pairs if isinstance(event, TimerFired) and not pays(after)}
    for event in events:
        if isinstance(event, Transaction):
            account(event).money[getattr(event, "reason", None) or name.of(event.heading)] += event.change
        # The sum of the payments tells these, unless the timer also fired without paying.
        if pays(event) or (isinstance(event, TimerFired) and event.timer not in unpaid):
            continue
        if event.weight >= Weight.NOTABLE or type(event) is Noted:
            text = event.text(name)
            first = _Happening(text, day + event.day, event.weight)
            account(event).happenings.setdefault(text, first).times += 1
    return accounts


def _money(money: Counter[str], name: Naming) -> str:
    net, parts = (
        money.total(),
        [f"{why} {name.currency.signed(cents)}" for why, cents in money.most_common() if cents],
    )
    end = f"ends {name.money(abs(net))} {'up' if net > 0 else 'down'}" if net else "breaks even"
    return f"{end} ({', '.join(parts)})" if parts else ""


def _clause(one: _Happening, who: str, name: Naming) -> str:
    date = short_date(name, one.day)
    when = {1: f"on {date}", 2: f"twice from {date}"}.get(one.times, f"{one.times:,} times from {date}")
    return f"{one.text.removeprefix(f'{who} ').replace('The ', 'the ', one.text.startswith('The '))} {when}"


def _of_the_world(start: Beat, account: _Account, name: Naming) -> Iterator[Beat]:
    happenings, more = account.weightiest(MOST_HIGHLIGHTS)
    for one in happenings:
        date = short_date(name, one.day)
        text = f"From {date}: {one.text} ({one.times:,} times)" if one.times > 1 else f"{date}: {one.text}"
        yield replace(start, text=text[0].upper() + text[1:], weight=Weight.ORDINARY)
    if more:
        yield replace(start, text=f"And {more:,} more")


def downtime(
    start: Beat, events: Sequence[Event], living: Sequence[str], campaign: Campaign[Any], name: Naming
) -> Iterator[Beat]:
    """`start` says how long it was, and `living` are the players' characters who lived through it."""
    yield start
    accounts, told = _accounts(start.day, events, name), set()
    for (id, secret), account in sorted(accounts.items(), key=lambda item: item[0][0] is None):
        if id is None:
            yield from _of_the_world(replace(start, secret=secret), account, name)
            continue
        who, (happenings, more) = name(id), account.weightiest(_MOST_IN_A_LINE)
        clauses = [
            "" if campaign.characters.items[id].numbers_seen_by is not None else _money(account.money, name)
        ]
        clauses += (_clause(one, who, name) for one in happenings)
        if text := "; ".join(filter(None, [*clauses, f"and {more:,} more" * bool(more)])):
            start_with = f"{who} " if clauses[0] or happenings[0].text.startswith(f"{who} ") else f"{who}: "
            text = text if text.startswith(who) else start_with + text
            weight = max((one.weight for one in happenings), default=Weight.ORDINARY)
            yield replace(start, text=text, secret=secret, characters=(id,), weight=weight)
            told.add((id, secret))
    for id in living:
        if (id, start.secret) not in told:
            yield replace(start, text="has a quiet time", subjects=(name(id),), characters=(id,))
