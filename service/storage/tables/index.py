"""The tables derived from a campaign's entries: revisions, lookups (in `marks`), blocks and mentions."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from service.storage.database import Database, Statement

_END = 2**62
# A later correction may have replaced blocks in the middle, and no reader may step over those.
# The plus keeps SQLite from searching by this bound.
_LIVE = f"""campaign = ? AND born <= ? AND retired IS NULL AND +slot < coalesce(
    (SELECT min(CAST(target AS BIGINT)) FROM marks WHERE campaign = ? AND kind = 'revised' AND entry > ?),
    {_END})"""
_IN_FORCE = "campaign = ? AND born <= ? AND (retired IS NULL OR retired > ?)"
_LAST = "ORDER BY slot DESC, number DESC LIMIT 1"
_LAST_BY_SLOT = f"slot <= ? AND cut_in IS NULL {_LAST}"
_COLUMNS = """campaign, born, counted, mentioned,
    number, slot, cut_in, cut_after, day, events, terms, words, snapshot, body"""
_RETIRE = """UPDATE blocks SET retired = ?, terms = '', words = '', body = ?
    WHERE campaign = ? AND slot BETWEEN ? AND ? AND retired IS NULL"""
_DISCARD = """DELETE FROM blocks
    WHERE campaign = ? AND slot BETWEEN ? AND ? AND retired = ? AND (slot < born OR cut_in IS NOT NULL)"""
# Marked first, or deleting them would count as damage to the index.
_RETIRE_MENTIONS = "UPDATE mentions SET retired = ? WHERE campaign = ? AND slot BETWEEN ? AND ?"
_DISCARD_MENTIONS = "DELETE FROM mentions WHERE campaign = ? AND slot BETWEEN ? AND ?"
_UNRETIRED = "FROM blocks WHERE campaign = ? AND retired IS NULL"
_COUNTS = f"""SELECT coalesce((SELECT max(originator_version) FROM entries WHERE originator_id = ?), 0),
    (SELECT count(*) FROM marks WHERE campaign = ?) + (SELECT count(*) FROM revisions WHERE campaign = ?),
    (SELECT count(*) {_UNRETIRED}), coalesce(number, 0), coalesce(born, 0), coalesce(counted, 0),
    slot = born AND cut_in IS NULL, (SELECT count(*) FROM mentions WHERE campaign = ?), coalesce(mentioned, 0)
    FROM (SELECT 1) AS one
    LEFT JOIN (SELECT number, born, counted, mentioned, slot, cut_in {_UNRETIRED} {_LAST}) AS last ON TRUE"""

Snapshot = tuple[int, int, int, bytes]
"""A block's number, its last entry, the events up to its end, and the packed state there."""


class Block(Struct):
    """The columns of the `blocks` table that describe a block."""

    number: int
    slot: int
    """The last entry that it reaches."""
    cut_in: str | None
    """The address of the line that it ends inside; None if it ends with its last entry."""
    cut_after: int
    """Which day of that line it ends with."""
    day: int
    events: int
    """About how many events the story has up to its end. Replacing earlier blocks leaves it as it was."""
    terms: str
    """The types, characters and authors in it, and the ids that its texts name."""
    words: str
    """The words of its events' text, with the start of each digest of prose."""
    snapshot: bytes
    body: bytes
    mentions: dict[str, bytes]
    """For `mentions`: by topic or character, the events that name it, and by purse, their sums."""


Cut = tuple[int, str | None, int]
"""Where a block ends: its `slot`, `cut_in` and `cut_after`."""


class BlockEnd(Struct, frozen=True):
    number: int
    born: int
    slot: int


class BlockFilter(Struct, frozen=True):
    """The blocks that may hold what is looked for."""

    terms: Sequence[Sequence[str]] = ()
    """A block must have one term of each group."""
    words: Sequence[Sequence[str]] = ()
    """Likewise, where part of a word is enough."""
    from_day: int | None = None
    resume: tuple[str, int] | None = None
    """A line's address and one of its days. Blocks that end inside it before that day are skipped."""
    stop_after_day: int | None = None
    """Every block that ends on a later day matches, so that a reader sees where to stop."""


