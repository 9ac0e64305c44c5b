"""Spells that are cast as a reaction to being hit (`spell.suspend`)."""

from domain.core import CharacterEvent
from ..combat import roll_contest
from ..engine import Active, Hook, Situation, doing, fire, flagged, profile
from ..health import lose
from ..state import Game, GameTable, Person, Stat
from .mana import Payment, lucidity_for, pay_mana_and_hp, shortfall, why_not_pay
from .procedure import SpellCast

_RULE = "spell.suspend"


class AttackWarded(CharacterEvent, tag="attack-warded"):
    """A spell stopped all of an attack's damage, or else half."""

    wholly: bool

    says = "{character}'s spell stops {wholly:all|half} of the damage"


def _standing_payment(campaign: Game, person: Person, cost: int) -> Payment | None:
    if not (short := shortfall(person, cost)):
        return Payment(cost, {}, 0)
    if (source := person.magic.shortfall) is None:
        return None
    hp, lucidity = ({}, lucidity_for(short)) if source == "lucidity" else ({source: short}, 0)
    return None if why_not_pay(campaign, person, hp, lucidity) else Payment(cost - short, hp, lucidity)


class Ward(Hook, frozen=True, kw_only=True):
    """Whoever knows a reaction spell has this, for when an attack has landed on them."""

    mana: int
    stat: Stat

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        campaign, person, blow = table.campaign, situation.person, situation.blow
        if blow is None or situation is not blow.defender or active.id not in person.magic.ready:
            return
        if flagged(situation, "incapable") or not (payment := _standing_payment(campaign, person, self.mana)):
            return
        began = profile(campaign, person)
        table.emit(SpellCast(person.id, active.id, rule=_RULE))
        pay_mana_and_hp(table, person, payment)
        mine = roll_contest(table, person, self.stat, "cast.save").total
        won = mine > roll_contest(table, blow.attacker.person, self.stat, "cast.save").total
        blow.damage.update({pool: 0 if won else amount // 2 for pool, amount in blow.damage.items()})
        table.emit(AttackWarded(person.id, won, rule=_RULE))
        lose(table, person, "lucidity", payment.lucidity, "mana.pay")
        fire(table, "spell-cast", doing(campaign, person, "spell"), began)
