"""Which message each new entry goes into, and which old messages it outdates."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import msgspec
from msgspec.structs import replace

from domain.core.audience import PUBLIC
from domain.core.event import Event, Weight, type_of
from domain.core.fields import characters_in
from domain.core.knowledge import without_ambushers
from domain.core.state import Fight
from domain.corrections.disclosure import Redacted
from domain.corrections.disputes import DisputeClosed, Disputed
from domain.fights.order import FightEnded, FightStarted, RoundStarted, TurnStarted
from domain.history.entry import Entry
from domain.history.story import sight
from projections.entries import line_text
from projections.events import names_in
from service.auth.access import Access
from service.discord.fallbacks import or_else
from service.discord.lines import address_lines
from service.queries.changes import list_changes
from service.queries.paging import Paging
from service.storage.tables.discord_links import Channel, LinkTable
from service.storage.tables.discord_posts import Post, PostTable

MOST_IN_A_LOG = 8

_BATCH = 100
_MOST_TOGETHER = 10
_ROOM_TOGETHER = 1_400
_MOST_CHANGES_TOLD = 6
_TALK = ("roll", "note", "dispute", "uphold", "correct", "settlement", "reveal", "redact", "advance-time")
"""These are read for their own sake, so they are not part of a fight's log."""


def _reworded(public: Access, after: int) -> Iterator[str]:
    """A name is in many entries, and redacted words can have been repeated by a reveal or an amendment."""
    cursor = None
    while True:
        page = msgspec.json.decode(list_changes(public, after, Paging(cursor, 1_000)).json)
        yield from (str(item["entry"]) for item in page["items"])
        if not (cursor := page["next"]):
            return


def _takes_back_a_name(public: Access, entry: Entry) -> bool:
    """As when an unmasking is undone or made secret. Later entries then read otherwise, unrevised."""
    if not entry.revisions:
        return False
    numbers = entry.number - 1, entry.number
    before, after = (public.journal.story(number).after(number) for number in numbers)
    return bool(names_in(after, PUBLIC).named_otherwise(names_in(before, PUBLIC)))


def _outdated_by(public: Access, entry: Entry) -> Iterator[str]:
    """It may name too many. A message is sent again only if it comes out differently."""
    for line in (entry.line, *(revision.line for revision in entry.revisions)):
        if line is not entry.line:
            yield line.address
        for event in line.events:
            if isinstance(event, Disputed | DisputeClosed):
                yield event.contested
            if isinstance(event, DisputeClosed):
                yield str(event.dispute)
            if isinstance(event, Redacted) and event.origin:
                yield event.origin
    if entry.revisions:
        # Undoing a correction opens again the disputes that it closed.
        for contested, number in public.journal.story(entry.number).disputes():
            yield from (contested, str(number))
    if any(isinstance(event, Redacted) for event in entry.line.events) or _takes_back_a_name(public, entry):
        every: Iterable[str] = map(str, range(1, entry.number))
        yield from or_else(lambda: list(_reworded(public, entry.number - 1)), every)


def _is_news(event: Event) -> bool:
    return event.weight > Weight.ROUTINE and not isinstance(event, TurnStarted | RoundStarted)


