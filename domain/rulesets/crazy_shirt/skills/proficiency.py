"""Proficiency in a weapon."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from domain.core import Id, OwnCommand, Refusal, SheetEvent, Weight, among, parse, unknown
from domain.effects.feature import Active, Effect, Modify, Positive, Small
from ..engine import Actives, Book, Feature, Hook, Profile, Situation
from ..equipment import ITEMS
from ..growth.experience import buyer, pay_points
from ..hooks.predicates import ChosenItem
from ..state import Game, GameTable, Person

TOP_LEVEL = 10
Level = Annotated[int, Meta(ge=1, le=TOP_LEVEL)]


class Proficiency(Feature, frozen=True):
    """One level, whose id is `proficiency-<level>`. Only the current one counts (`proficiency.bonus`)."""

    cost: Positive
    acc: Small
    damage: str

    def __post_init__(self) -> None:
        parse(self.damage)

    def implied(self) -> Iterator[Effect]:
        yield Modify("acc", self.acc, when=(ChosenItem(),))
        yield Modify("damage", dice=self.damage, when=(ChosenItem(),))


PROFICIENCIES = Book("proficiency", Proficiency)


class ProficiencyChanged(SheetEvent, tag="proficiency-changed"):
    """A character's proficiency in a weapon rose by some `levels`, or fell."""

    weapon: str
    levels: int

    weight = Weight.NOTABLE
    says = "{character} {levels:sign gains|loses} {levels:size level} of proficiency with the {weapon:spoken}"

    def apply(self, campaign: Game) -> None:
        levels = campaign.characters[self.character].changed().growth.proficiencies
        levels[self.weapon] = levels.get(self.weapon, 0) + self.levels
        if not levels[self.weapon]:
            del levels[self.weapon]


def proficiencies(campaign: Game, person: Person, so_far: Profile) -> Actives:
    for weapon, level in person.growth.proficiencies.items():
        id = f"proficiency-{min(max(level, 1), TOP_LEVEL)}"
        yield Active("proficiency", id, PROFICIENCIES.get(campaign, id), choice=weapon, listed=False)


def require_weapon(campaign: Game, id: str) -> None:
    """`proficiency.scope`: a melee weapon or a gun."""
    if not ((item := ITEMS.find(campaign, id)) and item.is_weapon):
        weapons = (known for known in ITEMS.public_ids(campaign) if ITEMS.get(campaign, known).is_weapon)
        raise Refusal(unknown("melee weapon or gun", id, weapons), "proficiency.scope")


def grant_proficiency(table: GameTable, person: Person, weapon: str, level: int) -> None:
    """A level for free. Of two grants the higher stands (`start.grants`)."""
    require_weapon(table.campaign, weapon)
    if (levels := level - person.growth.proficiencies.get(weapon, 0)) > 0:
        table.emit(ProficiencyChanged(person.id, weapon, levels, rule="start.grants"))


class Proficient(Hook, frozen=True, tag="proficiency"):
    """Grants a level of proficiency in a weapon: by default, the one chosen with the feature."""

    level: Level
    weapon: Id | None = None

    refers_to = {"weapon": "item"}

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        if weapon := self.weapon or active.choice:
            grant_proficiency(table, situation.person, weapon, self.level)


class RaiseProficiency(OwnCommand, tag="raise-proficiency"):
    """Spend proficiency points on the next `levels` in one melee weapon or gun."""

    weapon: Annotated[Id, among("weapon", tried=True)]
    levels: Level = 1

    def decide(self, table: GameTable) -> None:
        person = buyer(table, self.character)
        require_weapon(table.campaign, self.weapon)
        now = person.growth.proficiencies.get(self.weapon, 0)
        if now + self.levels > TOP_LEVEL:
            raise Refusal(f"{person.name} is at level {now}, and {TOP_LEVEL} is the top.", "proficiency.cost")
        bought = range(now + 1, now + self.levels + 1)
        cost = sum(PROFICIENCIES.get(table.campaign, f"proficiency-{level}").cost for level in bought)
        pay_points(table, person, "proficiency", cost, "proficiency.cost")
        table.emit(ProficiencyChanged(person.id, self.weapon, self.levels, rule="proficiency.cost"))
