"""Characters and cover as they stand."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from domain.core import Audience, Id, Table, among, state
from domain.kit import Numbers, Score, Tally
from domain.kit.hit_points.fighter import MOST_HP, MOST_SCORE, Fighter, Rating, Side

WoundState = Literal["unhurt", "lightly-wounded", "seriously-wounded", "mortally-wounded", "dead"]
Place = Literal["left", "right", "both", "stowed", "dropped"]
Thickness = Literal["thick", "thin"]
Loss = Literal["action", "move"]

STATS = dict.fromkeys(("body", "dex", "reflexes", "tech"), 5)
SIDES: tuple[Side, ...] = ("left", "right")


def hands_of(place: Place | None) -> tuple[Side, ...]:
    return tuple(side for side in SIDES if place in (side, "both"))


class Weapon(Struct, frozen=True, omit_defaults=True):
    skill: Annotated[Id, among("skill", open=True)]
    damage: Annotated[int, Meta(ge=1, le=100, description="The number of d6.")]
    kind: Literal["melee", "ranged"]
    grip: Annotated[int, Meta(ge=0, le=2, description="Hands needed; 0 for an unarmed attack.")] = 1


class Wound(Struct, frozen=True):
    side: Side | None = None
    patched: bool = False


class Hindrance(Struct, frozen=True):
    injury: str
    loses: Loss


class Runner(Fighter, kw_only=True):
    numbers = Numbers(
        Score("hp.max", 1, MOST_HP, "max_hp"),
        Score("stats.body|dex|reflexes|tech|*", 1, MOST_SCORE),
        Score("skills.*", 0, MOST_SCORE),
        Score("armor.*", 0, MOST_SCORE),
        Score("move", 0, MOST_SCORE),
        Tally("hp.now", -MOST_HP, "hp.max", "hp"),
        Tally(
            "cover_hp", 0, "stats.body", lambda read: max(0, read["stats.body"] - read.character.shield_wear)
        ),
    )

    stats: dict[str, int] = field(default_factory=STATS.copy)
    skills: dict[str, int] = {}
    armor: dict[str, int] = {}
    move: int = 6
    weapons: dict[str, Weapon] = {}
    gear: dict[str, Place] = {}
    """Where each item is. An unarmed attack is a weapon but no item."""

    stabilised: bool = False
    wounds: dict[str, Wound] = {}
    losses: list[str] = []
    """Lost parts whose injuries have been treated."""
    revival_tried: bool = False

    holding: list[str] = []
    grabbed_by: list[str] = []
    shield_wear: int = 0
    """Cover HP lost as a human shield, in `shield_fight` if that was in a fight."""
    shield_fight: str | None = None

    metres: int = 0
    lost_this_turn: list[Loss] = []
    lost_next_turn: list[Hindrance] = []

    def wound_state(self, campaign: state.Campaign[Any]) -> WoundState:
        read = self.read(campaign)
        if not self.alive or self.hp <= -read["stats.body"]:
            return "dead"
        if self.hp < 1:
            return "mortally-wounded"
        if 2 * self.hp < read["hp.max"]:
            return "seriously-wounded"
        return "lightly-wounded" if self.hp < read["hp.max"] else "unhurt"

    def held_in(self, hand: Side) -> str | None:
        return next((item for item, place in self.gear.items() if hand in hands_of(place)), None)

    @property
    def lying(self) -> list[str]:
        """What anyone can pick up: what they dropped, and what they held when they died."""
        return [id for id, at in self.gear.items() if at == "dropped" or (hands_of(at) and not self.alive)]

    def misfit(self, campaign: state.Campaign[Any]) -> str | None:
        if self.alive and self.wound_state(campaign) == "dead":
            return f"{self.name} would be alive with too few HP to live."
        if self.hp > self.number(campaign, "hp.max"):
            return f"{self.name} would have more than their maximum HP."
        return None

    def fault(self) -> str | None:
        held = [hand for place in self.gear.values() for hand in hands_of(place)]
        if len(held) > len(set(held)):
            return f"{self.name} would hold two things in one hand."
        return super().fault()


class Piece(Struct, frozen=True):
    """A piece of cover."""

    material: str
    thickness: Thickness
    hp: int
    seen_by: Audience = None


class Options(state.Options, kw_only=True, frozen=True):
    exploding: Annotated[bool, Meta(description="A natural 10 adds another d10.")] = False
    imploding: Annotated[bool, Meta(description="A natural 1 subtracts another d10.")] = False
    aim_penalty: Annotated[Rating, Meta(description="Taken off an attack not aimed at the body.")] = 0


class Game(state.Campaign[Runner], kw_only=True):
    character_type = Runner

    options: Options = field(default_factory=Options)
    cover: dict[str, Piece] = {}


GameTable = Table[Game]
