"""Nothing counts twice. Bruno starts with $10."""

import pytest

from domain.campaign.time import clock
from domain.corrections.walk import Walk
from domain.refusal import Refusal
from tests.api import expect
from tests.faults.load import gift, waged_campaign
from tests.service.corrections.steps import arm, hit, money, pay, redo, status, the_question


def settle(gm, status=201, **fields):
    return expect(gm.post("settlements", {"reason": "From today", **fields}), status)


def dollars(gm):
    return money(gm, "bruno") / 100


def test_a_redo_that_is_settled_twice_and_then_made_pays_once(gm):
    undone = gm.correct(undo=[pay(gm, 100, "bruno")])["entry"]
    settled = settle(gm, undo=[undone])["entry"]
    assert "would change nothing" in settle(gm, 422, undo=[undone])["detail"]
    made = gm.correct(undo=[undone])
    assert (dollars(gm), status(gm, settled)) == (110, "undone")
    redo(gm, made)
    assert (dollars(gm), status(gm, settled)) == (110, "live")


def test_a_settled_fine_is_not_paid_back_when_a_conflict_undoes_it(gm):
    wage, fine = pay(gm, 100, "bruno"), pay(gm, -50, "bruno")
    settle(gm, undo=[fine])
    gm.correct(undo=[wage], on_conflict="undo")
    assert dollars(gm) == 10


def test_a_settlement_gives_only_what_is_still_due(gm):
    wage, fine = pay(gm, 100, "bruno"), pay(gm, -50, "bruno")
    settle(gm, undo=[wage], on_conflict="undo")
    correction = gm.correct(undo=[fine])
    assert dollars(gm) == 10
    redo(gm, correction)
    assert dollars(gm) == 10


def test_a_settlement_covers_an_entry_that_its_walk_only_revised(gm):
    """The job would have paid $30 a day through an advance that turns out not to have happened."""
    advance = gm.do("advance-time", days=1)["entry"]
    job = {"type": "set-routine", "character": "bruno", "activity": "work"}
    settle(gm, insert=[{"before": advance, "command": job}], lines=["bruno:sheet:money_cents"])
    assert dollars(gm) == 30
    gm.correct(undo=[advance])
    assert dollars(gm) == 10


def test_a_forgotten_payment_that_is_settled_and_then_inserted_pays_once(gm):
    def forgotten(reason):
        return [
            {
                "before": 6,
                "command": {"type": "adjust-money", "character": "bruno", "cents": 10_000, "reason": reason},
            }
        ]

    settle(gm, insert=forgotten("A reward"))
    settle(gm, 422, insert=forgotten("The reward"))
    gm.correct(insert=forgotten("That reward"))
    assert dollars(gm) == 110


def test_the_later_ruling_on_a_settled_entry_wins(gm):
    def amend(cents):
        return [
            {
                "entry": wage,
                "command": {"type": "adjust-money", "character": "bruno", "cents": cents, "reason": "Pay"},
            }
        ]

    wage = pay(gm, 100, "bruno")
    settle(gm, amend=amend(20_000))
    gm.correct(amend=amend(5_000))
    assert dollars(gm) == 60


def test_the_lines_that_were_left_out_can_be_settled_later(gm):
    blow, fine = hit(gm), pay(gm, -5, "bruno")
    settle(gm, undo=[blow, fine], lines=["bruno:sheet:money_cents"])
    assert (dollars(gm), arm(gm)) == (10, 50)
    settle(gm, undo=[blow, fine])
    assert (dollars(gm), arm(gm)) == (10, 70)
    gm.correct(undo=[blow, fine])
    assert (dollars(gm), arm(gm)) == (10, 70)


def test_settling_takes_answers_and_needs_none(gm):
    hit(gm)
    question = the_question(gm.preview(undo=[5]))["id"]
    for answers, machetes, wounded in [({}, 1, 50), ({question: "keep"}, 0, 50), ({question: "undo"}, 0, 70)]:
        settled = settle(gm, undo=[5], answers=answers)
        assert (money(gm), gm.sheet("mara")["inventory"].get("machete", 0), arm(gm)) == (
            57_000,
            machetes,
            wounded,
        )
        redo(gm, settled)


def test_many_settlements_take_a_walk_each(gm, monkeypatch):
    wages = [pay(gm, 1, "bruno") for _ in range(8)]
    for wage in wages:
        settle(gm, undo=[wage])
    walks, run = [], Walk.run
    monkeypatch.setattr(Walk, "run", lambda walk: (walks.append(walk), run(walk)))
    gm.correct(undo=wages)
    assert (dollars(gm), len(walks)) == (10, 1 + 8)


def test_an_amendment_that_repeats_the_story_overrules_a_settlement(gm):
    wage = pay(gm, 100, "bruno")
    settle(gm, undo=[wage])
    command = {"type": "adjust-money", "character": "bruno", "cents": 10_000, "reason": "A payment"}
    correction = gm.correct(amend=[{"entry": wage, "command": command}])
    assert dollars(gm) == 110
    redo(gm, correction)
    assert dollars(gm) == 10


def test_making_an_entry_secret_does_not_take_back_its_settlement(gm):
    wage = pay(gm, 100, "bruno")
    settle(gm, undo=[wage])
    gm.correct(amend=[{"entry": wage, "secret": True}])
    assert dollars(gm) == 10


@pytest.mark.parametrize("more", [{}, {"stop_on": ["death"]}])
def test_no_estimate_stops_a_settled_advance_from_being_worked_out_again(api, monkeypatch, more):
    gm = waged_campaign(api)
    # With the wage, two cents a day.
    tips = gm.do("start-timer", name="Tips", days=1, repeat=True, command=gift(1))["entry"]
    advance = gm.do("advance-time", days=1)["entry"]
    longer = {"entry": advance, "command": {"type": "advance-time", "days": 10, **more}}
    expect(gm.post("settlements", {"reason": "It was ten days", "amend": [longer]}), 201)
    assert money(gm) == 20

    def too_many(*_):
        raise Refusal("Too many events")

    monkeypatch.setattr(clock, "require_room_for_the_rest", too_many)
    if more:
        monkeypatch.setattr(clock, "require_room_for_timers", too_many)
    gm.correct(undo=[tips])
    assert money(gm) == 10
