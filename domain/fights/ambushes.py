"""Secret characters in a fight that everyone sees.

The turn that players see never rests with one. When their place comes up they get a turn beside it, which
ends by the GM's word, or else when the other does. So all that is public happens as if they were not there.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from domain.core.event import Event, Weight
from domain.core.fields import CharacterId
from domain.core.state import Campaign, Fight
from domain.fights.order import OrderSet, TurnStarted


class SecretOrderSet(OrderSet, tag="secret-order-set"):
    """The order of turns with the secret characters in their places."""


class SecretTurnStarted(TurnStarted, tag="secret-turn-started"):
    """A secret character's turn began, beside the one that the players see."""

    def apply(self, campaign: Campaign[Any]) -> None:
        fight = campaign.fights[self.fight]
        fight.secret_turns += (self.character,)
        fight.acted.append(self.character)


class SecretTurnEnded(Event, tag="secret-turn-ended"):
    """A turn that began in secret is over."""

    fight: str
    character: CharacterId

    weight = Weight.ROUTINE
    says = "{character}'s turn ends"

    def apply(self, campaign: Campaign[Any]) -> None:
        fight = campaign.fights[self.fight]
        fight.secret_turns = tuple(id for id in fight.secret_turns if id != self.character)


def in_the_open(campaign: Campaign[Any], fight: Fight, ids: Iterable[str]) -> list[str]:
    """Those of whom all who see the fight know."""
    if not campaign.hidden or fight.seen_by is not None:
        return list(ids)
    return [id for id in ids if id not in campaign.hidden]


def those_seen(ids: Sequence[str], events: Sequence[Event], seen: Sequence[Event]) -> tuple[str, ...]:
    """Of those whom a command brought into a fight, the ones that a viewer of the `seen` events saw come."""
    if not any(type(event) is SecretOrderSet for event in events):
        return tuple(ids)
    known = {id for event in seen if isinstance(event, OrderSet) for id in event.order}
    return tuple(id for id in ids if id in known)
