"""A campaign as it stands. Each rulebook extends `Character`, `Options` and `Campaign`."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import cache, cached_property
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar

from msgspec import Meta, Struct, field
from msgspec.structs import asdict

from domain.core.audience import GM_ONLY, Audience, Viewer
from domain.core.calendar import Calendar
from domain.core.copy_on_write import CopyOnWriteMap
from domain.core.currency import Currency, Units, currency_of
from domain.core.fields import MOST_CENTS
from domain.core.lore import Band, Lore
from domain.core.veils import Veil
from domain.dice.dialects import Dialect

SECONDS_A_DAY = 86_400

WORLD = ""
"""Stands among the ids of characters for what a rulebook keeps beside them."""


class Debt(Struct, kw_only=True, frozen=True):
    lender: str | None
    owed: int
    since_day: int
    interest: int
    every_days: int
    reason: str | None
    seen_by: Audience


class Character(Struct, kw_only=True, dict=True):
    """Every field that a rulebook adds needs a default. Attributes that are not fields are caches."""

    id: str
    name: str
    player: str | None = None
    npc: bool = False
    shown: bool = False
    """The GM lets players see this non-player character's numbers."""
    alive: bool = True
    retired: bool = False
    held_since: int | None = None
    money: int = 0
    reputation: int = 0
    organisations: dict[str, int] = {}
    debts: dict[str, Debt] = {}
    """What they owe, by the debt's id."""
    stash: bool = False
    """This is nobody: it only holds money and things, for any player."""

    @property
    def owners(self) -> tuple[str, ...]:
        """The audience of something that only this character's player and the GM may see."""
        return GM_ONLY if self.player is None else (self.player,)

    @property
    def away(self) -> bool:
        return self.retired or self.held_since is not None

    @property
    def dissolved(self) -> bool:
        """They stood in for something for a while, and are nobody now: neither living nor dead."""
        return False

    @property
    def numbers_seen_by(self) -> Audience:
        return self.owners if self.npc and not self.shown else None

    @property
    def in_plain_sight(self) -> Iterable[str]:
        """The items that anyone can see on or by this character, even if the sheet is behind the screen."""
        return ()

    def changed(self) -> Self:
        """An event that could alter the character's features calls this, as a rulebook may cache them."""
        return self

    def fault(self) -> str | None:
        """What is impossible about this character, if anything. A correction that causes it conflicts."""
        return self.fault_in_holdings()

    def fault_in_holdings(self) -> str | None:
        """All that can be wrong with a stash, which has no body."""
        if self.money < 0:
            return f"{self.name} would have less than no money."
        if self.money > MOST_CENTS:
            return f"{self.name} would have more money than a purse can hold."
        return None


class Options(Struct, kw_only=True, frozen=True, rename="kebab"):
    reputation_visible: Annotated[bool, Meta(description="Players see reputation and its changes.")] = False
    reputation_bands: Annotated[
        tuple[Band, ...], Meta(max_length=20, description="Names for ranges of reputation, such as Hated.")
    ] = ()
    dice_dialect: Annotated[
        Dialect | None, Meta(description="Whose meaning a typed roll has, where the platforms disagree.")
    ] = None
    calendar: Annotated[Calendar | None, Meta(description="Without one, days go by their numbers.")] = None
    currency: Annotated[
        Units | None, Meta(description="Each unit of money, and its worth in the smallest. Dollars if none.")
    ] = None

    def __post_init__(self) -> None:
        if len({band.at_least for band in self.reputation_bands}) < len(self.reputation_bands):
            raise ValueError("Two bands of reputation start at the same score")

    def sides_of(self, purpose: str, usual: int) -> int:
        """The die for a purpose, which an option may change."""
        return usual


class Timer(Struct, kw_only=True, frozen=True):
    name: str
    days: int
    due_day: int
    paused_on: int | None = None
    repeat: bool = False
    character: str | None = None
    command: dict[str, Any] | None = None
    by: str
    seen_by: Audience = None


class Progress(Struct, frozen=True):
    """How far a long project has come."""

    done: int
    needed: int
    seen_by: Audience = None


class Fight(Struct, kw_only=True):
    id: str
    initiative: dict[str, tuple[int, ...]] = {}
    """Everyone in the fight, in the order of joining."""
    order: list[str] = []
    acted: list[str] = []
    """Those whose turn has started in this round."""
    turn: str | None = None
    round: int = 0
    seen_by: Audience = None
    secret_turns: tuple[str, ...] = ()
    """Those whose turns began in secret, and run beside `turn`."""

    @property
    def acting(self) -> str | None:
        """Whose turn comes first, of those under way."""
        return self.secret_turns[0] if self.secret_turns else self.turn

    def has_turn(self, character: str) -> bool:
        return self.turn == character or character in self.secret_turns


class Homebrew(Struct, frozen=True):
    definition: str
    """JSON, in the schema of its catalogue."""
    seen_by: Audience = None
    public: str | None = None
    """The definition that everyone knows, where a secret one has replaced it."""
    name: str | None = None
    """As the GM typed it, if that was not as an id."""

    def known_to(self, viewer: Viewer) -> str | None:
        return self.definition if viewer.sees(self.seen_by) else self.public


