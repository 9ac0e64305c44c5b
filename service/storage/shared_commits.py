"""Writers who are waiting for a SQLite file share one commit, and so one sync."""

import threading
from collections import deque
from collections.abc import Callable, Sequence

from msgspec import Struct

from service.storage.database import Statement
from service.storage.errors import Rejected


class _Write(Struct):
    statements: Sequence[Statement]
    is_over: bool = False
    error: BaseException | None = None


class SharedCommits:
    """Nobody waits for company, and nobody is answered before the commit that holds their write is synced."""

    def __init__(self, commit: Callable[[Sequence[Statement]], None]) -> None:
        self._commit = commit
        self._waiting: deque[_Write] = deque()
        self._committing = threading.Lock()

    def run(self, statements: Sequence[Statement]) -> None:
        if not self._waiting and self._committing.acquire(blocking=False):
            try:
                self._commit(statements)
            finally:
                self._committing.release()
            return
        self._waiting.append(own := _Write(statements))
        with self._committing:
            if not own.is_over:
                self._store([self._waiting.popleft() for _ in range(len(self._waiting))])
        if own.error:
            raise own.error

    def _store(self, writes: list[_Write]) -> None:
        failure = None
        try:
            self._commit([statement for write in writes for statement in write.statements])
        except BaseException as error:
            failure = error
        for write in writes:
            if isinstance(failure, Rejected) and len(writes) > 1:
                # One was refused, which is no fault of the others.
                self._store([write])
            else:
                write.is_over, write.error = True, failure
