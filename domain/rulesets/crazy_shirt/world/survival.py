"""Getting into and out of hazards, and what a character can do about them."""

from typing import Annotated

from msgspec import Meta

from domain.campaign import require_present
from domain.core import CharacterCommand, Id, Moot, Purposes, Refusal, among, spoken
from ..combat import ATTACK_DICE, Action
from ..engine import FLOORS, Situation, base_of, passes, stack
from ..health import BURNING, HAZARDS, HazardEvent, HazardLeft, afflict, enter, leave, movement, relieve
from ..health.commands import require_part
from ..state import Game, GameTable, Metres, Part, Person
from .hazards import endure, strength, too_faint

HAZARD_DICE: Purposes = {
    "hazard": None, "blood": None, "lucidity": None, "blindness": None, "injury": 6, "save": 20,
}  # fmt: skip
EXTINGUISH_DC = 18


class Swam(HazardEvent, tag="swam"):
    """A character kept afloat for this turn."""

    metres: int = 0

    says = "{character} {metres:swims {metres} m|treads water}"

    def apply(self, campaign: Game) -> None:
        self.exposure(campaign).swum = True


class BreathHeld(HazardEvent, tag="breath-held"):
    """A character began to hold their breath, for `turns` that include this one."""

    turns: int

    shows_numbers = True
    says = "{character} holds their breath for {turns:count turn}"

    def apply(self, campaign: Game) -> None:
        self.exposure(campaign).breath = self.turns


class EnterHazard(CharacterCommand, tag="enter-hazard"):
    """Put a character in lava, water or the like. The `parts` in contact are by default the legs."""

    hazard: Annotated[Id, among("hazard")]
    parts: Annotated[tuple[Part, ...], among("own-part"), Meta(max_length=10)] = ()

    def play(self, table: GameTable, person: Person) -> None:
        hazard = HAZARDS.get(table.campaign, self.hazard)
        require_present(table, person)
        if self.parts and not (hazard.damage and hazard.parts == "contact"):
            raise Refusal(f"The {spoken(self.hazard)} needs no contact. Leave `parts` out.", "hazard.tick")
        for part in self.parts:
            require_part(table, person, part)
        enter(table, person, self.hazard, tuple(dict.fromkeys(self.parts)))


class LeaveHazard(CharacterCommand, tag="leave-hazard"):
    """Take a character out of a hazard. Left in their own turn, it still acts at the end of that turn."""

    hazard: Annotated[Id, among("hazard", tried=True)]

    purposes = HAZARD_DICE

    def play(self, table: GameTable, person: Person) -> None:
        stay, fight = person.surroundings.hazards.get(self.hazard), table.campaign.fight_of(person.id)
        if stay is None or stay.left:
            raise Moot(f"{person.name} is not in any {spoken(self.hazard)}.", "hazard.tick")
        if person.alive and fight and fight.has_turn(person.id):
            table.emit(HazardLeft(person.id, self.hazard, lingers=True, rule="hazard.tick"))
            return
        if person.alive and fight is None and not stay.turns:
            # No turn has passed outside a fight, but the shortest touch counts as one.
            endure(table, person, self.hazard)
        leave(table, person, self.hazard)


def _standing_movement(campaign: Game, person: Person) -> int:
    speed = stack(Situation(campaign, person), "movement", base_of(person, "movement"))
    return speed.resolve(FLOORS["movement"])


class Extinguish(Action, tag="extinguish"):
    """Drop and roll to put out a fire: a STR check at DC 18, less 1 for each metre. One action."""

    metres: Metres = 0

    purposes = {"check": 20} | ATTACK_DICE

    def play(self, table: GameTable, person: Person) -> None:
        campaign, rule = table.campaign, "hazard.extinguish"
        if person.effect("condition", BURNING) is None:
            raise Moot(f"{person.name} is not burning.", rule)
        stays = person.surroundings.hazards.items()
        if any(HAZARDS.get(campaign, id).ignites and not stay.left for id, stay in stays):
            table.forbid(f"{person.name} must first get out of the flames.", rule)
        if self.metres > (most := _standing_movement(campaign, person)):
            table.forbid(f"{person.name} can roll {most} m, not {self.metres}.", rule)
        if self.take(table, 1, "extinguish"):
            afflict(table, person, "condition", "prone", rule)
            if passes(table, person, "str", EXTINGUISH_DC - self.metres, "check", rule, "extinguish"):
                relieve(table, person, "condition", BURNING, rule)


class Swim(Action, tag="swim"):
    """Keep afloat for this turn, and move up to half of one's movement. Two actions."""

    metres: Metres = 0

    def play(self, table: GameTable, person: Person) -> None:
        campaign = table.campaign
        if not (waters := [id for id in person.surroundings.hazards if HAZARDS.get(campaign, id).swum]):
            raise Moot(f"{person.name} is not in water.", "hazard.swim")
        if self.metres > (most := movement(campaign, person) // 2):
            table.forbid(f"{person.name} can swim {most} m, not {self.metres}.", "hazard.swim")
        if self.take(table, 2, "swim"):
            table.emit(Swam(person.id, waters[0], self.metres, rule="hazard.swim"))


class HoldBreath(Action, tag="hold-breath"):
    """In toxic gas, hold one's breath for as many turns as the STR modifier, and at least one. One action."""

    def play(self, table: GameTable, person: Person) -> None:
        campaign, rule = table.campaign, "hazard.hold-breath"
        stays = person.surroundings.hazards
        if not (gases := [id for id in stays if HAZARDS.get(campaign, id).breathed]):
            raise Moot(f"{person.name} is not in any gas.", rule)
        if any(stays[id].breath for id in gases):
            raise Moot(f"{person.name} is holding their breath already.", rule)
        if too_faint(campaign, person):
            raise Refusal(f"{person.name} has too little lucidity to hold their breath.", rule)
        if any(stays[id].winded for id in gases):
            table.forbid(f"{person.name} must breathe for a turn, or leave the gas, first.", rule)
        if self.take(table, 1, "hold-breath"):
            for id in gases:
                table.emit(BreathHeld(person.id, id, max(1, strength(campaign, person)), rule=rule))
