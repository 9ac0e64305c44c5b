"""What a secret leaves behind: on sheets, in refusals, and in what a GM reads aloud."""

import json
import re

import msgspec
import pytest

from domain.core.event import Names
from domain.dice.seeds import Seeds
from projections.discord import discord_message
from projections.entries import EntryView
from tests.api import expect
from tests.releases.test_releases import read

RELIC = {"item": {"moon-blade": {"cents": 100}}}
RUNNER = {"max_hp": 30, "stats": {"int": 5, "ref": 5, "dex": 5, "body": 5}}


def refusal(member, type, /, **fields):
    return expect(member.post("entries", {"type": type, **fields}), 422)["detail"]


def reveal(gm, entry, **fields):
    expect(gm.post("reveals", {"entry": entry["entry"], **fields}), 201)


def effects(member, id):
    return [effect["id"] for effect in member.sheet(id)["effects"]]


def test_a_secret_story_leaves_the_old_one_on_the_sheet_for_those_who_were_not_told(api, gm, anna, ben):
    def motives(*members, **moment):
        return [member.sheet("mara", **moment)["persona"]["motive"] for member in members]

    anna.do("set-story", character="mara", motive="Fame", ties=["Bruno's cousin"])
    anna.do("set-story", character="mara", motive="Revenge", ties=["Bruno's killer"], secret=True)
    assert motives(gm, anna, ben) == ["Revenge", "Revenge", "Fame"]
    assert ben.sheet("mara")["persona"]["ties"] == ["Bruno's cousin"]
    possessed = gm.do("set-story", character="mara", motive="Possessed", secret=True)
    forms = [member.get("present/set-story", of="mara")["values"] for member in (gm, anna)]
    assert [(form["motive"], form["secret"]) for form in forms] == [("Possessed", True), ("Revenge", True)]
    gm.do("advance-time", days=400)
    gm.journal.rebuild()
    assert motives(gm, anna, ben) == motives(gm, anna, ben, day=2) == ["Possessed", "Revenge", "Fame"]
    assert motives(api.joined(api.import_(gm.export())).invite("reader", "wiki")) == ["Fame"]
    reveal(gm, possessed, to=["anna"])
    assert motives(anna, ben) == ["Possessed", "Fame"]
    reveal(gm, possessed)
    assert motives(anna, ben) == ["Possessed", "Possessed"]


def test_what_the_first_release_stored_in_secret_is_not_on_the_sheet(api):
    gm = api.joined(api.import_(read("0.1.0/crazy-shirt", "jsonl")))
    assert gm.get("entries/123")["secret"]
    sheets = [str(member.sheet("mara")) for member in (gm, gm.invite("reader", "wiki"))]
    assert ["second-heart" in sheet for sheet in sheets] == [True, False]


def test_showing_a_non_player_characters_numbers_does_not_show_their_story(gm, anna):
    gm.do("create-character", name="Cook", npc=True)
    gm.do("set-story", character="cook", motive="He did it", secret=True)
    gm.do("show", character="cook")
    assert (anna.sheet("cook")["stats"]["str"], anna.sheet("cook")["persona"]) == (10, {"main_arm": "right"})


def test_a_secret_purchase_moves_the_money_but_is_not_named_until_it_is_used_openly(gm, anna, ben):
    anna.do("buy", character="mara", item="bandage", secret=True)
    gm.do("grant-item", character="mara", item="rapier", secret=True)
    assert anna.sheet("mara")["inventory"] == {"machete": 1, "bandage": 1, "rapier": 1}
    assert ben.sheet("mara")["inventory"] == {"machete": 1}
    assert ben.sheet("mara")["money_cents"] == gm.sheet("mara")["money_cents"] < 50_000
    assert "rapier" not in str(ben.get("characters/mara/sources"))
    ben.do("attack", attacker="bruno", target="mara", dice={"attack": [2]})
    anna.do("equip", character="mara", item="rapier")
    assert ben.sheet("mara")["inventory"] == {"machete": 1, "rapier": 1}


def test_a_secret_condition_is_felt_by_its_bearer_and_moves_the_numbers_for_all(gm, anna, ben):
    gm.do("define", entries={"condition": {"tipsy": {"adds": {"ev": -2}}}})
    gm.do("add-condition", character="mara", condition="tipsy", secret=True)
    assert (effects(anna, "mara"), effects(ben, "mara"), ben.sheet("mara")["ev"]) == (["tipsy"], [], 8)
    assert ben.get("characters/mara/sources")["ev"][1:] == [{"label": "unexplained", "amount": -2}]
    gm.do("add-condition", character="mara", condition="prone", secret=True)
    anna.do("stand-up", character="mara")


