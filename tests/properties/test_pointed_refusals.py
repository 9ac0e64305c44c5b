"""While bots play each rulebook, a refusal points at the field that brought it about."""

import copy
import random

import msgspec
import pytest

from domain.core.asking import ask
from domain.core.audience import Sender
from domain.core.reading import Reader
from domain.refusal import Refusal
from domain.rulesets.registry import RULESETS
from projections.form_layouts import layouts
from service.commands.pointers import as_sent, place_of
from service.commands.uploads.commands import starter_game
from tests.bots.shared import propose
from tests.play import Play

GM = Sender("gm", gm=True)
OF_THE_MOMENT = {"advance-time", "chase-round", "dash", "end-turn", "royale-step", "surgery"}
"""These can be refused for how things stand, such as for an open fight, whatever their fields hold."""


def plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def refused_at(play, raw):
    """The place in the request and the refusal's words, or None if it is accepted."""
    try:
        command = Reader(play.ruleset.vocabulary.sendable).command(raw)
    except Refusal as refusal:
        return as_sent(refusal.place, raw), refusal.detail
    try:
        ask(play.ruleset, play.campaign, command, GM, play.seeds.server(1, "0"), "0")
    except Refusal as refusal:
        return as_sent(place_of(refusal, command, play.campaign, GM.viewer), raw), refusal.detail
    return None


def texts_in(value, place=()):
    if isinstance(value, str):
        yield place, value
    elif isinstance(value, dict | list):
        for step, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from texts_in(part, (*place, step))


class Spoiler:
    """Makes one field of a good command wrong, once for each field that a rulebook has."""

    def __init__(self):
        self.done, self.refused, self.astray = set(), 0, []

    def spoil(self, play, raw):
        for place, value in texts_in(raw):
            # An entry's own name does not make its fields new ones.
            steps = place[1:2] + place[3:] if place[0] == "entries" else place
            field = (raw["type"], *(step for step in steps if isinstance(step, str)))
            if place[-1] == "type" or field in self.done:
                continue
            self.done.add(field)
            spoilt = holder = copy.deepcopy(raw)
            for step in place[:-1]:
                holder = holder[step]
            holder[place[-1]] = "@nonesuch" if "@" in value else "nonesuch"
            if found := refused_at(play, spoilt):
                self.refused += 1
                # An order's command, or a second attack, may be refused as a whole.
                if found[0] != place and not (found[0] == place[:1] and place[0] in ("command", "second")):
                    self.astray.append((raw["type"], place, *found))


@pytest.mark.parametrize("id", RULESETS)
def test_a_refusal_points_at_the_field_that_was_spoilt_and_seldom_at_none(id):
    play, rng = Play(RULESETS[id], checks=False), random.Random(5)
    spoiler, refusals = Spoiler(), []
    for _ in range(700 if id == "crazy-shirt" else 200):
        raw = plain(propose(rng, play.campaign, play.ruleset))
        if raw["type"] == "advance-time" and raw.get("days", 0) > 3:
            continue
        if found := refused_at(play, raw):
            refusals.append((raw["type"], *found))
        else:
            spoiler.spoil(play, raw)
            play.send(raw)
    assert len(refusals) > 10
    assert [each for each in refusals if not each[1] and each[0] not in OF_THE_MOMENT] == []
    assert spoiler.refused > 25
    assert spoiler.astray == []


@pytest.mark.parametrize("id", RULESETS)
def test_so_does_a_fault_in_homebrew_or_a_game(id):
    play, spoiler = Play(RULESETS[id], checks=False), Spoiler()
    for kind, layout in layouts(play.ruleset).kinds.items():
        for example in layout.examples.values():
            spoiler.spoil(play, {"type": "define", "entries": {kind: {"mine": example}}})
    for starter in list(play.ruleset.starters)[:1]:
        spoiler.spoil(play, plain(starter_game(play.ruleset, starter)))
    assert spoiler.refused
    assert spoiler.astray == []
