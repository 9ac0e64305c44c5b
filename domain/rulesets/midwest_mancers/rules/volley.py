"""Steps 2 to 12 of an attack, for single shots, bursts, areas and miniguns."""

from collections.abc import Sequence

from msgspec import Struct

from domain.core import Modifier, spoken
from domain.fights import Attacked, Outcome
from ..events.body import DamageBlocked
from ..events.turns import Evaded, MovementSpent, ShotsLanded, StanceTaken
from ..state import GameTable, Mancer
from ..terms import PARTS, Cover, Light, PartId, Reaction
from . import conditions
from .abilities import CRITICAL_FAILURE, CRITICAL_SUCCESS, levels_if, roll_d20, roll_stat, speed_of
from .economy import spend_reaction
from .layers import Harm
from .weapons import Wielded, fire
from .wounds import or_torso, suffer

AIM_BONUS = 3
HIGH_GROUND = 10
CALLED_SHOT: dict[PartId, int] = {
    "torso": 0,
    "left-leg": -4,
    "right-leg": -4,
    "left-arm": -6,
    "right-arm": -6,
    "head": -10,
}
_BY_D10: dict[int, PartId] = {6: "left-leg", 7: "right-leg", 8: "left-arm", 9: "right-arm", 10: "head"}


class Mark(Struct, frozen=True):
    """One target, and how things stand between them and the attacker."""

    target: Mancer
    distance: int
    cover: Cover
    height: int
    reaction: Reaction
    exit_feet: int | None


