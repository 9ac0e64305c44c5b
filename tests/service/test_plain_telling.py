"""What the timeline says, and which page a person shares."""

import pytest

from tests.api import ADMIN_TOKEN, bearer


@pytest.fixture
def gm(api):
    gm = api.create()
    for name in "Mara", "Ilse":
        gm.do("move-in", name=name, money_cents=5_000)
    return gm


def test_a_gift_of_money_is_told_once(gm):
    assert gm.do("give", character="mara", to="ilse", cents=500)["text"] == "Mara gives $5 to Ilse"


def test_an_inheritance_is_told_by_its_money_and_notable_things(gm):
    gm.do("add-topic", kind="thing", name="The amulet")
    gm.do("pass-thing", thing="the-amulet", to="ilse")
    gm.do("define", entries={"item": {"bane": {"does": [{"dies": True}]}}})
    for item in "machete", "bane":
        gm.do("grant-item", character="ilse", item=item)
    gm.do("equip", character="ilse", item="machete")
    gm.do("use-item", character="ilse", item="bane")
    told = gm.do("inherit", character="ilse", to="mara")["text"]
    assert told == "Mara inherits $50 from Ilse; The amulet passes from Ilse to Mara"


def test_a_person_shares_the_page_of_the_character_of_that_name_whatever_their_id(gm):
    gm.do("rename", character="ilse", name="Mother Ilse")
    gm.do("rename", character="mara", name="The Fox", secret=True)
    for name in "mother ilse", "The Fox":
        gm.do("add-topic", kind="person", name=name)
    assert [topic["id"] for topic in gm.all("topics")] == ["ilse", "the-fox"]


REASONED = [
    ("damage", {"amount": 15, "part": "torso"}, "Mara takes 15 damage to the torso"),
    ("heal", {"amount": 15, "part": "torso"}, "Mara regains 15 hp to the torso"),
    ("add-condition", {"condition": "prone"}, "Mara is prone"),
    ("grant-item", {"item": "bandage", "quantity": 3}, "Mara gets 3 × bandage"),
]


def test_a_reason_is_on_the_timeline_in_the_recap_and_found(gm):
    anna = gm.invite("player", "anna")
    gm.do("start-session")
    for number, (type, fields, told) in enumerate(REASONED):
        reason = f"Cause{number}"
        entry = gm.do(type, character="mara", reason=reason, **fields)["entry"]
        assert anna.get(f"entries/{entry}")["text"] == f"{told} ({reason})"
        assert f"({reason})" in anna.request("GET", "sessions/1/recap").text
        found = anna.all("events", q=reason)
        assert {(event["entry"], event["entry_reason"]) for event in found} == {(entry, reason)}
    gm.do("damage", character="mara", amount=1, part="torso", reason="Poison", secret=True)
    assert anna.all("events", q="poison") == []


def test_a_hit_that_armour_stops_says_so(gm):
    gm.do(
        "define",
        entries={"item": {"plate": {"armour": {"covers": "torso", "gun": 0, "melee": 50, "other": 0}}}},
    )
    for type in "grant-item", "equip":
        gm.do(type, character="ilse", item="plate")
    punch = {"attacker": "mara", "target": "ilse", "weapon": "punch", "dice": {"attack": [19]}}
    stopped = ", but armour or another defence stops all the damage"
    assert f"Mara hits Ilse (punch){stopped}" in gm.do("attack", **punch, part="torso")["text"]
    gm.do("unequip", character="ilse", item="plate")
    assert "damage to the torso" in (told := gm.do("attack", **punch, part="torso")["text"])
    assert stopped not in told


def test_a_hit_that_draws_blood_through_armour_is_not_told_as_stopped(gm):
    plate = {"armour": {"covers": "torso", "gun": 50, "melee": 0, "other": 0}}
    gm.do("define", entries={"item": {"plate": plate}})
    for character, item in ("ilse", "plate"), ("mara", "glock"):
        for type in "grant-item", "equip":
            gm.do(type, character=character, item=item)
    gm.do("grant-item", character="mara", item="pistol-round")
    gm.do("reload", character="mara", gun="glock")
    shot = {"attacker": "mara", "target": "ilse", "weapon": "glock", "distance": 10, "part": "torso"}
    entry = gm.do("attack", **shot, dice={"attack": [15], "damage": [1], "blood": [10]})
    kinds = [event["type"] for event in entry["events"]]
    assert "bar-changed" in kinds
    assert "damaged" not in kinds
    assert "stops all the damage" not in entry["text"]
    assert "stops the wound, but not all the harm" in entry["text"]


