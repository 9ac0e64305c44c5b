"""A home network, a rate limit, and a server that is away."""

import re

import pytest
import segno
from litestar.testing import TestClient
from playwright.sync_api import expect

from service.server.app import create_app
from service.storage.errors import Unavailable
from tests.api import ADMIN_TOKEN, serving
from tests.console.seats import HOME_NETWORK, PHONE
from tests.postgres import free_port

AWAY = {"status": 503, "headers": {"Retry-After": "1"}, "json": {"status": 503, "detail": "Away."}}


def test_a_phone_joins_over_plain_http_by_the_qr_code(tmp_path, browser):
    port = free_port()
    root = f"http://{HOME_NETWORK}:{port}"
    arguments = ["--lan", "--host", "127.0.0.1", "--public-url", root]
    with serving(str(tmp_path / "db"), *arguments, admin_token="", port=port) as server:
        gm, anna = browser(root=root), browser(root=root, **PHONE)
        gm.page.goto(next(line for line in server.process.stdout if "/join#" in line).strip())
        expect(gm.page.locator("#options input").first).to_be_attached()
        assert gm.page.evaluate("isSecureContext") is False
        gm.page.get_by_label("Name", exact=True).fill("At home")
        gm.press("Create campaign")
        gm.press("Invite someone")
        gm.fill({"Name": "anna"})
        gm.submit()
        link = gm.field("Invitation link").input_value()
        assert link.startswith(f"{root}/join#")
        expect(gm.dialog).not_to_contain_text("only on this computer")
        drawn = re.findall(r"M(\d+) (\d+)", gm.dialog.locator(".qr path").get_attribute("d"))
        code = segno.make_qr(link, error="m").matrix_iter(border=4)
        assert [(int(x), int(y)) for x, y in drawn] == [
            (x, y) for y, row in enumerate(code) for x, dark in enumerate(row) if dark
        ]
        gm.press("Copy")
        gm.press("Close")
        gm.page.get_by_label("Roll or note").press("Control+V")
        expect(gm.page.get_by_label("Roll or note")).to_have_value(link)

        anna.join(link)
        anna.say("Hello from the sofa")
        expect(gm.entry("Hello from the sofa")).to_contain_text("anna")
        anna.page.reload()
        expect(anna.entry("Hello from the sofa")).to_be_visible()


def test_a_rate_limit_is_shown_and_waited_out(tmp_path, browser):
    with serving(str(tmp_path / "db"), "--rate-limit", "240") as server:
        table = server.create()
        table.do("create-character", name="Mara", player="anna")
        player = table.invite("player", "anna")
        anna = browser(player, str(server.client.base_url))
        dollars = table.sheet("mara")["money_cents"] // 100
        anna.page.evaluate("addEventListener('waiting', () => (window.waited = true))")
        while not anna.page.evaluate("window.waited"):
            while player.request("GET", "").status_code != 429:
                pass
            table.do("adjust-money", character="mara", cents=100, reason="A tip")
            dollars += 1
        anna.say("Still here")
        expect(anna.glance("mara").locator(".purse")).to_have_text(f"${dollars}")
        anna.wait_until_live()
        expect(anna.page.locator(".refusal, .toast.bad")).to_have_count(0)


def test_while_the_server_is_away_a_page_waits_and_a_command_lands_once(server, browser):
    table = server.create()
    gm = browser(table)
    gm.page.route("**/v1/campaigns/**", lambda route: route.fulfill(**AWAY))
    gm.page.reload()
    expect(gm.page.locator("#connection")).to_contain_text("The server is busy")
    gm.page.unroute("**/v1/campaigns/**")
    gm.wait_until_live()

    def lose_the_answer(route):
        route.fetch()
        route.fulfill(**AWAY)

    gm.page.route("**/entries", lose_the_answer, times=1)
    gm.page.get_by_label("Roll or note").fill("d20")
    gm.press("Roll")
    expect(gm.page.get_by_role("alert")).to_contain_text("away for a moment")
    assert table.head == 2
    gm.press("Roll")
    expect(gm.page.get_by_label("Roll or note")).to_have_value("")
    assert table.head == 2


def test_a_page_says_that_the_database_is_away_and_tries_again(tmp_path, monkeypatch, browser):
    def away(*arguments):
        raise Unavailable("The connection was lost")

    with TestClient(create_app(str(tmp_path / "db"), ADMIN_TOKEN)) as client:
        monkeypatch.setattr("service.console.pages.seats", away)
        page = client.get("/")
    assert (page.status_code, page.headers["content-type"]) == (503, "text/html; charset=utf-8")
    tab = browser().page
    tab.route("/", lambda route: route.fulfill(status=503, content_type="text/html", body=page.text), times=1)
    tab.goto("/")
    heading = tab.get_by_role("heading", name="Back in a moment")
    expect(heading).to_be_visible()
    expect(heading).to_have_count(0)


@pytest.mark.parametrize(
    ("address", "notice"),
    [
        ("http://laptop.local:8000", "only on your Wi-Fi"),
        ("https://quest.example", "It leads to https://quest.example."),
    ],
)
def test_an_invitation_warns_of_where_it_may_not_open(tmp_path, browser, address, notice):
    with serving(str(tmp_path / "db"), "--public-url", address) as server:
        gm = browser(server.create(), str(server.client.base_url))
        gm.press("Invite someone")
        gm.fill({"Name": "anna"})
        gm.submit()
        expect(gm.dialog.locator(".notice")).to_contain_text(notice)
        expect(gm.dialog.get_by_role("img", name="QR code")).to_be_visible()