def test_secret_cover_is_neither_offered_nor_accepted_until_revealed(gm, anna):
    gm.do("place-cover", id="table")
    wall = gm.do("place-cover", id="false-wall", secret=True)
    attack = {"attacker": "mara", "target": "bruno", "weapon": "machete", "cover": "half"}
    for guess in ("crate", "false-wal", "false-wall"):
        assert refusal(anna, "attack", **attack, cover_object=guess) == (
            f"There is no cover object “{guess.replace('-', ' ')}”. Choose from: table."
        )
    reveal(gm, wall)
    anna.do("attack", **attack, cover_object="false-wall")


def test_secret_homebrew_cannot_be_bought_until_revealed(gm, anna):
    buy = {"character": "mara", "item": "moon-blade"}
    unknown = refusal(anna, "buy", **buy)
    defined = gm.do("define", entries=RELIC, secret=True)
    assert refusal(anna, "buy", **buy) == unknown
    reveal(gm, defined)
    anna.do("buy", **buy)
    assert anna.sheet("mara")["money_cents"] == 49_900


def test_secret_homebrew_that_the_gm_hands_out_can_be_used(gm, anna, ben):
    gm.do("define", entries=RELIC, secret=True)
    gm.do("grant-item", character="mara", item="moon-blade", secret=True)
    assert refusal(ben, "pick-up", character="bruno", owner="mara", item="moon-blade").startswith(
        "There is no"
    )
    anna.do("drop-item", character="mara", item="moon-blade")
    ben.do("pick-up", character="bruno", owner="mara", item="moon-blade")
    assert ben.sheet("bruno")["inventory"] == {"moon-blade": 1}


def test_homebrew_that_is_replaced_in_secret_stays_known_as_it_was(gm, anna):
    gm.do("define", entries=RELIC)
    gm.do("define", entries={"item": {"moon-blade": {"cents": 99_000}}}, secret=True)
    assert refusal(anna, "buy", character="mara", item="moon-blad").endswith("Did you mean “moon blade”?")
    assert refusal(anna, "buy", character="mara", item="moon-blade") == (
        "Something that you do not know of prevents this. Ask the GM."
    )


def test_a_secret_row_of_a_bar_is_not_named(gm, ben):
    row = {"bar": "blood", "high": 100, "adds": {"str": -1}}
    gm.do("define", entries={"row": {"vampires-mark": row}}, secret=True)
    gm.do("damage", character="bruno", part="blood", amount=1)
    assert ("vampires-mark" in effects(gm, "bruno"), ben.sheet("bruno")["stats"]["str"]) == (True, 9)
    assert "vampire" not in str([ben.sheet("bruno"), ben.get("characters/bruno/sources")])


def test_a_secret_disease_is_not_offered_for_cure(gm, anna):
    before = [refusal(anna, "cure-disease", character="mara", disease=id) for id in ("flu", "wasting-virus")]
    gm.do("roll-disease", character="mara", secret=True, dice={"disease": [1, 1, 1], "months": [1]})
    assert "wasting-virus" in effects(gm, "mara")
    assert [
        refusal(anna, "cure-disease", character="mara", disease=id) for id in ("flu", "wasting-virus")
    ] == before


def test_a_timer_whose_command_is_secret_is_secret(gm, anna):
    poison = {"type": "damage", "character": "mara", "part": "blood", "amount": 1, "secret": True}
    started = gm.do("start-timer", name="The poison works", days=1, repeat=True, command=poison)
    gm.do("start-timer", name="Market day", days=7, command={"type": "note", "text": "Market"})
    gm.do("advance-time", days=1)
    assert anna.get(f"entries/{started['entry']}")["sealed"]
    assert [timer["name"] for timer in anna.all("timers") if timer["kind"] == "custom"] == ["Market day"]
    assert "poison" not in str(anna.all("entries"))


@pytest.fixture
def week(gm):
    """An advance in which a public and a secret timer of one name each pay Mara."""
    gm.do("set-options", options={"food-costs": False})
    gm.do("start-session")
    for cents, secret in ((100, False), (700, True)):
        pay = {"type": "adjust-money", "character": "mara", "cents": cents, "reason": "Pay"}
        gm.do("start-timer", name="Payday", days=2, character="mara", command=pay, secret=secret)
    return gm.do("advance-time", days=3)


