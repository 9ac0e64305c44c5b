"""The journal as recorded, with what has since become of each entry."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import Any

import msgspec
from msgspec.structs import replace

from domain.core.state import Campaign
from domain.corrections.disclosure import first_readable, stored_by, withheld
from domain.corrections.requests import Corrected
from domain.history.entry import Entry
from domain.history.story import Line, Revision, sight, status
from projections.entries import CorrectionLink, EntryView, Sealed, entry_view, sealed
from projections.events import names_in
from projections.missing import Missing
from service.auth.access import Access, Reply
from service.journal.blocks import DamagedIndex, read
from service.journal.story import Story, threads_of
from service.queries.dispute_list import disputes_of
from service.queries.paging import Paging, page

_BATCH = 100
_decode_reason = msgspec.json.Decoder(tuple[str, Corrected]).decode


class EntryViews:
    def __init__(self, access: Access, story: Story, campaign: Campaign[Any], outline: bool = False) -> None:
        self._outline = outline
        self._story = story
        self._campaign = campaign
        self._viewer = access.viewer
        self._name = names_in(campaign, access.viewer)
        self._links: dict[int, CorrectionLink] = {}

    @cached_property
    def _contested(self) -> set[str]:
        return {target for target, _, _ in self._story.lookups("disputed")}

    def view(
        self, entry: Entry, shown: Line, first: Line, revisions: list[tuple[int, Revision]]
    ) -> EntryView:
        """`shown` is the version to show, and `revisions` are those of its slot."""
        own = [(number, revision) for number, revision in revisions if revision.line.address == first.address]
        seen = [(number, revision) for number, revision in own if self._viewer.sees(revision.changed_for)]
        standing = status(first, seen[-1][1].line, self._viewer) if seen else "live"
        view = entry_view(entry, shown, standing, self._viewer, self._name, self._outline)
        view.corrections = [self._link(number) for number, _ in seen]
        if first.address in self._contested:
            view.disputes = disputes_of(self._story, self._viewer, first.address)
        return view

    def recorded(self, first: int, last: int) -> Iterator[EntryView | Sealed]:
        for start in range(first, last + 1, _BATCH):
            end = min(start + _BATCH - 1, last)
            revisions = self._story.revisions(start, end)
            for entry in self._story.entries(start, end):
                own = revisions.get(entry.number, [])
                thread = threads_of(entry.line, own)[-1]
                if entry.is_sealed_to(self._viewer) or (own and withheld(thread, self._viewer)):
                    yield sealed(entry)
                else:
                    shown = first_readable(thread, self._viewer, self._campaign) if own else entry.line
                    yield self.view(entry, shown, entry.line, own)

    def inserted(self, address: str) -> EntryView:
        """An inserted command, as its correction recorded it."""
        correction = int(address.partition(".")[0])
        thread = self._story.thread(address) if self._story.slot_of(address) else None
        if thread is None or sight(thread.first, self._viewer) is None or withheld(thread, self._viewer):
            raise Missing(f"There is no entry {address}.")
        line = first_readable(thread, self._viewer, self._campaign)
        then = self._story.as_of(stored_by(thread, line))
        before = then.before(line)
        if line.after_days:
            host = next(x for x in then.lines(line.slot, line.slot) if x.place == line.place[:-1])
            shown = replace(line, events=[event for event in host.events if event.inserted == address])
            before = then.before(host)
        else:
            shown = line
        entry = replace(
            then.entry(correction), day=before.day, session=before.session if before.in_session else None
        )
        return self.view(entry, shown, thread.first, self._story.revisions(line.slot, line.slot)[line.slot])

    def _link(self, correction: int) -> CorrectionLink:
        if correction not in self._links:
            body = self._story.lookups("reason", str(correction))[0][2]
            by, event = read(_decode_reason, body)
            reason = event.reason if self._viewer.sees(event.seen_by) else None
            self._links[correction] = CorrectionLink(correction, by, reason)
        return self._links[correction]


def _views(access: Access) -> tuple[EntryViews, int]:
    head = access.journal.head()
    return EntryViews(access, access.journal.story(head.number), head.campaign), head.number


def list_entries(access: Access, paging: Paging) -> Reply:
    views, head = _views(access)
    last = min(head, paging.position() + paging.limit)
    found = ((str(view.entry), view) for view in views.recorded(paging.position() + 1, last))
    # A page looks one item past its end, and that entry could be years long.
    return page(access, chain(found, [("", None)] if last < head else []), paging, head)


def get_entry(access: Access, address: str) -> Reply:
    views, head = _views(access)
    if not address.isdigit():
        return access.reply(views.inserted(address), head)
    for view in views.recorded(int(address), min(head, int(address))):
        return access.reply(view, head)
    raise Missing(f"There is no entry {address}. The newest is {head}.")


def written(access: Access, entry: Entry) -> Reply:
    """The reply to the request that made this entry, perhaps long ago."""
    head, viewer = access.journal.known_head(), access.viewer
    if entry.number != head.number or entry.is_sealed_to(viewer):
        try:
            return get_entry(access, str(entry.number))
        except DamagedIndex:
            # Left to the route, the whole request would be tried again, and its entry stored twice.
            access.journal.rebuild()
            return get_entry(access, str(entry.number))
    view = entry_view(entry, entry.line, "live", viewer, names_in(head.campaign, viewer))
    return access.reply(view, entry.number)
