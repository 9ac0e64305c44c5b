"""What the fields of a GM's own game may hold, where that is not a whole catalogue."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from domain.core.choices import Asking, Choice, Lists
from domain.kit.lists import STANDARD_LISTS
from domain.rulesets.custom.index import index_of
from domain.rulesets.custom.layout import is_ready
from domain.rulesets.custom.performing import is_attack
from domain.rulesets.custom.state import Game


def _actions(asking: Asking[Game]) -> Iterator[tuple[Choice, Any]]:
    for choice, action in asking.entries("action"):
        if asking.viewer.sees_all or not (action.who == "gm" or action.every):
            hero = None if "force" in asking.given else asking.character
            if hero and not is_ready(asking.campaign, hero, str(choice.value), action):
                needs = action.needs or "something that is lacking"
                choice = replace(choice, refused=f"For “{choice.label}”, {hero.name} needs {needs}.")
            yield choice, action


def _action(asking: Asking[Game]) -> Any:
    if id := asking.given.get("action") or asking.given.get("weapon"):
        return asking.entry(id, "action")[1]
    attacks = (action for _, action in _actions(asking) if is_attack(action))
    return next(attacks, None) if asking.given.get("type") == "attack" else None


def _using(asking: Asking[Game]) -> Iterator[Choice]:
    """With what the sheet has of each. A pool that can hold nothing is no choice."""
    sheet = asking.sheet()
    for id in index_of(asking.campaign).choices(action) if (action := _action(asking)) else ():
        choice, entry = asking.entry(id, "number", "pool")
        if not entry:
            continue
        if pool := sheet.get("pools", {}).get(id):
            none = "" if pool["max"] else f"{asking.character.name} has no {choice.label}."
            yield replace(choice, now=f"{pool['now']:,} left", refused=none)
        elif (score := sheet.get("numbers", {}).get(id)) is not None:
            told = f"{score:+,}" if getattr(entry, "signed", False) else f"{score:,}"
            yield replace(choice, now=told.replace("-", "\u2212"))
        else:
            yield choice


def _headings(asking: Asking[Game]) -> list[Choice]:
    groups = (entry.group for kind in ("number", "pool") for _, entry in asking.entries(kind))
    return [Choice(group, group) for group in groups if group]


def _addable(asking: Asking[Game]) -> list[Choice]:
    most = (Choice(f"{pool.value}.max", f"{pool.label}, at most") for pool in asking.listed("pool"))
    return [*asking.listed("number"), *most]


def _with_own(asking: Asking[Game], kind: str, field: str) -> list[Choice]:
    """A sheet may have some that the game does not define."""
    own = getattr(asking.character, field, ())
    undefined = (id for id in own if f"{kind}/{id}" not in asking.campaign.homebrew)
    return [*asking.listed(kind), *asking.named(undefined)]


LISTS: Lists = {
    **STANDARD_LISTS,
    "action": lambda asking: [choice for choice, _ in _actions(asking)],
    "attack": lambda asking: [choice for choice, action in _actions(asking) if is_attack(action)],
    "number": lambda asking: _with_own(asking, "number", "entered"),
    "pool": lambda asking: _with_own(asking, "pool", "pools"),
    "word": lambda asking: _with_own(asking, "word", "words"),
    "using": _using,
    "heading": _headings,
    "addable": _addable,
    "changeable": lambda asking: [*asking.listed("pool"), *_addable(asking)],
    "asked": lambda asking: asking.named(action.asks if (action := _action(asking)) else ()),
}
