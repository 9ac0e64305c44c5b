"""Revealing a secret, withholding what has become one, and redacting words."""

from typing import Annotated, Any

from msgspec import Meta

from domain.core.audience import Viewer
from domain.core.command import Command
from domain.core.event import Event, Names, Weight
from domain.core.fields import Member, Name, Prose, characters_in
from domain.core.state import Campaign
from domain.corrections.requests import Address
from domain.history.story import Line, Thread, sight


def last_played(thread: Thread) -> Line:
    """The line as it stands or, if it is undone, as it last stood."""
    return next((line for _, line in reversed(thread.versions) if not line.undone), thread.first)


def stored_by(thread: Thread, version: Line) -> int:
    return next(entry for entry, line in thread.versions if line is version)


def withheld(thread: Thread, viewer: Viewer) -> bool:
    """Whoever may not see a line as it was last played may not read its older versions either."""
    return not thread.first.command.fixed and sight(last_played(thread), viewer) is None


def _named(event: Event) -> tuple[str, ...]:
    return *characters_in(event), *event.concerns()


def first_readable(thread: Thread, viewer: Viewer, campaign: Campaign[Any]) -> Line:
    """The line as recorded or, if that tells of what has since been made secret, as last played."""
    secret = {id for id, audience in campaign.hidden.items() if not viewer.sees(audience)}
    secret |= {id for id, topic in campaign.lore.topics.items() if not viewer.sees(topic.seen_by)}
    first, last = thread.first, last_played(thread)
    if not secret or last is first:
        return first
    # Another character may have taken the id since, and that must not show.
    secret &= {id for event in last.events for id in _named(event)}
    told = (event for event in first.events if viewer.sees(event.seen_by))
    return last if any(secret.intersection(_named(event)) for event in told) else first


class Revealed(Event, tag="revealed"):
    """A secret event, repeated for a wider audience. It changes nothing a second time."""

    origin: str
    on_day: int
    event: dict[str, Any]
    told: str

    weight = Weight.NOTABLE
    repeats = True

    def concerns(self) -> list[str]:
        named = (self.event.get(field) for field in ("topic", "organisation", "thing", "at"))
        return [*self.event.get("about", ()), *filter(None, named)]

    def text(self, name: Names) -> str:
        return f"Revealed from entry {self.origin}: {self.told}"


class Reveal(Command, tag="reveal"):
    """Show an entry's secret events, or just the ids in `events`, to all or to the members in `to`."""

    entry: Address
    events: Annotated[tuple[str, ...], Meta(max_length=50_000)] = ()
    to: Annotated[tuple[Member, ...], Meta(max_length=100)] = ()

    fixed = True
    own_route = True


class Redacted(Event, tag="redacted"):
    """Words were removed for good. The journal keeps only their digests, so the chain still verifies."""

    digests: tuple[str, ...]
    origin: str | None = None
    reason: Prose | None = None

    weight = Weight.NOTABLE

    def text(self, name: Names) -> str:
        where = f"entry {self.origin}" if self.origin else "a sealed entry"
        return f"Words in {where} are redacted" + (f": {self.reason}" if self.reason else "")


class Redact(Command, tag="redact"):
    """Remove an entry's note, reason and title for good, or only those in `fields`."""

    entry: Address
    fields: tuple[Name, ...] = ()
    reason: Prose | None = None

    fixed = True
    own_route = True
