"""The events of turn order."""

from typing import Any

from domain.core.event import Event, Names, Weight
from domain.core.fields import CharacterId
from domain.core.state import Campaign, Fight


class FightStarted(Event, tag="fight-started"):
    """A fight began."""

    fight: str

    weight = Weight.NOTABLE
    says = "A fight starts"

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.fights[self.fight] = Fight(id=self.fight, seen_by=self.seen_by)


class FightJoined(Event, tag="fight-joined"):
    """A character entered a fight, with this initiative and its tie-breakers."""

    fight: str
    character: CharacterId
    initiative: tuple[int, ...]

    shows_numbers = True

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.fights[self.fight].initiative[self.character] = self.initiative

    def text(self, name: Names) -> str:
        return f"{name(self.character)} joins the fight with initiative {self.initiative[0]}"


class OrderSet(Event, tag="order-set"):
    """The order of turns changed."""

    fight: str
    order: tuple[CharacterId, ...]

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.fights[self.fight].order = list(self.order)

    def text(self, name: Names) -> str:
        return f"The order is {', '.join(map(name, self.order))}"


class RoundStarted(Event, tag="round-started"):
    """A new round began."""

    fight: str

    weight = Weight.ROUTINE
    says = "A round starts"

    def apply(self, campaign: Campaign[Any]) -> None:
        fight = campaign.fights[self.fight]
        fight.round += 1
        fight.acted, fight.turn = [], None


class TurnStarted(Event, tag="turn-started"):
    """A character's turn began."""

    fight: str
    character: CharacterId

    says = "It is {character}'s turn"

    def apply(self, campaign: Campaign[Any]) -> None:
        fight = campaign.fights[self.fight]
        fight.turn = self.character
        fight.acted.append(self.character)


class FightLeft(Event, tag="fight-left"):
    """A character left a fight."""

    fight: str
    character: CharacterId

    says = "{character} leaves the fight"

    def apply(self, campaign: Campaign[Any]) -> None:
        fight = campaign.fights[self.fight]
        del fight.initiative[self.character]
        fight.order.remove(self.character)
        fight.secret_turns = tuple(id for id in fight.secret_turns if id != self.character)


class FightEnded(Event, tag="fight-ended"):
    """A fight is over."""

    fight: str

    weight = Weight.NOTABLE
    says = "The fight ends"

    def apply(self, campaign: Campaign[Any]) -> None:
        del campaign.fights[self.fight]
