"""A turn on a small phone, in every rulebook, and the table as the GM can see it through a player's eyes."""

from playwright.sync_api import expect

from tests.skirmishes import BOOKS, skirmish

SMALL = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def in_view(page, *locators):
    assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 360]
    for locator in locators:
        expect(locator).to_be_in_viewport(ratio=1)


def strike_back(gm, hero):
    """The others take their turns, and the first one who can goes for the hero. Gives that entry."""
    while (fight := gm.all("fights")[0])["turn"] != hero:
        if blow := next((command for command in fight["legal"] if command.get("target") == hero), None):
            return gm.do(blow["type"], **blow)["entry"]
        gm.do("end-turn")
    raise AssertionError("Nobody could go for the hero")


def test_a_turn_needs_no_scrolling(server, browser):
    anna = browser(**SMALL)
    page = anna.page
    for ruleset in BOOKS:
        gm, player, hero = skirmish(server, ruleset)
        anna.join(f"/join#token={player.token}")
        (fight,) = player.all("fights")
        foe, first = fight["targets"][0], fight["actions"][0]
        held = [a["label"] for a in fight["actions"] if a["chief"] and a["uses"][0]["target"]]
        do_it = page.get_by_role("button", name=f"{first['label']} → {foe['name']}")
        end_turn, result = page.get_by_role("button", name="End turn"), page.locator(".outcome").first
        choices = [page.get_by_role("radio", name=name).first for name in (*held, foe["name"])]
        in_view(page, do_it, end_turn, *choices)

        head = gm.head
        do_it.click()
        expect(result).to_have_attribute("data-shows", str(head + 1))
        entry = player.get(f"entries/{head + 1}")
        assert (entry["by"], entry["command"]["target"]) == ("anna", foe["character"])
        expect(result).to_contain_text(entry["text"])
        in_view(page, result, end_turn)

        anna.say("2d1+40")
        expect(result).to_contain_text("42")
        in_view(page, result, end_turn)

        end_turn.click()
        expect(end_turn).to_have_count(0)
        in_view(page, page.locator(f".outcome.to-me[data-shows='{strike_back(gm, hero)}']"))

    anna.visit("Story")
    hurt = gm.do("damage", character=hero, amount=1, reason="A splinter")
    expect(page.locator("#toasts")).to_contain_text(player.get(f"entries/{hurt['entry']}")["text"])


def test_a_blow_never_goes_to_someone_who_was_not_chosen(server, browser):
    gm, player, hero = skirmish(server, "crazy-shirt")
    anna = browser(player, **SMALL)
    page, do_it = anna.page, anna.page.locator(".do-it .primary")
    foe = player.all("fights")[0]["targets"][0]
    page.get_by_role("radio", name="Lesser heal").check()
    expect(do_it).to_have_accessible_name(f"Lesser heal → {gm.sheet(hero)['name']}")
    for name in ("Bruno", "Glock"):
        page.get_by_role("radio", name=name).check()
    expect(do_it).to_have_accessible_name(f"Glock → {foe['name']}")
    usual = ["Any part", "Head", "Torso", "Left arm", "Right arm", "Left leg", "Right leg"]
    expect(anna.field("Aim at", page).locator("option")).to_have_text(usual)
    anna.fill({"Distance": 4, "Aim at": "left-arm"}, page)
    head = gm.head
    do_it.click()
    expect(page.locator(".outcome")).to_have_attribute("data-shows", str(head + 1))
    shot = gm.get(f"entries/{head + 1}")["command"]
    assert (shot["weapon"], shot["distance"], shot["part"]) == ("glock", 4, "left-arm")
    # The server's dice may have jammed the gun.
    gm.correct(undo=[head + 1])
    gm.do("leave-fight", character=foe["character"])
    expect(page.get_by_role("radio", name=foe["name"])).to_have_count(0)
    expect(do_it).to_have_count(0)

    gm.do("spawn", creature="dragon")
    dragon = next(sheet for sheet in gm.all("characters") if "dragon" in sheet["id"])
    gm.do("join-fight", characters=[dragon["id"]], dice={"initiative": [1]})
    for seat, wings in (anna, []), (browser(gm), ["Left wing", "Right wing"]):
        for name in ("Glock precise", dragon["name"]):
            seat.page.get_by_role("radio", name=name).check()
        expect(seat.field("Aim at", seat.page).locator("option")).to_have_text(usual + wings)

    # The GM's seat: a wing is no place to aim at on the next target, on the turn or in the whole form.
    gm.do("spawn", creature="hoodlum", id="rex", name="Rex")
    gm.do("join-fight", characters=["rex"], dice={"initiative": [1]})
    expect(seat.page.get_by_role("radio", name="Rex")).to_be_visible()
    seat.fill({"Aim at": "left-wing"}, seat.page)
    seat.press("Options and dice")
    part = seat.field("Part")
    expect(part.locator("option")).to_have_text(["—", *usual[1:], *wings])
    expect(part).to_have_value("left-wing")
    seat.fill({"Target": "rex"})
    expect(part.locator("option")).to_have_text(["—", *usual[1:]])
    expect(part).to_have_value("")
    seat.page.keyboard.press("Escape")
    seat.page.get_by_role("radio", name="Rex").check()
    expect(seat.field("Aim at", seat.page).locator("option")).to_have_text(usual)
    expect(seat.field("Aim at", seat.page)).to_have_value("")


