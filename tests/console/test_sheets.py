"""A sheet shows danger, opens to its reasons, and is fetched only when it has changed."""

from playwright.sync_api import expect


def test_a_sheet_tells_why_and_only_changed_sheets_are_fetched(server, browser):
    gm = server.create()
    for name in ("Mara", "Bruno", "Cy"):
        gm.do("create-character", name=name, player=name.lower())
    gm.do("grant-item", character="mara", item="machete")
    seat = browser(gm.invite("player", "mara"))
    page, answers = seat.page, []
    page.on("response", lambda r: ("/sheets" in r.url or "/characters" in r.url) and answers.append(r))

    def fetched(shown):
        expect(seat.glance("mara")).to_contain_text(shown)
        names = [sheet["name"] for answer in answers for sheet in answer.json()["sheets"]]
        answers.clear()
        return names

    bite = gm.do("damage", character="mara", part="left-arm", amount=30, reason="A dog's bite")["entry"]
    assert fetched("40 / 70") == ["Mara"]
    salve = gm.do("heal", character="mara", part="left-arm", amount=5, reason="Salve")["entry"]
    assert fetched("45 / 70") == ["Mara"]
    blow = gm.do("damage", character="mara", part="head", amount=55)["entry"]
    assert fetched("−5 / 50") == ["Mara"]
    expect(seat.glance("mara").locator(".badge.dying")).to_have_text("Dying")
    expect(seat.glance("mara").locator(".gauge.whole")).to_have_count(0)
    gm.correct(undo=[blow])
    assert fetched("45 / 70") == ["Mara"]

    seat.glance("mara").get_by_role("link").click()
    seat.press("45 / 70")
    expect(seat.dialog.locator(".terms > li")).to_contain_text(
        ["70Mara joins", f"A dog's bite#{bite}", f"Salve#{salve}", "45In all"]
    )
    expect(seat.dialog.locator(".amount")).to_have_text(["70", "−30", "+5", "45"])
    page.keyboard.press("Escape")
    seat.press("Machete")
    expect(seat.dialog.locator("p.muted").first).to_contain_text("damage", ignore_case=True)
    expect(seat.dialog.get_by_role("button", name="Equip", exact=True)).to_be_visible()


def test_a_wound_that_healed_long_ago_opens_from_the_line_for_its_entries(server, browser):
    gm = server.create()
    for name in ("Mara", "Bruno"):
        gm.do("create-character", name=name, player="anna")
        gm.do("set-routine", character=name.lower(), activity="work")
    gm.do("damage", character="mara", part="left-arm", amount=30, reason="A dog's bite")
    gm.do("heal", character="mara", part="left-arm", amount=30, reason="Salve")
    for _ in range(10):
        gm.do("advance-time", days=200)
    gm.do("damage", character="mara", part="left-arm", amount=25)
    seat = browser(gm.invite("player", "anna"))
    seat.glance("mara").get_by_role("link").click()
    seat.press("45 / 70")
    present = seat.dialog.locator("ol.terms").first
    expect(present.locator(".amount")).to_have_text(["70", "0", "−25", "45"])
    present.get_by_role("button", name="Show").click()
    expect(present.locator(".amount")).to_have_text(["70", "−30", "+30", "−25", "45"])
