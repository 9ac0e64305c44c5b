"""Where each member has read to, and what has happened since."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from domain.campaign.money.purse import Transaction
from domain.core.audience import Viewer
from domain.core.death import Died
from domain.core.event import Event, Weight
from domain.core.fields import characters_in
from domain.corrections.requests import Correct, Corrected
from domain.fights.blows import Damaged, Injured
from domain.history.story import Line, sight
from domain.refusal import Refusal
from projections.entries import line_text
from projections.events import Naming, names_in
from projections.telling.absence import (
    MOST_OF_A_CHARACTER,
    MOST_OF_THE_REST,
    Absence,
    CharacterNews,
    News,
    news_of,
    weightiest,
)
from projections.telling.beats import Beat
from projections.telling.teller import Teller
from service.auth.access import Access, Reply
from service.journal.story import Story
from service.queries.withholding import as_recorded
from service.storage.tables.bookmarks import BookmarkTable


class Bookmark(Struct):
    entry: Annotated[int, Meta(ge=1, le=10**12, description="The newest entry that the member has read.")]


def _bookmarks(access: Access) -> BookmarkTable:
    return BookmarkTable(access.journal.database, access.journal.id)


def _check_happened(entry: int, head: int) -> None:
    if entry > head:
        raise Refusal(f"Entry {entry} has not happened. The newest is {head}.")


def move_bookmark(access: Access, to: Bookmark) -> Bookmark:
    _check_happened(to.entry, head := access.journal.newest())
    _bookmarks(access).advance(access.member, to.entry, head)
    return Bookmark(_bookmarks(access).of(access.member) or to.entry)


def _events(line: Line | None, viewer: Viewer) -> Sequence[Event]:
    return seen.events if (seen := sight(line, viewer)) else ()


def _touched(old: Sequence[Event], new: Sequence[Event]) -> Iterator[str]:
    """Those whose fate, wounds or money differ between two versions of an entry."""
    was, now = (
        Counter(
            (event.character, msgspec.json.encode(event))
            for event in events
            if isinstance(event, Died | Injured | Damaged | Transaction)
        )
        for events in (old, new)
    )
    return (who for who, _ in (was - now) + (now - was))


def _ruled_on(story: Story, line: Line) -> Iterator[str]:
    """The entries that a correction names. Taking one back names those that it named."""
    if isinstance(command := line.command, Correct):
        for address in map(str, (*command.undo, *(one.entry for one in command.amend))):
            yield address
            if address.isdigit():
                yield from _ruled_on(story, story.entry(int(address)).line)


def _ruling(story: Story, line: Line, after: int, day: int, viewer: Viewer, name: Naming) -> Iterator[Beat]:
    """A correction is news where it changed what the member had read."""
    changed = [r.line for r in story.entry(line.slot).revisions_for(viewer) if r.line.slot <= after]
    ruled = next((e for e in _events(line, viewer) if isinstance(e, Corrected)), None)
    if not (changed and ruled):
        return
    pairs = [(story.thread(new.address).as_of(line.slot - 1), new) for new in changed]
    # The rest only follow from these, and name everyone who took a turn after them.
    ruled_on = set(_ruled_on(story, line))
    causes = (
        [(old, new) for old, new in pairs if not old or new.address in ruled_on]
        or [(old, new) for old, new in pairs if old and old.undone != new.undone]
        or pairs[:1]
    )
    named = {id for pair in causes for one in pair for e in _events(one, viewer) for id in characters_in(e)}
    for old, new in pairs:
        named.update(_touched(_events(old, viewer), _events(new, viewer)))
    text, secret = ruled.text(name), ruled.seen_by is not None
    old, new = causes[0]
    # Its latest wording, since a later ruling may have made it a secret.
    latest = next((v for _, v in reversed(story.thread(new.address).versions) if not v.undone), None)
    if (seen := sight(latest, viewer)) and (what := line_text(seen, name)):
        how = "undone" if new.undone else "added" if not old else "restored" if old.undone else "now"
        text += f" ({how}: {what}{', and more' * (len(causes) > 1)})"
        secret |= any(event.seen_by is not None and event.text(name) in what for event in seen.events)
    yield Beat(
        entry=line.address, day=day, text=text, secret=secret, characters=tuple(named), weight=Weight.OUTCOME
    )


def absence(access: Access, after: int | None) -> Reply:
    head, viewer = access.head(), access.viewer
    story, name = access.journal.story(head.number), names_in(head.campaign, viewer)
    # After a restore, a bookmark can lie past the end.
    after = after or min(_bookmarks(access).of(access.member) or head.number, head.number)
    _check_happened(after, head.number)
    then = head.campaign if after == head.number else story.after(after)
    teller = Teller(then, viewer, name)
    rulings: list[Beat] = []
    for line in story.lines(after + 1, head.number):
        teller.tell(line)
        if isinstance(line.command, Correct):
            rulings += _ruling(story, line, after, teller.campaign.day, viewer, name)
    beats = teller.beats() + rulings
    last_seen = as_recorded(story, after, viewer) if rulings else then

    def told(concerned: list[Beat], own: bool) -> tuple[list[News], int]:
        chosen = [
            concerned[at]
            for at in weightiest(concerned, MOST_OF_A_CHARACTER if own else MOST_OF_THE_REST, own)
        ]
        filled = msgspec.json.decode(access.reply(chosen, head.number).json, type=list[Beat])
        return news_of(filled, name, own), len(concerned) - len(chosen)

    own = {
        c.id: c
        for c in head.campaign.characters.peek()
        if c.player == access.member
        and viewer.sees(head.campaign.hidden.get(c.id))
        and viewer.sees(c.numbers_seen_by)
    }
    characters = []
    for id, character in own.items():
        before = last_seen.characters.items.get(id)
        news, more = told([beat for beat in beats if id in beat.characters], own=True)
        characters.append(CharacterNews(id, character.money - (before.money if before else 0), news, more))
    rest = told([beat for beat in beats if own.keys().isdisjoint(beat.characters)], own=False)
    return access.reply(
        Absence(after, head.number, head.campaign.day - then.day, characters, *rest), head.number
    )
