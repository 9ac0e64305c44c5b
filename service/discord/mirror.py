"""Keeping each linked channel up with its campaign, whichever way the entries were made."""

import asyncio
import hmac
import logging
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import msgspec
from anyio import CapacityLimiter
from anyio.to_thread import run_sync
from msgspec.structs import replace

from service.auth.access import Access
from service.auth.linked import current_journal
from service.campaign_store import CampaignStore
from service.discord.chat import Refused, Unreachable, short
from service.discord.client import UNKNOWN_MESSAGE, Client
from service.discord.planning import plan
from service.discord.posts import Written, write
from service.journal.blocks import DamagedIndex
from service.storage.errors import StorageError
from service.storage.tables.discord_links import LinkTable
from service.storage.tables.discord_posts import Post, PostTable, owed

T = TypeVar("T")

POLL_SECONDS = 0.25
FIRST_PAUSE_SECONDS = 5.0
EDITING_SECONDS = 1.0
"""A ruling can outdate hundreds of messages. After this long, the rest wait behind whatever is new."""

_LONGEST_PAUSE_SECONDS = 300
_MOST_THREADS = 4
_GONE = (UNKNOWN_MESSAGE, 50005)
"""The message was deleted, or is another bot's."""
_BLOCKED = {
    50035: "Discord would not take a message as it was written, so it was left out.",
    200000: "Discord's automatic moderation blocked a message, so it was left out.",
    240000: "Discord's filter for harmful links blocked a message, so it was left out.",
}
_NO_ACCESS = "The bot may not post in this channel. In its settings, let the bot view it and send messages."
_CAUSES = {
    10003: "The channel no longer exists. Link another.",
    50001: _NO_ACCESS,
    50013: _NO_ACCESS,
    50083: "The thread is archived. Write in it, to open it again.",
    160005: "The thread is locked. Unlock it, or link another channel.",
}
_LATE = "Discord is not taking the bot's messages just now. They will be posted when it does."

_log = logging.getLogger("questledger")


