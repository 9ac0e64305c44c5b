"""The GM's conditions."""

from typing import Annotated, Any

from msgspec import Meta, field

from domain.core.catalogue import Catalogue
from domain.core.fields import Name
from domain.core.state import Campaign
from domain.dice.formulas import FormulaField, formula
from domain.kit.features.catalogue import Adding
from domain.kit.features.rules import FeatureRules
from domain.kit.lasting import CONDITION, length_of
from domain.kit.steps.checking import at
from domain.refusal import Refusal


class Condition(Adding, frozen=True, kw_only=True):
    """It lasts for its length, or until it is removed. With `while` it also holds whenever that is true."""

    name: Name | None = None
    text: Annotated[str, Meta(max_length=20_000)] | None = None
    while_: FormulaField | None = field(default=None, name="while")


CONDITIONS = Catalogue(CONDITION, Condition, {})


def check_entry(rules: FeatureRules[Any, Any], campaign: Campaign[Any], id: str) -> None:
    entry, place = CONDITIONS.get(campaign, id), f"{CONDITION}.{id}"
    if id in rules.own_conditions(campaign):
        raise Refusal(f"The book has rules of its own for '{id}'. Give this condition another name.")
    entry.check(place)
    with at(f"{place}.adds"):
        rules.check_adds(campaign, entry.amounts)
    if entry.while_ is None:
        return
    with at(f"{place}.while"):
        parsed = formula(entry.while_)
        if parsed.has_dice:
            raise Refusal("It is read whenever the sheet is, so it cannot roll dice.")
        if length_of(entry, 1):
            raise Refusal("A condition lasts either for a time or `while` something holds.")
        for name in parsed.names:
            try:
                rules.check_while(campaign, name)
            except Refusal as refusal:
                raise parsed.refusal_at(name, refusal.detail) from None
