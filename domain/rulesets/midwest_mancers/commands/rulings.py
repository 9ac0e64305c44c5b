"""The GM's word: hazards, conditions, traits, modifiers, and turns outside a fight."""

from typing import Annotated, cast

from msgspec import Meta, Struct
from msgspec.structs import asdict

from domain.campaign import Safely, Step, danger_within, give_notice, too_dangerous
from domain.core import Command, Look, Modifiers, Moot, Present, Refusal, among, spoken
from domain.core.bases import CharacterCommand, Override
from domain.core.fields import CharacterId, Levels
from domain.fights import HpRuling
from domain.kit import age
from domain.kit.conditions import giving
from ..events import ConditionTicked
from ..events.sheet import MachineSet, ModifiersUsed, RollModified, TraitsSet
from ..events.turns import TurnLost, TurnsPassed
from ..kit import Traits
from ..rules import UPKEEP_DICE, conditions, pass_turns, suffer
from ..rules.layers import Harm
from ..state import Affliction, Game, GameTable, Mancer, Turn
from ..terms import (
    BEARERS,
    ROUND,
    Bearer,
    ConditionId,
    D20Purpose,
    DamageType,
    Dc,
    PartId,
    Points,
    Rank,
    Turns,
)


def _living(table: GameTable, id: str) -> Mancer:
    mancer = table.campaign.characters[id]
    if not mancer.alive:
        raise Refusal(f"{mancer.name} is dead.")
    return mancer


class Damage(HpRuling, tag="damage", kw_only=True):
    """Deal damage from a hazard, through a part's layers or straight to health. Nothing doubles it."""

    part: Annotated[PartId, among("own-part")] = "torso"
    damage_type: DamageType = "physical"
    rank: Rank = 1
    rate: Dc = 10
    poison_turns: Turns = 3
    to_health: bool = False

    purposes = {"effect": 20}

    def rule_on(self, table: GameTable, mancer: Mancer, /) -> None:
        if mancer.parts[self.part].lost:
            raise Moot(f"{mancer.name} has lost the {spoken(self.part)}.", "damage.direct")
        harm = Harm(self.amount, self.damage_type, self.rank, self.rate, self.poison_turns, self.to_health)
        suffer(table, mancer, {self.part: self.amount}, harm, "damage.direct")


class Ailment(Struct, frozen=True):
    """A condition's details. `damage` is what being poisoned or ignited deals each turn."""

    turns: Turns | None = None
    damage: Points | None = None
    part: PartId = "torso"
    rank: Rank = 1
    rate: Dc = 10


def afflict(
    table: GameTable, mancer: Mancer, condition: ConditionId, ailment: Ailment, holder: str | None = None
) -> None:
    if ailment.turns and condition not in conditions.TURNS:
        raise Refusal(f"`{condition}` does not count turns. Leave `turns` out.", condition)
    affliction = None
    if condition in ("poisoned", "ignited"):
        if ailment.damage is None:
            raise Refusal(f"Give the `damage` that being {condition} deals each turn.", condition)
        affliction = Affliction(ailment.part, ailment.damage, ailment.rank, ailment.rate)
    elif ailment.damage is not None:
        raise Refusal(f"`{condition}` deals no damage. Leave `damage` out.", condition)
    conditions.gain(
        table, mancer, condition, "condition.set", turns=ailment.turns, affliction=affliction, holder=holder
    )


class AddCondition(giving.AddCondition, kw_only=True):
    """Set a condition. Poisoned and ignited need the `damage` of each turn, and grappled a `holder`."""

    turns: Turns | None = None
    damage: Points | None = None
    part: PartId = "torso"
    rank: Rank = 1
    rate: Dc = 10
    holder: CharacterId | None = None

    own_lengths = ("turns",)

    def add_own(self, table: GameTable, mancer: Mancer, /) -> None:
        if self.holder and (self.condition != "grappled" or _living(table, self.holder) is mancer):
            raise Refusal("`holder` is the other character in a grapple. Leave it out.", "grappled")
        ailment = Ailment(self.turns, self.damage, self.part, self.rank, self.rate)
        afflict(table, mancer, cast(ConditionId, self.condition), ailment, self.holder)
        fight = table.campaign.fight_of(mancer.id)
        # Starting a fight starts its first turn, before the GM can say who was caught unawares.
        untouched = fight and fight.round == 1 and fight.has_turn(mancer.id) and mancer.turn == Turn()
        if self.condition == "surprised" and untouched:
            table.emit(ConditionTicked(mancer.id, "surprised", rule="condition.surprise"))
            table.emit(TurnLost(mancer.id, "surprised", rule="condition.surprise"))


