"""A character and a campaign of Action 2."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field

from domain.core import Table, state
from domain.kit import Number, Numbers, Reading, Score, Tally, TypedCharacter
from .terms import (
    ATTRIBUTES,
    HIGHEST,
    MOST_LISTED,
    MOST_POINTS,
    POOLS,
    Action,
    Attribute,
    EffectOn,
    Loss,
    Pool,
    Power,
    Value,
)

DEFAULT_ATTRIBUTE = 5
FATAL_FAILURES = 3

FORMULAS: dict[Pool, tuple[Attribute, ...]] = {
    "wound": ("toughness", "strength"),
    "shock": ("toughness", "focus"),
    "focus": ("focus",),
    "luck": ("luck",),
    "power": ("power",),
    "shot": ("dex", "wits", "luck"),
    "presence": ("cha", "man", "emp"),
    "reason": ("int", "wits", "per"),
}
"""The attributes whose mean, rounded down, is each pool."""
_PATHS = {pool: [f"attributes.{attribute}" for attribute in FORMULAS[pool]] for pool in POOLS}


class Held(Struct):
    """An effect on a character."""

    effect: str
    x: str | None = None
    loss: tuple[Loss, ...] = ()
    """What repeat damage takes."""
    fresh: bool = True
    """Gained since the bearer's latest turn started, so that turn neither ends it nor saves against it."""
    waiting: bool = False
    """Repeat damage whose first Sequence has not come."""

    @property
    def named(self) -> EffectOn:
        return EffectOn(self.effect, self.x)


class Training(Value, frozen=True):
    """A skill. Its base is below 0 where a feature gives more than the sheet shows."""

    av: int
    attribute: Attribute | None = None


def formula(read: Reading, pool: Pool) -> int:
    return sum(map(read.__getitem__, _PATHS[pool])) // len(FORMULAS[pool])


_POOL = f"pools.{'|'.join(POOLS)}"


class Hero(TypedCharacter, kw_only=True):
    numbers = Numbers(
        Score(f"attributes.{'|'.join(ATTRIBUTES)}", 1, HIGHEST, label="{}"),
        Score("skills.*.av", 0, HIGHEST, label="AV"),
        Score("powers.*.ev", -HIGHEST, HIGHEST, label="EV modifier"),
        Score("defense", 0, HIGHEST, label="defense"),
        Score(f"{_POOL}.extra", 0, HIGHEST, "pool_extra.{}", label="extra"),
        Number(f"{_POOL}.max", stored=lambda read, pool: formula(read, pool) + read[f"pools.{pool}.extra"]),
        Tally(f"{_POOL}.now", 0, "pools.{}.max", "pools.{}"),
        Tally("points", 0, MOST_POINTS),
        Tally("failed_saves", 0, FATAL_FAILURES),
    )

    attributes: dict[Attribute, int] = field(
        default_factory=lambda: dict.fromkeys(ATTRIBUTES, DEFAULT_ATTRIBUTE)
    )
    skills: dict[str, Training] = {}
    defense: int = 0
    pool_extra: dict[Pool, int] = field(default_factory=lambda: dict.fromkeys(POOLS, 0))
    pools: dict[Pool, int] = field(default_factory=lambda: dict.fromkeys(POOLS, DEFAULT_ATTRIBUTE))
    points: int = 0
    instalments: dict[str, int] = {}
    """Points paid so far, by purchase."""
    powers: dict[str, Power] = {}
    effects: list[Held] = []
    """Oldest first."""
    berserk: bool = False
    failed_saves: int = 0
    stable: bool = False
    action: Action | None = None
    """Taken since their latest turn started."""
    aimed: bool = False
    """The Action of the turn before was Aim."""
    second_attack: bool = False
    """The second half of a double attack is still to come."""
    action_cancelled: bool = False

    def maximum(self, campaign: state.Campaign[Any], pool: Pool) -> int:
        return self.number(campaign, f"pools.{pool}.max")

    def av(self, skill: str) -> int:
        return self.skills[skill].av if skill in self.skills else 0

    @property
    def empty_pools(self) -> list[Pool]:
        return [pool for pool in POOLS if not self.pools[pool]]

    @property
    def dying(self) -> bool:
        return self.alive and not self.pools["wound"]

    def misfit(self, campaign: state.Campaign[Any]) -> str | None:
        read = self.read(campaign)
        return self._outside(*((f"{p} pool", self.pools[p], 0, read[f"pools.{p}.max"]) for p in POOLS))

    def fault(self) -> str | None:
        return super().fault() or self._outside(
            ("build points", self.points, 0, MOST_POINTS),
            ("failed saves", self.failed_saves, 0, FATAL_FAILURES),
            ("number of skills", len(self.skills), 0, MOST_LISTED),
            ("number of powers", len(self.powers), 0, MOST_LISTED),
            ("number of part-paid purchases", len(self.instalments), 0, MOST_LISTED),
            *((f"EV with {name}", power.ev, -HIGHEST, HIGHEST) for name, power in self.powers.items()),
        )

    def _outside(self, *ranges: tuple[str, int, int, int]) -> str | None:
        for what, value, low, high in ranges:
            if not low <= value <= high:
                return f"{self.name}'s {what} would be {value:,}, and must be from {low:,} to {high:,}."
        return None


class Options(state.Options, kw_only=True, frozen=True):
    flat_dice: Annotated[bool, Meta(description="`Nd` in a power is N points, not N d10.")] = False


class Game(state.Campaign[Hero], kw_only=True):
    character_type = Hero

    options: Options = field(default_factory=Options)


GameTable = Table[Game]
