"""Marking a sheet by hand: a player's own pools and things, and the GM's rulings."""

import re
from typing import Annotated, Any, Self

from msgspec import Meta

from domain.campaign import house_rules
from domain.campaign.characters.roster import require_present
from domain.core.audience import PUBLIC, Sender, Viewer
from domain.core.command import Command
from domain.core.death import Revived
from domain.core.event import spoken
from domain.core.fields import Amount, CharacterId, Id, Prose, Spellings, among
from domain.core.ids import as_id
from domain.core.spellings import keeps_spellings
from domain.core.state import Campaign
from domain.core.table import Table
from domain.fights.rulings import HpRuling, Ruling
from domain.kit.conditions import giving as conditions
from domain.kit.conditions.catalogue import CONDITIONS
from domain.kit.steps.running import AMOUNT, die
from domain.kit.things import giving as things
from domain.kit.things.items import ITEMS
from domain.kit.things.stock import receive, require_owned, use_up
from domain.kit.upkeep.schema import DRUGS
from domain.refusal import Forbidden, Lacking, Moot, Refusal, unknown
from domain.rulesets.custom.changes import change_pool, seen_by
from domain.rulesets.custom.characters import check_name, enter
from domain.rulesets.custom.naming import guard_new_name
from domain.rulesets.custom.schema import HEALTH, MAX
from domain.rulesets.custom.state import Game, Hero
from domain.rulesets.custom.values import Values

_ADDABLE = re.compile(r"numbers\.([a-z0-9][a-z0-9-]{0,79})|pools\.([a-z0-9][a-z0-9-]{0,79})\.max")


def _no_such_pool(values: Values, id: str, viewer: Viewer = PUBLIC) -> Refusal:
    known = (other for other in values.pool_ids() if viewer.sees(seen_by(values.campaign, other)))
    return Lacking(unknown(f"pool of {values.hero.name}'s called", id, known))


def _require_pool(table: Table[Game], hero: Hero, id: str) -> None:
    if not (values := Values(table.campaign, hero)).is_pool(id):
        raise _no_such_pool(values, id)
    table.conceal_command(hero.numbers_seen_by)
    table.conceal_command(seen_by(table.campaign, id))


def _guard_thing(table: Table[Game], hero: Hero, id: str) -> None:
    campaign = table.campaign
    if not (id in hero.inventory.counts or ITEMS.find(campaign, id) or DRUGS.find(campaign, id)):
        guard_new_name(table, "item", id, (*ITEMS.public_ids(campaign), *DRUGS.public_ids(campaign)))


@keeps_spellings
class Mark(Command, tag="mark"):
    """Move a `pool`, or the count of an `item`, `by` an amount or `to` a value. Any thing can be named."""

    character: CharacterId
    pool: Annotated[Id, among("pool")] | None = None
    item: Annotated[Id, among("goods", open=True)] | None = None
    by: Amount | None = None
    to: Amount | None = None
    reason: Prose | None = None
    spellings: Spellings = {}

    who = "owner"
    overrides = True
    purposes = {AMOUNT: None}

    def completed(self, campaign: Campaign[Any], sender: Sender, stem: str) -> Self:
        assert isinstance(campaign, Game)
        if not (sender.gm or campaign.options.players_mark):
            raise Forbidden("In this campaign only the GM marks pools and things.")
        if self.pool and not sender.viewer.sees(seen_by(campaign, self.pool)):
            raise _no_such_pool(Values(campaign, campaign.characters[self.character]), self.pool)
        return self

    def decide(self, table: Table[Game]) -> None:
        hero = table.campaign.characters[self.character]
        if (self.by is None) == (self.to is None) or self.by == 0:
            raise Refusal("Give either `by`, which is not 0, or `to`.")
        if (self.pool is None) == (self.item is None):
            raise Refusal("Give either `pool` or `item`.")
        if not hero.stash:
            require_present(table, hero)
        if self.pool:
            self._mark_pool(table, hero, self.pool)
        elif self.item:
            self._mark_thing(table, hero, self.item)

    def _amount(self, now: int) -> int:
        return (self.by or 0) if self.to is None else self.to - now

    def _mark_pool(self, table: Table[Game], hero: Hero, id: str) -> None:
        _require_pool(table, hero, id)
        values, before = Values(table.campaign, hero), len(table.events)
        now, low, high = values.read(id), values.read(f"{id}.min"), values.read(id + MAX)
        if self.to is not None and not low <= self.to <= high:
            raise Moot(
                f"{hero.name}'s {spoken(id)} goes from {low:,} to {high:,}, so it cannot be {self.to:,}."
            )
        change_pool(table, hero, id, self._amount(now), self.reason, shielded=self.to is None)
        if len(table.events) == before:
            raise Moot(f"{hero.name}'s {spoken(id)} is {now:,} already.")

    def _mark_thing(self, table: Table[Game], hero: Hero, id: str) -> None:
        table.conceal_command(hero.numbers_seen_by)
        amount = self._amount(now := hero.inventory.counts.get(id, 0))
        if amount > 0:
            _guard_thing(table, hero, id)
            receive(table, hero, id, amount)
        elif amount:
            require_owned(hero, id, -amount)
            use_up(table, hero, id, -amount, lost=True)
        else:
            raise Moot(f"{hero.name} has {now:,} {spoken(id)} already.")


