"""An entry, as it now stands, in lines of a message."""

from collections.abc import Iterator
from typing import Any

import msgspec

from domain.core.event import spoken
from domain.core.folding import has_words
from domain.core.wording import words
from domain.corrections.disclosure import last_played, withheld
from projections.discord import cut, summaries
from projections.entries import EntryView
from projections.events import Naming
from projections.markdown import escape
from service.auth.access import Access
from service.discord.fallbacks import NOT_SHOWN, or_else
from service.queries.entries import EntryViews

_MOST_FACES = 20
_MOST_ROLLS = 6
_ORDERING = ("initiative", "tie-break", "part")
"""Purposes whose result says all that there is to say."""
_LONGEST_UNDONE = 200
_MOST_SUMMARIES = 8
_VERDICTS = {"open": "contested by {}", "upheld": "contested by {}, and stands", "settled": "settled for {}"}


def shown(access: Access, address: str) -> EntryView | None:
    """As corrected, or as it was if it is undone, with its words. None if the viewer may not see it."""
    head = access.head()
    story, slot = access.journal.story(head.number), int(address.partition(".")[0])
    if slot > head.number or story.slot_of(address) is None:
        return None
    thread = story.thread(address)
    entry, first = story.entry(thread.versions[0][0]), thread.first
    if entry.is_sealed_to(access.viewer) if first.command.fixed else withheld(thread, access.viewer):
        return None
    revisions = story.revisions(first.slot, first.slot).get(first.slot, [])
    view = EntryViews(access, story, head.campaign).view(entry, last_played(thread), first, revisions)
    return msgspec.json.decode(access.reply(view, head.number).json, type=EntryView)


def _roll(roll: dict[str, Any], entry: EntryView) -> str:
    """As much as the entry's text leaves unsaid: "attack 21 against 14 [19]"."""
    faces = ", ".join(map(str, roll["faces"][:_MOST_FACES])) + ", …" * (len(roll["faces"]) > _MOST_FACES)
    is_bare = faces == str(roll["total"])
    if entry.command["type"] == "roll" or roll["text"] in entry.text:
        return "" if is_bare else f"[{faces}]"
    against = "" if roll["dc"] is None else f" against {roll['dc']}"
    return f"{spoken(roll['purpose'])} {roll['total']}{against}" + f" [{faces}]" * (not is_bare)


def dice_of(entry: EntryView) -> str:
    rolls = [] if entry.digest else [event for event in entry.events if event["type"] == "rolled"]
    worth_telling = [roll for roll in rolls if roll["faces"] and roll["purpose"] not in _ORDERING]
    told = [_roll(roll, entry) for roll in worth_telling[:_MOST_ROLLS]]
    told += ["…"] * (len(worth_telling) > _MOST_ROLLS)
    told += ["dice typed in"] * any(roll["source"] != "server" for roll in rolls)
    return f" 🎲 {escape(' · '.join(filter(None, told)))}" if any(told) else ""


def _checked(entry: EntryView) -> str:
    """The channel does not see what was typed, and some rulebooks' sentences do not say."""
    command = entry.command
    used = [words(command[field]) for field in ("stat", "skill") if command.get(field)]
    unsaid = [each for each in used if not has_words(entry.text, each)]
    return f" ({', '.join(unsaid)})" if unsaid else ""


def _text(entry: EntryView) -> str:
    """A correction's other events repeat its reason, and a fight's message has the order."""
    if entry.command["type"] in ("correct", "start-fight") and entry.events:
        return str(entry.events[0]["text"])
    return entry.text + (_checked(entry) if entry.command["type"] == "check" else "")


def _marks(entry: EntryView) -> Iterator[str]:
    if entry.status != "live" and entry.corrections:
        yield f"{entry.status} by \\#{entry.corrections[-1].entry}"
    for dispute in entry.disputes[-3:]:
        if dispute.status in _VERDICTS:
            yield _VERDICTS[dispute.status].format(escape(dispute.by))


def entry_lines(entry: EntryView, name: Naming) -> list[str]:
    """What has become of it goes first, where a long text cannot push it out."""
    marks = "; ".join(_marks(entry))
    heading = f"**\\#{entry.entry}** {escape(entry.by)}" + (f" *({marks})*" if marks else "")
    note = entry.command.get("note")
    text = escape(_text(entry)) + (f" “{escape(note)}”" if note else "")
    if entry.status == "undone":
        return [f"{heading}: ~~{cut(text, _LONGEST_UNDONE)}~~"]
    details = summaries(entry, name)
    if left_out := len(details[_MOST_SUMMARIES:]):
        details[_MOST_SUMMARIES:] = [f"and {left_out:,} more"]
    return [f"{heading}: {text}{dice_of(entry)}", *(f"- {detail}" for detail in details)]


def address_lines(access: Access, address: str, name: Naming) -> list[str]:
    def lines() -> list[str]:
        entry = shown(access, address)
        return entry_lines(entry, name) if entry else [f"**\\#{address}** *(taken back by the GM)*"]

    return or_else(lines, [f"**\\#{address}** {NOT_SHOWN}"])
