"""A creature's attacks that need no item, and the attack that mana is spent on."""

from functools import partial
from typing import Annotated, Literal

from msgspec import Meta

from domain.core import Fight, Refusal, spoken
from ..combat import Failed, contest, cost_of, defend, note_flanking, opponents, proceed, use_options, waits
from ..combat.free import Attempt, Opening, finish, make_free, permitted
from ..combat.melee import Attack, attack_cost, make_attack
from ..combat.procedure import deal_damage, meet_armour, roll_attack, roll_damage
from ..combat.wielding import held_weapons, melee_weapon, wield
from ..engine import ActionCost, Active, Book, Feature, Offers, profile, roll_dice, score, stack, value
from ..engine.situation import Blow, Situation
from ..equipment import Weapon
from ..health import free_hands, movement, usable, whole_parts
from ..hooks.health import Lose
from ..magic.harm import strike
from ..magic.procedure import conclude
from ..state import PART_TAGS, Game, GameTable, Metres, Person, Stat, stat_modifier

_RULE = "npc.defaults"


class CreatureAttack(Weapon, frozen=True, kw_only=True):
    """A claw, a bite, a breath, or a missile that never runs out."""

    limb: Literal["arm", "leg", "head"]
    mode: Literal["unarmed", "melee", "ranged", "held"] = "unarmed"
    """`held` is a STR contest with a victim whom it holds by a part, and makes no attack roll."""
    range: Metres = 0
    """A melee attack that has one is thrown at whatever is out of reach."""
    aim_stat: Stat | None = None
    """Its modifier adds to a ranged attack roll."""
    actions: ActionCost = 1
    all_parts: bool = False
    """Of a ranged attack."""
    plus_movement: bool = False


ATTACKS = Book("creature-attack", CreatureAttack)


def _limbs(campaign: Game, person: Person, entry: CreatureAttack, limb: str | None) -> tuple[str, ...]:
    able = free_hands(campaign, person) if entry.limb == "arm" else usable(campaign, person, entry.limb)
    return tuple([each for each in able if limb in (None, each)][:1])


def _armed(campaign: Game, person: Person, id: str, limb: str | None, ranged: bool) -> Situation:
    entry = ATTACKS.get(campaign, id)
    if ranged:
        tags: set[str] = {"ranged", "other", *(tag for tag in entry.tags if tag not in ("blunt", "piercing"))}
    else:
        tags = {"melee", *entry.tags, *["unarmed"] * (entry.mode != "melee")}
    extras = [Active("weapon", id, entry)]
    if entry.plus_movement:
        extras.append(Active("attack", "movement", Feature(adds={"damage": movement(campaign, person)})))
    if ranged and entry.aim_stat:
        acc = stat_modifier(value(campaign, person, entry.aim_stat))
        extras.append(Active("attack", entry.aim_stat, Feature(adds={"acc": acc})))
    if entry.actions != 1:
        extras.append(Active("attack", id, Feature(adds={"action-cost": entry.actions - 1})))
    limbs = _limbs(campaign, person, entry, limb)
    return Situation(campaign, person, frozenset(("attack", *tags)), limbs, id, tuple(extras))


def _wield(table: GameTable, id: str, ranged: bool, attack: Attack) -> tuple[Situation, Weapon]:
    person, entry = table.campaign.characters[attack.attacker], ATTACKS.get(table.campaign, id)
    armed = _armed(table.campaign, person, id, attack.limb, ranged)
    if not armed.parts:
        table.forbid(f"{person.name} has no free, usable {spoken(attack.limb or entry.limb)}.", _RULE)
    return armed, entry


def _one_blow(table: GameTable, attack: Attack, id: str, ranged: bool) -> Blow:
    if attack.attack_type != "normal" or attack.mode:
        raise Refusal(f"The {spoken(id)} is always a normal attack.", _RULE)
    attack.each_roll(table, 1)
    blow = attack.blow(_wield(table, id, ranged, attack)[0])
    attack.validate(table, blow)
    return blow


def _from_afar(table: GameTable, attack: Attack, id: str, entry: CreatureAttack) -> None:
    if attack.distance is None:
        raise Refusal(f"The {spoken(id)} needs a `distance`, in metres.", "combat.inputs")
    if entry.all_parts and (attack.part or attack.at_cover):
        raise Refusal(f"The {spoken(id)} strikes all parts, and cannot be aimed.", "npc.many-parts")
    blow = _one_blow(table, attack, id, ranged=True)
    if attack.distance > entry.range:
        table.forbid(f"The {spoken(id)} reaches {entry.range} m, not {attack.distance}.", _RULE)
    if not entry.all_parts:
        make_attack(table, [blow], 1)
        return
    blow.partless, cost = True, attack_cost(table, [blow], 1)
    if not waits(table, [blow]) and proceed(table, blow.attacker, cost):
        _engulf(table, blow)
        finish(table, [blow])