class Counts(Struct, frozen=True):
    """Read at one instant."""

    newest: int
    rows: int
    """Of lookups and revisions."""
    blocks: int
    last_number: int
    last_born: int
    last_counted: int
    last_ends_its_entry: bool | None
    mentions: int
    last_mentioned: int
    """How many mentions there should be, up to the end of the last block."""


def _condition(wanted: BlockFilter) -> tuple[str, list[Any]]:
    where: list[str] = []
    parameters: list[Any] = []
    # What rules out most blocks for the least work comes first.
    if wanted.from_day:
        where.append("day >= ?")
        parameters.append(wanted.from_day)
    for column, groups in (("terms", wanted.terms), ("words", wanted.words)):
        for group in groups:
            # With a bare parameter after LIKE, SQLite compiles the query again each time.
            like = f"{column} LIKE CAST(? AS TEXT)"
            where.append(f"({' OR '.join([like] * len(group))})")
            parameters += (f"%{part}%" for part in group)
    if wanted.resume:
        where.append("(cut_in IS NULL OR cut_in <> ? OR cut_after >= ?)")
        parameters += wanted.resume
    condition = " AND ".join(where) or "1 = 1"
    if wanted.stop_after_day is None:
        return condition, parameters
    return f"({condition} OR day > ?)", [*parameters, wanted.stop_after_day]


