"""Events of pools, effects and Dying."""

from domain.core import CharacterEvent, Names, Peril, SheetEvent, Weight
from domain.fights import Excess, blows
from domain.kit import CharacterChange, SheetChange
from domain.kit.conditions import events as conditions
from ..state import Game, Held, Hero
from ..terms import EffectOn, Loss, Pool


class Damaged(blows.Damaged):
    """A character lost points from the pool named in `part`. What goes past 0 is `excess-discarded`."""

    part: Pool

    says = "{character} loses {amount} {part}"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].pools[self.part] -= self.amount


class ExcessDiscarded(Excess, tag="excess-discarded"):
    """This much of the loss just before went past 0, and does not count."""

    part: Pool

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].pools[self.part] += self.amount


class Healed(blows.Healed):
    """A character regained points in the pool named in `part`. Any excess is already left out."""

    part: Pool

    # What is regained stops at the maximum, which gives it away.
    shows_numbers = True
    says = "{character} regains {amount} {part}"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].pools[self.part] += self.amount


class PoolSpent(SheetChange, tag="pool-spent"):
    """A character paid points of a pool for extra dice."""

    pool: Pool
    amount: int

    says = "{character} spends {amount} {pool}"

    def change(self, hero: Hero) -> None:
        hero.pools[self.pool] -= self.amount


class PoolEmptied(SheetEvent, tag="pool-emptied"):
    """A pool reached 0."""

    pool: Pool

    weight = Weight.NOTABLE
    says = "{character}'s {pool} pool is empty"


class ConditionGained(conditions.ConditionGained):
    """A character gained a condition, or an effect in place of one with the same `x`. Its `loss` repeats."""

    x: str | None = None
    loss: tuple[Loss, ...] = ()

    def apply_own(self, hero: Hero) -> None:
        gained = EffectOn(self.condition, self.x)
        hero.effects = [held for held in hero.effects if held.named != gained]
        hero.effects.append(Held(self.condition, self.x, self.loss, waiting=bool(self.loss)))

    def text(self, name: Names) -> str:
        gains = f"{name(self.character)} gains the effect “{EffectOn(self.condition, self.x)}”"
        return super().text(name) if self.defined else gains

    def peril(self, campaign: Game) -> Peril | None:
        return Peril(self.character, "be knocked Out") if self.condition == "out" else None


class ConditionEnded(conditions.ConditionEnded):
    """An effect or a condition ended."""

    x: str | None = None

    def apply_own(self, hero: Hero) -> None:
        ended = EffectOn(self.condition, self.x)
        hero.effects = [held for held in hero.effects if held.named != ended]

    def text(self, name: Names) -> str:
        return f"{name(self.character)}'s “{EffectOn(self.condition, self.x)}” ends"


class DyingStarted(CharacterEvent, tag="dying-started"):
    """A character is at Wound 0."""

    weight = Weight.OUTCOME
    says = "{character} is Dying"

    def peril(self, campaign: Game) -> Peril:
        return Peril(self.character, "be Dying, at Wound 0")


class DyingEnded(CharacterChange, tag="dying-ended"):
    """A Dying character regained Wound, which clears their failed saves."""

    weight = Weight.OUTCOME
    says = "{character} is no longer Dying"

    def change(self, hero: Hero) -> None:
        hero.failed_saves, hero.stable = 0, False


class DeathSaveFailed(SheetChange, tag="death-save-failed"):
    """A Dying character failed saves, or was let off them if `count` is negative."""

    count: int = 1

    weight = Weight.NOTABLE
    says = "{character} {count:sign fails|is let off} {count:size dying save}"

    def change(self, hero: Hero) -> None:
        hero.failed_saves += self.count


class StabilityChanged(CharacterChange, tag="stability-changed"):
    """A Dying character became stable, or stopped being so."""

    stable: bool

    weight = Weight.OUTCOME
    says = "{character} is {stable:stable|no longer stable}"

    def change(self, hero: Hero) -> None:
        hero.stable = self.stable
