"""How a battle royale stands, and what changes it."""

from typing import Any

from msgspec.structs import replace

from domain.core import CharacterEvent, CharacterId, Event, Names, Refusal, Weight, plural
from ..state import Game, Royale
from .party import together


def match_of(campaign: Game) -> Royale:
    if campaign.royale is None:
        raise Refusal("No battle royale is under way. Use `start-royale`.", "royale.setup")
    return campaign.royale


def _alter(campaign: Game, **changes: Any) -> None:
    campaign.royale = replace(match_of(campaign), **changes)


class RoyaleStarted(Event, tag="royale-started"):
    """A team dropped into a match. The `radius` and `from_centre` are in metres."""

    characters: tuple[CharacterId, ...]
    team_size: int
    rivals: int
    radius: int
    from_centre: int

    weight = Weight.NOTABLE

    def apply(self, campaign: Game) -> None:
        campaign.royale = Royale(
            self.characters, self.team_size, self.rivals, self.radius, self.radius, self.from_centre
        )

    def text(self, name: Names) -> str:
        return f"{together(name, self.characters, 'drop')} in, against {plural(self.rivals, 'other team')}"


class RoyaleStepped(Event, tag="royale-stepped"):
    """The match went on by some `minutes`, and the team moved `outward` by so many metres."""

    minutes: int
    outward: int = 0

    weight = Weight.ROUTINE

    def apply(self, campaign: Game) -> None:
        match = match_of(campaign)
        _alter(campaign, minutes=match.minutes + self.minutes, from_centre=match.from_centre + self.outward)

    def text(self, name: Names) -> str:
        way = f"moves {abs(self.outward):,} m {'outward' if self.outward > 0 else 'inward'}"
        return f"In {self.minutes} minutes of the match, the team {way if self.outward else 'gets no nearer'}"


class BuildingSearched(CharacterEvent, tag="building-searched"):
    """A character searched a building, which has nothing more to give."""

    building: str

    says = "{character} searches the building “{building:spoken}”"

    def apply(self, campaign: Game) -> None:
        _alter(campaign, searched=(*match_of(campaign).searched, self.building))


class CircleClosed(Event, tag="circle-closed"):
    """The circle's radius dropped."""

    metres: int

    weight = Weight.NOTABLE
    says = "The circle closes in by {metres:,} m"

    def apply(self, campaign: Game) -> None:
        _alter(campaign, radius=match_of(campaign).radius - self.metres)


class LateCalled(Event, tag="royale-late"):
    """The GM said that the match is in its late stage."""

    says = "It is late in the match"

    def apply(self, campaign: Game) -> None:
        _alter(campaign, called_late=True)


class TeamMet(Event, tag="team-met"):
    """An enemy team appeared."""

    characters: tuple[CharacterId, ...]

    weight = Weight.OUTCOME

    def apply(self, campaign: Game) -> None:
        _alter(campaign, enemies=(*match_of(campaign).enemies, self.characters))

    def text(self, name: Names) -> str:
        return f"Enemies: {together(name, self.characters, 'appear')}"


class TeamsOut(Event, tag="teams-out"):
    """Other teams left the match. `beaten` names the members of one that had been met."""

    teams: int
    beaten: tuple[CharacterId, ...] = ()

    weight = Weight.NOTABLE

    def apply(self, campaign: Game) -> None:
        match = match_of(campaign)
        enemies = tuple(team for team in match.enemies if team != self.beaten)
        _alter(campaign, rivals=match.rivals - self.teams, enemies=enemies)

    def text(self, name: Names) -> str:
        return f"{plural(self.teams, 'team')} {'is' if self.teams == 1 else 'are'} out of the match"


class RoyaleEnded(Event, tag="royale-ended"):
    """The match is over."""

    won: bool = False

    weight = Weight.OUTCOME
    says = "{won:The team is the last alive, and wins|The match is over for the team}"

    def apply(self, campaign: Game) -> None:
        campaign.royale = None
