"""`chase.round`: the gaps of a chase, on foot or in vehicles."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from domain.core import (
    CharacterEvent,
    CharacterId,
    CharacterKey,
    Command,
    Event,
    Moot,
    Names,
    Refusal,
    Weight,
)
from ..engine import Company, Party, named
from ..state import Chase, Game, GameTable, Person
from .party import gather, ids_of, together

STRIDE, ESCAPE = 10, 30
Ending = Literal["escaped", "caught", "crashed", "called-off"]
_RULE = "chase.round"


class ChaseStarted(Event, tag="chase-started"):
    """A chase began, with the same `gap` in metres for each chaser."""

    target: CharacterId
    chasers: tuple[CharacterId, ...]
    gap: int
    in_vehicles: bool = False
    passengers: dict[str, tuple[str, ...]] = {}

    weight = Weight.NOTABLE

    def apply(self, campaign: Game) -> None:
        gaps, passengers = dict.fromkeys(self.chasers, self.gap), dict(sorted(self.passengers.items()))
        campaign.chases[self.target] = Chase(gaps, self.in_vehicles, passengers)

    def text(self, name: Names) -> str:
        return f"{together(name, self.chasers, 'chase')} {name(self.target)}, {self.gap} m behind"


class GapChanged(CharacterEvent, tag="gap-changed"):
    """A chaser fell behind, or closed in if `metres` is negative."""

    target: CharacterId
    metres: int

    says = "{character} {metres:sign loses|gains} {metres:size} m on {target}"

    def apply(self, campaign: Game) -> None:
        chase = campaign.chases[self.target]
        gaps = chase.gaps | {self.character: chase.gaps[self.character] + self.metres}
        campaign.chases[self.target] = replace(chase, gaps=gaps)


class ChanceTaken(Event, tag="chase-chance-taken"):
    """A `character` used their attack or grab of this round. With none, a new round begins."""

    target: CharacterId
    character: CharacterId | None = None

    weight = Weight.ROUTINE

    def apply(self, campaign: Game) -> None:
        chase = campaign.chases[self.target]
        tried = (*chase.tried, self.character) if self.character else ()
        campaign.chases[self.target] = replace(chase, tried=tried)

    def text(self, name: Names) -> str:
        if self.character:
            return f"{name(self.character)} has had their try for this round"
        return f"A new round of the chase after {name(self.target)} begins"


class ChaseEnded(Event, tag="chase-ended"):
    """A chase is over for one `chaser`, or for all."""

    target: CharacterId
    ending: Ending
    chaser: CharacterId | None = None

    weight = Weight.OUTCOME

    def apply(self, campaign: Game) -> None:
        chase = campaign.chases[self.target]
        if gaps := {id: gap for id, gap in chase.gaps.items() if self.chaser not in (None, id)}:
            campaign.chases[self.target] = replace(chase, gaps=gaps)
        else:
            del campaign.chases[self.target]

    def text(self, name: Names) -> str:
        target, chaser = name(self.target), name(self.chaser) if self.chaser else None
        if self.ending == "caught":
            return f"{target} is caught"
        if self.ending == "escaped" and chaser:
            return f"{target} gets away from {chaser}"
        return f"{chaser} is out of the chase" if chaser else f"The chase after {target} is over"


def drivers_and_riders(target: str, chase: Chase) -> list[str]:
    return [id for driver in (target, *chase.gaps) for id in (driver, *chase.passengers.get(driver, ()))]


def chase_of(campaign: Game, id: str) -> str | None:
    """The target of the chase that a character has any part in."""
    return next((t for t, chase in campaign.chases.items() if id in drivers_and_riders(t, chase)), None)


def find_chase(table: GameTable, target: str, in_vehicles: bool | None = None) -> Chase:
    chase, name = table.campaign.chases.get(target), table.campaign.characters[target].name
    if chase is None:
        raise Moot(f"No one is chasing {name}. Use `start-chase`.", _RULE)
    if in_vehicles not in (None, chase.in_vehicles):
        how = "in vehicles: use `drive` and `drive-by`" if chase.in_vehicles else "on foot: use `chase-round`"
        raise Refusal(f"The chase after {name} is {how}.", _RULE)
    return chase


def widen(table: GameTable, target: str, chaser: str, metres: int, rule: str) -> None:
    chase = table.campaign.chases.get(target)
    if chase and chaser in chase.gaps and (metres := max(metres, -chase.gaps[chaser])):
        table.emit(GapChanged(chaser, target, metres, rule=rule))
        if chase.gaps[chaser] + metres >= ESCAPE:
            table.emit(ChaseEnded(target, "escaped", chaser, rule=_RULE))


def end_chase(table: GameTable, id: str, ending: Ending, rule: str) -> None:
    """For everyone if this is its target, or else for this chaser."""
    for target, chase in list(table.campaign.chases.items()):
        if id == target or id in chase.gaps:
            table.emit(ChaseEnded(target, ending, None if id == target else id, rule=rule))


def next_round(table: GameTable, target: str) -> None:
    if (chase := table.campaign.chases.get(target)) and chase.tried:
        table.emit(ChanceTaken(target, rule=_RULE))


def drop_out(table: GameTable, person: Person) -> None:
    end_chase(table, person.id, "called-off", _RULE)


class StartChase(Command, tag="start-chase"):
    """Start a chase. `in_vehicles`, the target and chasers are drivers, and each may have `passengers`."""

    target: CharacterId
    chasers: Party
    gap: Annotated[int, Meta(ge=0, lt=ESCAPE)] = STRIDE
    in_vehicles: bool = False
    passengers: Annotated[dict[CharacterKey, Company], Meta(max_length=200, description="By driver.")] = {}

    def decide(self, table: GameTable) -> None:
        chasers = ids_of(gather(table, self.chasers))
        if self.passengers and not (self.in_vehicles and self.passengers.keys() <= {self.target, *chasers}):
            raise Refusal(
                "`passengers` are listed by their driver, in a chase `in_vehicles`.", "chase.vehicle"
            )
        riders = [named(table, id).id for _, ids in sorted(self.passengers.items()) for id in ids]
        everyone = [self.target, *chasers, *riders]
        if len(set(everyone)) < len(everyone):
            raise Refusal("Each character can have only one place in a chase.", _RULE).at("chasers")
        for person in gather(table, everyone):
            if chase_of(table.campaign, person.id):
                raise Refusal(f"{person.name} is in a chase already. Use `end-chase` first.", _RULE)
        table.emit(
            ChaseStarted(self.target, chasers, self.gap, self.in_vehicles, self.passengers, rule=_RULE)
        )


class EndChase(Command, tag="end-chase"):
    """Call off a chase, or one `chaser`; or say that the target is `caught`, as when forced to stop."""

    target: CharacterId
    chaser: CharacterId | None = None
    caught: bool = False

    def decide(self, table: GameTable) -> None:
        if self.chaser not in (None, *find_chase(table, self.target).gaps):
            raise Refusal(f"'{self.chaser}' is not one of the chasers.", _RULE)
        if self.caught:
            end_chase(table, self.target, "caught", _RULE)
        else:
            end_chase(table, self.chaser or self.target, "called-off", _RULE)
