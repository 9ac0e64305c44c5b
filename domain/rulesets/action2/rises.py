"""The values that build points can raise a score to, each with its price."""

from collections.abc import Callable, Iterator

from domain.core import Refusal, plural
from domain.core.choices import Asking, Choice, Lists, Own
from .prices import av_price, ev_price, pool_price
from .state import Game
from .terms import HIGHEST

_STEPS = 20


def _rises(path: str | None, price: Callable[[int, int], int], sign: str = "") -> Own:
    """`path` is filled in from the command's other fields. A new power has none."""

    def listed(asking: Asking[Game]) -> Iterator[Choice]:
        hero, now = asking.character, 0 if path else -1
        if path:
            try:
                now = max(0, hero.read(asking.campaign).base(path.format_map(asking.given)))
            except (KeyError, Refusal):
                # It is not yet said which, or there is no such score.
                return
        for wanted in range(now + 1, min(now + _STEPS, HIGHEST) + 1):
            try:
                cost = price(now, wanted)
            except Refusal:  # It is not on sale.
                continue
            has = f"{hero.name} has {plural(hero.points, 'build point')}."
            yield Choice(wanted, f"{sign}{wanted}", has, points=cost, cost=plural(cost, "point"))
            # The first that is too dear stays, since its refusal says why nothing is offered.
            if cost > hero.points and not asking.given.get("instalment"):
                return

    return Own(listed)


RISES: Lists = {
    "first-ev": _rises(None, ev_price, "+"),
    "next-ev": _rises("powers.{power}.ev", ev_price, "+"),
    "next-extra": _rises("pools.{pool}.extra", pool_price, "+"),
    "next-skill": _rises("skills.{skill}.av", av_price),
    "next-defense": _rises("defense", av_price),
}
