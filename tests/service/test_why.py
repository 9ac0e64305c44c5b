"""Why a number is so, and which sheets have changed."""

import re

import pytest

from service.journal.story import Story
from tests.api import bearer, expect

ARM = "body.left-arm.now"


def why(member, path=ARM, character="mara", **query):
    return member.get(f"characters/{character}/why", path=path, **query)


def told(member, path=ARM, **query):
    return [(c["amount"], c["entry"], c["reason"]) for c in why(member, path, **query)["changes"]]


def hurt(gm, amount, **fields):
    return gm.do("damage", character="mara", part="left-arm", amount=amount, **fields)["entry"]


def test_a_gauge_opens_to_its_entries_and_reasons_as_corrected(gm, anna):
    bite = hurt(gm, 30, reason="A dog's bite")
    gm.do("damage", character="bruno", part="left-arm", amount=3)
    salve = gm.do("heal", character="mara", part="left-arm", amount=5, reason="Salve")["entry"]
    assert told(anna) == [(70, 2, None), (-30, bite, "A dog's bite"), (5, salve, "Salve")]
    answer = why(anna)
    assert [change["text"] for change in answer["changes"]] == ["70", "−30", "+5"]
    assert (answer["label"], answer["value"], answer["parts"], answer["next"]) == ("Left arm", 45, [], None)

    fall = {"type": "damage", "character": "mara", "part": "left-arm", "amount": 8, "reason": "A fall"}
    ruling = gm.correct(undo=[bite], insert=[{"before": bite, "command": fall}])["entry"]
    assert told(anna) == [(70, 2, None), (-8, f"{ruling}.0", "A fall"), (5, salve, "Salve")]


def test_a_command_inserted_in_an_advance_keeps_its_own_reason(gm):
    days = gm.do("advance-time", days=4)["entry"]
    fine = {"type": "adjust-money", "character": "mara", "cents": -123, "reason": "A fine"}
    ruling = gm.correct(insert=[{"inside": days, "after_days": 2, "command": fine}])["entry"]
    assert (-123, f"{ruling}.0", "A fine") in told(gm, "money_cents")


def test_a_score_has_its_parts_too(gm):
    entry = gm.do("adjust-sheet", character="mara", path="stats.str", by=2, reason="A gift")["entry"]
    assert [part["amount"] for part in why(gm, "stats.str")["parts"]] == [10, 2]
    assert told(gm, "stats.str") == [(10, 2, None), (2, entry, "A gift")]
    expect(gm.request("GET", "characters/mara/why", params={"path": "stats.luck"}), 404)
    expect(gm.request("GET", "characters/mara/why", params={"path": ARM, "cursor": "x"}), 400)


def test_secret_changes_are_one_sum_with_no_entry_and_no_reason(gm, ben):
    secret = hurt(gm, 4, reason="The curse", secret=True)
    bite = hurt(gm, 10, reason="A bite")
    hurt(gm, 3, reason="The curse", secret=True)
    assert told(ben) == [(70, 2, None), (-10, bite, "A bite"), (-7, None, None)]
    assert "curse" not in str(why(ben))
    assert told(gm)[1] == (-4, secret, "The curse")
    gm.do("create-character", name="Thug", npc=True)
    gm.do("create-character", name="Spy", secret=True)
    gm.do("damage", character="thug", part="left-arm", amount=9, reason="An old wound")
    for id, status in (("thug", 403), ("spy", 404)):
        expect(ben.request("GET", f"characters/{id}/why", params={"path": ARM}), status)
    gm.do("show", character="thug")
    assert [amount for amount, *_ in told(ben, character="thug")] == [61]


