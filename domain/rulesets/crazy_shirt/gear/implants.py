"""Fitting and removing implants."""

from typing import Annotated

from domain.core import Id, OwnCommand, Refusal, among, spoken, unknown
from domain.kit.things.trade import OwnPrice
from ..engine import Situation, base_of, stack
from ..health import changing_features, destroy, is_destroyed, stanch
from ..state import Game, GameTable, Person
from ..terms import SHAPE, USUAL_PARTS, Part
from .augments import IMPLANTS, Implant
from .implanted import ImplantFitted, lose_implant, place
from .surgery import admit, augmenting


def _slot_for(campaign: Game, person: Person, id: str, implant: Implant, part: str | None) -> str:
    parts = person.body.parts
    if implant.slot != "torso" and "head" not in parts:
        raise Refusal(f"{person.name} has only a torso to put an implant in.", "object.one-part")
    if implant.slot != "limb":
        if part not in (None, implant.slot):
            raise Refusal(
                f"The {spoken(id)} goes in the {place(implant.slot)}. Leave `part` out.", "cyber.slots"
            )
        return implant.slot
    if part is None or SHAPE[part] not in ("arm", "leg"):
        raise Refusal(f"Name the arm or leg for the {spoken(id)} in `part`.", "cyber.slots")
    if part not in parts and not (implant.limb_hp and part in USUAL_PARTS):
        raise Refusal(f"{person.name} has no {spoken(part)}.", "cyber.slots")
    if not implant.limb_hp and (person.augments.replaces(part) or is_destroyed(campaign, person, part)):
        raise Refusal(f"The {spoken(id)} needs a whole, natural limb.", "cyber.repeats")
    return part


def fit(table: GameTable, person: Person, id: str, part: str | None) -> None:
    """Fit an implant for nothing, destroying whatever was in its slot."""
    campaign, implants = table.campaign, person.augments.implants
    implant = IMPLANTS.get(campaign, id)
    slot = _slot_for(campaign, person, id, implant, part)
    old = None if slot == "facial" else next((each for each in implants if each.slot == slot), None)
    if implant.most and sum(each.implant == id for each in implants) >= implant.most:
        raise Refusal(f"{person.name} cannot have another {spoken(id)}.", "cyber.repeats")
    mends = implant.mends if any(injury.id == implant.mends for injury in person.body.injuries) else None
    with augmenting(table, person, slot if implant.limb_hp else None):
        if old:
            lose_implant(table, person, old, "cyber.fitting")
        table.emit(ImplantFitted(person.id, id, slot, implant.limb_hp, mends, rule="cyber.slots"))
        lucidity = stack(Situation(campaign, person), "max-lucidity", base_of(person, "max-lucidity")).total
        if lucidity < 1 and implant.adds.get("max-lucidity", 0) < 0 and "lucidity" in person.bars:
            raise Refusal(f"That would take {person.name}'s maximum lucidity below 1.", "cyber.lucidity")


class FitImplant(OwnCommand, tag="fit-implant"):
    """Buy an implant and have it fitted, outside a fight. It destroys any implant in its slot."""

    implant: Annotated[Id, among("implant", tried=True, rest=["part"])]
    part: Annotated[Part, among("implant-socket")] | None = None
    cents: OwnPrice | None = None

    gm_fields = ("cents",)

    def play(self, table: GameTable, person: Person) -> None:
        implant = IMPLANTS.get(table.campaign, self.implant)
        admit(
            table, person, implant.cents if self.cents is None else self.cents, "cybernetics", "cyber.fitting"
        )
        fit(table, person, self.implant, self.part)


class RemoveImplant(OwnCommand, tag="remove-implant"):
    """Take an implant out, outside a fight. Taking off a replacement limb leaves the limb destroyed."""

    implant: Annotated[Id, among("sheet:implant")]
    part: Annotated[Part, among("implanted-part")] | None = None

    def play(self, table: GameTable, person: Person) -> None:
        implants = person.augments.implants
        found = [each for each in implants if each.implant == self.implant and self.part in (None, each.slot)]
        if not found:
            where = f" in the {spoken(self.part)}" if self.part else ""
            there = (each.implant for each in implants if self.part in (None, each.slot))
            raise Refusal(unknown(f"implant of {person.name}'s{where} called", self.implant, there))
        if len({each.slot for each in found}) > 1:
            raise Refusal(f"{person.name} has more than one {spoken(self.implant)}. Name the `part`.")
        admit(table, person, 0, "cybernetics", "cyber.fitting")
        fitted = min(found, key=lambda each: each.mends is not None)
        with changing_features(table, person):
            lose_implant(table, person, fitted, "cyber.fitting")
        if fitted.replaces:
            destroy(table, person, fitted.slot, "cyber.fitting")
            stanch(table, person, fitted.slot, "cyber.removal")
