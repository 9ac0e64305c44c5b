"""The GM's conditions, and equipped items, in each rulebook whose sheets are typed in."""

import pytest

from domain.core.audience import Viewer
from tests.coin_toss.ruleset import RULESET as COIN_TOSS
from tests.domain.test_homebrew import NUMBERS, Brewery
from tests.play import Play


class Ward(Brewery):
    def conditions(self, viewer=None):
        return [e["id"] for e in self.sheet("ada", viewer)["effects"] if e["kind"] == "condition"]

    def give(self, id="slowed", **fields):
        return self.do("add-condition", character="ada", condition=id, **fields)

    def hurt(self, by):
        return self.do("adjust-sheet", character="ada", path=f"{self.gauge}.now", by=-by, reason="A fall")


@pytest.fixture(params=NUMBERS)
def play(request):
    play = Ward(request.param)
    play.define("condition", "slowed", adds={play.path: -2})
    return play


def test_a_condition_lasts_until_it_is_removed_and_follows_its_entry(play):
    play.give()
    play.do("advance-time", days=9)
    assert (play.number(), play.conditions(), play.sources()[1:]) == (
        play.base - 2,
        ["slowed"],
        [("slowed", -2)],
    )
    play.define("condition", "slowed", adds={play.path: -3})
    assert play.number() == play.base - 3
    play.check_explanations("ada")
    assert play.do("remove-condition", character="ada", condition="slowed").one("condition-ended")
    assert (play.number(), play.conditions()) == (play.base, [])


def test_a_timed_condition_has_a_timer_and_an_alarm_and_the_longer_time_stands(play):
    play.give(days=3)
    assert (
        "for longer already"
        in play.refused("add-condition", character="ada", condition="slowed", hours=1).detail
    )
    play.do("advance-time", days=1)
    assert [(t["kind"], t["done"], t["needed"], t["due_day"]) for t in play.timers()] == [
        ("condition", 1, 3, 3)
    ]
    play.do("advance-time", days=30, stop_on=["condition-ended"])
    assert (play.campaign.day, play.number()) == (4, play.base)


def test_a_condition_counts_the_bearers_turns_from_its_entry(play):
    play.define("condition", "reeling", adds={play.path: -1}, turns=1)
    play.do("spawn", creature="thug")
    play.do("start-fight", characters=["ada", "thug"], dice={"initiative": [9, 2]})
    play.do("end-turn")
    play.give("reeling")
    play.do("end-turn")
    assert play.conditions() == ["reeling"]
    play.do("end-turn")
    assert play.conditions() == []


def test_a_condition_holds_while_its_formula_does_and_can_bring_on_another(play):
    play.define("condition", "a-crawl", **{"while": f"@{play.path} < {play.base}"})
    play.define(
        "condition", "winded", adds={play.path: -1}, **{"while": f"@{play.gauge} < @{play.gauge}.max"}
    )
    assert play.conditions() == []
    play.hurt(1)
    assert (play.number(), play.conditions()) == (play.base - 1, ["winded", "a-crawl"])
    assert "its cause" in play.refused("remove-condition", character="ada", condition="winded").detail
    play.hurt(-1)
    assert (play.number(), play.conditions()) == (play.base, [])


def test_a_secret_condition_is_unnamed_from_first_to_last(play):
    assert not play.give(secret=True, days=2).seen_by("anna")
    explained = play.ruleset.explain(play.campaign, play.campaign.characters["ada"], Viewer("anna"))
    assert [source.label for source in explained[play.path][1:]] == ["unexplained"]
    assert (play.conditions("anna"), play.timers("anna"), play.conditions()) == ([], [], ["slowed"])
    assert [e for e in play.do("advance-time", days=2).seen_by("anna") if hasattr(e, "character")] == []
    assert play.number() == play.base


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"adds": {"luckiness": 1}}, "no number called 'luckiness'"),
        ({"while": "@luckiness > 1"}, "luckiness"),
        ({"while": "1d6 > 1"}, "cannot roll dice"),
        ({"while": "1 > 0", "days": 2}, "either for a time"),
    ],
)
def test_an_impossible_condition_is_refused_with_the_cause(play, entry, cause):
    assert cause in play.refused("define", entries={"condition": {"odd": entry}}).detail


def test_a_condition_cannot_add_to_what_is_spent(play):
    entries = {"condition": {"odd": {"adds": {play.gauge: 1}}}}
    assert "`change` step" in play.refused("define", entries=entries).detail


@pytest.mark.parametrize(
    ("id", "own", "field"),
    [
        ("action2", "bleed", {"x": "aim"}),
        ("d20-house", "stable", {"dc": 9}),
        ("midwest-mancers", "prone", {"damage": 1}),
    ],
)
def test_the_books_own_conditions_and_the_gms_keep_their_names_and_fields_apart(id, own, field):
    play = Ward(id)
    play.define("condition", "slowed")
    assert "another name" in play.refused("define", entries={"condition": {own: {}}}).detail
    assert "no `days`" in play.refused("add-condition", character="ada", condition=own, days=1).detail
    assert (
        f"no `{min(field)}`"
        in play.refused("add-condition", character="ada", condition="slowed", **field).detail
    )
    assert "'slowed'?" in play.refused("add-condition", character="ada", condition="slwoed").detail


def test_an_equipped_item_adds_to_a_maximum_and_health_falls_with_it(play):
    most = "pools.wound.extra" if play.ruleset.id == "action2" else f"{play.gauge}.max"
    play.define("item", "belt", adds={most: 4})
    play.do("grant-item", character="ada", item="belt")
    play.do("equip", character="ada", item="belt")
    play.do("adjust-sheet", character="ada", path=f"{play.gauge}.now", to=play.most + 4, reason="Rested")
    play.do("unequip", character="ada", item="belt")
    assert play.number(f"{play.gauge}.now") == play.number(f"{play.gauge}.max") == play.most


def test_the_rules_roll_with_the_modified_score():
    play = Ward("cyber-d10")
    play.define("condition", "wired", adds={"reflexes": 3, "skills.stealth": 1})
    play.give("wired")
    events = play.do("check", character="ada", stat="reflexes", skill="stealth", dc=10, dice={"check": [2]})
    assert events.one("rolled").total == 2 + (5 + 3) + 1


def test_a_name_that_two_numbers_end_in_is_refused():
    detail = Ward("action2").refused("define", entries={"condition": {"weak": {"adds": {"luck": -1}}}}).detail
    assert "`attributes.luck` or `pools.luck.now`" in detail


def test_a_feature_lends_what_is_spent_and_takes_back_what_is_left():
    play = Ward("action2")
    play.define("feature", "inspired", adds={"points": 5}, days=1)
    play.do("add-feature", character="ada", feature="inspired")
    play.do("award-points", character="ada", points=-2)
    assert play.number("points") == 3
    play.do("advance-time", days=1)
    assert play.number("points") == 0


def test_a_new_rulebook_has_conditions_with_no_code_for_them():
    play = Play(COIN_TOSS)
    play.do("create-character", name="Ada", luck=7)
    play.do("define", entries={"condition": {"charmed": {"adds": {"most_luck": 2}}}})
    play.do("add-condition", character="ada", condition="charmed")
    play.do("advance-time", days=5)
    assert play.sheet("ada")["luck"] == 7 + 2
    play.check_explanations("ada")
