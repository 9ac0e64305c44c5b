"""A battle royale, in steps of 10 minutes."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.core import CharacterId, Command, Id, Refusal, plural, spoken
from domain.core.fields import Spellings
from domain.core.spellings import keeps_spellings
from domain.kit import use_up
from ..bestiary.blocks import CREATURES
from ..bestiary.spawning import SPAWN_DICE, spawn
from ..downtime.passing import TakesTime
from ..engine import Active, Hook, Party, Situation
from ..health import die, lose
from ..state import Game, GameTable, Metres, Person
from . import royale_events as events
from .dungeons import MINUTES_A_TURN
from .party import gather, ids_of
from .royale_events import match_of
from .spoils import equip_rivals, require_spoils, search
from .travel import WALKING_SPEED

ENTRANTS = 100
HALF_HOUR = 30
METRES_A_STEP = WALKING_SPEED * 1000 * MINUTES_A_TURN // 60
_SETUP = "royale.setup"


def _rival(campaign: Game) -> str:
    blocks = (*CREATURES.book.items(), *CREATURES.entries(campaign).items())
    return [id for id, block in blocks if block.royale_rival][-1]


def perish_outside(table: GameTable, person: Person) -> None:
    match = table.campaign.royale
    if match and match.outside and person.id in match.team and person.bars.get("blood") == 0:
        die(table, person, "the-circle", "royale.circle")


class PerishOutside(Hook, frozen=True, tag="perish-outside"):
    """Kills a bearer who has no blood, if they are outside the circle of a battle royale."""

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        perish_outside(table, situation.person)


def _take_off(table: GameTable, teams: int, beaten: tuple[str, ...] = ()) -> None:
    table.emit(events.TeamsOut(teams, beaten, rule=_SETUP))
    if not match_of(table.campaign).rivals:
        table.emit(events.RoyaleEnded(won=True, rule=_SETUP))


def count_the_dead(table: GameTable, person: Person) -> None:
    if (match := table.campaign.royale) is None:
        return
    team = next((team for team in (match.team, *match.enemies) if person.id in team), ())
    if team and not any(table.campaign.characters[id].alive for id in team):
        if team == match.team:
            table.emit(events.RoyaleEnded(rule=_SETUP))
        else:
            _take_off(table, 1, team)


class StartRoyale(Command, tag="start-royale"):
    """Drop a team into a match, so many metres `from_centre`. `confiscate` takes away all their gear."""

    characters: Party
    from_centre: Metres
    team_size: Literal[1, 3, 4] | None = None
    radius: Annotated[int, Meta(ge=1, le=100_000, description="In metres.")] = 8_000
    confiscate: bool = False

    def decide(self, table: GameTable) -> None:
        if table.campaign.royale:
            raise Refusal("A match is under way. Use `end-royale` first.", _SETUP)
        team = gather(table, self.characters)
        size = self.team_size or next((size for size in (1, 3) if len(team) <= size), 4)
        if len(team) > size:
            table.forbid(
                f"A team in this match has at most {plural(size, 'member')}.", _SETUP, at="characters"
            )
        for person in team:
            while self.confiscate and (counts := person.inventory.counts):
                use_up(table, person, *next(iter(counts.items())), _SETUP, lost=True)
            if person.inventory.counts:
                table.forbid(f"{person.name} has gear. Hand it over, or give `confiscate`.", _SETUP)
        rivals = ENTRANTS // size - 1
        table.emit(
            events.RoyaleStarted(ids_of(team), size, rivals, self.radius, self.from_centre, rule=_SETUP)
        )


@keeps_spellings
class RoyaleStep(TakesTime, tag="royale-step"):
    """Play 10 minutes: the team moves to `from_centre`, or a `finder` makes a `search` of a building."""

    from_centre: Metres | None = None
    search: Annotated[Id, Meta(description="A name for the building.")] | None = None
    finder: CharacterId | None = None
    by_vehicle: bool = False
    late: Annotated[bool, Meta(description="The match is late from now on.")] = False
    one_short: Annotated[bool, Meta(description="An enemy team met now lacks a member.")] = False
    spellings: Spellings = {}

    purposes = SPAWN_DICE | {
        "rooms": 6, "room": 6, "empty": 4, "chest": 6, "floor": 6, "rarity": 6, "quantity": None,
        "circle-damage": 20, "encounter": 10, "circle": 4,
    }  # fmt: skip

    def carry_out(self, table: GameTable) -> None:
        campaign, match = table.campaign, match_of(table.campaign)
        outward = 0 if self.from_centre is None else self.from_centre - match.from_centre
        if abs(outward) > METRES_A_STEP and not self.by_vehicle:
            table.forbid(f"On foot a team covers {METRES_A_STEP} m in a step, not {abs(outward):,}.", _SETUP)
        if outward and self.search:
            table.forbid(
                "A search takes the whole step, so the team cannot move too.", "royale.tick", at="from_centre"
            )
        require_spoils(campaign)
        if self.late and not match.late:
            table.emit(events.LateCalled(rule="royale.late"))
        if self.search or self.finder:
            self._search(table)
        table.emit(events.RoyaleStepped(MINUTES_A_TURN, outward, rule="royale.tick"))
        self.spend(table, MINUTES_A_TURN)
        for stage in (self._burn, self._meet, self._shrink):
            if campaign.royale:
                stage(table)

    def _search(self, table: GameTable) -> None:
        match, rule = match_of(table.campaign), "royale.search"
        if self.search is None or self.finder not in (None, *match.team):
            raise Refusal("A `finder` is one of the team, and goes with a building to `search`.", rule)
        if self.search in match.searched:
            table.forbid(f"The {spoken(self.search)} has been searched already.", rule)
        living = next((id for id in match.team if id in table.campaign.present), match.team[0])
        (finder,) = gather(table, [self.finder or living])
        table.emit(events.BuildingSearched(finder.id, self.search, rule=rule))
        search(table, finder, match.late)

    def _burn(self, table: GameTable) -> None:
        match, rule = match_of(table.campaign), "royale.circle"
        for person in (table.campaign.characters[id] for id in match.team if match.outside):
            if person.id in table.campaign.present and "blood" in person.bars:
                blood = table.roll("circle-damage", person.id, "1d20", rule=rule).total
                lose(table, person, "blood", blood, rule)
                perish_outside(table, person)

    def _meet(self, table: GameTable) -> None:
        match, rule = match_of(table.campaign), "royale.encounter"
        if match.rivals <= len(match.enemies):
            return
        if table.roll("encounter", None, "1d10", rule=rule).total > 1 + match.minutes // HALF_HOUR:
            return
        enemies = spawn(table, _rival(table.campaign), max(1, match.team_size - self.one_short))
        table.emit(events.TeamMet(ids_of(enemies), rule=rule))
        for enemy in enemies:
            equip_rivals(table, enemy, match.late)
        if match.late:
            table.remind("Some of these enemies may start 1d20 hp down", rule="royale.enemies")

    def _shrink(self, table: GameTable) -> None:
        match, rule = match_of(table.campaign), "royale.circle"
        if match.radius and not match.minutes % HALF_HOUR:
            metres = 1000 * table.roll("circle", None, "1d4", rule=rule).total
            table.emit(events.CircleClosed(min(metres, match.radius), rule=rule))
            for id in match.team:
                perish_outside(table, table.campaign.characters[id])


class EliminateTeams(Command, tag="eliminate-teams"):
    """Thin out the `teams` that have not been met, or take off the team of a `beaten` enemy who lives."""

    teams: Annotated[int, Meta(ge=1, le=ENTRANTS)] = 1
    beaten: CharacterId | None = None

    def decide(self, table: GameTable) -> None:
        match = match_of(table.campaign)
        team = next((team for team in match.enemies if self.beaten in team), ())
        if self.beaten and (not team or self.teams > 1):
            raise Refusal("`beaten` names a member of one enemy team that is still in the match.", _SETUP)
        if not team and self.teams > (unmet := match.rivals - len(match.enemies)):
            raise Refusal(f"Teams left that have not been met: {unmet}.", _SETUP).at("teams")
        _take_off(table, self.teams, team)


class EndRoyale(Command, tag="end-royale"):
    """Stop a match that no one has won."""

    def decide(self, table: GameTable) -> None:
        match_of(table.campaign)
        table.emit(events.RoyaleEnded(rule=_SETUP))
