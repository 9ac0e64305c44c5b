"""What this book's fields may hold, where that is not a whole catalogue."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.core.choices import Asking, Choice, Lists, Own
from domain.kit.lists import STANDARD_LISTS, carried, patients_injuries
from .catalogues import ITEMS
from .state import Game

_USES = {"first-aid": "first-aid", "use-medpack": "medpack", "surgery": "surgery"}


def _weapons(asking: Asking[Game]) -> Iterator[Choice]:
    for id, weapon in asking.character.weapons.items():
        attacks = "/".join(f"{bonus:+}" for bonus in weapon.attacks)
        yield replace(asking.entry(id)[0], line=f"{attacks} to hit, {weapon.damage} damage.")


def _healing_kit(asking: Asking[Game]) -> Iterator[Choice]:
    for choice in carried(asking):
        item = ITEMS.find(asking.campaign, str(choice.value))
        if item and item.use and item.use == _USES.get(asking.given.get("type", ""), item.use):
            yield choice


def _own_conditions(asking: Asking[Game]) -> list[Choice]:
    has = asking.character
    return asking.named((*has.ids_borne("condition"), *has.afflictions, "bleeding", "stable"), "condition")


LISTS: Lists = {
    **STANDARD_LISTS,
    "wielded": Own(_weapons),
    "healing-kit": Own(_healing_kit, ("item",)),
    "patients-injury": lambda asking: patients_injuries(asking, lambda p: (w.injury for w in p.wounds)),
    "own-condition": Own(_own_conditions, ("condition",)),
}
