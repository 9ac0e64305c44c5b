"""The table of point costs."""

from domain.core import Modifier, Refusal
from .effects import EFFECTS
from .powers import POOL_PRICES, check_design
from .state import Game
from .terms import Custom, Power, with_x

_EV = {0: 0, 5: 20, 8: 40, 10: 60}  # ev-5, ev-8, ev-10
_EV_MORE = 20
_POOL = (0, 20, 50, 100)  # pool-1, pool-2, pool-3
_POOL_MORE = 100
_AV_STEPS = ((6, 20), (8, 40), (10, 50))  # av-1-6, av-7-8, av-9-10
_AV_11 = 100


def _ev_worth(ev: int) -> int:
    """The price of the highest EV on sale that is no more than this one, which the GM may have typed."""
    listed = max((price for step, price in _EV.items() if step <= ev), default=0)
    return listed + _EV_MORE * max(ev - max(_EV), 0)


def ev_price(now: int, wanted: int) -> int:
    if wanted not in _EV and wanted <= max(_EV):
        raise Refusal(f"EV {wanted:+} is not on sale. Choose +5, +8, +10 or more.", "cost.reading")
    return _ev_worth(wanted) - _ev_worth(now)


def _pool_worth(extra: int) -> int:
    listed = min(extra, len(_POOL) - 1)
    return _POOL[listed] + _POOL_MORE * (extra - listed)


def pool_price(now: int, wanted: int) -> int:
    return _pool_worth(wanted) - _pool_worth(now)


def av_price(now: int, wanted: int) -> int:
    steps = range(now + 1, wanted + 1)
    return sum(next((price for top, price in _AV_STEPS if av <= top), _AV_11) for av in steps)


def power_price(game: Game, power: Power) -> list[Modifier]:
    """The parts of a power's price."""
    listed, made = check_design(game, power).price, power.template
    if isinstance(made, Custom):
        effects = map(with_x, made.effects)
        parts = [Modifier(str(named), EFFECTS.get(game, named.effect).price) for named in effects]
        parts.append(Modifier(f"{made.pool} pool", POOL_PRICES[made.pool]))
    else:
        parts = [Modifier(made, listed)]
    return [*parts, Modifier(f"EV {power.ev:+}", ev_price(0, power.ev))] if power.ev else parts
