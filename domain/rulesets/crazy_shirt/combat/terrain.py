"""`terrain.move`: what the ground does to a movement action."""

from dataclasses import dataclass
from typing import Literal

from domain.core import Refusal
from ..engine import Situation, check, checking, passes
from ..health import HAZARDS, afflict, enter
from ..state import GameTable, Person
from .falling import fall

Terrain = Literal["flat", "uneven", "deadly"]

_CAREFUL_COST = {"flat": 1, "uneven": 2, "deadly": 3}
_DEADLY_DC = 15
_RULE = "terrain.move"


@dataclass(slots=True)
class Crossing:
    """The `rough` metres of a move are its last."""

    metres: int
    terrain: Terrain
    rough: int | None
    careful: bool
    hazard: str | None
    drop: int | None

    tripped: bool = False
    caught: bool = False

    @property
    def _flat(self) -> int:
        return 0 if self.rough is None else self.metres - self.rough

    def validate(self, table: GameTable, mover: Situation, most: int) -> None:
        if self._flat < 0:
            raise Refusal("`terrain_metres` cannot be more than `metres`.", _RULE)
        perils = (self.hazard is not None) + (self.drop is not None)
        if perils and self.terrain != "deadly":
            raise Refusal("Only deadly terrain has a `hazard` or a `drop`.", _RULE)
        if self.terrain == "deadly" and (perils > 1 or not (perils or self.careful)):
            raise Refusal("Deadly terrain needs either a `hazard` or a `drop`, in metres.", _RULE)
        if self.hazard:
            HAZARDS.get(table.campaign, self.hazard)
        if not self.careful:
            return
        if mover.tags & {"charge", "fall-back"}:
            table.forbid("Charging and falling back cannot be careful.", _RULE, at="careful")
        cost = self._flat + (self.metres - self._flat) * _CAREFUL_COST[self.terrain]
        if cost > most and self.metres > 1:
            table.forbid(
                f"With care that takes {cost} m of movement, which is too much.", _RULE, at="careful"
            )

    def cross(self, table: GameTable, person: Person, metres: int) -> int:
        """Roll for a move of so many metres, and give how far it gets."""
        if self.careful or self.terrain == "flat" or metres <= self._flat:
            return metres
        if self.terrain == "uneven":
            self.tripped = not passes(
                table, person, "dex", 7 + metres - self._flat, "footing", _RULE, "terrain"
            )
            return metres
        for metre in range(self._flat + 1, metres + 1):
            step = checking(table, person, "dex", "terrain")
            if not check(table, step, "dex", _DEADLY_DC, "footing", _RULE) or step.natural == 1:
                self.tripped = True
                self.caught = step.natural == 1 or not passes(table, person, "dex", _DEADLY_DC, "save", _RULE)
                return metre
        return metres

    def land(self, table: GameTable, person: Person) -> None:
        if self.tripped and person.alive:
            afflict(table, person, "condition", "prone", _RULE)
            if self.caught and self.hazard:
                enter(table, person, self.hazard)
            elif self.caught and self.drop:
                fall(table, person, self.drop)
