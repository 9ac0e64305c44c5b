"""Each shortcut of a correction gives what the plain walk does, made afresh and to the newest entry."""

from contextlib import suppress

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from domain.campaign.time.clock import DayClosed
from domain.core.audience import ALL_SEEING, Viewer
from domain.core.decide import evolve, lay_table
from domain.corrections.correcting import Corrector
from domain.corrections.ruling import Ruling
from domain.dice.source import Dice
from domain.refusal import Refusal
from projections import differences
from projections.forecast import independent_groups
from projections.forecast.days import forecast
from service.journal import blocks, recutting
from service.journal import journal as journals
from service.journal.journal import Journal
from tests.benchmarks.trials import seeded_dice
from tests.faults.tables import check_blocks
from tests.in_process import application
from tests.properties.campaigns import RandomCampaign

ROLL = {"type": "roll", "expression": "d20"}


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    """One database will do. The counts in tests/service/corrections/test_work.py use both."""
    with application(str(tmp_path_factory.mktemp("shortcuts") / "campaigns.sqlite")) as api:
        yield api


@pytest.fixture
def commits(game, monkeypatch):
    """Compares each correction that is stored with the plain walk at that head, and lists its rulings."""
    made, correction = [], Ruling.correction

    def outcome(ruling):
        try:
            return replace(correction(ruling), lines=[])
        except Refusal as refusal:
            return refusal.args

    def compared(ruling):
        journal = game.journal
        head, number = journal.head(), ruling._story.head
        with monkeypatch.context() as plain:
            plain.setattr(Corrector, "agrees", lambda *_: False)
            story = journal.story(number).as_of(number)
            afresh = Ruling(story, head.campaign, ruling._sender, ruling.command, head.server, lambda _: {})
        assert outcome(ruling) == outcome(afresh)
        assert ruling.consequences() == afresh.consequences()
        made.append(ruling)
        return correction(ruling)

    monkeypatch.setattr(Ruling, "correction", compared)
    return made


@pytest.fixture
def game(api, ruleset, seed, monkeypatch):
    monkeypatch.setattr(journals, "LARGE_ROSTER", 1)
    with seeded_dice(seed):
        return RandomCampaign(api, ruleset, seed).play(20)


def test_stopping_early_and_keeping_later_blocks(game, commits):
    rolls = []
    for _ in range(4):
        rolls.append(game.send(ROLL)["entry"])
        game.play(8)
    stories = {}
    for roll in game.rng.sample(rolls, len(rolls)):
        stories[game.story.head] = list(game.story.pieces(1))
        note = {"before": roll, "command": {"type": "note", "text": "Forgotten"}}
        game.correct({"reason": "Stray", **game.rng.choice([{"undo": [roll]}, {"insert": [note]}])})
        game.correct(game.random_correction(keep=True)[0])
        game.play(2)
    check_blocks(game.journal)
    assert sum(r.walk.stopped_after is not None and r.walk.stopped_after <= rolls[-1] for r in commits) >= 2
    for head, pieces in stories.items():
        assert events_of(game.journal.story(head).pieces(1)) == events_of(pieces)


def test_splicing_a_block_gives_the_one_that_is_cut_from_its_lines(game, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_EVENTS", 40)
    spliced, pairs, unpack = recutting._spliced, [], blocks.packer_of(game.journal.ruleset).campaign

    def compared(story, start, first, last, end):
        made = spliced(story, start, first, last, end)
        both = *made, *recutting._cut_at(story, start, [(end, None, 0)])
        pairs.append([replace(block, snapshot=unpack(block.snapshot)) for block in both])
        return made

    monkeypatch.setattr(recutting, "_spliced", compared)
    rolls = [game.play(3).send(ROLL)["entry"] for _ in range(8)]
    game.play(25)
    for roll in game.rng.sample(rolls, len(rolls)):
        note = {"before": roll, "command": {"type": "note", "text": "Forgotten"}}
        game.correct({"reason": "Stray", **game.rng.choice([{"undo": [roll]}, {"insert": [note]}])})
    assert pairs
    for quick, plain in pairs:
        assert quick == plain


def events_of(pieces):
    return [(piece.address, piece.start_day, event) for piece in pieces for event in piece.events]


def test_going_on_from_a_preview_and_from_a_try_that_was_overtaken(game, commits, monkeypatch):
    append, rivals = Journal.append, []

    def overtaken(journal, head, entry, *rest):
        if entry.orders and rivals:
            rivals.pop()()
        return append(journal, head, entry, *rest)

    monkeypatch.setattr(Journal, "append", overtaken)
    game.play(15)
    for _ in range(6):
        correction = game.random_correction(keep=True)[0]
        game.play(game.rng.choice([0, 1, 3]))
        rivals[:] = lambda: game.play(2), lambda: game.send(ROLL)
        # What was played meanwhile may raise a question.
        with suppress(Refusal):
            game.correct(correction)
    check_blocks(game.journal)
    assert game.campaign == game.story.replay(game.journal.ruleset.campaign_type(), 1, game.story.head)
    assert sum(ruling.went_on and ruling.walk.plan.number <= ruling._story.head for ruling in commits) >= 2


def test_leaving_out_the_dead(game, monkeypatch):
    rules, before = game.journal.ruleset, game.play(20).campaign
    table = lay_table(rules, before, Dice(game.journal.head().server("test"), {}), "test", ())
    rules.kill(table, table.campaign.characters[game.rng.choice(before.present)], "test")
    today = table.campaign.sealed()
    tomorrow = evolve(today, [DayClosed()])
    viewers = (
        ALL_SEEING,
        *(Viewer(player) for player in {c.player for c in today.characters.peek()} if player),
    )

    def answers():
        return [
            (differences.differences(rules, today, tomorrow, viewer), forecast(rules, today, 3, viewer).items)
            for viewer in viewers
        ]

    def everyone(campaign):
        return {c.id: list(independent_groups._words(to_builtins(c))) for c in campaign.characters.peek()}

    quick = answers()
    monkeypatch.setattr(differences, "changed_characters", lambda before, after: list(before.characters))
    monkeypatch.setattr(independent_groups, "_within_reach", everyone)
    assert quick == answers()
