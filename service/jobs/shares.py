"""Sharing a few places to work among campaigns, and among each campaign's tokens."""

import threading
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterable
from concurrent.futures import CancelledError, Future
from functools import partial
from typing import Any

from msgspec import Struct

from domain.core.abandonment import Abandoned
from domain.refusal import Refusal
from service.jobs.callers import Caller

WRITES = None
"""In place of a token: a campaign's writes share one line, which goes before its reads."""
_EVERYONE = ()


class PastShare(Refusal):
    """A token or a campaign has asked for too much at once."""


class Overloaded(Refusal):
    """All of them together have."""


class Share(Struct, frozen=True):
    running: int
    unanswered: int
    """Running or waiting. One more is refused."""


def _holders(campaign: str, token: Hashable) -> tuple[Hashable, Hashable, Hashable]:
    return (campaign, token), campaign, _EVERYONE


class _Job(Struct, eq=False):
    campaign: str
    token: Hashable
    begin: Callable[[], Future[Any]]
    outcome: Future[Any]

    @property
    def holders(self) -> tuple[Hashable, Hashable, Hashable]:
        return _holders(self.campaign, self.token)


class Shares:
    """Campaigns take turns at each place that comes free, and so do the tokens of each."""

    def __init__(self, noun: str, token: Share, campaign: Share, everyone: Share) -> None:
        """A write is held only to a token's share and everyone's. Reads leave one place free for it."""
        self._noun, self._token, self._campaign, self._everyone = noun, token, campaign, everyone
        self._lock = threading.Lock()
        self._waiting: dict[str, dict[Hashable, deque[_Job]]] = {}
        self._unanswered, self._running, self._reading = Counter[Hashable](), Counter[Hashable](), 0

    def submit(
        self,
        campaign: str,
        token: Hashable,
        begin: Callable[[], Future[Any]],
        caller: Caller | None = None,
        refusable: bool = True,
    ) -> Future[Any]:
        """Call `begin` in its turn, unless the caller has hung up by then."""
        job = _Job(campaign, token, begin, Future())
        with self._lock:
            if refusable:
                self._admit(job)
            self._unanswered.update(job.holders)
            self._waiting.setdefault(campaign, {}).setdefault(token, deque()).append(job)
        if caller:
            caller.on_hanging_up(partial(self._withdraw, job))
        self._begin_all()
        return job.outcome

    def take_free_place(self, campaign: str, token: Hashable) -> bool:
        """For a read that need not wait, and so can do without futures. It must then `leave_place`."""
        with self._lock:
            # Without a queue, all that is unanswered is running, which is far below any limit on it.
            if self._waiting or self._is_full() or not self._may_begin(campaign, token):
                return False
            for holder in _holders(campaign, token):
                self._unanswered[holder] += 1
                self._running[holder] += 1
            self._reading += 1
            return True

    def leave_place(self, campaign: str, token: Hashable) -> None:
        self._release(campaign, token)
        if self._waiting:
            self._begin_all()

    def _is_full(self) -> bool:
        return self._running[_EVERYONE] >= self._everyone.running

    def _admit(self, job: _Job) -> None:
        own, campaign, everyone = (self._unanswered[holder] for holder in job.holders)
        wait = "Wait for some, and send this again."
        if own >= self._token.unanswered:
            who = "This campaign" if job.token is WRITES else "This token"
            raise PastShare(f"{who} has {own:,} {self._noun} under way already. {wait}")
        if campaign >= self._campaign.unanswered and job.token is not WRITES:
            raise PastShare(f"This campaign has {campaign:,} {self._noun} under way already. {wait}")
        if everyone >= self._everyone.unanswered:
            raise Overloaded("The server has too much to do, and did nothing with this. Send it again soon.")

    def _may_begin(self, campaign: str, token: Hashable) -> bool:
        running = self._running
        if running[campaign, token] >= self._token.running:
            return False
        reading = running[campaign] - running[campaign, WRITES]
        return token is WRITES or (
            reading < self._campaign.running and self._reading < self._everyone.running - 1
        )

    def _take(self, job: _Job) -> None:
        lines = self._waiting[job.campaign]
        lines[job.token].remove(job)
        if not lines[job.token]:
            del lines[job.token]
        if not lines:
            del self._waiting[job.campaign]

    def _next(self) -> _Job | None:
        for campaign, lines in () if self._is_full() else self._waiting.items():
            for token in (WRITES, *lines):
                if token in lines and self._may_begin(campaign, token):
                    # Both go to the back.
                    lines[token], self._waiting[campaign] = lines.pop(token), self._waiting.pop(campaign)
                    self._take(job := lines[token][0])
                    self._running.update(job.holders)
                    self._reading += token is not WRITES
                    return job
        return None

    def _begin_all(self) -> None:
        while True:
            with self._lock:
                if (job := self._next()) is None:
                    return
            if not job.outcome.set_running_or_notify_cancel():
                self._release(job.campaign, job.token)
                continue
            try:
                work = job.begin()
            except Exception as error:
                self._release(job.campaign, job.token)
                job.outcome.set_exception(error)
            else:
                work.add_done_callback(partial(self._finish, job))

    def _release(self, campaign: str, token: Hashable) -> None:
        holders = _holders(campaign, token)
        with self._lock:
            _count_down(self._running, holders)
            _count_down(self._unanswered, holders)
            self._reading -= token is not WRITES

    def _finish(self, job: _Job, work: Future[Any]) -> None:
        self._release(job.campaign, job.token)
        if error := CancelledError() if work.cancelled() else work.exception():
            job.outcome.set_exception(error)
        else:
            job.outcome.set_result(work.result())
        self._begin_all()

    def _withdraw(self, job: _Job) -> None:
        with self._lock:
            if job not in self._waiting.get(job.campaign, {}).get(job.token, ()):
                return
            self._take(job)
            _count_down(self._unanswered, job.holders)
        if job.outcome.set_running_or_notify_cancel():
            job.outcome.set_exception(Abandoned())

    def close(self) -> None:
        """Cancel all that has not begun."""
        with self._lock:
            waiting, self._waiting = self._waiting, {}
        for job in (job for lines in waiting.values() for line in lines.values() for job in line):
            job.outcome.cancel()


def _count_down(counts: Counter[Hashable], holders: Iterable[Hashable]) -> None:
    for holder in holders:
        if counts[holder] > 1:
            counts[holder] -= 1
        else:
            counts.pop(holder)