def test_changed_homebrew_keeps_the_name_that_was_typed(gm):
    gm.do("define", entries={"condition": {"Widow's Curse": {}}})
    changed = gm.do("define", entries={"condition": {"widows-curse": {"adds": {"acc": -1}}}})
    assert changed["text"] == "The GM defines the condition “Widow's Curse”"


def test_a_newcomers_size_is_not_told_as_growth(gm):
    entry = gm.do("move-in", name="Otto", height_cm=180, weight_kg=75)
    assert "Otto is 180 cm tall and weighs 75 kg" in [event["text"] for event in entry["events"]]


def test_a_condition_follows_is_only_if_it_can(gm):
    gm.do("define", entries={"condition": {"Widow's Curse": {}, "burnt-out": {}}})
    told = [
        gm.do(type, character="mara", condition=condition)["text"]
        for condition in ("Widow's Curse", "burnt-out")
        for type in ("add-condition", "remove-condition")
    ]
    assert told == [
        "Mara gains the condition “Widow's Curse”",
        "Mara no longer has the condition “Widow's Curse”",
        "Mara is burnt out",
        "Mara is no longer burnt out",
    ]


def test_setting_the_calendar_tells_today(api):
    gm = api.create(day=421)
    told = gm.do("set-options", options={"calendar": {"today": "2024-03-05"}})["text"]
    assert told == "Options: today is Tuesday, 5 March 2024"


def test_an_export_is_named_after_its_campaign_and_a_copy_is_told_from_it(api):
    export = api.create(name="Zoë's Docks").request("GET", "export")
    assert export.headers["content-disposition"] == (
        "attachment; filename=\"zoe-s-docks.jsonl\"; filename*=UTF-8''Zo%C3%AB%27s%20Docks.jsonl"
    )
    names = []
    for query in "", "?rename=true", "?rename=true":
        copy = api.client.post(
            f"/v1/campaigns/import{query}", content=export.content, headers=bearer(ADMIN_TOKEN)
        )
        names.append(api.joined(copy).get("")["name"])
    assert names == ["Zoë's Docks", "Zoë's Docks (imported)", "Zoë's Docks (imported 2)"]


def test_a_later_clause_has_a_small_letter_unless_it_opens_with_a_name(gm):
    gm.do("create-character", name="The Spy")
    started = gm.do("start-fight", characters=["mara", "the-spy"], dice={"initiative": [20, 1]})["text"]
    assert started.startswith("A fight starts; the order is Mara, The Spy; it is Mara's turn")
    hit = {"attacker": "mara", "target": "the-spy", "weapon": "punch", "part": "torso"}
    assert "; The Spy takes" in gm.do("attack", **hit, dice={"attack": [19]})["text"]


def test_a_preview_tells_a_changed_effect_and_a_held_thing_as_the_sheet_does(gm):
    gm.do("add-condition", character="mara", condition="blind", turns=2)
    longer = gm.do("add-condition", character="mara", condition="blind", turns=5)["entry"]
    gm.do("grant-item", character="mara", item="machete")
    gm.do("equip", character="mara", item="machete")
    stowed = gm.do("unequip", character="mara", item="machete")["entry"]
    told = [line["text"] for line in gm.preview(undo=[longer, stowed])["diff"]]
    assert "Mara: Blind 30 seconds left → 12 seconds left" in told
    assert "Mara: holding none → machete (in the right hand)" in told


def test_one_of_a_thing_with_a_plural_name_is_counted_like_several(gm):
    gm.do("define", entries={"item": {"noodles": {}}})
    told = [gm.do("grant-item", character="mara", item=item)["text"] for item in ("noodles", "bandage")]
    assert told == ["Mara gets 1 × noodles", "Mara gets 1 bandage"]


def test_a_sheet_says_none_of_reactions_that_are_not_set(gm):
    groups = gm.get("characters/mara", display=True)["display"]["groups"]
    told = {line["label"]: line["text"] for group in groups for line in group["lines"]}
    assert (told["Defence"], told["Counter"]) == ("None", "None")
