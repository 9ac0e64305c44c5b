"""The lists of things, conditions and drugs that every rulebook offers."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from domain.core.choices import Asking, Choice, Lists, Own

GOODS = ("item", "drug")


def priced(asking: Asking[Any], kind: str) -> Iterator[Choice]:
    for choice, goods in asking.entries(kind):
        yield replace(choice, cents=asking.ruleset.price_of(asking.campaign, goods))


def for_sale(asking: Asking[Any]) -> Iterator[Choice]:
    """What is too dear is refused here, which spares a large shop as many trials."""
    buyer, given = asking.character, asking.given
    own_terms = "cents" in given or "force" in given
    for kind in GOODS:
        for choice, goods in asking.entries(kind):
            price = asking.ruleset.price_of(asking.campaign, goods)
            if not own_terms and (price is None or getattr(goods, "loot_only", False)):
                continue
            cents = given.get("cents", None if price is None else price * given.get("quantity", 1))
            count = buyer.inventory.counts.get(choice.value) if buyer else None
            too_dear = buyer and not own_terms and cents > buyer.money
            refused = f"{buyer.name} has too little money." if too_dear else ""
            yield replace(choice, cents=cents, count=count, refused=refused)


def carried(asking: Asking[Any]) -> Iterator[Choice]:
    gear = asking.character.inventory
    for id, count in sorted(gear.counts.items()):
        choice, _ = asking.entry(id, *GOODS)
        marks = (*choice.marks, "equipped") if gear.in_use(id) else choice.marks
        yield replace(choice, count=count, marks=marks)


def _carried_goods(asking: Asking[Any], drugs: bool) -> Iterator[Choice]:
    for choice in carried(asking):
        if bool(asking.ruleset.drugs.find(asking.campaign, choice.value)) == drugs:
            yield choice


def patients_injuries(asking: Asking[Any], of: Callable[[Any], Iterable[str]]) -> list[Choice]:
    """The target's, if the viewer may read their sheet."""
    patient = asking.campaign.characters.items.get(asking.given.get("target", ""))
    if patient is None or not asking.viewer.sees(patient.numbers_seen_by):
        return asking.listed("injury")
    return asking.named(of(patient), "injury")


def _conditions(asking: Asking[Any]) -> list[Choice]:
    own = asking.ruleset.own_conditions(asking.campaign)
    return [*asking.described(own), *asking.listed("condition")]


def _given_conditions(asking: Asking[Any]) -> list[Choice]:
    """Not those that come and go by a formula of their own."""
    return [choice for choice, entry in asking.entries("condition") if getattr(entry, "while_", None) is None]


def _own_conditions(asking: Asking[Any]) -> list[Choice]:
    """A trial leaves out those of the book's own that the character does not have."""
    own = asking.ruleset.own_conditions(asking.campaign)
    return asking.named((*asking.character.ids_borne("condition"), *own), "condition")


LISTS: Lists = {
    "goods": lambda asking: asking.listed(*GOODS),
    "priced": lambda asking: [choice for kind in GOODS for choice in priced(asking, kind)],
    "for-sale": for_sale,
    "carried": Own(carried, GOODS),
    "carried-item": Own(partial(_carried_goods, drugs=False), ("item",)),
    "carried-drug": Own(partial(_carried_goods, drugs=True), ("drug",)),
    "given-condition": _given_conditions,
    "drug-or-need": lambda asking: asking.listed("drug", "need"),
}

STANDARD_LISTS: Lists = {
    **LISTS,
    "condition": _conditions,
    "own-condition": Own(_own_conditions, ("condition",)),
}
