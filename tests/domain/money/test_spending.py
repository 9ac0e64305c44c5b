from domain.refusal import Forbidden, Lacking

PARTY = ["mara", "bruno", "vesna"]


def test_a_player_spends_their_own_money_and_no_more(play):
    play.pay(mara=700)
    drinks = {"character": "mara", "cents": 500, "reason": "Drinks"}
    assert isinstance(play.refused("spend", sender="ben", **drinks), Forbidden)
    assert play.told(play.do("spend", sender="anna", **drinks)) == ["Mara pays $5 (Drinks)"]
    refusal = play.refused("spend", sender="anna", **drinks)
    assert (isinstance(refusal, Lacking), refusal.detail) == (True, "Mara has $2, and needs $5.")


def test_a_timers_charge_is_filed_under_its_heading(play):
    play.pay(mara=700)
    charge = {"type": "adjust-money", "character": "mara", "cents": -500, "reason": "The loft"}
    play.do("start-timer", name="The landlord calls", days=1, command=charge | {"heading": "Rent"})
    assert play.do("advance-time", days=1).one("money-changed", reason="The loft").heading == "rent"
    assert play.do("adjust-money", character="mara", cents=1, reason="Found")[0].heading == "adjustment"


def test_odd_cents_go_one_each_from_the_first_named(play):
    events = play.do("split", characters=PARTY, cents=1_001, reason="The chest")
    assert play.money(*PARTY) == (334, 334, 333)
    assert play.told(events)[0] == "Mara, Bruno and Vesna split $10.01 (The chest)"


def test_a_player_splits_their_own_money_but_cannot_make_any(play):
    play.pay(mara=900)
    loot = {"characters": ["bruno", "mara"], "cents": 301, "reason": "The purse", "sender": "anna"}
    assert isinstance(play.refused("split", **loot), Forbidden)
    assert isinstance(play.refused("split", **loot | {"from": "bruno"}), Forbidden)
    play.do("split", **loot | {"from": "mara"})
    assert play.money("mara", "bruno") == (749, 151)


def test_a_split_among_nobody_or_the_dead_or_twice_over_is_refused(play):
    play.kill("vesna")
    for among, cause in ([], "nobody"), (["mara", "mara"], "Mara is named twice"), (PARTY, "Vesna is dead"):
        assert cause in play.refused("split", characters=among, cents=100, reason="Loot").detail


def test_any_player_puts_into_a_stash_and_draws_from_it(play):
    play.do("open-stash", name="The Kitty")
    play.do("define", entries={"item": {"rope": {}}})
    play.do("grant-item", character="mara", item="rope", quantity=2)
    play.pay(mara=1_000)
    play.do("give", sender="anna", character="mara", to="the-kitty", cents=800, item="rope", quantity=2)
    play.do("give", sender="ben", character="the-kitty", to="bruno", cents=300, item="rope")
    play.do(
        "split", sender="ben", characters=["mara", "bruno"], cents=400, reason="Pay", **{"from": "the-kitty"}
    )
    assert play.money("mara", "bruno", "the-kitty") == (400, 500, 100)
    assert [play.sheet(id, "ben")["inventory"].get("rope") for id in ("mara", "bruno", "the-kitty")] == [
        None,
        1,
        1,
    ]


def test_a_stash_is_nobody(play):
    play.do("open-stash", name="Kitty")
    play.do("hold", character="mara")
    assert play.campaign.present == ["bruno", "vesna"]
    assert "is a stash" in play.refused("start-fight", characters=["bruno", "kitty"]).detail
    assert "is a stash" in play.refused("hand-over", character="kitty", player="ben").detail
    assert "is taken" in play.refused("open-stash", name="Another", id="mara").detail


def test_a_secret_stash_is_unknown_to_players(play):
    play.do("open-stash", name="Hoard", id="hoard", secret=True)
    refusal = play.refused("give", sender="anna", character="hoard", to="mara", cents=1)
    assert refusal.detail.startswith("There is no character 'hoard'.")
