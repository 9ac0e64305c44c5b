"""Getting, dropping, reloading and wearing things."""

from typing import Annotated, ClassVar

from domain.campaign import duration
from domain.core import CharacterCommand, Id, OwnCommand, Prose, among, spoken
from domain.core.fields import Spellings
from domain.core.spellings import keeps_spellings
from domain.fights import Ruling
from domain.kit import ITEMS, rules_of
from domain.kit.things import equip
from domain.refusal import Lacking, Moot, Refusal, unknown
from ..catalogues import CHANGE_TIMES, GEAR, WEAPONS
from ..events import (
    AmmunitionChanged,
    GearGained,
    GearPutOn,
    GearTakenOff,
    ItemDropped,
    LayerChanged,
    ModNoted,
    WeaponGained,
)
from ..kit import MOST_ITEMS, Gear, Wardrobe, Weapons, covering_of
from ..rules import COSTS, OwnAction, check_weapon, end_stances, wield
from ..state import GameTable, Mancer
from ..terms import ROUND, GearKind


def _items(mancer: Mancer) -> list[str]:
    return [*mancer.weapons, *mancer.worn, *mancer.carried]


def give(table: GameTable, mancer: Mancer, weapons: Weapons, gear: Wardrobe) -> None:
    items = _items(mancer)
    for id in sorted([*weapons, *gear]):
        if id in items:
            raise Refusal(f"{mancer.name} has something called '{id}' already. Choose another name.")
        items.append(id)
    if len(items) > MOST_ITEMS:
        raise Refusal(f"A character has at most {MOST_ITEMS} weapons and pieces of gear.")
    for id, given in sorted(weapons.items()):
        weapon = WEAPONS.get(table.campaign, given) if isinstance(given, str) else given
        check_weapon(table.campaign, id, weapon)
        table.emit(WeaponGained(mancer.id, id, weapon, rule="sheet.fields"))
    for id, named in sorted(gear.items()):
        piece = GEAR.get(table.campaign, named) if isinstance(named, str) else named
        check_gear(id, piece)
        table.emit(GearGained(mancer.id, id, piece, rule="layer.worn"))


def portable(mancer: Mancer) -> list[str]:
    """A weapon that needs no hands is part of the body."""
    return [id for id in _items(mancer) if id not in mancer.weapons or mancer.weapons[id].hands]


def bequeath(table: GameTable, dead: Mancer, heir: Mancer, id: str) -> bool:
    """As loaded, or as damaged, as it is."""
    new = f"{dead.id}-{id}"[:80] if id in _items(heir) else id
    if id in dead.worn:
        _take_off(table, dead, id)
    weapon, gear, fired = dead.weapons.get(id), dead.carried.get(id), dead.fired.get(id)
    table.emit(ItemDropped(dead.id, id), dead.numbers_seen_by)
    give(table, heir, {new: weapon} if weapon else {}, {new: gear} if gear else {})
    if fired:
        table.emit(AmmunitionChanged(heir.id, new, -fired))
    return True


def _take_off(table: GameTable, mancer: Mancer, item: str, seconds: int = 0) -> None:
    with rules_of(table).changing(table, mancer):
        # Gear keeps no points that a feature gave it.
        for id, part in mancer.parts.items() if (layer := covering_of(mancer.worn[item])) else ():
            if layer and (over := part[layer].now - part[layer].max) > 0:
                table.emit(LayerChanged(mancer.id, id, layer, -over, rule="sheet.fields"))
        table.emit(GearTakenOff(mancer.id, item, seconds, rule="layer.equip"))


def check_gear(id: str, piece: Gear) -> None:
    if any(spent > piece.points.get(part, 0) for part, spent in piece.spent.items()):
        raise Refusal(f"'{id}' cannot have more `spent` than its `points`.")
    if covering_of(piece.kind) is None and (piece.points or piece.traits):
        raise Refusal(f"Only clothing, armor and shields have `points` and `traits`, and '{id}' is none.")


@keeps_spellings
class EditCharacter(Ruling, tag="edit-character"):
    """Give a character weapons, and gear to carry, each under a name of your choice."""

    weapons: Weapons = {}
    gear: Wardrobe = {}
    spellings: Spellings = {}

    def rule_on(self, table: GameTable, mancer: Mancer, /) -> None:
        if not (self.weapons or self.gear):
            raise Refusal("Give some `weapons` or `gear`.")
        table.conceal_command(mancer.numbers_seen_by)
        give(table, mancer, self.weapons, self.gear)


