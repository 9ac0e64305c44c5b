"""The commands open to the character whose turn it is."""

from collections.abc import Iterator
from typing import Any

from domain.core import Fight
from .bars import Deed, bar_to, is_second_attack, using
from .commands.actions import Aim, Defend, Move, Rest
from .effects import is_prone
from .powers import template_of
from .state import Game, Hero
from .terms import DOMAINS, POOLS

Raw = dict[str, Any]


def legal_commands(game: Game, fight: Fight, hero: Hero) -> list[Raw]:
    if not hero.alive:
        return []
    prone = is_prone(game, hero)
    return [
        command | ({"stay_prone": True} if prone and command["type"] not in ("move", "go-berserk") else {})
        for deed, commands in _candidates(game, fight, hero)
        if (hero.action is None or is_second_attack(hero, deed)) and not bar_to(game, hero, deed)
        for command in commands
    ]


def _candidates(game: Game, fight: Fight, hero: Hero) -> Iterator[tuple[Deed, list[Raw]]]:
    me = {"character": hero.id}
    living = [id for id in fight.order if game.characters[id].alive]
    for id, power in hero.powers.items():
        template = template_of(game, power)
        pools = [{"pool": pool} for pool in POOLS] if template.pool == "any" else [{}]
        uses = [{"target": target, **pool} for target in living for pool in pools]
        if template.kind == "harmful":
            attack = {"type": "attack", "attacker": hero.id, "weapon": id}
            yield using("attack", power), [attack | use for use in uses if use["target"] != hero.id]
        elif template.kind == "support":
            yield using("skill", power), [{"type": "use-power", **me, "power": id, **use} for use in uses]
        elif not hero.berserk:
            yield using("attack", power), [{"type": "go-berserk", **me, "power": id}]
    # A skill has no domain of its own, so offer each in the first that is open.
    for domain in [d for d in DOMAINS if not bar_to(game, hero, Deed("skill", d))][:1]:
        check = {"type": "check", **me} | ({} if domain == "physical" else {"domain": domain})
        yield Deed("skill", domain), [check | {"skill": skill} for skill in hero.skills]
    yield Move.deed, [{"type": "move", **me}]
    yield Aim.deed, [{"type": "aim", **me}]
    yield Defend.deed, [{"type": "defend", **me}]
    spent = [pool for pool in POOLS if pool != "wound" and hero.pools[pool] < hero.maximum(game, pool)]
    yield Rest.deed, [{"type": "rest", **me, "pool": pool} for pool in spent]
