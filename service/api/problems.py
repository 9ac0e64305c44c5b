"""Every error, as an RFC 9457 problem."""

import logging
import re
from concurrent.futures.process import BrokenProcessPool
from http import HTTPStatus
from typing import Any

import msgspec
from litestar import Request, Response
from litestar.exceptions import HTTPException
from msgspec import Struct

from domain.core.abandonment import Abandoned
from domain.core.wording import plainly
from domain.corrections.questions import BadAnswer
from domain.corrections.ruling import Unresolved
from domain.refusal import Forbidden, Malformed, Refusal
from projections.missing import Missing
from projections.previews import ConflictView, QuestionView, conflict_view, question_view
from service.auth.invitations import NameTaken
from service.auth.tokens import Unauthorised
from service.commands.pointers import pointer
from service.jobs.shares import Overloaded, PastShare
from service.journal.blocks import DamagedIndex
from service.journal.requests import Stale
from service.logs import about
from service.storage.errors import (
    DiskFull,
    NewerFormat,
    OtherTables,
    ReadOnly,
    Replaced,
    StorageError,
    Unavailable,
)
from service.storage.tables.campaigns import CampaignTable

MEDIA_TYPE = "application/problem+json"

_log = logging.getLogger("questledger")


class TooLarge(Refusal):
    pass


class NotModified(Exception):
    def __init__(self, headers: dict[str, str]) -> None:
        self.headers = headers


_STATUSES: dict[type[Refusal], int] = {
    Malformed: 400,
    Unauthorised: 401,
    Forbidden: 403,
    Missing: 404,
    Unresolved: 409,
    NameTaken: 409,
    Stale: 412,
    TooLarge: 413,
    PastShare: 429,
    Overloaded: 503,
}


class Problem(Struct, omit_defaults=True):
    type: str
    title: str
    status: int
    detail: str
    rule: str | None = None
    pointer: str | None = None
    """The field at fault, as a JSON Pointer into the request. Empty where it is the request as a whole."""
    overrulable: bool = False
    """The GM can send the command again with `force`."""
    option: str | None = None
    """A campaign option that would settle it."""
    conflicts: list[ConflictView] | None = None
    questions: list[QuestionView] | None = None


def problem(status: int, detail: str, **more: Any) -> Problem:
    return Problem("about:blank", HTTPStatus(status).phrase, status, plainly(detail), **more)


def _wanted(message: str) -> str:
    """What the decoder of a query's parameter expected."""
    if bound := re.fullmatch(r"Expected `(int|str)` (?:of length )?([<>])= (-?\d+)", message):
        most = "at least" if bound[2] == ">" else "at most"
        return f"must be {most} {int(bound[3]):,}" + " characters long" * (bound[1] == "str")
    if message.startswith("Expected `int"):
        return "must be a whole number"
    return (
        "must be true or false" if message.startswith("Expected `bool") else "is not written as it should be"
    )


def _from_framework(request: Request[Any, Any, Any], error: HTTPException) -> Problem:
    if error.status_code == 404:
        return problem(404, "There is no such route. They are all listed in /openapi.json.")
    if error.status_code == 405:
        return problem(405, f"This route does not take {request.method}.")
    faults = error.extra if isinstance(error.extra, list) else []
    detail = " ".join(f"“{fault.get('key')}” {_wanted(str(fault.get('message')))}." for fault in faults)
    return problem(error.status_code, detail or error.detail)


def _was_removed(request: Request[Any, Any, Any]) -> bool:
    """Removing a campaign can make a request in progress fail anywhere, which is not a bug to log."""
    if not (campaign := request.scope.get("path_params", {}).get("campaign")):
        return False
    try:
        return not CampaignTable(request.app.state.service.store.database).exists(campaign)
    except StorageError:
        return False


def problem_of(request: Request[Any, Any, Any], error: Exception) -> Problem:
    if isinstance(error, Refusal):
        status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 422)
        # A reading has no body to point into, and the other statuses are not about what was sent.
        is_about_body = status in (400, 403, 409, 422) and request.method not in ("GET", "DELETE")
        at = pointer(error.place) if error.place or is_about_body else None
        if isinstance(error, BadAnswer | Unresolved):
            conflicts = list(map(conflict_view, error.conflicts)) if isinstance(error, Unresolved) else []
            questions = list(map(question_view, error.questions))
            return problem(status, error.detail, pointer=at, conflicts=conflicts, questions=questions)
        return problem(
            status,
            error.detail,
            rule=error.rule,
            pointer=at,
            overrulable=error.overrulable,
            option=error.option,
        )
    if isinstance(error, Abandoned):
        return problem(408, "The connection was closed, so nothing more was done.")
    if isinstance(error, NewerFormat):
        return problem(422, str(error))
    if isinstance(error, HTTPException) and error.status_code < 500:
        return _from_framework(request, error)
    if isinstance(error, Replaced):
        return problem(
            503,
            "The database's file was deleted, moved or replaced. "
            "Whoever runs the server must stop it and start it again.",
        )
    if isinstance(error, OtherTables):
        _log.error("The database is not as this version left it: %s. Start the server again.", error)
        return problem(
            503,
            "The database was emptied or replaced. Whoever runs the server must stop it and start it again.",
        )
    if isinstance(error, ReadOnly):
        return problem(
            503,
            "The database is read-only for now. Try again, with the same Idempotency-Key if you sent one.",
        )
    if isinstance(error, DiskFull):
        _log.error("The disk is full: %s", error, extra={"fields": about(request.scope)})
        return problem(
            503,
            "The server's disk is full, or cannot be written to. Tell whoever runs it. "
            "Then try again, with the same Idempotency-Key if you sent one.",
        )
    if isinstance(error, Unavailable | BrokenProcessPool):
        _log.warning("The database is away: %s", error, extra={"fields": about(request.scope)})
        return problem(503, "The database is away. Try again, with the same Idempotency-Key if you sent one.")
    if _was_removed(request):
        return problem(404, "This campaign has been removed from the server.")
    _log.error("A request failed", exc_info=error, extra={"fields": about(request.scope)})
    if isinstance(error, DamagedIndex):
        return problem(500, "An index is damaged, though the journal is not. Run `questledger rebuild`.")
    return problem(500, "Something went wrong inside Questledger. The server's log has the details.")


def respond_with_problem(request: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    if isinstance(error, NotModified):
        return Response(b"", status_code=304, headers=error.headers)
    found = problem_of(request, error)
    headers = dict(error.headers or {}) if isinstance(error, HTTPException) else {}
    if found.status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    elif found.status in (429, 503):
        headers.setdefault("Retry-After", "1")
    return Response(
        msgspec.json.encode(found),
        status_code=found.status,
        media_type=MEDIA_TYPE,
        headers=headers,
    )
