"""Homebrew, the GM's own numbers, drafts, ledgers and dates, through the API."""

import pytest

from tests.api import expect, questledger, script

HOMEBREW = """\ufeff# The dockside's own\r
[trait.Sea_Legs]\r
points = 0\r
adds = { dex = 3 }\r
\r
[item.lucky-coin]\r
cents = 250\r
grams = 10\r
"""


def upload(gm, route, text):
    return gm.request("POST", route, content=text.encode())


def test_a_homebrew_file_is_one_entry_that_can_be_undone(gm):
    entry = expect(upload(gm, "homebrew", HOMEBREW), 201)["entry"]
    sailor = gm.do("create-character", name="Sailor", traits=["sea-legs"])["entry"]
    bought = gm.do("buy", character="sailor", item="lucky-coin")["entry"]
    assert (gm.sheet("sailor")["stats"]["dex"], gm.sheet("sailor")["money_cents"]) == (13, 750)
    sources = gm.get("characters/sailor/sources")["stats.dex"]
    assert sources == [{"label": "base", "amount": 10}, {"label": "sea-legs", "amount": 3}]
    assert [conflict["entry"] for conflict in gm.preview(undo=[entry])["conflicts"]] == [sailor, bought]


def test_a_bad_homebrew_file_names_its_fault_and_stores_nothing(gm, anna):
    for text, words in [
        (HOMEBREW.replace("cents", "cnets"), "Did you mean “cents”?"),
        (HOMEBREW.replace("[item.", "[itme."), "Did you mean “item”?"),
        (HOMEBREW.replace("dex", "dexterity"), "dexterity"),
        (HOMEBREW.replace("250", "2.50"), "money is cents"),
        (HOMEBREW.replace("= 10", "= 2026-01-01"), "quotation marks"),
        (HOMEBREW.replace("= 10", "="), "line 8"),
        ("", "defines nothing"),
    ]:
        response = upload(gm, "homebrew", text)
        assert (response.status_code in (400, 422), words in response.json()["detail"]) == (True, True), (
            response.text
        )
    expect(upload(anna, "homebrew", HOMEBREW), 403)
    assert gm.head == 6


def test_options_change_from_then_on(gm):
    gm.do("advance-time", days=1)
    gm.do("set-options", options={"food_costs": False})
    gm.do("advance-time", days=5)
    assert (gm.sheet("mara")["money_cents"], gm.get("")["options"]["food-costs"]) == (49_000, False)
    gm.correct(undo=[8])
    assert gm.sheet("mara")["money_cents"] == 44_000


def test_the_gm_sets_or_adjusts_a_number_with_a_reason(gm):
    gm.do("adjust-sheet", character="mara", path="stats.STR", to=15, reason="A blessing")
    gm.do("adjust-sheet", character="mara", path="body.head.now", by=-5, reason="A low beam")
    assert (gm.sheet("mara")["stats"]["str"], gm.sheet("mara")["body"]["head"]["now"]) == (15, 45)
    assert [act["reason"] for act in gm.get("audit")["overrides"]][-2:] == ["A blessing", "A low beam"]
    wrong = {"type": "adjust-sheet", "character": "mara", "path": "stats.strr", "by": 1, "reason": "x"}
    assert "Did you mean “STR”?" in expect(gm.post("entries", wrong), 422)["detail"]


def test_a_ledger_balances_to_the_cent_across_pages(api):
    gm = api.play("dockside")
    for sheet in gm.all("characters"):
        ledger = gm.all(f"characters/{sheet['id']}/ledger", limit=4)
        assert sum(line["cents"] for line in ledger) == ledger[-1]["balance_cents"] == sheet["money_cents"]
    bought = gm.all("characters/mara/ledger")[2]
    assert [bought[key] for key in ("entry", "heading", "cents", "balance_cents")] == [
        9,
        "purchase",
        -7_000,
        24_000,
    ]


