"""How often Python looks for garbage in cycles."""

import gc
from functools import cache


def collect_seldom() -> None:
    """Loading a rulebook or deciding a command keeps most that it allocates, so looking often is wasted."""
    gc.set_threshold(20_000)


@cache
def set_aside(loaded: object) -> None:
    """Once for each thing loaded, since a full collection would walk all of it and stall every request."""
    gc.freeze()
