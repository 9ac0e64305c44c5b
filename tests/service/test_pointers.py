"""A refusal says what is wrong in a person's words, and points at the field."""

import pytest

from tests.api import expect


@pytest.fixture(scope="module")
def gm(api):
    gm = api.create()
    gm.do("move-in", name="Mara", money_cents=500, player="anna")
    gm.do("move-in", name="Old Tom", money_cents=0)
    return gm


def command(type, **fields):
    return {"type": type, "character": "mara", **fields}


CHECK = command("check", stat="str", dc=5)
COIN = {"type": "define", "entries": {"Item": {"Lucky/Coin~": {"cents": "a lot"}}}}


@pytest.mark.parametrize(
    ("sent", "pointer", "words"),
    [
        ({"type": "atack"}, "/type", "Did you mean “attack”?"),
        ({"type": "note"}, "/text", "“Text” is missing."),
        ({"type": "note", "Text": " "}, "/Text", "“Text” is empty."),
        (
            {"type": "note", "text": "x", "secrte": True},
            "/secrte",
            "no field “secrte”. Did you mean “secret”?",
        ),
        (
            CHECK | {"modifiers": [{"label": "a", "amount": 1}, {"label": "b"}]},
            "/modifiers/1/amount",
            "“Amount” of modifier 2",
        ),
        (CHECK | {"dice": {"check": [21]}}, "/dice/check", "A d20 cannot show 21."),
        (CHECK | {"character": "old-tomm"}, "/character", "Did you mean “Old Tom”?"),
        (
            {"type": "change-reputation", "characters": [], "amount": 1, "reason": "x"},
            "/characters",
            "“Characters” must list at least 1.",
        ),
        (
            {"type": "move-in", "name": "Zoe", "stats": {"dex": "high"}},
            "/stats/dex",
            "The stat “DEX” must be a whole number",
        ),
        ({"type": "move-in", "name": "Zoe", "id": "old-tom"}, "/id", "That id is taken."),
        (
            {"type": "set-options", "options": {"hunger": 3}},
            "/options/hunger",
            "The option “hunger” must be true or false.",
        ),
        (COIN, "/entries/Item/Lucky~1Coin~0/cents", "of the item “Lucky/Coin~”"),
        ({"type": "roll", "expression": "1d20-"}, "/expression", "Cannot roll “1d20-”"),
        (command("buy", item="baseball-batt"), "/item", "Did you mean “baseball bat”?"),
        (command("buy", item="baseball-bat"), "/item", "Mara has $5"),
        (command("equip", item="baseball-bat"), "/item", "baseball bat"),
        (command("spend", cents=501, reason="Cards"), "/cents", "Mara has $5"),
        (command("give", to="mara", cents=1), "/to", "Name someone else in “to”."),
        (command("resume"), "/character", "Mara is neither held nor retired."),
        (command("adjust-sheet", path="stats.str", reason="x"), "", "Give either “by” or “to”."),
    ],
)
def test_a_refusal_points_at_its_field(gm, sent, pointer, words):
    problem = gm.post("entries", sent).json()
    assert problem.get("pointer") == pointer
    assert words in problem["detail"]


def test_other_routes_point_too(gm):
    inserted = {"reason": "x", "insert": [{"before": 3, "command": {"type": "note"}}]}
    assert expect(gm.post("corrections", inserted), 400)["pointer"] == "/insert/0/command/text"
    refused = {"reason": "x", "insert": [{"before": 3, "command": command("equip", item="baseball-bat")}]}
    assert gm.preview(**refused)["conflicts"][0]["pointer"] == "/insert/0/command/item"
    assert expect(gm.post("corrections", refused), 409)["pointer"] == "/insert/0/command/item"
    assert expect(gm.post("tokens", {"role": "boss", "name": "x"}), 422)["pointer"] == "/role"


def test_a_refusal_says_whether_the_gm_can_overrule_it(gm):
    lacking = command("learn", ability="stomp")
    assert expect(gm.post("entries", lacking), 422)["overrulable"] is True
    assert "overrulable" not in expect(gm.post("entries", command("learn", ability="nonesuch")), 422)
    expect(gm.post("entries", lacking | {"force": "A gift"}), 201)


def test_a_number_is_taken_in_the_words_that_a_refusal_suggests(gm):
    told = gm.do("adjust-sheet", character="mara", path="STR", by=1, reason="Training")["text"]
    assert told.startswith("The GM moves Mara's STR by +1 (Training)")


def test_a_formulas_fault_gives_names_as_they_are_typed(api):
    entries = {
        "number": {
            "armour-class": {"name": "Armour Class", "start": 10},
            "dodge": {"name": "Dodge", "is": "@luck"},
        }
    }
    problem = expect(api.create("custom").post("entries", {"type": "define", "entries": entries}), 422)
    assert problem["pointer"] == "/entries/number/dodge/is"
    assert problem["detail"].startswith("In “is” of the number “dodge”: Cannot read “@luck”")
    assert problem["detail"].endswith("no number called @luck. Choose from: @armour_class, @dodge.")


def test_a_rule_comes_ready_to_show(api, gm):
    rule = expect(api.client.get("/v1/rulesets/crazy-shirt/rules/melee.iron-pipe"), 200)
    assert rule["name"] == "Melee: iron pipe"
    line = [["strong", "Melee: iron pipe."], " An ", ["em", "iron pipe"], " cannot make rapid attacks."]
    assert rule["elements"] == [["ul", ["li", *line]]]
    assert "<strong>Melee: iron pipe.</strong> An <em>iron pipe</em> cannot" in rule["html"]
    gm.do("define", entries={"item": {"tract": {"text": "<b>**Repent**</b>"}}})
    (found,) = gm.all("rules", q="repent")
    assert found["html"] == "<p>&lt;b&gt;**Repent**&lt;/b&gt;</p>\n"
    assert found["elements"] == [["p", "<b>**Repent**</b>"]]


def test_a_pointer_confirms_no_guess_at_a_secret_character(api):
    gm = api.create()
    anna = gm.invite("player", "anna")
    gm.do("create-character", name="Mara", player="anna")
    gm.do("create-character", id="machete", name="Machete Joe", npc=True, secret=True)
    assert expect(anna.post("entries", command("sell", item="machete")), 422)["pointer"] == "/item"


def test_each_fault_of_a_draft_has_its_pointer(gm):
    stats = dict.fromkeys(("str", "dex", "int", "per"), 18)
    draft = {"name": "Zoe", "Stats": stats, "traits": ["phobia"], "background": "nonesuch"}
    faults = expect(gm.post("drafts", draft), 200)["faults"]
    assert {fault["pointer"] for fault in faults} == {"/background", "/choices", "/Stats"}


def test_whoever_cannot_act_is_the_field_and_a_reading_has_none(api):
    gm = api.create()
    anna = gm.invite("player", "anna")
    for name in ("Thug", "Thug 2"):
        gm.do("move-in", name=name)
    gm.do("start-fight", characters=["thug", "thug-2"], dice={"initiative": [20, 1]})
    blow = {"type": "attack", "attacker": "thug-2", "target": "thug"}
    assert expect(gm.post("entries", blow), 422)["pointer"] == "/attacker"
    assert expect(anna.post("entries", blow), 403)["pointer"] == "/attacker"
    assert expect(anna.post("entries", {"type": "end-fight"}), 403)["pointer"] == "/type"
    assert expect(gm.post("entries", {"type": "advance-time", "days": 1}), 422)["pointer"] == ""
    assert "pointer" not in expect(gm.request("GET", "characters/nobody"), 404)
