"""Conflicts are asked once for each cause, and an answer is part of the correction."""

import pytest

from domain.rulesets.crazy_shirt.engine.feature import BOOKS
from tests.api import expect
from tests.service.corrections.steps import (
    arm,
    duellists,
    hit,
    money,
    pay,
    redo,
    refused,
    status,
    the_question,
)

MACHETE = 5


def answer(gm, choice, **correction):
    return gm.correct(**correction, answers={the_question(gm.preview(**correction))["id"]: choice})


def test_a_missing_thing_is_one_question_however_many_entries_need_it(gm):
    blows = [hit(gm, damage=1) for _ in range(3)]
    preview = gm.preview(undo=[MACHETE])
    question = the_question(preview)
    assert question["text"] == "Mara would have no machete (4 later entries)."
    assert (question["entries"], question["default"]) == ([6, *blows], None)
    assert [each["id"] for each in question["answers"]] == ["make-good", "keep", "undo"]
    assert [conflict["entry"] for conflict in preview["conflicts"]] == [6, *blows]
    problem = expect(gm.post("corrections", {"reason": "Never sold", "undo": [MACHETE]}), 409)
    assert (problem["questions"], problem["conflicts"]) == (preview["questions"], preview["conflicts"])
    assert gm.preview(undo=[MACHETE], answers={question["id"]: "keep"})["conflicts"] == []


def test_a_thing_that_is_made_good_is_there_by_the_gms_word(gm):
    hit(gm)
    before, correction = gm.state(), answer(gm, "make-good", undo=[MACHETE])
    assert (money(gm), gm.sheet("mara")["inventory"], arm(gm)) == (57_000, {"machete": 1}, 50)
    (word,) = gm.all("events", type="made-good")
    assert word["text"] == "By the GM's word, Mara has 1 machete after all"
    redo(gm, correction)
    assert (gm.state(), gm.all("events", type="made-good")) == (before, [])


def test_an_answer_holds_through_later_corrections(gm):
    hit(gm)
    answer(gm, "make-good", undo=[MACHETE])
    assert gm.preview(undo=[6])["questions"] == []
    gm.correct(undo=[6])
    assert gm.sheet("mara")["inventory"] == {"machete": 1}


def test_kept_entries_stay_as_played_and_those_that_cannot_are_undone(gm):
    blow = hit(gm)
    gm.correct(undo=[MACHETE], on_conflict="keep")
    assert (gm.sheet("mara")["inventory"], arm(gm)) == ({}, 50)
    assert (status(gm, 6), status(gm, blow)) == ("undone", "live")
    assert (
        len(gm.correct(insert=[{"before": 4, "command": {"type": "note", "text": "Rain"}}])["supersedes"])
        == 1
    )


def test_a_kept_entry_that_is_worked_out_again_is_not_asked_about_twice(api):
    gm = api.play("dockside")
    answer(gm, "decide-again", undo=[13], keep=[24])
    assert gm.preview(insert=[{"before": 3, "command": {"type": "note", "text": "Rain"}}])["questions"] == []


def test_undone_entries_come_back_with_a_redo(gm):
    blow = hit(gm)
    correction = answer(gm, "undo", undo=[MACHETE])
    assert (status(gm, blow), arm(gm)) == ("undone", 70)
    redo(gm, correction)
    assert (status(gm, blow), arm(gm)) == ("live", 50)


def test_money_is_made_good_by_just_what_was_short_and_cannot_be_kept(gm):
    pay(gm, -30)
    question = the_question(gm.preview(undo=[4]))
    assert (question["entries"], [each["id"] for each in question["answers"]]) == (
        [5, 7],
        ["make-good", "undo"],
    )
    refused(gm, 409, undo=[4], on_conflict="keep")
    answer(gm, "make-good", undo=[4])
    made_good = [e["cents"] for e in gm.all("events", type="money-changed") if e["cause"] == "made-good"]
    assert (money(gm), made_good, gm.get("audit")["balanced"]) == (0, [6_000, 3_000], True)