class IndexTables:
    """`head` is the entry as of which a read is made. A block is live until a correction retires it."""

    def __init__(self, database: Database, campaign: str) -> None:
        self._database = database
        self._campaign = campaign

    def revisions(self, first: int, last: int, head: int) -> list[tuple[int, int, bytes]]:
        """The slot, correction and body of each, oldest first within a slot."""
        sql = """SELECT slot, correction, body FROM revisions
            WHERE campaign = ? AND slot BETWEEN ? AND ? AND correction <= ? ORDER BY slot, correction"""
        return self._database.rows(sql, self._campaign, first, last, head)

    def slot_of(self, address: str, head: int) -> int | None:
        sql = "SELECT slot FROM revisions WHERE campaign = ? AND address = ? AND correction <= ? LIMIT 1"
        slot: int | None = self._database.value(sql, self._campaign, address, head)
        return slot

    def corrections_of(self, first: int, last: int) -> set[int]:
        sql = "SELECT DISTINCT correction FROM revisions WHERE campaign = ? AND slot BETWEEN ? AND ?"
        return {number for (number,) in self._database.rows(sql, self._campaign, first, last)}

    def slots_revised(self, first: int, last: int, first_correction: int, head: int) -> list[int]:
        sql = """SELECT DISTINCT slot FROM revisions
            WHERE campaign = ? AND slot BETWEEN ? AND ? AND correction BETWEEN ? AND ?"""
        rows = self._database.rows(sql, self._campaign, first, last, first_correction, head)
        return [slot for (slot,) in rows]

    def lookups(
        self, kind: str, target: str | None, first: int, last: int
    ) -> list[tuple[str, int, bytes | None]]:
        sql = (
            "SELECT target, entry, body FROM marks WHERE campaign = ? AND kind = ? AND entry BETWEEN ? AND ?"
        )
        parameters = self._campaign, kind, first, last
        if target is None:
            return self._database.rows(f"{sql} ORDER BY entry", *parameters)
        return self._database.rows(f"{sql} AND target = ? ORDER BY entry", *parameters, target)

    def entries_with_lookup(self, kind: str) -> list[int]:
        sql = "SELECT DISTINCT entry FROM marks WHERE campaign = ? AND kind = ?"
        return [number for (number,) in self._database.rows(sql, self._campaign, kind)]

    def _live(self, columns: str, where: str, head: int, *parameters: Any) -> list[Any]:
        sql = f"SELECT {columns} FROM blocks WHERE {_LIVE} AND {where}"
        return self._database.rows(sql, self._campaign, head, self._campaign, head, *parameters)

    def has_block_from(self, slot: int, head: int) -> bool:
        return bool(self._live("number", "slot >= ? LIMIT 1", head, slot))

    def block_ends_after(self, slot: int, head: int) -> list[int]:
        return [end for (end,) in self._live("slot", "slot > ? ORDER BY slot", head, slot)]

    def cuts_around(self, first: int, last: int, head: int) -> list[Cut]:
        """Those of the blocks that hold these entries. Empty unless another block follows them."""
        ends = self._live("slot", "slot >= ? AND cut_in IS NULL ORDER BY slot LIMIT 2", head, last)
        where = "slot BETWEEN ? AND ? ORDER BY slot, number"
        return self._live("slot, cut_in, cut_after", where, head, first, *ends[0]) if ends[1:] else []

    def block_ending(self, number: int, slot: int, head: int) -> tuple[str, bytes, bytes] | None:
        """The terms, snapshot and body of the block with this number, if it ends with this entry."""
        where = "number = ? AND slot = ? AND cut_in IS NULL"
        return next(iter(self._live("terms, snapshot, body", where, head, number, slot)), None)

    def events_through(self, slot: int, head: int) -> int:
        """Up to the end of the last block that ends with this entry or an earlier one."""
        return next((events for (events,) in self._live("events", _LAST_BY_SLOT, head, slot)), 0)

    def block_after_day(self, day: int, head: int) -> tuple[int, bytes, bytes | None] | None:
        """The number and body of the first block that ends on a later day, and the snapshot before it."""
        start = """(SELECT snapshot FROM blocks AS previous WHERE previous.campaign = blocks.campaign
            AND previous.number = blocks.number - 1 AND previous.retired IS NULL)"""
        rows = self._live(f"number, body, {start}", "day > ? ORDER BY day, number LIMIT 1", head, day)
        return next(iter(rows), None)

    def slot_before_day(self, day: int, head: int) -> int:
        """An entry up to which nothing happens on this day or later."""
        where = "day < ? AND cut_in IS NULL ORDER BY day DESC, number DESC LIMIT 1"
        return next((slot for (slot,) in self._live("slot", where, head, day)), 0)

    def block_terms(self, head: int) -> list[tuple[int, str | None, str]]:
        """The slot, `cut_in` and terms of each live block."""
        return self._live("slot, cut_in, terms", "1 = 1", head)

    def last_count(self, head: int) -> tuple[int, int]:
        """The entry that wrote the last block, and the lookups and revisions that there were then."""
        return next(iter(self._live("born, counted", f"1 = 1 {_LAST}", head)), (0, 0))

    def matching_blocks(
        self, wanted: BlockFilter, head: int, slot: int, day: int, limit: int
    ) -> list[tuple[int, str | None, int, bytes | None]]:
        """The slot, `cut_in`, day and body of each, from the first that ends past this day of this slot.

        The last block always comes, to show where the entries take over. Its body is None unless it matches.
        """
        where, parameters = _condition(wanted)
        last, live = f"SELECT number FROM blocks WHERE {_LIVE} {_LAST}", (self._campaign, head) * 2
        # Without `number > 0`, which always holds, PostgreSQL sorts every block until it has statistics.
        sql = f"""SELECT slot, cut_in, day, CASE WHEN {where} THEN body END FROM blocks
            WHERE ({where} OR number = ({last})) AND {_LIVE} AND slot >= ? AND number > 0
            AND (slot > ? OR cut_in IS NULL OR day > ?) ORDER BY slot, number LIMIT ?"""
        return self._database.rows(sql, *parameters, *parameters, *live, *live, slot, slot, day, limit)

    def last_whole_block(self, slot: int, head: int) -> BlockEnd | None:
        """The last that ends with this entry or an earlier one."""
        return next(
            (BlockEnd(*row) for row in self._live("number, born, slot", _LAST_BY_SLOT, head, slot)), None
        )

    def is_live(self, block: BlockEnd, head: int) -> bool:
        """If it is, so are all before it."""
        return bool(self._live("number", "number = ? AND born = ?", head, block.number, block.born))

    def first_block_after(self, slot: int, head: int) -> int | None:
        rows = self._live("number", "slot > ? ORDER BY slot, number LIMIT 1", head, slot)
        return next((number for (number,) in rows), None)

    def blocks_back(self, wanted: BlockFilter, head: int, number: int, limit: int) -> list[tuple[int, bytes]]:
        """The number and body of each that may match, from this one down."""
        where, parameters = _condition(wanted)
        where = f"number <= ? AND {where} ORDER BY slot DESC, number DESC LIMIT ?"
        return self._live("number, body", where, head, number, *parameters, limit)

    def mentions_back(self, topic: str, number: int, limit: int) -> list[tuple[int, bytes]]:
        """The number of each block that concerns the topic, from this one down, and what in it does."""
        sql = """SELECT number, body FROM mentions WHERE campaign = ? AND topic = ? AND number <= ?
            ORDER BY number DESC LIMIT ?"""
        return self._database.rows(sql, self._campaign, topic, number, limit)

    def bodies(self, numbers: Sequence[int], head: int) -> dict[int, bytes]:
        where = f"number IN ({', '.join('?' * len(numbers))})"
        return dict(self._live("number, body", where, head, *numbers)) if numbers else {}

    def _snapshot(self, where: str, parameter: int, head: int) -> Snapshot | None:
        sql = f"SELECT number, slot, events, snapshot FROM blocks WHERE {_IN_FORCE} AND {where}"
        return next(iter(self._database.rows(sql, self._campaign, head, head, parameter)), None)

    def snapshot_by_slot(self, slot: int, head: int) -> Snapshot | None:
        return self._snapshot(_LAST_BY_SLOT, slot, head)

    def snapshot_by_day(self, day: int, head: int) -> Snapshot | None:
        return self._snapshot("day <= ? AND cut_in IS NULL ORDER BY day DESC, number DESC LIMIT 1", day, head)

    def counts(self) -> Counts:
        return Counts(*self._database.rows(_COUNTS, *[self._campaign] * 6)[0])

    def adding_lookups(self, entry: int, lookups: Iterable[tuple[str, str, bytes | None]]) -> Statement:
        rows = [(self._campaign, kind, target, entry, body) for kind, target, body in lookups]
        return "INSERT INTO marks VALUES (?, ?, ?, ?, ?)", rows

    def adding_revisions(self, correction: int, revisions: Iterable[tuple[int, str, bytes]]) -> Statement:
        rows = [(self._campaign, slot, correction, address, body) for slot, address, body in revisions]
        return "INSERT INTO revisions VALUES (?, ?, ?, ?, ?)", rows

    def _mentioned(self, number: int, head: int) -> int:
        return next((count for (count,) in self._live("mentioned", "number = ?", head, number)), 0)

    def adding_blocks(self, born: int, counted: int, blocks: Sequence[Block]) -> list[Statement]:
        id = self._campaign
        mentioned, rows = self._mentioned(blocks[0].number - 1, born), []
        for block in blocks:
            mentioned += len(block.mentions)
            rows.append((id, born, counted, mentioned, *astuple(block)[:-1]))
        statements: list[Statement] = [(f"INSERT INTO blocks ({_COLUMNS}) VALUES (?{', ?' * 13})", rows)]
        if mentions := [
            (id, topic, b.number, b.slot, body) for b in blocks for topic, body in b.mentions.items()
        ]:
            statements.append(("INSERT INTO mentions VALUES (?, ?, ?, ?, NULL, ?)", mentions))
        return statements

    def retiring_blocks(self, correction: int, first: int, last: int = _END) -> list[Statement]:
        """Of the blocks that an entry wrote, the last one's snapshot stays, for the past as recorded."""
        id = self._campaign
        return [
            (_RETIRE, [(correction, b"", id, first, last)]),
            (_DISCARD, [(id, first, last, correction)]),
            (_RETIRE_MENTIONS, [(correction, id, first, last)]),
            (_DISCARD_MENTIONS, [(id, first, last)]),
        ]

    def replacing_blocks(self, correction: int, first: int, blocks: Sequence[Block]) -> list[Statement]:
        """As many as there were from entry `first`, with the same ends. Later blocks stay."""
        end = blocks[-1]
        had = self._mentioned(end.number, correction) - self._mentioned(blocks[0].number - 1, correction)
        # Only the last block's count of rows is ever read.
        statements = self.retiring_blocks(correction, first, end.slot) + self.adding_blocks(
            correction, 0, blocks
        )
        if more := sum(len(block.mentions) for block in blocks) - had:
            sql = "UPDATE blocks SET mentioned = mentioned + ? WHERE campaign = ? AND slot > ?"
            statements.append((sql, [(more, self._campaign, end.slot)]))
        return statements
