"""The Story page, naming topics in the quick box, and catching up."""

import pytest
from playwright.sync_api import expect

from tests.console.seats import PHONE


@pytest.fixture
def table(server):
    gm = server.create(options={"reputation-visible": True, "calendar": {"start": "1987-01-05"}})
    gm.do("create-character", name="Mara", player="anna")
    gm.do("add-topic", kind="person", name="Mother Vesna", text="Keeps the Bell", gm_text="A spy")
    return gm


def link(seat, name):
    return seat.page.locator("#page").get_by_role("link", name=name)


def test_open_quests_the_last_meeting_and_a_standing_are_two_clicks_away(table, browser):
    table.do("add-topic", kind="quest", name="Buy the tug")
    table.do("add-topic", kind="quest", name="Find Finch", status="done")
    for reason, amount in (("Held the line", 3), ("Crossed it", -5)):
        table.do("note", text=f"Tea, after: {reason}", about=["mother-vesna"])
        table.do("change-reputation", characters=["mara"], amount=amount, reason=reason, organisation="union")
        table.do("advance-time", days=10)
    table.do("update-topic", topic="mother-vesna", status="missing")
    anna = browser(table.invite("player", "anna"), **PHONE)
    anna.visit("Story")
    expect(anna.page.locator(".card", has_text="Open quests").get_by_role("link")).to_have_text(
        ["Buy the tug"]
    )
    link(anna, "Mother Vesna").click()
    expect(anna.page.get_by_text("Last came up")).to_have_text("Last came up: 15 January 1987 (10 days ago)")
    expect(anna.page.locator("#page")).not_to_contain_text("A spy")
    anna.visit("Story")
    link(anna, "Union").click()
    expect(anna.page.get_by_role("img", name="Standing: from 0 to −2")).to_be_visible()
    expect(anna.page.locator(".reasons > li")).to_contain_text(["−5Crossed it", "+3Held the line"])


def test_the_gm_adds_and_edits_a_topic_and_names_it_in_the_quick_box(table, browser):
    gm = browser(table)
    gm.visit("Story")
    gm.press("+ Quest")
    gm.fill({"Name": "Buy the tug", "For the GM alone": "It is rotten"})
    gm.submit()
    link(gm, "Buy the tug").click()
    gm.press("Edit")
    gm.fill({"Text": "Before February"})
    gm.submit()
    gm.press("Mark as done")
    expect(gm.page.locator("h2.name")).to_contain_text("done")
    quest = table.get("topics/buy-the-tug")
    assert (quest["text"], quest["gm_text"]) == ("Before February", "It is rotten")

    gm.visit("Table")
    box, offered = gm.page.get_by_label("Roll or note"), gm.page.get_by_role("listbox").get_by_role("option")
    gm.page.get_by_role("combobox", name="Who rolls").select_option("mara")
    box.press_sequentially("1d20+@m")
    expect(offered).to_have_count(0)
    gm.say("1d20+@str # for @Mother Vesna")
    box.press_sequentially("@m")
    expect(offered).to_have_text(["Mara character", "Mother Vesna person"])
    box.press("Enter")
    box.press_sequentially("meets @ves")
    offered.click()
    box.press_sequentially("@ noon")
    gm.press("Note")
    expect(box).to_have_value("")
    roll, note = (entry["command"] for entry in table.all("entries")[-2:])
    assert (roll["type"], roll["note"], roll["about"]) == ("roll", "for Mother Vesna", ["mother-vesna"])
    assert (note["text"], note["about"]) == ("Mara meets Mother Vesna @ noon", ["mara", "mother-vesna"])


def test_the_defeated_leave_the_party_and_the_pickers(table, browser):
    table.do("create-character", name="Finch", npc=True)
    table.do("damage", character="finch", part="head", amount=500, reason="A crane")
    gm = browser(table)
    gm.visit("Party")
    expect(gm.page.locator(".glance h3")).to_have_text(["Mara"])
    gm.open_form("attack")
    target = gm.field("Target")
    expect(target).to_contain_text("Find another…")
    expect(target).not_to_contain_text("Finch")
    gm.press("Close")
    gm.open_form("take item")
    gm.field("Character").select_option(label="Find another…")
    gm.page.keyboard.type("finch")
    gm.dialog.locator(".found").get_by_text("Finch").click()
    expect(gm.field("Character")).to_contain_text("Finch (dead)")


def test_what_a_player_missed_waits_on_any_device_until_they_have_caught_up(table, browser):
    member = table.invite("player", "anna")
    desk = browser()
    with desk.page.expect_response("**/bookmark"):
        desk.join(f"/join#token={member.token}")
    desk.page.close()
    table.do("damage", character="mara", part="torso", amount=5, reason="A cosh")
    for number in range(35):
        table.do("note", text=f"Talk {number}")
    phone = browser(member, **PHONE)
    missed = phone.page.locator(".absence")
    for _ in range(2):
        expect(missed.locator("li").first).to_contain_text("Mara takes 5 damage to the torso (A cosh)")
        expect(missed).to_be_in_viewport()
        phone.page.reload()
    phone.press("Caught up")
    expect(missed).to_have_count(0)
    assert member.get("absence")["after"] == table.head


def test_telling_the_players_shows_first_what_they_will_read(table, browser):
    table.do("update-topic", topic="mother-vesna", text="Has fled the Bell", secret=True)
    anna, gm = table.invite("player", "anna"), browser(table)
    gm.visit("Story")
    link(gm, "Mother Vesna").click()
    gm.press("Tell the players")
    expect(gm.dialog.locator(".notice")).to_have_text("Description: Has fled the Bell")
    assert anna.get("topics/mother-vesna")["text"] == "Keeps the Bell"
    gm.submit()
    assert anna.get("topics/mother-vesna")["text"] == "Has fled the Bell"
