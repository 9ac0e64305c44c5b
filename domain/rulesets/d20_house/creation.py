"""Typing in a sheet, and changing what was typed."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.campaign import MoneyChanged, NewCharacter
from domain.core import Id, Look, Names, Present, Refusal, among, listed, parse
from domain.core.fields import Spellings
from domain.core.spellings import keeps_spellings
from domain.kit import Edit, OldFeatures, Purse, RoutineSet, SheetChange, carry_features, rules_of
from domain.kit.hit_points.fighter import MOST_HP, Activity, Bonus, Hp, MaxHp, Positive, Side
from .catalogues import INJURIES, ITEMS, WEAPONS, DiceText, Weapon
from .healing import Afflicted
from .health import NONLETHAL, Damaged, Healed, start_bleeding
from .injuries import InjuryTreated, injure
from .kit import KitChanged
from .state import Adventurer, Affliction, Game, GameTable, Kind

MOST_WEAPONS = 50
MOST_AFFLICTIONS = 50
MOST_OF_AN_ITEM = 1_000_000

Kit = Annotated[
    dict[Annotated[Id, among("goods")], Annotated[int, Meta(ge=0, le=MOST_OF_AN_ITEM)]], Meta(max_length=200)
]


class NumbersEntered(SheetChange, tag="numbers-entered"):
    """A character's numbers were typed in. They start at full HP."""

    max_hp: int
    con: int
    cha: int
    level: int
    initiative: int
    ac: int
    flat_ac: int
    heal: int

    says = "{character} has {max_hp} HP, Constitution {con} and AC {ac}"

    def change(self, character: Adventurer) -> None:
        character.hp = self.max_hp
        for field in ("max_hp", "con", "cha", "level", "initiative", "ac", "flat_ac", "heal"):
            setattr(character, field, getattr(self, field))


_KINDS = {
    "construct": "is a construct",
    "ooze": "is an ooze",
    "plant": "is a plant",
    "no-anatomy": "has no anatomy",
}


class TraitsSet(SheetChange, tag="traits-set"):
    """The given parts of a sheet were set. Empty `sneak_dice` are none."""

    kind: Kind | None = None
    crit_immune: bool | None = None
    dominant: Side | None = None
    sneak_dice: str | None = None

    @property
    def given(self) -> dict[str, object]:
        fields = ("kind", "crit_immune", "dominant", "sneak_dice")
        return {field: getattr(self, field) for field in fields if getattr(self, field) is not None}

    def change(self, character: Adventurer) -> None:
        for field, value in self.given.items():
            setattr(character, field, None if value == "" else value)

    def text(self, name: Names) -> str:
        facts = {
            "kind": _KINDS.get(self.kind or "", f"is {self.kind}"),
            "crit_immune": f"is {'immune' if self.crit_immune else 'open'} to critical hits",
            "dominant": f"is {self.dominant}-handed",
            "sneak_dice": f"has {self.sneak_dice or 'no'} sneak attack dice",
        }
        return f"{name(self.character)} {listed([facts[field] for field in self.given])}"


class WeaponSet(SheetChange, tag="weapon-set"):
    """A weapon was entered on a sheet, or struck from it if there is no `profile`."""

    weapon: str
    profile: Weapon | None = None

    says = "{character} {profile:has {weapon:spoken} ({profile.damage})|no longer has {weapon:spoken}}"

    def change(self, character: Adventurer) -> None:
        if self.profile:
            character.weapons[self.weapon] = self.profile
        else:
            character.weapons.pop(self.weapon, None)


def _dice(text: str, field: str, lowest: int) -> str:
    try:
        dice = parse(text)
    except Refusal as refusal:
        raise Refusal(f"`{field}` cannot be rolled. {refusal.detail}", "sheet.fields") from None
    if dice.low < lowest or dice.high > MOST_HP:
        raise Refusal(f"`{field}` must come to between {lowest:,} and {MOST_HP:,}.", "sheet.fields")
    return dice.text


def checked_weapon(campaign: Game, field: str, given: Weapon | str) -> Weapon:
    weapon = WEAPONS.get(campaign, given) if isinstance(given, str) else given
    return replace(weapon, damage=_dice(weapon.damage, f"{field}.damage", -MOST_HP))


def _set_weapon(table: GameTable, character: Adventurer, id: str, given: Weapon | str | None) -> None:
    weapon = checked_weapon(table.campaign, f"weapons.{id}", given) if given else None
    if weapon is None and id not in character.weapons:
        raise Refusal(f"{character.name} has no weapon '{id}' to remove.")
    if weapon != character.weapons.get(id):
        table.emit(WeaponSet(character.id, id, weapon, rule="sheet.fields"))


def _set_kit(table: GameTable, character: Adventurer, kit: Kit) -> None:
    for id, count in sorted(kit.items()):
        ITEMS.get(table.campaign, id)
        if change := count - character.inventory.at_hand(id):
            rules_of(table).part_with(table, character, id, -change, None)
            rules_of(table).restock(table, KitChanged(character.id, id, change, rule="sheet.fields"))


