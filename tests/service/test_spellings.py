"""A name in any script is shown as it was typed, and never as its id."""

import csv
import io
import json
from collections.abc import Iterator
from typing import Any

import pytest

from domain.core.ids import id_of
from tests.api import Api, Member

Json = dict[str, Any]

NAMES = ["Плата", "家賃"]
X = "<name>"
SHOWN = ("text", "label", "note", "line", "why", "runs", "detail", "facts", "modifier_labels")
NEEDED: dict[str, Json] = {
    "action2": {"points": 500, "skills": {"judo": 5}},
    "d20-house": {"max_hp": 10, "con": 12, "ac": 10},
    "cyber-d10": {"max_hp": 30, "stats": {"dex": 5}},
}
CLUB = {"kind": "melee", "damage": 2, "skill": "brawling"}


def by_ann(type: str, **fields: Any) -> Json:
    return {"type": type, "character": "ann", **fields}


def bo(**fields: Any) -> Json:
    return {"type": "move-in", "name": "Bo", **fields}


CASES: list[tuple[str, Json]] = [
    ("crazy-shirt", by_ann("add-vehicle", vehicle=X, top_speed=90, tank_litres=40, litres=5)),
    ("crazy-shirt", {"type": "place-cover", "id": X}),
    ("crazy-shirt", bo(traits=["sworn-enemy"], choices={"sworn-enemy": X})),
    ("crazy-shirt", by_ann("mark-character", groups=[X])),
    ("crazy-shirt", {"type": "spawn", "creature": "hoodlum", "side": X}),
    ("crazy-shirt", by_ann("add-trait", trait="sworn-enemy", choice=X)),
    ("action2", bo(skills={X: 5})),
    ("action2", bo(powers={X: {"skill": "judo"}})),
    ("action2", by_ann("buy-power", power=X, skill="judo")),
    ("action2", by_ann("buy-skill", skill=X, av=2)),
    ("action2", by_ann("edit-character", skills={X: 5})),
    ("d20-house", bo(weapons={X: {"attacks": [2], "damage": "1d8"}})),
    ("d20-house", bo(afflictions={X: {"kind": "poison", "dc": 12}})),
    ("d20-house", by_ann("add-condition", condition="poison", name=X, dc=12)),
    ("d20-house", by_ann("edit-character", weapons={X: {"attacks": [2], "damage": "1d8"}})),
    ("midwest-mancers", bo(weapons={X: {"class": "melee", "damage": "1d8"}})),
    ("midwest-mancers", by_ann("edit-character", gear={X: {"kind": "clothing"}})),
    ("cyber-d10", bo(weapons={X: CLUB})),
    ("cyber-d10", bo(stats={X: 4})),
    ("cyber-d10", bo(skills={X: 4})),
    ("cyber-d10", by_ann("check", stat="dex", skill=X, dc=10)),
    ("midwest-mancers", bo(skills={X: 4})),
    ("cyber-d10", bo(items=[X])),
    ("cyber-d10", by_ann("edit-character", weapons={"club": CLUB | {"skill": X}})),
    ("cyber-d10", {"type": "place-cover", "id": X, "material": "wood", "thickness": "thin"}),
    ("custom", bo(numbers={X: 3})),
    ("custom", bo(pools={X: {"max": 3}})),
    ("custom", bo(words={X: "Tall"})),
    ("custom", bo(inventory={X: 2})),
    ("custom", bo(conditions=[X])),
    ("custom", by_ann("edit-character", numbers={X: 3})),
    ("custom", by_ann("add-condition", condition=X)),
    ("custom", by_ann("mark", item=X, by=2)),
]


def words_in(value: Any, is_shown: bool = False) -> Iterator[str]:
    if isinstance(value, dict):
        for key, part in value.items():
            yield from () if key in ("command", "modifiers") else words_in(part, key in SHOWN)
    elif isinstance(value, list):
        for part in value:
            yield from words_in(part, is_shown)
    elif is_shown and isinstance(value, str):
        yield value


def all_shown(member: Member) -> list[str]:
    events = [event for event in member.all("events") if event["type"] != "spelt"]
    entries = [{"text": entry.get("text")} for entry in member.all("entries")]
    return list(words_in([events, entries, member.all("characters", display=True), member.all("timers")]))


def assert_as_typed(shown: list[str], name: str) -> None:
    with_digest = [words for words in shown if id_of(name)[-8:] in words.lower()]
    assert not with_digest, "\n".join(with_digest)
    assert any(name in words for words in shown)


