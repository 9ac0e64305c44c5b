"""What this book's fields may hold, where that is not a whole catalogue."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from domain.core import plural, spoken
from domain.core.choices import Asking, Choice, Lists, Own
from domain.kit.lists import STANDARD_LISTS
from .effects import X_CHOICES
from .events.sheet import purchase_words
from .powers import Kind, powers_of
from .rises import RISES
from .state import Game


def _priced(asking: Asking[Game], kind: str) -> Iterator[Choice]:
    for choice, entry in asking.entries(kind):
        yield replace(choice, points=entry.price, cost=plural(entry.price, "build point"))


def _powers(asking: Asking[Game], kind: Kind | None = None) -> Iterator[Choice]:
    hero = asking.character
    for id in hero.powers if kind is None else powers_of(asking.campaign, hero, kind):
        power = hero.powers[id]
        if isinstance(power.template, str):
            does = asking.entry(power.template, "power")[0].label
        else:
            does = ", ".join(spoken(e) if isinstance(e, str) else str(e) for e in power.template.effects)
        yield replace(asking.entry(id)[0], line=f"{does.capitalize()}, EV {power.ev:+}, {power.domain}.")


def _skills(asking: Asking[Game]) -> Iterator[Choice]:
    known = asking.character.skills if asking.character else {}
    for id, skill in known.items():
        yield replace(asking.entry(id)[0], line=f"AV {skill.av} as bought.")
    yield from asking.named(id for id in asking.given.get("skills", ()) if id not in known)


def _conditions(asking: Asking[Game]) -> list[Choice]:
    return asking.listed("effect", "condition")


def _own_conditions(asking: Asking[Game]) -> list[Choice]:
    hero = asking.character
    ids = (*(held.effect for held in hero.effects), *hero.ids_borne("condition"))
    return asking.named(ids, "effect", "condition")


def _x(asking: Asking[Game]) -> list[Choice]:
    _, effect = asking.entry(str(asking.beside.get("effect") or asking.beside.get("condition")), "effect")
    return asking.named(X_CHOICES.get(effect.x, ()) if effect else ())


def _part_paid(asking: Asking[Game]) -> list[Choice]:
    return [Choice(each, purchase_words(each, asking.names)) for each in asking.character.instalments]


LISTS: Lists = {
    **STANDARD_LISTS,
    **RISES,
    "power": partial(_priced, kind="power"),
    "effect": partial(_priced, kind="effect"),
    "own-power": Own(_powers),
    "harmful-power": Own(partial(_powers, kind="harmful")),
    "support-power": Own(partial(_powers, kind="support")),
    "berserk-power": Own(partial(_powers, kind="berserk")),
    "skill": _skills,
    "condition": _conditions,
    "own-condition": Own(_own_conditions, ("effect", "condition")),
    "x": _x,
    "part-paid": Own(_part_paid),
}
