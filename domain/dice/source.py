"""The one source of dice for an entry: recorded dice first, then the table's, then the server's."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy

from msgspec import Struct

from domain.dice.notation import FATE, Expression
from domain.refusal import Refusal

TABLE = "table"
REPLACED = "replaced"


class ImpossibleDie(Refusal):
    """What was typed from the table cannot have been rolled."""

    purpose = ""
    after: Sequence["Die"] = ()
    """The dice that were rolled before it came up."""


class Die(Struct, array_like=True, frozen=True, gc=False):
    """One die as it fell. The key is `purpose/subject/day/sides/index`, or ends in `again/index`."""

    key: str
    face: int
    origin: str
    """`table`, `replaced` (by a correction), or the seed and scope of a server die.

    One that a correction moved to another roll ends in `@` and the key that it was drawn for.
    """

    @property
    def purpose(self) -> str:
        return self.key.partition("/")[0]

    @property
    def sides(self) -> int | None:
        """None where the table called out a sum in place of faces."""
        sides = self.key.split("/")[3]
        return int(sides) if sides.isdigit() else None

    @property
    def again(self) -> bool:
        """It is a reroll or an explosion."""
        return self.key.split("/")[4:5] == ["again"]

    @property
    def from_server(self) -> bool:
        return self.origin not in (TABLE, REPLACED)

    @property
    def source(self) -> tuple[str, str]:
        """The origin and the key that it was first drawn with."""
        origin, _, key = self.origin.partition("@")
        return origin, key or self.key

    def moved_to(self, key: str) -> "Die":
        origin, first = self.source
        return Die(key, self.face, f"{origin}@{first}" if self.from_server else origin)


class Sum(Struct, frozen=True, omit_defaults=True):
    """A roll called out as one number: `sum` is the dice alone, `total` includes all that is added."""

    sum: int | None = None
    total: int | None = None

    def __post_init__(self) -> None:
        if (self.sum is None) == (self.total is None):
            raise ValueError("Give either `sum` or `total`")


class Replacement(Struct, frozen=True):
    """Faces that stand in for one character's roll on one day of an entry."""

    purpose: str
    subject: str
    day: int
    faces: tuple[int, ...]


Typed = Mapping[str, Sequence[int | Sum]]
Server = Callable[[str, int, bool], Die]
"""Rolls the die with this key and these sides, from the secret seed or the open one."""


def check_face(purpose: str, face: int, sides: int) -> None:
    low, high, die = (-1, 1, "dF") if sides == FATE else (1, sides, f"d{sides}")
    if not low <= face <= high:
        raise ImpossibleDie(f"A {die} cannot show {face}. Give a face from {low} to {high} for '{purpose}'.")


def _fits(face: int | Sum, sides: int) -> bool:
    return isinstance(face, int) and (-1 <= face <= 1 if sides == FATE else 1 <= face <= sides)


