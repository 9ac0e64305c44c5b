"""Where a dose comes from, and what it is taken through."""

from domain.core import Id, Refusal, SheetEvent, Weight, spoken
from domain.kit import use_up
from ..engine import BOOKS, Active, Hook, Situation, fire_own
from ..equipment import ITEMS, require_at_hand
from ..state import Game, GameTable, Person


class DosePoured(SheetEvent, tag="dose-poured"):
    """A dose came out of a container, which was sealed with `opens` doses if that is given."""

    item: str
    opens: int = 0

    weight = Weight.ROUTINE
    says = "{character} {opens:opens a {item:spoken} of {opens:count dose}|has a dose from the {item:spoken}}"

    def apply(self, campaign: Game) -> None:
        opened = campaign.characters[self.character].inventory.opened
        left = opened.pop(self.item, [])
        doses = (self.opens or left.pop()) - 1
        if left := [*left, doses] if doses else left:
            opened[self.item] = left


def _container(campaign: Game, person: Person, drug: str) -> tuple[str, int] | None:
    """One that holds the drug, opened if possible, and its doses when full."""
    gear = person.inventory
    for id in sorted(gear.counts, key=lambda id: (id not in gear.opened, id)):
        item = ITEMS.find(campaign, id)
        if item and item.doses and item.doses.drug == drug and gear.at_hand(id):
            return id, item.doses.count
    return None


def has_dose(campaign: Game, person: Person, drug: str) -> bool:
    return person.inventory.at_hand(drug) > 0 or _container(campaign, person, drug) is not None


def require_dose(campaign: Game, person: Person, drug: str, through: str | None = None) -> None:
    if not has_dose(campaign, person, drug):
        require_at_hand(person, drug)
    if through:
        if ITEMS.get(campaign, through).vessel_for != drug:
            raise Refusal(f"The {spoken(through)} is not for {spoken(drug)}.", "loot.weed")
        require_at_hand(person, through)


def use_dose(table: GameTable, person: Person, drug: str, rule: str | None) -> bool:
    """Loose doses go first. An emptied container is gone."""
    gear = person.inventory
    if gear.at_hand(drug):
        use_up(table, person, drug, 1, rule)
        return True
    if (container := _container(table.campaign, person, drug)) is None:
        return False
    id, full = container
    left = gear.opened.get(id)
    last = (left[-1] if left else full) == 1
    table.emit(DosePoured(person.id, id, 0 if left else full, rule=rule))
    if last:
        use_up(table, person, id, 1, rule)
    return True


def pass_through(table: GameTable, person: Person, through: str | None) -> None:
    """`loot.weed`: call it once the dose has had its own effect."""
    if through:
        vessel = Active("item", through, ITEMS.get(table.campaign, through))
        fire_own(table, "dosed-through", Situation(table.campaign, person), vessel)


class RepeatBenefits(Hook, frozen=True, tag="repeat-benefits"):
    """Gives what a dose of a drug gives at once, as many times as the feature is held."""

    drug: Id

    never_at = ("used",)
    refers_to = {"drug": "drug"}

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        dose = Active("drug", self.drug, BOOKS["drug"].get(table.campaign, self.drug))
        for _ in range(active.times):
            fire_own(table, "used", situation, dose)

    def pending(self, situation: Situation, active: Active) -> bool:
        return active.kind == "boon"
