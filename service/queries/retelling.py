"""Finding the old events that a new name, calendar or currency, or a redaction, has reworded."""

from collections.abc import Iterator
from heapq import merge

import msgspec

from domain.core.audience import Viewer
from domain.corrections.disclosure import Redacted
from projections.events import Naming
from service.journal.blocks import Piece
from service.journal.prose import references_in
from service.journal.story import Story
from service.journal.terms import MONEY, said_in, term, words_in
from service.storage.tables.index import BlockFilter

_MOST_SOUGHT = 100
"""In one query of the index."""


def redacted_since(story: Story, after: int) -> set[str]:
    numbers = {number for _, number, _ in story.lookups("redacted", after=after)}
    events = (event for number in numbers for event in story.entry(number).line.events)
    return {digest for event in events if isinstance(event, Redacted) for digest in event.digests}


class Retelling:
    def __init__(self, story: Story, viewer: Viewer, old: Naming, new: Naming, redacted: set[str]) -> None:
        self._story, self._viewer, self._old, self._new, self._redacted = story, viewer, old, new, redacted
        self._redated = not new.has_dates_of(old)

    def slots(self, first: int, last: int) -> Iterator[int]:
        """In order, some more than once."""
        return merge(*(self._slots(first, last, blocks) for blocks in self._blocks() if first <= last))

    def _blocks(self) -> list[BlockFilter]:
        story, said = self._story, self._new.named_otherwise(self._old)
        if self._new.currency != self._old.currency:
            said.add(MONEY)
        if len(said) > _MOST_SOUGHT:
            # Most of a long file of homebrew is new, and so in no text. The newest entries are still read.
            known = (said_in(terms) for _, _, terms in story.tables.block_terms(story.head))
            said = said.intersection(set().union(*known)) or {min(said)}
        if self._redated or max(len(said), len(self._redacted)) > _MOST_SOUGHT:
            return [BlockFilter()]
        named = [BlockFilter(terms=[[term("says", id) for id in said]])] if said else []
        return named + [BlockFilter(words=[words_in(" ".join(self._redacted))])] * bool(self._redacted)

    def _slots(self, first: int, last: int, blocks: BlockFilter) -> Iterator[int]:
        for piece in self._story.pieces(first, blocks):
            if piece.place[0] > last:
                return
            if piece.place[0] >= first and self._reads_otherwise(piece):
                yield piece.place[0]

    def _reads_otherwise(self, piece: Piece) -> bool:
        old, new = self._old, self._new
        events = [event for event in piece.events if self._viewer.sees(event.seen_by)]
        days = (piece.start_day + event.day for event in events)
        return (
            (self._redated and any(old.date(day) != new.date(day) for day in days))
            or any(event.text(old) != event.text(new) for event in events)
            or bool(self._redacted and self._redacted & {*references_in(msgspec.json.encode(piece))})
        )
