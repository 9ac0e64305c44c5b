"""Every d20, and every rolled amount."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from domain.core import Modifier, Names, Rolled, SheetEvent, parse, spoken
from domain.effects.stack import Stack
from domain.fights import with_advantage
from ..state import Game, GameTable, Person
from ..terms import STATS, Stat, stat_modifier
from .moments import fire
from .profiles import FLOORS, base_of, flagged, stack, value
from .situation import Situation, doing

T = TypeVar("T")

MOST_LEVELS = 20

_AS_D20 = (1, 1, 1, 2, 3, 5, 7, 9, 12, 14, 16, 18, 19, 20, 20, 20)
"""`dice.3d6-crit`: for 3 to 18, the d20 natural that lies in the same ranges."""


class CheckFailed(SheetEvent, tag="check-failed"):
    """A check failed with no roll, as a deaf character's hearing check does."""

    purpose: str

    says = "{character} cannot pass the {purpose:spoken} roll"


class RollKept(SheetEvent, tag="roll-kept"):
    """Of several rolls of 3d6, the best stands, or with disadvantage the worst."""

    purpose: str
    total: int
    dc: int | None = None

    @property
    def success(self) -> bool:
        return self.dc is not None and self.total >= self.dc

    def text(self, name: Names) -> str:
        verdict = f" against DC {self.dc}: {'success' if self.success else 'failure'}"
        kept = f"{name(self.character)} keeps {self.total} for {spoken(self.purpose)}"
        return kept if self.dc is None else kept + verdict


def best_natural(campaign: Game) -> int:
    """The most that the dice of a check can show."""
    return 18 if campaign.options.three_d6 else 20


def _halved(acc: Modifier) -> Modifier:
    """`dice.3d6-acc`."""
    if acc.label in STATS or not acc.amount:
        return acc
    size = max(1, abs(acc.amount) // 2)
    return Modifier(acc.label, size if acc.amount > 0 else -size)


def _roll_3d6(
    table: GameTable,
    person: Person,
    purpose: str,
    modifiers: Sequence[Modifier],
    levels: int,
    rule: str | None,
    dc: int | None,
) -> Rolled:
    table.expect(purpose, "3d6")
    rolls = [
        table.roll(purpose, person.id, "3d6", modifiers, dc=None if levels else dc, rule=rule)
        for _ in range(1 + abs(levels))
    ]
    kept = (max if levels > 0 else min)(rolls, key=lambda rolled: rolled.total)
    if levels:
        table.emit(RollKept(person.id, purpose, kept.total, dc, rule="dice.3d6-advantage"))
    return replace(kept, natural=_AS_D20[kept.natural - 3], dc=dc)


def roll_d20(
    table: GameTable,
    situation: Situation,
    purpose: str,
    bonus: Stack,
    rule: str | None,
    dc: int | None = None,
) -> Rolled:
    """Under `dice.3d6`, the `natural` given back is on the d20's scale, so no caller tells the two apart."""
    fire(table, "before-roll", situation)
    levels = max(-MOST_LEVELS, min(MOST_LEVELS, bonus.advantage))
    if table.campaign.options.three_d6 and purpose != "initiative":
        is_acc = purpose == "attack" and "attack" in situation.tags
        modifiers = [_halved(each) for each in bonus.modifiers] if is_acc else bonus.modifiers
        rolled = _roll_3d6(table, situation.person, purpose, modifiers, levels, rule, dc)
    else:
        rolled = table.roll(
            purpose, situation.person.id, with_advantage(20, levels), bonus.modifiers, dc=dc, rule=rule
        )
    situation.natural = rolled.natural
    fire(table, "after-roll", situation)
    return rolled


def checking(table: GameTable, person: Person, stat: Stat, *tags: str) -> Situation:
    return doing(table.campaign, person, "stat-check", stat, *tags)


def check_bonus(situation: Situation, stat: Stat, more: Sequence[Modifier] = (), advantage: int = 0) -> Stack:
    """What a check, save or contest adds. The score is read in the situation, as it may depend on it."""
    score = stack(situation, stat, base_of(situation.person, stat)).resolve(FLOORS.get(stat))
    bonus = stack(situation, "check")
    bonus.modifiers = [Modifier(stat, stat_modifier(score)), *bonus.modifiers, *more]
    bonus.advantage += advantage
    return bonus


def check(
    table: GameTable,
    situation: Situation,
    stat: Stat,
    dc: int,
    purpose: str,
    rule: str | None,
    modifiers: Sequence[Modifier] = (),
    advantage: int = 0,
) -> bool:
    if flagged(situation, "fails-check"):
        table.emit(CheckFailed(situation.person.id, purpose, rule=rule))
        return False
    bonus = check_bonus(situation, stat, modifiers, advantage)
    return roll_d20(table, situation, purpose, bonus, rule, dc).success


def passes(
    table: GameTable, person: Person, stat: Stat, dc: int, purpose: str, rule: str | None, *tags: str
) -> bool:
    """A plain check that a rule calls for."""
    return check(table, checking(table, person, stat, *tags), stat, dc, purpose, rule)


def score(table: GameTable, person: Person, stat: Stat) -> int:
    """A stat used as an amount, so at least 0 (`stat.non-positive`)."""
    return max(0, value(table.campaign, person, stat))


def expect_dice(table: GameTable, purpose: str, amount: Stack) -> None:
    """Refuse a typed face that none of these dice has, before any die is rolled."""
    if sides := [side for dice in amount.dice for side in parse(dice).sides]:
        table.expect(purpose, f"1d{max(*sides, 2)}")


def roll_dice(table: GameTable, person: Person, purpose: str, amount: Stack, rule: str | None) -> Stack:
    """Roll a stack's dice into its modifiers. The first roll shows the flat bonuses."""
    shown = tuple(amount.modifiers)
    for dice in amount.dice:
        rolled = table.roll(purpose, person.id, dice, shown, rule=rule)
        amount.add(dice, rolled.total - sum(modifier.amount for modifier in shown))
        shown = ()
    return amount


def amount_of(table: GameTable, purpose: str, roller: str | None, dice: str | None, rule: str | None) -> int:
    """An entry's amount, which is rolled only if it has dice."""
    parsed = parse(dice or "0")
    return table.roll(purpose, roller, parsed, rule=rule).total if parsed.sides else parsed.flat


def roll_among(table: GameTable, purpose: str, roller: str | None, choices: Sequence[T], rule: str) -> T:
    """One of several by a die. A lone one needs no roll."""
    face = table.roll(purpose, roller, f"1d{len(choices)}", rule=rule).total if len(choices) > 1 else 1
    return choices[face - 1]
