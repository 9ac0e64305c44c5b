"""How much a character carries, and can carry."""

from domain.core import Modifier
from domain.effects.stack import Stack
from ..engine import Situation, has, profile, value
from ..equipment import ITEMS, find_goods, inner_grams
from ..state import Game, Person, stat_modifier


def capacity(campaign: Game, person: Person, reveal: bool = False) -> Stack:
    """`load.capacity`, in kilograms."""
    kg = profile(campaign, person).stack(Situation(campaign, person), "capacity", reveal=reveal)
    kg.modifiers[:0] = (
        Modifier("half-weight", person.body.weight_kg // 2),
        Modifier("str", stat_modifier(value(campaign, person, "str"))),
    )
    kg.resolve(0)
    return kg


def lift_limit(campaign: Game, person: Person) -> Stack:
    """`load.lift`, in kilograms."""
    strength = max(0, value(campaign, person, "str"))
    return Stack([Modifier("weight", person.body.weight_kg), Modifier("str", strength)])


def load(campaign: Game, person: Person) -> Stack:
    """`load.sum`, `load.held`, `gear.weights` and `loot.bag`, in grams."""
    gear, grams = person.inventory, Stack()
    bagged = 1000 * lift_limit(campaign, person).total if has(campaign, person, "bottomless-bag") else -1
    in_hands, inside_guns = inner_grams(campaign, person)
    for id in sorted(gear.counts):
        each, item = find_goods(campaign, id).grams, ITEMS.find(campaign, id)
        held = sum(grip.item == id for grip in gear.held)
        in_hands += 0 if item and item.ridden else held * each
        worn = gear.in_use(id) - held
        packed = gear.at_hand(id) - held - worn
        if each <= bagged:
            # The bag cannot hold itself.
            packed = int(bool(packed and not held and item and "bottomless-bag" in item.slots))
        grams.add(id, (worn + packed) * each)
    grams.add("in-guns", inside_guns if bagged < 0 else 0)
    grams.add("half-of-held", in_hands // 20 * 10)
    return grams
