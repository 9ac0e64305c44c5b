"""A recap reads as a story, and counts what it has no room for."""

import pytest

from tests.bots.evenings import play_evenings
from tests.properties.campaigns import RandomCampaign


def lines(gm, session=1, **query):
    text = gm.request("GET", f"sessions/{session}/recap", params=query).text
    return [line for line in text.replace("\\", "").splitlines() if line]


def test_an_evening_is_told_with_its_fight_reasons_quests_and_dates(api):
    gm = api.create(options={"calendar": {"start": "1987-01-05"}})
    for name in ("Mara", "Bruno"):
        gm.do("create-character", name=name, player=name.lower())
    gm.do("add-topic", kind="quest", name="Buy the tug")
    gm.do("add-topic", kind="quest", name="Find Finch")
    gm.do("add-topic", kind="quest", name="Sink the union", secret=True)
    gm.do("start-session", title="The Bell")
    gm.do("roll", expression="d20")
    gm.do("check", character="mara", stat="per", dc=5, dice={"check": [15]}, note="Spotting him")
    gm.do("create-character", name="Finch", npc=True)
    gm.do("start-fight", characters=["mara", "bruno", "finch"], dice={"initiative": [20, 10, 1]})
    gm.do("note", text="Finch laughs.")
    gm.do("note", text="He is bluffing", secret=True)
    gm.do("end-turn")
    gm.do("damage", character="mara", part="torso", amount=4, reason="Broken glass")
    gm.do("add-condition", character="finch", condition="unconscious")
    gm.do("end-fight")
    gm.do("update-topic", topic="find-finch", status="done")
    for name in ("mara", "bruno"):
        gm.do("adjust-money", character=name, cents=10_000, reason="The bounty")
    gm.do("advance-time", days=2)
    # Two meals a day cost $5 each.
    assert lines(gm, view="public") == [
        "# Test, session 1: The Bell",
        "## Monday, 5 January 1987",
        "- Mara succeeds — “Spotting him”",
        "Mara and Bruno fight Finch. Finch laughs. Mara takes 4 damage to the torso (Broken glass). "
        "Finch goes down. Mara takes 4 damage.",
        "- Find Finch: now done",
        "- Mara and Bruno each get $100 (The bounty)",
        "- 2 days pass, to 7 January 1987",
        "- Mara ends $20 down (meals -$20)",
        "- Bruno ends $20 down (meals -$20)",
        "## Quests",
        "- Find Finch: done",
        "- Buy the tug: open",
        "## Money",
        "- Mara: +$80",
        "- Bruno: +$80",
    ]
    assert {"- Secret: He is bluffing", "- Secret: Sink the union: open"} <= set(lines(gm))
    gm.do("end-session")
    gm.do("advance-time", days=1)
    gm.do("advance-time", days=2)
    gm.do("start-session")
    assert lines(gm, 2, view="public")[1:4] == [
        "## Since last time",
        "- 3 days pass, to 10 January 1987",
        "- Mara ends $30 down (meals -$30)",
    ]


@pytest.mark.parametrize("ruleset", ["crazy-shirt", "action2", "cyber-d10", "d20-house", "midwest-mancers"])
def test_every_fight_of_an_evening_is_one_paragraph_with_its_dead(api, ruleset):
    gm = play_evenings(RandomCampaign(api, ruleset, 1), 1).gm
    told = lines(gm, view="public")
    paragraphs = [line for line in told if line[0] not in "#-"]
    assert len(paragraphs) == len(gm.all("events", type="fight-started", session=1)) > 0
    assert not any("'s turn" in line or " misses " in line for line in told)
    for death in gm.all("events", type="died", session=1):
        name = gm.sheet(death["character"])["name"]
        assert any(
            name in part and ("kills" in part or "dies" in part) for line in told for part in line.split(". ")
        )


def test_a_timer_that_fires_eight_times_is_told_eight_times(api):
    gm = api.create()
    gm.do("start-session")
    gm.do("start-timer", name="Loan", days=7, repeat=True)
    gm.do("start-timer", name="Ship", days=9)
    gm.do("advance-time", days=56)
    for markup in ("markdown", "bbcode"):
        recap = gm.request("GET", f"sessions/1/recap?format={markup}").text.replace("\\", "")
        assert "From day 7: The timer “Loan” fires (8 times)\n" in recap
        assert "Day 9: The timer “Ship” fires\n" in recap


def test_what_does_not_fit_is_counted(api):
    gm = api.create()
    for number in range(33):
        gm.do("start-timer", name=f"Omen {number}", days=1)
    gm.do("start-session")
    gm.do("advance-time", days=1)
    recap = gm.request("GET", "sessions/1/recap").text
    assert (recap.count("fires"), "And 3 more" in recap) == (30, True)


def test_a_timer_that_once_goes_unpaid_is_told_each_time_it_fires(api):
    gm = api.create("d20-house", options={"calendar": {"start": "2033-01-01"}})
    for name in "Bruno", "Sal":
        gm.do("create-character", name=name, max_hp=20, con=10, ac=10)
    gm.do("adjust-money", character="bruno", cents=400, reason="Savings")
    pays = {"type": "give", "character": "bruno", "to": "sal", "cents": 100}
    gm.do("start-timer", name="Interest", days=7, repeat=True, character="bruno", command=pays)
    gm.do("start-session")
    gm.do("advance-time", days=35, stop_on=[])
    public, whole = ("\n".join(lines(gm, **query)) for query in ({"view": "public"}, {}))
    assert "the timer “Interest” fires 5 times from 7 January 2033" in public
    assert "cannot run" not in public
    (failure,) = (line for line in whole.splitlines() if "cannot run" in line)
    assert failure.endswith("on 4 February 2033")


def test_a_healing_in_a_fight_follows_the_damage_that_it_heals(api):
    gm = api.create()
    for name in "Mara", "Finch":
        gm.do("create-character", name=name, npc=name == "Finch")
    gm.do("start-session")
    gm.do("start-fight", characters=["mara", "finch"])
    gm.do("damage", character="mara", part="torso", amount=7)
    gm.do("heal", character="mara", part="torso", amount=5, reason="A tonic")
    gm.do("damage", character="mara", part="torso", amount=2)
    gm.do("end-fight")
    assert (
        "Mara fights Finch. Mara takes 7 damage. Mara regains 5 hp to the torso (A tonic). "
        "Mara takes 2 more damage. Nobody falls."
    ) in lines(gm, view="public")
