"""The lists behind the hand-made forms: money, guns, a game's actions, and creatures' dice."""

import pytest

from domain.core.audience import Sender
from domain.rulesets.registry import RULESETS
from projections.choices import Question, choices
from projections.fights import fights
from tests.play import Play


def asked(play, field, sender="gm", among=None, **command):
    return choices(
        play.ruleset, play.campaign, Sender(sender, sender == "gm"), Question(command, field, among)
    )


def values(*arguments, **more):
    return [choice.value for choice in asked(*arguments, **more).choices]


@pytest.fixture
def party():
    play = Play(RULESETS["crazy-shirt"], checks=False)
    play.do("move-in", name="Mara", player="ann", money_cents=500)
    play.do("move-in", name="Bo", player="ben", money_cents=100)
    play.do("move-in", name="Fence", npc=True, money_cents=777)
    play.do("open-stash", name="Chest")
    return play


def test_a_payer_comes_with_their_purse_if_the_asker_may_read_it(party):
    def purses(field, **command):
        return {choice.value: choice.now for choice in asked(party, field, **command).choices}

    assert purses("character", sender="ann", type="spend") == {"mara": "$5", "chest": "$0"}
    assert purses("lender", type="lend", borrower="bo") == {"mara": "$5", "fence": "$7.77", "chest": "$0"}
    assert purses(None, sender="ann", among="payer") == {"mara": "$5", "bo": "$1", "fence": ""}


def test_a_stash_neither_borrows_nor_shares_nor_pays_itself(party):
    assert values(party, "borrower", type="lend") == ["mara", "bo", "fence"]
    assert values(party, "characters", type="split") == ["mara", "bo", "fence"]
    assert values(party, "from", "ann", type="split") == ["chest", "mara"]
    assert values(party, "character", "ann", type="give", to="chest") == ["mara"]


def test_a_player_is_offered_only_their_own_debts_and_things(party):
    for borrower in ("mara", "bo"):
        party.do("lend", id=f"{borrower}-debt", borrower=borrower, cents=50)
        party.do("add-topic", kind="thing", name=f"{borrower} ring")
        party.do("pass-thing", thing=f"{borrower}-ring", to=borrower)
    party.do("add-topic", kind="place", name="Docks")
    party.do("add-topic", kind="place", name="Lair", secret=True)
    assert values(party, "debt", type="repay") == ["mara-debt", "bo-debt"]
    assert values(party, "debt", "ann", type="repay") == ["mara-debt"]
    assert values(party, "thing", "ann", type="pass-thing") == ["mara-ring"]
    keepers = values(party, None, "ann", "keeper", type="pass-thing", thing="mara-ring")
    assert keepers == ["bo", "fence", "chest", "docks"]


def armed(*guns):
    play = Play(RULESETS["crazy-shirt"], checks=False)
    play.do("move-in", name="Mara", inventory=dict.fromkeys(guns, 1), equipped=guns)
    play.do("move-in", name="Bo")
    return play


def test_a_gun_has_only_its_own_modes():
    book = RULESETS["crazy-shirt"].catalogue("item").book
    by_modes = {item.gun.modes: id for id, item in book.items() if item.gun}
    assert len(by_modes) > 2
    for modes, id in by_modes.items():
        play = armed(id)
        assert values(play, "mode", type="attack", attacker="mara") == list(modes)
        assert values(play, "attack_type", type="attack", attacker="mara", weapon=id) == ["normal"]
        assert values(play, "mode", type="attack", attacker="mara", weapon="punch") == []


def chief_actions(play):
    (fight,) = fights(play.ruleset, play.campaign, Sender("gm", True).viewer)
    return [action.label for action in fight.actions if action.chief]


def test_an_empty_gun_gives_its_place_to_reloading():
    gun = "semi-auto-shotgun"
    play, shot = armed(gun), {"type": "attack", "attacker": "mara"}
    play.do(
        "grant-item", character="mara", item=RULESETS["crazy-shirt"].catalogue("item").book[gun].gun.calibre
    )
    assert gun not in values(play, "weapon", **shot)
    assert values(play, "gun", type="overwatch", character="mara") == []
    play.do("start-fight", characters=["mara", "bo"], dice={"initiative": [20, 1]})
    assert chief_actions(play) == ["Reload"]
    (blocked,) = asked(play, "weapon", **shot).blocked
    assert "is empty" in blocked.refused
    play.send(blocked.mend.command)
    assert asked(play, "weapon", **shot).blocked == []
    assert values(play, "weapon", **shot)[0] == gun


