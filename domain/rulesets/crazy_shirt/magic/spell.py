"""A spell, one cast of it, and the base of the steps that it is made of."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, NewType

from msgspec import Meta

from domain.core import Modifier, parse
from domain.effects.stack import Stack
from ..engine import ActionCost, Blow, Data, Effects, Referring, Situation, Small, Tag, score, value
from ..growth import Ability
from ..state import GameTable, Metres, Person, Stat, stat_modifier
from .orders import CastOrders


class Extra(Data, frozen=True):
    """What each extra 10 mana buys."""

    damage: Small = 0
    dc: Small = 0
    minutes: Small = 0


class Spell(Ability, frozen=True, kw_only=True):
    """It `does` its steps in order. Its `adds` and `effects` are for whoever a `linger` step leaves it on."""

    mana: Annotated[int, Meta(ge=0, le=100_000)]
    extra: Extra | None = None
    actions: ActionCost = 1
    """`cast.actions`."""
    range: Metres = 20
    aim: Literal["one", "area", "self", "spot"] = "one"
    """In an `area` the spell's roll is for each creature. At a `spot` it has no target but its caster."""
    tags: tuple[Tag, ...] = ()
    """Damage bonuses that name one of these reach it, whatever damage it deals itself."""

    roll: Literal["none", "attack", "save", "contest"] = "none"
    stat: Stat = "int"
    """Of the save or the contest."""
    resist_tags: tuple[Tag, ...] = ()
    """Of the target's save or side of the contest, such as `fear`."""
    dc: Small = 0
    dc_stat: Stat | None = None
    """The caster's score in it adds to `dc`."""
    bonus: Small = 0
    """On the caster's attack or contest roll."""
    backfire: str | None = None
    """Damage to the caster on a natural 1 in the contest, which also fails it (`spell.explode`)."""

    does: "SpellSteps" = ()
    resisted: "SpellSteps" = ()
    """What happens instead to one who passes the save or the contest."""
    ends_with: Literal["fight", "caster", "death", "turn"] | None = None
    """It also ends with its bearer's `fight`, when its `caster` dies or faints, or with the caster's `death`
    or `turn`."""
    unless_willing: bool = False
    """Only one who is unwilling makes the save."""
    while_known: Effects = ()
    """For whoever knows it."""
    zone: str | None = None
    """Damage to all parts of whoever enters it, or starts a turn in it, while it lasts on its caster."""
    wards: tuple[Tag, ...] = ()
    """It reacts to weapon attacks with these tags. Its contest stops their damage, or else halves it."""

    def __post_init__(self) -> None:
        check_dice(self.backfire, self.zone)
        if self.roll != "none" and self.aim in ("self", "spot") and not self.wards:
            raise ValueError("A spell with a `roll` needs a target, so its `aim` is `one` or `area`")

    @property
    def heals(self) -> bool:
        return any(step.heals for step in self.does)

    @property
    def aims_at_a_part(self) -> bool:
        """`cast.part`."""
        return self.roll == "attack" and any(step.aimed for step in self.does)


Plus = Literal["int", "int-mod"]


@dataclass(slots=True, eq=False)
class Cast:
    orders: CastOrders
    spell: Spell
    situation: Situation
    """The caster's."""
    target: Person
    others: list[Person]

    # What the roll and the steps work out.
    affected: list[Person] = field(default_factory=list)
    blows: dict[str, Blow] = field(default_factory=dict)
    """By target, if the spell is an attack."""
    bonus: Stack | None = None
    """`cast.bonus`, until the first hp damage takes it."""
    factors: list[Modifier] = field(default_factory=list)
    """Multiply all its hp damage."""
    crit_owed: bool = True
    part: str | None = None
    """Where it landed, if on one part."""

    @property
    def caster(self) -> Person:
        return self.situation.person

    @property
    def tens(self) -> int:
        return self.orders.extra_mana // 10

    def grazed(self, person: Person) -> bool:
        """Those caught in a blast fare as its target did (`spell.fireball`)."""
        blow = self.blows.get(person.id) or self.blows.get(self.target.id)
        return blow is not None and blow.outcome == "graze"

    @property
    def fully_affected(self) -> list[Person]:
        """A graze deals half the hp damage and nothing else."""
        return [person for person in self.affected if person.alive and not self.grazed(person)]

    def roll(self, table: GameTable, purpose: str, dice: str, plus: Plus | None = None) -> int:
        """An amount, which is never below 0."""
        added = []
        if plus == "int":
            added.append(Modifier("int", score(table, self.caster, "int")))
        elif plus:
            added.append(Modifier("int", stat_modifier(value(table.campaign, self.caster, "int"))))
        if not (parsed := parse(dice)).sides:
            return max(0, parsed.flat + sum(modifier.amount for modifier in added))
        return max(0, table.roll(purpose, self.caster.id, dice, added, rule="cast.order").total)


class SpellStep(Referring, frozen=True, tag_field="type"):
    """Something that a spell does."""

    heals: ClassVar[bool] = False
    always_reads: ClassVar[tuple[str, ...]] = ()

    @property
    def aimed(self) -> bool:
        """It lands on the part that the attack is aimed at."""
        return False

    def reads(self, spell: Spell) -> tuple[str, ...]:
        """The optional fields of `cast` that it uses. A field that nothing uses is refused."""
        return self.always_reads

    def check(self, table: GameTable, cast: Cast) -> None:
        """Refuse, before anything is paid or rolled."""

    def run(self, table: GameTable, cast: Cast) -> None:
        """What it does, if it does more than refuse."""


# `assembly/game.py` fills this union, as it does `AnyEffect`.
if TYPE_CHECKING:
    AnySpellStep = SpellStep
else:
    AnySpellStep = NewType("AnySpellStep", SpellStep)

SpellSteps = tuple[AnySpellStep, ...]


def check_dice(*expressions: str | None) -> None:
    for dice in filter(None, expressions):
        parse(dice)
