"""What a client would otherwise have to read out of a sentence is a field of its own."""

from tests.api import Member


def test_an_entry_lists_the_events_that_its_text_tells(gm: Member) -> None:
    gm.do("move-in", name="Zed", money_cents=500)
    paid = gm.do("spend", character="zed", cents=100, reason="Tea")
    assert paid["told"] == [paid["events"][0]["id"]]
    # Who pays and who is paid are one fact, which is told once.
    gm.do("move-in", name="Yan")
    given = gm.do("give", character="zed", to="yan", cents=100)
    first, _ = (event["id"] for event in given["events"] if event["type"] == "money-passed")
    assert given["told"] == [first]
    assert gm.do("advance-time", days=1)["told"] == []


def test_a_reason_is_marked_where_the_sentence_has_it(gm: Member) -> None:
    gm.do("move-in", name="Zed")
    gm.do("adjust-money", character="zed", cents=100, reason="Tips")
    gm.do("damage", character="zed", part="torso", amount=3, reason="A nail")
    tips = gm.get("characters/zed/why")["changes"][-1]
    nail = gm.get("characters/zed/why", path="body.torso.now")["changes"][-1]
    assert [(one["reason"], one["reason_told"]) for one in (tips, nail)] == [
        ("Tips", True),
        ("A nail", False),
    ]
    marks = {act["reason"]: act["reason_told"] for act in gm.get("audit")["overrides"]}
    assert (marks["Tips"], marks["A nail"]) == (True, False)


def test_a_semicolon_that_was_typed_parts_no_phrases(gm: Member) -> None:
    gm.do("move-in", name="Zed")
    tips = gm.do("adjust-money", character="zed", cents=100, reason="Tips; thanks")
    (change,) = gm.preview(undo=[tips["entry"]])["changes"]
    assert change["phrases"] == ["Undone: Zed gets $1 (Tips; thanks)"]


def test_a_short_date_has_no_weekday_whatever_that_is_called(gm: Member) -> None:
    calendar = {
        "today": "3 Frost 12",
        "months": [{"name": "Frost", "days": 30}],
        "weekdays": ["Moon, 1 of 2", "Sun"],
    }
    gm.do("set-options", options={"calendar": calendar})
    entry = gm.do("note", text="Snow")
    dated = entry, entry["events"][0], gm.get(""), gm.get("calendar", limit=1)["items"][0]
    assert {(one["date"], one["short_date"]) for one in dated} == {("Moon, 1 of 2, 3 Frost 12", "3 Frost 12")}


def test_a_modifier_has_words_to_show(gm: Member) -> None:
    gm.do("move-in", name="Zed", stats={"dex": 18})
    check = gm.do(
        "check", character="zed", stat="dex", dc=10, modifiers=[{"label": "Half-light", "amount": -1}]
    )
    roll = next(event for event in check["events"] if event["type"] == "rolled")
    labels = dict(zip((each["label"] for each in roll["modifiers"]), roll["modifier_labels"], strict=True))
    assert (labels["dex"], labels["Half-light"]) == ("DEX", "Half-light")


def test_a_timer_says_what_holds_it_up(gm: Member) -> None:
    gm.do("start-timer", id="rent", name="Rent", days=3)
    assert gm.all("timers")[-1]["stalled"] is None
    gm.do("pause-timer", timer="rent")
    assert gm.all("timers")[-1]["stalled"] == "paused"
    gm.do("move-in", name="Zed", addictions=[{"drug": "cocaine"}])

    def habit() -> object:
        return next(timer["stalled"] for timer in gm.all("timers") if timer["kind"] == "addiction")

    assert habit() == "still using"
    gm.do("set-routine", character="zed", abstain=["cocaine"])
    assert habit() is None
    gm.do("hold", character="zed")
    assert habit() == "on hold"
