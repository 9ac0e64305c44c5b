"""Reloading, unloading, and filling spare magazines."""

from typing import Annotated

from msgspec import Meta

from domain.core import Count, Id, Lacking, Moot, Refusal, Remedy, among, spoken
from ..combat import Action, act
from ..engine import Situation, has
from ..equipment import ITEMS, SPARE, Firearm, find_gun, held_guns, require_at_hand, require_in_hand
from ..equipment.gun_events import GunLoaded, MagazineFilled, MagazinesGathered, MagazineSwapped
from ..health import free_hands
from ..state import Game, GameTable, Load, Part, Person, fighting


class GunCommand(Action, kw_only=True):
    gun: (
        Annotated[Id, among("own-gun", tried=True), Meta(description="By default the first gun in hand.")]
        | None
    ) = None
    hand: Annotated[Part, among("own-hand"), Meta(description="Picks one of two guns alike.")] | None = None

    def firearm(self, table: GameTable) -> Firearm:
        """In a fight it must be in hand."""
        firearm = find_gun(table, table.campaign.characters[self.character], self.gun, self.hand)
        if fighting(table.campaign, firearm.person):
            require_in_hand(table, firearm)
        return firearm

    def handle(self, table: GameTable, firearm: Firearm, actions: int, *tags: str) -> bool:
        return act(table, self.watched(table, handling(table, firearm, *tags)), actions)


def handling(table: GameTable, firearm: Firearm, *tags: str) -> Situation:
    return Situation(table.campaign, firearm.person, frozenset(tags), firearm.hands, firearm.id)


def has_second_hand(campaign: Game, firearm: Firearm) -> bool:
    return len(firearm.hands) > 1 or bool(free_hands(campaign, firearm.person))


def can_reload(campaign: Game, firearm: Firearm) -> bool:
    person = firearm.person
    return has_second_hand(campaign, firearm) or (
        len(held_guns(campaign, person)) > 1 and has(campaign, person, "reloads-one-handed")
    )


def require_second_hand(table: GameTable, firearm: Firearm) -> None:
    if fighting(table.campaign, firearm.person) and not can_reload(table.campaign, firearm):
        table.forbid(f"{firearm.person.name} needs a second, empty hand to reload.", "gun.reload")


def best_spare(firearm: Firearm, round: str | None = None) -> int | None:
    """The number of the fullest loaded spare magazine."""
    spares = {
        number: spare.load.total
        for number, spare in enumerate(firearm.person.guns.magazines, 1)
        if spare.gun == firearm.id and spare.load.total and not spare.dropped
        if round in (None, spare.load.round)
    }
    return max(spares, key=spares.__getitem__, default=None)


def swap(table: GameTable, firearm: Firearm, magazine: int, rule: str) -> None:
    dropped = fighting(table.campaign, firearm.person) and not has_second_hand(table.campaign, firearm)
    table.emit(MagazineSwapped(firearm.person.id, firearm.id, firearm.copy, magazine, dropped, rule=rule))


def gather_magazines(table: GameTable, person: Person) -> None:
    if any(spare.dropped for spare in person.guns.magazines):
        table.emit(MagazinesGathered(person.id, rule="gun.spares"))


def loose_rounds(campaign: Game, firearm: Firearm) -> list[str]:
    """The kinds that the owner has for a gun, the plain one first."""
    calibre = firearm.gun.calibre
    gear = firearm.person.inventory
    items = ((id, ITEMS.find(campaign, id)) for id in gear.counts if gear.at_hand(id))
    fitting = (id for id, item in items if item and item.round and calibre and item.round.calibre == calibre)
    return sorted(fitting, key=lambda id: (id != calibre, id))


def _pick_round(campaign: Game, firearm: Firearm, load: Load, wanted: str | None) -> tuple[str, bool]:
    """The round to load, and whether it goes on top of the others."""
    person = firearm.person
    if firearm.gun.calibre is None:
        raise Refusal(f"The {firearm.name} needs no ammunition.", "gun.reload")
    if wanted is None:
        room = max(firearm.gun.capacity - load.total, 1)
        remedy = Remedy(person.id, "item", load.round or firearm.gun.calibre, room)
        if not (kinds := loose_rounds(campaign, firearm)):
            raise Lacking(f"{person.name} has no loose rounds for the {firearm.name}.", "gun.reload", remedy)
        if load.round and load.round not in kinds:
            detail = f"{person.name} has no more {spoken(load.round)}s. Name another `round` to replace them."
            raise Lacking(detail, "ammo.variants", remedy)
        return load.round or kinds[0], False
    entry = ITEMS.get(campaign, wanted).round
    if entry is None or entry.calibre not in (None, firearm.gun.calibre):
        detail = f"The {firearm.name} takes {spoken(firearm.gun.calibre)}s, not a {spoken(wanted)}."
        raise Refusal(detail, "ammo.variants")
    require_at_hand(person, wanted)
    return wanted, entry.calibre is None


