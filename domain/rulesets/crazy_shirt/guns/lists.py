"""What the fields about guns may hold now."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.core.choices import Asking, Choice, Lists, Mend, Own
from ..combat import OPTIONS
from ..equipment import ITEMS, Firearm, held_guns
from ..state import Game
from .shooting import modes_with

_EMPTY = ("empty", "Reload", "reload")
_JAMMED = ("jammed", "Clear the jam", "clear-jam")


def _option_tags(asking: Asking[Game]) -> set[str]:
    options = (OPTIONS.find(asking.campaign, id) for id in asking.given.get("options") or ())
    return {tag for option in options if option for tag in option.tags}


def if_it_fires(asking: Asking[Game], choice: Choice) -> Choice:
    """A gun that is jammed or empty is refused, with what would mend it. Any other weapon passes."""
    guns = [gun for gun in held_guns(asking.campaign, asking.character) if gun.id == choice.value]
    reloads = "reloads-first" in _option_tags(asking)
    if not guns or any(gun.can_fire or (reloads and not gun.piece.jammed) for gun in guns):
        return choice
    person = asking.character
    state, label, type = _JAMMED if guns[0].piece.jammed else _EMPTY
    mend = Mend(label, {"type": type, "character": person.id, "gun": choice.value})
    return replace(choice, refused=f"{person.name}'s {guns[0].name} is {state}.", mend=mend)


def gun_fired(asking: Asking[Game]) -> Firearm | None:
    """The one that the attack names, or else the weapon first in hand, if that is a gun."""
    campaign, person = asking.campaign, asking.character
    if not (id := asking.beside.get("weapon") or asking.given.get("weapon")):
        held = ((grip.item, ITEMS.get(campaign, grip.item)) for grip in person.inventory.held)
        # To name a mode is to mean a gun.
        wants_gun = asking.field == "mode" or "mode" in asking.given
        id = next((id for id, item in held if item.gun or (item.weapon and not wants_gun)), None)
    return next((gun for gun in held_guns(campaign, person) if gun.id == id), None)


def _modes(asking: Asking[Game]) -> list[Choice]:
    gun = gun_fired(asking)
    return asking.named(modes_with(asking.campaign, gun, _option_tags(asking)) if gun else (), "fire-mode")


def _loaded(asking: Asking[Game]) -> Iterator[Choice]:
    for gun in held_guns(asking.campaign, asking.character):
        yield if_it_fires(asking, replace(asking.entry(gun.id, "item")[0], marks=("in hand",)))


def _zones(asking: Asking[Game]) -> Iterator[Choice]:
    """One that was given no name has its shooter's id."""
    for person in asking.campaign.characters.peek():
        watch = person.guns.watches.get("suppression")
        if watch and watch.zone and asking.viewer.sees(asking.campaign.hidden.get(person.id)):
            name = f"{person.name}'s zone" if watch.zone == person.id else asking.entry(watch.zone)[0].label
            yield Choice(watch.zone, name, f"{person.name} is suppressing it.")


def _thrown(asking: Asking[Game]) -> Iterator[Choice]:
    for number, area in enumerate(asking.character.guns.areas, 1):
        name = asking.entry(area.grenade, "item")[0].label
        yield Choice(area.id, f"{number}. {name}", now="settled" if area.settled else "")


LISTS: Lists = {
    "own-mode": Own(_modes, ("fire-mode",)),
    "loaded-gun": Own(_loaded, ("item",)),
    "zone": _zones,
    "thrown": Own(_thrown),
}
