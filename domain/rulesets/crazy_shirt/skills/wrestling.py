"""What a grapple does once it is won, and what goes on in a hold."""

from domain.core import Id, Name, parse
from domain.effects.stack import Stack
from ..combat import HOLDS, HoldTightened, is_first_aid, learnt_hold, meet_armour, release, take_hold
from ..combat.targeting import random_part
from ..engine import Active, Hook, Positive, Predicate, Scale, Situation, profile, roll_dice, value
from ..equipment import drop_from_useless_arms
from ..health import afflict, injure, lose, wound
from ..health.parts import limb_maximum, whole_parts
from ..state import PART_TAGS, GameTable, Hold, Part, fighting

_RULE = "skill.unarmed-tags"


class Grappling(Predicate, frozen=True, tag="grappling"):
    """The bearer is in a clinch, grab or hold."""

    def holds(self, situation: Situation, active: Active) -> bool:
        return any(not is_first_aid(situation.campaign, hold) for hold in situation.person.melee.holds)


class OpponentHeld(Predicate, frozen=True, tag="opponent-held"):
    """The opponent is the one in the bearer's learnt hold."""

    def holds(self, situation: Situation, active: Active) -> bool:
        hold = learnt_hold(situation.campaign, situation.person)
        return hold is not None and situation.other is not None and situation.other.person.id == hold.held


class InGrapple(Hook, frozen=True):
    """Runs in a technique: at `performed`, or among the hooks of a step."""

    only_at = ("gained", "performed")


def _amount(dice: str, amount: Stack) -> Stack:
    if (parsed := parse(dice)).sides:
        amount.dice.insert(0, dice)
    else:
        amount.add("base", parsed.flat)
    return amount


def _by_nature(situation: Situation) -> Stack:
    """`skill.grapple-damage`."""
    features = profile(situation.campaign, situation.person)
    kinds = {active.kind for active in (*features.actives, *situation.extras)}
    return features.stack(situation, "damage", without=kinds - {"race", "background", "trait"})


class Wrench(InGrapple, frozen=True, tag="wrench"):
    """Damages the target's `part`, the picked arm or a random part, through melee armour."""

    damage: str
    scale: Scale | None = None
    lucidity: str = "0"
    part: Part | None = None

    rolls = ("damage", "lucidity")

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        if (blow := situation.blow) is None or not blow.defender.person.alive:
            return
        person, target, part = blow.attacker.person, blow.defender.person, self.part or blow.part
        if part is None or part not in whole_parts(table.campaign, target):
            part = random_part(table, blow)
        blow.tag("melee", "unarmed", "blunt", *PART_TAGS[part])
        blow.defender.parts = (part,)
        hp = _amount(self.damage, _by_nature(blow.attacker))
        if self.scale:
            hp.add(self.scale.stat, self.scale.of(value(table.campaign, person, self.scale.stat)))
        lost = roll_dice(table, person, "damage", hp, _RULE).resolve(0)
        lucidity = roll_dice(table, person, "lucidity", _amount(self.lucidity, Stack()), _RULE).resolve(0)
        blow.damage = damage = {"hp": lost, "blood": 0, "lucidity": lucidity}
        meet_armour(table, blow)
        wound(table, target, part, damage["hp"], _RULE, lucidity=damage["lucidity"])


class Lever(InGrapple, frozen=True, tag="lever"):
    """The picked arm loses its maximum hp divided by `divide`, whatever its armour."""

    divide: Positive
    rule: Name | None = None

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        if (blow := situation.blow) and blow.part:
            target = blow.defender.person
            hp = limb_maximum(table.campaign, target, blow.part) // self.divide
            wound(table, target, blow.part, hp, self.rule)


class Paralyse(InGrapple, frozen=True, tag="paralyse"):
    """Gives a permanent injury, once."""

    injury: Id
    part: Part
    rule: Name | None = None

    refers_to = {"injury": "injury"}

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        if all(injury.id != self.injury for injury in situation.person.body.injuries):
            injure(table, situation.person, self.injury, self.part, self.rule)
            drop_from_useless_arms(table, situation.person)


class TakeHold(InGrapple, frozen=True, tag="take-hold"):
    """Starts a hold with the hands in use. The picked arm is pinned."""

    id: Id

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        if blow := situation.blow:
            pinned = (blow.part,) if blow.part else ()
            holder, held = blow.attacker.person.id, blow.defender.person.id
            take_hold(table, Hold(self.id, holder, held, blow.attacker.parts, pinned, blow.part))


class Tighten(InGrapple, frozen=True, tag="tighten"):
    """Adds to the bearer's leverage in their hold."""

    amount: Positive

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        if hold := learnt_hold(table.campaign, situation.person):
            rule = HOLDS.get(table.campaign, hold.kind).rule
            table.emit(HoldTightened(hold.holder, hold.held, hold.kind, leverage=self.amount, rule=rule))


class EndHold(Hook, frozen=True, tag="end-hold"):
    """Ends the bearer's learnt hold. With `if_idle`, only if they have not worked at it this turn."""

    if_idle: bool = False

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        hold = learnt_hold(table.campaign, situation.person)
        if hold and not (self.if_idle and hold.kind in situation.person.turn.marks):
            release(table, hold)

    def pending(self, situation: Situation, active: Active) -> bool:
        return learnt_hold(situation.campaign, situation.person) is not None


class Choke(Hook, frozen=True, tag="choke"):
    """`skill.choke-timing`: takes lucidity, or knocks out one who has none left."""

    amount: Positive

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        person, rule = situation.person, "skill.choke-timing"
        if person.bars.get("lucidity") != 0:
            lose(table, person, "lucidity", self.amount, rule)
            return
        afflict(table, person, "condition", "unconscious", rule)
        # Outside a fight nobody is asked each turn, and the victim would wake and faint for ever.
        if not fighting(table.campaign, person):
            for hold in person.melee.holds:
                if (hold.held, hold.kind) == (person.id, active.id):
                    release(table, hold)

    def pending(self, situation: Situation, active: Active) -> bool:
        return "lucidity" in situation.person.bars
