"""Each starter's rules, played. The expected values are those of the games' own arithmetic."""

import random
from contextlib import suppress

import pytest

from domain.core.audience import ALL_SEEING
from domain.core.event import Names
from domain.refusal import Refusal
from domain.rulesets.custom.ruleset import RULESET
from tests.bots import custom
from tests.domain.rulesets.custom.games import Table


@pytest.fixture
def fantasy():
    return Table(
        starter="fantasy", level=5, str=16, dex=14, con=14, hit_die=10, stealth_rank=2, caster_level=5
    )


def test_a_fantasy_sheet_follows_from_its_scores(fantasy):
    numbers = fantasy.sheet("ana")["numbers"]
    assert [numbers[id] for id in ("proficiency", "stealth", "athletics", "armour", "melee-bonus")] == [
        3,
        8,
        3,
        12,
        6,
    ]
    assert fantasy.pool("hp") == (44, 44)
    assert [fantasy.pool(f"slot-{n}")[1] for n in range(1, 5)] == [4, 3, 2, 0]
    fantasy.check_explanations("ana")


@pytest.mark.parametrize(
    ("level", "slots"),
    [
        (1, [2]),
        (3, [4, 2]),
        (9, [4, 3, 3, 3, 1]),
        (17, [4, 3, 3, 3, 2, 1, 1, 1, 1]),
        (20, [4, 3, 3, 3, 3, 2, 2, 1, 1]),
    ],
)
def test_a_full_casters_slots(fantasy, level, slots):
    fantasy.do("edit-character", character="ana", numbers={"caster-level": level})
    pools = fantasy.sheet("ana")["pools"]
    assert [pools[f"slot-{n}"]["max"] for n in range(1, 10)] == slots + [0] * (9 - len(slots))


def test_heavy_armour_takes_no_dexterity(fantasy):
    for item, armour in (("light-armour", 13), ("heavy-armour", 16), ("shield", 18)):
        fantasy.do("grant-item", character="ana", item=item)
        fantasy.do("equip", character="ana", item=item)
        assert fantasy.number("armour") == armour


def test_a_check_names_its_skill_and_exhaustion_gives_disadvantage(fantasy):
    rolled = fantasy.perform("check", [7], using="stealth", dc=15).one("rolled")
    assert (rolled.total, [(m.label, m.amount) for m in rolled.modifiers]) == (15, [("stealth", 8)])
    fantasy.do("mark", character="ana", pool="exhaustion", to=1)
    assert fantasy.outcome("check", [19, 6], using="stealth", dc=15) == "failure"
    assert fantasy.perform("check", [19], using="stealth", dc=15, advantage=1).one("rolled").faces == [19]


def test_a_crit_doubles_the_dice_and_temporary_hp_go_first(fantasy):
    fantasy.do("mark", character="bo", pool="temp-hp", to=5)
    assert fantasy.outcome("melee", [20], [2, 3], target="bo") == "crit"
    assert (fantasy.pool("temp-hp", "bo")[0], fantasy.pool("hp", "bo")) == (0, (5, 8))
    assert fantasy.outcome("melee", [1], target="bo", modifiers=[{"label": "luck", "amount": 20}]) == "miss"


def test_three_failed_death_saves_kill_and_a_blow_counts_as_one(fantasy):
    fantasy.do("damage", character="bo", amount=8)
    assert fantasy.effects("bo") == ["dying"]
    assert "conscious" in fantasy.refused("perform", character="bo", action="melee", target="ana").detail
    fantasy.perform("death-save", [9], character="bo")
    fantasy.do("damage", character="bo", amount=1)
    assert fantasy.pool("death-failures", "bo") == (2, 3)
    assert fantasy.perform("death-save", [2], character="bo").of("died")


def test_three_good_death_saves_stabilise_and_healing_clears_them(fantasy):
    fantasy.do("damage", character="bo", amount=15)
    for _ in range(3):
        fantasy.perform("death-save", [10], character="bo")
    assert fantasy.effects("bo") == ["stable"]
    fantasy.do("heal", character="bo", amount=2)
    assert (fantasy.effects("bo"), fantasy.pool("death-successes", "bo")[0]) == ([], 0)
    assert fantasy.do("damage", character="bo", amount=10).of("died")


def test_becoming_stable_clears_the_failed_death_saves(fantasy):
    fantasy.do("damage", character="bo", amount=8)
    for face in (5, 5, 10, 10, 10):
        fantasy.perform("death-save", [face], character="bo")
    fantasy.do("damage", character="bo", amount=1)
    assert (fantasy.effects("bo"), fantasy.pool("death-failures", "bo")) == (["dying"], (1, 3))


