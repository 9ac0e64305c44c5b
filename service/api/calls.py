"""What every route does with a request: check its token, read its body, and work off the event loop."""

import asyncio
import hmac
import re
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, Self, TypeAlias, TypeVar
from urllib.parse import unquote
from weakref import WeakValueDictionary

import litestar
import msgspec
from litestar import Response
from msgspec import Struct, field
from msgspec.structs import replace

from domain.core.abandonment import Abandoned
from domain.refusal import Forbidden, Malformed
from service.api.cookies import HOST, SEAT, token_in_cookie
from service.api.hanging_up import caller_of
from service.api.preconditions import is_known, refuse_tags, require_current
from service.api.problems import NotModified, TooLarge
from service.api.queries import check_query
from service.auth.access import Access, Reply
from service.auth.tokens import Unauthorised, admit, require_admin
from service.campaign_store import CampaignStore, Unindexed
from service.commands.receipts import was_carried_out
from service.jobs.pool import JobPool
from service.jobs.shares import Share, Shares
from service.jobs.threads import Threads, Trip
from service.journal.blocks import DamagedIndex
from service.journal.requests import Stale
from service.live.shutdown import see_through, wait_for_job

MOST_BODY_BYTES = 1024 * 1024
_MOST_READS = 24
_QUESTIONS = ("/odds", "/drafts", "/choices", "/formulas")
"""The routes that are posted to, and store nothing."""

T = TypeVar("T")
Http: TypeAlias = litestar.Request[Any, Any, Any]


def _shares_of_threads() -> Shares:
    return Shares(
        "reads", token=Share(2, 1_000), campaign=Share(4, 2_000), everyone=Share(_MOST_READS, 5_000)
    )


class Service(Struct):
    store: CampaignStore
    jobs: JobPool
    admin_token: str | None
    host_key: str | None = None
    """`serve` prints it for whoever started the server. It works until the server stops."""
    queues: "WeakValueDictionary[str, asyncio.Lock]" = field(default_factory=WeakValueDictionary)
    reads: Shares = field(default_factory=_shares_of_threads)


_readers = Threads(_MOST_READS, "read")
_late_readers = ThreadPoolExecutor(_MOST_READS, "late read")
"""For those that wait for their turn, which can come in any thread."""
_threads = Threads(32, "request")
"""For all but reads. Writes queue by campaign before they take one."""


async def _outcome(trip: Trip) -> Any:
    await trip.over.wait()
    return await wait_for_job(trip.result())


async def off_loop(job: Callable[..., T | Future[T]], *arguments: Any, threads: Threads = _threads) -> T:
    """Call `job` in a thread. If it hands its work to a child, wait for that without holding the thread."""
    threads.start(trip := Trip(job, arguments))
    result: T
    try:
        await trip.over.wait()
    except asyncio.CancelledError:
        if threads.withdraw(trip):
            raise
        result = await see_through(_outcome(trip))
    else:
        result = await wait_for_job(trip.result())
    return result


def service_of(request: Http) -> Service:
    service: Service = request.app.state.service
    return service


def token_of(request: Http, cookie: str) -> str:
    given = request.headers.get("authorization")
    if given is None and (kept := token_in_cookie(request, cookie)):
        return unquote(kept)
    scheme, _, token = (given or "").strip().partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Unauthorised("Send your token in the header `Authorization: Bearer TOKEN`.")
    return token.strip()


def _campaign_and_token(request: Http) -> tuple[str, str]:
    campaign = request.path_params["campaign"]
    return campaign, token_of(request, SEAT + campaign)


def _only_reads(request: Http) -> bool:
    return request.method in ("GET", "HEAD") or request.scope["path_template"].endswith(_QUESTIONS)


def access_of(request: Http, at_once: bool = False) -> Access:
    query: Mapping[str, str] = request.query_params if request.scope["query_string"] else {}
    if query.get("view", "public") != "public":
        raise Malformed("`view` can only be `public`. Leave it out for the token's own view.")
    campaign, token = _campaign_and_token(request)
    access = admit(service_of(request).store, token, campaign, query.get("as"), at_once)
    if access.onlooker and not _only_reads(request):
        raise Forbidden(f"You are seeing the table as {access.member} does. Go back to the GM's view to act.")
    return replace(access, public=True) if "view" in query else access


def is_host_key(request: Http, given: str | None) -> bool:
    key = service_of(request).host_key
    return bool(key and given and hmac.compare_digest(key.encode(), given.encode()))


def require_host(request: Http) -> None:
    service, token = service_of(request), token_of(request, HOST)
    if not is_host_key(request, token):
        require_admin(service.store, token, service.admin_token)


async def admit_admin(request: Http) -> None:
    await off_loop(require_host, request)
    refuse_tags(request.headers)