class TypedSheet(NewCharacter, kw_only=True):
    max_hp: MaxHp
    con: Positive
    ac: Bonus
    flat_ac: Bonus | None = None
    cha: Positive = 10
    level: Positive = 1
    initiative: Bonus = 0
    heal: Bonus = 0
    sneak_dice: DiceText | None = None
    kind: Kind = "living"
    crit_immune: bool | None = None
    dominant: Side = "right"
    weapons: Annotated[dict[Id, Weapon | Annotated[Id, among("weapon")]], Meta(max_length=MOST_WEAPONS)] = {}
    kit: Kit = {}
    money_cents: Purse = 0

    def build(self, table: GameTable, character: Adventurer) -> None:
        id, flat_ac = character.id, self.ac if self.flat_ac is None else self.flat_ac
        numbers = (self.max_hp, self.con, self.cha, self.level, self.initiative, self.ac, flat_ac, self.heal)
        table.emit(NumbersEntered(id, *numbers, rule="sheet.fields"))
        immune = self.kind != "living" if self.crit_immune is None else self.crit_immune
        sneak_dice = _dice(self.sneak_dice, "sneak_dice", 0) if self.sneak_dice else None
        table.emit(TraitsSet(id, self.kind, immune, self.dominant, sneak_dice, rule="sheet.fields"))
        for weapon in sorted(self.weapons):
            _set_weapon(table, character, weapon, self.weapons[weapon])
        _set_kit(table, character, self.kit)
        if self.money_cents:
            table.emit(MoneyChanged(id, self.money_cents, "starting-money", rule="sheet.fields"))


class CreateCharacter(TypedSheet, tag="create-character"):
    """Create a character from the finished numbers of their sheet."""


class OldInjury(Struct, frozen=True, omit_defaults=True):
    id: Annotated[Id, among("injury")]
    side: Side | None = None
    treated: bool = False


class MoveIn(TypedSheet, tag="move-in", kw_only=True):
    """Enter a veteran as they stand. `cha` is the score before any injury's penalty."""

    hp: Hp | None = None
    nonlethal: Annotated[int, Meta(ge=0, le=MOST_HP)] = 0
    conditions: Annotated[tuple[Literal["bleeding", "stable"], ...], Meta(max_length=1)] = ()
    injuries: Annotated[tuple[OldInjury, ...], Meta(max_length=100)] = ()
    afflictions: Annotated[dict[Id, Affliction], Meta(max_length=MOST_AFFLICTIONS)] = {}
    activity: Activity = "rest"
    features: OldFeatures = ()

    who = "gm"

    def build(self, table: GameTable, character: Adventurer) -> None:
        super().build(table, character)
        with table.secretly(character.numbers_seen_by):
            self._enter_health(table, character)
            # Treated ones go first, since the same injury may have been suffered again.
            for old in sorted(self.injuries, key=lambda old: not old.treated):
                if old.treated:
                    INJURIES.get(table.campaign, old.id)
                    table.emit(InjuryTreated(character.id, old.id, old.side))
                elif not injure(table, character, old.id, old.side):
                    raise Refusal(f"The injury '{old.id}' is given too often.", "massive.repeat")
            for id, affliction in sorted(self.afflictions.items()):
                table.emit(Afflicted(character.id, id, affliction.kind, affliction.dc))
            if self.activity != character.activity:
                table.emit(RoutineSet(character.id, self.activity))
            carry_features(table, character, self.features)

    def _enter_health(self, table: GameTable, character: Adventurer) -> None:
        if self.hp is not None and (lost := self.max_hp - self.hp):
            table.emit(Damaged(character.id, lost) if lost > 0 else Healed(character.id, -lost))
        if character.health(table.campaign) == "dead":
            raise Refusal(f"With Constitution {self.con}, `hp` below {-self.con} is dead.", "dead")
        if self.conditions and character.hp > 0:
            raise Refusal("Only a character at 0 HP or less is bleeding or stable.", "health.bleeding").at(
                "conditions"
            )
        if "bleeding" in self.conditions:
            start_bleeding(table, character)
        if self.nonlethal:
            table.emit(Damaged(character.id, self.nonlethal, NONLETHAL))


@keeps_spellings
class EditCharacter(Edit, tag="edit-character"):
    """Change the weapons, kit and nature on a sheet. A null weapon is removed."""

    kind: Kind | None = None
    crit_immune: bool | None = None
    dominant: Side | None = None
    sneak_dice: DiceText | None = None
    weapons: Annotated[
        dict[Id, Weapon | Annotated[Id, among("weapon")] | None], Meta(max_length=MOST_WEAPONS)
    ] = {}
    kit: Kit = {}
    spellings: Spellings = {}

    @classmethod
    def present(cls, look: Look[Game]) -> Present:
        character = look.campaign.characters[look.character]
        names, kit = ("kind", "crit_immune", "dominant", "sneak_dice", "weapons"), character.inventory.counts
        gone = {"weapons": dict.fromkeys(character.weapons), "kit": dict.fromkeys(kit, 0)}
        return Present(
            {name: getattr(character, name) for name in names} | {"kit": kit},
            by_key=("weapons", "kit"),
            blanks={"sneak_dice": "none", **gone},
        )

    def play(self, table: GameTable, character: Adventurer) -> None:
        dice = self.sneak_dice
        if dice:
            dice = "" if dice.lower() == "none" else _dice(dice, "sneak_dice", 0)
        immune = self.crit_immune
        if immune is None and self.kind not in (None, character.kind):
            immune = self.kind != "living"
        traits = TraitsSet(character.id, self.kind, immune, self.dominant, dice, rule="sheet.fields")
        if not (traits.given or self.weapons or self.kit):
            raise Refusal("Give something to change, such as `weapons` or `kit`.")
        if traits.given:
            table.emit(traits)
        for id in sorted(self.weapons):
            _set_weapon(table, character, id, self.weapons[id])
        if len(character.weapons) > MOST_WEAPONS:
            raise Refusal(f"A sheet holds at most {MOST_WEAPONS} weapons.")
        _set_kit(table, character, self.kit)
