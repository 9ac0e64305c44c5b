"""What a regeneration needs, and what it gives."""

from domain.campaign import require_present
from domain.core import Refusal, Weight, spoken
from ..characters.body import embody
from ..characters.limbs import LimbMissing
from ..health import destroy, whole_parts
from ..health.parts import PartEvent
from ..state import PARTS, SHAPE, VITALS, Game, GameTable, Person

_RULE = "ritual.result"


class LimbGrafted(PartEvent, tag="limb-grafted"):
    """A character received a limb, and with the old one went its injuries. `embodied` gives its hp."""

    weight = Weight.OUTCOME
    says = "{character} has a new {part:spoken}"

    def apply(self, campaign: Game) -> None:
        body = campaign.characters[self.character].changed().body
        body.injuries = [injury for injury in body.injuries if injury.part != self.part]


def _race(person: Person) -> str:
    return next((pick.id for pick in person.build.picks if pick.kind == "race"), "human")


def place_for(campaign: Game, target: Person, donor: Person, limb: str | None) -> str | None:
    """Where the limb would go: on its own side, on the other, or as an extra one. None if it cannot move."""
    if limb is None or limb not in whole_parts(campaign, donor):
        return None
    whole = whole_parts(campaign, target)
    free = [part for part in (limb, *PARTS) if SHAPE[part] == SHAPE[limb] and part not in whole]
    return min(free, key=lambda part: part not in target.body.parts, default=None)


def require_donor(table: GameTable, target: Person, donor: Person, limb: str | None) -> None:
    require_present(table, target)
    if not target.alive:
        raise Refusal(f"Only the living can take a limb, and {target.name} is dead.", _RULE)
    if limb is None or limb in VITALS:
        raise Refusal("Name the donor's `limb`: an arm, a leg or a wing.", _RULE)
    if limb not in whole_parts(table.campaign, donor):
        raise Refusal(f"{donor.name} has no {spoken(limb)} to give.", _RULE)
    if place_for(table.campaign, target, donor, limb) is None:
        raise Refusal(f"{target.name} has no room for another {SHAPE[limb]}.", _RULE)
    if _race(donor) != _race(target):
        table.forbid(f"{donor.name} is not of {target.name}'s race.", _RULE)


def regenerate(table: GameTable, target: Person, donor: Person, limb: str, place: str) -> None:
    destroy(table, donor, limb, _RULE)
    table.emit(LimbMissing(donor.id, limb, rule=_RULE))
    table.emit(LimbGrafted(target.id, place, rule=_RULE))
    embody(table, target, (place,), (), _RULE)
