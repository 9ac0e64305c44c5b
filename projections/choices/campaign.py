"""The lists that every campaign has: its characters, topics, timers, fights and members."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from domain.campaign.characters.numbering import creature_name, first_number, numbered_names
from domain.campaign.story.portraits import name_known_to
from domain.core.about import topics_known_to
from domain.core.choices import Choice, Mark
from domain.core.display import capital
from domain.core.event import spoken, written
from domain.core.numbers import numbers_in
from domain.core.state import Character
from domain.core.veils import words_in
from projections.choices.asking import Draft
from projections.sheets import Identity
from projections.timers import timers


def secret_mark(audience: object) -> tuple[Mark, ...]:
    return () if audience is None else ("secret",)


def _character(draft: Draft, character: Character, fighting: Iterable[str] = ()) -> Choice:
    holds: dict[Mark, bool] = {
        "secret": character.id in draft.campaign.hidden,
        "dead": not character.alive,
        "away": character.alive and character.away,
        "npc": character.npc and not character.stash,
        "stash": character.stash,
        "in the fight": character.id in fighting,
    }
    name = name_known_to(draft.true, character, draft.viewer)
    return Choice(character.id, name, marks=tuple(mark for mark in holds if holds[mark]))


def _known(draft: Draft) -> Iterator[Character]:
    campaign = draft.campaign
    for character in campaign.characters.peek():
        if draft.viewer.sees(campaign.hidden.get(character.id)) and not character.dissolved:
            yield character


def _may_be_named(draft: Draft) -> Iterator[Character]:
    """A player acts only for their own."""
    kind, sender = draft.kind, draft.sender
    acts = draft.field is not None and draft.field == draft.actor_field and len(draft.steps) == 1
    own_only = acts and not sender.gm
    for character in _known(draft):
        if kind.takes_stash if character.stash else not own_only or character.player == sender.member:
            yield character


def in_play(draft: Draft) -> list[Choice]:
    """Those in the actor's fight come first, and the actor last."""
    actor = draft.character.id if draft.character else None
    fights = draft.campaign.fights.peek()
    fighting = {
        id for fight in fights if actor is None or actor in fight.initiative for id in fight.initiative
    }
    found = [c for c in _may_be_named(draft) if c.alive and not c.away]
    if actor:
        found.sort(key=lambda character: (character.id == actor, character.id not in fighting))
    return [_character(draft, character, fighting) for character in found]


def off_stage(draft: Draft, wanted: Callable[[Character], bool] = bool) -> Iterator[Choice]:
    """The dead, the retired and the held, the newest first."""
    for character in reversed(list(_may_be_named(draft))):
        if (character.away or not character.alive) and wanted(character):
            yield _character(draft, character)


def _others(draft: Draft) -> list[Choice]:
    return [choice for choice in in_play(draft) if not draft.character or choice.value != draft.character.id]


def _persons(draft: Draft) -> list[Choice]:
    return [_character(draft, c) for c in _may_be_named(draft) if c.alive and not (c.away or c.stash)]


def _targets(draft: Draft) -> list[Choice]:
    """In the actor's fight and out of it, the other side comes first."""
    actor = draft.character

    def rank(choice: Choice) -> tuple[bool, ...]:
        is_ally = ("npc" in choice.marks) == actor.npc
        return choice.value == actor.id, "in the fight" not in choice.marks, is_ally

    return sorted(in_play(draft), key=rank) if actor else in_play(draft)


def topics(draft: Draft, kind: str | None = None) -> Iterator[Choice]:
    for id, topic in topics_known_to(draft.true, draft.viewer).items():
        if kind in (None, topic.kind):
            group = "" if kind else capital(topic.kind)
            yield Choice(id, topic.name, group=group, marks=secret_mark(topic.seen_by))


def _tags(draft: Draft) -> list[Choice]:
    people = (_character(draft, c) for c in _known(draft) if c.alive and not c.away)
    return [*(replace(choice, group="Character") for choice in people), *topics(draft)]


def _timers(draft: Draft) -> Iterator[Choice]:
    for id, timer in draft.true.timers.items():
        if draft.viewer.sees(timer.seen_by) and (not timer.character or draft.knows_of(timer.character)):
            line = "Paused" if timer.paused_on is not None else ""
            yield Choice(id, timer.name, line, marks=secret_mark(timer.seen_by))


def _countdowns(draft: Draft) -> Iterator[Choice]:
    yield from _timers(draft)
    for timer in timers(draft.ruleset, draft.true, draft.viewer):
        if "id" not in timer:
            yield Choice(timer["kind"], capital(spoken(timer["kind"])))


def _fights(draft: Draft) -> Iterator[Choice]:
    for fight in draft.campaign.fights.peek():
        names = ", ".join(map(draft.names, fight.order[:3])) + ("…" if fight.order[3:] else "")
        yield Choice(
            fight.id, f"The fight of {names}", f"Round {fight.round}", marks=secret_mark(fight.seen_by)
        )


def _newcomers(draft: Draft) -> list[Choice]:
    """The creatures that a `spawn` would bring into a fight, by the names that they would get."""
    given = draft.given
    if not (draft.sender.gm and "creature" in given and "fight" in given):
        return []
    command: Any = draft.kind(**draft.fields)
    name = command.name or creature_name(draft.true, command.creature)
    names = numbered_names(name, command.count, command.first or first_number(draft.true, command))
    return [Choice(place, each) for place, each in enumerate(names)]


def _members(draft: Draft) -> list[Choice]:
    names = (*draft.members, *(character.player for character in _known(draft) if character.player))
    return [Choice(name, name) for name in names]


def _numbers(draft: Draft) -> Iterator[Choice]:
    for path, number in numbers_in(dict(draft.sheet())).items():
        group, _, rest = path.partition(".")
        label = capital(written((rest or group).replace(".", "-").replace("_", "-")))
        yield Choice(path, label, f"Now {number:,}", capital(group.replace("_", " ")) if rest else "")


def on_the_sheet(draft: Draft, kind: str) -> list[Choice]:
    """A catalogue's entries that the character's sheet names, so it hides just what the sheet hides."""
    if draft.any_time or "force" in draft.given:
        return draft.listed(kind)
    if not draft.character:
        return []
    catalogue = draft.ruleset.catalogue(kind)
    # A name is the player's to choose, so it could be a guess at secret homebrew.
    own = [part for field, part in draft.sheet().items() if field not in Identity.__struct_fields__]
    words = dict.fromkeys(words_in(own, keys=True))
    return draft.named((word for word in words if catalogue.find(draft.true, word)), kind)


LISTS: dict[str, Callable[[Draft], Iterable[Choice]]] = {
    "character": in_play,
    "other": _others,
    "person": _persons,
    "target": _targets,
    "anyone": lambda draft: [*in_play(draft), *off_stage(draft)],
    "dead": partial(off_stage, wanted=lambda character: not character.alive),
    "away": partial(off_stage, wanted=lambda character: character.away),
    "topic": topics,
    "faction": partial(topics, kind="faction"),
    "tag": _tags,
    "timer": _timers,
    "countdown": _countdowns,
    "fight": _fights,
    "newcomer": _newcomers,
    "member": _members,
    "sheet-number": _numbers,
    "alarm": lambda draft: draft.named(("anything", *draft.ruleset.vocabulary.alarms)),
    "event": lambda draft: draft.named(sorted(draft.ruleset.vocabulary.events)),
    "catalogue": lambda draft: draft.named(catalogue.kind for catalogue in draft.ruleset.catalogues),
}
