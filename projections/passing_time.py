"""What moved a number while days passed: wages, rent, healing, a drug that wore off."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import msgpack
from msgspec.structs import replace

from domain.campaign.money.purse import Transaction
from domain.core.event import Event
from domain.core.state import Campaign
from projections.clauses import in_mid_sentence
from projections.rule_display import title
from projections.why import Followed, Wording, after

Run = tuple[Campaign[Any], Sequence[Event]]
"""Events, with the campaign before them."""

_MOST_CAUSES = 6
_MOST_SHEETS = 60
_IDLE_AFTER = 2

_encode = msgpack.Encoder().encode


def _movers(followed: Followed, runs: Sequence[Run]) -> Iterator[tuple[Event, int]]:
    """Each try costs a sheet, and most days repeat the one before, so an event that does nothing is dropped.

    What is given is exact, but it may not be all.
    """
    idle, sheets = Counter[bytes](), 0
    for campaign, events in runs:
        value, played = followed.value_in(campaign), 0
        for at, event in enumerate(events):
            if not (followed.may_move(event) and followed.knows(event)):
                continue
            if idle[gist := _encode(replace(event, day=0))] >= _IDLE_AFTER:
                continue
            if (sheets := sheets + 1) > _MOST_SHEETS:
                return
            before, was = after(campaign, events[played:at]), value
            campaign, played = after(before, [event]), at + 1
            value = followed.value_in(campaign)
            if value != was and (amount := (value or 0) - (followed.value_in(before) or 0)):
                yield event, amount
            else:
                idle[gist] += 1


def _payments(followed: Followed, runs: Sequence[Run], wording: Wording) -> list[tuple[str, int]]:
    sums = Counter[str]()
    for event in (event for _, events in runs for event in events):
        if isinstance(event, Transaction) and followed.pays(event):
            sums[getattr(event, "reason", None) or wording.name.of(event.heading)] += event.change
    return [(f"{heading} {wording.amount(cents)}", cents) for heading, cents in sums.items()]


def _told(alike: Sequence[Event], amount: int, wording: Wording) -> str:
    first: Any = alike[0]
    if hasattr(first, "amount"):
        first = replace(first, amount=sum(getattr(event, "amount", 0) for event in alike))
        more = f", by the rule “{title(first.rule)}”" if first.rule else ""
    else:
        more = f" ({wording.amount(amount)})"
    return in_mid_sentence(first.text(wording.name), first, wording.name) + more


def _causes(followed: Followed, runs: Sequence[Run], wording: Wording) -> list[tuple[str, int]]:
    alike: dict[tuple[bytes, bool], list[Event]] = {}
    sums = Counter[tuple[bytes, bool]]()
    for event, amount in _movers(followed, runs):
        key = (
            _encode(replace(event, day=0, **({"amount": 0} if hasattr(event, "amount") else {}))),
            amount > 0,
        )
        alike.setdefault(key, []).append(event)
        sums[key] += amount
    return [(_told(alike[key], amount, wording), amount) for key, amount in sums.items()]


def passing_time(followed: Followed, runs: Sequence[Run], amount: int, wording: Wording) -> str:
    """Such as "As time passes: wage +$90; rent −$100". The parts add up to `amount`."""
    causes = (_payments if followed.is_money else _causes)(followed, runs, wording)
    if not (told := sorted(causes, key=lambda cause: -abs(cause[1]))[:_MOST_CAUSES]):
        return "Time passes"
    rest = amount - sum(part for _, part in told)
    return (
        "As time passes: "
        + "; ".join(text for text, _ in told)
        + f"; the rest {wording.amount(rest)}" * bool(rest)
    )
