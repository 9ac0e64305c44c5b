"""Names as people type them: in any script, with or without accents, whichever apostrophe."""

import pytest

from domain.core.folding import fold
from domain.core.ids import id_of
from tests.api import expect


@pytest.fixture
def gm(api):
    return api.create("crazy-shirt")


def person(gm, name, **fields):
    return gm.do("create-character", name=name, **fields)["command"]["id"]


def refusal(member, type, status=422, **fields):
    return expect(member.post("entries", {"type": type, **fields}), status)["detail"]


def meant(member, typed):
    return member.do("roll", expression="1d6", character=typed)["command"]["character"]


def found(member, words):
    return [event["text"] for event in member.all("events", q=words)]


@pytest.mark.parametrize(
    "alike",
    [
        ("Zoë", "ZOE", "Zoe\u0308", "ｚｏｅ"),
        ("Łukasz Strauß", "lukasz  strauss"),
        ("O'Brien", "O’Brien", "O`Brien", "O´Brien", "OʼBrien"),
        ("Οδυσσέας", "ΟΔΥΣΣΕΑΣ"),
        ("Пётр", "ПЕТР"),
        ("ガンダム", "ｶﾞﾝﾀﾞﾑ"),
        ("דָּוִד", "דוד"),
        ("İpek", "ıpek", "Ipek"),
    ],
)
def test_one_name_folds_alike_and_has_one_id(alike):
    assert len(set(map(fold, alike))) == len(set(map(id_of, alike))) == 1


@pytest.mark.parametrize(
    "pair",
    [
        ("剣", "箭"),
        ("Волк", "Volk"),
        ("мой", "мои"),
        ("ガラス", "カラス"),
        ("कमल", "कमला"),
        ("Sword +1", "Sword 1"),
    ],
)
def test_other_names_stay_apart(pair):
    assert len(set(map(fold, pair))) == len(set(map(id_of, pair))) == 2


def test_a_character_answers_to_their_name_and_the_id_is_stored(gm):
    ids = {name: person(gm, name) for name in ("Zoë", "O'Brien", "Зоя", "李明")}
    for typed, name in {"ZOË": "Zoë", "O’Brien": "O'Brien", "obrien": "O'Brien", "зоя": "Зоя"}.items():
        assert meant(gm, typed) == ids[name]
    assert gm.sheet("李明")["id"] == ids["李明"]
    assert gm.get("characters/зоя/ledger")["next"] is None
    assert [event["type"] for event in gm.all("events", character="Зоя", type="rolled")] == ["rolled"]
    assert "“Иван”" in refusal(gm, "roll", expression="1d6", character="Иван")
    check = {"type": "check", "character": "Зоя", "stat": "str", "dc": 10}
    expect(gm.post("odds", {"command": check}), 200)


def test_namesakes_are_listed(gm):
    first, second = person(gm, "Ana", player="ben"), person(gm, "Ana")
    detail = refusal(gm, "roll", expression="1d6", character="Ana")
    assert f"Ana (“{first}”, played by ben); Ana (“{second}”)" in detail
    assert meant(gm, first) == first
    with_dots, without = person(gm, "Zoë"), person(gm, "Zoe")
    assert meant(gm, "Zoë") == with_dots
    assert without in refusal(gm, "roll", expression="1d6", character="Zoe")


def test_a_name_betrays_no_secret(gm):
    ben, ana = gm.invite("player", "ben"), person(gm, "Ána", player="ben")

    def answers():
        return [
            refusal(ben, "roll", expression="1d6", character="Шпион"),
            refusal(ben, "note", text="Hm", about=["The Cult"]),
            ben.request("GET", "characters/Шпион").json()["detail"],
            ben.request("GET", "events", params={"character": "Шпион"}).json()["detail"],
            meant(ben, "Ana"),
        ]

    before = answers()
    for name in ("Шпион", "Ana"):
        person(gm, name, secret=True)
    gm.do("add-topic", kind="faction", name="The Cult", secret=True)
    gm.do("rename", character=ana, name="Шпион", secret=True)
    assert answers() == before


def test_an_old_command_means_the_same_person_after_a_rename_and_a_correction(gm):
    zoe, other = person(gm, "Zoë"), person(gm, "Ida")
    first = gm.do("adjust-money", character="Zoë", cents=100, reason="Pay")
    body, key = (
        {"type": "adjust-money", "character": "Zoë", "cents": 20, "reason": "Tip"},
        {"Idempotency-Key": "k"},
    )
    tip = expect(gm.post("entries", body, key), 201)
    had = gm.sheet(zoe)["money_cents"], gm.sheet(other)["money_cents"]
    gm.do("rename", character="Zoë", name="Nyx")
    gm.do("rename", character="Ida", name="Zoë")
    assert gm.post("entries", body, key).json()["entry"] == tip["entry"]
    gm.correct(amend=[{"entry": first["entry"], "command": body | {"character": "Nyx", "cents": 300}}])
    assert (gm.sheet(zoe)["money_cents"], gm.sheet(other)["money_cents"]) == (had[0] + 200, had[1])


def test_topics_stashes_and_timers_answer_to_their_names(gm):
    topic = gm.do("add-topic", kind="place", name="Кафе «Луна»")["command"]["id"]
    assert gm.do("note", text="Closed", about=["кафе «луна»"])["command"]["about"] == [topic]
    assert gm.get("topics/Кафе «Луна»")["id"] == topic
    gm.do("open-stash", name="Ship’s Purse")
    gm.do("adjust-money", character="ship's purse", cents=5, reason="Found")
    assert gm.all("stashes")[0]["money_cents"] == 5
    gm.do("start-timer", name="Fête", days=3)
    gm.do("advance-time", until_timer="fete")
    assert gm.get("")["day"] == 4
    gm.do("start-timer", name="Fête", days=3)
    assert gm.do("cancel-timer", timer="FÊTE")["text"] == "The timer “Fête” is cancelled"


