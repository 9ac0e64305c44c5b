"""Every future of one group, day by day, under the rulebook's own rules. Equal futures are merged."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any

from msgspec import Struct, msgpack
from msgspec.structs import replace

from domain.campaign.time.clock import close_day, pass_time
from domain.core.audience import Viewer
from domain.core.copy_on_write import CopyOnWriteMap
from domain.core.event import Event, Weight, type_of
from domain.core.ruleset import Ruleset
from domain.core.state import SECONDS_A_DAY, Campaign, Character
from domain.refusal import Refusal
from projections.events import names_in
from projections.forecast.dice import CERTAIN, SupposedDice, SupposedTable, Unreckonable, every_way
from projections.forecast.independent_groups import Group, follows


class News(Struct, frozen=True):
    """Something worth telling, whichever day it happens."""

    character: str | None
    event: str
    alarm: str | None
    rule: str | None
    text: str
    secret: bool = False


class Tally(Struct):
    """The chance that some news comes at all, and the days between which it first does."""

    first_day: int
    last_day: int
    chance: Fraction = Fraction()


RECURRING = ("timer-fired", "timer-failed", "week-paid", "interest-paid")
"""The events that come round on set days. Each time is told, however routine."""


class _Future(Struct):
    campaign: Campaign[Any]
    chance: Fraction
    heard: dict[News, Fraction]
    """For each piece of news, the chance that it has come already, given this future."""

    def merge(self, other: "_Future") -> None:
        both = self.chance + other.chance
        if self.heard != other.heard:
            self.heard = {
                news: (self.heard.get(news, 0) * self.chance + other.heard.get(news, 0) * other.chance) / both
                for news in self.heard | other.heard
            }
        self.chance = both


_MOST_BITS = 4_000
"""Of a chance's denominator, so that it stays quick to add and short enough to print."""
_WORK_TO_BRANCH = 6
"""Copying a character and comparing them take about as long as this many events do."""


class Futures:
    """`allowance` is in events. `day` is the first day that has not been reckoned."""

    def __init__(self, ruleset: Ruleset[Any, Any], campaign: Campaign[Any], group: Group, viewer: Viewer):
        self.ruleset, self.viewer, self.members = ruleset, viewer, group.characters
        self.followed = {id for id in self.members if follows(viewer, campaign, campaign.characters[id])}
        self._name = names_in(campaign, viewer)
        self.day = campaign.day
        self.tallies: dict[News, Tally] = {}
        self.sure_days: dict[News, list[int]] = {}
        """For what is `RECURRING`, each day on which it happens however the dice fall."""
        self.allowance = 0
        start = replace(
            campaign,
            present=group.present,
            timers={id: campaign.timers[id] for id in group.timers},
            clocks={id: campaign.clocks[id] for id in group.clocks},
        )
        self._futures = [_Future(start, CERTAIN, {})]

    def run_while_certain(self, until: int) -> None:
        """Reckon the days before the first roll. They need no copies, so they are many times quicker."""
        (future,) = self._futures
        dice = SupposedDice()
        table, first = SupposedTable(self.ruleset, future.campaign, dice), self.day
        with suppress(Unreckonable, Refusal):
            while self.day < until and not dice.widths:
                news = self._live(table)
                if not dice.widths:
                    self._hear(future, news, self.tallies)
                    self._note_sure(dict.fromkeys(news, CERTAIN))
                    self.day += 1
        if self.day < until and self.allowance >= 0:
            # The last day stopped at a roll and left the copy half changed, so start again from the original.
            table = SupposedTable(self.ruleset, future.campaign, SupposedDice())
            for _ in range(first, self.day):
                self._finish_day(table)
            future.campaign = table.campaign.sealed()
        elif self.day < until:
            self._futures = []

    def run_every_way(self, until: int) -> None:
        with suppress(Unreckonable, Refusal):
            while self.day < until and self._futures:
                self._branch()
                self.day = self.day + 1 if self._futures else until

    def _branch(self) -> None:
        merged: dict[bytes, _Future] = {}
        today: dict[News, Tally] = {}
        recurring: dict[News, Fraction] = {}
        for before in self._futures:
            for chance, (campaign, news) in every_way(partial(self._live_apart, before.campaign)):
                future = _Future(campaign, before.chance * chance, before.heard)
                if future.chance.denominator.bit_length() > _MOST_BITS:
                    raise Unreckonable
                self._hear(future, news, today)
                for told in {told for told in news if told.event in RECURRING}:
                    recurring[told] = recurring.get(told, Fraction()) + future.chance
                if campaign.present or campaign.timers or campaign.clocks:
                    own = CopyOnWriteMap({id: campaign.characters[id] for id in self.members})
                    key = msgpack.encode(replace(campaign, characters=own))
                    if merged.setdefault(key, future) is not future:
                        merged[key].merge(future)
        # Only a day that was reckoned to its end counts.
        for told, tally in today.items():
            total = self.tallies.setdefault(told, Tally(self.day, self.day))
            total.last_day, total.chance = self.day, total.chance + tally.chance
        self._note_sure(recurring)
        self._futures = list(merged.values())

    def _note_sure(self, chances: dict[News, Fraction]) -> None:
        for told, chance in chances.items():
            if told.event in RECURRING and chance == 1:
                self.sure_days.setdefault(told, []).append(self.day)

    def _hear(self, future: _Future, news: Iterable[News], tallies: dict[News, Tally]) -> None:
        for told in news:
            if (share := future.heard.get(told, 0)) != 1:
                tallies.setdefault(told, Tally(self.day, self.day)).chance += future.chance * (1 - share)
                future.heard = future.heard | {told: CERTAIN}

    def _live_apart(self, campaign: Campaign[Any], dice: SupposedDice) -> tuple[Campaign[Any], list[News]]:
        self.allowance -= _WORK_TO_BRANCH * len(self.members) + len(campaign.characters) // 100
        table = SupposedTable(self.ruleset, campaign, dice)
        news = self._live(table)
        return table.campaign.sealed(), news

    def _live(self, table: SupposedTable) -> list[News]:
        if self.allowance < 0:
            raise Unreckonable
        people = table.campaign.characters.items
        solvent = [id for id in self.members if people[id].money]
        try:
            self._finish_day(table)
        finally:
            self.allowance -= len(table.events)
        broke = (people[id] for id in solvent if not people[id].money)
        return [
            *(self._money_runs_out(table.campaign, c) for c in broke),
            *self._news(table.events),
        ]

    def _money_runs_out(self, campaign: Campaign[Any], character: Character) -> News:
        secret = character.numbers_seen_by is not None or character.id in campaign.hidden
        return News(character.id, "money-changed", None, None, f"{character.name}'s money runs out", secret)

    def _finish_day(self, table: SupposedTable) -> None:
        campaign, table.events = table.campaign, []
        self._narrow(campaign)
        pass_time(table, SECONDS_A_DAY - campaign.second)
        self._narrow(campaign)
        close_day(table)
        campaign.second = 0

    def _narrow(self, campaign: Campaign[Any]) -> None:
        """Drop other groups' characters, whom a recount puts back in `present`, as after a revival."""
        campaign.present = [id for id in campaign.present if id in self.followed]

    def _news(self, events: list[Event]) -> list[News]:
        return [
            News(
                getattr(e, "character", None),
                type_of(e),
                e.alarm,
                e.rule,
                e.text(self._name),
                e.seen_by is not None,
            )
            for e in events
            if (e.weight >= Weight.NOTABLE or e.alarm or type_of(e) in RECURRING)
            and self.viewer.sees(e.seen_by)
        ]
