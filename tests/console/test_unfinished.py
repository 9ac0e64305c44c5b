"""What is typed in a dialog outlasts a reload, and leaves the browser with its member."""

from playwright.sync_api import expect

from tests.console.seats import PHONE

DRAFTS = "() => Object.keys(localStorage).filter((key) => key.startsWith('draft:')).length"


def reloaded(seat, title):
    seat.page.reload()
    seat.wait_until_live()
    seat.press(f"Go on with {title}")
    expect(seat.dialog).to_contain_text("This is as you left it.")
    expect(seat.page.locator("dialog[aria-busy]")).to_have_count(0)


def test_each_kind_of_form_is_as_it_was_left(server, browser):
    table = server.create()
    gun = "semi-auto-shotgun"
    table.do("move-in", name="Mara", money_cents=900, inventory={gun: 1}, equipped=[gun])
    table.do("move-in", name="Bo")
    gm = browser(table)

    # Rows that were added and removed, a picker, a folded field, and what cannot be read yet.
    gm.open_form("check")
    gm.fill({"Character": "bo", "Stat": "dex", "DC": "1x"})
    gm.unfold("More")
    for label in ("Rain", "Rope", "Luck"):
        gm.press("Add to modifiers")
        gm.fill({"Label": label, "Amount": len(label)}, gm.dialog.locator(".row").last)
    gm.press("Remove", gm.dialog.locator(".row").nth(1))
    reloaded(gm, "Check")
    expect(gm.field("DC")).to_have_value("1x")
    gm.fill({"DC": 12})
    gm.submit()
    sent = table.all("entries")[-1]["command"]
    assert (sent["character"], sent["stat"], sent["dc"]) == ("bo", "dex", 12)
    assert [modifier["label"] for modifier in sent["modifiers"]] == ["Rain", "Luck"]

    # A money form that was put aside, with one tick taken off.
    gm.open_form("split")
    gm.dialog.get_by_label("Bo", exact=True).uncheck()
    gm.fill({"Amount": 4, "What it is": "A purse"})
    gm.page.keyboard.press("Escape")
    reloaded(gm, "Split loot")
    gm.submit()
    assert table.all("entries")[-1]["command"]["characters"] == ["mara"]

    # An amendment is typed in one dialog, and its reason in the next.
    gm.press("Amend", gm.open_entry("A purse"))
    gm.fill({"Money": 6})
    reloaded(gm, "Amend entry 5")
    gm.submit()
    gm.fill({"Reason": "Miscounted"})
    reloaded(gm, "The ruling")
    gm.submit()
    assert table.get("characters/mara")["money_cents"] == 1_500
    expect(gm.page.get_by_role("region", name="Unfinished")).to_have_count(0)
    assert gm.page.evaluate(DRAFTS) == 0

    # Each creature's die has its name, and no box asks for an id.
    table.do("start-fight", id="brawl", characters=["mara", "bo"], dice={"initiative": [20, 1]})
    gm.open_form("spawn")
    gm.fill({"Creature": "hoodlum", "Count": 2, "Fight": "brawl"})
    gm.unfold("Dice from the table")
    gm.fill({"Hoodlum 2": 3})
    expect(gm.dialog.get_by_label("Id", exact=True)).to_have_count(0)
    reloaded(gm, "Spawn")
    gm.submit()
    sent = table.all("entries")[-1]["command"]
    assert (sent["dice"], sent["dice_each"]) == ({"initiative": [3]}, [0, 1])

    # An empty gun is no weapon, and the way to reload it is beside the list.
    gm.open_form("attack")
    expect(gm.dialog.locator("[data-name=weapon]").first).to_contain_text("is empty")
    expect(gm.field("Weapon").locator(f"option[value={gun}]")).to_have_count(0)
    gm.press("Reload")
    expect(gm.field("Gun")).to_have_value(gun)


def test_a_draft_is_only_its_members_and_goes_with_their_seat(server, browser):
    table = server.create("custom")
    anna, ben = table.invite("player", "anna"), table.invite("player", "ben")
    table.do("move-in", name="Mara", player="anna")
    seat = browser(anna, **PHONE)

    def type_something():
        seat.open_form("spend")
        seat.fill({"On what": "A secret bribe"})
        seat.page.keyboard.press("Escape")
        assert seat.page.evaluate(DRAFTS) == 1

    type_something()
    seat.page.goto(f"/join#token={ben.token}")
    seat.press("Switch to ben")
    seat.wait_until_live()
    expect(seat.page.get_by_role("region", name="Unfinished")).to_have_count(0)
    assert seat.page.evaluate(DRAFTS) == 0

    type_something()
    (link,) = (token for token in table.all("tokens") if token["name"] == "ben")
    table.request("DELETE", f"tokens/{link['id']}")
    expect(seat.page.get_by_role("heading", name="You are not signed in")).to_be_visible()
    seat.page.wait_for_function(f"() => ({DRAFTS})() === 0")

    seat.join(f"/join#token={anna.token}")
    type_something()
    seat.visit("Campaign")
    seat.press("Sign out")
    seat.press("Sign out")
    expect(seat.page.get_by_role("heading", name="Your campaigns")).to_be_visible()
    assert seat.page.evaluate(DRAFTS) == 0


def test_a_webhooks_address_is_kept_in_no_draft(server, browser):
    gm = browser(server.create())
    gm.visit("Campaign")
    gm.press("Add a webhook")
    gm.fill({"URL": "http://127.0.0.1/hooks/open-sesame", "Format": "json"})
    assert gm.page.evaluate(DRAFTS) == 1
    assert "sesame" not in gm.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    reloaded(gm, "Add a webhook")
    expect(gm.field("Format")).to_have_value("json")
    expect(gm.field("URL")).to_have_value("")
