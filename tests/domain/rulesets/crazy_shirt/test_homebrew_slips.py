"""Homebrew that fits its schema, and would not do what the GM meant."""

import pytest

from domain.core.decide import conclude, lay_table
from domain.core.hindsight import Hindsight
from domain.core.reading import Reader
from domain.dice.source import Dice
from domain.rulesets.registry import RULESETS
from tests.play import Play

HEAL = {"type": "gain", "bar": "blood", "amount": 10}
ENDLESS = {"drug": {"lotus": {"adds": {"acc": 1}}}}


@pytest.fixture
def play():
    play = Play(RULESETS["crazy-shirt"])
    play.do("move-in", name="Ada", bars={"blood": 80})
    return play


def blood(play):
    return play.sheet("ada")["bars"]["blood"]["now"]


def test_an_item_whose_effect_names_no_moment_works_when_it_is_used(play):
    play.do("define", entries={"item": {"tonic": {"effects": [HEAL]}}})
    play.do("grant-item", character="ada", item="tonic")
    assert blood(play) == 80
    play.do("use-item", character="ada", item="tonic")
    assert blood(play) == 90


def test_beside_another_use_such_an_effect_is_refused(play):
    tonic = {"effects": [HEAL | {"at": "used"}, HEAL]}
    assert "Nothing happens on gaining" in play.refused("define", entries={"item": {"tonic": tonic}}).detail


def test_a_drug_that_lingers_must_say_how_it_ends(play):
    assert "never wear off" in play.refused("define", entries=ENDLESS).detail
    for ending in ({"seconds": 60}, {"effects": [{"type": "end", "at": "spell-cast"}]}):
        assert play.do("define", entries={"drug": {"lotus": ENDLESS["drug"]["lotus"] | ending}})


def test_a_drug_that_acts_at_once_leaves_nothing_behind(play):
    play.do("define", entries={"drug": {"lotus": {"effects": [HEAL | {"at": "used"}]}}})
    play.do("grant-item", character="ada", item="lotus")
    play.do("take-drug", character="ada", drug="lotus")
    assert blood(play) == 90
    assert [effect for effect in play.sheet("ada")["effects"] if effect["kind"] == "drug"] == []


def test_a_correction_gets_past_an_endless_drug_that_was_stored(play):
    command = Reader(play.ruleset.vocabulary.sendable).command({"type": "define", "entries": ENDLESS})
    table = lay_table(play.ruleset, play.campaign, Dice(None, {}), "9", ())
    table.hindsight = Hindsight()
    assert "drug/lotus" in conclude(table, "gm", lambda: table.run(command, "gm")).campaign.homebrew


@pytest.mark.parametrize(
    ("step", "field"), [({"type": "restore"}, "amount"), ({"type": "displace", "how": "pushed"}, "metres")]
)
def test_a_spell_whose_dice_are_left_blank_is_refused(play, step, field):
    def spell(dice):
        return {"spell": {"jolt": {"mana": 5, "does": [step | {field: dice}]}}}

    assert "or dice such as 1d10" in play.refused("define", entries=spell("")).detail
    assert play.do("define", entries=spell("1d10"))
