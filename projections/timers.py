"""Every timer under way: the rulebook's and the GM's own."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from domain.campaign.money.interest import interest_countdowns
from domain.core.audience import Viewer
from domain.core.display import titled
from domain.core.event import Names
from domain.core.knowledge import known_to
from domain.core.ruleset import Countdown, Ruleset
from domain.core.state import Campaign, Character
from projections.command_words import command_words
from projections.events import names_in
from projections.sheets import known_characters

_OF_HIT_POINTS = {"recovery": "Back to full HP", "bleeding": "Bleeding to death"}


class DebtCountdown(Countdown, kw_only=True):
    name: str


class CustomCountdown(Countdown, kw_only=True):
    id: str
    name: str
    repeat: bool
    paused: bool


def rule_countdowns(
    ruleset: Ruleset[Any, Any], campaign: Campaign[Any], character: Character, viewer: Viewer
) -> Iterator[Countdown]:
    if (
        character.alive
        and not (character.retired or character.stash)
        and viewer.sees(character.numbers_seen_by)
    ):
        known = known_to(campaign, viewer, [character.id])
        yield from _shown(ruleset.countdowns(known, known.characters.items[character.id]), character, viewer)


def _shown(countdowns: Iterable[Countdown], character: Character, viewer: Viewer) -> Iterator[Countdown]:
    for countdown in countdowns:
        if viewer.sees(countdown.seen_by):
            held = character.held_since is not None
            yield msgspec.structs.replace(countdown, due_day=None, stalled="on hold") if held else countdown


def _debt_countdowns(campaign: Campaign[Any], viewer: Viewer) -> Iterator[Countdown]:
    """A lender sees them too, even where the borrower's sheet is behind the screen."""
    for borrower in campaign.characters.peek():
        if borrower.debts and borrower.alive and not borrower.retired:
            for countdown in _shown(interest_countdowns(campaign, borrower), borrower, viewer):
                debt, name = borrower.debts[countdown.subject], names_in(campaign, viewer)
                to = f" to {name(debt.lender)}" if debt.lender else ""
                yield DebtCountdown(
                    **msgspec.structs.asdict(countdown), name=f"{name.money(debt.interest)} of interest{to}"
                )


def custom_countdowns(
    ruleset: Ruleset[Any, Any], campaign: Campaign[Any], viewer: Viewer
) -> Iterator[Countdown]:
    """The GM's own timers, and the clocks."""
    yield from (clock for clock in ruleset.clock_countdowns(campaign) if viewer.sees(clock.seen_by))
    for id, timer in campaign.timers.items():
        if viewer.sees(timer.seen_by):
            yield CustomCountdown(
                kind="custom",
                character=timer.character,
                subject=id,
                done=timer.days - (timer.due_day + 1 - (timer.paused_on or campaign.day)),
                needed=timer.days,
                due_day=None if timer.paused_on else timer.due_day,
                seen_by=timer.seen_by,
                every=timer.days if timer.repeat else None,
                stalled="paused" if timer.paused_on else None,
                id=id,
                name=timer.name,
                repeat=timer.repeat,
                paused=timer.paused_on is not None,
            )


def _runs(
    ruleset: Ruleset[Any, Any], campaign: Campaign[Any], viewer: Viewer, shown: Countdown
) -> str | None:
    """What a timer will do is the GM's to know until it does it."""
    stored = campaign.timers[shown.id].command if isinstance(shown, CustomCountdown) else None
    if stored is None or not viewer.sees_all:
        return shown.runs
    return command_words(msgspec.convert(stored, ruleset.vocabulary.any_command), names_in(campaign, viewer))


def _label(timer: Countdown, name: Names) -> str:
    if own := getattr(timer, "name", None):
        return str(own)
    if timer.subject == "hp" and timer.kind in _OF_HIT_POINTS:
        return _OF_HIT_POINTS[timer.kind]
    if timer.kind == "addiction":
        return f"Free of {name.of(timer.subject)}"
    return titled(timer.kind) + f": {name.of(timer.subject)}" * (timer.subject != timer.kind)


def timers(ruleset: Ruleset[Any, Any], campaign: Campaign[Any], viewer: Viewer) -> list[dict[str, Any]]:
    characters, name = known_characters(campaign, viewer), names_in(campaign, viewer)
    found = [countdown for c in characters for countdown in rule_countdowns(ruleset, campaign, c, viewer)]
    return [
        msgspec.structs.asdict(c)
        | {"label": _label(c, name), "runs": _runs(ruleset, campaign, viewer, c)}
        | {"due_date": campaign.date_of(c.due_day) if c.due_day else None}
        for c in (*found, *_debt_countdowns(campaign, viewer), *custom_countdowns(ruleset, campaign, viewer))
    ]
