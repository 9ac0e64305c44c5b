"""A body part is offered from the body that it belongs to, and a secret body looks like any other."""

import pytest

from domain.rulesets.registry import RULESETS
from tests.play import Play
from tests.projections.test_choices import asked, values

HUMAN = ["head", "torso", "left-arm", "right-arm", "left-leg", "right-leg"]
WINGS = ["left-wing", "right-wing"]
BO = [part for part in HUMAN if part != "left-arm"]
BY_MARA = {
    "attack": {"attacker": "mara"},
    "drive-by": {"attacker": "mara"},
    "catch": {"character": "mara"},
    "cast": {"caster": "mara"},
}


@pytest.fixture
def play():
    """Bo has lost his left arm. Only the GM reads the sheets of Smok, a dragon, and of Rex."""
    play = Play(RULESETS["crazy-shirt"], checks=False)
    play.do("move-in", id="mara", name="Mara", player="ann")
    play.do("move-in", id="bo", name="Bo", player="ben", lost_limbs=["left-arm"])
    play.do("spawn", creature="dragon", id="smok", name="Smok")
    play.do("spawn", creature="hoodlum", id="rex", name="Rex")
    return play


@pytest.mark.parametrize("type", BY_MARA)
def test_the_parts_to_aim_at_are_the_targets(play, type):
    command = {"type": type, **BY_MARA[type]}
    assert values(play, "part", target="smok", **command) == HUMAN + WINGS
    assert values(play, "part", target="rex", **command) == HUMAN
    assert values(play, "part", "ann", target="bo", **command) == BO
    assert values(play, "part", "ann", **command) == HUMAN


def test_a_later_roll_has_the_parts_of_its_own_target(play):
    attack = {"type": "attack", "attacker": "mara", "target": "bo", "then": [{}, {"target": "smok"}]}
    assert values(play, "then/0/part", **attack) == BO
    assert values(play, "then/1/part", **attack) == HUMAN + WINGS


@pytest.mark.parametrize("search", ["", "wing", "arm"])
@pytest.mark.parametrize("type", [*BY_MARA, "use-item", "grab", "apply-pressure", "use-ability"])
def test_a_player_is_told_the_same_of_every_secret_body(play, type, search):
    command = {"type": type, **BY_MARA.get(type, {"character": "mara"})}
    play.do("damage", character="rex", part="left-arm", amount=500)
    smok, rex = (asked(play, "part", "ann", search, target=id, **command) for id in ("smok", "rex"))
    assert smok == rex


def test_a_search_lets_a_player_aim_at_a_wing_of_a_secret_body_only(play):
    attack = {"type": "attack", "attacker": "mara"}
    assert values(play, "part", "ann", target="smok", **attack) == HUMAN
    assert asked(play, "part", "ann", target="smok", **attack).more
    assert values(play, "part", "ann", "wing", target="smok", **attack) == WINGS
    assert not asked(play, "part", "ann", target="bo", **attack).more
    assert values(play, "part", "ann", "wing", target="bo", **attack) == []


@pytest.mark.parametrize("id", ["bo", "smok"])
def test_exactly_the_parts_that_can_be_damaged_are_offered(play, id):
    offered = values(play, "part", type="damage", character=id)
    every = values(play, "part", type="damage", character=id, any_time=True)
    assert every[:10] == [*HUMAN, "extra-arm", "extra-leg", *WINGS]
    assert [part for part in offered if part in every[:10]] == {"bo": BO, "smok": HUMAN + WINGS}[id]
    for part in every:
        (play.do if part in offered else play.refused)("damage", character=id, part=part, amount=1)


def test_ones_own_parts_are_those_of_whoever_acts(play):
    assert values(play, "parts", type="enter-hazard", character="bo") == BO
    assert values(play, "part", type="add-condition", character="smok") == HUMAN + WINGS
    assert values(play, "part", "ben", type="cast", caster="bo") == BO
    assert values(play, "pay_hp", type="cast", caster="bo", target="smok") == BO
    assert values(play, "shortfall", "ben", type="ready-spells", character="bo") == [*BO, "lucidity"]
    assert values(play, "hand", "ben", type="equip", character="bo") == ["right-arm"]
    assert values(play, "limb", "ben", type="attack", attacker="bo", target="mara") == BO[2:]
    assert values(play, "part", "ann", type="grab", character="mara", target="bo") == ["right-arm"]
    assert "left-arm" in values(play, "part", "ben", type="fit-implant", character="bo")


def test_a_donors_limbs_and_a_patients_injuries_are_their_own(play):
    assert values(play, "limb", type="start-ritual", caster="mara", offering="bo") == BO[2:]
    play.do("move-in", id="cy", name="Cy", injuries=[{"injury": "painful-scars", "part": "left-arm"}])
    assert values(play, "part", type="cure-injury", character="cy") == ["left-arm"]


def test_a_mancers_lost_limb_can_only_be_replaced():
    play = Play(RULESETS["midwest-mancers"], checks=False)
    play.do("move-in", id="mara", name="Mara", player="ann")
    for id, more in ("bo", {"player": "ben"}), ("rex", {"npc": True}):
        play.do("move-in", id=id, name=id.title(), wounds={"left-arm": {"stage": "lost"}}, **more)
    assert values(play, "part", "ann", type="attack", attacker="mara", target="bo") == BO
    assert values(play, "part", "ann", type="attack", attacker="mara", target="rex") == HUMAN
    assert values(play, "part", type="attack", attacker="mara", targets=["mara", "rex"]) == BO
    assert values(play, "part", type="heal", character="bo") == BO
    assert values(play, "part", type="replace-limb", character="bo") == ["left-arm"]
    assert values(play, "part", type="replace-limb", character="mara") == []


def test_with_no_body_to_go_by_the_parts_are_a_humans_and_a_search_finds_the_rest(play):
    reactions = {"type": "set-gun-reactions", "character": "bo"}
    assert values(play, "part", "ben", **reactions) == HUMAN
    assert values(play, "part", "ben", "wing", **reactions) == WINGS
    for field in ("lost_limbs", "broken_limbs/0/part"):
        assert values(play, field, type="move-in") == HUMAN[2:]
        assert values(play, field, search="wing", type="move-in") == WINGS
