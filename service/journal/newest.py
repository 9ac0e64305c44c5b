"""Reading the story from its end."""

from collections.abc import Iterator

from projections.events import numbered
from service.journal.blocks import Excerpt, Piece, Selection, packer_of, play
from service.journal.story import Story
from service.journal.terms import named_in
from service.storage.tables.index import BlockFilter


class Recut(Exception):
    """A correction or a rebuild replaced the blocks during the read. Start again at the newest entry."""


def _whole(pieces: list[Piece]) -> list[Excerpt]:
    return [Selection(piece, [index for index, _ in numbered(piece.events)]) for piece in pieces]


def newest_first(story: Story, slot: int, wanted: BlockFilter | str) -> Iterator[Excerpt]:
    """From about this entry back: the blocks that may match, or what names this topic or character.

    The events of each excerpt stay in their order, and some of them may not match.
    """
    tables, packer = story.tables, packer_of(story.ruleset)
    last = tables.last_whole_block(story.head, story.head)
    if last is None or slot > last.slot:
        end = last.slot if last else 0
        checkpoint = story.checkpoint(end)
        tail = [play(checkpoint.campaign, line) for line in story.lines(checkpoint.slot + 1, slot)]
        for piece in reversed(tail):
            if piece.place[0] > end and (
                not isinstance(wanted, str) or any(wanted in named_in(event) for event in piece.events)
            ):
                yield from _whole([piece])
    if last is None:
        return
    number, count = min(tables.first_block_after(slot, story.head) or last.number, last.number), 4
    while True:
        if isinstance(wanted, str):
            rows = tables.mentions_back(wanted, number, count)
        else:
            rows = tables.blocks_back(wanted, story.head, number, count)
        # An empty mention stands for its whole block.
        bodies = (
            {}
            if not isinstance(wanted, str)
            else tables.bodies([n for n, body in rows if not body], story.head)
        )
        if not tables.is_live(last, story.head):
            raise Recut
        for block, body in rows:
            if isinstance(wanted, str) and body:
                yield from reversed(packer.excerpts(body))
            else:
                yield from reversed(_whole(packer.pieces(bodies.get(block, body))))
        if len(rows) < count:
            return
        number, count = rows[-1][0] - 1, min(count * 4, 64)
