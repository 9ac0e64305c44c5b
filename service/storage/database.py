"""What the service needs of a database."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, ClassVar

from eventsourcing.persistence import AggregateRecorder, EventStore, Mapper, StoredEvent
from msgspec import Struct

from service.storage.errors import NewerFormat

FORMAT = 1
"""The version of the format of entries and exports."""

_PLAIN = f"entry.{FORMAT}"
COMPRESSED = f"entry.{FORMAT}+zlib"
_COMPRESS_FROM = 4_096

_PREFIX_BYTES = 512
PREFIX = f"substr(state, 1, {_PREFIX_BYTES})"
"""SQL for an entry's first bytes. Compressed or not, they hold its hash, and so tell it from any other."""

_INSERT = "INSERT INTO entries (originator_id, originator_version, state, topic) VALUES (?, ?, ?, {})"

Statement = tuple[str, Sequence[Sequence[Any]]]
"""SQL with `?` for its parameters, and the rows to run it with."""


class Frequent(str):
    """SQL that every command runs. It is worth keeping ready on each connection."""


class Row(Struct, gc=False):
    """An entry as stored, under the names that the eventsourcing library gives a stream and a position."""

    originator_id: str
    originator_version: int
    document: bytes


class Fingerprint(Struct, frozen=True, gc=False):
    """Identifies a campaign's newest entry and its index, so that a cache can be checked in one query."""

    number: int
    prefix: bytes
    """The first bytes of the newest entry, which hold its hash. Empty before the first."""
    stamp: str
    """Each rebuild of the index makes a new one, and deleting a row of the index clears it."""


def _checked_insert(dialect: str) -> str:
    """If the campaign is no longer as the parameters say, the topic is null, which the table refuses."""
    # The lock waits out a rebuild or a restore, and then sees what it left.
    checked = f"""(SELECT ? FROM campaigns WHERE id = ? AND index_shape = ? AND ? = coalesce(
        (SELECT {PREFIX} FROM entries WHERE originator_id = id AND originator_version = ?), ?)
        {"FOR SHARE" if dialect == "postgresql" else ""})"""
    return Frequent(_INSERT.format(checked))


def inserting(events: Sequence[StoredEvent]) -> Statement:
    return _INSERT.format("?"), [(e.originator_id, e.originator_version, e.state, e.topic) for e in events]


def _topic_and_state(document: bytes) -> tuple[str, bytes]:
    return (_PLAIN, document) if len(document) < _COMPRESS_FROM else (COMPRESSED, zlib.compress(document, 1))


def _is_compressed(topic: str, number: int) -> bool:
    if topic not in (_PLAIN, COMPRESSED):
        raise NewerFormat(f"Entry {number}")
    return topic == COMPRESSED


class RowMapper(Mapper[str]):
    def __init__(self) -> None:
        pass

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        row: Row = domain_event
        return StoredEvent(row.originator_id, row.originator_version, *_topic_and_state(row.document))

    def to_domain_event(self, stored_event: StoredEvent) -> Row:
        number, state = stored_event.originator_version, stored_event.state
        # SQLite's `replace` makes text of a row, and the audit must be able to name that edit.
        state = state.encode() if isinstance(state, str) else state
        document = zlib.decompress(state) if _is_compressed(stored_event.topic, number) else state
        return Row(str(stored_event.originator_id), number, document)


