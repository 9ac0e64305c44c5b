"""Grabbing a person, and getting free."""

from typing import Annotated

from domain.campaign import require_present
from domain.core import CharacterEvent, CharacterId, Command, Id, Levels, Modifiers, OwnCommand, Weight, among
from domain.refusal import Moot, Refusal
from .effects import penalties
from .posts import spend_action
from .rolls import Hands, ability, beats_evasion, roll_d10
from .state import Game, GameTable, Runner
from .strikes import Attacked
from .wounds import Released


class Grabbed(CharacterEvent, tag="grabbed"):
    """A character grabbed `target`, who cannot move."""

    target: CharacterId

    weight = Weight.NOTABLE
    says = "{character} grabs {target}"

    def apply(self, campaign: Game) -> None:
        holder, held = campaign.characters[self.character], campaign.characters[self.target]
        holder.holding = sorted({*holder.holding, held.id})
        held.grabbed_by = sorted({*held.grabbed_by, holder.id})


class Struggle(Command, kw_only=True):
    character: CharacterId
    target: CharacterId
    skill: Annotated[Id, among("skill", open=True)]
    hands: Hands = ()
    modifiers: Modifiers = ()
    advantage: Levels = 0
    evasion_modifiers: Modifiers = ()

    who = "owner"
    gm_fields = ("evasion_modifiers",)
    purposes = {"attack": 10, "evasion": 10}

    def wins(self, table: GameTable, runner: Runner, target: Runner, manoeuvre: str) -> bool:
        spend_action(table, runner)
        if self.evasion_modifiers:
            table.conceal_command(target.numbers_seen_by)
        hurt = penalties(table.campaign, runner, "melee", hands=self.hands)
        modifiers = [*ability(table.campaign, runner, "reflexes", self.skill), *hurt, *self.modifiers]
        total = roll_d10(table, "attack", runner, modifiers, self.advantage, "turn.grab")
        won = beats_evasion(table, total, target, self.evasion_modifiers)
        table.emit(Attacked(runner.id, target.id, manoeuvre, "hit" if won else "miss", rule="turn.grab"))
        return won


class Grab(Struggle, tag="grab"):
    """Spend the action to grab a person: a melee attack with a named skill, which deals no damage."""

    def decide(self, table: GameTable) -> None:
        runner, target = table.campaign.characters[self.character], table.campaign.characters[self.target]
        if runner is target or not target.alive:
            raise Refusal("Only another person, and a living one, can be grabbed.", "turn.grab").at("target")
        if target.id in runner.holding:
            raise Moot(f"{runner.name} has grabbed {target.name} already.", "turn.grab")
        require_present(table, target)
        if self.wins(table, runner, target, "grab"):
            table.emit(Grabbed(runner.id, target.id, rule="turn.grab"))


class Escape(Struggle, tag="escape"):
    """Spend the action to make a grab's roll against the holder, and so get free."""

    def decide(self, table: GameTable) -> None:
        runner, holder = table.campaign.characters[self.character], table.campaign.characters[self.target]
        _require_grab(holder, runner)
        if self.wins(table, runner, holder, "escape"):
            table.emit(Released(holder.id, runner.id, rule="turn.grab"))


class LetGo(OwnCommand, tag="let-go"):
    """Let go of a grabbed person. It costs no action."""

    target: CharacterId

    def play(self, table: GameTable, runner: Runner) -> None:
        _require_grab(runner, table.campaign.characters[self.target])
        table.emit(Released(self.character, self.target, rule="turn.grab"))


def _require_grab(holder: Runner, held: Runner) -> None:
    if held.id not in holder.holding:
        raise Moot(f"{holder.name} has not grabbed {held.name}.", "turn.grab")
