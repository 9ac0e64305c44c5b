"""Threads for work that the event loop waits for.

The standard library's pool takes a dozen locks for each job, wakes two threads for it, and uses the one that
has been idle longest, whose memory is coldest. That was a tenth of an ordinary command's cost.
"""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any


class Trip:
    """One call, made in a thread. Create it on the event loop."""

    __slots__ = ("_arguments", "_error", "_job", "_result", "loop", "over")

    def __init__(self, job: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        self._job, self._arguments = job, arguments
        self._error: BaseException | None = None
        self.loop, self.over = asyncio.get_running_loop(), asyncio.Event()

    def run(self) -> None:
        try:
            self._result = self._job(*self._arguments)
        except BaseException as error:
            self._error = error

    def result(self) -> Any:
        if self._error is None:
            return self._result
        try:
            raise self._error
        finally:
            # The error's traceback holds this object, and would make a cycle of all that the job held.
            self._error = None


class Threads:
    def __init__(self, most: int, name: str) -> None:
        self._unstarted, self._name = most, name
        self._lock = threading.Lock()
        self._idle: list[SimpleQueue[Trip]] = []
        self._waiting: deque[Trip] = deque()

    def start(self, trip: Trip) -> None:
        """If every thread is busy, trips wait in the order that they came."""
        with self._lock:
            if not self._idle and self._unstarted:
                inbox: SimpleQueue[Trip] = SimpleQueue()
                threading.Thread(target=self._work, args=(inbox,), name=self._name, daemon=True).start()
                self._unstarted -= 1
                self._idle.append(inbox)
            if self._idle:
                self._idle.pop().put(trip)
            else:
                self._waiting.append(trip)

    def withdraw(self, trip: Trip) -> bool:
        """False if a thread has it already."""
        with self._lock, suppress(ValueError):
            self._waiting.remove(trip)
            return True
        return False

    def _work(self, inbox: SimpleQueue[Trip]) -> None:
        while True:
            self._make(inbox.get(), inbox)

    def _make(self, trip: Trip, inbox: SimpleQueue[Trip]) -> None:
        trip.run()
        # Before the loop hears, so that the sender's next request finds this thread free.
        with self._lock:
            if self._waiting:
                inbox.put(self._waiting.popleft())
            else:
                self._idle.append(inbox)
        try:
            trip.loop.call_soon_threadsafe(trip.over.set)
        except RuntimeError:
            # The loop has closed, so nobody is waiting.
            return