def test_creatures_that_came_together_are_one_cause(gm):
    pack = gm.do("spawn", creature="stray-dog", count=2, id="dog")["entry"]
    fight = gm.do("start-fight", characters=["mara", "dog-1", "dog-2"])["entry"]
    for dog in ("dog-1", "dog-2"):
        gm.do("damage", character=dog, part="torso", amount=1)
    assert (
        the_question(gm.preview(undo=[pack]))["text"]
        == "There would be no Stray dog 1 or Stray dog 2 (2 later entries)."
    )
    answer(gm, "undo", undo=[pack])
    assert (status(gm, fight), gm.all("fights")[0]["turn"]) == ("revised", "mara")


@pytest.mark.parametrize(("choice", "left"), [("keep", ["ada", "bat", "rat"]), ("undo", ["ada"])])
def test_homebrew_that_was_defined_together_is_one_cause_with_all_that_follows(api, choice, left):
    gm, vermin = duellists(api, "Ada"), {"max_hp": 9, "con": 3, "ac": 10}
    defined = gm.do("define", entries={"creature": {"rat": vermin, "bat": vermin}})["entry"]
    for creature in ("rat", "bat"):
        gm.do("spawn", creature=creature)
        gm.do("damage", character=creature, amount=1)
    assert the_question(gm.preview(undo=[defined]))["text"].startswith(
        "There would be no creature “rat” or creature “bat”"
    )
    answer(gm, choice, undo=[defined])
    assert sorted(sheet["id"] for sheet in gm.all("characters")) == left


def test_an_unknown_question_or_answer_lists_the_real_ones_and_stores_nothing(gm):
    id = the_question(gm.preview(undo=[MACHETE]))["id"]
    for route in ("corrections", "corrections/preview", "settlements"):
        body = {"reason": "Never sold", "undo": [MACHETE]}
        problem = expect(gm.post(route, body | {"answers": {"sword": "keep"}}), 422)
        assert (id in problem["detail"], the_question(problem)["id"]) == (True, id)
        detail = expect(gm.post(route, body | {"answers": {id: "yes"}}), 422)["detail"]
        assert all(real in detail for real in ("“make-good”", "“keep”", "“undo”"))
    assert "It asks none" in refused(gm, undo=[6], answers={id: "keep"})
    assert gm.head == 6


def test_an_answer_that_another_makes_needless_is_no_mistake(api):
    gm = duellists(api, "Ada")
    gift, scratch = pay(gm, 1_000, "ada"), gm.do("damage", character="ada", amount=1)["entry"]
    gm.do("buy", character="ada", item="first-aid-tools")
    worse = {"type": "damage", "character": "ada", "amount": 99}
    correction = {"undo": [gift], "amend": [{"entry": scratch, "command": worse}]}
    death, purse = (question["id"] for question in gm.preview(**correction)["questions"])
    gm.correct(**correction, answers={death: "dies", purse: "make-good"})
    assert (gm.sheet("ada")["alive"], money(gm, "ada")) == (False, 0)


def test_a_player_is_shown_no_question_and_gives_no_answer(gm, anna):
    bought = anna.do("buy", character="mara", item="bandage")["entry"]
    preview = anna.preview(undo=[bought])
    assert (preview["questions"], preview["summary"][0]) == ([], "Mara has $5 more and no bandage.")
    refused(anna, 403, undo=[bought], answers={"a": "b"})


def test_a_summary_speaks_of_the_players_characters_in_plain_words(api):
    gm = api.play("dockside")
    summary = gm.preview(undo=[13, 14])["summary"]
    assert len(summary) <= 5
    assert summary[0].startswith("Bruno does not have the injury “Painful scars (left arm)”")
    assert "leaves hospital on day 1, not day 3" in summary[0]
    note = gm.do("note", text="Rain")["entry"]
    assert gm.preview(undo=[note])["summary"] == ["Nothing changes today for the players' characters."]


