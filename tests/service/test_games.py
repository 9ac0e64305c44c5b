"""A group's own game, over HTTP."""

import json
import re

import pytest

from domain.rulesets.custom.ruleset import RULESET
from tests.api import ADMIN_TOKEN, ROOT, bearer, expect
from tests.domain.rulesets.custom.games import LANTERN_ROAD


def upload(gm, content, route="homebrew", **query):
    return gm.request("POST", route, content=content, params=query)


def download(member):
    response = member.request("GET", "game.toml")
    assert response.status_code == 200, response.text
    return response.text


def effects(sheet):
    return [effect["id"] for effect in sheet["effects"]]


def ruled(gm, **correction):
    """With the first answer to each question."""
    questions = gm.preview(**correction)["questions"]
    gm.correct(**correction, answers={q["id"]: q["answers"][0]["id"] for q in questions})


@pytest.fixture
def gm(api):
    gm = api.create("custom")
    expect(upload(gm, LANTERN_ROAD), 201)
    gm.do("create-character", name="Ana", player="anna", numbers={"level": 2, "str": 16, "con": 14})
    gm.do("create-character", name="Bo", player="ben")
    return gm


def test_lantern_road(gm):
    def money():
        return gm.journal.head().campaign.currency.tell(gm.sheet("ana")["money_cents"])

    ana = gm.sheet("ana")
    assert (ana["pools"]["hp"], ana["numbers"]["str-mod"]) == ({"now": 16, "max": 16}, 3)
    assert gm.sheet("bo")["pools"]["hp"] == {"now": 6, "max": 6}

    strike = gm.do(
        "perform", character="ana", action="strike", target="bo", dice={"roll": [7], "amount": [4]}
    )
    assert [e["outcome"] for e in strike["events"] if e["type"] == "performed"] == ["hit"]
    assert (gm.sheet("bo")["pools"]["hp"]["now"], effects(gm.sheet("bo"))) == (0, ["down"])

    gm.correct(undo=[strike["entry"]])
    assert (gm.sheet("bo")["pools"]["hp"]["now"], effects(gm.sheet("bo"))) == (6, [])

    gm.do("adjust-money", character="ana", cents=1_000, reason="A gift")
    gm.do("buy", character="ana", item="ration", quantity=2)
    gm.do("buy", character="ana", item="dreamleaf")
    assert money() == "7 gp"

    gm.do("take-drug", character="ana", drug="dreamleaf", dice={"addiction": [9]})
    gm.do("set-routine", character="ana", abstain=["dreamleaf"])
    assert (gm.sheet("ana")["addictions"], gm.sheet("ana")["numbers"]["armour"]) == (["dreamleaf"], 8)
    later = gm.fork()
    later.do("advance-time", hours=4)
    assert later.sheet("ana")["numbers"]["armour"] == 10

    forge = gm.do("start-project", character="ana", project="forge")
    gm.do("advance-time", days=6, dice={"project": [9, 9, 10, 3, 15]})
    assert [e["day"] for e in gm.all("events", type="project-finished")] == [5]
    assert [e["success"] for e in gm.all("events", type="rolled") if e["purpose"] == "project"] == [
        True, False, True, False, True,
    ]  # fmt: skip
    ana, bo = gm.sheet("ana"), gm.sheet("bo")
    assert (ana["inventory"], money(), ana["numbers"]["str"]) == ({"blade": 1}, "5 gp", 14)
    (timer,) = (t for t in gm.all("timers") if t["kind"] == "addiction")
    assert (timer["done"], timer["needed"], timer["due_day"]) == (5, 6, 7)
    assert (effects(bo), bo["numbers"]["str"]) == (["weak"], 6)

    gm.do("advance-time", days=4)
    ana = gm.sheet("ana")
    assert (ana["addictions"], ana["numbers"]["str"], money()) == ([], 16, "3 gp")
    assert [(e["character"], e["day"]) for e in gm.all("events", type="died")] == [("bo", 10)]

    gift = {"type": "adjust-money", "character": "bo", "cents": 500, "reason": "A gift"}
    ruled(gm, insert=[{"before": forge["entry"], "command": gift}])
    assert (gm.sheet("bo")["alive"], gm.sheet("bo")["money_cents"]) == (True, 0)
    assert not any(effects(gm.sheet("bo", day=day)) for day in range(1, 11))

    copy = gm.api.joined(gm.api.import_(gm.export()))
    assert copy.state() == gm.state()
    assert gm.get("audit")["intact"]


