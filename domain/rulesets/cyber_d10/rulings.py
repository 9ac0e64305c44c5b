"""What the GM decides by fiat."""

from typing import Annotated, Literal

from domain.core import Id, Moot, among
from domain.fights import HpRuling, Ruling
from domain.kit import Side
from domain.kit.conditions import giving
from .catalogues import INJURIES
from .effects import critically_injured
from .injuries import InjuryRemoved, injure
from .state import GameTable, Runner
from .wounds import STABILISED, ConditionEnded, ConditionGained, death_save, heal, hurt


class Damage(HpRuling, tag="damage", kw_only=True):
    """Take HP away. Armor, multipliers and injuries do not apply, and the `part` is only noted."""

    part: Literal["body", "head", "leg"] | None = None

    def rule_on(self, table: GameTable, character: Runner) -> None:
        hurt(table, character, self.amount, "wounds", None, self.part)


class Heal(HpRuling, tag="heal"):
    """Restore HP, up to the maximum."""

    def rule_on(self, table: GameTable, character: Runner) -> None:
        table.conceal_command(character.numbers_seen_by)
        heal(table, character, self.amount, None)


class AddCondition(giving.AddCondition):
    """Give one of the GM's conditions, or mark a character `stabilised`, without a roll or any HP."""

    def add_own(self, table: GameTable, runner: Runner) -> None:
        if runner.stabilised:
            raise Moot(f"{runner.name} is stabilised already.")
        table.emit(ConditionGained(runner.id, STABILISED))


class RemoveCondition(giving.RemoveCondition):
    """End one of the GM's conditions, or being `stabilised`."""

    def remove_own(self, table: GameTable, runner: Runner) -> None:
        if self.condition != STABILISED or not runner.stabilised:
            super().remove_own(table, runner)
        table.emit(ConditionEnded(runner.id, STABILISED))


class AddInjury(Ruling, tag="add-injury", kw_only=True):
    """Give a character an injury, or reopen it if it is patched."""

    injury: Annotated[Id, among("injury", tried=True, rest=["side"])]
    side: Side | None = None

    def rule_on(self, table: GameTable, character: Runner) -> None:
        side = INJURIES.get(table.campaign, self.injury).side_of(self.injury, self.side)
        wound = character.wounds.get(self.injury)
        if wound and (not wound.patched or self.side not in (None, wound.side)):
            raise Moot(f"{character.name} has that injury already, and can have it once.", "injury.repeat")
        injure(table, character, self.injury, side, "injury.trigger")


class RemoveInjury(Ruling, tag="remove-injury", kw_only=True):
    """Strike an injury from the sheet, without a treatment."""

    injury: Annotated[Id, among("sheet:injury", tried=True)]

    def rule_on(self, table: GameTable, character: Runner) -> None:
        if self.injury not in character.wounds:
            raise Moot(f"{character.name} does not have the injury '{self.injury}'.")
        table.emit(InjuryRemoved(character.id, self.injury, rule="injury.trigger"))


class DeathSave(Ruling, tag="death-save"):
    """Outside a fight, call for a critically injured character's death save."""

    overrides = False
    purposes = {"death-save": 10}

    def rule_on(self, table: GameTable, character: Runner) -> None:
        if not critically_injured(table.campaign, character):
            table.refuse(Moot(f"{character.name} is not critically injured.", "save.critical"))
        if table.campaign.fight_of(character.id):
            table.forbid("In a fight there is one death save a turn, at its start.", "save.net")
        death_save(table, character)
