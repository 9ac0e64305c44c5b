"""What this book's fields may hold, where that is not a whole catalogue."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.core import spoken
from domain.core.choices import Asking, Choice, Lists, Mend, Own
from domain.kit.bodies import body_parts, named_in
from domain.kit.lists import GOODS, STANDARD_LISTS, carried
from .state import Game, Mancer
from .terms import PARTS, SKILLS, VITALS


def _weapons(asking: Asking[Game]) -> Iterator[Choice]:
    mancer: Mancer = asking.character
    for id, weapon in mancer.weapons.items():
        loaded = f", {mancer.loaded(id)} of {weapon.magazine} loaded" if weapon.magazine else ""
        kind = asking.entry(weapon.weapon_class, "weapon-class")[0].label
        yield replace(asking.entry(id)[0], line=f"{kind}, {weapon.damage} {weapon.type} damage{loaded}.")


def _loaded(asking: Asking[Game]) -> Iterator[Choice]:
    mancer: Mancer = asking.character
    for choice in _weapons(asking):
        if mancer.loaded(str(choice.value)) == 0 and "force" not in asking.given:
            mend = Mend("Reload", {"type": "reload", "character": mancer.id, "weapon": choice.value})
            choice = replace(
                choice, refused=f"{mancer.name}'s {asking.names.of(str(choice.value))} is empty.", mend=mend
            )
        yield choice


def _gear(asking: Asking[Game]) -> Iterator[Choice]:
    mancer: Mancer = asking.character
    yield from _weapons(asking)
    for id, kind in mancer.worn.items():
        yield replace(asking.entry(id)[0], line=f"{spoken(kind).capitalize()}.", marks=("equipped",))
    for id, piece in mancer.carried.items():
        yield replace(asking.entry(id)[0], line=f"{spoken(piece.kind).capitalize()}.")


def _skills(asking: Asking[Game]) -> list[Choice]:
    own = asking.character.skills if asking.character else asking.given.get("skills", ())
    return asking.named((*own, *SKILLS, *(str(choice.value) for choice in asking.listed("weapon-class"))))


def _whole(_: Game, mancer: Mancer) -> list[str]:
    return [id for id, part in mancer.parts.items() if not part.lost]


def _lost(_: Game, mancer: Mancer) -> list[str]:
    return [id for id, part in mancer.parts.items() if part.lost]


LISTS: Lists = {
    **STANDARD_LISTS,
    "wielded": Own(_weapons),
    "loaded": Own(_loaded),
    "own-gear": Own(_gear),
    "equippable": Own(lambda asking: [*_gear(asking), *carried(asking)], GOODS),
    "given-weapon": lambda asking: asking.named(asking.given.get("weapons", ())),
    "skill": _skills,
    "own-part": body_parts(named_in(or_actor=True), _whole, PARTS),
    "target-part": body_parts(named_in("target", "targets"), _whole, PARTS),
    "lost-limb": body_parts(named_in(or_actor=True), _lost, [part for part in PARTS if part not in VITALS]),
    "bleeding-part": body_parts(named_in("target", or_actor=True), lambda _, one: one.bleeding, PARTS),
}
