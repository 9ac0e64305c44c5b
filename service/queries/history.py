"""Events, as corrected or as one entry recorded them."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import compress, groupby
from operator import attrgetter
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.core.about import audience_of_tag
from domain.core.audience import Viewer
from domain.core.event import Event, type_of
from domain.core.fields import PROSE_MARK, characters_in
from domain.core.folding import fold, has_words
from domain.core.ids import as_id, is_id
from domain.history.story import story_order
from domain.refusal import Refusal, unknown
from projections.cursors import EventCursor
from projections.events import Naming, event_view, names_in, numbered
from projections.missing import Missing
from service.auth.access import Access, Reply
from service.journal.blocks import Excerpt, Piece
from service.journal.journal import Head
from service.journal.newest import Recut, newest_first
from service.journal.prose import Prose
from service.journal.story import Story
from service.journal.terms import term, words_in
from service.queries.paging import Paging, page
from service.queries.withholding import readable_at
from service.storage.tables.index import BlockFilter

_COMMON = 40
"""A word in this many passages is common, so a plain scan soon fills a page."""

_day_of = attrgetter("day")


class Filter(Struct, frozen=True):
    types: tuple[str, ...] = ()
    character: str | None = None
    session: int | None = None
    from_day: int | None = None
    to_day: int | None = None
    words: str | None = None
    about: str | None = None

    def accepts(self, event: Event, day: int) -> bool:
        return (
            (not self.types or type_of(event) in self.types)
            and (self.from_day is None or day >= self.from_day)
            and (self.to_day is None or day <= self.to_day)
            and (self.character is None or self.character in characters_in(event))
            and (self.about is None or self.about in event.concerns() or self.about in characters_in(event))
        )


_EVERYTHING = Filter()


class Found(Struct, gc=False):
    piece: Piece
    index: int
    event: Event
    seen: int
    note: str | None
    """That of its entry's command, if the viewer may see it."""

    reason: str | None
    """Likewise, where no event tells it."""

    @property
    def cursor(self) -> EventCursor:
        return EventCursor(self.piece.place, self.event.day, self.seen)

    def view(self, name: Naming) -> dict[str, Any]:
        view = event_view(self.piece.address, self.piece.start_day, self.index, self.event, name)
        view["session"], view["entry_note"], view["entry_reason"] = self.piece.session, self.note, self.reason
        return view


def _found(piece: Piece, index: int, event: Event, seen: int, viewer: Viewer) -> Found:
    if event.inserted or not viewer.sees(piece.note_seen_by):
        return Found(piece, index, event, seen, None, None)
    return Found(piece, index, event, seen, piece.note, piece.reason)


def _blocks_for(wanted: Filter, cursor: EventCursor, prose: Prose, name: Naming) -> BlockFilter:
    terms = [[term("type", kind) for kind in wanted.types]] if wanted.types else []
    if wanted.character:
        terms.append([term("character", wanted.character)])
    if wanted.about:
        terms.append([term("about", wanted.about), term("character", wanted.about)])
    # The index has the names that were in use then, and a text has today's.
    renamed = fold(" ".join(name.new_names())) if wanted.words else ""
    words = [
        (word, *words_in(" ".join(digests)))
        for word in dict.fromkeys(words_in(wanted.words or ""))
        if word not in renamed and len(digests := prose.holding(word, _COMMON)) < _COMMON
    ]
    address = str(cursor.place[0]) if len(cursor.place) == 1 else ""
    return BlockFilter(terms, words, wanted.from_day, (address, cursor.day))


def _pieces(
    story: Story, blocks: BlockFilter, wanted: Filter, cursor: EventCursor, last: int
) -> Iterator[Piece]:
    """The index only skips blocks that cannot match. Each event is still tested."""
    for piece in story.pieces(cursor.place[0], blocks):
        first_day = piece.start_day + (piece.events[0].day if piece.events else 0)
        if piece.place[0] > last or (wanted.to_day is not None and first_day > wanted.to_day):
            return
        if story_order(piece.place) >= story_order(cursor.place) and wanted.session in (None, piece.session):
            yield piece


def _found_in(piece: Piece, viewer: Viewer, wanted: Filter, cursor: EventCursor) -> Iterator[Found]:
    if wanted.types and not any(type_of(kind) in wanted.types for kind in set(map(type, piece.events))):
        return
    visible = piece.events if viewer.sees_all else (e for e in piece.events if viewer.sees(e.seen_by))
    accepts_all = replace(wanted, session=None, words=None) == _EVERYTHING
    for day, group in groupby(visible, _day_of):
        events = list(group)
        counted: Iterator[tuple[int, tuple[int, Event]]] = enumerate(numbered(events), start=1)
        if not accepts_all:
            if not any(accepted := [wanted.accepts(event, piece.start_day + day) for event in events]):
                continue
            counted = compress(counted, accepted)
        for seen, (index, event) in counted:
            if piece.place != cursor.place or (day, seen) > (cursor.day, cursor.seen):
                yield _found(piece, index, event, seen, viewer)


def all_seen(piece: Piece, viewer: Viewer) -> Iterator[Found]:
    return _found_in(piece, viewer, _EVERYTHING, EventCursor((0,)))


