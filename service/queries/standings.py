"""How each character's standing with a faction came about."""

from collections import Counter

from msgspec import Struct

from domain.campaign.story.reputation import ReputationChanged, band_of
from domain.core.event import type_of
from domain.history.story import public_address
from projections.events import names_in
from projections.topics import open_topic
from service.auth.access import Access, Reply
from service.journal.journal import Head
from service.queries.history import Filter, find_newest, from_the_end
from service.queries.paging import Paging, page_of


class StandingChange(Struct):
    character: str
    entry: int | str
    day: int
    date: str | None
    short_date: str | None
    amount: int
    reason: str
    score: int
    """The sum of that character's changes so far. It is their score, unless one is hidden from the viewer."""
    band: str | None
    secret: bool


def list_standing(access: Access, id: str, paging: Paging) -> Reply:
    return from_the_end(access, lambda head: _standing(access, head, id, paging))


def _standing(access: Access, head: Head, id: str, paging: Paging) -> Reply:
    open_topic(head.campaign, access.viewer, id)
    name, bands = names_in(head.campaign, access.viewer), head.campaign.options.reputation_bands
    wanted, scores = Filter((type_of(ReputationChanged),), about=id), Counter[str]()
    changes = []
    for found in reversed(list(find_newest(access, head, name, wanted, None))):
        if isinstance(event := found.event, ReputationChanged) and event.organisation == id:
            scores[event.character] += event.amount
            day, score = found.piece.start_day + event.day, scores[event.character]
            changes.append(
                StandingChange(
                    event.character,
                    public_address(event.inserted or found.piece.address),
                    day,
                    *name.dates(day),
                    event.amount,
                    event.reason,
                    score,
                    band_of(bands, score),
                    event.seen_by is not None,
                )
            )
    return page_of(access, changes, paging, head.number)
