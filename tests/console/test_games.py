"""A group's own game in the browser: each starter played, an empty game filled in, and the rules edited."""

import json
import re

from playwright.sync_api import expect

from tests.api import ADMIN_TOKEN, bearer
from tests.console.test_kit import NARROW


def seated(server, browser, starter, **sheet):
    """Ana's player at her sheet, on a phone."""
    table = server.create("custom", starter=starter)
    table.do("create-character", name="Ana", player="anna", **sheet)
    table.do("start-session")
    anna = browser(table.invite("player", "anna"), **NARROW)
    anna.glance("ana").get_by_role("link").click()
    return table, anna


def card(seat, title):
    return seat.page.locator("#page .card", has=seat.page.get_by_role("heading", name=title, exact=True))


def count(seat, name):
    return seat.page.locator(".stepper", has=seat.page.get_by_label(f"Raise {name}", exact=True)).locator(
        ".count:not(.unsent)"
    )


def perform(seat, action, *choices, **typed):
    if seat.page.locator(".legal").count():
        seat.page.get_by_role("radio", name=action).check()
        seat.press("Options and dice")
    else:
        seat.page.locator("button.action", has_text=action).first.click()
    for choice in choices:
        seat.dialog.get_by_role("radio", name=choice).check()
    if typed:
        seat.unfold("Dice from the table")
    labels = {"roll": "The roll", "amount": "Other dice"}
    seat.fill({labels[name]: value for name, value in typed.items()})
    seat.submit()
    return seat.page.locator(".result")


def undo(table, text):
    table.correct(undo=[next(e["entry"] for e in table.all("entries") if text in e["text"])])


def start_project(seat, name, button="Start a project"):
    seat.press(button)
    seat.dialog.get_by_role("radio", name=name).check()
    seat.submit()


def pass_a_month(table):
    table.do("end-session")
    table.do("advance-time", days=30)


def load(seat, button, content):
    seat.press(button)
    seat.field("File").set_input_files({"name": "saved", "mimeType": "text/plain", "buffer": content})


def test_fantasy(server, browser):
    table = server.create("custom", starter="fantasy")
    table.do("start-session")
    gm, anna = browser(table), browser(table.invite("player", "anna"), **NARROW)
    anna.press("New character")
    anna.fill({"Name": "Ana", "Class": "<b>Thief</b>", "Strength": 16, "Constitution": 14, "Lifestyle": 10})
    anna.page.keyboard.press("Escape")
    anna.press("New character")
    expect(anna.dialog.locator(".glance")).to_contain_text("10 / 10")
    anna.submit()
    expect(card(anna, "Character")).to_contain_text("<b>Thief</b>")
    assert anna.page.evaluate("document.documentElement.scrollWidth") == 360
    anna.press("Athletics +3")
    expect(anna.dialog).to_contain_text("Strength modifier + Athletics rank × Proficiency")
    anna.press("Check")
    anna.unfold("Dice from the table")
    anna.fill({"DC": 15, "The roll": 12})
    anna.submit()
    expect(anna.page.locator(".result")).to_contain_text("success")

    table.do("adjust-money", character="ana", cents=10_000, reason="A job")
    gm.press("Add creatures")
    gm.fill({"Creature": "wolf"})
    gm.submit()
    table.do("start-fight", characters=["ana", "wolf"], dice={"initiative": [20, 1]})
    anna.visit("Table")
    expect(anna.page.locator(".legal")).to_be_visible()
    result = perform(anna, "Melee attack", "Wolf", roll=8, amount=4)
    expect(result).to_contain_text("on Wolf: hit")
    for shown in (result, anna.page.get_by_role("button", name="End turn")):
        expect(shown).to_be_in_viewport(ratio=1)
    anna.press("End turn")
    expect(gm.page.locator(".fight h2")).to_contain_text("Wolf's turn")
    perform(gm, "Melee attack", "Ana", roll=15, amount=3)
    expect(result).to_contain_text("on Ana: hit")
    expect(anna.glance("ana")).to_contain_text("5 / 10")
    gm.press("Undo", gm.open_entry("on Ana: hit"))
    gm.rule()
    expect(anna.glance("ana")).to_contain_text("10 / 10")
    gm.press("End fight")
    gm.submit()

    anna.glance("ana").get_by_role("link").click()
    start_project(anna, "Brew potion")
    gm.press("End session")
    gm.submit()
    gm.press("Pass time")
    gm.fill({"Days": 30})
    gm.press("Advance to day 31")
    expect(count(anna, "Healing potion")).to_have_text("1")
    # Of 100 gp, thirty days cost 1 gp each, and five days of brewing 5 gp each.
    expect(anna.page.locator("b.purse")).to_have_text("45 gp")


