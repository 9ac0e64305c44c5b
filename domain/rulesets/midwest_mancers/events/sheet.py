"""Events that set what a sheet says."""

from typing import Literal

from msgspec import Struct

from domain.core import CharacterEvent, Modifier, Names, SheetEvent, listed
from domain.kit import SheetChange
from ..kit import Traits
from ..state import Mancer, Part, Sway, Track
from ..terms import PARTS, STATS, ArmorClass, Bearer, ContestStat, Health, PartId, Points, Reaction, Stat


class PartMaxima(Struct, frozen=True):
    health: Health = 10
    armor: Points = 0
    shield: Points = 0


class SheetFilled(SheetChange, tag="sheet-filled"):
    """A new character got their numbers. Their armor and shield are worn as `armor` and `shield`."""

    stats: dict[Stat, int]
    skills: dict[str, int]
    level: int
    rank: int
    speed: int
    parts: dict[PartId, PartMaxima]
    armor_class: ArmorClass

    says = "{character} is level {level}, rank {rank}"

    def change(self, mancer: Mancer) -> None:
        mancer.stats = {stat: self.stats.get(stat, 0) for stat in STATS}
        mancer.skills = dict(sorted(self.skills.items()))
        mancer.level, mancer.rank, mancer.speed = self.level, self.rank, self.speed
        mancer.armor_class = self.armor_class
        for id in PARTS:
            most = self.parts[id]
            shield, armor, health = (Track(n, n) for n in (most.shield, most.armor, most.health))
            mancer.parts[id] = Part(shield, armor, health)
        if self.armor_class != "none":
            mancer.worn["armor"] = self.armor_class
        elif any(part.armor for part in self.parts.values()):
            mancer.worn["armor"] = "clothing"
        if any(part.shield for part in self.parts.values()):
            mancer.worn["shield"] = "shield"


class ScoreChanged(SheetChange, tag="score-changed"):
    """The stat or skill called `score`, or else the level, rank or speed, moved by `amount`."""

    kind: Literal["stats", "skills", "level", "rank", "speed"]
    amount: int
    score: str = ""

    says = "{character}'s {score:{score:spoken}|{kind}} {amount:sign rises|falls} by {amount:size}"

    def change(self, mancer: Mancer) -> None:
        held = getattr(mancer, self.kind)
        if self.score:
            held[self.score] = held.get(self.score, 0) + self.amount
        else:
            setattr(mancer, self.kind, held + self.amount)


class TraitsSet(SheetChange, tag="traits-set"):
    """A shield, armor or body has these traits from now on."""

    bearer: Bearer
    traits: Traits

    def change(self, mancer: Mancer) -> None:
        mancer.traits[self.bearer] = self.traits

    def text(self, name: Names) -> str:
        traits = self.traits
        kinds = (("resists", traits.resist), ("is immune to", traits.immune), ("is weak to", traits.weak))
        said = ", and ".join(f"{verb} {listed(types)}" for verb, types in kinds if types)
        return f"{name(self.character)}'s {self.bearer} {said or 'has no traits'}"


class MachineSet(SheetChange, tag="machine-set"):
    """A character counts as a machine, or no longer does."""

    machine: bool

    says = "{character} {machine:counts|no longer counts} as a machine"

    def change(self, mancer: Mancer) -> None:
        mancer.machine = self.machine


class ReactionsSet(SheetChange, tag="reactions-set"):
    """A character chose how they meet attacks and contests."""

    reaction: Reaction
    stat: ContestStat | None = None

    def change(self, mancer: Mancer) -> None:
        mancer.reaction, mancer.resists_with = self.reaction, self.stat

    def text(self, name: Names) -> str:
        reaction = "not react" if self.reaction == "none" else self.reaction
        stat = self.stat.upper() if self.stat else "the higher stat"
        return f"{name(self.character)} will {reaction} when attacked, and resist with {stat}"


class RollModified(SheetChange, tag="roll-modified"):
    """The GM's modifiers wait for a character's next roll of a purpose."""

    purpose: str
    modifiers: tuple[Modifier, ...] = ()
    advantage: int = 0

    says = "The GM modifies {character}'s next {purpose:spoken} roll"

    def change(self, mancer: Mancer) -> None:
        mancer.sways[self.purpose] = Sway(self.modifiers, self.advantage)


class ModifiersUsed(SheetChange, tag="modifiers-used"):
    """The GM's waiting modifiers were used or withdrawn."""

    purpose: str

    says = "The GM's modifiers for {character}'s {purpose:spoken} roll are used up"

    def change(self, mancer: Mancer) -> None:
        mancer.sways.pop(self.purpose, None)


class AdvantageCounted(SheetEvent, tag="advantage-counted"):
    """Where the levels of advantage and disadvantage on the next roll come from."""

    purpose: str
    levels: tuple[Modifier, ...]

    def text(self, name: Names) -> str:
        levels = ", ".join(f"{level.label} {level.amount:+}" for level in self.levels)
        net = sum(source.amount for source in self.levels)
        word = "Advantage" if net > 0 else "Disadvantage" if net else "No net advantage"
        return f"{word} on {name(self.character)}'s {name.of(self.purpose)} roll: {levels}"


class CheckFailed(CharacterEvent, tag="check-failed"):
    """A check failed without a roll."""

    purpose: str
    cause: str

    says = "{character} fails without a roll ({cause:spoken})"
