"""Checks, first aid, and actions that the GM resolves."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.campaign import require_living, require_present
from domain.core import CharacterId, Levels, Modifiers, Moot, Prose, among, spoken
from ..events import Acted, BleedingStopped, CheckFailed
from ..rules import Action, OwnAction, economy, levels_if, roll_stat, use_arms
from ..state import GameTable, Mancer
from ..terms import SPACE, Arms, Dc, Feet, Light, PartId, Stat

STABILISE_DC = 15


class Check(OwnAction, tag="check"):
    """Roll d20 + a stat against a DC. Light matters only to a check that has a `kind`."""

    stat: Stat
    dc: Dc
    kind: Literal["perception", "navigation", "investigation"] | None = None
    light: Light = "bright"
    arms: Arms = "none"
    important: Annotated[bool, Meta(description="In a fight it takes the main action.")] = False
    modifiers: Modifiers = ()
    advantage: Levels = 0

    purposes = {"check": 20}

    def play(self, table: GameTable, mancer: Mancer) -> None:
        if self.important or self.prepared or self.caused_by:
            self.take(table, mancer, "main")
        else:
            require_present(table, mancer)
            economy.require_conscious(table, mancer)
        levels = use_arms(table, mancer, self.arms)
        if self.kind and self.light == "dark":
            table.emit(CheckFailed(mancer.id, "check", "darkness", rule="mod.dark"))
            return
        dim = self.kind is not None and self.light == "dim"
        levels += levels_if((dim, "dim light", -1), (True, "given", self.advantage))
        roll_stat(table, mancer, "check", self.stat, self.modifiers, levels, dc=self.dc, rule="conv.check")


class Stabilise(Action, tag="stabilise"):
    """Try to stop a wound bleeding, as a main action: by default the healer's own, and the oldest."""

    healer: CharacterId
    target: CharacterId | None = None
    part: Annotated[PartId, among("bleeding-part")] | None = None
    distance: Feet = SPACE
    arms: Arms = "none"
    modifiers: Modifiers = ()
    advantage: Levels = 0

    purposes = {"check": 20}

    def decide(self, table: GameTable) -> None:
        rule = "recover.stabilize"
        medic = table.campaign.characters[self.healer]
        patient = table.campaign.characters[self.target or self.healer]
        require_living(table, patient, rule)
        if not patient.bleeding or self.part not in (None, *patient.bleeding):
            where = f" from the {spoken(self.part)}" if self.part else ""
            raise Moot(f"{patient.name} is not bleeding{where}.", rule)
        self.take(table, medic, "main")
        if self.distance > SPACE:
            table.forbid(f"{patient.name} must be within {SPACE} feet.", rule)
        levels = use_arms(table, medic, self.arms) + levels_if((True, "given", self.advantage))
        if roll_stat(
            table, medic, "check", "int", self.modifiers, levels, dc=STABILISE_DC, rule=rule
        ).success:
            table.emit(BleedingStopped(patient.id, self.part or patient.bleeding[0], rule=rule))


class Act(OwnAction, tag="act"):
    """Spend an action on tech, a consumable or talk. The GM resolves it."""

    action: Prose
    cost: Literal["main", "bonus", "full", "reaction"] = "main"

    def play(self, table: GameTable, mancer: Mancer) -> None:
        if self.cost != "reaction":
            self.take(table, mancer, *economy.COSTS[self.cost])
        elif self.prepared:
            self.take(table, mancer)
        else:
            economy.require_reaction(table, mancer)
            economy.spend_reaction(table, mancer, "act")
        table.emit(Acted(mancer.id, self.action, rule="turn.actions"))
