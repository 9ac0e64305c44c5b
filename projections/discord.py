"""An entry as one Discord message."""

from collections.abc import Sequence
from typing import Any

from domain.core.event import Names
from projections.clauses import uncapitalised
from projections.digest import Summary, marked
from projections.entries import EntryView
from projections.markdown import escape
from projections.telling.beats import short_date

MOST_CHARACTERS = 2_000
_MOST_DETAILS = 12
_SUPPRESS_EMBEDS = 1 << 2


def length(text: str) -> int:
    """An emoji counts as two, which is within the limit however Discord counts."""
    return len(text.encode("utf-16-le")) // 2


def cut(text: str, room: int) -> str:
    if length(text) <= room:
        return text
    return text.encode("utf-16-le")[: 2 * (room - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def _summary(summary: Summary, name: Names) -> str:
    told = [marked(name.currency.signed(cents), secret) for cents, secret in summary.sums()]
    own = [name(summary.character)] if summary.character else []
    for one in summary.highlights:
        text = uncapitalised(one.text, own) if told and not one.secret else one.text
        times = f", {one.times} times" * (one.times > 1)
        told.append(marked(f"{text} ({short_date(name, one.day)}{times})", one.secret))
    if summary.more_highlights:
        told.append(f"{summary.more_highlights:,} more")
    who = cut(escape(name(summary.character)), 60) if summary.character else "Meanwhile"
    return f"**{who}**: {escape('; '.join(told))}" if told else ""


def summaries(entry: EntryView, name: Names) -> list[str]:
    """Of an advance: a line for each character to whom something happened."""
    return [line for summary in entry.digest or () if (line := _summary(summary, name))]


def _details(entry: EntryView, name: Names) -> list[str]:
    details = summaries(entry, name)
    for change in ("undone", "revised"):
        if numbers := [f"\\#{old.entry}" for old in entry.supersedes if old.change == change]:
            details.append(f"{change.capitalize()}: {', '.join(numbers)}")
    return [f"• {detail}" for detail in details]


def fit(lines: Sequence[str], most: int = MOST_CHARACTERS) -> str:
    """Short lines stay whole, and long ones share the rest."""
    fitted, room = list(lines), most - (len(lines) - 1)
    for done, index in enumerate(sorted(range(len(lines)), key=lambda index: length(lines[index]))):
        fitted[index] = cut(lines[index], room // (len(lines) - done))
        room -= length(fitted[index])
    return "\n".join(fitted)


def discord_message(entry: EntryView, name: Names) -> dict[str, Any]:
    """The entry's prose must be filled in already, so that it is escaped and counted."""
    marks = ["secret"] * entry.secret + [f"since {entry.status}"] * (entry.status != "live")
    heading = f"**\\#{entry.entry}**" + (f" ({', '.join(marks)})" if marks else "")
    details = _details(entry, name)
    if left_out := len(details[_MOST_DETAILS:]):
        details[_MOST_DETAILS:] = [f"• and {left_out:,} more"]
    return {
        "content": fit([f"{heading} {escape(entry.by)}: {escape(entry.text)}", *details]),
        "allowed_mentions": {"parse": []},
        "flags": _SUPPRESS_EMBEDS,
    }
