"""Quick fixes, treatments, stabilising, and bringing back the dead."""

from typing import Annotated, Literal, get_args

from domain.campaign import require_present
from domain.core import CharacterEvent, CharacterId, Id, Names, Reminded, Revived, Weight, among, spoken
from domain.refusal import Moot, Refusal
from .catalogues import INJURIES, Dvs, Injury, MedicalSkill
from .effects import critically_injured
from .injuries import InjuryPatched, InjuryTreated
from .posts import spend_action
from .rolls import Attempt
from .state import Game, GameTable, Runner
from .wounds import STABILISED, ConditionGained, Healed, death_save, heal, watching

Method = Literal["quick-fix", "treatment", "stabilisation", "revival"]
_VERBS: dict[Method, tuple[str, str]] = {
    "quick-fix": ("make a quick fix to", "makes a quick fix to"),
    "treatment": ("treat", "treats"),
    "stabilisation": ("stabilise", "stabilises"),
    "revival": ("revive", "revives"),
}

STATE_DVS = {"lightly-wounded": 10, "seriously-wounded": 13, "mortally-wounded": 15, "dead": 17}


class FixAttempted(CharacterEvent, tag="fix-attempted"):
    """A character tried to fix an injury or the wound state of `target`."""

    target: CharacterId
    method: Method
    success: bool
    injury: str | None = None

    weight = Weight.OUTCOME

    def text(self, name: Names) -> str:
        verb, done = _VERBS[self.method]
        is_self = self.target == self.character
        patient = "themselves" if is_self else name(self.target)
        if self.injury:
            patient = ("their own " if is_self else f"{patient}'s ") + spoken(self.injury)
        did = done if self.success else f"fails to {verb}"
        return f"{name(self.character)} {did} {patient}"

    def apply(self, campaign: Game) -> None:
        if self.method == "revival":
            campaign.characters[self.target].revival_tried = True


def can_be_stabilised(campaign: Game, patient: Runner) -> bool:
    return patient.wound_state(campaign) not in ("unhurt", "dead") and (
        patient.hp < 1 or not patient.stabilised
    )


def _state_dvs(campaign: Game, patient: Runner) -> Dvs:
    return dict.fromkeys(get_args(MedicalSkill), STATE_DVS[patient.wound_state(campaign)])


class Fix(Attempt, kw_only=True):
    healer: CharacterId
    target: CharacterId
    skill: MedicalSkill | None = None

    purposes = {"check": 10, "death-save": 10}

    def living_patient(self, table: GameTable) -> Runner:
        patient = table.campaign.characters[self.target]
        if not patient.alive:
            raise Refusal(
                f"{patient.name} is dead. The GM may allow one attempt to `revive` them.", "fix.dead"
            )
        require_present(table, patient)
        return patient

    def works(self, table: GameTable, method: Method, dvs: Dvs, injury: str | None = None) -> bool:
        """Roll the named skill, or else the listed one with which the healer has the best chance."""
        healer, patient = table.campaign.characters[self.healer], table.campaign.characters[self.target]
        rule = "fix.quick" if method == "quick-fix" else "fix.treatment"
        if not dvs:
            raise Refusal(f"The injury '{injury}' has no {spoken(method)}.", rule)
        read = healer.read(table.campaign)
        skill = self.skill or max(sorted(dvs), key=lambda skill: read[f"skills.{skill}"] - dvs[skill])
        if skill not in dvs:
            raise Refusal(f"A {spoken(method)} of '{injury}' needs {' or '.join(sorted(dvs))}.", rule)
        spend_action(table, healer, "fix.attempts")
        checked = self.attempt(table, healer, "tech", skill, dvs[skill], "fix.roll")
        # The DV of a wound state gives that state away.
        table.emit(checked, patient.numbers_seen_by)
        table.emit(FixAttempted(healer.id, patient.id, method, checked.success, injury, rule="conv.ties"))
        if (
            not checked.success
            and not table.campaign.fight_of(patient.id)
            and critically_injured(table.campaign, patient)
        ):
            death_save(table, patient)
        return checked.success


class InjuryFix(Fix, kw_only=True):
    injury: Annotated[Id, among("patients-injury", tried=True)]

    def injury_of(self, table: GameTable, patient: Runner) -> Injury:
        injury = INJURIES.get(table.campaign, self.injury)
        if self.injury not in patient.wounds:
            raise Moot(f"{patient.name} does not have the injury '{self.injury}'.", "fix.attempts")
        return injury


class QuickFix(InjuryFix, tag="quick-fix"):
    """Try to patch an injury, until the end of the next day of rest."""

    def decide(self, table: GameTable) -> None:
        patient = self.living_patient(table)
        injury = self.injury_of(table, patient)
        if patient.wounds[self.injury].patched:
            raise Moot(f"{patient.name}'s {spoken(self.injury)} is patched already.", "fix.quick")
        if self.works(table, "quick-fix", injury.quick_fix, self.injury):
            table.emit(InjuryPatched(patient.id, self.injury, rule="fix.quick"))


class Treat(InjuryFix, tag="treat"):
    """Try to remove an injury for good. It cannot be done in a fight."""

    def decide(self, table: GameTable) -> None:
        patient = self.living_patient(table)
        injury, side = self.injury_of(table, patient), patient.wounds[self.injury].side
        if table.campaign.fight_of(self.healer) or table.campaign.fight_of(patient.id):
            table.forbid("A treatment cannot be made in a fight. Try a `quick-fix`.", "fix.treatment")
        if not self.works(table, "treatment", injury.treatment, self.injury):
            return
        loss = injury.loss(self.injury, side)
        table.emit(InjuryTreated(patient.id, self.injury, loss, rule="fix.treatment"))
        if loss:
            reminder = f"decide whether the lost part is reattached or replaced: {spoken(loss)}"
            table.emit(Reminded(reminder, patient.id, rule="fix.treatment"))


class Stabilise(Fix, tag="stabilise"):
    """Try to stabilise a patient, so that rest heals them. A mortally wounded one rises to 1 HP."""

    def decide(self, table: GameTable) -> None:
        patient = self.living_patient(table)
        if not can_be_stabilised(table.campaign, patient):
            raise Moot(f"{patient.name} is unhurt or stabilised already.", "fix.wound-state")
        if self.works(table, "stabilisation", _state_dvs(table.campaign, patient)):
            heal(table, patient, 1 - patient.hp, "fix.wound-state")
            if not patient.stabilised:
                table.emit(ConditionGained(patient.id, STABILISED, rule="fix.wound-state"))


class Revive(Fix, tag="revive"):
    """Permit the one attempt to bring a dead character back, at 0 HP."""

    target: Annotated[CharacterId, among("dead")]

    who = "gm"
    purposes = {"check": 10}

    def decide(self, table: GameTable) -> None:
        patient = table.campaign.characters[self.target]
        if patient.alive:
            raise Moot(f"{patient.name} is not dead.", "fix.dead")
        if patient.revival_tried:
            table.forbid(f"The one attempt to bring {patient.name} back has been made.", "fix.dead")
        if self.works(table, "revival", _state_dvs(table.campaign, patient)):
            with watching(table, patient):
                table.emit(Revived(patient.id, rule="fix.dead"))
                table.emit(Healed(patient.id, -patient.hp, rule="fix.dead"))
