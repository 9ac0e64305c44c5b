"""axe-core finds nothing serious on any page or main dialog, in light or dark."""

import pytest
from playwright.sync_api import expect

from tests.api import ROOT
from tests.console.seats import PAGES, PHONE
from tests.skirmishes import skirmish

AXE = ROOT / "node_modules/axe-core/axe.min.js"
FORMS = (
    "create character",
    "move in",
    "buy",
    "learn",
    "attack",
    "advance time",
    "start timer",
    "define",
    "set options",
)

# Only colours differ between the themes, so the dark one is checked for contrast alone.
CHECK = """async () => {
  const faults = [];
  const within = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
  const colours = { runOnly: ["color-contrast", "link-in-text-block"] };
  for (const [theme, only] of [["light", {}], ["dark", colours]]) {
    document.documentElement.dataset.theme = theme;
    for (const animation of document.getAnimations()) animation.cancel();
    const { violations } = await axe.run(within, { ...only, resultTypes: ["violations"], preload: false });
    for (const { id, nodes } of violations)
      for (const { impact, html, failureSummary } of nodes)
        if (["serious", "critical"].includes(impact))
          faults.push(`${theme}, ${id}: ${html.slice(0, 200)} ${failureSummary}`);
  }
  return faults;
}"""


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed: run `make test` or `npm install`")
def test_axe_finds_no_serious_fault(server, browser):
    faults = []

    def check(seat, where):
        expect(seat.page.get_by_text("Loading…").or_(seat.page.get_by_text("Looking ahead…"))).to_have_count(
            0
        )
        if not seat.page.evaluate("'axe' in window"):
            seat.page.evaluate(AXE.read_text("utf-8"))
        faults.extend(f"{where}, {fault}" for fault in seat.page.evaluate(CHECK))

    def check_dialog(seat, where):
        expect(seat.dialog).to_be_visible()
        check(seat, where)
        seat.page.evaluate("document.querySelectorAll('dialog').forEach((node) => node.close())")

    table, player, hero = skirmish(server, "crazy-shirt")
    table.do("start-session")
    table.do("add-topic", kind="quest", name="The tug", text="Buy it back.", gm_text="It leaks.")
    table.do("start-timer", name="The raid", days=3, repeat=True, secret=True)
    table.do("create-character", name="Spy", npc=True, secret=True)
    foe = table.all("fights")[0]["targets"][0]["character"]
    table.do("damage", character=foe, part="head", amount=500, reason="A fall")
    note = table.do("note", text="The lights go out")
    table.correct(undo=[table.do("adjust-money", character=hero, cents=900, reason="A slip")["entry"]])
    player.post("disputes", {"entry": note["entry"], "reason": "They were on"})

    gm = browser(table)
    for page in PAGES:
        gm.visit(page)
        check(gm, page)
    for place in ("story/the-tug", f"party/{hero}"):
        gm.page.evaluate("(place) => (location.hash = `#/${place}`)", place)
        expect(gm.page.locator("#page")).to_contain_text("Buy it back" if "story" in place else "Torso")
        check(gm, place)
    gm.page.locator("button.sourced").first.click()
    check_dialog(gm, "why a number is so")
    gm.page.locator("#act").click()
    check_dialog(gm, "Act")
    for form in FORMS:
        gm.open_form(form)
        if form in ("create character", "attack", "advance time", "set options"):
            gm.unfold("More")
        check_dialog(gm, form)
    gm.visit("Table")
    gm.press("Undo", gm.open_entry("The lights go out"))
    expect(gm.dialog).to_contain_text("Before and after")
    check_dialog(gm, "a ruling")
    gm.page.goto("/")
    check(gm, "the front page")

    phone = browser(player, **PHONE)
    phone.say("d20")
    check(phone, "a turn on a phone")
    phone.press("More actions")
    check_dialog(phone, "all of a turn's actions")
    game, _, hero = skirmish(server, "custom")
    phone.join(f"/join#token={game.token}")
    for place in (f"party/{hero}", "rules"):
        phone.page.evaluate("(place) => (location.hash = `#/${place}`)", place)
        expect(phone.page.locator("#page .card").first).to_be_visible()
        check(phone, f"a game's {place}")
    for book in ("action2", "d20-house", "midwest-mancers", "cyber-d10"):
        game, _, hero = skirmish(server, book)
        game.do("damage", character=hero, amount=2, reason="A fall")
        phone.join(f"/join#token={game.token}")
        expect(phone.page.locator(".do-it")).to_be_visible()
        check(phone, f"a fight in {book}")
        phone.glance(hero).get_by_role("link").click()
        expect(phone.page.locator("button.sourced").first).to_be_visible()
        check(phone, f"a sheet in {book}")
        phone.open_form("create character")
        phone.press("Add to powers" if book == "action2" else "Add to weapons")
        check_dialog(phone, f"the builder in {book}")

    assert not faults, "\n".join(faults)
    # The check can fail: a button with no name is a critical fault.
    phone.page.evaluate("document.querySelector('main').prepend(document.createElement('button'))")
    check(phone, "a planted fault")
    assert any("button-name" in fault for fault in faults)
