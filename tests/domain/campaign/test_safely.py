"""`safely`: every form of advance stops before a player's character collapses or dies."""

import copy

import pytest

from domain.campaign.time import safety
from domain.campaign.time.clock import AdvanceTime
from domain.core.event import Names
from domain.rulesets.registry import RULESETS
from tests.domain.rulesets.action2.stage import Stage
from tests.domain.rulesets.cyber_d10.crew import Crew
from tests.domain.rulesets.d20_house.party import Party
from tests.domain.rulesets.midwest_mancers.arena import Arena
from tests.play import Events, Play

ADVICE = "Act first, or leave `safely` out to let it happen."


def crazy(seed=0, **options):
    return Play(RULESETS["crazy-shirt"], options, seed=seed)


def thirsty(**fields):
    """With no water, STR 10 lasts two days: Mara dies at the close of day 2."""
    play = crazy(calendar={"start": "1924-03-01"})
    play.do("move-in", name="Mara", money_cents=10_000_00, **fields)
    play.do("set-routine", character="mara", water_ml=0)
    return play


def advance(play, **fields):
    return play.do("advance-time", safely=True, **fields)


def said(events):
    return [event.text(Names(str.title)) for event in events.of("advance-stopped")]


def burning(seed=0):
    play = crazy(seed)
    play.do("move-in", name="Mara")
    play.do("add-condition", character="mara", condition="burning")
    return play


@pytest.mark.parametrize(
    "length",
    [
        {"days": 30},
        {"weeks": 1},
        {"months": 1},
        {"hours": 48},
        {"minutes": 3_000},
        {"until_day": 9},
        {"until_date": "1924-04-01"},
        {"until_timer": "ship"},
        {"until_timer": "rent", "timer_of": "mara"},
        {"days": 30, "stop_on": ["death"]},
    ],
)
def test_every_form_of_length_stops_at_the_start_of_the_fatal_day(length):
    play = thirsty()
    play.do("start-timer", id="ship", name="Ship", days=20)
    if "timer_of" in length:
        length = length | {"until_timer": "thirst"}
        advance(play, days=1)
        assert "would die of thirst" in play.refused("advance-time", safely=True, **length).detail
    else:
        assert said(advance(play, **length)) == ["The advance stops early, because Mara would die of thirst"]
    assert (play.campaign.day, play.campaign.second, play.campaign.present) == (2, 0, ["mara"])


def test_with_no_time_to_pass_it_is_refused_though_the_hours_before_midnight_are_safe():
    play = thirsty()
    advance(play, days=1)
    refusal = play.refused("advance-time", days=1, safely=True)
    assert refusal.detail == f"Mara would die of thirst at midnight. {ADVICE}"
    assert not said(advance(play, hours=23))
    assert play.do("advance-time", hours=1).one("died").cause == "thirst"


def test_a_timer_with_no_due_day_is_not_awaited_past_a_collapse():
    play = crazy()
    play.do("move-in", name="Mara", money_cents=100_000_00, addictions=[{"drug": "beer"}])
    play.do("move-in", name="Bruno", money_cents=0)
    play.do("move-in", name="Carl", money_cents=0)
    assert [timer["due_day"] for timer in play.timers() if timer["kind"] == "addiction"] == [None]
    plain = copy.deepcopy(play).do("advance-time", days=100, stop_on=["collapse"])
    events = advance(play, until_timer="addiction", timer_of="mara")
    assert said(events) == [
        f"The advance stops early, because {name} would collapse from hunger" for name in ("Bruno", "Carl")
    ]
    assert not events.of("collapsed")
    assert len(events.of("day-closed")) == plain.of("collapsed")[0].day


@pytest.mark.parametrize("day", [2, 3, 30, 31, 32, 33, 61, 62])
def test_a_long_quiet_stretch_ends_on_the_very_day_of_the_harm(day):
    play = crazy()
    play.do("move-in", name="Mara", money_cents=10_000_00)
    blast = {"type": "damage", "character": "mara", "part": "head", "amount": 500}
    play.do("start-timer", name="Bomb", days=day, command=blast)
    advance(play, days=62)
    assert (play.campaign.day, play.campaign.present) == (day, ["mara"])


