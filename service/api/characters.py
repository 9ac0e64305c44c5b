"""Routes about characters."""

from functools import partial
from typing import Annotated, Any, TypeAlias

from litestar import Response, get, post
from litestar.params import FromPath, QueryParameter

from domain.campaign.characters.creation import NewCharacter
from domain.core.audience import Sender
from domain.core.command import Command
from domain.core.reading import Reader
from domain.core.rolls import Modifier
from domain.core.state import Campaign
from domain.refusal import Malformed, Refusal
from projections.choices import Choices, Question, choices
from projections.display import displayed_sheet
from projections.drafts import DraftView, draft_view
from projections.entries import EntryView
from projections.sheets import find_character, known_characters, open_character, sheet, sources
from projections.why import Why
from service.api.calls import Http, authenticate, body_of, in_thread, read
from service.api.parameters import Paged, When
from service.api.shapes import ShownSheet
from service.api.state import show
from service.api.writes import submit
from service.auth.access import Access, Reply
from service.auth.members import people
from service.commands.actions import SEND
from service.commands.naming import by_name
from service.commands.pointers import as_sent, place_of, pointer
from service.commands.requests import parse_json, read_request
from service.commands.uploads.commands import party_upload
from service.journal.requests import Conditions
from service.queries.as_of import campaign_at
from service.queries.paging import Page, page
from service.queries.why import why

Displayed: TypeAlias = Annotated[
    bool, QueryParameter(description="Add `display`: the sheet in words and in order, and its danger.")
]


@get("/characters")
async def list_characters(
    request: Http, as_of: When, paging: Paged, display: Displayed = False
) -> Response[Page[ShownSheet]]:
    """Sheets, in order of creation."""

    def job(access: Access) -> Reply:
        campaign, head = campaign_at(access, as_of)
        rest = enumerate(
            known_characters(campaign, access.viewer)[paging.position() :], paging.position() + 1
        )
        # Counted before they are left out, so that a cursor keeps its place when one dissolves.
        listed = ((n, c) for n, c in rest if not (c.dissolved or c.stash))
        make = displayed_sheet if display else sheet
        sheets = ((str(n), make(access.journal.ruleset, campaign, c, access.viewer)) for n, c in listed)
        return page(access, sheets, paging, head)

    return await read(request, job)


@get("/characters/{character:str}")
async def get_character(
    request: Http, character: FromPath[str], as_of: When, display: Displayed = False
) -> Response[ShownSheet]:
    """One sheet."""

    def view(access: Access, campaign: Campaign[Any]) -> object:
        found = find_character(campaign, character, access.viewer)
        return (displayed_sheet if display else sheet)(access.journal.ruleset, campaign, found, access.viewer)

    return await show(request, as_of, view)


@get("/characters/{character:str}/sources")
async def explain_character(
    request: Http, character: FromPath[str], as_of: When
) -> Response[dict[str, list[Modifier]]]:
    """Where each number on a sheet comes from, by its path."""

    def view(access: Access, campaign: Campaign[Any]) -> object:
        found = open_character(campaign, character, access.viewer)
        return sources(access.journal.ruleset, campaign, found, access.viewer)

    return await show(request, as_of, view)


@get("/characters/{character:str}/why")
async def explain_number(
    request: Http,
    character: FromPath[str],
    path: Annotated[
        str, QueryParameter(max_length=300, description="Of a number on the sheet, such as `hp.now`.")
    ] = "money_cents",
    cursor: Annotated[str | None, QueryParameter(description="The `next` of the page before.")] = None,
) -> Response[Why]:
    """The entries and reasons that made one number, in the story as corrected."""
    return await read(request, why, character, path, cursor)


@post("/drafts", body=NewCharacter, status_code=200)
async def check_draft(request: Http) -> Response[DraftView]:
    """Price and check a `create-character` or `move-in` command, and show its sheet. Stores nothing."""
    body = await body_of(request)

    def job(access: Access) -> Reply:
        sender, ruleset, head = access.require_sender(), access.journal.ruleset, access.head()
        raw = parse_json(body)
        raw = {"type": "create-character", **raw} if isinstance(raw, dict) else raw
        asked = read_request(ruleset, raw, Command, Conditions())

        def view(command: Command) -> DraftView:
            if not isinstance(command, NewCharacter):
                raise Malformed("A draft is a `create-character` or a `move-in`.")

            def point(fault: Refusal) -> str:
                return pointer(as_sent(place_of(fault, command, head.campaign, sender.viewer), raw))

            return draft_view(ruleset, head.campaign, command, sender, point)

        return access.reply(
            by_name(access.journal, head, sender.viewer, asked, view), head.number, asked.prose
        )

    return await read(request, job)


@post("/choices", body=Question, status_code=200)
async def list_choices(request: Http) -> Response[Choices]:
    """The values that a field of a command may take now, for this sender. Stores nothing."""
    body = await body_of(request)

    def job(access: Access) -> Reply:
        question, journal, head = Reader({}).read(parse_json(body), Question), access.journal, access.head()
        # Those who only read have filters to fill in.
        reads = not question.command and access.role not in ("gm", "player")
        sender = Sender(access.member, gm=False) if reads else access.require_sender()
        members = people(journal) if sender.gm and not access.public else ()
        found = choices(journal.ruleset, head.campaign, sender, question, members, access.viewer)
        return access.reply(found, head.number)

    return await read(request, job)


@post("/veterans", body=str)
async def move_in_file(request: Http) -> Response[EntryView]:
    """Move a party in from a file: a `[[veteran]]` table of `move-in` fields for each, or a row of CSV."""
    access = await in_thread(request, authenticate)
    return await submit(request, SEND, partial(party_upload, access))


ROUTES = [
    list_characters,
    get_character,
    explain_character,
    explain_number,
    check_draft,
    list_choices,
    move_in_file,
]
