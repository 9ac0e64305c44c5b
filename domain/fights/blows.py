"""Events that mean the same in every rulebook. A rulebook extends each with `apply` and its own fields."""

from typing import ClassVar, Literal

from domain.core.event import Event, Names, Weight
from domain.core.fields import CharacterId
from domain.core.wording import is_adjective

Outcome = Literal["fumble", "miss", "blocked", "graze", "hit", "crit"]

_VERBS: dict[Outcome, str] = {
    "fumble": "fumbles against",
    "miss": "misses",
    "blocked": "is blocked by",
    "graze": "grazes",
    "hit": "hits",
    "crit": "critically hits",
}


class Attacked(Event, tag="attacked"):
    """An attack by `character` was resolved."""

    character: CharacterId
    target: CharacterId
    weapon: str
    outcome: Outcome
    part: str | None = None

    weight = Weight.OUTCOME
    implies: ClassVar[tuple[str, ...]] = ("action-taken",)
    """The events that go without saying beside it."""

    def text(self, name: Names) -> str:
        return f"{name(self.character)} {_VERBS[self.outcome]} {name(self.target)} ({name.of(self.weapon)})"


class Damaged(Event, tag="damaged"):
    """A character lost `amount` from a body part, a pool, or their health where `part` is null."""

    character: CharacterId
    amount: int
    part: str | None = None

    says = "{character} takes {amount} damage{part: to the {part:spoken}|}"


class Healed(Event, tag="healed"):
    """A character regained `amount`."""

    character: CharacterId
    amount: int
    part: str | None = None

    says = "{character} regains {amount} hp{part: to the {part:spoken}|}"


class Injured(Event, tag="injured"):
    """A character suffered a lasting injury."""

    character: CharacterId
    injury: str
    part: str | None = None

    weight = Weight.OUTCOME
    says = "{character} suffers an injury{part: to the {part:spoken}|}: {injury:spoken}"


class ConditionGained(Event, tag="condition-gained"):
    """A character came under a condition."""

    character: CharacterId
    condition: str

    weight = Weight.NOTABLE

    def text(self, name: Names) -> str:
        who, called = name(self.character), name.of(self.condition)
        return (
            f"{who} is {called}" if is_adjective(self.condition) else f"{who} gains the condition “{called}”"
        )


class ConditionEnded(Event, tag="condition-ended"):
    """A condition ended."""

    character: CharacterId
    condition: str

    def text(self, name: Names) -> str:
        who, called = name(self.character), name.of(self.condition)
        if is_adjective(self.condition):
            return f"{who} is no longer {called}"
        return f"{who} no longer has the condition “{called}”"
