"""The distinct events of a stretch of days. Most days repeat another, so the index reads only these."""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter

from msgspec import Struct, msgpack
from msgspec.structs import replace

from domain.core.event import Event

_encode = msgpack.Encoder().encode
_day_of = attrgetter("day")


class _Pattern(Struct, gc=False):
    events: list[Event]
    """Copies, since `fits` changes their day."""
    days: list[int]

    def fits(self, events: list[Event], day: int) -> bool:
        for event in self.events:
            event.day = day
        return self.events == events


def repeats_in(runs: Iterable[tuple[int, list[Event]]]) -> dict[bytes, tuple[Event, list[int]]]:
    """Each distinct event and its days, by its encoding. A run comes with its entry's first day."""
    patterns: list[_Pattern] = []
    last_of_length: dict[int, _Pattern] = {}
    for start, run in runs:
        for day, group in groupby(run, _day_of):
            last = last_of_length.get(len(events := list(group)))
            if last is None or not last.fits(events, day):
                last = last_of_length[len(events)] = _Pattern(list(map(replace, events)), [])
                patterns.append(last)
            last.days.append(start + day)
    found: dict[bytes, tuple[Event, list[int]]] = {}
    for pattern in patterns:
        for event in pattern.events:
            event.day = 0
            found.setdefault(_encode(event), (event, []))[1].extend(pattern.days)
    return found
