"""What characters hold, carry and drop."""

from typing import Annotated

from domain.campaign import require_present
from domain.core import CharacterId, Id, Lacking, Moot, Names, OwnCommand, Refusal, among, spoken, unknown
from domain.kit import ITEMS, CharacterChange, SheetChange, Side
from domain.kit.things import equip
from .effects import useless_hands
from .posts import spend_action
from .state import GameTable, Place, Runner, Weapon, hands_of

MOST_ITEMS = 100


class ItemGained(SheetChange, tag="item-gained"):
    """A character has an item, stowed, or an unarmed attack. A weapon has a `profile`."""

    item: str
    profile: Weapon | None = None

    says = "{character} gets the {item:spoken}{profile: ({profile.damage}d6)|}"

    def change(self, runner: Runner) -> None:
        if self.profile:
            runner.weapons[self.item] = self.profile
        if not self.profile or self.profile.grip:
            runner.gear[self.item] = "stowed"


class ItemLost(SheetChange, tag="item-lost"):
    """An item or an unarmed attack left a character's sheet."""

    item: str

    says = "{character} no longer has the {item:spoken}"

    def change(self, runner: Runner) -> None:
        runner.gear.pop(self.item, None)
        runner.weapons.pop(self.item, None)


class ItemMoved(CharacterChange, tag="item-moved"):
    """An item is now in a hand, in both, stowed, or dropped in front of its holder."""

    item: str
    place: Place

    def change(self, runner: Runner) -> None:
        runner.gear[self.item] = self.place

    def text(self, name: Names) -> str:
        who, item = name(self.character), f"the {name.of(self.item)}"
        if not hands_of(self.place):
            return f"{who} {'stows' if self.place == 'stowed' else 'drops'} {item}"
        return f"{who} holds {item} in {'both hands' if self.place == 'both' else f'the {self.place} hand'}"


def gain(table: GameTable, runner: Runner, item: str, profile: Weapon | None) -> None:
    if item in runner.gear or item in runner.weapons:
        raise Refusal(f"{runner.name} has something called '{item}' already. Give this one another name.")
    if len({*runner.gear, *runner.weapons}) >= MOST_ITEMS:
        raise Refusal(f"A sheet holds at most {MOST_ITEMS} weapons and items.")
    table.emit(ItemGained(runner.id, item, profile, rule="sheet.fields"))


def take_over(table: GameTable, owner: Runner, runner: Runner, item: str, rule: str | None = None) -> str:
    """Gives the item's id on its new sheet."""
    new = f"{owner.id}-{item}"[:80] if item in runner.gear or item in runner.weapons else item
    profile = owner.weapons.get(item)
    table.emit(ItemLost(owner.id, item, rule=rule))
    gain(table, runner, new, profile)
    return new


def take_in_hand(table: GameTable, runner: Runner, item: str, hand: Side | None) -> None:
    """Hold an item, by default in a free hand that works, and stow what is in the way."""
    useless = useless_hands(table.campaign, runner)
    preferred: tuple[Side, ...] = ("right", "left")
    hand = hand or min(preferred, key=lambda side: (side in useless, runner.held_in(side) is not None))
    place: Place = "both" if item in runner.weapons and runner.weapons[item].grip == 2 else hand
    if useless.intersection(hands_of(place)):
        table.forbid(
            f"{runner.name} cannot hold {spoken(item)} with a lost or unusable hand.", "injury.hands"
        )
    for side in hands_of(place):
        if (other := runner.held_in(side)) and other != item:
            table.emit(ItemMoved(runner.id, other, "stowed", rule="turn.gear"))
    table.emit(ItemMoved(runner.id, item, place, rule="turn.gear"))


def drop_from(table: GameTable, runner: Runner, hand: Side, rule: str) -> None:
    if item := runner.held_in(hand):
        table.emit(ItemMoved(runner.id, item, "dropped", rule=rule))


def _require_carried(runner: Runner, item: str) -> None:
    if item in runner.weapons and item not in runner.gear:
        raise Refusal(f"'{item}' is an unarmed attack, and is always at hand.", "sheet.fields")
    if item not in runner.gear:
        raise Lacking(unknown("item", item, sorted(runner.gear)))
    if runner.gear[item] == "dropped":
        raise Refusal(f"'{item}' lies on the ground. Take it with `pick-up`.", "turn.grab")


class Equip(equip.Equip):
    """Spend the action to take gear in hand, stowing what was there, or to equip an item."""

    item: Annotated[Id, among("equippable", tried=True)]
    hand: Side | None = None

    def decide(self, table: GameTable) -> None:
        runner = table.campaign.characters[self.character]
        if self.item not in runner.gear and not self.hand and ITEMS.find(table.campaign, self.item):
            super().decide(table)
            return
        _require_carried(runner, self.item)
        if (held := hands_of(runner.gear[self.item])) and self.hand in (None, *held):
            raise Moot(f"{runner.name} holds '{self.item}' already.")
        spend_action(table, runner)
        take_in_hand(table, runner, self.item, self.hand)


class Drop(OwnCommand, tag="drop-item"):
    """Let an item fall. It costs no action."""

    item: Annotated[Id, among("own-gear", tried=True)]

    def play(self, table: GameTable, runner: Runner) -> None:
        require_present(table, runner)
        _require_carried(runner, self.item)
        table.emit(ItemMoved(runner.id, self.item, "dropped", rule="turn.gear"))


class PickUp(OwnCommand, tag="pick-up"):
    """Spend the action to pick up what you or its `owner` dropped, or what a dead owner held."""

    item: Annotated[Id, among("lying", tried=True)]
    owner: Annotated[CharacterId, among("anyone")] | None = None
    hand: Side | None = None

    def play(self, table: GameTable, runner: Runner) -> None:
        owner = table.campaign.characters[self.owner or self.character]
        if self.item not in (lying := sorted(owner.lying)):
            raise Moot(unknown(f"item in front of {owner.name} called", self.item, lying), "turn.grab")
        spend_action(table, runner)
        item = self.item if owner is runner else take_over(table, owner, runner, self.item, "turn.grab")
        take_in_hand(table, runner, item, self.hand)
