"""Cutting the story again after a correction, without the work that is done already."""

import zlib
from collections.abc import Iterator, Sequence
from itertools import chain

from msgspec import Struct

from domain.history.story import Line, Revision
from service.journal.blocks import Cutter, packer_of
from service.journal.format import canonical
from service.journal.story import Checkpoint, Story
from service.journal.terms import authors_in
from service.storage.tables.index import Block, Cut


class Recutting(Struct):
    """What a correction knows that saves reading and cutting."""

    same_after: int | None = None
    """From this entry on, the story and the state are as they were."""
    numbered: frozenset[int] = frozenset()
    """The slots whose lines hold the correction's own number."""
    walked: list[Line] = []
    """The lines of a run of entries, as the correction leaves them."""
    start: tuple[int, int, int] | None = None
    blocks: list[Block] = []
    """Those that an earlier try cut from the checkpoint `start`, as far as the entries that it knew."""
    _packed: dict[str, tuple[Revision, bytes]] = {}

    def packed(self, revision: Revision) -> bytes:
        """As the table of revisions has it."""
        address = revision.line.address
        if address not in self._packed or self._packed[address][0] is not revision:
            self._packed[address] = revision, zlib.compress(canonical(revision), 1)
        return self._packed[address][1]

    def lines(self, story: Story, first: int, last: int) -> Iterator[Line]:
        """As the story gives them, reading only those that the walk did not."""
        if not (known := [line for line in self.walked if first <= line.slot <= last]):
            return story.lines(first, last)
        return chain(story.lines(first, known[0].slot - 1), known, story.lines(known[-1].slot + 1, last))


def _cut_at(story: Story, start: Checkpoint, cuts: Sequence[Cut]) -> list[Block]:
    cutter = Cutter(start.campaign, start.number, start.events, {})
    return list(cutter.cut_at(story.lines(start.slot + 1, cuts[-1][0]), cuts))


def _spliced(story: Story, start: Checkpoint, first: int, last: int, end: int) -> list[Block]:
    """The one block that holds these entries, with only their lines read again. Empty if it has gone."""
    if (stored := story.tables.block_ending(start.number + 1, end, story.stored_head)) is None:
        return []
    terms, snapshot, body = stored
    packer, cutter = packer_of(story.ruleset), Cutter(start.campaign, start.number, start.events, {})
    pieces = packer.pieces(body)
    cutter.keep((piece for piece in pieces if piece.place[0] < first), authors_in(terms))
    for line in story.lines(first, last):
        cutter.play(line)
    cutter.leap((piece for piece in pieces if piece.place[0] > last), packer.campaign(snapshot))
    return [cutter.end(end)]


def replacements(story: Story, first: int, last: int) -> list[Block]:
    """New blocks for those that hold these entries. Empty if the blocks after them cannot stay."""
    if not (cuts := story.tables.cuts_around(first, last, story.stored_head)):
        return []
    start = story.checkpoint(first - 1)
    if len(cuts) == 1:
        return _spliced(story, start, first, last, cuts[0][0])
    blocks = _cut_at(story, start, cuts)
    return blocks if len(blocks) == len(cuts) else []


def _end_of(story: Story, block: Block) -> Checkpoint:
    return Checkpoint(
        block.number, block.slot, block.events, packer_of(story.ruleset).campaign(block.snapshot)
    )


def cut_already(story: Story, start: Checkpoint, recut: Recutting) -> tuple[list[Block], Checkpoint]:
    """The blocks that still serve from an earlier try, and where to go on from."""
    place = start.number, start.slot, start.events
    earlier, recut.start = recut.blocks if recut.start == place else [], place
    blocks: list[Block] = []
    for count, block in enumerate(earlier, start=1):
        if block.cut_in is None:
            group, after = earlier[len(blocks) : count], blocks[-1].slot if blocks else start.slot
            if any(after < slot <= block.slot for slot in recut.numbered):
                if any(each.cut_in and "." in each.cut_in for each in group):
                    # It is cut inside an inserted advance, whose address may have changed.
                    break
                cuts = [(each.slot, each.cut_in, each.cut_after) for each in group]
                group = _cut_at(story, _end_of(story, blocks[-1]) if blocks else start, cuts)
            blocks += group
    return blocks, _end_of(story, blocks[-1]) if blocks else start