class Volley(Struct, frozen=True):
    """An attack that has been allowed and paid for, apart from its ammunition and reactions."""

    table: GameTable
    attacker: Mancer
    wielded: Wielded
    called: PartId | None
    light: Light
    stealth: bool
    modifiers: Sequence[Modifier]
    levels: Sequence[Modifier]

    def burst(self, mark: Mark, shots: int) -> None:
        self._react(mark)
        for shot in range(1, shots + 1):
            if not mark.target.alive:
                break
            fire(self.table, self.attacker, self.wielded, 1)
            outcome = self._contest(mark, shot)
            if outcome == "miss":
                self._report(mark, outcome, self.called)
                continue
            part = self._part(mark.target)
            self._report(mark, outcome, part)
            self._land(mark.target, part, outcome)

    def line(self, marks: Sequence[Mark], shots: int) -> None:
        fire(self.table, self.attacker, self.wielded, shots)
        for mark in marks:
            if not shots:
                break
            self._react(mark)
            outcome = self._contest(mark)
            self._report(mark, outcome)
            if outcome == "miss":
                continue
            landed = min(shots, self.wielded.weapon.hits or 1)
            shots -= landed
            self.table.emit(ShotsLanded(mark.target.id, landed, rule="minigun.shots"))
            for _ in range(landed):
                if mark.target.alive:
                    self._land(mark.target, self._part(mark.target), outcome)

    def area(self, marks: Sequence[Mark]) -> None:
        fire(self.table, self.attacker, self.wielded, 1)
        harm = self._harm(None)
        for mark in marks:
            target = mark.target
            self._react(mark)
            outcome = self._contest(mark)
            dodged = outcome == "miss"
            if (
                dodged
                and mark.exit_feet
                and mark.exit_feet <= speed_of(self.table.campaign, target) - target.feet_owed
            ):
                self._report(mark, "miss")
                self._leave_area(target, mark.exit_feet)
                continue
            self._report(mark, "graze" if dodged else outcome)
            amount = harm.base // 2 if dodged else harm.base * (2 if outcome == "crit" else 1)
            parts = (part for part in PARTS if part != "head" and not target.parts[part].lost)
            amounts: dict[PartId, int] = {part: self._unblocked(target, part, amount) for part in parts}
            suffer(self.table, target, amounts, harm, "area.parts", effect=not dodged)

    def _leave_area(self, target: Mancer, feet: int) -> None:
        if self.table.campaign.fight_of(target.id):
            self.table.emit(MovementSpent(target.id, feet, next_turn=True, rule="area.exit"))
        conditions.move(self.table, target, feet, "area.dodge")

    def _react(self, mark: Mark) -> None:
        if mark.reaction == "none":
            return
        spend_reaction(self.table, mark.target, mark.reaction)
        if mark.reaction == "evade":
            self.table.emit(Evaded(mark.target.id, rule="action.evade"))
        else:
            self.table.emit(StanceTaken(mark.target.id, "defend", rule="action.defend"))

    def _contest(self, mark: Mark, shot: int = 1) -> Outcome:
        """Steps 2 to 5."""
        table, attacker, wielded, target = self.table, self.attacker, self.wielded, mark.target
        aim, skill = attacker.stances.get("aim"), wielded.weapon.skill_used
        modifiers = [
            Modifier(spoken(skill), attacker.skill(table.campaign, skill)),
            Modifier("range", wielded.range_penalty(mark.distance)),
            Modifier("called part", CALLED_SHOT[self.called] if self.called else 0),
            Modifier("aim", AIM_BONUS if aim and aim.target == target.id else 0),
            Modifier("burst", wielded.burst_penalty(table.campaign, attacker, shot)),
            *self.modifiers,
        ]
        levels = levels_if(
            (mark.height >= HIGH_GROUND, "high ground", 1),
            (mark.cover in ("three-quarters", "full"), "cover", -1),
            (self.light != "bright" and not wielded.melee, "poor light", -1),
            (attacker.has("suppressed"), "suppressed", -1),
            (attacker.has("prone") and wielded.melee, "prone", -1),
            (target.has("prone"), "prone target", -1),
            (wielded.line, "minigun", -1),
        )
        levels += self.levels
        roll = roll_d20(
            table, attacker, "attack", modifiers, levels, rule="attack.roll", subject=self._key(target)
        )
        conditions.end_stances(table, attacker, "aim", rule="action.aim-details")
        if not target.helpless and roll.total <= self._dodge(mark, shot):
            return "miss"
        return "crit" if roll.natural == CRITICAL_SUCCESS else "hit"

    def _dodge(self, mark: Mark, shot: int) -> int:
        target = mark.target
        evading = "evasive-mode" in target.stances or (mark.reaction == "evade" and shot == 1)
        modifiers = [
            Modifier("light armor", target.skill(self.table.campaign, "light-armor") if evading else 0)
        ]
        levels = levels_if(
            (mark.cover != "none", "cover", 1),
            (self.stealth, "stealth", -1),
            (target.has("surprised"), "surprised", -1),
            (target.has("prone"), "prone", -1),
        )
        dodge = roll_stat(self.table, target, "dodge", "mnvr", modifiers, levels, rule="attack.dodge")
        if dodge.natural == CRITICAL_FAILURE:
            conditions.gain(self.table, target, "stunned-round", "attack.fumble")
        return dodge.total

    def _key(self, target: Mancer | None) -> str | None:
        """Dice rolled for one of several targets are theirs, so that dropping one target moves no other's."""
        return target.id if target and self.wielded.spreads else None

    def _report(self, mark: Mark, outcome: Outcome, part: PartId | None = None) -> None:
        rule = "area.dodge" if outcome == "graze" else "attack.hit"
        self.table.emit(Attacked(self.attacker.id, mark.target.id, self.wielded.id, outcome, part, rule=rule))

    def _part(self, target: Mancer) -> PartId:
        if self.called:
            return or_torso(target, self.called)
        roll = self.table.roll(
            "part", self.attacker.id, "1d10", rule="attack.part", subject=self._key(target)
        )
        return or_torso(target, _BY_D10.get(roll.total, "torso"))

    def _harm(self, target: Mancer | None) -> Harm:
        weapon, attacker = self.wielded.weapon, self.attacker
        level = Modifier("level", attacker.number(self.table.campaign, "level") if weapon.leveled else 0)
        roll = self.table.roll(
            "damage", attacker.id, weapon.damage, [level], rule="attack.damage", subject=self._key(target)
        )
        # The weapon's own damage stops at 0 before the level is added.
        base = max(level.amount, roll.total)
        return Harm(
            base, weapon.type, weapon.rank, weapon.rate, weapon.poison_turns, seen_by=attacker.numbers_seen_by
        )

    def _land(self, target: Mancer, part: PartId, outcome: Outcome) -> None:
        """Steps 7 to 12."""
        harm = self._harm(target)
        amount = harm.base * (2 if outcome == "crit" else 1) * (2 if part == "head" else 1)
        suffer(self.table, target, {part: self._unblocked(target, part, amount)}, harm, "attack.layers")

    def _unblocked(self, target: Mancer, part: PartId, amount: int) -> int:
        defending = "defensive-mode" in target.stances or "defend" in target.stances
        blocked = min(amount, target.skill(self.table.campaign, "heavy-armor"))
        if not defending or blocked <= 0 or self.wielded.weapon.type in ("bleed", "poison"):
            return amount
        self.table.emit(DamageBlocked(target.id, part, blocked, rule="attack.block"))
        return amount - blocked
