"""A GM at a laptop and a player on a phone play an evening, from an empty server to the audit."""

import re

from playwright.sync_api import expect

from tests.api import ADMIN_TOKEN
from tests.console.seats import PAGES, PHONE

SECRETS = ("mayor", "Lurker")


def set_the_table(gm, anna):
    gm.page.goto("/")
    gm.page.get_by_label("Admin token").fill(ADMIN_TOKEN)
    gm.press("Unlock")
    gm.page.get_by_label("Name", exact=True).fill("Dockside")
    gm.page.locator("input[value=crazy-shirt]").check()
    gm.page.get_by_text("Options and house rules").click()
    gm.fill({"Reputation visible": True}, gm.page.locator("#options"))
    gm.press("Create campaign")
    gm.wait_until_live()

    gm.press("Invite someone")
    gm.fill({"Name": "anna"})
    gm.submit()
    expect(gm.dialog).to_contain_text("This link works only on this computer")
    expect(gm.dialog.get_by_role("img", name="QR code")).to_have_count(0)
    gm.unfold("Use it on this computer")
    anna.join(gm.field("Invitation link").input_value())
    assert "ql_" not in anna.page.url
    assert anna.page.evaluate("document.cookie") == ""
    gm.press("Close")
    gm.press("Start session")
    gm.submit()


def build_characters(gm, anna):
    anna.press("New character")
    points = anna.dialog.locator(".budget", has_text="stat points").locator("b")
    expect(anna.dialog.locator("[data-name=stats] .field").first).to_have_text("STR")
    untouched = int(points.inner_text())
    anna.fill({"Name": "Mara", "STR": 12, "DEX": 14})
    expect(points).not_to_have_text(str(untouched))
    assert int(points.inner_text()) < untouched
    anna.submit()
    expect(anna.page.get_by_role("img", name=re.compile("Head 50 of 50"))).to_be_visible()

    gm.open_form("create character")
    gm.fill({"Name": "Bruno"})
    gm.submit()
    gm.open_form("create character")
    gm.unfold("More")
    gm.fill({"Name": "Lurker", "A non-player character": True, "Secret": True})
    gm.submit()
    gm.page.get_by_label("Secret").check()
    gm.say("The mayor did it")
    expect(gm.entry("The mayor did it")).to_contain_text("secret")


def go_shopping(gm, anna):
    anna.press("Buy")
    anna.press("With a note, or in secret…")
    anna.dialog.locator("[data-name=item]").wait_for()
    anna.fill({"Item": "kitchen-knife", "Quantity": 150})
    anna.press("Buy")
    expect(anna.dialog.locator(".field + .refusal")).to_contain_text("$1,500")
    expect(anna.field("Quantity")).to_have_value("150")

    for character in ("mara", "bruno"):
        gm.open_form("adjust money")
        gm.fill({"Character": character, "Money": "$1,000.50", "Reason": "Savings"})
        gm.submit()
    expect(gm.entry("Mara gets $1,000.50")).to_be_visible()
    anna.fill({"Quantity": ""})
    anna.page.keyboard.press("Tab")
    anna.fill({"Item": "machete"})
    anna.submit()
    anna.press("Machete")
    anna.press("Equip")
    anna.submit()
    anna.visit("Table")


def fight(gm, anna):
    gm.press("Start a fight")
    gm.unfold("Dice from the table")
    gm.fill({"Mara": 20, "Bruno": 1}, gm.dialog.locator("[data-name=initiative]"))
    gm.submit()
    expect(anna.page.get_by_role("heading", name="Round 1 · Mara's turn")).to_be_visible()
    expect(anna.page.get_by_role("button", name="Machete → Bruno")).to_be_visible()
    anna.press("Options and dice")
    anna.unfold("Dice from the table")
    anna.fill({"Part": "left-arm", "Attack dice": 15, "Damage dice": 19})
    anna.submit()
    # A machete does d20 + 10, and an arm has 70 hp.
    expect(gm.glance("bruno").get_by_role("img", name=re.compile("Left arm 41 of 70"))).to_be_visible()
    anna.press("End turn")
    expect(gm.page.get_by_role("heading", name="Bruno's turn")).to_be_visible()
    expect(anna.page.get_by_role("group", name="Legal actions")).to_have_count(0)
    gm.press("End fight")
    gm.submit()


