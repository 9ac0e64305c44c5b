"""Finding the entries that moved a number, newest first, at a cost that a campaign's length hardly changes.

The latest events are played again one entry at a time. Before those, the number is compared at entries
ever further apart, and only a stretch that ends in a difference is played. Changes that cancel out may lie
between two such stretches, so that gap is a line of its own, whose cursor reads it in full. Where a stretch
ends depends on the entries' numbers and on what the viewer knows, and never on where a snapshot lies, which
would tell how many secret events there were.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from domain.campaign.time.clock import DayClosed
from domain.core.event import Event
from domain.core.fields import characters_in
from domain.core.state import Campaign
from domain.history.story import Sight, public_address, sight
from projections.causes import tells_reason
from projections.changed_sheets import Reach
from projections.clauses import clauses
from projections.cursors import bad_cursor
from projections.entries import line_text
from projections.events import Naming, names_in
from projections.passing_time import passing_time
from projections.sheets import open_character
from projections.why import UNEXPLAINED, Followed, NumberChange, Why, Wording, after, parts_of, wording_of
from service.auth.access import Access, Reply
from service.journal.blocks import BLOCK_EVENTS, Piece
from service.journal.story import Checkpoint, Story
from service.queries.paging import Paging
from service.queries.revealed import Reveals

MOST_CHANGES = 20
_MOST_STRETCHES = 5
_READ_IN_FULL = 3
"""Of a page's stretches, those that follow on from each other."""
_ENTRY_WEIGHT = 3
_MOST_CAUSES = 4
_LONGEST_SIFTED = 100
_LONGEST_PLAYED = 3 * BLOCK_EVENTS


class Move(Struct):
    """What one command did to the number."""

    piece: Piece
    address: str
    amount: int
    seen: bool
    events: list[Event]
    """Those of the command that the viewer sees."""
    runs: list[tuple[Campaign[Any], list[Event]]]
    """The events that moved it are among these. Each run comes with the campaign before it."""
    opens: bool
    """The number first came into the viewer's sight here."""

    @property
    def passes_days(self) -> bool:
        return DayClosed in map(type, self.events)


class Span(Struct):
    """The entries after `floor`, up to `last`. With no floor, all up to there."""

    floor: int
    last: int

    @classmethod
    def of(cls, cursor: str | None, head: int) -> "Span":
        last, _, floor = (cursor or "").partition("-")
        span = cls(Paging(floor).position(), min(Paging(last).position() or head, head))
        if span.floor >= span.last:
            raise bad_cursor()
        return span

    def __str__(self) -> str:
        return f"{self.last}-{self.floor}" if self.floor else str(self.last)


