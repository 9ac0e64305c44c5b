"""Types for replies that the code builds as dictionaries, so that the OpenAPI document can describe them."""

from typing import Any, NewType

from msgspec import UNSET, UnsetType

from domain.core.ruleset import Countdown

ShownEvent = NewType("ShownEvent", dict[str, Any])
ShownSheet = NewType("ShownSheet", dict[str, Any])


class Timer(Countdown, kw_only=True, omit_defaults=True):
    """A timer under way. A debt's has a `name`, and one of the GM's own also `id`, `repeat` and `paused`."""

    label: str
    """What it is, ready to show."""
    due_date: str | None
    id: str | UnsetType = UNSET
    name: str | UnsetType = UNSET
    repeat: bool | UnsetType = UNSET
    paused: bool | UnsetType = UNSET
