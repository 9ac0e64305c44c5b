"""Hooks for the gun tree, and for gun stances."""

from typing import Literal

from msgspec.structs import replace

from domain.core import CharacterEvent, CharacterId, Id, Names
from ..combat import Opening, free_attack, lighting_for, still_able
from ..engine import Active, Blow, Hook, Situation, amount_of, fire
from ..equipment import Fired, held_guns
from ..state import GameTable
from .handling import take_stance
from .reaction import as_circumstance, beats
from .watches import end_broken_watches, end_watches

Way = Literal["towards", "away", "over"]


class Tumbled(CharacterEvent, tag="tumbled"):
    """A shooter moved as part of a shot: `metres` towards or away from the target, or over it."""

    target: CharacterId
    way: Way
    metres: int = 0

    def text(self, name: Names) -> str:
        how = {"towards": f"slides {self.metres} m towards", "away": f"flips {self.metres} m away from"}
        return f"{name(self.character)} {how.get(self.way, 'flips over')} {name(self.target)}"


class TakeStance(Hook, frozen=True, tag="gun-stance"):
    """Puts the bearer in a gun stance."""

    stance: Id

    refers_to = {"stance": "gun-stance"}

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        take_stance(table, situation.person, self.stance)


class InBlow(Hook, frozen=True):
    """A hook that means something only within an attack."""

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        if situation.blow:
            self.run_in(table, situation.blow)

    def run_in(self, table: GameTable, blow: Blow) -> None:
        raise NotImplementedError


class Tumble(InBlow, frozen=True, tag="tumble"):
    """Moves the shooter, which breaks what moving breaks."""

    way: Way
    dice: str = "0"

    rolls = ("dice",)

    def run_in(self, table: GameTable, blow: Blow) -> None:
        person = blow.attacker.person
        if not still_able(blow.attacker):
            return
        metres = max(0, amount_of(table, "trick", person.id, self.dice, None))
        if self.way == "towards":
            metres = min(metres, blow.distance)
            blow.distance -= metres
        table.emit(Tumbled(person.id, blow.defender.person.id, self.way, metres, rule="skill.gun-options"))
        end_watches(table, person)
        fire(table, "moved", Situation(table.campaign, person))


class Provoke(InBlow, frozen=True, tag="provoke-attacks"):
    """The target, and the adjacent enemies among `threats`, each get a free attack on the shooter."""

    def run_in(self, table: GameTable, blow: Blow) -> None:
        adjacent = (threat.character for threat in blow.attacker.threats if not threat.distance)
        for id in dict.fromkeys((blow.defender.person.id, *adjacent)):
            free_attack(table, Opening(table.campaign.characters[id], blow.attacker.person))


class Stunt(InBlow, frozen=True, tag="stunt"):
    """A DEX check against the target's PER. Failure loses the shot, and gives a free attack."""

    def run_in(self, table: GameTable, blow: Blow) -> None:
        person, target = blow.attacker.person, blow.defender.person
        if not beats(table, person, target, "per", "trick", "skill.contest"):
            blow.attacker.stopped = True
            lighting = lighting_for(blow.attacker, target.id)
            free_attack(table, Opening(target, person, blow.distance, blow.own_cover, lighting=lighting))


class ShootFirst(InBlow, frozen=True, tag="shoot-first"):
    """The target fires one shot at the limb that attacks it. A hit cancels the attack."""

    def run_in(self, table: GameTable, blow: Blow) -> None:
        campaign, person, enemy = table.campaign, blow.defender.person, blow.attacker.person
        part = next((part for part in blow.attacker.parts if part in enemy.body.parts), None)
        if firearm := next((each for each in held_guns(campaign, person) if each.can_fire), None):
            extras, tags = as_circumstance(campaign, "reflex-shot"), ("one-shot", "no-mode", "reflex")
            opening = Opening(person, enemy, blow.distance, "none", firearm.id, extras, tags, part=part)
            shot = free_attack(table, replace(opening, lighting=lighting_for(blow.attacker, person.id)))
            if (shot and shot.outcome in ("hit", "crit")) or not still_able(blow.attacker):
                blow.foiled = "blocked"


class Deflect(InBlow, frozen=True, tag="deflect-bullet"):
    """The target fires a round, and makes a DEX check against the shooter's PER in place of its EV."""

    def run_in(self, table: GameTable, blow: Blow) -> None:
        person = blow.defender.person
        if firearm := next((each for each in held_guns(table.campaign, person) if each.can_fire), None):
            table.emit(Fired(person.id, firearm.id, firearm.copy, 1, rule="skill.defence"))
            end_broken_watches(table, person)
            if beats(table, person, blow.attacker.person, "per", "trick", "skill.contest"):
                blow.foiled = "blocked"
            else:
                blow.automatic = True
