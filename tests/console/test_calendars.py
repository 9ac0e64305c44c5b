"""A calendar of one's own: its grid on a phone, and its dates in forms."""

import json
import re

from playwright.sync_api import expect

from tests.console.seats import PHONE
from tests.console.test_files import choose
from tests.service.test_calendar_files import SMALL_EXPORT

TENDAYS = {
    "today": "1st, 21 Frost 1496",
    "weekdays": ["1st", "2nd", "3rd", *(f"{day}th" for day in range(4, 11))],
    "months": [
        {"name": "Frost", "days": 30},
        {"name": "Lanterns", "days": 1, "in_week": False},
        {"name": "Thaw", "days": 30},
    ],
}


def test_a_ten_day_week_and_its_feast_can_be_read_on_a_phone(server, browser):
    table = server.create(options={"calendar": TENDAYS})
    table.do("start-timer", name="The caravan leaves", days=5)
    table.do("start-timer", name="The tide turns", days=1)
    anna = browser(table.invite("player", "anna"), **PHONE)
    anna.visit("Downtime")
    grid = anna.page.locator(".calendar")
    expect(grid.locator(".weekday")).to_have_text(TENDAYS["weekdays"])
    expect(grid.locator(".month, .feast")).to_have_text(["Frost 1496", "Lanterns", "Thaw 1496"])
    assert grid.locator("li").evaluate_all("all => all.every(li => li.scrollWidth <= li.clientWidth)")
    expect(anna.page.get_by_text("25 Frost 1496 The caravan leaves")).to_be_visible()
    expect(anna.page.locator(".timer .figure")).to_have_text(["0 / 1 · today", "0 / 5 · 5 days left"])


def test_the_gm_moves_today_and_passes_time_until_a_date(server, browser):
    gm = browser(server.create(options={"calendar": TENDAYS}))
    gm.visit("Campaign")
    expect(gm.page.get_by_text("2 months, 1 feast, a week of 10 days")).to_be_visible()
    gm.press("Change options")
    gm.unfold("Calendar")
    gm.fill({"Today": "24 Frost 1496"})
    gm.submit()
    gm.visit("Downtime")
    gm.press("Pass time")
    gm.fill({"Until date": "3 Thaw"})
    gm.press("Advance to 3rd, 3 Thaw 1496 (day 11)")
    expect(gm.dialog).to_contain_text("Time passes: 10 days")


def test_a_ledger_is_read_between_two_dates(server, browser):
    table = server.create(options={"calendar": TENDAYS})
    table.do("move-in", name="Mara", money_cents=1_000)
    table.do("set-routine", character="mara", upkeep="off")
    for reason in "Ale", "Dice", "Candles":
        table.do("spend", character="mara", cents=100, reason=reason)
        table.do("advance-time", days=5)
    gm = browser(table)
    gm.visit("Treasury")
    gm.page.get_by_role("button", name="Mara").click()
    gm.press("Week")
    expect(gm.field("From day")).to_have_value("29 Frost 1496")
    gm.fill({"From day": "22 Frost 1496", "To day": "30 Frost 1496"})
    gm.page.keyboard.press("Tab")
    expect(gm.dialog.locator("tbody tr")).to_have_text([re.compile("Dice")])
    gm.fill({"From day": "22 Frost"})
    gm.page.keyboard.press("Tab")
    expect(gm.page.get_by_text("Give a past date, with its year.")).to_be_visible()


def test_a_loaded_calendar_says_the_date_and_what_was_lost(server, browser):
    gm = browser(server.create())
    gm.visit("Downtime")
    gm.press("Load a calendar")
    choose(gm, "An export from Simple Calendar", json.dumps(SMALL_EXPORT).encode())
    gm.press("Load")
    expect(gm.dialog).to_contain_text("Today is Oak, 9 Seed 2.")
    expect(gm.dialog).to_contain_text("Not carried over: seasons")
    gm.press("Done")
    expect(gm.page.locator("dialog[open]")).to_have_count(0)
