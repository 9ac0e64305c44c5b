"""Events, rolls and ledgers as CSV."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

import msgspec
from msgspec.structs import replace

from projections.events import names_in
from projections.spreadsheets import BOM, csv_lines, entry_cells
from service.auth.access import Access
from service.journal.journal import Head
from service.queries.history import Filter, checked, find_events
from service.queries.ledgers import Ledger, LedgerLine, Span

_WHEN = ("entry", "inserted", "session", "day", "date")
_EVENT = ("type", "character", "rule", "secret", "text", "entry_note")
_ROLL = (
    "character",
    "purpose",
    "expression",
    "source",
    "natural",
    "total",
    "dc",
    "success",
    "secret",
    "entry_note",
)


def _csv(access: Access, headings: Sequence[str], rows: Iterator[Sequence[object]]) -> Iterator[bytes]:
    def batch() -> bytes:
        return csv_lines(msgspec.json.decode(access.reply(list(islice(rows, 1_000)), 0).json))

    # The first batch is made now, so that a refusal comes before the response starts.
    return chain([BOM + csv_lines([headings]) + batch()], iter(batch, b""))


def _events(access: Access, head: Head, wanted: Filter) -> Iterator[tuple[tuple[Any, ...], dict[str, Any]]]:
    wanted = checked(access, wanted)
    name = names_in(head.campaign, access.viewer)
    for found in find_events(access, access.journal.story(head.number), name, wanted, None):
        view = found.view(name)
        yield (*entry_cells(view["entry"]), view["session"], view["day"], view["date"]), view


def events_csv(access: Access, head: Head, wanted: Filter) -> Iterator[bytes]:
    rows = ((*when, *map(event.get, _EVENT)) for when, event in _events(access, head, wanted))
    return _csv(access, (*_WHEN, *_EVENT), rows)


def rolls_csv(access: Access, head: Head, wanted: Filter) -> Iterator[bytes]:
    def row(when: tuple[Any, ...], roll: dict[str, Any]) -> Sequence[object]:
        modifiers = ", ".join(f"{modifier.label} {modifier.amount:+}" for modifier in roll["modifiers"])
        # Brackets keep a spreadsheet from reading "3 4" as a date or "7,15" as a number.
        return (*when, *map(roll.get, _ROLL), str(roll["faces"]), modifiers)

    rolls = _events(access, head, replace(wanted, types=("rolled",)))
    return _csv(access, (*_WHEN, *_ROLL, "faces", "modifiers"), (row(*roll) for roll in rolls))


def ledger_csv(access: Access, id: str, span: Span) -> Iterator[bytes]:
    columns = ("day", "date", "heading", "cents", "balance_cents", "text")
    ledger = Ledger(access, id, span)
    lines = (line for _, line in ledger.lines())
    tell = ledger.campaign.currency.tell

    def row(line: LedgerLine) -> Sequence[object]:
        # Two columns, as a spreadsheet takes a cell that starts with a minus for a formula.
        moved = (tell(line.cents), "") if line.cents >= 0 else ("", tell(-line.cents))
        cells = (getattr(line, column) for column in columns)
        return *entry_cells(line.entry), *cells, *moved, tell(line.balance_cents), line.label

    return _csv(access, ("entry", "inserted", *columns, "in", "out", "balance", "label"), map(row, lines))
