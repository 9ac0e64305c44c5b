"""Play by post: an attack on another player's character waits for their answer.

The command is stored unpaid, with its random parts rolled, and is decided afresh at the last answer.
"""

from collections.abc import Sequence
from typing import Annotated

from msgspec import json
from msgspec.structs import replace

from domain.core import CharacterId, Command, Moot, Names, Refusal, Weight, among, spoken
from domain.core.bases import CharacterEvent, OwnCommand, SheetEvent
from domain.core.trial import would_be_accepted
from ..engine import Arm, Blow, Ids, flagged
from ..health import whole_parts
from ..state import AwaitedRoll, Declaration, Game, GameTable, Person
from .actions import ATTACK_DICE
from .defences import DEFENCES
from .reactions import require_arm
from .targeting import random_part

_RULE = "attack.procedure"


class AttackDeclared(CharacterEvent, tag="attack-declared"):
    """An attack waits for those `asked`. It has a roll for each of the `targets` and `parts`."""

    weapon: str
    targets: tuple[CharacterId, ...]
    parts: tuple[str | None, ...]
    asked: tuple[CharacterId, ...]

    weight = Weight.NOTABLE

    def apply(self, campaign: Game) -> None:
        aims = zip(self.targets, self.parts, strict=True)
        rolls = tuple(AwaitedRoll(target, part, target not in self.asked) for target, part in aims)
        campaign.declared[self.character] = Declaration("", rolls)

    @property
    def awaited(self) -> tuple[str, ...]:
        return self.asked

    def text(self, name: Names) -> str:
        aims = (
            f"{name(t)}'s {spoken(part)}" if part else name(t)
            for t, part in zip(self.targets, self.parts, strict=True)
        )
        return (
            f"{name(self.character)} goes for {' and '.join(aims)} ({name.of(self.weapon)}), "
            f"and waits for {' and '.join(map(name, self.asked))} to answer"
        )


class AttackKept(SheetEvent, tag="attack-kept"):
    """The `command` of a waiting attack, as JSON."""

    command: str

    weight = Weight.ROUTINE
    says = "{character}'s attack is kept for later"

    def apply(self, campaign: Game) -> None:
        campaign.declared[self.character] = replace(campaign.declared[self.character], command=self.command)


class AttackAnswered(SheetEvent, tag="attack-answered"):
    """A target chose a defence for each roll, and a counter. Standing reactions cover what is left out."""

    attacker: CharacterId
    defences: tuple[str, ...] = ()
    counter: str | None = None

    says = "{character} answers {attacker}'s attack"

    def apply(self, campaign: Game) -> None:
        declared, defences = campaign.declared[self.attacker], iter(self.defences)
        rolls = tuple(
            AwaitedRoll(roll.target, roll.part, True, next(defences, None), self.counter)
            if roll.target == self.character
            else roll
            for roll in declared.rolls
        )
        campaign.declared[self.attacker] = replace(declared, rolls=rolls)


class WaitEnded(CharacterEvent, tag="wait-ended"):
    """A waiting attack goes ahead, or has `lapsed` at no cost."""

    lapsed: bool = False

    says = "{character}'s attack {lapsed:lapses|goes ahead}"

    def apply(self, campaign: Game) -> None:
        del campaign.declared[self.character]


def _is_asked(table: GameTable, blow: Blow) -> bool:
    chosen = blow.defence is not None or blow.automatic or blow.at_cover
    return not (
        chosen or blow.defender.person.player in (None, table.sender) or flagged(blow.defender, "helpless")
    )


def _asked(table: GameTable, blows: Sequence[Blow]) -> tuple[str, ...]:
    if (played := table.hindsight) and played.seconds is not None:
        # A corrected attack waits for the same people as before, as the answer's entry holds its dice.
        return tuple(id for id in played.awaited if any(blow.defender.person.id == id for blow in blows))
    if not table.campaign.options.wait_for_defence or table.command.force or table.audience is not None:
        return ()
    return tuple(dict.fromkeys(blow.defender.person.id for blow in blows if _is_asked(table, blow)))


