"""The calendar's routes."""

from itertools import count
from typing import Annotated, Any

from litestar import Response, get, post
from litestar.params import QueryParameter
from msgspec import Struct

from domain.core.calendar import Date, day_after
from domain.refusal import Refusal
from projections.entries import EntryView
from service.api.calls import Http, read
from service.api.methods import with_options
from service.api.parameters import Paged
from service.api.writes import submit
from service.auth.access import Access, Reply
from service.commands.actions import SEND
from service.commands.calendar_files.loading import calendar_command
from service.queries.paging import Page, page


class CalendarDay(Struct):
    day: int
    date: str | None
    short_date: str | None
    parts: Date | None


def _calendar_day(day: int, date: Date | None) -> CalendarDay:
    return CalendarDay(day, str(date), date.short, date) if date else CalendarDay(day, None, None, None)


@get("/calendar")
async def get_calendar(
    request: Http,
    paging: Paged,
    from_day: Annotated[int | None, QueryParameter(ge=1, le=10**9)] = None,
    from_date: Annotated[str | None, QueryParameter(max_length=500)] = None,
    months: Annotated[int, QueryParameter(ge=0, le=1_000)] = 0,
    weeks: Annotated[int, QueryParameter(ge=0, le=1_000)] = 0,
) -> Response[Page[CalendarDay]]:
    """The date of each day from today, `from_day` or `from_date` on, or from `months` and `weeks` later."""

    def job(access: Access) -> Reply:
        head = access.head()
        calendar, first = head.campaign.options.calendar, from_day or head.campaign.day
        if from_date:
            if calendar is None:
                raise Refusal("This campaign has no calendar, so its days have no dates.")
            if (first := calendar.day_of(from_date, first)) < 1:
                raise Refusal(f"{from_date} is before the campaign's first day.")
        first = paging.position() or day_after(calendar, first, months, weeks)
        dates = ((day, calendar.date_of(day) if calendar else None) for day in count(first))
        days = ((str(day + 1), _calendar_day(day, date)) for day, date in dates)
        return page(access, days, paging, head.number)

    return await read(request, job)


@post("/calendar", body=dict[str, Any])
async def load_calendar(request: Http) -> Response[EntryView]:
    """Load an export of Simple Calendar or fantasy-calendar. The entry's note names what was left out."""
    return await submit(request, SEND, calendar_command)


ROUTES = with_options([get_calendar, load_calendar])
