"""What an entry adds to the derived tables, as it is stored and when they are made again."""

from bisect import bisect_left
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from domain.core.state import Campaign
from domain.history.entry import Entry
from service.journal.blocks import Cutter, full_weight, is_full, read, weight
from service.journal.gaps import rows_due, rows_of
from service.journal.lookups import first_touched, has_lookups, lookups_of, revised_weight
from service.journal.recutting import Recutting, cut_already, replacements
from service.journal.story import Story
from service.storage.database import Statement

_BATCH = 500
# A rebuild may spend this many passes over the journal, and this many blocks besides, on old snapshots.
_PASSES = 2
_SPARE_BLOCKS = 20


class Indexed(Struct):
    statements: list[Statement]
    campaign: Campaign[Any]
    tail_weight: int
    """How much of the story is in no block."""
    rows: int | None
    """How many lookups and revisions there should be, if that is known."""


def _entry_rows(story: Story, entry: Entry, recut: Recutting | None = None) -> list[Statement]:
    statements = []
    if lookups := lookups_of(entry):
        statements.append(story.tables.adding_lookups(entry.number, lookups))
    if entry.revisions:
        pack = (recut or Recutting()).packed
        packed = ((r.line.slot, r.line.address, pack(r)) for r in entry.revisions)
        statements.append(story.tables.adding_revisions(entry.number, packed))
    return statements


def _cut(
    story: Story,
    entry: Entry,
    after: int,
    must_end: bool,
    counted: int | None,
    recut: Recutting | None = None,
) -> Indexed:
    """Blocks from the last that ends by entry `after`. If there are any, one ends with this entry."""
    recut = recut or Recutting()
    blocks, checkpoint = cut_already(story, story.checkpoint(after), recut)
    revised = {number: read(int, body) for _, number, body in story.lookups("revised", after=checkpoint.slot)}
    cutter = Cutter(
        checkpoint.campaign,
        checkpoint.number,
        checkpoint.events,
        revised | {entry.number: revised_weight(entry)},
    )
    blocks += cutter.cut(recut.lines(story, checkpoint.slot + 1, entry.number))
    recut.blocks = [block for block in blocks if block.slot < entry.number]
    if (blocks or must_end) and cutter.tail_weight:
        blocks.append(cutter.end(entry.number))
    statements: list[Statement] = []
    if blocks:
        counted = rows_due(story) if counted is None else counted
        statements = story.tables.adding_blocks(entry.number, counted, blocks)
    return Indexed(statements, cutter.campaign.sealed(), cutter.tail_weight, counted)


def without_rows(entry: Entry, campaign: Campaign[Any], tail_weight: int, rows: int | None) -> Indexed | None:
    """What `index` gives for most entries, which need no story to be read. None for the others."""
    tail_weight += weight(entry.line)
    if has_lookups(entry) or is_full(tail_weight, campaign):
        return None
    return Indexed([], campaign, tail_weight, rows)


def index(
    story: Story,
    entry: Entry,
    campaign: Campaign[Any],
    tail_weight: int,
    rows: int | None,
    recut: Recutting | None,
) -> Indexed:
    """`story` has the entry pending, and `campaign` is the state after the entry's own events.

    `tail_weight` and `rows` are as the entry before left them.
    """
    statements = _entry_rows(story, entry, recut)
    if rows is not None and statements:
        rows += rows_of(entry)
    indexed = Indexed([], campaign, tail_weight + weight(entry.line), rows)
    full = is_full(indexed.tail_weight, campaign)
    if entry.revisions:
        first, same_after = first_touched(entry), recut and recut.same_after
        if same_after and (blocks := replacements(story, first, same_after)):
            indexed = _cut(story, entry, entry.number - 1, False, rows) if full else indexed
            indexed.statements += story.tables.replacing_blocks(entry.number, first, blocks)
        else:
            retires = story.tables.has_block_from(first, story.stored_head)
            statements += story.tables.retiring_blocks(entry.number, first) if retires else ()
            indexed = _cut(story, entry, first - 1, retires, rows, recut)
    elif full:
        indexed = _cut(story, entry, entry.number - 1, False, rows)
    indexed.statements[:0] = statements
    # A cut gives a state read from a snapshot, which would work out all its homebrew again.
    indexed.campaign.share_homebrew(campaign)
    return indexed


def index_all(story: Story, store: Callable[..., None]) -> None:
    """Fill `story.tables`, which are empty, in time that grows with the journal. `store` runs statements.

    Cutting the blocks again after every correction would take quadratic time, and only the last cut serves
    today's story. So each entry that is read earns credit, and a cut waits until the credit covers its cost.
    """
    database, full = story.database, full_weight(story.ruleset.campaign_type())
    statements: list[Statement] = []
    weights, ends = [0], [0]  # The journal's weight up to each entry; the entries that end a block.
    credit, counted, retired = _SPARE_BLOCKS * full, 0, False
    for entry in story.entries(1, story.head):
        statements += _entry_rows(story, entry)
        counted += rows_of(entry)
        own = weight(entry.line) + revised_weight(entry)
        weights.append(weights[-1] + own)
        credit += _PASSES * own
        if ends[-1] >= (first := first_touched(entry)):
            statements += story.tables.retiring_blocks(entry.number, first)
            ends, retired = ends[: bisect_left(ends, first)], True
        cost, last = weights[-1] - weights[ends[-1]], entry.number == story.head
        due = (retired or cost >= full) and (cost <= credit or last)
        if statements and (due or last or len(statements) >= _BATCH):
            store(*statements)
            statements = []
        if due:
            then = Story(database, story.id, story.ruleset, entry.number, entry)
            then.tables = story.tables
            indexed = _cut(then, entry, ends[-1], True, counted)
            store(*indexed.statements)
            ends += story.tables.block_ends_after(ends[-1], story.stored_head)
            credit, full, retired = credit - cost, full_weight(indexed.campaign), False
