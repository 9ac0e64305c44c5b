"""Previewing and making corrections, and settling from today."""

from collections.abc import Iterable
from functools import partial
from hashlib import sha256
from typing import Any

from domain.core.audience import GM_ONLY, Viewer
from domain.corrections.requests import Correct
from domain.corrections.ruling import Ruling, Unresolved, reach
from domain.corrections.settling import Settlement
from domain.refusal import Place
from projections.previews import preview_of
from projections.settlements import Settleable
from service.auth.access import Access, Reply
from service.commands.kept_rulings import PREVIEWS, Worked, what_is_asked
from service.commands.naming import by_name
from service.commands.pointers import as_sent, place_in_correction, pointer
from service.commands.sending import draft_of
from service.journal.format import canonical
from service.journal.journal import Head
from service.journal.prose import fill
from service.journal.recutting import Recutting
from service.journal.requests import Request, Stale
from service.journal.writing import Draft, write
from service.queries.entries import written


class _Working:
    """One request's ruling. At each new head it goes on from the last, or at first from `earlier`."""

    def __init__(self, access: Access, request: Request[Any], earlier: Worked | None = None) -> None:
        self._journal, self._sender, self._request = access.journal, access.require_sender(), request
        self.last = earlier

    def _words(self, digests: Iterable[str]) -> dict[str, str]:
        wanted, typed = list(digests), self._request.prose
        found = self._journal.prose.find(digest for digest in wanted if digest not in typed) | typed
        return {digest: found[digest][1] for digest in wanted if digest in found}

    def _rule(self, head: Head, command: Any) -> Worked:
        journal, prose = self._journal, self._request.prose
        asked, last = what_is_asked(self._sender, command, prose), self.last
        earlier = None
        if last and last.serves(journal, head, asked):
            earlier, self.last = last.ruling, None
            prose.update(last.prose)
        story = journal.story(head.number)
        ruling = Ruling(story, head.campaign, self._sender, command, head.server, self._words, earlier)
        return Worked(ruling, asked, head, prose)

    def at(self, head: Head) -> Worked:
        viewer = self._sender.viewer
        self.last = worked = by_name(self._journal, head, viewer, self._request, partial(self._rule, head))
        if worked.ruling.command.digest is not None and worked.ruling.command.digest != _digest(worked):
            raise Stale(
                "The consequences of this correction have changed since its preview. Preview it again."
            )
        return worked


def _place_refused(worked: Worked, request: Request[Any], viewer: Viewer) -> Place:
    """In the request: the field for which the rules refuse the first of its own commands."""
    ruling = worked.ruling
    for refused in ruling.walk.refused:
        place = place_in_correction(refused, ruling.command, ruling.walk.campaign, viewer)
        return as_sent(place, request.sent)
    return ()


def _digest(worked: Worked) -> str:
    """What a preview vouches for. The words are filled in, as each request salts their digests anew."""
    return sha256(fill(canonical(worked.ruling.consequences()), worked.prose)).hexdigest()


def effort(access: Access, request: Request[Any]) -> int:
    """A player can undo only the newest entry."""
    if access.role != "gm":
        return 0
    return reach(access.journal.story(access.journal.newest()), request.command)


def preview(access: Access, request: Request[Correct]) -> Reply:
    head = access.journal.head()
    worked = _Working(access, request).at(head)
    shown = preview_of(
        access.journal.ruleset, head.campaign, worked.ruling.walk, access.viewer, _digest(worked)
    )
    for conflict in shown.conflicts[:1]:
        conflict.pointer = pointer(_place_refused(worked, request, access.viewer)) or None
    reply = access.reply(shown, head.number, request.prose)
    PREVIEWS.keep(access.journal, access.member, worked)
    return reply


def correct(access: Access, request: Request[Correct]) -> Reply:
    member = access.require_sender().member
    working = _Working(access, request, PREVIEWS.take(access.journal, member))
    recut = Recutting()

    def decide(head: Head) -> Draft:
        ruling = (worked := working.at(head)).ruling
        try:
            made, walk = ruling.correction(), ruling.walk
        except Unresolved as refusal:
            raise refusal.at(*_place_refused(worked, request, access.viewer)) from None
        recut.blocks = recut.blocks if ruling.went_on else []
        recut.same_after, recut.walked = walk.stopped_after, made.lines
        recut.numbered = frozenset(line.slot for line in (*walk.plan.inserted, *walk.added))
        return Draft(
            made.command, made.events, GM_ONLY, made.campaign, made.revisions, made.orders, recut=recut
        )

    return written(access, write(access.journal, member, request, decide))


def settle(access: Access, request: Request[Settlement]) -> Reply:
    member = access.require_gm("settle from today").member
    working = _Working(access, request, PREVIEWS.take(access.journal, member))

    def decide(head: Head) -> Draft:
        ruling = working.at(head).ruling
        ruling.require_allowed()
        settleable = Settleable(access.journal.ruleset, head.campaign, ruling.walk.campaign)
        every = [line.id for line in settleable.lines if line.settles]
        terms = settleable.terms(request.command.lines or every)
        command = ruling.settlement(terms, whole=terms == settleable.terms(every))
        return draft_of(access.journal, head, command, member)

    return written(access, write(access.journal, member, request, decide))
