"""In Action 2, a score's next values are offered with their prices, as far as the points go."""

import pytest

from domain.rulesets.registry import RULESETS
from tests.play import Play
from tests.projections.test_choices import asked


def lin(points):
    play = Play(RULESETS["action2"], checks=False)
    sheet = {"skills": {"kung-fu": 5}, "defense": 10, "powers": {"sword": {"skill": "kung-fu", "ev": 5}}}
    play.do("create-character", name="Lin", player="ann", points=points, **sheet)
    return play


@pytest.mark.parametrize(
    ("field", "command", "prices"),
    [
        ("av", {"type": "buy-skill", "skill": "kung-fu"}, {6: 20, 7: 60, 8: 100}),
        ("av", {"type": "buy-skill", "skill": "guns"}, {1: 20, 2: 40, 3: 60, 4: 80, 5: 100}),
        ("av", {"type": "buy-skill"}, {}),
        ("av", {"type": "buy-defense"}, {11: 100}),
        ("ev", {"type": "buy-ev", "power": "sword"}, {8: 20, 10: 40, 11: 60, 12: 80, 13: 100}),
        ("ev", {"type": "buy-ev", "power": "spear"}, {}),
        ("extra", {"type": "buy-pool", "pool": "wound"}, {1: 20, 2: 50, 3: 100}),
    ],
)
def test_what_a_hundred_points_buy(field, command, prices):
    offered = asked(lin(100), field, "ann", character="lin", **command).choices
    assert {choice.value: choice.points for choice in offered} == prices


def test_too_few_points_are_the_reason_unless_they_pay_an_instalment():
    command = {"type": "buy-defense", "character": "lin"}
    assert asked(lin(35), "av", "ann", **command).reason == "Lin has 35 build points, and needs 100."
    assert [choice.value for choice in asked(lin(35), "av", "ann", instalment=True, **command).choices] == [
        11
    ]
