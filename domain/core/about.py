"""The topics and characters that a command may say it is about, and how secret that makes it."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from domain.core.alarms import AdvanceStopped
from domain.core.audience import ALL_SEEING, GM_ONLY, PUBLIC, Audience, Viewer, both, either
from domain.core.command import Command
from domain.core.event import Event, proper_name
from domain.core.fields import topics_in
from domain.core.knowledge import known_to
from domain.core.lore import Topic
from domain.core.state import Campaign
from domain.refusal import Lacking, unknown


def scores_known_to(campaign: Campaign[Any], character: str, viewer: Viewer) -> dict[str, int]:
    """By organisation. A score of 0 is left out, so that a secret change and its reverse leave no trace."""
    scores = known_to(campaign, viewer, [character]).characters.items[character].organisations
    return {
        id: score
        for id, score in sorted(scores.items())
        if score and (viewer.sees_all or not campaign.lore.hides(id))
    }


def _organisations(campaign: Campaign[Any], viewer: Viewer) -> Iterator[str]:
    """Those in the scores that the viewer may see."""
    if not (viewer.sees_all or campaign.options.reputation_visible):
        return
    for c in campaign.characters.peek():
        if c.organisations and viewer.sees(both(c.numbers_seen_by, campaign.hidden.get(c.id))):
            yield from c.organisations if viewer.sees_all else scores_known_to(campaign, c.id, viewer)


def topics_known_to(campaign: Campaign[Any], viewer: Viewer) -> dict[str, Topic]:
    """Oldest first, and then a faction for each organisation that the GM has not written up."""
    found = {id: known for id, topic in campaign.lore.topics.items() if (known := topic.known_to(viewer))}
    if unwritten := sorted(set(_organisations(campaign, viewer)) - found.keys()):
        public = set(_organisations(campaign, PUBLIC))
        names = {id: campaign.lore.faction_names.get(id) or proper_name(id) for id in unwritten}
        found |= {id: Topic(id, "faction", name, secret=id not in public) for id, name in names.items()}
    return found


def find_topic(campaign: Campaign[Any], id: str, viewer: Viewer = ALL_SEEING) -> Topic | None:
    written = campaign.lore.topics.get(id)
    return (written and written.known_to(viewer)) or topics_known_to(campaign, viewer).get(id)


def require_topic(campaign: Campaign[Any], id: str, viewer: Viewer = ALL_SEEING) -> Topic:
    if topic := find_topic(campaign, id, viewer):
        return topic
    raise Lacking(unknown("topic", id, topics_known_to(campaign, viewer)))


def audience_of_tag(campaign: Campaign[Any], id: str, viewer: Viewer) -> Audience:
    """A person can be both a topic and a character, and is known to whoever knows of either.

    Refuses an id that the viewer does not know of.
    """
    hidden = campaign.hidden.get(id) if id in campaign.characters else GM_ONLY
    if hidden is None:
        return None
    if find_topic(campaign, id, viewer):
        return either(hidden, None if find_topic(campaign, id, PUBLIC) else GM_ONLY)
    if id in campaign.characters and viewer.sees(hidden):
        return hidden
    characters = (other for other in campaign.characters if viewer.sees(campaign.hidden.get(other)))
    raise Lacking(unknown("topic or character", id, (*topics_known_to(campaign, viewer), *characters)))


def audience_of_topics(campaign: Campaign[Any], command: Command, viewer: Viewer = ALL_SEEING) -> Audience:
    """Those who know of all that the command names. Refuses what this viewer does not know of."""
    audience: Audience = None
    for id in topics_in(command):
        # Where all scores are hidden, a faction is no secret for being known only by its scores.
        if require_topic(campaign, id, viewer).secret and (
            campaign.lore.hides(id) or campaign.options.reputation_visible
        ):
            audience = GM_ONLY
    for id in command.about:
        audience = both(audience, audience_of_tag(campaign, id, viewer))
    return audience


def tagged(events: list[Event], command: Command, inserted: str | None) -> list[Event]:
    """But for the commands that a correction put inside this one, and the notices that it tells again."""
    return [
        replace(event, about=tuple(dict.fromkeys((*event.about, *command.about))))
        if event.inserted == inserted and not isinstance(event, AdvanceStopped)
        else event
        for event in events
    ]
