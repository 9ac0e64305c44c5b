"""A Midwest Mancers character as they stand."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, field

from domain.core import Audience, Campaign, Modifier, Table, spoken
from domain.kit import Numbers, Score, Tally, TypedCharacter
from .kit import Gear, Traits, Weapon, covering_of, usual_traits
from .terms import (
    LAYERS,
    PARTS,
    STATS,
    VITALS,
    ArmorClass,
    Bearer,
    ContestStat,
    Cost,
    Covering,
    GearKind,
    Layer,
    PartId,
    Reaction,
    Stage,
    StanceId,
    Stat,
)


class Track(Struct):
    now: int = 0
    max: int = 0


class Part(Struct):
    shield: Track = field(default_factory=Track)
    armor: Track = field(default_factory=Track)
    health: Track = field(default_factory=Track)
    radiation: int = 0
    """How far radiation has lowered `health.max`."""
    stage: Stage = "healthy"

    def __getitem__(self, layer: Layer) -> Track:
        track: Track = getattr(self, layer)
        return track

    @property
    def hurt(self) -> bool:
        return self.stage != "healthy"

    @property
    def lost(self) -> bool:
        return self.stage == "lost"


class Affliction(Struct, frozen=True):
    """What being poisoned or ignited does each turn."""

    part: PartId
    damage: int
    rank: int
    rate: int
    seen_by: Audience = None
    """Who may know the rank and the rate, which are those of the weapon that caused it."""


class Condition(Struct):
    turns: int | None = None
    done: int = 0
    """How many of its `turns` have started."""
    affliction: Affliction | None = None
    holder: str | None = None

    @property
    def run_out(self) -> bool:
        return self.turns is not None and self.done >= self.turns


class Stance(Struct):
    target: str | None = None
    target_moved: int = 0
    weapon: str | None = None
    attacked: list[str] = []
    action: str | None = None


class Turn(Struct):
    """What a character has used since their turn last started."""

    spent: list[Cost] = []
    feet: int = 0
    borrowed: int = 0
    """Feet of this turn that went on leaving an area before it began."""
    dashed: bool = False
    lost: bool = False


class Sway(Struct, frozen=True):
    """What the GM adds to a character's next roll of one purpose."""

    modifiers: tuple[Modifier, ...] = ()
    advantage: int = 0


_PART = f"parts.{'|'.join(PARTS)}"


class Mancer(TypedCharacter, kw_only=True):
    numbers = Numbers(
        Score(f"stats.{'|'.join(STATS)}", -100, 100, label="{}"),
        Score("skills.*", -100, 100, label="skill"),
        Score("level|rank", 1, 100, label="{}"),
        Score("speed", 0, 100_000, label="speed"),
        Score(f"{_PART}.health.max", 1, 10_000, label="maximum"),
        Score(
            f"{_PART}.shield|armor.max", 0, 10_000, label="maximum", modifiable=lambda c, _, on: c.wearing(on)
        ),
        Tally(f"{_PART}.shield|armor|health.now", 0, "parts.{}.{}.max"),
        Tally(
            "ammunition.*",
            0,
            lambda read, id: read.character.magazine(id),
            lambda read, id: read.character.loaded(id) or 0,
        ),
    )

    stats: dict[Stat, int] = {}
    skills: dict[str, int] = {}
    level: int = 1
    rank: int = 1
    speed: int = 30
    parts: dict[PartId, Part] = field(default_factory=lambda: {part: Part() for part in PARTS})
    armor_class: ArmorClass = "none"
    traits: dict[Bearer, Traits] = {}
    machine: bool = False
    weapons: dict[str, Weapon] = {}
    fired: dict[str, int] = {}
    """Rounds gone from each magazine."""
    worn: dict[str, GearKind] = {}
    carried: dict[str, Gear] = {}
    bleeding: list[PartId] = []
    """Oldest wound first."""
    conditions: dict[str, Condition] = {}
    stances: dict[StanceId, Stance] = {}
    turn: Turn = field(default_factory=Turn)
    feet_owed: int = 0
    """Feet of the next turn that went on leaving an area."""
    reaction: Reaction = "none"
    resists_with: ContestStat | None = None
    sways: dict[str, Sway] = {}

    def has(self, *conditions: str) -> bool:
        return any(condition in self.conditions for condition in conditions)

    @property
    def helpless(self) -> bool:
        return self.has("unconscious", "frozen")

    def skill(self, campaign: Campaign[Any], id: str) -> int:
        return self.number(campaign, f"skills.{id}")

    def most(self, campaign: Campaign[Any], part: PartId, layer: Layer) -> int:
        return self.number(campaign, f"parts.{part}.{layer}.max")

    def traits_of(self, bearer: Bearer) -> Traits:
        return self.traits.get(bearer) or usual_traits(bearer)

    def magazine(self, weapon: str) -> int:
        return (self.weapons[weapon].magazine or 0) if weapon in self.weapons else 0

    def loaded(self, weapon: str) -> int | None:
        """None where the magazine is not tracked."""
        return self.magazine(weapon) - self.fired.get(weapon, 0) if self.magazine(weapon) else None

    def wearing(self, covering: Covering) -> str | None:
        return next((item for item, kind in self.worn.items() if covering_of(kind) == covering), None)

    def misfit(self, campaign: Campaign[Any]) -> str | None:
        read = self.read(campaign)
        for id, part in self.parts.items():
            if any(part[layer].now > read[f"parts.{id}.{layer}.max"] for layer in LAYERS if part[layer].now):
                return f"{self.name}'s {spoken(id)} would have points above its maximum."
        return None

    def fault(self) -> str | None:
        for id, part in self.parts.items():
            if min(part.shield.now, part.armor.now, part.health.now, part.radiation) < 0:
                return f"{self.name}'s {spoken(id)} would have points below 0."
            if part.lost != (part.health.now == 0):
                return f"{self.name}'s {spoken(id)} would be lost but have health, or have none and remain."
            if part.lost and id in VITALS and self.alive:
                return f"{self.name} would live without a {spoken(id)}."
        for weapon, fired in self.fired.items():
            if not 0 <= fired <= self.magazine(weapon):
                return f"{self.name}'s {spoken(weapon)} would hold less than nothing, or more than it can."
        return super().fault()


class Game(Campaign[Mancer], kw_only=True):
    character_type = Mancer

    def onlookers(self) -> Iterator[Mancer]:
        """Everyone in play, uncopied: look, but change them only through events."""
        return (self.characters.items[id] for id in tuple(self.present))


GameTable = Table[Game]
