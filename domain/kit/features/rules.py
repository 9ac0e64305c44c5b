"""What features and conditions ask of a rulebook."""

from collections.abc import Collection, Mapping
from typing import Any, ClassVar

from domain.core.ruleset import S
from domain.core.table import Table
from domain.effects.profile import Profile
from domain.kit.rules import K, KitRules


class FeatureRules(KitRules[S, K]):
    conditions_by_name: ClassVar[bool] = False
    """A condition needs no entry."""
    book_conditions: ClassVar[Collection[str]] = ()
    """Those that the book's own rules start and end."""

    def profile(self, campaign: S, character: K) -> Profile:
        raise NotImplementedError

    def own_conditions(self, campaign: S) -> Collection[str]:
        return self.book_conditions

    def target(self, campaign: S, name: str) -> str:
        """The engine's target for a key of `adds`."""
        return name

    def is_derived(self, campaign: S, name: str) -> bool:
        """Whether this number only follows from others."""
        return False

    def is_tally(self, path: str) -> bool:
        """Whether play spends and restores this number, so that it takes no modifiers."""
        return path.endswith(".now")

    def check_feature_adds(self, campaign: S, adds: Mapping[str, int]) -> None:
        for name in filter(self.is_tally, adds):
            self.check_changeable(campaign, name)
        self.check_adds(campaign, {name: adds[name] for name in adds if not self.is_tally(name)})

    def check_bearer(self, campaign: S, character: K, paths: Collection[str]) -> None:
        """Refuse a feature for someone who lacks one of its numbers."""

    def check_while(self, campaign: S, name: str) -> None:
        """Refuse a name that the `while` of a condition cannot read."""
        self.check_number(campaign, name)

    def move_base(self, table: Table[S], character: K, path: str, amount: int, /) -> None:
        """Emit the event that moves a stored number, with no check and nothing that follows from it."""
        raise NotImplementedError


def rules_of(table: Table[Any]) -> FeatureRules[Any, Any]:
    assert isinstance(table.ruleset, FeatureRules)
    return table.ruleset
