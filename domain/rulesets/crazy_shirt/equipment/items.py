"""The catalogue of things, and the features that they give."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from domain.core import Id
from domain.effects.feature import Active, Data, Effect, Modify, Positive, Small
from ..engine import Actives, Book, Feature, Profile, Tag
from ..state import Game, Person
from .goods import Goods as Goods
from .goods import Price as Price
from .guns import Attachment, Grenade, Gun, Round
from .weapons import Weapon


class Armour(Data, frozen=True):
    """Damage reduction against each kind of attack (`armour.kinds`)."""

    covers: Tag
    gun: Small = 0
    melee: Small = 0
    other: Small = 0


class Doses(Data, frozen=True):
    drug: Id
    count: Positive


class Flame(Data, frozen=True):
    """It burns for `minutes`, and `minutes_a_pip` for each pip of 1d6."""

    minutes: Positive
    minutes_a_pip: Annotated[int, Meta(ge=0, le=10_000)] = 0


class Item(Goods, frozen=True, kw_only=True):
    """Its effects apply while it is held or worn, apart from its `used` hooks, which use it up."""

    gun: Gun | None = None
    round: Round | None = None
    attachment: Attachment | None = None
    grenade: Grenade | None = None
    hands: Annotated[int, Meta(ge=1, le=2)] = 1
    slot: Literal["head", "torso", "arms", "legs", "mask", "amulet", "shoulder", "back"] | None = None
    """Where it is worn. Without one it is held."""
    weapon: Weapon | None = None
    armour: Armour | None = None
    carried: bool = False
    """Its effects apply while it is stowed too."""
    daily: bool = False
    """It is not used up, but works once a day, in the hand and outside a fight."""
    ridden: bool = False
    """It adds no load while it is held."""
    doses: Doses | None = None
    flame: Flame | None = None
    vessel_for: Id | None = None
    """The drug that can be taken through it."""

    @property
    def is_weapon(self) -> bool:
        return self.weapon is not None or self.gun is not None

    def implied(self) -> Iterator[Effect]:
        if armour := self.armour:
            yield Modify("armour", armour.gun, on=(armour.covers, "gun"))
            yield Modify("armour", armour.melee, on=(armour.covers, "melee"))
            yield Modify("armour", armour.other, on=(armour.covers, "other"))


ITEMS = Book("item", Item)

BOONS = Book("boon", Feature)
"""What using an item leaves on its user for a while."""

ENCHANTMENTS = Book("enchantment", Feature)
"""What a weapon can gain for good. The weapon is the feature's choice."""


def equipped(campaign: Game, person: Person, so_far: Profile) -> Actives:
    """`magic-item.wearing` and `item.bags`: two copies of an item count as one."""
    gear = person.inventory
    for id in (*(grip.item for grip in gear.held), *gear.worn.values()):
        yield Active("item", id, ITEMS.get(campaign, id), listed=False)
    for id in gear.counts:
        if (item := ITEMS.find(campaign, id)) and item.carried and gear.at_hand(id):
            yield Active("item", id, item, listed=False)
    for weapon, enchantments in gear.enchanted.items():
        for id in enchantments:
            yield Active("enchantment", id, ENCHANTMENTS.get(campaign, id), choice=weapon)
