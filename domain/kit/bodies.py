"""Lists of the parts of a body, which differ from one character to the next and may be a secret."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from domain.core.choices import Asking, Choice, Usual
from domain.core.display import titled

Whose = Callable[[Asking[Any]], Sequence[str]]


def named_in(*fields: str, or_actor: bool = False) -> Whose:
    """Whoever is in the first of these fields that is filled in. The nearest record has the first word."""

    def whose(asking: Asking[Any]) -> Sequence[str]:
        for record in (asking.beside, asking.given):
            for named in filter(None, map(record.get, fields)):
                return [named] if isinstance(named, str) else list(named)
        return [asking.character.id] if or_actor and asking.character else []

    return whose


def body_parts(
    whose: Whose, has: Callable[[Any, Any], Iterable[str]], every: Sequence[str], rare: Collection[str] = ()
) -> Usual:
    """Those of `every` that each of them `has`.

    A body that the viewer cannot read has the same list whatever it is, and a search finds the `rare` ones.
    """

    def bodies(asking: Asking[Any]) -> list[Any]:
        known = (asking.campaign.characters.items.get(id) for id in whose(asking))
        return [one for one in known if one and asking.viewer.sees(one.numbers_seen_by)]

    def usual(asking: Asking[Any]) -> list[Choice]:
        if asking.any_time:
            parts = set(every)
        elif seen := bodies(asking):
            parts = set(every).intersection(*(has(asking.campaign, one) for one in seen))
        else:
            parts = set(every).difference(rare)
        return [Choice(part, titled(part)) for part in every if part in parts]

    def others(asking: Asking[Any]) -> list[Choice]:
        is_known = asking.any_time or bodies(asking)
        return [] if is_known else [Choice(part, titled(part)) for part in every if part in rare]

    return Usual(usual, others)
