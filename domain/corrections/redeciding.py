"""Deciding an old line again, with hindsight and on its old dice."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

from msgspec.structs import replace

from domain.campaign.characters.roster import Hold, Retire
from domain.campaign.money.purse import MoneyChanged
from domain.campaign.story.topics import SecretKept
from domain.campaign.time.clock import MOST_DAYS, AdvanceTime, seconds_passed
from domain.core.abandonment import stop_if_abandoned
from domain.core.alarms import AdvanceStopped
from domain.core.audience import GM_ONLY, both, either
from domain.core.command import Command
from domain.core.decide import Decision, conclude, lay_table
from domain.core.event import plural, spoken
from domain.core.fields import character_fields
from domain.core.hindsight import Hindsight, MadeGood
from domain.core.ruleset import Ruleset
from domain.core.state import Campaign
from domain.core.table import Table
from domain.corrections.old_dice import OldDice
from domain.dice.source import Dice, Die
from domain.fights.sequence import finish_turns
from domain.fights.turns import EndTurn, LeaveFight
from domain.history.story import Line
from domain.refusal import Moot, Refusal, Remedy

Result = Decision | Refusal

_MOST_DEALS = 8


def decide_again(
    ruleset: Ruleset[Any, Any],
    campaign: Campaign[Any],
    line: Line,
    dice: Dice,
    hindsight: Hindsight | None,
    guards_passed: frozenset[str] | None = None,
) -> Decision:
    """With no hindsight the line is new, and is decided as if it had just been sent."""
    stop_if_abandoned()
    table = lay_table(ruleset, campaign, dice, line.stem, line.interludes)
    table.in_correction = True
    if hindsight is None:
        return conclude(table, line.by, lambda: table.run(line.command, line.by))
    table.look_back(hindsight, guards_passed)
    return conclude(table, line.by, lambda: _play(table, line, hindsight))


def _play(table: Table[Any], line: Line, hindsight: Hindsight) -> None:
    command = _as_played(line.command, table.campaign, hindsight)
    table.command, table.sender = command, line.by
    for id in hindsight.secrets:
        if id not in table.campaign.lore.topics and not table.campaign.lore.hides(id):
            table.emit(SecretKept(id), GM_ONLY)
    with table.secretly((line.by,) if command.secret else None):
        for remedy in hindsight.remedies:
            _make_good(table, remedy)
        made_good = len(table.events)
        if hindsight.seconds:
            table.kill_as_played(0)
        for id in hindsight.stabilised:
            table.take_as_stable(table.campaign.characters[id])
        if isinstance(command, Hold | Retire) and table.campaign.fight_of(command.character):
            LeaveFight(command.character).decide(table)
        if hindsight.lapsed:
            table.conceal_command((line.by,))
    if not hindsight.lapsed:
        first = len(table.events)
        table.run(command, line.by)
        if made_good and table.events[first:]:
            # What is made good would give away a command that the rules keep secret.
            audience = reduce(either, (event.seen_by for event in table.events[first:]))
            for event in table.events[:made_good]:
                event.seen_by = both(event.seen_by, audience)
    finish_turns(table)
    if hindsight.seconds and not seconds_passed(table.events):
        with table.secretly((line.by,) if command.secret else None):
            AdvanceTime().decide(table)
    table.kill_as_played(MOST_DAYS)
    if hindsight.notices:
        _give_notices(table, hindsight.notices, hindsight.after_notices)


def _as_played(command: Command, campaign: Campaign[Any], hindsight: Hindsight) -> Command:
    """Drop characters who no longer exist, and the conditions for stopping time that has already passed."""
    if hindsight.seconds is not None:
        if getattr(command, "safely", False):
            command = replace(command, safely=False)
        if isinstance(command, AdvanceTime) and command.timer_of:
            command = replace(command, timer_of=None)
    if isinstance(command, EndTurn) and hindsight.ends:
        # Where they no longer exist, there is no turn of theirs to end.
        if hindsight.ends not in campaign.characters:
            raise Moot("That turn is over already.")
        command = replace(command, character=hindsight.ends)
    if isinstance(command, EndTurn) and command.character and command.character not in campaign.characters:
        command = replace(command, character=None)
    for field in character_fields(type(command)):
        if isinstance(group := getattr(command, field), tuple):
            there = tuple(id for id in group if id in campaign.characters)
            if there and there != group:
                command = replace(command, **{field: there})
    return command


def _make_good(table: Table[Any], remedy: Remedy) -> None:
    """Give the money or item. A missing skill is waived later, by the rule that asks for it."""
    if remedy.kind == "money":
        table.emit(MadeGood(remedy.character, f"{table.campaign.currency.tell(remedy.amount)} more"))
        table.emit(MoneyChanged(remedy.character, remedy.amount, "made-good"))
    elif remedy.kind == "item":
        table.emit(MadeGood(remedy.character, plural(remedy.amount, spoken(remedy.name))))
        table.ruleset.supply(table, table.campaign.characters[remedy.character], remedy.name, remedy.amount)


def _give_notices(table: Table[Any], notices: Sequence[AdvanceStopped], followers: int) -> None:
    """Say again why time stopped, unless the alarm that stopped it no longer sounds."""

    def stands(notice: AdvanceStopped) -> bool:
        if notice.character:
            return notice.character in table.campaign.characters
        return any(event.alarm and event.sounds(notice.cause) for event in table.events)

    at = max(len(table.events) - followers, 0)
    table.events[at:at] = [notice for notice in notices if stands(notice)]
    for notice in notices:
        table.conceal_command(notice.seen_by if notice.character else None)


def redecide(
    ruleset: Ruleset[Any, Any],
    campaign: Campaign[Any],
    line: Line,
    dice: OldDice,
    hindsight: Hindsight | None,
    guards_passed: frozenset[str] | None = None,
) -> Result:
    """Takes a few tries, because only deciding shows which old dice are left over to reuse."""
    moves: dict[str, Die | None] = {}
    try:
        for _ in range(_MOST_DEALS):
            decision = decide_again(ruleset, campaign, line, dice.deal(moves), hindsight, guards_passed)
            if not (more := dice.moves(decision.events, moves)):
                break
            moves |= more
    except Refusal as refusal:
        return refusal
    return decision


def same_result(first: Result, second: Result) -> bool:
    if isinstance(first, Decision) and isinstance(second, Decision):
        return (
            first.events == second.events
            and first.interludes_refused.keys() == second.interludes_refused.keys()
        )
    return isinstance(first, Refusal) and isinstance(second, Refusal) and first.detail == second.detail
