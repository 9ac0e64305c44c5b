"""Free attacks and counters, with any kind of weapon."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from ..engine import Active, Blow, Situation, fire, has, stack
from ..engine.inputs import CLEAR, Cover, Lighting
from ..health import busy_arms
from ..state import GameTable, Person
from .actions import can_owe, objection, owe, proceed
from .aim import aim
from .cover import effective_cover
from .light import makes_out
from .options import declare_free_options
from .procedure import resolve
from .wielding import armed_with, has_strike, limbs_for, melee_weapon

Attempt = Callable[[], Blow | None]
"""Makes a free attack that is known to be possible. It may still be lost on the way."""


class Opening(Struct, frozen=True):
    """A chance of one free attack."""

    attacker: Person
    target: Person
    distance: int = 0
    cover: Cover = "none"
    weapon: str | None = None
    """A weapon or strike, `any` or `none`. By default, the attacker's standing choice."""
    extras: tuple[Active, ...] = ()
    tags: tuple[str, ...] = ()
    own_cover: Cover = "none"
    part: str | None = None
    debt: int = 0
    depth: int = 0
    engaged: bool = False
    """The target is within melee reach, whatever the distance."""
    needs: tuple[str, ...] = ()
    """Tags that the attack must have. If the standing choice lacks them, whatever serves is used."""
    lighting: Lighting = CLEAR

    def blow(self, armed: Situation) -> Blow:
        armed = replace(armed, tags=armed.tags.union(("free", *self.tags)), extras=armed.extras + self.extras)
        blow = aim(armed, self.target, self.distance, self.cover)
        blow.part, blow.own_cover, blow.depth = self.part, self.own_cover, self.depth
        blow.needs, blow.lighting = self.needs, self.lighting
        return blow


def lighting_for(situation: Situation, enemy: str, otherwise: Lighting = CLEAR) -> Lighting:
    """`light.reaction`: the light between one who acts and an enemy who reacts."""
    for threat in situation.threats:
        if threat.character == enemy and threat.light:
            return Lighting(threat.light, threat.obscured)
    blow = situation.blow
    return blow.lighting if blow and blow.lighting != CLEAR else otherwise


def in_sight(table: GameTable, opening: Opening) -> bool:
    return makes_out(table, opening.attacker, opening.target, opening.lighting, opening.distance)


def permitted(blow: Blow) -> bool:
    """Nothing that would refuse this attack on a turn stands in its way."""
    situation = replace(blow.attacker, tags=blow.attacker.tags | {"action"})
    fits = situation.tags.issuperset(blow.needs)
    return fits and busy_arms(situation.person).isdisjoint(situation.parts) and objection(situation) is None


def make_free(table: GameTable, blow: Blow) -> Blow | None:
    if not proceed(table, blow.attacker, 0):
        return None
    resolve(table, blow)
    return blow


def free_melee(table: GameTable, opening: Opening, id: str) -> Attempt | None:
    campaign, person = table.campaign, opening.attacker
    weapon = melee_weapon(campaign, id)
    if weapon is None or (opening.distance > weapon.reach and not opening.engaged):
        return None
    if not has_strike(campaign, person, id):
        return None
    limbs = limbs_for(campaign, person, id)
    blow = opening.blow(armed_with(campaign, person, id, weapon, limbs))
    if not limbs or not permitted(blow) or stack(blow.attacker, "action-cost", 1).resolve() > 1:
        return None
    declare_free_options(blow, person.reactions.free_options)
    return partial(make_free, table, blow)


def _attempts(table: GameTable, opening: Opening, choice: str) -> Iterator[Attempt]:
    held = (grip.item for grip in opening.attacker.inventory.held)
    ids = [] if choice == "any" else [choice]
    if choice == "any" or opening.needs:
        ids += [*held, *opening.attacker.creature.attacks, "punch", "front-kick"]
    for id in ids:
        for maker in table.campaign.chapters.free_attacks:
            if attempt := maker(table, opening, id):
                yield attempt


def way_to_take(table: GameTable, opening: Opening) -> Attempt | None:
    """None if the taker declines or is unable."""
    campaign, person = table.campaign, opening.attacker
    choice = opening.weapon or person.reactions.free_attack
    if (
        choice == "none"
        or person.id not in campaign.present
        or not opening.target.alive
        or has(campaign, person, "no-free-attack")
        or not can_owe(campaign, person, opening.debt)
        or effective_cover(campaign, opening.target, opening.cover) == "full"
    ):
        return None
    return next(_attempts(table, opening, choice), None)


def free_attack(table: GameTable, opening: Opening) -> Blow | None:
    """`attack.free`. Gives None if the taker declines, is unable, or loses the attack."""
    attempt = way_to_take(table, opening)
    return take_opening(table, opening, attempt) if attempt else None


def take_opening(table: GameTable, opening: Opening, attempt: Attempt) -> Blow | None:
    if not in_sight(table, opening):
        return None
    owe(table, opening.attacker, opening.debt)
    if blow := attempt():
        finish(table, [blow])
    return blow


def finish(table: GameTable, blows: Sequence[Blow]) -> None:
    """The end of an attack action: each target may counter once (`defence.counter`)."""
    fire(table, "attack-ends", blows[0].attacker)
    for blow in {blow.defender.person.id: blow for blow in blows if blow.natural}.values():
        attacker, target = blow.attacker.person, blow.defender.person
        choice = blow.counter or target.reactions.counter
        barred = "counter" in blow.attacker.tags or blow.at_cover or attacker.id in target.melee.flankers
        if choice != "none" and not barred and attacker is not target:
            back = Opening(target, attacker, blow.distance, blow.own_cover, choice, tags=("counter",), debt=1)
            lighting = lighting_for(blow.attacker, target.id)
            free_attack(table, replace(back, depth=blow.depth + 1, lighting=lighting))
