"""The interface behind which each rulebook stands."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from domain.core.audience import Audience, Viewer
from domain.core.catalogue import Catalogue
from domain.core.choices import Lists
from domain.core.command import Command, Purposes
from domain.core.death import Died
from domain.core.display import Display, DisplayGroup, DisplayLine, Showing, danger_at
from domain.core.event import type_of
from domain.core.games import Layout, Starter
from domain.core.numbers import numbers_in
from domain.core.rolls import Modifier
from domain.core.state import Campaign, Character
from domain.core.vocabulary import Vocabulary
from domain.refusal import Refusal

S = TypeVar("S", bound=Campaign[Any])
C = TypeVar("C", bound=Character)


class Countdown(Struct):
    """A timer as people see it."""

    kind: str
    character: str | None
    subject: str
    done: int
    needed: int
    due_day: int | None
    """The day at whose close it ends; None where dice decide."""
    seen_by: Audience = None
    every: int | None = None
    """If it repeats, after how many days."""
    runs: str | None = None
    """What happens when it ends, in words. For one of the GM's own, only the GM is told."""
    stalled: str | None = None
    """Why it has no `due_day`, in words, if something holds it up."""


class Ruleset(Generic[S, C]):
    """A `table` here is a `Table[S]`. It holds the ruleset, so only subclasses can name its type."""

    id: ClassVar[str]
    name: ClassVar[str]
    package: ClassVar[str]
    """Holds the rule text as `text/*.md`. Every tagged command and event in it is the rulebook's."""
    shared_packages: ClassVar[tuple[str, ...]] = ("domain.core", "domain.campaign", "domain.corrections")
    """Their commands and events are the rulebook's too, unless it has its own with the same tag."""
    campaign_type: type[S]
    sheet_type: ClassVar[type[Struct]]
    catalogues: ClassVar[Sequence[Catalogue[Any]]] = ()
    lists: ClassVar[Lists] = {}
    """What its fields may hold, by the names that they give to `among`. A catalogue is a list already."""
    reputation_rule: ClassVar[str | None] = None
    """The rule that a change of reputation cites, if the book has one."""
    purposes: ClassVar[dict[str, Purposes]] = {}
    """The dice that this rulebook rolls in shared commands, by the command's type."""

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary((*self.shared_packages, self.package))

    @cached_property
    def starters(self) -> Mapping[str, Starter]:
        """The games that a campaign can begin with, by id. The package has each as `starters/ID.toml`."""
        return {}

    def purposes_of(self, command: type[Command]) -> Purposes:
        return command.purposes | self.purposes.get(type_of(command), {})

    def sheet(self, campaign: S, character: C, viewer: Viewer) -> Struct:
        """Current values, after every effect. Id, name, life and money are added for it."""
        raise NotImplementedError

    def explain(self, campaign: S, character: C, viewer: Viewer) -> dict[str, Sequence[Modifier]]:
        """The sources of each number on the sheet, by its path (`stats.str`). They add up to it."""
        return {}

    def points_of(self, character: C, /) -> dict[str, int]:
        """What they have to spend besides money, by its name."""
        return {}

    @staticmethod
    def shown_effect(shown: Showing[Any, Any], effect: Mapping[str, Any], /) -> DisplayLine:
        """One of a sheet's `effects` in words, for its display and for a preview."""
        return DisplayLine(shown.title(effect["id"]), "")

    def display(self, shown: Showing[S, C], /) -> Display:
        """The sheet with its labels, units and order. It must tell nothing that the sheet does not."""
        lines = [
            shown.number(shown.title(path.replace(".", "-")), path) for path in numbers_in({**shown.sheet})
        ]
        return shown.display(danger_at("unhurt"), None, [], [DisplayGroup("stats", "Numbers", lines)])

    @staticmethod
    def health_left(sheet: Mapping[str, Any], /) -> float | None:
        """A share to chart, in a rulebook where the display's `life` can rise with a wound."""
        return None

    def layout(self, campaign: S, character: C | None, viewer: Viewer) -> Layout:
        """Empty, unless the sheet's shape is the campaign's own."""
        return Layout(players_mark=False, groups=[], actions=[], names={})

    def fields_of_column(self, campaign: S, heading: str, cell: str, add: bool) -> dict[str, str]:
        """A spreadsheet's cell as fields of `move-in`, by path. `add` allows for what the sheet lacks."""
        return {}

    def adjust(self, table: Any, character: C, path: str, amount: int) -> None:
        """Emit the events that move the number at this path of the sheet, by the GM's word."""
        raise Refusal(f"`{path}` follows from other numbers on the sheet. Change those.")

    def finish_command(self, table: Any) -> None:
        """Emit what follows from homebrew that came to hold, or ceased to, with no event of its own."""

    def fault(self, campaign: S, character: C) -> str | None:
        """What is impossible about a character. Extend it where that depends on their modifiers."""
        return character.fault()

    def redefining(self, table: Any) -> AbstractContextManager[None]:
        """Wraps a change of homebrew, which counts at once, so that a value can follow its maximum."""
        return nullcontext()

    def check_homebrew(self, table: Any, kind: str, id: str) -> None:
        """Refuse a newly defined entry that fits its schema but cannot work, such as one with bad dice."""

    def check_options(self, table: Any) -> None:
        """Refuse options that fit their schema but cannot work."""

    def clock_countdowns(self, campaign: S) -> Iterable[Countdown]:
        return ()

    def moves_clocks(self, campaign: S) -> bool:
        """Whether what befalls a character can move a clock."""
        return False

    def run_clocks(self, table: Any) -> None:
        """Run the closing day for the campaign's `clocks`."""

    def countdowns(self, campaign: S, character: C) -> Iterable[Countdown]:
        return ()

    def kill(self, table: Any, character: C, cause: str, /) -> None:
        """By the GM's word, with all that follows any death."""
        table.emit(Died(character.id, cause))

    def in_danger(self, campaign: S, character: C, /) -> bool:
        """Whether they are bleeding or dying, so that the table would tend them before time passed."""
        return False

    def stabilise(self, table: Any, character: C, /) -> None:
        """Put an end to that danger."""

    def supply(self, table: Any, character: C, item: str, quantity: int) -> None:
        """Give things for nothing. A rulebook needs this if it names an `item` in a Remedy."""
        raise NotImplementedError

    def leave_belongings(self, table: Any, dead: C, heir: C) -> None:
        """Pass every item of the dead to their heir."""

    def move_thing(self, table: Any, item: str, giver: C | None, taker: C | None) -> None:
        """A notable thing that is this item has changed hands, so the packs must follow."""
        raise Refusal("This rulebook has no items. Leave `item` out.")

    def before_advance(self, table: Any, seconds: int) -> None:
        """Refuse, if time cannot pass now."""

    def pass_time(self, table: Any, characters: Sequence[C], seconds: int, /) -> None:
        """Run what lasts less than a day. No midnight lies within these seconds."""

    def acting_every_turn(self, campaign: S, character: C, /) -> Iterable[str]:
        """Names for the homebrew that keeps this character's turns running while time passes."""
        return ()

    def close_day(self, table: Any, characters: Sequence[C]) -> None:
        """Run the closing day. Count days in steps: a character who is caught up has many on one date."""