def test_a_non_player_character_is_left_to_die():
    play = crazy()
    play.do("move-in", name="Thug", npc=True)
    play.do("add-condition", character="thug", condition="burning")
    events = advance(play, hours=1, run_turns=True)
    assert events.of("death-saves-began")
    assert (said(events), play.campaign.second) == ([], 3_600)


@pytest.mark.parametrize("seed", range(4))
def test_a_burning_character_is_still_standing_and_the_same_length_gives_the_same_events(seed, monkeypatch):
    play, plain = burning(seed), burning(seed)
    events = advance(play, hours=1, run_turns=True)
    assert "while burning" in said(events)[0]
    assert events.of("damaged")
    assert not events.of("death-saves-began")
    assert not events.of("condition-gained", condition="unconscious")
    monkeypatch.setattr(AdvanceTime, "length", lambda *_: events.one("time-passed").seconds)
    assert plain.do("advance-time", hours=1, run_turns=True) == events[:-1]


def test_open_wounds_still_need_run_turns():
    assert "Still bleeding" in burning().refused("advance-time", hours=1, safely=True).detail


@pytest.mark.parametrize("seed", range(6))
def test_a_roll_that_could_kill_is_never_made_however_it_would_fall(seed):
    play = crazy(seed)
    play.do("move-in", name="Bruno", money_cents=0, stats={"str": 30})
    play.do("advance-time", days=200, stop_on=["collapse"])
    for dice in ({}, {"starvation": [20]}):
        refusal = play.refused("advance-time", days=1, safely=True, dice=dice)
        assert refusal.detail == f"Bruno could die of starvation at midnight. {ADVICE}"


def test_a_bleeding_adventurer_stops_a_round_short_of_dying():
    party = Party(hp=1)
    party.do("damage", character="orc", amount=11)
    # Constitution 13 lasts to -13.
    events = advance(party, hours=1, dice={"bleed": [90] * 9})
    assert said(events) == ["The advance stops early, because Orc could die of blood loss"]
    assert (party.hp(), events.one("time-passed").seconds) == (-13, 18)
    assert "within a turn" in party.refused("advance-time", rounds=1, safely=True).detail


def test_bleeding_that_stops_in_time_lets_the_advance_run_on():
    party = Party(hp=1)
    party.do("damage", character="orc", amount=11)
    assert not said(advance(party, days=2, dice={"bleed": [90, 90, 5]}))
    assert party.campaign.day == 3


KILLINGS = {
    "crazy-shirt": (lambda: thirsty(), "mara", {"part": "head"}),
    "d20-house": (Party, "orc", {}),
    "cyber-d10": (Crew, "mook", {}),
    "midwest-mancers": (Arena, "bob", {"part": "head"}),
    "action2": (Stage, "bo", {"part": "wound"}),
}


@pytest.mark.parametrize("book", KILLINGS)
def test_a_timer_that_would_strike_someone_down_is_told_to_the_gm_alone(book):
    make, id, where = KILLINGS[book]
    play = make()
    if book == "crazy-shirt":
        play.do("set-routine", character=id, water_ml=2_000)
    if book == "midwest-mancers":
        play.hurt(1_000, "head")
    blow = {"type": "damage", "character": id, "amount": 1_000, **where}
    play.do("start-timer", name="Bomb", days=5, command=blow)
    events = advance(play, days=30)
    stop = events.one("advance-stopped")
    assert (play.campaign.day, stop.character, stop.timer, stop.seen_by) == (5, id, "Bomb", ())
    assert not events.of("timer-fired")
    assert "when the timer “Bomb” fires." in play.refused("advance-time", days=1, safely=True).detail


def test_a_runner_is_stopped_short_of_a_mortal_wound():
    crew = Crew()
    blow = {"type": "damage", "character": "mook", "amount": crew.campaign.characters["mook"].hp}
    crew.do("start-timer", name="Bomb", days=3, command=blow)
    assert (advance(crew, days=9).one("advance-stopped").harm, crew.campaign.day) == (
        "be mortally wounded",
        3,
    )


