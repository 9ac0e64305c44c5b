"""What a command is told when a correction decides it again: what the table chose, and the GM's answers."""

from typing import Literal

from msgspec import Struct

from domain.core.alarms import AdvanceStopped
from domain.core.event import Event, Names, Weight
from domain.core.fields import CharacterId
from domain.refusal import Remedy


class Step(Struct, frozen=True, array_like=True):
    """One step of a fight as it was played."""

    fight: str
    kind: Literal["order", "round", "turn", "secret-turn"]
    characters: tuple[str, ...] = ()


class Death(Struct, frozen=True, array_like=True):
    character: str
    cause: str
    day: int
    """Within the entry."""


class Hindsight(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Inputs like the dice. Where one is None, the rules decide."""

    fight: str | None = None
    turns: tuple[Step, ...] | None = ()
    seconds: int | None = 0
    """How long the clock ran."""
    ran: int | None = None
    """The days or turns that it lived through off the clock, if something stopped it."""
    notices: tuple[AdvanceStopped, ...] = ()
    """Why time stopped early."""
    after_notices: int = 0
    """How many events followed those."""
    awaited: tuple[str, ...] = ()
    """Those whose answer it was left waiting for. An event gives them as its own `awaited`."""
    reorders: bool = False
    """The fight is still open, so those who have yet to act take their corrected places."""
    secrets: tuple[str, ...] = ()
    """The secret topics that it names and that have been undone."""
    ends: str | None = None
    """Whose turn it ended, if they have since been made secret."""

    lapsed: bool = False
    """Nothing is left of the command but the time that it took."""
    remedies: tuple[Remedy, ...] = ()
    deaths: tuple[Death, ...] = ()
    spared: tuple[str, ...] = ()
    stabilised: tuple[str, ...] = ()

    @property
    def has_answers(self) -> bool:
        return bool(self.lapsed or self.remedies or self.deaths or self.spared or self.stabilised)


class MadeGood(Event, tag="made-good"):
    """A correction left a character without something that they went on to use, and the GM made it good."""

    character: CharacterId
    what: str

    weight = Weight.NOTABLE
    shows_numbers = True

    def text(self, name: Names) -> str:
        return f"By the GM's word, {name(self.character)} has {self.what} after all"


class LifeSpared(Event, tag="life-spared"):
    """A correction would have killed a character, and the GM let them live."""

    character: CharacterId

    weight = Weight.OUTCOME

    def text(self, name: Names) -> str:
        return f"By the GM's word, {name(self.character)} survives"


class TakenAsStable(Event, tag="taken-as-stable"):
    """A correction left a character in danger as time passed, so they count as having been tended."""

    character: CharacterId

    weight = Weight.NOTABLE

    def text(self, name: Names) -> str:
        return f"{name(self.character)} is taken as stabilised"
