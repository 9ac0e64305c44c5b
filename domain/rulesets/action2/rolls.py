"""The one procedure behind attacks, skill rolls and support powers: total, margin, final margin, tier."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from domain.core import Audience, Command, Levels, Modifier, Modifiers, Purposes, Refusal, spoken, total
from domain.fights import with_advantage
from .effects import active, av_modifiers, helplessness, is_prone, on_defense, on_skill
from .events.harm import PoolSpent
from .events.turn import Defended, MarginRead
from .powers import tier_of
from .state import Game, GameTable, Hero
from .terms import Pool

DEFAULT_DIFFICULTY = 5
AFTER_A_SUCCESS: Purposes = {"boost": 10, "ev": 10}

_SIZES = (1, 2, 4)
_AIM = Modifier("aim", 2)
_GUARD = Modifier("Defense Action", 2)
_PRONE = Modifier("prone", -2)
_SIGHTLESS = Modifier("cannot see", -4)

Bonuses = Annotated[
    tuple[Annotated[int, Meta(ge=-4, le=4)], ...],
    Meta(max_length=20, description="Situational modifiers of ±1, ±2 or ±4. The best and the worst count."),
]


def check_sizes(bonuses: Sequence[int]) -> None:
    for bonus in bonuses:
        if abs(bonus) not in _SIZES:
            raise Refusal(f"A situational modifier is ±1, ±2 or ±4, not {bonus:+}.", "bonus.size")


def _situation(
    game: Game, hero: Hero, bonuses: Sequence[int], stance: Modifier | None, needs_sight: bool
) -> list[Modifier]:
    """The largest bonus and the worst penalty."""
    found = [Modifier("situation", bonus) for bonus in bonuses]
    if stance:
        found.append(stance)
    if is_prone(game, hero):
        found.append(_PRONE)
    if needs_sight and any(effect.sightless for _, effect in active(game, hero)):
        found.append(_SIGHTLESS)
    found.sort(key=lambda modifier: modifier.amount)
    return [*(m for m in found[-1:] if m.amount > 0), *(m for m in found[:1] if m.amount < 0)]


def _not_below_zero(sources: list[Modifier], start: int = 0) -> list[Modifier]:
    shortfall = -start - total(sources)
    return [*sources, Modifier("not below 0", shortfall)] if shortfall > 0 else sources


def defend(table: GameTable, hero: Hero, bonuses: Sequence[int], needs_sight: bool) -> int:
    game = table.campaign
    if helplessness(game, hero):
        sources = [Modifier("cannot defend", 0)]
    else:
        effects = on_defense(game, hero)
        guard = _GUARD if hero.action == "defense" else None
        sources = [
            Modifier("defense", hero.number(game, "defense")),
            *_situation(game, hero, bonuses, guard, needs_sight),
        ]
        sources += av_modifiers(effects)
        for held, effect in effects:
            if effect.av_dice:
                rolled = table.roll("defense", hero.id, f"{effect.av_dice}d10", rule="attack.defense")
                sources.append(Modifier(str(held.named), -rolled.total))
        sources = _not_below_zero(sources)
    return table.emit(Defended(hero.id, total(sources), tuple(sources), rule="attack.defense")).defense


class RolledAction(Command, kw_only=True):
    bonuses: Bonuses = ()
    modifiers: Modifiers = ()
    advantage: Levels = 0
    boost: Annotated[
        tuple[Pool, ...],
        Meta(max_length=100, description="A pool for each extra die, paid on a success."),
        Meta(extra_json_schema={"x-repeats": True}),
    ] = ()
    needs_sight: bool = False
    stay_prone: bool = False

    who = "owner"

    def check_inputs(self, table: GameTable, hero: Hero) -> None:
        check_sizes(self.bonuses)
        for pool, points in Counter(self.boost).items():
            if points > hero.pools[pool]:
                raise Refusal(
                    f"{hero.name} has {hero.pools[pool]} {pool}, and `boost` lists {points}.", "pool.boost"
                )
        for held, effect in active(table.campaign, hero):
            if effect.x == "pool" and held.x in self.boost:
                table.forbid(f"{hero.name} has {held.named}, and cannot spend {held.x}.", "effect.no-spend")

    def roll_total(
        self, table: GameTable, hero: Hero, purpose: str, skill: str | None, dc: int | None = None
    ) -> int:
        """The positive die, the negative die and then any −d10 AV are one roll, in that order."""
        game, attacks = table.campaign, purpose == "attack"
        effects = on_skill(game, hero, skill)
        dice = f"{with_advantage(10, self.advantage)}-1d10"
        if penalty := sum(effect.av_dice for _, effect in effects):
            dice += f"-{penalty}d10"
        modifiers = [
            *([Modifier(spoken(skill), hero.number(game, f"skills.{skill}.av"))] if skill else []),
            *_situation(game, hero, self.bonuses, _AIM if attacks and hero.aimed else None, self.needs_sight),
            *av_modifiers(effects),
            *self.modifiers,
        ]
        rule = "attack.roll" if attacks else "roll.base"
        return table.roll(purpose, hero.id, dice, modifiers, dc=dc, rule=rule).total

    def read_margin(
        self, table: GameTable, hero: Hero, skill: str | None, margin: int, ev: int, seen_by: Audience = None
    ) -> int | None:
        """The tier of a success, after its boost is paid and EV is added; None for a failure."""
        if margin < 0:  # conv.ties: 0 succeeds
            table.emit(MarginRead(hero.id, margin, rule="attack.margin"), seen_by)
            return None
        sources = [Modifier("EV", ev)] if ev else []
        if self.boost:
            for pool, points in Counter(self.boost).items():
                table.emit(PoolSpent(hero.id, pool, points, rule="pool.boost"))
            rolled = table.roll("boost", hero.id, f"{len(self.boost)}d10", rule="attack.boost")
            sources.append(Modifier("boost", rolled.total))
        for held, effect in on_skill(table.campaign, hero, skill):
            if effect.ev:
                sources.append(Modifier(str(held.named), effect.ev))
            if effect.ev_dice:
                rolled = table.roll("ev", hero.id, f"{effect.ev_dice}d10", rule="attack.ev")
                sources.append(Modifier(str(held.named), -rolled.total))
        sources = _not_below_zero(sources, margin)
        final = margin + total(sources)
        read = MarginRead(hero.id, margin, final, tier_of(final), tuple(sources), rule="roll.tier")
        return table.emit(read, seen_by).tier
