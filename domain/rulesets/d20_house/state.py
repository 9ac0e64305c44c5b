"""A character as they stand."""

from typing import Any, Literal

from msgspec import Struct

from domain.core import Campaign, Table
from domain.kit import Numbers, Score, Tally
from domain.kit.hit_points.fighter import MOST_HP, MOST_SCORE, Fighter, Positive, Side
from .catalogues import ITEMS, Weapon

SECONDS_A_ROUND = 6

Kind = Literal["living", "undead", "construct", "ooze", "plant", "incorporeal", "no-anatomy"]
Level = Literal["undamaged", "damaged", "bloodied", "disabled", "dying", "dead"]


class Affliction(Struct, frozen=True):
    kind: Literal["poison", "disease"]
    dc: Positive


class Wound(Struct, frozen=True):
    """A Massive Injury that is not yet treated."""

    injury: str
    side: Side | None = None


class Adventurer(Fighter, kw_only=True):
    numbers = Numbers(
        Score("hp.max", 1, MOST_HP, "max_hp"),
        Score("con|cha|level", 1, MOST_SCORE),
        *(Score(path, -MOST_SCORE, MOST_SCORE) for path in ("initiative", "ac", "flat_ac", "heal")),
        Tally("hp.now", -MOST_HP, MOST_HP, "hp"),
        Tally("nonlethal", 0, MOST_HP),
        items=ITEMS,
    )

    con: int = 10
    cha: int = 10
    level: int = 1
    initiative: int = 0
    ac: int = 10
    flat_ac: int = 10
    heal: int = 0
    sneak_dice: str | None = None
    kind: Kind = "living"
    crit_immune: bool = False
    dominant: Side = "right"
    weapons: dict[str, Weapon] = {}

    nonlethal: int = 0
    bleeding: bool = False
    wounds: list[Wound] = []
    treated: list[str] = []
    afflictions: dict[str, Affliction] = {}

    moved: bool = False
    attacking_with: str | None = None
    attacks_made: int = 0
    sneak_attacked: list[str] = []
    """The targets of this round's sneak attacks."""

    def top_of_dying(self, campaign: Campaign[Any]) -> int:
        return -max(1, self.number(campaign, "con") // 2)

    def health(self, campaign: Campaign[Any]) -> Level:
        read = self.read(campaign)
        if not self.alive or self.hp < -read["con"]:
            return "dead"
        if self.hp <= 0:
            return "dying" if self.hp <= self.top_of_dying(campaign) else "disabled"
        if self.hp <= read["hp.max"] // 4:
            return "bloodied"
        return "damaged" if self.hp < read["hp.max"] else "undamaged"

    def unconscious(self, campaign: Campaign[Any]) -> bool:
        return self.alive and (self.nonlethal > max(0, self.hp) or self.health(campaign) == "dying")

    @property
    def stable(self) -> bool:
        return self.alive and self.hp <= 0 and not self.bleeding

    def misfit(self, campaign: Campaign[Any]) -> str | None:
        dead = self.alive and self.health(campaign) == "dead"
        return f"{self.name} would be alive with too few HP to live." if dead else None

    def fault(self) -> str | None:
        if self.bleeding and self.hp > 0:
            return f"{self.name} would be bleeding with HP above 0."
        if self.nonlethal < 0:
            return f"{self.name} would have less than no nonlethal damage."
        return super().fault()


class Game(Campaign[Adventurer], kw_only=True):
    character_type = Adventurer


GameTable = Table[Game]
