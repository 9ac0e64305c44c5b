"""The console asks the server to stop before harm, and marks the secrets in what came of it."""

from playwright.sync_api import expect

BOX = "Stop before a player's character collapses or dies"


def test_every_way_of_passing_time_asks_to_stop_before_harm(server, browser):
    table = server.create()
    for name in ("Bruno", "Mara"):
        table.do("create-character", name=name, player=name.lower())
        table.do("set-routine", character=name.lower(), meals=0)
    table.do("hold", character="mara")
    gm = browser(table)
    gm.press("Pass time")
    gm.fill({"Days": 60})
    gm.press("Advance towards day 61")
    expect(gm.dialog).to_contain_text("Bruno would collapse")
    assert table.get(f"entries/{table.head}")["command"] == {
        "type": "advance-time",
        "days": 60,
        "safely": True,
    }
    gm.press("Carry on")

    gm.press("Pass time")
    gm.fill({"Days": 1})
    gm.dialog.get_by_role("button", name="Advance towards").click()
    expect(gm.dialog.get_by_role("alert")).to_contain_text("untick “Stop before")
    assert "collapses" not in str(table.all("events"))
    gm.field(BOX).uncheck()
    gm.dialog.get_by_role("button", name="Advance to ").click()
    expect(gm.dialog).to_contain_text("Bruno collapses")
    gm.press("Carry on")

    gm.open_form("resume")
    gm.fill({"Character": "mara"})
    gm.unfold("More")
    gm.fill({"Catch up": True})
    gm.submit()
    expect(gm.dialog).to_contain_text("Mara would collapse")
    assert "Mara collapses" not in str(table.all("events"))


def test_a_digest_marks_its_secrets(server, browser):
    table = server.create(options={"food-costs": False})
    table.do("create-character", name="Mara")
    bribe = {"type": "adjust-money", "character": "mara", "cents": 7_700, "reason": "A bribe", "secret": True}
    table.do("start-timer", name="The payoff", days=1, command=bribe, secret=True)
    table.do("start-timer", name="The fair", days=1)
    gm = browser(table)
    gm.press("Pass time")
    gm.press("A day")
    gm.press("Advance to day 2")
    digest = gm.dialog.locator(".digest")
    expect(digest.locator("li", has_text="The payoff").locator(".badge")).to_have_text("secret")
    expect(digest.locator("li", has_text="The fair").locator(".badge")).to_have_count(0)
    expect(digest.locator("small", has_text="+$77").locator(".badge")).to_have_text("secret")
    expect(digest.get_by_role("heading", name="Mara")).not_to_contain_text("77")


def test_a_timers_charge_is_filed_under_the_timers_name(server, browser):
    table = server.create("action2")
    table.do("move-in", name="Mara", money_cents=900)
    gm = browser(table)
    gm.open_form("start timer")
    gm.fill({"Name": "Rent", "Days": 1, "Command": "adjust-money"})
    gm.fill({"Character": "mara", "Money": -5, "Reason": "The loft"})
    expect(gm.field("Heading")).to_have_attribute("placeholder", "Rent")
    gm.submit()
    table.do("advance-time", days=1)
    assert table.get("characters/mara/ledger")["totals"] == {"moved-in": 900, "rent": -500}
