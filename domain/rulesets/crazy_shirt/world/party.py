"""Several characters who do something together."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from domain.campaign import require_present
from domain.core import Names, listed
from ..state import GameTable, Person

Speed = Annotated[int, Meta(ge=0, le=2_000, description="In km/h.")]


def gather(table: GameTable, ids: Iterable[str]) -> list[Person]:
    party = [table.campaign.characters[id] for id in dict.fromkeys(ids)]
    for person in party:
        require_present(table, person)
    return party


def ids_of(party: Iterable[Person]) -> tuple[str, ...]:
    return tuple(person.id for person in party)


def together(name: Names, ids: tuple[str, ...], verb: str) -> str:
    """The names, with a regular verb that agrees with them."""
    return f"{listed([*map(name, ids)])} {verb if ids[1:] else verb + 's'}"
