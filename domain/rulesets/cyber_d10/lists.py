"""What this book's fields may hold, where that is not a whole catalogue."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from domain.core import spoken
from domain.core.choices import Asking, Choice, Lists, Own
from domain.kit.lists import GOODS, STANDARD_LISTS, carried, patients_injuries
from .attacks import weapons_at_hand
from .creation import SKILLS
from .state import STATS, Game, Runner, hands_of


def _gear(asking: Asking[Game], ids: Iterable[str]) -> Iterator[Choice]:
    runner: Runner = asking.character
    for id in ids:
        weapon = runner.weapons.get(id)
        line = ""
        if weapon:
            line = f"{weapon.damage}d6 damage, {weapon.kind}, with {asking.names.of(weapon.skill)}."
        held = hands_of(runner.gear.get(id))
        yield replace(asking.entry(id)[0], line=line, marks=("in hand",) if held else ())


def _weapons(asking: Asking[Game]) -> list[Choice]:
    return sorted(_gear(asking, weapons_at_hand(asking.character)), key=lambda choice: not choice.marks)


def _lying(asking: Asking[Game]) -> list[Choice]:
    owner: Runner = asking.campaign.characters.items[asking.given.get("owner") or asking.character.id]
    return asking.named(owner.lying)


def _cover(asking: Asking[Game]) -> Iterator[Choice]:
    for id, piece in asking.campaign.cover.items():
        if asking.viewer.sees(piece.seen_by):
            line = f"{piece.thickness.capitalize()} {spoken(piece.material)}."
            yield replace(asking.entry(id)[0], line=line, marks=() if piece.seen_by is None else ("secret",))


def _on_the_sheet(asking: Asking[Game]) -> list[Choice]:
    runner: Runner = asking.character
    return asking.named((*runner.weapons, *runner.gear))


LISTS: Lists = {
    **STANDARD_LISTS,
    "wielded": Own(_weapons),
    "own-gear": Own(lambda asking: _gear(asking, asking.character.gear)),
    "equippable": Own(lambda asking: [*_gear(asking, asking.character.gear), *carried(asking)], GOODS),
    "weapon-or-gear": Own(_on_the_sheet),
    "given-gear": lambda a: a.named((*a.given.get("weapons", ()), *a.given.get("items", ()))),
    "lying": Own(_lying),
    "patients-injury": lambda asking: patients_injuries(asking, lambda p: p.wounds),
    "cover": _cover,
    "stat": lambda asking: asking.named(asking.character.stats if asking.character else STATS),
    "skill": lambda a: a.named(a.character.skills if a.character else [*a.given.get("skills", ()), *SKILLS]),
}
