"""Throwing a grenade. `blasts.py` decides what it does."""

from typing import Annotated, Literal

from domain.core import CharacterEvent, Id, Levels, Modifiers, Names, Refusal, Weight, among, spoken
from domain.kit import use_up
from ..combat import Action, act
from ..engine import Situation, check_bonus, checking, roll_d20
from ..equipment import ITEMS, require_at_hand
from ..health import free_hands
from ..state import Area, Game, GameTable, Metres, Person

Direction = Literal["north", "east", "south", "west"]
DIRECTIONS: tuple[Direction, ...] = ("north", "east", "south", "west")


class GrenadeLanded(CharacterEvent, tag="grenade-landed"):
    """A grenade landed `at_feet`, or `metres` from the chosen square. It lasts `turns` of the thrower's."""

    area: str
    grenade: str
    turns: int
    at_feet: bool = False
    metres: int = 0
    direction: Direction | None = None

    weight = Weight.OUTCOME

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].guns.areas.append(Area(self.area, self.grenade, self.turns))

    def text(self, name: Names) -> str:
        where = (
            f"{self.metres} m {self.direction} of the chosen square"
            if self.metres and self.direction
            else "on target"
        )
        where = "at their own feet" if self.at_feet else where
        return f"{name(self.character)}'s {name.of(self.grenade)} lands {where}"


class ThrowGrenade(Action, tag="throw-grenade"):
    """Throw a grenade at a square. One action. The GM then says who is caught, with `settle-grenade`."""

    grenade: Annotated[Id, among("own-grenade")]
    distance: Metres
    modifiers: Modifiers = ()
    advantage: Levels = 0

    purposes = {**Action.purposes, "throw": 20, "bounce": 4, "direction": 4}

    def play(self, table: GameTable, person: Person) -> None:
        campaign, id = table.campaign, self.grenade
        grenade = ITEMS.get(campaign, id).grenade
        if grenade is None:
            raise Refusal(f"The {spoken(id)} is not a grenade.", "grenade.throw")
        require_at_hand(person, id)
        if not free_hands(campaign, person) and not person.inventory.grip_of(id):
            table.forbid(f"{person.name} needs a free hand.", "gear.states")
        taking = Situation(campaign, person, frozenset(("grenade",)), item=id)
        if not act(table, self.watched(table, taking), 1):
            return
        use_up(table, person, id, 1, "grenade.throw")
        throwing, dc = checking(table, person, "dex", "grenade"), 13 + self.distance // 5
        bonus = check_bonus(throwing, "dex", self.modifiers, self.advantage)
        rolled = roll_d20(table, throwing, "throw", bonus, "grenade.throw", dc)
        landed = GrenadeLanded(person.id, table.new_id("grenade"), id, grenade.turns, rule="grenade.throw")
        if rolled.natural == 1:
            landed.at_feet = True
        elif rolled.total <= dc:
            dice = "1d4" if rolled.total == dc else "2d4"
            landed.metres = table.roll("bounce", person.id, dice, rule="grenade.miss").total
            face = table.roll("direction", person.id, "1d4", rule="grenade.direction").total
            landed.direction = DIRECTIONS[face - 1]
        table.emit(landed)
        ask = f"Say who is in the area of the {spoken(id)}, with `settle-grenade`"
        table.remind(ask, person.id, rule="grenade.inputs")
