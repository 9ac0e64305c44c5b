"""`loot.damnation`: a banished character is held out of time, and a timer brings them back."""

from domain.campaign import Held
from domain.campaign.time.timers import TimerArmed, TimerStarted
from domain.core import GM_ONLY, CharacterEvent, Moot, Refusal, Weight
from domain.fights import LeaveFight
from ..engine import Active, Situation, check_bonus, checking, profile, roll_d20
from ..state import GameTable, Person
from .use import Use

_RULE = "loot.damnation"


class Damned(CharacterEvent, tag="damned"):
    """A character was banished to hell for some `weeks`, or for none if they resisted."""

    weeks: int

    weight = Weight.OUTCOME
    says = "{character} {weeks:is banished to hell for {weeks:count week}|resists damnation}"


def _int_roll(table: GameTable, person: Person, purpose: str) -> int:
    situation = checking(table, person, "int")
    return roll_d20(table, situation, purpose, check_bonus(situation, "int"), _RULE).total


class Damn(Use, frozen=True, tag="damn"):
    """An int contest with the user. A target who loses it is out of play for 1d6 weeks."""

    def __post_init__(self) -> None:
        if self.at != "used" or self.to != "bearer":
            raise ValueError("`damn` runs only at `used`, and takes no `to`")

    def validate(self, table: GameTable, situation: Situation) -> None:
        target, user = situation.person, situation.other
        if user is None or user.person is target:
            raise Refusal("Name the `target` to banish.", _RULE)
        if target.id not in table.campaign.present:
            raise Moot(f"{target.name} is already out of play.", _RULE)
        if any(held[:2] == ("condition", "blind") for held in profile(table.campaign, user.person).held):
            table.forbid(f"{user.person.name} is blind, and the target must be in sight.", _RULE)
        table.expect("duration", "1d6")

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        if situation.other is None:
            return
        target, user = situation.person, situation.other.person
        won = _int_roll(table, user, "contest") > _int_roll(table, target, "resist")
        weeks = table.roll("duration", user.id, "1d6", rule=_RULE).total if won else 0
        table.emit(Damned(target.id, weeks, rule=_RULE))
        if not won:
            return
        if table.campaign.fight_of(target.id):
            LeaveFight(character=target.id).decide(table)
        table.emit(Held(target.id, rule=_RULE))
        timer, name = f"damnation-{target.id}"[:80], "Return from hell"
        table.emit(TimerStarted(timer, name, 7 * weeks, table.sender, character=target.id, rule=_RULE))
        table.emit(TimerArmed(timer, name, {"character": target.id, "type": "resume"}, rule=_RULE), GM_ONLY)
        table.remind("Name the home or base where they will reappear", target.id, rule=_RULE)
