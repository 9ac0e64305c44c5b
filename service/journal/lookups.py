"""Index rows for finding the rare entries: sessions, corrections, disputes, seeds and keys."""

from collections.abc import Iterator
from hashlib import sha256
from typing import Literal

from domain.campaign.sessions import SeedsCommitted, SessionEnded, SessionStarted
from domain.corrections.disclosure import Redacted, Revealed
from domain.corrections.disputes import DisputeClosed, Disputed
from domain.corrections.requests import Corrected
from domain.corrections.settling import Settle
from domain.history.entry import Entry
from service.journal.blocks import weight
from service.journal.format import canonical

Kind = Literal[
    "key",
    "correction",
    "revised",
    "settlement",
    "reason",
    "started",
    "ended",
    "seeds",
    "disputed",
    "closed",
    "revealed",
    "redacted",
]
Lookup = tuple[Kind, str, bytes | None]


def key_target(member: str, key: str) -> str:
    return sha256(canonical([member, key])).hexdigest()[:32]


def revised_weight(entry: Entry) -> int:
    return sum(weight(revision.line) for revision in entry.revisions)


def first_touched(entry: Entry) -> int:
    return min((revision.line.slot for revision in entry.revisions), default=entry.number)


def lookups_of(entry: Entry) -> list[Lookup]:
    return list(dict.fromkeys(_lookups(entry)))


def has_lookups(entry: Entry) -> bool:
    return any(_lookups(entry))


def _lookups(entry: Entry) -> Iterator[Lookup]:
    if entry.key is not None:
        yield "key", key_target(entry.line.by, entry.key), None
    if entry.orders:
        yield "correction", "", canonical(entry.orders)
    if entry.revisions:
        yield "revised", str(first_touched(entry)), b"%d" % revised_weight(entry)
    if isinstance(entry.line.command, Settle):
        yield "settlement", "", None
    if not entry.line.command.fixed and not entry.line.command.own_route:
        return
    for event in entry.line.events:
        match event:
            case SessionStarted():
                yield "started", str(event.number), None
            case SessionEnded():
                yield "ended", str(event.number), None
            case SeedsCommitted():
                yield "seeds", "", None
            case Corrected():
                yield "reason", str(entry.number), canonical([entry.line.by, event])
            case Disputed():
                yield "disputed", event.contested, None
            case DisputeClosed():
                yield "closed", str(event.dispute), canonical(event)
            case Revealed():
                yield "revealed", event.origin, None
            case Redacted():
                yield "redacted", event.origin or "", None
