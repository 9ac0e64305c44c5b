"""Reading a campaign's story as it stood at one head. Later entries never change what this gives."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.campaign.characters.creation import CharacterCreated
from domain.campaign.time.clock import DayClosed
from domain.core.abandonment import stop_if_abandoned
from domain.core.event import Event
from domain.core.happening import happen_all
from domain.core.ruleset import Ruleset
from domain.core.state import Campaign
from domain.corrections.disputes import Closings, DisputeClosed
from domain.corrections.settling import Settle
from domain.history.entry import Entry
from domain.history.orders import Order
from domain.history.story import Line, Revision, Thread, story_order
from domain.refusal import Refusal
from projections.missing import Missing
from service.journal.blocks import Piece, packer_of, play, read, unpack
from service.journal.format import codec_of
from service.journal.lookups import Kind
from service.journal.terms import authors_in, term
from service.storage.database import Database
from service.storage.tables.index import BlockFilter, IndexTables, Snapshot

_PAGE = 500
_EVERY_BLOCK = BlockFilter()
_decode_closing = msgspec.json.Decoder(DisputeClosed).decode


class Checkpoint(Struct):
    """The end of a block, or the empty campaign before the first."""

    number: int
    slot: int
    events: int
    campaign: Campaign[Any]


class Story:
    """`pending` is the entry at the head, if it is not stored yet.

    `recent` holds the campaign after each of the last few entries before the head, if that is at hand.
    """

    def __init__(
        self,
        database: Database,
        id: str,
        ruleset: Ruleset[Any, Any],
        head: int,
        pending: Entry | None = None,
        recent: Sequence[Campaign[Any]] = (),
    ) -> None:
        self.database = database
        self.id = id
        self.ruleset = ruleset
        self.head = head
        self.tables = IndexTables(database, id)
        self._pending = pending
        self._recent = recent
        self.stored_head = head - 1 if pending else head
        self._codec = codec_of(ruleset)
        self._packer = packer_of(ruleset)

    def as_of(self, head: int) -> "Story":
        return Story(self.database, self.id, self.ruleset, head)

    def documents(self, first: int, last: int) -> Iterator[tuple[int, bytes]]:
        last = min(last, self.stored_head)
        for after in range(first - 1, last, _PAGE):
            for row in self.database.entries(self.id, after, min(after + _PAGE, last)):
                stop_if_abandoned()
                yield row.originator_version, row.document

    def entries(self, first: int, last: int) -> Iterator[Entry]:
        for _, document in self.documents(first, last):
            yield self._codec.entry(document)
        if self._pending and first <= self.head <= last:
            yield self._pending

    def entry(self, number: int) -> Entry:
        for entry in self.entries(number, number):
            return entry
        raise Missing(f"There is no entry {number}. The newest is {self.head}.")

    def revisions(self, first: int, last: int) -> dict[int, list[tuple[int, Revision]]]:
        """By slot, oldest first, each with its correction."""
        found: dict[int, list[tuple[int, Revision]]] = {}
        for slot, correction, body in self.tables.revisions(first, last, self.stored_head):
            found.setdefault(slot, []).append((correction, unpack(self._codec.revision, body)))
        for revision in self._pending.revisions if self._pending else ():
            if first <= revision.line.slot <= last:
                found.setdefault(revision.line.slot, []).append((self.head, revision))
        return found

    def _revised(
        self, first: int, last: int
    ) -> Iterator[tuple[int, int, dict[int, list[tuple[int, Revision]]]]]:
        for start in range(first, min(last, self.head) + 1, _PAGE):
            end = min(start + _PAGE - 1, last, self.head)
            yield start, end, self.revisions(start, end)

    def threads(self, first: int, last: int) -> Iterator[Thread]:
        """In story order: the commands inserted before an entry, then the entry."""
        for start, end, revisions in self._revised(first, last):
            for number, document in self.documents(start, end):
                yield from threads_of(self._codec.line(document), revisions.get(number, ()))
            if self._pending and end == self.head:
                yield from threads_of(self._pending.line, revisions.get(end, ()))

    def lines(self, first: int, last: int) -> Iterator[Line]:
        return (thread.now for thread in self.threads(first, last))

    def slot_of(self, address: str) -> int | None:
        if address.isdigit():
            return int(address) if 1 <= int(address) <= self.head else None
        return self.tables.slot_of(address, self.head)

    def thread(self, address: str) -> Thread:
        if (slot := self.slot_of(address)) is None:
            raise self.no_such(address)
        return next(thread for thread in self.threads(slot, slot) if thread.first.address == address)

    def no_such(self, address: str) -> Refusal:
        return Refusal(f"There is no entry {address}. The newest is {self.head}.")

    def lookups(
        self, kind: Kind, target: str | None = None, after: int = 0
    ) -> list[tuple[str, int, bytes | None]]:
        """The target, entry and body of each, oldest first."""
        return self.tables.lookups(kind, target, after + 1, self.head)

    def corrections(self) -> dict[int, list[Order]]:
        return {entry: read(self._codec.orders, body) for _, entry, body in self.lookups("correction")}

    def settlements(self, after: int) -> Iterator[tuple[int, Settle]]:
        for _, number, _ in self.lookups("settlement", after=after):
            if isinstance(command := self.entry(number).line.command, Settle):
                yield number, command

    def disputes(self, address: str | None = None) -> list[tuple[str, int]]:
        return [(target, number) for target, number, _ in self.lookups("disputed", address)]

    def closing_of(self, dispute: int) -> tuple[int, DisputeClosed] | None:
        closings = Closings()
        for _, entry, body in self.lookups("closed", str(dispute)):
            closings.add(entry, read(_decode_closing, body))
            for correction, revision in self.revisions(entry, entry).get(entry, ()):
                if revision.line.address == str(entry):
                    closings.revise(entry, correction, revision.line.undone)
        return closings.of(dispute)

    def was_revealed(self, address: str) -> bool:
        return bool(self.lookups("revealed", address))

    def creation_of(self, character: str) -> Line | None:
        for piece in self.pieces(1, BlockFilter(terms=[[term("character", character)]])):
            if any(isinstance(e, CharacterCreated) and e.character == character for e in piece.events):
                return self.thread(piece.address).now
        return None

    def session_span(self, number: int) -> tuple[int, int | None]:
        """The entries that start and end a game session."""
        started, ended = self.lookups("started", str(number)), self.lookups("ended", str(number))
        if not started:
            raise Missing(f"There is no game session {number}.")
        return started[0][1], ended[0][1] if ended else None

    def session_lines(self, number: int) -> Iterator[Line]:
        first, last = self.session_span(number)
        lines = self.lines(first, last or self.head)
        # What is inserted before the start of a session is outside it.
        return (line for line in lines if not line.undone and (line.slot > first or len(line.place) == 1))

    def checkpoint(self, slot: int) -> Checkpoint:
        """The last snapshot that was kept of this entry or an earlier one."""
        return self._checkpoint(self.tables.snapshot_by_slot(slot, self.stored_head))

    def _checkpoint(self, snapshot: Snapshot | None) -> Checkpoint:
        if snapshot is None:
            return Checkpoint(0, 0, 0, self.ruleset.campaign_type())
        number, slot, events, packed = snapshot
        return Checkpoint(number, slot, events, self._packer.campaign(packed))

    def events_since(self, slot: int) -> int:
        """The events from this entry on, give or take a block."""
        before, all = (self.tables.events_through(end, self.stored_head) for end in (slot - 1, self.head))
        return all - before

    def after(self, slot: int) -> Campaign[Any]:
        """The campaign after this entry."""
        if 0 < self.head - slot <= len(self._recent):
            return self._recent[slot - self.head]
        checkpoint = self.checkpoint(slot)
        # It has just been unpacked, so nobody else has it, and it needs no fork.
        return self._play(checkpoint.campaign, checkpoint.slot + 1, slot)

    def replay(self, campaign: Campaign[Any], first: int, last: int) -> Campaign[Any]:
        return self._play(campaign.fork(), first, last)

    def _play(self, campaign: Campaign[Any], first: int, last: int) -> Campaign[Any]:
        events_of = self._codec.events
        for start, end, revisions in self._revised(first, last):
            for number, document in self.documents(start, end):
                if number in revisions:
                    for thread in threads_of(self._codec.line(document), revisions[number]):
                        play(campaign, thread.now)
                else:
                    happen_all(events_of(document), campaign)
        return campaign.sealed()

    def before(self, line: Line) -> Campaign[Any]:
        campaign = self.after(line.slot - 1).fork()
        for earlier in self.lines(line.slot, line.slot):
            if story_order(earlier.place) < story_order(line.place):
                play(campaign, earlier)
        return campaign.sealed()

    def _from_day(self, day: int) -> tuple[Campaign[Any], Iterable[Event]]:
        """The campaign at some point before this day closed, and events from there that reach the close."""
        if block := self.tables.block_after_day(day, self.stored_head):
            number, body, snapshot = block
            if snapshot or number == 1:
                campaign = self._packer.campaign(snapshot) if snapshot else self.ruleset.campaign_type()
                return campaign, [event for piece in self._packer.pieces(body) for event in piece.events]
        start = self._checkpoint(self.tables.snapshot_by_day(day, self.stored_head))
        return start.campaign, (e for line in self.lines(start.slot + 1, self.head) for e in line.events)

    def at_close(self, day: int) -> Campaign[Any] | None:
        """The campaign as this day closed, or None if it has not."""
        campaign, events = self._from_day(day)
        today: list[Event] = []
        for event in events:
            today.append(event)
            if type(event) is DayClosed:
                happen_all(today, campaign)
                if campaign.day == day + 1:
                    return campaign
                today.clear()
        return None

    def pieces(self, first: int, wanted: BlockFilter = _EVERY_BLOCK) -> Iterator[Piece]:
        """The story's events from about this entry on, skipping the blocks that cannot match.

        A correction or a rebuild may replace the blocks at any time, so progress goes by the story itself.
        """
        slot, day, count = first, 0, 2
        given: Piece | None = None
        while True:
            found = self.tables.matching_blocks(wanted, self.stored_head, slot, day, count)
            for end, cut_in, last_day, body in found:
                stop_if_abandoned()
                if body is not None and (pieces := list(_past(self._packer.pieces(body), given))):
                    yield from pieces
                    given = pieces[-1]
                slot, day = (end + 1, 0) if cut_in is None else (end, last_day)
            if len(found) < count:
                break
            count = min(count * 2, 32)
        checkpoint = self.checkpoint(slot - 1)
        tail = (play(checkpoint.campaign, line) for line in self.lines(checkpoint.slot + 1, self.head))
        yield from _past((piece for piece in tail if piece.place[0] >= slot), given)

    def authors(self) -> set[str]:
        """The members who have written an entry."""
        blocks = self.tables.block_terms(self.stored_head)
        end = max((slot for slot, cut_in, _ in blocks if cut_in is None), default=0)
        tail = {line.by for line in self.lines(end + 1, self.head)}
        return tail.union(*(authors_in(terms) for _, _, terms in blocks))


def _past(pieces: Iterable[Piece], given: Piece | None) -> Iterator[Piece]:
    """What follows the piece `given`. A line is only ever cut after the close of a day."""
    rest = iter(pieces)
    for piece in rest:
        if given is None or story_order(piece.place) > story_order(given.place):
            yield piece
            yield from rest
        elif piece.place == given.place and type(close := given.events[-1]) is DayClosed:
            numbered = enumerate(piece.events, start=1)
            done = max((n for n, e in numbered if type(e) is DayClosed and e.day <= close.day), default=0)
            if done < len(piece.events):
                yield replace(piece, events=piece.events[done:])


def threads_of(recorded: Line, revisions: Sequence[tuple[int, Revision]]) -> list[Thread]:
    if not revisions:
        return [Thread([(recorded.slot, recorded)])]
    threads = {recorded.address: Thread([(recorded.slot, recorded)])}
    for correction, revision in revisions:
        threads.setdefault(revision.line.address, Thread([])).versions.append((correction, revision.line))
    return sorted(threads.values(), key=lambda thread: story_order(thread.first.place))
