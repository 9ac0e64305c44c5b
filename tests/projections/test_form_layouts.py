"""Each rulebook's forms.toml names what the rulebook has, and its examples can be defined."""

import pytest
from msgspec import to_builtins
from msgspec.structs import fields

from domain.campaign.characters.creation import NewCharacter
from domain.core.audience import Sender
from domain.rulesets.registry import RULESETS
from projections.choices import Question, choices
from projections.form_layouts import first_fields, layouts
from tests.play import Play

PRINTED = [id for id in RULESETS if id != "custom"]


def names_of(struct):
    return {field.encode_name for field in fields(struct)}


@pytest.mark.parametrize("id", RULESETS)
def test_no_required_field_is_folded_and_no_form_is_long(id):
    ruleset = RULESETS[id]
    for type, command in ruleset.vocabulary.sendable.items():
        first = first_fields(ruleset, command)
        assert {field.encode_name for field in fields(command) if field.required} <= set(first), type
        if command.subject is None and type not in ("create-character", "move-in"):
            assert len(first) <= 12, type
    assert layouts(ruleset).commands.keys() - {"resume"} <= ruleset.vocabulary.sendable.keys()


@pytest.mark.parametrize("id", ["action2", "d20-house", "cyber-d10"])
def test_damage_is_asked_its_amount_before_its_reason(id):
    first = first_fields(RULESETS[id], RULESETS[id].vocabulary.sendable["damage"])
    assert (first[:2], first[-1]) == (["character", "amount"], "reason")


@pytest.mark.parametrize("id", ["crazy-shirt", "midwest-mancers"])
def test_a_shot_is_asked_its_distance(id):
    commands = RULESETS[id].vocabulary.sendable
    for type in {"attack", "cast", "drive-by", "mana-attack", "overwatch-attack"} & commands.keys():
        assert "distance" in first_fields(RULESETS[id], commands[type]), type


@pytest.mark.parametrize("id", PRINTED)
def test_the_builder_has_a_place_for_every_field_of_the_rulebooks_own(id):
    commands, sections = RULESETS[id].vocabulary.sendable, layouts(RULESETS[id]).builder
    placed = {name for section in sections for name in (*section.fields, section.answers_in) if name}
    shared = names_of(NewCharacter)
    assert placed == (names_of(commands["create-character"]) | names_of(commands["move-in"])) - shared


@pytest.mark.parametrize("id", PRINTED)
def test_every_example_can_be_defined(id):
    play = Play(RULESETS[id])
    catalogues = {catalogue.kind: catalogue for catalogue in play.ruleset.catalogues}
    for kind, layout in layouts(play.ruleset).kinds.items():
        assert {*layout.first, *layout.same} <= names_of(catalogues[kind].schema)
        examples = [
            *layout.examples.values(),
            *(to_builtins(catalogues[kind].book[x]) for x in layout.from_book),
        ]
        assert examples, kind
        for example in examples:
            assert play.do("define", entries={kind: {f"my-{kind}": example}})


def test_hit_points_are_moved_by_steps_and_only_their_maximum_is_added_to():
    play = Play(RULESETS["d20-house"])

    def listed(among, sender="gm"):
        question = Question(among=among, limit=500)
        found = choices(play.ruleset, play.campaign, Sender(sender, sender == "gm"), question)
        return {choice.value: choice.label for choice in found.choices}

    assert {"hp", "hp.max", "ac"} <= set(listed("changeable"))
    assert {"hp", "hp.max", "hp.now"} & set(listed("addable")) == {"hp.max"}
    assert listed("readable")["target.hp.max"] == "Target's HP, at most"
    assert listed("changeable", "ann") == {}


def test_body_armor_is_offered_beside_the_stat_of_that_name():
    play = Play(RULESETS["cyber-d10"])
    play.do("create-character", name="Vex", max_hp=30)
    found = choices(play.ruleset, play.campaign, Sender("gm", True), Question(among="addable", limit=500))
    labels = {choice.value: choice.label for choice in found.choices}
    assert (labels["armor.body"], labels["skills.first-aid"]) == ("Body armor", "First aid skill")
    assert "Body" in labels.values()
