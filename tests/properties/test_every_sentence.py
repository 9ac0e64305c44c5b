"""Every class of event and every refusal is in words, whether or not a bot comes upon it."""

import ast
import random
import tomllib
from importlib.resources import files
from pathlib import Path

import pytest

from domain.core.bases import CharacterEvent
from domain.core.event import Names, proper_name, type_of
from domain.core.wording import LABELS, plainly
from domain.refusal import Refusal
from domain.rulesets.registry import RULESETS
from tests.bots.shared import propose
from tests.play import Play
from tests.properties.test_plain_words import raw_in, strings_in
from tests.specimens import ID, WORDS, specimens

NAME = Names(proper_name)
KINDS = {kind for ruleset in RULESETS.values() for kind in ruleset.vocabulary.events.values()}
GIVEN = {
    "advance-stopped": {"harm": ["die (loss of hp)", "fall unconscious"], "timer": [WORDS]},
    "attack-declared": {"targets": [("ash-grey",)], "parts": [("left-arm",), (None,)]},
    "band-crossed": {"band": [WORDS], "was": [WORDS]},
    "cursed": {"forgets": [WORDS]},
    "debt-money-moved": {"cause": ["loan", "repayment", "interest"]},
    "dispute-closed": {"contested": ["12"]},
    "disputed": {"contested": ["12"]},
    "lifted": {"action": ["lift", "move", "throw"]},
    "overruled": {"refusal": [f"There is no item '{ID}'."]},
    "performed": {"result": [WORDS]},
    "redacted": {"origin": ["12"]},
    "renamed": {"was": [WORDS]},
    "revealed": {"origin": ["12"]},
    "routine-changed": {"orders": [{"abstain": [ID, ID, ID]}, {"abstain": []}]},
    "table-rolled": {"result": [WORDS]},
    "thirst-ticked": {"band": ["plenty", "low", "short"]},
    "timer-armed": {"command": [{"type": "adjust-money"}]},
    "timer-failed": {"refusal": [f"There is no item '{ID}'."]},
    "topic-updated": {"changes": [{"name": WORDS, "kind": "place", "status": "done", "text": WORDS}]},
}
"""By tag: the fields that hold typed words under an unusual name, or only certain strings."""
REFUSING = {"Refusal", "Moot", "Lacking", "Forbidden", "forbid", "warn"}


def faults_of(kind):
    texts = {event.text(NAME) for event in specimens(kind, **GIVEN.get(type_of(kind), {}))}
    return {text: found for text in texts if (found := raw_in(text, {ID, "ash-grey"}))}


def test_every_class_of_event_tells_its_ids_as_words():
    assert GIVEN.keys() <= set(map(type_of, KINDS))
    assert {kind.__name__: faults for kind in KINDS if (faults := faults_of(kind))} == {}


@pytest.mark.parametrize("says", ["{character} takes {drug}", "{character} takes it from the {shelf}"])
def test_a_new_class_that_told_an_id_or_a_missing_field_would_be_caught(says):
    class Dosed(CharacterEvent, tag="dosed"):
        drug: str
        shelf: int | None = None

    Dosed.says = says
    assert faults_of(Dosed)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_so_does_all_that_the_bots_bring_about_in_long_play(ruleset, round_seed, scale):
    book, texts = RULESETS[ruleset], set()
    ids = {*book.vocabulary.commands, *(id for catalogue in book.catalogues for id in catalogue.book)}
    for game in range(scale * (5 if ruleset == "crazy-shirt" else 1)):
        rng, play = random.Random(f"{round_seed} {game}"), Play(book, seed=game, checks=False)
        for _ in range(500):
            try:
                events = play.send(propose(rng, play.campaign, book))
            except Refusal as refusal:
                texts.add(plainly(refusal.detail))
            else:
                texts.update(event.text(NAME) for event in events)
        ids.update(strings_in([list(play.campaign.characters), list(play.campaign.timers)]))
    assert len(texts) > 300
    assert {
        text: found for text in texts if (found := raw_in(text, ids - {"whip-round", "light-headed"}))
    } == {}


def refusals_in(source):
    """Each as it is written, with a word for whatever is filled in."""
    for node in ast.walk(ast.parse(source)):
        called = isinstance(node, ast.Call) and getattr(node.func, "id", getattr(node.func, "attr", None))
        if (
            called in REFUSING
            and node.args
            and isinstance(text := node.args[0], ast.Constant | ast.JoinedStr)
        ):
            pieces = getattr(text, "values", [text])
            yield "".join(piece.value if isinstance(piece, ast.Constant) else "1" for piece in pieces)


def test_every_refusal_that_the_rules_have_written_is_in_words():
    sources = (path.read_text("utf-8") for path in Path(str(files("domain"))).rglob("*.py"))
    written = {plainly(text) for source in sources for text in refusals_in(source)}
    assert len(written) > 700
    assert {text: found for text in written if (found := raw_in(text) + ["JSON"] * ('"' in text))} == {}


def test_a_refusal_calls_a_box_what_the_form_does():
    fields = tomllib.loads(files("domain.kit").joinpath("forms.toml").read_text("utf-8"))["fields"]
    labels = {key: field["label"] for key, field in fields.items() if "label" in field}
    assert LABELS.keys() == labels.keys()
    assert all(labels[key].startswith(label) for key, label in LABELS.items())
    assert plainly("Act first, or leave `safely` out.") == f"Act first, or untick “{labels['safely']}”."
