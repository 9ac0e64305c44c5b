"""A turn holds one move and one action."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.campaign import require_present
from domain.campaign.time import clock
from domain.core import CharacterEvent, Levels, Modifier, Modifiers, OwnCommand, Refusal, Weight
from domain.core.state import Campaign
from domain.fights import require_turn, with_advantage
from domain.kit import Bonus, CharacterChange
from .state import SECONDS_A_ROUND, Adventurer, Game, GameTable


class ActionSpent(CharacterChange, tag="action-spent"):
    """A character used this turn's action, or one of the attacks that it holds with `weapon`."""

    weapon: str | None = None

    weight = Weight.ROUTINE
    says = "{character} uses {weapon:an attack|the action} of this turn"

    def change(self, character: Adventurer) -> None:
        character.acted = True
        if self.weapon:
            made = character.attacks_made if character.attacking_with == self.weapon else 0
            character.attacking_with, character.attacks_made = self.weapon, made + 1


class Moved(CharacterEvent, tag="moved"):
    """A character moved. In a fight, that is the turn's one move."""

    feet: int | None = None

    says = "{character} moves{feet: {feet} ft|}"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].moved = campaign.fight_of(self.character) is not None


class TurnRefreshed(CharacterChange, tag="turn-refreshed"):
    """A character has their move and their action again."""

    weight = Weight.ROUTINE
    says = "{character} can move and act again"

    def change(self, character: Adventurer) -> None:
        character.acted = character.moved = False
        character.attacking_with, character.attacks_made = None, 0


def refresh(table: GameTable, character: Adventurer) -> None:
    if character.acted or character.moved:
        table.emit(TurnRefreshed(character.id, rule="base.turn"))


def bar_to_acting(campaign: Game, character: Adventurer) -> Refusal | None:
    if character.unconscious(campaign):
        rule = "dying" if character.health(campaign) == "dying" else "base.nonlethal-tally"
        return Refusal(f"{character.name} is unconscious.", rule)
    if character.acted:
        return Refusal(f"{character.name} has used this turn's action.", "base.turn")
    if character.moved and character.health(campaign) == "disabled":
        return Refusal(f"{character.name} is disabled, and cannot both move and act.", "disabled")
    return None


def bar_to_attacking(campaign: Game, character: Adventurer, weapon: str) -> Refusal | None:
    if character.attacking_with != weapon or character.unconscious(campaign):
        return bar_to_acting(campaign, character)
    if character.health(campaign) == "disabled":
        return Refusal(f"{character.name} is disabled, and makes one attack at most.", "disabled")
    if character.attacks_made >= len(character.weapons[weapon].attacks):
        return Refusal(f"{character.name} is out of attacks for this turn.", "attack.allowed")
    return None


def bar_to_moving(campaign: Game, character: Adventurer) -> Refusal | None:
    if character.unconscious(campaign):
        return bar_to_acting(campaign, character)
    if character.acted and character.health(campaign) == "disabled":
        return Refusal(f"{character.name} is disabled, and cannot both move and act.", "disabled")
    return Refusal(f"{character.name} has moved this turn.", "base.turn") if character.moved else None


def require_free(table: GameTable, character: Adventurer, bar: Refusal | None) -> bool:
    """Forbid what is out of turn or barred. Says whether the character is in a fight."""
    fight = require_turn(table, character, "base.turn")
    if bar:
        table.forbid(bar.detail, bar.rule)
    return fight is not None


def spend_action(table: GameTable, character: Adventurer) -> None:
    if require_free(table, character, bar_to_acting(table.campaign, character)) and not character.acted:
        table.emit(ActionSpent(character.id, rule="base.turn"))


class Move(OwnCommand, tag="move"):
    """Record a move. The GM judges how far it can go."""

    feet: Annotated[int, Meta(ge=1, le=100_000)] | None = None

    def play(self, table: GameTable, character: Adventurer) -> None:
        require_free(table, character, bar_to_moving(table.campaign, character))
        table.emit(Moved(character.id, self.feet, rule="base.turn"))


class Check(OwnCommand, tag="check"):
    """Roll d20 against a DC, with a `bonus`, a `skill` from the sheet, or both. It costs no action."""

    dc: Bonus
    bonus: Bonus = 0
    skill: Literal["heal", "initiative"] | None = None
    modifiers: Modifiers = ()
    advantage: Levels = 0

    purposes = {"check": 20}

    def play(self, table: GameTable, character: Adventurer) -> None:
        require_present(table, character)
        skill = [Modifier(self.skill, character.number(table.campaign, self.skill))] if self.skill else []
        modifiers = [*skill, Modifier("bonus", self.bonus), *self.modifiers]
        table.conceal_command(character.numbers_seen_by)
        table.roll(
            "check", character.id, with_advantage(20, self.advantage), modifiers, dc=self.dc, rule="conv.ties"
        )


class AdvanceTime(clock.AdvanceTime):
    """Let time pass: for a length or some `rounds`, until the start of a day, or until a timer fires."""

    rounds: Annotated[int, Meta(ge=0, le=100_000, description="Rounds of 6 seconds.")] = 0

    def length(self, campaign: Campaign[Adventurer]) -> int:
        if not self.rounds:
            return super().length(campaign)
        units = (self.months, self.weeks, self.days, self.hours, self.minutes)
        if any((*units, self.until_day, self.until_date, self.until_timer)):
            raise Refusal("Give `rounds` alone, or leave it out.")
        return self.rounds * SECONDS_A_ROUND
