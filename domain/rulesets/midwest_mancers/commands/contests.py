"""Stunning, overrunning and grappling."""

from collections.abc import Sequence
from typing import Annotated

from domain.campaign import require_living
from domain.core import CharacterId, Id, Levels, Modifier, Modifiers, OwnCommand, among, spoken, type_of
from domain.refusal import Moot, Refusal
from ..events.turns import Contested
from ..rules import CRITICAL_SUCCESS, Action, conditions, grip, levels_if, roll_stat, stat_of, use_arms, wield
from ..state import Game, GameTable, Mancer
from ..terms import SPACE, Arms, ContestStat, Feet


def _higher(campaign: Game, mancer: Mancer) -> ContestStat:
    return "mnvr" if stat_of(campaign, mancer, "mnvr") > stat_of(campaign, mancer, "str") else "str"


class Contest(Action, kw_only=True):
    target_stat: ContestStat | None = None
    arms: Arms | None = None
    modifiers: Modifiers = ()
    advantage: Levels = 0

    gm_fields = (*Action.gm_fields, "target_stat")
    purposes = {"contest": 20, "resist": 20}

    def sides(self, table: GameTable, starter: str, defender: str) -> tuple[Mancer, Mancer]:
        if starter == defender:
            raise Refusal("A contest needs two characters.").at("target")
        opponent = table.campaign.characters[defender]
        require_living(table, opponent)
        return table.campaign.characters[starter], opponent

    def contest(
        self,
        table: GameTable,
        sides: tuple[Mancer, Mancer],
        stat: ContestStat,
        levels: Sequence[Modifier],
        defender_levels: Sequence[Modifier],
        rule: str,
    ) -> tuple[bool, bool]:
        """Whether the starter won, and whether they rolled a critical success."""
        starter, defender = sides
        levels = [*levels, *levels_if((True, "given", self.advantage))]
        roll = roll_stat(table, starter, "contest", stat, self.modifiers, levels, rule=rule)
        chosen = self.target_stat or defender.resists_with or _higher(table.campaign, defender)
        won = (
            defender.helpless
            or roll.total > roll_stat(table, defender, "resist", chosen, (), defender_levels, rule=rule).total
        )
        table.emit(Contested(starter.id, defender.id, type_of(self), won, rule=rule))
        return won, roll.natural == CRITICAL_SUCCESS

    def wrestle(self, table: GameTable, sides: tuple[Mancer, Mancer]) -> bool:
        starter, defender = sides
        self.take(table, starter, "main")
        lead = starter.skill(table.campaign, "brawling") - defender.skill(table.campaign, "brawling")
        levels = use_arms(table, starter, self.arms or "none") + levels_if((lead > 0, "more brawling", 1))
        theirs = levels_if((lead < 0, "more brawling", 1))
        return self.contest(table, sides, "str", levels, theirs, "action.grapple")[0]


class StunningAttack(Contest, tag="stunning-attack"):
    """Try to stun someone adjacent with a blunt weapon or a gun, as a main action."""

    attacker: CharacterId
    target: CharacterId
    weapon: Annotated[Id, among("wielded")] | None = None
    distance: Feet = SPACE
    stealth: bool = False

    def decide(self, table: GameTable) -> None:
        attacker, target = sides = self.sides(table, self.attacker, self.target)
        wielded = wield(table.campaign, attacker, self.weapon)
        self.take(table, attacker, "main")
        gun = not wielded.melee
        if not (gun or wielded.weapon.blunt):
            table.forbid(f"The {spoken(wielded.id)} is not blunt.", "stunning-attack")
        if self.distance > SPACE:
            table.forbid(
                f"A stunning attack needs a target within {SPACE} feet.", "stunning-attack", at="distance"
            )
        levels = grip(table, attacker, wielded, self.arms) + levels_if((gun, "striking with a gun", -1))
        theirs = levels_if((gun, "struck with a gun", 1))
        won, critical = self.contest(table, sides, "str", levels, theirs, "action.stunning")
        if won:
            conditions.gain(
                table, target, "unconscious" if critical or self.stealth else "stunned", "action.stunning"
            )


class Overrun(Contest, tag="overrun"):
    """Try to pass through an enemy's space, as a bonus action. The winner still has to move."""

    character: CharacterId
    target: CharacterId
    stat: ContestStat | None = None

    def decide(self, table: GameTable) -> None:
        starter, _ = sides = self.sides(table, self.character, self.target)
        self.take(table, starter, "bonus")
        levels = use_arms(table, starter, self.arms or "none")
        self.contest(
            table, sides, self.stat or _higher(table.campaign, starter), levels, (), "action.overrun"
        )


class Grab(Contest, tag="grab"):
    """Try to take hold of someone, as a main action."""

    character: CharacterId
    target: CharacterId

    def decide(self, table: GameTable) -> None:
        holder, target = sides = self.sides(table, self.character, self.target)
        if self.wrestle(table, sides):
            conditions.gain(table, target, "grappled", "action.grapple-result", holder=holder.id)


class Escape(Contest, tag="escape"):
    """Try to break out of a grapple, as a main action."""

    character: CharacterId

    def decide(self, table: GameTable) -> None:
        held = table.campaign.characters[self.character]
        if (hold := held.conditions.get("grappled")) is None:
            raise Moot(f"{held.name} is not grappled.", "action.grapple-result")
        if hold.holder is None or hold.holder not in table.campaign.present:
            raise Refusal(
                f"No one in play holds {held.name}. The GM can use `remove-condition`.", "condition.set"
            )
        with table.secretly(table.campaign.hidden.get(hold.holder)):
            won = self.wrestle(table, self.sides(table, held.id, hold.holder))
        if won:
            conditions.end(table, held, "grappled", "action.grapple-result")


class LetGo(OwnCommand, tag="let-go"):
    """Release everyone whom a character holds. It is free, at any time."""

    def play(self, table: GameTable, holder: Mancer) -> None:
        if not conditions.held_by(table.campaign, holder):
            raise Moot(f"{holder.name} holds no one.", "action.grapple-result")
        conditions.let_go(table, holder)
