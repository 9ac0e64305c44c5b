"""Damage in rulebooks whose health stops at 0."""

from domain.core.event import Event, Weight
from domain.core.fields import CharacterId


class Excess(Event):
    """Follows a `damaged` that went past 0. Were that one cut short, it would show what the target had."""

    character: CharacterId
    amount: int
    part: str

    weight = Weight.ROUTINE
    shows_numbers = True
    says = "{character}'s {part:spoken} stops at 0, which discards {amount}"
