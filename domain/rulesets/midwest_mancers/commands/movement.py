"""Moving, dashing and standing up."""

from typing import Annotated

from msgspec import Meta

from domain.core import Moot, OwnCommand, Refusal
from ..events.turns import Dashed, MovementSpent
from ..rules import OwnAction, conditions, feet_left, pay, speed_of
from ..state import GameTable, Mancer
from ..terms import Feet


class Movement(OwnAction, kw_only=True):
    aid: Annotated[bool, Meta(description="On crutches or in a wheelchair.")] = False

    def spend(self, table: GameTable, mancer: Mancer, feet: int) -> None:
        held = mancer.stances.get("prepare")
        in_turn = self.take(table, mancer)
        speed = speed_of(table.campaign, mancer, self.aid)
        if not speed:
            table.forbid(f"{mancer.name} has a speed of 0.", "move.stand")
        elif in_turn or self.prepared:
            left = (
                feet_left(table.campaign, mancer, self.aid)
                if in_turn
                else speed * (2 if held and held.action == "dash" else 1)
            )
            if feet > left:
                # An overruled refusal is public, and these are a character's own numbers.
                with table.secretly(mancer.numbers_seen_by):
                    table.forbid(f"That takes {feet} feet, and {mancer.name} has {left} left.", "turn.budget")
        if in_turn and feet:
            table.emit(MovementSpent(mancer.id, feet, rule="turn.budget"))


class Move(Movement, tag="move"):
    """Move some feet. All of them may be difficult terrain, or only some."""

    feet: Annotated[int, Meta(ge=1, le=100_000)]
    difficult: bool | Feet = False

    def fulfils(self, prepared: str | None) -> bool:
        return prepared in ("move", "dash")

    def play(self, table: GameTable, mancer: Mancer) -> None:
        difficult = self.feet if self.difficult is True else int(self.difficult)
        if difficult > self.feet:
            raise Refusal("`difficult` cannot be more than `feet`.", "move.cost")
        self.spend(table, mancer, self.feet + difficult)
        conditions.move(table, mancer, self.feet, "move.cost" if difficult else "turn.actions")


class StandUp(Movement, tag="stand-up"):
    """Stop being prone, for half the character's speed."""

    def play(self, table: GameTable, mancer: Mancer) -> None:
        if not mancer.has("prone"):
            raise Moot(f"{mancer.name} is not prone.", "prone")
        self.spend(table, mancer, speed_of(table.campaign, mancer, self.aid) // 2)
        conditions.end(table, mancer, "prone")


class Dash(OwnCommand, tag="dash"):
    """Double this turn's speed, as a main action."""

    def play(self, table: GameTable, mancer: Mancer) -> None:
        if not pay(table, mancer, "dash", "main"):
            raise Moot("Outside a fight movement is not counted. Use `move`.", "dash")
        table.emit(Dashed(mancer.id, rule="dash"))