def waits(table: GameTable, blows: Sequence[Blow]) -> bool:
    """Call after the last refusal and before paying. If it is true, the command has done its work for now."""
    person = blows[0].attacker.person
    if declared := table.campaign.declared.get(person.id):
        table.emit(WaitEnded(person.id, bool(declared.awaited), rule=_RULE))
        if not declared.awaited:
            _take_answers(table, blows, declared)
            return False
    command = table.command
    if not (asked := _asked(table, blows)):
        return False
    if set(command.dice) - {"part"}:
        raise Refusal("This attack waits for an answer, and is rolled after it. Leave `dice` out.", _RULE)
    targets = tuple(blow.defender.person.id for blow in blows)
    parts = tuple(None if blow.partless else blow.part or random_part(table, blow) for blow in blows)
    table.emit(AttackDeclared(person.id, blows[0].weapon, targets, parts, asked, rule=_RULE))
    kept = json.encode(replace(command, dice={}, note=None), order="sorted").decode()
    table.emit(AttackKept(person.id, kept, rule=_RULE))
    return True


def _take_answers(table: GameTable, blows: Sequence[Blow], declared: Declaration) -> None:
    for blow, roll in zip(blows, declared.rolls, strict=False):
        blow.defence, blow.counter = roll.defence or blow.defence, roll.counter or blow.counter
        if blow.part is None and roll.part in whole_parts(table.campaign, blow.defender.person):
            blow.part = roll.part
            blow.tag("random-part")


def lapse_attacks(table: GameTable, person: Person) -> None:
    if person.id in table.campaign.declared:
        table.emit(WaitEnded(person.id, lapsed=True, rule=_RULE))


class AnswerAttack(OwnCommand, tag="answer-attack"):
    """Answer a waiting attack with a defence for each roll. Standing reactions cover what is left out."""

    attacker: CharacterId | None = None
    defences: Annotated[Ids, among("own-defence", repeats=True)] = ()
    counter: Arm | None = None

    gm_fields = ("dice",)  # Most of the dice rolled here are the attacker's.
    purposes = ATTACK_DICE

    def decide(self, table: GameTable) -> None:
        campaign = table.campaign
        attacker = self._attacker(campaign)
        rolls = sum(roll.target == self.character for roll in campaign.declared[attacker].rolls)
        if len(self.defences) > rolls:
            raise Refusal(f"Give at most one defence for each attack roll: {rolls} here.", _RULE).at(
                "defences"
            )
        for id in self.defences:
            DEFENCES.get(campaign, id)
        require_arm(campaign, self.counter or "none")
        table.emit(AttackAnswered(self.character, attacker, self.defences, self.counter, rule=_RULE))
        if not (declared := campaign.declared[attacker]).awaited:
            command = json.decode(declared.command, type=table.ruleset.vocabulary.any_command)
            if would_be_accepted(table.ruleset, campaign, command):
                table.command = command
                command.decide(table)
                table.command = self
            lapse_attacks(table, campaign.characters[attacker])

    def _attacker(self, campaign: Game) -> str:
        waiting = [id for id, declared in campaign.declared.items() if self.character in declared.awaited]
        found = [id for id in waiting if self.attacker in (None, id)]
        if len(found) > 1:
            raise Refusal(f"Several attacks wait. Name the `attacker`: {', '.join(found)}.", _RULE)
        if not found:
            raise Moot(f"No such attack waits for {campaign.characters[self.character].name}.", _RULE)
        return found[0]


class WithdrawAttack(Command, tag="withdraw-attack"):
    """Call off a waiting attack, at no cost."""

    attacker: CharacterId

    def decide(self, table: GameTable) -> None:
        person = table.campaign.characters[self.attacker]
        if person.id not in table.campaign.declared:
            raise Moot(f"{person.name} has no attack that waits.", _RULE)
        lapse_attacks(table, person)
