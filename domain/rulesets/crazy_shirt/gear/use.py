"""Using an item."""

from typing import Annotated

from domain.campaign import require_living
from domain.core import CharacterEvent, Id, Refusal, among, spoken
from domain.kit import use_up
from domain.kit.things import use
from ..combat import act
from ..engine import Active, Hook, Situation, at_part, doing, expect_dice, fire_own, roll_dice, stack
from ..equipment import Item, find_goods, require_at_hand
from ..health import bleeding, free_hands, mend, room_to_heal
from ..hooks.health import Gain, Mend
from ..state import Game, GameTable, Part, Person, fighting


class Use(Hook, frozen=True):
    """A `used` hook that can refuse. It runs on the target, whose opponent is the user."""

    def validate(self, table: GameTable, situation: Situation) -> None:
        raise NotImplementedError


class ItemInvoked(CharacterEvent, tag="item-invoked"):
    """An item that works once a day was used."""

    item: str

    says = "{character} uses the {item:spoken}"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].daily.marks.append(f"item/{self.item}")


def _worst_part(campaign: Game, person: Person) -> str:
    rates = bleeding(campaign, person)
    return max(person.body.parts, key=lambda part: (rates.get(part, 0), room_to_heal(campaign, person, part)))


def uses_of(item: Item) -> list[Hook]:
    """No item is ever `gained`, a hook's default. If it has no other use, those hooks are its use."""
    hooks = [effect for effect in item.all_effects if isinstance(effect, Hook)]
    moment = "used" if item.does or any(hook.at == "used" for hook in hooks) else "gained"
    return [hook for hook in hooks if hook.at == moment]


class UseItem(use.UseItem):
    """Use an item on oneself, a `target` or a `weapon`. A dressing goes by default where most blood flows."""

    part: Annotated[Part, among("patient-part-or-stump")] | None = None
    weapon: Annotated[Id, among("own-weapon")] | None = None

    purposes = use.UseItem.purposes | {"healing": None, "duration": None, "contest": 20, "resist": 20}

    def decide(self, table: GameTable) -> None:
        campaign = table.campaign
        user = campaign.characters[self.character]
        patient = campaign.characters[self.target or self.character]
        item = self._validated(table, user, patient)
        using = doing(campaign, user, "use-item", *(("self-healing",) if user is patient else ()))
        treated = at_part(campaign, patient, self.part or _worst_part(campaign, patient))
        treated.item, treated.other = self.weapon, using
        uses, bonus = uses_of(item), stack(using, "healing")
        heals = any(isinstance(hook, Mend) for hook in uses)
        for hook in uses:
            if isinstance(hook, Use):
                hook.validate(table, treated)
        if not any(isinstance(hook, Gain | Mend) for hook in uses):
            using.tags -= {"self-healing"}
        expect_dice(table, "healing", bonus)
        self.require_means(table, user, item.does)
        if not act(table, using, 1):
            return
        if item.daily:
            table.emit(ItemInvoked(user.id, self.item, rule="magic-item.mana"))
        else:
            use_up(table, user, self.item, 1, "loot.use" if item.loot_only else "medical.use")
        if uses:
            fire_own(table, uses[0].at, treated, Active("item", self.item, item))
        if heals:
            extra = roll_dice(table, user, "healing", bonus, "background.healing").resolve(0)
            mend(table, patient, treated.parts[0], extra, "background.healing")
        if item.does or use.needs_met_by(campaign, self.item):
            self.take_effect(table, user, item.does)

    def _validated(self, table: GameTable, user: Person, patient: Person) -> Item:
        campaign, name = table.campaign, spoken(self.item)
        item = find_goods(campaign, self.item)
        if not isinstance(item, Item) or item.doses:
            raise Refusal(f"Take a dose of the {name} with `take-drug`.", "drug.dose")
        require_at_hand(user, self.item)
        if not (uses_of(item) or item.does or use.needs_met_by(campaign, self.item)):
            raise Refusal(f"The {name} is not something that is used up.", "gear.states")
        if self.part and self.part not in patient.body.parts:
            raise Refusal(f"{patient.name} has no {spoken(self.part)}.", "medical.use")
        require_living(table, patient, "medical.use")
        held = user.inventory.grip_of(self.item)
        if not item.daily:
            if not held and not free_hands(campaign, user):
                table.forbid(f"{user.name} needs a free hand.", "gear.states")
        elif patient is not user:
            raise Refusal(f"The {name} works only on its holder. Leave `target` out.", "magic-item.mana")
        elif not held:
            table.forbid(f"{user.name} is not holding the {name}. Use `equip` first.", "gear.states")
        elif fighting(campaign, user):
            table.forbid(f"The {name} is used outside a fight.", "magic-item.mana")
        elif f"item/{self.item}" in user.daily.marks:
            table.forbid(f"{user.name} has used the {name} today.", "magic-item.mana")
        return item
