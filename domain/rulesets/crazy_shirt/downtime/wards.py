"""Warding signs. Only the attempt is public. The rest would betray a curse (`ward.secret`)."""

from typing import Annotated

from domain.campaign import require_present
from domain.core import CharacterEvent, CharacterId, Command, Countdown, Id, Names, Table, Weight, among
from domain.dice.source import TABLE, Dice, Die
from ..engine import Timers, passes
from ..health import alter
from ..state import Game, GameTable, Person
from .catching_up import kept_warded, lives_apart
from .curses import CURSES

SIGNS = 10


class WardTried(CharacterEvent, tag="ward-tried"):
    """A character used their try at a warding sign for the day."""

    target: CharacterId

    weight = Weight.ROUTINE

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].daily.mark("ward-tried")

    def text(self, name: Names) -> str:
        return f"{name(self.character)} makes a warding sign" + (
            "" if self.target == self.character else f" on {name(self.target)}"
        )


class Warded(CharacterEvent, tag="warded"):
    """A character received the day's sign, which counts against `curse` if they bear one."""

    curse: str | None = None
    earlier: bool = False
    """It was made on a missed day that its maker caught up on, not today."""

    weight = Weight.ROUTINE
    says = "{character} is warded{curse: against {curse:spoken}|}"

    def apply(self, campaign: Game) -> None:
        person = campaign.characters[self.character]
        if not self.earlier:
            person.daily.marks.append("warded")
        if self.curse:
            person.curses.borne[self.curse] += 1


class CurseLifted(CharacterEvent, tag="curse-lifted"):
    """A curse ended, with all its effects."""

    curse: str

    weight = Weight.OUTCOME
    alarm = "cure"
    says = "The curse of {curse:spoken} lifts from {character}"

    def apply(self, campaign: Game) -> None:
        curses = campaign.characters[self.character].changed().curses
        del curses.borne[self.curse]
        curses.forgotten.pop(self.curse, None)


def _sign_holds(table: GameTable, maker: Person) -> bool:
    return passes(table, maker, "int", 15, "ward", "ward.sign")


def _any_face(key: str, sides: int, secret: bool) -> Die:
    return Die(key, 1, TABLE)


def make_sign(table: GameTable, maker: Person, target: Person, named: str | None = None) -> None:
    table.emit(WardTried(maker.id, target.id, rule="ward.sign"))
    borne = target.curses.borne
    with table.secretly(target.owners):
        if borne and not _sign_holds(table, maker):
            return
        earlier = lives_apart(table, target)
        if kept_warded(table.campaign, target, but=maker) if earlier else "warded" in target.daily.marks:
            return
        curse = named if named in borne else next(iter(borne), None)
        table.emit(Warded(target.id, curse, earlier, rule="ward.sign"))
        if curse and borne[curse] >= SIGNS:
            alter(table, target, CurseLifted(target.id, curse, rule="ward.lift"))


def ward_timers(campaign: Game, person: Person) -> Timers:
    for curse, signs in person.curses.borne.items():
        if signs:
            yield Countdown("ward", person.id, curse, signs, SIGNS, due_day=None, seen_by=person.owners)


def ward_by_routine(table: GameTable, maker: Person) -> None:
    id = maker.routine.ward
    if id and "ward-tried" not in maker.daily.marks and id in table.campaign.present:
        make_sign(table, maker, table.campaign.characters[id])


class MakeWard(Command, tag="make-ward"):
    """Make the day's warding sign. It counts against the `curse` named, if borne, or else the oldest."""

    maker: CharacterId
    target: CharacterId
    curse: Annotated[Id, among("curse")] | None = None

    who = "owner"
    purposes = {"ward": 20}

    def decide(self, table: GameTable) -> None:
        maker, target = table.campaign.characters[self.maker], table.campaign.characters[self.target]
        if self.curse:
            CURSES.get(table.campaign, self.curse)
        require_present(table, maker)
        require_present(table, target)
        if "ward-tried" in maker.daily.marks:
            table.forbid(f"{maker.name} has already tried a warding sign today.", "ward.sign")
        if self.dice and table.hindsight is None:
            # Always check typed dice: refusing them only when there is a curse would give it away.
            trial = Table(table.ruleset, table.campaign.fork(), Dice(_any_face, self.typed), table.stem, {})
            _sign_holds(trial, trial.campaign.characters[maker.id])
        if self.curse or self.dice:
            table.conceal_command(maker.owners)
        make_sign(table, maker, target, self.curse)
