"""Taking things up, putting them on, and stowing them."""

from typing import Annotated

from domain.core import Id, Moot, OwnCommand, Refusal, among, spoken
from domain.kit import require_owned
from ..combat import act
from ..engine import Situation, doing
from ..equipment import ITEMS, Equipped, Item, Unequipped, find_goods, put_away, release, stowed
from ..health import alter, changing_features, free_hands, usable
from ..state import GameTable, Part, Person
from .lifting import bears, require_liftable


class Equip(OwnCommand, tag="equip"):
    """Hold or wear an item. Whatever is in its way is stowed. One action."""

    item: Annotated[Id, among("carried", tried=True)]
    hand: Annotated[Part, among("own-hand")] | None = None

    purposes = {"lift": 20}

    def play(self, table: GameTable, person: Person) -> None:
        item = find_goods(table.campaign, self.item)
        require_owned(person, self.item, rule="gear.states")
        if not isinstance(item, Item):
            raise Refusal(f"The {spoken(self.item)} is neither held nor worn.", "gear.states")
        if item.slot:
            self._wear(table, person, item.slot)
        else:
            self._hold(table, person, item.hands)

    def _takes_up(self, table: GameTable, person: Person, actions: int, *tags: str) -> bool:
        """Pay for it. One that lies on the ground has to be lifted."""
        lying = 0 < stowed(person, self.item) == person.inventory.dropped.get(self.item)
        grams = find_goods(table.campaign, self.item).grams if lying else 0
        require_liftable(table, person, grams)
        taking = Situation(table.campaign, person, frozenset(tags), item=self.item if lying else None)
        return act(table, taking, actions) and bears(table, person, grams)

    def _wear(self, table: GameTable, person: Person, slot: str) -> None:
        old = person.inventory.worn.get(slot)
        if old != self.item and self._takes_up(table, person, 2 if old else 1, "wear"):
            with changing_features(table, person):
                if old:
                    table.emit(Unequipped(person.id, old, slot=slot, rule="armour.slots"))
                table.emit(Equipped(person.id, self.item, slot=slot, rule="gear.states"))

    def _hold(self, table: GameTable, person: Person, needed: int) -> None:
        campaign = table.campaign
        arms, free = usable(campaign, person, "arm"), free_hands(campaign, person)
        if self.hand and self.hand not in arms:
            raise Refusal(f"{person.name} has no usable {spoken(self.hand)} to hold it.", "wound.arms")
        if len(arms) < needed:
            raise Refusal(f"{person.name} has too few usable arms for the {spoken(self.item)}.", "wound.arms")
        moved = None if stowed(person, self.item) else person.inventory.grip_of(self.item)
        if moved and (self.hand is None or self.hand in moved.hands):
            return
        hands = tuple(sorted(arms, key=lambda arm: (arm != self.hand, arm not in free))[:needed])
        if self._takes_up(table, person, 1, *("switch-weapon", "two-handed")[:needed]):
            for grip in list(person.inventory.held):
                if grip is moved or any(hand in hands for hand in grip.hands):
                    release(table, person, grip, "gear.states")
            alter(table, person, Equipped(person.id, self.item, hands, rule="gear.states"))


class Unequip(OwnCommand, tag="unequip"):
    """Stow an item that is held or worn. One action."""

    item: Annotated[Id, among("carried", tried=True)]

    def play(self, table: GameTable, person: Person) -> None:
        ITEMS.get(table.campaign, self.item)
        if not person.inventory.in_use(self.item):
            raise Moot(f"{person.name} neither holds nor wears a {spoken(self.item)}.", "gear.states")
        tag = "switch-weapon" if person.inventory.grip_of(self.item) else "wear"
        if act(table, doing(table.campaign, person, tag), 1):
            put_away(table, person, self.item)