def test_a_digest_keeps_secret_lines_apart_and_marks_them(gm, anna, week):
    told = {"day": 2, "text": "The timer “Payday” fires", "times": 1}
    (mara,) = week["digest"]
    assert mara["highlights"] == [told | {"secret": False}, told | {"secret": True}]
    assert (mara["money"], mara["secret_money"]) == ({"adjustment": 800}, {"adjustment": 700})
    assert (mara["secret"], gm.get("sessions/1")["characters"][0]["secret_money"]) == (
        False,
        mara["secret_money"],
    )
    (seen,) = anna.get(f"entries/{week['entry']}")["digest"]
    assert (seen["highlights"], seen["money_cents"], seen["secret_money"]) == (
        [mara["highlights"][0]],
        100,
        {},
    )


def test_what_is_posted_for_the_gm_marks_its_secret_lines(gm, week):
    posted = discord_message(msgspec.convert(week, EntryView), Names(str.title))["content"].replace("\\", "")
    assert "+$1; Secret: +$7; the timer “Payday” fires (day 2); Secret: The timer “Payday” fires" in posted
    recap = gm.request("GET", "sessions/1/recap").text.replace("\\", "").splitlines()
    assert [line for line in recap if "Secret" in line] == [
        "- Secret: The timer “Payday” starts, and fires in 2 days",
        "- Secret: Mara ends $7 up (Pay +$7)",
        "- Secret: Mara: +$7",
    ]
    assert "- Mara: +$1" in recap


def test_the_text_of_a_public_entry_marks_its_secret_part(gm):
    ward = gm.do("make-ward", maker="mara", target="bruno")
    assert ward["text"] == "Mara makes a warding sign on Bruno; Secret: Bruno is warded"


WARD = {"type": "make-ward", "maker": "mara", "target": "bruno"}
ATTACK = {"type": "attack", "attacker": "mara", "target": "bruno", "weapon": "machete", "part": "torso"}
ASKED = [
    ("entries", WARD | {"dice": {"ward": {"total": 999}}}),
    ("entries", WARD | {"dice": {"ward": [21]}}),
    ("odds", {"command": WARD}),
    ("odds", {"command": ATTACK}),
    ("odds", {"command": ATTACK | {"cover": "half", "cover_object": "false-wall"}}),
    ("odds", {"command": {"type": "buy", "character": "mara", "item": "moon-blade"}}),
    ("drafts", {"name": "Spy", "traits": ["moon-touched"]}),
    ("entries", {"type": "create-character", "name": "Spy", "traits": ["moon-touched"]}),
    ("entries", WARD),
    ("corrections/preview", {"reason": "No", "undo": [12]}),
    ("corrections", {"reason": "No", "undo": [12]}),
    ("entries", {"type": "create-character", "name": "Spy"}),
]


def test_twins_answer_a_player_alike_on_every_route_that_takes_a_command(api, monkeypatch):
    monkeypatch.setattr("service.commands.sending.new_seeds", lambda: Seeds("1" * 64, "2" * 64))
    monkeypatch.setattr("service.journal.prose._salt", lambda: "0" * 32)
    secrets = [
        {"type": "define", "entries": RELIC | {"trait": {"moon-touched": {"points": 0}}}},
        {"type": "place-cover", "id": "false-wall"},
        {"type": "create-character", "name": "Spy", "npc": True},
        {"type": "cast-curse", "caster": "spy-8", "target": "bruno", "curse": "deafness"},
    ]
    answers = []
    for cursed in (True, False):
        gm = api.create()
        gm.do("create-character", name="Mara", player="anna")
        gm.do("create-character", name="Bruno", player="ben")
        gm.do("grant-item", character="mara", item="machete")
        gm.do("equip", character="mara", item="machete")
        for secret in secrets:
            sent = secret if cursed else {"type": "note", "text": "Nothing"}
            expect(gm.post("entries", sent | {"secret": True}), 201)
        gm.do("advance-time", days=7, dice={"curse": [20] * 7})
        gm.do("note", text="Morning")
        assert ("deafness" in effects(gm, "bruno")) == cursed
        anna = gm.invite("player", "anna")
        responses = [anna.post(route, body) for route, body in ASKED]
        text = json.dumps([(response.status_code, response.json()) for response in responses], indent=1)
        answers.append(re.sub(r"[0-9a-f]{64}|\d{4}-\d\d-\d\dT[\d:]{8}Z", "…", text).splitlines())
    assert answers[0] == answers[1]
    assert [response.status_code for response in responses][-4:] == [201, 200, 201, 201]


