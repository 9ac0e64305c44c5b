"""Spells that last (`cast.duration`), and their damage a turn (`cast.over-time`)."""

from math import prod
from typing import Literal

from msgspec.structs import replace

from domain.effects.feature import Active, Modify, Positive
from ..engine import Hook, Hooks, Moment, Situation, amount_of, roll_dice, run_all
from ..health import afflict, relieve, whole_parts, wound
from ..health.parts import PartEvent
from ..state import SECONDS_A_TURN, Bond, Game, GameTable
from .bonds import set_bond
from .frenzy import LashOut
from .spell import Cast, Spell, SpellStep, check_dice


class Reopened(PartEvent, tag="reopened"):
    """A spell made a part bleed that had been stanched."""

    says = "{character}'s {part:spoken} bleeds again"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].body.parts[self.part].stanched = False


class Gnaw(Hook, frozen=True, kw_only=True, tag="gnaw"):
    """Damage a turn, which nothing reduces: one roll, to the feature's part or the torso, and to `bars`."""

    hp: str
    all_parts: bool = False
    bars: tuple[Literal["blood", "lucidity"], ...] = ()
    at: Moment = "turn-damage"

    def __post_init__(self) -> None:
        check_dice(self.hp)

    def pending(self, situation: Situation, active: Active) -> bool:
        effect = situation.person.effect(active.kind, active.id)
        return effect is not None and effect.seconds is not None

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        person = situation.person
        amount = max(0, amount_of(table, "damage", person.id, self.hp, "cast.over-time"))
        bond = person.magic.bonds.get(active.id) if active.kind == "spell" else None
        bonus, times = (bond.bonus, bond.times) if bond else (0, 1)
        if bond:
            set_bond(table, person, active.id, replace(bond, bonus=0))
        first, mundane = active.part or "torso", active.kind != "spell"
        blood, lucidity = (amount * (bar in self.bars) for bar in ("blood", "lucidity"))
        for part in whole_parts(table.campaign, person):
            if part == first and person.alive:
                hp = max(0, amount + bonus) * times
                wound(
                    table, person, part, hp, "cast.over-time", blood=blood, lucidity=lucidity, mundane=mundane
                )
            elif self.all_parts and person.alive:
                wound(table, person, part, amount * times, "cast.over-time", mundane=mundane)


class Linger(SpellStep, frozen=True, tag="linger"):
    """Leaves the spell's effects on the target, afresh: for `turns`, `minutes`, or until they end it."""

    turns: str | None = None
    minutes: Positive | None = None
    flight: str | None = None
    """The metres of one flight that it gives."""

    def __post_init__(self) -> None:
        check_dice(self.turns, self.flight)

    def reads(self, spell: Spell) -> tuple[str, ...]:
        return ("nearby",) if any(isinstance(effect, LashOut) for effect in spell.effects) else ()

    def check(self, table: GameTable, cast: Cast) -> None:
        for effect in cast.spell.effects:
            if isinstance(effect, LashOut):
                effect.check(table, cast.target, cast.orders.nearby)

    def run(self, table: GameTable, cast: Cast) -> None:
        id = cast.orders.spell
        for person in cast.fully_affected:
            seconds = self._seconds(table, cast)
            relieve(table, person, "spell", id, "cast.duration")
            set_bond(table, person, id, self._bond(table, cast))
            afflict(table, person, "spell", id, "cast.duration", seconds, part=cast.part)
            bleeds = any(isinstance(e, Modify) and e.target == "bleeding" for e in cast.spell.effects)
            if bleeds and cast.part in person.body.parts and person.body.parts[cast.part].stanched:
                table.emit(Reopened(person.id, cast.part, rule="cast.over-time"))

    def _seconds(self, table: GameTable, cast: Cast) -> int | None:
        if self.minutes:
            return 60 * (self.minutes + (cast.spell.extra.minutes * cast.tens if cast.spell.extra else 0))
        return max(1, cast.roll(table, "turns", self.turns)) * SECONDS_A_TURN if self.turns else None

    def _bond(self, table: GameTable, cast: Cast) -> Bond:
        bond = Bond(cast.caster.id)
        if self.flight:
            bond = replace(bond, flight=cast.roll(table, "metres", self.flight))
        if self.reads(cast.spell):
            bond = replace(bond, nearby=cast.orders.nearby, distance=cast.orders.distance or 0)
        if any(isinstance(effect, Gnaw) for effect in cast.spell.effects):
            bond = replace(bond, times=prod(factor.amount for factor in cast.factors))
            if cast.bonus:
                bonus, cast.bonus = roll_dice(table, cast.caster, "damage", cast.bonus, "cast.bonus"), None
                bond = replace(bond, bonus=bonus.total)
        return bond


class Inflict(SpellStep, frozen=True, tag="inflict"):
    """Runs hooks on the target, such as `afflict`."""

    hooks: Hooks

    runs = ("hooks",)

    def run(self, table: GameTable, cast: Cast) -> None:
        for person in cast.fully_affected:
            blow = cast.blows.get(person.id)
            situation = blow.defender if blow else Situation(table.campaign, person, other=cast.situation)
            run_all(table, self.hooks, situation, Active("spell", cast.orders.spell, cast.spell))
