"""Movement actions, and the free attacks that they provoke."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from domain.core import CharacterEvent, CharacterId, CharacterKey, Id, Moot, Refusal, among, spoken, unknown
from domain.fights import require_turn
from ..engine import Active, Book, Feature, Situation, Small, Tag, doing, fire, has
from ..engine.inputs import Arm, Company, Ids, Threat, require_other
from ..growth import refuse_unlearnt
from ..health import can_move, movement, movement_sources, tire
from ..state import Game, GameTable, Metres, Person, fighting
from .actions import Action, cost_of, proceed
from .free import Opening, free_attack, lighting_for
from .holds import part_from_others
from .options import OptionUsed, knows
from .reactions import require_arm
from .terrain import Crossing, Terrain


class MoveEntry(Feature, frozen=True):
    metres: Small = 0
    """Added to the mover's movement."""
    tags: tuple[Tag, ...] = ()
    exposed: bool = False
    """Every threat gets a free attack, not only those engaged."""
    attacks_back: bool = False
    fixed: Small | None = None
    """The metres that it covers, in place of the mover's movement."""
    bonus_action: bool = False
    """It costs no action, and works once a turn."""
    learnt: bool = False


MOVES = Book("move", MoveEntry)


class Moved(CharacterEvent, tag="moved"):
    """A character moved. A `charge` can be the run-up to a jump."""

    kind: str
    metres: int
    charge: bool = False

    says = "{character} moves {metres} m ({kind:spoken})"

    def apply(self, campaign: Game) -> None:
        if any(fight.has_turn(self.character) for fight in campaign.fights.peek()):
            campaign.characters[self.character].turn.charged = self.metres * self.charge


class Halted(CharacterEvent, tag="halted"):
    """A movement action was spent, and the character got nowhere."""

    says = "{character} does not get away"


class Retreated(CharacterEvent, tag="retreated"):
    """A character set about a forced retreat."""

    says = "{character} turns to retreat"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].turn.retreats -= 1


class Moving(Action, kw_only=True):
    """The base of a movement action."""

    engaged_with: Company = ()
    leaves_cover: bool = False
    enters_zones: Annotated[Ids, among("zone")] = ()
    leaves_zones: Annotated[Ids, among("zone")] = ()
    free_attacks: Annotated[dict[CharacterKey, Arm], Meta(description="What each enemy attacks with.")] = {}

    gm_fields = ("free_attacks",)

    def moving(self, table: GameTable, *tags: str) -> Situation:
        campaign, person = table.campaign, table.campaign.characters[self.character]
        for id in self.engaged_with:
            require_other(person, campaign.characters[id])
        for id, arm in self.free_attacks.items():
            require_arm(campaign, arm)
            if id not in (*self.engaged_with, *(threat.character for threat in self.threats)):
                raise Refusal(f"'{id}' is neither in `engaged_with` nor in `threats`.", "move.disengage")
        situation = doing(campaign, person, "move", *tags, *["leaves-cover"] * self.leaves_cover)
        _require_zones(campaign, (*self.enters_zones, *self.leaves_zones))
        situation.enters, situation.leaves = self.enters_zones, self.leaves_zones
        self.watched(table, situation)
        known = {threat.character for threat in self.threats}
        situation.threats += tuple(
            Threat(id, 0) for id in dict.fromkeys(self.engaged_with) if id not in known
        )
        return situation

    def pay(self, table: GameTable, situation: Situation, actions: int = 1) -> int:
        cost = cost_of(table, situation, actions)
        if not can_move(table.campaign, situation.person):
            table.forbid(f"{situation.person.name} cannot move.", "move.speed")
        return cost

    def gets_away(self, table: GameTable, situation: Situation, cost: int, exposed: bool = False) -> bool:
        """Pay, suffer the free attacks, and say whether the move goes ahead (`move.disengage`)."""
        campaign, person = table.campaign, situation.person
        upright, free = not has(campaign, person, "lies-down"), can_move(campaign, person)
        if going := proceed(table, situation, cost):
            for threat in _by_initiative(campaign, situation.threats):
                engaged = threat.character in self.engaged_with
                if (engaged or exposed) and threat.in_sight and threat.character not in situation.reacted:
                    enemy = campaign.characters[threat.character]
                    arm = self.free_attacks.get(enemy.id)
                    opening = Opening(
                        enemy,
                        person,
                        threat.distance,
                        threat.cover,
                        arm,
                        own_cover=threat.their_cover,
                        engaged=engaged,
                        lighting=lighting_for(situation, enemy.id),
                    )
                    free_attack(table, opening)
        floored = upright and has(campaign, person, "lies-down")
        going = going and person.alive and not floored and (can_move(campaign, person) or not free)
        if person.alive and not going:
            table.emit(Halted(person.id, rule="move.disengage"))
        return going


def _require_zones(campaign: Game, labels: tuple[str, ...]) -> None:
    for label in labels:
        watches = (
            (person.id, person.guns.watches.get("suppression")) for person in campaign.characters.peek()
        )
        zones = {id: str(watch.zone) for id, watch in watches if watch}
        if label not in zones.values():
            known = (zone for id, zone in zones.items() if id not in campaign.hidden)
            raise Refusal(unknown("suppression zone", label, known), "suppress.shot")


