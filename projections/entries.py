"""Entries as people and tools read them."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import Any

from msgspec import Struct

from domain.campaign.characters.creation import NewCharacter
from domain.campaign.characters.roster import CaughtUp, Held, Resume
from domain.campaign.founding import CreateCampaign, OptionsSet
from domain.campaign.free_roll import Roll
from domain.campaign.house_rules import Define, Defined
from domain.campaign.money.inheritance import Inherit
from domain.campaign.time.clock import AdvanceTime, DayClosed, duration, seconds_passed
from domain.campaign.time.timers import StartTimer
from domain.core.audience import Viewer
from domain.core.event import Event, Names, Weight, plural, spoken, type_of
from domain.core.overrules import Reminded
from domain.core.rolls import Rolled
from domain.core.spellings import Spelt
from domain.core.wording import plainly
from domain.corrections.requests import Correct
from domain.dice.source import TABLE
from domain.fights.blows import Attacked, Damaged
from domain.fights.order import FightJoined
from domain.fights.turns import StartFight
from domain.history.entry import Entry
from domain.history.story import Line, Sight, Status, public_address, sight
from projections.causes import blunted_hits, stopped_hits, untold_reason, with_reason
from projections.clauses import clauses
from projections.cursors import EventCursor
from projections.digest import Digest, Summary, marked
from projections.events import Naming, event_view, numbered

MOST_EVENTS_SHOWN = 200
_MOST_DEFINITIONS_TOLD = 4

Telling = tuple[str, Sequence[Event]]
"""A sentence, and the events that it tells."""


class Sealed(Struct):
    """An entry that the viewer may not see."""

    entry: int
    sealed: bool
    hash: str


class Superseded(Struct):
    """An entry that a correction changed."""

    entry: int | str
    change: str
    """`undone`, or `revised` for any new version: amended, inserted, brought back or decided again."""


class CorrectionLink(Struct):
    entry: int
    by: str
    reason: str | None


class DisputeView(Struct):
    id: int
    """The entry that raised it."""
    entry: int | str
    by: str
    reason: str
    status: str
    """`open`, `upheld` (the entry stands), `corrected` or `settled`."""
    closed_by: int | None = None
    """The entry that closed it."""
    answer: str | None = None


class EntryView(Struct, kw_only=True):
    entry: int | str
    session: int | None
    day: int
    date: str | None
    short_date: str | None = None
    recorded_at: str
    by: str
    via: str | None
    """The bot that sent it for them."""
    status: Status
    secret: bool
    command: Any
    events: list[dict[str, Any]]
    event_count: int
    events_next: str | None
    text: str
    hash: str
    told: list[str] = []
    """The ids of those of `events` that `text` tells."""
    unused_dice: dict[str, Any] = {}
    """Typed faces that no roll needed. They stay with the entry, in case a correction needs them."""
    warnings: list[str] = []
    """For the sender and the GM."""
    digest: list[Summary] | None = None
    """For an advance of time."""
    supersedes: list[Superseded] = []
    corrections: list[CorrectionLink] = []
    disputes: list[DisputeView] = []
    changes: list[Any] | None = None
    """In a replay: what it did to sheets, scores and timers."""


def sealed(entry: Entry) -> Sealed:
    return Sealed(entry.number, True, entry.hash)


def passes_days(line: Line) -> bool:
    return isinstance(line.command, (AdvanceTime, Resume)) or DayClosed in map(type, line.events)


def _counted(events: Sequence[Event], name: Names) -> Telling:
    """A whole game or price list is counted by kind, with its secret entries apart."""
    mixed = any(event.seen_by is None for event in events)
    defined = [event for event in events if isinstance(event, Defined)]
    told: list[tuple[str, Event]] = []
    for secret in (False, True):
        alike = [event for event in defined if (event.seen_by is not None) == secret]
        kinds = Counter(spoken(event.kind) for event in alike)
        if counts := ", ".join(plural(count, kind) for kind, count in kinds.most_common()):
            told.append((f"The GM defines {counts}", alike[0]))
    rest = [event for event in events if event.weight >= Weight.ORDINARY and not isinstance(event, Defined)]
    whole = clauses([*told, *((event.text(name), event) for event in rest[:3])], name, mixed)
    return whole + (f"; and {len(rest) - 3} more" if len(rest) > 3 else ""), rest[:3]


def _worth(event: Event) -> float:
    """Damage is too common for a digest, but in its own entry only an outcome comes before it."""
    return max(event.weight, Weight.NOTABLE + 0.5) if isinstance(event, Damaged) else event.weight


def line_text(seen: Sight, name: Names, stopped: Sequence[Attacked] = ()) -> str:
    """`stopped` are the hits that did no harm."""
    return _telling(seen, name, stopped)[0]


def _telling(
    seen: Sight, name: Names, stopped: Sequence[Attacked], blunted: Sequence[Attacked] = ()
) -> Telling:
    command, events = seen.command, [event for event in seen.events if type(event) is not Spelt]

    def text(event: Event) -> str:
        if any(event is hit for hit in blunted):
            return f"{event.text(name)}, and armour or another defence stops the wound, but not all the harm"
        harmless = any(event is hit for hit in stopped)
        return event.text(name) + ", but armour or another defence stops all the damage" * harmless

    if isinstance(command, Roll) and events and isinstance(roll := events[0], Rolled):
        who = f"{name(roll.character)} rolls" if roll.character else "Rolled"
        written = command.expression if roll.unrounded or roll.modifiers else roll.expression
        return f"{who} {written}: {roll.result()}", [roll]
    if len(events) == 1 and command is not None and not isinstance(command, AdvanceTime):
        return text(events[0]), events
    if isinstance(command, Define) and list(map(type, events)).count(Defined) > _MOST_DEFINITIONS_TOLD:
        return _counted(events, name)
    if isinstance(command, AdvanceTime) or (command is None and DayClosed in map(type, events)):
        return f"Time passes: {duration(seconds_passed(events))}", ()
    if isinstance(command, Resume):
        events = [event for event in events if isinstance(event, CaughtUp | Held)] or events
    if isinstance(command, CreateCampaign | NewCharacter | Correct | StartTimer):
        events = events[:1]
    if isinstance(command, Inherit):
        events = [event for event in events if event.weight >= Weight.NOTABLE]
    if isinstance(command, StartFight):
        # The order says all that the initiatives do.
        events = [event for event in events if not isinstance(event, FightJoined)]
    # What one gives, the other gets.
    if len(passed := [event for event in events if type_of(event) == "money-passed"]) == 2:
        events = [event for event in events if event is not passed[1] or event.seen_by != passed[0].seen_by]
    # A phone has room for the blow and little else.
    if blow := next((event for event in events if isinstance(event, Attacked)), None):
        events = [event for event in events if type_of(event) not in blow.implies]
    if not events:
        return spoken(type_of(command)).capitalize() if command else "", ()
    events = [event for event in events if not isinstance(event, Reminded)] or events
    lightest = min(max(event.weight for event in events), Weight.ORDINARY)
    telling = [event for event in events if event.weight >= lightest]
    if len(telling) > 1:
        telling = [event for event in telling if not isinstance(event, Rolled) or event.dc] or telling
    chosen = sorted(sorted(range(len(telling)), key=lambda index: -_worth(telling[index]))[:4])
    last = telling[chosen[-1]]
    # Count the similar events that are left out, so that the list does not seem complete.
    untold = sum(type(event) is type(last) for index, event in enumerate(telling) if index not in chosen)
    # A public entry's text gets read aloud, so its secret events must not be in it unmarked.
    mixed = any(event.seen_by is None for event in seen.events)
    told = clauses(((text(telling[i]), telling[i]) for i in chosen), name, mixed)
    return told + (f"; and {untold} more" if untold else ""), [telling[i] for i in chosen]


def _entry_text(
    line: Line, seen: Sight, day: int, name: Names, views: list[dict[str, Any]]
) -> tuple[str, list[str]]:
    """With the ids of the views that it tells."""
    if len(seen.events) == 1 and isinstance(options := seen.events[0], OptionsSet):
        return options.on_day(day), [view["id"] for view in views]
    if (
        len(views) == len(line.events) == 1
        and seen.command
        and not isinstance(seen.command, (Roll, AdvanceTime))
    ):
        told, ids = views[0]["text"], [views[0]["id"]]
    else:
        blows = () if passes_days(line) else line.events
        told, events = _telling(seen, name, stopped_hits(blows), blunted_hits(blows))
        chosen = set(map(id, events))
        ids = [view["id"] for view, event in zip(views, seen.events, strict=False) if id(event) in chosen]
    if told and (reason := untold_reason(seen, told)) and not line.command.own_route:
        is_public = any(event.seen_by is None for event in seen.events)
        return with_reason(told, marked(reason, is_public and line.command_seen_by is not None)), ids
    return told or "A correction", ids


def _unused_dice(line: Line, viewer: Viewer) -> dict[str, Any]:
    if not line.command.dice or not viewer.sees_all or line.after_days:
        return {}
    used = Counter(die.purpose for die in line.dice() if die.origin == TABLE)
    return {
        purpose: faces[used[purpose] :]
        for purpose, faces in line.command.typed.items()
        if faces[used[purpose] :]
    }


def superseded(entry: Entry, viewer: Viewer) -> list[Superseded]:
    lines = (revision.line for revision in entry.revisions_for(viewer))
    return [Superseded(public_address(x.address), "revised" if sight(x, viewer) else "undone") for x in lines]


def entry_view(
    entry: Entry, line: Line, status: Status, viewer: Viewer, name: Naming, outline: bool = False
) -> EntryView:
    """`entry` gives the day, session and hash: its own, or those of the correction that inserted the line.

    In an `outline`, a line that passes days has no events, and an empty digest.
    """
    seen = sight(line, viewer) or Sight(None, [])
    has_days = passes_days(line)
    told = [] if outline and has_days else seen.events
    shown = list(islice(numbered(told), MOST_EVENTS_SHOWN))
    more = None
    if len(told) > len(shown):
        day = shown[-1][1].day
        more = str(EventCursor(line.place, day, sum(event.day == day for _, event in shown)))
    views = [event_view(line.address, entry.day, index, event, name) for index, event in shown]
    day = entry.day + (line.after_days or 0)
    text, told_ids = _entry_text(line, seen, day, name, views)
    date, short_date = name.dates(day)
    return EntryView(
        entry=public_address(line.address),
        session=entry.session,
        day=day,
        date=date,
        short_date=short_date,
        recorded_at=entry.recorded_at,
        by=line.by,
        via=entry.via,
        status=status,
        secret=line.command_seen_by is not None and all(event.seen_by is not None for event in seen.events),
        command=seen.command or {"type": type_of(line.command)},
        events=views,
        event_count=len(seen.events),
        events_next=more,
        text=text,
        told=told_ids,
        hash=entry.hash,
        warnings=[plainly(each, name.of) for each in entry.warnings]
        if entry.warnings and viewer.sees((line.by,))
        else [],
        unused_dice=_unused_dice(line, viewer),
        digest=Digest(name).add(entry.day, told).summaries() if has_days else None,
        supersedes=superseded(entry, viewer)
        if entry.revisions and line.address == entry.line.address
        else [],
    )
