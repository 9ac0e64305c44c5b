"""`travel.time`: a journey, during which the clock runs."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.campaign import effort_of_days
from domain.core import CharacterId, Event, Id, Names, Refusal, Weight, among, spoken
from ..downtime.passing import TakesTime
from ..engine import Party, Positive, has
from ..health import can_move
from ..state import Game, GameTable, Person
from .encounters import ENCOUNTER_DICE, meet, require_table
from .party import gather, ids_of, together
from .vehicles import FuelChanged, find_vehicle, fuel_use_at

WALKING_SPEED = 5
_RULE = "travel.time"


class Travelled(Event, tag="travelled"):
    """A party covered some kilometres, and fell `short` of its goal by so many."""

    characters: tuple[CharacterId, ...]
    km: int
    by: str
    short: int = 0

    weight = Weight.NOTABLE

    def text(self, name: Names) -> str:
        means = {"foot": "on foot", "horse": "on horseback"}.get(self.by, "by road")
        short = f", with {self.short:,} km still to go" if self.short else ""
        return f"{together(name, self.characters, 'travel')} {self.km:,} km {means}{short}"


class Travel(TakesTime, tag="travel"):
    """Make a journey. It halts at an encounter, or where the tank runs dry.

    On foot or horse, `surroundings` names the encounter table, or is `none` to skip the rolls.
    A `vehicle` belongs to one of the travellers, and needs a `speed`.
    """

    characters: Party
    km: Positive
    by: Literal["foot", "horse", "vehicle"] = "foot"
    speed: Annotated[int, Meta(ge=1, le=2_000, description="In km/h.")] | None = None
    surroundings: Annotated[Id, among("surroundings")] | None = None
    vehicle: Annotated[Id, among("vehicle")] | None = None

    purposes = {"encounter": 6} | ENCOUNTER_DICE

    def effort(self, campaign: Game) -> int:
        hours = self.km // (self.speed or WALKING_SPEED)
        return hours + effort_of_days(campaign, (campaign.second // 3600 + hours) // 24)

    def carry_out(self, table: GameTable) -> None:
        party = gather(table, self.characters)
        if (self.by == "vehicle") != (self.vehicle is not None):
            raise Refusal("Name a `vehicle` when they travel by one, and only then.", _RULE)
        if self.vehicle:
            self._drive(table, party, self.vehicle)
        else:
            self._walk(table, party)

    def _go(self, table: GameTable, party: list[Person], km: int, minutes: int) -> None:
        self.spend(table, minutes)
        table.emit(Travelled(ids_of(party), km, self.by, self.km - km, rule=_RULE))

    def _drive(self, table: GameTable, party: list[Person], id: str) -> None:
        if self.speed is None:
            raise Refusal("A vehicle needs a `speed`, in km/h.", _RULE)
        if self.surroundings not in (None, "none"):
            raise Refusal("Vehicles roll no encounters. Leave `surroundings` out.", "encounter.random")
        owner = next((person for person in party if id in person.surroundings.vehicles), party[0])
        vehicle = find_vehicle(owner, id)
        if self.speed > vehicle.top_speed:
            table.forbid(f"The {spoken(id)} does {vehicle.top_speed} km/h at most.", _RULE)
        thirst = fuel_use_at(vehicle, self.speed)
        if not (km := min(self.km, vehicle.fuel_centilitres // thirst)):
            raise Refusal(f"The {spoken(id)} has too little petrol to move. Use `refuel`.", "travel.fuel")
        table.emit(FuelChanged(owner.id, id, -km * thirst, rule="travel.fuel"))
        self._go(table, party, km, 60 * km // self.speed)

    def _walk(self, table: GameTable, party: list[Person]) -> None:
        campaign, speed = table.campaign, self.speed or WALKING_SPEED
        if self.surroundings is None:
            raise Refusal("Name the `surroundings`: urban, rural, or none for no rolls.", "encounter.random")
        for person in party if self.by == "foot" else ():
            crawls = has(campaign, person, "crawls") and not has(campaign, person, "wheelchair")
            if crawls or not can_move(campaign, person):
                table.forbid(f"{person.name} cannot walk, and needs a horse or a vehicle.", _RULE)
        if self.surroundings != "none":
            require_table(table, self.surroundings)
            for hour in range(1, self.km // speed + 1):
                if table.roll("encounter", None, "1d6", rule="encounter.random").total == 1:
                    self._go(table, party, hour * speed, 60 * hour)
                    meet(table, self.surroundings)
                    return
        self._go(table, party, self.km, 60 * self.km // speed)
