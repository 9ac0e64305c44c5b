"""What happens to a body: damage, injuries, bleeding and conditions."""

from typing import Literal, cast

from domain.core import CharacterEvent, CharacterId, Names, Peril, SheetEvent, Weight, spoken
from domain.fights import Excess, blows
from domain.kit import CharacterChange, SheetChange
from domain.kit.conditions import events as conditions
from ..state import Affliction, Condition, Game, Mancer
from ..terms import DamageType, Layer, PartId, Stage


class Damaged(blows.Damaged):
    """`amount` reached a part's health. What its shield and armor lost is in `layer-changed`."""

    part: PartId = "torso"
    damage_type: DamageType = "physical"

    says = "{character} takes {amount} {damage_type} damage to the {part:spoken}"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].parts[self.part].health.now -= self.amount


class ExcessDiscarded(Excess, tag="excess-discarded"):
    """This much of the damage just before went past 0 health, and does not count."""

    part: PartId

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].parts[self.part].health.now += self.amount


class Healed(blows.Healed):
    """A part regained `amount` of health."""

    part: PartId = "torso"

    shows_numbers = True
    says = "{character}'s {part:spoken} regains {amount} health"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].parts[self.part].health.now += self.amount


class LayerChanged(SheetChange, tag="layer-changed"):
    """A part's shield, armor or health moved by `amount`, other than by a wound or by healing."""

    part: PartId
    layer: Layer
    amount: int

    def change(self, mancer: Mancer) -> None:
        mancer.parts[self.part][self.layer].now += self.amount

    def text(self, name: Names) -> str:
        if self.rule == "part.stage":
            return f"{name(self.character)}'s {spoken(self.part)} starts afresh with {self.amount} health"
        verb = "gains" if self.amount > 0 else "loses"
        return f"{name(self.character)}'s {spoken(self.part)} {verb} {abs(self.amount)} {self.layer}"


class MaximumChanged(SheetChange, tag="maximum-changed"):
    """The most shield, armor or health that a part can have moved by `amount`."""

    part: PartId
    layer: Layer
    amount: int
    radiation: bool = False

    weight = Weight.NOTABLE
    says = (
        "{character}'s {part:spoken} {amount:sign gains|loses} {amount:size} maximum {layer}"
        "{radiation: (radiation)|}"
    )

    def change(self, mancer: Mancer) -> None:
        part = mancer.parts[self.part]
        part[self.layer].max += self.amount
        if self.radiation:
            part.radiation -= self.amount


class DamageBlocked(SheetEvent, tag="damage-blocked"):
    """Defend or Defensive Mode stopped `amount` of the damage to a part."""

    part: PartId
    amount: int

    says = "{character} blocks {amount} damage to the {part:spoken}"


class Injured(blows.Injured):
    """A part reached the stage in `injury`: `injured`, `critical` or `lost`."""

    part: PartId = "torso"

    alarm = "injury"
    says = "{character}'s {part:spoken} is {injury:spoken}"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].parts[self.part].stage = cast(Stage, self.injury)


class PartMended(CharacterChange, tag="part-mended"):
    """A part went back to an earlier stage."""

    part: PartId
    stage: Stage
    by: Literal["doctor", "cybernetic", "bioengineered", "gm"]

    weight = Weight.OUTCOME

    def text(self, name: Names) -> str:
        how = {"doctor": "a doctor", "gm": "the GM's word"}.get(self.by, f"a {self.by} replacement")
        return f"{name(self.character)}'s {spoken(self.part)} is {self.stage} again, by {how}"

    def change(self, mancer: Mancer) -> None:
        mancer.parts[self.part].stage = self.stage


class BleedingStarted(CharacterChange, tag="bleeding-started"):
    """A lost or critical part began to bleed."""

    part: PartId

    weight = Weight.NOTABLE
    says = "{character} bleeds from the {part:spoken}"

    def change(self, mancer: Mancer) -> None:
        mancer.bleeding.append(self.part)


class BleedingStopped(CharacterChange, tag="bleeding-stopped"):
    """A wound stopped bleeding."""

    part: PartId

    weight = Weight.OUTCOME
    says = "{character} no longer bleeds from the {part:spoken}"

    def change(self, mancer: Mancer) -> None:
        mancer.bleeding = [part for part in mancer.bleeding if part != self.part]


class ConditionGained(conditions.ConditionGained):
    """A character came under a condition, for `turns` if it counts them. It replaces one of its kind."""

    turns: int | None = None
    holder: CharacterId | None = None

    def apply_own(self, mancer: Mancer) -> None:
        mancer.conditions[self.condition] = Condition(self.turns, holder=self.holder)

    def text(self, name: Names) -> str:
        if self.condition == "stunned-round":
            return f"{name(self.character)} is stunned for the rest of the round"
        return super().text(name) + (f" by {name(self.holder)}" if self.holder else "")

    def peril(self, campaign: Game) -> Peril | None:
        if self.condition != "unconscious":
            return None
        mancer = campaign.characters[self.character]
        causes = ["bleeding"] * bool(mancer.bleeding) + [
            id for id in ("poisoned", "ignited") if mancer.has(id)
        ]
        return Peril(mancer.id, "fall unconscious" + (f" while {' and '.join(causes)}" if causes else ""))


class AfflictionSet(CharacterChange, tag="affliction-set"):
    """What the condition just gained, `poisoned` or `ignited`, does each turn."""

    condition: str
    affliction: Affliction

    veils = False

    def change(self, mancer: Mancer) -> None:
        if condition := mancer.conditions.get(self.condition):
            condition.affliction = self.affliction

    def text(self, name: Names) -> str:
        harm = f"{self.affliction.damage} damage a turn to the {spoken(self.affliction.part)}"
        return f"{name(self.character)} will take {harm} while {name.of(self.condition)}"


class RateFaced(CharacterEvent, tag="rate-faced"):
    """The DC of the check that follows, where it is a secret of whoever caused it."""

    rate: int

    says = "{character} checks ADPT against a rate of {rate}"


class EffectChecked(CharacterEvent, tag="effect-checked"):
    """How a check against a secret rate came out."""

    damage_type: DamageType
    success: bool

    weight = Weight.NOTABLE
    says = "{character} {success:resists|fails to resist} {damage_type}"


class ConditionTicked(SheetChange, tag="condition-ticked"):
    """Another of a condition's turns started."""

    condition: str
    turns: int = 1

    weight = Weight.ROUTINE
    says = "{character} is {condition:spoken} for this turn"

    def change(self, mancer: Mancer) -> None:
        if condition := mancer.conditions.get(self.condition):
            condition.done += self.turns


class ConditionEnded(conditions.ConditionEnded):
    """A condition ended."""

    def apply_own(self, mancer: Mancer) -> None:
        mancer.conditions.pop(self.condition, None)

    def text(self, name: Names) -> str:
        if self.condition == "stunned-round":
            return f"{name(self.character)} is no longer stunned for the round"
        return super().text(name)
