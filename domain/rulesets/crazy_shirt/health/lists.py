"""The body parts that a field may name, on whoever they belong to."""

from collections.abc import Callable, Iterable

from domain.core.choices import Lists, Usual
from domain.kit.bodies import Whose, body_parts, named_in
from ..state import Game, Person
from ..terms import BARS, PARTS, SHAPE, USUAL_PARTS, VITALS
from .blood_loss import bleeding
from .parts import usable, whole_parts
from .stamina import tires

Has = Callable[[Game, Person], Iterable[str]]

_ARMS = tuple(part for part in PARTS if SHAPE[part] == "arm")
_LIMBS = tuple(part for part in PARTS if part not in VITALS)
_ARMS_AND_LEGS = tuple(part for part in PARTS if SHAPE[part] in ("arm", "leg"))

_own, _target, _patient = named_in(or_actor=True), named_in("target"), named_in("target", or_actor=True)


def _list(whose: Whose, has: Has, every: tuple[str, ...] = PARTS) -> Usual:
    return body_parts(whose, has, every, rare=set(PARTS) - set(USUAL_PARTS))


def _arms(campaign: Game, person: Person) -> list[str]:
    return usable(campaign, person, "arm")


def _limbs(campaign: Game, person: Person) -> list[str]:
    return [*_arms(campaign, person), *usable(campaign, person, "leg")]


def _parts_and_bars(campaign: Game, person: Person) -> list[str]:
    """Stamina is counted only from the first time that it matters."""
    return [*whole_parts(campaign, person), *person.bars, *["stamina"] * tires(campaign, person)]


def _sockets(_: Game, person: Person) -> list[str]:
    """An implant can stand in for a usual limb that is gone."""
    return [*person.body.parts, *USUAL_PARTS] if "head" in person.body.parts else [*person.body.parts]


LISTS: Lists = {
    "own-part": _list(_own, whole_parts),
    "own-part-or-bar": _list(_own, _parts_and_bars, (*PARTS, *BARS)),
    "own-part-or-lucidity": _list(_own, _parts_and_bars, (*PARTS, "lucidity")),
    "own-part-or-stump": _list(_own, lambda _, person: person.body.parts),
    "own-hand": _list(_own, _arms, _ARMS),
    "own-limb": _list(_own, _limbs, _ARMS_AND_LEGS),
    "injured-part": _list(_own, lambda _, person: (each.part or "" for each in person.body.injuries)),
    "implant-socket": _list(_own, _sockets),
    "implanted-part": _list(_own, lambda _, person: (each.slot for each in person.augments.implants)),
    "target-part": _list(_target, whole_parts),
    "target-arm": _list(_target, _arms, _ARMS),
    "patient-part": _list(_patient, whole_parts),
    "patient-part-or-stump": _list(_patient, lambda _, person: person.body.parts),
    "bleeding-part": _list(_patient, bleeding),
    "any-limb": _list(named_in(), whole_parts, _LIMBS),
    "offered-limb": _list(named_in("offering"), whole_parts, _LIMBS),
}
