"""What must stay easy to read when a rulebook has many dice, or a character a long name."""

from playwright.sync_api import expect

from tests.console.seats import PHONE

LONG_NAME = "Lady Mara Featherstonehaugh of the Lower Docks"


def test_a_hit_is_marked_with_its_attack_roll_and_rare_dice_are_folded_away(server, browser):
    table = server.create()
    for name in ("Mara", "Bruno"):
        table.do("create-character", name=name)
    gm = browser(table)
    gm.press("Start a fight")
    expect(gm.dialog).to_contain_text("Roll initiative")
    expect(gm.dialog.get_by_role("button", name="What are the odds?")).to_have_count(0)
    gm.press("Close")

    gm.press("Attack")
    expect(gm.dialog.get_by_role("button", name="What are the odds?")).to_be_visible()
    gm.unfold("Dice from the table")
    expect(gm.dialog.locator("[data-name=dice] input:visible")).to_have_count(4)
    gm.dialog.get_by_text("Other dice").click()
    gm.fill({"Attacker": "mara", "Target": "bruno", "Attack dice": 17, "Part dice": 5})
    gm.submit()
    expect(gm.entry("Mara hits Bruno").locator(".mark")).to_have_text("17")


def test_a_long_name_leaves_room_for_the_routine_on_a_phone(server, browser):
    table = server.create()
    anna = table.invite("player", "anna")
    table.do("create-character", name=LONG_NAME, player="anna")
    phone = browser(anna, **PHONE)
    phone.visit("Downtime")
    expect(phone.page.get_by_label(f"Activity of {LONG_NAME}")).to_be_in_viewport(ratio=1)


def test_a_preview_says_how_an_effect_differs_and_keeps_its_rows_short(server, browser):
    table = server.create()
    table.do("create-character", name=LONG_NAME)
    table.do("advance-time", days=20)
    gm = browser(table)
    gm.press("Change the length", gm.open_entry("Time passes"))
    gm.fill({"Days": 14})
    gm.submit()
    gm.unfold("Before and after")
    row = gm.dialog.get_by_role("row", name="Weakened")
    # At 20 days of fasting it has struck three times, and at 14 twice.
    expect(row.get_by_role("cell")).to_contain_text(["Weakened", "× 3", "× 2"])
    assert row.locator("td").first.evaluate("cell => cell.firstChild.offsetHeight") < 30


def test_a_secret_homebrew_creature_is_spawned_without_its_numbers_showing(server, browser):
    table = server.create("d20-house")
    gm, anna = browser(table), browser(table.invite("player", "anna"), **PHONE)
    gm.add_homebrew("creature")
    gm.fill({"Name": "Bog Troll", "Hit points": 4321, "Constitution": 14, "AC": 12})
    gm.submit()
    gm.visit("Party")
    gm.page.reload()
    gm.wait_until_live()
    gm.open_form("spawn")
    gm.fill({"Creature": "bog-troll", "Count": 2})
    gm.submit()
    expect(anna.entry("Bog troll 2 joins")).not_to_contain_text("4321")

    gm.glance("bog-troll-2").get_by_role("link").click()
    expect(gm.page.get_by_role("button", name="4,321 / 4,321")).to_be_visible()
