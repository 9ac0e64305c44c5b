"""New characters, and veterans who move in as they stand."""

from typing import Annotated

from msgspec import Meta, Struct

from domain.campaign import NewCharacter
from domain.core import Id, Refusal, among, spoken, unknown
from domain.kit import OldFeatures, OldThings, Purse, carry_over
from ..events import BleedingStarted, ConditionTicked, Injured, LayerChanged, MaximumChanged
from ..events.kit import AmmunitionChanged
from ..events.sheet import PartMaxima, SheetFilled
from ..kit import Traits, Wardrobe, Weapons
from ..rules import gain, stages_of
from ..state import GameTable, Mancer
from ..terms import (
    LAYERS,
    PARTS,
    VITALS,
    ArmorClass,
    Bearer,
    ConditionId,
    Feet,
    PartId,
    Points,
    Rank,
    Score,
    Stage,
    Stat,
)
from .equipment import give
from .rulings import Ailment, afflict, set_traits

RULE = "sheet.fields"


class NewMancer(NewCharacter):
    stats: dict[Stat, Score] = {}
    skills: Annotated[dict[Annotated[Id, among("skill", open=True)], Score], Meta(max_length=100)] = {}
    level: Rank = 1
    rank: Rank = 1
    speed: Feet = 30
    parts: dict[PartId, PartMaxima] = {}
    armor_class: ArmorClass = "none"
    traits: dict[Bearer, Traits] = {}
    machine: bool = False
    weapons: Weapons = {}
    gear: Wardrobe = {}

    def build(self, table: GameTable, character: Mancer) -> None:
        parts = {part: self.parts.get(part, PartMaxima()) for part in PARTS}
        scores = (self.stats, self.skills, self.level, self.rank, self.speed)
        table.emit(SheetFilled(character.id, *scores, parts, self.armor_class, rule=RULE))
        set_traits(table, character, self.traits, self.machine)
        give(table, character, self.weapons, self.gear)


class CreateCharacter(NewMancer, tag="create-character"):
    """Create a character from typed-in numbers. A part left out has 10 health, and no armor or shield."""


class Wound(Struct, frozen=True):
    """A part as it stands. A number left out is at its maximum; `radiation` is the maximum health lost."""

    stage: Stage = "healthy"
    health: Points | None = None
    armor: Points | None = None
    shield: Points | None = None
    radiation: Points = 0


class LastingAilment(Ailment, frozen=True):
    """A condition, with `done` of its turns behind it."""

    done: Points = 0


class MoveIn(NewMancer, tag="move-in"):
    """Enter a veteran as they stand. `bleeding` lists wounds, oldest first."""

    wounds: dict[PartId, Wound] = {}
    bleeding: Annotated[tuple[PartId, ...], Meta(max_length=len(PARTS))] = ()
    conditions: dict[ConditionId, LastingAilment] = {}
    ammunition: dict[Annotated[Id, among("given-weapon")], Points] = {}
    money_cents: Purse = 0
    features: OldFeatures = ()
    inventory: OldThings = {}

    who = "gm"

    def build(self, table: GameTable, character: Mancer) -> None:
        super().build(table, character)
        for part, wound in sorted(self.wounds.items()):
            _enter_wound(table, character, part, wound)
        for part in dict.fromkeys(self.bleeding):
            if character.parts[part].stage not in ("critical", "lost"):
                raise Refusal(f"Only a lost or critical part bleeds, and the {spoken(part)} is neither.")
            table.emit(BleedingStarted(character.id, part, rule="bleed.details"))
        for condition, ailment in sorted(self.conditions.items()):
            afflict(table, character, condition, ailment)
            if ailment.done >= (character.conditions[condition].turns or 1):
                raise Refusal(f"`done` must be less than the turns that `{condition}` lasts.", condition)
            if ailment.done:
                table.emit(ConditionTicked(character.id, condition, ailment.done, rule=condition))
        for weapon, rounds in sorted(self.ammunition.items()):
            if weapon not in character.weapons or (full := character.loaded(weapon)) is None:
                tracked = (id for id, held in character.weapons.items() if held.magazine)
                raise Refusal(unknown("weapon with a magazine called", weapon, tracked))
            if rounds != full:
                table.emit(AmmunitionChanged(character.id, weapon, rounds - full, rule=RULE))
        carry_over(table, character, self.features, self.inventory, self.money_cents)


def _enter_wound(table: GameTable, mancer: Mancer, id: PartId, wound: Wound) -> None:
    part = mancer.parts[id]
    if wound.stage not in stages_of(id) or (wound.stage == "lost" and id in VITALS):
        raise Refusal(f"A living character's {spoken(id)} cannot be {wound.stage}.", "part.critical")
    if wound.radiation >= part.health.max:
        raise Refusal(f"Radiation leaves the {spoken(id)} at least 1 maximum health.", "effect.radiation")
    if wound.radiation:
        table.emit(MaximumChanged(mancer.id, id, "health", -wound.radiation, True, rule="effect.radiation"))
    if wound.stage != "healthy":
        table.emit(Injured(mancer.id, wound.stage, id, rule="part.stage"))
    for layer in LAYERS:
        usual = 0 if layer == "health" and part.lost else part[layer].max
        points = usual if (given := getattr(wound, layer)) is None else given
        if points != part[layer].now:
            table.emit(LayerChanged(mancer.id, id, layer, points - part[layer].now, rule=RULE))
    if id == "torso" and wound.stage == "critical":
        gain(table, mancer, "prone", "torso")
        gain(table, mancer, "immobilized", "torso")
