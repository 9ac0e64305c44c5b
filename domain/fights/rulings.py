"""What the GM does to a character by fiat, in any rulebook."""

from typing import Any

from domain.core.bases import Override
from domain.core.fields import Count
from domain.core.table import Table
from domain.refusal import Refusal


class Ruling(Override):
    """The base of what the GM does to a living character by fiat."""

    def play(self, table: Table[Any], character: Any, /) -> None:
        if not character.alive:
            raise Refusal(f"{character.name} is dead.")
        self.rule_on(table, character)

    def rule_on(self, table: Table[Any], character: Any, /) -> None:
        raise NotImplementedError


class HpRuling(Ruling, kw_only=True):
    amount: Count