def test_horror(server, browser):
    table, anna = seated(server, browser, "horror", numbers={"will": 60})
    perform(anna, "Sanity test", roll=90, amount=5)
    expect(count(anna, "Sanity")).to_have_text("55 / 99")
    expect(card(anna, "Conditions")).to_contain_text("Unhinged")
    table.do("spawn", creature="cultist")
    gm = browser(table)
    gm.press("Take an action")
    gm.fill({"Who": "cultist"})
    perform(gm, "Attack", "Brawl", "Ana", roll=30, amount=3)
    expect(count(anna, "Hit points")).to_have_text("7 / 10")
    undo(table, "on Ana: hit")
    expect(count(anna, "Hit points")).to_have_text("10 / 10")

    for _ in range(2):
        anna.press("Lower Hit points")
    expect(count(anna, "Hit points")).to_have_text("8 / 10")
    table.do("adjust-money", character="ana", cents=3_000, reason="Wages")
    start_project(anna, "Therapy")
    pass_a_month(table)
    expect(card(anna, "Projects")).to_contain_text("10 / 30")
    expect(anna.page.get_by_label("Raise Therapy")).to_have_count(0)
    expect(count(anna, "Hit points")).to_have_text("10 / 10")


def test_heist(server, browser):
    table, anna = seated(server, browser, "heist", numbers={"sneak": 2})
    gm = browser(table)
    expect(perform(anna, "Act", "Sneak (2)", roll="2 5")).to_contain_text("success at a cost")
    perform(anna, "Push")
    expect(count(anna, "Stress")).to_have_text("2 / 9")
    gm.visit("Downtime")
    start_project(gm, "Alarm", "Start a clock")
    gm.press("Raise Alarm")
    expect(count(gm, "Alarm")).to_have_text("1 / 6")
    anna.press("0 / 4", card(anna, "State").locator(".gauge", has_text="Harm"))
    anna.fill({"Gain": 2, "Because": "A crossbow"})
    anna.submit()
    expect(card(anna, "Conditions")).to_contain_text("Hurt")
    undo(table, "A crossbow")
    expect(count(anna, "Harm")).to_have_text("0 / 4")

    gm.visit("Table")
    gm.press("Take an action")
    perform(gm, "Finish the job")
    expect(count(anna, "Heat")).to_have_text("2 / 9")
    start_project(anna, "Lie low")
    pass_a_month(table)
    expect(count(anna, "Heat")).to_have_text("0 / 9")


def test_moves(server, browser):
    table, anna = seated(server, browser, "moves", numbers={"bold": 1})
    table.do("spawn", creature="ruffian")
    table.do("adjust-money", character="ana", cents=12, reason="A job")
    anna.press("Add or buy")
    anna.press("Leathers 10 coin")
    anna.press("Buy for 10 coin")
    anna.press("Leathers", card(anna, "Things"))
    anna.press("Equip")
    expect(card(anna, "Gear")).to_contain_text("Armour 1")
    expect(perform(anna, "Trade blows", "Ruffian", roll="3 3")).to_contain_text("weak hit")
    expect(count(anna, "Harm")).to_have_text("1 / 6")
    undo(table, "weak hit")
    expect(count(anna, "Harm")).to_have_text("0 / 6")

    perform(anna, "Trade blows", "Ruffian", roll="1 1")
    expect(count(anna, "Harm")).to_have_text("1 / 6")
    start_project(anna, "Heal up")
    pass_a_month(table)
    expect(count(anna, "Harm")).to_have_text("0 / 6")
    expect(count(anna, "Experience")).to_have_text("1 / 5")