@pytest.mark.parametrize("ruleset", ["crazy-shirt", "d20-house"])
def test_homebrew_is_shown_as_typed(api, ruleset):
    gm = api.create(ruleset)
    zoe = gm.do(
        "move-in", name="Zoë", **({} if ruleset == "crazy-shirt" else {"max_hp": 8, "con": 10, "ac": 10})
    )["command"]["id"]
    file = '[item.Widow\'s Amulet]\n[item.épée]\n[item."剣"]\n[item.箭]\n'
    expect(gm.request("POST", "homebrew", content=file.encode()), 201)
    for typed, shown in {"widow’s amulet": "Widow's Amulet", "EPEE": "épée", "剣": "剣"}.items():
        assert shown in gm.do("grant-item", character=zoe, item=typed)["text"]
    assert len(found(gm, "剣")) == 2
    assert [(one["kind"], one["name"]) for one in gm.all("rules", q="amulet widow’s")] == [
        ("item", "Widow's Amulet")
    ]
    assert '[item."épée"]' in gm.request("GET", "game.toml").text
    assert "“盾”" in refusal(gm, "grant-item", character=zoe, item="盾")


def test_secret_homebrew_is_named_only_to_its_holder(gm):
    ben, eve = gm.invite("player", "ben"), gm.invite("player", "eve")
    gm.do("define", entries={"item": {"Épée noire": {}}}, secret=True)
    assert ben.all("rules", q="noire") == []
    entry = gm.do("grant-item", character=person(gm, "Zoë", player="ben"), item="Epee noire")["entry"]
    assert "Épée noire" in ben.get(f"entries/{entry}")["text"]
    assert "Épée" not in eve.get(f"entries/{entry}")["text"]


def test_an_organisation_is_shown_as_typed(gm):
    person(gm, "Zoë")
    for typed in ("Dockers' Guild", "dockers’ guild", "dockers-guild"):
        entry = gm.do("change-reputation", characters=["Zoë"], amount=1, reason="Job", organisation=typed)
        assert entry["text"] == "Zoë gains 1 reputation with Dockers' Guild (Job)"
    gm.do("change-reputation", characters=["Zoë"], amount=1, reason="Job", organisation="King's Men")
    gm.do("add-topic", kind="faction", name="King’s Men")
    gm.do("add-topic", kind="faction", name="Гильдия")
    gm.do("change-reputation", characters=["Zoë"], amount=1, reason="Job", organisation="гильдия")
    assert sorted(topic["name"] for topic in gm.all("topics")) == ["Dockers' Guild", "King’s Men", "Гильдия"]


def test_a_member_is_the_same_in_full_width(gm):
    anna = gm.invite("player", "anna")
    zoe = person(gm, "Zoë", player="ａｎｎａ")
    assert gm.sheet(zoe)["player"] == "anna"
    assert meant(anna, "Zoë") == zoe
    assert "member called anna" in gm.post("tokens", {"role": "player", "name": "ａｎｎａ"}).json()["detail"]


@pytest.mark.parametrize("ruleset", ["crazy-shirt", "d20-house"])
def test_spawned_creatures_are_numbered_on(api, ruleset):
    gm = api.create(ruleset)
    if ruleset == "d20-house":
        gm.do("define", entries={"creature": {"wolf": {"max_hp": 8, "con": 10, "ac": 10}}})
    wolves = {"creature": "wolf", "count": 2}
    first = gm.do("spawn", **wolves)["entry"]
    gm.do("spawn", **wolves, secret=True)
    gm.do("spawn", **wolves)
    gm.do("spawn", creature="wolf")
    reader = gm.invite("reader", "screen")
    assert [sheet["name"] for sheet in reader.all("characters")] == [f"Wolf {n}" for n in range(1, 6)]
    assert gm.sheet(meant(gm, "Wolf 5"))["name"] == "Wolf 5"
    gm.correct(undo=[first])
    assert [sheet["name"] for sheet in reader.all("characters")] == ["Wolf 3", "Wolf 4", "Wolf 5"]


def test_search_folds_and_takes_several_words_in_old_blocks_too(gm):
    zoe = person(gm, "Ida")
    gm.do("note", text="Zoë at the Café")
    hurt = gm.do("damage", character=zoe, amount=1, part="torso", reason="A smörgåsbord fell")
    gm.do("adjust-money", character=zoe, cents=1, reason="Œuvre sold")
    gm.correct(amend=[{"entry": hurt["entry"] + 1, "secret": True}], reason="Naïve ruling")

    def check():
        for words in ("zoe", "cafe", "Zoe\u0308", "café ZOE"):
            assert found(gm, words) == ["Zoë at the Café"]
        for words in ("smorgasbord", "oeuvre", "ruling naive"):
            assert found(gm, words), words

    check()
    for _ in range(5):
        gm.do("roll", expression="1d6")
    gm.do("advance-time", days=1_100)
    # As an earlier release left them.
    gm.journal.database.run(
        ("UPDATE prose SET folded = words", [()]), ("UPDATE campaigns SET index_shape = 'old:'", [()])
    )
    check()


def test_the_rules_are_searched_by_several_words(api, gm):
    book = api.client.get("/v1/rulesets/crazy-shirt/rules", params={"q": "Bleeding bandage"}).json()
    assert book["items"][0]["id"] == "bleed.bandage"
    assert gm.all("rules", q="bandage  bleeding") == book["items"]
