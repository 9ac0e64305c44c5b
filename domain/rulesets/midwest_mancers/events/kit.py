"""What happens to weapons and gear."""

from domain.campaign import duration
from domain.core import Prose, SheetEvent, Weight
from domain.kit import CharacterChange
from ..kit import Gear, Weapon, covering_of, usual_traits
from ..state import Mancer, Track
from ..terms import PARTS


class ItemEvent(CharacterChange):
    item: str


class WeaponGained(ItemEvent, tag="weapon-gained"):
    """A character got a weapon, fully loaded."""

    weapon: Weapon

    shows_numbers = True
    says = "{character} gets the {item:spoken} ({weapon.damage})"

    def change(self, mancer: Mancer) -> None:
        mancer.weapons[self.item] = self.weapon


class GearGained(ItemEvent, tag="gear-gained"):
    """A character got something to wear, and carries it."""

    gear: Gear

    shows_numbers = True
    says = "{character} gets the {item:spoken}"

    def change(self, mancer: Mancer) -> None:
        points, spent = dict(sorted(self.gear.points.items())), dict(sorted(self.gear.spent.items()))
        mancer.carried[self.item] = Gear(self.gear.kind, points, spent, self.gear.traits)


class ItemDropped(ItemEvent, tag="item-dropped"):
    """A character no longer has a weapon, or gear that they carried."""

    says = "{character} drops the {item:spoken}"

    def change(self, mancer: Mancer) -> None:
        mancer.weapons.pop(self.item, None)
        mancer.fired.pop(self.item, None)
        mancer.carried.pop(self.item, None)


class AmmunitionChanged(ItemEvent, tag="ammunition-changed"):
    """Rounds went into a magazine, or out of it if `rounds` is negative."""

    rounds: int

    weight = Weight.ROUTINE
    shows_numbers = True
    says = "{character}'s {item:spoken} {rounds:sign gains|uses} {rounds:size round}"

    def change(self, mancer: Mancer) -> None:
        mancer.fired[self.item] = mancer.fired.get(self.item, 0) - self.rounds


class GearChange(ItemEvent):
    seconds: int = 0

    @property
    def took(self) -> str:
        return f", which takes {duration(self.seconds)}" if self.seconds else ""


class GearPutOn(GearChange, tag="gear-put-on"):
    """A character put on gear that they carried, which took `seconds`."""

    says = "{character} puts on the {item:spoken}{took}"

    def change(self, mancer: Mancer) -> None:
        if (gear := mancer.carried.pop(self.item, None)) is None:
            return
        mancer.worn[self.item] = gear.kind
        if covering := covering_of(gear.kind):
            mancer.traits[covering] = gear.traits or usual_traits(covering)
            for id in PARTS:
                most = gear.points.get(id, 0)
                setattr(mancer.parts[id], covering, Track(most - gear.spent.get(id, 0), most))
        if gear.kind != "shield" and gear.kind != "small-item-or-tech":
            mancer.armor_class = gear.kind


class GearTakenOff(GearChange, tag="gear-taken-off"):
    """A character took gear off, which took `seconds`. They carry it, as damaged as it was."""

    says = "{character} takes off the {item:spoken}{took}"

    def change(self, mancer: Mancer) -> None:
        if (kind := mancer.worn.pop(self.item, None)) is None:
            return
        if (covering := covering_of(kind)) is None:
            mancer.carried[self.item] = Gear(kind)
            return
        tracks = {id: mancer.parts[id][covering] for id in PARTS}
        points = {id: track.max for id, track in tracks.items()}
        spent = {id: track.max - track.now for id, track in tracks.items()}
        mancer.carried[self.item] = Gear(kind, points, spent, mancer.traits.pop(covering, None))
        for track in tracks.values():
            track.now = track.max = 0
        if covering == "armor":
            mancer.armor_class = "none"


class ModNoted(SheetEvent, tag="mod-noted"):
    """The GM noted a mod to a piece of gear."""

    item: str
    mod: Prose

    says = "{character}'s {item:spoken} has a mod: {mod}"
