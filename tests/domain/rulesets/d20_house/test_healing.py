import pytest

from domain.refusal import Forbidden
from tests.domain.rulesets.d20_house.party import Party


def poison(**dcs):
    return {name: {"kind": "poison", "dc": dc} for name, dc in dcs.items()}


@pytest.mark.parametrize(("before", "after"), [(-6, 14), (15, 27), (28, 28)])
def test_example_8_a_medpack_heals_its_roll_up_to_90_percent(before, after):
    party = Party(hp=before, conditions=["bleeding"] if before < 0 else [])
    assert party.tend("use-medpack", 12).one("rolled").total == 20
    assert (party.hp(), party.effects()) == (after, [])


@pytest.mark.parametrize(("dc", "hp", "effects"), [(20, 25, []), (21, 5, ["adder"])])
def test_example_9_against_a_poison_the_roll_must_reach_its_dc(dc, hp, effects):
    party = Party(hp=5, afflictions=poison(adder=dc))
    party.tend("use-medpack", 12)
    assert (party.hp(), party.effects(), party.sheet("rogue")["inventory"]["medpack-3"]) == (hp, effects, 1)


def test_one_roll_cures_each_affliction_that_it_reaches_even_above_the_cap():
    party = Party(afflictions=poison(adder=10, cobra=25))
    party.do("add-condition", character="orc", condition="disease", name="Swamp Fever", dc=20)
    party.tend("use-medpack", 12)
    assert (party.hp(), party.effects()) == (30, ["cobra"])
    party.do("remove-condition", character="orc", condition="cobra")
    assert party.effects() == []


def test_a_total_below_0_heals_nothing_and_stops_no_bleeding():
    party = Party(hp=-1, conditions=["bleeding"])
    party.tend("use-medpack", 1, modifiers=[{"label": "dark", "amount": -12}])
    assert (party.hp(), party.effects()) == (-1, ["bleeding"])


def test_the_tally_falls_by_the_whole_roll_and_the_cap_rounds_down():
    party = Party(max_hp=25, hp=20, nonlethal=23)
    party.tend("use-medpack", 12)
    assert (party.hp(), party.sheet("orc")["nonlethal"]) == (22, 3)


@pytest.mark.parametrize(("bonus", "price"), [(0, 500), (1, 510), (3, 610), (6, 940), (9, 1400), (12, 2200)])
def test_each_medpack_has_its_price_and_bonus_and_is_used_up(bonus, price):
    party = Party(rogue={"kit": {}, "money_cents": price * 100}, hp=1)
    party.do("buy", character="rogue", item=f"medpack-{bonus}")
    party.tend("use-medpack", 2)
    assert (party.hp(), party.sheet("rogue")["money_cents"]) == (8 + bonus, 0)
    assert "has no" in party.refused("use-medpack", healer="rogue", target="orc").detail


@pytest.mark.parametrize(("item", "price"), [("first-aid-tools", "$500"), ("surgery-tools", "$1,000")])
def test_tools_have_their_price(item, price):
    assert Party().refused("buy", character="orc", item=item).detail == f"Orc has $0, and needs {price}."


def test_the_gms_own_medpack_works():
    party = Party(hp=1)
    party.do("define", entries={"item": {"nanites": {"use": "medpack", "price_cents": 0, "bonus": 15}}})
    party.do("buy", character="rogue", item="nanites")
    assert "Name the `item`" in party.refused("use-medpack", healer="rogue", target="orc").detail
    party.tend("use-medpack", 1, item="nanites")
    assert (party.hp(), party.sheet("rogue")["inventory"]["nanites"]) == (22, 1)


def test_first_aid_stabilises_on_15_may_be_repeated_and_restores_nothing():
    party = Party(hp=-2, conditions=["bleeding"])
    party.tend("first-aid", 9)
    assert party.effects() == ["bleeding"]
    party.tend("first-aid", 10)
    assert (party.hp(), party.effects(), party.sheet("rogue")["inventory"]["first-aid-tools"]) == (
        -2,
        ["stable"],
        1,
    )


def test_healing_leaves_a_massive_injury_and_surgery_on_20_ends_it():
    party = Party(hp=1, injuries=[{"id": "face"}])
    party.do("heal", character="orc", amount=99)
    party.tend("surgery", 14, injury="face")
    assert (party.hp(), party.sheet("orc")["cha"]) == (30, 8)
    party.tend("surgery", 15, injury="face")
    sheet = party.sheet("orc")
    assert (sheet["cha"], sheet["effects"], sheet["treated_injuries"]) == (10, [], ["face"])


def test_surgery_needs_tools_peace_and_a_patient_who_is_not_bleeding():
    party = Party(hp=0, conditions=["bleeding"], injuries=[{"id": "face"}])
    operation = {"healer": "rogue", "target": "orc", "injury": "face"}
    assert "bleeding" in party.refused("surgery", **operation).detail
    party.do("add-condition", character="orc", condition="stable")
    assert "no surgery tools" in party.refused("surgery", **operation | {"healer": "gnoll"}).detail
    assert isinstance(party.refused("surgery", sender="anna", dc=1, **operation), Forbidden)
    party.fight()
    assert "fight" in party.refused("surgery", **operation).detail


def test_cyberware_is_a_note_once_the_operation_succeeds():
    party = Party()
    assert not party.tend("surgery", 19, cyberware="Fits a steel arm", dc=25).of("noted")
    assert (
        party.tend("surgery", 20, cyberware="Fits a steel arm", dc=25).one("noted").note == "Fits a steel arm"
    )


def test_a_day_of_rest_gives_level_hp_up_to_the_maximum_and_clears_the_tally():
    party = Party(hp=-2, level=5, nonlethal=40)
    assert [(timer["kind"], timer["due_day"]) for timer in party.timers()] == [("recovery", 7)]
    assert party.timers()[0]["label"] == "Back to full HP"
    party.do("advance-time", days=1)
    assert (party.hp(), party.sheet("orc")["nonlethal"]) == (3, 0)
    party.do("advance-time", days=5)
    assert party.hp() == 28
    party.do("advance-time", days=1)
    assert party.hp() == 30


def test_an_active_day_is_no_rest():
    party = Party(hp=5)
    party.do("set-routine", character="orc", activity="active")
    party.do("advance-time", days=3)
    assert (party.hp(), party.timers()) == (5, [])
