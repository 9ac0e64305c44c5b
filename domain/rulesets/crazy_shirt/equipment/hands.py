"""What is held and worn, and letting go of it."""

from domain.core import CharacterEvent, Name
from ..engine import Active, Hook, Situation
from ..health import alter, free_hands, usable
from ..state import Game, GameTable, Grip, Person
from .flame import put_out
from .items import ITEMS
from .stock import stowed


class Equipped(CharacterEvent, tag="equipped"):
    """An item was taken in these `hands`, or put on in a `slot`."""

    item: str
    hands: tuple[str, ...] = ()
    slot: str | None = None

    says = "{character} {slot:puts on|takes up} the {item:spoken}"

    def apply(self, campaign: Game) -> None:
        gear = campaign.characters[self.character].changed().inventory
        if self.slot:
            gear.worn[self.slot] = self.item
        else:
            gear.held.append(Grip(self.item, self.hands))
        gear.lay_down(self.item, 0)


class Unequipped(CharacterEvent, tag="unequipped"):
    """An item left these `hands` or this `slot`. It stays the character's, even if `dropped`."""

    item: str
    hands: tuple[str, ...] = ()
    slot: str | None = None
    dropped: bool = False

    says = "{character} {dropped:drops|stows} the {item:spoken}"

    def apply(self, campaign: Game) -> None:
        gear = campaign.characters[self.character].changed().inventory
        if self.slot:
            gear.worn.pop(self.slot, None)
        else:
            gear.held = [grip for grip in gear.held if grip.hands != self.hands]
        gear.lay_down(self.item, int(self.dropped))


def take_up(table: GameTable, person: Person, item: str, rule: str, first: tuple[str, ...] = ()) -> None:
    """Hold it in free hands, these `first`. With too few it stays stowed."""
    needed = ITEMS.get(table.campaign, item).hands
    hands = tuple(dict.fromkeys((*first, *free_hands(table.campaign, person))))[:needed]
    if len(hands) == needed:
        alter(table, person, Equipped(person.id, item, hands, rule=rule))


def release(table: GameTable, person: Person, grip: Grip, rule: str, dropped: bool = False) -> None:
    """Every held item leaves the hand this way. A blade that is stuck in someone cannot be stowed."""
    dropped = dropped or person.fencing.stuck_in_hand(grip.item) is not None
    if person.inventory.lit == grip.item:
        put_out(table, person)
    alter(table, person, Unequipped(person.id, grip.item, grip.hands, dropped=dropped, rule=rule))


def put_away(table: GameTable, person: Person, item: str) -> None:
    """Stow one of an item that is held or worn."""
    if grip := person.inventory.grip_of(item):
        release(table, person, grip, "gear.states")
    else:
        slot = next(slot for slot, worn in person.inventory.worn.items() if worn == item)
        alter(table, person, Unequipped(person.id, item, slot=slot, rule="gear.states"))


def set_aside(table: GameTable, person: Person, item: str, quantity: int) -> None:
    """Stow held and worn ones until that many are ready to go."""
    gear = person.inventory
    while stowed(person, item) - gear.dropped.get(item, 0) < quantity and gear.in_use(item):
        put_away(table, person, item)


def drop(table: GameTable, person: Person, arms: tuple[str, ...], rule: str) -> None:
    for grip in [grip for grip in person.inventory.held if any(hand in arms for hand in grip.hands)]:
        release(table, person, grip, rule, dropped=True)


def drop_from_useless_arms(table: GameTable, person: Person) -> None:
    if person.inventory.held:
        working = usable(table.campaign, person, "arm")
        hands = (hand for grip in person.inventory.held for hand in grip.hands)
        drop(table, person, tuple(hand for hand in hands if hand not in working), "wound.arms")


class Drop(Hook, frozen=True, tag="drop"):
    """Lets go of what the parts concerned hold, or of everything where no part is concerned."""

    one_weapon: bool = False
    """Only the held weapon that the attack `disarms`, or else the first."""
    rule: Name = "gear.dropped"

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        person, held = situation.person, situation.person.inventory.held
        if not self.one_weapon:
            drop(table, person, situation.parts or tuple(hand for g in held for hand in g.hands), self.rule)
        elif weapons := [grip for grip in held if ITEMS.get(table.campaign, grip.item).is_weapon]:
            wanted = situation.blow.disarms if situation.blow else None
            release(table, person, max(weapons, key=lambda grip: grip.item == wanted), self.rule, True)