class Database:
    dialect: ClassVar[str]
    clock: ClassVar[str]
    """SQL for the seconds since 1970, by the one clock that all workers share."""

    def __init__(self, recorder: AggregateRecorder, commit: Callable[[Sequence[Statement]], None]) -> None:
        """`commit` is how the recorder runs statements, all or nothing."""
        self._store: EventStore[str] = EventStore(RowMapper(), recorder)
        self._commit, self._checked_insert = commit, _checked_insert(self.dialect)
        self._open: ContextVar[Any] = ContextVar("transaction", default=None)

    def append(self, rows: Sequence[Row], statements: Sequence[Statement] = ()) -> None:
        """Store entries and run the statements, all or nothing. A taken number is Rejected."""
        self._store.put(rows, statements=statements)

    def append_after(self, last: Fingerprint, row: Row, statements: Sequence[Statement]) -> Fingerprint:
        """As `append`, but it is also Rejected if the campaign no longer has this fingerprint."""
        id, number, (topic, state) = row.originator_id, row.originator_version, _topic_and_state(row.document)
        values = id, number, state, topic, id, last.stamp, last.prefix, last.number, b""
        self._commit([(self._checked_insert, [values]), *statements])
        return Fingerprint(number, state[:_PREFIX_BYTES], last.stamp)

    def entries(self, campaign: str, after: int, through: int) -> Iterator[Row]:
        rows: Iterator[Any] = self._store.get(campaign, gt=after, lte=through)
        return rows

    def opening(self, campaign: str, number: int) -> bytes:
        """The start of an entry's document. The whole of a long advance takes milliseconds to unpack."""
        sql = f"SELECT topic, {PREFIX} FROM entries WHERE originator_id = ? AND originator_version = ?"
        for topic, prefix in self.rows(sql, campaign, number):
            if isinstance(prefix, bytes):
                return zlib.decompressobj().decompress(prefix) if _is_compressed(topic, number) else prefix
        return b""

    def newest(self, campaign: str) -> int:
        return (
            self.value("SELECT max(originator_version) FROM entries WHERE originator_id = ?", campaign) or 0
        )

    def entry_numbers(self, campaign: str) -> list[int]:
        rows = self.rows("SELECT originator_version FROM entries WHERE originator_id = ?", campaign)
        return [number for (number,) in rows]

    def stored_bytes(self, campaign: str, number: int) -> bytes | None:
        sql = "SELECT state FROM entries WHERE originator_id = ? AND originator_version = ?"
        stored: bytes | None = self.value(sql, campaign, number)
        return stored

    def rows(self, sql: str, *parameters: Any) -> list[Any]:
        if cursor := self._open.get():
            return self._fetch(cursor, sql, parameters)
        return self._fetch_alone(sql, parameters)

    def _fetch_alone(self, sql: str, parameters: Sequence[Any]) -> list[Any]:
        raise NotImplementedError

    def unguarded_rows(self, sql: str, parameters: Sequence[Any]) -> list[Any]:
        """Outside any transaction, and without `check_in_place`, which the caller owes unless it writes."""
        return self._fetch_alone(sql, parameters)

    def check_in_place(self) -> None:
        """Raises Replaced if what is open is no longer the database. Other reads and writes do it too."""

    def value(self, sql: str, *parameters: Any) -> Any:
        rows = self.rows(sql, *parameters)
        return rows[0][0] if rows else None

    def run(self, *statements: Statement) -> None:
        with self.transaction():
            self._execute(self._open.get(), statements)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Join every `rows` and `run` of this thread into one transaction."""
        if self._open.get():
            yield
            return
        with self._cursor(write=True) as cursor:
            token = self._open.set(cursor)
            try:
                yield
            finally:
                self._open.reset(token)

    def _cursor(self, write: bool) -> AbstractContextManager[Any]:
        raise NotImplementedError

    def _fetch(self, cursor: Any, sql: str, parameters: Sequence[Any]) -> list[Any]:
        raise NotImplementedError

    def _execute(self, cursor: Any, statements: Sequence[Statement]) -> None:
        raise NotImplementedError

    def has_table(self, name: str) -> bool:
        raise NotImplementedError

    def columns(self, table: str) -> list[str]:
        """Empty if there is no such table."""
        raise NotImplementedError

    def commits(self) -> object:
        """A value that changes with any commit, and perhaps without one. Take it before the data."""
        raise NotImplementedError

    def check_writable(self) -> None:
        """Raises Unavailable unless a write would be taken, and kept."""
        raise NotImplementedError

    def identity(self) -> object:
        """Equal for two ways of naming one database."""
        raise NotImplementedError

    def lock_schema(self) -> None:
        """Keep other processes from migrating, until this transaction ends."""
        raise NotImplementedError

    def lock_campaign(self, campaign: str) -> None:
        """Keep other processes from adding entries, until this transaction ends."""
        raise NotImplementedError

    def lock_key(self, key: int) -> None:
        """Keep others who lock this number waiting, until this transaction ends."""
        raise NotImplementedError

    def freeze(self) -> None:
        """Make the transaction that has just begun read one instant throughout."""
        raise NotImplementedError

    def forget_deleted(self) -> None:
        """Clear deleted prose out of the files, as far as the database allows."""

    def back_up(self, file: Path) -> None:
        raise NotImplementedError

    def close(self) -> None:
        raise NotImplementedError
