"""The GM's commands that mend bodies and gear."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from domain.core import CharacterCommand, Count, Override, Prose, Reminded, Revived, among, spoken, type_of
from domain.refusal import Moot, Refusal
from ..events import MachineSet
from ..events.body import BleedingStopped, LayerChanged, MaximumChanged, PartMended
from ..rules import conditions, finish_turn, refill, stop_bleeding, turn_critical
from ..state import GameTable, Mancer
from ..terms import PARTS, VITALS, Covering, Limb, PartId

RULE = "recover.commands"


def _cure_radiation(table: GameTable, mancer: Mancer, *parts: PartId) -> None:
    for part in parts:
        if amount := mancer.parts[part].radiation:
            table.emit(MaximumChanged(mancer.id, part, "health", amount, True, rule=RULE))


class Treatment(CharacterCommand):
    in_a_fight: ClassVar[bool] = False

    def play(self, table: GameTable, patient: Mancer) -> None:
        if not patient.alive:
            raise Refusal(f"{patient.name} is dead.", RULE)
        if not self.in_a_fight and table.campaign.fight_of(patient.id):
            table.forbid(f"{patient.name} is in a fight, and `{type_of(self)}` has to wait.", RULE)
        self.treat(table, patient)

    def treat(self, table: GameTable, patient: Mancer) -> None:
        raise NotImplementedError


class Heal(Treatment, tag="heal"):
    """Add health to a part, up to its maximum, without changing its stage."""

    amount: Count
    part: Annotated[PartId, among("own-part")] = "torso"
    reason: Prose | None = None

    overrides = True
    in_a_fight = True

    def treat(self, table: GameTable, patient: Mancer) -> None:
        if patient.parts[self.part].lost:
            raise Moot(f"{patient.name} has lost the {spoken(self.part)}. Use `replace-limb`.", RULE)
        refill(table, patient, self.part, RULE, self.amount)


class Rest(Treatment, tag="rest"):
    """Refill all the health of someone who is not bleeding. Injuries stay."""

    def treat(self, table: GameTable, patient: Mancer) -> None:
        if patient.bleeding:
            table.forbid(f"{patient.name} is bleeding. Use `stabilise` or `doctor` first.", RULE)
        for part in PARTS:
            if not patient.parts[part].lost:
                refill(table, patient, part, RULE)


class Doctor(Treatment, tag="doctor"):
    """Stop all bleeding, mend injured and critical parts, cure radiation, and wake the patient."""

    def treat(self, table: GameTable, patient: Mancer) -> None:
        stop_bleeding(table, patient, RULE)
        _cure_radiation(table, patient, *PARTS)
        if patient.parts["torso"].stage == "critical":
            conditions.end(table, patient, "immobilized")
        for part in PARTS:
            if patient.parts[part].stage in ("injured", "critical"):
                table.emit(PartMended(patient.id, part, "healthy", "doctor", rule="recover.doctor"))
                refill(table, patient, part, RULE)
        conditions.end(table, patient, "unconscious", RULE)


class CureRadiation(Treatment, tag="cure-radiation"):
    """Restore the maximum health that radiation took."""

    in_a_fight = True

    def treat(self, table: GameTable, patient: Mancer) -> None:
        _cure_radiation(table, patient, *PARTS)


class ReplaceLimb(Treatment, tag="replace-limb"):
    """Make a lost limb healthy and full. A cybernetic one makes the character a machine."""

    part: Annotated[Limb, among("lost-limb")]
    kind: Literal["cybernetic", "bioengineered"]

    def treat(self, table: GameTable, patient: Mancer) -> None:
        if not patient.parts[self.part].lost:
            raise Moot(f"{patient.name} has not lost the {spoken(self.part)}.", "recover.doctor")
        if self.part in patient.bleeding:
            table.emit(BleedingStopped(patient.id, self.part, rule="recover.replace"))
        _cure_radiation(table, patient, self.part)
        table.emit(PartMended(patient.id, self.part, "healthy", self.kind, rule="recover.doctor"))
        refill(table, patient, self.part, RULE)
        if self.kind == "cybernetic" and not patient.machine:
            table.emit(MachineSet(patient.id, True, rule=RULE))


class Revive(Override, tag="revive"):
    """Put a lost torso back to critical: alive, prone, immobilized and bleeding."""

    def play(self, table: GameTable, mancer: Mancer) -> None:
        rule = "part.torso-lost"
        if mancer.alive:
            raise Moot(f"{mancer.name} is alive.", rule)
        if mancer.parts["head"].lost:
            table.forbid(f"{mancer.name} has lost the head, and only a torso can be put back.", rule)
        table.emit(Revived(mancer.id, rule=rule))
        # The turn in which they died never reached its last step.
        finish_turn(table, mancer)
        for part in VITALS:
            if mancer.parts[part].lost:
                table.emit(PartMended(mancer.id, part, "critical", "gm", rule=rule))
                refill(table, mancer, part, rule)
                turn_critical(table, mancer, part)


class Refit(CharacterCommand):
    parts: Annotated[tuple[PartId, ...], Meta(min_length=1, max_length=len(PARTS))] = PARTS

    def refit(self, table: GameTable, covering: Covering, reminder: str) -> None:
        mancer = table.campaign.characters[self.character]
        for part in self.parts:
            if (gone := mancer.most(table.campaign, part, covering) - mancer.parts[part][covering].now) > 0:
                table.emit(LayerChanged(mancer.id, part, covering, gone, rule="recover.gear"))
        table.emit(Reminded(reminder, mancer.id, rule="recover.gear"))


class RepairArmor(Refit, tag="repair-armor"):
    """Refill the armor of these parts, or of all."""

    def decide(self, table: GameTable) -> None:
        self.refit(table, "armor", "repairing armor takes time, and is not normally possible in a fight")


class RechargeShield(Refit, tag="recharge-shield"):
    """Refill the shield of these parts, or of all."""

    def decide(self, table: GameTable) -> None:
        self.refit(table, "shield", "recharging needs a power source, and the Hardlight Tech skill helps")
