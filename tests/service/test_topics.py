"""Topics, what is about them, standing with factions, and what characters are called."""

import pytest

from tests.api import expect

BANDS = [
    {"name": "Hated", "at_least": -10},
    {"name": "Known", "at_least": 0},
    {"name": "Liked", "at_least": 3},
]


@pytest.fixture
def gm(api):
    gm = api.create(options={"reputation-visible": True})
    gm.do("create-character", name="Mara", player="anna")
    gm.do("add-topic", kind="person", name="Vesna", text="Keeps the Bell", gm_text="A Company spy")
    return gm


@pytest.fixture
def anna(gm):
    return gm.invite("player", "anna")


def texts(member, **query):
    return [event["text"] for event in member.all("events", **query)]


def refused(member, code=422, **command):
    head = member.head
    detail = expect(member.post("entries", command), code)["detail"]
    assert member.head == head
    return detail


def seen_by(member):
    routes = "topics", "events", "entries", "export", "characters", "reputation", "absence?after=1"
    return "".join(member.request("GET", route).text for route in routes)


def test_topics_are_listed_by_kind_and_status_now_and_in_the_past(gm, anna):
    gm.do("add-topic", kind="quest", name="Find the tug")
    before = gm.do("add-topic", kind="Quest", name="Pay Sal")["entry"]
    done = gm.do("update-topic", topic="pay-sal", status="Done")
    assert done["text"] == "Pay Sal: now Done"

    def ids(**query):
        return [topic["id"] for topic in anna.all("topics", **query)]

    assert (ids(kind="quest", status="open"), ids(status="done")) == (["find-the-tug"], ["pay-sal"])
    assert ids(status="open", at=before) == ["find-the-tug", "pay-sal"]
    gm.correct(undo=[done["entry"]])
    assert anna.get("topics/pay-sal")["status"] == "open"
    assert "“quest”" in expect(anna.request("GET", "topics?kind=qest"), 400)["detail"]


def test_the_gms_words_reach_no_player_and_all_words_can_be_redacted(gm, anna):
    assert (gm.get("topics/vesna")["gm_text"], anna.get("topics/vesna")["text"]) == (
        "A Company spy",
        "Keeps the Bell",
    )
    changed = gm.do("update-topic", topic="vesna", status="missing", gm_text="A double spy")["entry"]
    assert "spy" not in seen_by(anna)
    assert gm.get("topics/vesna")["text"] == "Keeps the Bell"
    for entry in (3, changed):
        expect(gm.post("redactions", {"entry": entry}), 201)
    assert [gm.get("topics/vesna")[field] for field in ("text", "gm_text")] == ["[redacted]"] * 2
    gm.do("update-topic", topic="vesna", status=None, gm_text=None)
    assert [gm.get("topics/vesna")[field] for field in ("status", "gm_text")] == [None, None]


def test_a_secret_topic_is_refused_to_a_player_as_an_unknown_one_is(gm, anna):
    def answers():
        reads = (anna.request("GET", r) for r in ("topics/cult", "topics/cult/standing", "events?about=cult"))
        return [
            refused(anna, type="note", text="Hm", about=["cult"]),
            *((r.status_code, r.text) for r in reads),
        ]

    unknown = answers()
    assert unknown[0].startswith("There is no topic or character “cult”.")
    assert [status for status, _ in unknown[1:]] == [404, 404, 422]
    assert "Did you mean “Vesna”?" in refused(gm, type="update-topic", topic="vesn", status="dead")
    gm.do("add-topic", id="cult", kind="faction", name="The Drowned", secret=True)
    note = gm.do("note", text="The Drowned watch", about=["cult"])
    gm.do("change-reputation", characters=["mara"], amount=-1, reason="Meddling", organisation="cult")
    assert (note["secret"], len(note["warnings"]), answers()) == (True, 1, unknown)
    assert not {"cult", "Drowned"} & set(seen_by(anna).replace('"', " ").split())
    assert "cannot be about a secret" in refused(gm, type="start-session", about=["cult"])