@pytest.mark.parametrize(
    ("action", "face", "amount", "failures"),
    [("melee", 10, [1, 1], 2), ("ranged", 20, [1, 1], 2), ("ranged", 10, [1], 1)],
)
def test_a_crit_on_someone_who_is_down_is_two_failures(fantasy, action, face, amount, failures):
    fantasy.do("damage", character="bo", amount=8)
    fantasy.perform(action, [face], amount, target="bo")
    assert fantasy.pool("death-failures", "bo") == (failures, 3)


def test_the_dying_neither_cast_nor_spend_hit_dice_and_exhaustion_hampers_their_saves(fantasy):
    fantasy.do("damage", character="ana", amount=44)
    assert "dying" in fantasy.refused("perform", character="ana", action="spend-hit-die").detail
    assert "conscious" in fantasy.refused("perform", character="ana", action="cast", using="slot-1").detail
    fantasy.do("mark", character="ana", pool="exhaustion", to=3)
    assert fantasy.outcome("death-save", [15, 5]) == "failure"


@pytest.mark.parametrize(
    ("most", "lost", "left"), [(None, 24, (20, 22)), (None, 4, (22, 22)), (51, 1, (25, 25))]
)
def test_deep_exhaustion_halves_the_maximum_and_takes_only_the_hp_over_it(fantasy, most, lost, left):
    if most:
        fantasy.do("edit-character", character="ana", pools={"hp": {"max": most}})
    fantasy.do("damage", character="ana", amount=lost)
    fantasy.do("mark", character="ana", pool="exhaustion", to=4)
    assert fantasy.pool("hp") == left
    fantasy.do("damage", character="ana", amount=5)
    assert fantasy.pool("hp")[0] == left[0] - 5
    fantasy.check_explanations("ana")
    fantasy.perform("long-rest")
    assert fantasy.pool("hp") == (most or 44, most or 44)


def test_a_player_types_in_neither_loot_nor_sanity():
    heist, horror = Table(starter="heist"), Table(starter="horror")
    assert (
        "Only the GM"
        in heist.refused("perform", character="ana", action="finish-the-job", sender="anna").detail
    )
    horror.perform("sanity-test", [1], values={"loss-if-passed": -20}, sender="anna")
    assert horror.pool("sanity")[0] == 50


def test_a_long_rest_restores_hp_slots_and_half_the_hit_dice(fantasy):
    fantasy.do("damage", character="ana", amount=30)
    for _ in range(2):
        fantasy.perform("cast", using="slot-3")
    assert "a slot" in fantasy.refused("perform", character="ana", action="cast", using="slot-3").detail
    for _ in range(3):
        fantasy.perform("spend-hit-die", amount=[4])
    assert fantasy.pool("hp")[0] == 14 + 3 * 6
    fantasy.perform("long-rest")
    assert [fantasy.pool(id)[0] for id in ("hp", "slot-3", "hit-dice")] == [44, 2, 4]


def test_a_month_in_town_costs_the_lifestyle_and_one_on_the_road_starves(fantasy):
    fantasy.do("adjust-money", character="ana", cents=6_000, reason="Loot")
    fantasy.do("edit-character", character="ana", numbers={"lifestyle": 10})
    fantasy.do("damage", character="ana", amount=30)
    fantasy.do("start-project", character="ana", project="brew-potion")
    fantasy.do("advance-time", days=30)
    ana = fantasy.sheet("ana")
    assert (ana["money_cents"], ana["inventory"]) == (6_000 - 3_000 - 2_500, {"healing-potion": 1})
    assert (fantasy.pool("hp"), fantasy.effects("bo")) == ((44, 44), ["starving"])
    assert fantasy.do("advance-time", days=9, stop_on=["action"]).one("performed").outcome == "turned-out"
    assert fantasy.campaign.day == 37


def test_town_feeds_the_starving_and_heals_a_wound_after_idle_days(fantasy):
    fantasy.do("advance-time", days=4)
    fantasy.do("adjust-money", character="ana", cents=1_000, reason="Alms")
    fantasy.do("edit-character", character="ana", numbers={"lifestyle": 1})
    fantasy.do(
        "start-timer", name="A fall", days=3, command={"type": "damage", "character": "ana", "amount": 9}
    )
    events = fantasy.do("advance-time", days=5)
    assert (events.one("healed").day, fantasy.effects(), fantasy.sheet("ana")["money_cents"]) == (3, [], 950)


