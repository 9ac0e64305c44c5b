"""Events of turns, Actions and the reading of their rolls."""

from domain.core import CharacterEvent, CharacterId, Modifier, Names, SheetEvent, Weight
from domain.fights import blows
from domain.kit import CharacterChange, SheetChange
from ..state import Hero
from ..terms import Action


class Readied(SheetChange, tag="readied"):
    """A character's Action is theirs again. Defense lapses, Aim comes due, and their effects are old."""

    weight = Weight.ROUTINE
    says = "{character} has a new Action"

    def change(self, hero: Hero) -> None:
        hero.aimed, hero.action, hero.second_attack = hero.action == "aim", None, False
        for held in hero.effects:
            held.fresh = False


class StoodDown(CharacterChange, tag="stood-down"):
    """A character let go of Aim, Defense and any second attack."""

    weight = Weight.ROUTINE
    says = "{character} stands down"

    def change(self, hero: Hero) -> None:
        hero.aimed, hero.action, hero.second_attack = False, None, False


class RepeatsCameDue(SheetChange, tag="repeats-came-due"):
    """A Sequence began, so repeat damage from earlier hits lands on the character's next turn."""

    weight = Weight.ROUTINE
    says = "{character}'s repeat damage comes due"

    def change(self, hero: Hero) -> None:
        for held in hero.effects:
            held.waiting = False


class ActionTaken(CharacterChange, tag="action-taken"):
    """A character took an Action. A `double` Attack leaves a second attack to come."""

    action: Action
    double: bool = False

    def change(self, hero: Hero) -> None:
        hero.action, hero.second_attack = self.action, self.double

    def text(self, name: Names) -> str:
        return f"{name(self.character)} takes the {self.action.title()} Action"


class AttackedAgain(CharacterChange, tag="attacked-again"):
    """A berserk character began the second attack of their Action."""

    says = "{character} attacks again"

    def change(self, hero: Hero) -> None:
        hero.second_attack = False


class ActionCancelled(SheetChange, tag="action-cancelled"):
    """A Shot loss at Shot 0 cancelled a character's next Action."""

    weight = Weight.NOTABLE
    says = "{character} loses their next Action"

    def change(self, hero: Hero) -> None:
        hero.action_cancelled = True


class CancellationEnded(SheetChange, tag="cancellation-ended"):
    """The Action that a Shot loss cancelled has gone by."""

    says = "{character}'s lost Action has gone by"

    def change(self, hero: Hero) -> None:
        hero.action_cancelled = False


class BerserkChanged(CharacterChange, tag="berserk-changed"):
    """A character went berserk, or came out of it."""

    berserk: bool

    weight = Weight.NOTABLE
    says = "{character} {berserk:goes|is no longer} berserk"

    def change(self, hero: Hero) -> None:
        hero.berserk, hero.second_attack = self.berserk, False


class Defended(SheetEvent, tag="defended"):
    """The defense that met one attack, and its sources."""

    defense: int
    sources: tuple[Modifier, ...]

    weight = Weight.ROUTINE
    says = "{character} has defense {defense}"


class MarginRead(SheetEvent, tag="margin-read"):
    """A roll's margin. After a success, `sources` take it to the `final_margin` that gives the tier."""

    margin: int
    final_margin: int | None = None
    tier: int | None = None
    sources: tuple[Modifier, ...] = ()

    weight = Weight.NOTABLE

    def text(self, name: Names) -> str:
        if self.tier is None:
            return f"{name(self.character)} fails by {-self.margin}"
        final = "" if self.final_margin in (None, self.margin) else f", final margin {self.final_margin}"
        return f"{name(self.character)} has margin {self.margin}{final}: tier {self.tier}"


class Attacked(blows.Attacked):
    """An attack was resolved. `weapon` is the power, and a hit has a `tier`."""

    tier: int | None = None

    implies = (*blows.Attacked.implies, "margin-read")

    def text(self, name: Names) -> str:
        return super().text(name) + (f" at tier {self.tier}" if self.tier else "")


class PowerUsed(CharacterEvent, tag="power-used"):
    """A support power was used. It failed if it has no `tier`."""

    target: CharacterId
    power: str
    tier: int | None = None

    weight = Weight.OUTCOME
    says = "{character} uses {power:spoken} on {target} {tier:at tier {tier}|and fails}"
