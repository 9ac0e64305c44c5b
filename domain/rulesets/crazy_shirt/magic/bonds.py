"""What ties a lasting spell to its cast, and what ends it early."""

from typing import Annotated

from domain.core import GM_ONLY, CharacterEvent, Id, Names, Override, Weight, among
from domain.refusal import Moot, unknown
from ..engine import BOOKS, Active, Situation
from ..engine.effect import Requires
from ..health import relieve
from ..state import Bond, Game, GameTable, Person


class BondSet(CharacterEvent, tag="bond-set"):
    """What a spell on a character remembers of its cast was set, or is gone if `bond` is null."""

    spell: str
    bond: Bond | None = None

    weight = Weight.ROUTINE
    veils = False

    def apply(self, campaign: Game) -> None:
        bonds = campaign.characters[self.character].magic.bonds
        if self.bond:
            bonds[self.spell] = self.bond
        else:
            bonds.pop(self.spell, None)

    def text(self, name: Names) -> str:
        bound = f"is bound to {name(self.bond.caster)}" if self.bond else "is no longer bound to its caster"
        return f"The spell {name.of(self.spell)} on {name(self.character)} {bound}"


def set_bond(table: GameTable, person: Person, spell: str, bond: Bond | None) -> None:
    """It holds the caster's numbers and names others, so it stays behind the screen."""
    if person.magic.bonds.get(spell) != bond:
        table.emit(BondSet(person.id, spell, bond, rule="cast.duration"), GM_ONLY)


class Unbind(Requires, frozen=True):
    """Every spell has this for when it ends. It has `named` the entries that the spell's steps do."""

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        set_bond(table, situation.person, active.id, None)


class EndSpell(Override, tag="end-spell"):
    """End a spell that a character is under."""

    spell: Annotated[Id, among("sheet:spell")]

    def play(self, table: GameTable, person: Person) -> None:
        if person.effect("spell", self.spell) is None:
            borne = (effect.id for effect in person.effects if effect.kind == "spell")
            raise Moot(unknown(f"spell on {person.name} called", self.spell, borne))
        relieve(table, person, "spell", self.spell, None)


def _ending_with(campaign: Game, person: Person, what: str) -> list[str]:
    return [id for id in person.magic.bonds if BOOKS["spell"].get(campaign, id).ends_with == what]


def end_with_fight(table: GameTable, person: Person) -> None:
    for id in _ending_with(table.campaign, person, "fight"):
        relieve(table, person, "spell", id, "cast.duration")


def end_with_caster(table: GameTable, caster: Person) -> None:
    """`spell.control`."""
    if caster.alive and caster.effect("condition", "unconscious") is None:
        return
    _end_bonds(table, caster, "caster")
    if not caster.alive:
        _end_bonds(table, caster, "death")


def end_with_turn(table: GameTable, caster: Person) -> None:
    if caster.growth.known:
        _end_bonds(table, caster, "turn")


def _end_bonds(table: GameTable, caster: Person, what: str) -> None:
    campaign = table.campaign
    for person in [person for person in campaign.characters.peek() if person.magic.bonds]:
        for id in _ending_with(campaign, person, what):
            if (bond := person.magic.bonds.get(id)) and bond.caster == caster.id:
                relieve(table, campaign.characters[person.id], "spell", id, "spell.control")
