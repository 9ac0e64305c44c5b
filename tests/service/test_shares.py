"""Whose job goes next, whose is refused, and whose is dropped."""

from concurrent.futures import Future
from functools import partial

import pytest

from domain.core.abandonment import Abandoned
from service.jobs.callers import Caller
from service.jobs.shares import WRITES, Overloaded, PastShare, Share, Shares


class Desk:
    """Jobs that end when the test says so."""

    def __init__(self, places):
        self.shares = Shares("jobs", token=Share(1, 4), campaign=Share(2, 9), everyone=Share(places, 14))
        self.begun, self.running = [], []

    def ask(self, campaign, token, times=1, caller=None):
        begin = partial(self._begin, f"{campaign}/{token}")
        return [self.shares.submit(campaign, token, begin, caller) for _ in range(times)]

    def _begin(self, name):
        self.begun.append(name)
        self.running.append(job := Future())
        return job

    def finish_all(self):
        while self.running:
            self.running.pop(0).set_result("done")


def test_campaigns_take_turns_and_so_do_the_tokens_of_one():
    desk = Desk(places=2)
    jobs = desk.ask("a", "greedy", 4) + desk.ask("a", "modest") + desk.ask("b", "other", 2)
    desk.finish_all()
    assert desk.begun == ["a/greedy", "a/greedy", "b/other", "a/modest", "b/other", "a/greedy", "a/greedy"]
    assert [job.result() for job in jobs] == ["done"] * 7


def test_reads_leave_room_for_other_campaigns_and_for_a_write():
    desk = Desk(places=4)
    for campaign, token in "a1", "a1", "a2", "a3", "b1", "c1":
        desk.ask(campaign, token)
    assert desk.begun == ["a/1", "a/2", "b/1"]
    desk.ask("a", WRITES)
    assert desk.begun[3:] == ["a/None"]


def test_a_read_that_takes_a_free_place_holds_it_like_any_other():
    desk = Desk(places=4)
    take = desk.shares.take_free_place
    # A token has one place, a campaign two, and reads leave the last of the four for a write.
    assert [take(*holder) for holder in ("a1", "a1", "a2", "a3", "b1", "c1")] == [1, 0, 1, 0, 1, 0]
    desk.ask("c", "1")
    assert desk.begun == []
    desk.shares.leave_place("a", "1")
    assert desk.begun == ["c/1"]


def test_no_read_takes_a_place_ahead_of_one_that_waits():
    desk = Desk(places=4)
    desk.ask("a", "1", 2)
    assert not desk.shares.take_free_place("b", "1")
    desk.finish_all()
    assert desk.shares.take_free_place("b", "1")


def test_past_a_share_a_job_is_refused_until_others_end():
    desk = Desk(places=4)
    desk.ask("a", "greedy", 4)
    with pytest.raises(PastShare, match="This token has 4 jobs"):
        desk.ask("a", "greedy")
    desk.ask("a", "second", 4)
    desk.ask("a", "third")
    with pytest.raises(PastShare, match="This campaign has 9 jobs"):
        desk.ask("a", "fourth")
    desk.ask("a", WRITES)
    desk.ask("b", "other", 4)
    with pytest.raises(Overloaded):
        desk.ask("c", "late")
    desk.finish_all()
    desk.ask("a", "greedy", 4)
    desk.finish_all()
    assert len(desk.begun) == 14 + 4


def test_the_waiting_jobs_of_someone_who_hangs_up_never_begin_and_free_their_share():
    desk, caller = Desk(places=4), Caller()
    _, *waiting = desk.ask("a", "reader", 4, caller)
    caller.hang_up()
    assert [type(job.exception(0)) for job in waiting] == [Abandoned] * 3
    desk.ask("a", "reader", 3)
    desk.finish_all()
    assert len(desk.begun) == 1 + 3


def test_a_job_that_cannot_begin_or_is_cancelled_frees_its_place():
    desk = Desk(places=2)
    assert isinstance(desk.shares.submit("a", "one", lambda: 1 / 0).exception(0), ZeroDivisionError)
    _, cancelled, last = desk.ask("a", "one", 3)
    assert cancelled.cancel()
    desk.finish_all()
    assert (len(desk.begun), last.result(0)) == (2, "done")
