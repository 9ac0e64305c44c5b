"""Forecasts and odds, against values worked out by hand."""

import random
from contextlib import suppress
from fractions import Fraction
from importlib import import_module
from math import comb

import msgspec
import pytest

from domain.core.audience import ALL_SEEING, Sender, Viewer
from domain.core.event import Names
from domain.core.reading import Reader
from domain.refusal import Forbidden, Refusal
from domain.rulesets.registry import RULESETS
from projections.forecast.checks import command_odds, expression_odds
from projections.forecast.days import forecast, in_words
from tests.api import script
from tests.play import Play


def opening(name, stop=None):
    first, *commands = script(name)
    play = Play(RULESETS[first["ruleset"]], first.get("options"), checks=False)
    for command in commands[:stop]:
        play.send(command)
    return play


def party(**options):
    play = Play(RULESETS["crazy-shirt"], options, checks=False)
    for id, player in (("a", "anna"), ("b", "ben")):
        play.do("create-character", id=id, name=id.title(), player=player, stats={"int": 16})
    return play


def ahead(play, days, member=None):
    return forecast(play.ruleset, play.campaign, days, Viewer(member) if member else ALL_SEEING)


def chance(play, days, event, member=None):
    return sum(Fraction(item.chance.exact) for item in ahead(play, days, member).items if item.event == event)


def at_least(successes, tries, p):
    return sum(comb(tries, n) * p**n * (1 - p) ** (tries - n) for n in range(successes, tries + 1))


def odds(play, member="gm", **command):
    read = Reader(play.ruleset.vocabulary.sendable).command(command)
    return command_odds(play.ruleset, play.campaign, read, Sender(member, member == "gm"))


def test_dockside_before_its_advance():
    play = opening("dockside", -2)
    before = msgspec.msgpack.encode(play.campaign)
    told = ahead(play, 28)
    assert {
        "Bruno leaves hospital on day 3",
        "Bruno grows weaker from hunger on day 10",
        "Bruno's money runs out on day 5",
        "Bruno collapses from hunger on day 25",
        "Mara is cursed with poverty within 28 days, with a chance of 78%",
    } <= {item.text for item in told.items}
    assert not told.horizons
    assert chance(play, 28, "cursed") == at_least(7, 28, Fraction(6, 20))
    assert msgspec.msgpack.encode(play.campaign) == before


def test_the_chance_of_starving_follows_the_falling_strength():
    play = party()
    play.do("retire", character="b")
    play.do("set-routine", character="a", meals=0)
    assert chance(play, 20, "died") == 0
    assert chance(play, 22, "died") == 1 - Fraction(1, 20) ** 2
    # STR 3, from day 35, has -3, and then no die reaches 18.
    (death,) = [item for item in ahead(play, 60).items if item.event == "died"]
    assert (death.certain, death.text) == (True, "A dies of starvation between day 21 and day 35")


def test_what_follows_from_a_die_is_not_told_as_certain():
    play = party()
    play.do("adjust-money", character="a", cents=100_000, reason="Savings")
    play.do("adjust-money", character="b", cents=9000, reason="Savings")
    play.do("cast-curse", caster="a", target="b", curse="poverty")
    # Landing on day 7 leaves $15, and on day 8 leaves $10: either way it is gone at the close of day 9.
    (broke,) = [item for item in ahead(play, 9).items if "runs out" in item.text]
    assert (broke.certain, Fraction(broke.chance.exact)) == (False, at_least(7, 8, Fraction(3, 10)))


def test_a_daily_sign_leaves_a_curse_no_chance():
    play = party(**{"food-costs": False})
    play.do("cast-curse", caster="a", target="b", curse="despair")
    play.do("set-routine", character="b", ward="b")
    assert chance(play, 10, "cursed") == 0
    assert chance(play, 10, "curse-foiled") == at_least(7, 10, Fraction(3, 10))


def test_a_ritual_is_a_race_of_seven_successes_against_three_failures():
    play = party(**{"food-costs": False})
    play.do("create-character", id="c", name="C")
    play.do("start-ritual", caster="a", ritual="regeneration", target="b", offering="c", limb="left-arm")
    for id in "ab":
        play.do("feed-ritual", character=id, caster="a", mana=100)
    success = at_least(7, 9, Fraction(1, 2))
    assert (chance(play, 30, "limb-grafted"), chance(play, 30, "died")) == (success, 1 - success)


