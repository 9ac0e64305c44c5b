"""`royale.search`, `royale.rarity` and `royale.enemies`: what is found in a match, and who carries it."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.core import CharacterEvent, Id, Names, SheetEvent, Weight, parse, spoken
from domain.core.wording import goods
from domain.kit import receive
from ..engine import Book, Data, amount_of
from ..equipment import ITEMS, AttachmentFitted, Equipped, GunLoaded, find_goods, put_away, take_up
from ..health import alter
from ..state import Game, GameTable, Person

Source = Literal["chest", "floor"]
ROLLS_AN_ENEMY = 3
_RULE = "royale.search"


class Spoil(Data, frozen=True):
    """A row of one of the tables. Where rows share a total of 3d6, the GM's own stands."""

    table: Literal[Source, "rarity"]
    totals: tuple[Annotated[int, Meta(ge=3, le=18)], ...]
    item: Id
    quantity: str = "1"
    round: Id | None = None
    rounds: str = "1"
    rarity: Id | None = None
    """Of a gun whose rarity is not rolled."""

    def __post_init__(self) -> None:
        if min(parse(self.quantity).low, parse(self.rounds).low) < 1:
            raise ValueError("`quantity` and `rounds` must give at least 1")


SPOILS = Book("royale-loot", Spoil)


class ChestOpened(CharacterEvent, tag="chest-opened"):
    """A character found a chest."""

    empty: bool = False

    weight = Weight.NOTABLE
    says = "{character} opens a chest{empty:, and it is empty|}"


class Found(SheetEvent, tag="found"):
    """A character came by something from a chest or the floor. A gun has a `rarity`."""

    item: str
    quantity: int
    rarity: str | None = None

    weight = Weight.NOTABLE

    def text(self, name: Names) -> str:
        rarity = f" ({spoken(self.rarity)})" if self.rarity else ""
        return f"{name(self.character)} finds {goods(self.quantity, name.of(self.item))}{rarity}"


def require_spoils(campaign: Game) -> None:
    """The GM's rows may name things that are not defined."""
    for row in SPOILS.entries(campaign).values() if campaign.homebrew else ():
        find_goods(campaign, row.item)
        for id in filter(None, (row.round, row.rarity, row.item if row.table == "rarity" else None)):
            ITEMS.get(campaign, id)


def _row(table: GameTable, person: Person, name: str, rule: str) -> Spoil:
    total = table.roll(name, person.id, "3d6", rule=rule).total
    rows = reversed(SPOILS.entries(table.campaign).values())
    return next(row for row in rows if row.table == name and total in row.totals)


def draw(table: GameTable, person: Person, source: Source, rule: str) -> None:
    row = _row(table, person, source, rule)
    quantity = amount_of(table, "quantity", person.id, row.quantity, rule)
    item = ITEMS.find(table.campaign, row.item)
    rarity = (
        (row.rarity or _row(table, person, "rarity", "royale.rarity").item) if item and item.gun else None
    )
    table.emit(Found(person.id, row.item, quantity, rarity, rule=rule))
    receive(table, person, row.item, quantity, rule)
    if rarity:
        receive(table, person, rarity, 1, "royale.rarity")
        copy = person.inventory.counts[row.item]
        table.emit(AttachmentFitted(person.id, row.item, copy, rarity, rule="royale.rarity"))
    if row.round:
        rounds = amount_of(table, "quantity", person.id, row.rounds, rule)
        table.emit(Found(person.id, row.round, rounds, rule=rule))
        receive(table, person, row.round, rounds, rule)


def search(table: GameTable, person: Person, late: bool) -> None:
    for _ in range(table.roll("rooms", person.id, "1d6+2", rule=_RULE).total):
        face = table.roll("room", person.id, "1d6", rule=_RULE).total
        if face == 6:
            draw(table, person, "floor", _RULE)
        elif face == 1:
            empty = late and table.roll("empty", person.id, "1d4", rule="royale.late").total >= 3
            table.emit(ChestOpened(person.id, empty, rule=_RULE))
            if not empty:
                draw(table, person, "chest", _RULE)


def equip_rivals(table: GameTable, enemy: Person, late: bool) -> None:
    """They wear the armour, load the guns, and hold the first gun that has rounds."""
    gear, rule, ready = enemy.inventory, "royale.enemies", False
    for _ in range(ROLLS_AN_ENEMY):
        draw(table, enemy, "chest" if late else "floor", rule)
    for id in list(gear.counts):
        if (item := ITEMS.find(table.campaign, id)) is None:
            continue
        if item.slot and item.slot not in gear.worn:
            alter(table, enemy, Equipped(enemy.id, id, slot=item.slot, rule=rule))
        elif item.gun and item.gun.calibre and (rounds := gear.counts.get(item.gun.calibre)):
            # Of several alike, the first is the one in hand.
            loaded = min(rounds, item.gun.capacity)
            table.emit(GunLoaded(enemy.id, id, 1, item.gun.calibre, loaded, rule=rule))
            if not ready:
                for grip in list(gear.held):
                    put_away(table, enemy, grip.item)
                take_up(table, enemy, id, rule)
            ready = True
