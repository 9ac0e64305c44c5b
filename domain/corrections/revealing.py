"""Which events a reveal repeats, and for whom."""

from collections.abc import Callable, Iterable
from typing import Any

import msgspec

from domain.core.about import find_topic
from domain.core.audience import PUBLIC
from domain.core.event import Event, Names
from domain.core.spellings import Spelt
from domain.core.state import Campaign
from domain.corrections.disclosure import Reveal, Revealed
from domain.corrections.story import Story
from domain.history.story import Line
from domain.refusal import Refusal, unknown

WithIds = Callable[[Line], Iterable[tuple[str, Event]]]
"""Gives a line's events, each with the id that the API shows."""


def _host_of(story: Story, line: Line) -> Line:
    """The line that holds this one's events."""
    if not line.after_days:
        return line
    return next(other for other in story.lines(line.slot, line.slot) if other.place == line.place[:-1])


def _chosen(story: Story, command: Reveal, with_ids: WithIds) -> tuple[Line, list[Event]]:
    line = story.thread(str(command.entry)).now
    host = _host_of(story, line)
    own = ((id, event) for id, event in with_ids(host) if host is line or event.inserted == line.address)
    secret = {id: event for id, event in own if event.seen_by is not None}
    if not secret:
        raise Refusal(f"Entry {command.entry} {'is undone' if line.undone else 'has no secret events'}.")
    for id in command.events:
        if id not in secret:
            raise Refusal(unknown(f"secret event in entry {command.entry} with the id", id, secret))
    wanted = set(command.events or secret)
    if not (chosen := [event for id, event in secret.items() if id in wanted and not event.gm_words]):
        raise Refusal("The GM's own words are never revealed. To tell them, put them in the topic's text.")
    return host, chosen


class _OpenNames(Names):
    """Without the names that were given in secret, which are secrets of other entries."""

    def __init__(self, campaign: Campaign[Any]) -> None:
        super().__init__(currency=campaign.currency)
        self._campaign = campaign

    def __call__(self, id: str) -> str:
        if character := self._campaign.characters.items.get(id):
            return str(character.name)
        return topic.as_told.name if (topic := self._campaign.lore.topics.get(id)) else id

    def of(self, id: str) -> str:
        """A spelling says no more than the id that is being revealed."""
        return self._campaign.lore.spelling(id) or super().of(id)


def _is_known(campaign: Campaign[Any], id: str) -> bool:
    return (id in campaign.characters and id not in campaign.hidden) or bool(find_topic(campaign, id, PUBLIC))


def _repeated(event: Event, campaign: Campaign[Any]) -> dict[str, Any]:
    """Its text does not show what it is about, so the GM cannot mean to reveal a secret tag."""
    about = tuple(id for id in event.about if _is_known(campaign, id))
    bare = msgspec.structs.replace(event, seen_by=None, day=0, inserted=None, about=about)
    repeated: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(bare, order="sorted"))
    return repeated


def reveal_events(story: Story, command: Reveal, with_ids: WithIds, campaign: Campaign[Any]) -> list[Event]:
    host, chosen = _chosen(story, command, with_ids)
    day, name = story.before(host).day, _OpenNames(campaign)
    audience = tuple(sorted(set(command.to))) or None
    events: list[Event] = []
    for event in chosen:
        if type(event) is not Spelt or len(chosen) == 1:
            repeated = _repeated(event, campaign)
            events.append(
                Revealed(str(command.entry), day + event.day, repeated, event.text(name), seen_by=audience)
            )
        if (opened := event.on_reveal()) and (audience is None or opened.opens_to_some):
            events.append(msgspec.structs.replace(opened, seen_by=audience))
    return events
