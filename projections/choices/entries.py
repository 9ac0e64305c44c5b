"""A catalogue's entries as choices. They are made once for each edition of the homebrew."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from domain.core.audience import Viewer
from domain.core.catalogue import Catalogue
from domain.core.choices import Choice, Mark
from domain.core.display import capital
from domain.core.event import written
from domain.core.state import Campaign
from domain.kit.amounts import by_path
from domain.kit.lists import GOODS
from projections.choices.rows import book_lines

Shelf = dict[str, tuple[Choice, Any]]

_LONGEST_LINE = 240


def _doings(entry: Any) -> Iterator[str]:
    """For homebrew that the GM has not described."""
    for part in (entry, getattr(entry, "weapon", None), getattr(entry, "gun", None)):
        if isinstance(damage := getattr(part, "damage", None), str):
            yield f"{damage} damage"
    for path, amount in by_path(getattr(entry, "adds", {})).items():
        if isinstance(amount, int):
            yield f"{amount:+} {written(path.removeprefix('stats.').replace('.', ' '))}"
    for step in getattr(entry, "does", ()):
        if getattr(step, "change", None) and "@" not in str(step.by):
            sign = "" if str(step.by).startswith(("-", "+")) else "+"
            yield f"{sign}{step.by} {written(step.number.replace('.', ' '))} when used"


def _line(entry: Any) -> str:
    line = " ".join((getattr(entry, "text", None) or capital(", ".join(_doings(entry)))).split())
    return line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE].rpartition(' ')[0]}…"


def _price(catalogue: Catalogue[Any], entry: Any) -> int | None:
    """Goods have a price only in a shop."""
    return None if catalogue.kind in GOODS else getattr(entry, "cents", None)


@cache
def _book(package: str, catalogue: Catalogue[Any]) -> Shelf:
    lines = book_lines(package, catalogue.book)
    several = len({title for title, _ in lines.values()}) > 1 or catalogue.kind == "drug"
    shelf: Shelf = {}
    for id, entry in catalogue.book.items():
        title, line = lines.get(id, ("", ""))
        label = capital(written(id))
        shelf[id] = (
            Choice(id, label, line or _line(entry), title if several else "", _price(catalogue, entry)),
            entry,
        )
    return shelf


class _Brewed(Struct, frozen=True):
    """Makes the GM's entries of one kind: as they are, and as everyone knows them."""

    catalogue: Catalogue[Any]

    def __call__(self, campaign: Campaign[Any]) -> tuple[Shelf, Shelf]:
        true: Shelf = {}
        public: Shelf = {}
        for id in campaign.brewed(self.catalogue.kind):
            brew = campaign.homebrew[f"{self.catalogue.kind}/{id}"]
            true[id] = self._choice(id, brew.definition, brew.name, secret=brew.seen_by is not None)
            if brew.seen_by is None:
                public[id] = true[id]
            elif brew.public:
                public[id] = self._choice(id, brew.public, None, secret=False)
        return true, {} if self.catalogue.secret else public

    def _choice(self, id: str, definition: str, typed: str | None, secret: bool) -> tuple[Choice, Any]:
        entry = msgspec.convert(
            self.catalogue.upgraded(msgspec.json.decode(definition)), self.catalogue.schema
        )
        label = capital(getattr(entry, "name", None) or typed or written(id))
        marks: tuple[Mark, ...] = ("homebrew", "secret") if secret else ("homebrew",)
        group = capital(getattr(entry, "group", None) or "")
        return Choice(id, label, _line(entry), group, _price(self.catalogue, entry), marks=marks), entry


def shelf(package: str, campaign: Campaign[Any], catalogue: Catalogue[Any], viewer: Viewer) -> Shelf:
    book = _book(package, catalogue)
    if not campaign.brewed(catalogue.kind):
        return book
    true, public = campaign.derived(_Brewed(catalogue))
    if viewer.sees_all:
        return book | true
    return book | public
