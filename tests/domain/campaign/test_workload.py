"""An advance that its timers would overfill is refused without being played that far."""

import pytest

from domain.campaign.time import clock, workload
from domain.refusal import Refusal
from domain.rulesets.registry import RULESETS
from tests.play import Play

NOTE = {"type": "note", "text": "Dong"}


def with_timers():
    play = Play(RULESETS["custom"])
    for id, days, more in [
        ("daily", 1, {"repeat": True, "command": NOTE}),
        ("weekly", 7, {"repeat": True}),
        ("once", 3, {}),
        ("late", 11, {}),
        ("paused", 1, {"repeat": True}),
        ("doomed", 1, {"repeat": True}),
        ("doom", 1, {"command": {"type": "cancel-timer", "timer": "doomed"}}),
    ]:
        play.send({"type": "start-timer", "id": id, "name": id, "days": days, **more})
    play.send({"type": "pause-timer", "timer": "paused"})
    return play


@pytest.mark.parametrize("safely", [False, True])
def test_only_sure_events_count(monkeypatch, safely):
    # Ten closes, ten daily firings with their notes, and one firing each of `weekly`, `once` and `doom`.
    sure, advance = 10 + 20 + 3, {"type": "advance-time", "days": 10, "safely": safely}
    monkeypatch.setattr(workload, "MOST_EVENTS", sure - 1)
    with pytest.raises(Refusal, match="no more than 9 days could fit"):
        with_timers().send(advance)
    monkeypatch.setattr(workload, "MOST_EVENTS", sure)
    assert len(with_timers().send(advance)) >= sure


def with_checks(count, days=1):
    play = Play(RULESETS["crazy-shirt"])
    play.send({"type": "create-character", "name": "Mara", "npc": True})
    check = {"type": "check", "character": "mara", "stat": "dex", "dc": 12}
    for number in range(count):
        play.send(
            {"type": "start-timer", "name": f"T{number}", "days": days, "repeat": True, "command": check}
        )
    return play


@pytest.mark.parametrize("more", [{}, {"stop_on": ["death"]}])
def test_a_year_of_a_thousand_checks_a_day_is_refused_unplayed(more):
    # A day has a close, 1,000 firings and their rolls: 24 days make 48,024 events, and 25 make 50,025.
    with pytest.raises(Refusal, match="no more than 24 days could fit"):
        with_checks(1_000).send({"type": "advance-time", "days": 365, **more})


@pytest.mark.parametrize("alarm", ["timer", "anything"])
def test_one_that_the_first_timer_stops_is_not_refused(alarm):
    play = with_checks(1_000, days=3)
    play.send({"type": "advance-time", "days": 365, "stop_on": [alarm]})
    assert play.campaign.day == 4


def test_a_few_timers_leave_a_long_advance_free_to_stop():
    # Ten years of these would be 76,860 events, but a year is only 7,686.
    play = with_checks(10)
    spending = {"type": "spend", "character": "mara", "cents": 10**9, "reason": "A castle"}
    play.send({"type": "start-timer", "name": "Castle", "days": 5, "command": spending})
    play.send({"type": "advance-time", "days": 3_660, "stop_on": ["timer-failed"]})
    assert play.campaign.day == 6


def with_cyber_checks(count):
    """A firing, its roll and its outcome are three events, of which two are sure."""
    play = Play(RULESETS["cyber-d10"])
    play.send({"type": "move-in", "name": "Vex", "npc": True, "max_hp": 30, "stats": {"dex": 5}})
    check = {"type": "check", "character": "vex", "stat": "dex", "dc": 12}
    for number in range(count):
        play.send({"type": "start-timer", "name": f"T{number}", "days": 1, "repeat": True, "command": check})
    return play


@pytest.fixture
def closed(monkeypatch):
    """A list with an item for each day that is played."""
    days, close_day = [], clock.close_day
    monkeypatch.setattr(clock, "close_day", lambda table: days.append(close_day(table)))
    return days


@pytest.mark.parametrize("more", [{}, {"stop_on": ["death"]}])
@pytest.mark.parametrize(("timers", "fitting"), [(1_000, 16), (100, 166)])
def test_many_timers_that_make_more_than_was_sure_are_refused_after_a_day(closed, more, timers, fitting):
    # With its close, a day is 3,001 events, or 301.
    with pytest.raises(Refusal, match=f"full after about {fitting} days"):
        with_cyber_checks(timers).send({"type": "advance-time", "days": fitting + 1, **more})
    assert len(closed) == 1


def test_the_days_that_are_said_to_fit_do(monkeypatch):
    monkeypatch.setattr(workload, "MOST_EVENTS", 10 * 301)
    with pytest.raises(Refusal, match="full after about 10 days"):
        with_cyber_checks(100).send({"type": "advance-time", "days": 11})
    assert len(with_cyber_checks(100).send({"type": "advance-time", "days": 10})) == 10 * 301


def test_a_few_timers_are_not_judged_by_their_pace(monkeypatch):
    monkeypatch.setattr(workload, "MOST_EVENTS", 10 * 298 - 1)
    assert len(with_cyber_checks(99).send({"type": "advance-time", "days": 10})) == 10 * 298


def test_a_wait_with_no_length_is_blamed_on_its_timers_when_it_is_full():
    play = with_cyber_checks(1_000)
    play.send({"type": "define", "entries": {"condition": {"gloomy": {}}}})
    play.send({"type": "add-condition", "character": "vex", "condition": "gloomy", "days": 100})
    with pytest.raises(Refusal, match=r"full after 16 days\. Most come from its timers"):
        play.send({"type": "advance-time", "until_timer": "condition", "timer_of": "vex"})