def test_so_does_a_mancers():
    play, shot = Play(RULESETS["midwest-mancers"], checks=False), {"type": "attack", "attacker": "mara"}
    weapons = {"pistol": {"class": "pistol", "damage": "1d6", "type": "piercing", "magazine": 6}}
    play.do("move-in", name="Mara", weapons=weapons, ammunition={"pistol": 0})
    assert values(play, "weapon", **shot) == []
    assert values(play, "weapon", **shot, force="A last round") == ["pistol"]
    play.send(asked(play, "weapon", **shot).blocked[0].mend.command)
    assert values(play, "weapon", **shot) == ["pistol"]


def test_a_games_action_offers_what_the_sheet_has_and_the_other_side_first():
    play = Play(RULESETS["custom"], checks=False)
    entries = {
        "number": {"aim": {"start": 2, "signed": True}},
        "pool": {"luck": {"max": 3}, "mana": {"max": 0}, "arrows": {"max": 5, "start": 0}},
        "action": {
            "try": {"using": ["aim", "luck", "mana"], "roll": "1d6 + @using"},
            "shoot": {"when": "@arrows > 0", "needs": "an arrow", "roll": "1d6"},
        },
    }
    play.do("define", entries=entries)
    for name in ("Mara", "Bo", "Rat"):
        play.do("move-in", name=name, npc=name == "Rat")
    mine = {"type": "perform", "character": "mara"}
    assert values(play, "action", **mine) == ["try"]
    offered = asked(play, "using", **mine, action="try").choices
    assert {choice.value: choice.now for choice in offered} == {"aim": "+2", "luck": "3 left"}
    assert values(play, "target", **mine) == ["rat", "bo", "mara"]


@pytest.mark.parametrize("id", ["crazy-shirt", "d20-house"])
def test_each_creature_that_is_spawned_into_a_fight_takes_its_own_die(id):
    play = Play(RULESETS[id], checks=False)
    if id == "d20-house":
        play.do("define", entries={"creature": {"hoodlum": {"max_hp": 5, "con": 10, "ac": 10}}})
    play.do("spawn", creature="hoodlum", id="first", count=2)
    play.do("start-fight", id="brawl", characters=["first-1", "first-2"])
    spawn = {"type": "spawn", "creature": "hoodlum", "count": 3, "fight": "brawl"}
    named = [choice.label for choice in asked(play, None, among="newcomer", **spawn).choices]
    assert named == ["Hoodlum 3", "Hoodlum 4", "Hoodlum 5"]
    events = play.send(spawn | {"dice": {"initiative": [7, 19]}, "dice_each": [1, 0, 1]})
    rolls = [roll for roll in events.of("rolled") if roll.purpose == "initiative"]
    typed = {
        play.campaign.characters[roll.character].name: die.face
        for roll in rolls
        for die in roll.dice
        if die.origin == "table"
    }
    assert typed == {"Hoodlum 3": 7, "Hoodlum 5": 19}


def test_a_key_of_a_table_is_not_played_as_the_fields_value():
    play = Play(RULESETS["midwest-mancers"], checks=False)
    weapons = {"pistol": {"class": "pistol", "damage": "1d6", "type": "piercing", "magazine": 6}}
    for name in ("Mara", "Bo", "Bob"):
        play.do("move-in", name=name, weapons=weapons)
    play.do("retire", character="bob")
    play.do("start-fight", characters=["mara", "bo"], dice={"initiative": [20, 1]})
    shot = {"type": "attack", "attacker": "mara", "target": "bo", "weapon": "pistol"}
    found = choices(play.ruleset, play.campaign, Sender("gm", True), Question(shot, "distance", search="bo"))
    assert [choice.value for choice in found.choices] == ["bo"]
