"""Days of rest."""

from collections.abc import Iterator

from domain.core import Countdown, Reminded
from domain.kit import recovery
from .catalogues import INJURIES
from .effects import critically_injured
from .injuries import reopen
from .state import Game, GameTable, Runner
from .wounds import heal


def _rests(campaign: Game, runner: Runner) -> bool:
    return runner.alive and runner.activity == "rest" and not critically_injured(campaign, runner)


def _patched(runner: Runner) -> list[str]:
    return sorted(id for id, wound in runner.wounds.items() if wound.patched)


def rest(table: GameTable, runner: Runner) -> None:
    if not _rests(table.campaign, runner):
        return
    if runner.stabilised:
        heal(table, runner, runner.number(table.campaign, "stats.body"), "fix.rest")
    for id in _patched(runner):
        reopen(table, runner, id, "fix.quick")
    remind_of_refused_rest(table, runner)


def remind_of_refused_rest(table: GameTable, runner: Runner) -> None:
    if runner.activity == "rest" and critically_injured(table.campaign, runner):
        reminder = "cannot rest while critically injured; call for a death save when you see fit"
        table.emit(Reminded(reminder, runner.id, rule="fix.rest"), runner.numbers_seen_by)


def countdowns(campaign: Game, runner: Runner) -> Iterator[Countdown]:
    resting, patched = _rests(campaign, runner), _patched(runner)
    for id in patched:
        due_day = campaign.day if resting else None
        yield Countdown("patch", runner.id, id, done=0, needed=1, due_day=due_day)
    if resting and runner.stabilised and runner.hp < runner.number(campaign, "hp.max"):
        countdown = recovery(campaign, runner, runner.number(campaign, "stats.body"))
        # A critical injury that reopens tonight puts an end to resting.
        if countdown.needed > 1 and any((i := INJURIES.find(campaign, id)) and i.critical for id in patched):
            countdown.due_day = None
        yield countdown
