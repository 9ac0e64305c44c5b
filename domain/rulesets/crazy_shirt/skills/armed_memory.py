"""Attacks that build on earlier ones: the last blows, a run of hacks, and opponents kept in mind."""

from typing import Literal

from domain.core import CharacterEvent, CharacterId, Id, SheetEvent, Weight
from ..engine import Active, Hook, Positive, Predicate, Situation
from ..state import Game, GameTable, LastBlow, Person, fighting


class BlowNoted(SheetEvent, tag="blow-noted"):
    """A character's next action can build on this hit or miss."""

    target: CharacterId
    weapon: str
    part: str
    hit: bool
    stab: bool = False

    weight = Weight.ROUTINE
    says = "{character} can build on {hit:hitting|missing} {target}"

    @property
    def blow(self) -> LastBlow:
        return LastBlow(self.target, self.weapon, self.part, self.hit, self.stab)

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].fencing.last += (self.blow,)


class BlowsForgotten(SheetEvent, tag="blows-forgotten"):
    """The moment to build on a character's last hits, misses or both has passed."""

    only: Literal["hits", "misses"] | None = None

    weight = Weight.ROUTINE
    says = "{character} is done with their last {only:{only}|blows}"

    def apply(self, campaign: Game) -> None:
        fencing = campaign.characters[self.character].fencing
        fencing.last = tuple(b for b in fencing.last if self.only and b.hit != (self.only == "hits"))


class Hacked(CharacterEvent, tag="hacked"):
    """A character's run of hacking strikes grew by one, or is `over`."""

    over: bool = False

    weight = Weight.ROUTINE
    says = "{character} {over:stops hacking|hacks away}"

    def apply(self, campaign: Game) -> None:
        fencing = campaign.characters[self.character].fencing
        fencing.hacks = 0 if self.over else fencing.hacks + 1


class OpponentNoted(SheetEvent, tag="opponent-noted"):
    """A character's `feature` now keeps an opponent in mind."""

    feature: str
    opponent: CharacterId

    weight = Weight.ROUTINE
    says = "{character} has the measure of {opponent} ({feature:spoken})"

    def apply(self, campaign: Game) -> None:
        noted = campaign.characters[self.character].fencing.noted
        noted[self.feature] = (*noted.get(self.feature, ()), self.opponent)


class OpponentForgotten(SheetEvent, tag="opponent-forgotten"):
    """A character's `feature` no longer keeps an opponent in mind, or without one, anybody."""

    feature: str
    opponent: CharacterId | None = None

    weight = Weight.ROUTINE
    says = "{character} no longer has the measure of {opponent:{opponent}|anyone} ({feature:spoken})"

    def apply(self, campaign: Game) -> None:
        noted = campaign.characters[self.character].fencing.noted
        if left := tuple(id for id in noted.pop(self.feature) if self.opponent not in (None, id)):
            noted[self.feature] = left


def _forget_blows(table: GameTable, person: Person) -> None:
    if person.fencing.last:
        table.emit(BlowsForgotten(person.id, rule="skill.free-attack"))


def _stop_hacking(table: GameTable, person: Person) -> None:
    if person.fencing.hacks:
        table.emit(Hacked(person.id, over=True, rule="skill.hacking"))


def forget_last_blows(table: GameTable, situation: Situation) -> None:
    """Only the very next action can build on a blow. Outside a fight, each action is a turn of its own."""
    if "action" in situation.tags and "earned" not in situation.tags:
        person = situation.person
        _forget_blows(table, person)
        if person.fencing.hacks and not fighting(table.campaign, person):
            _stop_hacking(table, person)


def lose_rhythm(table: GameTable, person: Person) -> None:
    if person.fencing.last or person.fencing.hacks:
        _forget_blows(table, person)
        _stop_hacking(table, person)


def forget_opponents(table: GameTable, person: Person) -> None:
    if person.fencing.noted:
        for feature in sorted(person.fencing.noted):
            table.emit(OpponentForgotten(person.id, feature, rule="combat.end"))


class NoteBlow(Hook, frozen=True, tag="note-blow"):
    """Remembers the bearer's hit or miss for their next action. A free attack leads to nothing."""

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        blow, person, tags = situation.blow, situation.person, situation.tags
        if blow and blow.part and "free" not in tags and not tags.isdisjoint(("hit", "miss")):
            aim = (blow.defender.person.id, blow.weapon, blow.part)
            noted = BlowNoted(person.id, *aim, "hit" in tags, "stab" in tags, rule="skill.free-attack")
            if noted.blow not in person.fencing.last:
                table.emit(noted)


class SpendBlows(Hook, frozen=True, tag="spend-blows"):
    """The bearer's last hits, or misses, can be built on no more."""

    only: Literal["hits", "misses"]

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        if situation.person.fencing.last:
            table.emit(BlowsForgotten(situation.person.id, self.only, rule="skill.free-attack"))


class Follows(Predicate, frozen=True, tag="follows"):
    """The last action had a `miss`, a `hit` on this target, or a `stab` just where this attack goes."""

    blow: Literal["hit", "miss", "stab"]
    negate: bool = False

    def holds(self, situation: Situation, active: Active) -> bool:
        blow, fencing = situation.blow, situation.person.fencing
        if blow is None:
            return self.negate
        target = blow.defender.person.id
        if self.blow == "miss":
            found = any(not last.hit for last in fencing.last)
        elif self.blow == "hit":
            found = any(last.hit and last.target == target for last in fencing.last)
        elif blade := fencing.stuck_in_hand(blow.weapon):
            found = (blade.target, blade.part) == (target, blow.part)
        else:
            found = LastBlow(target, blow.weapon, blow.part or "", hit=True, stab=True) in fencing.last
        return found != self.negate


class CountHack(Hook, frozen=True, tag="count-hack"):
    """Adds one to the bearer's run of hacks."""

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        table.emit(Hacked(situation.person.id, rule="skill.hacking"))


class Hack(Predicate, frozen=True, tag="hack"):
    """This is the first hack of the turn, or the second, and so on."""

    number: Positive

    fleeting = True

    def holds(self, situation: Situation, active: Active) -> bool:
        return situation.person.fencing.hacks + 1 == self.number


class Noted(Predicate, frozen=True, tag="noted"):
    """The feature keeps this opponent in mind."""

    negate: bool = False

    def holds(self, situation: Situation, active: Active) -> bool:
        noted = situation.person.fencing.noted.get(active.id, ())
        return situation.other is not None and (situation.other.person.id in noted) != self.negate


class NoteOpponent(Hook, frozen=True, tag="note-opponent"):
    """The feature keeps the opponent in mind until the fight ends."""

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        if situation.other and not Noted().holds(situation, active):
            opponent = situation.other.person.id
            table.emit(OpponentNoted(situation.person.id, active.id, opponent, rule="skill.stacking"))


class ForgetOpponent(Hook, frozen=True, tag="forget-opponent"):
    """The feature forgets the opponent; or another feature, `all_of`, forgets everybody."""

    all_of: Id | None = None

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        person = situation.person
        if self.all_of and self.all_of in person.fencing.noted:
            table.emit(OpponentForgotten(person.id, self.all_of, rule="skill.stacking"))
        elif not self.all_of and situation.other and Noted().holds(situation, active):
            opponent = situation.other.person.id
            table.emit(OpponentForgotten(person.id, active.id, opponent, rule="skill.stacking"))
