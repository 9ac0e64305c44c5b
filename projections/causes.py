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
    return [hit for hit, after in _hits(events) if _was_stopped(after) and not _drains(hit, after)]


def blunted_hits(events: Sequence[Event]) -> list[Attacked]:
    """Likewise, but blood or lucidity was lost all the same."""
    return [hit for hit, after in _hits(events) if _was_stopped(after) and _drains(hit, after)]


def _hits(events: Sequence[Event]) -> Iterator[tuple[Attacked, Sequence[Event]]]:
    starts = [at for at, event in enumerate(events) if isinstance(event, Attacked)]
    for start, end in zip(starts, [*starts[1:], len(events)], strict=False):
        if isinstance(hit := events[start], Attacked) and hit.outcome in _LANDED:
            yield hit, events[start + 1 : end]


def _was_stopped(after: Sequence[Event]) -> bool:
    rolled = any(isinstance(e, Rolled) and e.purpose == "damage" and e.total > 0 for e in after)
    return rolled and _TELL_THE_HARM.isdisjoint(map(type_of, after))


def _drains(hit: Attacked, after: Sequence[Any]) -> bool:
    return any(type_of(e) == "bar-changed" and e.character == hit.target and e.amount < 0 for e in after)