class Dice:
    """`typed` holds the faces that are still to be used. Those of `lenient` purposes may no longer fit.

    The rolls of `die_by_die` purposes were stored in that order, and keep it.
    """

    def __init__(
        self,
        server: Server,
        typed: Typed,
        recorded: Iterable[Die] = (),
        replacements: Iterable[Replacement] = (),
        lenient: frozenset[str] = frozenset(),
        die_by_die: frozenset[str] = frozenset(),
    ) -> None:
        self._server = server
        self._recorded = {die.key: die for die in recorded} if recorded else {}
        self.lenient = lenient
        self._die_by_die = die_by_die
        # Reversed, so that the next face is popped from the end.
        self._unused = {purpose: list(faces)[::-1] for purpose, faces in typed.items()} if typed else {}
        self._replaced: dict[str, list[int]] = {}
        for r in replacements:
            self._replaced[f"{r.purpose}/{r.subject}/{r.day}"] = list(r.faces[::-1])
        self._drawn: dict[str, int] = {}
        self._rolled: list[Die] = []

    def fork(self) -> "Dice":
        """Dice that will fall as these will, without using these up."""
        fork = copy(self)
        fork._unused = {purpose: faces.copy() for purpose, faces in self._unused.items()}
        fork._replaced = {place: faces.copy() for place, faces in self._replaced.items()}
        fork._drawn, fork._rolled = self._drawn.copy(), []
        return fork

    @contextmanager
    def only_next(self, purpose: str, count: int | None) -> Iterator[list[int | Sum]]:
        """Within it, the server rolls after so many typed faces. The list ends with those that were spare."""
        if count is None or purpose not in self._unused:
            yield []
            return
        faces = self._unused[purpose]
        cut = max(0, len(faces) - count)
        self._unused[purpose] = faces[cut:]
        yield self._unused[purpose]
        self._unused[purpose] = faces[:cut]

    def roll(
        self, purpose: str, subject: str, day: int, expression: Expression, bonus: int, secret: bool
    ) -> tuple[int, tuple[Die, ...]]:
        """The expression's value, and the dice that gave it. `bonus` is what the rules will add."""
        first = len(self._rolled)
        try:
            value = self._value(purpose, f"{purpose}/{subject}/{day}", expression, bonus, secret)
        except ImpossibleDie as refusal:
            refusal.purpose, refusal.after = purpose, self._rolled
            raise
        return value, tuple(self._rolled[first:])

    def _value(self, purpose: str, place: str, expression: Expression, bonus: int, secret: bool) -> int:
        if purpose in self._unused and (called := self._called(purpose, place, expression, bonus)):
            self._rolled.append(called)
            return called.face + expression.flat

        def draw(sides: int, mark: str = "") -> int:
            key = self._take(f"{place}/{sides}{mark}")
            self._rolled.append(self._draw(purpose, place, key, sides, secret))
            return self._rolled[-1].face

        if purpose in self._die_by_die:
            return expression.roll_die_by_die(draw)
        if expression.plain:
            return expression.roll(draw)

        def stopped(sides: int) -> bool:
            last = self._rolled[-1]
            return (
                self._recorded.get(last.key) is last
                and self._key(f"{place}/{sides}/again") not in self._recorded
            )

        return expression.roll(draw, lambda sides: draw(sides, "/again"), stopped)

    def _key(self, kind: str) -> str:
        return f"{kind}/{self._drawn.get(kind, 0)}"

    def _take(self, kind: str) -> str:
        key = self._key(kind)
        self._drawn[kind] = self._drawn.get(kind, 0) + 1
        return key

    def _draw(self, purpose: str, place: str, key: str, sides: int, secret: bool) -> Die:
        if (replaced := self._replaced.get(place)) and _fits(new := replaced.pop(), sides):
            return Die(key, new, REPLACED)
        if die := self._recorded.get(key):
            return die
        if not (unused := self._unused.get(purpose)):
            return self._server(key, sides, secret)
        face = unused.pop()
        if purpose in self.lenient and not _fits(face, sides):
            return self._server(key, sides, secret)
        if isinstance(face, Sum):
            raise ImpossibleDie(f"Give every face of one '{purpose}' roll, or its sum, but not some of each.")
        check_face(purpose, face, sides)
        return Die(key, face, TABLE)

    def _called(self, purpose: str, place: str, expression: Expression, bonus: int) -> Die | None:
        if not expression.sides or self._replaced.get(place):
            return None
        kind = f"{place}/sum of {expression.dice_text.replace('/', '÷')}"
        if self._key(kind) in self._recorded:
            return self._recorded[self._take(kind)]
        unused = self._unused[purpose]
        called = unused[-1] if unused else None
        if not isinstance(called, Sum):
            return None
        if any(self._key(f"{place}/{sides}") in self._recorded for sides in expression.sides):
            return None
        unused.pop()
        added = 0 if called.total is None else expression.flat + bonus
        number = called.total or called.sum or 0
        low, high = expression.low - expression.flat + added, expression.high - expression.flat + added
        if not low <= number <= high:
            if purpose in self.lenient:
                return None
            raise ImpossibleDie(
                f"The '{purpose}' roll cannot come to {number}. It lies from {low} to {high}."
            )
        return Die(self._take(kind), number - added, TABLE)
