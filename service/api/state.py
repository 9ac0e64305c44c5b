"""Routes that show the campaign, now or at any point in its past."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

from litestar import Response, get
from litestar.params import FromPath, QueryParameter
from msgspec import Struct

from domain.core.currency import Unit
from domain.core.ids import as_id
from domain.core.state import Campaign
from domain.refusal import unknown
from projections.events import dates_of
from projections.fights import FightView, fights
from projections.missing import Missing
from projections.present import PresentView, present
from projections.reputation import Standing, standings
from projections.timers import timers
from service.api.calls import Http, read
from service.api.parameters import Paged, When
from service.api.shapes import Timer
from service.auth.access import Access, Reply
from service.queries.as_of import AsOf, campaign_at
from service.queries.paging import Page, Paging, page_of
from service.storage.tables.tokens import Role


class CampaignView(Struct):
    id: str
    name: str
    ruleset: str
    head: int
    day: int
    date: str | None
    short_date: str | None
    time: str
    session: int | None
    """The game session that is open."""
    options: Any
    member: str
    role: Role
    units: list[Unit]
    """Of its money, largest first, each with its worth in cents."""


async def show(request: Http, as_of: AsOf, view: Callable[[Access, Campaign[Any]], object]) -> Response[Any]:
    def job(access: Access) -> Reply:
        campaign, head = campaign_at(access, as_of)
        return access.reply(view(access, campaign), head)

    return await read(request, job)


async def show_list(
    request: Http, as_of: AsOf, paging: Paging, view: Callable[[Access, Campaign[Any]], Sequence[object]]
) -> Response[Any]:
    def job(access: Access) -> Reply:
        campaign, head = campaign_at(access, as_of)
        return page_of(access, view(access, campaign), paging, head)

    return await read(request, job)


@get("/")
async def get_campaign(request: Http, as_of: When) -> Response[CampaignView]:
    """The campaign and its clock, and who this token is in it."""

    def job(access: Access) -> Reply:
        journal, (c, head) = access.journal, campaign_at(access, as_of)
        session = c.session if c.in_session else None
        view = CampaignView(
            journal.id,
            journal.name,
            journal.ruleset.id,
            head,
            c.day,
            *dates_of(c, c.day),
            c.time_of_day,
            session,
            c.options,
            access.member,
            access.role,
            c.currency.units,
        )
        return access.reply(view, head)

    return await read(request, job)


@get("/reputation")
async def list_reputation(request: Http, as_of: When, paging: Paged) -> Response[Page[Standing]]:
    """Reputation. Players see it only with the option `reputation-visible`."""
    return await show_list(
        request, as_of, paging, lambda access, campaign: standings(campaign, access.viewer)
    )


@get("/timers")
async def list_timers(request: Http, as_of: When, paging: Paged) -> Response[Page[Timer]]:
    """Every timer under way."""
    return await show_list(
        request, as_of, paging, lambda a, campaign: timers(a.journal.ruleset, campaign, a.viewer)
    )


@get("/fights")
async def list_fights(request: Http, as_of: When, paging: Paged) -> Response[Page[FightView]]:
    """Open fights."""
    return await show_list(
        request, as_of, paging, lambda a, campaign: fights(a.journal.ruleset, campaign, a.viewer)
    )


@get("/fights/{fight:str}")
async def get_fight(request: Http, fight: FromPath[str], as_of: When) -> Response[FightView]:
    """A fight: its order, whose turn it is, and the commands that are legal now."""

    def view(access: Access, campaign: Campaign[Any]) -> object:
        found = {view.id: view for view in fights(access.journal.ruleset, campaign, access.viewer)}
        if as_id(fight) not in found:
            raise Missing(unknown("open fight", as_id(fight), found))
        return found[as_id(fight)]

    return await show(request, as_of, view)


@get("/present/{command:str}")
async def get_present_values(
    request: Http,
    command: FromPath[str],
    as_of: When,
    of: Annotated[str, QueryParameter(description="An id for each name in `x-subject`, with commas.")] = "",
) -> Response[PresentView]:
    """The values that a command would replace, for a form to open with."""

    def job(access: Access) -> Reply:
        campaign, head = campaign_at(access, as_of)
        ids = of.split(",") if of.strip() else []
        view = present(access.journal.ruleset, campaign, access.viewer, command, ids, head)
        return access.reply(view, head)

    return await read(request, job)


ROUTES = [
    get_campaign,
    list_reputation,
    list_timers,
    list_fights,
    get_fight,
    get_present_values,
]
