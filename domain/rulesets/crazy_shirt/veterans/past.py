"""What play has made of a veteran's body and skills."""

from typing import Annotated

from msgspec import Meta

from domain.core import Id, Refusal, among, spoken, unknown
from ..engine import Data, Positive
from ..growth import Tree, grant_ability
from ..growth.experience import XpEarned, award_xp, grant_points
from ..growth.points import grant_skill_points
from ..health import INJURIES, alter, injure, room_to_heal
from ..skills.breaks import BREAKS, LimbBroken
from ..skills.proficiency import Level, grant_proficiency
from ..state import VITALS, GameTable, Part, Person

Points = Annotated[int, Meta(ge=0, le=1_000_000)]


def require_own_part(person: Person, part: str) -> None:
    if part not in person.body.parts:
        raise Refusal(unknown(f"part of {person.name}'s called", part, person.body.parts))


class OldInjury(Data, frozen=True):
    injury: Annotated[Id, among("injury")]
    part: Annotated[Part, Meta(description="Needed for a limb's injury.")] | None = None

    def carry(self, table: GameTable, person: Person) -> None:
        column = INJURIES.get(table.campaign, self.injury).table
        part = self.part or column
        if part == "limb" or column != (part if part in VITALS else "limb"):
            raise Refusal(f"'{self.injury}' needs a `part` that is a {spoken(column)}.", "injury.roll")
        require_own_part(person, part)
        injure(table, person, self.injury, part, None)


class OldBreak(Data, frozen=True):
    part: Annotated[Part, among("any-limb")]
    harm: Annotated[Id, among("break")] = "broken-bones"

    def carry(self, table: GameTable, person: Person) -> None:
        rule, part = "skill.broken-limb", spoken(self.part)
        BREAKS.get(table.campaign, self.harm)
        require_own_part(person, self.part)
        if self.part in VITALS:
            raise Refusal(
                f"`broken_limbs` takes only limbs. A broken {spoken(part)} is one of the `injuries`.", rule
            )
        if not room_to_heal(table.campaign, person, self.part):
            raise Refusal(
                f"A break ends when the limb can heal no more. Give the {spoken(part)} less `hp`.", rule
            )
        alter(table, person, LimbBroken(person.id, self.part, self.harm, rule=rule))


class OldCondition(Data, frozen=True):
    condition: Annotated[Id, among("condition")]
    turns: Positive | None = None


class OldImplant(Data, frozen=True):
    implant: Annotated[Id, among("implant")]
    part: Part | None = None


class OldAbility(Data, frozen=True):
    ability: Annotated[Id, among("any-ability")]
    choice: Annotated[Id, among("ability-choice", open=True)] | None = None


class OldGrowth(Data, frozen=True):
    """The points here are the unspent ones."""

    xp: Points = 0
    xp_spent: Points = 0
    stat_points: Points = 0
    proficiency_points: Points = 0
    skill_points: Points = 0
    tree_points: Annotated[dict[Tree, Points], Meta(description="Skill points kept for one tree.")] = {}
    proficiencies: Annotated[dict[Annotated[Id, among("weapon")], Level], Meta(max_length=200)] = {}
    abilities: Annotated[
        tuple[Annotated[Id, among("any-ability")] | OldAbility, ...], Meta(max_length=500)
    ] = ()

    def carry(self, table: GameTable, person: Person) -> None:
        award_xp(table, person, self.xp, None)
        if self.xp_spent:
            table.emit(XpEarned(person.id, self.xp_spent, spent=True))
        grant_points(table, person, "stat", self.stat_points, None)
        grant_points(table, person, "proficiency", self.proficiency_points, None)
        for tree, points in (("any", self.skill_points), *sorted(self.tree_points.items())):
            if points:
                grant_skill_points(table, person, tree, points)
        for weapon, level in sorted(self.proficiencies.items()):
            grant_proficiency(table, person, weapon, level)
        for known in self.abilities:
            named = OldAbility(known) if isinstance(known, str) else known
            grant_ability(table, person, named.ability, named.choice)
