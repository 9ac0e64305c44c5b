"""What the pickers offer, and what they keep from a player."""

import pytest

from domain.core.audience import Sender
from domain.core.table import Table
from domain.refusal import Forbidden, Malformed, Refusal
from domain.rulesets.registry import RULESETS
from projections.choices import Question, choices
from projections.choices.answering import MOST_TRIALS
from tests.play import Play


def asked(play, field, sender="gm", search="", limit=500, refused=False, any_time=False, **command):
    question = Question(command, field, None, search, limit, refused, any_time)
    return choices(play.ruleset, play.campaign, Sender(sender, sender == "gm"), question)


def values(*arguments, **more):
    return [choice.value for choice in asked(*arguments, **more).choices]


def accepted(play, **command):
    before = play.campaign
    try:
        play.send(command, "ann")
    except Refusal:
        return False
    finally:
        play.campaign = before
    return True


@pytest.fixture
def play():
    """Mara has $60, three skill points, a beer, a bandage and a knife."""
    play = Play(RULESETS["crazy-shirt"], checks=False)
    pack = {"beer": 2, "bandage": 1, "kitchen-knife": 1}
    growth = {"skill_points": 3, "abilities": ["magickal-gift", "heal", "fire"]}
    play.do("move-in", id="mara", name="Mara", player="ann", money_cents=6000, inventory=pack, growth=growth)
    play.do("move-in", id="bo", name="Bo", player="ben")
    return play


MARA = {"sender": "ann", "character": "mara"}


def book(play, *kinds):
    return [id for kind in kinds for id in play.ruleset.catalogue(kind).book]


@pytest.mark.parametrize(
    ("type", "field"),
    [("buy", "item"), ("sell", "item"), ("equip", "item"), ("use-item", "item"), ("take-drug", "drug")],
)
def test_of_every_thing_in_the_book_exactly_those_that_are_accepted_are_offered(play, type, field):
    goods = book(play, "item", "drug")
    allowed = {id for id in goods if accepted(play, type=type, character="mara", **{field: id})}
    assert 0 < len(allowed) < len(goods)
    assert set(values(play, field, type=type, **MARA)) == allowed


def test_exactly_what_can_be_learnt_is_offered_and_only_known_spells_are_cast(play):
    abilities = [choice.value for choice in asked(play, "ability", type="learn", any_time=True).choices]
    assert set(book(play, "technique")) < set(abilities)
    allowed = {id for id in abilities if accepted(play, type="learn", character="mara", ability=id)}
    offered = asked(play, "ability", type="learn", **MARA)
    assert {choice.value for choice in offered.choices} == allowed
    assert "coagulation" in allowed
    assert offered.purse.points["skill points"] == 3
    assert values(play, "spell", "ann", type="cast", caster="mara") == ["heal", "fire"]


def test_the_shop_gives_prices_lines_and_what_is_left(play):
    shop = asked(play, "item", type="buy", search="KNIFE kitchén", **MARA)
    (knife,) = shop.choices
    assert (knife.label, knife.cents, knife.cost, knife.count) == ("Kitchen knife", 1000, "$10", 1)
    assert "1d20 damage" in knife.line
    assert shop.purse.cents == 6000
    play.do("define", entries={"item": {"tonic": {"price": "$2"}}})
    listed = choices(play.ruleset, play.campaign, Sender("gm", True), Question(among="item", search="tonic"))
    assert listed.choices[0].cost == "$2"
    assert values(play, "item", type="buy", search="kitchen", quantity=7, **MARA) == []
    (dear,) = asked(play, "item", type="buy", search="riot helmet", refused=True, **MARA).choices
    assert (dear.cents, dear.refused) == (50_000, "Mara has too little money.")
    assert asked(play, "item", type="sell", search="kitchen", **MARA).choices[0].cents == 500


def test_drugs_are_among_the_goods_and_recreation_can_be_none(play):
    assert "morphine" in values(play, "item", type="grant-item")
    assert "morphine" in values(play, "inventory", type="move-in")
    assert values(play, "recreation", "ann", type="set-routine")[0] == "none"
    assert len(values(Play(RULESETS["midwest-mancers"]), "weapons/gun/class", type="create-character")) == 11


def test_a_required_choice_comes_with_what_asks_for_it(play):
    human = asked(play, "race", "ann", "human", type="create-character").choices[0]
    assert (human.points, human.picks) == (-10, 1)
    assert "dex" in [choice.value for choice in human.choose]
    assert "dex" in values(play, "choices/human", "ann", type="create-character", race="Human")
    assert values(play, "choices", "ann", type="create-character", race="human", traits=["strong"]) == [
        "human"
    ]


def test_out_of_turn_the_reason_is_given_and_a_weapon_is_what_is_in_hand(play):
    assert "kitchen-knife" not in values(play, "weapon", "ann", type="attack", attacker="mara")
    play.do("equip", character="mara", item="kitchen-knife")
    assert values(play, "weapon", "ann", type="attack", attacker="mara")[0] == "kitchen-knife"
    play.do("start-fight", characters=["bo", "mara"], dice={"initiative": [20, 1]})
    waiting = asked(play, "drug", type="take-drug", search="beer", **MARA)
    assert waiting.choices == []
    assert "turn" in waiting.reason
    assert "beer" in values(play, "drug", type="take-drug", any_time=True, **MARA)


def kill(play, id):
    table = Table(play.ruleset, play.campaign.fork(), None, "", {})
    play.ruleset.kill(table, table.campaign.characters[id], "a test")
    play.campaign = table.campaign.sealed()


