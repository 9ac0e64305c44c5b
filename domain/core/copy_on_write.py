"""A mapping that forks cheaply, because it copies an item only when the fork reaches for it."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from msgspec import Struct, msgpack

T = TypeVar("T", bound=Struct)

_encode = msgpack.Encoder().encode


@cache
def _decoder(kind: type) -> msgpack.Decoder[Any]:
    return msgpack.Decoder(kind)


def copy_of(item: T) -> T:
    kind: type = type(item)
    copy: T = _decoder(kind).decode(_encode(item))
    return copy


class CopyOnWriteMap(Struct, Generic[T], dict=True):
    items: dict[str, T] = {}

    def __post_init__(self) -> None:
        self.borrowed: bool = False
        self.touched: set[str] = set()

    def fork(self) -> "CopyOnWriteMap[T]":
        fork = CopyOnWriteMap(dict(self.items))
        fork.borrowed = True
        return fork

    def seal(self) -> None:
        """Stop copying: from now on the map is only read, perhaps by many threads, or forked."""
        self.borrowed = False

    def __getitem__(self, id: str) -> T:
        if self.borrowed and id not in self.touched:
            self[id] = copy_of(self.items[id])
        return self.items[id]

    def each(self, ids: Sequence[str]) -> list[T]:
        """As indexing does. An advance asks for the same ones day after day, and has its copies by then."""
        if self.borrowed and not self.touched.issuperset(ids):
            return [self[id] for id in ids]
        return list(map(self.items.__getitem__, ids))

    def __setitem__(self, id: str, item: T) -> None:
        self.items[id] = item
        self.touched.add(id)

    def __delitem__(self, id: str) -> None:
        del self.items[id]
        self.touched.discard(id)

    def __contains__(self, id: object) -> bool:
        return id in self.items

    def __iter__(self) -> Iterator[str]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    def peek(self) -> Iterator[T]:
        """Every item, uncopied: look, but neither change nor keep them."""
        return iter(self.items.values())
