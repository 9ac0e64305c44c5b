"""Sheets, timers and recaps, each in the view of whoever asks."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from domain.core.display import DisplayLine
from domain.core.event import plural
from domain.refusal import Refusal
from projections.display import display
from projections.markdown import escape
from projections.sheets import open_character, sheet
from projections.timers import timers
from service.discord.chat import Answer, Options, pages, say
from service.discord.seat import Seat
from service.queries.recaps import recap
from service.queries.sessions import session_view


def _filled(seat: Seat, value: object) -> Any:
    return msgspec.json.decode(seat.access.reply(value, seat.head.number).json)


def _told(line: DisplayLine) -> str:
    return f"{line.label} {line.text}".strip() + (f" ({line.note})" if line.note else "")


def show_sheet(seat: Seat, options: Options) -> Answer:
    own = [character.id for character in seat.own_characters()]
    id = options.get("character") or (own[0] if len(own) == 1 else seat.require_character())
    character = open_character(seat.campaign, id, seat.viewer)
    values = sheet(seat.ruleset, seat.campaign, character, seat.viewer)
    shown = display(seat.ruleset, seat.campaign, values, seat.viewer)
    if shown is None:
        raise Refusal(f"{values['name']} is a stash, and has no sheet. The console's Treasury shows it.")
    groups = [(group.label, list(map(_told, group.lines))) for group in shown.groups]
    danger = [shown.danger.label, *filter(None, [shown.danger.why])]
    rows = _filled(seat, [(values["name"], danger), *groups])
    return pages(line for label, items in rows for line in _group(label, items))


def _group(label: str, items: list[str]) -> Iterator[str]:
    """Twenty to a line, so that a long list can break between messages."""
    for start in range(0, len(items), 20):
        yield (f"**{escape(label)}:** " if not start else "· ") + escape(
            " · ".join(items[start : start + 20])
        )


def _timer(seat: Seat, timer: dict[str, Any]) -> str:
    whose = f"{seat.name(timer['character'])}, " if timer["character"] else ""
    if timer.get("paused"):
        when = "paused"
    elif timer["due_day"]:
        days = timer["due_day"] + 1 - seat.campaign.day
        when = f"{plural(days, 'day')} left" if days > 1 else "ends today"
    else:
        when = f"{timer['done']} of {timer['needed']}"
    return f"- **{escape(whose + timer['label'])}**: {when}" + " 🔒" * (timer["seen_by"] is not None)


def show_timers(seat: Seat, options: Options) -> Answer:
    campaign = seat.campaign
    found = _filled(seat, timers(seat.ruleset, campaign, seat.viewer))
    found.sort(key=lambda timer: (timer["due_day"] is None, timer["due_day"] or 0))
    today = (
        f"It is {escape(campaign.date_of(campaign.day) or f'day {campaign.day}')}, {campaign.time_of_day}."
    )
    return (
        pages([today, *(_timer(seat, timer) for timer in found)])
        if found
        else say(f"{today} No timer is running.")
    )


def session_title(seat: Seat, number: int) -> str:
    title = _filled(seat, session_view(seat.journal.story(seat.head.number), number).title)
    return f"Session {number}" + (f": {title}" if title else "")


def show_recap(seat: Seat, options: Options) -> Answer:
    if not (latest := seat.campaign.session):
        raise Refusal("No session has been played yet. The GM starts one with /do, and “start session”.")
    typed = re.match(r"(?i)\s*(?:session\s*)?#?([0-9]{1,9})(?:\s*$|:)", options.get("session", str(latest)))
    if typed is None or not 1 <= int(typed[1]) <= latest:
        raise Refusal(f"Give the number of a session, from 1 to {latest}.")
    return pages(filter(None, recap(seat.access, seat.head, int(typed[1]), "markdown").splitlines()))
