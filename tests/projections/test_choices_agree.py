"""While bots play each rulebook, the choices agree with the rules."""

import random

import msgspec
import pytest

from domain.core.asking import ask
from domain.core.audience import Sender
from domain.core.choices import Usual
from domain.core.ids import id_of
from domain.core.reading import Reader
from domain.refusal import Refusal
from domain.rulesets.registry import RULESETS
from projections.choices import Question, choices
from projections.choices.declared import declared
from tests.bots.shared import propose
from tests.play import Play

GM = Sender("gm", gm=True)


def refusal_of(play, raw, sender):
    """The command is played in full, as the service would, and not kept."""
    try:
        command = Reader(play.ruleset.vocabulary.sendable).command(raw)
        ask(play.ruleset, play.campaign, command, sender, play.seeds.server(1, "0"), "0")
    except Refusal as refusal:
        return refusal.detail
    return None


def senders(play, raw):
    actor = next((raw[key] for key in ("character", "attacker", "caster", "healer") if key in raw), None)
    character = play.campaign.characters.items.get(actor)
    return [GM, *([Sender(character.player, gm=False)] if character and character.player else [])]


def disagreements(play, raw, sender, rng):
    """About a command that the rules accept from this sender."""
    kind, campaign = play.ruleset.vocabulary.sendable[raw["type"]], play.campaign
    for name, value in raw.items():
        if name == "type" or not isinstance(value, str) or not (field := declared(kind, [name])).among:
            continue
        question = Question(raw, name, limit=500)
        offered = [choice.value for choice in choices(play.ruleset, campaign, sender, question).choices]
        if (character := campaign.characters.items.get(value)) and value not in campaign.present:
            question.search = character.name
            offered += (choice.value for choice in choices(play.ruleset, campaign, sender, question).choices)
        elif id_of(value) not in offered and isinstance(play.ruleset.lists.get(field.among), Usual):
            question.search = value
            offered += (choice.value for choice in choices(play.ruleset, campaign, sender, question).choices)
        yield None if field.open or id_of(value) in offered else f"{raw}: {name} is accepted, and not offered"
        named = (campaign.characters.items.get(each) for each in raw.values() if isinstance(each, str))
        if field.tried and not field.rest and (sender.gm or not any(c and c.npc for c in named)):
            for other in rng.sample(offered, min(2, len(offered))):
                why = refusal_of(play, raw | {name: other}, sender)
                yield why and f"{raw}: {other} is offered as {name}, but {why}"


@pytest.mark.parametrize("id", RULESETS)
def test_what_is_offered_is_accepted_and_what_is_accepted_was_offered(id, scale):
    rng, play, checked = random.Random(5), Play(RULESETS[id], checks=False), []
    for _ in range(int((900 if id == "crazy-shirt" else 400) * scale)):
        raw = msgspec.json.decode(msgspec.json.encode(propose(rng, play.campaign, play.ruleset)))
        if raw["type"] == "advance-time" and raw.get("days", 0) > 3:
            continue
        accepting = [sender for sender in senders(play, raw) if not refusal_of(play, raw, sender)]
        for sender in accepting if not {"force", "dice"} & raw.keys() else ():
            checked += disagreements(play, raw, sender, rng)
        if GM in accepting:
            play.send(raw)
    assert len(checked) > 150
    assert not (faults := "\n".join(filter(None, checked))), faults


def lists_named(schema):
    if isinstance(schema, dict):
        yield from [schema["x-choices"]] if "x-choices" in schema else ()
        schema = list(schema.values())
    for part in schema if isinstance(schema, list) else ():
        yield from lists_named(part)


@pytest.mark.parametrize("id", RULESETS)
def test_every_list_that_a_schema_names_can_be_asked_for(id):
    play, rng = Play(RULESETS[id], checks=False), random.Random(1)
    while not play.campaign.present:
        if not refusal_of(play, raw := propose(rng, play.campaign, play.ruleset), GM):
            play.send(raw)
    kinds = [*play.ruleset.vocabulary.sendable.values(), *(each.schema for each in play.ruleset.catalogues)]
    names = set(lists_named(msgspec.json.schema_components(kinds)[1]))
    assert {"for-sale", "carried"} <= names
    for name in sorted(names):
        for command in ({}, {"type": "hold", "character": play.campaign.present[0]}):
            found = choices(play.ruleset, play.campaign, GM, Question(command, among=name, limit=500))
            for choice in found.choices:
                assert choice.label
                assert not {"`", "†", "{"} & set(choice.label + choice.line + choice.group)
                assert ".md" not in choice.line
