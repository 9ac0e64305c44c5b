"""The builder, homebrew, and typing that is never lost."""

from playwright.sync_api import expect

NARROW = {"viewport": {"width": 360, "height": 800}, "has_touch": True, "is_mobile": True}


def newest(table):
    return table.get(f"entries/{table.head}")["command"]


def switch(seat, member, name):
    seat.page.goto(f"/join#token={member.token}")
    seat.press(f"Switch to {name}")
    seat.wait_until_live()


def test_a_player_builds_a_character_in_two_sittings(server, browser):
    table = server.create()
    asks = {"points": 5, "adds": {"dex": -1}}
    traits = {
        "stiff": asks | {"choose": ["left-arm", "right-arm"]},
        "haunted": asks | {"choose_freely": True},
    }
    table.do("define", entries={"trait": traits})
    player, other = table.invite("player", "anna"), table.invite("player", "bo")
    anna = browser(player, **NARROW)
    anna.page.get_by_label("Roll or note").fill("I pocket the key")
    anna.press("New character")
    anna.fill({"Name": "Mara", "STR": 12})
    anna.press("Choose: Traits")
    expect(anna.dialog.locator(".pick", has=anna.page.get_by_label("Stiff", exact=True))).to_contain_text(
        "DEX"
    )
    anna.fill({"Stiff": True, "Haunted": True, "Stiff: which?": "left-arm"})
    anna.page.keyboard.press("Escape")
    anna.visit("Party")
    anna.press("Go on with New character")
    expect(anna.field("STR")).to_have_value("12")

    anna.page.reload()
    anna.wait_until_live()
    anna.visit("Table")
    expect(anna.page.get_by_label("Roll or note")).to_have_value("I pocket the key")
    anna.press("New character")
    expect(anna.field("Stiff: which?")).to_have_value("left-arm")
    anna.press("Create character")
    expect(anna.dialog.locator(".pick .refusal")).to_be_visible()
    anna.fill({"Haunted: name it": "A drowned sailor"})
    anna.submit()
    sent = newest(table)
    assert (sent["name"], sent["stats"], set(sent["traits"])) == ("Mara", {"str": 12}, {"stiff", "haunted"})
    assert sent["choices"] == {"stiff": "left-arm", "haunted": "a-drowned-sailor"}
    anna.visit("Party")
    anna.press("New character")
    expect(anna.field("Name")).to_have_value("")

    # Another member at the same browser finds nothing.
    anna.fill({"Name": "Ilse"})
    switch(anna, other, "bo")
    expect(anna.page.get_by_label("Roll or note")).to_have_value("")
    anna.press("New character")
    expect(anna.field("Name")).to_have_value("")


def test_a_gm_adds_homebrew_from_an_example_changes_it_and_removes_it(server, browser):
    table = server.create()
    table.do("create-character", name="Mara")
    gm = browser(table)
    gm.visit("Campaign")
    gm.add_homebrew("drug")
    gm.fill({"Name": "Blue lotus", "Price of a dose": "3"})
    gm.press("Beer")
    expect(gm.field("Lasts")).to_have_value("1")
    expect(gm.field("Counted in")).to_have_value("hours")
    gm.fill({"Lasts": ""})
    gm.press("Save")
    expect(gm.dialog.locator("[data-name=seconds] + .refusal")).to_contain_text("never wear off")
    gm.fill({"Lasts": 90, "Counted in": "minutes"})
    gm.dialog.get_by_label("Add to effects").last.click()
    expect(gm.dialog.get_by_label("What kind").locator("visible=true").last).to_have_value("")
    gm.submit()
    lotus = newest(table)["entries"]["drug"]["blue-lotus"]
    assert (lotus["price"], lotus["seconds"], lotus["adds"]) == (300, 5_400, {"movement": -5, "acc": -5})
    assert [effect["type"] for effect in lotus["effects"]] == ["gain"]

    gm.press("Change Blue lotus")
    gm.fill({"Price of a dose": "4"})
    gm.submit()
    assert newest(table)["entries"]["drug"]["blue-lotus"] == lotus | {"price": 400}

    table.do("grant-item", character="mara", item="blue-lotus")
    gm.press("Remove Blue lotus")
    gm.press("Remove it")
    expect(gm.dialog.locator(".refusal")).to_contain_text("That would break Mara's sheet")
    table.do("take-item", character="mara", item="blue-lotus")
    gm.press("Remove it")
    expect(gm.page.get_by_text("Nothing yet.")).to_be_visible()

    gm.open_form("note")
    gm.fill({"Text": "Half a thought"})
    gm.press("Close")
    gm.open_form("note")
    expect(gm.field("Text")).to_have_value("Half a thought")
    gm.press("Start again")
    expect(gm.field("Text")).to_have_value("")


def test_a_small_rulebook_takes_a_new_skill_and_names_a_blank_field_by_its_label(server, browser):
    table = server.create("cyber-d10")
    gm = browser(table)
    gm.add_homebrew("weapon")
    gm.fill({"Name": "Zip gun", "Kind": "ranged", "Damage": 2, "Skill": "Something else…"})
    gm.page.keyboard.type("handgun")
    gm.submit()
    assert newest(table)["entries"]["weapon"]["zip-gun"]["skill"] == "handgun"
    gm.press("New character")
    gm.fill({"Name": "Vex"})
    gm.press("Create character")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("“Hit points” is missing.")


def test_act_finds_a_command_by_the_words_on_its_button_in_any_order(server, browser):
    gm = browser(server.create(), **NARROW)
    gm.page.locator("#act").click()
    for words, command in {
        "pass time": "advance-time",
        "add creatures": "spawn",
        "new character": "create-character",
        "Add homebrew": "define",
        "move a veteran": "move-in",
        "start a fight": "start-fight",
        "fight start": "start-fight",
        "move": "move",
        "latecomers roll": "join-fight",
    }.items():
        gm.fill({"Find a command": words})
        expect(gm.dialog.locator("[data-command]").first).to_have_attribute("data-command", command)
    gm.fill({"Find a command": "start a zeppelin"})
    expect(gm.dialog).to_contain_text("No command matches.")


def test_the_routines_mark_a_secret_character(server, browser):
    table = server.create()
    table.do("create-character", name="Mara")
    table.do("create-character", name="Vesna", secret=True)
    gm = browser(table, **NARROW)
    gm.visit("Downtime")
    rows = gm.page.get_by_role("row").filter(has=gm.page.get_by_role("button", name="Edit the routine"))
    expect(rows).to_have_count(2)
    expect(rows.filter(has=gm.page.get_by_text("secret", exact=True))).to_contain_text("Vesna")
