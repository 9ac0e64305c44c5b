"""The path of a command: authenticate, parse, queue, execute, render."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from functools import partial
from typing import Any, Generic

from litestar import Response
from msgspec import Struct
from msgspec.structs import replace

from domain.core.table import K
from service.api.calls import Http, authenticate, body_of, idempotency_key, in_thread, respond, service_of
from service.api.preconditions import expected_head, require_current
from service.auth.access import Access, Reply
from service.auth.members import spelling
from service.commands.actions import Action
from service.commands.requests import parse_json, read_request
from service.journal.requests import Conditions, Request


class _Posted(Struct, Generic[K], frozen=True):
    action: Action[K]
    body: bytes
    decode: Callable[[bytes], Any] = parse_json
    from_path: Mapping[str, Any] = {}
    """Fields of the command that the URL supplies."""


async def submit(
    request: Http, action: Action[K], decode: Callable[[bytes], Any] = parse_json, **from_path: Any
) -> Response[Any]:
    """Carry out a command that makes an entry.

    Writers queue on the event loop, so that one busy campaign cannot use up the threads. With nobody ahead,
    all the steps share one trip to a thread. Otherwise it is parsed first, so that a refusal need not wait.
    """
    posted = _Posted(action, await body_of(request), decode, from_path)
    queue = service_of(request).queues.setdefault(request.path_params["campaign"], asyncio.Lock())
    if not queue.locked():
        async with queue:
            return respond(await in_thread(request, _parse_and_execute, posted), 201)
    parsed = await in_thread(request, _parse_before_waiting, posted)
    async with queue:
        return respond(await in_thread(request, _execute_after_waiting, action, parsed), 201)


async def dry_run(request: Http, action: Action[K]) -> Response[Any]:
    """Carry out a command that stores nothing, and so needs no place in the queue."""
    return respond(await in_thread(request, _try_out, _Posted(action, await body_of(request))))


def _parse_and_execute(request: Http, posted: _Posted[K]) -> Reply | Future[Reply]:
    try:
        access = authenticate(request, to_write=True)
        return _execute(request, access, posted.action, _parse(request, access, posted))
    except Exception:
        # A file that has been replaced is no ground for a refusal.
        service_of(request).store.database.check_in_place()
        raise


def _parse_before_waiting(request: Http, posted: _Posted[K]) -> Request[K]:
    return _parse(request, authenticate(request), posted)


def _execute_after_waiting(request: Http, action: Action[K], parsed: Request[K]) -> Reply | Future[Reply]:
    """The token and the preconditions are checked again, because either may have lapsed during the wait."""
    access = authenticate(request)
    return _execute(request, access, action, replace(parsed, conditions=_conditions(request, access)))


def _try_out(request: Http, posted: _Posted[K]) -> Reply | Future[Reply]:
    access = authenticate(request)
    require_current(request.headers, access)
    return _execute(request, access, posted.action, _parse(request, access, posted))


def _parse(request: Http, access: Access, posted: _Posted[K]) -> Request[K]:
    access.require_sender()
    raw, journal = posted.decode(posted.body), access.journal
    if posted.from_path and isinstance(raw, dict):
        raw |= posted.from_path
    conditions = _conditions(request, access)
    return read_request(journal.ruleset, raw, posted.action.kind, conditions, partial(spelling, journal))


def _conditions(request: Http, access: Access) -> Conditions:
    key, head = idempotency_key(request), expected_head(request.headers, access)
    return Conditions(key, head, access.via, access.fingerprint)


def _execute(request: Http, access: Access, action: Action[K], parsed: Request[K]) -> Reply | Future[Reply]:
    return service_of(request).jobs.start(action.effort(access, parsed), action.run, access, parsed)
