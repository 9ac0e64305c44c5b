"""The pages. Each is a shell, which its module fills from the API."""

import json
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from litestar import Response, Router, get
from litestar.params import FromPath

from domain.rulesets.registry import RULESETS
from service.api.calls import Http, is_host_key, require_host, service_of
from service.api.cookies import HOST
from service.api.problems import problem_of
from service.auth.access import Access
from service.auth.tokens import Unauthorised
from service.console.assets import STATIC
from service.console.browser_sessions import seat_at, seats

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'none'; base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {"Content-Security-Policy": _POLICY, "Referrer-Policy": "same-origin", "Cache-Control": "no-store"}
_templates = Environment(loader=PackageLoader("service.console"), autoescape=True, undefined=StrictUndefined)


def _page(template: str, status: int = 200, **values: Any) -> Response[str]:
    html = _templates.get_template(template).render(values, static=STATIC)
    return Response(html, status_code=status, media_type="text/html", headers=_HEADERS)


def _as_data(held: list[Access]) -> str:
    """A page keeps the drafts of these seats, and no others."""
    return json.dumps([(seat.journal.id, seat.role, seat.member) for seat in held])


def _may_create(request: Http) -> bool:
    try:
        require_host(request)
    except Unauthorised:
        return False
    return True


@get("/", sync_to_thread=True)
def home(request: Http) -> Response[str]:
    held = seats(request)
    others = service_of(request).store.names() if is_host_key(request, request.cookies.get(HOST)) else {}
    return _page(
        "home.html",
        seats=held,
        held=_as_data(held),
        others={id: name for id, name in others.items() if all(seat.journal.id != id for seat in held)},
        may_create=_may_create(request),
        rulesets=RULESETS.values(),
    )


@get("/join", sync_to_thread=True)
def join() -> Response[str]:
    return _page("join.html")


@get("/play/{id:str}", sync_to_thread=True)
def play(request: Http, id: FromPath[str]) -> Response[str]:
    seat = seat_at(request, id)
    if seat is None:
        return _page("outside.html", 401, campaign=id)
    return _page(
        "play.html",
        seat=seat,
        held=_as_data([seat]),
        seen_as=request.query_params.get("as") if seat.role == "gm" else None,
    )


def _trouble(request: Http, error: Exception) -> Response[str]:
    """A person reads this, so it is a page. While the database is away, it tries again by itself."""
    found = problem_of(request, error)
    return _page("trouble.html", found.status, away=found.status == 503, detail=found.detail)


def pages() -> Router:
    return Router("/", route_handlers=[home, join, play], exception_handlers={Exception: _trouble})
