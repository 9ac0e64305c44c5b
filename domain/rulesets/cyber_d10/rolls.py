"""The d10 that explodes and implodes, and plain checks."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from domain.campaign import require_present
from domain.core import CharacterId, Command, Id, Levels, SheetEvent, Weight, among
from domain.core.fields import Spellings
from domain.core.rolls import Modifier, Modifiers
from domain.core.spellings import keeps_spellings
from domain.fights import with_advantage
from domain.kit import Bonus, Side
from domain.refusal import Refusal, unknown
from .effects import penalties
from .state import Game, GameTable, Runner

Hands = Annotated[tuple[Side, ...], Meta(max_length=2, description="The hands that it uses.")]


class Checked(SheetEvent, tag="checked"):
    """A check was measured against its DV, `dc`. Only a total above it succeeds."""

    stat: str
    dc: int
    success: bool
    skill: str | None = None

    weight = Weight.OUTCOME
    tells = False
    says = "{character} {success:beats|does not beat} DV {dc} with {skill:{skill:spoken}|{stat:spoken}}"


def ability(campaign: Game, runner: Runner, stat: str, skill: str | None = None) -> list[Modifier]:
    read = runner.read(campaign)
    training = [Modifier(skill, read[f"skills.{skill}"])] if skill else []
    return [Modifier(stat, read[f"stats.{stat}"]), *training]


def roll_d10(
    table: GameTable, purpose: str, runner: Runner, modifiers: Sequence[Modifier], advantage: int, rule: str
) -> int:
    """The total. An extra die is a second roll of the same purpose, whose total includes the first."""
    dice = with_advantage(10, advantage)
    first, options = table.roll(purpose, runner.id, dice, modifiers, rule=rule), table.campaign.options
    so_far = [Modifier("first die", first.natural), *modifiers]
    if first.natural == 10 and options.exploding:
        return table.roll(purpose, runner.id, "1d10", so_far, rule="roll.explode").total
    if first.natural == 1 and options.imploding:
        return table.roll(purpose, runner.id, "-1d10", so_far, rule="roll.implode").total
    return first.total


def beats_evasion(table: GameTable, total: int, target: Runner, modifiers: Sequence[Modifier]) -> bool:
    evasion = [
        *ability(table.campaign, target, "dex", "evasion"),
        *penalties(table.campaign, target),
        *modifiers,
    ]
    return total > roll_d10(table, "evasion", target, evasion, 0, "attack.evade")


class Attempt(Command, kw_only=True):
    """The base of a roll against a DV."""

    hands: Hands = ()
    modifiers: Modifiers = ()
    advantage: Levels = 0

    who: ClassVar[Literal["gm", "owner"]] = "owner"
    purposes = {"check": 10}

    def attempt(
        self, table: GameTable, runner: Runner, stat: str, skill: str | None, dv: int, rule: str
    ) -> Checked:
        hurt = penalties(table.campaign, runner, skill=skill, hands=self.hands)
        modifiers = [*ability(table.campaign, runner, stat, skill), *hurt, *self.modifiers]
        total = roll_d10(table, "check", runner, modifiers, self.advantage, rule)
        return Checked(runner.id, stat, dv, total > dv, skill, rule=rule)


@keeps_spellings
class Check(Attempt, tag="check"):
    """Roll d10 + stat + skill, to get above the DV. It costs no action."""

    character: CharacterId
    stat: Annotated[Id, among("stat")]
    dc: Bonus
    skill: Annotated[Id, among("skill", open=True)] | None = None
    spellings: Spellings = {}

    def decide(self, table: GameTable) -> None:
        runner = table.campaign.characters[self.character]
        require_present(table, runner)
        if self.stat not in runner.stats:
            raise Refusal(unknown("stat", self.stat, sorted(runner.stats)), "sheet.fields")
        table.conceal_command(runner.numbers_seen_by)
        table.emit(self.attempt(table, runner, self.stat, self.skill, self.dc, "roll.check"))
