"""Dungeon turns, and finding the way without light."""

from typing import Annotated

from msgspec import Meta, Struct

from domain.core import CharacterId, Event, Levels, Modifiers, Names, Refusal, Weight
from ..characters.check import Check
from ..characters.difficulty import Difficulty, Tool
from ..combat import sees_in_dark
from ..downtime.passing import TakesTime
from ..engine import Party, Tag, passes
from ..state import Game, GameTable, Lost, Person, Stat
from .party import gather, ids_of, together

MINUTES_A_TURN = 10
EXIT_DC, EXIT_SUCCESSES = 17, 3
_RULE = "dungeon.lost"


class WayFelt(Event, tag="way-felt"):
    """A party in the dark got nearer the exit, or is `out`."""

    characters: tuple[CharacterId, ...]
    out: bool = False

    weight = Weight.NOTABLE

    def apply(self, campaign: Game) -> None:
        so_far = campaign.lost.successes if campaign.lost else 0
        campaign.lost = None if self.out else Lost(self.characters, so_far + 1)

    def text(self, name: Names) -> str:
        return (
            f"{together(name, self.characters, 'feel')} the way {'out' if self.out else 'nearer to the exit'}"
        )


class CountReset(Event, tag="way-forgotten"):
    """The successes at feeling for the exit no longer count."""

    says = "The search for the exit by touch is given up"

    def apply(self, campaign: Game) -> None:
        campaign.lost = None


def _reset(table: GameTable) -> None:
    if table.campaign.lost:
        table.emit(CountReset(rule=_RULE))


def regain_light(table: GameTable, person: Person) -> None:
    if (lost := table.campaign.lost) and person.id in lost.party and sees_in_dark(table.campaign, person):
        _reset(table)


class Underground(TakesTime):
    characters: Party
    monsters_tracked: Annotated[bool, Meta(description="Remind the GM to move the monsters.")] = False

    purposes = {"check": 20, "mishap": 6}

    def pass_turns(self, table: GameTable, turns: int) -> None:
        self.spend(table, turns * MINUTES_A_TURN)
        for _ in range(turns):
            if table.roll("mishap", None, "1d6", rule="dungeon.mishap").total == 1:
                due = "A mishap is due: a monster, a trap or something else"
                table.remind(due, rule="dungeon.mishap")
            if self.monsters_tracked:
                moves = "Each monster moves at random to a new room, corridor or floor"
                table.remind(moves, rule="dungeon.wander")


class Task(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What one character does in the turn, as for `check`."""

    character: CharacterId
    stat: Stat
    dc: Difficulty
    tags: Annotated[tuple[Tag, ...], Meta(max_length=10)] = ()
    tool: Tool | None = None
    modifiers: Modifiers = ()
    advantage: Levels = 0


class DungeonTurn(Underground, tag="dungeon-turn"):
    """Spend 10 minutes in a dungeon, with at most one task each. In the `dark`, someone must have light."""

    tasks: Annotated[tuple[Task, ...], Meta(max_length=200)] = ()
    dark: bool = False

    def carry_out(self, table: GameTable) -> None:
        party, busy = gather(table, self.characters), [task.character for task in self.tasks]
        if not set(busy) <= set(self.characters):
            raise Refusal("Whoever has a task must be among the `characters`.", "dungeon.turn")
        if len(set(busy)) < len(busy):
            table.forbid("Each character can do one thing in a turn.", "dungeon.turn", at="tasks")
        if self.dark and not any(sees_in_dark(table.campaign, person) for person in party):
            table.forbid("With no light, the party can only `wander` or `feel-for-exit`.", _RULE)
        if table.campaign.lost and set(table.campaign.lost.party) & set(self.characters):
            _reset(table)
        for task in self.tasks:
            Check(
                task.character, task.stat, task.dc, task.tags, task.modifiers, task.advantage, tool=task.tool
            ).decide(table)
        self.pass_turns(table, 1)


class Wander(Underground, tag="wander"):
    """Without light, go 30 minutes in a random direction. The GM says where it leads."""

    def carry_out(self, table: GameTable) -> None:
        gather(table, self.characters)
        _reset(table)
        self.pass_turns(table, 3)
        table.remind("Say where the party's wandering has led", rule=_RULE)


class FeelForExit(Underground, tag="feel-for-exit"):
    """Without light, spend 20 minutes on an INT check by the first character. Three successes get out."""

    def carry_out(self, table: GameTable) -> None:
        campaign, party = table.campaign, gather(table, self.characters)
        if lit := next((person for person in party if sees_in_dark(campaign, person)), None):
            raise Refusal(f"{lit.name} can see, so the party can find its way. Use `dungeon-turn`.", _RULE)
        if campaign.lost and set(campaign.lost.party).isdisjoint(self.characters):
            _reset(table)
        if passes(table, party[0], "int", EXIT_DC, "check", _RULE):
            out = campaign.lost is not None and campaign.lost.successes + 1 >= EXIT_SUCCESSES
            table.emit(WayFelt(ids_of(party), out, rule=_RULE))
        self.pass_turns(table, 2)
