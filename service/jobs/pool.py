"""Where a job runs: a short one here, and a long one in a child process when its turn comes."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

from service.auth.access import Access
from service.campaign_store import CampaignStore
from service.jobs.callers import Caller, current_caller
from service.jobs.children import Child
from service.jobs.shares import WRITES, Share, Shares
from service.storage.tables.reindexing import events_in_journal

T = TypeVar("T")

LONG_JOB = 2_000
"""In events."""
TOKEN_SHARE, CAMPAIGN_SHARE = Share(running=1, unanswered=16), Share(running=2, unanswered=48)
_MOST_UNANSWERED = 256
# One more than a campaign can use. Each holds connections to the database.
_FEWEST_CHILDREN, _MOST_CHILDREN = 4, 8


def _open(store: CampaignStore, campaign: str) -> None:
    """That makes the index, if it is needed."""
    store.journal(campaign).head()


def _repair(store: CampaignStore, campaign: str) -> None:
    store.journal(campaign).rebuild()


class JobPool:
    def __init__(self, store: CampaignStore) -> None:
        count = min(max(_FEWEST_CHILDREN, (os.cpu_count() or 2) // 2), _MOST_CHILDREN)
        self._children = [Child(store.location) for _ in range(count)]
        self._shares = Shares("long jobs", TOKEN_SHARE, CAMPAIGN_SHARE, Share(count, _MOST_UNANSWERED))
        self._store, self._lock = store, threading.RLock()
        self._reindexing: dict[str, Future[None]] = {}

    def start(self, effort: int, job: Callable[..., T], *arguments: Any) -> T | Future[T]:
        """Call `job` here if it is short. A child opens the database itself, and stores what it decides.

        The job is counted against the `Access` among its arguments. Without a `Caller`, it is a write.
        """
        if effort < LONG_JOB:
            return job(*arguments)
        # A new child would open whatever file is now at the path.
        self._store.database.check_in_place()
        access, caller = next((a for a in arguments if isinstance(a, Access)), None), current_caller.get()
        campaign, token = access.journal.id if access else "", access.token if access and caller else WRITES
        begin = partial(self._begin, campaign, caller, job, arguments)
        return self._shares.submit(campaign, token, begin, caller)

    def reindex(self, campaign: str, is_damaged: bool = False) -> Future[None] | None:
        """All who ask meanwhile get the same job. It takes its turn as a read, so writes keep their place."""
        make = _repair if is_damaged else _open
        if events_in_journal(self._store.database, campaign, LONG_JOB) < LONG_JOB:
            make(self._store, campaign)
            return None
        with self._lock:
            if (job := self._reindexing.get(campaign)) is None or job.done():
                begin = partial(self._begin, campaign, None, make, (self._store, campaign))
                job = self._reindexing[campaign] = self._shares.submit(campaign, "index", begin)
                self._reindexing = {id: job for id, job in self._reindexing.items() if not job.done()}
            return job

    def _begin(
        self, campaign: str, caller: Caller | None, job: Callable[..., T], arguments: tuple[Any, ...]
    ) -> Future[T]:
        """The child that served the campaign last has its state, and its newest preview."""
        with self._lock:
            idle = (child for child in self._children if child.is_idle)
            child = max(idle, key=lambda child: (child.campaign == campaign, child.is_started))
            self._children.remove(child)
            self._children.insert(0, child)
            return child.begin(campaign, caller, job, arguments)

    def close(self) -> None:
        self._shares.close()
        for child in tuple(self._children):
            child.close()