class Edition:
    """The homebrew between two changes. What is worked out from it holds while the edition is the same."""

    def __init__(self, entries: dict[str, Homebrew], shared: bool = True) -> None:
        self.entries = entries
        self.shared = shared
        """Another campaign reads these entries too, so a change must copy them first."""
        self.derived: dict[object, Any] = {}

    @cached_property
    def ids(self) -> dict[str, list[str]]:
        """By kind, in the order defined."""
        ids: dict[str, list[str]] = {}
        for key in self.entries:
            kind, _, id = key.partition("/")
            ids.setdefault(kind, []).append(id)
        return ids

    @cached_property
    def secrets(self) -> dict[str, Homebrew]:
        return {key: entry for key, entry in self.entries.items() if entry.seen_by is not None}


C = TypeVar("C", bound=Character)
T = TypeVar("T")


class Campaign(Struct, Generic[C], kw_only=True, dict=True):
    """Events change a fork in place, so a campaign that has been handed out never changes.

    A field that a rulebook adds is a CopyOnWriteMap, or is immutable, or is a dict or list of such.
    """

    character_type: ClassVar[type[Any]] = Character

    name: str = ""
    ruleset: str = ""
    options: Options = field(default_factory=Options)
    day: int = 1
    second: int = 0
    session: int = 0
    in_session: bool = False
    seed_pair: int = 0
    seed_hash: str = ""
    characters: CopyOnWriteMap[C] = field(default_factory=CopyOnWriteMap)
    present: list[str] = []
    """Those for whom time passes (alive, not held, not retired), in order of creation."""
    hidden: dict[str, tuple[str, ...]] = {}
    """The audience of each character whose existence is a secret."""
    timers: dict[str, Timer] = {}
    clocks: dict[str, Progress] = {}
    """The long projects that belong to no character."""
    fights: CopyOnWriteMap[Fight] = field(default_factory=CopyOnWriteMap)
    homebrew: dict[str, Homebrew] = {}
    """By `kind/id`. Forks share it, so only `brew` changes it."""
    veils: dict[str, tuple[Veil, ...]] = {}
    """The secret words in each character, and in the `WORLD`, oldest first."""
    lore: Lore = Lore()

    @property
    def time_of_day(self) -> str:
        return f"{self.second // 3600:02}:{self.second // 60 % 60:02}"

    @property
    def currency(self) -> Currency:
        return currency_of(self.options.currency)

    def date_of(self, day: int) -> str | None:
        return str(self.options.calendar.date_of(day)) if self.options.calendar else None

    @cached_property
    def edition(self) -> Edition:
        return Edition(self.homebrew)

    def brewed(self, kind: str) -> Sequence[str]:
        """The ids of the GM's entries of one kind, secret or not."""
        return self.edition.ids.get(kind, ())

    def derived(self, make: Callable[[Self], T]) -> T:
        """What `make` gives, kept until the homebrew changes. It must depend on nothing else."""
        kept = self.edition.derived
        if make not in kept:
            kept[make] = make(self)
        made: T = kept[make]
        return made

    def brew(self, key: str, entry: Homebrew | None) -> None:
        """Add or replace an entry, or remove it with None."""
        if self.edition.shared:
            self.homebrew = dict(self.homebrew)
        if entry is None:
            del self.homebrew[key]
        else:
            self.homebrew[key] = entry
        self.edition = Edition(self.homebrew, shared=False)

    def share_homebrew(self, other: Self) -> None:
        """Take the other's edition, and so all that was derived from it, if the entries are the same."""
        mine, theirs = self.homebrew, other.homebrew
        if mine is not theirs and mine == theirs and list(mine) == list(theirs):
            other.edition.shared = True
            self.homebrew, self.edition = theirs, other.edition

    def fork(self) -> Self:
        fork, (maps, containers) = copy(self), _mutable_fields(type(self))
        fork.edition = edition = self.edition
        edition.shared = True
        for name in maps:
            setattr(fork, name, getattr(self, name).fork())
        for name in containers:
            setattr(fork, name, getattr(self, name).copy())
        return fork

    def sealed(self) -> Self:
        """Finish changing this fork."""
        for name in _mutable_fields(type(self))[0]:
            getattr(self, name).seal()
        return self

    def recount(self) -> None:
        """Call after a character dies, lives again, retires, or is held or resumed."""
        self.present = [
            c.id
            for c in self.characters.peek()
            if c.alive and not c.retired and c.held_since is None and not c.stash
        ]

    def fight_of(self, character: str) -> Fight | None:
        for fight in self.fights.items.values():
            if character in fight.initiative:
                return self.fights[fight.id]
        return None


@cache
def _mutable_fields(kind: type) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A campaign's maps, and its dicts and lists, going by the defaults."""
    defaults = asdict(kind()).items()
    return (
        tuple(name for name, value in defaults if isinstance(value, CopyOnWriteMap)),
        tuple(name for name, value in defaults if isinstance(value, dict | list) and name != "homebrew"),
    )
