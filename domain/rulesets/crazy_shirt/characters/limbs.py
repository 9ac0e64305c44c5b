"""Limbs that traits give and take, and the hands of an object that has none."""

from domain.core import Weight
from ..engine import Active, Actives, Hook, Profile, Situation
from ..equipment import drop
from ..health import WOUNDS
from ..health.parts import PartEvent
from ..state import Game, GameTable, Part, Person
from .body import embody


class LimbMissing(PartEvent, tag="limb-missing"):
    """A limb is gone, as an old injury that does not bleed."""

    weight = Weight.NOTABLE
    says = "{character} has no {part:spoken}"

    def apply(self, campaign: Game) -> None:
        part = campaign.characters[self.character].changed().body.parts[self.part]
        part.hp, part.destroyed, part.stanched = 0, True, True


class PartShed(PartEvent, tag="part-shed"):
    """A body part went with the trait that gave it, and so did its injuries."""

    weight = Weight.NOTABLE
    says = "{character} no longer has the {part:spoken}"

    def apply(self, campaign: Game) -> None:
        body = campaign.characters[self.character].changed().body
        del body.parts[self.part]
        body.injuries = [injury for injury in body.injuries if injury.part != self.part]


def remove_limb(table: GameTable, person: Person, part: str) -> None:
    if part in person.body.parts:
        drop(table, person, (part,), "trait.lost-limbs")
        table.emit(LimbMissing(person.id, part, rule="trait.lost-limbs"))


class Grow(Hook, frozen=True, tag="grow"):
    """Adds a body part."""

    part: Part

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        if self.part not in situation.person.body.parts:
            embody(table, situation.person, (self.part,), (), "trait.extra-limb")


class Shed(Hook, frozen=True, tag="shed"):
    """Takes away a part that `grow` added."""

    part: Part

    def __post_init__(self) -> None:
        if self.part in ("head", "torso"):
            raise ValueError("Only a limb can be shed")

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        if self.part in situation.person.body.parts:
            drop(table, situation.person, (self.part,), "trait.extra-limb")
            table.emit(PartShed(situation.person.id, self.part, rule="trait.extra-limb"))


class Amputate(Hook, frozen=True, tag="amputate"):
    """Takes the limb that the feature is on, with no bleeding and no injury roll."""

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        if active.part and active.part not in ("head", "torso"):
            remove_limb(table, situation.person, active.part)


def faltering_levitation(campaign: Game, person: Person, so_far: Profile) -> Actives:
    """`object.levitation-detail`."""
    if "levitates" in so_far.slots and so_far.flagged(Situation(campaign, person), "levitates"):
        torso = person.body.parts.get("torso")
        if torso and 2 * torso.hp <= so_far.max_hp(campaign, person, "torso"):
            yield Active("wound", "levitation-half", WOUNDS.get(campaign, "levitation-half"))
