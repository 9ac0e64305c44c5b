"""Sheets and fight cards in words, and how near to death each rulebook says that someone is."""

import pytest

from domain.core.audience import ALL_SEEING, Viewer
from domain.rulesets.registry import RULESETS
from projections.display import display
from projections.fights import fights
from tests.play import Play

LIMBS = ("left-arm", "right-arm", "left-leg", "right-leg")


def shown(play, id="ann", viewer=None):
    return display(
        play.ruleset, play.campaign, play.sheet(id, viewer), Viewer(viewer) if viewer else ALL_SEEING
    )


def glance(play, **whose):
    made = shown(play, **whose)
    assert made.life.level == made.danger.level
    return made.danger.level, made.life.label, made.life.text


def with_ann(ruleset, **fields):
    play = Play(RULESETS[ruleset])
    play.do("create-character", name="Ann", player="anna", **fields)
    return play


def test_a_head_below_zero_is_dying_however_whole_the_rest_is():
    play = with_ann("crazy-shirt")
    assert glance(play) == ("unhurt", "Torso", "100 / 100")
    play.do("damage", character="ann", part="left-arm", amount=5)
    assert glance(play) == ("hurt", "Left arm", "65 / 70")
    play.do("damage", character="ann", part="head", amount=55)
    assert glance(play) == ("dying", "Head", "−5 / 50")
    assert shown(play).danger.why == "Head at −5"


def test_a_row_of_a_bar_is_told_in_words_and_only_its_furthest_step():
    play = with_ann("crazy-shirt")
    play.do("adjust-sheet", character="ann", path="bars.blood.now", by=-55, reason="A gift")
    assert [(line.label, line.note) for line in shown(play).states] == [("Low blood", "50 or less")]
    assert glance(play) == ("hurt", "Blood", "45 / 100")


def test_a_state_that_the_danger_names_is_listed_and_marked():
    play = Play(RULESETS["d20-house"])
    play.do("move-in", name="Bo", max_hp=10, con=12, ac=10, hp=-2, conditions=["stable"])
    bo = shown(play, id="bo")
    assert bo.danger.label == "Disabled, but stable"
    assert "Stable" in [line.label for line in bo.states if line.in_danger_label]
    assert "Stable" in [line.label for group in bo.groups for line in group.lines]

    play = Play(RULESETS["action2"])
    play.do("move-in", name="Ann", pools={"wound": 0}, conditions=["blind"], stable=True)
    assert shown(play).danger.label == "Dying, but stable"
    marks = {line.label: line.in_danger_label for line in shown(play).states}
    assert (marks["Blind"], marks["Dying"], marks["Stable"]) == (False, True, True)


def test_a_critical_torso_is_dying_though_its_health_has_refilled():
    play = with_ann("midwest-mancers", parts={part: {"health": 10} for part in ("head", "torso", *LIMBS)})
    play.do("damage", character="ann", part="torso", amount=10)
    assert glance(play) == ("hurt", "Torso", "10 / 10")
    play.do("damage", character="ann", part="torso", amount=10)
    play.do("damage", character="ann", part="torso", amount=5)
    assert glance(play) == ("dying", "Torso", "5 / 10")


@pytest.mark.parametrize(
    ("ruleset", "fields", "blows"),
    [
        (
            "d20-house",
            {"max_hp": 20, "con": 10, "ac": 10},
            [(1, "hurt"), (14, "grave"), (10, "dying"), (6, "dead")],
        ),
        ("cyber-d10", {"max_hp": 20}, [(1, "hurt"), (10, "grave"), (9, "dying"), (5, "dead")]),
        ("action2", {}, [(1, "hurt"), (3, "grave"), (1, "dying")]),
    ],
)
def test_danger_follows_the_books_own_stages(ruleset, fields, blows):
    play = with_ann(ruleset, **fields)
    assert glance(play)[0] == "unhurt"
    for amount, level in blows:
        play.do("damage", character="ann", amount=amount)
        assert glance(play)[0] == level


def test_in_a_game_the_pool_that_kills_is_the_gauge_of_life():
    moves = Play.founded_as({"ruleset": "custom", "starter": "moves"})
    moves.do("create-character", name="Ann")
    assert glance(moves) == ("unhurt", "Harm", "0 / 6")
    moves.do("mark", character="ann", pool="harm", by=5)
    assert glance(moves) == ("grave", "Harm", "5 / 6")
    fantasy = Play.founded_as({"ruleset": "custom", "starter": "fantasy"})
    fantasy.do("create-character", name="Ann", player="anna", pools={"hp": {"max": 10}}, force="As rolled")
    fantasy.do("damage", character="ann", amount=10)
    assert glance(fantasy) == ("dying", "Hit points", "0 / 10")


def test_numbers_have_their_labels_and_units():
    play = with_ann("crazy-shirt")
    lines = {line.path: line for group in shown(play).groups for line in group.lines}
    assert [
        (lines[path].label, lines[path].text) for path in ("stats.str", "movement", "routine.water_ml")
    ] == [
        ("STR", "10"),
        ("Movement", "10 m"),
        ("Water a day", "2,000 ml"),
    ]


def test_a_card_tells_a_player_nothing_of_a_hidden_sheet_or_a_secret_condition():
    play = with_ann("crazy-shirt")
    play.do("create-character", name="Thug", npc=True)
    play.do("start-fight", characters=["ann", "thug"], dice={"initiative": [20, 1]})
    play.do("add-condition", character="ann", condition="blind", secret=True)
    play.do("damage", character="thug", part="head", amount=5)
    [for_gm], [for_ben] = (fights(play.ruleset, play.campaign, v) for v in (ALL_SEEING, Viewer("ben")))
    assert [card.facts for card in for_gm.cards] == [["3 actions left", "Blind"], []]
    assert [card.facts for card in for_ben.cards] == [["3 actions left"], []]
    assert for_gm.cards[1].life.text == "45 / 50"
    assert (for_ben.cards[1].life, for_ben.cards[1].danger, shown(play, "thug", "ben")) == (None, None, None)


def test_a_resting_runner_is_told_why_rest_heals_nothing():
    play = with_ann("cyber-d10", max_hp=30)

    def note():
        lines = (line for group in shown(play).groups for line in group.lines)
        return next(line.note for line in lines if line.label == "Days are spent")

    assert note() is None
    play.do("damage", character="ann", amount=5)
    assert note() == "which heals nothing until they are stabilised"
    play.do("add-condition", character="ann", condition="stabilised")
    assert note() is None
