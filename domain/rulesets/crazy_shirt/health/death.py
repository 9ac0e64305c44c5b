"""Death saves, and dying."""

from domain.core import CharacterEvent, CharacterId, Names, Peril, SheetEvent, Weight, death, spoken
from ..engine import Situation, chapter_steps, roll_d20, stack
from ..state import VITALS, Game, GameTable, Person
from .bars import gain
from .blood_loss import bleeding, stanch
from .perils import peril_of

VANISHED = "vanished"
"""The cause of an end that leaves no corpse."""


class Died(death.Died):
    """A character died, or `vanished`."""

    def apply(self, campaign: Game) -> None:  # type: ignore[override]
        super().apply(campaign)
        campaign.characters[self.character].dying.cause = self.cause

    def text(self, name: Names) -> str:
        return f"{name(self.character)} vanishes" if self.cause == VANISHED else super().text(name)

    def peril(self, campaign: Game) -> Peril | None:
        if self.cause == VANISHED:
            return None
        if self.cause in ("starvation", "thirst"):
            return Peril(self.character, f"die of {self.cause}", fatal=True)
        return peril_of(campaign, self.character, f"die ({spoken(self.cause)})", fatal=True)


class DeathSavesBegan(CharacterEvent, tag="death-saves-began"):
    """A head or torso is at 0 or less, and a set of three death saves is owed."""

    weight = Weight.OUTCOME
    says = "{character} is dying"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].dying.saves = []

    def peril(self, campaign: Game) -> Peril:
        return peril_of(campaign, self.character, "collapse from wounds")


class DeathSaveMade(SheetEvent, tag="death-save-made"):
    """One save of the set for head and torso, or a failed one for blood."""

    success: bool
    for_blood: bool = False

    says = "{character} {success:passes|fails} a death save"

    def apply(self, campaign: Game) -> None:
        dying = campaign.characters[self.character].dying
        if self.for_blood:
            dying.blood_failures += not self.success
        else:
            dying.saves = [*(dying.saves or ()), self.success]


class Stabilised(CharacterEvent, tag="stabilised"):
    """The set of death saves is survived or cancelled."""

    weight = Weight.OUTCOME
    says = "{character} is stable"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].dying.saves = None


class Treated(CharacterEvent, tag="treated"):
    """An `ally` treats a dying character. With none, the help of the last turn is used up."""

    ally: CharacterId | None = None

    says = "{ally:{ally} treats {character}|{character}'s treatment has run its course}"

    def apply(self, campaign: Game) -> None:
        dying = campaign.characters[self.character].dying
        dying.treated_by = (*dying.treated_by, self.ally) if self.ally else ()


def die(table: GameTable, person: Person, cause: str, rule: str | None) -> None:
    if person.alive and cause != VANISHED and table.spares(person):
        tend(table, person)
    elif person.alive:
        table.emit(Died(person.id, cause, rule=rule))
        chapter_steps("dies")(table, person)
        chapter_steps("changes")(table, person)


def vitals_down(person: Person) -> bool:
    return any(part in VITALS and state.hp <= 0 for part, state in person.body.parts.items())


def owes_death_saves(person: Person) -> bool:
    return person.dying.saves is not None or person.bars.get("blood") == 0


def stabilise(table: GameTable, person: Person, rule: str) -> None:
    if person.dying.saves is not None:
        table.emit(Stabilised(person.id, rule=rule))


def tend(table: GameTable, person: Person) -> None:
    """`combat.end`: all bleeding stops, death saves end, and one with no blood gets 1."""
    rule = "combat.end"
    for part in bleeding(table.campaign, person):
        stanch(table, person, part, rule)
    stabilise(table, person, rule)
    if person.bars.get("blood") == 0:
        gain(table, person, "blood", 1, rule)


def death_save(table: GameTable, person: Person, dc: int, rule: str) -> bool:
    situation = Situation(table.campaign, person)
    bonus = stack(situation, "death-save")
    bonus.advantage += len(person.dying.treated_by)
    return roll_d20(table, situation, "death-save", bonus, rule, dc).success


def make_death_saves(table: GameTable, person: Person) -> None:
    """Step 3 of a turn: the set for head and torso, then blood."""
    if person.dying.saves is not None:
        table.emit(DeathSaveMade(person.id, death_save(table, person, 15, "death.vital"), rule="death.vital"))
        saves = person.dying.saves
        if len(saves) >= 3 and sum(saves) >= 2:
            stabilise(table, person, "death.vital")
        elif len(saves) >= 3:
            die(table, person, "wounds", "death.vital")
    if person.alive and person.bars.get("blood") == 0 and not death_save(table, person, 10, "death.blood"):
        table.emit(DeathSaveMade(person.id, False, for_blood=True, rule="death.blood"))
        if person.dying.blood_failures >= 3:
            die(table, person, "blood-loss", "death.blood")
    if person.dying.treated_by:
        table.emit(Treated(person.id, rule="death.treat"))
