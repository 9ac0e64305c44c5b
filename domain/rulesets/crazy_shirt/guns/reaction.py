"""Reaction shots, and how a character likes to make them."""

from functools import partial
from typing import Annotated

from msgspec.structs import asdict, replace

from domain.core import Look, Names, OwnCommand, Present, SheetEvent, spoken
from domain.core.fields import among
from ..combat import CIRCUMSTANCES, Attempt, Opening, permitted, proceed
from ..engine import Active, Blow, check_bonus, checking, roll_d20, value
from ..equipment import BurstDie, Mode, held_guns
from ..health import tire, whole_parts
from ..state import Game, GameTable, Habits, Part, Person, Stat
from .ballistics import Shot, armed_with, modes_of, one_shot_mode

_USUAL = Habits()


def habits(person: Person) -> Habits:
    return person.guns.habits or _USUAL


class GunReactionsSet(SheetEvent, tag="gun-reactions-set"):
    """How a character makes reaction shots changed."""

    habits: Habits

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].guns.habits = None if self.habits == _USUAL else self.habits

    def text(self, name: Names) -> str:
        chosen = self.habits
        aim = f"the {spoken(chosen.part)}" if chosen.part else "any part"
        shots = f"{spoken(chosen.mode or 'plain')} shots at {aim}"
        more = ", tries quick draws" * chosen.quick_draw + ", shoots on instinct" * chosen.instinct
        return f"{name(self.character)} reacts with {shots}{more}"


class SetGunReactions(OwnCommand, tag="set-gun-reactions"):
    """Set how a character makes reaction shots. What is left out goes back to its default."""

    mode: Mode | None = None
    part: Annotated[Part, among("target-part")] | None = None
    burst_die: BurstDie = 6
    quick_draw: bool = False
    instinct: bool = False

    subject = ("character",)

    @classmethod
    def present(cls, look: Look[Game]) -> Present:
        return Present(asdict(habits(look.campaign.characters[look.character])), whole=True)

    def play(self, table: GameTable, person: Person) -> None:
        table.conceal_command(person.numbers_seen_by)
        chosen = Habits(self.mode, self.part, self.burst_die)
        chosen = replace(chosen, quick_draw=self.quick_draw, instinct=self.instinct)
        if chosen != habits(person):
            table.emit(GunReactionsSet(person.id, chosen, rule="gun.reaction"))


def as_circumstance(campaign: Game, circumstance: str) -> tuple[Active, ...]:
    return (Active(CIRCUMSTANCES.kind, circumstance, CIRCUMSTANCES.get(campaign, circumstance)),)


def beats(table: GameTable, person: Person, other: Person, stat: Stat, purpose: str, rule: str) -> bool:
    """A DEX check against another's score, which is not recorded as the DC, as it may be a hidden number."""
    situation = checking(table, person, "dex", purpose)
    rolled = roll_d20(table, situation, purpose, check_bonus(situation, "dex"), rule)
    return rolled.total >= value(table.campaign, other, stat)


def _make(table: GameTable, shot: Shot) -> Blow | None:
    if not proceed(table, shot.blow.attacker, 0) or not shot.firearm.can_fire:
        return None
    shot.fire(table)
    tire(table, shot.firearm.person)
    return shot.blow


def free_shot(table: GameTable, opening: Opening, id: str) -> Attempt | None:
    """`gun.reaction`."""
    campaign, person = table.campaign, opening.attacker
    firearm = next((each for each in held_guns(campaign, person) if each.id == id and each.can_fire), None)
    if firearm is None:
        return None
    chosen, modes = habits(person), modes_of(campaign, firearm)
    mode = chosen.mode if chosen.mode in modes else modes[0]
    if "one-shot" in opening.tags:
        mode = one_shot_mode(firearm)
    elif "snapshot" in opening.tags and (mode := "snapshot") not in modes:
        return None
    blow = opening.blow(armed_with(campaign, firearm, mode, "reaction-shot"))
    if blow.part is None and chosen.part in whole_parts(campaign, opening.target):
        blow.part = chosen.part
    return partial(_make, table, Shot(blow, firearm, mode, chosen.burst_die)) if permitted(blow) else None
