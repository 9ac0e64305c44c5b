import pytest

from domain.core.trial import would_be_accepted
from domain.rulesets.crazy_shirt.combat.moves import Move
from tests.domain.rulesets.crazy_shirt.shooting_range import Range, acc, outcomes

MISS = {"attack": [2, 2, 2]}


def drawer(holstered=False):
    play = Range(stats={"dex": 13})
    play.add("c", 10**6, stats={"dex": 14})
    play.arm("c", "glock")
    if holstered:
        play.do("holster", character="c", gun="glock")
    play.do("set-gun-reactions", character="c", quick_draw=True, part="torso")
    return play.fight("a", "c")


# guns.md, worked example 9
def test_a_quick_draw_shoots_first_and_costs_an_action():
    play = drawer(holstered=True)
    events = play.shoot({"quick-draw": [11], **MISS}, target="c", distance=2)
    assert ([e.character for e in events.of("attacked")], acc(events)) == (["c", "a"], [6])
    play.do("end-turn")
    assert (play.actions("c"), list(play.gun("c")["hands"])) == (2, ["right-arm"])


def test_a_failed_quick_draw_helps_the_enemy_and_one_gun_allows_one():
    play = drawer()
    events = play.shoot(
        {"quick-draw": [10], "attack": [15], "damage": [1]}, target="c", distance=2, part="left-leg"
    )
    assert (acc(events), outcomes(events), outcomes(events, "c")) == ([10], ["crit"], [])
    assert not play.shoot({"ready": [20], **MISS}, target="c", distance=2).of("quick-drawn")
    play.do("end-turn")
    assert play.actions("c") == 2


# guns.md, worked example 9
def test_a_failed_quick_draw_at_the_torso():
    assert acc(drawer().shoot({"quick-draw": [10], **MISS}, target="c", distance=2)) == [11]


def test_there_is_no_quick_draw_beyond_point_blank():
    assert not drawer().shoot(MISS, target="c", distance=4).of("quick-drawn")


def test_an_enemy_who_drops_the_gun_to_a_quick_draw_loses_the_attack():
    play = drawer()
    play.do("set-gun-reactions", character="c", quick_draw=True, part="right-arm")
    events = play.shoot({"quick-draw": [20], "attack": [20], "damage": [1]}, target="c", distance=2)
    assert (outcomes(events), play.actions()) == ([], 2)


def suppressing(*order, rounds=None, targets=("b",), prone=False):
    play = Range(rounds=rounds)
    play.add("c", 10**6)
    for id in "bc":
        play.arm(id, "glock")
    for id in "abc":
        play.do("set-gun-reactions", character=id, part="torso")
    if prone:
        play.do("add-condition", character="b", condition="prone")
    play.fight(*order or "ab").do("suppress", character="a", targets=targets, distance=15)
    play.do("end-turn")
    return play


def move(play, dice=MISS, **fields):
    return play.do("move", character="b", metres=1, dice=dice, **fields)


# guns.md, worked example 10
@pytest.mark.parametrize(("natural", "outcome"), [(11, "hit"), (10, "graze")])
def test_a_suppressed_mover_is_shot_at_and_loses_lucidity(natural, outcome):
    play = suppressing()
    events = move(play, {"attack": [natural], "blood": [1]})
    assert (acc(events), outcomes(events), play.gun()["rounds"]) == ([0], [outcome], 13)
    play.do("end-turn")
    assert play.number("b", "bars.lucidity.now") == 95
    assert "suppressed" not in play.effects("b")


# guns.md, worked example 10
def test_crawling_under_suppression_gives_three_ev_and_no_advantage():
    events = move(suppressing(prone=True), {"attack": [13]})
    assert (outcomes(events), len(events.one("rolled", purpose="attack").dice)) == (["graze"], 1)


def test_the_suppressed_shoot_worse_and_draw_fire_only_from_cover():
    play = suppressing()
    aim = {"attacker": "b", "target": "a", "distance": 15}
    events = play.shoot(MISS, **aim)
    assert (acc(events, "b"), acc(events)) == ([-1], [])
    events = play.shoot({"attack": [15, 2], "ready": [20]}, own_cover="corner", **aim)
    assert outcomes(events) == ["graze"]
    assert play.refused("overwatch", character="b", target="a", distance=15).rule == "overwatch.set"


def test_a_peek_and_its_attack_draw_one_shot():
    play = suppressing()
    assert len(acc(play.do("peek", character="b", dice=MISS))) == 1
    assert not acc(play.shoot(MISS, attacker="b", target="a", own_cover="full"))


