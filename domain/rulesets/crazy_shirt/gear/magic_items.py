"""Hooks that only magic items use."""

from domain.core import Id, Moot, Name, Refusal, SheetEvent, Weight, spoken
from domain.kit import use_up
from ..engine import Active, Hook, Situation
from ..equipment import ITEMS, put_away, require_at_hand
from ..health import afflict
from ..state import SECONDS_A_TURN, Game, GameTable
from .use import Use


class Bestow(Use, frozen=True, tag="bestow"):
    """Gives a boon, for a rolled number of `turns` or until it ends itself."""

    boon: Id
    turns: str | None = None
    adds_up: bool = False
    rule: Name | None = None

    refers_to = {"boon": "boon"}
    rolls = ("turns",)

    def validate(self, table: GameTable, situation: Situation) -> None:
        if self.turns:
            table.expect("duration", self.turns)

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        person, seconds = situation.person, None
        if self.turns:
            turns = table.roll("duration", person.id, self.turns, rule=self.rule).total
            seconds = SECONDS_A_TURN * max(1, turns)
        afflict(table, person, "boon", self.boon, self.rule, seconds, adds_up=self.adds_up)


class WeaponEnchanted(SheetEvent, tag="weapon-enchanted"):
    """One copy of a weapon was enchanted for good."""

    weapon: str
    enchantment: str

    weight = Weight.NOTABLE
    says = "{character}'s {weapon:spoken} is enchanted ({enchantment:spoken})"

    def apply(self, campaign: Game) -> None:
        gear = campaign.characters[self.character].changed().inventory
        gear.enchanted.setdefault(self.weapon, []).append(self.enchantment)


class Enchant(Use, frozen=True, tag="enchant"):
    """Puts an enchantment on the weapon that the item is used on."""

    enchantment: Id

    only_at = ("used",)
    refers_to = {"enchantment": "enchantment"}

    def validate(self, table: GameTable, situation: Situation) -> None:
        person, id = situation.person, situation.item
        if id is None:
            raise Refusal("Name the `weapon` to enchant.", "loot.use")
        if situation.other and situation.other.person is not person:
            raise Refusal("Only the user's own weapon can be enchanted. Leave `target` out.", "loot.use")
        item = ITEMS.get(table.campaign, id)
        if not item.is_weapon:
            raise Refusal(f"The {spoken(id)} is not a weapon.", "loot.use")
        require_at_hand(person, id)
        if len(person.inventory.enchanted.get(id, ())) >= person.inventory.counts[id]:
            raise Moot(f"{person.name}'s {spoken(id)} is enchanted already.", "loot.use")

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        if situation.item in situation.person.inventory.counts:
            table.emit(
                WeaponEnchanted(situation.person.id, situation.item, self.enchantment, rule="loot.use")
            )


class Crumble(Hook, frozen=True, tag="crumble"):
    """Destroys the item that it belongs to."""

    rule: Name | None = None

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        person = situation.person
        if person.inventory.in_use(active.id):
            put_away(table, person, active.id)
        if active.id in person.inventory.counts:
            use_up(table, person, active.id, 1, self.rule, lost=True)
