"""The money of a character or a stash over a span of days: each movement, and the totals by heading."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

import msgspec
from msgspec import Raw, Struct

from domain.campaign.money.purse import Transaction
from domain.core.display import capital
from domain.core.state import Campaign
from domain.history.story import public_address
from domain.refusal import Refusal
from projections.cursors import bad_cursor
from projections.events import names_in
from projections.sheets import open_character
from service.auth.access import Access, Reply
from service.journal.blocks import packer_of
from service.journal.sums import Sums, purse_key
from service.queries.as_of import AsOf, campaign_at
from service.queries.history import Filter, Found, find_events
from service.queries.paging import Paging, page
from service.queries.withholding import is_withheld

_MOST_POINTS = 200


class Span(Struct, frozen=True):
    from_day: int | None = None
    to_day: int | None = None
    heading: str | None = None
    """Only these lines are listed. Balances and totals still count them all."""
    as_of: AsOf = AsOf()


class LedgerLine(Struct):
    entry: int | str
    day: int
    date: str | None
    short_date: str | None
    heading: str
    cents: int
    balance_cents: int
    """The opening money and the lines so far. It is the sheet's money, unless a movement is hidden."""
    text: str
    label: str
    """Its heading, ready to show."""


class Balance(Struct):
    day: int
    cents: int


class Totals(Struct):
    totals: dict[str, int]
    """The net change under each heading, over the whole span. The greatest loss comes first."""
    opening_cents: int
    closing_cents: int | None
    """As the sheet has it. Null where the viewer could not see the sheet then."""
    unexplained_cents: int
    """What the sheet gained that the lines do not show, because it moved in secret."""
    balances: list[Balance]
    """For a chart: at the end of days on which money moved, thinned to 200."""
    labels: dict[str, str]
    """Each heading of `totals`, ready to show."""


class LedgerLinePage(Totals):
    items: list[LedgerLine]
    next: str | None
    """The `cursor` of the next page; null on the last."""


class Ledger:
    def __init__(self, access: Access, id: str, span: Span) -> None:
        if span.from_day and span.to_day and span.from_day > span.to_day:
            raise Refusal(f"The span would start on day {span.from_day}, after it ends on day {span.to_day}.")
        self._access, self._id, self._span = access, id, span
        self.campaign, self.head = campaign_at(access, span.as_of)
        open_character(self.campaign, id, access.viewer)
        self._now = access.journal.story(self.head)
        self._last = span.as_of.at or self.head
        self._story = self._now if span.as_of.corrected else self._now.as_of(self._last)
        self._to_day = min(filter(None, (span.to_day, span.as_of.day)), default=None)

    def _money_after(self, day: int | None) -> int | None:
        """As that day closed. None if the viewer could not see it then."""
        then: Campaign[Any] | None = self.campaign
        if day is not None and day < self.campaign.day:
            then = self._story.at_close(day)
        if then is None or (character := then.characters.items.get(self._id)) is None:
            return 0
        sees = self._access.viewer.sees
        return (
            character.money if sees(character.numbers_seen_by) and sees(then.hidden.get(self._id)) else None
        )

    def _opening(self) -> int:
        return (self._money_after(self._span.from_day - 1) or 0) if self._span.from_day else 0

    def _movements(self, cursor: str | None, after: int = 0) -> Iterator[tuple[Found, Transaction, int]]:
        """Each with its day. Those up to the entry `after` are left out."""
        access, first = self._access, self._span.from_day
        events = access.journal.ruleset.vocabulary.events
        kinds = tuple(tag for tag, kind in events.items() if issubclass(kind, Transaction))
        wanted = Filter(kinds, self._id, from_day=first, to_day=self._to_day)
        name = names_in(self.campaign, access.viewer)

        @cache
        def withheld(address: str) -> bool:
            return self._story.head < self.head and is_withheld(self._now, address, access.viewer)

        before = self._story.tables.slot_before_day(first, self._story.stored_head) if first else after
        for found in find_events(access, self._story, name, wanted, cursor, (before + 1, self._last)):
            event = found.event
            address = event.inserted or found.piece.address
            if isinstance(event, Transaction) and event.character == self._id and not withheld(address):
                yield found, event, found.piece.start_day + event.day

    def lines(self, cursor: str | None = None) -> Iterator[tuple[str, LedgerLine]]:
        """Each line, with the cursor that lies after it."""
        if not (carried := re.fullmatch(r"(.*)_(-?[0-9]{1,18})", cursor or f"_{self._opening()}")):
            raise bad_cursor()
        name, balance = names_in(self.campaign, self._access.viewer), int(carried[2])
        for found, event, day in self._movements(carried[1]):
            balance += event.change
            if self._span.heading in (None, event.heading):
                entry = public_address(event.inserted or found.piece.address)
                line = LedgerLine(
                    entry,
                    day,
                    *name.dates(day),
                    event.heading,
                    event.change,
                    balance,
                    event.text(name),
                    capital(name.of(event.heading)),
                )
                yield f"{found.cursor}_{balance}", line

    def _indexed(self) -> tuple[list[Sums], int]:
        """For a span from the start, the sums of its whole blocks, and the entry that they reach."""
        if self._span.from_day:
            return [], 0
        tables, head, slot = self._story.tables, self._story.stored_head, self._last
        if self._to_day:
            slot = min(slot, tables.slot_before_day(self._to_day + 1, head))
        if (last := tables.last_whole_block(slot, head)) is None:
            return [], 0
        rows = tables.mentions_back(purse_key(self._id), last.number, last.number)
        if not tables.is_live(last, head):
            # A correction overtook the read.
            return [], 0
        unpack, sees = packer_of(self._story.ruleset).sums, self._access.viewer.sees
        return [sums for _, body in rows for sums in unpack(body) if sees(sums.seen_by)], last.slot

    def totals(self) -> Totals:
        (indexed, reached), rest = self._indexed(), Sums()
        for _, event, day in self._movements(None, reached):
            rest.add(event, day)
        totals: Counter[str] = Counter()
        days: Counter[int] = Counter()
        for sums in (*indexed, rest):
            totals.update(sums.headings)
            days.update(sums.days)
        balance = opening = self._opening()
        balances: dict[int, int] = {}
        for day in sorted(days):
            balances[day] = balance = balance + days[day]
        closing = self._money_after(self._to_day)
        name = names_in(self.campaign, self._access.viewer)
        # Thinned from the end, so that the last balance is always there.
        thinned = list(balances.items())[:: -(len(balances) // _MOST_POINTS + 1)]
        return Totals(
            dict(sorted(totals.items(), key=lambda total: (total[1], total[0]))),
            opening,
            closing,
            0 if closing is None else closing - balance,
            [Balance(*point) for point in reversed(thinned)],
            {heading: capital(name.of(heading)) for heading in sorted(totals)},
        )


@lru_cache(maxsize=64)
def _kept(*key: object) -> list[Totals]:
    """Holds a first page's totals, or each later page would read the whole span again."""
    return []


def list_ledger(access: Access, id: str, span: Span, paging: Paging) -> Reply:
    ledger = Ledger(access, id, span)
    lines = page(access, ledger.lines(paging.cursor), paging, ledger.head)
    kept = _kept(access.journal.id, access.journal.hash_of(ledger.head), access.viewer, id, span)
    if not (paging.cursor and kept):
        kept[:] = [ledger.totals()]
    whole = msgspec.json.decode(lines.json, type=dict[str, Raw]) | msgspec.structs.asdict(kept[0])
    return Reply(msgspec.json.encode(whole), ledger.head)
