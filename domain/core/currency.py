"""Money as people say and type it. An amount is always a whole number of the smallest unit: "cents"."""

import re
import unicodedata
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from domain.refusal import Malformed

Units = Annotated[
    dict[Annotated[str, Meta(min_length=1, max_length=40)], Annotated[int, Meta(ge=1, le=1_000_000)]],
    Meta(min_length=1, max_length=8),
]
"""Each unit's worth in cents, by its name or sign."""

MOST_TYPED = 10**12

_LONGEST = 120
_PLACES = {1: 0, 10: 1, 100: 2, 1_000: 3}
_NAME = re.compile(r"[^\d.,+/'-][^\d.,+/]*")
_NUMBER = re.compile(r"([.,]?[0-9]+(?:[.,'][0-9]+| [0-9]{3}(?![0-9]))*)")
_JOINS = re.compile(r"^(?:,|and\b| )+|(?:,|\band| )+$")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,' ])[0-9]{3}(?:\1[0-9]{3})*")
_PUNCTUATION = str.maketrans("−–—’", "---'")


class Unit(Struct, frozen=True):
    one: str
    many: str
    worth: int
    before: bool
    """It is a sign, such as $ or R$, and stands before the number."""

    def tell(self, number: str) -> str:
        if self.before:
            return self.many + number
        return f"{number} {self.one if number == '1' else self.many}"


class Currency:
    def __init__(self, units: Mapping[str, int]) -> None:
        self.units = sorted((_unit(*unit) for unit in units.items()), key=lambda unit: -unit.worth)
        smallest = self.units[-1]
        if smallest.worth not in _PLACES:
            raise Malformed(
                f"The smallest unit, {smallest.many}, must be worth 1, or 10, 100 or 1,000 to have decimals."
            )
        self.places = _PLACES[smallest.worth]
        """The decimals of the smallest unit."""
        if len({unit.worth for unit in self.units}) < len(self.units):
            raise Malformed("Two units of the currency are worth the same. Keep one of them.")
        self._named: dict[str, Unit] = {}
        for unit in self.units:
            for name in (_plain(unit.one), _plain(unit.many)):
                if self._named.setdefault(name, unit) != unit:
                    raise Malformed(f"Two units of the currency are called {name}.")
        self.tell = lru_cache(maxsize=64)(self._tell)
        """In the largest units: 750 is "7 gp 5 sp", or "$7.50". Wages and meals repeat a few amounts."""

    def _tell(self, cents: int) -> str:
        parts, left = [], abs(cents)
        for unit in self.units[:-1]:
            count, left = divmod(left, unit.worth)
            if count:
                parts.append(unit.tell(f"{count:,}"))
        if left:
            whole, part = divmod(left, self.units[-1].worth)
            parts.append(self.units[-1].tell(f"{whole:,}.{part:0{self.places}}" if part else f"{whole:,}"))
        return "-" * (cents < 0) + (" ".join(parts) or self.units[0].tell("0"))

    def signed(self, cents: int) -> str:
        return "+" * (cents > 0) + self.tell(cents)

    def read(self, typed: str) -> int:
        """The cents in "1 gp 5 sp", "$4.50" or "1.234,50". What could mean two things is refused."""
        try:
            return self._read(_plain(typed))
        except Malformed as fault:
            raise Malformed(f"“{typed.strip()[:40]}” {fault}") from None

    def _read(self, text: str) -> int:
        if len(text) > _LONGEST:
            raise self._no_amount()
        before, *rest = _NUMBER.split(text)
        sign = -1 if "-" in before else 1
        before = re.sub("[+-]", "", before, count=1).strip()
        numbers, names = rest[::2], [_JOINS.sub("", name) for name in rest[1::2]]
        if not numbers or (before and names[0]):
            raise self._no_amount()
        units = [self._unit_called(name) for name in (before or names[0], *names[1:])]
        if len(set(units)) < len(units):
            raise Malformed("names a unit twice, or has a gap inside a number.")
        cents = sum(self._cents(number, unit) for number, unit in zip(numbers, units, strict=True))
        if cents > MOST_TYPED:
            raise Malformed(f"is more than the limit of {self.tell(MOST_TYPED)}.")
        return sign * cents

    def _no_amount(self) -> Malformed:
        example = self.tell(self.units[0].worth * 12 + self.units[0].worth // 2)
        return Malformed(f"is not an amount of money. Write it like {example}.")

    def _unit_called(self, name: str) -> Unit:
        if not name and len(self.units) == 1:
            return self.units[0]
        if unit := self._named.get(name) or self._named.get(name.removesuffix(".")):
            return unit
        known = ", ".join(unit.many for unit in self.units)
        if not name:
            raise Malformed(f"does not say which unit. Add one of: {known}.")
        if not _NAME.fullmatch(name):
            raise self._no_amount()
        raise Malformed(f"is not in this campaign's money, which is: {known}.")

    def _cents(self, number: str, unit: Unit) -> int:
        readings = [value * unit.worth for value in _readings(number)]
        whole = [int(cents) for cents in readings if cents.denominator == 1]
        if not readings:
            raise Malformed("has its points or commas in the wrong places.")
        if not whole:
            raise Malformed(f"is finer than the least amount, {self.tell(1)}.")
        # "1,500" is how we write thousands ourselves, and a unit worth one cent has no decimals.
        if len(readings) == 1 or unit.worth == 1 or ("," in number and self.places < 3):
            return whole[0]
        raise Malformed(
            f"could be {self.tell(whole[0])}, or have three decimals. "
            "Leave out the mark between thousands, or give fewer decimals."
        )


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).translate(_PUNCTUATION).lower().split())


def _unit(name: str, worth: int) -> Unit:
    """`penny/pennies` gives both forms, and `credits` implies its own."""
    one, slash, many = (part.strip() for part in name.partition("/"))
    if not slash:
        many, one = one, re.sub(r"(?<=\w\w[^\Wsu])(?<!ie)s$", "", one)
    if not (_NAME.fullmatch(one) and _NAME.fullmatch(many)):
        raise Malformed(f"“{name}” cannot name a unit of money. Use letters, or a sign such as €.")
    return Unit(one, many, worth, before=not many[-1].isalpha())


def _readings(number: str) -> list[Fraction]:
    """With its last mark between thousands, and then as the decimal mark, as far as each is well formed."""
    found = []
    if number.isdigit() or _GROUPED.fullmatch(number):
        found.append(Fraction(re.sub(r"\D", "", number)))
    if decimal := re.fullmatch(r"(.*)([.,])([0-9]+)", number):
        whole, mark, part = decimal.groups()
        if not whole or whole.isdigit() or (_GROUPED.fullmatch(whole) and mark not in whole):
            found.append(Fraction(int(re.sub(r"\D", "", whole) + part), 10 ** len(part)))
    return found


DOLLARS = Currency({"$": 100})


def currency_of(units: Mapping[str, int] | None) -> Currency:
    return _currency(tuple(units.items())) if units else DOLLARS


@lru_cache(maxsize=256)
def _currency(units: tuple[tuple[str, int], ...]) -> Currency:
    return Currency(dict(units))