class PoolRuling(HpRuling, kw_only=True):
    part: Annotated[Id, among("pool"), Meta(description="A pool.")] = HEALTH

    purposes = {AMOUNT: None}


class Damage(PoolRuling, tag="damage"):
    """Take an amount from a pool, after its shield, with all that follows."""

    def rule_on(self, table: Table[Game], character: Hero, /) -> None:
        _require_pool(table, character, self.part)
        change_pool(table, character, self.part, -self.amount)


class Heal(PoolRuling, tag="heal"):
    """Add an amount to a pool, up to its maximum."""

    def rule_on(self, table: Table[Game], character: Hero, /) -> None:
        _require_pool(table, character, self.part)
        change_pool(table, character, self.part, self.amount)


class Kill(Ruling, tag="kill"):
    """Have a character die."""

    def rule_on(self, table: Table[Game], character: Hero, /) -> None:
        die(table, character, "by-ruling")


class Revive(Command, tag="revive"):
    """Have a dead character live again, with their sheet as it is."""

    character: CharacterId
    reason: Prose | None = None

    overrides = True

    def decide(self, table: Table[Game]) -> None:
        if (hero := table.campaign.characters[self.character]).alive:
            raise Moot(f"{hero.name} is alive.")
        table.emit(Revived(hero.id))


class GrantItem(things.GrantItem):
    """Give a character things out of nowhere. They need no entry."""

    def decide(self, table: Table[Game]) -> None:
        hero = table.campaign.characters[self.character]
        table.conceal_command(hero.numbers_seen_by)
        _guard_thing(table, hero, self.item)
        receive(table, hero, self.item, self.quantity)


@keeps_spellings
class AddCondition(conditions.AddCondition):
    """Put a character under a condition, for a time or until it is removed. It needs no entry."""

    spellings: Spellings = {}

    def decide(self, table: Table[Game]) -> None:
        if CONDITIONS.find(table.campaign, self.condition) is None:
            guard_new_name(table, CONDITIONS.kind, self.condition, CONDITIONS.public_ids(table.campaign))
        super().decide(table)


class AdjustSheet(house_rules.AdjustSheet):
    """Move a number on a sheet `by` an amount or `to` a value. `numbers.x` or `pools.x.max` may be new."""

    def decide(self, table: Table[Game]) -> None:
        hero, path = table.campaign.characters[self.character], as_id(self.path)
        name = path.partition(".")[2]
        if (new := _ADDABLE.fullmatch(path)) and not Values(table.campaign, hero).has(new[1] or new[2]):
            check_name(table, hero, "number" if new[1] else "pool", new[1] or new[2])
            enter(table, hero, {name: 0})
        with table.secretly(seen_by(table.campaign, name.removesuffix(".now"))):
            super().decide(table)
