"""Lost answers, and ticks that must not be lost."""

from playwright.sync_api import expect

from tests.console.seats import PHONE


def lose_the_answer(seat, route="entries"):
    def lose(asked):
        asked.fetch()
        asked.abort()

    seat.page.route(f"**/{route}", lose, times=1)


def unreachable(seat):
    expect(seat.page.get_by_text("cannot be reached")).to_be_visible()


def commands(table):
    return [entry["command"]["type"] for entry in table.all("entries")[1:]]


def test_only_a_retry_repeats_a_key(server, browser):
    table = server.create()
    gm = browser(table)
    box = gm.page.get_by_label("Roll or note")

    def lose_a_roll():
        lose_the_answer(gm)
        box.fill("d20")
        gm.press("Roll")
        unreachable(gm)

    lose_a_roll()
    gm.say("A note")
    gm.say("d20")
    assert commands(table) == ["roll", "note", "roll"]

    lose_a_roll()
    box.fill("")
    gm.say("d20")
    assert commands(table)[3:] == ["roll", "roll"]

    lose_a_roll()
    expect(gm.page.locator("[data-entry='7']")).to_be_visible()
    gm.press("Roll")
    expect(gm.page.locator("#toasts")).to_contain_text("gone through already, as #7")
    assert table.head == 7

    lose_a_roll()
    gm.press("Start session")
    gm.submit()
    gm.press("Roll")
    expect(box).to_have_value("")
    assert commands(table)[6:] == ["roll", "start-session", "roll"]


def test_a_turn_ends_after_the_answer_to_an_earlier_end_was_lost(server, browser):
    table = server.create()
    for name in ("Mara", "Bruno"):
        table.do("create-character", name=name)
    table.do("start-fight", characters=["mara", "bruno"], dice={"initiative": [20, 1]})
    gm = browser(table)
    turn = gm.page.locator(".fight h2")
    lose_the_answer(gm)
    gm.press("End turn")
    expect(turn).to_have_text("Round 1 · Bruno's turn")
    table.do("end-turn")
    expect(turn).to_have_text("Round 2 · Mara's turn")
    gm.press("End turn")
    expect(turn).to_have_text("Round 2 · Bruno's turn")


def test_a_file_that_is_sent_again_is_loaded_once(server, browser):
    table = server.create()
    gm = browser(table)
    gm.visit("Party")
    gm.press("Load a party")
    # An iPhone greys out files by the extensions in `accept`.
    assert gm.dialog.get_by_label("A TOML file").get_attribute("accept") is None
    gm.fill({"Or type it here": '[[veteran]]\nname = "Mara"'})
    lose_the_answer(gm, "veterans")
    gm.press("Load")
    unreachable(gm)
    gm.press("Load")
    expect(gm.dialog).to_have_count(0)
    assert commands(table) == ["move-in-party"]


def test_the_secret_tick_stays_until_it_is_taken_off(server, browser):
    table = server.create()
    anna = browser(table.invite("player", "anna"), **PHONE)
    tick = anna.page.get_by_label("Secret", exact=True)
    tick.check()
    anna.visit("Party")
    anna.visit("Table")
    anna.say("d20")
    anna.page.reload()
    anna.say("d20")
    tick.uncheck()
    anna.page.reload()
    anna.say("d20")
    assert [entry["secret"] for entry in table.all("entries")[1:]] == [True, True, False]


def test_a_taken_name_is_invited_only_on_purpose_and_once(server, browser):
    table = server.create()
    table.invite("player", "anna")
    gm = browser(table)

    def links():
        return [token["name"] for token in table.all("tokens")].count("anna")

    gm.press("Invite someone")
    gm.fill({"Name": "Anna"})
    gm.press("Make the link")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("their secrets")
    assert links() == 1
    lose_the_answer(gm, "tokens")
    gm.press("This is the same person")
    unreachable(gm)
    gm.press("This is the same person")
    expect(gm.dialog).to_contain_text("Invitation for anna")
    assert links() == 2
