"""`encounter.random`: the tables, and bringing in what they give."""

from typing import Annotated

from msgspec import Meta

from domain.core import Command, Event, Id, Name, Purposes, Refusal, Weight, among, parse, spoken, unknown
from ..bestiary.blocks import CREATURES
from ..bestiary.spawning import SPAWN_DICE, spawn
from ..engine import Book, Data, Small, amount_of
from ..health import Shifted
from ..state import GameTable, Stat

ENCOUNTER_DICE: Purposes = {"table": 6, "number": None} | SPAWN_DICE
MOST_MET = 50
_RULE = "encounter.random"

Total = Annotated[int, Meta(ge=3, le=18)]


class Encounter(Data, frozen=True):
    """A row of the table for some `surroundings`, from `low` to `high` on 3d6. The GM's rows come first."""

    surroundings: Id
    low: Total
    high: Total
    creature: Id
    number: str = "1"
    hostile: bool = True
    stats: dict[Stat, Small] = {}
    """Added to the stat block's."""
    reminder: Name | None = None

    def __post_init__(self) -> None:
        number = parse(self.number)
        if number.low < 1 or number.high > MOST_MET:
            raise ValueError(f"`number` must give from 1 to {MOST_MET}")


ENCOUNTERS = Book("encounter", Encounter)


class Encountered(Event, tag="encountered"):
    """A row of an encounter table came up."""

    encounter: str
    creature: str
    number: int
    hostile: bool = True

    weight = Weight.OUTCOME
    says = "{hostile:A hostile|An} encounter: {number} × {creature:spoken} ({encounter:spoken})"


def require_table(table: GameTable, surroundings: str) -> dict[int, tuple[str, Encounter]]:
    """The row for each total."""
    entries = ENCOUNTERS.entries(table.campaign)
    rows = {id: row for id, row in entries.items() if row.surroundings == surroundings}
    if not rows:
        known = sorted({row.surroundings for row in entries.values()})
        raise Refusal(unknown("kind of surroundings", surroundings, known), _RULE)
    for row in rows.values():
        CREATURES.get(table.campaign, row.creature)
    by_total = {total: (id, row) for id, row in rows.items() for total in range(row.low, row.high + 1)}
    if missing := [str(total) for total in range(3, 19) if total not in by_total]:
        raise Refusal(f"The {spoken(surroundings)} table has no row for {', '.join(missing)}.", _RULE)
    return by_total


def meet(table: GameTable, surroundings: str) -> None:
    rows = require_table(table, surroundings)
    id, row = rows[table.roll("table", None, "3d6", rule=_RULE).total]
    number = amount_of(table, "number", None, row.number, _RULE)
    table.emit(Encountered(id, row.creature, number, row.hostile, rule=_RULE))
    for person in spawn(table, row.creature, number, side="hostile" if row.hostile else "neutral"):
        for stat, amount in sorted(row.stats.items()):
            table.emit(Shifted(person.id, stat, amount, id, rule=_RULE))
    if row.reminder:
        table.remind(row.reminder, rule=_RULE)


class RollEncounter(Command, tag="roll-encounter"):
    """Roll on the encounter table for some `surroundings` (urban or rural), and bring in what it gives."""

    surroundings: Annotated[Id, among("surroundings")]

    purposes = ENCOUNTER_DICE

    def decide(self, table: GameTable) -> None:
        meet(table, self.surroundings)
