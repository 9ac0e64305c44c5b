"""A turn's legal commands, as buttons."""

import pytest

from tests.skirmishes import BOOKS, skirmish

pytestmark = pytest.mark.parametrize("new_database", ["sqlite"], indirect=True)

HELD_AND_KNOWN = {
    "crazy-shirt": {"Glock", "Electric bolt", "Lesser heal"},
    "action2": {"Sword", "Sweep"},
    "d20-house": {"Rapier"},
    "midwest-mancers": {"Arc smg", "Rifle"},
    "cyber-d10": {"Holdout", "Pistol"},
    "custom": {"Melee attack", "Ranged or finesse attack", "Spell attack"},
}


@pytest.mark.parametrize("ruleset", BOOKS)
def test_every_legal_command_has_one_button_and_what_is_held_and_known_comes_first(api, ruleset):
    gm, anna, _ = skirmish(api, ruleset)
    (fight,) = anna.all("fights")
    actions = fight["actions"]
    sent = [use["command"] for action in actions for use in action["uses"]]
    assert sorted(sent, key=fight["legal"].index) == fight["legal"]
    assert len({action["key"] for action in actions}) == len(actions)
    held = {label.lower() for label in HELD_AND_KNOWN[ruleset]}
    assert {action["label"].lower() for action in actions[: len(held)] if action["chief"]} == held
    assert actions[-1]["label"] == "End turn"
    assert {a["label"].lower() for a in actions if a["helps"]} & held == held & {"lesser heal"}
    assert [target["ally"] for target in fight["targets"]] == sorted(t["ally"] for t in fight["targets"])
    for other in (gm.invite("player", "cleo"), gm.invite("reader", "dan")):
        (seen,) = other.all("fights")
        assert seen["actions"] == seen["targets"] == []
    anna.do(sent[0]["type"], **sent[0])


def test_a_spell_that_harms_without_a_roll_is_not_meant_for_a_friend(api):
    gm, anna, hero = skirmish(api, "crazy-shirt")
    dart = {"tree": "magic", "level": 1, "mana": 5, "does": [{"type": "harm", "hp": "1d4"}]}
    gm.do("define", entries={"spell": {"dart": dart}})
    gm.do("learn", character=hero, ability="dart", force="Taught")
    (action,) = (action for action in anna.all("fights")[0]["actions"] if action["label"] == "Dart")
    assert hero in [use["target"] for use in action["uses"]]
    assert not action["helps"]


def test_a_shot_asks_for_its_distance_in_the_rulebooks_unit(api):
    for ruleset, label, unit in (("crazy-shirt", "Glock", "m"), ("midwest-mancers", "Rifle", "ft")):
        (fight,) = skirmish(api, ruleset)[1].all("fights")
        shot = next(action for action in fight["actions"] if action["label"] == label)
        assert [(ask["field"], ask["unit"]) for ask in shot["asks"]] == [("distance", unit)]
