"""The values that build points can raise a score to, each with its price."""

from collections.abc import Callable, Iterator

from domain.core import Refusal, plural
from domain.core.choices import Asking, Choice, Lists, Own
from .prices import av_price, ev_price, ev_worth, is_on_sale, pool_price
from .state import Game
from .terms import HIGHEST

_STEPS = 20

Price = Callable[[int, int], int | None]
"""From one value to another, if that is on sale."""


def _ev(now: int, wanted: int) -> int | None:
    return ev_price(wanted) - ev_worth(now) if is_on_sale(wanted) else None


def _extra(now: int, wanted: int) -> int:
    return pool_price(wanted) - pool_price(now)


def _rises(path: str | None, price: Price, sign: str = "") -> Own:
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
            if (cost := price(now, wanted)) is None:
                continue
            has = f"{hero.name} has {plural(hero.points, 'build point')}."
            yield Choice(wanted, f"{sign}{wanted}", has, points=cost, cost=plural(cost, "point"))
            # The first that is too dear stays, since its refusal says why nothing is offered.
            if cost > hero.points and not asking.given.get("instalment"):
                return

    return Own(listed)


RISES: Lists = {
    "first-ev": _rises(None, _ev, "+"),
    "next-ev": _rises("powers.{power}.ev", _ev, "+"),
    "next-extra": _rises("pools.{pool}.extra", _extra, "+"),
    "next-skill": _rises("skills.{skill}.av", av_price),
    "next-defense": _rises("defense", av_price),
}