def test_events_use_the_games_own_names(fantasy):
    events = fantasy.perform("cast", using="slot-1")
    assert [event.text(Names(str, fantasy.campaign.currency)) for event in events] == [
        "ana performs “Cast a spell” using 1st-level slots",
        "ana loses 1 from 1st-level slots",
    ]


def test_a_creature_dies_at_no_hp_and_keeps_its_numbers_hidden(fantasy):
    fantasy.do("spawn", creature="bandit")
    assert fantasy.outcome("melee", [5], target="bandit", sender="anna") == "miss"
    seen = fantasy.perform("melee", [6], [8], target="bandit", sender="anna").seen_by("anna")
    assert (len(seen.of("died")), seen.of("damaged")) == (1, [])


def test_horror_grades_a_roll_under_and_sanity_stays_where_it_started():
    game = Table(starter="horror", will=60, notice=50)
    grades = [game.outcome("test", [face], using="notice") for face in (10, 25, 50, 51, 100)]
    assert grades == ["extreme-success", "hard-success", "success", "failure", "fumble"]
    game.do("edit-character", character="ana", numbers={"will": 30})
    assert game.outcome("sanity-test", [61], [7], values={"loss-die": 10}) == "failure"
    assert (game.pool("sanity"), game.effects()) == ((53, 99), ["unhinged"])
    game.perform("improve", [80], [4], using="notice")
    assert game.number("notice") == 54
    game.do("edit-character", character="ana", numbers={"forbidden-lore": 50})
    assert game.pool("sanity") == (49, 49)


def test_a_heist_keeps_the_best_die_and_full_stress_leaves_a_scar():
    game = Table(starter="heist", sneak=3)
    grades = [
        game.outcome("act", faces, using="sneak") for faces in ([6, 6, 1], [6, 2, 2], [5, 1, 4], [3, 3, 3])
    ]
    assert grades == ["critical", "success", "success-at-a-cost", "failure"]
    assert game.outcome("act", [6, 6], using="rig") == "success"
    game.perform("resist", [1], using="body")
    assert game.pool("stress") == (5, 9)
    game.perform("push")
    game.perform("push")
    assert (game.pool("stress")[0], game.pool("scars")[0]) == (0, 1)
    game.do("tick", project="the-score", by=3, sender="anna")
    assert [(t["character"], t["done"], t["needed"]) for t in game.timers("ben")] == [(None, 3, 8)]


def test_a_move_spends_its_edge_and_a_miss_marks_experience():
    game = Table(starter="moves", bold=1)
    game.do("mark", character="ana", pool="edge", to=2, sender="anna")
    assert game.outcome("trade-blows", [2, 2], target="bo") == "weak-hit"
    assert [game.pool("harm")[0], game.pool("harm", "bo")[0], game.pool("edge")[0]] == [1, 1, 0]
    assert [game.outcome("take-a-risk", [2, 3], using="bold") for _ in range(5)] == ["miss"] * 5
    game.perform("advance", using="keen")
    assert [game.number("keen"), game.pool("xp")[0], game.pool("advances")[0]] == [1, 0, 0]


@pytest.mark.parametrize("starter", RULESET.starters)
def test_random_play_keeps_every_sheet_explained(starter, monkeypatch):
    monkeypatch.setattr(custom, "STARTERS", [])
    rng, game = random.Random(starter), Table(starter=starter)
    for _ in range(120):
        with suppress(Refusal):
            game.send(custom.propose(rng, game.campaign))
    assert game.head > 60
    for id in game.campaign.characters:
        game.check_explanations(id)


def test_a_game_labels_what_its_actions_ask(fantasy):
    def labels(action):
        layout = RULESET.layout(fantasy.campaign, fantasy.campaign.characters["ana"], ALL_SEEING)
        return next([ask.name for ask in each.asks] for each in layout.actions if each.id == action)

    assert labels("spell-attack") == ["Damage dice", "Sides each"]
    zap = {"asks": {"damage-dice": 1, "damage-die": 6}, "roll": "(@damage_dice)d(@damage_die)"}
    fantasy.do("define", entries={"action": {"zap": zap}})
    assert labels("zap") == ["Damage dice", "Damage die"]
    stray = {"action": {"zap": zap | {"asked_as": {"range": "How far"}}}}
    assert "does not ask for" in fantasy.refused("define", entries=stray).detail