def test_a_secret_word_typed_as_a_label_does_not_bring_the_secret_out(gm, anna, ben):
    gm.do("define", entries={"trait": {"second-heart": {"points": 0}}}, secret=True)
    gm.do("add-trait", character="mara", trait="second-heart", secret=True)
    before = [member.sheet("mara") for member in (anna, ben)]
    assert "second-heart" not in str(before)
    anna.do("check", character="mara", stat="dex", dc=10, modifiers=[{"label": "second-heart", "amount": 1}])
    assert [member.sheet("mara") for member in (anna, ben)] == before


def test_a_namesake_of_secret_cover_does_not_bring_it_out(gm, anna):
    gm.do("place-cover", id="trapdoor", secret=True)
    gm.do("start-timer", id="trapdoor", name="A creak", days=3)
    attack = {"attacker": "mara", "target": "bruno", "weapon": "machete", "cover": "half"}
    assert refusal(anna, "attack", **attack, cover_object="trapdoor").startswith("There is no cover object")


def test_a_secret_skill_comes_out_by_a_reveal_and_not_by_a_guess(api):
    gm = api.create("cyber-d10")
    gm.do("create-character", name="Vex", player="anna", **RUNNER)
    reader = gm.invite("reader", "wiki")
    taught = gm.do("edit-character", character="vex", skills={"forgery": 4}, secret=True)
    gm.invite("player", "anna").do("check", character="vex", stat="int", skill="forgery", dc=10)
    assert "forgery" not in reader.sheet("vex")["skills"]
    reveal(gm, taught)
    assert reader.sheet("vex")["skills"]["forgery"] == 4


@pytest.mark.parametrize(("secret", "seen"), [(False, {"machete": 1, "rapier": 1}), (True, {"machete": 1})])
def test_a_settlement_is_as_open_on_the_sheet_as_the_correction_would_be(gm, anna, ben, secret, seen):
    missed = [
        {"type": "grant-item", "character": "mara", "item": "rapier"},
        {"type": "grant-item", "character": "mara", "item": "bandage", "secret": True},
        {"type": "set-story", "character": "mara", "motive": "Possessed", "secret": True},
    ]
    insert = [{"before": 6, "command": command} for command in missed]
    expect(gm.post("settlements", {"reason": "Forgotten", "insert": insert, "secret": secret}), 201)
    for _ in ("as settled", "and as rebuilt"):
        assert ben.sheet("mara")["inventory"] == seen
        assert anna.sheet("mara")["inventory"] == {"machete": 1, "rapier": 1, "bandage": 1}
        assert ["Possessed" in str(m.sheet("mara")) for m in (gm, anna, ben)] == [True, False, False]
        gm.journal.rebuild()


def test_a_secret_change_of_hands_does_not_bar_commands_about_their_owner(api):
    gm = api.create("cyber-d10")
    gm.do("create-character", name="Vex", player="anna", **RUNNER, items=["lamp", "rope"])
    gm.do("create-character", name="Moth", player="ben", **RUNNER)
    for item, hand, secret in (("lamp", "right", False), ("lamp", "left", True), ("rope", "right", False)):
        gm.do("equip", character="vex", item=item, hand=hand, secret=secret)
    gm.do("damage", character="vex", amount=30)
    aid = gm.invite("player", "ben").do("stabilise", healer="moth", target="vex")
    assert aid["text"].startswith("Moth")


def test_a_settlement_that_is_worked_out_again_keeps_its_secret_words(gm, ben):
    paid = gm.do("adjust-money", character="mara", cents=100, reason="Found")["entry"]
    bandage = {"type": "grant-item", "character": "mara", "item": "bandage", "secret": True}
    asked = {"reason": "Forgotten", "undo": [paid], "insert": [{"before": 6, "command": bandage}]}
    expect(gm.post("settlements", asked), 201)
    more = {"type": "adjust-money", "character": "mara", "cents": 200, "reason": "Found"}
    gm.correct(amend=[{"entry": paid, "command": more}])
    assert [member.sheet("mara")["inventory"].get("bandage") for member in (gm, ben)] == [1, None]
