"""What players learn of a non-player character's pools."""

import pytest

from domain.core.event import Names
from tests.domain.rulesets.action2.stage import Stage


def seen(events):
    return [event.text(Names()) for event in events.seen_by("anna")]


@pytest.mark.parametrize("spent", [0, 3, 5])
def test_a_loss_looks_the_same_however_much_the_pool_held(spent):
    stage = Stage("magic-drain", bo={"npc": True})
    if spent:
        stage.drain("bo", "power", spent)
    events = stage.hit(5, {"damage": [9]})
    assert seen(events)[-2:] == ["bo loses 9 power", "bo gains the effect “stymie”"]
    assert (events.one("excess-discarded").amount, stage.pool("bo", "power")) == (9 - (5 - spent), 0)


def test_what_is_regained_does_not_show_the_maximum():
    stage = Stage("heal", bo={"npc": True})
    stage.drain("bo", "wound", 2)
    events = stage.do("use-power", character="ada", target="bo", dice={"check": [6, 5], "healing": [9]})
    assert events.one("healed").amount == 2
    assert seen(events)[-1] == "ada rolls 9 for healing"
