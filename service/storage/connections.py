"""Connections to a SQLite file, lent one transaction at a time."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

from eventsourcing.sqlite import SQLiteDatastore

from service.storage.errors import DamagedFile, DiskFull, Unavailable, ours

TIMEOUT_SECONDS = 30
# On macOS a sync reaches the drive only with `fullfsync`, which covers checkpoints too.
_PRAGMAS = "synchronous = FULL", "fullfsync = ON", "foreign_keys = ON", "secure_delete = ON"
_NO_ROOM = sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE
_DAMAGE = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB


@contextmanager
def translated() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise _translation(error) from error


def _translation(error: sqlite3.Error) -> Exception:
    code = getattr(error, "sqlite_errorcode", 0)
    if code in _NO_ROOM:
        return DiskFull(error)
    if code & 0xFF in _DAMAGE:
        return DamagedFile(error)
    return ours(error)


def connect(path: Path, *pragmas: str, timeout: float = TIMEOUT_SECONDS) -> sqlite3.Connection:
    """It never makes the file."""
    uri = f"file:{quote(bytes(path), safe='')}?mode=rw"
    connection = None
    try:
        connection = sqlite3.connect(
            uri, timeout=timeout, isolation_level=None, check_same_thread=False, uri=True
        )
        for pragma in (*_PRAGMAS, *pragmas):
            connection.execute(f"PRAGMA {pragma}")
    except sqlite3.Error as error:
        if connection:
            connection.close()
        raise type(_translation(error))(f"{path}: {error}") from error
    return connection


def copy_checked(source: sqlite3.Connection, file: Path) -> None:
    """Into one new file with no write-ahead log, so that reading it changes nothing."""
    file.touch(mode=0o600, exist_ok=False)
    with translated(), closing(connect(file)) as copy:
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
        (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise DamagedFile(verdict)


class Connections(SQLiteDatastore):
    """The inherited pool is slow, lets a waiting writer block readers, and caches one statement."""

    originator_id_type = "text"

    def __init__(self, path: Path, *pragmas: str, timeout: float = TIMEOUT_SECONDS) -> None:
        self._path = path
        self._pragmas = pragmas
        self._timeout = timeout
        # A stack, because a connection keeps its cached pages only while no other one writes.
        self._idle: list[sqlite3.Connection] = []
        # SQLite's own lock is waited for by sleeping, so this process's writers queue here first.
        self._writing = threading.Lock()

    def _connect(self) -> sqlite3.Connection:
        connection = connect(self._path, *self._pragmas, timeout=self._timeout)
        connection.row_factory = sqlite3.Row
        return connection

    def _prepare(self, cursor: sqlite3.Cursor) -> None:
        """Runs before each write, and may raise."""

    def _finish(self) -> None:
        """Runs after each transaction, and may raise."""

    def _take(self) -> sqlite3.Connection:
        try:
            return self._idle.pop()
        except IndexError:
            return self._connect()

    def _take_to_write(self) -> sqlite3.Connection:
        connection = self._take()
        if not self._writing.acquire(timeout=self._timeout):
            self._idle.append(connection)
            raise Unavailable("database is locked")
        return connection

    def _give_back(self, cursor: sqlite3.Cursor) -> None:
        # While a cursor holds a statement, a closed connection lives on, and keeps its lock.
        cursor.close()
        if cursor.connection.in_transaction:
            # Closing rolls back, and cannot fail as ROLLBACK can.
            cursor.connection.close()
        else:
            self._idle.append(cursor.connection)

    def fetch(self, sql: str, parameters: Sequence[Any]) -> list[Any]:
        """One query alone. Every request makes one, so it does without the cost of `transaction`."""
        cursor = self._take().cursor()
        cursor.row_factory = None
        try:
            return cursor.execute(sql, parameters).fetchall()
        except sqlite3.Error as error:
            raise _translation(error) from error
        finally:
            self._give_back(cursor)

    def write(self, sql: str, parameters: Sequence[Any]) -> None:
        """One statement alone, as an ordinary command is. SQLite makes a transaction of it."""
        cursor = self._take_to_write().cursor()
        try:
            self._prepare(cursor)
            cursor.execute(sql, parameters)
        except sqlite3.Error as error:
            raise _translation(error) from error
        finally:
            self._give_back(cursor)
            self._writing.release()
        self._finish()

    @contextmanager
    def transaction(self, *, commit: bool, begin: bool = True) -> Iterator[Any]:
        """Without `begin`, a writer only takes this process's lock, and runs its own transactions."""
        cursor = (self._take_to_write() if commit else self._take()).cursor()
        try:
            if commit and begin:
                self._prepare(cursor)
                cursor.execute("BEGIN IMMEDIATE")
            yield cursor
            if commit and begin:
                cursor.execute("COMMIT")
        except sqlite3.Error as error:
            raise _translation(error) from error
        finally:
            self._give_back(cursor)
            if commit:
                self._writing.release()
        self._finish()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()