def test_the_manuals_page_plays_from_nothing_to_a_game(api):
    gm, page = api.create("custom", starter="blank"), (ROOT / "docs/games.md").read_text("utf-8")
    for language, block in re.findall(r"(?ms)^```(\w+)\n(.*?)^```", page):
        for sent in [block] if language == "toml" else block.splitlines():
            expect(upload(gm, sent) if language == "toml" else gm.post("entries", json.loads(sent)), 201)
    assert [gm.sheet(id)["pools"]["hp"] for id in ("ana", "bo")] == [
        {"now": 8, "max": 12},
        {"now": 1, "max": 8},
    ]


def test_a_correction_spares_stabilises_and_supplies(api):
    gm = api.create("custom", starter="fantasy")
    gm.do("move-in", name="Ana", money_cents=1_000)
    given = gm.do("grant-item", character="ana", item="lucky-pebble")["entry"]
    gm.do("mark", character="ana", item="lucky-pebble", by=-1)
    day = gm.do("advance-time", days=1)["entry"]
    ruled(gm, undo=[given])
    assert [e["what"] for e in gm.all("events", type="made-good")] == ["1 lucky pebble"]
    spared = gm.fork()
    ruled(spared, insert=[{"before": day, "command": {"type": "damage", "character": "ana", "amount": 40}}])
    gm.do("damage", character="ana", amount=8)
    killed = gm.do("kill", character="ana")["entry"]
    gm.do("advance-time", days=1)
    ruled(gm, undo=[killed])
    for each in (spared, gm):
        assert (each.sheet("ana")["alive"], effects(each.sheet("ana"))) == (True, ["stable"])


def test_a_clock_is_corrected_and_settled(api):
    gm = api.create("custom", starter="heist")
    first, second, _ = (gm.do("tick", project="alarm", by=by)["entry"] for by in (1, 2, 1))
    gm.correct(undo=[first])
    assert [t["done"] for t in gm.all("timers")] == [3]
    expect(gm.post("settlements", {"undo": [second], "reason": "Nobody heard"}), 201)
    assert [t["done"] for t in gm.all("timers")] == [1]


@pytest.mark.parametrize("starter", RULESET.starters)
def test_a_starter_downloads_as_a_file_that_loads_to_the_same_game(api, starter):
    gm, other = api.create("custom", starter=starter), api.create("custom")
    expect(upload(gm, 'item.idol = { text = "A \\"cursed\\"\\nidol", price = 250, secret = true }'), 201)
    expect(upload(other, download(gm)), 201)
    first, second = (each.journal.head().campaign for each in (gm, other))
    assert (first.homebrew, first.options, gm.get("game")) == (
        second.homebrew,
        second.options,
        other.get("game"),
    )
    public = download(gm.invite("player", "anna"))
    assert "idol" not in public
    assert "[creature" not in public


def test_a_starter_is_chosen_by_its_id_and_keeps_the_options_given(api):
    listed = expect(api.client.get("/v1/rulesets/custom"), 200)["starters"]
    assert [each["id"] for each in listed] == ["blank", "fantasy", "heist", "horror", "moves"]
    body = {"name": "Test", "ruleset": "custom", "starter": "fantsy"}
    refused = api.client.post("/v1/campaigns", json=body, headers=bearer(ADMIN_TOKEN))
    assert "Did you mean “fantasy”" in expect(refused, 422)["detail"]
    options = api.create("custom", starter="fantasy", options={"initiative": "@dex"}).get("")["options"]
    assert (options["initiative"], options["currency"]["gp"]) == ("@dex", 100)


def test_the_layout_is_in_the_files_order_and_says_what_each_action_needs(gm):
    gm.do("edit-character", character="ana", numbers={"luck": 2})
    layout = gm.invite("player", "anna").get("game", character="ana")
    assert {group["name"]: [line["name"] for line in group["lines"]] for group in layout["groups"]} == {
        "Pools": ["Hp", "Stress"],
        "Numbers": ["Level", "Str", "Con", "Armour", "Str mod", "Con mod", "Luck"],
    }
    assert [(a["name"], a["target"], a["dc"]) for a in layout["actions"]] == [
        ("Force", False, True),
        ("Strike", True, False),
        ("Rest", False, False),
    ]


def test_a_formula_is_tried_without_an_entry(gm):
    head, trial = gm.head, {"formula": "@hp.max - @target.str", "character": "ana", "target": "bo"}
    assert expect(gm.post("formulas", trial), 200) == {"text": "16 - 10", "value": 6}
    assert expect(gm.post("formulas", trial | {"formula": "1d20 + @str_mod"}), 200) == {
        "text": "1d20 + 3",
        "value": None,
    }
    assert "Did you mean @str" in expect(gm.post("formulas", {"formula": "@strr"}), 422)["detail"]
    expect(gm.invite("player", "anna").post("formulas", trial), 403)
    assert gm.head == head


SHOP = 'Name,Category,Price,Origin\n"Lamp, brass",Light,"1,200 gp",Ys\nTinker\'s awl,Tools,4 sp,\n'


