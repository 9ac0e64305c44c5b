"""Looking ahead and looking back: odds, the forecast, waiting attacks, ledgers, recaps and old sheets."""

import re

from playwright.sync_api import expect

from tests.console.seats import PHONE


def test_the_odds_of_a_roll_and_of_a_check(server, browser):
    table = server.create()
    table.do("create-character", name="Mara")
    gm = browser(table)
    gm.page.get_by_label("Roll or note").fill("2d6 # sneaking")
    gm.press("Odds")
    expect(gm.dialog.get_by_role("row", name=re.compile("^7 ")).get_by_role("cell")).to_have_text(
        ["7", "16.7%", "58.3%"]
    )
    gm.press("Close")
    gm.press("Check")
    gm.fill({"Stat": "dex", "DC": 16})
    gm.press("What are the odds?")
    expect(gm.dialog.get_by_role("status")).to_contain_text("25%")
    assert table.head == 2


def test_a_defender_answers_a_waiting_attack(server, browser):
    table = server.create(options={"wait-for-defence": True})
    player = table.invite("player", "anna")
    table.do("create-character", name="Mara", player="anna")
    table.do("create-character", name="Bruno")
    table.do("start-fight", characters=["bruno", "mara"], dice={"initiative": [20, 1]})
    anna = browser(player, **PHONE)
    table.do("attack", attacker="bruno", target="mara", weapon="punch", part="torso")
    anna.press("Answer")
    expect(anna.dialog.get_by_text("Dice from the table")).to_have_count(0)
    anna.fill({"Defences": "block"})
    anna.submit()
    expect(anna.page.get_by_role("button", name="Answer", exact=True)).to_have_count(0)
    assert [event["defence"] for event in table.all("events", type="defended")] == ["block"]


def test_time_cannot_pass_until_its_dated_forecast_is_in(server, browser):
    table = server.create(options={"calendar": {"start": "1924-02-28"}})
    table.do("start-timer", name="The coup", days=2, secret=True)
    gm = browser(table)
    held = []
    gm.page.route("**/forecast?*", lambda route: held.append(route))
    gm.press("Pass time")
    with gm.page.expect_request("**/forecast?*"):
        gm.press("A week")
    expect(gm.dialog.get_by_role("button", name="Advance")).to_be_disabled()
    while not held:
        gm.page.wait_for_timeout(20)
    held[0].continue_()
    line = gm.dialog.get_by_role("listitem").filter(has_text="The coup")
    expect(line).to_contain_text("29 February 1924")
    expect(line.locator(".badge")).to_have_text("secret")
    expect(gm.dialog.get_by_role("button", name="6 March 1924 (day 8)")).to_be_enabled()
    gm.page.unroute("**/forecast?*")
    gm.unfold("More")
    gm.fill({"Weeks": 1, "Months": 1})
    # A month from 28 February is 28 March, and a week follows it.
    expect(gm.dialog.get_by_role("button", name="4 April 1924 (day 37)")).to_be_enabled()


def test_a_ledger_an_old_sheet_and_a_recap(server, browser):
    table = server.create()
    table.do("start-session", title="Payday")
    table.do("create-character", name="Mara")
    table.do("adjust-money", character="mara", cents=2_550, reason="A tip")
    table.do("note", text="The mayor did it", secret=True)
    gm = browser(table)
    gm.glance("mara").get_by_role("link").click()
    gm.press("Ledger")
    # She starts with $10.
    expect(gm.dialog.get_by_role("row").nth(1).get_by_role("cell")).to_contain_text(
        ["Day 1", "A tip", "+$25.50", "$35.50"]
    )
    assert "A tip" in gm.download("As a spreadsheet").read_text("utf-8-sig")
    gm.press("Close")
    gm.press("Look back")
    gm.fill({"Or after entry": 3})
    gm.submit()
    expect(gm.dialog.get_by_role("listitem").filter(has_text="Money")).to_have_text(
        re.compile(r"Money\s*\$10$")
    )
    gm.press("Close")

    gm.visit("Replay")
    gm.press("In brief")
    expect(gm.dialog).to_contain_text("+$35.50")
    gm.press("Close")
    gm.press("Recap")
    recap = gm.field("Recap")
    expect(recap).to_have_value(re.compile("^#.*Payday"))
    assert "mayor" not in recap.input_value() + gm.download("Download").read_text("utf-8")
    gm.fill({"Written for": "bbcode", "With the secrets that I can see": True})
    expect(recap).to_have_value(re.compile(r"^\[.*The mayor did it", re.S))


def test_an_option_changes_the_dice_that_a_form_asks_for(server, browser):
    gm = browser(server.create(options={"3d6": True}))
    gm.press("Check")
    gm.unfold("Dice from the table")
    expect(gm.field("Check dice")).to_have_attribute("placeholder", "d6")


def test_a_big_die_is_charted_by_tenths(server, browser):
    table = server.create()
    table.do("roll", expression="4d100", dice={"roll": [1, 10, 11, 100]})
    gm = browser(table)
    gm.visit("Audit")
    expect(gm.page.get_by_role("img", name="1 to 10: 2, 11 to 20: 1, 91 to 100: 1")).to_be_visible()
