"""Typing in a sheet, and changing what was typed."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from domain.campaign import MoneyChanged, NewCharacter
from domain.core import Id, Lacking, Look, Names, Present, Refusal, among, unknown
from domain.core.fields import Spellings
from domain.core.spellings import keeps_spellings
from domain.kit import Edit, OldFeatures, OldThings, Purse, RoutineSet, SheetChange, carry_over
from domain.kit.hit_points.fighter import Activity, Hp, MaxHp, Positive, Rating, Side
from .catalogues import INJURIES, WEAPONS
from .cover import NumberChanged
from .gear import MOST_ITEMS, ItemLost, gain, take_in_hand
from .injuries import Injured, InjuryPatched, InjuryTreated
from .state import STATS, Game, GameTable, Runner, Weapon
from .wounds import STABILISED, ConditionGained, Damaged, watching

SKILLS = dict.fromkeys(("evasion", "first-aid", "paramedic", "perception", "surgery"), 0)
ARMOR = dict.fromkeys(("body", "head", "leg"), 0)
MOST_NAMES = 200
_GROUPS = ("stats", "skills")

Stats = Annotated[dict[Annotated[Id, among("stat", open=True)], Positive], Meta(max_length=MOST_NAMES)]
Skills = Annotated[dict[Annotated[Id, among("skill", open=True)], Rating], Meta(max_length=MOST_NAMES)]
Weapons = Annotated[dict[Id, Weapon | Annotated[Id, among("weapon")]], Meta(max_length=MOST_ITEMS)]
Items = Annotated[tuple[Id, ...], Meta(max_length=MOST_ITEMS)]


class NumbersEntered(SheetChange, tag="numbers-entered"):
    """A character's numbers were typed in. They start at full HP."""

    max_hp: int
    move: int
    stats: dict[str, int]
    skills: dict[str, int]
    armor: dict[str, int]

    def change(self, runner: Runner) -> None:
        runner.hp = runner.max_hp = self.max_hp
        runner.move = self.move
        runner.stats, runner.skills, runner.armor = (
            dict(sorted(numbers.items())) for numbers in (self.stats, self.skills, self.armor)
        )

    def text(self, name: Names) -> str:
        stats = ", ".join(f"{name.of(stat)} {score}" for stat, score in sorted(self.stats.items()))
        return f"{name(self.character)} has {self.max_hp} HP, {stats}"


class TypedSheet(NewCharacter, kw_only=True):
    max_hp: MaxHp
    stats: Stats = {}
    move: Rating = 6
    skills: Skills = {}
    armor: dict[Literal["head", "body", "leg"], Rating] = {}
    weapons: Weapons = {}
    items: Items = ()
    hands: dict[Side, Annotated[Id, among("given-gear")]] = {}
    money_cents: Purse = 0

    def build(self, table: GameTable, character: Runner) -> None:
        if misplaced := {"move", "max-hp"} & self.stats.keys():
            raise Refusal(
                f"`{min(misplaced)}` is a field of its own. Take it out of `stats`.", "sheet.fields"
            )
        stats, skills, armor = STATS | self.stats, SKILLS | self.skills, ARMOR | self.armor
        table.emit(
            NumbersEntered(character.id, self.max_hp, self.move, stats, skills, armor, rule="sheet.fields")
        )
        if self.money_cents:
            table.emit(MoneyChanged(character.id, self.money_cents, "starting-money"))
        with table.secretly(character.numbers_seen_by):
            self.enter_past(table, character)
            _add_gear(table, character, self.weapons, self.items)
            self._fill_hands(table, character)

    def enter_past(self, table: GameTable, runner: Runner) -> None:
        """A new character has none."""

    def _fill_hands(self, table: GameTable, runner: Runner) -> None:
        for hand, item in sorted(self.hands.items()):
            weapon = runner.weapons.get(item)
            if weapon and not weapon.grip:
                raise Refusal(f"'{item}' is an unarmed attack. Leave it out of `hands`.", "sheet.fields")
            two_handed = weapon is not None and weapon.grip == 2
            if len(self.hands) == 2 and two_handed != (len(set(self.hands.values())) == 1):
                detail = "needs both hands" if two_handed else "fills one hand; give a second its own name"
                raise Refusal(f"'{item}' {detail}.", "sheet.fields")
            if item not in runner.gear:
                gain(table, runner, item, None)
            if runner.held_in(hand) != item:
                take_in_hand(table, runner, item, hand)


