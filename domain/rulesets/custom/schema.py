"""The kinds of entry that only this rulebook has, as a GM writes them."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, field

from domain.core.catalogue import Catalogue
from domain.core.fields import Amount, Id, Name, among
from domain.dice.faces import is_roll_name
from domain.dice.formulas import FormulaField, formula
from domain.kit.steps.schema import TARGET, Entry, Step, Steps, Text

HEALTH = "hp"
"""The pool that `damage` and `heal` mean unless they name another."""
MAX = ".max"
USING = "using"


class Labelled(Entry, frozen=True, kw_only=True):
    name: Annotated[Name, Meta(description="What people see. By default, its id in words.")] | None = None
    text: Text | None = None
    group: Annotated[Name, Meta(description="The heading that it stands under.")] | None = None
    order: Annotated[Amount, Meta(description="Lower comes first. Ties keep the order of defining.")] = 0


class Number(Labelled, frozen=True, kw_only=True):
    """A score, or one that `is` a formula."""

    start: Amount | None = None
    is_: FormulaField | None = field(default=None, name="is")
    min: FormulaField | None = None
    max: FormulaField | None = None
    signed: Annotated[bool, Meta(description="Shown with its plus sign.")] = False

    def __post_init__(self) -> None:
        if self.start is not None and self.is_ is not None:
            raise ValueError("A number has either a `start` or a formula that it `is`")


class Pool(Labelled, frozen=True, kw_only=True):
    """Something that play spends and restores. Its steps can read `@amount`, and what it `@was`."""

    max: FormulaField
    cap: (
        Annotated[
            FormulaField, Meta(description="Holds down the maximum that `@was`, and takes only what is over.")
        ]
        | None
    ) = None
    min: FormulaField = 0
    start: Annotated[FormulaField, Meta(description="Without one, it starts full.")] | None = None
    shield: (
        Annotated[
            Id, among("pool", open=True), Meta(description="Another pool, which takes its losses first.")
        ]
        | None
    ) = None
    reset_by: Annotated[
        tuple[Annotated[Id, among("action", open=True)], ...],
        Meta(max_length=20, description="Actions that put it back as it started."),
    ] = ()
    on_gain: Steps = ()
    on_loss: Steps = ()
    on_full: Steps = ()
    on_empty: Steps = ()


class Word(Labelled, frozen=True, kw_only=True):
    """Words on a sheet, such as a class or a bond."""

    choices: Annotated[tuple[Name, ...], Meta(max_length=200, description="Suggestions.")] = ()


Then = Annotated[
    Id, among("action", open=True), Meta(description="Another action, which follows if its `when` holds.")
]


class Outcome(Entry, frozen=True, kw_only=True):
    id: Id
    when: FormulaField | None = None
    text: Text | None = None
    success: Annotated[bool, Meta(description="For the odds. `success`, `hit` and `crit` are.")] | None = None
    notable: Annotated[bool, Meta(description="It is told even if the action happens by itself.")] = False
    does: Steps = ()
    then: Then | None = None

    @property
    def succeeds(self) -> bool:
        return self.id in ("success", "hit", "crit") if self.success is None else self.success


class Action(Labelled, frozen=True, kw_only=True):
    """A `roll`, then what it always `does`, then the first of its `outcomes` whose `when` holds."""

    when: Annotated[FormulaField, Meta(description="It can be taken only while this holds.")] | None = None
    needs: Annotated[Name, Meta(description="That requirement in words: “a spell slot”.")] | None = None
    using: Annotated[
        tuple[Name, ...], Meta(max_length=100, description="Groups or ids, of which `@using` is one.")
    ] = ()
    asks: Annotated[
        dict[Id, FormulaField], Meta(max_length=10, description="Numbers to type in, with their defaults.")
    ] = {}
    asked_as: Annotated[
        dict[Id, Name], Meta(max_length=10, description="Labels for those of `asks` whose names will not do.")
    ] = {}
    roll: FormulaField | None = None
    advantage: Annotated[FormulaField, Meta(description="Levels that the character has anyway.")] = 0
    does: Steps = ()
    outcomes: Annotated[tuple[Outcome, ...], Meta(max_length=20)] = ()
    then: Then | None = None
    any_time: Annotated[bool, Meta(description="In a fight, it need not wait for a turn.")] = False
    every: Annotated[Literal["day", "turn"], Meta(description="It happens by itself.")] | None = None
    who: Literal["gm", "owner"] = "owner"
    stabilises: Annotated[
        bool, Meta(description="A correction takes it for one whom it leaves in danger, as `when` says.")
    ] = False

    @property
    def all_steps(self) -> Iterator[Step]:
        yield from self.does
        for outcome in self.outcomes:
            yield from outcome.does

    @property
    def followers(self) -> list[str]:
        return [then for then in (*(outcome.then for outcome in self.outcomes), self.then) if then]

    @cached_property
    def names(self) -> frozenset[str]:
        """All that its formulas read."""
        formulas = [self.when, self.roll, self.advantage, *self.asks.values()]
        formulas += (outcome.when for outcome in self.outcomes)
        formulas += (each for step in self.all_steps for _, each in step.formulas())
        return frozenset(name for each in formulas if each is not None for name in formula(each).names)

    @cached_property
    def roll_names(self) -> frozenset[str]:
        return frozenset(filter(is_roll_name, self.names))

    @cached_property
    def aims(self) -> bool:
        return any(name.startswith(TARGET) for name in self.names) or any(s.on_target for s in self.all_steps)


NUMBERS = Catalogue("number", Number, {})
POOLS = Catalogue("pool", Pool, {})
WORDS = Catalogue("word", Word, {})
ACTIONS = Catalogue("action", Action, {})