def plan_load(
    campaign: Game, firearm: Firearm, load: Load, wanted: str | None, most: int | None = None
) -> list[tuple[str, int, bool]]:
    """The rounds that come out and go in. A load holds one kind, so another kind comes out first."""
    round, on_top = _pick_round(campaign, firearm, load, wanted)
    capacity, out = firearm.gun.capacity, 0
    if on_top:
        most, out = 1, min(load.count, int(load.total >= capacity))
    elif load.round != round:
        out = load.count
    count = min(capacity - load.total + out, firearm.person.inventory.at_hand(round), most or capacity)
    if count <= 0:
        raise Moot(f"There is no room for another round: the {firearm.name} holds {capacity}.", "gun.reload")
    return [*([(load.round, -out, False)] if out and load.round else []), (round, count, on_top)]


def load_loose(table: GameTable, firearm: Firearm, plan: list[tuple[str, int, bool]]) -> None:
    for step in plan:
        table.emit(GunLoaded(firearm.person.id, firearm.id, firearm.copy, *step, rule="gun.reload"))


class Reload(GunCommand, tag="reload"):
    """Swap in the fullest spare magazine (one action), or else load loose rounds (two)."""

    round: Annotated[Id, among("own-round", tried=True)] | None = None
    loose: Annotated[bool, Meta(description="Load loose rounds even with a loaded spare.")] = False

    def decide(self, table: GameTable) -> None:
        firearm = self.firearm(table)
        require_second_hand(table, firearm)
        if not self.loose and (spare := best_spare(firearm, self.round)):
            if self.handle(table, firearm, 1, "shooting", "reload", "swap-magazine"):
                swap(table, firearm, spare, "gun.reload")
            return
        plan = plan_load(table.campaign, firearm, firearm.piece.load, self.round)
        if self.handle(table, firearm, 2, "shooting", "reload", "load-loose"):
            load_loose(table, firearm, plan)


class Unload(GunCommand, tag="unload"):
    """Take all the rounds out of a gun. One action."""

    def decide(self, table: GameTable) -> None:
        firearm = self.firearm(table)
        load = firearm.piece.load
        if not load.total:
            raise Moot(f"The {firearm.name} is empty already.", "gun.reload")
        plan = [(round, -1, True) for round in load.on_top]
        plan += [(load.round, -load.count, False)] if load.round else []
        if self.handle(table, firearm, 1, "shooting", "reload"):
            load_loose(table, firearm, plan)


class FillMagazine(GunCommand, tag="fill-magazine"):
    """Put loose rounds in a spare magazine: the numbered one, or else the first with room. Two actions."""

    round: Annotated[Id, among("own-round", tried=True)] | None = None
    count: Count | None = None
    magazine: Count | None = None

    def play(self, table: GameTable, person: Person) -> None:
        firearm = find_gun(table, person, self.gun, self.hand)
        if not firearm.gun.magazines:
            raise Refusal(f"The {firearm.name} takes no magazine.", "gun.as-sold")
        number, load = self._magazine(firearm)
        plan = plan_load(table.campaign, firearm, load, self.round, self.count)
        require_second_hand(table, firearm)
        if self.handle(table, firearm, 2, "shooting", "reload", "load-loose"):
            for step in plan:
                table.emit(MagazineFilled(person.id, firearm.id, number, *step, rule="gun.spares"))

    def _magazine(self, firearm: Firearm) -> tuple[int, Load]:
        person = firearm.person
        spares = person.guns.magazines
        for number, spare in enumerate(spares, 1):
            has_room = spare.load.total < firearm.gun.capacity
            suits = has_room and (not self.round or spare.load.round in (None, self.round))
            wanted = number == self.magazine if self.magazine else suits
            if spare.gun == firearm.id and not spare.dropped and wanted:
                return number, spare.load
        if len(spares) < person.inventory.counts.get(SPARE, 0) and self.magazine in (None, len(spares) + 1):
            return len(spares) + 1, Load()
        which = f"number {self.magazine}" if self.magazine else "with room"
        raise Lacking(f"{person.name} has no spare {firearm.name} magazine {which}.", "gun.spares")
