"""The Skill Action: a skill roll, or a support power."""

from typing import Annotated

from msgspec import Meta

from domain.core import CharacterId, Id, among
from ..bars import Deed, using
from ..conditions import end
from ..effects import EFFECTS
from ..events.turn import PowerUsed
from ..pools import at_zero_afterwards, regain
from ..powers import Entry, chosen_pool, find_power, measure
from ..rolls import AFTER_A_SUCCESS, DEFAULT_DIFFICULTY, RolledAction
from ..state import GameTable, Held, Hero
from ..terms import HIGHEST, Domain, NamedEffect, Pool, with_x
from ..turns import acting, require_target

Difficulty = Annotated[int, Meta(ge=-HIGHEST, le=HIGHEST, description="The difficulty.")]


class Check(RolledAction, tag="check", kw_only=True):
    """Roll a skill against a difficulty, for a margin and a tier. A missing skill has AV 0."""

    character: CharacterId
    skill: Annotated[Id, among("skill", open=True)] | None = None
    dc: Difficulty = DEFAULT_DIFFICULTY
    domain: Domain = "physical"

    purposes = {"check": 10, **AFTER_A_SUCCESS}

    def decide(self, table: GameTable) -> None:
        hero = table.campaign.characters[self.character]
        table.conceal_command(hero.numbers_seen_by)
        with acting(table, hero, Deed("skill", self.domain), self.stay_prone):
            self.check_inputs(table, hero)
            with at_zero_afterwards(table, hero):
                total = self.roll_total(table, hero, "check", self.skill, self.dc)
                self.read_margin(table, hero, self.skill, total - self.dc, ev=0)


class UsePower(RolledAction, tag="use-power", kw_only=True):
    """Use a support power on a `target`, or on its user if none is named."""

    character: CharacterId
    target: CharacterId | None = None
    power: Annotated[Id, among("support-power")] | None = None
    dc: Difficulty = DEFAULT_DIFFICULTY
    pool: Pool | None = None
    choices: Annotated[
        tuple[NamedEffect, ...], Meta(max_length=20, description="Effects to end first; then the oldest.")
    ] = ()

    purposes = {"check": 10, **AFTER_A_SUCCESS, "healing": 10}

    def decide(self, table: GameTable) -> None:
        game = table.campaign
        user, target = game.characters[self.character], game.characters[self.target or self.character]
        id, power, template = find_power(game, user, self.power, "support")
        pool = chosen_pool(template, self.pool)
        for choice in self.choices:
            EFFECTS.get(game, with_x(choice).effect)
        table.conceal_command(user.numbers_seen_by)
        with acting(table, user, using("skill", power), self.stay_prone):
            require_target(table, target)
            self.check_inputs(table, user)
            with at_zero_afterwards(table, user):
                total = self.roll_total(table, user, "check", power.skill, self.dc)
                tier = self.read_margin(
                    table, user, power.skill, total - self.dc, user.number(game, f"powers.{id}.ev")
                )
                table.emit(PowerUsed(user.id, target.id, id, tier, rule="power.support"))
                if tier and target.alive:
                    self._help(table, user, target, template.entry(tier), pool)

    def _help(self, table: GameTable, user: Hero, target: Hero, entry: Entry, pool: Pool) -> None:
        if entry.regain:
            regain(table, target, pool, measure(table, "healing", user, entry.regain), "power.support")
        named = [held for held in target.effects if held.effect in entry.ends]
        others = sorted((held for held in target.effects if held not in named), key=self._preference)
        for held in named + others[: entry.ends_any]:
            end(table, target, held, "power.support")

    def _preference(self, held: Held) -> int:
        choices = enumerate(map(with_x, self.choices))
        fitting = (place for place, c in choices if c.effect == held.effect and c.x in (None, held.x))
        return next(fitting, len(self.choices))