@pytest.mark.parametrize(
    "saved",
    [
        SHOP,
        f"```csv\n{SHOP}```\n",
        "\ufeffThe shop\r\n\r\n" + SHOP.replace("\n", ",\r\n") + ",,,\r\n",
        "sep=;\nITEM ; Type ;Cost (gp);Origin\nLamp, brass;Light;1200;Ys\nTinker's awl;Tools;0,4;-\n",
        "Name\tCategory\tPrice\tOrigin\nLamp, brass\tLight\t1200gp\tYs\nTinker's awl\tTools\t4\u00a0SP\t\n",
    ],
)
def test_items_load_from_a_spreadsheet_however_it_was_saved(gm, saved):
    events = expect(upload(gm, saved), 201)["events"]
    assert {e["defined"]: e["definition"] for e in events} == {
        "lamp-brass": {"name": "Lamp, brass", "group": "Light", "price": 120_000, "text": "Origin: Ys."},
        "tinkers-awl": {"name": "Tinker's awl", "group": "Tools", "price": 40},
    }


@pytest.mark.parametrize(
    ("saved", "complaint"),
    [
        ("Name,Price\nLamp,12\n", "Line 2, under “Price”: “12” does not say which unit"),
        ("Name,Price\nLamp,1,200 gp\n", "Line 2 has “200 gp” in a column with no heading"),
        ("Name,Prise\nLamp,1 gp\n", "Did you mean “price”"),
        ("Name,Price\nLamp,1 gp\nlamp,2 gp\n", "Lines 2 and 3"),
        ("Name,Price\n", "no rows"),
        ("Ware,Price\nLamp,1 gp\n", "must be “Name”"),
    ],
)
def test_a_doubtful_spreadsheet_is_refused_with_its_line(gm, saved, complaint):
    assert complaint in expect(upload(gm, saved), 400)["detail"]


def test_other_kinds_load_from_a_spreadsheet(gm):
    expect(upload(gm, 'Name,Adds,Hours\nSun sick,"str -2, armour +1",3\n', kind="condition"), 201)
    gm.do("add-condition", character="ana", condition="sun-sick")
    assert [gm.sheet("ana")["numbers"][id] for id in ("str", "armour")] == [14, 11]


def test_a_party_loads_from_a_spreadsheet(api):
    gm = api.create("custom", starter="fantasy")
    party = (
        "Character;Player;Class;Level;Strength;CON;HP;Proficiency;GP;Gear;Piety;Home\n"
        'Ana;anna;Fighter;3;16;14;20/31;+2;12;"rope, torch x3";2;Ys\n'
        "Bo;ben;;1;;;5;;;;;\n"
    )
    expect(upload(gm, party, "veterans"), 201)
    gm.do("edit-character", character="ana", numbers={"level": 5})
    ana = gm.sheet("ana")
    assert (ana["player"], ana["words"], ana["money_cents"]) == (
        "anna",
        {"class": "Fighter", "home": "Ys"},
        1_200,
    )
    assert [ana["numbers"][id] for id in ("str", "proficiency", "piety")] == [16, 3, 2]
    assert (ana["pools"]["hp"], ana["inventory"]) == ({"now": 20, "max": 31}, {"rope": 1, "torch": 3})
    assert gm.sheet("bo")["pools"]["hp"] == {"now": 5, "max": 8}


def test_a_party_of_another_rulebook_loads_from_a_spreadsheet(api):
    gm = api.create("crazy-shirt")
    party = "Name,Player,DEX,Money\nMara,anna,14,$4.50\n"
    assert "“stats.dex” or “scores.dex”" in expect(upload(gm, party, "veterans"), 400)["detail"]
    expect(upload(gm, party.replace("DEX", "Stats.DEX"), "veterans"), 201)
    assert (gm.sheet("mara")["stats"]["dex"], gm.sheet("mara")["money_cents"]) == (14, 450)


def test_a_death_save_lapses_when_the_wound_is_undone(api):
    gm = api.create("custom", starter="fantasy")
    gm.do("create-character", name="Bo", player="ben")
    whole = gm.sheet("bo")
    wound = gm.do("damage", character="bo", amount=whole["pools"]["hp"]["max"])["entry"]
    save = gm.do("perform", character="bo", action="death-save", dice={"roll": [5]})["entry"]
    preview = gm.preview(undo=[wound])
    assert preview["questions"] == []
    assert [change["entry"] for change in preview["changes"] if change["status"] == "lapsed"] == [save]
    undone = gm.correct(undo=[wound])["entry"]
    assert gm.sheet("bo") == whole
    gm.correct(undo=[undone])
    assert gm.sheet("bo")["pools"]["death-failures"]["now"] == 1