def test_a_secret_faction_stays_off_scores_that_are_shown_later(gm, anna):
    gm.do("set-options", options={"reputation-visible": False})
    gm.do("add-topic", id="cult", kind="faction", name="The Drowned", secret=True)
    gm.do("change-reputation", characters=["mara"], amount=-1, reason="Meddling", organisation="cult")
    gm.do("set-options", options={"reputation-visible": True})
    assert '"cult"' not in seen_by(anna)


@pytest.mark.parametrize("how", ["entry", "topic"])
def test_revealing_a_topic_keeps_the_gms_words(gm, anna, how):
    added = gm.do(
        "add-topic", id="cult", kind="faction", name="Cult", text="Wet", gm_text="Led by Vesna", secret=True
    )
    gm.do("update-topic", topic="cult", status="rising")
    if how == "entry":
        expect(gm.post("reveals", {"entry": added["entry"]}), 201)
    else:
        gm.do("reveal-topic", topic="cult")
    shown = anna.get("topics/cult")
    assert (shown["text"], shown["status"]) == ("Wet", None if how == "entry" else "rising")
    assert "Led by" not in seen_by(anna)


def test_a_secret_change_leaves_the_players_the_old_words_until_it_is_revealed(gm, anna):
    first = gm.do("update-topic", topic="vesna", name="The Heron", status="fled", secret=True)["entry"]
    gm.do("update-topic", topic="vesna", status="drowned", secret=True)
    gm.do("update-topic", topic="vesna", text="Has sold the Bell")
    assert not any(word in seen_by(anna) for word in ("Heron", "fled", "drowned"))
    assert gm.get("topics/vesna")["players_know"] == {"name": "Vesna", "status": None}
    expect(gm.post("reveals", {"entry": first}), 201)
    assert [anna.get("topics/vesna")[field] for field in ("name", "status")] == ["The Heron", "fled"]


def test_a_topic_that_is_amended_to_be_secret_takes_its_entries_and_its_past_with_it(gm, anna):
    note = gm.do("note", text="Vesna pours", about=["vesna"])["entry"]
    gm.correct(amend=[{"entry": 3, "secret": True}])
    assert (anna.all("topics"), anna.all("topics", at=note), anna.get(f"entries/{note}")["sealed"]) == (
        [],
        [],
        True,
    )


@pytest.mark.parametrize("about", ["vesna", "mara"])
def test_a_page_has_everything_newest_first_across_blocks_and_corrections(gm, anna, about):
    gm.do("start-timer", name="Visit", days=500, command={"type": "note", "text": "Calls", "about": [about]})
    notes = []
    for visit in range(3):
        notes.append(anna.do("note", text=f"Visit {visit}", about=["Vesna", "mara"])["entry"])
        gm.do("note", text="Spies", about=[about], secret=True)
        gm.do("note", text="Elsewhere")
        gm.do("advance-time", days=400)
    gm.do("roll", expression="d6", about=[about])
    gm.correct(
        undo=[notes[1]],
        insert=[{"before": notes[2], "command": {"type": "note", "text": "Forgotten", "about": [about]}}],
    )
    newest = texts(anna, about=about, order="newest", type="noted", limit=1)
    assert newest == ["Visit 2", "Forgotten", "Calls", "Visit 0"]
    for member in (gm, anna):
        oldest = member.all("events", about=about, limit=1_000)
        assert (
            member.all("events", about=about, order="newest", limit=3 if about == "vesna" else 700)
            == oldest[::-1]
        )


def test_newest_first_is_the_whole_list_backwards(gm, anna):
    gm.do("start-session")
    gm.do("advance-time", days=450)
    gm.do("end-session")
    gm.do("note", text="After", secret=True)
    for query in ({}, {"session": 1, "type": "day-closed"}, {"from_day": 200, "to_day": 210}, {"q": "bell"}):
        oldest = anna.all("events", limit=1_000, **query)
        assert oldest
        assert anna.all("events", order="newest", limit=333, **query) == oldest[::-1]


def test_an_amendment_can_say_what_an_entry_was_about(gm):
    note = gm.do("note", text="A drink")["entry"]
    gm.correct(amend=[{"entry": note, "command": {"type": "note", "text": "A drink", "about": ["vesna"]}}])
    assert texts(gm, about="vesna", order="newest")[0] == "A drink"
    (question,) = gm.preview(undo=[3])["questions"]
    assert (question["entries"], "There is no topic" in question["text"]) == ([note], True)


