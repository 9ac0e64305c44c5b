"""Several events' sentences as the clauses of one."""

import re
from collections.abc import Iterable

from msgspec.structs import astuple

from domain.core.event import Event, Names
from projections.digest import marked

_OPENING = re.compile(
    r"(A|An|The|It|In|By|When|Outside|More|New|No|What|Words|Time|Surgery|Enemies|Options)\b"
)


def uncapitalised(text: str, names: Iterable[str]) -> str:
    """With a small letter, unless it opens with one of the names, such as "The Spy"."""
    is_ours = _OPENING.match(text) and not text.startswith(tuple(names))
    return text[0].lower() + text[1:] if is_ours else text


def in_mid_sentence(text: str, event: Event, name: Names) -> str:
    values = (one for value in astuple(event) for one in (value if isinstance(value, tuple) else (value,)))
    own = (said for value in values if value and isinstance(value, str) for said in (value, name(value)))
    return uncapitalised(text, own)


def clauses(told: Iterable[tuple[str, Event]], name: Names, marks_secrets: bool = False) -> str:
    said: list[str] = []
    for text, event in told:
        is_marked = marks_secrets and event.seen_by is not None
        said.append(in_mid_sentence(text, event, name) if said and not is_marked else marked(text, is_marked))
    return "; ".join(said)
