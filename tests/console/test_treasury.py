"""Money and things, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from domain.core.currency import currency_of
from domain.refusal import Malformed
from tests.amounts import COINS, READ, REFUSED, TOLD
from tests.console.seats import PHONE


@pytest.fixture
def table(server):
    table = server.create(options={"currency": COINS})
    for name, player in ("Mara", "anna"), ("Bruno", "ben"):
        table.do("move-in", name=name, player=player, money_cents=1_000)
        table.do("set-routine", character=name, upkeep="off")
    return table


def treasury(browser, member):
    seat = browser(member, **PHONE)
    seat.visit("Treasury")
    return seat


def test_why_bruno_is_broke_is_two_clicks_away(table, browser):
    table.do("spend", character="bruno", cents=100, reason="A bad night", heading="dice")
    table.do("advance-time", days=40)
    table.do("spend", character="bruno", cents=750, reason="Ale", heading="drink")
    table.do("spend", character="bruno", cents=20, reason="A pickpocket", secret=True)
    ben = treasury(browser, table.invite("player", "ben", existing=True))
    ben.page.get_by_role("button", name="Bruno").click()
    spent = ben.dialog.get_by_role("region", name="Went out").get_by_role("button")
    expect(spent).to_have_text(["Drink−7 gp 5 sp", "Dice−1 gp"])
    expect(ben.dialog.get_by_role("img", name="Balance: from 0 gp to 1 gp 5 sp")).to_be_visible()
    expect(ben.dialog).to_contain_text("The sheet says 1 gp 3 sp, which is 2 sp less")
    spent.last.click()
    expect(ben.dialog.locator("tbody tr")).to_have_text([re.compile("A bad night")])
    ben.press("Month")
    expect(spent).to_have_text(["Drink−7 gp 5 sp"])


def test_who_has_the_amulet_is_on_the_page_and_its_holders_a_click_on(table, browser):
    table.do("add-topic", kind="thing", name="The amulet", text="Green glass")
    table.do("pass-thing", thing="the-amulet", to="mara", reason="Found in the wreck")
    anna = treasury(browser, table.invite("player", "anna", existing=True))
    anna.press("Hand on")
    anna.fill({"Goes to": "bruno", "How": "Lost at cards"})
    anna.submit()
    expect(anna.page.get_by_role("listitem").filter(has_text="The amulet")).to_contain_text("With Bruno")
    anna.press("The amulet")
    expect(anna.dialog.get_by_role("listitem")).to_contain_text(["from Mara to Bruno", "Found in the wreck"])
    anna.dialog.get_by_role("link", name="Its whole story").click()
    expect(anna.page.get_by_role("heading", name="What has happened")).to_be_visible()
    expect(anna.page.locator("#page")).to_contain_text("With Bruno")


def test_a_player_spends_uses_the_stash_and_repays(table, browser):
    table.do("open-stash", name="Kitty")
    table.do("grant-item", character="mara", item="machete")
    table.do("lend", borrower="mara", lender="bruno", cents=300, interest_cents=10, every_days=7)
    anna = treasury(browser, table.invite("player", "anna", existing=True))
    anna.press("Spend")
    anna.fill({"Amount": "5", "On what": "Drinks"})
    anna.press("Spend")
    expect(anna.dialog.get_by_role("alert")).to_contain_text("does not say which unit")
    anna.fill({"Amount": "1 gp 5 sp"})
    anna.submit()
    anna.press("Put in")
    anna.fill({"Money": "4 gp", "Item": "machete"})
    anna.submit()
    expect(anna.page.get_by_text("Machete", exact=True)).to_be_visible()
    anna.press("Take out")
    anna.fill({"Money": "0,5 gp"})
    anna.submit()
    anna.press("Repay")
    expect(anna.dialog).to_contain_text("Mara owes Bruno · 3 gp")
    anna.fill({"Amount": "1 gp"})
    expect(anna.dialog.get_by_role("status")).to_have_text("2 gp will be left.")
    anna.submit()
    assert [table.sheet(id)["money_cents"] for id in ("mara", "bruno", "kitty")] == [700, 800, 350]


def test_the_gm_splits_loot_lends_and_settles_an_estate(table, browser):
    gm = treasury(browser, table)
    gm.press("Split loot")
    gm.fill({"Amount": "3 gp 1 cp", "What it is": "The chest"})
    expect(gm.dialog.get_by_role("status")).to_have_text("1 gp 5 sp each, and 1 cp more for Mara.")
    gm.submit()
    gm.press("Lend")
    gm.fill({"Borrower": "bruno", "Amount": "2 gp", "Interest": "1 sp", "Days between": 7})
    gm.submit()
    expect(gm.page.get_by_text("1 sp every 7 days, next on Day 7")).to_be_visible()
    table.do("damage", character="bruno", part="head", amount=500)
    gm.press("Inherit")
    gm.fill({"Heir": "mara", "The heir takes on their debts": True})
    gm.submit()
    expect(gm.page.get_by_role("button", name="Mara")).to_contain_text("owes 2 gp25 gp 1 cp")


def test_the_console_tells_and_reads_amounts_as_the_server_does(table, browser):
    def units(given):
        return [
            {key: getattr(unit, key) for key in unit.__struct_fields__} for unit in currency_of(given).units
        ]

    def refusal(given, typed):
        with pytest.raises(Malformed) as refused:
            currency_of(given).read(typed)
        return refused.value.detail

    cases = [(units(given), value) for given, value, _ in (*TOLD, *READ, *REFUSED)]
    answers = browser(table).page.evaluate(
        """async (cases) => {
          const { setUnits, tell, read } = await consoleModule("currency.js");
          return cases.map(([units, value]) => {
            setUnits(units);
            try { return typeof value === "number" ? tell(value) : read(value); }
            catch (fault) { return fault.message; }
          });
        }""",
        cases,
    )
    assert answers == [case[2] for case in (*TOLD, *READ)] + [refusal(*case[:2]) for case in REFUSED]


def test_the_defeated_do_not_crowd_the_treasury(table, browser):
    for name, cents in ("Thug", 30), ("Rat", 0):
        table.do("move-in", name=name, npc=True, money_cents=cents)
    table.do("define", entries={"item": {"bane": {"does": [{"dies": True}]}}})
    for id in "thug", "rat", "bruno":
        table.do("grant-item", character=id, item="bane")
        table.do("use-item", character=id, item="bane")
    gm = treasury(browser, table)
    left = gm.page.locator(".card", has_text="Left by the dead")
    expect(left.get_by_role("listitem")).to_have_text([re.compile("^Bruno")])
    left.get_by_text("The defeated (1)").click()
    expect(left.get_by_role("listitem")).to_have_text([re.compile("^Bruno"), re.compile("^Thug")])
    gm.press("Split loot")
    expect(gm.field("From").locator("option")).to_have_text(
        ["Outside", "Mara · 10 gp", "Thug (dead) · 3 sp", "Bruno (dead) · 10 gp", "Find another…"]
    )