def test_a_revealed_change_is_explained_to_those_who_were_told(gm, anna, ben):
    fine = {"character": "mara", "reason": "A fine", "secret": True}
    first, _ = (gm.do("adjust-money", cents=-4, **fine)["entry"] for _ in range(2))
    wound = hurt(gm, 6, reason="The curse", secret=True)
    reveals = [expect(gm.post("reveals", {"entry": n, "to": ["anna"]}), 201)["entry"] for n in (first, wound)]
    assert told(anna, "money_cents")[-2:] == [(-4, reveals[0], "A fine"), (-4, None, None)]
    assert told(ben, "money_cents")[-1] == (-8, None, None)
    # The command's own reason is in no event, so no reveal tells it.
    assert told(anna) == [(70, 2, None), (-6, reveals[1], None)]
    worse = {"type": "damage", "character": "mara", "part": "left-arm", "amount": 9, "secret": True}
    gm.correct(amend=[{"entry": wound, "command": worse}])
    assert told(anna) == [(70, 2, None), (-9, None, None)]


def test_no_page_tells_how_many_secret_events_there_were(api, monkeypatch):
    monkeypatch.setattr("service.queries.why.BLOCK_EVENTS", 20)
    monkeypatch.setattr("service.journal.blocks.BLOCK_EVENTS", 20)

    def pages(secrets):
        gm = api.create()
        ben = gm.invite("player", "ben")
        gm.do("create-character", name="Mara", player="ben")
        for turn in range(14):
            hurt(gm, 2)
            if turn % 3:
                gm.do("heal", character="mara", part="left-arm", amount=2)
            gm.do("define", entries={"item": {f"gem-{turn}-{n}": {} for n in range(secrets)}}, secret=True)
        found = [why(ben)]
        while cursor := found[-1]["next"]:
            found.append(why(ben, cursor=cursor))
        return found

    few = pages(1)
    assert few == pages(13)
    assert len(few) > 1
    totals = [sum(change["amount"] for change in page["changes"]) for page in few]
    assert totals == [70 - 5 * 2, *(page["changes"][0]["amount"] for page in few[:-1])]


def test_a_run_of_days_names_what_moved_the_money_even_if_it_cancels_out(gm):
    for cents, reason in ((1_300, "Alms"), (-200, "Tithe"), (-100, "Candles")):
        fee = {"type": "adjust-money", "character": "mara", "cents": cents, "reason": reason}
        gm.do("start-timer", name=reason, days=1, repeat=True, command=fee)
    days = gm.do("advance-time", days=3)["entry"]
    last = why(gm, "money_cents")["changes"][-1]
    assert (last["entry"], last["amount"]) == (days, 0)
    assert last["label"] == "As time passes: Alms +$39; meals −$30; Tithe −$6; Candles −$3"


def test_a_run_of_days_names_what_moved_any_number_as_far_as_it_is_played(gm, monkeypatch):
    bite = {"type": "damage", "character": "mara", "part": "left-arm", "amount": 1}
    gm.do("start-timer", name="Rats", days=1, repeat=True, command=bite)
    gm.do("advance-time", days=3)
    assert why(gm)["changes"][-1]["label"].startswith("As time passes: Mara takes 3 damage to the left arm,")
    monkeypatch.setattr("projections.passing_time._MOST_SHEETS", 9)
    assert re.fullmatch(
        r"As time passes: Mara takes [12] damage .*; the rest −[12]", why(gm)["changes"][-1]["label"]
    )


def test_a_long_run_of_days_is_one_change(gm, monkeypatch):
    monkeypatch.setattr("service.queries.why._LONGEST_PLAYED", 10)
    gm.do("set-routine", character="mara", activity="work")
    before = why(gm, "money_cents")["value"]
    days = gm.do("advance-time", days=20)["entry"]
    earned = why(gm, "money_cents")["value"] - before
    gift = gm.do("adjust-money", character="mara", cents=7, reason="A gift")["entry"]
    assert earned
    assert told(gm, "money_cents")[-2:] == [(earned, days, None), (7, gift, "A gift")]


