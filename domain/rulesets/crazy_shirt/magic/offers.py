"""The spells and orders that a turn may allow."""

from collections.abc import Mapping
from typing import Any

from msgspec import to_builtins

from domain.core import Fight
from ..combat import Attack
from ..engine import Offers
from ..state import Game, Person
from .casting import CastSpell
from .control import GiveOrder, borrowed_by
from .harm import Harm
from .moving import TakeFlight
from .spells import SPELLS
from .zones import LeaveZone


def harms(campaign: Game, command: Mapping[str, Any]) -> bool:
    steps = SPELLS.get(campaign, command["spell"]).does if command["type"] == "cast" else ()
    return any(isinstance(step, Harm) for step in steps)


def offers(campaign: Game, fight: Fight, person: Person) -> Offers:
    for id in (known.id for known in person.growth.known if known.kind == "spell"):
        spell = SPELLS.get(campaign, id)
        if spell.aim in ("self", "spot") or spell.roll == "none":
            yield CastSpell(person.id, id)
        elif spell.unless_willing:
            yield CastSpell(person.id, id, person.id)
        if spell.aim in ("one", "area"):
            picks = spell.roll in ("save", "contest") and any("part" in s.reads(spell) for s in spell.does)
            for target in (target for target in fight.order if target != person.id):
                yield CastSpell(person.id, id, target, "right-arm" if picks else None, distance=0)
    for id in fight.order if person.growth.known else ():
        if borrowed_by(campaign, campaign.characters.items[id], person):
            attacks = (Attack(id, target, distance=0) for target in fight.order if target != id)
            yield from (GiveOrder(person.id, id, to_builtins(attack)) for attack in attacks)
    if person.magic.inside:
        yield LeaveZone(person.id)
    for bond in person.magic.bonds.values():
        if bond.flight:
            yield TakeFlight(person.id, bond.flight)
