"""Notices a PostgreSQL that has stopped answering, so that requests fail at once and do not pile up.

A time limit on each query would also end the ones that are only long. So when nothing at all has been
heard for a while, a new connection is tried, and only its failure counts.
"""

import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Any, TypeVar
from weakref import WeakSet

import psycopg
from psycopg import errors
from psycopg_pool import ConnectionPool

from service.storage.prepared import Session

T = TypeVar("T")

_INTERVAL_SECONDS = 0.25
_SILENCE_SECONDS = 1


class Watchdog:
    def __init__(self, pool: ConnectionPool[Any], settings: dict[str, Any]) -> None:
        self.away = False
        self._pool = pool
        self._settings = settings
        self._connections: WeakSet[psycopg.Connection[Any]] = WeakSet()
        self._waiting: dict[psycopg.Connection[Any], float] = {}
        self._heard = monotonic()
        self._lock = threading.Lock()
        self._closed = threading.Event()
        pool.connection_class = self._connection_class()
        threading.Thread(target=self._watch, name="watchdog", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def wait(self, connection: psycopg.Connection[Any], call: Callable[..., T], *arguments: Any) -> T:
        """Make a call that waits for the connection's server. It fails if the server is found to be away."""
        self._waiting[connection] = monotonic()
        try:
            reply = call(*arguments)
        finally:
            with self._lock:
                del self._waiting[connection]
        self._heard = monotonic()
        return reply

    def _connection_class(watchdog) -> type[psycopg.Connection[Any]]:
        class Watched(Session):
            def __init__(self, *arguments: Any, **options: Any) -> None:
                super().__init__(*arguments, **options)
                with watchdog._lock:
                    watchdog._connections.add(self)

            def wait(self, *arguments: Any, **options: Any) -> Any:
                return watchdog.wait(self, partial(super().wait, *arguments, **options))

        return Watched

    def _watch(self) -> None:
        while not self._closed.wait(_INTERVAL_SECONDS):
            if self.away or self._is_silent():
                self.away = not self._responds()
            if self.away:
                self._end_waits()

    def _is_silent(self) -> bool:
        long_ago = monotonic() - _SILENCE_SECONDS
        if self._heard > long_ago:
            return False
        stuck = any(since < long_ago for since in self._waiting.copy().values())
        return stuck or self._pool.get_stats()["requests_waiting"] > 0

    def _responds(self) -> bool:
        asked = monotonic()
        try:
            psycopg.connect(**self._settings).close()
        except errors.ConnectionTimeout:
            return self._heard > asked
        except psycopg.Error:
            # A server that is only out of connections still serves those that it has.
            with self._lock:
                return any(not connection.closed for connection in self._connections)
        return True

    def _end_waits(self) -> None:
        # Under the lock, no waiting connection can close and pass its descriptor on to another.
        with self._lock:
            for connection in self._waiting.copy():
                with (
                    suppress(OSError, psycopg.Error),
                    socket.socket(fileno=socket.dup(connection.fileno())) as line,
                ):
                    line.shutdown(socket.SHUT_RDWR)
