"""The turns of a played combatant whom a correction has made secret."""

from typing import Any

from msgspec.structs import replace

from domain.core.hindsight import Hindsight
from domain.core.state import Campaign
from domain.corrections.played import hindsight_of
from domain.history.story import Line


def around_ambushers(
    hindsight: Hindsight, played: Line, past: Campaign[Any], now: Campaign[Any]
) -> Hindsight:
    """As played, their turn would be a gap in the players' view. So it becomes an ambusher's.

    The line that began it goes by the rules, which also begin the next turn. The line that ended it ends
    that alone.
    """
    if not hindsight.fight or not (secret := now.hidden.keys() - past.hidden.keys()):
        return hindsight
    steps = list(hindsight_of(played).turns or ())
    if not (begun := [step.characters[0] for step in steps if step.kind == "turn"]):
        return hindsight
    was, fight = (each.fights.items.get(hindsight.fight) for each in (past, now))
    if was and fight and was.turn in secret and was.turn in fight.secret_turns:
        if begun[-1] in (fight.turn, *fight.secret_turns):
            return replace(hindsight, turns=None, reorders=False, ends=was.turn)
        # Whoever got the turn early has fallen since. A round that began early does not begin again.
        early = [step for step in steps if step.kind == "round"][: max(fight.round - was.round, 0)]
        for step in early:
            steps.remove(step)
        hindsight = replace(hindsight, turns=tuple(steps))
    return hindsight if secret.isdisjoint(begun) else replace(hindsight, turns=None)
