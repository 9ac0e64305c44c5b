"""Grabbing an arm or a weapon, and taking the weapon away."""

from typing import Annotated

from domain.core import CharacterId, Id, Refusal, among, spoken
from domain.effects.stack import Stack
from domain.kit.things.giving import hand_over
from ..engine import Active, Blow, Hook, Situation, doing, profile, roll_d20, stack, value
from ..equipment import release as let_go_of
from ..equipment import take_up
from ..health import free_hands, tire, usable
from ..state import GameTable, Grip, Hold, Part, Person, stat_modifier
from .actions import Action, cost_of, proceed
from .defences import DEFENCES, defend, why_not_defend
from .grappling import Failed, Grappling, wins_hold
from .holds import HOLDS, release, take_hold
from .procedure import evasion
from .waiting import waits

_RULE = "grab.start"


def _grab(holder: Person, held: Person, hands: tuple[str, ...], arm: str, grip: Grip | None = None) -> Hold:
    if grip is None:
        return Hold("grab", holder.id, held.id, hands, (arm,), arm)
    if len(grip.hands) > len(hands):
        return Hold("tug", holder.id, held.id, hands, (), arm, grip.item)
    return Hold("grab", holder.id, held.id, hands, grip.hands, arm, grip.item)


class Grab(Grappling, tag="grab"):
    """Grab an arm (`part`) or a held `item`: by default the first thing held. An action for each hand."""

    part: Annotated[Part, among("target-arm")] | None = None
    item: Annotated[Id, among("in-sight")] | None = None
    two_hands: bool = False
    defence: Annotated[Id, among("defence")] | None = None

    gm_fields = ("defence",)

    def decide(self, table: GameTable) -> None:
        campaign = table.campaign
        person, target = self.pair(table, _RULE)
        needed = 1 + self.two_hands
        if len(hands := tuple(free_hands(campaign, person)[:needed])) < needed:
            raise Refusal(
                f"{person.name} needs {'two free hands' if self.two_hands else 'a free hand'}.", _RULE
            )
        hold = self._hold(table, person, target, hands)
        blow = Blow(doing(campaign, person, "grab"), Situation(campaign, target), "grab", hold.part)
        blow.attacker.parts, blow.defence = hands, self.defence
        if (
            self.defence
            and DEFENCES.get(campaign, self.defence)
            and (why := why_not_defend(blow, self.defence))
        ):
            table.forbid(f"{target.name} {why[0]}.", why[1])
        cost = cost_of(table, self.watched(table, blow.attacker), needed)
        if waits(table, [blow]) or not proceed(table, blow.attacker, cost):
            return
        defend(table, blow)
        if blow.automatic or self._roll(table, blow) > evasion(blow.defender):
            take_hold(table, hold)
        else:
            table.emit(Failed(person.id, target.id, "grab", rule=_RULE))
        tire(table, person)

    def _hold(self, table: GameTable, person: Person, target: Person, hands: tuple[str, ...]) -> Hold:
        if self.part and self.item:
            raise Refusal("Name a `part` or an `item`, not both.", _RULE)
        grips = (grip for grip in target.inventory.held if self.item in (None, grip.item))
        grip = None if self.part else next(grips, None)
        if self.item and grip is None:
            raise Refusal(f"{target.name} is not holding a {spoken(self.item)}.", _RULE)
        arms = [arm for arm in usable(table.campaign, target, "arm") if self.part in (None, arm)]
        if not arms:
            raise Refusal(f"{target.name} has no usable {self.part or 'arm'} to grab.", _RULE)
        return _grab(person, target, hands, grip.hands[0] if grip else arms[0], grip)

    def _roll(self, table: GameTable, blow: Blow) -> int:
        situation = blow.attacker
        bonus = Stack(advantage=blow.advantage + stack(blow.defender, "attacks-on").advantage)
        bonus.add("str", max(0, stat_modifier(value(table.campaign, situation.person, "str"))))
        aim = profile(table.campaign, situation.person).matching(situation, "acc")
        bonus.advantage += sum(effect.advantage for effect, active in aim if active.kind == "condition")
        return roll_d20(table, situation, "attack", bonus, _RULE).total


class CatchArm(Hook, frozen=True, tag="catch-arm"):
    """Starts a one-handed grab on the opponent's attacking arm, or on the one that the bearer `catches`."""

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        hands, other = free_hands(table.campaign, situation.person), situation.other
        if hands and other and other.person.alive and (arms := usable(table.campaign, other.person, "arm")):
            among = [part for part in other.parts if part in arms] or arms
            wanted = situation.person.reactions.catches
            arm = wanted if wanted in among else among[0]
            take_hold(table, _grab(situation.person, other.person, (hands[0],), arm))


class Disarm(Action, tag="disarm"):
    """Wrest away what a grabbed arm holds, in a STR contest. Two actions."""

    target: CharacterId

    def play(self, table: GameTable, person: Person) -> None:
        target = table.campaign.characters[self.target]
        grabs = (h for h in person.melee.holds if (h.holder, h.held) == (person.id, target.id) and h.hands)
        grabs = (hold for hold in grabs if not HOLDS.get(table.campaign, hold.kind).learnt)
        found = [(hold, grip) for hold in grabs for grip in target.inventory.held if hold.part in grip.hands]
        if not found:
            raise Refusal(
                f"{person.name} must first `grab` something that {target.name} holds.", "grab.disarm"
            )
        hold, grip = found[0]
        if not self.take(table, 2, "disarm") or hold not in person.melee.holds:
            return
        if wins_hold(table, hold, "grab.disarm", "disarm") > 0:
            release(table, hold, "grab.disarm")
            let_go_of(table, target, grip, "grab.disarm")
            hand_over(table, target, person, grip.item, 1, "grab.disarm")
            take_up(table, person, grip.item, "grab.disarm", hold.hands)
        else:
            table.emit(Failed(person.id, target.id, "disarm", rule="grab.disarm"))
        tire(table, person)