def _add_gear(table: GameTable, runner: Runner, weapons: Weapons, items: Items) -> None:
    for id, given in sorted(weapons.items()):
        gain(table, runner, id, WEAPONS.get(table.campaign, given) if isinstance(given, str) else given)
    for id in items:
        gain(table, runner, id, None)


class CreateCharacter(TypedSheet, tag="create-character"):
    """Create a character from the finished numbers of their sheet."""


class OldInjury(Struct, frozen=True, omit_defaults=True):
    id: Annotated[Id, among("injury")]
    side: Side | None = None
    state: Literal["open", "patched", "treated"] = "open"


class MoveIn(TypedSheet, tag="move-in", kw_only=True):
    """Enter a veteran as they stand. `move` is the score before any injury's penalty."""

    hp: Hp | None = None
    conditions: tuple[Literal["stabilised"], ...] = ()
    injuries: Annotated[tuple[OldInjury, ...], Meta(max_length=100)] = ()
    activity: Activity = "rest"
    features: OldFeatures = ()
    inventory: OldThings = {}

    who = "gm"

    def enter_past(self, table: GameTable, runner: Runner) -> None:
        hp = self.max_hp if self.hp is None else self.hp
        if not -runner.stats["body"] < hp <= self.max_hp:
            raise Refusal(
                f"`hp` must be above {-runner.stats['body']} and at most {self.max_hp}.", "wound.death"
            )
        if hp < self.max_hp:
            table.emit(Damaged(runner.id, self.max_hp - hp))
        if self.conditions:
            table.emit(ConditionGained(runner.id, STABILISED))
        # Treated ones go first, since the same injury may have been suffered again.
        for old in sorted(self.injuries, key=lambda old: old.state != "treated"):
            _enter_injury(table, runner, old)
        if self.activity != runner.activity:
            table.emit(RoutineSet(runner.id, self.activity))
        carry_over(table, runner, self.features, self.inventory)


def _enter_injury(table: GameTable, runner: Runner, old: OldInjury) -> None:
    injury = INJURIES.get(table.campaign, old.id)
    side = injury.side_of(old.id, old.side)
    if old.id in runner.wounds:
        raise Refusal(f"The injury '{old.id}' is given twice.", "injury.repeat")
    if old.state == "treated":
        table.emit(InjuryTreated(runner.id, old.id, injury.loss(old.id, side)))
        return
    table.emit(Injured(runner.id, old.id, side=side))
    if old.state == "patched":
        if not injury.quick_fix:
            table.forbid(f"The injury '{old.id}' has no quick fix, so it cannot be patched.", "fix.quick")
        table.emit(InjuryPatched(runner.id, old.id))


@keeps_spellings
class EditCharacter(Edit, tag="edit-character"):
    """Set stats and skills by name, new ones too; remove gear; then add weapons and items, stowed."""

    stats: Stats = {}
    skills: Skills = {}
    remove: Annotated[Items, among("weapon-or-gear")] = ()
    weapons: Weapons = {}
    items: Items = ()
    spellings: Spellings = {}

    @classmethod
    def present(cls, look: Look[Game]) -> Present:
        return Present({group: look.sheet()[group] for group in _GROUPS}, by_key=_GROUPS)

    def play(self, table: GameTable, runner: Runner) -> None:
        if not (self.stats or self.skills or self.remove or self.weapons or self.items):
            raise Refusal("Give something to change, such as `skills` or `weapons`.")
        with watching(table, runner):
            for group in _GROUPS:
                if len(getattr(runner, group) | getattr(self, group)) > MOST_NAMES:
                    raise Refusal(f"A sheet holds at most {MOST_NAMES} {group}.")
                for name, score in sorted(getattr(self, group).items()):
                    if change := score - runner.read(table.campaign).unlimited(f"{group}.{name}"):
                        table.emit(NumberChanged(runner.id, f"{group}.{name}", change))
        for id in self.remove:
            if id not in runner.gear and id not in runner.weapons:
                raise Lacking(unknown("item", id, sorted({*runner.gear, *runner.weapons})))
            table.emit(ItemLost(runner.id, id))
        _add_gear(table, runner, self.weapons, self.items)
