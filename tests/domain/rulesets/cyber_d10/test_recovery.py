import pytest

from domain.core import Names
from domain.refusal import Forbidden
from tests.domain.rulesets.cyber_d10.crew import Crew, having

CARE = {"healer": "vex", "target": "mook"}


@pytest.mark.parametrize(
    ("state", "hps", "penalty", "move"),
    [
        ("unhurt", [35], 0, 6),
        ("lightly-wounded", [34, 18], 0, 6),
        ("seriously-wounded", [17, 1], -2, 6),
        ("mortally-wounded", [0, -5], -4, 0),
    ],
)
def test_example_3_wound_states(state, hps, penalty, move):
    for hp in hps:
        sheet = Crew(hp=hp).sheet("mook")
        assert (sheet["wound_state"], sheet["action_penalty"], sheet["move"]) == (state, penalty, move)


def test_example_3_death_comes_at_minus_body():
    crew = Crew()
    assert not crew.do("damage", character="mook", amount=40).of("died")
    assert crew.do("damage", character="mook", amount=1).of("died")


def test_exactly_half_is_only_lightly_wounded():
    assert Crew(max_hp=36, hp=18).sheet("mook")["wound_state"] == "lightly-wounded"


def test_example_6_failed_saves_kill_and_the_turn_passes_on():
    crew = Crew(hp=-3, injuries=having("whiplash"))
    crew.fight()
    crew.end_turn([4, 5])
    assert crew.hp() == -5
    crew.end_turn()
    events = crew.end_turn([2, 2])
    assert (crew.hp(), len(events.of("died")), events.of("turn-started")[-1].character) == (-7, 1, "vex")


@pytest.mark.parametrize(("face", "hp", "effects"), [(6, -5, ["critically-injured"]), (7, 1, ["stabilised"])])
def test_example_6_a_friend_must_beat_15_to_stabilise(face, hp, effects):
    crew = Crew(hp=-5)
    crew.fight()
    assert crew.fix("stabilise", face, skill="paramedic").one("rolled").total == face + 9
    assert (crew.hp(), crew.effects()) == (hp, effects)
    assert crew.refused("act", character="vex", action="Waves").rule == "turn.post"


def test_example_9_a_quick_fix_patches_and_a_treatment_depends_on_the_skill():
    crew = Crew(injuries=having("broken-leg"))
    assert crew.sheet("mook")["move"] == 2
    crew.fix("quick-fix", 5, injury="broken-leg", skill="paramedic")
    assert crew.sheet("mook")["move"] == 6
    crew.fix("treat", 5, injury="broken-leg", skill="paramedic")
    assert crew.effects() == ["broken-leg"]
    crew.fix("treat", 9, injury="broken-leg", skill="surgery")
    assert crew.effects() == []


@pytest.mark.parametrize(("hp", "dv"), [(34, 10), (17, 13)])
def test_a_lesser_wound_state_has_its_dv_and_any_later_loss_ends_the_stabilising(hp, dv):
    crew = Crew(hp=hp)
    assert crew.fix("stabilise", 9, skill="first-aid").one("checked").dc == dv
    assert (crew.hp(), crew.effects()) == (hp, ["stabilised"])
    crew.do("damage", character="mook", amount=1)
    assert crew.effects() == []


@pytest.mark.parametrize(("face", "told"), [(1, "fails to stabilise"), (10, "stabilises")])
def test_a_fix_on_oneself_is_told_so(face, told):
    events = Crew(hp=34).do(
        "stabilise", healer="mook", target="mook", skill="first-aid", dice={"check": [face]}
    )
    assert events.one("fix-attempted").text(Names()) == f"mook {told} themselves"


def test_healers_work_on_themselves_with_their_own_penalties_and_best_skill():
    events = Crew(hp=0).do("stabilise", healer="mook", target="mook", dice={"check": [9]})
    assert (events.one("rolled", purpose="check").total, events.one("checked").skill) == (14, "paramedic")


def test_outside_a_fight_a_critical_patient_saves_after_each_failure_and_when_the_gm_calls():
    crew = Crew(injuries=having("whiplash"))
    crew.fix("quick-fix", 4, save=[5, 5], injury="whiplash")
    crew.do("death-save", character="mook", dice={"death-save": [1, 1]})
    crew.fix("quick-fix", 5, save=[5, 5], injury="whiplash")
    assert (crew.hp(), crew.effects()) == (31, ["whiplash"])
    crew.fix("treat", 1, save=[5, 5], injury="whiplash")
    assert crew.hp() == 31
    assert crew.refused("death-save", character="mook").rule == "save.critical"


def test_a_treatment_is_refused_in_a_fight_and_a_quick_fix_is_not():
    crew = Crew(injuries=having("broken-leg"))
    crew.fight()
    assert crew.refused("treat", **CARE, injury="broken-leg").rule == "fix.treatment"
    events = crew.fix("quick-fix", 5, injury="broken-leg")
    assert events.of("injury-patched")
    assert events.one("fix-attempted").text(Names()).endswith(" makes a quick fix to mook's broken leg")


def test_a_treated_loss_stays_as_a_note():
    crew = Crew(
        vex={"skills": {"surgery": 8}}, hands={}, injuries=[{"id": "dismembered-arm", "side": "left"}]
    )
    assert crew.fix("treat", 5, injury="dismembered-arm").of("reminded")
    assert (crew.effects(), crew.sheet("mook")["losses"]) == ([], ["dismembered-arm (left)"])


def test_the_gm_permits_one_attempt_for_each_death_at_dv_17():
    crew = Crew(injuries=having("broken-rib"))
    crew.do("damage", character="mook", amount=50)
    assert isinstance(crew.refused("revive", sender="anna", **CARE), Forbidden)
    crew.fix("revive", 9)
    assert (crew.hp(), crew.sheet("mook")["wound_state"]) == (0, "mortally-wounded")
    assert crew.effects() == ["critically-injured", "broken-rib"]
    crew.do("damage", character="mook", amount=6)
    assert not crew.fix("revive", 8).of("revived")
    assert crew.refused("revive", **CARE).rule == "fix.dead"


def test_rest_gives_the_stabilised_body_hp_a_day_up_to_the_maximum():
    crew = Crew(vex={"hp": 20}, hp=20, conditions=["stabilised"])
    assert [(timer["character"], timer["due_day"]) for timer in crew.timers()] == [("mook", 3)]
    for hp in (26, 32, 35):
        crew.do("advance-time", days=1)
        assert (crew.hp(), crew.hp("vex")) == (hp, 20)


def test_a_patch_reopens_after_a_day_of_rest_and_a_critical_injury_then_refuses_rest():
    crew = Crew(hp=10, conditions=["stabilised"], injuries=[{"id": "whiplash", "state": "patched"}])
    assert [(timer["kind"], timer["due_day"]) for timer in crew.timers()] == [
        ("patch", 1),
        ("recovery", None),
    ]
    crew.do("advance-time", days=5, stop_on=["injury-reopened"])
    assert (crew.campaign.day, crew.hp()) == (2, 16)
    assert crew.do("advance-time", days=5).one("reminded").rule == "fix.rest"
    assert crew.hp() == 16


def test_a_patch_holds_through_active_days_and_a_reopened_arm_drops_its_weapon():
    crew = Crew(injuries=[{"id": "broken-arm", "state": "patched"}], activity="active")
    crew.do("advance-time", days=3)
    assert crew.sheet("mook")["hands"]["right"] == "pistol"
    crew.do("set-routine", character="mook", activity="rest")
    crew.do("advance-time", days=1)
    assert crew.sheet("mook")["gear"]["pistol"] == "dropped"
