"""`cast.order`, steps 2 to 5."""

from domain.core import CharacterEvent, CharacterId, Weight
from ..combat import finish
from ..combat.procedure import after_damage, afterwards
from ..engine import Blow, Profile, fire, profile, stack
from ..health import drain, enter_rows
from ..state import GameTable
from . import rolls
from .mana import Payment, pay_mana_and_hp
from .spell import Cast
from .zones import clear_zone


class SpellCast(CharacterEvent, tag="spell-cast"):
    """A character cast a spell, on a `target` if not on themselves or a spot."""

    spell: str
    target: CharacterId | None = None

    weight = Weight.NOTABLE
    says = "{character} casts {spell:spoken}{target: on {target}|}"


def resolve_cast(table: GameTable, cast: Cast, payment: Payment) -> None:
    campaign, caster, spell = table.campaign, cast.caster, cast.spell
    began = profile(campaign, caster)
    target = None if cast.target is caster else cast.target.id
    table.emit(SpellCast(caster.id, cast.orders.spell, target, rule="cast.order"))
    pay_mana_and_hp(table, caster, payment)

    targets = [cast.target, *(cast.others if spell.aim == "area" else ())]
    if spell.roll == "attack":
        rolls.attack(table, cast)
    elif spell.roll == "none" or (spell.unless_willing and (cast.orders.willing or target is None)):
        cast.affected = targets
    else:
        rolls.resist(table, cast, targets)
    _gather_bonus(cast)
    unhurt = {id: profile(campaign, blow.defender.person) for id, blow in cast.blows.items()}
    lucidity = caster.bars.get("lucidity", 0)
    paid = drain(table, caster, "lucidity", payment.lucidity, "mana.pay")

    if spell.zone:
        clear_zone(table, caster, cast.orders.spell)
    resisting = [person for person in targets if all(person is not each for each in cast.affected)]
    for steps, people in ((spell.does, cast.affected), (spell.resisted, resisting)):
        cast.affected = people
        for step in steps if people else ():
            step.run(table, cast)
    for id, blow in cast.blows.items():
        conclude(table, blow, unhurt[id])

    fire(table, "spell-cast", cast.situation, began)
    if paid and caster.bars["lucidity"] < lucidity:
        enter_rows(table, caster, "lucidity", lucidity, caster.bars["lucidity"])
    if cast.blows:
        finish(table, list(cast.blows.values()))


def _gather_bonus(cast: Cast) -> None:
    """`cast.bonus` and `magic-item.mana`."""
    cast.bonus = stack(cast.situation, "damage")
    cast.bonus.add(
        "item-mana", stack(cast.situation, "damage-per-extra-mana").total * cast.orders.item_mana // 10
    )
    cast.factors = cast.bonus.factors


def conclude(table: GameTable, blow: Blow, unhurt: Profile) -> None:
    """What follows any attack: steps 15 and 16 of `attack.procedure`."""
    if blow.landed:
        after_damage(table, blow, unhurt)
    afterwards(table, blow)
