"""Food, water, lodging: whatever each day uses."""

from collections.abc import Iterator
from contextlib import nullcontext
from typing import Any

from domain.core.audience import Audience, Viewer
from domain.core.bases import SheetEvent
from domain.core.event import Weight
from domain.core.ruleset import Countdown
from domain.core.state import Campaign
from domain.core.table import Table
from domain.kit.character import KitCharacter
from domain.kit.rules import KitRules, rules_of
from domain.kit.secrecy import THINGS, as_secretly_as_it_came
from domain.kit.steps.checking import Checker, at
from domain.kit.steps.formulas import Scope, reckon
from domain.kit.steps.running import die
from domain.kit.things.stock import use_up
from domain.kit.upkeep.days import pays
from domain.kit.upkeep.schema import MOST_NEEDS, NEEDS, Need
from domain.kit.upkeep.stages import StageReached, announce, check_stages, run_stages
from domain.refusal import Refusal


def count_day(character: KitCharacter, need: str, met: bool) -> None:
    if not met:
        character.unmet[need] = character.unmet.get(need, 0) + 1
    elif character.unmet.pop(need, None):
        character.changed()


class HungerTicked(SheetEvent, tag="hunger-ticked"):
    """A day closed with a need met, or not."""

    need: str
    met: bool

    weight = Weight.ROUTINE
    says = "{character} {met:has|goes without} {need:spoken}"

    def apply(self, campaign: Campaign[Any]) -> None:
        count_day(campaign.characters[self.character], self.need, self.met)


class Deprived(StageReached, tag="deprived"):
    """A character began to go `without` something that they need, or reached a stage of that."""

    alarm = "hunger"


class NeedMet(SheetEvent, tag="need-met"):
    """A run of unmet days is over."""

    need: str

    weight = Weight.NOTABLE
    says = "{character} no longer goes without {need:spoken}"

    def apply(self, campaign: Campaign[Any]) -> None:
        count_day(campaign.characters[self.character], self.need, met=True)


class UnmetChanged(SheetEvent, tag="unmet-changed"):
    """The GM made a run of unmet days longer or shorter."""

    need: str
    days: int

    says = "{character} has gone {days:size day} {days:sign more|less} without {need:spoken}"

    def apply(self, campaign: Campaign[Any]) -> None:
        unmet = campaign.characters[self.character].changed().unmet
        unmet[self.need] = unmet.get(self.need, 0) + self.days
        if unmet[self.need] <= 0:
            del unmet[self.need]


def _seen_by(campaign: Campaign[Any], need: str) -> Audience:
    secret = campaign.edition.secrets.get(f"{NEEDS.kind}/{need}")
    return secret.seen_by if secret else None


def known_unmet(campaign: Campaign[Any], character: KitCharacter, viewer: Viewer) -> dict[str, int]:
    return {id: days for id, days in character.unmet.items() if viewer.sees(_seen_by(campaign, id))}


def _applies(rules: KitRules[Any, Any], campaign: Campaign[Any], character: KitCharacter, need: Need) -> bool:
    return need.when is None or reckon(rules, campaign, need.when, Scope(character)) != 0


def _supply(
    rules: KitRules[Any, Any], campaign: Campaign[Any], character: KitCharacter, id: str, need: Need
) -> tuple[int, int | None]:
    """How many come from the pack today, and what the rest cost. None where they cannot be had."""
    wanted = need.quantity - character.daily.marks.count(f"need/{id}")
    if wanted <= 0 or not _applies(rules, campaign, character, need):
        return 0, 0
    if id in character.routine.abstain:
        return 0, None
    if need.uses is None:
        return 0, wanted * (need.price or 0)
    if (carried := character.inventory.at_hand(need.uses)) >= wanted:
        return wanted, 0
    goods = rules.items.find(campaign, need.uses) or rules.drugs.find(campaign, need.uses)
    price = rules.price_of(campaign, goods) if goods else None
    return carried, None if price is None else price * (wanted - carried)


def meet_needs(table: Table[Any], character: KitCharacter) -> None:
    campaign = table.campaign
    for id in campaign.brewed(NEEDS.kind):
        if character.alive:
            seen_by = _seen_by(campaign, id)
            with nullcontext() if seen_by is None else table.secretly(seen_by):
                _meet(table, character, id, NEEDS.get(campaign, id))


def _meet(table: Table[Any], character: KitCharacter, id: str, need: Need) -> None:
    rules = rules_of(table)
    if id not in character.unmet and not _applies(rules, table.campaign, character, need):
        return
    carried, cost = _supply(rules, table.campaign, character, id, need)
    if cost is None or not pays(table, character, cost, id):
        _go_without(table, character, id, need)
        return
    if carried and need.uses:
        with as_secretly_as_it_came(table, character, THINGS, need.uses):
            use_up(table, character, need.uses, carried)
    if id in character.unmet:
        end_run(table, character, id)
    rules.tick_need(table, character, id, True)


def end_run(table: Table[Any], character: KitCharacter, id: str) -> None:
    with rules_of(table).changing(table, character):
        table.emit(NeedMet(character.id, id))


def _go_without(table: Table[Any], character: KitCharacter, id: str, need: Need) -> None:
    rules, days = rules_of(table), character.unmet.get(id, 0) + 1
    reached = [stage for stage in need.stages if stage.days == days]
    if reached or days == 1:
        with rules.changing(table, character):
            rules.tick_need(table, character, id, False)
            announce(table, Deprived, character, id, reached, days)
        run_stages(table, character, id, reached)
    else:
        rules.tick_need(table, character, id, False)
    if any(stage.dies and stage.days <= days for stage in need.stages):
        die(table, character, f"lack-of-{id}")
        if character.alive:
            # One whom the GM spares is out of danger, so their run starts afresh.
            end_run(table, character, id)


def need_timers(
    rules: KitRules[Any, Any], campaign: Campaign[Any], character: KitCharacter
) -> Iterator[Countdown]:
    """To the next stage. There is none if today's need can be met."""
    for id, days in character.unmet.items() if character.has_upkeep else ():
        need = NEEDS.find(campaign, id)
        if need and (ahead := [max(s.days, days + 1) for s in need.stages if s.days > days or s.dies]):
            cost = _supply(rules, campaign, character, id, need)[1]
            if cost is not None and cost <= character.money:
                continue
            yield Countdown(
                kind="need",
                character=character.id,
                subject=id,
                done=days,
                needed=min(ahead),
                due_day=campaign.day + min(ahead) - days - 1,
                seen_by=_seen_by(campaign, id),
            )


def check_need(checker: Checker, id: str) -> None:
    need, place = NEEDS.get(checker.campaign, id), f"{NEEDS.kind}.{id}"
    if len(checker.campaign.brewed(NEEDS.kind)) > MOST_NEEDS:
        raise Refusal(f"A game has at most {MOST_NEEDS} needs.")
    if need.uses:
        with at(f"{place}.uses"):
            checker.thing(need.uses)
    checker.formula(f"{place}.when", need.when, dice=False)
    check_stages(checker, place, need.stages)
