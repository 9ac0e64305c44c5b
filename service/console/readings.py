"""Routes that save a page many calls to the API. They use the same projections."""

from typing import Any

import msgspec
from litestar import Response, get
from litestar.params import FromPath, FromQuery

from projections.display import display
from projections.fights import fights
from projections.form_layouts import layouts
from projections.holdings import stashes
from projections.reputation import standing, standings
from projections.sheets import open_character, sheet
from projections.timers import timers
from projections.typed_names import typed_names
from service.api.calls import Http, read
from service.auth.access import Access, Reply
from service.console.timeline import get_corrected_entry, get_corrected_events, get_timeline
from service.queries.as_of import AsOf, campaign_at
from service.queries.dispute_list import disputes_of
from service.queries.sheet_news import sheet_news

_SAMPLES = 40
_FEW_DAYS = 5
"""A campaign younger than this is charted entry by entry."""


def _spread(first: int, last: int) -> list[int]:
    return sorted({first + (last - first) * step // _SAMPLES for step in range(_SAMPLES + 1)})


def _history(access: Access, id: str) -> Reply:
    journal, viewer, head = access.journal, access.viewer, access.head()
    open_character(head.campaign, id, viewer)
    first, today = campaign_at(access, AsOf(1, False, None))[0].day, head.campaign.day
    by_day = today - first >= _FEW_DAYS
    points = []
    for x in _spread(first, today) if by_day else _spread(1, head.number):
        as_of = AsOf(None, False, x if x < today else None) if by_day else AsOf(x, True, None)
        then = campaign_at(access, as_of)[0]
        character = then.characters.items.get(id)
        if character and viewer.sees(then.hidden.get(id)) and viewer.sees(character.numbers_seen_by):
            shown = sheet(journal.ruleset, then, character, viewer)
            life = made.life if (made := display(journal.ruleset, then, shown, viewer)) else None
            health = journal.ruleset.health_left(shown)
            reputation = standing(then, character, viewer)
            points.append({"x": x, "sheet": shown, "life": life, "health": health, "reputation": reputation})
    return access.reply({"unit": "day" if by_day else "entry", "points": points}, head.number)


@get("/characters/{character:str}/history")
async def get_history(request: Http, character: FromPath[str]) -> Response[Any]:
    """A sheet and its reputation at evenly spread moments, as corrected."""
    return await read(request, _history, character)


def _homebrew(access: Access) -> Reply:
    head = access.head()
    catalogues: dict[str, dict[str, msgspec.Raw]] = {}
    for key, brewed in head.campaign.homebrew.items():
        if definition := brewed.known_to(access.viewer):
            kind, _, id = key.partition("/")
            catalogues.setdefault(kind, {})[id] = msgspec.Raw(definition)
    names = typed_names(head.campaign, access.viewer)
    found: dict[str, Any] = {"catalogues": catalogues, "names": names}
    if access.viewer.sees_all:
        books = {one.kind: one.book for one in access.journal.ruleset.catalogues if one.kind in catalogues}
        replacing = [f"{kind}/{id}" for kind in books for id in catalogues[kind] if id in books[kind]]
        found |= {"secret": list(head.campaign.edition.secrets), "replacing": replacing}
    return access.reply(found, head.number)


@get("/homebrew")
async def get_homebrew(request: Http) -> Response[Any]:
    """The GM's catalogue entries by kind and id, and their names. Their events would take a search."""
    return await read(request, _homebrew)


def _homebrew_forms(access: Access) -> Reply:
    access.require_gm("write homebrew")
    return access.reply(layouts(access.journal.ruleset).kinds, access.head().number)


@get("/homebrew/forms")
async def get_homebrew_forms(request: Http) -> Response[Any]:
    return await read(request, _homebrew_forms)


def _lists(access: Access) -> Reply:
    head, ruleset, viewer = access.head(), access.journal.ruleset, access.viewer
    lists = {
        "stashes": stashes(head.campaign, viewer),
        "timers": timers(ruleset, head.campaign, viewer),
        "fights": fights(ruleset, head.campaign, viewer),
        "reputation": standings(head.campaign, viewer),
        "disputes": disputes_of(access.journal.story(head.number), viewer),
    }
    return access.reply(lists, head.number)


@get("/lists")
async def get_lists(request: Http) -> Response[Any]:
    """The short lists that a page reads again after each entry, whole."""
    return await read(request, _lists)


@get("/sheets")
async def get_sheet_news(request: Http, since: FromQuery[int | None] = None) -> Response[Any]:
    """The sheets that look different since that entry, or all of them."""
    return await read(request, sheet_news, since)


def _hash(access: Access, number: int) -> Reply:
    head = access.head()
    found = head.hash if number >= head.number else access.journal.hash_of(number)
    return access.reply({"hash": found}, head.number)


@get("/hashes/{entry:int}")
async def get_hash(request: Http, entry: FromPath[int]) -> Response[Any]:
    """Of this entry, or of the newest if there are fewer. Even a sealed entry shows its hash."""
    return await read(request, _hash, max(entry, 1))


ROUTES = [
    get_hash,
    get_history,
    get_corrected_entry,
    get_corrected_events,
    get_homebrew,
    get_homebrew_forms,
    get_lists,
    get_sheet_news,
    get_timeline,
]
