"""`chase.shoot`: shooting from a vehicle."""

from functools import partial
from typing import Annotated, Literal

from msgspec import Meta

from domain.core import CharacterEvent, CharacterId, Refusal, Weight
from ..combat import ATTACK_DICE, Attack, was_taken_back
from ..engine import Active, Blow, Feature, roll_d20, stack
from ..guns.shooting import shoot
from ..state import GameTable
from .driving import MANOEUVRES, Driver, steer
from .party import Speed
from .pursuit import ChanceTaken, chase_of, widen

TYRE_EV = 10
_RULE = "chase.shoot"


class TyreShot(CharacterEvent, tag="tyre-shot"):
    """A character shot at the tyres of the `target`'s vehicle, or the legs of their mount."""

    target: CharacterId
    hit: bool

    weight = Weight.OUTCOME
    says = "{character} {hit:hits|misses} {target}'s tyres"


class DriveBy(Attack, tag="drive-by", kw_only=True):
    """Shoot from a vehicle, as with `attack`. For `tyres-or-legs` the target is the driver."""

    at: Literal["occupant", "tyres-or-legs", "pedestrian"] = "occupant"
    speed: Speed
    target_speed: Annotated[Speed, Meta(description="Of the target's vehicle.")] | None = None

    purposes = ATTACK_DICE | {"check": 20}

    @property
    def penalty(self) -> int:
        if self.at == "pedestrian":
            return self.speed // 25
        return max(0, (self.target_speed or 0) - self.speed) // 10 * (2 if self.at == "occupant" else 1)

    def decide(self, table: GameTable) -> None:
        campaign = table.campaign
        if (self.at == "pedestrian") != (self.target_speed is None):
            raise Refusal("Give a `target_speed` for a vehicle, and none for a pedestrian.", _RULE)
        if self.at == "tyres-or-legs" and (self.part or self.at_cover):
            raise Refusal("A shot at the tyres takes no `part` or `at_cover`.", _RULE)
        chased = chase_of(campaign, self.attacker)
        if chased and self.attacker in campaign.chases[chased].tried:
            table.forbid(f"{campaign.characters[self.attacker].name} has fired in this round already.", _RULE)
        start = len(table.events)
        if not shoot(table, self):
            raise Refusal("A drive-by needs a gun in hand.", _RULE).at("weapon")
        unfired = self.attacker in campaign.declared or was_taken_back(table.events[start:], self.attacker)
        if chased in campaign.chases and not unfired:
            table.emit(ChanceTaken(str(chased), self.attacker, rule=_RULE))

    def validate(self, table: GameTable, blow: Blow) -> None:
        blow.attacker.extras += (Active("circumstance", "speed", Feature(adds={"acc": -self.penalty})),)
        if self.at == "tyres-or-legs":
            blow.instead = partial(self._at_tyre, table, blow)
            blow.partless, blow.defence, blow.counter = True, "evade", "none"
        super().validate(table, blow)

    def _at_tyre(self, table: GameTable, blow: Blow) -> None:
        shooter, driver = blow.attacker, blow.defender.person
        if blow.after_part:
            blow.after_part()
        acc = stack(shooter, "acc")
        acc.modifiers += blow.modifiers
        acc.advantage += blow.advantage
        rolled = roll_d20(table, shooter, "attack", acc, _RULE)
        blow.natural = rolled.natural
        fired = rolled.natural > max(1, blow.jams_on) and not blow.foiled
        hit = fired and (rolled.natural == 20 or rolled.total > TYRE_EV)
        table.emit(TyreShot(shooter.person.id, driver.id, hit, rule=_RULE))
        if hit:
            lost = steer(
                table, Driver(driver.id, self.target_speed or 0), MANOEUVRES.get(table.campaign, "drift")
            )
            for target, chase in list(table.campaign.chases.items()):
                for chaser in chase.gaps:
                    widen(
                        table, target, chaser, lost * ((driver.id == chaser) - (driver.id == target)), _RULE
                    )