@pytest.mark.parametrize("seed", range(4))
def test_a_timers_attack_counts_if_it_could_fell_whether_or_not_it_would_hit(seed):
    party = Party(hp=1, weapon={"damage": "10d6"})
    party.head += seed
    blow = {"type": "attack", "attacker": "rogue", "target": "orc"}
    party.do("set-routine", character="orc", activity="active")
    party.do("start-timer", name="Ambush", days=3, command=blow)
    assert (advance(party, days=9).one("advance-stopped").certain, party.campaign.day) == (False, 3)


def test_a_crowd_of_timers_is_tried_by_its_kinds_of_roll_and_still_shows_the_deadly_one(monkeypatch):
    party = Party(hp=1, weapon={"damage": "10d6"})
    party.do("set-routine", character="orc", activity="active")
    for number in range(100):
        party.do("start-timer", name=f"Bell {number}", days=1, command={"type": "roll", "expression": "d6"})
    party.do(
        "start-timer", name="Ambush", days=1, command={"type": "attack", "attacker": "rogue", "target": "orc"}
    )
    trials, played = [], safety._played
    monkeypatch.setattr(safety, "_played", lambda *arguments: trials.append(1) or played(*arguments))
    assert "Orc could" in party.refused("advance-time", days=1, safely=True).detail
    assert len(trials) < safety._MOST_TRIALS


def test_the_notice_is_as_secret_as_its_cause():
    assert advance(thirsty(), days=9).one("advance-stopped").seen_by is None
    play = crazy()
    play.do("move-in", name="Mara", player="anna", money_cents=1_000_00)
    hook = {"type": "death-save", "at": "day-closes", "dc": 2}
    play.do("define", entries={"trait": {"weak-heart": {"points": 5, "effects": [hook]}}})
    onset = {"type": "add-trait", "character": "mara", "trait": "weak-heart", "secret": True}
    play.do("start-timer", name="Onset", days=2, command=onset)
    events = advance(play, days=9)
    assert said(events) == ["The advance stops early, because Mara could die of weak heart"]
    assert not events.seen_by("anna").of("advance-stopped")


def test_catching_up_stops_before_the_fatal_day_and_stays_held():
    play = thirsty()
    play.do("hold", character="mara")
    assert not said(advance(play, days=10))
    plain = copy.deepcopy(play).do("resume", character="mara", catch_up=True, days=1)
    events = play.do("resume", character="mara", catch_up=True, safely=True)
    assert (events.one("caught-up").days, events.one("held").behind) == (1, 9)
    assert Events(event for event in events if event is not events.one("advance-stopped")) == plain
    refusal = play.refused("resume", character="mara", catch_up=True, safely=True)
    assert refusal.detail == f"Mara would die of thirst on the first of the days missed. {ADVICE}"


def test_a_journey_or_a_dungeon_turn_is_refused_whole():
    play = thirsty()
    walk = {"characters": ["mara"], "surroundings": "none", "safely": True}
    assert "Mara would die of thirst" in play.refused("travel", km=300, **walk).detail
    assert play.do("travel", km=10, **walk).one("travelled").km == 10
    for type in ("dungeon-turn", "wander"):
        refusal = burning().refused(type, characters=["mara"], run_turns=True, safely=True)
        assert "in the time that this takes" in refusal.detail


def test_a_mancers_turns_stop_short_of_bleeding_to_death():
    arena = Arena()
    arena.hurt(20)
    arena.hurt(20)
    # A critical torso of 20 bleeds 5 a turn, so the fourth turn kills.
    plain = copy.deepcopy(arena).do("advance-turns", turns=3)
    events = arena.do("advance-turns", turns=100, safely=True)
    assert (events.one("turns-passed").turns, events.one("advance-stopped").cause) == (3, "death")
    assert events[:-1] == plain
    assert "within a turn" in arena.refused("advance-turns", safely=True).detail


def test_a_dying_heros_turn_is_refused_once_a_failed_save_would_kill():
    stage = Stage()
    stage.drain("bo", "wound")
    for _ in range(2):
        stage.do("run-turn", character="bo", safely=True, dice={"death-save": [1]})
    assert "Bo could die" in stage.refused("run-turn", character="bo", safely=True).detail