def with_ann(api: Api, ruleset: str = "crazy-shirt") -> Member:
    gm: Member = api.create(ruleset)
    gm.do("move-in", name="Ann", player="anna", money_cents=10_000, **NEEDED.get(ruleset, {}))
    return gm


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(("ruleset", "command"), CASES, ids=[f"{book}-{one['type']}" for book, one in CASES])
def test_whatever_can_be_named_freely_is_shown_as_typed(
    api: Api, ruleset: str, command: Json, name: str
) -> None:
    gm, fields = with_ann(api, ruleset), json.loads(json.dumps(command).replace(X, name))
    gm.do(type := fields.pop("type"), **(NEEDED.get(ruleset, {}) if type == "move-in" else {}) | fields)
    assert_as_typed(all_shown(gm), name)


@pytest.mark.parametrize("name", NAMES)
def test_a_heading_is_as_typed_in_the_ledger_its_totals_and_its_spreadsheet(api: Api, name: str) -> None:
    gm = with_ann(api)
    anna = gm.invite("player", "anna")
    assert (
        anna.do("spend", character="ann", cents=200, reason="Tea", heading=name)["text"]
        == "Ann pays $2 (Tea)"
    )
    gm.do("adjust-money", character="ann", cents=-300, reason="Rent", heading=name.upper())
    ledger = anna.get("characters/ann/ledger", heading=name)
    assert [line["label"] for line in ledger["items"]] == [name, name]
    assert (ledger["totals"][id_of(name)], ledger["labels"][id_of(name)]) == (-500, name)
    rows = csv.DictReader(io.StringIO(anna.request("GET", "characters/ann/ledger.csv").text))
    assert [row["label"] for row in rows][-2:] == [name, name]


@pytest.mark.parametrize("name", NAMES)
def test_a_timers_heading_is_as_typed_before_and_after_it_fires(api: Api, name: str) -> None:
    gm = with_ann(api)
    gm.do(
        "start-timer",
        name=name,
        days=1,
        command=by_ann("adjust-money", cents=-100, reason="Due", heading=name),
    )
    assert name in gm.all("timers")[-1]["runs"]
    digest = gm.do("advance-time", days=1)["digest"]
    assert next(one for one in digest if one["character"] == "ann")["labels"][id_of(name)] == name


@pytest.mark.parametrize("fields", [{"heading": "Machéte"}, {"spellings": {"machete": "Ложка"}}])
def test_a_player_cannot_rename_a_thing_of_the_book(api: Api, fields: Json) -> None:
    gm = with_ann(api)
    gm.invite("player", "anna").do("spend", character="ann", cents=100, reason="Tea", **fields)
    assert "machete" in gm.do("grant-item", character="ann", item="machete")["text"]


def label_of(member: Member, name: str) -> str:
    label: str = member.get("characters/ann/ledger")["labels"][id_of(name)]
    return label


def test_a_spelling_outlives_the_entry_that_first_gave_it(api: Api) -> None:
    gm = with_ann(api)
    first, _ = (gm.do("spend", character="ann", cents=100, reason="Tea", heading="Плата") for _ in range(2))
    gm.correct(undo=[first["entry"]], reason="Twice")
    assert label_of(gm, "Плата") == "Плата"


def test_a_secret_entrys_spelling_is_secret_until_it_is_revealed(api: Api) -> None:
    gm = with_ann(api)
    anna = gm.invite("player", "anna")
    bribe = gm.do("adjust-money", character="ann", cents=-100, reason="Hush", heading="Взятка", secret=True)
    gm.do("adjust-money", character="ann", cents=-100, reason="Hush", heading="ПЛАТА", secret=True)
    anna.do("spend", character="ann", cents=100, reason="A guess", heading=id_of("Плата"))
    assert "ПЛАТА" not in label_of(anna, "Плата").upper()
    anna.do("spend", character="ann", cents=100, reason="Tea", heading="Плата")
    assert label_of(anna, "Плата") == "Плата"
    assert "Взятка" not in json.dumps([anna.all("entries"), anna.all("events")], ensure_ascii=False)
    gm.post("reveals", {"entry": bribe["entry"]})
    assert "Взятка" in json.dumps(anna.all("entries"), ensure_ascii=False)


@pytest.mark.parametrize("name", NAMES)
def test_players_learn_the_name_of_a_creatures_weapon_when_it_is_used(api: Api, name: str) -> None:
    gm = with_ann(api, "d20-house")
    anna, weapons = gm.invite("player", "anna"), {name: {"attacks": [2], "damage": "1d4"}}
    gm.do("define", entries={"creature": {"orc": NEEDED["d20-house"] | {"weapons": weapons}}})
    gm.do("spawn", creature="orc")
    assert name not in json.dumps([anna.all("entries"), all_shown(anna)], ensure_ascii=False)
    gm.do("attack", attacker="orc", target="ann", weapon=id_of(name), dice={"attack": [2]})
    assert_as_typed(all_shown(anna), name)
    assert_as_typed(all_shown(gm), name)


