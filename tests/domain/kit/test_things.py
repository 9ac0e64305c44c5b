"""Buying, giving, equipping and using, in every rulebook."""

from domain.refusal import Forbidden, Lacking


def test_a_thing_is_bought_at_its_price_and_sold_for_half(game):
    game.fund("ana", 2_000)
    game.do("buy", character="ana", item="bun", quantity=3, sender="anna").one("purchased", cents=1_500)
    assert (game.money(), game.pack()) == (500, {"bun": 3})
    game.do("sell", character="ana", item="bun", quantity=2, sender="anna")
    assert (game.money(), game.pack()) == (1_000, {"bun": 1})
    assert game.refused("buy", character="ana", item="bun", quantity=3).remedy.amount == 500
    assert game.refused("sell", character="ana", item="bun", quantity=2).detail == "Ana has only 1 bun."
    assert "Did you mean 'charm'?" in game.refused("buy", character="ana", item="charn").detail


def test_only_the_gm_trades_a_thing_that_has_no_price(game):
    game.fund("ana", 900)
    assert "has no price" in game.refused("buy", character="ana", item="heirloom").detail
    assert isinstance(
        game.refused("buy", character="ana", item="heirloom", cents=1, sender="anna"), Forbidden
    )
    game.do("buy", character="ana", item="heirloom", cents=900)
    assert "has no price" in game.refused("sell", character="ana", item="heirloom").detail
    game.do("sell", character="ana", item="heirloom", cents=50)
    assert (game.money(), game.pack()) == (50, {})


def test_things_and_money_change_hands(game):
    game.fund("ana", 300)
    game.grant("ana", "bun", 5)
    game.do("give", character="ana", to="bo", item="bun", quantity=2, cents=100, sender="anna")
    game.do("take-item", character="bo", item="bun", to="ana")
    game.do("take-item", character="ana", item="bun", quantity=3)
    assert [(game.money(id), game.pack(id)) for id in ("ana", "bo")] == [(200, {"bun": 1}), (100, {"bun": 1})]
    assert isinstance(game.refused("give", character="ana", to="bo", cents=1, sender="ben"), Forbidden)
    game.do("hold", character="bo")
    assert "held out of time" in game.refused("give", character="ana", to="bo", cents=1).detail


def test_an_item_adds_only_while_it_is_equipped(game):
    game.grant("ana", "charm", 2)
    assert game.score() == 10
    game.do("equip", character="ana", item="charm", sender="anna")
    assert game.score() == 13
    game.check_explanations("ana")
    game.do("unequip", character="ana", item="charm", sender="anna")
    assert game.score() == 10
    game.do("equip", character="ana", item="charm")
    game.do("sell", character="ana", item="charm")
    assert game.score() == 13
    game.do("give", character="ana", to="bo", item="charm")
    assert (game.score(), game.score("bo")) == (10, 10)
    assert isinstance(game.refused("equip", character="ana", item="charm"), Lacking)


def test_a_slot_holds_one_thing(cyber):
    cyber.define(item={id: {"slot": "feet", "adds": {"move": n}} for id, n in (("boots", 1), ("skates", 4))})
    for item in ("boots", "charm", "skates"):
        cyber.grant("ana", item)
        cyber.do("equip", character="ana", item=item)
    assert (cyber.sheet("ana")["equipped"], cyber.score()) == (["charm", "skates"], 17)


def test_an_item_is_used_up_for_what_it_does(game):
    game.use("sting", target="bo")
    assert (game.missing(), game.missing("bo")) == (0, 3)
    game.use("tonic", "bo", dice={"amount": [2]})
    assert game.missing("bo") == 1
    game.use("tonic", "bo", dice={"amount": [4]})
    assert (game.missing("bo"), game.pack(), game.pack("bo")) == (0, {}, {})


def test_what_does_nothing_is_not_used_up(game):
    for item, why in (("charm", "not something that is used up"), ("leaf", "`take-drug`")):
        game.grant("ana", item)
        assert why in game.refused("use-item", character="ana", item=item).detail


def test_the_gm_moves_a_count_on_the_sheet(game):
    game.grant("ana", "bun", 2)
    game.do("adjust-sheet", character="ana", path="inventory.bun", to=7, reason="Miscounted")
    assert game.pack() == {"bun": 7}
    game.do("adjust-sheet", character="ana", path="inventory.bun", to=0, reason="Rats")
    assert game.pack() == {}


def test_a_secret_gift_is_not_listed_for_others(game):
    game.do("grant-item", character="ana", item="bun", secret=True)
    assert [game.sheet("ana", viewer)["inventory"] for viewer in ("anna", "ben")] == [{"bun": 1}, {}]


def test_a_veteran_comes_with_counted_things_which_are_as_secret_as_the_sheet(game):
    field = "kit" if game.ruleset.id == "d20-house" else "inventory"
    game.do("move-in", name="Cy", player="cleo", **game.book.character, **{field: {"bun": 3}})
    assert game.pack("cy") == {"bun": 3}
    events = game.do("move-in", name="Rex", npc=True, **game.book.character, **{field: {"charm": 2}})
    assert game.pack("rex") == {"charm": 2}
    assert "charm" not in str(events.seen_by("anna"))
    # A game of one's own takes any thing by its name.
    if game.ruleset.id != "custom":
        refusal = game.refused("move-in", name="Di", **game.book.character, **{field: {"charn": 1}})
        assert "Did you mean 'charm'?" in refusal.detail
