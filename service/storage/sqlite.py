"""SQLite, through the eventsourcing library's recorder."""

import logging
import sqlite3
import threading
import time
from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import Any

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder

from service.storage.connections import Connections, copy_checked
from service.storage.database import Database, Statement, inserting
from service.storage.errors import Replaced, StorageError
from service.storage.shared_commits import SharedCommits
from service.storage.wal import LiveConnections

_BACKUP_TIMEOUT_SECONDS = 5
_READERS_SECONDS = 1
_RETRY_SECONDS = 0.2
# Deleting overwrites a row, but not the copies that it left as pages were rearranged. Freed pages are zeroed.
_REWRITE_PROSE = (
    "CREATE TEMP TABLE kept AS SELECT * FROM prose",
    "DELETE FROM prose",
    "INSERT INTO prose SELECT * FROM kept",
    "DROP TABLE kept",
)

_log = logging.getLogger("questledger")


def _execute(cursor: sqlite3.Cursor, statements: Sequence[Statement]) -> None:
    for sql, rows in statements:
        if len(rows) == 1:
            cursor.execute(sql, rows[0])
        else:
            cursor.executemany(sql, rows)


def _commit(connections: Connections, statements: Sequence[Statement]) -> None:
    sql, rows = statements[0]
    if len(statements) == len(rows) == 1:
        connections.write(sql, rows[0])
    else:
        with connections.transaction(commit=True) as cursor:
            _execute(cursor, statements)


class _Recorder(SQLiteAggregateRecorder):
    def __init__(self, connections: Connections) -> None:
        super().__init__(connections, "entries")
        self.commit = SharedCommits(partial(_commit, connections)).run

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        self.commit([inserting(stored_events), *kwargs["statements"]])


class SQLiteFile(Database):
    """Any SQLite file, such as a backup. Opening it changes nothing."""

    dialect = "sqlite"
    clock = "((julianday('now') - 2440587.5) * 86400)"

    def __init__(self, path: Path, connections: Connections | None = None) -> None:
        self.path = path
        self._connections = connections or Connections(path, timeout=_BACKUP_TIMEOUT_SECONDS)
        super().__init__(recorder := _Recorder(self._connections), recorder.commit)

    def _cursor(self, write: bool) -> AbstractContextManager[Any]:
        return self._connections.transaction(commit=write)

    def _fetch(self, cursor: Any, sql: str, parameters: Sequence[Any]) -> list[Any]:
        cursor.row_factory = None
        rows: list[Any] = cursor.execute(sql, parameters).fetchall()
        return rows

    def _fetch_alone(self, sql: str, parameters: Sequence[Any]) -> list[Any]:
        rows = self._connections.fetch(sql, parameters)
        self.check_in_place()
        return rows

    def unguarded_rows(self, sql: str, parameters: Sequence[Any]) -> list[Any]:
        return self._connections.fetch(sql, parameters)

    def _execute(self, cursor: Any, statements: Sequence[Statement]) -> None:
        _execute(cursor, statements)

    def has_table(self, name: str) -> bool:
        return bool(self.rows("SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ?", name))

    def columns(self, table: str) -> list[str]:
        return [name for (name,) in self.rows("SELECT name FROM pragma_table_info(?)", table)]

    def identity(self) -> object:
        found = self.path.stat()
        return found.st_dev, found.st_ino

    def lock_schema(self) -> None:
        """A transaction holds the whole file already."""

    def lock_campaign(self, campaign: str) -> None:
        """A transaction holds the whole file already."""

    def lock_key(self, key: int) -> None:
        """A transaction holds the whole file already."""

    def freeze(self) -> None:
        """A transaction holds the whole file already."""

    def is_sound(self) -> bool:
        return bool(self.value("PRAGMA quick_check(1)") == "ok")

    def forget_deleted(self) -> None:
        self.run(*((sql, [()]) for sql in _REWRITE_PROSE))

    def compact(self) -> None:
        """Write the whole file afresh, so that no table keeps a trace of what was deleted."""
        with self._connections.transaction(commit=True, begin=False) as cursor:
            cursor.execute("VACUUM")

    def back_up(self, file: Path) -> None:
        with self._cursor(write=False) as cursor:
            copy_checked(cursor.connection, file)

    def close(self) -> None:
        self._connections.close()


class SQLite(SQLiteFile):
    """The file that campaigns are played in. It is made if it is missing."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            # The file holds dice seeds and secrets.
            path.touch(mode=0o600)
        self._live = LiveConnections(path)
        self.was_backup = self._live.guard.was_backup
        self._closed = threading.Event()
        self._log_owed = threading.Event()
        self._retrying = threading.Lock()
        super().__init__(path, self._live)

    def commits(self) -> object:
        return self._live.guard.commits()

    def check_in_place(self) -> None:
        self._live.guard.check()

    def check_writable(self) -> None:
        self._live.guard.check_all()

    def forget_deleted(self) -> None:
        try:
            super().forget_deleted()
        except StorageError as error:
            _log.warning("The table of prose could not be written afresh: %s", error)
        self.empty_log()

    def empty_log(self) -> bool:
        """False if a reader prevents it. A thread then keeps trying, so that no writer has to wait."""
        deadline = time.monotonic() + _READERS_SECONDS
        while not self._try_to_empty_log():
            if time.monotonic() > deadline:
                self._log_owed.set()
                if self._retrying.acquire(blocking=False):
                    threading.Thread(target=self._keep_trying, name="erasing", daemon=True).start()
                return False
            time.sleep(0.02)
        return True

    def _try_to_empty_log(self) -> bool:
        try:
            return self._live.empty_log()
        except Replaced:
            # The guard emptied the log when it noticed.
            return True
        except StorageError:
            return False

    def _keep_trying(self) -> None:
        while not self._closed.wait(_RETRY_SECONDS):
            if self._log_owed.is_set():
                self._log_owed.clear()
                if not self._try_to_empty_log():
                    self._log_owed.set()
        self._retrying.release()

    def close(self) -> None:
        if not self._closed.is_set():
            self._closed.set()
            with self._retrying:
                super().close()
