"""A character: one field for each concern."""

from collections.abc import Iterable
from typing import Any

from msgspec import field

from domain.effects.durations import Lasting, find
from domain.kit.character import KitCharacter
from .augments import Augments
from .body import Body
from .build import Build
from .creature import Creature
from .curses import Curses
from .daily import Daily
from .diseases import Illness
from .dying import Dying
from .fencing import Fencing
from .growth import Growth
from .guns import Guns
from .hunger import Hunger
from .inventory import Inventory
from .magic import Magic
from .melee import Melee
from .reactions import Reactions
from .rituals import Rituals
from .routine import Routine
from .social import Social
from .surroundings import Surroundings
from .thirst import Thirst
from .turn import Turn


class Person(KitCharacter, kw_only=True):
    build: Build = field(default_factory=Build)
    growth: Growth = field(default_factory=Growth)

    body: Body = field(default_factory=Body)
    bars: dict[str, int] = {}
    """Current values. A bar that the character lacks is absent (`object.missing-bar`)."""
    dying: Dying = field(default_factory=Dying)
    effects: list[Lasting] = []

    inventory: Inventory = field(default_factory=Inventory)

    turn: Turn = field(default_factory=Turn)
    reactions: Reactions = field(default_factory=Reactions)

    routine: Routine = field(default_factory=Routine)
    daily: Daily = field(default_factory=Daily)
    hunger: Hunger = field(default_factory=Hunger)
    thirst: Thirst = field(default_factory=Thirst)
    curses: Curses = field(default_factory=Curses)
    diseases: dict[str, Illness] = {}
    rituals: Rituals = field(default_factory=Rituals)
    social: Social = field(default_factory=Social)
    guns: Guns = field(default_factory=Guns)
    magic: Magic = field(default_factory=Magic)
    creature: Creature = field(default_factory=Creature)
    surroundings: Surroundings = field(default_factory=Surroundings)
    melee: Melee = field(default_factory=Melee)
    augments: Augments = field(default_factory=Augments)
    fencing: Fencing = field(default_factory=Fencing)

    def __post_init__(self) -> None:
        self.profile: Any = None
        self.last_profile: Any = None
        """The same, but it outlasts a change of health, after which most of it still holds."""

    def changed(self) -> "Person":
        """Forget the gathered features. Every event that could alter them, or a stacked value, calls this."""
        self.profile = self.last_profile = None
        return self

    def health_changed(self) -> "Person":
        """In place of `changed`, for an event that alters nothing but current hp or bars."""
        self.profile = None
        return self

    def effect(self, kind: str, id: str) -> Lasting | None:
        return find(self.effects, kind, id)

    @property
    def dissolved(self) -> bool:
        """`npc.mind-fight`."""
        return not self.alive and self.creature.mind_of is not None

    @property
    def in_plain_sight(self) -> Iterable[str]:
        gear = self.inventory
        return (*gear.dropped, *gear.worn.values(), *[grip.item for grip in gear.held])

    def restock(self, item: str, change: int) -> None:
        """A carried thing can give features, but only its first and last copy alter them."""
        gear = self.inventory
        before = gear.at_hand(item)
        gear.count(item, change)
        if not (before and gear.at_hand(item)) or item in gear.enchanted:
            self.changed()

    def fault(self) -> str | None:
        for bar, now in self.bars.items():
            if now < 0:
                return f"{self.name} would have less than no {bar}."
        return super().fault()
