"""What the character whose turn it is could do."""

from collections.abc import Iterator
from typing import Any

import msgspec

from domain.core import Fight, Ruleset
from domain.core.trial import would_be_accepted
from .rules import describe, feet_left
from .state import Game, Mancer
from .terms import SPACE

Json = dict[str, Any]


def legal_commands(
    ruleset: Ruleset[Game, Mancer], campaign: Game, fight: Fight, mancer: Mancer
) -> list[Json]:
    """Each command is tried on a fork, so the list cannot drift from the rules."""

    def accepted(raw: Json) -> bool:
        return would_be_accepted(
            ruleset, campaign, msgspec.convert(raw, ruleset.vocabulary.commands[raw["type"]])
        )

    living = [campaign.characters[id] for id in fight.order if id in campaign.present]
    others = [other.id for other in living if other.id != mancer.id]
    legal: list[Json] = []
    for command in _against_anyone(campaign, mancer):
        if others and accepted(command | {"target": others[0]}):
            legal += [command | {"target": target} for target in others]
    own = [{**command, "character": mancer.id} for command in _alone(campaign, mancer)]
    own += ({"type": "stabilise", "healer": mancer.id, "target": p.id} for p in living if p.bleeding)
    return [*legal, *filter(accepted, own)]


def _against_anyone(campaign: Game, mancer: Mancer) -> Iterator[Json]:
    for id, weapon in sorted(mancer.weapons.items()):
        held: Json = {"attacker": mancer.id, "weapon": id}
        if weapon.hands == 1 and mancer.parts["right-arm"].lost:
            held["arms"] = "left"
        near, far = describe(campaign, id, weapon).optimum
        yield {"type": "attack", **held, "distance": min(max(near, SPACE), far)}
        yield {"type": "stunning-attack", **held}
    for action in ("aim", "grab", "overrun"):
        yield {"type": action, "character": mancer.id}


def _alone(campaign: Game, mancer: Mancer) -> Iterator[Json]:
    if feet := feet_left(campaign, mancer):
        yield {"type": "move", "feet": min(feet, 100_000)}
    for action in ("dash", "stand-up", "escape", "let-go", "evasive-mode", "defensive-mode"):
        yield {"type": action}
    for weapon in sorted(mancer.weapons):
        yield {"type": "reload", "weapon": weapon}
        yield {"type": "overwatch", "weapon": weapon}
    yield {"type": "prepare", "action": "move"}
    yield from ({"type": "equip", "item": item} for item in sorted(mancer.carried))
    yield from ({"type": "unequip", "item": item} for item in sorted(mancer.worn))
