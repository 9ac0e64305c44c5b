"""Routes that add to the journal, and read its history."""

from functools import partial
from typing import Annotated, Literal

from litestar import Response, get, post
from litestar.params import FromPath, QueryParameter

from domain.core.command import Command
from projections.entries import EntryView, Sealed
from service.api.calls import Http, authenticate, in_thread, read
from service.api.direct import directly
from service.api.methods import with_options
from service.api.parameters import Paged, Wanted, address, choices, chosen
from service.api.shapes import ShownEvent
from service.api.writes import submit
from service.auth.access import Access, Reply
from service.commands.actions import SEND
from service.commands.uploads.commands import homebrew_upload
from service.queries import changes, entries, history, sessions
from service.queries.changes import ChangedEntries
from service.queries.paging import Page
from service.queries.sessions import SessionReport, SessionView

Order = Literal["oldest", "newest"]


@post("/entries", body=Command, middleware=[directly])
async def send_command(request: Http) -> Response[EntryView]:
    """Send a command."""
    return await submit(request, SEND)


@post("/homebrew", body=str)
async def define_file(
    request: Http,
    kind: Annotated[str, QueryParameter(description="What the rows of a CSV file are.")] = "item",
) -> Response[EntryView]:
    """Load a TOML or CSV file of the GM's own catalogue entries, as one `define` command."""
    access = await in_thread(request, authenticate)
    return await submit(request, SEND, partial(homebrew_upload, access, kind=kind))


@get("/entries")
async def list_entries(request: Http, paging: Paged) -> Response[Page[EntryView | Sealed]]:
    """The journal as recorded: original events, with today's status."""
    return await read(request, entries.list_entries, paging)


@get("/entries/{entry:str}")
async def get_entry(request: Http, entry: FromPath[str]) -> Response[EntryView | Sealed]:
    """One entry as recorded."""
    return await read(request, lambda access: entries.get_entry(access, address(entry)))


@get("/entries/{entry:str}/events")
async def list_entry_events(request: Http, entry: FromPath[str], paging: Paged) -> Response[Page[ShownEvent]]:
    """One entry's events as recorded."""
    return await read(request, lambda access: history.list_entry_events(access, address(entry), paging))


@get("/events")
async def list_events(
    request: Http,
    wanted: Wanted,
    paging: Paged,
    order: Annotated[str, choices(Order, description="Which come first.")] = "oldest",
) -> Response[Page[ShownEvent]]:
    """Events as corrected."""

    def job(access: Access) -> Reply:
        newest = chosen(order, Order, "order") == "newest"
        return (history.list_newest_events if newest else history.list_events)(access, wanted, paging)

    return await read(request, job)


@get("/changes")
async def list_changes(
    request: Http,
    paging: Paged,
    after: Annotated[
        int, QueryParameter(ge=0, le=10**12, description="The `head` of the copy. 0 gives everything.")
    ] = 0,
) -> Response[ChangedEntries]:
    """Each entry whose events are not what they were after an earlier entry, with all its events now."""
    return await read(request, changes.list_changes, after, paging)


@get("/sessions")
async def list_sessions(request: Http, paging: Paged) -> Response[Page[SessionView]]:
    """Game sessions."""
    return await read(request, sessions.list_sessions, paging)


@get("/sessions/{session:int}")
async def report_session(request: Http, session: FromPath[int]) -> Response[SessionReport]:
    """A game session in brief."""
    return await read(request, sessions.report_session, session)


@get("/sessions/{session:int}/replay")
async def replay_session(
    request: Http, session: FromPath[int], paging: Paged
) -> Response[Page[EntryView | Sealed]]:
    """A game session's entries as corrected, each with the changes that it made."""
    return await read(request, sessions.replay_session, session, paging)


ROUTES = with_options(
    [
        send_command,
        define_file,
        list_entries,
        get_entry,
        list_entry_events,
        list_events,
        list_changes,
        list_sessions,
        report_session,
        replay_session,
    ]
)
