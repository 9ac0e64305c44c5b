"""Which field of a request a refusal is about."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from domain.core.about import topics_known_to
from domain.core.audience import Viewer
from domain.core.command import Command
from domain.core.event import spoken, type_of
from domain.core.fields import character_fields
from domain.core.ids import as_id, id_of
from domain.core.state import Campaign
from domain.core.wording import MARK, steps_of
from domain.corrections.walk import Refused
from domain.dice.source import ImpossibleDie
from domain.refusal import Forbidden, Lacking, Place, Refusal
from projections.events import names_in
from projections.sheets import known_characters

_ASIDES = ("about", "reason", "text")
"""A refusal may happen to use their words."""


def pointer(place: Place) -> str:
    """As RFC 6901 writes it. The empty one is the whole request."""
    return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in place)


def _key_in(table: dict[str, Any], step: str) -> str | None:
    if step in table:
        return step
    return next((key for key in table if as_id(key) == as_id(step) or id_of(key) == step), None)


def as_sent(place: Place, sent: object) -> Place:
    """With keys as they were spelt, as far as the request goes. Its last step may be what is missing."""
    found: list[str | int] = []
    for step in place:
        if isinstance(sent, list) and isinstance(step, int) and step < len(sent):
            found.append(step)
            sent = sent[step]
        elif not isinstance(sent, dict):
            break
        elif (key := _key_in(sent, str(step))) is None:
            return (*found, step)
        else:
            found.append(key)
            sent = sent[key]
    return tuple(found)


def _within(value: object, place: Place = ()) -> Iterator[tuple[Place, object]]:
    parts = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list | tuple)
        else ()
    )
    for step, part in parts:
        if step != "type" and (place or step not in ("spellings", "note", "force")):
            yield (*place, step), part
            yield from _within(part, (*place, step))


def _only(places: list[Place]) -> Place:
    """Of several that hold the same, such as `weapon` and `rolls[0].weapon`, the outermost."""
    depth = min(map(len, places), default=0)
    outermost = [place for place in dict.fromkeys(places) if len(place) == depth]
    # Of a list that holds it twice, the second is one too many.
    is_repeat = len({place[:-1] for place in outermost}) == 1 and isinstance(outermost[0][-1], int)
    return outermost[-1] if len(outermost) == 1 or is_repeat else ()


class _Asked:
    """A command's fields and values, in which to look up what a refusal names."""

    def __init__(self, command: Command) -> None:
        self.fields = set(command.__struct_encode_fields__) - {"force"}
        self.given: dict[str, Any] = msgspec.to_builtins(command)
        self.order: list[str | int] = list(command.__struct_encode_fields__)
        self.values = list(_within(self.given))

    def path(self, steps: Place) -> Place:
        """Homebrew's paths begin at the kind of entry."""
        if steps and steps[0] in self.given.get("entries", ()):
            return ("entries", *steps)
        return steps if steps and steps[0] in self.fields else ()

    def field(self, name: str) -> Place:
        if name in self.given and name in self.fields:
            return (name,)
        inner = _only([place for place, _ in self.values if place[-1] == name])
        return inner or ((name,) if name in self.fields else ())

    def holding(self, value: str, inside: Place = ()) -> Place:
        values = [each for each in self.values if each[0][: len(inside)] == inside and each[0] != inside]
        held = [place for place, part in values if isinstance(part, str) and as_id(part) == as_id(value)]
        return _only(held or [place for place, _ in values if len(place) > 1 and place[-1] == value])


def _quoted(detail: str) -> list[str]:
    """Ids first, and then names. After the first sentence an id is a suggestion."""
    cause = detail.partition(" Did you mean ")[0]
    found = re.finditer(r"""(?<!\w)(['"“])(.+?)(?:\1|”)(?!\w)""", cause)
    return [each[2] for each in sorted(found, key=lambda each: each[1] != "'")]


def _deeper(place: Place, paths: list[Place], detail: str, asked: _Asked) -> Place:
    """A refusal that is about a whole entry or list may go on to say which part."""
    known = {each for each, _ in asked.values}
    marked = (inner for steps in paths if (inner := (*place, *steps)) in known)
    held = (asked.holding(value, place) for value in _quoted(detail))
    return next(marked, ()) or next(filter(None, held), place)


def _marked(detail: str, asked: _Asked) -> Place | None:
    """By the refusal's marks. Nothing if they name several fields alike, and None if they name none."""
    marks = list(MARK.finditer(detail))
    paths = [steps for mark in marks if (steps := steps_of(mark["field"] or ""))]
    if deep := next((place for steps in paths if len(steps) > 1 and (place := asked.path(steps))), None):
        return _deeper(deep, paths, detail, asked)
    fields = list(dict.fromkeys(filter(None, (asked.field(str(steps[0])) for steps in paths))))
    given = [place for place in fields if place[0] in asked.given]
    if len(fields) == 1 or len(given) == 1:
        return (given or fields)[0]
    if fields:
        return ()
    return next(filter(None, map(asked.holding, _quoted(detail))), None)