def pass_a_month(gm, anna):
    anna.visit("Downtime")
    anna.page.get_by_label("Activity of Mara").select_option("work")
    gm.visit("Downtime")
    expect(gm.page.get_by_label("Activity of Mara")).to_have_value("work")
    gm.page.get_by_label("Activity of Bruno").select_option("work")
    expect(gm.page.locator("#toasts")).to_contain_text("Bruno")
    gm.press("A month")
    gm.press("Advance to day 31")
    expect(gm.dialog).to_contain_text("Time passes: 30 days")
    expect(gm.dialog).to_contain_text("wage +$900")
    gm.press("Carry on")
    expect(anna.page.locator("#clock")).to_contain_text("Day 31")


def contest_and_undo(gm, anna):
    anna.visit("Table")
    hit = anna.open_entry("Mara hits Bruno")
    expect(hit.locator(".working").first).to_contain_text("+2 machete")
    hit.get_by_role("button", name="Rule: Attack roll").first.click()
    expect(anna.dialog).to_contain_text("d20")
    anna.press("Close")
    expect(hit.get_by_role("button", name="Amend")).to_have_count(0)
    anna.press("Contest", hit)
    anna.fill({"Reason": "He had surrendered"})
    anna.submit()

    gm.visit("Rulings")
    expect(gm.page.locator(".dispute")).to_contain_text("He had surrendered")
    gm.press("Undo")
    gm.look_closer()
    expect(gm.dialog.get_by_role("row", name="Bruno Left arm").get_by_role("cell")).to_have_text(
        ["Bruno Left arm HP", "41", "70 +29"]
    )
    gm.press("Make the ruling")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("“Reason” is missing")
    gm.fill({"Reason": "So he had"})
    gm.submit()
    expect(hit.locator("s")).to_contain_text("Mara hits Bruno")
    expect(anna.glance("bruno").get_by_role("img", name=re.compile("Left arm 70 of 70"))).to_be_visible()


def replay_and_audit(anna):
    anna.visit("Replay")
    slider = anna.page.get_by_role("slider")
    expect(anna.page.get_by_text("Nobody is here yet")).to_be_visible()
    slider.press("End")
    expect(anna.glance("mara")).to_be_visible()
    slider.press("Home")
    expect(anna.glance("mara")).to_have_count(0)
    slider.press("ArrowRight")
    expect(anna.glance("mara")).to_be_visible()
    expect(anna.glance("bruno")).to_have_count(0)
    anna.visit("Audit")
    expect(anna.page.get_by_role("heading", name="The chain is intact")).to_be_visible()
    expect(anna.page.get_by_role("img", name=re.compile("d20, at the table.* 15: 1"))).to_be_visible()


def overhear(seat):
    """Keeps every byte that the page fetches about its campaign, the stream included."""
    heard = []
    seat.context.expose_function("overheard", lambda text: heard.append(text))
    seat.context.add_init_script("""
        const fetched = window.fetch;
        window.fetch = async (address, options) => {
          const response = await fetched(address, options);
          if (address.includes("/campaigns/")) {
            const words = response.clone().body.pipeThrough(new TextDecoderStream());
            words.pipeTo(new WritableStream({ write: overheard })).catch(() => {});
          }
          return response;
        };
    """)
    return heard


def test_an_evening_for_a_gm_and_a_player(browser):
    gm, anna = browser(), browser(**PHONE)
    heard = overhear(anna)
    set_the_table(gm, anna)
    build_characters(gm, anna)
    go_shopping(gm, anna)
    expect(anna.page.get_by_text("Something happens behind the screen")).to_have_count(2)
    fight(gm, anna)
    pass_a_month(gm, anna)
    contest_and_undo(gm, anna)
    replay_and_audit(anna)
    for name in PAGES:
        anna.visit(name)
        assert anna.page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"], name
    everything = "".join(heard)
    assert "data: " in everything
    assert "He had surrendered" in everything
    assert [secret for secret in SECRETS if secret.lower() in everything.lower()] == []
