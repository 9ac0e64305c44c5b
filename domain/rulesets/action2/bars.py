"""What stops a character from taking an Action."""

from collections.abc import Iterator
from typing import NamedTuple

from domain.core import Refusal
from .effects import active, helplessness
from .powers import powers_of
from .state import Game, Hero
from .terms import Action, Domain, Pool, Power

_DOMAIN_POOLS: dict[Domain | None, Pool] = {"magic": "power", "social": "presence", "mental": "reason"}


class Deed(NamedTuple):
    """An Action, as far as a bar can tell."""

    action: Action
    domain: Domain | None = "physical"
    schtick: bool = False


def using(action: Action, power: Power) -> Deed:
    return Deed(action, power.domain, power.schtick)


def is_second_attack(hero: Hero, deed: Deed) -> bool:
    return hero.second_attack and deed.action == "attack"


def bar_to(game: Game, hero: Hero, deed: Deed) -> Refusal | None:
    """The first thing that forbids this Action, whose turn it is aside."""
    return next(_bars(game, hero, deed), None)


def _bars(game: Game, hero: Hero, deed: Deed) -> Iterator[Refusal]:
    name = hero.name
    if helpless := helplessness(game, hero):
        yield Refusal(f"{name} {helpless[0]}, and cannot act.", helpless[1])
    if hero.action_cancelled and not is_second_attack(hero, deed):
        yield Refusal(f"{name} lost Shot at 0, and with it this Action.", "pool.shot-loss")
    if deed.schtick and not hero.pools["focus"]:
        yield Refusal(f"{name} has no Focus, and cannot use a Schtick.", "pool.zero-bars")
    if (pool := _DOMAIN_POOLS.get(deed.domain)) and not hero.pools[pool]:
        yield Refusal(
            f"{name} has no {pool.title()}, and can take no {deed.domain} Action.", "pool.zero-bars"
        )
    for held, effect in active(game, hero):
        has = f"{name} has {held.named}, and"
        if effect.only_defends and deed.action != "defense":
            yield Refusal(f"{has} may only defend.", "attack.allowed")
        if effect.x == "action" and held.x == deed.action:
            yield Refusal(f"{has} can take no {deed.action.title()} Action.", "attack.allowed")
        if deed.domain and deed.domain in (effect.bars_domain, held.x if effect.x == "domain" else None):
            yield Refusal(f"{has} can take no {deed.domain} Action.", "attack.allowed")
        if effect.must_attack and deed.action != "attack" and _can_attack(game, hero):
            yield Refusal(f"{has} must Attack, unless the GM waives it with `force`.", "effect.must-attack")


def _can_attack(game: Game, hero: Hero) -> bool:
    powers = powers_of(game, hero, "harmful").values()
    return any(bar_to(game, hero, using("attack", power)) is None for power in powers)