def reputation(gm, amount, organisation="dock-union", reason="A job"):
    return gm.do(
        "change-reputation", characters=["mara"], amount=amount, reason=reason, organisation=organisation
    )


def test_an_organisation_is_a_faction_whose_page_has_every_reason(gm, anna):
    gm.do("set-options", options={"reputation-bands": BANDS})
    reputation(gm, 4, reason="Held the line")
    gm.do("advance-time", days=900)
    reputation(gm, -5, reason="Crossed it")
    assert [(t["id"], t["name"]) for t in anna.all("topics", kind="faction")] == [
        ("dock-union", "Dock Union")
    ]
    gm.do("update-topic", topic="dock-union", name="The Stevedores")
    told = [
        (c["day"], c["reason"], c["score"], c["band"])
        for c in anna.all("topics/dock-union/standing", limit=1)
    ]
    assert told == [(1, "Held the line", 4, "Liked"), (901, "Crossed it", -1, "Hated")]
    assert anna.all("reputation")[0]["bands"] == {"dock-union": "Hated"}
    assert texts(anna, q="stevedores held") == ["Mara gains 4 reputation with The Stevedores (Held the line)"]


def test_hidden_reputation_makes_no_faction_for_a_player(gm, anna):
    gm.do("set-options", options={"reputation-visible": False})
    reputation(gm, 1)
    assert ([t["secret"] for t in gm.all("topics", kind="faction")], anna.all("topics", kind="faction")) == (
        [True],
        [],
    )
    gm.do("add-topic", kind="faction", name="Dock Union")
    assert (anna.all("topics/dock-union/standing"), len(gm.all("topics/dock-union/standing"))) == ([], 1)


@pytest.mark.parametrize(
    ("typed", "warns"),
    [
        *((typo, True) for typo in ("dock-unoin", "dock-onion", "dock-unions", "dok-union", "the-dockunion")),
        *((other, False) for other in ("Dock Union", "duck-onion", "police")),
    ],
)
def test_an_organisation_one_typo_from_a_known_one_gets_a_warning(gm, typed, warns):
    reputation(gm, 1)
    assert ["Did you mean Dock Union" in warning for warning in reputation(gm, 1, typed)["warnings"]] == [
        True
    ] * warns


def test_an_advance_stops_when_a_band_is_crossed(gm):
    gm.do("set-options", options={"reputation-bands": BANDS})
    favour = {
        "type": "change-reputation",
        "characters": ["mara"],
        "amount": 1,
        "reason": "Dues",
        "organisation": "guild",
    }
    gm.do("start-timer", name="Dues", days=7, repeat=True, command=favour)
    gm.do("advance-time", days=60, stop_on=["standing"])
    assert gm.get("")["day"] == 22
    assert texts(gm, type="band-crossed") == ["Mara is now Liked with Guild (was Known)"]
    assert "same score" in refused(gm, 400, type="set-options", options={"reputation-bands": [BANDS[0]] * 2})


def test_a_renamed_character_keeps_their_id_and_is_found_by_the_new_name(gm, anna):
    gm.do("adjust-money", character="mara", cents=100, reason="Luck")
    gm.do("advance-time", days=600)
    renamed = anna.do("rename", character="mara", name="Captain Voss")
    assert (renamed["text"], anna.sheet("mara")["name"]) == (
        "Mara is now called Captain Voss",
        "Captain Voss",
    )
    assert texts(anna, q="voss luck") == ["Captain Voss gets $1 (Luck)"]
    assert anna.sheet("mara", at=renamed["entry"] - 1)["name"] == "Mara"
    refused(gm.invite("player", "ben"), 403, type="rename", character="mara", name="Fool")