def _saying(found: list[Found], words: str, name: Naming, access: Access) -> list[Found]:
    searched = [f"{f.event.text(name)} {f.note or ''} {f.reason or ''}" for f in found]
    if PROSE_MARK not in (whole := " ".join(set(searched))) and not has_words(whole, words):
        return []
    texts = msgspec.json.decode(access.journal.prose.fill(msgspec.json.encode(searched)))
    # The days of an advance repeat their texts.
    saying = {text for text in set(texts) if has_words(text, words)}
    return [f for f, text in zip(found, texts, strict=True) if text in saying] if saying else []


def find_events(
    access: Access,
    story: Story,
    name: Naming,
    wanted: Filter,
    cursor: str | None,
    span: tuple[int, int] | None = None,
) -> Iterator[Found]:
    first, last = span or (1, story.head)
    if wanted.session is not None:
        first, ended = story.session_span(wanted.session)
        last = ended or last
    after = EventCursor.parse(cursor) if cursor else None
    # No command inserted before an entry has a lower place than this.
    start = after if after and after.place[0] >= first else EventCursor((first, -1))
    blocks = replace(_blocks_for(wanted, start, access.journal.prose, name), stop_after_day=wanted.to_day)
    for piece in _pieces(story, blocks, wanted, start, last):
        found = _found_in(piece, access.viewer, wanted, start)
        yield from _saying(list(found), wanted.words, name, access) if wanted.words else found


def _found_back(excerpt: Excerpt, viewer: Viewer, wanted: Filter, cursor: EventCursor | None) -> list[Found]:
    """Here a cursor counts only the events that match, since an excerpt need not hold the others."""
    piece, counts, found = excerpt.piece, Counter[int](), []
    for index, event in zip(excerpt.indexes, piece.events, strict=True):
        if viewer.sees(event.seen_by) and wanted.accepts(event, piece.start_day + event.day):
            counts[event.day] += 1
            place = story_order(piece.place), event.day, counts[event.day]
            if cursor is None or place < (story_order(cursor.place), cursor.day, cursor.seen):
                found.append(_found(piece, index, event, counts[event.day], viewer))
    return found[::-1]


def find_newest(
    access: Access, head: Head, name: Naming, wanted: Filter, cursor: str | None
) -> Iterator[Found]:
    """Call it within `from_the_end`."""
    story, prose = access.journal.story(head.number), access.journal.prose
    first, ended = (1, None) if wanted.session is None else story.session_span(wanted.session)
    after = EventCursor.parse(cursor) if cursor else None
    last = min(ended or head.number, after.place[0] if after else head.number)
    # A character is in most blocks, and only the blocks' own index can skip those without a type or a word.
    narrowed = wanted.types or wanted.words or wanted.character or wanted.from_day
    topic = None if narrowed and wanted.about in head.campaign.characters else wanted.about
    for excerpt in newest_first(story, last, topic or _blocks_for(wanted, EventCursor((0,)), prose, name)):
        if excerpt.piece.place[0] < first:
            return
        if wanted.session in (None, excerpt.piece.session):
            found = _found_back(excerpt, access.viewer, wanted, after)
            yield from _saying(found, wanted.words, name, access) if wanted.words and found else found


def from_the_end(access: Access, read: Callable[[Head], Reply]) -> Reply:
    head = access.head()
    while True:
        try:
            return read(head)
        except Recut:
            head = access.journal.head()


def checked(access: Access, wanted: Filter) -> Filter:
    """With ids in place of names."""
    known = access.journal.ruleset.vocabulary.events
    for kind in wanted.types:
        if kind not in known:
            raise Refusal(unknown("type of event called", kind, known))
    if typed := wanted.character:
        id = access.id_of("character", typed)
        # An id may be that of someone who was undone, and so has no events.
        campaign = access.head().campaign
        is_known = id in campaign.characters and access.viewer.sees(campaign.hidden.get(id))
        if not (is_known or is_id(as_id(typed))):
            raise Refusal(f"There is no character '{typed[:80]}'. Give a name or an id.")
        wanted = replace(wanted, character=id)
    if wanted.about:
        wanted = replace(wanted, about=(about := access.id_of("tag", wanted.about)))
        audience_of_tag(access.head().campaign, about, access.viewer)
    return wanted


def list_events(access: Access, wanted: Filter, paging: Paging) -> Reply:
    head = access.head()
    wanted = checked(replace(access, fingerprint=head.fingerprint), wanted)
    name = names_in(head.campaign, access.viewer)
    found = find_events(access, access.journal.story(head.number), name, wanted, paging.cursor)
    return page(access, ((f.cursor, f.view(name)) for f in found), paging, head.number)


def list_newest_events(access: Access, wanted: Filter, paging: Paging) -> Reply:
    wanted = checked(access, wanted)

    def read(head: Head) -> Reply:
        name = names_in(head.campaign, access.viewer)
        found = find_newest(access, head, name, wanted, paging.cursor)
        return page(access, ((f.cursor, f.view(name)) for f in found), paging, head.number)

    return from_the_end(access, read)


def list_entry_events(access: Access, address: str, paging: Paging) -> Reply:
    head = access.head()
    now = access.journal.story(head.number)
    slot = now.slot_of(address)
    stored = slot and readable_at(now, address, access.viewer, head.campaign)
    if slot is None or not (stored or address.isdigit()):
        raise Missing(f"There is no entry {address}.")
    if not stored:
        return page(access, (), paging, head.number)
    story, name = now.as_of(stored), names_in(head.campaign, access.viewer)
    found = find_events(access, story, name, Filter(), paging.cursor, (slot, slot))
    own = (f for f in found if (f.event.inserted or f.piece.address) == address)
    return page(access, ((f.cursor, f.view(name)) for f in own), paging, head.number)