def _by_initiative(campaign: Game, threats: tuple[Threat, ...]) -> list[Threat]:
    places = {id: place for fight in campaign.fights.peek() for place, id in enumerate(fight.order)}
    return sorted(threats, key=lambda threat: places.get(threat.character, len(places)))


def arrive(table: GameTable, situation: Situation) -> None:
    part_from_others(table, situation.person)
    tire(table, situation.person)
    fire(table, "moved", situation)
    for step in table.campaign.chapters.moves:
        step(table, situation)


def reach_of(campaign: Game, person: Person, entry: MoveEntry) -> int:
    speed = movement_sources(campaign, person, extra=entry.metres)
    if entry.fixed is None:
        return speed.total
    crawl = [speed.total] * has(campaign, person, "crawls")
    return min([entry.fixed, *crawl, *(cap.amount for cap in speed.caps)])


class Move(Moving, tag="move"):
    """Advance, charge, disengage or fall back. One action. One who falls back fighting may `attack_back`."""

    metres: Metres
    kind: Annotated[Id, among("own-move")] = "advance"
    attack_back: CharacterId | None = None
    terrain: Terrain = "flat"
    terrain_metres: Annotated[Metres, Meta(description="How many of the metres are on it.")] | None = None
    careful: bool = False
    hazard: (
        Annotated[Id, among("hazard"), Meta(description="What a slip on deadly terrain leads into.")] | None
    ) = None
    drop: Annotated[Metres, Meta(description="How far a slip on deadly terrain falls.")] | None = None

    def decide(self, table: GameTable) -> None:
        campaign, entry = table.campaign, MOVES.get(table.campaign, self.kind)
        situation = self.moving(table, *entry.tags)
        person, situation.extras = situation.person, (Active("move", self.kind, entry),)
        back = next((threat for threat in situation.threats if threat.character == self.attack_back), None)
        if self.attack_back and not (back and entry.attacks_back):
            raise Refusal(
                "`attack_back` names one of the threats, when falling back fighting.", "move.fall-back"
            )
        if entry.learnt and not knows(situation, self.kind):
            refuse_unlearnt(table, person, self.kind)
        if entry.bonus_action and self.kind in person.turn.marks:
            table.forbid(
                f"{person.name} has used {spoken(self.kind)} this turn already.", "skill.bonus-action"
            )
        cost = self.pay(table, situation, 0 if entry.bonus_action else 1)
        if entry.metres < 0 and movement(campaign, person) <= -entry.metres:
            table.forbid(f"{person.name} needs movement above {-entry.metres} m for that.", "move.fall-back")
        if self.metres > (most := reach_of(campaign, person, entry)):
            table.forbid(f"{person.name} can cover {most} m that way, not {self.metres}.", "move.speed")
        if entry.bonus_action and fighting(campaign, person):
            table.emit(OptionUsed(person.id, self.kind, spent=True, rule="skill.bonus-action"))
        ground = Crossing(
            self.metres, self.terrain, self.terrain_metres, self.careful, self.hazard, self.drop
        )
        ground.validate(table, situation, most)
        going = self.gets_away(table, situation, cost, entry.exposed)
        if back:
            enemy, engaged = campaign.characters[back.character], back.character in self.engaged_with
            arm = "any" if person.reactions.counter == "none" else person.reactions.counter
            opening = Opening(person, enemy, back.distance, back.their_cover, arm, tags=("counter",))
            free_attack(table, replace(opening, engaged=engaged, lighting=lighting_for(situation, enemy.id)))
        if going:
            left = reach_of(campaign, person, entry)
            metres = ground.cross(table, person, self.metres if left >= most else min(self.metres, left))
            table.emit(Moved(person.id, self.kind, metres, "charge" in entry.tags, rule="move.speed"))
            ground.land(table, person)
            arrive(table, situation)


class Retreat(Moving, tag="retreat"):
    """Make a forced retreat, whose action is paid already. Ending the turn makes it with no inputs."""

    def decide(self, table: GameTable) -> None:
        situation = self.moving(table, "retreat")
        person = situation.person
        if not person.turn.retreats:
            raise Moot(f"{person.name} is not forced to retreat. Use `move`.", "lucidity.shaken")
        require_turn(table, person, "turn.actions")
        self.make(table, situation)

    def make(self, table: GameTable, situation: Situation) -> None:
        person = situation.person
        table.emit(Retreated(person.id, rule="lucidity.shaken"))
        situation.tags |= {"action"}
        if not can_move(table.campaign, person):
            table.emit(Halted(person.id, rule="lucidity.shaken"))
        elif self.gets_away(table, situation, 0):
            arrive(table, situation)


def finish_retreats(table: GameTable, person: Person) -> None:
    for _ in range(person.turn.retreats):
        Retreat(person.id).make(table, doing(table.campaign, person, "move", "retreat"))