def test_a_secret_name_or_description_is_for_those_who_saw_it(gm, anna):
    ben = gm.invite("player", "ben")
    anna.do("describe", character="mara", text="Tall")
    anna.do("describe", character="mara", text="A changeling", secret=True)
    renamed = anna.do("rename", character="mara", name="Xyr", secret=True)["entry"]
    shown = [
        (member.sheet("mara")["name"], member.sheet("mara")["description"]) for member in (gm, anna, ben)
    ]
    assert shown == [("Xyr", "A changeling"), ("Xyr", "A changeling"), ("Mara", "Tall")]
    assert not any(word in seen_by(ben) for word in ("Xyr", "changeling"))
    expect(gm.post("reveals", {"entry": renamed}), 201)
    assert ben.sheet("mara")["name"] == "Xyr"


def test_a_checks_own_tags_are_not_topics(gm):
    check = gm.do("check", character="mara", stat="dex", dc=10, tags=["climb"], about=["vesna"])
    assert {tuple(event["about"]) for event in check["events"]} == {("vesna",)}


def reveal(gm, entry, **fields):
    return expect(gm.post("reveals", {"entry": entry["entry"], **fields}), 201)


def test_no_reveal_has_the_gms_words_though_every_secret_is_ticked(gm, anna):
    update = {"type": "update-topic", "topic": "vesna", "gm_text": "A spy no more"}
    added = gm.do("add-topic", kind="place", name="Den", gm_text="A spy sleeps here", secret=True)
    for entry in added, gm.do("start-timer", name="Soon", days=1, command=update, secret=True):
        reveal(gm, entry)
        reveal(gm, entry, events=[event["id"] for event in entry["events"]])
    alone = expect(gm.post("entries", update), 201)
    asked = {"entry": alone["entry"], "events": [alone["events"][0]["id"]]}
    assert "never revealed" in expect(gm.post("reveals", asked), 422)["detail"]
    assert "Den" in seen_by(anna)
    assert "spy" not in seen_by(anna)


def test_a_reveal_tells_no_secret_name_and_no_secret_tag(gm, anna):
    gm.do("add-topic", kind="faction", id="black-hand", name="The Black Hand", secret=True)
    gm.do("rename", character="mara", name="Xyr", secret=True)
    paid = gm.do("adjust-money", character="mara", cents=5, reason="A tip", about=["black-hand", "vesna"])
    assert reveal(gm, paid)["text"].endswith("Mara gets $0.05 (A tip)")
    assert not any(word in seen_by(anna) for word in ("Xyr", "black-hand"))
    assert texts(anna, about="vesna")[-1].endswith("(A tip)")


def test_revealing_an_old_name_or_description_leaves_the_later_ones(gm, anna):
    def write(words, **fields):
        return [
            gm.do("rename", character="mara", name=words, **fields),
            gm.do("describe", character="mara", text=words, **fields),
        ]

    def shown():
        return [{member.sheet("mara")[field] for field in ("name", "description")} for member in (gm, anna)]

    first, second = write("Ash", secret=True), write("Birch", secret=True)
    for entry in first:
        reveal(gm, entry)
    assert shown() == [{"Birch"}, {"Ash"}]
    for entry in second:
        reveal(gm, entry, to=["anna"])
    assert shown() == [{"Birch"}, {"Birch"}]
    write("Cedar")
    for entry in second:
        reveal(gm, entry)
    assert shown() == [{"Cedar"}, {"Cedar"}]


def test_a_topics_words_can_be_redacted_where_the_players_read_them(gm, anna):
    gm.do("add-topic", kind="place", id="den", name="Den", text="Unspeakable", secret=True)
    expect(gm.post("redactions", {"entry": gm.do("reveal-topic", topic="den")["entry"]}), 201)
    assert "Unspeakable" not in seen_by(gm) + seen_by(anna)
    assert anna.get("topics/den")["text"] == "[redacted]"


@pytest.mark.parametrize("typed", ["Black Hand", "black hand", "black-hand"])
def test_standing_with_a_secret_faction_is_secret_however_its_name_is_typed(gm, ben, typed):
    faction = gm.do("add-topic", name="Black Hand", kind="faction", secret=True)["events"][0]["topic"]
    change = gm.do("change-reputation", characters=["mara"], organisation=typed, amount=1, reason="A job")
    assert change["command"]["organisation"] == faction
    assert ben.get(f"entries/{change['entry']}")["sealed"]
