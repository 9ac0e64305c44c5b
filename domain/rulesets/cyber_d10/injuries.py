"""Injuries: open, patched, and gone."""

from typing import ClassVar

from msgspec.structs import replace

from domain.core import Reminded, Rolled, Weight
from domain.fights import blows
from domain.kit import CharacterChange, Side, row_for
from .catalogues import INJURIES
from .effects import open_injuries
from .gear import drop_from
from .posts import Hindered
from .state import Game, GameTable, Runner, Wound


class Injured(blows.Injured):
    """A character suffered an injury, which is open."""

    side: Side | None = None

    says = blows.Injured.says + "{side:aside}"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].wounds[self.injury] = Wound(self.side)


class InjuryEvent(CharacterChange):
    """Its injury is `patched` afterwards, or open, and costs nothing of the next turn."""

    injury: str

    weight = Weight.NOTABLE
    patched: ClassVar[bool] = True

    def change(self, runner: Runner) -> None:
        if self.injury in runner.wounds:
            runner.wounds[self.injury] = replace(runner.wounds[self.injury], patched=self.patched)
        runner.lost_next_turn = [h for h in runner.lost_next_turn if h.injury != self.injury]


class InjuryPatched(InjuryEvent, tag="injury-patched"):
    """A quick fix ended an injury's effects for now."""

    says = "{character}'s {injury:spoken} is patched"


class InjuryReopened(InjuryEvent, tag="injury-reopened"):
    """A patched injury is open again."""

    alarm = "injury-reopened"
    shows_numbers = True
    patched = False
    says = "{character}'s {injury:spoken} reopens"


class InjuryRemoved(InjuryEvent, tag="injury-removed"):
    """The GM struck an injury from the sheet."""

    says = "{character} no longer has the injury “{injury:spoken}”"

    def change(self, runner: Runner) -> None:
        super().change(runner)
        runner.wounds.pop(self.injury, None)


class InjuryTreated(InjuryRemoved, tag="injury-treated"):
    """A treatment removed an injury. The sheet keeps the `loss` of a part as a note."""

    loss: str | None = None

    says = "{character}'s {injury:spoken} is treated"

    def change(self, runner: Runner) -> None:
        super().change(runner)
        if self.loss:
            runner.losses = sorted({*runner.losses, self.loss})


def injure(table: GameTable, runner: Runner, id: str, side: Side | None, rule: str | None) -> None:
    injury = INJURIES.get(table.campaign, id)
    if id not in runner.wounds:
        side = injury.side_of(id, side) if injury.has_side else None
        table.emit(Injured(runner.id, id, side=side, rule=rule))
        _take_effect(table, runner, id)
    elif runner.wounds[id].patched:
        reopen(table, runner, id, "injury.repeat")


def reopen(table: GameTable, runner: Runner, id: str, rule: str) -> None:
    table.emit(InjuryReopened(runner.id, id, rule=rule))
    _take_effect(table, runner, id)


def _take_effect(table: GameTable, runner: Runner, id: str) -> None:
    if not (injury := INJURIES.find(table.campaign, id)):
        return
    if injury.disables_hand and (side := runner.wounds[id].side):
        drop_from(table, runner, side, "injury.hands")
    if injury.costs_next_action:
        table.emit(Hindered(runner.id, id, "action", rule="injury.reopen"))
    if injury.silences:
        remind_of_silence(table, runner)


def remind_of_silence(table: GameTable, runner: Runner) -> None:
    if any(injury.silences for injury in open_injuries(table.campaign, runner).values()):
        table.emit(Reminded("cannot speak", runner.id, rule="injury.speech"), runner.numbers_seen_by)


def risk_injury(
    table: GameTable, target: Runner, damage: Rolled, dice: int, head: bool, side: Side | None
) -> None:
    """Roll an injury if two of the `dice` of a hit's damage show 6."""
    # A called-out sum has no faces, but one that a single 6 cannot reach must hold two.
    two_sixes = damage.faces.count(6) >= 2 if damage.faces else damage.natural > 6 + 5 * (dice - 1)
    if two_sixes:
        row = table.roll("injury", target.id, "1d10" if head else "2d6", rule="injury.trigger").total
        id = row_for(INJURIES, table.campaign, lambda i: row == (i.head_roll if head else i.body_roll))
        injure(table, target, id, side, id if id in INJURIES.book else "injury.trigger")
    elif not damage.faces and damage.natural >= 12 + (dice - 2):
        reminder = "the damage was called as a sum; if two dice showed 6, give an injury"
        table.emit(Reminded(reminder, target.id, rule="injury.called-sum"), damage.seen_by)
