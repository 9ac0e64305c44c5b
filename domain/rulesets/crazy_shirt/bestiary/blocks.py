"""The catalogues of creatures, their types, and their special abilities and mutations."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from domain.core import Id, parse
from domain.effects.feature import Active, Data, Effect, Flag, Modify, Positive, Small
from ..engine import ActionCost, Actives, Book, Feature, Grant, Profile
from ..engine.effect import Requires
from ..state import Game, Person
from ..terms import BARS, COMBAT_STATS, SENSES, stat_modifier

Ids = Annotated[tuple[Id, ...], Meta(max_length=30)]
Measure = Annotated[int, Meta(ge=0, le=10_000)]


class Special(Feature, frozen=True, kw_only=True):
    """A special ability or a mutation. With `actions`, `use-special` runs its `used` hooks."""

    actions: ActionCost | None = None
    once_a_turn: bool = False
    uses: Positive | None = None
    """In the creature's whole life."""
    carries: Ids = ()
    abilities: Ids = ()
    """Of the skill trees."""
    lacks: tuple[Literal["blood", "lucidity"], ...] = ()

    def implied(self) -> Iterator[Effect]:
        yield Requires((*(("item", id) for id in self.carries), *(("ability", id) for id in self.abilities)))


class Limbs(Data, frozen=True):
    """The hp of a creature that has no pool."""

    head: Positive
    torso: Positive
    arm: Positive
    leg: Positive
    wing: Positive | None = None


class Scores(Data, frozen=True):
    str: Small = 10
    dex: Small = 10
    int: Small = 10
    per: Small = 10


class StatBlock(Feature, frozen=True, kw_only=True):
    """A stat block. Its numbers are copied when a creature is spawned; its effects are read live."""

    type: Id = "human"
    royale_rival: bool = False
    """Enemy teams in a battle royale are made of it. The GM's own entry comes before the book's."""
    hp: Positive | str | Limbs
    """A pool, dice for a pool, or hp by part."""
    blood: Positive | None = None
    lucidity: Positive | None = None
    mana: Positive | None = None
    movement: Measure = 10
    fly: Measure = 0
    stats: Scores = Scores()
    ev: Measure = 10
    child: bool = False
    gear: Ids = ()
    """Items. It holds or wears what it can, in this order."""
    attacks: Ids = ()
    spells: Ids = ()
    specials: Ids = ()
    mutations: Ids = ()
    """It rolls for one of these specials."""
    summoned_with: dict[str, Id] = {}
    """A special that it has when this rule calls it up."""

    def __post_init__(self) -> None:
        if isinstance(self.hp, str) and parse(self.hp).low < 1:
            raise ValueError("The dice of `hp` must give at least 1")

    def implied(self) -> Iterator[Effect]:
        yield Grant("creature-type", self.type)
        yield from (Grant("special", id) for id in self.specials)
        yield Flag("tireless")  # `default-stamina`
        yield Flag("mana-only")  # `default-overspend`
        if not self.movement:
            yield Modify("movement", at_most=0)
        kinds = {
            "item": self.gear,
            "creature-attack": self.attacks,
            "spell": self.spells,
            "special": (*self.mutations, *self.summoned_with.values()),
        }
        yield Requires(tuple((kind, id) for kind, ids in kinds.items() for id in ids))

    @property
    def bars(self) -> dict[str, int]:
        """`default-bar` and `default-mana`."""
        return {bar: most for bar in BARS if (most := getattr(self, bar, None))}

    @property
    def numbers(self) -> dict[str, int]:
        """All but its hp. The senses follow `default-senses`; the rest is as `BASE` has it."""
        return {
            **{stat: getattr(self.stats, stat) for stat in COMBAT_STATS},
            **dict.fromkeys(SENSES, 10 + stat_modifier(self.stats.per)),
            **{f"max-{bar}": most for bar, most in self.bars.items()},
            **({"fly-speed": self.fly} if self.fly else {}),
            "ev": self.ev,
            "movement": self.movement,
        }


CREATURES = Book("creature", StatBlock, secret=True)
TYPES = Book("creature-type", Feature)
SPECIALS = Book("special", Special)


def innate(campaign: Game, person: Person, so_far: Profile) -> Actives:
    if id := person.creature.block:
        yield Active("creature", id, CREATURES.get(campaign, id), listed=False)
        for id in person.creature.specials:
            yield Active("special", id, SPECIALS.get(campaign, id))