def test_pages_go_back_to_the_start(gm):
    entries = [hurt(gm, 1) for _ in range(25)]
    page = why(gm)
    assert told(gm) == [(65, None, None), *((-1, entry, None) for entry in entries[5:])]
    assert told(gm, cursor=page["next"]) == [(70, 2, None), *((-1, entry, None) for entry in entries[:5])]


def test_an_old_change_is_found_without_playing_what_came_since(gm, monkeypatch):
    for id in ("mara", "bruno"):
        gm.do("set-routine", character=id, activity="work")
    gm.do("advance-time", days=200)
    gift = gm.do("adjust-sheet", character="mara", path="stats.wit", by=2, reason="A gift")["entry"]
    for _ in range(8):
        gm.do("advance-time", days=200)
    read, pieces = [], Story.pieces
    monkeypatch.setattr(Story, "pieces", lambda *given: (read.append(p) or p for p in pieces(*given)))
    assert [line for line in told(gm, "stats.wit") if line[0]] == [(10, 2, None), (2, gift, "A gift")]
    assert len({piece.address for piece in read if piece.place[0] > gift}) <= 5


def test_old_changes_that_cancel_out_are_behind_the_line_for_their_entries(gm, ben, monkeypatch):
    monkeypatch.setattr("service.queries.why.BLOCK_EVENTS", 8)
    monkeypatch.setattr("service.queries.why.MOST_CHANGES", 2)
    expected = [(70, 2)]
    for _ in range(3):
        expected.append((-30, hurt(gm, 30)))
        expected.append((30, gm.do("heal", character="mara", part="left-arm", amount=30)["entry"]))
    for _ in range(20):
        gm.do("note", text="Nothing much")

    def opened(**query):
        for change in why(ben, **query)["changes"]:
            if change["cursor"]:
                lines = list(opened(cursor=change["cursor"]))
                assert sum(amount for amount, _ in lines) == change["amount"]
                yield from lines
            else:
                yield change["amount"], change["entry"]

    assert any(change["label"].endswith("left it where it was") for change in why(ben)["changes"])
    assert list(opened()) == expected
    expect(gm.request("GET", "characters/mara/why", params={"path": ARM, "cursor": "3-9"}), 400)


def news(member, since=None):
    query = {} if since is None else {"since": since}
    address = f"/console/campaigns/{member.id}/sheets"
    answer = expect(member.api.client.get(address, params=query, headers=bearer(member.token)), 200)
    return [sheet["id"] for sheet in answer["sheets"]], answer["order"]


@pytest.mark.parametrize("remembered", [True, False])
def test_only_the_sheets_that_look_different_are_sent(gm, ben, remembered):
    def after(change, member=gm):
        since = gm.head
        if remembered:
            news(member)
        change()
        return news(member, since)

    assert after(lambda: hurt(gm, 5)) == (["mara"], None)
    assert after(lambda: gm.correct(undo=[gm.head])) == (["mara"], None)
    assert after(lambda: gm.do("advance-time", minutes=1)) == ([], None)
    assert after(lambda: gm.do("grant-item", character="mara", item="meal", secret=True), ben) == ([], None)
    assert after(lambda: expect(gm.post("reveals", {"entry": gm.head}), 201), ben) == (["mara"], None)
    assert after(lambda: gm.do("create-character", name="Spy", secret=True), ben) == ([], None)
    assert after(lambda: gm.do("create-character", name="Cy"), ben) == (["cy"], ["mara", "bruno", "cy"])
    assert after(lambda: gm.correct(undo=[gm.head]), ben) == ([], ["mara", "bruno"])


def test_no_comparison_tells_whom_an_entry_touched_once_it_is_made_secret(gm, ben):
    entry = gm.do("grant-item", character="mara", item="meal")["entry"]
    gm.correct(amend=[{"entry": entry, "secret": True}])
    assert news(ben, entry) == (["mara", "bruno"], ["mara", "bruno"])