class RemoveCondition(giving.RemoveCondition):
    """Clear a condition."""

    def remove_own(self, table: GameTable, mancer: Mancer, /) -> None:
        if not mancer.has(self.condition):
            raise Moot(f"{mancer.name} does not have the condition `{self.condition}`.", "condition.set")
        conditions.end(table, mancer, self.condition, "condition.set")


def set_traits(table: GameTable, mancer: Mancer, traits: dict[Bearer, Traits], machine: bool | None) -> None:
    for bearer, given in sorted(traits.items()):
        if given != mancer.traits_of(bearer):
            table.emit(TraitsSet(mancer.id, bearer, given, rule="layer.traits"))
    if machine is not None and machine != mancer.machine:
        table.emit(MachineSet(mancer.id, machine, rule="machine"))


class SetTraits(Override, tag="set-traits"):
    """Replace the traits of a character's shield, armor or body, or say whether they are a machine."""

    traits: dict[Bearer, Traits] = {}
    machine: bool | None = None

    subject = ("character",)

    @classmethod
    def present(cls, look: Look[Game]) -> Present:
        mancer = look.campaign.characters[look.character]
        return Present(
            {"traits": {bearer: mancer.traits_of(bearer) for bearer in BEARERS}, "machine": mancer.machine},
            by_key=("traits",),
            blanks={"traits": dict.fromkeys(BEARERS, Traits())},
        )

    def play(self, table: GameTable, mancer: Mancer) -> None:
        if not self.traits and self.machine is None:
            raise Refusal("Give `traits`, `machine`, or both.")
        table.conceal_command(mancer.numbers_seen_by)
        set_traits(table, mancer, self.traits, self.machine)


class ModifyRoll(CharacterCommand, tag="modify-roll"):
    """Add modifiers and advantage to a character's next d20 roll of a purpose. Giving none withdraws them."""

    purpose: D20Purpose
    modifiers: Modifiers = ()
    advantage: Levels = 0

    subject = ("character", "purpose")

    @classmethod
    def present(cls, look: Look[Game]) -> Present:
        sway = look.campaign.characters[look.character].sways.get(look.subject["purpose"])
        return Present(asdict(sway) if sway else {}, whole=True)

    def decide(self, table: GameTable) -> None:
        mancer = _living(table, self.character)
        table.conceal_command(mancer.numbers_seen_by)
        if self.modifiers or self.advantage:
            table.emit(RollModified(mancer.id, self.purpose, self.modifiers, self.advantage, rule="modifier"))
        elif self.purpose in mancer.sways:
            table.emit(ModifiersUsed(mancer.id, self.purpose, rule="modifier"))


class AdvanceTurns(Command, tag="advance-turns"):
    """Run turns for everyone outside a fight: bleeding, poison, fire, waking, and conditions running out."""

    turns: Annotated[int, Meta(ge=1, le=1_000)] = 1
    safely: Safely = False

    purposes = UPKEEP_DICE

    def decide(self, table: GameTable) -> None:
        danger = danger_within(table, self.turns, _passing) if self.safely else None
        if danger and not danger.after:
            raise too_dangerous(table, danger.notices, "within a turn")
        turns = danger.after if danger else (table.hindsight and table.hindsight.ran) or self.turns
        _passing(turns)(table)
        table.emit(TurnsPassed(turns))
        if danger:
            give_notice(table, danger.notices)


def _passing(turns: int) -> Step:
    def step(table: GameTable) -> None:
        campaign = table.campaign
        pass_turns(table, [campaign.characters[id] for id in campaign.present], turns)
        for id in [id for id in campaign.present if not campaign.fight_of(id)]:
            age(table, campaign.characters[id], turns * ROUND)

    return step
