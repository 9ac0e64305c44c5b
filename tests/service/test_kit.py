"""The kit through the API: the manual's own file, played, and corrected."""

import re

import pytest

from tests.api import ROOT, expect
from tests.service.corrections.steps import money, pay, redo, the_question

MANUAL = re.findall(r"(?s)```toml\n(.*?)```", (ROOT / "docs/kit.md").read_text("utf-8"))


@pytest.fixture
def crew(api):
    gm = api.create("cyber-d10")
    for file in MANUAL:
        expect(gm.request("POST", "homebrew", content=file.encode()), 201)
    gm.do("create-character", name="Vee", player="anna", max_hp=30)
    return gm


def numbers(gm):
    sheet = gm.sheet("vee")
    return sheet["move"], sheet["stats"]["reflexes"], {effect["id"] for effect in sheet["effects"]}


def timers(member):
    return {t["kind"]: (t["done"], t["needed"], t["due_day"]) for t in member.all("timers")}


def highlights(entry):
    return [(line["day"], line["text"]) for summary in entry["digest"] for line in summary["highlights"]]


def test_a_runner_buys_noodles_goes_hungry_gets_hooked_and_comes_clean(crew):
    anna = crew.invite("player", "anna", existing=True)
    pay(crew, 40, "vee")
    anna.do("buy", character="vee", item="noodles", quantity=2)
    anna.do("buy", character="vee", item="glitter")
    assert (money(crew, "vee"), anna.sheet("vee")["inventory"]) == (0, {"glitter": 1, "noodles": 2})

    assert highlights(crew.do("advance-time", days=4)) == [
        (3, "Vee cannot pay $5 for food"),
        (3, "Vee has gone 1 day without food"),
        (4, "Vee is weak after 2 days without food"),
    ]
    assert (numbers(anna), timers(anna)) == ((4, 5, {"weak"}), {"need": (2, 10, 12)})
    assert "Vee dies for lack of food on day 12" in [
        item["text"] for item in anna.get("forecast", days=30)["items"]
    ]

    anna.do("take-drug", character="vee", drug="glitter", dice={"addiction": [6]})
    assert (numbers(anna), anna.sheet("vee")["addictions"]) == ((4, 7, {"weak", "wired"}), ["glitter"])

    pay(crew, 100, "vee")
    crew.do("advance-time", days=2)
    assert (numbers(anna), money(crew, "vee")) == ((6, 5, set()), 6_000)

    anna.do("set-routine", character="vee", abstain=["glitter"])
    crew.do("advance-time", days=1)
    assert (numbers(anna), timers(anna)) == ((6, 4, {"shaking"}), {"addiction": (1, 4, 10)})
    cured = crew.do("advance-time", until_timer="addiction", timer_of="vee")
    assert highlights(cured) == [(10, "Vee is no longer addicted to glitter")]
    assert (numbers(anna), money(crew, "vee"), timers(anna)) == ((6, 5, set()), 4_000, {})
    assert crew.get("audit")["faults"] == []


def test_without_the_purchase_the_meals_are_bought_day_by_day(crew):
    pay(crew, 20, "vee")
    bought = crew.do("buy", character="vee", item="noodles", quantity=3, cents=100)["entry"]
    crew.do("advance-time", days=6)
    assert (money(crew, "vee"), numbers(crew)[2]) == (400, set())
    before, correction = crew.state(), crew.correct(undo=[bought])
    assert (money(crew, "vee"), crew.sheet("vee")["unmet"], numbers(crew)[2]) == (0, {"food": 2}, {"weak"})
    redo(crew, correction)
    assert crew.state() == before


def test_a_thing_that_was_used_and_never_bought_is_a_question(crew):
    pay(crew, 20, "vee")
    bought = crew.do("buy", character="vee", item="patch")["entry"]
    crew.do("use-item", character="vee", item="patch")
    question = the_question(crew.preview(undo=[bought]))
    assert question["text"].startswith("Vee would have no patch")
    crew.correct(undo=[bought], answers={question["id"]: "make-good"})
    assert (money(crew, "vee"), crew.sheet("vee")["inventory"]) == (2_000, {})


def test_a_gift_in_hindsight_saves_a_starved_runner(crew):
    starved = crew.do("advance-time", days=10)["entry"]
    assert not crew.sheet("vee")["alive"]
    gift = {"type": "adjust-money", "character": "vee", "cents": 5_000, "reason": "A friend"}
    crew.correct(insert=[{"before": starved, "command": gift}])
    assert (crew.sheet("vee")["alive"], money(crew, "vee"), crew.all("events", type="deprived")) == (
        True,
        0,
        [],
    )


def test_a_runner_whom_a_correction_would_starve_can_be_spared(crew):
    wage = pay(crew, 100, "vee")
    crew.do("advance-time", days=12)
    question = the_question(crew.preview(undo=[wage]))
    crew.correct(undo=[wage], answers={question["id"]: "lives"})
    assert (crew.sheet("vee")["alive"], crew.sheet("vee")["unmet"]) == (True, {"food": 2})


def test_a_forecast_calls_homebrew_what_the_gm_did(crew):
    crew.do("define", entries={"need": {"Café Noir's room": {"price": 500}}})
    assert "cannot pay $5 for Café Noir's room" in str(crew.get("forecast", days=1))
