"""The loop in each worker that sends whatever webhooks are owed."""

import asyncio
import logging
import math
import time
from contextlib import suppress

from anyio.to_thread import run_sync

from service.campaign_store import CampaignStore
from service.storage.errors import StorageError
from service.storage.tables.deliveries import owed
from service.webhooks.client import Outcome, WebhookClient
from service.webhooks.messages import message
from service.webhooks.outbox import Delivery, Lease
from service.webhooks.shortening import outline

_POLL_SECONDS = 0.25
_OUTAGE_SECONDS = 5
_TURN_SECONDS = 5
_SHUTDOWN_SECONDS = 3
_MOST_AT_ONCE = 32

_log = logging.getLogger("questledger")


class Dispatcher:
    def __init__(self, store: CampaignStore, webhook_client: WebhookClient) -> None:
        self._store = store
        self._client = webhook_client
        self._turns: set[asyncio.Task[None]] = set()
        self._closed = asyncio.Event()
        self._commits: object = None
        self._look_at = 0.0
        """When a wait or another worker's lease runs out, which polling for commits would not show."""

    def close(self) -> None:
        self._closed.set()

    async def run(self) -> None:
        """Runs until it is closed, and then gives posts under way a few seconds to finish."""
        while not self._closed.is_set():
            try:
                await self._start_turns()
                pause = _POLL_SECONDS
            except Exception as error:
                _log.warning("Webhooks are waiting for the database: %s", error)
                pause = _OUTAGE_SECONDS
            with suppress(TimeoutError):
                await asyncio.wait_for(self._closed.wait(), pause)
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*self._turns, return_exceptions=True), _SHUTDOWN_SECONDS)

    def _due(self, room: int) -> list[str]:
        """In one trip to a thread, since each trip holds up whichever request it meets."""
        commits = self._store.database.commits()
        if not room or (commits == self._commits and time.monotonic() < self._look_at):
            return []
        webhooks = owed(self._store.database, room)
        self._commits, self._look_at = commits, time.monotonic() + (webhooks[0][1] if webhooks else math.inf)
        return [webhook for webhook, wait in webhooks if wait <= 0]

    async def _start_turns(self) -> None:
        for webhook in await run_sync(self._due, _MOST_AT_ONCE - len(self._turns)):
            turn = asyncio.create_task(self._take_turn(Lease(self._store.database, webhook)))
            self._turns.add(turn)
            turn.add_done_callback(self._turns.discard)

    async def _take_turn(self, lease: Lease) -> None:
        """A turn is short, so that a long backlog cannot keep other webhooks waiting."""
        ends = time.monotonic() + _TURN_SECONDS
        try:
            while time.monotonic() < ends and not self._closed.is_set():
                if not (delivery := await run_sync(lease.hold)):
                    break
                if outcome := await self._deliver(lease, delivery):
                    await run_sync(lease.record, delivery, outcome)
        except StorageError as error:
            _log.warning("Webhook %s is waiting for the database: %s", lease.webhook, error)
        finally:
            with suppress(StorageError):
                await run_sync(lease.release)

    def _message(self, delivery: Delivery) -> bytes | None:
        return message(self._store.journal(delivery.campaign), delivery.subscription, delivery.entry)

    def _id(self, lease: Lease, delivery: Delivery) -> str:
        """Includes the hash, so that a new entry with a lost one's number is not taken for a repeat."""
        digits = (self._store.journal(delivery.campaign).hash_of(delivery.entry) or "")[:12]
        return f"msg_{lease.webhook}_{digits}_{delivery.entry}"

    async def _post(self, lease: Lease, delivery: Delivery, body: bytes) -> Outcome | None:
        id = await run_sync(self._id, lease, delivery)
        # Making the message may have outlasted the lease, or the webhook.
        if await run_sync(lease.hold) != delivery:
            return None
        return await self._client.post(delivery.subscription, delivery.secret, id, body)

    async def _deliver(self, lease: Lease, delivery: Delivery) -> Outcome | None:
        """None if it is no longer this worker's to send."""
        try:
            if (body := await run_sync(self._message, delivery)) is None:
                return Outcome()
            outcome = await self._post(lease, delivery, body)
            if outcome and outcome.status == 413 and delivery.subscription.format == "json":
                return await self._post(lease, delivery, outline(body))
            return outcome
        except StorageError:
            raise
        except Exception:
            _log.exception("Webhook %s failed at entry %d", lease.webhook, delivery.entry)
            return Outcome("Something went wrong inside Questledger. The server's log has the details.")