class Drop(OwnCommand, tag="drop-item"):
    """Part with a weapon, or with gear that is not worn."""

    item: Annotated[Id, among("own-gear", tried=True)]

    def play(self, table: GameTable, mancer: Mancer) -> None:
        if self.item in mancer.worn:
            raise Refusal(f"{mancer.name} wears the {spoken(self.item)}. Use `unequip` first.", "layer.equip")
        if self.item not in _items(mancer):
            raise Lacking(unknown(f"item of {mancer.name}'s called", self.item, _items(mancer)))
        if (watch := mancer.stances.get("overwatch")) and watch.weapon == self.item:
            end_stances(table, mancer, "overwatch", rule="overwatch")
        table.emit(ItemDropped(mancer.id, self.item))


class Reload(OwnAction, tag="reload"):
    """Fill a magazine, for the action that the weapon's class takes."""

    weapon: Annotated[Id, among("wielded", tried=True)] | None = None

    def play(self, table: GameTable, mancer: Mancer) -> None:
        wielded = wield(table.campaign, mancer, self.weapon)
        if wielded.weapon.magazine is None:
            raise Refusal(f"The {spoken(wielded.id)} has no magazine to fill.", "reload")
        if not (fired := mancer.fired.get(wielded.id)):
            raise Moot(f"The {spoken(wielded.id)} is full.", "reload")
        self.take(table, mancer, *COSTS[wielded.kind.reload])
        table.emit(AmmunitionChanged(mancer.id, wielded.id, fired, rule="reload"))


class Change(OwnAction):
    item: Annotated[Id, among("equippable", tried=True)]

    of_the_kit: ClassVar[type[equip.Equip | equip.Unequip]]
    """The command for an item of the inventory."""

    def decide(self, table: GameTable) -> None:
        own = self.item in _items(table.campaign.characters[self.character])
        if own or ITEMS.find(table.campaign, self.item) is None:
            super().decide(table)
        else:
            self.of_the_kit(self.character, self.item).decide(table)

    def take_time(self, table: GameTable, mancer: Mancer, kind: GearKind) -> int:
        seconds = CHANGE_TIMES.get(table.campaign, kind).seconds
        self.take(table, mancer, "main")
        if seconds > ROUND and table.campaign.fight_of(mancer.id):
            table.forbid(
                f"That takes {duration(seconds)}, which is too long for a fight.", "layer.equip", at="item"
            )
        return seconds


class Equip(Change, tag="equip"):
    """Put on carried gear. In a fight it is a main action, and armor takes too long."""

    of_the_kit = equip.Equip

    def play(self, table: GameTable, mancer: Mancer) -> None:
        if (gear := mancer.carried.get(self.item)) is None:
            raise Lacking(unknown(f"gear carried by {mancer.name} called", self.item, mancer.carried))
        if (covering := covering_of(gear.kind)) and (worn := mancer.wearing(covering)):
            raise Refusal(f"{mancer.name} wears '{worn}' already. Use `unequip` first.", "layer.worn")
        seconds = self.take_time(table, mancer, gear.kind)
        with rules_of(table).changing(table, mancer):
            table.emit(GearPutOn(mancer.id, self.item, seconds, rule="layer.equip"))


class Unequip(Change, tag="unequip"):
    """Take off worn gear, and carry it. In a fight it is a main action, and armor takes too long."""

    of_the_kit = equip.Unequip

    def play(self, table: GameTable, mancer: Mancer) -> None:
        if (kind := mancer.worn.get(self.item)) is None:
            raise Moot(unknown(f"gear worn by {mancer.name} called", self.item, mancer.worn))
        _take_off(table, mancer, self.item, self.take_time(table, mancer, kind))
        if covering_of(kind) == "armor":
            end_stances(table, mancer, "evasive-mode", "defensive-mode", "defend", rule="action.needs-armor")


class NoteMod(CharacterCommand, tag="note-mod"):
    """Record a mod to a character's gear. What it does is the GM's to apply."""

    item: Annotated[Id, among("own-gear")]
    mod: Prose

    def play(self, table: GameTable, mancer: Mancer) -> None:
        if self.item not in _items(mancer):
            raise Lacking(unknown(f"item of {mancer.name}'s called", self.item, _items(mancer)))
        table.conceal_command(mancer.numbers_seen_by)
        table.emit(ModNoted(mancer.id, self.item, self.mod, rule="layer.worn"))
