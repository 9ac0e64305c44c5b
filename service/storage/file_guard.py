"""Checking that the SQLite file which a process has open is the one at its path.

A file that is deleted, moved or replaced goes on taking writes through its open handles, and loses them.
"""

import logging
import os
import sqlite3
import threading
from contextlib import suppress
from datetime import date
from io import FileIO
from pathlib import Path
from typing import NoReturn
from weakref import WeakValueDictionary, finalize

from service.storage.backup_folder import place_for
from service.storage.connections import connect, copy_checked, translated
from service.storage.errors import Replaced, StorageError
from service.storage.scratch import atomic_write
from service.storage.untimed import size_if_same

Identity = tuple[int, int]

_log = logging.getLogger("questledger")


def _stat(path: bytes) -> tuple[Identity | None, int, int]:
    """The file's identity, when it was changed, and its size."""
    try:
        found = os.stat(path)
    except (FileNotFoundError, NotADirectoryError):
        return None, 0, 0
    return (found.st_dev, found.st_ino), found.st_mtime_ns, found.st_size


def _start_log(connection: sqlite3.Connection, path: Path) -> bool:
    """Turn the write-ahead log on. False if it was on already."""
    try:
        with translated():
            (mode,) = connection.execute("PRAGMA journal_mode").fetchone()
            connection.execute("PRAGMA journal_mode = WAL")
            # The log is opened by the first read after the change of mode.
            connection.execute("PRAGMA user_version")
    except StorageError as error:
        connection.close()
        raise type(error)(f"{path}: {error}") from error
    return bool(mode != "wal")


class _Header:
    """A process shares one for each file, because closing any handle drops all its locks on the file."""

    def __init__(self, path: str) -> None:
        self._file = FileIO(path)
        self._lock = threading.Lock()
        finalize(self, self._file.close)

    def says_wal(self) -> bool:
        """Backups are not in WAL mode, so this notices one that was copied over the file."""
        with self._lock:
            self._file.seek(18)
            return self._file.read(1) == b"\x02"


_headers: WeakValueDictionary[Identity | None, _Header] = WeakValueDictionary()
_opening = threading.Lock()
"""Keeps a header from being closed while another guard has taken its locks but no share in the header."""


class FileGuard:
    """Holds a connection for as long as the database is open, so that SQLite keeps its files in place."""

    def __init__(self, path: Path) -> None:
        self._path, self._main = path, bytes(path)
        # SQLite keeps its log beside the file that a link leads to.
        self._wal, self._shm = (bytes(path.resolve()) + end for end in (b"-wal", b"-shm"))
        self._lock = threading.Lock()
        self._replaced = False
        self._changed_at = 0
        with _opening:
            self._connection = connect(path, "wal_autocheckpoint = 0", "user_version")
            self.was_backup = _start_log(self._connection, path)
            """Also true of a new file. One that has been served is in WAL mode."""
            self._identity, self._shm_identity = _stat(self._main)[0], _stat(self._shm)[0]
            self._header = _headers[self._identity] = _headers.get(self._identity) or _Header(str(path))
        # On FAT and exFAT a file's number can change as it stops being empty, so we keep a handle to ask.
        self._wal_handle = FileIO(self._wal)
        self._wal_identity: Identity | None = None

    def check(self) -> None:
        """Checks the main file only. The log matters only to a write that is still to begin."""
        identity, changed_at, _ = _stat(self._main)
        if self._replaced or not identity or identity != self._identity:
            self._give_up(overwritten=False)
        elif changed_at != self._changed_at:
            if not self._header.says_wal():
                self._give_up(overwritten=True)
            self._changed_at = changed_at

    def check_all(self) -> int:
        """Checks the log's files too, and gives the log's size."""
        self.check()
        if (size := self._own_log()) is None or _stat(self._shm)[0] != self._shm_identity:
            self._give_up(overwritten=False)
        return size

    def _own_log(self) -> int | None:
        """Its size, if the log at the path is the one that is open."""
        if (size := size_if_same(self._wal, self._wal_identity)) is not None:
            return size
        identity, _, size = _stat(self._wal)
        if identity != self._wal_identity:
            held = os.fstat(self._wal_handle.fileno())
            self._wal_identity = held.st_dev, held.st_ino
        return size if identity and identity == self._wal_identity else None

    def _give_up(self, overwritten: bool) -> NoReturn:
        """This is final: the new file may be half copied, and other workers may not have noticed it."""
        with self._lock:
            if not self._replaced:
                self._replaced = True
                _log.error("%s was deleted, moved or replaced. Start the server again.", self._path)
                try:
                    self._drop_log() if overwritten else self._rescue()
                except (OSError, StorageError) as error:
                    _log.error("What it held could not be saved: %s", error)
        raise Replaced("its file was deleted, moved or replaced while it was in use")

    def _drop_log(self) -> None:
        """Otherwise the next process to open the path would apply the old log to the new file."""
        if self._own_log() is not None:
            os.truncate(self._wal, 0)
            os.unlink(self._wal)
        if _stat(self._shm)[0] == self._shm_identity:
            os.unlink(self._shm)

    def _rescue(self) -> None:
        """Save a backup, as the open handles may be all that is left of the newest entries."""
        with suppress(sqlite3.Error, OSError):
            # This makes a moved file whole. Nobody writes to it any more.
            is_busy, _, _ = self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            if not is_busy:
                self._drop_log()
        # Named by the inode, so that all workers write the same file.
        file = place_for(self._path, "replaced", date.today(), self._identity[1] if self._identity else 0)
        with atomic_write(file) as draft:
            copy_checked(self._connection, draft)
        _log.error("What it held is saved. `questledger restore` lists it.")

    def commits(self) -> object:
        """SQLite's count means something only on one connection, and leaves out that one's own writes."""
        self.check_all()
        with self._lock, translated():
            return self._connection.execute("PRAGMA data_version").fetchall()

    def close(self) -> None:
        if not self._wal_handle.closed:
            with suppress(Replaced):
                self.check_all()
            with self._lock:
                self._replaced = True
                self._wal_handle.close()
                self._connection.close()
            with _opening:
                del self._header
