"""`POST C/choices`: who is told what."""

from tests.api import expect


def labels(member, query="", **question):
    answer = expect(member.request("POST", f"choices{query}", json=question), 200)
    return [choice["label"] for choice in answer["choices"]]


def test_each_member_is_offered_only_what_they_know_of(api):
    gm = api.create()
    ann, reader = gm.invite("player", "ann"), gm.invite("reader", "rita")
    gm.do("create-character", name="Mara", player="ann")
    gm.do("spawn", creature="hoodlum", name="Spy", secret=True)
    gm.do("define", entries={"item": {"Doom Gem": {"cents": 1, "text": "It hums."}}}, secret=True)
    shop = {"command": {"type": "Buy", "character": "MARA"}, "field": "item", "search": "hums doom"}
    assert labels(gm, **shop) == ["Doom Gem"]
    assert labels(ann, **shop) == labels(gm, "?view=public", **shop) == []
    assert labels(gm, among="character") == ["Mara", "Spy"]
    assert labels(ann, among="character") == labels(reader, among="character") == ["Mara"]
    assert "rita" in labels(gm, among="member")
    assert labels(ann, among="member") == ["ann"]
    expect(reader.request("POST", "choices", json=shop), 403)
    ann.do("create-character", name="Doom Gem")
    assert labels(ann, command={"type": "sell", "character": "doom-gem"}, among="sheet:item") == []


def test_a_bot_is_no_member_but_those_that_it_acts_for_are(api):
    gm = api.create()
    before = labels(gm, among="member")
    expect(gm.post("tokens", {"role": "bot", "name": "dice", "members": ["ben"]}), 201)
    assert sorted(labels(gm, among="member")) == sorted([*before, "ben"])


def test_a_question_that_makes_no_sense_is_refused_with_its_cause(api):
    gm = api.create()
    for question, cause in (
        ({}, "Give either"),
        ({"field": "item"}, "needs a"),
        ({"command": {"type": "bye"}, "field": "item"}, "no command"),
        ({"command": {"type": "buy"}, "field": ""}, "no field"),
        ({"command": {"type": "buy"}, "field": "item/0/x"}, "no field"),
        ({"among": "sheet:gadget"}, "no list"),
        ({"among": "item", "limit": 501}, "at most 500"),
    ):
        refused = gm.request("POST", "choices", json=question)
        assert refused.status_code in (400, 422)
        assert cause in refused.json()["detail"]
