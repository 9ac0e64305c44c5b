"""A SQLite file in use: its write-ahead log, and the checkpoints that empty it.

Up to SQLite 3.51.2, a checkpoint that starts as another connection restarts the log can lose pages
(sqlite.org/wal.html, "The WAL-Reset Bug"). Python brings its own SQLite, so we rule the race out: SQLite's
own checkpoints are off, and ours run while a second connection holds the write lock. FULL and TRUNCATE would
not do, because they go on without that lock when it is busy.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from service.storage.connections import Connections
from service.storage.errors import StorageError
from service.storage.file_guard import FileGuard

LOG_BYTES = 4_000_000
"""A longer log is checkpointed, and cut back to this when it restarts."""

_LIMIT = f"journal_size_limit = {LOG_BYTES}"
_HEADERS = 32 + 24


class LiveConnections(Connections):
    def __init__(self, path: Path) -> None:
        super().__init__(path, "wal_autocheckpoint = 0", _LIMIT)
        self.guard = FileGuard(path)

    def _connect(self) -> sqlite3.Connection:
        self.guard.check_all()
        return super()._connect()

    def _prepare(self, cursor: sqlite3.Cursor) -> None:
        if self.guard.check_all() > LOG_BYTES:
            cursor.execute("BEGIN IMMEDIATE")
            # On a full disk the log may still have room.
            with suppress(sqlite3.Error, StorageError):
                self._checkpoint()
            # Only a transaction that starts after the checkpoint can restart the log.
            cursor.execute("COMMIT")

    def _finish(self) -> None:
        # A log that went during this write shares the fate of one that goes just after: it is rescued.
        self.guard.check()

    def _checkpoint(self) -> bool:
        """The caller holds the write lock. It waits for no reader, and is False if one held it back."""
        self.guard.check_all()
        ((busy, frames, copied),) = self.fetch("PRAGMA wal_checkpoint(PASSIVE)", ())
        return not busy and bool(frames == copied)

    def empty_log(self) -> bool:
        """False if a reader still needs it."""
        with self.transaction(commit=True, begin=False) as cursor:
            cursor.execute("BEGIN IMMEDIATE")
            is_copied = self._checkpoint()
            cursor.execute("COMMIT")
            if not is_copied:
                return False
            with closing(self._connect()) as cutter:
                # A write of one page restarts the log, which is then cut off after that page.
                cutter.execute("PRAGMA journal_size_limit = 0")
                cutter.execute("PRAGMA user_version = 0")
                size = self.guard.check_all()
                return bool(size <= _HEADERS + cutter.execute("PRAGMA page_size").fetchone()[0])

    def close(self) -> None:
        super().close()
        self.guard.close()

    def __del__(self) -> None:
        """The inherited one calls `close`, which takes locks, from wherever the collector happens to run."""
