"""Routes that make campaigns and tokens, and move campaigns in and out."""

import errno
import hashlib
import tempfile
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

from litestar import Response, delete, get, post, put
from litestar.params import FromPath, QueryParameter
from litestar.response import Stream

from domain.campaign.founding import CreateCampaign
from domain.core.ids import plain_id
from domain.core.reading import Reader
from service.api.calls import (
    Chunks,
    Http,
    admit_admin,
    body_of,
    call,
    in_turns,
    json_response,
    off_loop,
    respond,
    service_of,
    tagged,
)
from service.api.keys import keyed
from service.api.methods import with_options
from service.api.parameters import Paged
from service.auth import tokens
from service.auth.access import Access, Reply
from service.auth.invitations import inviting
from service.auth.tokens import IssuedToken, Links, TokenRequest
from service.commands.receipts import found_once, founded_before, issue_once
from service.commands.requests import parse_json
from service.commands.sending import Founded, create
from service.queries.paging import Page, page_of
from service.storage.errors import DiskFull
from service.storage.tables.tokens import TokenView
from service.transfer.copying import ForkRequest, fork
from service.transfer.exports import export
from service.transfer.imports import UPLOAD_PREFIX, import_file

MOST_IMPORT_BYTES = 2 * 1024**3
_BYTES_AN_EVENT = 100


@post("/v1/campaigns", body=CreateCampaign, keyed=True)
async def create_campaign(request: Http) -> Response[Founded]:
    """Create a campaign. Needs the admin token."""
    await admit_admin(request)
    store, raw = service_of(request).store, parse_json(await body_of(request))
    once = keyed(request, None, Reader({}).read(raw, CreateCampaign))
    return json_response(await off_loop(found_once, store, once, create, store, raw), 201)


@contextmanager
def _upload() -> Iterator[Path]:
    try:
        with tempfile.TemporaryDirectory(prefix=UPLOAD_PREFIX) as folder:
            yield Path(folder) / "import.jsonl"
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise DiskFull(f"{tempfile.gettempdir()}: {error.strerror}") from error
        raise


@post("/v1/campaigns/import", body=bytes, keyed=True)
async def import_campaign(
    request: Http,
    rename: Annotated[
        bool, QueryParameter(description="Add “(imported)” to a name that is in use here.")
    ] = False,
) -> Response[Founded]:
    """Verify a GM's export, and store it as a new campaign. Needs the admin token."""
    await admit_admin(request)
    service, digest = service_of(request), hashlib.sha256()
    with _upload() as path:
        with path.open("wb") as file:
            async for chunk in Chunks(request, MOST_IMPORT_BYTES, "2 GB"):
                await off_loop(file.write, chunk)
                digest.update(chunk)
        effort = path.stat().st_size // _BYTES_AN_EVENT
        store, once = service.store, keyed(request, None, digest.hexdigest())
        job = found_once, store, once, import_file, store, path, None, rename
        return json_response(await off_loop(service.jobs.start, effort, *job), 201)


@get("/export", media_type="application/jsonl")
async def export_campaign(request: Http) -> Stream:
    """The journal as JSON Lines. A player's or reader's holds the public parts only."""
    access, head = await call(request, lambda access: (access, access.journal.newest()), conditional=True)
    called = access.journal.name
    plain, exact = plain_id(called) or "campaign", quote(called, safe="")
    saved_as = f"attachment; filename=\"{plain}.jsonl\"; filename*=UTF-8''{exact}.jsonl"
    headers = tagged(head) | {"Content-Disposition": saved_as}
    lines = in_turns(request, export(access.journal, head, access.viewer.sees_all))
    return Stream(lines, media_type="application/jsonl", headers=headers)


@post("/forks", body=ForkRequest, tagged=False, keyed=True)
async def fork_campaign(request: Http) -> Response[Founded]:
    """Copy the campaign at an entry, with dice seeds and tokens of its own."""
    service, body = service_of(request), await body_of(request)

    def job(access: Access) -> Founded | Future[Founded]:
        access.require_direct_gm("fork a campaign")
        asked = Reader({}).read(parse_json(body), ForkRequest)
        store, once = service.store, keyed(request, access, asked)
        if founded := founded_before(store, once):
            return founded
        effort = access.journal.story(access.journal.newest()).events_since(1)
        return service.jobs.start(effort, found_once, store, once, fork, access, store, asked)

    return json_response(await call(request, job), 201)


@post("/tokens", body=TokenRequest, tagged=False, keyed=True, problems=(409,))
async def create_token(request: Http) -> Response[IssuedToken]:
    """Make a token. It is shown once."""
    body = await body_of(request)

    def job(access: Access) -> IssuedToken:
        access.require_direct_gm("make tokens")
        asked = Reader({}).read(parse_json(body), TokenRequest)
        return issue_once(access.journal, keyed(request, access, asked), inviting(access.journal, asked))

    return json_response(await call(request, job), 201)


@get("/tokens", conditional=False)
async def list_tokens(request: Http, paging: Paged) -> Response[Page[TokenView]]:
    """Who holds tokens."""

    def job(access: Access) -> Reply:
        access.require_direct_gm("list tokens")
        return page_of(access, tokens.tokens(access.journal), paging, access.journal.newest())

    return respond(await call(request, job))


@put("/tokens/{token:str}/members", body=Links, tagged=False)
async def link_members(request: Http, token: FromPath[str]) -> Response[TokenView]:
    """Say which members a bot's token acts for."""
    body = await body_of(request)

    def job(access: Access) -> TokenView:
        access.require_direct_gm("link members to a bot")
        return tokens.link(access.journal, token, Reader({}).read(parse_json(body), Links).members)

    return json_response(await call(request, job))


@delete("/tokens/{token:str}")
async def revoke_token(request: Http, token: FromPath[str]) -> None:
    """Revoke a token, by its id."""

    def job(access: Access) -> None:
        access.require_direct_gm("revoke tokens")
        tokens.revoke(access.journal, token)

    await call(request, job)


OPEN_ROUTES = [create_campaign, import_campaign]
ROUTES = with_options([export_campaign, fork_campaign, create_token, list_tokens, link_members, revoke_token])
