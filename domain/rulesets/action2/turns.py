"""The order of a Sequence, the steps of a turn, and the Action within it."""

from collections.abc import Iterator
from contextlib import contextmanager

from domain.campaign import require_present
from domain.core import Fight, Moot
from domain.fights import require_turn
from .bars import Deed, bar_to, is_second_attack
from .conditions import end
from .effects import active, is_prone
from .events.harm import StabilityChanged
from .events.turn import ActionTaken, AttackedAgain, CancellationEnded, Readied, RepeatsCameDue, StoodDown
from .pools import at_zero_afterwards, fail_saves, lose
from .state import Game, GameTable, Hero

SAVE_DC = 6


def rank(game: Game, fight: Fight, hero: Hero) -> tuple[int, ...]:
    def speed(id: str) -> tuple[int, ...]:
        return (game.characters[id].pools["shot"], *fight.initiative[id])

    if fight.turn is None:
        return speed(hero.id)
    # Someone is joining mid-Sequence. The order holds, and they go before the first who is slower.
    if hero.id in fight.order:
        return (-fight.order.index(hero.id), 0)
    slower = (place for place, id in enumerate(fight.order) if speed(id) < speed(hero.id))
    return (-next(slower, len(fight.order)), 1, *speed(hero.id))


def begin_sequence(table: GameTable, hero: Hero) -> None:
    if hero.alive and any(held.waiting for held in hero.effects):
        table.emit(RepeatsCameDue(hero.id, rule="effect.repeat"))


def begin_turn(table: GameTable, hero: Hero) -> None:
    _ready(table, hero)
    for held, effect in active(table.campaign, hero):
        if not held.loss or held.waiting:
            continue
        with at_zero_afterwards(table, hero):
            for loss in held.loss:
                lose(table, hero, loss.pool, loss.points, "effect.repeat")
        if hero.alive and effect.lasts == "once":
            end(table, hero, held, "effect.repeat")


def end_turn(table: GameTable, hero: Hero) -> None:
    if hero.action_cancelled and hero.action is None:
        table.emit(CancellationEnded(hero.id, rule="pool.shot-loss"))
    if hero.second_attack or (hero.aimed and hero.action is None):
        stand_down(table, hero)
    _end_next_effects(table, hero)
    for held, effect in active(table.campaign, hero):
        due = effect.lasts == "save" and not held.fresh and not held.waiting
        if due and table.roll("save", hero.id, "1d10", dc=SAVE_DC, rule="save.roll").success:
            end(table, hero, held, "save.roll")
    if hero.dying and not hero.stable:
        if table.roll("death-save", hero.id, "1d10", dc=SAVE_DC, rule="dying.saves").success:
            table.emit(StabilityChanged(hero.id, True, rule="dying.saves"))
        else:
            fail_saves(table, hero, 1)


def stand_down(table: GameTable, hero: Hero) -> None:
    if hero.action or hero.aimed:
        table.emit(StoodDown(hero.id))


@contextmanager
def acting(table: GameTable, hero: Hero, deed: Deed, stay_prone: bool) -> Iterator[None]:
    """Refuse an Action that is barred, or else spend it on the block."""
    fight = require_turn(table, hero, "turn.order")
    again = is_second_attack(hero, deed)
    if fight and fight.has_turn(hero.id) and hero.action and not again:
        table.forbid(f"{hero.name} has had this turn's Action.", "turn.one-action")
    require_unbarred(table, hero, deed)
    if deed.action != "move" and not stay_prone and is_prone(table.campaign, hero):
        table.forbid(f"{hero.name} is down. Get up with `move`, or give `stay_prone`.", "effect.down")
    if again:
        table.emit(AttackedAgain(hero.id, rule="power.berserk-use"))
    else:
        if fight is None:
            _ready(table, hero)
        double = hero.berserk and deed.action == "attack"
        table.emit(ActionTaken(hero.id, deed.action, double, rule="turn.actions"))
    yield
    if fight is None and hero.alive and not hero.second_attack:
        _end_next_effects(table, hero)


def require_unbarred(table: GameTable, hero: Hero, deed: Deed) -> None:
    if bar := bar_to(table.campaign, hero, deed):
        # An overruled bar is quoted, and may name an empty pool.
        with table.secretly(hero.numbers_seen_by):
            table.forbid(bar.detail, bar.rule)


def require_target(table: GameTable, target: Hero) -> None:
    if target.alive:
        require_present(table, target)
    else:
        table.refuse(Moot(f"{target.name} is dead.", "attack.allowed"))


def _ready(table: GameTable, hero: Hero) -> None:
    if hero.action or hero.aimed or any(held.fresh for held in hero.effects):
        table.emit(Readied(hero.id, rule="turn.steps"))


def _end_next_effects(table: GameTable, hero: Hero) -> None:
    for held, effect in active(table.campaign, hero):
        if effect.lasts == "next" and not held.fresh:
            end(table, hero, held, "effect.next")
