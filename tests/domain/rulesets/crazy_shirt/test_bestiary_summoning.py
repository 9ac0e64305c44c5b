import random
from contextlib import suppress

import pytest

from domain.core.event import type_of
from domain.refusal import Refusal
from domain.rulesets.crazy_shirt.ruleset import RULESET
from tests.bots.crazy_shirt import bestiary, core
from tests.domain.rulesets.crazy_shirt.menagerie import Menagerie


def caster(lucidity=100):
    zoo = Menagerie("wolf", checks=True)
    zoo.teach("foe", "speed")
    zoo.fight("foe", "beast")
    zoo.set("foe", "bars.lucidity.now", lucidity)
    return zoo


def summoned(events):
    return {event.creature: event.character for event in events.of("spawned")}


@pytest.mark.parametrize(
    ("lucidity", "face", "creatures"),
    [(50, 18, []), (50, 19, ["shadow-man"]), (25, 15, []), (25, 16, ["hat-man"]), (25, 20, ["hat-man"])],
)
def test_casting_at_low_lucidity_may_bring_a_latecomer(lucidity, face, creatures):
    zoo = caster(lucidity)
    made = summoned(zoo.do("cast", sender="ben", caster="foe", spell="speed", dice={"summon": [face]}))
    assert list(made) == creatures
    assert set(zoo.campaign.fights["brawl"].order) == {"foe", "beast", *made.values()}


def test_only_daturas_hat_man_cannot_rest_and_vanishes_with_his_mana():
    zoo = caster()
    zoo.do("grant-item", character="foe", item="datura")
    zoo.do("take-drug", character="foe", drug="datura")
    dice = {"apparition": [5], "summon": [1], "initiative": [10]}
    man = summoned(zoo.do("cast", caster="foe", spell="speed", dice=dice))["hat-man"]
    zoo.spawn("hat-man", "other")
    zoo.next_turn()
    zoo.set(man, "bars.mana.now", 60)
    zoo.do("rest", character=man)
    assert zoo.number(man, "bars.mana.now") == 60
    assert [zoo.spell("madness", {"save": [20]}, caster=man) and zoo.alive(man) for _ in "ab"] == [
        True,
        False,
    ]
    zoo.set("other", "bars.mana.now", 30)
    zoo.spell("madness", {"save": [20]}, caster="other")
    assert zoo.alive("other")


def catatonic():
    zoo = caster()
    zoo.hurt(30, id="foe")
    began = zoo.hurt(100, "lucidity", "foe", initiative=[20, 1]).one("mind-fight-began")
    return zoo, began.avatar, began.demon


def test_a_catatonic_caster_who_defeats_the_demon_wakes():
    zoo, avatar, demon = catatonic()
    assert (zoo.lost(avatar), zoo.pool(demon), len(zoo.campaign.fights)) == ({}, 200, 2)
    zoo.do("cast", sender="ben", caster=avatar, spell="speed")
    zoo.hurt(199, id=demon)
    zoo.punch(avatar, demon, attack=[19], lucidity=[7])
    assert (zoo.lost("foe"), "catatonic" in zoo.effects("foe")) == ({"torso": 30, "lucidity": 93}, False)
    assert (list(zoo.campaign.fights), zoo.alive(avatar)) == (["brawl"], False)


@pytest.mark.parametrize(("part", "amount"), [("lucidity", 100), ("torso", 100), ("torso", 200)])
def test_a_copy_that_loses_leaves_the_body_catatonic_until_another_try(part, amount):
    zoo, avatar, _ = catatonic()
    assert not zoo.hurt(amount, part, avatar).one("mind-fight-ended").won
    assert (list(zoo.campaign.fights), "catatonic" in zoo.effects("foe")) == (["brawl"], True)
    assert zoo.do("face-demon", character="foe").of("mind-fight-began")


def test_the_bodys_death_ends_the_fight_in_its_mind():
    zoo, _, demon = catatonic()
    zoo.hurt(200, id="foe")
    assert (list(zoo.campaign.fights), zoo.alive(demon)) == (["brawl"], False)


def test_the_mind_keeps_pace_with_the_real_fight_and_nothing_passes_between():
    zoo, avatar, demon = catatonic()
    for command, fields in (
        ("attack", {"attacker": avatar, "target": "beast"}),
        ("cast", {"caster": avatar, "spell": "speed", "target": "foe"}),
    ):
        refusal = zoo.refused(command, **fields)
        assert refusal.rule == "lucidity.zero-caster"
        assert refusal.detail.startswith(f"{zoo.campaign.characters[avatar].name} is in a mind")
    zoo.do("end-turn", character=avatar)
    assert zoo.refused("end-turn", character=demon).rule == "npc.mind-fight"
    zoo.next_round()
    assert zoo.do("end-turn", character=demon).of("round-started")


def test_a_bound_caster_at_no_lucidity_obeys_and_keeps_its_numbers_hidden():
    zoo = Menagerie("hedge-mage", checks=True)
    zoo.teach("foe", "soul-sucking")
    zoo.adjust("foe", "bars.mana.max", 100)
    zoo.adjust("foe", "bars.mana.now", 100)
    zoo.hurt(30, "lucidity")
    zoo.spell("soul-sucking", {"contest": [20, 1]}, "beast", caster="foe")
    assert (zoo.number("beast", "bars.lucidity.now"), "catatonic" in zoo.effects("beast")) == (0, False)
    order = {"sender": "ben", "caster": "foe", "target": "beast"}
    assert zoo.do("give-order", **order, command={"type": "go-prone", "character": "beast"}).of("ordered")
    refusal = zoo.refused("give-order", **order, command={"type": "move", "character": "beast", "metres": 50})
    assert refusal.detail == "Hedge mage cannot do that now. The GM can say why."
    zoo.do("end-spell", character="beast", spell="soul-sucking")
    assert "catatonic" in zoo.effects("beast")


def test_the_bot_gets_each_command_of_the_bestiary_accepted(new_party):
    rng, play, accepted = random.Random(1), new_party(checks=False), set()
    for _ in range(900):
        with suppress(Refusal):
            command = (bestiary if rng.random() < 0.85 else core).propose(rng, play.campaign)
            play.send(command)
            accepted.add(command["type"])
    commands = RULESET.vocabulary.commands.values()
    assert {type_of(kind) for kind in commands if ".bestiary." in kind.__module__} <= accepted


def test_a_copy_leaves_no_body_to_resurrect():
    zoo, avatar, demon = catatonic()
    zoo.hurt(200, id=demon)
    zoo.add("lamb")
    rite = {"caster": "foe", "ritual": "resurrection", "target": avatar, "offering": "lamb"}
    assert zoo.refused("start-ritual", **rite).rule == "npc.vanishing"
