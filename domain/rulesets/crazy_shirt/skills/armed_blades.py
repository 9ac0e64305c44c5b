"""`skill.twisting`: a blade that is twisted sticks until it is pulled out."""

from typing import Annotated

from msgspec.structs import replace

from domain.core import CharacterEvent, CharacterId, Id, Moot, Weight, among, spoken
from ..combat import CIRCUMSTANCES, Action
from ..engine import Active, Actives, Hook, Predicate, Profile, Situation, passes
from ..equipment import release, take_up
from ..gear.giving import PickedUp
from ..health import free_hands
from ..state import Game, GameTable, Person, StuckBlade

_RULE = "skill.twisting"
PULL_DC = 13


class BladeEvent(CharacterEvent):
    target: CharacterId
    weapon: str

    def take(self, campaign: Game, held: bool) -> StuckBlade | None:
        """Remove its record."""
        fencing, key = campaign.characters[self.character].changed().fencing, (self.target, self.weapon, held)
        blade = next((b for b in fencing.stuck if (b.target, b.weapon, b.held) == key), None)
        fencing.stuck = tuple(other for other in fencing.stuck if other is not blade)
        return blade


class BladeTwisted(BladeEvent, tag="blade-twisted"):
    """A blade was twisted once more, and is stuck in the target."""

    part: str

    weight = Weight.NOTABLE
    says = "{character}'s {weapon:spoken} is twisted fast in {target}'s {part:spoken}"

    def apply(self, campaign: Game) -> None:
        twists = old.twists + 1 if (old := self.take(campaign, held=True)) else 1
        blade = StuckBlade(self.target, self.weapon, self.part, twists)
        campaign.characters[self.character].fencing.stuck += (blade,)


class BladeLeft(BladeEvent, tag="blade-left"):
    """A stuck blade left its owner's hand, and stays in the target."""

    weight = Weight.NOTABLE
    says = "{character}'s {weapon:spoken} stays in {target}"

    def apply(self, campaign: Game) -> None:
        if blade := self.take(campaign, held=True):
            campaign.characters[self.character].fencing.stuck += (replace(blade, held=False),)


class BladeFreed(BladeEvent, tag="blade-freed"):
    """A stuck blade came out. Its owner `held` it, or had left it in the target."""

    held: bool = True

    weight = Weight.OUTCOME
    says = "{character}'s {weapon:spoken} comes out of {target}"

    def apply(self, campaign: Game) -> None:
        self.take(campaign, self.held)


class Twist(Hook, frozen=True, tag="twist"):
    """The weapon sticks in the target, the faster for each twist."""

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        if (blow := situation.blow) and blow.part:
            target = blow.defender.person.id
            table.emit(BladeTwisted(situation.person.id, target, blow.weapon, blow.part, rule=_RULE))


class Stuck(Predicate, frozen=True, tag="stuck"):
    """The thing that is in use, or being taken off the ground, is stuck in someone."""

    def holds(self, situation: Situation, active: Active) -> bool:
        person, item = situation.person, str(situation.item)
        if "attack" in situation.tags:
            return person.fencing.stuck_in_hand(item) is not None
        left = sum(blade.weapon == item and not blade.held for blade in person.fencing.stuck)
        return 0 < person.inventory.dropped.get(item, 0) <= left


def stuck_blades(campaign: Game, person: Person, so_far: Profile) -> Actives:
    if person.fencing.stuck:
        yield Active(CIRCUMSTANCES.kind, "stuck-blade", CIRCUMSTANCES.get(campaign, "stuck-blade"))


def track_blades(table: GameTable, person: Person) -> None:
    """One that is let go stays in the target. One that someone else has taken is out."""
    for blade in person.fencing.stuck:
        if blade.held and person.inventory.grip_of(blade.weapon) is None:
            table.emit(BladeLeft(person.id, blade.target, blade.weapon, rule=_RULE))
        elif not blade.held and blade.weapon not in person.inventory.dropped:
            table.emit(BladeFreed(person.id, blade.target, blade.weapon, held=False, rule=_RULE))


def _leave_blades(table: GameTable, mover: Person) -> None:
    campaign = table.campaign
    blades = [(p.id, blade) for p in campaign.characters.peek() for blade in p.fencing.stuck if blade.held]
    for id, blade in blades:
        owner = campaign.characters[id]
        if mover.id in (id, blade.target) and (grip := owner.inventory.grip_of(blade.weapon)):
            release(table, owner, grip, _RULE, dropped=True)


def after_a_move(table: GameTable, situation: Situation) -> None:
    _leave_blades(table, situation.person)


def after_a_push(table: GameTable, person: Person, what: str) -> None:
    if what == "pushed":
        _leave_blades(table, person)


class PullOut(Action, tag="pull-out"):
    """Pull out a twisted `weapon`, with a STR check against 13 + its twists. One action."""

    weapon: Annotated[Id, among("sheet:item")] | None = None

    purposes = Action.purposes | {"check": 20}

    def play(self, table: GameTable, person: Person) -> None:
        campaign = table.campaign
        blades = [blade for blade in person.fencing.stuck if self.weapon in (None, blade.weapon)]
        if not blades:
            raise Moot(f"{person.name} has no {spoken(self.weapon or 'blade')} stuck in anyone.", _RULE)
        blade = max(blades, key=lambda blade: blade.held)
        if not blade.held and not free_hands(campaign, person):
            table.forbid(f"{person.name} needs a free hand.", _RULE)
        if not self.take(table, 1, "pull-out") or blade not in person.fencing.stuck:
            return
        if passes(table, person, "str", PULL_DC + blade.twists, "check", _RULE):
            table.emit(BladeFreed(person.id, blade.target, blade.weapon, blade.held, rule=_RULE))
            if not blade.held:
                table.emit(PickedUp(person.id, blade.weapon, 1, rule=_RULE))
                take_up(table, person, blade.weapon, _RULE)