def test_entering_and_leaving_a_zone_each_draw_a_shot_and_the_turn_still_counts():
    play = suppressing(targets=())
    assert [
        len(acc(move(play, **way))) for way in ({"enters_zones": ["a"]}, {"leaves_zones": ["a"]}, {})
    ] == [1, 1, 0]
    play.do("end-turn")
    assert play.number("b", "bars.lucidity.now") == 95


def test_a_suppressor_does_not_shoot_out_of_sight_and_stops_when_empty():
    play = suppressing(rounds=2)
    assert not acc(move(play, threats=[{"character": "a", "distance": 15, "in_sight": False}]))
    assert acc(move(play))
    assert "suppressed" not in play.effects("b")


@pytest.mark.parametrize(
    "command",
    [
        {"type": "move", "metres": 1},
        {"type": "unequip", "item": "glock"},
        {"type": "add-condition", "condition": "nauseous"},
        {"type": "add-condition", "condition": "incapacitated"},
        {"type": "leave-fight"},
    ],
)
def test_what_ends_suppression(command):
    play = Range().fight()
    play.do("suppress", character="a", targets=["b"], distance=15)
    assert "suppressed" in play.effects("b")
    play.send({"character": "a", **command})
    assert "suppressed" not in play.effects("b")


# guns.md, worked example 10
def test_covering_fire_answers_each_suppression_shot_at_a_mover():
    play = suppressing("a", "c", "b")
    assert play.refused("covering-fire", character="c", target="b", distance=15).rule == "covering.start"
    play.do("covering-fire", character="c", target="a", distance=15)
    play.do("end-turn")
    events = move(play)
    assert [e.character for e in events.of("attacked")] == ["a", "c"]
    assert (acc(events, "c"), play.gun("c")["rounds"]) == ([-2], 13)


def test_attacking_someone_who_is_not_suppressing_breaks_covering_fire():
    play = suppressing("a", "c", "b")
    play.do("covering-fire", character="c", target="a", distance=15)
    assert not play.shoot(MISS, attacker="c", target="a").of("watch-ended")
    assert play.shoot({"ready": [20], **MISS}, attacker="c").of("watch-ended", character="c")


def test_overwatch_fires_once_at_the_first_action_in_the_open():
    play = Range().fight()
    play.do("overwatch", character="a", target="b", distance=15, cover="full")
    play.do("end-turn")
    assert not acc(play.do("rest", character="b"))
    assert [acc(move(play, {"part": [6], **MISS})) for _ in range(2)] == [[3], []]


def test_overwatch_ends_when_the_shooter_is_suppressed():
    play = Range()
    play.arm("b", "glock")
    play.fight().do("overwatch", character="a", target="b", distance=15, in_sight=False)
    play.do("end-turn")
    assert play.do("suppress", character="b", targets=["a"], distance=15).of("watch-ended", kind="overwatch")


def test_a_counter_is_one_burst_with_only_its_own_recoil():
    play = Range("m16")
    play.do("set-gun-reactions", character="a", mode="burst", part="torso")
    play.arm("b", "glock")
    play.fight("b", "a")
    dice = {"attack": [2, 5], "bullets": [6], "ready": [20]}
    assert [acc(play.shoot(dice, attacker="b", target="a", counter="m16")) for _ in range(2)] == [[-3], [-3]]


def test_a_fitted_bayonet_can_counter_and_make_rapid_attacks():
    play = Range("m16")
    play.fit("tactical-bayonet")
    events = play.do("attack", attacker="b", target="a", counter="tactical-bayonet", dice=MISS)
    assert events.one("attacked", character="a").weapon == "tactical-bayonet"
    rapid = play.shoot(MISS, weapon="tactical-bayonet", attack_type="rapid-aimed", distance=1)
    assert acc(rapid) == [-3, -3]


def test_the_gm_can_call_for_a_quick_draw_or_wave_it_off():
    assert not drawer().shoot(MISS, target="c", distance=2, quick_draw=False).of("quick-drawn")
    play = drawer()
    play.do("set-gun-reactions", character="c")
    assert play.shoot({"quick-draw": [10]}, target="c", distance=2, quick_draw=True).of("quick-drawn")


def test_an_unknown_zone_is_refused_before_overwatch_rolls():
    play = Range().fight()
    play.do("overwatch", character="a", target="b", distance=10)
    play.do("end-turn")
    move = Move("b", 1, enters_zones=("nowhere",))
    assert not would_be_accepted(play.ruleset, play.campaign, move)
