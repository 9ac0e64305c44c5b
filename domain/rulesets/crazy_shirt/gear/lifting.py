"""Lifting heavy things, and moving under too much."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.campaign import require_present
from domain.core import CharacterCommand, CharacterEvent, Moot, OwnCommand, Refusal, Weight
from ..combat import act
from ..engine import Active, Actives, Feature, Hook, Profile, Situation, doing, passes
from ..state import Game, GameTable, Person, fighting
from .load import capacity, lift_limit, load


class Lifted(CharacterEvent, tag="lifted"):
    """A character tried to lift, move or throw something."""

    kg: int
    action: str
    success: bool

    says = "{character} {success:{action}s {kg:,} kg|tries to {action} {kg:,} kg, and drops it}"


class Overburdened(CharacterEvent, tag="overburdened"):
    """A character failed to move under their load and must shed some, or if `relieved` has done so."""

    relieved: bool = False

    weight = Weight.NOTABLE
    says = "{character} {relieved:can carry the load again|cannot move under the load, and must drop things}"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].inventory.overburdened = not self.relieved


def _excess(campaign: Game, person: Person, grams: int) -> int:
    return grams - 1000 * capacity(campaign, person).total


def _overloaded(campaign: Game, person: Person) -> bool:
    return campaign.options.encumbrance and _excess(campaign, person, load(campaign, person).total) > 0


def require_liftable(table: GameTable, person: Person, grams: int) -> None:
    if grams > 1000 * lift_limit(table.campaign, person).total:
        table.forbid(f"That is more than {person.name} can lift.", "load.lift", at="kg")


def bears(table: GameTable, person: Person, grams: int, rule: str = "load.strain") -> bool:
    """A str check for a weight over capacity, and none for a lighter one (`load.lift-weight`)."""
    excess = _excess(table.campaign, person, grams)
    return excess <= 0 or passes(table, person, "str", 10 + excess // 10_000, "lift", rule, "lift")


def _moves_under_load(table: GameTable, person: Person) -> bool:
    moves = bears(table, person, load(table.campaign, person).total, "load.over")
    if not moves:
        table.emit(Overburdened(person.id, rule="load.over"))
    return moves


def note_relief(table: GameTable, person: Person) -> None:
    if person.inventory.overburdened and not _overloaded(table.campaign, person):
        table.emit(Overburdened(person.id, relieved=True, rule="load.over"))


class _ShedFirst(Hook, frozen=True):
    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        person = situation.person
        if person.inventory.overburdened and _overloaded(table.campaign, person):
            table.forbid(f"{person.name} must first get within capacity, with `drop-item`.", "load.over")


class _Strain(Hook, frozen=True):
    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        note_relief(table, situation.person)
        if fighting(table.campaign, situation.person) and not _moves_under_load(table, situation.person):
            situation.stopped = True


_BURDEN = Feature(effects=(_ShedFirst(at="may-act", on=("move",)), _Strain(at="acting", on=("move",))))


def encumbrance(campaign: Game, person: Person, so_far: Profile) -> Actives:
    if campaign.options.encumbrance:
        yield Active("option", "encumbrance", _BURDEN, listed=False)


class Lift(OwnCommand, tag="lift"):
    """Lift, move or throw something of a given weight. One action, with a str check over capacity."""

    kg: Annotated[int, Meta(ge=1, le=1_000_000)]
    action: Literal["lift", "move", "throw"] = "lift"

    purposes = {"lift": 20}

    def play(self, table: GameTable, person: Person) -> None:
        require_liftable(table, person, 1000 * self.kg)
        if act(table, doing(table.campaign, person, "lift"), 1):
            success = bears(table, person, 1000 * self.kg)
            table.emit(Lifted(person.id, self.kg, self.action, success, rule="load.lift"))


class CheckLoad(CharacterCommand, tag="check-load"):
    """Call for the str check of one stretch of travel from a character whose load is over capacity."""

    purposes = {"lift": 20}

    def play(self, table: GameTable, person: Person) -> None:
        require_present(table, person)
        if not table.campaign.options.encumbrance:
            raise Refusal("The campaign's `encumbrance` option is off.", "base.switches")
        if not _overloaded(table.campaign, person):
            raise Moot(f"{person.name}'s load is within capacity, and needs no check.", "load.over")
        _moves_under_load(table, person)
