"""What the players see of someone whom a correction has made secret, or has undone."""

import pytest

from tests.in_process import application


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with application(str(tmp_path_factory.mktemp("made-secret") / "db")) as api:
        yield api


def test_an_entry_that_is_kept_as_played_is_as_secret_as_those_that_it_names(gm, ben):
    spy = gm.do("create-character", name="Red Mole", npc=True)["entry"]
    gang = gm.do("add-topic", name="Black Hand", kind="faction")["entry"]
    wound = gm.do("damage", character="red-mole", part="head", amount=1)["entry"]
    rumour = gm.do("note", text="A rumour", about=["black-hand"])["entry"]
    fight = gm.do("start-fight", characters=["mara", "red-mole"], dice={"initiative": [20, 1]})["entry"]
    ruling = gm.correct(
        amend=[{"entry": n, "secret": True} for n in (spy, gang)], keep=[wound, rumour, fight]
    )
    assert ben.get(f"entries/{wound}")["sealed"]
    assert ben.get(f"entries/{rumour}")["sealed"]
    assert "A fight starts" in ben.get(f"entries/{fight}")["text"]
    for route in ("entries", "events", "fights"):
        told = ben.request("GET", route).text.lower()
        assert "mole" not in told
        assert "black" not in told
    assert "Red Mole takes 1 damage to the head" in [event["text"] for event in gm.all("events")]
    gm.correct(undo=[ruling["entry"]])
    assert ben.get(f"entries/{wound}")["text"] == "Red Mole takes 1 damage to the head"


def test_an_undone_character_is_still_told_by_a_name(gm, ben):
    made = gm.do("create-character", name="Blue Vole", player="ben")["entry"]
    wound = gm.do("damage", character="blue-vole", part="head", amount=1)["entry"]
    gm.correct(undo=[made, wound])
    assert ben.get(f"entries/{wound}")["text"] == "Blue Vole takes 1 damage to the head"


def test_no_public_entry_points_to_a_sealed_one(gm, anna, ben):
    secret = anna.do("note", text="A plan", secret=True)["entry"]
    dispute = anna.post("disputes", {"entry": secret, "reason": "Why?"}).json()["entry"]
    answer = gm.post(f"disputes/{dispute}/uphold", {"reason": "So it is"}).json()["entry"]
    assert all(ben.get(f"entries/{number}")["sealed"] for number in (secret, dispute, answer))
    public = gm.do("note", text="Dawn")["entry"]
    undoing = ben.get(f"entries/{gm.correct(undo=[secret, public])['entry']}")
    assert undoing["command"] == {"type": "correct"}
    assert undoing["supersedes"] == [{"entry": public, "change": "undone"}]


def turns_seen(member):
    """What each entry of a fight tells of its turns, leaving out those that are sealed."""
    told = {}
    for event in member.all("events"):
        if event["type"] in ("turn-started", "round-started") or event["entry"] in told:
            told.setdefault(event["entry"], []).append(event["text"])
    return list(told.values())


@pytest.mark.parametrize(
    ("order", "turns"),
    [("ann spy bo", 4), ("spy ann bo", 4), ("ann bo spy", 6), ("ann spy", 4), ("ann spy imp bo", 6)],
)
def test_a_played_combatant_who_is_made_secret_leaves_no_gap_in_the_turns(api, order, turns):
    ids = order.split()
    heroes = [id for id in ids if id in ("ann", "bo")]

    def fought(ids, turns):
        gm = api.create()
        ben = gm.invite("player", "ben")
        who = {id: {"player": "ben"} if id in heroes else {"npc": True} for id in ids}
        made = {id: gm.do("create-character", name=id.title(), **who[id])["entry"] for id in ids}
        gm.do("start-fight", characters=ids, dice={"initiative": [20, 15, 10, 5][: len(ids)]})
        for _ in range(turns):
            gm.do("end-turn")
        return gm, ben, made

    gm, ben, made = fought(ids, turns)
    as_played = turns_seen(gm)
    ruling = gm.correct(amend=[{"entry": made[id], "secret": True} for id in ids if id not in heroes])
    _, unambushed, _ = fought(heroes, sum(ids[turn % len(ids)] in heroes for turn in range(turns)))
    assert turns_seen(ben) == turns_seen(unambushed)
    fights = [(f["round"], f["turn"]) for member in (ben, unambushed) for f in member.all("fights")]
    assert fights[0] == fights[1]
    assert gm.all("fights")[0]["turn"] == ids[turns % len(ids)]
    ended = [entry for entry in ben.all("entries") if entry.get("command", {}).get("type") == "end-turn"]
    assert all(entry["text"].endswith("'s turn") for entry in ended)

    note = gm.correct(insert=[{"before": 2, "command": {"type": "note", "text": "Dusk"}}])
    assert len(note["supersedes"]) == 1
    gm.correct(undo=[ruling["entry"]])
    assert turns_seen(gm) == as_played


def test_the_turn_moves_on_if_whoever_got_it_early_falls_in_the_ambush(api):
    gm = api.create()
    ben = gm.invite("player", "ben")
    spy = gm.do("create-character", name="Spy", npc=True)["entry"]
    for name in ("Ann", "Bo"):
        gm.do("create-character", name=name, player="ben")
    gm.do("start-fight", characters=["ann", "bo", "spy"], dice={"initiative": [20, 10, 1]})
    gm.do("end-turn"), gm.do("end-turn")
    gm.do("damage", character="ann", part="head", amount=999)
    gm.do("end-turn")
    gm.correct(amend=[{"entry": spy, "secret": True}])
    assert [(fight["round"], fight["turn"]) for fight in ben.all("fights")] == [(2, "bo")]


@pytest.mark.parametrize("making", [{"type": "add-topic", "kind": "faction"}, {"type": "create-character"}])
def test_what_a_timer_noted_about_one_who_is_made_secret_leaves_the_advance(gm, ben, making):
    made = gm.do(making["type"], **making, name="Black Hand")["entry"]
    gm.do(
        "start-timer", name="Dusk", days=1, command={"type": "note", "text": "Afoot", "about": ["black-hand"]}
    )
    advance = gm.do("advance-time", days=2)["entry"]
    assert "Afoot" in ben.request("GET", f"entries/{advance}").text
    gm.correct(amend=[{"entry": made, "secret": True}])
    assert "Afoot" not in ben.request("GET", f"entries/{advance}").text
