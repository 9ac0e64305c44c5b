"""The threads that writes run in."""

import asyncio
import threading

import pytest

from service.jobs.threads import Threads, Trip


async def outcome(trip):
    await asyncio.wait_for(trip.over.wait(), 60)
    return trip.result()


def started(threads, job, *arguments):
    threads.start(trip := Trip(job, arguments))
    return trip


def test_one_thread_serves_trips_that_follow_each_other_and_outlives_an_error():
    async def play():
        threads = Threads(8, "test")
        first = await outcome(started(threads, threading.get_ident))
        with pytest.raises(ZeroDivisionError):
            await outcome(started(threads, divmod, 1, 0))
        assert first == await outcome(started(threads, threading.get_ident)) != threading.get_ident()

    asyncio.run(play())


def test_a_slow_trip_holds_up_no_other_until_the_threads_run_out_and_then_they_go_in_order():
    async def play():
        threads, first, second, done = Threads(2, "test"), threading.Event(), threading.Event(), []
        slow = started(threads, first.wait, 60)
        assert await outcome(started(threads, abs, -1)) == 1
        started(threads, second.wait, 60)
        a, b, c = (started(threads, done.append, name) for name in "abc")
        assert (threads.withdraw(slow), threads.withdraw(b), done) == (False, True, [])
        second.set()
        await outcome(c)
        assert (done, a.over.is_set(), slow.over.is_set()) == (["a", "c"], True, False)
        first.set()
        assert await outcome(slow)

    asyncio.run(play())
