"""Campaigns on their way in and out: forks, exports, imports, TOML files and webhooks."""

import json

import pytest
from playwright.sync_api import expect
from standardwebhooks import Webhook

from tests.api import ADMIN_TOKEN, bearer
from tests.receiver import Receiver, eventually


def choose(seat, label, content):
    seat.page.get_by_label(label).set_input_files(
        {"name": "file", "mimeType": "text/plain", "buffer": content}
    )


def test_a_campaign_is_forked_exported_and_imported(server, browser):
    table = server.create(name="Dockside")
    table.do("note", text="Before the storm")
    table.do("note", text="After the storm")
    gm = browser(table)
    gm.visit("Campaign")
    export = gm.download("Export").read_bytes()
    gm.visit("Table")
    gm.press("Fork here", gm.open_entry("Before the storm"))
    gm.press("Fork the campaign")
    expect(gm.page.get_by_role("heading", level=1)).to_have_text("Dockside (what if)")
    expect(gm.entry("Before the storm")).to_be_visible()
    expect(gm.entry("After the storm")).to_have_count(0)

    gm.page.goto("/")
    gm.page.get_by_label("Admin token").fill(ADMIN_TOKEN)
    gm.press("Unlock")
    expect(gm.page.get_by_label("from an export")).to_be_visible()
    gm.page.wait_for_load_state()
    choose(gm, "from an export", export.replace(b'"day":1', b'"day":2'))
    gm.press("Import")
    expect(gm.page.get_by_role("alert")).to_contain_text("ntry 1")
    choose(gm, "from an export", export)
    gm.press("Import")
    expect(gm.entry("After the storm")).to_be_visible()
    assert table.id not in gm.page.url


def test_a_toml_file_is_mended_where_it_was_refused(server, browser):
    table = server.create()
    gm = browser(table)
    gm.visit("Campaign")
    gm.press("Load a homebrew file")
    choose(gm, "A TOML file", "[trait.café]".encode("utf-16"))
    expect(gm.dialog.get_by_role("alert")).to_contain_text("UTF-8")
    choose(gm, "A TOML file", b"\xef\xbb\xbf[trait.sea-legs]\r\npoints = -5\r\nadds = { dex = 3\r\n")
    text = gm.field("Or type it here")
    expect(text).not_to_be_empty()
    gm.press("Load")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("line 3")
    text.fill(text.input_value().rstrip() + " }")
    gm.submit()

    gm.visit("Party")
    gm.press("Load a party")
    choose(gm, "A TOML file", '[[veteran]]\nname = "Zoë"\nmoney_cents = 123_456'.encode())
    expect(gm.field("Or type it here")).not_to_be_empty()
    gm.submit()
    expect(gm.page.locator(".glance", has_text="Zoë")).to_contain_text("$1,234.56")
    gm.press("New character")
    expect(gm.dialog.get_by_label("Sea legs")).to_have_count(1)


@pytest.fixture
def hooked(server):
    table = server.create()
    with Receiver() as receiver:
        yield table, receiver
        # Nothing may go on calling a port that is no longer ours.
        for webhook in table.all("webhooks"):
            table.request("DELETE", f"webhooks/{webhook['id']}")


def test_a_bot_is_given_an_address_a_token_and_its_members(server, browser):
    table = server.create()
    table.invite("player", "anna")
    gm = browser(table)
    gm.visit("Campaign")
    gm.press("Invite someone")
    gm.fill({"Name": "dice-bot", "Role": "bot"})
    gm.submit()
    address, token = gm.field("Address").input_value(), gm.field("Token").input_value()
    gm.press("Close")
    gm.press("Members")
    gm.fill({"anna": True})
    gm.submit()
    assert server.client.get(address, params={"as": "anna"}, headers=bearer(token)).json()["member"] == "anna"


def test_a_webhook_is_added_mended_and_removed(hooked, browser):
    table, receiver = hooked
    table.do("note", text="The tide is out")
    gm = browser(table)
    gm.visit("Campaign")
    receiver.answers.append((410, {}))
    gm.press("Add a webhook")
    gm.unfold("More")
    gm.fill({"URL": f"{receiver.url}/hook", "Format": "json", "Start after entry": 1})
    gm.submit()
    secret = gm.field("Signing secret").input_value()
    gm.press("Close")
    row = gm.page.locator(".webhook")
    expect(row).to_contain_text("paused")
    gm.press("Failures")
    expect(gm.dialog.get_by_role("row", name="#2")).to_contain_text("410")
    gm.press("Close")
    gm.press("Resume")
    eventually(lambda: receiver.entries == [2, 2])
    assert Webhook(secret).verify(receiver.posts[1].body, receiver.posts[1].headers)["data"]["entry"] == 2

    gm.press("New secret")
    gm.submit()
    secret = gm.field("Signing secret").input_value()
    gm.press("Close")
    gm.press("Send again")
    gm.fill({"Entries": "#1"})
    gm.submit()
    eventually(lambda: receiver.entries == [2, 2, 1])
    assert Webhook(secret).verify(receiver.posts[2].body, receiver.posts[2].headers)["data"]["entry"] == 1

    gm.press("Change")
    gm.fill({"Format": ""})
    gm.submit()
    table.do("note", text="The tide is in")
    eventually(lambda: "The tide is in" in json.dumps(receiver.posts[-1].json))
    assert "allowed_mentions" in receiver.posts[-1].json
    gm.press("Remove")
    gm.submit()
    expect(row).to_have_count(0)
