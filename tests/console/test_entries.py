"""An entry is shown, revealed and redacted as it now stands, on every open screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.api import expect as answered


@pytest.fixture
def table(server):
    table = server.create()
    table.do("create-character", name="Mara", player="anna")
    return table


def amend(table, entry, **fields):
    return table.correct(amend=[{"entry": entry["entry"], "command": entry["command"] | fields}])["entry"]


def contest(member, entry):
    return answered(member.post("disputes", {"entry": entry, "reason": "Not so"}), 201)["entry"]


def test_a_reveal_publishes_the_words_that_it_shows(table, browser):
    anna = table.invite("player", "anna")
    note = table.do("note", text="The mayor did it", secret=True)
    amend(table, note, text="The butler did it")
    gm = browser(table)
    gm.press("Reveal", gm.open_entry("The butler"))
    expect(gm.dialog.get_by_role("checkbox", name="The butler did it")).to_be_checked()
    expect(gm.dialog).not_to_contain_text("mayor")
    amend(table, note, text="The cook did it")
    gm.press("Reveal")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("A ruling has just changed this entry")
    assert "did it" not in str(anna.all("entries"))
    gm.press("Close")
    gm.press("Reveal", gm.entry("The cook"))
    gm.submit()
    assert [event["told"] for event in anna.all("events", type="revealed")] == ["The cook did it"]


def test_a_long_advance_offers_every_secret_and_ticks_none(table, browser):
    roll = {"type": "roll", "expression": "d6"}
    table.do("start-timer", name="Omens", days=1, repeat=True, command=roll, secret=True)
    advance = table.do("advance-time", days=90)
    secrets = [e for e in table.all(f"entries/{advance['entry']}/events", limit=1000) if e["secret"]]
    assert sum(event["secret"] for event in advance["events"]) < len(secrets)
    gm = browser(table)
    gm.press("Reveal", gm.open_entry("Time passes"))
    boxes = gm.dialog.get_by_role("group", name="What").get_by_role("checkbox")
    expect(boxes).to_have_count(len(secrets))
    gm.press("Reveal")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("Tick what to reveal")
    gm.dialog.get_by_role("searchbox", name="Find").fill("Day 90:")
    gm.press("Tick all that are listed")
    gm.submit()
    revealed = [(event["on_day"], event["told"]) for event in table.all("events", type="revealed")]
    assert revealed == [(90, event["text"]) for event in secrets if event["day"] == 90] != []


def test_an_amended_line_is_of_one_version_and_each_version_can_be_redacted(table, browser):
    roll = table.do("roll", expression="d20", character="mara", dice={"roll": [3]}, note="At the gate")
    amend(table, roll, dice={"roll": [17]}, note="Call 555 0100")
    plain = table.do("adjust-money", character="mara", cents=700, reason="A tip")
    amend(table, plain, note="From 12 Elm Street")
    gm = browser(table)
    line = gm.open_entry("Mara rolls")
    expect(line.locator(".mark")).to_have_text("17")
    expect(line.locator(".aside")).to_have_text("Call 555 0100")
    expect(line.locator(".die")).to_have_text("17")
    line.get_by_text("As first played").click()
    expect(line.locator(".die")).to_have_text(["17", "3"])
    expect(line).to_contain_text("At the gate")

    gm.press("Redact", line)
    expect(gm.dialog).to_contain_text("Note: “At the gate”, “Call 555 0100”")
    gm.submit()
    expect(line.locator(".aside")).to_have_text("[redacted]")
    gm.press("Redact", gm.open_entry("12 Elm Street"))
    gm.dialog.get_by_role("checkbox", name="A tip").uncheck()
    gm.submit()
    expect(gm.entry("A tip")).not_to_contain_text("Elm Street")
    export = table.export().decode()
    assert [words in export for words in ("gate", "555 0100", "Elm Street", "A tip")] == [0, 0, 0, 1]


def test_a_shortened_advance_is_told_to_its_new_end_and_later_entries_move(table, browser):
    roll = {"type": "roll", "expression": "d1000"}
    table.do("start-timer", name="Omens", days=1, repeat=True, command=roll)
    advance = table.do("advance-time", days=150)
    table.do("note", text="Afterwards")
    gm = browser(table)
    expect(gm.entry("Afterwards")).to_contain_text("day 151")
    amend(table, advance, days=100)
    last = table.all("events", type="rolled")[-1]
    face = last["total"] % 1000 + 1
    table.correct(amend=[{"entry": 4, "rolls": [{"purpose": "roll", "day": last["day"], "faces": [face]}]}])
    expect(gm.entry("Afterwards")).to_contain_text("day 101")

    gm.page.reload()
    told = [event for event in table.all("events", limit=1000) if event["entry"] == 4]
    line = gm.open_entry("Time passes: 100 days")
    line.get_by_text("Day by day").first.click()
    events = line.locator("details .events > li")
    for shown in range(200, len(told), 200):
        expect(events).to_have_count(shown)
        gm.press("More events", line)
    expect(events).to_have_count(len(told))
    assert len(told) > 200
    expect(line.locator(".die").last).to_have_text(str(face))


def test_inserted_commands_have_lines_of_their_own_where_they_happened(table, browser):
    anna = browser(table.invite("player", "anna"))
    advance = table.do("advance-time", days=3)["entry"]
    meal = {"type": "buy", "character": "mara", "item": "meal"}
    table.correct(
        reason="Forgotten",
        insert=[
            {"before": advance, "command": meal},
            {"inside": advance, "after_days": 2, "command": {"type": "note", "text": "A storm"}},
            {"before": advance, "command": {"type": "note", "text": "A plot", "secret": True}},
        ],
    )
    lines = anna.page.locator(".timeline > .entry")
    expect(lines).to_contain_text(["Forgotten", "A storm", "Time passes", "Mara buys", "Mara", "Test"])
    expect(lines).to_have_count(6)
    expect(anna.entry("A storm")).to_contain_text("#4.1 · gm · day 3 inserted")
    anna.press("#4.0 inserted", anna.open_entry("Forgotten"))
    expect(anna.dialog).to_contain_text("Mara buys")
    anna.press("Close")

    undoing = table.correct(undo=["4.0"])["entry"]
    expect(anna.entry("Mara buys").locator("s")).to_be_visible()
    table.correct(reason="After all", undo=[undoing])
    expect(anna.open_entry("After all")).to_contain_text("#4.0 brought back")
    table.correct(amend=[{"entry": "4.1", "command": {"type": "note", "text": "A storm", "secret": True}}])
    expect(anna.page.locator(".timeline")).not_to_contain_text("A storm")


def test_a_settlement_clears_the_mark_and_undoing_it_reopens_the_dispute(table, browser):
    player = table.invite("player", "anna")
    tip = table.do("adjust-money", character="mara", cents=700, reason="A tip")["entry"]
    contest(player, tip)
    gm, anna = browser(table), browser(player)
    mark = anna.entry("A tip").locator(".badge", has_text="contested")
    expect(mark).to_be_visible()
    asked = {"undo": [tip], "reason": "A refund", "lines": ["mara:sheet:money_cents"]}
    answered(table.post("settlements", asked), 201)
    expect(mark).to_have_count(0)
    gm.press("Undo", gm.open_entry("A refund"))
    gm.rule()
    expect(mark).to_be_visible()


def test_a_contested_ruling_can_be_taken_back_but_not_amended(table, browser):
    player = table.invite("player", "anna")
    tip = table.do("adjust-money", character="mara", cents=700, reason="A tip")["entry"]
    contest(player, tip)
    contest(player, table.correct(undo=[tip], reason="No tip")["entry"])
    gm = browser(table)
    gm.visit("Rulings")
    dispute = gm.page.locator(".dispute")
    expect(dispute.get_by_role("button")).to_have_text(["Take this ruling back", "Let it stand"])
    gm.press("Take this ruling back")
    gm.rule()
    expect(dispute).to_contain_text("A tip")
    expect(dispute.get_by_role("button")).to_have_text(["Undo", "Amend", "Let it stand"])


def test_redacted_words_leave_whatever_is_open(table, browser):
    table.do("start-session")
    anna = browser(table.invite("player", "anna"))
    tips = [table.do("adjust-money", character="mara", cents=7, reason=f"Code {n}0{n}") for n in range(6)]
    table.do("end-session")

    def vanishes(number):
        words, page = f"Code {number}0{number}", anna.page.locator("body")
        expect(anna.front).to_contain_text(words)
        answered(table.post("redactions", {"entry": tips[number]["entry"]}), 201)
        expect(page).not_to_contain_text(words)
        expect(anna.front).to_contain_text("[redacted]")

    anna.visit("Replay")
    anna.press("Forward")
    vanishes(0)
    expect(anna.page.get_by_role("slider")).to_have_value("1")
    anna.press("Recap")
    expect(anna.field("Recap")).to_have_value(re.compile("Code 101"))
    answered(table.post("redactions", {"entry": tips[1]["entry"]}), 201)
    expect(anna.field("Recap")).to_have_value(re.compile("^(?!.*Code 101).*Code 202", re.DOTALL))
    anna.press("Close")
    anna.visit("Audit")
    vanishes(2)
    anna.visit("Rulings")
    anna.press("Search")
    vanishes(3)
    anna.page.get_by_role("button", name=f"#{tips[4]['entry']}", exact=True).click()
    vanishes(4)
    anna.press("Close")
    anna.page.goto(anna.page.url.replace("rulings", "party/mara"))
    anna.press("Ledger")
    vanishes(5)


def test_a_change_of_routine_can_be_opened_redacted_and_undone(table, browser):
    table.do("set-routine", character="mara", activity="work", note="At 12 Elm Street")
    gm = browser(table)
    line = gm.open_entry("goes to work")
    gm.press("Redact", line)
    gm.submit()
    expect(line.locator(".aside")).to_have_text("[redacted]")
    gm.press("Undo", line)
    gm.rule()
    assert table.sheet("mara")["routine"]["activity"] == "idle"


def test_an_open_timeline_follows_a_secret_ruling_on_days_and_a_new_calendar(table, browser):
    advance = table.do("advance-time", days=3, secret=True)
    table.do("note", text="Afterwards")
    anna = browser(table.invite("player", "anna"))
    expect(anna.entry("Afterwards")).to_contain_text("day 4")
    table.correct(
        amend=[{"entry": advance["entry"], "command": advance["command"] | {"days": 1}}], secret=True
    )
    expect(anna.entry("Afterwards")).to_contain_text("day 2")
    table.do("set-options", options={"calendar": {"start": "1924-02-28"}, "food-costs": False})
    expect(anna.entry("Afterwards")).to_contain_text("29 February 1924")
    expect(anna.page.locator(".timeline .text").first).to_have_text(
        "Options: today is Friday, 29 February 1924, food costs is off"
    )


def test_an_open_digest_loses_redacted_words(table, browser):
    fame = {"type": "change-reputation", "characters": ["mara"], "amount": 1, "reason": "Call 555 0100"}
    timer = table.do("start-timer", name="The letter", days=1, command=fame)
    gm = browser(table)
    gm.press("Pass time")
    gm.press("A day")
    gm.press("Advance to day 2")
    expect(gm.dialog.locator(".digest")).to_contain_text("555 0100")
    answered(table.post("redactions", {"entry": timer["entry"]}), 201)
    expect(gm.dialog.locator(".digest")).to_contain_text("[redacted]")
    expect(gm.dialog).not_to_contain_text("555 0100")


def test_a_copy_that_has_vanished_keeps_its_name(table, browser):
    table.do("start-session")
    table.do("move-in", name="Ilse", player="cleo", growth={"abilities": ["electric-bolt"]})
    table.do("damage", character="ilse", part="lucidity", amount=100)
    (began,) = (e for e in table.do("face-demon", character="ilse")["events"] if "demon" in e)
    table.do("damage", character=began["demon"], amount=200)
    table.do("end-session")
    gm = browser(table)
    gm.visit("Replay")
    gm.press("In brief")
    expect(gm.dialog.get_by_role("heading", name="Ilse (in the mind)")).to_be_visible()


def test_an_entry_of_one_event_says_its_sentence_once(table, browser):
    table.do("note", text="The tide is out")
    table.do("roll", expression="2d6", dice={"roll": [3, 4]})
    gm = browser(table)
    note = gm.open_entry("The tide is out")
    expect(note.get_by_role("button", name="Undo")).to_be_visible()
    assert note.inner_text().count("The tide is out") == 1
    roll = gm.open_entry("2d6")
    expect(roll.locator(".die")).to_have_text(["3", "4"])
    assert roll.locator(".events").inner_text().count("7") == 1