class Search:
    def __init__(self, story: Story, followed: Followed, reveals: Reveals, floor: int) -> None:
        self._story, self._followed, self.reveals, self._floor = story, followed, reveals, floor
        self.moves: list[Move] = []
        """Oldest first."""
        self.gaps: list[Span] = []
        """Passed over, since each left the number as it found it."""

    def back_from(self, slot: int, value: int | None) -> tuple[int, int | None]:
        """Find a page of moves up to this entry. Gives the entry before them, and the value after it."""
        for stretch in range(_MOST_STRETCHES):
            if value is None or slot <= self._floor or _is_full(self.moves):
                break
            if stretch >= _READ_IN_FULL and not self._floor:
                gap = Span(self._last_difference(slot, value), slot)
                self.gaps[:0], slot = [gap] * (gap.floor < slot), gap.floor
            slot, moves = self._stretch(slot)
            self.moves[:0] = moves
            value -= sum(move.amount for move in moves)
            if opened := [index for index, move in enumerate(self.moves) if move.opens]:
                self.moves, value = self.moves[opened[-1] :], None
        return self._trim(slot, value)

    def _trim(self, slot: int, value: int | None) -> tuple[int, int | None]:
        if not _is_full(self.moves):
            return slot, value
        slot = [move for move in self.moves if move.seen][-MOST_CHANGES].piece.place[0] - 1
        earlier = [move for move in self.moves if move.piece.place[0] <= slot]
        self.moves, self.gaps = self.moves[len(earlier) :], [gap for gap in self.gaps if gap.floor > slot]
        return slot, (value or 0) + sum(move.amount for move in earlier) if earlier else value

    def _last_difference(self, slot: int, value: int) -> int:
        """An entry, up to this one, that changed the number to this value."""

        def is_same(entry: int) -> bool:
            return self._followed.value_in(self._story.after(entry)) == value

        same = slot
        while is_same(older := max(0, slot - 8 * (slot - same) - 1)):
            same = older
        return bisect_left(range(same), True, older + 1, key=is_same)

    def _stretch(self, last: int) -> tuple[int, list[Move]]:
        """The moves among about a block of the events that the viewer knows, and the entry before them."""
        moves: list[Move] = []
        weight = 0
        while last > self._floor and weight < BLOCK_EVENTS:
            if _is_full(moves) or any(move.opens for move in moves):
                break
            start = self._story.checkpoint(last - 1)
            played, known = self._play(start, last)
            while last > max(start.slot, self._floor) and weight < BLOCK_EVENTS:
                last, weight = last - 1, weight + known[last] + _ENTRY_WEIGHT
            moves[:0] = (move for move in played if move.piece.place[0] > last)
        return last, moves

    def _play(self, start: Checkpoint, last: int) -> tuple[list[Move], Counter[int]]:
        """The moves, and by entry the number of events that the viewer knows."""
        followed, campaign, known = self._followed, start.campaign, Counter[int]()
        moves: dict[tuple[str, bool], Move] = {}
        before, value = campaign, followed.value_in(campaign)

        def note(piece: Piece, inserted: str | None, seen: bool, run: list[Event]) -> None:
            nonlocal value
            now = followed.value_in(campaign)
            if now is not None and (now != value or any(map(followed.pays, run))):
                if value is None:
                    moves.clear()
                events = [e for e in piece.events if e.inserted == inserted and followed.knows(e)]
                key = inserted or piece.address, seen and bool(events)
                move = moves.setdefault(key, Move(piece, key[0], 0, key[1], events, [], value is None))
                move.runs.append((before, run))
                move.amount += now - (value or 0)
            value = now

        first = start.slot + 1
        while first <= last:
            pieces, first = self._pieces(first, last), last + 1
            for piece in pieces:
                slot = piece.place[0]
                self.reveals.read(piece)
                told = [index for index, event in enumerate(piece.events) if followed.knows(event)]
                # Of a long run of days only the start is played, unless the number needs no sheet.
                is_cut = piece.place == (slot,) and not followed.is_money
                room = _LONGEST_PLAYED - known[slot] if is_cut else len(told)
                end = told[max(0, room)] if len(told) > room and told else None
                known[slot] += len(told)
                for inserted, seen, events in followed.runs(piece.events[:end]):
                    before, campaign = campaign, after(campaign, events)
                    if followed.is_money or Reach(before, campaign).has(followed.character):
                        note(piece, inserted, seen, events)
                if end is not None:
                    before, campaign, first = campaign, self._story.after(slot), slot + 1
                    note(piece, None, True, [])
                    break
        # Wages and rent that cancel out are still worth telling.
        kept = (
            m
            for m in moves.values()
            if m.amount or m.opens or (m.seen and followed.is_money and m.passes_days)
        )
        return list(kept), known

    def _pieces(self, first: int, last: int) -> Iterator[Piece]:
        for piece in self._story.pieces(first):
            if piece.place[0] > last:
                return
            if piece.place[0] >= first:
                yield piece


def _is_full(moves: list[Move]) -> bool:
    return sum(move.seen for move in moves) > MOST_CHANGES


def _reason(move: Move, story: Story, followed: Followed) -> str | None:
    piece, viewer = move.piece, followed.viewer
    if told := next(filter(None, (getattr(event, "reason", None) for event in _own(move, followed))), None):
        return str(told)
    if move.address == piece.address:
        return (piece.reason or piece.note) if viewer.sees(piece.note_seen_by) else None
    seen = sight(story.thread(move.address).now, viewer)
    command = seen.command if seen else None
    return (getattr(command, "reason", None) or command.note) if command else None


