"""Harmful powers, and berserk."""

from typing import Annotated

from domain.core import CharacterId, Id, Moot, OwnCommand, among
from domain.fights import Outcome, require_turn
from ..bars import using
from ..conditions import gain, go_berserk
from ..events.turn import Attacked
from ..pools import at_zero_afterwards, lose, regain
from ..powers import Template, chosen_pool, find_power, measure
from ..rolls import AFTER_A_SUCCESS, Bonuses, RolledAction, check_sizes, defend
from ..state import GameTable, Hero
from ..terms import Loss, Pool, with_x
from ..turns import acting, require_target, require_unbarred


class Attack(RolledAction, tag="attack", kw_only=True):
    """Use a harmful power. Someone who has only one need not name it."""

    attacker: CharacterId
    target: CharacterId
    weapon: Annotated[Id, among("harmful-power")] | None = None
    pool: Pool | None = None
    defender_bonuses: Bonuses = ()
    needs_sight: bool = True
    defense_needs_sight: bool = True

    purposes = {"attack": 10, "defense": 10, **AFTER_A_SUCCESS, "damage": 10}

    def decide(self, table: GameTable) -> None:
        game = table.campaign
        attacker, target = game.characters[self.attacker], game.characters[self.target]
        id, power, template = find_power(game, attacker, self.weapon, "harmful")
        pool = chosen_pool(template, self.pool)
        table.conceal_command(attacker.numbers_seen_by)
        with acting(table, attacker, using("attack", power), self.stay_prone):
            require_target(table, target)
            check_sizes(self.defender_bonuses)
            self.check_inputs(table, attacker)
            with at_zero_afterwards(table, target, attacker):
                total = self.roll_total(table, attacker, "attack", power.skill)
                margin = total - defend(table, target, self.defender_bonuses, self.defense_needs_sight)
                # With the total, the margin gives the target's defense away.
                ev = attacker.number(game, f"powers.{id}.ev")
                tier = self.read_margin(table, attacker, power.skill, margin, ev, target.numbers_seen_by)
                outcome: Outcome = "hit" if tier else "miss"
                table.emit(Attacked(attacker.id, target.id, id, outcome, tier=tier, rule="attack.margin"))
                if tier:
                    _harm(table, attacker, target, template, tier, pool)


def _harm(table: GameTable, attacker: Hero, target: Hero, template: Template, tier: int, pool: Pool) -> None:
    entry, rolled = template.entry(tier), []
    for drain in entry.loss:
        drained = pool if drain.pool == "any" else drain.pool
        rolled.append(Loss(drained, measure(table, "damage", attacker, drain.amount)))
        lost = lose(table, target, drained, rolled[-1].points, "attack.loss")
        if template.user_gains:
            regain(table, attacker, drained, lost, "power.drain-gain")
    for effect in entry.effects if target.alive else ():
        gain(table, target, with_x(effect), "attack.effects", tuple(rolled) or (Loss(pool, 1),))


class GoBerserk(OwnCommand, tag="go-berserk"):
    """Turn on berserk before the turn's Action: frenzy, hindered on defense, and two attacks a turn."""

    power: Annotated[Id, among("berserk-power", tried=True)] | None = None

    def play(self, table: GameTable, hero: Hero) -> None:
        _, power, _ = find_power(table.campaign, hero, self.power, "berserk")
        if hero.berserk:
            raise Moot(f"{hero.name} is berserk already.", "power.berserk-use")
        if require_turn(table, hero, "power.berserk-use") and hero.action:
            table.forbid(
                f"{hero.name} has had this turn's Action, and berserk comes first.", "power.berserk-use"
            )
        require_unbarred(table, hero, using("attack", power))
        go_berserk(table, hero)