def _engulf(table: GameTable, blow: Blow) -> None:
    """One roll for all parts, as a spell makes it. A critical hit adds to the torso alone."""
    person, victim = blow.attacker.person, blow.defender.person
    use_options(table, blow)
    note_flanking(table, blow)
    defend(table, blow)
    roll_attack(table, blow)
    unhurt = profile(table.campaign, victim)
    if blow.landed:
        amount = roll_dice(table, person, "damage", stack(blow.attacker, "damage"), "npc.many-parts")
        amount.halvings += ["graze"] * (blow.outcome == "graze")
        hp, crit = amount.resolve(0), score(table, person, blow.crit_stat) * (blow.outcome == "crit")
        for part in whole_parts(table.campaign, victim):
            if victim.alive:
                strike(table, blow.attacker, blow.defender, part, {"hp": hp + crit * (part == "torso")})
    conclude(table, blow, unhurt)


def _at_the_held(table: GameTable, attack: Attack, id: str) -> None:
    blow = _one_blow(table, attack, id, ranged=False)
    person, victim = blow.attacker.person, blow.defender.person
    part = next((h.part for h in person.melee.holds if h.held == victim.id and h.part and not h.hands), None)
    if part is None or part not in whole_parts(table.campaign, victim):
        raise Refusal(f"{person.name} does not have {victim.name} in its jaws.", "npc.jaws")
    if attack.part not in (None, part):
        raise Refusal(f"The {spoken(id)} goes to the bitten part. Leave `part` out.", "npc.jaws")
    if not proceed(table, blow.attacker, cost_of(table, blow.attacker, 1)):
        return
    if contest(table, person, victim, "str", "npc.jaws") <= 0:
        table.emit(Failed(person.id, victim.id, spoken(id), rule="npc.jaws"))
        return
    blow.part, blow.defender.parts, blow.outcome = part, (part,), "hit"
    blow.tag("hit", *PART_TAGS[part])
    roll_damage(table, blow)
    meet_armour(table, blow)
    deal_damage(table, blow)


def natural_attack(table: GameTable, attack: Attack) -> bool:
    """With no `weapon` named and none in hand, a creature makes its first attack."""
    person = table.campaign.characters[attack.attacker]
    own = person.creature.attacks
    if not own or (attack.weapon not in own if attack.weapon else person.inventory.held):
        return False
    id = attack.weapon or own[0]
    entry = ATTACKS.get(table.campaign, id)
    if entry.mode == "held":
        _at_the_held(table, attack, id)
    elif entry.mode == "ranged" or (entry.range and (attack.distance or 0) > entry.reach):
        _from_afar(table, attack, id, entry)
    else:
        attack.melee(table, partial(_wield, table, id, False))
    return True


def free_natural_attack(table: GameTable, opening: Opening, id: str) -> Attempt | None:
    if id not in opening.attacker.creature.attacks:
        return None
    entry = ATTACKS.get(table.campaign, id)
    near = opening.engaged or opening.distance <= entry.reach
    if entry.mode == "held" or entry.all_parts or entry.actions > 1:
        return None
    if not near and opening.distance > entry.range:
        return None
    ranged = entry.mode == "ranged" or not near
    blow = opening.blow(_armed(table.campaign, opening.attacker, id, None, ranged))
    return partial(make_free, table, blow) if blow.attacker.parts and permitted(blow) else None


class ManaAttack(Attack, tag="mana-attack"):
    """A melee attack with a weapon that turns `mana` into damage. It is spent before the first roll."""

    mana: Annotated[int, Meta(ge=10, le=10_000, multiple_of=10)] = 10

    def decide(self, table: GameTable) -> None:
        person = table.campaign.characters[self.attacker]
        id = self.weapon or next(iter(held_weapons(table.campaign, person)), "punch")
        if not (rate := stack(wield(table, person, id, self.limb)[0], "damage-per-ten-mana").total):
            raise Refusal(f"The {spoken(id)} has no use for mana. Use `attack`.", _RULE).at("weapon")
        if self.mana > person.bars.get("mana", 0):
            raise Refusal(f"{person.name} has less than {self.mana} mana.", "mana.pay")
        table.conceal_command(person.numbers_seen_by)
        payment = Lose("mana", self.mana, rule="mana.pay", at="acting")
        charge = [
            Active("attack", "mana", Feature(adds={"damage": rate * self.mana // 10}, effects=(payment,)))
        ]

        def wielded(roll: Attack) -> tuple[Situation, Weapon]:
            armed, weapon = wield(table, person, id, roll.limb)
            armed.extras += (charge.pop(),) if charge else ()
            return armed, weapon

        self.melee(table, wielded)


def offers(campaign: Game, fight: Fight, person: Person) -> Offers:
    if person.creature.block is None:
        return
    weapons = {id: melee_weapon(campaign, id) for id in held_weapons(campaign, person)}
    charged = [id for id, weapon in weapons.items() if weapon and "damage-per-ten-mana" in weapon.slots]
    for target in opponents(campaign, fight, person):
        yield from (ManaAttack(person.id, target, weapon=id) for id in charged)
        for id in person.creature.attacks:
            entry = ATTACKS.get(campaign, id)
            if entry.mode != "ranged":
                yield Attack(person.id, target, weapon=id)
            if entry.range:
                yield Attack(person.id, target, weapon=id, distance=entry.range // 2)