def _said_at(words: str, detail: str) -> int | None:
    """Where the refusal says it. “Thug” is not said by “Thug 3”."""
    found = words in detail and re.search(rf"(?<!\w){re.escape(words)}s?(?!\w| \d)", detail)
    return found.start() if found else None


def _people(
    detail: str, command: Command, asked: _Asked, people: dict[str, Any]
) -> tuple[Place, Place, Place]:
    """The fields of those whom the refusal names: one who is dead, another than the actor, and the actor."""
    said = [
        (start, place, people[id])
        for place, id in asked.values
        if isinstance(id, str) and id in people and (start := _said_at(people[id].name, detail)) is not None
    ]
    # A sentence is about whom it names first. Of two fields that name one person, the second is one too many.
    said.sort(key=lambda each: (each[0], len(each[1]), -asked.order.index(each[1][0])))
    dead = (place for _, place, person in said if f"{person.name} is dead" in detail)
    others = (place for _, place, person in said if person.id != command.actor())
    own = [place for _, place, person in said if person.id == command.actor()]
    is_twice = re.search(r"\b(both|themselves|someone else|their own)\b", detail)
    own.sort(key=lambda place: (len(place), asked.order.index(place[0]) * (-1 if is_twice else 1)))
    return next(dead, ()), next(others, ()), own[0] if own else ()


def _named(detail: str, command: Command, asked: _Asked, campaign: Campaign[Any], viewer: Viewer) -> Place:
    """The figure, thing or character given that the refusal speaks of."""

    def is_said(words: str) -> bool:
        return _said_at(words, detail) is not None

    # A secret character must not count, or the pointer would confirm a guess at their id.
    people = {character.id: character for character in known_characters(campaign, viewer)}
    topics, of = topics_known_to(campaign, viewer), names_in(campaign, viewer).of
    things = [
        place
        for place, id in asked.values
        if isinstance(id, str) and id and id not in people and place[0] not in _ASIDES
        if is_said(spoken(id)) or is_said(topics[id].name if id in topics else of(id))
    ]
    numbers = [(place, n) for place, n in asked.values if type(n) is int]
    sums = [place for place, n in numbers if place[-1] == "cents" and is_said(campaign.currency.tell(n))]
    figures = [place for place, n in numbers if f"not {n:,}." in detail or f"than {n:,} " in detail]
    dead, other, actor = _people(detail, command, asked, people)
    # Most refusals name whoever acts, so that is the field only where nothing else is.
    return dead or _only(figures) or _only(things) or _only(sums) or other or actor


def _bought(command: Command, asked: _Asked) -> Place:
    """What there is too little money for."""
    people = character_fields(type(command))
    needed = [f.encode_name for f in msgspec.structs.fields(command) if f.required and f.name not in people]
    return next(((field,) for field in ("cents", "item", *needed) if field in asked.given), ())


def place_of(refusal: Refusal, command: Command, campaign: Campaign[Any], viewer: Viewer) -> Place:
    """In the command as it was read. Nothing, unless one field is at fault."""
    asked = _Asked(command)
    if told := asked.path(refusal.place):
        return told
    if isinstance(refusal, ImpossibleDie) and command.dice:
        typed = (p for p in command.dice if p == refusal.purpose or f"'{p}'" in refusal.detail)
        return ("dice", *list(typed)[:1])
    if isinstance(refusal, Forbidden):
        for field in ("force", "type"):
            if (
                field in asked.given
                and f"`{asked.given['type'] if field == 'type' else field}`" in refusal.detail
            ):
                return (field,)
    if (marked := _marked(refusal.detail, asked)) is not None:
        return marked
    is_dear = isinstance(refusal, Lacking) and refusal.remedy and refusal.remedy.kind == "money"
    return (is_dear and _bought(command, asked)) or _named(refusal.detail, command, asked, campaign, viewer)


def place_in_correction(
    refused: Refused, correction: Command, campaign: Campaign[Any], viewer: Viewer
) -> Place:
    """Of the refusal of a command that the correction brings, if it brings only one of that type."""
    command = refused.line.command
    brought = [
        place
        for place, value in _Asked(correction).values
        if place[2:] == ("command",) and isinstance(value, dict) and value.get("type") == type_of(command)
    ]
    within = place_of(refused.refusal, command, campaign, viewer)
    return (*brought[0], *within) if len(brought) == 1 else ()