def test_a_draft_is_priced_with_all_its_faults_and_not_stored(anna):
    good = expect(anna.post("drafts", {"name": "Ox", "stats": {"str": 16}}), 200)
    assert (good["legal"], good["sheet"]["stats"]["str"]) == (True, 16)
    assert good["budgets"]["stat-points"] == {"spent": 21, "allowed": 50}
    bad = expect(
        anna.post("drafts", {"name": "Ox", "stats": {"str": 20}, "traits": ["strnog", "tall", "short"]}), 200
    )
    assert (bad["legal"], bad["sheet"]) == (False, None)
    assert all(words in str(bad["faults"]) for words in ("55", "Did you mean “strong”?", "tall"))
    assert anna.head == 6


def test_dates_appear_beside_days(api):
    gm = api.create(options={"calendar": {"start": "1924-02-28"}})
    gm.do("start-timer", name="The ship sails", days=3)
    assert gm.all("timers")[0]["due_date"] == "Saturday, 1 March 1924"
    gm.do("advance-time", until_date="1924-02-29")
    assert gm.get("")["date"] == gm.do("note", text="Leap day")["date"] == "Friday, 29 February 1924"
    assert [day["parts"]["day"] for day in gm.get("calendar", limit=3)["items"]] == [29, 1, 2]


VETERANS = """
[[veteran]]
name = "Old Mara"
player = "anna"
money_cents = 123_456

[[veteran]]
name = "Old Bruno"
"""


def test_veterans_move_in_from_a_file_all_or_none(api, tmp_path):
    gm = api.create(day=412, session=90)
    twins = expect(upload(gm, "veterans", VETERANS.replace("Old Bruno", "Old Mara")), 422)
    assert (twins["detail"].startswith("Veteran 2, Old Mara: That name is taken"), gm.head) == (
        True,
        1,
    )
    (path := tmp_path / "party.toml").write_text(VETERANS)
    assert "Old Bruno joins" in questledger("move-in", path, gm.id, "--database", api.database).stdout
    assert [(sheet["id"], sheet["money_cents"]) for sheet in gm.all("characters")] == [
        ("old-mara", 123_456),
        ("old-bruno", 0),
    ]
    assert (gm.get("entries/2")["day"], gm.do("start-session")["session"]) == (412, 90)


def test_every_rule_that_an_event_cites_links_to_its_text(api):
    cited = {
        event["rule"]: event["rule_url"] for event in api.play("dockside").all("events") if event["rule"]
    }
    assert {"work.wage", "injury.roll"} <= cited.keys()
    for rule, url in cited.items():
        assert rule in expect(api.client.get(url), 200)["text"]


def test_an_advance_runs_until_a_rulebooks_timer_ends(api):
    gm = api.play("dockside")
    gm.do("adjust-money", character="bruno", cents=100_000, reason="Alms")
    gm.do("advance-time", until_timer="addiction", timer_of="oskar")
    assert gm.get("")["day"] == 32
    gm.do("cast-curse", caster="oskar", target="bruno", curse="ugliness")
    gm.do("advance-time", until_timer="curse", timer_of="oskar", dice={"curse": [1, 1] + [20] * 7})
    assert gm.get("")["day"] == 41
    refused = gm.post("entries", {"type": "advance-time", "until_timer": "curse", "timer_of": "oskar"})
    assert "no timer of the kind “curse”" in expect(refused, 422)["detail"]


def test_a_social_check_has_odds(gm):
    odds = expect(
        gm.post("odds", {"command": {"type": "insult", "speaker": "mara", "listener": "bruno"}}), 200
    )
    assert odds["chance"]["exact"] == "3/10"


@pytest.mark.parametrize("campaign", ["dockside", "action2", "d20-house", "midwest-mancers", "cyber-d10"])
def test_a_veteran_brings_money_and_reputation_in_every_rulebook(api, campaign):
    founding, *commands = script(campaign)
    gm, sheet = (
        api.create(**founding),
        next(command for command in commands if command["type"] == "create-character"),
    )
    past = {
        "type": "move-in",
        "id": "old",
        "money_cents": 700,
        "reputation": -2,
        "organisations": {"guild": 3},
    }
    expect(gm.post("entries", sheet | past), 201)
    assert gm.sheet("old")["money_cents"] == 700
    assert gm.all("reputation") == [{"character": "old", "general": -2, "organisations": {"guild": 3}}]
