"""Pages of a list."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

import msgspec
from msgspec import Raw, Struct

from projections.cursors import bad_cursor
from service.auth.access import Access, Reply
from service.journal.prose import digests_in, fill

DEFAULT_LIMIT = 100
MOST_ITEMS = 1_000
_PAGE_BYTES = 1_000_000

T = TypeVar("T")


class Page(Struct, Generic[T]):
    items: list[T]
    next: str | None
    """The `cursor` of the next page; null on the last."""


class Paging(Struct, frozen=True):
    cursor: str | None = None
    limit: int = DEFAULT_LIMIT

    def position(self) -> int:
        """For lists whose cursor is a plain number."""
        if self.cursor and not (self.cursor.isascii() and self.cursor.isdigit() and len(self.cursor) <= 12):
            raise bad_cursor()
        return int(self.cursor or 0)


def filled_page(access: Access, items: Iterable[tuple[object, object]], paging: Paging) -> Page[Raw]:
    """Each item comes with the cursor that lies just after it. Only the last is made into text."""
    taken: list[tuple[object, bytes]] = []
    size, more = 0, False
    for cursor, item in items:
        if more := len(taken) == paging.limit or size >= _PAGE_BYTES:
            break
        taken.append((cursor, msgspec.json.encode(item)))
        size += len(taken[-1][1])
    digests = digests_in(b"".join([json for _, json in taken]))
    passages = access.journal.prose.find(digests)
    filled: list[Raw] = []
    size = 0
    for _, json in taken:
        if size >= _PAGE_BYTES:
            more = True
            break
        filled.append(Raw(fill(json, passages) if digests else json))
        size += len(filled[-1])
    return Page(filled, str(taken[len(filled) - 1][0]) if more else None)


def page(access: Access, items: Iterable[tuple[object, object]], paging: Paging, head: int) -> Reply:
    return Reply(msgspec.json.encode(filled_page(access, items, paging)), head)


def page_of(access: Access, items: Sequence[object], paging: Paging, head: int) -> Reply:
    start = paging.position()
    return page(access, ((str(n), item) for n, item in enumerate(items[start:], start + 1)), paging, head)