class Mirror:
    def __init__(self, store: CampaignStore, client: Client, key: str) -> None:
        """`key` is a secret that no backup holds, so that redacted words cannot be guessed from a digest."""
        self._store, self._client, self._key = store, client, key.encode()
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._threads = CapacityLimiter(_MOST_THREADS)
        """Not held while waiting for Discord, so that slow channels hold up no other."""
        self._pauses: dict[str, tuple[float, float]] = {}
        """For a campaign that has just failed: when to try again, and how long that wait is."""
        self._refusal: Refused | None = None

    async def run(self) -> None:
        """Until Discord refuses the bot's token."""
        database, seen = self._store.database, None
        async with asyncio.TaskGroup() as tasks:
            while self._refusal is None:
                with suppress(StorageError):
                    commits = await run_sync(database.commits)
                    if commits != seen or self._pauses:
                        behind, seen = await run_sync(owed, database), commits
                        self._pauses = {id: self._pauses[id] for id in behind if id in self._pauses}
                        for campaign in behind:
                            if self._locks[campaign].locked():
                                seen = None
                            else:
                                tasks.create_task(self.catch_up(campaign))
                await asyncio.sleep(POLL_SECONDS)
        raise self._refusal

    async def catch_up(self, campaign: str, lower: str | None = None) -> str | None:
        """Gives what kept it from being done. `lower` is a fight whose message moves to the channel's end."""
        async with self._locks[campaign]:
            due, waited = self._pauses.get(campaign, (0, FIRST_PAUSE_SECONDS / 2))
            if self._refusal or time.monotonic() < due:
                return _LATE
            try:
                trouble = await self._catch_up(campaign, lower)
            except Exception as error:
                if isinstance(error, Refused):
                    self._refusal = error
                elif isinstance(error, Unreachable | StorageError):
                    _log.warning("The channel of campaign %s is waiting: %s", campaign, error)
                else:
                    _log.exception("Posting campaign %s to Discord failed", campaign)
                wait = min(2 * waited, _LONGEST_PAUSE_SECONDS)
                self._pauses[campaign] = time.monotonic() + wait, wait
                return _LATE
            self._pauses.pop(campaign, None)
            return trouble

    def _plan(self, campaign: str) -> tuple[int, str | None]:
        """How many entries are left, and why nothing may be posted."""
        channel = LinkTable(self._store.database, campaign).channel()
        if channel is None or channel.paused:
            return 0, (channel and channel.trouble) or "This campaign has no channel."
        return self._read(campaign, lambda public: plan(public, channel)), None

    def _read(self, campaign: str, read: Callable[[Access], T]) -> T:
        try:
            return read(Access(current_journal(self._store, campaign), "", "reader"))
        except DamagedIndex:
            self._store.journal(campaign).rebuild()
            raise

    async def _catch_up(self, campaign: str, lower: str | None) -> str | None:
        table, left, missed = PostTable(self._store.database, campaign), 1, None
        for post in await run_sync(table.of_open_fights) if lower else ():
            if short(post.fight or "") == lower:
                await self._take_down(table, post, post.channel)
        while left:
            left, trouble = await run_sync(self._plan, campaign, limiter=self._threads)
            if trouble:
                return trouble
            until = time.monotonic() + EDITING_SECONDS
            while stale := await run_sync(table.first_stale):
                is_old = stale.message is not None and not stale.open
                try:
                    await self._send(campaign, table, stale)
                except Refused as refusal:
                    if refusal.status == 401:
                        raise
                    missed, paused = await self._refused(campaign, table, stale, refusal)
                    if paused:
                        return missed
                if is_old and time.monotonic() >= until:
                    break
        return missed

    async def _send(self, campaign: str, table: PostTable, post: Post) -> None:
        channel = await run_sync(LinkTable(self._store.database, campaign).channel)
        if channel and channel.id != post.channel and (post.open or post.message is None):
            await self._take_down(table, post, channel.id)
            return
        written: Written = await run_sync(
            self._read, campaign, partial(write, post=post), limiter=self._threads
        )
        digest = hmac.new(self._key, msgspec.json.encode(written.message), "sha256").hexdigest()[:24]
        if post.message is None:
            # A fight's newest entry can change between two tries.
            about = post.fight or post.newest
            nonce = short(f"{campaign} {post.channel} {post.number} {about} {post.digest}", 12)
            post.message = await self._client.post(post.channel, written.message, nonce)
        elif digest != post.digest:
            await self._client.edit(post.channel, post.message, written.message)
        post.digest = digest
        if written.turn != post.turn:
            # Saved first, so that a failure to announce the turn cannot have the fight posted twice.
            await run_sync(table.put, [post])
            if post.ping:
                await self._remove(post, post.ping)
            nonce = short(f"{post.message} {written.turn} {post.ping}", 12)
            post.ping = await self._client.post(post.channel, written.ping, nonce) if written.ping else None
        await run_sync(table.put, [replace(post, turn=written.turn, stale=0)])

    async def _take_down(self, table: PostTable, post: Post, channel: str) -> None:
        """It is then posted anew there. The old id stands as its digest, which gives it another nonce."""
        for message in filter(None, (post.message, post.ping)):
            await self._remove(post, message)
        again = replace(post, channel=channel, message=None, ping=None, digest=post.message, stale=1)
        await run_sync(table.put, [again])

    async def _remove(self, post: Post, message: str) -> None:
        with suppress(Refused):
            await self._client.delete(post.channel, message)

    async def _refused(
        self, campaign: str, table: PostTable, post: Post, refusal: Refused
    ) -> tuple[str | None, bool]:
        """Gives the trouble, and whether it has paused the channel."""
        links = LinkTable(self._store.database, campaign)
        channel = await run_sync(links.channel)
        if refusal.code in _GONE and post.open:
            await self._take_down(table, post, post.channel)
            return None, False
        if refusal.code in _GONE or channel is None or channel.id != post.channel:
            await run_sync(table.delete, post.number)
            return None, False
        if refusal.code in _BLOCKED:
            # What the edit was to take out must not stay.
            if post.message:
                await self._remove(post, post.message)
            await run_sync(table.delete, post.number)
        trouble = _BLOCKED.get(refusal.code) or _CAUSES.get(refusal.code) or f"{refusal}."
        await run_sync(links.set_trouble, trouble, refusal.code not in _BLOCKED)
        return trouble, refusal.code not in _BLOCKED