class _Plan:
    def __init__(self, public: Access, channel: Channel) -> None:
        self._public, self._channel, self._head = public, channel, public.head()
        self._name = names_in(self._head.campaign, PUBLIC)
        self.table = PostTable(public.journal.database, public.journal.id)
        self._number = self.table.last_number()
        self.posts = {post.number: replace(post, stale=1) for post in self.table.of_open_fights()}
        self._filling: Post | None = None
        self._room = 0

    def _new(self, newest: int, fight: str | None = None) -> Post:
        self._number, self._filling = self._number + 1, None
        post = self.posts[self._number] = Post(
            self._number, self._channel.id, "", newest, fight, int(bool(fight))
        )
        return post

    def _open(self) -> dict[str, Post]:
        return {post.fight: post for post in self.posts.values() if post.fight and post.open}

    def _fights(self) -> dict[str, Fight]:
        known = without_ambushers(self._head.campaign, PUBLIC)
        return {fight.id: fight for fight in known.fights.peek() if fight.seen_by is None}

    def _fight_of(self, events: list[Event]) -> Post | None:
        named: set[Any] = {getattr(event, "fight", None) for event in events}
        concerned = {id for event in events for id in characters_in(event)}
        for id, post in self._open().items():
            fight = self._fights().get(id)
            if id in named or (
                not named - {None} and concerned and (not fight or concerned & set(fight.order))
            ):
                return post
        return None

    def add(self, entry: Entry) -> None:
        seen, kind = sight(entry.line, PUBLIC), type_of(entry.line.command)
        if entry.is_sealed_to(PUBLIC) or kind == "renew-seeds":
            return
        events = seen.events if seen else []
        for started in (event for event in events if isinstance(event, FightStarted)):
            if started.fight not in self._open():
                self._new(entry.number, started.fight)
        if kind not in _TALK and (post := self._fight_of(events)):
            # The heading says whose turn it is, so a turn that only passes needs no line.
            if kind != "end-turn" or any(map(_is_news, events)):
                post.entries = " ".join([*post.entries.split(), str(entry.number)][-MOST_IN_A_LOG:])
                post.newest = entry.number
        else:
            self._tell(entry, alone=kind == "dispute" or bool(entry.revisions))
        for ended in (event for event in events if isinstance(event, FightEnded)):
            if post := self._open().get(ended.fight):
                post.open = 0

    def _retold(self, entry: Entry) -> Iterator[str]:
        """What a correction made read differently. A later turn may differ only in its upkeep."""
        story = self._public.journal.story(entry.number)
        for line in (revision.line for revision in entry.revisions_for(PUBLIC)):
            before = sight(story.thread(line.address).as_of(entry.number - 1), PUBLIC)
            now = sight(line, PUBLIC)
            if not (before and now) or line_text(before, self._name) != line_text(now, self._name):
                yield line.address

    def _tell(self, entry: Entry, alone: bool) -> None:
        """Entries that come faster than they can be posted share a message."""
        size = sum(map(len, address_lines(self._public, str(entry.number), self._name)))
        post = self._filling
        if alone or post is None or size > self._room or len(post.entries.split()) >= _MOST_TOGETHER:
            post, self._room = self._new(entry.number), _ROOM_TOGETHER
        changed = or_else(lambda: list(islice(self._retold(entry), _MOST_CHANGES_TOLD)), list[str]())
        changed += (event.contested for event in entry.line.events if isinstance(event, Disputed))
        post.entries, post.newest = (
            " ".join([*post.entries.split(), str(entry.number), *changed]),
            entry.number,
        )
        self._filling, self._room = None if alone else post, self._room - size

    def follow_fights(self) -> None:
        """A correction, or linking in the middle of one, opens and closes fights with no event to say so."""
        fights = self._fights()
        for id, post in self._open().items():
            if id not in fights:
                post.open = 0
        for id in sorted(fights.keys() - self._open().keys()):
            if old := self.table.last_of_fight(id):
                self.posts[old.number] = replace(self.posts.get(old.number, old), open=1, stale=1)
            else:
                self._new(self._head.number, id)

    def outdate(self, addresses: Iterable[str]) -> None:
        if wanted := set(addresses):
            for post in self.table.since(min(int(address.partition(".")[0]) for address in wanted)):
                if not wanted.isdisjoint(post.entries.split()):
                    self.posts.setdefault(post.number, replace(post, stale=1))


def plan(public: Access, channel: Channel) -> int:
    """Take in the next entries, in one transaction with the channel's place. Gives how many are left."""
    journal, head = public.journal, public.head().number
    if channel.sent_through > head:
        PostTable(journal.database, journal.id).rewind(head)
    planned, last = _Plan(public, channel), min(head, channel.sent_through + _BATCH)
    outdated: set[str] = set()
    for entry in journal.story(head).entries(channel.sent_through + 1, last):
        planned.add(entry)
        outdated.update(_outdated_by(public, entry))
    planned.outdate(outdated)
    if last == head:
        planned.follow_fights()
    with journal.database.transaction():
        journal.database.lock_campaign(journal.id)
        # Unless it was unlinked or restored meanwhile.
        if LinkTable(journal.database, journal.id).channel() == channel:
            planned.table.put(planned.posts.values())
            planned.table.move_on(last)
    return head - last
