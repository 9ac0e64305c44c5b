"""What is in and on a gun follows it from owner to owner. Each function is called for any item."""

from collections import Counter

from domain.core import CharacterEvent, CharacterId, SheetEvent, Weight
from ..state import Game, GameTable, Load, Person, Piece
from .firearms import held_guns
from .gun_events import GunEvent, GunLoaded
from .items import ITEMS

SPARE = "spare-magazine"


class GunPartedWith(GunEvent, tag="gun-parted-with"):
    """A gun left its owner with what was in and on it. With `to`, it became that character's `to_copy`."""

    to: CharacterId | None = None
    to_copy: int = 1

    weight = Weight.ROUTINE
    shows_numbers = True
    says = "{character} parts with the {gun:spoken}, rounds and attachments included"

    def apply(self, campaign: Game) -> None:
        piece = campaign.characters[self.character].changed().guns.pieces[self.gun].pop(self.copy - 1)
        if self.to:
            guns = campaign.characters[self.to].changed().guns
            guns.kept(self.gun, self.to_copy)
            guns.pieces[self.gun][self.to_copy - 1] = piece


class MagazinePartedWith(SheetEvent, tag="magazine-parted-with"):
    """A spare magazine left its owner with its rounds, perhaps `to` another character."""

    magazine: int
    to: CharacterId | None = None

    weight = Weight.ROUTINE
    says = "{character} parts with a spare magazine and its rounds"

    def apply(self, campaign: Game) -> None:
        magazine = campaign.characters[self.character].changed().guns.magazines.pop(self.magazine - 1)
        if self.to:
            campaign.characters[self.to].changed().guns.magazines.append(magazine)


class Holstered(CharacterEvent, tag="holstered"):
    """A gun is kept in a holster while it is not in hand, or no longer is if `removed`."""

    gun: str
    removed: bool = False

    says = "{character} {removed:no longer keeps|keeps} the {gun:spoken} in a holster"

    def apply(self, campaign: Game) -> None:
        holsters = campaign.characters[self.character].guns.holsters
        (holsters.remove if self.removed else holsters.append)(self.gun)


def _rounds(load: Load) -> Counter[str]:
    return Counter(load.on_top) + Counter({load.round: load.count} if load.round else {})


def _contents(piece: Piece) -> Counter[str]:
    return _rounds(piece.load) + Counter(piece.attachments)


def leaving(table: GameTable, person: Person, item: str, quantity: int, to: Person | None) -> dict[str, int]:
    """Stowed ones are about to be counted out, or handed `to` another. Gives what goes with them."""
    guns, inside = person.guns, Counter[str]()
    kept, receiver = person.inventory.counts.get(item, 0) - quantity, to.id if to else None
    while item == SPARE and len(guns.magazines) > max(0, kept):
        inside += _rounds(guns.magazines[-1].load)
        table.emit(MagazinePartedWith(person.id, len(guns.magazines), receiver, rule="gun.as-sold"))
    while guns.holsters.count(item) > max(0, kept):
        table.emit(Holstered(person.id, item, removed=True, rule="gear.states"))
    if pieces := guns.pieces.get(item):
        held = {firearm.copy for firearm in held_guns(table.campaign, person) if firearm.id == item}
        unrecorded = kept + quantity - len(pieces) - sum(copy > len(pieces) for copy in held)
        stowed = [copy for copy in range(len(pieces), 0, -1) if copy not in held]
        first = to.inventory.counts.get(item, 0) + 1 if to else 1
        for place, copy in enumerate(stowed[: max(0, quantity - unrecorded)], first):
            inside += _contents(pieces[copy - 1])
            table.emit(GunPartedWith(person.id, item, copy, receiver, place, rule="gun.as-sold"))
    return dict(inside)


def inner_grams(campaign: Game, person: Person) -> tuple[int, int]:
    """The weight of rounds and attachments that the inventory does not count: held, and not held."""
    guns = person.guns
    if not guns.pieces and not guns.magazines:
        return 0, 0

    def weigh(things: Counter[str]) -> int:
        return sum(ITEMS.get(campaign, id).grams * count for id, count in things.items())

    held = sum(weigh(_contents(firearm.piece)) for firearm in held_guns(campaign, person))
    in_guns = sum(weigh(_contents(piece)) for pieces in guns.pieces.values() for piece in pieces)
    return held, in_guns - held + sum(weigh(_rounds(magazine.load)) for magazine in guns.magazines)


def load_found(table: GameTable, person: Person, gun: str, round: str, rounds: int) -> None:
    """Fill the gun that has just arrived from that many loose rounds, for no action (`loot.once`)."""
    if entry := ITEMS.get(table.campaign, gun).gun:
        copy = person.inventory.counts[gun]
        table.emit(GunLoaded(person.id, gun, copy, round, min(rounds, entry.capacity), rule="loot.once"))
