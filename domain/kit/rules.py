"""What the kit asks of a rulebook. `KitRuleset` gives the usual answers."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from typing import Any, ClassVar, Literal, TypeVar

from domain.campaign.characters.roster import require_present
from domain.core.audience import Audience
from domain.core.catalogue import Catalogue
from domain.core.event import Event, spoken
from domain.core.ruleset import S
from domain.core.table import Table
from domain.fights.rules import FightingRuleset
from domain.kit.character import KitCharacter
from domain.kit.steps.schema import Step
from domain.kit.things.items import ITEMS, Tradable
from domain.kit.upkeep.schema import DRUGS
from domain.refusal import Lacking, unknown

K = TypeVar("K", bound=KitCharacter)

Topic = Literal[
    "money", "trade", "giving", "stock", "day", "shortfall", "dose", "addiction", "daily-dose", "withdrawal",
    "cure",
]  # fmt: skip


class KitRules(FightingRuleset[S, K]):
    items: ClassVar[Catalogue[Any]] = ITEMS
    drugs: ClassVar[Catalogue[Any]] = DRUGS
    cites: ClassVar[Mapping[Topic, str]] = {}
    """The rule that the kit's events and refusals cite, where the book has one."""
    seconds_a_turn: ClassVar[int] = 6

    # Things

    def find_goods(self, campaign: S, id: str) -> Tradable:
        shops = self.items, self.drugs
        goods: Tradable | None = shops[0].find(campaign, id) or shops[1].find(campaign, id)
        if goods is None:
            raise Lacking(unknown("item", id, (each for shop in shops for each in shop.public_ids(campaign))))
        return goods

    def goods_name(self, campaign: S, id: str) -> str:
        return self.items.name_of(campaign, id) or self.drugs.name_of(campaign, id) or spoken(id)

    def price_of(self, campaign: S, goods: Any) -> int | None:
        """None if no shop has it."""
        price: int | None = goods.price
        return price

    def require_at_hand(self, character: K, item: str, quantity: int = 1, /) -> None:
        raise NotImplementedError

    def part_with(
        self, table: Table[S], character: K, item: str, quantity: int, to: K | None
    ) -> Mapping[str, int]:
        """Put away the things that are about to leave. Gives what goes with them, such as a gun's load."""
        raise NotImplementedError

    def restock(self, table: Table[S], event: Event, seen_by: Audience = None) -> None:
        """Emit an event that changes a count of things."""
        table.emit(event, seen_by)

    def spend_action(self, table: Table[S], character: K, command: str) -> bool:
        """Pay for a command of that type. False if it is then lost, as to an interruption."""
        require_present(table, character)
        return True

    # Numbers and conditions

    def changing(self, table: Table[S], character: K, /) -> AbstractContextManager[None]:
        """Wraps each event that can bring or end a feature, so that a value can follow its maximum."""
        return nullcontext()

    def number(self, campaign: S, character: K, name: str) -> int:
        raise NotImplementedError

    def number_seen_by(self, campaign: S, name: str) -> Audience:
        """Who may know that formulas have this name."""
        return None

    def number_names(self, campaign: S) -> Collection[str]:
        raise NotImplementedError

    def check_number(self, campaign: S, name: str) -> None:
        """Refuse a name that no character has."""
        raise NotImplementedError

    def check_changeable(self, campaign: S, name: str) -> None:
        self.check_number(campaign, name)

    def check_adds(self, campaign: S, adds: Mapping[str, Any]) -> None:
        raise NotImplementedError

    def change(self, table: Table[S], character: K, name: str, amount: int) -> None:
        """Move a number as far as it can go. A refusal here would stop the clock."""
        raise NotImplementedError

    def set_number(self, table: Table[S], character: K, name: str, value: int) -> None:
        if amount := value - self.number(table.campaign, character, name):
            self.change(table, character, name, amount)

    def check_condition(self, campaign: S, id: str) -> None:
        self.catalogue("condition").get(campaign, id)

    def check_condition_step(self, campaign: S, step: Step, id: str) -> None:
        self.check_condition(campaign, id)

    def add_condition(self, table: Table[S], character: K, id: str, seconds: int | None) -> None:
        raise NotImplementedError

    def end_condition(self, table: Table[S], character: K, id: str) -> None:
        """If they have it."""
        raise NotImplementedError

    def tick(self, table: Table[S], character: K | None, project: str, by: int) -> None:
        raise NotImplementedError

    def catalogue(self, kind: str) -> Catalogue[Any]:
        for catalogue in self.catalogues:
            if catalogue.kind == kind:
                return catalogue
        raise Lacking(f"This rulebook has no {kind}s.")

    # Needs and drugs

    def tick_need(self, table: Table[S], character: K, need: str, met: bool) -> None:
        raise NotImplementedError

    def can_be_addicted(self, campaign: S, character: K, /) -> bool:
        return character.has_upkeep

    def use_dose(self, table: Table[S], character: K, drug: str, rule: str | None, /) -> bool:
        """From the pack, if it has one."""
        raise NotImplementedError

    def clean_days_a_day(self, character: K) -> int:
        return 1


def rules_of(table: Table[Any]) -> KitRules[Any, Any]:
    return table.ruleset  # type: ignore[return-value]


def cite(table: Table[Any], topic: Topic) -> str | None:
    return rules_of(table).cites.get(topic)


@contextmanager
def each_within(
    watch: Callable[[Any, Any], AbstractContextManager[None]], table: Table[Any], ids: Iterable[str]
) -> Iterator[None]:
    """One block that is watched for several characters, whose events then come in the order given."""
    with ExitStack() as stack:
        for id in reversed(list(ids)):
            if not (character := table.campaign.characters[id]).stash:
                stack.enter_context(watch(table, character))
        yield