class Chunks:
    """A body as it arrives. Litestar's own stream is a generator, which the event loop has to track."""

    def __init__(self, request: Http, limit: int, spoken_limit: str) -> None:
        self._receive, self._room, self._spoken_limit, self._more = request.receive, limit, spoken_limit, True
        if (declared := request.headers.get("content-length", "")).isdigit() and int(declared) > limit:
            raise self._too_large()

    def _too_large(self) -> TooLarge:
        return TooLarge(f"The body is larger than {self._spoken_limit}.")

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> bytes:
        if not self._more:
            raise StopAsyncIteration
        message = await self._receive()
        if message["type"] != "http.request":
            raise Abandoned
        chunk, self._more = message.get("body", b""), message.get("more_body", False)
        self._room -= len(chunk)
        if self._room < 0:
            raise self._too_large()
        return chunk


async def body_of(request: Http) -> bytes:
    return b"".join([chunk async for chunk in Chunks(request, MOST_BODY_BYTES, "1 MB")])


def idempotency_key(request: Http) -> str | None:
    key = request.headers.get("idempotency-key")
    if key is not None and not re.fullmatch(r"[ -~]{1,255}", key):
        raise Malformed("An Idempotency-Key is 1 to 255 printable ASCII characters.")
    return key


def _check_current(request: Http, access: Access) -> None:
    """A repeat of a request that was carried out gets its reply, even if the campaign has moved on."""
    try:
        require_current(request.headers, access)
    except Stale:
        key = idempotency_key(request) if request.route_handler.opt.get("keyed") else None
        if key is None or not was_carried_out(access.journal, access.member, key):
            raise


def json_response(value: object, status: int = 200) -> Response[Any]:
    return Response(msgspec.json.encode(value), status_code=status, media_type="application/json")


def respond(reply: Reply, status: int = 200) -> Response[Any]:
    return Response(reply.json, status_code=status, media_type="application/json", headers=tagged(reply.head))


def tagged(head: int) -> dict[str, str]:
    # The tag is the same for every role, so no shared cache may keep the body.
    return {"ETag": f'"{head}"', "Cache-Control": "private, no-cache", "Vary": "Authorization"}


def _check_fresh(request: Http, access: Access) -> None:
    if access.renumbered:
        return
    # With a cookie, the browser's cached copy may be another member's.
    if "authorization" in request.headers and is_known(request.headers, head := access.newest or 0):
        raise NotModified(tagged(head))


def authenticate(request: Http, to_write: bool = False) -> Access:
    """Call it first in a step of `in_thread`. A write sees for itself that the database is in place."""
    if not to_write:
        service_of(request).store.database.check_in_place()
    access = access_of(request, at_once=True)
    check_query(request)
    return access


async def _read_in_turn(job: Callable[..., T | Future[T]], request: Http, *arguments: Any) -> T:
    reads, holder = service_of(request).reads, _campaign_and_token(request)

    places = [holder]

    def leave() -> None:
        if places:
            reads.leave_place(*places.pop())

    def read_and_leave() -> T | Future[T]:
        """It does not keep its place while a child works for it."""
        try:
            return caller.run(job, request, *arguments)
        finally:
            leave()

    with caller_of(request) as caller:
        if reads.take_free_place(*holder):
            try:
                return await off_loop(read_and_leave, threads=_readers)
            finally:
                # It may never have begun.
                leave()
        begin = partial(_late_readers.submit, caller.run, job, request, *arguments)
        result: T = await wait_for_job(reads.submit(*holder, begin, caller))
    return result


async def in_turns(request: Http, parts: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Each part of a download waits for its turn, like any other read."""
    begin, reads = partial(_late_readers.submit, next, parts, None), service_of(request).reads
    submit = partial(reads.submit, *_campaign_and_token(request), begin, refusable=False)
    while (part := await asyncio.wrap_future(submit())) is not None:
        yield part


async def in_thread(request: Http, step: Callable[..., T | Future[T]], *arguments: Any) -> T:
    """Call `step(request, *arguments)` off the event loop. If it needs a new index, make one and retry."""
    is_read = _only_reads(request) or request.scope["path_template"].endswith("/preview")
    run = _read_in_turn if is_read else off_loop
    rebuilt = False
    while True:
        try:
            return await run(step, request, *arguments)
        except Unindexed:
            await off_loop(service_of(request).jobs.reindex, request.path_params["campaign"])
        except DamagedIndex:
            if rebuilt:
                raise
            await off_loop(service_of(request).jobs.reindex, request.path_params["campaign"], True)
            rebuilt = True


def _check_and_run(request: Http, job: Callable[[Access], T], conditional: bool) -> T:
    access = authenticate(request)
    if conditional:
        _check_fresh(request, access)
    elif request.method != "GET":
        _check_current(request, access)
    return job(access)


async def call(request: Http, job: Callable[[Access], T | Future[T]], conditional: bool = False) -> T:
    """Run a job that makes no entry. `conditional` is for a reply that changes only with a new entry."""
    result: T = await in_thread(request, _check_and_run, job, conditional)
    return result


async def read(request: Http, job: Callable[..., Reply | Future[Reply]], *arguments: Any) -> Response[Any]:
    return respond(await call(request, lambda access: job(access, *arguments), request.method == "GET"))
