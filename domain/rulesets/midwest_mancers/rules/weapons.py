"""A weapon in the hand: its class, range, arms and ammunition."""

from msgspec import Struct

from domain.core import Lacking, Modifier, Refusal, as_id, parse, spoken, unknown
from ..catalogues import CONES, WEAPON_CLASSES, Cone, WeaponClass
from ..events import AmmunitionChanged
from ..kit import Weapon
from ..state import Game, GameTable, Mancer
from ..terms import SPACE, Arms
from .abilities import stat_of, use_arms

_MOST_DAMAGE = 100_000
_HANDS: dict[Arms, int] = {"none": 0, "left": 1, "right": 1, "both": 2}
_USUAL_ARMS: tuple[Arms, ...] = ("none", "right", "both")


class Wielded(Struct, frozen=True):
    id: str
    weapon: Weapon
    kind: WeaponClass
    area: str | None
    cone: Cone | None

    @property
    def melee(self) -> bool:
        return self.kind.style == "melee"

    @property
    def line(self) -> bool:
        return self.kind.style == "line"

    @property
    def spreads(self) -> bool:
        return self.line or self.area is not None

    @property
    def reach(self) -> int | None:
        """The distance beyond which it cannot attack at all."""
        if self.cone:
            return self.cone.length
        return self.kind.far if self.melee or self.line else None

    @property
    def optimum(self) -> tuple[int, int]:
        return (0, self.cone.length) if self.cone else (self.kind.near, self.kind.far)

    def range_penalty(self, distance: int) -> int:
        if self.spreads:
            return 0
        outside = max(self.kind.near - distance, distance - self.kind.far, 0)
        return -2 * -(-outside // SPACE)

    def burst_penalty(self, campaign: Game, shooter: Mancer, shot: int) -> int:
        """Shots are numbered from 1."""
        if shot == 1:
            return 0
        penalty = min(0, -3 * (shot - 1) + self.weapon.burst_mod)
        weak = self.weapon.str_req is not None and stat_of(campaign, shooter, "str") < self.weapon.str_req
        return penalty * 2 if weak else penalty


def describe(campaign: Game, id: str, weapon: Weapon) -> Wielded:
    kind = WEAPON_CLASSES.get(campaign, weapon.weapon_class)
    area = None if kind.style == "line" else weapon.area or kind.area
    return Wielded(id, weapon, kind, area, CONES.find(campaign, as_id(area)) if area else None)


def wield(campaign: Game, mancer: Mancer, id: str | None) -> Wielded:
    """The named weapon, or the character's only one."""
    if not mancer.weapons:
        raise Lacking(
            f"{mancer.name} has no weapon. The GM can give one, fists too, with `edit-character`.", "attack"
        )
    if id is None:
        if len(mancer.weapons) > 1:
            raise Refusal(f"Name a `weapon`: {', '.join(sorted(mancer.weapons))}.")
        id = next(iter(mancer.weapons))
    if id not in mancer.weapons:
        raise Lacking(unknown(f"weapon of {mancer.name}'s called", id, sorted(mancer.weapons)))
    return describe(campaign, id, mancer.weapons[id])


def check_weapon(campaign: Game, id: str, weapon: Weapon) -> None:
    wielded, damage = describe(campaign, id, weapon), parse(weapon.damage)
    if max(damage.high, -damage.low) > _MOST_DAMAGE:
        raise Refusal(f"The damage of '{id}' must stay within {_MOST_DAMAGE:,}.")
    if wielded.line and (weapon.shots is None or weapon.hits is None or weapon.area):
        raise Refusal(f"'{id}' is a minigun, so it needs `shots` and `hits`, and no `area`.", "minigun.shots")
    if not wielded.line and (weapon.shots or weapon.hits):
        raise Refusal(f"`shots` and `hits` are for miniguns. Give '{id}' a `burst` instead.", "minigun.shots")
    if wielded.spreads and weapon.burst > 1:
        raise Refusal(f"'{id}' covers an area or a line, so it has no `burst`.", "burst.single")


def grip(table: GameTable, mancer: Mancer, wielded: Wielded, arms: Arms | None) -> list[Modifier]:
    """Refuse too few arms, and give the disadvantage of the injured ones."""
    hands = wielded.weapon.hands
    arms = arms or _USUAL_ARMS[hands]
    if _HANDS[arms] < hands:
        table.forbid(f"The {spoken(wielded.id)} needs {'both arms' if hands == 2 else 'an arm'}.", "arms")
    return use_arms(table, mancer, arms)


def rounds_for(table: GameTable, mancer: Mancer, wielded: Wielded, wanted: int) -> int:
    """How many of the wanted shots the magazine can give."""
    loaded = mancer.loaded(wielded.id)
    if loaded == 0:
        table.forbid(f"{mancer.name}'s {spoken(wielded.id)} is empty. Use `reload`.", "attack.allowed")
    return min(wanted, loaded or wanted)


def fire(table: GameTable, mancer: Mancer, wielded: Wielded, rounds: int) -> None:
    if mancer.loaded(wielded.id):
        table.emit(AmmunitionChanged(mancer.id, wielded.id, -rounds, rule="weapon.range-steps"))
