"""Vehicles, and the petrol in their tanks."""

from typing import Annotated

from msgspec import Meta

from domain.campaign import require_present
from domain.core import CharacterCommand, CharacterEvent, Id, Names, OwnCommand, among
from domain.core.fields import Spellings
from domain.core.spellings import keeps_spellings
from domain.kit import use_up
from domain.refusal import Lacking, Refusal, unknown
from ..engine import Positive
from ..equipment import require_at_hand
from ..state import Game, GameTable, Person, Vehicle

PETROL = "petrol-litre"
LEAST_FUEL_USE = 6
"""Centilitres a kilometre, up to the `CRUISING` speed."""
CRUISING = 80
_RULE = "travel.fuel"


def fuel_use_at(vehicle: Vehicle, speed: int) -> int:
    """`world.steps`: part of a step counts for nothing."""
    return vehicle.centilitres_a_km + max(0, speed - CRUISING) // 10


def find_vehicle(owner: Person, id: str) -> Vehicle:
    if id not in owner.surroundings.vehicles:
        raise Lacking(unknown("vehicle", id, owner.surroundings.vehicles), _RULE)
    return owner.surroundings.vehicles[id]


class VehicleEvent(CharacterEvent):
    vehicle: str


class VehicleAdded(VehicleEvent, tag="vehicle-added"):
    """A character got a vehicle, with an empty tank."""

    top_speed: int
    tank_litres: int
    centilitres_a_km: int

    says = "{character} now has the {vehicle:spoken}"

    def apply(self, campaign: Game) -> None:
        vehicle = Vehicle(self.top_speed, self.tank_litres, self.centilitres_a_km)
        campaign.characters[self.character].surroundings.vehicles[self.vehicle] = vehicle


class VehicleRemoved(VehicleEvent, tag="vehicle-removed"):
    """A character no longer has a vehicle."""

    says = "{character} no longer has the {vehicle:spoken}"

    def apply(self, campaign: Game) -> None:
        del campaign.characters[self.character].surroundings.vehicles[self.vehicle]


class FuelChanged(VehicleEvent, tag="fuel-changed"):
    """Petrol went into a tank or, if `centilitres` is negative, was burnt."""

    centilitres: int

    def apply(self, campaign: Game) -> None:
        vehicle = campaign.characters[self.character].surroundings.vehicles[self.vehicle]
        vehicle.fuel_centilitres += self.centilitres

    def text(self, name: Names) -> str:
        litres = f"{abs(self.centilitres) / 100:,.2f}".rstrip("0").rstrip(".")
        petrol = f"{litres} litre{'s' * (litres != '1')} of petrol"
        verb = "takes on" if self.centilitres > 0 else "burns"
        return f"{name(self.character)}'s {name.of(self.vehicle)} {verb} {petrol}"


@keeps_spellings
class AddVehicle(CharacterCommand, tag="add-vehicle"):
    """Give a character a vehicle, with some `litres` in its tank."""

    vehicle: Id
    top_speed: Annotated[int, Meta(ge=1, le=2_000, description="In km/h.")]
    tank_litres: Positive
    litres: Annotated[int, Meta(ge=0, le=10_000)] = 0
    centilitres_a_km: Annotated[int, Meta(ge=LEAST_FUEL_USE, le=10_000)] = LEAST_FUEL_USE
    spellings: Spellings = {}

    def play(self, table: GameTable, owner: Person) -> None:
        id = self.vehicle
        if id in owner.surroundings.vehicles:
            raise Refusal(f"{owner.name} has a vehicle called '{id}' already. Choose another name.", _RULE)
        if self.litres > self.tank_litres:
            raise Refusal(f"The tank holds {self.tank_litres:,} litres, not {self.litres:,}.", _RULE)
        table.emit(
            VehicleAdded(owner.id, id, self.top_speed, self.tank_litres, self.centilitres_a_km, rule=_RULE)
        )
        if self.litres:
            table.emit(FuelChanged(owner.id, id, 100 * self.litres, rule=_RULE))


class RemoveVehicle(CharacterCommand, tag="remove-vehicle"):
    """Take away a vehicle that is sold, lost or wrecked."""

    vehicle: Annotated[Id, among("vehicle")]

    def decide(self, table: GameTable) -> None:
        find_vehicle(table.campaign.characters[self.character], self.vehicle)
        table.emit(VehicleRemoved(self.character, self.vehicle, rule=_RULE))


class Refuel(OwnCommand, tag="refuel"):
    """Pour petrol that the character carries into one of their vehicles."""

    vehicle: Annotated[Id, among("vehicle")]
    litres: Positive

    def play(self, table: GameTable, owner: Person) -> None:
        require_present(table, owner)
        vehicle = find_vehicle(owner, self.vehicle)
        if self.litres > (room := (100 * vehicle.tank_litres - vehicle.fuel_centilitres) // 100):
            raise Refusal(f"The tank has room for {room:,} more litres, not {self.litres:,}.", _RULE)
        require_at_hand(owner, PETROL, self.litres)
        use_up(table, owner, PETROL, self.litres, _RULE)
        table.emit(FuelChanged(owner.id, self.vehicle, 100 * self.litres, rule=_RULE))
