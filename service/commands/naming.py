"""Names in a command become ids as it is decided, and only the ids are stored."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from domain.campaign.characters.veterans import MoveInParty
from domain.core.audience import Viewer
from domain.core.directory import Directory
from domain.core.event import spoken
from domain.core.fields import PROSE_MARK
from domain.core.ids import as_id, is_id
from domain.core.reading import Reader
from domain.core.table import K
from domain.core.wording import plainly
from domain.refusal import Refusal
from projections.events import names_in
from service.auth.members import spelling
from service.commands.pointers import as_sent, place_of
from service.journal.journal import Head, Journal
from service.journal.requests import Request

T = TypeVar("T")


def with_ids(journal: Journal, head: Head, viewer: Viewer, request: Request[K]) -> K:
    command, digests = request.command, iter(request.prose)
    if request.sent is None:
        return command
    newcomers = command.newcomers(str(head.number + 1)) if isinstance(command, MoveInParty) else None
    directory = Directory(head.campaign, viewer, newcomers)

    def find(kind: str, typed: str) -> str | None:
        # A correction may hold the id of someone who is no longer in the campaign.
        return typed if command.own_route and is_id(typed) else directory.find(kind, typed)

    sendable, spell = journal.ruleset.vocabulary.sendable, partial(spelling, journal)
    reader = Reader(sendable, lambda _: PROSE_MARK + next(digests), spell, find=find)
    read: Any = (
        reader.read(request.sent, type(command)) if command.own_route else reader.command(request.sent)
    )
    found: K = read
    return found


def _in_words(
    refusal: Refusal, journal: Journal, head: Head, viewer: Viewer, request: Request[K], command: K
) -> None:
    """Find the field at fault, and call things what the sender calls them."""
    campaign, names = head.campaign, names_in(head.campaign, viewer)
    catalogues = journal.ruleset.catalogues
    refusal.place = as_sent(place_of(refusal, command, campaign, viewer), request.sent)

    def name(id: str) -> str:
        typed = request.names.get(id)
        if id in campaign.characters and viewer.sees(campaign.hidden.get(id)):
            return names(id)
        if (topic := campaign.lore.topics.get(id)) and (known := topic.known_to(viewer)):
            return known.name
        if (timer := campaign.timers.get(id)) and viewer.sees(timer.seen_by):
            return timer.name
        labels = (
            catalogue.name_of(campaign, id)
            for catalogue in catalogues
            if viewer.sees(catalogue.seen_by(campaign, id))
        )
        if label := next(filter(None, labels), None):
            return label
        return typed if typed and id != as_id(typed) else names.of(id)

    kinds = [catalogue.kind for catalogue in catalogues]
    refusal.detail = plainly(refusal.detail, name, kinds)
    known = {id: names.of(id) for id in campaign.lore.spellings if spoken(id) in refusal.detail}
    for id, typed in (known | request.names).items():
        if not typed.isascii() and "-" in id:
            refusal.detail = refusal.detail.replace(spoken(id), typed)
    refusal.args = (refusal.detail, *refusal.args[1:])


def by_name(journal: Journal, head: Head, viewer: Viewer, request: Request[K], act: Callable[[K], T]) -> T:
    """Act on the command. One that seems to hold only ids is read again only if it is refused."""
    command = with_ids(journal, head, viewer, request) if request.names else request.command
    try:
        try:
            return act(command)
        except Refusal:
            if request.names:
                raise
            if (command := with_ids(journal, head, viewer, request)) == request.command:
                raise
        return act(command)
    except Refusal as refusal:
        _in_words(refusal, journal, head, viewer, request, command)
        raise
