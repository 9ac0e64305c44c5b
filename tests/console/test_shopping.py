"""Pickers and the shop, on a phone."""

from playwright.sync_api import expect

from tests.console.seats import PHONE


def test_a_player_shops_and_learns_and_is_offered_only_what_she_can_use(server, browser):
    gm = server.create()
    growth = {"skill_points": 3, "abilities": ["magickal-gift", "heal"]}
    gm.do("move-in", id="mara", name="Mara", player="ann", money_cents=6000, growth=growth)
    ann = browser(gm.invite("player", "ann"), **PHONE)
    wares, left = ann.page.locator(".ware b"), ann.page.locator(".shop .left")

    ann.open_form("buy")
    expect(left).to_have_text("$60 left")
    find = ann.dialog.locator(".finding").get_by_label("Find")
    find.fill("riot helmet")
    expect(ann.dialog).to_contain_text("Mara has too little money.")
    find.fill("kitchen knife")
    ann.dialog.get_by_role("radio", name="Kitchen knife").check()
    expect(ann.dialog.locator(".till")).to_contain_text("Kitchen knife")
    find.fill("BEER")
    expect(ann.dialog.locator(".till")).to_be_empty()
    expect(wares).to_have_text(["Beer"])
    wares.click()
    ann.fill({"How many": 7})
    ann.press("Buy for $70")
    expect(ann.dialog.locator(".refusal")).to_be_in_viewport()
    ann.fill({"How many": 2})
    ann.press("Buy for $20")
    expect(left).to_have_text("$40 left")

    ann.press("Sell")
    expect(wares).to_have_text(["Beer"])
    wares.click()
    ann.press("Sell for $5")
    expect(left).to_have_text("$45 left")

    ann.press("Learn")
    expect(left).to_contain_text("3 skill points")
    find.fill("coagul")
    expect(wares).to_have_text(["Coagulation"])
    wares.click()
    ann.press("Learn for 3 skill points")
    expect(left).to_contain_text("0 skill points")
    assert ann.page.evaluate("document.querySelector('.shop').scrollWidth <= innerWidth")
    ann.press("Close")

    ann.open_form("cast")
    expect(ann.field("Spell").locator("option")).to_contain_text(["Choose…", "Heal", "Coagulation"])
    expect(ann.field("Spell").locator("option")).to_have_count(3)
    ann.press("Close")
    assert gm.sheet("mara")["inventory"] == {"beer": 1}

    desk = browser(gm)
    gm.do("spawn", creature="hoodlum", name="Spy", secret=True)
    desk.open_form("grant item")
    expect(desk.field("Character").locator("option")).to_have_text(["Choose…", "Mara", "Spy (secret)"])
    desk.fill({"Character": "mara"})
    desk.dialog.locator("[data-name=item]").get_by_label("Find").fill("morph")
    desk.dialog.locator(".found").get_by_text("Morphine").click()
    desk.submit()
    assert gm.sheet("mara")["inventory"] == {"beer": 1, "morphine": 1}

    desk.visit("Downtime")
    for recreation in ("minor", "none"):
        with desk.page.expect_response("**/entries"):
            desk.page.get_by_label("Recreation of Mara").select_option(recreation)
        assert gm.sheet("mara")["routine"]["recreation"] == recreation
