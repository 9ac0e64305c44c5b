"""What an entry's events leave unsaid: the reason for it, and why a hit did no harm."""

from collections.abc import Iterator, Sequence
from typing import Any

from domain.core.event import Event, type_of
from domain.core.rolls import Rolled
from domain.fights.blows import Attacked
from domain.history.story import Sight

_LANDED = ("graze", "hit", "crit")
_TELL_THE_HARM = frozenset(("damaged", "pool-changed", "number-moved", "armor-held", "attack-warded"))


def tells_reason(told: str, reason: str | None) -> bool:
    """Typed words are still references here, so none is found in a sentence by chance."""
    return reason is not None and reason in told


def untold_reason(seen: Sight, told: str) -> str | None:
    """That of the command, unless it has been told."""
    reason = getattr(seen.command, "reason", None)
    return reason if isinstance(reason, str) and not tells_reason(told, reason) else None


def with_reason(told: str, reason: str | None) -> str:
    """It follows the first clause, since the others are what came of that."""
    first, separator, rest = told.partition("; ")
    return f"{first} ({reason}){separator}{rest}" if reason else told


def stopped_hits(events: Sequence[Event]) -> list[Attacked]:
    """Damage was rolled for them, and none was taken. Give all a line's events: a roll can be hidden."""
    return [hit for hit, after in _hits(events) if _was_stopped(hit, after)]


def _hits(events: Sequence[Event]) -> Iterator[tuple[Attacked, Sequence[Event]]]:
    starts = [at for at, event in enumerate(events) if isinstance(event, Attacked)]
    for start, end in zip(starts, [*starts[1:], len(events)], strict=False):
        if isinstance(hit := events[start], Attacked) and hit.outcome in _LANDED:
            yield hit, events[start + 1 : end]


def _was_stopped(hit: Attacked, after: Sequence[Event]) -> bool:
    rolled = any(isinstance(e, Rolled) and e.purpose == "damage" and e.total > 0 for e in after)
    drained = any(_drains(event, hit.target) for event in after)
    return rolled and not drained and _TELL_THE_HARM.isdisjoint(map(type_of, after))


def _drains(event: Any, target: str) -> bool:
    """Blood or lucidity can be lost through armour that stops every hp."""
    return type_of(event) == "bar-changed" and event.character == target and event.amount < 0
