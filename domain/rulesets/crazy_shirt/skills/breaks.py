"""`skill.broken-limb`: harm to a limb that lasts until it is fully healed."""

from domain.core import Id, Weight
from ..engine import Active, Actives, Book, Feature, Hook, Profile, Situation
from ..equipment import drop_from_useless_arms
from ..health import alter, room_to_heal
from ..health.parts import PartEvent
from ..state import BrokenLimb, Game, GameTable, Person
from .wrestling import InGrapple

BREAKS = Book("break", Feature)
_RULE = "skill.broken-limb"


class LimbBroken(PartEvent, tag="limb-broken"):
    """A limb has a `harm` until it is fully healed."""

    harm: str

    weight = Weight.OUTCOME
    says = "{character} suffers an injury to the {part:spoken}: {harm:spoken}"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].changed().melee.broken += (BrokenLimb(self.harm, self.part),)


class LimbKnit(PartEvent, tag="limb-knit"):
    """A broken limb is whole again."""

    harm: str

    weight = Weight.NOTABLE
    says = "{character}'s {part:spoken} recovers from the injury “{harm:spoken}”"

    def apply(self, campaign: Game) -> None:
        melee = campaign.characters[self.character].changed().melee
        melee.broken = tuple(each for each in melee.broken if each != BrokenLimb(self.harm, self.part))


def broken_limbs(campaign: Game, person: Person, so_far: Profile) -> Actives:
    for broken in person.melee.broken:
        yield Active(BREAKS.kind, broken.id, BREAKS.get(campaign, broken.id), broken.part)


class Break(InGrapple, frozen=True, tag="break-limb"):
    """Breaks the picked arm, unless it is still at its maximum hp, from which it could never be healed."""

    id: Id

    refers_to = {"id": "break"}

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        if (blow := situation.blow) is None or (part := blow.part) is None:
            return
        campaign, target = table.campaign, blow.defender.person
        hurt = room_to_heal(campaign, target, part) > 0
        new = BrokenLimb(self.id, part) not in target.melee.broken
        if hurt and new and target.alive:
            alter(table, target, LimbBroken(target.id, part, self.id, rule=_RULE))
            drop_from_useless_arms(table, target)


def knit(table: GameTable, person: Person) -> None:
    """A break ends once its part can heal no further, whether it was healed, lost or replaced."""
    for broken in person.melee.broken:
        if broken.part not in person.body.parts or not room_to_heal(table.campaign, person, broken.part):
            table.emit(LimbKnit(person.id, broken.part, broken.id, rule=_RULE))


class Knit(Hook, frozen=True, tag="knit"):
    """Ends the breaks that are fully healed."""

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        knit(table, situation.person)
