"""The Actions that need no roll."""

from typing import ClassVar

from domain.core import OwnCommand, Refusal
from ..bars import Deed
from ..conditions import end
from ..effects import active
from ..pools import regain
from ..state import GameTable, Hero
from ..terms import Pool
from ..turns import acting


class PlainAction(OwnCommand, kw_only=True):
    stay_prone: bool = False

    deed: ClassVar[Deed]

    def play(self, table: GameTable, hero: Hero) -> None:
        with acting(table, hero, self.deed, self.stay_prone):
            self.carry_out(table, hero)

    def carry_out(self, table: GameTable, hero: Hero) -> None:
        """Whatever the Action does besides being taken."""


class Move(PlainAction, tag="move"):
    """Move, which is only recorded. Someone who is down gets up, unless they stay prone."""

    deed = Deed("move")

    def carry_out(self, table: GameTable, hero: Hero) -> None:
        for held, effect in active(table.campaign, hero):
            if effect.lasts == "until-up" and not self.stay_prone:
                end(table, hero, held, "effect.down")


class Rest(PlainAction, tag="rest", kw_only=True):
    """Regain 1 point in one pool other than Wound."""

    pool: Pool

    deed = Deed("rest", domain=None)

    def carry_out(self, table: GameTable, hero: Hero) -> None:
        if self.pool == "wound":
            raise Refusal("The Rest Action regains no Wound. Name another pool.", "turn.one-action").at(
                "pool"
            )
        table.conceal_command(hero.numbers_seen_by)
        regain(table, hero, self.pool, 1, "turn.one-action")


class Aim(PlainAction, tag="aim"):
    """Take a +2 bonus to an Attack on the next turn."""

    deed = Deed("aim")


class Defend(PlainAction, tag="defend"):
    """Take the Defense Action: a +2 bonus to defense until the next turn starts."""

    deed = Deed("defense")
