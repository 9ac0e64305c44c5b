"""HP, wound states, death saves and death."""

from collections.abc import Iterator
from contextlib import contextmanager

from domain.core import Campaign, CharacterEvent, CharacterId, Peril, SheetEvent, Weight, death
from domain.fights import blows
from domain.kit.conditions import events as conditions
from .cover import NumberChanged
from .state import Game, GameTable, Runner, WoundState

STABILISED = "stabilised"
SAVED_FROM = 11
FAILED_SAVE_LOSS = 2


class Damaged(blows.Damaged):
    """A character lost HP. `part` is where they were hit."""

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].hp -= self.amount


class Healed(blows.Healed):
    """A character regained HP."""

    # What is regained stops at a limit, which gives their HP away.
    shows_numbers = True
    says = "{character} regains {amount} HP"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].hp += self.amount


class ConditionGained(conditions.ConditionGained):
    """A character is `stabilised`, or came under one of the GM's conditions."""

    def apply_own(self, runner: Runner) -> None:
        runner.stabilised = True


class ConditionEnded(conditions.ConditionEnded):
    """A condition ended."""

    def apply_own(self, runner: Runner) -> None:
        runner.stabilised = False


class WoundStateChanged(SheetEvent, tag="wound-state-changed"):
    """A character's HP crossed into another wound state."""

    state: WoundState

    weight = Weight.NOTABLE
    says = "{character} is {state:spoken}"

    def peril(self, campaign: Game) -> Peril | None:
        return Peril(self.character, "be mortally wounded") if self.state == "mortally-wounded" else None


class Died(death.Died):
    """A character died. One attempt may be made to bring them back."""

    def apply(self, campaign: Campaign[Runner]) -> None:
        super().apply(campaign)
        runner = campaign.characters[self.character]
        runner.revival_tried = runner.stabilised = False


class Released(CharacterEvent, tag="released"):
    """A character's grab of `target` ended."""

    target: CharacterId

    weight = Weight.NOTABLE
    says = "{target} is free of {character}"

    def apply(self, campaign: Game) -> None:
        holder, held = campaign.characters[self.character], campaign.characters[self.target]
        holder.holding = [id for id in holder.holding if id != held.id]
        held.grabbed_by = [id for id in held.grabbed_by if id != holder.id]


def die(table: GameTable, runner: Runner, cause: str) -> None:
    table.emit(Died(runner.id, cause, rule="wound.death"))
    for held in tuple(runner.holding):
        table.emit(Released(runner.id, held, rule="turn.grab"))


@contextmanager
def watching(table: GameTable, runner: Runner, cause: str = "wounds") -> Iterator[None]:
    """Announce what the changes made within come to: death by `cause`, or a new wound state."""
    game, hp = table.campaign, runner.hp
    before = runner.wound_state(game)
    yield
    if (over := runner.hp - runner.number(game, "hp.max")) > 0:
        table.emit(NumberChanged(runner.id, "hp.now", -over))
    if runner.hp < hp and runner.stabilised:
        table.emit(ConditionEnded(runner.id, STABILISED, rule="fix.wound-state"))
    if runner.alive and runner.wound_state(game) == "dead" and table.spares(runner):
        table.emit(Healed(runner.id, 1 - runner.number(game, "stats.body") - runner.hp))
    if (state := runner.wound_state(game)) == "dead" and runner.alive:
        die(table, runner, cause)
    elif state != before:
        table.emit(WoundStateChanged(runner.id, state, rule="wound.death"))


def hurt(
    table: GameTable, runner: Runner, amount: int, cause: str, rule: str | None, part: str | None = None
) -> None:
    with watching(table, runner, cause):
        table.emit(Damaged(runner.id, amount, part, rule=rule))


def heal(table: GameTable, runner: Runner, amount: int, rule: str | None) -> None:
    if (gained := min(amount, runner.number(table.campaign, "hp.max") - runner.hp)) > 0:
        with watching(table, runner):
            table.emit(Healed(runner.id, gained, rule=rule))


def death_save(table: GameTable, runner: Runner) -> None:
    if not table.roll("death-save", runner.id, "2d10", dc=SAVED_FROM, rule="save.roll").success:
        hurt(table, runner, FAILED_SAVE_LOSS, "failed-death-save", "save.net")
