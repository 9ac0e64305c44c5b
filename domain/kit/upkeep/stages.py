"""The stages of going without, which needs and withdrawal share."""

from collections.abc import Iterator, Sequence
from typing import Any

from domain.core.bases import SheetEvent
from domain.core.catalogue import Catalogue
from domain.core.event import Names, Weight, plural
from domain.core.state import Campaign
from domain.core.table import Table
from domain.core.wording import is_adjective
from domain.kit.character import KitCharacter
from domain.kit.steps.checking import Checker, at
from domain.kit.steps.formulas import Scope
from domain.kit.steps.running import run_steps
from domain.kit.upkeep.schema import NEEDS, Stage


class StageReached(SheetEvent):
    without: str
    days: int
    conditions: tuple[str, ...] = ()

    weight = Weight.NOTABLE

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.characters[self.character].changed()

    def text(self, name: Names) -> str:
        without = f"{plural(self.days, 'day')} without {name.of(self.without)}"
        if self.conditions and all(map(is_adjective, self.conditions)):
            return f"{name(self.character)} is {' and '.join(map(name.of, self.conditions))} after {without}"
        return f"{name(self.character)} has gone {without}"


def staged_conditions(
    drugs: Catalogue[Any] | None, campaign: Campaign[Any], character: KitCharacter
) -> list[str]:
    """They follow from the runs, so no event adds or ends them. Without `drugs`, only those of needs."""
    held: list[str] = []
    if (character.unmet or character.addictions) and character.has_upkeep:
        for id, days in character.unmet.items():
            if need := NEEDS.find(campaign, id):
                held += _conditions(need.stages, days)
        for id, addiction in character.addictions.items():
            if drugs and addiction.clean and (drug := drugs.find(campaign, id)):
                held += _conditions(drug.stages, addiction.clean)
    return held


def _conditions(stages: Sequence[Stage], days: int) -> Iterator[str]:
    return (stage.condition for stage in stages if stage.condition and stage.days <= days)


def announce(
    table: Table[Any],
    kind: type[StageReached],
    character: KitCharacter,
    id: str,
    reached: Sequence[Stage],
    days: int,
) -> None:
    secrets = table.campaign.edition.secrets
    named = (each for each in _conditions(reached, days) if f"condition/{each}" not in secrets)
    table.emit(kind(character.id, id, days, tuple(named)))


def run_stages(table: Table[Any], character: KitCharacter, id: str, reached: Sequence[Stage]) -> None:
    for stage in reached:
        run_steps(table, stage.does, Scope(character), id)


def check_stages(checker: Checker, place: str, stages: Sequence[Stage]) -> None:
    for index, stage in enumerate(stages):
        if stage.condition:
            with at(f"{place}.stages[{index}].condition"):
                checker.rules.check_condition(checker.campaign, stage.condition)
        checker.steps(f"{place}.stages[{index}].does", stage.does)
