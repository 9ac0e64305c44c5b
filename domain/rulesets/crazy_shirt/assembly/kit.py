"""How the kit works under this book: with hands, actions, containers and a body."""

from collections.abc import Mapping
from typing import Any

from msgspec import to_builtins

from domain.core import ALL_SEEING, numbers_in
from domain.kit import KitRuleset
from ..combat import act
from ..downtime import day
from ..downtime.addiction import DRUGS, under_addiction
from ..downtime.hunger import HungerTicked
from ..engine import doing
from ..equipment import ITEMS, find_goods, leaving, require_at_hand, set_aside
from ..equipment.goods import Goods
from ..gear.doses import use_dose
from ..health import BLANK_SHEET, afflict, changing_features, relieve
from ..sheet import numbers
from ..state import Game, GameTable, Person

_NUMBERS = (numbers.STAT_SCORES, numbers.EV, numbers.MOVEMENT, numbers.BODY, numbers.BAR_VALUES)


class OnTheKit(KitRuleset[Game, Person]):
    items = ITEMS
    drugs = DRUGS
    cites = {
        "money": "gear.money",
        "trade": "gear.trade",
        "giving": "gear.giving",
        "stock": "gear.states",
        "day": "day.order",
        "shortfall": "day.shortfall",
        "dose": "drug.dose",
        "addiction": "addiction.check",
        "daily-dose": "addiction.dose",
        "withdrawal": "addiction.withdrawal",
        "cure": "addiction.cure",
    }

    find_goods = staticmethod(find_goods)
    require_at_hand = staticmethod(require_at_hand)
    changing = staticmethod(changing_features)
    can_be_addicted = staticmethod(under_addiction)
    use_dose = staticmethod(use_dose)
    open_own_day = staticmethod(day.open_own_day)
    close_own_day = staticmethod(day.close_own_day)
    close_shared_day = staticmethod(day.close_shared_day)

    def price_of(self, campaign: Game, goods: Goods) -> int | None:
        return goods.cost

    def part_with(
        self, table: GameTable, character: Person, item: str, quantity: int, to: Person | None
    ) -> Mapping[str, int]:
        set_aside(table, character, item, quantity)
        return leaving(table, character, item, quantity, to)

    def spend_action(self, table: GameTable, character: Person, command: str) -> bool:
        return act(table, doing(table.campaign, character), 1)

    def blank_sheet(self, campaign: Game) -> dict[str, Any]:
        return BLANK_SHEET | {"movement": 0}

    def numbers_of(self, campaign: Game, character: Person) -> dict[str, int]:
        """The torso stands for a creature's pool."""
        shown = to_builtins({part.name: part.show(campaign, character, ALL_SEEING) for part in _NUMBERS})
        return {path.replace(numbers.POOL, "torso"): number for path, number in numbers_in(shown).items()}

    def add_condition(self, table: GameTable, character: Person, id: str, seconds: int | None) -> None:
        afflict(table, character, "condition", id, "condition.stack", seconds)

    def end_condition(self, table: GameTable, character: Person, id: str) -> None:
        relieve(table, character, "condition", id, None)

    def tick_need(self, table: GameTable, character: Person, need: str, met: bool) -> None:
        table.emit(HungerTicked(character.id, int(met), "full" if met else "none", need))

    def clean_days_a_day(self, character: Person) -> int:
        return 2 if character.routine.activity == "hospital" else 1
