"""Using a thing up."""

from typing import Annotated, Any

from domain.campaign.characters.roster import require_present
from domain.core.bases import CharacterEvent
from domain.core.command import Command
from domain.core.fields import CharacterId, Id, among
from domain.core.state import Campaign
from domain.core.table import Table
from domain.kit.character import KitCharacter
from domain.kit.rules import rules_of
from domain.kit.steps.formulas import Scope
from domain.kit.steps.running import AMOUNT, require_means, run_steps
from domain.kit.steps.schema import Steps
from domain.kit.things.stock import use_up
from domain.kit.upkeep.schema import NEEDS
from domain.refusal import Refusal


class ItemUsed(CharacterEvent, tag="item-used"):
    """An item was used, perhaps on a `target`. It counts toward today's needs that it `meets`."""

    item: str
    target: CharacterId | None = None
    meets: tuple[str, ...] = ()

    says = "{character} uses the {item:spoken}{target: on {target}|}"

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.characters[self.target or self.character].daily.marks += (f"need/{id}" for id in self.meets)


def needs_met_by(campaign: Campaign[Any], item: str) -> tuple[str, ...]:
    """Not the secret ones, which a player would learn of by it."""
    known = (id for id in campaign.brewed(NEEDS.kind) if f"need/{id}" not in campaign.edition.secrets)
    return tuple(id for id in known if NEEDS.get(campaign, id).uses == item)


class UseItem(Command, tag="use-item"):
    """Use up an item for what it `does`, on oneself or on a `target`."""

    character: CharacterId
    item: Annotated[Id, among("carried-item", tried=True)]
    target: CharacterId | None = None

    who = "owner"
    purposes = {AMOUNT: None}

    def decide(self, table: Table[Any]) -> None:
        rules, campaign = rules_of(table), table.campaign
        name = rules.goods_name(campaign, self.item)
        user, item = campaign.characters[self.character], rules.find_goods(campaign, self.item)
        if rules.drugs.find(campaign, self.item):
            raise Refusal(f"Take a dose of the {name} with `take-drug`.")
        rules.require_at_hand(user, self.item)
        if not item.does and not needs_met_by(campaign, self.item):
            raise Refusal(f"The {name} is not something that is used up.")
        if self.target:
            require_present(table, campaign.characters[self.target])
        self.require_means(table, user, item.does)
        if rules.spend_action(table, user, "use-item"):
            use_up(table, user, self.item, 1)
            self.take_effect(table, user, item.does)

    def require_means(self, table: Table[Any], user: KitCharacter, does: Steps) -> None:
        scope = self._scope(table, user, does)
        # A refusal would tell what a target behind the screen has.
        if scope.character is user or (scope.target and scope.target.numbers_seen_by is None):
            require_means(table, does, scope)

    def take_effect(self, table: Table[Any], user: KitCharacter, does: Steps) -> None:
        target = None if self.target == user.id else self.target
        table.emit(ItemUsed(user.id, self.item, target, needs_met_by(table.campaign, self.item)))
        run_steps(table, does, self._scope(table, user, does), self.item)

    def _scope(self, table: Table[Any], user: KitCharacter, does: Steps) -> Scope:
        """A salve that knows of no target works on whoever it is used on."""
        target = table.campaign.characters[self.target or user.id]
        return Scope(user if any(step.on_target for step in does) else target, target)