def test_a_timer_and_its_command_are_foreseen():
    play = party(**{"food-costs": False})
    debt = {"type": "adjust-money", "character": "a", "cents": -500, "reason": "Interest"}
    play.do("start-timer", name="Loan", days=7, repeat=True, command=debt)
    told = {item.event: item.first_day for item in ahead(play, 30).items}
    assert told == {"timer-fired": 7, "money-changed": 14, "timer-failed": 21}


THEFT = {"type": "adjust-money", "character": "b", "cents": -1000, "reason": "Theft"}


@pytest.mark.parametrize(
    "secret",
    [
        {"type": "cast-curse", "caster": "a", "target": "b", "curse": "poverty"},
        {"type": "cast-curse", "caster": "b", "target": "b", "curse": "poverty", "secret": True},
        {"type": "start-timer", "name": "Thief", "days": 2, "command": THEFT, "secret": True},
        {"type": "create-character", "name": "Spy", "player": "carl", "secret": True},
        {"type": "define", "entries": {"item": {"meal": {"cents": 1, "grams": 1}}}, "secret": True},
        {"type": "set-routine", "character": "npc", "upkeep": "on", "water_ml": 0},
        {"type": "set-routine", "character": "npc", "ward": "npc"},
    ],
)
def test_a_secret_changes_the_forecast_of_the_gm_and_not_of_a_player(secret):
    play = party()
    play.do("adjust-money", character="b", cents=10_000, reason="Savings")
    play.do("create-character", id="npc", name="Npc", npc=True)
    if secret.get("caster") != "b":
        play.do("cast-curse", caster="b", target="npc", curse="despair")
    gm, ben = ahead(play, 14), ahead(play, 14, "ben")
    play.send(secret)
    assert ben.items
    assert ahead(play, 14, "ben") == ben
    assert ahead(play, 14) != gm


def test_a_player_learns_the_chance_of_their_own_curse_but_not_that_it_lands():
    play = party(**{"food-costs": False})
    play.do("cast-curse", sender="anna", caster="a", target="b", curse="despair")
    (item,) = ahead(play, 7, "anna").items
    assert (item.event, Fraction(item.chance.exact)) == ("casting-ended", Fraction(3, 10) ** 7)


def test_the_longest_forecast_says_where_it_stops():
    play = opening("dockside", -2)
    told = ahead(play, 3660)
    (horizon,) = told.horizons
    assert horizon.characters == ["mara", "oskar"]
    (cursed,) = [item for item in told.items if item.event == "cursed"]
    assert Fraction(cursed.chance.exact) == at_least(7, horizon.last_day, Fraction(3, 10))
    assert f"within {horizon.last_day} days" in cursed.text


@pytest.mark.parametrize("id", RULESETS)
def test_in_every_rulebook_the_certain_happens_and_what_happens_was_foreseen(id):
    rng, play = random.Random(3), Play(RULESETS[id], checks=False)
    propose = import_module(f"tests.bots.{id.replace('-', '_')}").propose
    for _ in range(80):
        with suppress(Refusal):
            play.send(propose(rng, play.campaign))
    for fight in list(play.campaign.fights):
        play.do("end-fight", fight=fight)
    play.do("start-timer", name="Dawn", days=2)
    told, first = ahead(play, 3), play.campaign.day
    assert ahead(play, 3, "anna").items
    events = play.do("advance-time", days=3, force="To compare")
    name = Names(lambda id: play.campaign.characters[id].name)
    happened = [f"{event.text(name)} " for event in events]
    for item in told.items:
        if item.certain and "runs out" not in item.text:
            days = [
                first + e.day for e, text in zip(events, happened, strict=True) if item.text.startswith(text)
            ]
            assert item.first_day <= days[0] <= item.last_day
    open_ended = {id for horizon in told.horizons for id in horizon.characters}
    for event, text in zip(events, happened, strict=True):
        if event.alarm and getattr(event, "character", None) not in open_ended:
            assert any(item.text.startswith(text) for item in told.items), text