def test_an_empty_game_is_filled_in_by_naming(server, browser):
    gm = browser()
    gm.page.goto("/")
    gm.fill({"Admin token": ADMIN_TOKEN}, gm.front)
    gm.press("Unlock")
    gm.fill({"Name": "Lantern Road", "Your own game": True}, gm.page.locator("#create"))
    expect(gm.page.get_by_role("radio", name=re.compile("^Blank No rules"))).to_be_checked()
    expect(gm.page.get_by_role("radio", name=re.compile("^Heist Roll a pool"))).to_be_visible()
    gm.press("Create campaign")
    gm.press("New character")
    gm.fill({"Name": "Ana"})
    gm.submit()
    for button, typed in (
        ("A number", {"Name": "Grit", "Value": 3}),
        ("A pool", {"Name": "Luck", "Maximum": 4}),
        ("A pool", {"Name": "Сила", "Maximum": 6, "Put it on every sheet": True}),
        ("Add or buy", {"Thing": "Ana's rope", "How many": 2}),
        ("Add a condition", {"Condition": "Soaked", "For how long": 2}),
    ):
        gm.press(button)
        gm.fill(typed)
        gm.submit()
    gm.press("Lower Luck")
    gm.press("Raise Ana's rope")
    expect(count(gm, "Luck")).to_have_text("3 / 4")
    expect(count(gm, "Ana's rope")).to_have_text("3")
    expect(count(gm, "Сила")).to_have_text("6 / 6")
    expect(card(gm, "Numbers")).to_contain_text("Grit 3")
    gm.press("End Soaked")
    expect(card(gm, "Conditions")).to_contain_text("None.")
    gm.visit("Table")
    expect(gm.entry("The GM defines the pool “Сила”")).to_be_visible()


def test_the_gm_writes_rules_overrules_them_and_shares_them(server, browser):
    table, anna = seated(server, browser, "blank")
    gm = browser(table)
    gm.visit("Rules")
    gm.press("Add a number")
    gm.fill({"Name": "Strength", "Starts at": 16})
    gm.submit()
    gm.press("Add a number")
    gm.fill({"Name": "Might", "Or is worked out as": "(@strenth - 10) / 2"})
    gm.press("Save")
    expect(gm.dialog.locator("[data-name=is] + .refusal")).to_contain_text("Did you mean @strength?")
    gm.field("Or is worked out as").fill("@str")
    gm.press("Strength")
    gm.page.keyboard.type("/ 2 - 5")
    table.do("note", text="A live update")
    expect(gm.dialog).to_contain_text("For Ana: 3")
    gm.submit()
    gm.press("Pools")
    gm.press("Add a pool")
    gm.fill({"Name": "Health", "At most": "8 + @might"})
    gm.submit()
    gm.press("Actions")
    gm.press("Add an action")
    gm.fill({"Name": "Strike", "Roll": "1d20 + @might"})
    gm.press("+ Add an outcome")
    gm.fill({"Outcome": "Hit", "When": "@total >= 10"})
    gm.press("+ Add a step", gm.dialog.locator("[data-name=outcomes]"))
    gm.fill({"To whom": "target", "Which": "health", "By": "-1d8"})
    gm.submit()
    perform(anna, "Strike", "Ana", roll=7, amount=4)
    expect(count(anna, "Health")).to_have_text("7 / 11")

    gm.press("Numbers")
    gm.press("Strength")
    gm.press("Remove")
    gm.press("Remove it")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("of the number “Might”")
    for _ in range(2):
        gm.press("Close")
    load(gm, "Load a spreadsheet", b"Name;Price\r\nLantern, hooded;$5\r\n")
    gm.submit()
    shared = gm.download("Download the game").read_bytes()

    gm.visit("Party")
    load(gm, "Load a party", b"Name,Strength,Health\nBo,12,2/9\n")
    gm.submit()
    expect(gm.glance("bo")).to_contain_text("2 / 9")
    gm.glance("ana").get_by_role("link").click()
    gm.press("Might 3")
    gm.fill({"Overrule it with": 5})
    gm.submit()
    expect(count(anna, "Health")).to_have_text("9 / 13")
    gm.press("Might 5*")
    gm.press("Back to automatic")
    expect(count(anna, "Health")).to_have_text("7 / 11")
    table.do("set-options", options={"players-mark": False})
    expect(anna.page.get_by_label("Raise Health")).to_have_count(0)

    other = browser(copy := server.create("custom"))
    other.visit("Rules")
    load(other, "Load a game", shared)
    other.submit()
    assert copy.request("GET", "game.toml").content.count(b'name = "Lantern, hooded"') == 1
    expect(card(other, "Numbers")).to_contain_text("Strength / 2 - 5")