def _own(move: Move, followed: Followed) -> list[Event]:
    """The events that tell of it. In a run of days, no one event does."""
    if move.passes_days:
        return []
    return [event for event in move.events if followed.character in characters_in(event)] or move.events


def _label(move: Move, events: list[Event], followed: Followed, wording: Wording) -> str:
    name = wording.name
    if not events:
        return passing_time(followed, move.runs, move.amount, wording)
    if move.opens:
        return events[0].text(name)
    few = sum(len(run) for _, run in move.runs) <= _LONGEST_SIFTED
    causes = [event for run in move.runs for event in followed.causes(*run)] if few else []
    if 0 < len(causes) <= _MOST_CAUSES:
        return clauses(((event.text(name), event) for event in causes), name)
    return line_text(Sight(None, causes or events), name)


def _change(
    move: Move, search: Search, story: Story, followed: Followed, wording: Wording, name: Naming
) -> NumberChange:
    events = _own(move, followed)
    reveals = [search.reveals.entry_of(event) for event in move.events]
    day = move.piece.start_day + (events[0].day if events else 0)
    label, reason = _label(move, events, followed, wording), _reason(move, story, followed)
    return NumberChange(
        label,
        move.amount,
        wording.amount(move.amount, not move.opens),
        # An entry that was revealed stays sealed, so its reveal is the one to read.
        entry=reveals[0] if reveals and all(reveals) else public_address(move.address),
        day=day,
        date=name.date(day),
        reason=reason,
        reason_told=tells_reason(label, reason),
    )


def _unread(span: Span, amount: int, wording: Wording) -> NumberChange:
    entries = (
        f"Entries {span.floor + 1} to {span.last}" if span.last > span.floor + 1 else f"Entry {span.last}"
    )
    label = f"{entries} left it where it was" if span.floor and not amount else "Earlier"
    return NumberChange(label, amount, wording.amount(amount, bool(span.floor and amount)), cursor=str(span))


def _changes(
    search: Search, story: Story, followed: Followed, wording: Wording, name: Naming
) -> list[NumberChange]:
    changes: list[NumberChange] = []
    gaps, untold = list(search.gaps), 0
    for move in search.moves:
        while gaps and gaps[0].last < move.piece.place[0]:
            changes.append(_unread(gaps.pop(0), 0, wording))
        if move.seen:
            changes.append(_change(move, search, story, followed, wording, name))
        elif move.opens:
            changes.append(NumberChange("At first", move.amount, wording.amount(move.amount, False)))
        else:
            untold += move.amount
    changes += (_unread(gap, 0, wording) for gap in gaps)
    return [*changes, NumberChange(UNEXPLAINED, untold, wording.amount(untold))] if untold else changes


def why(access: Access, character: str, path: str, cursor: str | None) -> Reply:
    journal, viewer, head = access.journal, access.viewer, access.head()
    campaign: Campaign[Any] = head.campaign
    story, name = journal.story(head.number), names_in(campaign, viewer)
    id, reveals = open_character(campaign, character, viewer).id, Reveals(story, viewer)
    followed = Followed(journal.ruleset, id, path, viewer, reveals.knows)
    wording, value = wording_of(followed, campaign, name), followed.value_in(campaign) or 0
    span = Span.of(cursor, head.number)
    search = Search(story, followed, reveals, span.floor)
    slot, opening = search.back_from(
        span.last, value if span.last == head.number else followed.value_in(story.after(span.last))
    )
    changes, rest = _changes(search, story, followed, wording, name), None
    if opening is not None and slot > span.floor:
        before = followed.value_in(story.after(span.floor)) if span.floor else None
        changes.insert(0, _unread(rest := Span(span.floor, slot), opening - (before or 0), wording))
    parts, text = parts_of(followed, campaign, wording), wording.amount(value, False)
    return access.reply(
        Why(wording.label, value, text, parts, changes, str(rest) if rest else None), head.number
    )
