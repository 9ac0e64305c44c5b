"""Actions that set something up for later: aims, modes, overwatch, prepared actions and reactions."""

from typing import Annotated, Literal

from domain.core import CharacterId, Id, Look, Moot, OwnCommand, Present, Refusal, among
from ..events import MovementSpent, ReactionsSet, StanceTaken
from ..rules import OwnAction, pay, require_armor, wield
from ..state import Game, GameTable, Mancer
from ..terms import ContestStat, Reaction

Preparable = Literal[
    "attack",
    "aim",
    "check",
    "dash",
    "defensive-mode",
    "escape",
    "evasive-mode",
    "grab",
    "move",
    "overrun",
    "equip",
    "reload",
    "stabilise",
    "stand-up",
    "stunning-attack",
    "act",
    "unequip",
]


class Aim(OwnAction, tag="aim"):
    """Spend a full action for +3 on the next attack roll, if it is against this target."""

    target: CharacterId

    def play(self, table: GameTable, mancer: Mancer) -> None:
        aimer, target = mancer, table.campaign.characters[self.target]
        if aimer is target or not target.alive:
            raise Moot("Aim at another character, who is alive.", "aim").at("target")
        self.take(table, aimer, "main", "bonus")
        table.emit(StanceTaken(aimer.id, "aim", target=target.id, rule="action.aim"))


class EvasiveMode(OwnAction, tag="evasive-mode"):
    """In light armor, spend a main action to add that skill to dodges until the next turn."""

    def play(self, table: GameTable, mancer: Mancer) -> None:
        self.take(table, mancer, "main")
        require_armor(table, mancer, "light", "evasive-mode")
        table.emit(StanceTaken(mancer.id, "evasive-mode", rule="evasive-mode"))


class DefensiveMode(OwnAction, tag="defensive-mode"):
    """In heavy armor, spend a main action to block that skill's worth of each attack until the next turn."""

    def play(self, table: GameTable, mancer: Mancer) -> None:
        self.take(table, mancer, "main")
        require_armor(table, mancer, "heavy", "defensive-mode")
        table.emit(StanceTaken(mancer.id, "defensive-mode", rule="defensive-mode"))


def _watch(table: GameTable, mancer: Mancer, weapon: str | None) -> None:
    wielded = wield(table.campaign, mancer, weapon)
    pay(table, mancer, "overwatch", "main", "bonus", "reaction")
    table.emit(StanceTaken(mancer.id, "overwatch", weapon=wielded.id, rule="action.overwatch"))


class Overwatch(OwnCommand, tag="overwatch"):
    """Spend a full action and the reaction to attack whoever comes into range before the next turn."""

    weapon: Annotated[Id, among("wielded")] | None = None

    def play(self, table: GameTable, mancer: Mancer) -> None:
        _watch(table, mancer, self.weapon)


class Prepare(OwnCommand, tag="prepare"):
    """Give up the turn and the reaction to hold one action. A prepared `attack` is overwatch."""

    action: Preparable
    weapon: Annotated[Id, among("wielded")] | None = None

    def play(self, table: GameTable, mancer: Mancer) -> None:
        if self.action == "attack":
            _watch(table, mancer, self.weapon)
            return
        if self.weapon:
            raise Refusal("Only a prepared attack names its `weapon` beforehand. Leave it out.")
        if pay(table, mancer, "prepare", "main", "bonus", "reaction"):
            if mancer.turn.feet:
                table.forbid(
                    f"{mancer.name} has moved, and preparing takes the whole turn.", "action.prepare-when"
                )
            table.emit(
                MovementSpent(mancer.id, mancer.number(table.campaign, "speed"), rule="action.prepare-when")
            )
        table.emit(StanceTaken(mancer.id, "prepare", action=self.action, rule="action.prepare"))


class SetReactions(OwnCommand, tag="set-reactions"):
    """Choose the reaction that a character takes whenever they can, and the stat that they resist with."""

    reaction: Reaction | None = None
    stat: Literal[ContestStat, "higher"] | None = None

    subject = ("character",)

    @classmethod
    def present(cls, look: Look[Game]) -> Present:
        mancer = look.campaign.characters[look.character]
        return Present({"reaction": mancer.reaction, "stat": mancer.resists_with or "higher"})

    def play(self, table: GameTable, mancer: Mancer) -> None:
        if self.reaction is None and self.stat is None:
            raise Refusal("Give a `reaction`, a `stat`, or both.")
        table.conceal_command(mancer.numbers_seen_by)
        reaction = self.reaction or mancer.reaction
        stat = None if self.stat == "higher" else self.stat or mancer.resists_with
        if (reaction, stat) != (mancer.reaction, mancer.resists_with):
            table.emit(ReactionsSet(mancer.id, reaction, stat, rule="reaction.standing"))
