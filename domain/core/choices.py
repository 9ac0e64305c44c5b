"""What a field of a command may hold. A field names its list with `among`, and a rulebook has the lists."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from domain.core.audience import Viewer
from domain.core.event import Names
from domain.core.state import Campaign

S = TypeVar("S", bound=Campaign[Any])

Mark = Literal["secret", "dead", "away", "npc", "stash", "in hand", "equipped", "in the fight", "homebrew"]


class Mend(Struct, frozen=True):
    """A command that would make a refused choice good, such as reloading an empty gun."""

    label: str
    command: dict[str, Any]


class Choice(Struct, frozen=True, omit_defaults=True):
    """One value for a field."""

    value: str | int | bool
    label: str
    line: Annotated[str, Meta(description="What it does, in plain words.")] = ""
    group: Annotated[str, Meta(description="A heading to list it under.")] = ""
    cents: Annotated[int, Meta(description="The money that changes hands.")] | None = None
    points: Annotated[int, Meta(description="Its price or worth in the rulebook's points.")] | None = None
    cost: Annotated[str, Meta(description="Its price, ready to show.")] = ""
    count: Annotated[int, Meta(description="How many the character has.")] | None = None
    now: Annotated[str, Meta(description="How it stands, ready to show: a purse, a score.")] = ""
    marks: tuple[Mark, ...] = ()
    choose: Annotated[tuple["Choice", ...], Meta(description="What must be chosen along with it.")] = ()
    picks: Annotated[int, Meta(description="The most that may be chosen. With no `choose`, it is typed.")] = 0
    refused: Annotated[str, Meta(description="Why the rules refuse it now.")] = ""
    mend: Mend | None = None


class Asking(Generic[S]):
    """What a list is made from. It holds only what the viewer knows."""

    ruleset: Any
    campaign: S
    viewer: Viewer
    given: Mapping[str, Any]
    """The command's other fields, as far as they are filled in."""
    beside: Mapping[str, Any]
    """Those of the record that the field is in."""
    field: str | None
    """The command's field that is asked about."""
    key: str | None
    """Where the field is a value in a table, its key."""
    character: Any
    """Whom the command is for, or None."""
    any_time: bool
    """The command is for a timer or a correction, so the present says little."""

    @property
    def names(self) -> Names:
        """What the viewer calls things."""
        raise NotImplementedError

    def entries(self, kind: str) -> Iterable[tuple[Choice, Any]]:
        """A catalogue as the viewer knows it, with each entry."""
        raise NotImplementedError

    def entry(self, id: str, *kinds: str) -> tuple[Choice, Any]:
        """From the first catalogue that has it. Of one that the viewer may not read, only the name."""
        raise NotImplementedError

    def described(self, ids: Collection[str]) -> list[Choice]:
        """What the rule text has a row for, though no catalogue does."""
        raise NotImplementedError

    def sheet(self) -> Mapping[str, Any]:
        """The character's, as the viewer is shown it. Empty without a character."""
        raise NotImplementedError

    def listed(self, *kinds: str) -> list[Choice]:
        return [choice for kind in kinds for choice, _ in self.entries(kind)]

    def named(self, ids: Iterable[str], *kinds: str) -> list[Choice]:
        return [self.entry(id, *kinds)[0] for id in ids]


Lister = Callable[[Asking[Any]], Iterable[Choice]]


class Own(Struct, frozen=True):
    """A list of what one character has."""

    lister: Lister
    kinds: Sequence[str] = ()
    """The catalogues that it draws on, for a command that is forced or runs at another time."""


class Usual(Struct, frozen=True):
    """A list that leaves some values to a search."""

    lister: Lister
    others: Lister


Lists = Mapping[str, Lister | Own | Usual]
