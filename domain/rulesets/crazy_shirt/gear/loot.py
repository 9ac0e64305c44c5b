"""`loot.roll`."""

from typing import Annotated

from domain.campaign import MoneyChanged, require_present
from domain.core import CharacterCommand, CharacterEvent, CharacterId, Count, Id, Weight, among
from domain.kit import receive
from domain.refusal import Refusal
from ..engine import Active, Book, Data, Positive, Situation, fire_own
from ..equipment import find_goods, load_found
from ..equipment.goods import Price
from ..state import Game, GameTable, Person


class Find(Data, frozen=True):
    """What a total of 3d6 gives, from the row before up to `up_to`. A gun is loaded from its `rounds`."""

    up_to: Positive
    item: Id | None = None
    quantity: Count = 1
    round: Id | None = None
    rounds: Count = 1
    cents: Price = 0


class LootTable(Data, frozen=True):
    rows: tuple[Find, ...]

    def __post_init__(self) -> None:
        tops = [row.up_to for row in self.rows]
        if tops != sorted(set(tops)) or tops[-1:] != [18]:
            raise ValueError("`up_to` must rise from row to row, and end at 18")


LOOT = Book("loot", LootTable)


class Searched(CharacterEvent, tag="searched"):
    """A character searched a container, or a `body`, for loot."""

    rarity: str
    body: CharacterId | None = None

    weight = Weight.NOTABLE
    says = "{character} searches{body: {body}|} for {rarity:spoken} loot"

    def apply(self, campaign: Game) -> None:
        if self.body:
            campaign.characters[self.body].inventory.searched = True


def _take(table: GameTable, person: Person, find: Find) -> None:
    if find.cents:
        table.emit(MoneyChanged(person.id, find.cents, "loot", rule="loot.roll"))
    if find.item:
        receive(table, person, find.item, find.quantity, "loot.roll")
        found = Active("item", find.item, find_goods(table.campaign, find.item))
        fire_own(table, "found", Situation(table.campaign, person), found)
    if find.round:
        receive(table, person, find.round, find.rounds, "loot.roll")
    if find.item and find.round:
        load_found(table, person, find.item, find.round, find.rounds)


class Loot(CharacterCommand, tag="loot"):
    """Roll on the table of a `rarity` for a character who searches a container, or a `body`."""

    rarity: Annotated[Id, among("loot")]
    body: Annotated[CharacterId, among("dead")] | None = None

    purposes = {"loot": 6}

    def play(self, table: GameTable, person: Person) -> None:
        campaign = table.campaign
        rows = LOOT.get(campaign, self.rarity).rows
        require_present(table, person)
        for id in (id for row in rows for id in (row.item, row.round) if id):
            find_goods(campaign, id)
        if self.body == self.character:
            raise Refusal(f"{person.name} cannot search their own body.", "loot.roll")
        if self.body and (body := campaign.characters[self.body]).inventory.searched:
            table.forbid(f"{body.name} has been searched already.", "loot.once")
        table.emit(Searched(person.id, self.rarity, self.body, rule="loot.roll"))
        total = table.roll("loot", person.id, "3d6", rule="loot.roll").total
        _take(table, person, next(row for row in rows if total <= row.up_to))
