"""Predicates and hooks, as this book's entries may write them."""

import operator
from collections.abc import Iterable
from functools import reduce
from typing import TYPE_CHECKING, Any, ClassVar, NewType

from domain.core import parse, type_of
from domain.effects import feature, hooks
from domain.effects.feature import Active, Effect
from ..state import GameTable
from .situation import Situation
from .words import Moment, Tag

PACKAGE = "domain.rulesets.crazy_shirt"


# Entries may name any chapter's kinds, but the chapters stand above the schemas of entries.
# So each union starts as a name, which `assembly/game.py` fills before any entry is read.
if TYPE_CHECKING:
    AnyPredicate = feature.Predicate
    AnyEffect = Effect
    AnyHook = hooks.Hook
else:
    AnyPredicate = NewType("AnyPredicate", feature.Predicate)
    AnyEffect = NewType("AnyEffect", Effect)
    AnyHook = NewType("AnyHook", hooks.Hook)

Predicates = tuple[AnyPredicate, ...]
Effects = tuple[AnyEffect, ...]
Hooks = tuple[AnyHook, ...]


NO_CHECKS: tuple[Moment, ...] = ("may-act", "before-roll", "after-roll")
"""No die may come before a refusal, and a check made within a roll would set itself off again."""


def fill_union(union: Any, kinds: Iterable[type]) -> None:
    """msgspec reads a NewType as its supertype."""
    union.__supertype__ = reduce(operator.or_, kinds)


class Predicate(feature.Predicate, frozen=True):
    def holds(self, situation: Situation, active: Active) -> bool:
        raise NotImplementedError


class Hook(hooks.Hook, frozen=True, kw_only=True):
    on: tuple[Tag, ...] = ()
    unless: tuple[Tag, ...] = ()
    when: Predicates = ()
    at: Moment = "gained"

    only_at: ClassVar[tuple[Moment, ...]] = ()
    never_at: ClassVar[tuple[Moment, ...]] = ()
    rolls: ClassVar[tuple[str, ...]] = ()
    """The fields that hold dice."""

    def __post_init__(self) -> None:
        if self.only_at and self.at not in self.only_at:
            raise ValueError(f"`{type_of(self)}` runs only at `{'`, `'.join(self.only_at)}`")
        if self.at in self.never_at:
            raise ValueError(f"`{type_of(self)}` cannot run at `{self.at}`")
        for field in self.rolls:
            if (dice := getattr(self, field)) is not None:
                parse(dice)

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        raise NotImplementedError


class Requires(Hook, frozen=True):
    """Does nothing but name the entries that its feature needs, so that `define` checks that they exist."""

    named: tuple[tuple[str, str], ...] = ()

    def references(self) -> tuple[tuple[str, str], ...]:
        return self.named

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        pass
