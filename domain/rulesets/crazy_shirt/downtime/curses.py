"""Casting a curse, and its taking effect."""

from typing import Annotated

from domain.campaign import MoneyChanged, require_present
from domain.core import CharacterEvent, CharacterId, Command, Countdown, Id, Name, Weight, among
from domain.refusal import Moot, Refusal
from ..engine import Active, Actives, Book, Feature, Hook, Profile, Situation, Timers, fire_own, has, passes
from ..health import alter
from ..state import Game, GameTable, Person
from .catching_up import lives_apart
from .curse_events import CurseDay, CurseStarted, end_casting, in_the_know

SUCCESSES = 7


class Curse(Feature, frozen=True):
    spares_children: bool = False
    names_someone: bool = False


CURSES = Book("curse", Curse)


class Cursed(CharacterEvent, tag="cursed"):
    """A curse took effect. It names no caster."""

    curse: str
    forgets: str | None = None

    weight = Weight.OUTCOME
    alarm = "curse"
    says = "{character} is cursed with {curse:spoken}{forgets:, and forgets {forgets}|}"

    def apply(self, campaign: Game) -> None:
        curses = campaign.characters[self.character].changed().curses
        curses.borne[self.curse] = 0
        if self.forgets:
            curses.forgotten[self.curse] = self.forgets


class CurseFoiled(CharacterEvent, tag="curse-foiled"):
    """A curse came to nothing, because of a warding sign or because it was borne already."""

    curse: str

    weight = Weight.NOTABLE
    says = "A curse of {curse:spoken} has no effect on {character}"


class HalveMoney(Hook, frozen=True, tag="halve-money"):
    """Takes half the bearer's money, the loss rounding down."""

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        if loss := situation.person.money // 2:
            table.emit(MoneyChanged(situation.person.id, -loss, active.id, rule="curse.cast"))


class CastCurse(Command, tag="cast-curse"):
    """Start a curse in secret, spoken or `written`. For `forgetting`, `forgets` names the person."""

    caster: CharacterId
    target: CharacterId
    curse: Annotated[Id, among("curse")]
    forgets: Name | None = None
    written: bool = False

    who = "owner"

    def decide(self, table: GameTable) -> None:
        caster, target = table.campaign.characters[self.caster], table.campaign.characters[self.target]
        curse = CURSES.get(table.campaign, self.curse)
        table.conceal_command(caster.owners)
        if caster.curses.casting:
            raise Refusal(
                f"{caster.name} works on one curse at a time. Use `give-up-curse` first.", "curse.cast"
            )
        if curse.spares_children and has(table.campaign, target, "child"):
            raise Refusal("That curse cannot be cast on a child.", "curse.cast").at("target")
        if self.forgets and not curse.names_someone:
            raise Refusal("That curse makes nobody forget. Leave `forgets` out.", "curse.cast")
        if curse.names_someone and not self.forgets:
            raise Refusal("Name the person whom the target `forgets`.", "curse.cast")
        with table.secretly(caster.owners):
            if not self.written and has(table.campaign, caster, "speechless"):
                table.forbid(f"{caster.name} cannot speak a curse. It must be `written`.", "trait.mute-deaf")
            require_present(table, caster)
            require_present(table, target)
            table.emit(CurseStarted(caster.id, target.id, self.curse, self.forgets, rule="curse.cast"))


class GiveUpCurse(Command, tag="give-up-curse"):
    """Stop working on a curse that has not taken effect."""

    caster: CharacterId

    who = "owner"

    def decide(self, table: GameTable) -> None:
        caster = table.campaign.characters[self.caster]
        table.conceal_command(caster.owners)
        if caster.curses.casting is None:
            raise Moot(f"{caster.name} is not working on a curse.", "curse.cast")
        end_casting(table, caster, "given-up")


def curses_borne(campaign: Game, person: Person, so_far: Profile) -> Actives:
    for id in person.curses.borne:
        yield Active(
            "curse", id, CURSES.get(campaign, id), choice=person.curses.forgotten.get(id), secret=True
        )


def work_curse(table: GameTable, caster: Person) -> None:
    if (casting := caster.curses.casting) is None or table.campaign.characters[casting.target].away:
        return
    if casting.successes < SUCCESSES:
        with table.secretly(in_the_know(caster, casting)):
            success = passes(table, caster, "int", 18, "curse", "curse.cast")
            table.emit(CurseDay(caster.id, casting.curse, success, rule="curse.cast"))
    target = table.campaign.characters[casting.target]
    # A curse that landed while only its caster was caught up would give them away (`curse.secret`).
    if casting.successes < SUCCESSES or lives_apart(table, target):
        return
    end_casting(table, caster, "cast")
    if "warded" in target.daily.marks or casting.curse in target.curses.borne:
        table.emit(CurseFoiled(target.id, casting.curse, rule="ward.block"), ())
        return
    with table.secretly(target.owners):
        alter(table, target, Cursed(target.id, casting.curse, casting.forgets, rule="curse.cast"))
        active = Active("curse", casting.curse, CURSES.get(table.campaign, casting.curse), secret=True)
        fire_own(table, "gained", Situation(table.campaign, target), active)


def curse_timer(campaign: Game, caster: Person) -> Timers:
    if casting := caster.curses.casting:
        yield Countdown(
            "curse",
            caster.id,
            casting.curse,
            casting.successes,
            SUCCESSES,
            due_day=None,
            seen_by=in_the_know(caster, casting),
        )
