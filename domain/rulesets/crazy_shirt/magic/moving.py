"""Spells that move someone (`cast.forced`). There is no map, so the event is the move."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.core import CharacterEvent, Names, OwnCommand, Prose, Refusal, Weight
from ..combat import ATTACK_DICE, Opening, act, free_attack, part_faces, react, roll_part
from ..engine import Positive, Small, doing
from ..health import relieve
from ..state import GameTable, Person
from .harm import hurt
from .spell import Cast, Plus, Spell, SpellStep, check_dice

How = Literal["pushed", "thrown", "walks", "flies", "teleports"]

MOST_DICE = 100
_RULE = "cast.forced"


class MovedByMagic(CharacterEvent, tag="moved-by-magic"):
    """A spell moved a character. `where` is the direction or spot that the caster named."""

    how: How
    metres: int | None = None
    where: Prose | None = None

    weight = Weight.NOTABLE

    def text(self, name: Names) -> str:
        verb = f"is {self.how}" if self.how in ("pushed", "thrown") else self.how
        far = "" if self.metres is None else f" {self.metres} m"
        return f"{name(self.character)} {verb}{far}{f' ({self.where})' if self.where else ''}"


class Displace(SpellStep, frozen=True, tag="displace"):
    """Moves the target, no further than an obstacle. Any damage is to one random part."""

    how: Literal["pushed", "thrown", "walks"]
    metres: str
    plus: Plus | None = None
    crash: str | None = None
    """Damage if an obstacle stops it."""
    crash_per_metre: Small = 0
    dice_per_metre: Annotated[int, Meta(ge=2, le=100)] | None = None
    """The sides of one die of damage for each metre moved."""

    def __post_init__(self) -> None:
        check_dice(self.metres, self.crash)

    def reads(self, spell: Spell) -> tuple[str, ...]:
        return ("obstacle", "where", "engaged_with") if self.how == "walks" else ("obstacle", "where")

    def run(self, table: GameTable, cast: Cast) -> None:
        for person in cast.fully_affected:
            metres, obstacle = cast.roll(table, "metres", self.metres, self.plus), cast.orders.obstacle
            moved = metres if obstacle is None else min(metres, obstacle)
            for enemy in dict.fromkeys(cast.orders.engaged_with if moved else ()):
                if enemy != person.id:
                    free_attack(table, Opening(table.campaign.characters[enemy], person, engaged=True))
            if person.alive and moved:
                table.emit(MovedByMagic(person.id, self.how, moved, cast.orders.where, rule=_RULE))
                react(table, person, "pushed")
            if self.crash and moved < metres:
                _crash(table, cast, person, self.crash, self.crash_per_metre * moved)
            if self.dice_per_metre and moved:
                _crash(table, cast, person, f"{min(moved, MOST_DICE)}d{self.dice_per_metre}", 0)


def _crash(table: GameTable, cast: Cast, person: Person, dice: str, more: int) -> None:
    hp = cast.roll(table, "damage", dice) + more
    hurt(table, cast, person, [roll_part(table, cast.caster, part_faces(table, person))], hp)


class Teleport(SpellStep, frozen=True, tag="teleport"):
    """Puts the target on a free spot, with no disengagement attack."""

    always_reads = ("where",)

    def run(self, table: GameTable, cast: Cast) -> None:
        metres = cast.orders.distance if cast.spell.aim == "spot" else None
        for person in cast.fully_affected:
            table.emit(MovedByMagic(person.id, "teleports", metres, cast.orders.where, rule=_RULE))
            react(table, person, "pushed")


class TakeFlight(OwnCommand, tag="take-flight"):
    """Make the one flight that a spell has given, for no action and with no disengagement attack."""

    metres: Positive

    purposes = ATTACK_DICE

    def play(self, table: GameTable, person: Person) -> None:
        flight, spell = max(((bond.flight, id) for id, bond in person.magic.bonds.items()), default=(0, ""))
        if not flight:
            raise Refusal(f"No spell lets {person.name} fly.", "cast.duration")
        if self.metres > flight:
            table.forbid(f"{person.name} can fly {flight} m, not {self.metres}.", "cast.range")
        if act(table, doing(table.campaign, person), 0):
            table.emit(MovedByMagic(person.id, "flies", self.metres, rule=_RULE))
            react(table, person, "pushed")
            relieve(table, person, "spell", spell, "cast.duration")