def test_older_news_makes_way_for_a_result_but_a_warning_stays(server, browser):
    gm, player, hero = skirmish(server, "crazy-shirt")
    anna = browser(player, **SMALL)
    toasts = anna.page.locator("#toasts")
    anna.visit("Story")
    gm.do("damage", character=hero, amount=1, reason="A splinter")
    expect(toasts).to_contain_text("A splinter")
    anna.visit("Table")
    anna.say("2d1+40")
    expect(anna.page.locator(".outcome").first).to_contain_text("42")
    expect(toasts).to_be_empty(timeout=2_000)

    anna.open_form("roll")
    anna.unfold("Dice from the table")
    anna.fill({"Expression": "d20", "Roll dice": "3 4"})
    anna.submit()
    expect(anna.page.locator(".outcome").first).to_contain_text("1d20: 3")
    expect(toasts.locator(".warn")).to_contain_text("4")


def test_the_gm_starts_a_secret_timer_and_checks_what_a_player_sees(server, browser):
    table = server.create()
    table.invite("player", "anna").do("create-character", name="Mara")
    table.do("start-timer", name="Market day", days=10, repeat=True)
    gm = browser(table)
    gm.visit("Downtime")
    gm.press("Start a timer")
    gm.fill({"Name": "The tithe", "Days": 7, "Repeat": True, "Secret": True})
    expect(gm.dialog).to_contain_text("It fires at the end of day 7, and then every 7 days.")
    runs = gm.dialog.locator("fieldset[data-name=command]")
    gm.fill({"Command": "roll", "Expression": "2d6"}, runs)
    gm.submit()
    tithe = gm.page.locator(".timer", has_text="The tithe")
    expect(tithe).to_contain_text("Repeats every 7 days · Roll: expression 2d6")
    days = gm.page.locator(".calendar > li", has_text="The tithe").locator("> b")
    expect(days).to_have_text(["7", "14", "21", "28", "35"])

    gm.visit("Table")
    gm.press("See as a player")
    gm.press("anna")
    expect(gm.page.get_by_text("Seeing the table as anna")).to_be_visible()
    gm.wait_until_live()
    table.do("note", text="For my eyes", secret=True)
    table.do("note", text="For all")
    expect(gm.entry("For all")).to_be_visible()
    expect(gm.page.locator("#page")).not_to_contain_text("For my eyes")
    gm.visit("Downtime")
    expect(gm.page.locator(".timer")).to_have_count(1)
    expect(gm.page.locator("#page")).not_to_contain_text("The tithe")
    gm.page.get_by_role("link", name="Back to the GM's view").click()
    expect(tithe).to_be_visible()
