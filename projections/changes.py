"""What a correction does to each entry, in the game's words."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from domain.campaign.money.purse import Transaction
from domain.core.audience import Viewer
from domain.core.display import capital
from domain.core.event import Event, Names, Weight, plural
from domain.core.rolls import Rolled
from domain.corrections.walk import Change
from domain.history.story import Sight, public_address, sight
from projections.entries import line_text

_MOST_PHRASES = 8

Phrase = tuple[Weight, str]
Dates = Callable[[int], str]


class ChangeView(Struct):
    entry: int | str
    status: str
    """`undone`, `lapsed`, `revised`, `inserted`, `restored` or `kept`."""
    text: str
    flipped: bool
    """An outcome went the other way: hit or miss, an injury, life or death."""
    rules_changed: bool
    """It was played under older rules, and its new version follows today's."""
    phrases: list[str]
    """`text` in parts, each for a line of its own."""


def _told(events: Sequence[Event], weights: Sequence[Weight], name: Names) -> dict[Phrase, list[int]]:
    """The days, within the line, on which each thing happens."""
    told: dict[Phrase, list[int]] = {}
    for event in events:
        if event.weight in weights:
            told.setdefault((event.weight, event.text(name)), []).append(event.day)
    return told


def _retold(
    change: Change, old: Sight, new: Sight, weights: Sequence[Weight], name: Names, date: Dates
) -> Iterator[Phrase]:
    was, now = _told(old.events, weights, name), _told(new.events, weights, name)
    for weight, text in was | now:
        before, after = was.get((weight, text), []), now.get((weight, text), [])
        if not after or not before:
            day = change.new_day + after[0] if after else change.old_day + before[0]
            when = f" on {date(day)}" if any(event.day for event in old.events + new.events) else ""
            yield weight, f"{'now' if after else 'no longer'}: {text}{when}"
        elif len(before) != len(after):
            yield weight, f"{text} {plural(len(after), 'time')}, not {len(before)}"
        elif before != after:
            first, second = next((b, a) for b, a in zip(before, after, strict=True) if a != b)
            # The same thing on another day is not a flipped outcome.
            yield (
                min(weight, Weight.NOTABLE),
                f"{text} on {date(change.new_day + second)}, not {date(change.old_day + first)}",
            )


def _flipped_rolls(old: Sight, new: Sight, name: Names) -> Iterator[Phrase]:
    def checks(events: Sequence[Event]) -> dict[str, Rolled]:
        return {e.dice[0].key: e for e in events if isinstance(e, Rolled) and e.dc is not None and e.dice}

    was = checks(old.events)
    for key, roll in checks(new.events).items():
        if key in was and was[key].success != roll.success:
            who = name(roll.character) if roll.character else "The roll"
            yield (
                Weight.OUTCOME,
                f"{who} now {'passes' if roll.success else 'fails'} the {name.of(roll.purpose)} roll",
            )


def _money(old: Sight, new: Sight, name: Names) -> Iterator[Phrase]:
    net: Counter[str] = Counter()
    for sign, seen in ((-1, old), (1, new)):
        for event in seen.events:
            if isinstance(event, Transaction):
                net[event.character] += sign * event.change
    for id, cents in net.items():
        if cents:
            yield Weight.ORDINARY, f"{name(id)} {name.currency.signed(cents)}"


def _consequences(change: Change, old: Sight, new: Sight, name: Names, date: Dates) -> tuple[list[str], bool]:
    phrases = [
        *_retold(change, old, new, (Weight.OUTCOME, Weight.NOTABLE), name, date),
        *_flipped_rolls(old, new, name),
    ]
    phrases += _money(old, new, name)
    phrases = phrases or list(_retold(change, old, new, (Weight.ORDINARY,), name, date))
    phrases = sorted(dict.fromkeys(phrases), key=lambda phrase: -phrase[0])
    more = [f"and {len(phrases) - _MOST_PHRASES:,} more"] if len(phrases) > _MOST_PHRASES else []
    told = [*(text for _, text in phrases[:_MOST_PHRASES]), *more]
    return told, any(weight == Weight.OUTCOME for weight, _ in phrases)


def change_view(change: Change, viewer: Viewer, name: Names, date: Dates) -> ChangeView:
    line = change.revision.line
    old, new = sight(change.old, viewer), sight(line, viewer)
    flipped = False
    phrases: list[str] = []
    if change.lapsed and old:
        status = "lapsed"
        text = f"Lapses: {line_text(old, name)}" + (f". {change.lapsed}" if viewer.sees_all else "")
    elif new is None:
        status, text = "undone", f"Undone: {line_text(old, name)}" if old else "Undone"
    elif old is None:
        status = "restored" if change.old else "inserted"
        text = f"{status.capitalize()}: {line_text(new, name)}"
    elif line.kept and old == new:
        status, text = "kept", f"Kept as played: {line_text(new, name)}"
    else:
        status, (phrases, flipped) = "revised", _consequences(change, old, new, name, date)
        text = capital("; ".join(phrases)) or f"The same outcome: {line_text(new, name)}"
    address, parts = public_address(line.address), list(map(capital, phrases)) or [text]
    return ChangeView(address, status, text, flipped, change.revision.rules_changed, parts)


def change_views(changes: Sequence[Change], viewer: Viewer, name: Names, date: Dates) -> list[ChangeView]:
    """Flipped outcomes first, and otherwise in the order of the story."""
    seen = (change_view(c, viewer, name, date) for c in changes if viewer.sees(c.revision.changed_for))
    return sorted(seen, key=lambda view: not view.flipped)