READ_BACK = """async (game) => {
  const { KINDS } = await consoleModule("game/editor/kinds.js");
  const { record } = await consoleModule("game/editor/parts.js");
  const scope = { subject: { id: () => {}, name: () => "", changes: new EventTarget() }, given: () => [] };
  const read = (kind, entry) => {
    const own = Object.fromEntries(KINDS[kind].has.map((key) => [key, entry[key]]));
    return { ...own, ...record(...KINDS[kind].fields(entry, scope)).get() };
  };
  const each = (all, make) => Object.fromEntries(Object.entries(all).map(([k, v]) => [k, make(k, v)]));
  return JSON.stringify(each(game, (kind, entries) => each(entries, (_, entry) => read(kind, entry))));
}"""


def test_the_forms_hold_all_that_the_starters_say(server, browser):
    def said(table):
        """A step can name the target in two ways."""
        text = table.request("GET", "game.toml").text
        return re.sub(r'change = "target\.([^}]*)}', r'change = "\1, on = "target"}', text)

    gm = browser(server.create("custom"))
    # Hundreds of formulas would each be tried, a moment after their fields are made.
    gm.page.evaluate("window.setTimeout = () => {}; null")
    for starter in ("fantasy", "horror", "heist", "moves"):
        table = server.create("custom", starter=starter)
        game = server.client.get(f"/console/campaigns/{table.id}/homebrew", headers=bearer(table.token))
        before = said(table)
        table.do("define", entries=json.loads(gm.page.evaluate(READ_BACK, game.json()["catalogues"])))
        assert said(table) == before


def test_names_as_people_type_them(server, browser):
    table, anna = seated(server, browser, "fantasy")
    gm = browser(table)
    anna.press("Add or buy")
    for typed, offered in (("Potion of healing", "Healing potion 50 gp"), ("torches", "Torch 1 cp")):
        anna.fill({"Thing": typed})
        expect(anna.dialog.locator(".offers button")).to_have_text([offered])
    anna.fill({"Thing": "Widow's Amulet"})
    expect(anna.dialog.get_by_text("It will be written “Widows amulet”.")).to_be_visible()
    anna.submit()
    expect(count(anna, "Widows amulet")).to_have_text("1")

    table.do("mark", character="ana", item="healing-lotion", by=1, force="It is new")
    expect(gm.entry("overrules")).to_contain_text("There is no item ‘healing lotion’.” (It is new)")
    expect(gm.entry("79 numbers, 16 pools")).to_contain_text("Secret: The GM defines 2 creatures")
    gm.visit("Party")
    load(gm, "Load a party", b"Name,AC\nBo,16\n")
    gm.press("Load")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("Did you mean “armour class”? To add")


def test_a_number_of_one_sheet_becomes_part_of_the_game(server, browser):
    table = server.create("custom")
    table.do("create-character", name="Ana", numbers={"grit": 3})
    gm = browser(table)
    gm.visit("Rules")
    gm.press("Add a number")
    gm.fill({"Name": "Nerve", "Or is worked out as": "@grit + 1"})
    expect(gm.dialog).to_contain_text("Grit is on Ana's sheet, but not yet in the game. First add a number")
    gm.fill({"Name": "Grit", "Or is worked out as": ""})
    gm.submit()
    gm.press("Add a number")
    gm.fill({"Name": "Nerve", "Or is worked out as": "@grit + 1"})
    expect(gm.dialog).to_contain_text("For Ana: 4")


def test_the_editor_keeps_and_changes_the_label_of_what_an_action_asks(server, browser):
    table = server.create("custom", starter="fantasy")
    gm = browser(table)
    gm.visit("Rules")
    gm.press("Actions")
    gm.press("Spell attack")
    dice, sides = (gm.dialog.get_by_label("Shown as").nth(place) for place in (0, 1))
    expect(sides).to_have_value("Sides each")
    dice.fill("How many dice")
    gm.submit()
    action = table.get("present/define", of="action,spell-attack")["values"]["entries"]["action"]
    assert action["spell-attack"]["asks"] == {"damage-dice": 1, "damage-die": 10}
    assert action["spell-attack"]["asked_as"] == {"damage-dice": "How many dice", "damage-die": "Sides each"}