@pytest.mark.parametrize("name", NAMES)
def test_a_refusal_and_a_preview_have_the_name_though_its_id_was_sent(api: Api, name: str) -> None:
    gm = with_ann(api, "midwest-mancers")
    given = gm.do("edit-character", character="ann", weapons={name: {"class": "melee", "damage": "1d8"}})
    refused = gm.request("POST", "entries", json=by_ann("reload", weapon=id_of(name)))
    assert_as_typed([refused.json()["detail"]], name)
    assert_as_typed(list(words_in(gm.preview(undo=[given["entry"]])["changes"])), name)


@pytest.mark.parametrize("name", NAMES)
def test_a_party_that_moves_in_keeps_its_spellings(api: Api, name: str) -> None:
    gm = api.create("custom")
    gm.do("move-in-party", veterans=[bo(numbers={name: 3})])
    assert_as_typed(all_shown(gm), name)


@pytest.mark.parametrize("name", NAMES)
def test_a_part_paid_purchase_is_offered_by_its_name(api: Api, name: str) -> None:
    gm = with_ann(api, "action2")
    gm.do("buy-power", character="ann", power=name, skill="judo", instalment=True)
    asked = {"command": by_ann("cancel-purchase"), "field": "purchase"}
    assert_as_typed(list(words_in(gm.request("POST", "choices", json=asked).json())), name)


def with_a_secret_poison(api: Api) -> tuple[Member, Member]:
    gm = with_ann(api, "custom")
    gm.do("move-in", name="Mole", npc=True, inventory={"Яд ГАДЮКИ": 1})
    return gm, gm.invite("player", "anna")


def test_a_player_cannot_confirm_a_guess_at_a_secret_name(api: Api) -> None:
    (gm, anna), guess = with_a_secret_poison(api), id_of("яд гадюки")
    gm.do("move-in", name="Shop", npc=True)
    gm.do("show", character="shop")
    anna.do("mark", character="ann", item=guess, by=1, secret=True)
    anna.do("mark", character="ann", item=guess, by=1)
    anna.do("give", character="ann", to="shop", item=guess)
    assert "ГАДЮКИ" not in " ".join(all_shown(anna))


@pytest.mark.parametrize(
    "command",
    [
        {"type": "show", "character": "mole"},
        {"type": "give", "character": "mole", "to": "ann", "item": id_of("Яд ГАДЮКИ")},
    ],
    ids=["shown", "handed over"],
)
def test_what_the_gm_brings_into_the_open_has_its_name(api: Api, command: Json) -> None:
    gm, anna = with_a_secret_poison(api)
    assert gm.post("entries", command).status_code == 201
    assert_as_typed(all_shown(anna), "Яд ГАДЮКИ")


def test_a_secret_timer_notes_its_heading_once(api: Api) -> None:
    gm, charge = with_ann(api), by_ann("adjust-money", cents=-1, reason="Due", heading="Плата")
    gm.do("start-timer", name="Hush", days=1, repeat=True, secret=True, command=charge)
    gm.do("advance-time", days=10)
    assert len(gm.all("events", type="spelt")) == 1


@pytest.mark.parametrize("to", [[], ["anna"]])
def test_a_reveal_has_the_name(api: Api, to: list[str]) -> None:
    gm = with_ann(api)
    anna = gm.invite("player", "anna")
    car = gm.do(
        "add-vehicle", character="ann", vehicle="Волга", top_speed=90, tank_litres=40, litres=5, secret=True
    )
    gm.post("reveals", {"entry": car["entry"], "to": to})
    assert_as_typed(all_shown(anna), "Волга")


def test_a_key_that_was_stored_without_spellings_still_repeats(api: Api, monkeypatch: Any) -> None:
    gm, spend = with_ann(api), by_ann("spend", cents=100, reason="Tea", heading="Плата")
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr("domain.core.reading.has_digest", lambda name: False)
        first = gm.post("entries", spend, {"Idempotency-Key": "tea"}).json()
    assert gm.post("entries", spend, {"Idempotency-Key": "tea"}).json()["entry"] == first["entry"]
    assert gm.post("entries", spend | {"heading": "Чай"}, {"Idempotency-Key": "tea"}).status_code == 422


def test_a_typed_label_keeps_its_full_stop(api: Api) -> None:
    check = with_ann(api).do(
        "check", character="ann", stat="dex", dc=10, modifiers=[{"label": "v2.0", "amount": 1}]
    )
    assert "v2.0" in check["events"][0]["modifier_labels"]
