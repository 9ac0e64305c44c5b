"""The base class of every rulebook, where the parts of the kit come together."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from msgspec import to_builtins

from domain.core.audience import ALL_SEEING
from domain.core.catalogue import Catalogue
from domain.core.command import Command, Purposes
from domain.core.event import type_of
from domain.core.ids import as_id
from domain.core.numbers import numbers_in
from domain.core.ruleset import Countdown, S
from domain.core.table import Table
from domain.kit.amounts import check_amounts
from domain.kit.projects import progress
from domain.kit.projects.schema import PROJECTS, check_project, steps_tick_clocks
from domain.kit.rules import K, KitRules
from domain.kit.secrecy import THINGS, as_secretly_as_it_came
from domain.kit.steps.checking import Checker, at, refuse_loops
from domain.kit.steps.counting import refuse_long_runs, rows_rolled_on
from domain.kit.steps.running import AMOUNT
from domain.kit.steps.sheet_numbers import NOW, SheetNames
from domain.kit.steps.tables import TABLES
from domain.kit.things.equip import stow
from domain.kit.things.items import ITEMS, Item
from domain.kit.things.notable import plain_count
from domain.kit.things.stock import receive, require_owned, use_up
from domain.kit.upkeep.addiction import ADDICTION, addiction_timers, feed_addictions
from domain.kit.upkeep.days import reset_days
from domain.kit.upkeep.drugs import check_drug
from domain.kit.upkeep.needs import HungerTicked, check_need, meet_needs, need_timers
from domain.kit.upkeep.schema import DRUGS, NEEDS, Drug
from domain.refusal import Refusal, unknown

KIT_CATALOGUES: tuple[Catalogue[Any], ...] = (NEEDS, PROJECTS, TABLES)
"""Those that no rulebook has a schema of its own for."""

_DAY: Purposes = {AMOUNT: None, ADDICTION: None, progress.PROJECT: None}


class KitRuleset(KitRules[S, K]):
    shared_packages = (
        *KitRules.shared_packages,
        "domain.kit.projects",
        "domain.kit.steps",
        "domain.kit.things",
        "domain.kit.upkeep",
    )
    catalogues: ClassVar[Sequence[Catalogue[Any]]] = (ITEMS, DRUGS, *KIT_CATALOGUES)

    def purposes_of(self, command: type[Command]) -> Purposes:
        purposes = super().purposes_of(command)
        return _DAY | purposes if type_of(command) in ("advance-time", "resume") else purposes

    # The closing day

    def close_day(self, table: Table[S], characters: Sequence[K]) -> None:
        needs = table.campaign.brewed(NEEDS.kind)
        for character in characters:
            if character.alive:
                self.open_own_day(table, character)
                if needs and character.has_upkeep:
                    meet_needs(table, character)
                if character.addictions:
                    feed_addictions(table, character)
                if character.alive:
                    self.close_own_day(table, character)
                if character.projects:
                    progress.work(table, character)
        self.close_shared_day(table, characters)
        reset_days(table, characters)

    def open_own_day(self, table: Table[S], character: K) -> None:
        """What comes before a character's needs, such as a wage."""

    def close_own_day(self, table: Table[S], character: K, /) -> None:
        """What follows their needs and drugs, such as rest."""

    def close_shared_day(self, table: Table[S], characters: Sequence[K]) -> None:
        """What needs everyone's own day to be over."""

    def countdowns(self, campaign: S, character: K) -> Iterable[Countdown]:
        return self._countdowns(campaign, character)

    def _countdowns(self, campaign: S, character: K) -> Iterator[Countdown]:
        if character.unmet:
            yield from need_timers(self, campaign, character)
        if character.addictions:
            yield from addiction_timers(self, campaign, character)
        if character.projects:
            yield from progress.project_timers(self, campaign, character)

    def tick_need(self, table: Table[S], character: K, need: str, met: bool) -> None:
        table.emit(HungerTicked(character.id, need, met))

    # Projects

    def tick(self, table: Table[S], character: K | None, project: str, by: int) -> None:
        progress.tick(table, character, project, by)

    def run_clocks(self, table: Table[S]) -> None:
        progress.work(table, None)

    def clock_countdowns(self, campaign: S) -> Iterable[Countdown]:
        return progress.project_timers(self, campaign, None)

    def moves_clocks(self, campaign: S) -> bool:
        return campaign.derived(steps_tick_clocks)

    # Things

    def require_at_hand(self, character: K, item: str, quantity: int = 1, /) -> None:
        require_owned(character, item, quantity)

    def part_with(
        self, table: Table[S], character: K, item: str, quantity: int, to: K | None
    ) -> Mapping[str, int]:
        if item in character.inventory.equipped and character.inventory.at_hand(item) <= quantity:
            stow(table, character, item)
        return {}

    def use_dose(self, table: Table[S], character: K, drug: str, rule: str | None, /) -> bool:
        if carried := character.inventory.at_hand(drug) > 0:
            use_up(table, character, drug, 1, rule)
        return carried

    def leave_belongings(self, table: Table[S], dead: K, heir: K) -> None:
        # As the rulebook takes things, since it may know of some that were dropped.
        take: Any = self.vocabulary.commands["take-item"]
        for item in sorted(dead.inventory.counts):
            if quantity := dead.inventory.counts.get(item):
                with as_secretly_as_it_came(table, dead, THINGS, item):
                    take(dead.id, item, quantity, to=heir.id).decide(table)

    def move_thing(self, table: Table[S], item: str, giver: K | None, taker: K | None) -> None:
        self.find_goods(table.campaign, item)
        if giver and giver is not taker and plain_count(table, giver, item) > 0:
            take: Any = self.vocabulary.commands["take-item"]
            take(giver.id, item, to=taker.id if taker else None).decide(table)
        elif taker and (giver is not taker or plain_count(table, taker, item) < 0):
            self.supply(table, taker, item, 1)

    def supply(self, table: Table[S], character: K, item: str, quantity: int) -> None:
        self.find_goods(table.campaign, item)
        receive(table, character, item, quantity)

    # Numbers, as the sheet has them

    def blank_sheet(self, campaign: S) -> dict[str, Any]:
        """It has the numbers that formulas and steps can name."""
        sheet: dict[str, Any] = to_builtins(
            self.sheet(campaign, campaign.character_type(id="", name=""), ALL_SEEING)
        )
        return sheet

    def numbers_of(self, campaign: S, character: K) -> dict[str, int]:
        return numbers_in(to_builtins(self.sheet(campaign, character, ALL_SEEING)))

    def _sheet_names(self, campaign: S) -> SheetNames:
        return SheetNames(self.blank_sheet(campaign))

    def number_names(self, campaign: S) -> Collection[str]:
        return campaign.derived(self._sheet_names).paths

    def check_number(self, campaign: S, name: str) -> None:
        if campaign.derived(self._sheet_names).path(name) is None:
            raise Refusal(unknown("number called", name, self.number_names(campaign)))

    def number(self, campaign: S, character: K, name: str) -> int:
        path = campaign.derived(self._sheet_names).path(name)
        return self.numbers_of(campaign, character).get(path or "", 0)

    def change(self, table: Table[S], character: K, name: str, amount: int) -> None:
        path = table.campaign.derived(self._sheet_names).path(name) or ""
        numbers = self.numbers_of(table.campaign, character)
        if path not in numbers:
            return
        if path.endswith(NOW) and amount > 0:
            amount = min(amount, max(0, numbers[f"{path.removesuffix(NOW)}.max"] - numbers[path]))
        if amount:
            self.adjust(table, character, path, amount)

    def check_adds(self, campaign: S, adds: Mapping[str, Any]) -> None:
        for path in adds:
            self.check_number(campaign, as_id(path))

    # Definitions

    def check_homebrew(self, table: Table[S], kind: str, id: str) -> None:
        campaign, place = table.campaign, f"{kind}.{id}"
        checker = Checker(self, campaign)
        # A rulebook with a schema of its own for drugs says for itself which of the two an id means.
        twice = self.items.find(campaign, id) and isinstance(self.drugs.find(campaign, id), Drug)
        if twice and kind in ("item", "drug"):
            raise Refusal(f"In `{place}`: '{id}' would be both an item and a drug. Give one another name.")
        if kind == "item":
            self._check_item(replace(checker, target=True), place, self.items.get(campaign, id))
        elif kind == "drug":
            check_drug(checker, id)
        elif kind == NEEDS.kind:
            check_need(checker, id)
        elif kind == PROJECTS.kind:
            check_project(checker, id)
        elif kind == TABLES.kind:
            replace(checker, target=True).table(place, TABLES.get(campaign, id))
        refuse_loops(self, campaign, kind, id)
        # Once for all the entries that are defined together.
        campaign.derived(self._refuse_long_runs)

    def _refuse_long_runs(self, campaign: S) -> None:
        refuse_long_runs(self, campaign, partial(rows_rolled_on, campaign), ["table"])

    def _check_item(self, checker: Checker, place: str, item: Any) -> None:
        checker.steps(f"{place}.does", item.does)
        if isinstance(item, Item) and item.amounts:
            check_amounts(place, item.amounts)
            with at(f"{place}.adds"):
                checker.rules.check_adds(checker.campaign, item.amounts)
