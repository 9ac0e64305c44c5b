"""Noticing that the server is to stop, and finishing the requests whose jobs are under way.

Uvicorn waits for open responses before it tells the application, and a stream never ends by itself.
"""

import asyncio
import signal
import threading
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from types import FrameType
from typing import Any

_REPLY_SECONDS = 3

_late: dict[asyncio.Task[Any], asyncio.Future[Any]] = {}
"""Requests that outlasted the grace period, and their jobs."""


@contextmanager
def on_stop_signal(callback: Callable[[], None]) -> Iterator[None]:
    """Call back on the event loop, as well as whatever the server does with the signal."""
    loop = asyncio.get_running_loop()
    # Only the main thread can listen.
    signals = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    servers = {int(number): handler for number in signals if callable(handler := signal.getsignal(number))}

    def handle(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(callback)
        servers[number](number, frame)

    for number in servers:
        signal.signal(number, handle)
    try:
        yield
    finally:
        for number, handler in servers.items():
            signal.signal(number, handler)


async def _result(job: Any) -> Any:
    while isinstance(job, Future):
        job = await asyncio.wrap_future(job)
    return job


async def wait_for_job(job: Any) -> Any:
    """Wait for a job in a thread, and for the one in a child process that it may give.

    Uvicorn cancels a request when the grace period ends. A job that has begun will store its entry all the
    same, so its sender must get the real reply.
    """
    try:
        while isinstance(job, Future):
            job = await asyncio.wrap_future(job)
        return job
    except asyncio.CancelledError:
        if job.cancel():
            raise
        return await see_through(_result(job))


async def see_through(rest: Awaitable[Any]) -> Any:
    """For a request that has been cancelled, and must go on waiting."""
    request = asyncio.current_task()
    assert request
    request.uncancel()
    request.add_done_callback(lambda _: _late.pop(request, None))
    _late[request] = asyncio.ensure_future(rest)
    return await _late[request]


async def finish_late_requests() -> None:
    """Call it before the database is closed."""
    await asyncio.sleep(0)  # Lets the cancelled tasks run, and add themselves to `_late`.
    if late := dict(_late):
        await asyncio.wait(late.values())
        await asyncio.wait(late.keys(), timeout=_REPLY_SECONDS)
