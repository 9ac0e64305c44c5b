"""A player who was away is told first what happened to their character."""

import gzip

import pytest

from tests.api import ROOT, expect


@pytest.fixture
def gm(api):
    gm = api.create()
    gm.do("create-character", name="Mara", player="anna")
    gm.do("create-character", name="Bruno", player="ben")
    gm.do("adjust-money", character="mara", cents=10_000, reason="Savings")
    return gm


@pytest.fixture
def anna(gm):
    anna = gm.invite("player", "anna")
    expect(anna.post("bookmark", {"entry": gm.head}), 200)
    return anna


def texts(told):
    return [one["text"] for one in told["news"]]


def test_what_happened_to_their_own_comes_first_however_much_followed(gm, anna):
    gm.do("adjust-money", character="mara", cents=-4_000, reason="Robbed")
    gm.do("damage", character="mara", part="torso", amount=5, reason="A cosh")
    gm.do("note", text="It was Finch", about=["mara"], secret=True)
    for number in range(60):
        gm.do("note", text=f"Talk {number}")
    missed = anna.get("absence")
    (mara,) = missed["characters"]
    assert texts(mara) == ["Mara pays $40 (Robbed)", "Mara takes 5 damage to the torso (A cosh)"]
    assert (mara["money_cents"], missed["head"] - missed["after"]) == (-4_000, 63)
    assert (texts(missed), missed["more"]) == ([f"Talk {number}" for number in range(48, 60)], 48)


def test_a_loss_is_not_crowded_out_by_their_own_later_news(gm, anna):
    gm.do("adjust-money", character="mara", cents=-4_000, reason="Robbed")
    for number in range(40):
        gm.do("note", text=f"Letter {number}", about=["mara"])
    (mara,) = anna.get("absence")["characters"]
    assert (mara["news"][0]["text"], mara["news"][0]["chief"], mara["more"]) == (
        "Mara pays $40 (Robbed)",
        True,
        11,
    )


def test_a_ruling_on_what_they_had_read_is_news_of_their_character(gm, anna):
    gm.correct(undo=[4], reason="She never had savings")
    (mara,) = anna.get("absence")["characters"]
    assert texts(mara) == ["Correction: She never had savings (undone: Mara gets $100 (Savings))"]
    assert mara["money_cents"] == -10_000


@pytest.mark.parametrize("entry", [77, 508])
def test_a_ruling_on_another_character_is_not_their_news(api, entry):
    """Oskar is hit in one, and Bruno in the other, without which two of Mara's later blows lapse."""
    gm = api.joined(
        api.import_(gzip.decompress((ROOT / "tests/campaigns/two-years-1.jsonl.gz").read_bytes()))
    )
    anna = gm.invite("player", "anna")
    expect(anna.post("bookmark", {"entry": gm.head}), 200)
    blow = anna.get(f"entries/{entry}")["text"]
    gm.correct(undo=[entry], reason="He missed", on_conflict="keep")
    assert texts(anna.get("absence")) == [f"Correction: He missed (undone: {blow})"]
    gm.correct(undo=[gm.head], reason="No, he hit")
    missed = anna.get("absence")
    assert [texts(one) for one in missed["characters"] if one["character"] == "mara"] == [[]]
    assert texts(missed) == [f"Correction: No, he hit (restored: {blow})"]


def test_a_ruling_does_not_repeat_what_has_since_been_made_secret(gm, anna):
    gift = {"type": "adjust-money", "character": "mara", "cents": 7_700, "reason": "A bribe"}
    gm.correct(amend=[{"entry": 4, "command": gift}], reason="It was less")
    assert "(now: Mara gets $77 (A bribe))" in str(anna.get("absence"))
    gm.correct(amend=[{"entry": 4, "secret": True}], reason="Nobody saw")
    assert "bribe" not in str(anna.get("absence"))


def test_the_bookmark_is_the_members_and_only_moves_on(gm, anna):
    phone = gm.invite("player", "anna", existing=True)
    gm.do("note", text="News")
    assert [texts(member.get("absence")) for member in (anna, anna, phone)] == [["News"]] * 3
    assert texts(gm.invite("player", "ben").get("absence")) == []
    assert expect(phone.post("bookmark", {"entry": 5}), 200) == expect(
        anna.post("bookmark", {"entry": 2}), 200
    )
    assert (texts(anna.get("absence")), texts(anna.get("absence", after=4)), gm.head) == ([], ["News"], 5)
    assert "has not happened" in expect(anna.post("bookmark", {"entry": 6}), 422)["detail"]


def test_the_end_of_a_fight_does_not_deny_who_fell_before(gm, anna):
    gm.do("start-fight", characters=["mara", "bruno"])
    gm.do("damage", character="mara", part="head", amount=500, reason="A girder")
    expect(anna.post("bookmark", {"entry": gm.head}), 200)
    gm.do("end-fight")
    (mara,) = anna.get("absence")["characters"]
    assert texts(mara)[0].endswith(". The fight ends.")


def test_a_ruling_is_their_news_if_it_costs_them_through_a_later_entry(gm, anna):
    wage = gm.do("adjust-money", character="bruno", cents=2_000, reason="A wage")["entry"]
    gm.do("give", character="bruno", to="mara", cents=2_000)
    expect(anna.post("bookmark", {"entry": gm.head}), 200)
    gm.correct(undo=[wage], reason="Unpaid", on_conflict="undo")
    (mara,) = anna.get("absence")["characters"]
    assert (texts(mara), mara["money_cents"]) == (
        ["Correction: Unpaid (undone: Bruno gets $20 (A wage))"],
        -2_000,
    )
