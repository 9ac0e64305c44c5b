"""Addiction, withdrawal and cure."""

from collections.abc import Iterator
from contextlib import nullcontext
from typing import Any

from domain.core.bases import SheetEvent
from domain.core.event import Weight
from domain.core.ruleset import Countdown
from domain.core.state import Campaign
from domain.core.table import Table
from domain.kit.character import Addiction, KitCharacter
from domain.kit.rules import KitRules, cite, rules_of
from domain.kit.secrecy import THINGS, as_secretly_as_it_came
from domain.kit.steps.formulas import Scope, has_dice, reckon, work_out
from domain.kit.steps.running import die
from domain.kit.upkeep.days import pays
from domain.kit.upkeep.schema import Addictive
from domain.kit.upkeep.stages import StageReached, announce, run_stages

ADDICTION = "addiction"
"""The purpose of the dice in `addicts` and `clean_days`."""


class DrugEvent(SheetEvent):
    drug: str

    weight = Weight.NOTABLE


class Addicted(DrugEvent, tag="addicted"):
    """A character became addicted."""

    says = "{character} is addicted to {drug:spoken}"

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.characters[self.character].changed().addictions[self.drug] = Addiction()


class CleanDay(DrugEvent, tag="clean-day"):
    """A day without a dose counted. The first of a run fixes how many are `needed`."""

    needed: int | None = None

    weight = Weight.ROUTINE
    says = "{character} goes a day without {drug:spoken}"

    def apply(self, campaign: Campaign[Any]) -> None:
        character = campaign.characters[self.character]
        addiction = character.addictions[self.drug]
        addiction.clean += 1
        if self.needed is not None:
            addiction.needed = self.needed
            character.changed()


class WithdrawalWorsened(StageReached, tag="withdrawal-worsened"):
    """An addict reached a stage of going `without` their drug."""

    alarm = "withdrawal"


class Relapsed(DrugEvent, tag="relapsed"):
    """A dose ended withdrawal, and the count of clean days."""

    says = "{character} is back on {drug:spoken}"

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.characters[self.character].changed().addictions[self.drug] = Addiction()


class AddictionCured(DrugEvent, tag="addiction-cured"):
    """An addiction ended."""

    alarm = "cure"
    says = "{character} is no longer addicted to {drug:spoken}"

    def apply(self, campaign: Campaign[Any]) -> None:
        del campaign.characters[self.character].changed().addictions[self.drug]


def dosed(character: KitCharacter, drug: str) -> bool:
    return f"dose/{drug}" in character.daily.marks


def relapse(table: Table[Any], character: KitCharacter, drug: str) -> None:
    if drug in character.addictions and character.addictions[drug].clean:
        with rules_of(table).changing(table, character):
            table.emit(Relapsed(character.id, drug, rule=cite(table, "cure")))


def cure(table: Table[Any], character: KitCharacter, drug: str) -> None:
    with rules_of(table).changing(table, character):
        table.emit(AddictionCured(character.id, drug, rule=cite(table, "cure")))


def count_clean_day(table: Table[Any], character: KitCharacter, id: str) -> None:
    rules, addiction = rules_of(table), character.addictions[id]
    drug: Addictive = rules.drugs.get(table.campaign, id)
    reached = [stage for stage in drug.stages if stage.days == addiction.clean + 1]
    if addiction.clean:
        day = CleanDay(character.id, id, rule=cite(table, "cure"))
    else:
        needed = addiction.needed or max(1, work_out(table, drug.clean_days, Scope(character), ADDICTION))
        day = CleanDay(character.id, id, needed, rule=cite(table, "withdrawal"))
    with rules.changing(table, character) if reached or day.needed else nullcontext():
        table.emit(day)
        if reached:
            announce(table, WithdrawalWorsened, character, id, reached, addiction.clean)
    if reached:
        run_stages(table, character, id, reached)
        if any(stage.dies for stage in reached):
            die(table, character, f"{id}-withdrawal")
    if addiction.clean >= addiction.needed and character.alive:
        cure(table, character, id)


def feed_addictions(table: Table[Any], character: KitCharacter) -> None:
    if rules_of(table).can_be_addicted(table.campaign, character):
        for id in list(character.addictions):
            if character.alive and not dosed(character, id):
                with as_secretly_as_it_came(table, character, ("addictions",), id):
                    _feed(table, character, id)


def _use_carried(table: Table[Any], character: KitCharacter, id: str, rule: str | None) -> bool:
    with as_secretly_as_it_came(table, character, THINGS, id):
        return rules_of(table).use_dose(table, character, id, rule)


def _feed(table: Table[Any], character: KitCharacter, id: str) -> None:
    rules, rule = rules_of(table), cite(table, "daily-dose")
    # A player's forecast is made without the secret entries.
    if not (drug := rules.drugs.find(table.campaign, id)):
        return
    price = rules.price_of(table.campaign, drug)
    if id not in character.routine.abstain and (
        _use_carried(table, character, id, rule)
        or (price is not None and pays(table, character, price, id, rule))
    ):
        relapse(table, character, id)
    else:
        count_clean_day(table, character, id)


def addiction_timers(
    rules: KitRules[Any, Any], campaign: Campaign[Any], character: KitCharacter
) -> Iterator[Countdown]:
    """There is none while dice are still to say how long a cure takes."""
    for id, addiction in character.addictions.items() if rules.can_be_addicted(campaign, character) else ():
        if not (needed := addiction.needed):
            if not (drug := rules.drugs.find(campaign, id)) or has_dice(drug.clean_days):
                continue
            needed = max(1, reckon(rules, campaign, drug.clean_days, Scope(character)))
        days = -((addiction.clean - needed) // rules.clean_days_a_day(character))
        due = campaign.day + days - (not dosed(character, id))
        yield Countdown(
            kind="addiction",
            character=character.id,
            subject=id,
            done=addiction.clean,
            needed=needed,
            due_day=due if id in character.routine.abstain else None,
            stalled=None if id in character.routine.abstain else "still using",
        )
