"""No id, path, record, JSON or backtick is in any text that the bots can bring about."""

import re
from contextlib import suppress
from types import SimpleNamespace

import msgspec
import pytest

from domain.core.event import Event
from domain.core.fields import PROSE_MARK
from domain.refusal import Refusal
from domain.rulesets.registry import RULESETS
from projections.discord import discord_message
from projections.entries import EntryView
from projections.events import names_in
from projections.rule_display import elements
from projections.rule_text import chapters, rules
from service.api import problems
from tests.bots.evenings import play_evenings
from tests.bots.shared import ROLLS, propose
from tests.in_process import application
from tests.properties.campaigns import RandomCampaign

RAW = {
    "a backtick": r"`",
    "a key": r"(?<![@\w])[a-z]+_[a-z]",
    "a path": r"(?<![@\w.])[a-z][a-z0-9-]+\.[a-z]{2}|\w\[\d",
    "a record": r"[{}]|\[['\"]|\w=\w|(?<=[a-z] )(None|True|False|null)\b",
    "a quoted id": r"(?<!\w)'[a-z0-9-]+'(?!\w)",
    "a reference to prose": PROSE_MARK,
}
ENGLISH = {"half-destroyed", "non-dominant", "drive-by"}
"""Ids that are also how people write the word."""
PLAYED = [(id, seed) for id in RULESETS for seed in range(3 if id == "crazy-shirt" else 1)]


def raw_in(text, ids=()):
    for typed in ROLLS:
        text = text.replace(typed, "")
    found = [what for what, pattern in RAW.items() if re.search(pattern, text)]
    joined = re.findall(r"[a-z0-9]+(?:-[a-z0-9]+)+", text)
    return found + [f"the id {word}" for word in joined if word in ids and word not in ENGLISH]


def strings_in(value):
    if isinstance(value, dict):
        for key, part in value.items():
            yield from (str(key), *strings_in(part))
    elif isinstance(value, list | tuple):
        for part in value:
            yield from strings_in(part)
    elif isinstance(value, str):
        yield value


def texts_in(value):
    """Whatever a reply holds for people to read, however deep."""
    for key, part in value.items() if isinstance(value, dict) else enumerate(value):
        if key in ("text", "warnings", "summary", "detail", "name", "runs"):
            yield from strings_in(part)
        elif key not in ("command", "event", "definition", "before", "after") and isinstance(
            part, dict | list
        ):
            yield from texts_in(part)


def lands_in(request, pointer):
    """Its last step may be a field that is missing."""
    if pointer == "":
        return True
    *steps, _ = (step.replace("~1", "/").replace("~0", "~") for step in pointer.split("/")[1:])
    for step in steps:
        request = request[int(step) if isinstance(request, list) else step]
    return isinstance(request, dict | list)


class Evening:
    def __init__(self, api, ruleset, seed):
        self.game = RandomCampaign(api, ruleset, seed)
        book = self.game.journal.ruleset
        self.ids = {*book.vocabulary.commands, *book.vocabulary.events}
        self.ids |= {id for catalogue in book.catalogues for id in catalogue.book}
        self.texts, self.pointers = set(), []

    def send(self, command):
        try:
            entry = self.game.send(command)
        except Refusal as refusal:
            problem = problems.problem_of(SimpleNamespace(method="POST"), refusal)
            self.texts.add(problem.detail)
            self.pointers.append((command, problem.pointer))
            return
        self.ids.update(strings_in([{**event, "text": ""} for event in entry["events"]]))
        self.texts.update(texts_in(entry))
        name = names_in(self.game.campaign, self.game.access.viewer)
        message = discord_message(msgspec.convert(entry, EntryView), name)
        self.texts.add(message["content"].replace("\\", ""))

    def play(self, commands):
        game = self.game
        for _ in range(commands):
            self.send(propose(game.rng, game.campaign, game.journal.ruleset))
        return self

    def look_back(self):
        gm = self.game.gm
        for line in self.game.rng.sample(self.game.correctable()[-60:], 4):
            with suppress(Refusal):
                self.texts.update(texts_in(self.game.preview({"reason": "A ruling", "undo": [line.address]})))
        self.texts.update(texts_in(gm.get("timers")))
        for session in gm.all("sessions")[:3]:
            recap = gm.request("GET", f"sessions/{session['number']}/recap")
            assert recap.status_code == 200
            self.texts.update(recap.text.replace("\\", "").splitlines())
        return self

    def faults(self):
        # What the bots typed as words is theirs.
        ids = self.ids - {"whip-round"}
        return {text: found for text in self.texts if (found := raw_in(text, ids))}


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with application(str(tmp_path_factory.mktemp("words") / "db")) as api:
        yield api


@pytest.mark.parametrize(("ruleset", "seed"), PLAYED)
def test_nothing_raw_is_told(api, ruleset, seed):
    evening = Evening(api, ruleset, seed).play(300).look_back()
    assert evening.faults() == {}
    assert len(evening.texts) > 250
    assert evening.pointers
    assert all(lands_in(command, pointer) for command, pointer in evening.pointers)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_nor_in_an_evening_played_as_a_table_does(api, ruleset):
    evening = Evening(api, ruleset, 0)
    play_evenings(evening.game, 1)
    evening.texts.update(texts_in(evening.game.gm.all("entries")))
    assert len(evening.texts) > 30
    assert evening.look_back().faults() == {}


def test_an_event_that_told_its_fields_would_be_caught(api, monkeypatch):
    monkeypatch.setattr(Event, "text", lambda event, name: str(msgspec.to_builtins(event)))
    assert "a record" in strings_in(Evening(api, "action2", 0).play(20).faults())


def test_a_refusal_that_kept_its_marks_would_be_caught(api, monkeypatch):
    monkeypatch.setattr(problems, "plainly", str)
    evening = Evening(api, "action2", 0)
    evening.send({"type": "note"})
    assert evening.faults() == {"`text` is missing.": ["a backtick"]}


@pytest.mark.parametrize(
    "text",
    [
        "Ana takes blue-lotus",
        "The GM moves Ana's stats.str by +1",
        "Ana's money_cents",
        "There is no item 'rope'.",
        'Options: {"hunger": true}',
        "Ana holds ['rope']",
        "Ana is None",
        "In rolls[0], a part is needed",
    ],
)
def test_each_kind_of_raw_text_is_noticed(text):
    assert raw_in(text, {"blue-lotus"})


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_book_and_its_forms_are_in_words(api, ruleset):
    package = RULESETS[ruleset].package
    shown = [
        text for chapter in chapters(package).values() for text in strings_in(elements(package, chapter))
    ]
    assert {text: found for text in shown if (found := raw_in(text, rules(package)))} == {}
    book = api.client.get(f"/console/books/{ruleset}").text
    described = [msgspec.json.decode(text) for text in re.findall(r'"description":("(?:[^"\\]|\\.)*")', book)]
    assert described
    assert {text: found for text in described if (found := raw_in(text))} == {}
