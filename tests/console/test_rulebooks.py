"""The console knows no rulebook, so each is played through the same forms."""

import re

import pytest
from playwright.sync_api import expect

from domain.rulesets.registry import RULESETS
from tests.api import script
from tests.console.seats import PHONE

RECORDED = {id: "dockside" if id == "crazy-shirt" else id for id in RULESETS}


def send(member, command):
    return member.do(command["type"], **command)


def test_a_gm_and_a_player_fight(server, browser):
    """A turn in each of the others is in test_my_turn.py."""
    first, *commands = script("midwest-mancers")
    table = server.create(**first)
    player = table.invite("player", "anna")
    hero, _, foe = [command for command in commands if command["type"] == "create-character"][:3]
    send(table, hero | {"player": "anna"})
    send(table, foe)
    gm, anna = browser(table), browser(player, **PHONE)

    gm.press("Start a fight")
    gm.fill({foe["name"]: True})
    gm.submit()
    turn = gm.page.locator(".fight h2")
    if foe["name"] in turn.inner_text():
        gm.press("End turn")
    anna.page.get_by_role("button", name=f"→ {foe['name']}").click()
    expect(anna.page.locator(".outcome").first).to_contain_text(foe["name"])
    entry = table.get(f"entries/{table.head}")
    assert (entry["by"], entry["command"]["type"], entry["command"]["target"]) == (
        "anna",
        "attack",
        foe["id"],
    )
    expect(gm.page.locator(f"[data-entry='{entry['entry']}']")).to_contain_text(entry["text"])
    before = turn.inner_text()
    anna.press("End turn")
    expect(turn).not_to_have_text(before)

    expect(gm.glance(foe["id"]).get_by_role("progressbar").first).to_be_visible()
    expect(anna.glance(foe["id"])).to_have_text(
        f"{foe['name']}NPC" if table.sheet(foe["id"])["alive"] else f"{foe['name']}deadNPC"
    )
    gm.press("End fight")
    gm.submit()
    expect(anna.page.locator(".fight")).to_have_count(0)
    anna.glance(hero["id"]).get_by_role("link").click()
    expect(anna.page.get_by_role("img", name=re.compile("^(?!Money|Reputation).*: from"))).to_be_visible()


READ_BACK = """async (commands) => {
  const { commandFields } = await consoleModule("forms/command.js");
  return commands.map((command) => commandFields(command).get());
}"""

MISSING_FIELDS = """async () => {
  const { commandFields } = await consoleModule("forms/command.js");
  const { store } = await consoleModule("store.js");
  return Object.fromEntries(Object.entries(store.book.commands).map(([type, schema]) => {
    const { node } = commandFields({ type });
    const asked = Object.keys(schema.properties)
      .filter((name) => schema.properties[name]["x-control"] !== "none");
    const wanted = [...asked, ...Object.keys(schema["x-dice"])];
    const missing = wanted.filter((name) => !node.querySelector(`[data-name="${name}"]`));
    // The server fills `spellings` in, from the names as they are typed, and the dice give `dice_each`.
    return [type, missing.filter((name) => !["type", "dice", "spellings", "dice_each"].includes(name))];
  }));
}"""


AS_THE_FORMS_SHOW_THEM = """async (commands) => {
  const { commandFields } = await consoleModule("forms/command.js");
  return commands.map((command) => commandFields(command, { isPresent: true }).get());
}"""


def check_that_forms_hold_all_present_values(ruleset, table, gm):
    living = [sheet["id"] for sheet in table.all("characters") if sheet["alive"] and not sheet["retired"]]
    asked = [
        {"type": tag, "character": id}
        for tag, kind in RULESETS[ruleset].vocabulary.sendable.items()
        if kind.subject == ("character",)
        for id in living[:2]
    ]

    def present(command):
        return table.get(f"present/{command['type']}", of=command["character"])

    before = [present(command) for command in asked]
    filled = [command | found["values"] for command, found in zip(asked, before, strict=True)]
    shown = gm.page.evaluate(AS_THE_FORMS_SHOW_THEM, filled)
    for command, found in zip(shown, before, strict=True):
        if found["whole"]:
            table.post("entries", found["blanks"] | command)
        elif filled_in := {name for name, value in found["values"].items() if value}:
            assert filled_in <= command.keys()
            table.do(command["type"], **command)
        assert present(command)["values"] == found["values"]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_command_has_a_form_that_gives_back_what_it_was_handed(ruleset, server, browser):
    table = server.play(RECORDED[ruleset])
    gm = browser(table)
    assert gm.page.evaluate(MISSING_FIELDS) == {type: [] for type in RULESETS[ruleset].vocabulary.sendable}

    # What an amendment relies on: a campaign that is played from its own forms is the same campaign.
    stored = [entry["command"] for entry in table.all("entries")[1:]]
    read = gm.page.evaluate(READ_BACK, stored)
    copy = server.create(**script(RECORDED[ruleset])[0])
    assert [send(copy, command)["command"] for command in read] == stored
    check_that_forms_hold_all_present_values(ruleset, table, gm)