@pytest.mark.parametrize(
    ("share", "words"),
    [("0", "0%"), ("1/1000", "under 1%"), ("1/8", "13%"), ("999/1000", "over 99%"), ("1", "100%")],
)
def test_a_doubt_is_never_rounded_away(share, words):
    assert in_words(Fraction(share)) == words


def test_the_odds_of_an_expression():
    found = expression_odds("2d6+1", 11, None)
    assert found.chance.exact == "1/6"
    assert [(t.total, t.chance.exact, t.at_least.exact) for t in found.totals[:2]] == [
        (3, "1/36", "1/1"),
        (4, "1/18", "35/36"),
    ]


@pytest.mark.parametrize(
    ("fields", "exact"),
    [
        ({}, "3/10"),
        ({"advantage": 1}, "51/100"),
        ({"advantage": -1, "modifiers": [{"label": "tools", "amount": 4}]}, "1/4"),
        ({"dc": 24}, "0/1"),
    ],
)
def test_the_odds_of_a_check(fields, exact):
    asked = {"type": "check", "character": "a", "stat": "int", "dc": 18} | fields
    assert odds(party(), "anna", **asked).chance.exact == exact


def test_the_odds_of_a_check_have_the_modifiers_of_the_real_one():
    play = party(**{"food-costs": False})
    play.do("set-routine", character="a", meals=1)
    play.do("advance-time", days=15)
    asked = {"type": "check", "character": "a", "stat": "dex", "dc": 10}
    found = odds(play, **asked)
    assert (found.chance.exact, found.roll.modifiers) == ("1/2", play.send(asked).one("rolled").modifiers)


def test_the_odds_of_a_die_that_explodes():
    play = opening("cyber-d10", 6)
    runner = next(play.campaign.characters.peek())
    asked = {"type": "check", "character": runner.id, "stat": "reflexes"}
    bonus = sum(modifier.amount for modifier in odds(play, **asked, dc=10).roll.modifiers)
    # Only a 10 and then a 6 or more gets above 15.
    assert odds(play, **asked, dc=bonus + 15).chance.exact == "1/20"


def test_the_odds_of_an_attack_are_those_of_its_twenty_faces():
    asked = {"type": "attack", "attacker": "a", "target": "b", "part": "torso"}
    play = party()
    play.do("add-condition", character="b", condition="prone")
    start, faces = play.campaign, []
    found = odds(play, **asked)
    size = int(found.roll.expression[0])
    for face in range(1, 21):
        play.campaign = start
        faces.append(play.send(asked | {"dice": {"attack": [face] * size}}).one("attacked").outcome)
    assert set(found.outcomes) == set(faces)
    misses = Fraction(sum(outcome not in ("hit", "crit") for outcome in faces), 20)
    assert Fraction(found.chance.exact) == 1 - misses**size


def test_odds_give_away_neither_hidden_numbers_nor_a_curse():
    play = party(**{"food-costs": False})
    play.do("create-character", id="npc", name="Npc", npc=True)
    with pytest.raises(Forbidden):
        odds(play, "anna", type="attack", attacker="a", target="npc")
    sign = {"type": "make-ward", "maker": "a", "target": "b"}
    clean = odds(play, "anna", **sign)
    play.do("cast-curse", caster="npc", target="b", curse="despair")
    play.do("advance-time", days=7, dice={"curse": [20] * 7})
    assert odds(play, "anna", **sign) == clean
    assert odds(play, **sign).chance.exact == "9/20"


def test_a_forecast_marks_its_secrets_and_speaks_in_dates():
    play = party(calendar={"start": "1924-02-28"})
    play.do("start-timer", name="Fair", days=2)
    play.do("start-timer", name="Doom", days=3, secret=True)
    assert {(item.text, item.secret) for item in ahead(play, 3).items if item.event == "timer-fired"} == {
        ("The timer “Fair” fires on Friday, 29 February 1924", False),
        ("The timer “Doom” fires on Saturday, 1 March 1924", True),
    }


def test_a_check_has_odds_though_the_action_could_draw_an_attack():
    # STR 10 carries 30 kg. 20 kg over that is DC 12, which a d20 reaches 9 times in 20.
    assert Fraction(odds(party(), type="lift", character="a", kg=50).chance.exact) == Fraction(9, 20)
