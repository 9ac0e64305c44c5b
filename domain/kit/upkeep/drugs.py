"""Taking a dose."""

from collections.abc import Callable
from typing import Annotated, Any

from domain.core.bases import CharacterEvent
from domain.core.command import Command
from domain.core.fields import CharacterId, Id, among
from domain.core.state import Campaign
from domain.core.table import Table
from domain.kit.character import KitCharacter
from domain.kit.rules import cite, rules_of
from domain.kit.steps.checking import Checker
from domain.kit.steps.formulas import Scope, work_out
from domain.kit.steps.running import AMOUNT, require_means, run_steps
from domain.kit.upkeep.addiction import ADDICTION, Addicted, relapse
from domain.kit.upkeep.schema import Addictive
from domain.kit.upkeep.stages import check_stages


class DoseTaken(CharacterEvent, tag="dose-taken"):
    """A character took a dose, which serves an addiction for the day."""

    drug: str

    says = "{character} takes {drug:spoken}"

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.characters[self.character].daily.mark(f"dose/{self.drug}")


def take_dose(
    table: Table[Any], character: KitCharacter, id: str, gives_in: Callable[[], bool] = lambda: False
) -> None:
    """`gives_in` is the rulebook's own check, for a drug that does not say how it `addicts`."""
    rules, scope, rule = rules_of(table), Scope(character), cite(table, "addiction")
    drug: Addictive = rules.drugs.get(table.campaign, id)
    rules.use_dose(table, character, id, cite(table, "dose"))
    table.emit(DoseTaken(character.id, id, rule=cite(table, "dose")))
    at_risk = id not in character.addictions and rules.can_be_addicted(table.campaign, character)
    if at_risk and (
        gives_in() if drug.addicts is None else work_out(table, drug.addicts, scope, ADDICTION, rule)
    ):
        table.emit(Addicted(character.id, id, rule=rule))
    relapse(table, character, id)
    run_steps(table, drug.does, scope, id)


class TakeDrug(Command, tag="take-drug"):
    """Take a carried dose."""

    character: CharacterId
    drug: Annotated[Id, among("carried-drug", tried=True)]

    who = "owner"
    purposes = {ADDICTION: None, AMOUNT: None}

    def decide(self, table: Table[Any]) -> None:
        rules, character = rules_of(table), table.campaign.characters[self.character]
        drug: Addictive = rules.drugs.get(table.campaign, self.drug)
        rules.require_at_hand(character, self.drug)
        require_means(table, drug.does, Scope(character))
        if rules.spend_action(table, character, "take-drug"):
            take_dose(table, character, self.drug)


def check_drug(checker: Checker, id: str) -> None:
    drug: Addictive = checker.rules.drugs.get(checker.campaign, id)
    checker.steps(f"drug.{id}.does", drug.does)
    checker.formula(f"drug.{id}.addicts", drug.addicts)
    checker.formula(f"drug.{id}.clean_days", drug.clean_days)
    check_stages(checker, f"drug.{id}", drug.stages)
