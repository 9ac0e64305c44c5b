"""What a character does with their turn."""

from domain.core import CharacterEvent, CharacterId, Event, Names, Weight, listed, plural
from domain.kit import CharacterChange, SheetChange
from domain.kit.hit_points import events
from ..state import Mancer, Stance, Turn
from ..terms import Cost, StanceId

STANCE_NAMES: dict[StanceId, str] = {
    "evasive-mode": "in Evasive Mode",
    "defensive-mode": "in Defensive Mode",
    "defend": "defending",
    "aim": "aiming",
    "overwatch": "on overwatch",
    "prepare": "prepared",
}
COST_NAMES: dict[Cost, str] = {"main": "main action", "bonus": "bonus action", "reaction": "reaction"}


class TurnsPassed(Event, tag="turns-passed"):
    """Turns were run for everyone outside a fight. The clock did not move."""

    turns: int

    weight = Weight.ROUTINE

    def ran(self) -> int:
        return self.turns

    def text(self, name: Names) -> str:
        return f"Outside any fight, {plural(self.turns, 'turn')} {'passes' if self.turns == 1 else 'pass'}"


class ActionSpent(CharacterChange, tag="action-spent"):
    """A character in a fight paid for an action."""

    action: str
    costs: tuple[Cost, ...]

    weight = Weight.ROUTINE

    def change(self, mancer: Mancer) -> None:
        mancer.turn.spent += [cost for cost in self.costs if cost not in mancer.turn.spent]

    def text(self, name: Names) -> str:
        costs = listed([COST_NAMES[cost] for cost in self.costs])
        return f"{name(self.character)} spends the {costs} ({name.of(self.action)})"


class TurnRefreshed(CharacterChange, tag="turn-refreshed"):
    """A character has their actions and movement back, less the feet that they owe while the fight lasts."""

    fight_over: bool = False

    weight = Weight.ROUTINE
    says = "{character} regains their actions"

    def change(self, mancer: Mancer) -> None:
        mancer.turn, mancer.feet_owed = Turn(borrowed=0 if self.fight_over else mancer.feet_owed), 0


class TurnLost(CharacterChange, tag="turn-lost"):
    """A character can neither move nor act in this turn."""

    cause: str

    weight = Weight.NOTABLE
    says = "{character} loses the turn ({cause:spoken})"

    def change(self, mancer: Mancer) -> None:
        mancer.turn.lost = True


class Acted(events.Acted):
    """A character did something that the GM resolves: used tech or a consumable, or talked."""


class Evaded(CharacterEvent, tag="evaded"):
    """A character reacted with Evade, against the next attack."""

    says = "{character} tries to evade"


class Moved(CharacterEvent, tag="moved"):
    """A character moved."""

    feet: int

    says = "{character} moves {feet} feet"


class MovementSpent(SheetChange, tag="movement-spent"):
    """A character in a fight used feet of this turn's speed, or of the next turn's."""

    feet: int
    next_turn: bool = False

    weight = Weight.ROUTINE
    says = "{character} uses {feet} feet of {next_turn:the next turn's|this turn's} speed"

    def change(self, mancer: Mancer) -> None:
        if self.next_turn:
            mancer.feet_owed += self.feet
        else:
            mancer.turn.feet += self.feet


class Dashed(CharacterChange, tag="dashed"):
    """A character's speed is doubled for this turn."""

    says = "{character} dashes"

    def change(self, mancer: Mancer) -> None:
        mancer.turn.dashed = True


class StanceEvent(CharacterChange):
    stance: StanceId

    @property
    def state(self) -> str:
        return STANCE_NAMES[self.stance]


class StanceTaken(StanceEvent, tag="stance-taken"):
    """A character entered a mode, defended, aimed at `target`, watched with `weapon` or prepared `action`."""

    target: CharacterId | None = None
    weapon: str | None = None
    action: str | None = None

    says = (
        "{character} is {state}"
        "{target: at {target}|}{weapon: with the {weapon:spoken}|}{action: to {action:spoken}|}"
    )

    def change(self, mancer: Mancer) -> None:
        mancer.stances[self.stance] = Stance(target=self.target, weapon=self.weapon, action=self.action)


class StanceEnded(StanceEvent, tag="stance-ended"):
    """A mode, Defend, an aim, overwatch or a prepared action ended."""

    says = "{character} is no longer {state}"

    def change(self, mancer: Mancer) -> None:
        mancer.stances.pop(self.stance, None)


class AimFollowed(CharacterChange, tag="aim-followed"):
    """The target of an aim moved, though not yet far enough to spoil it."""

    target: CharacterId
    feet: int

    weight = Weight.ROUTINE
    says = "{character}'s aim follows {target} for {feet} feet"

    def change(self, mancer: Mancer) -> None:
        if aim := mancer.stances.get("aim"):
            aim.target_moved += self.feet


class Triggered(CharacterChange, tag="triggered"):
    """Overwatch, an opportunity attack or a prepared action was set off."""

    action: str
    caused_by: CharacterId | None = None

    says = "{character} reacts{caused_by: to {caused_by}|} ({action:spoken})"

    def change(self, mancer: Mancer) -> None:
        if self.action == "overwatch" and self.caused_by and (watch := mancer.stances.get("overwatch")):
            watch.attacked.append(self.caused_by)


class Contested(CharacterEvent, tag="contested"):
    """A character started a contest, and won or lost it."""

    target: CharacterId
    contest: str
    won: bool

    weight = Weight.OUTCOME
    says = "{character} {won:beats|fails to beat} {target} ({contest:spoken})"


class ShotsLanded(CharacterEvent, tag="shots-landed"):
    """A minigun's hit put this many shots into a character."""

    shots: int

    says = "{character} is struck by {shots} of the shots"
