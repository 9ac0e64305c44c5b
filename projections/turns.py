"""The commands that are legal on a turn, as buttons: grouped, labelled, and the most useful first."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b
from typing import Any

import msgspec
from msgspec import Struct

from domain.core.audience import Viewer
from domain.core.display import capital
from domain.core.event import Names, spoken
from domain.core.fields import character_fields
from domain.core.knowledge import in_sight
from domain.core.state import Campaign, Character, Fight
from domain.fights.rules import FightingRuleset
from projections.command_words import phrases

Json = dict[str, Any]

_TARGETS = ("target", "listener")
_LENGTHS = {"distance": "Distance", "metres": "How far", "feet": "How far"}
_MEANS = {
    "attack": "weapon",
    "cast": "spell",
    "use-power": "power",
    "use-ability": "ability",
    "use-special": "special",
    "throw-grenade": "grenade",
    "perform": "action",
}
"""For these commands, the field whose value names the button."""
_AID = ("stabilise", "treat", "first-aid", "apply-pressure")
_URGENT = ("reload", "clear-jam", "stand-up", "escape", *_AID)
_READIES = ("reload", "clear-jam")
_THINGS = ("weapon", "gun", "item", "power", "action")


class TurnTarget(Struct):
    character: str
    name: str
    ally: bool


class SuggestedLength(Struct):
    """A number in the command that is only a suggestion, since there is no map."""

    field: str
    label: str
    unit: str
    value: int


class ActionUse(Struct):
    target: str | None
    command: Json


class Action(Struct):
    key: str
    """The same action keeps it from turn to turn."""
    label: str
    detail: str
    """What tells it from others with this label."""
    chief: bool
    """It is the plain use of something that the character holds or knows."""
    asks: list[SuggestedLength]
    uses: list[ActionUse]
    """One for each target that it can have."""
    helps: bool
    """It is first aid, or something that one would use on oneself, so a foe is no likely target."""
    aims: bool
    """It is worth asking for its command's `part`."""


def _told(
    ruleset: FightingRuleset[Any, Any], campaign: Campaign[Any], what: Json, name: Names
) -> tuple[str, str]:
    fields, field = dict(what), _MEANS.get(what["type"])
    label = spoken(what["type"])
    if field in fields:
        id = fields.pop(field)
        entry = next((c.find(campaign, id) for c in ruleset.catalogues if c.kind == field), None)
        label = getattr(entry, "name", None) or name.of(id)
    things = [name.of(fields.pop(field)) for field in _THINGS if field in fields]
    # A part is a suggestion where the attack needs one, and an order's command has a target of its own.
    fields.pop("part", None)
    fields = {field: value for field, value in fields.items() if value != 0 or value is False}
    return capital(label), ", ".join((*things, *phrases(fields, name)))


def _grouped(
    ruleset: FightingRuleset[Any, Any], legal: Sequence[Json]
) -> Iterator[tuple[bytes, Json, list[ActionUse]]]:
    groups: dict[bytes, tuple[Json, list[ActionUse]]] = {}
    for command in legal:
        actor = character_fields(ruleset.vocabulary.commands[command["type"]])[:1]
        target = next((command[field] for field in _TARGETS if field in command), None)
        if len(command.get("targets", ())) == 1:
            (target,) = command["targets"]
        left_out = (*actor, *_TARGETS, "targets", *_LENGTHS)
        what = {field: value for field, value in command.items() if field not in left_out}
        # A blow and a throw with one weapon differ only in having a distance.
        key = msgspec.json.encode((what, what["type"] == "attack" and "distance" in command), order="sorted")
        groups.setdefault(key, (what, []))[1].append(ActionUse(target, command))
    return ((key, *group) for key, group in groups.items())


def actions(
    ruleset: FightingRuleset[Any, Any],
    campaign: Campaign[Any],
    character: Character,
    legal: Sequence[Json],
    viewer: Viewer,
    name: Names,
) -> list[Action]:
    own, seen = set(in_sight(character, viewer)), set[str]()
    fired = {command.get("weapon") for command in legal if command["type"] == "attack"}
    ranked: list[tuple[int, Action]] = []
    for key, what, uses in _grouped(ruleset, legal):
        kind, lengths = what["type"], {k: v for use in uses for k, v in use.command.items() if k in _LENGTHS}
        if any(use.target for use in uses):
            # A spell that names nobody is on its caster.
            uses = [ActionUse(use.target or character.id, use.command) for use in uses]
        means = what.get(_MEANS.get(kind, ""))
        is_plain = means is not None and means not in seen
        seen.add(means or "")
        chief = is_plain and (means in own or kind == "perform")
        # A gun that cannot fire gives its place to what would make it ready.
        chief |= kind in _READIES and what.get("gun", what.get("weapon")) not in fired
        rank = 0 if chief else 1 if kind in _URGENT else 2 if is_plain else 3 if kind == "move" else 4
        asks = [
            SuggestedLength(field, _LENGTHS[field], ruleset.unit_of_length, value)
            for field, value in lengths.items()
        ]
        digest = blake2b(key, digest_size=4).hexdigest()
        on_oneself = any(use.target == character.id for use in uses)
        helps = kind in _AID or (on_oneself and not ruleset.harms(campaign, uses[0].command))
        # An attack of another type has its own way of finding a part.
        is_free = kind == "attack" and "attack_type" not in what
        aims = "part" in what or (is_free and "part" in ruleset.vocabulary.commands[kind].__struct_fields__)
        action = Action(digest, *_told(ruleset, campaign, what, name), chief, asks, uses, helps, aims)
        ranked.append((5 if kind == "end-turn" else rank, action))
    return [action for _, action in sorted(ranked, key=lambda pair: pair[0])]


def targets(
    campaign: Campaign[Any], fight: Fight, actor: Character, offered: Sequence[Action]
) -> list[TurnTarget]:
    """The other side first, and the actor last."""
    aimed = {use.target for action in offered for use in action.uses}
    people = (campaign.characters.items[id] for id in fight.order if id in aimed)
    found = [TurnTarget(one.id, one.name, one.npc == actor.npc) for one in people if one.alive]
    return sorted(found, key=lambda target: (target.ally, target.character == actor.id))
