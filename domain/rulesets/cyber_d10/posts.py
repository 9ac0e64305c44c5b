"""A post: one movement action and one other action."""

from typing import Annotated

from msgspec import Meta

from domain.core import CharacterEvent, Names, OwnCommand, Weight
from domain.fights import require_turn
from domain.kit import MOST_SCORE, CharacterChange, SheetChange
from .effects import movement, open_injuries
from .state import Game, GameTable, Hindrance, Loss, Runner
from .wounds import hurt

SECONDS_A_ROUND = 3
SAFE_METRES = 4


class ActionSpent(CharacterChange, tag="action-spent"):
    """A character used this turn's action."""

    weight = Weight.ROUTINE
    says = "{character} uses the action of this post"

    def change(self, runner: Runner) -> None:
        runner.acted = True


class Moved(CharacterEvent, tag="moved"):
    """A character moved. In a fight, it counts towards the turn's total."""

    metres: int

    says = "{character} moves {metres} m"

    def apply(self, campaign: Game) -> None:
        if campaign.fight_of(self.character):
            campaign.characters[self.character].metres += self.metres


class Hindered(SheetChange, tag="hindered"):
    """An injury will cost a character the action or the move of their next turn."""

    injury: str
    loses: Loss

    weight = Weight.NOTABLE
    says = "{character} will have no {loses} next turn ({injury:spoken})"

    def change(self, runner: Runner) -> None:
        waiting = runner.lost_next_turn
        if (hindrance := Hindrance(self.injury, self.loses)) not in waiting:
            waiting.append(hindrance)


class TurnRefreshed(SheetChange, tag="turn-refreshed"):
    """A character has their move and their action again, apart from what injuries have `lost` them."""

    lost: tuple[Loss, ...] = ()

    weight = Weight.ROUTINE

    def change(self, runner: Runner) -> None:
        runner.acted, runner.metres = False, 0
        runner.lost_this_turn, runner.lost_next_turn = list(self.lost), []

    def text(self, name: Names) -> str:
        state = f"has no {' and no '.join(self.lost)} this turn" if self.lost else "can move and act again"
        return f"{name(self.character)} {state}"


def refresh(table: GameTable, runner: Runner, new_turn: bool) -> None:
    lost = tuple(sorted({hindrance.loses for hindrance in runner.lost_next_turn})) if new_turn else ()
    if runner.acted or runner.metres or runner.lost_this_turn or runner.lost_next_turn:
        table.emit(TurnRefreshed(runner.id, lost, rule="turn.post"))


def has_action(runner: Runner) -> bool:
    return runner.alive and not runner.acted and "action" not in runner.lost_this_turn


def metres_left(campaign: Game, runner: Runner) -> int:
    if not runner.alive or runner.grabbed_by or "move" in runner.lost_this_turn:
        return 0
    return max(0, movement(campaign, runner) - runner.metres)


def spend_action(table: GameTable, runner: Runner, rule: str = "turn.post") -> None:
    if not require_turn(table, runner, "turn.post"):
        return
    if runner.acted:
        table.forbid(f"{runner.name} has used the action of this post.", rule)
        return
    if "action" in runner.lost_this_turn:
        table.forbid(f"An injury has cost {runner.name} the action of this post.", rule)
    table.emit(ActionSpent(runner.id, rule="turn.post"))


class Move(OwnCommand, tag="move"):
    """Move some metres. The moves of one turn add up."""

    metres: Annotated[int, Meta(ge=1, le=MOST_SCORE)]

    def play(self, table: GameTable, runner: Runner) -> None:
        fight = require_turn(table, runner, "turn.post")
        self._require_able(table, runner)
        before = runner.metres
        table.emit(Moved(runner.id, self.metres, rule="turn.move"))
        if not before <= SAFE_METRES < before + self.metres:
            return
        for id, injury in open_injuries(table.campaign, runner).items():
            if injury.moving_damage and runner.alive:
                hurt(table, runner, injury.moving_damage, id, "injury.moving")
            if injury.moving_costs_next_move and fight and runner.alive:
                table.emit(Hindered(runner.id, id, "move", rule="injury.moving"))

    def _require_able(self, table: GameTable, runner: Runner) -> None:
        if runner.grabbed_by:
            table.forbid(f"{runner.name} is grabbed, and cannot move.", "turn.grab")
        elif "move" in runner.lost_this_turn:
            table.forbid(f"An injury has cost {runner.name} the move of this post.", "injury.moving")
        elif self.metres > (left := metres_left(table.campaign, runner)):
            # An overruled refusal is on the public record.
            known = runner.numbers_seen_by is None
            how_far = f"can move only {left} m more" if known else "cannot move that far"
            table.forbid(f"{runner.name} {how_far} in this post.", "turn.metres")
