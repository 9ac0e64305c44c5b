"""Step 3 of a cast: the attack, the save or the contest."""

from collections.abc import Sequence

from domain.core import CharacterEvent, Modifier, Weight
from domain.fights import Attacked, Outcome
from ..combat import defend, evasion, note_flanking, pick_part, roll_attack, roll_contest, use_options
from ..combat.targeting import part_faces, roll_part
from ..engine import Blow, Situation, check, checking, value
from ..state import GameTable, Person
from .harm import strike
from .spell import Cast

_RULE = "cast.save"


class SpellMet(CharacterEvent, tag="spell-met"):
    """A character resisted a spell by a save or a contest, or failed to."""

    spell: str
    resisted: bool

    weight = Weight.OUTCOME
    says = "{character} {resisted:resists|succumbs to} {spell:spoken}"


def _shared_outcome(first: Blow, blow: Blow) -> Outcome:
    if first.natural == 20:
        return "crit"
    if not blow.automatic and (first.natural == 1 or first.total <= evasion(blow.defender)):
        return "graze" if first.natural > 1 and first.total == evasion(blow.defender) else "miss"
    return "hit"


def attack(table: GameTable, cast: Cast) -> None:
    """`cast.attack`. In an area, one roll is compared with each EV."""
    first, *rest = cast.blows.values()
    use_options(table, first)
    note_flanking(table, first)
    if not first.partless:
        pick_part(table, first)
    for blow in cast.blows.values():
        defend(table, blow)
    roll_attack(table, first)
    for blow in rest:
        blow.natural, blow.total, blow.outcome = first.natural, first.total, _shared_outcome(first, blow)
        blow.tag(blow.outcome, *["hit"] * (blow.outcome == "crit"))
        table.emit(
            Attacked(cast.caster.id, blow.defender.person.id, blow.weapon, blow.outcome, rule="cast.attack")
        )
    cast.affected = [blow.defender.person for blow in cast.blows.values() if blow.landed]


def _saves(table: GameTable, cast: Cast, person: Person) -> bool:
    spell = cast.spell
    dc = spell.dc + (spell.extra.dc * cast.tens if spell.extra else 0)
    if spell.dc_stat:
        dc += value(table.campaign, cast.caster, spell.dc_stat)
    # The roll shows its DC, and so may give away the caster's score.
    with table.secretly(cast.caster.numbers_seen_by if spell.dc_stat else None):
        saving = checking(table, person, spell.stat, "against-spell", *spell.resist_tags)
        return check(table, saving, spell.stat, dc, "save", _RULE)


def _holds_out(table: GameTable, cast: Cast, person: Person) -> bool:
    spell, orders, caster = cast.spell, cast.orders, cast.caster
    more = (Modifier(orders.spell, spell.bonus), *orders.modifiers)
    rolled = roll_contest(table, caster, spell.stat, _RULE, more=more, advantage=orders.advantage)
    if spell.backfire and rolled.natural == 1:
        damage = {"hp": cast.roll(table, "damage", spell.backfire)}
        part = roll_part(table, caster, part_faces(table, caster))
        strike(table, cast.situation, Situation(table.campaign, caster), part, damage)
        return True
    resisted = roll_contest(table, person, spell.stat, _RULE, "against-spell", *spell.resist_tags)
    return resisted.total >= rolled.total


def resist(table: GameTable, cast: Cast, targets: Sequence[Person]) -> None:
    for person in targets:
        resisted = (_saves if cast.spell.roll == "save" else _holds_out)(table, cast, person)
        table.emit(SpellMet(person.id, cast.orders.spell, resisted, rule=_RULE))
        if not resisted:
            cast.affected.append(person)