def test_a_summary_counts_a_plural_without_a_fault_of_grammar(api):
    gm = api.create(ruleset="custom")
    pools = {"Death failures": {"max": 3, "start": 0}, "Stress": {"max": 9, "start": 0}}
    gm.do("define", entries={"pool": pools})
    gm.do("create-character", name="Ada", player="anna")
    failure, stress = (gm.do("heal", character="ada", part=pool, amount=1)["entry"] for pool in pools)
    preview = gm.preview(undo=[failure])
    assert preview["summary"][0].lower() == "ada has death failures down by 1."
    assert [line["change"] for line in preview["diff"]] == ["−1"]
    assert gm.preview(undo=[stress])["summary"][0].lower() == "ada has 1 less stress."
    assert [line["change"] for line in gm.preview(undo=[pay(gm, 5, "ada")])["diff"]] == ["−$5"]


def test_kept_entries_that_can_no_longer_be_true_are_one_question(gm):
    spawn = gm.do("spawn", creature="stray-dog", id="dog")["entry"]
    blows = [gm.do("damage", character="dog", part="torso", amount=1)["entry"] for _ in range(3)]
    gm.correct(undo=[3], keep=blows)
    kept = gm.preview(undo=[spawn], answers={"kept": "undo"})
    assert the_question(kept)["entries"] == blows


def test_a_lapse_is_told_without_ids_or_advice(gm):
    fight = gm.do("start-fight", characters=["mara", "bruno"])["entry"]
    gm.do("end-fight")
    timer = gm.do("start-timer", name="Full moon", id="full-moon", days=3)["entry"]
    gm.do("start-timer", name="Half moon", id="half-moon", days=3)
    gm.do("pause-timer", timer="full-moon")
    lapses = [c["text"] for c in gm.preview(undo=[fight, timer])["changes"] if c["status"] == "lapsed"]
    assert [text.rpartition(". ")[2] for text in lapses] == [
        "That fight is not going on.",
        "There is no timer “full moon”.",
    ]


def test_a_summary_never_says_that_nothing_changes_when_something_does(api):
    gm = duellists(api, "Ada", "Bo")
    fight = gm.do("start-fight", characters=["ada", "bo"], dice={"initiative": [20, 1]})["entry"]
    turn = gm.do("end-turn")["entry"]
    assert gm.preview(undo=[turn])["summary"][0] == "It is Ada's turn."
    assert gm.preview(undo=[fight])["summary"][0] == "A fight is no longer going on."
    gm.do("end-fight")
    wage = pay(gm, 5, "ada")
    kill = gm.do("damage", character="ada", amount=99)["entry"]
    assert gm.preview(undo=[wage])["summary"] == [
        "Ada has $5 less.",
        "Nothing else changes today for the players' characters.",
    ]
    assert gm.preview(undo=[wage, kill])["summary"] == ["Ada is alive.", "The rest is in the detail."]


def test_a_gun_or_its_rounds_are_asked_about_and_no_shot_lapses(gm):
    pay(gm, 5_000, "bruno")
    gun = gm.do("buy", character="bruno", item="pump-shotgun")["entry"]
    calibre = BOOKS["item"].book["pump-shotgun"].gun.calibre
    shells = gm.do("buy", character="bruno", item=calibre, quantity=20)["entry"]
    gm.do("equip", character="bruno", item="pump-shotgun")
    loading = gm.do("reload", character="bruno")["entry"]
    gm.do("start-fight", characters=["mara", "bruno"], dice={"initiative": [1, 20]})
    gm.do("attack", attacker="bruno", target="mara", weapon="pump-shotgun", distance=20, part="left-arm")
    before = gm.sheet("mara")
    for entry, choice in [(gun, "make-good"), (shells, "make-good"), (loading, "keep")]:
        correction = answer(gm, choice, undo=[entry])
        assert gm.sheet("mara") == before
        redo(gm, correction)
