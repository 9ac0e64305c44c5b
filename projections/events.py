"""Events as people and tools read them."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from hashlib import blake2b
from typing import Any

import msgspec

from domain.campaign.story.portraits import name_known_to
from domain.core.audience import Viewer
from domain.core.event import Event, Names, proper_name, type_of, written
from domain.core.ids import is_id
from domain.core.rolls import Rolled
from domain.core.state import Campaign
from domain.history.story import public_address
from projections.typed_names import typed_names

_encode = msgspec.json.Encoder(order="sorted").encode
_STEP = re.compile(r"\.(?=[a-z])")

Dates = tuple[str | None, str | None]
"""In full, and without the weekday."""


def dates_of(campaign: Campaign[Any], day: int) -> Dates:
    if calendar := campaign.options.calendar:
        return str(date := calendar.date_of(day)), date.short
    return None, None


@lru_cache(maxsize=4096)
def _read_label(label: str) -> tuple[str, str]:
    """The id that a modifier's label may stand for, and its words. The rules store ids, paths and words."""
    words = written(id) if is_id(id := _STEP.sub("-", label)) else label
    return label.replace(" ", "-"), words


class Naming(Names):
    """Names characters, days and rules as the campaign now does."""

    def __init__(self, campaign: Campaign[Any], viewer: Viewer) -> None:
        super().__init__(currency=campaign.currency)
        self._campaign = campaign
        self._viewer = viewer
        self._dates: dict[int, Dates] = {}

    def __call__(self, id: str) -> str:
        """An undone entry can name someone who is no longer in the campaign. Only their id is left."""
        return self._known(id) or proper_name(id)

    def knows(self, id: str) -> bool:
        return self._known(id) is not None

    def _known(self, id: str) -> str | None:
        campaign, viewer = self._campaign, self._viewer
        character = campaign.characters.items.get(id)
        if character and viewer.sees(campaign.hidden.get(id)):
            return (
                name_known_to(campaign, character, viewer) if campaign.lore.secret_names else character.name
            )
        topic = campaign.lore.topics.get(id)
        if topic and (known := topic.known_to(viewer)):
            return known.name
        return campaign.lore.faction_names.get(id)

    def of(self, id: str) -> str:
        return self._typed_names.get(id) or written(id)

    def label(self, label: str) -> str:
        """Of a modifier to a roll."""
        id, words = _read_label(label)
        return self._typed_names.get(id, words)

    @cached_property
    def _typed_names(self) -> dict[str, str]:
        return typed_names(self._campaign, self._viewer)

    def new_names(self) -> Iterator[str]:
        """Those that an old event's text may have, though it did not when it happened."""
        lore = self._campaign.lore
        factions = (id for id, topic in lore.topics.items() if topic.kind == "faction")
        yield from map(self, (*lore.secret_names, *factions, *lore.faction_names))
        yield from self._typed_names.values()

    def named_otherwise(self, other: "Naming") -> set[str]:
        """The ids for which the two give different words."""
        ids: set[str] = set()
        for campaign in self._campaign, other._campaign:
            ids.update(campaign.characters.items, campaign.lore.topics, campaign.lore.faction_names)
        brewed = self._typed_names.items() ^ other._typed_names.items()
        return {id for id in ids if self(id) != other(id)} | {id for id, _ in brewed}

    def has_dates_of(self, other: "Naming") -> bool:
        """No date tells of the moons."""
        ours, theirs = (
            calendar and msgspec.structs.replace(calendar, moons=())
            for calendar in (self._campaign.options.calendar, other._campaign.options.calendar)
        )
        return ours == theirs

    def rule_url(self, rule: str | None) -> str | None:
        return rule and f"/v1/rulesets/{self._campaign.ruleset}/rules/{rule}"

    def date(self, day: int) -> str | None:
        return self.dates(day)[0]

    def dates(self, day: int) -> Dates:
        if day not in self._dates:
            self._dates[day] = dates_of(self._campaign, day)
        return self._dates[day]


def names_in(campaign: Campaign[Any], viewer: Viewer) -> Naming:
    return Naming(campaign, viewer)


def numbered(events: Iterable[Event]) -> Iterator[tuple[int, Event]]:
    """Count events within their day and audience, so that no gap gives a hidden one away."""
    counts: dict[object, int] = {}
    for event in events:
        group = event.day, event.seen_by, event.inserted
        index = counts.get(group, 0)
        counts[group] = index + 1
        yield index, event


def event_id(address: str, index: int, event: Event) -> str:
    """It stays the same until a correction changes the event."""
    return (
        f"{event.inserted or address}-{blake2b(b'%d%s' % (index, _encode(event)), digest_size=6).hexdigest()}"
    )


def event_view(address: str, start_day: int, index: int, event: Event, name: Naming) -> dict[str, Any]:
    view = {"id": event_id(address, index, event), "type": type_of(event), **msgspec.structs.asdict(event)}
    if dict in map(type, view.values()):
        # Sorted as in storage, so that an event looks the same before and after it is stored.
        view |= {k: msgspec.to_builtins(v, order="deterministic") for k, v in view.items() if type(v) is dict}
    view["entry"] = public_address(view.pop("inserted") or address)
    view["day"] = day = start_day + event.day
    view["date"], view["short_date"] = name.dates(day)
    view["rule_url"] = name.rule_url(event.rule)
    view["secret"] = event.seen_by is not None
    if isinstance(event, Rolled):
        del view["dice"]
        view["faces"] = faces = event.faces
        view["modifier_labels"] = [name.label(each.label) for each in event.modifiers]
        view["source"] = event.source
        view["summed"] = len(faces) < len(event.dice)
        view["success"] = event.verdict
    view["text"] = event.text(name)
    return view