def test_the_dead_are_found_only_by_a_search_or_where_a_body_is_wanted(play):
    play.do("spawn", creature="hoodlum", id="rex", name="Rex")
    play.do("spawn", creature="hoodlum", id="spy", name="Spy", secret=True)
    kill(play, "rex")
    everyone = asked(play, "character", type="rename")
    assert {c.value: "secret" in c.marks for c in everyone.choices} == {
        "mara": False,
        "bo": False,
        "spy": True,
    }
    assert everyone.more
    assert "dead" in asked(play, "character", search="rex", type="rename").choices[0].marks
    assert values(play, "body", type="loot") == ["rex"]
    assert values(play, "target", "ann", type="attack", attacker="mara") == ["bo"]
    assert values(play, "target", "ann", "rex", type="attack", attacker="mara") == []
    assert values(play, "attacker", "ann", type="attack") == ["mara"]


def test_a_question_is_refused_as_its_command_would_be(play):
    with pytest.raises(Forbidden, match="not your character"):
        asked(play, "item", "ben", type="sell", character="mara")
    with pytest.raises(Forbidden, match="Only the GM"):
        asked(play, "creature", "ann", type="spawn")
    with pytest.raises(Malformed, match="Did you mean 'item'"):
        asked(play, "itme", type="buy")
    assert "riot-helmet" not in values(play, "item", type="buy", cents=1, force="Please", **MARA)
    assert "beer" in values(play, "item", "ann", type="sell", character="MARA", quantity="a few")


def test_a_drug_is_taken_and_an_item_used_so_neither_is_refused_as_the_other(play):
    assert values(play, "drug", type="take-drug", refused=True, **MARA) == ["beer"]
    assert set(values(play, "item", type="use-item", refused=True, **MARA)) == {"bandage", "kitchen-knife"}


def all_that_ann_is_offered(play):
    for type, kind in play.ruleset.vocabulary.sendable.items():
        for field in kind.__struct_encode_fields__ if kind.who != "gm" else ():
            command = dict.fromkeys(("character", "attacker", "caster", "healer"), "mara") | {"target": "rex"}
            yield type, field, asked(play, field, "ann", refused=True, type=type, **command)
    for among in (*(c.kind for c in play.ruleset.catalogues), "anyone", "timer", "fight", "debt", "member"):
        question = Question(among=among, search="e", any_time=True, limit=500)
        yield among, choices(play.ruleset, play.campaign, Sender("ann", gm=False), question)


def test_no_secret_changes_what_a_player_is_offered(play):
    play.do("spawn", creature="hoodlum", id="rex", name="Rex")
    play.do("define", entries={"item": {"tonic": {"cents": 100, "text": "Bitter"}}})
    before = list(all_that_ann_is_offered(play))
    brew = {"item": {"doom-gem": {"cents": 1}, "tonic": {"cents": 2, "text": "Poison"}, "mace": {"cents": 1}}}
    for type, fields in {
        "define": {"entries": brew | {"trait": {"changeling": {"points": 5}}}},
        "spawn": {"creature": "hoodlum", "id": "spy", "name": "Spy"},
        "open-stash": {"name": "Secret store"},
        "add-topic": {"kind": "faction", "name": "The Veil"},
        "start-timer": {"name": "The end", "days": 3},
        "lend": {"borrower": "spy", "cents": 500},
        "start-fight": {"characters": ["spy", "rex"]},
        "rename": {"character": "bo", "name": "The traitor"},
    }.items():
        play.do(type, secret=True, **fields)
    play.do("grant-item", character="rex", item="morphine")
    play.do("damage", character="rex", amount=20, part="torso")
    for now, then in zip(all_that_ann_is_offered(play), before, strict=True):
        assert now == then
    assert "secret" in asked(play, "item", search="doom", type="buy", character="mara").choices[0].marks
    play.do("grant-item", character="mara", item="doom-gem")
    (gem,) = asked(play, "item", search="doom", type="sell", **MARA).choices
    assert (gem.label, gem.line, gem.cents, gem.marks) == ("Doom gem", "", None, ())


def test_a_shop_of_5000_things_tries_only_what_it_shows(monkeypatch):
    play = Play(RULESETS["d20-house"], checks=False)
    play.do("create-character", id="mara", name="Mara", max_hp=10, con=10, ac=10, money_cents=10_000)
    for start in range(0, 5000, 500):
        play.do(
            "define",
            entries={"item": {f"ware-{n}": {"price": 14_990 - n} for n in range(start, start + 500)}},
        )
    runs, run = [], Table.run
    monkeypatch.setattr(Table, "run", lambda *given: runs.append(1) or run(*given))
    shop = asked(play, "item", limit=5, type="buy", character="mara")
    assert [choice.value for choice in shop.choices] == [f"ware-{n}" for n in range(4990, 4995)]
    assert (shop.more, len(runs)) == (True, 6)
    play.do("retire", character="mara")
    runs.clear()
    assert "retired" in asked(play, "item", type="buy", character="mara", cents=1).reason
    assert len(runs) == MOST_TRIALS


def test_a_choice_has_the_capitals_that_the_timeline_has(play):
    offered = asked(play, "item", type="grant-item", character="mara").choices
    labels = {choice.value: choice.label for choice in offered}
    assert [labels[id] for id in ("mdma", "dmt")] == ["MDMA", "DMT"]
