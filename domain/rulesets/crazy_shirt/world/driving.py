"""`chase.vehicle` and `chase.crash`: driving checks, in a chase or not."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from domain.core import CharacterEvent, CharacterId, Command, Id, Refusal, Weight, among
from ..combat import part_faces, roll_part
from ..engine import Book, Company, Data, Positive, Small, named, passes
from ..health import wound
from ..state import GameTable, Stat
from .party import Speed, gather
from .pursuit import STRIDE, chase_of, end_chase, find_chase, next_round, widen

Mishap = Literal["falters", "spins-out", "rolls-over", "crashes"]
_METRES_LOST = {None: 0, "falters": STRIDE, "spins-out": 2 * STRIDE}
"""Any other mishap takes the vehicle out."""
_FASTER = 10
_RULE = "chase.vehicle"


class PerSpeed(Data, frozen=True, kw_only=True):
    """An `amount` for `every` whole step of km/h `above` a speed (`world.steps`)."""

    amount: Small = 1
    every: Positive
    above: Small = 0

    def at(self, speed: int) -> int:
        return self.amount * (max(0, speed - self.above) // self.every)


class Failure(Data, frozen=True):
    mishap: Mishap
    above: Small = -1
    damage: PerSpeed | None = None


class Manoeuvre(Data, frozen=True):
    stat: Stat
    dc: Small
    harder: PerSpeed
    failures: tuple[Failure, ...] = ()
    """The last that the speed is above applies. With none, the driver only falters."""


MANOEUVRES = Book("driving-check", Manoeuvre)


class ControlLost(CharacterEvent, tag="control-lost"):
    """A driver failed a driving check."""

    mishap: Mishap
    speed: int

    weight = Weight.OUTCOME
    says = "{character}'s vehicle {mishap:spoken} at {speed} km/h"


class Driver(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """In a chase, the `passengers` named at its start are aboard too."""

    character: CharacterId
    speed: Speed
    passengers: Company = ()
    strikes: Annotated[CharacterId, Meta(description="Whoever a crash would hit.")] | None = None


def steer(table: GameTable, driver: Driver, manoeuvre: Manoeuvre) -> int:
    """Make the check, and give the metres that it loses in a chase."""
    campaign, speed = table.campaign, driver.speed
    person, dc = campaign.characters[driver.character], manoeuvre.dc + manoeuvre.harder.at(speed)
    if passes(table, person, manoeuvre.stat, dc, "check", _RULE, "driving"):
        return 0
    failure = next((f for f in reversed(manoeuvre.failures) if speed > f.above), Failure("falters"))
    table.emit(ControlLost(person.id, failure.mishap, speed, rule=_RULE))
    chase = campaign.chases.get(chase_of(campaign, person.id) or "")
    aboard = (person.id, *(chase.passengers.get(person.id, ()) if chase else ()), *driver.passengers)
    struck = (driver.strikes,) if driver.strikes and failure.mishap == "crashes" else ()
    if damage := failure.damage.at(speed) if failure.damage else 0:
        for victim in (campaign.characters[id] for id in dict.fromkeys((*aboard, *struck))):
            if victim.alive:
                wound(
                    table, victim, roll_part(table, victim, part_faces(table, victim)), damage, "chase.crash"
                )
    if failure.mishap not in _METRES_LOST:
        end_chase(table, person.id, "crashed", _RULE)
        table.remind("Decide whether the vehicle still runs", person.id, rule="chase.crash")
    return _METRES_LOST.get(failure.mishap, 0)


class Drive(Command, tag="drive"):
    """Each driver makes a `check`: sharp-turn, drift or obstacle. For a chase's drivers, this is a round."""

    check: Annotated[Id, among("driving-check")]
    drivers: Annotated[tuple[Driver, ...], Meta(min_length=1, max_length=200)]

    purposes = {"check": 20, "part": 6, "injury": 6}

    def decide(self, table: GameTable) -> None:
        campaign, manoeuvre = table.campaign, MANOEUVRES.get(table.campaign, self.check)
        for driver in self.drivers:
            for id in filter(None, (driver.character, driver.strikes, *driver.passengers)):
                named(table, id)
        speeds = {driver.character: driver.speed for driver in self.drivers}
        if len(gather(table, speeds)) < len(self.drivers):
            raise Refusal("Name each driver only once.", _RULE).at("drivers")
        target = next(filter(None, (chase_of(campaign, id) for id in speeds)), None)
        chasers = tuple(find_chase(table, target, in_vehicles=True).gaps) if target else ()
        if target and speeds.keys() != {target, *chasers}:
            raise Refusal(
                f"Give a speed for each driver of the chase: {', '.join((*chasers, target))}.", _RULE
            ).at("drivers")
        lost = {driver.character: steer(table, driver, manoeuvre) for driver in self.drivers}
        if target:
            for chaser in chasers:
                lead = speeds[target] - speeds[chaser]
                pull = STRIDE * ((lead >= _FASTER) - (lead <= -_FASTER))
                widen(table, target, chaser, pull + lost[chaser] - lost[target], _RULE)
            next_round(table, target)
