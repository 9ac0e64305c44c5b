"""Dates for day numbers. Nothing stored depends on a calendar, so the GM can change it at any time."""

from functools import cached_property
from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.core.fields import Name
from domain.core.folding import fold
from domain.core.moons import Moon, Phase
from domain.core.written_dates import Written, in_numbers, readings
from domain.core.years import LeapDay, Month, Years, first_reaching
from domain.refusal import Refusal

_MONTHS = "January February March April May June July August September October November December"
_GREGORIAN = Years(
    tuple(map(Month, _MONTHS.split(), (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31))),
    (LeapDay("February", 4, 100, 400),),
)
_GREGORIAN_WEEK = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_YEARS_AHEAD = 10
"""How far to look for a date that was given without its year."""
_PLAIN_MONTH = 30
_LONGEST_LONE_MONTH = 100
"""A year that is one longer month, as where days are numbered through it, has no months to count."""

_Text = Annotated[str, Meta(min_length=1, max_length=500)]
DateText = Annotated[_Text, Meta(description="As in 28 Feb 1924 or 1924-02-28.")]


class Date(Struct, frozen=True):
    year: int
    month: int
    month_name: str
    day: int
    weekday: str | None
    moons: tuple[Phase, ...] = ()

    @property
    def short(self) -> str:
        return f"{self.day} {self.month_name} {self.year}"

    def __str__(self) -> str:
        return f"{self.weekday}, {self.short}" if self.weekday else self.short


class Calendar(Struct, frozen=True, omit_defaults=True, dict=True):
    """Give `today`'s date, or day 1's as `start`. It is Gregorian without `months`.

    That date is the first of the `weekdays`, unless it names another.
    """

    today: Annotated[_Text, Meta(description="Today's date, as in 28 Feb 1924.")] | None = None
    start: Annotated[_Text, Meta(description="Day 1's date. Giving today's sets it.")] = ""
    months: Annotated[tuple[Month, ...], Meta(max_length=100)] = ()
    weekdays: Annotated[tuple[Name, ...], Meta(max_length=100)] = ()
    leap_days: Annotated[tuple[LeapDay, ...], Meta(max_length=100)] = ()
    moons: Annotated[tuple[Moon, ...], Meta(max_length=20)] = ()

    def __post_init__(self) -> None:
        if not self.months and (self.weekdays or self.leap_days):
            raise ValueError("`weekdays` and `leap_days` need `months` of your own")
        if not (self.start or self.today):
            raise ValueError("Give `today`'s date, or day 1's as `start`")
        for month in self.months:
            if month.first_weekday not in (None, *self.weekdays):
                raise ValueError(f"{month.name}'s `first_weekday` must be one of the `weekdays`")
        try:
            self._read(self.today or self.start)
            for moon in self.moons:
                self._read(moon.on)
        except Refusal as refusal:
            raise ValueError(refusal.detail.removesuffix(".")) from None

    @cached_property
    def _years(self) -> Years:
        return Years(self.months, self.leap_days) if self.months else _GREGORIAN

    @property
    def _week(self) -> tuple[str, ...]:
        return self.weekdays if self.months else _GREGORIAN_WEEK

    @property
    def _reckoning(self) -> tuple[object, ...]:
        """All that settles which weekday a date has."""
        return self.start, self.months, self.weekdays, self.leap_days

    @cached_property
    def _first(self) -> int:
        """The ordinal of day 1."""
        return self._read(self.start)[0]

    @cached_property
    def _weekdays_before_first(self) -> int:
        return self._years.weekdays_before(*self._years.parts(self._first)) if self.months else 0

    @cached_property
    def _moon_days(self) -> list[int]:
        return [self._read(moon.on)[0] for moon in self.moons]

    def as_stored(self, today: int, before: "Calendar | None" = None) -> Self:
        """With day 1's date, and its weekday first. `today` comes before any `start`.

        If the calendar is the one from `before` with another `today`, each date keeps its weekday.
        """
        years = self._years
        ordinal, weekday = self._read(self.today or self.start)
        if before and self.today and not weekday and self._reckoning == before._reckoning:
            weekday = before._weekday_from(ordinal)
        first = years.parts(ordinal - (today - 1 if self.today else 0))
        between = years.weekdays_before(*years.parts(ordinal)) - years.weekdays_before(*first)
        week = self.weekdays
        turn = ((week.index(weekday) if weekday else 0) - between) % len(week) if week else 0
        start = in_numbers(first) if self.today else self.start
        stored = replace(self, start=start, today=None, weekdays=week[turn:] + week[:turn])
        stored.day_of(self.today or self.start)  # This refuses a weekday that the date cannot have.
        return stored

    def _weekday_from(self, ordinal: int) -> str | None:
        """Its weekday, or for a feast that of the day which carries the week on."""
        if not self.weekdays:
            return None
        between = self._years.weekdays_before(*self._years.parts(ordinal)) - self._weekdays_before_first
        return self.weekdays[between % len(self.weekdays)]

    def _ordinal(self, written: Written, text: str, after: int | None) -> int:
        if not 1 <= written.month <= len(self._years.months):
            raise Refusal(f"{text} is no date: a year has {len(self._years.months)} months.")
        if written.year is not None:
            years = range(written.year, written.year + 1)
        elif after is not None:
            years = range(first := self._years.parts(after)[0], first + _YEARS_AHEAD)
        else:
            raise Refusal(f"'{text}' needs its year.")
        for year in years:
            month = self._years.months_of(year)[written.month - 1]
            if written.day is None and month.days > 1:
                raise Refusal(f"'{text}' needs its day of the month.")
            day = 1 if written.day is None else written.day
            ordinal = self._years.ordinal(year, written.month, day)
            if 1 <= day <= month.days and (written.year is not None or ordinal > (after or 0)):
                return ordinal
        if written.year is None and any(leap.month == month.name for leap in self.leap_days):
            raise Refusal(f"'{text}' does not come in the next {_YEARS_AHEAD - 1} years. Give its year.")
        raise Refusal(f"{text} is no date: {month.name} {year} has {month.days or 'no'} days.")

    def _read(self, text: str, after: int | None = None) -> tuple[int, str | None]:
        """Its ordinal, and the weekday that it names. Without a year it is the first such day `after`."""
        found: dict[int, Written] = {}
        refusals = []
        for written in readings(text, [month.name for month in self._years.months], self._week):
            try:
                found.setdefault(self._ordinal(written, text, after), written)
            except Refusal as refusal:
                refusals.append(refusal)
        found = {ordinal: each for ordinal, each in found.items() if each.preferred} or found
        if len(found) > 1:
            first, second, *_ = (self._spelt(ordinal) for ordinal in found)
            raise Refusal(f"'{text}' could be {first} or {second}. Write it as one of those.")
        if not found:
            example = f"1 {self._years.months[0].name} 1924"
            unread = Refusal(f"'{text}' is no date here. Write it like {example}, or as year-month-day.")
            raise refusals[0] if refusals else unread
        ordinal, written = found.popitem()
        return ordinal, written.weekday

    def _spelt(self, ordinal: int) -> str:
        year, month, day = self._years.parts(ordinal)
        name, names = self._years.months[month - 1].name, [fold(each.name) for each in self._years.months]
        return f"{day} {name} {year}" if names.count(fold(name)) == 1 else in_numbers((year, month, day))

    def day_of(self, text: str, today: int | None = None) -> int:
        """A date without a year is the next such after `today`."""
        ordinal, weekday = self._read(text, None if today is None else self._first + today - 1)
        day = ordinal - self._first + 1
        if weekday not in (None, (date := self.date_of(day)).weekday):
            raise Refusal(f"{self._spelt(ordinal)} is {date.weekday or 'outside the week'}, not {weekday}.")
        return day

    def date_of(self, day: int) -> Date:
        ordinal, week = self._first + day - 1, self._week
        year, number, day = self._years.parts(ordinal)
        month, weekday = self._years.months[number - 1], None
        if week and month.in_week:
            if month.first_weekday:
                place = week.index(month.first_weekday) + day - 1
            else:
                place = self._years.weekdays_before(year, number, day) - self._weekdays_before_first
            weekday = week[place % len(week)]
        moons = tuple(moon.after(ordinal - on) for moon, on in zip(self.moons, self._moon_days, strict=True))
        return Date(year, number, month.name, day, weekday, moons)

    def after_weeks(self, day: int, weeks: int) -> int:
        """Feast days on the way are not counted, so the weekday stays. Without weekdays a week is 7 days."""
        years, left = self._years, weeks * (len(self._week) or 7)
        if not left or not any(month.in_week and month.days for month in years.months):
            return day + left

        def weekdays_through(last: int) -> int:
            return years.weekdays_before(*years.parts(self._first + last))

        return first_reaching(weekdays_through(day) + left, weekdays_through, day + left)

    def after_months(self, day: int, months: int) -> int:
        """The same day of a later month, or its last. Feasts, and months shorter than a week, are passed."""
        if not months:
            return day
        shortest = len(self._week) or 7
        if not any(month.in_week and month.days >= shortest for month in self._years.months):
            shortest = 0

        def counts(month: Month) -> bool:
            return month.in_week and month.days >= shortest if shortest else month.days > 0

        lengths = [month.days for month in self._years.months if counts(month)]
        if len(lengths) == 1 and lengths[0] > _LONGEST_LONE_MONTH:
            return day + _PLAIN_MONTH * months
        year, number, date = self._years.parts(self._first + day - 1)
        # From a feast, a month is all of the next one.
        wanted = date if counts(self._years.months_of(year)[number - 1]) else None
        for later in range(year, year + months * _YEARS_AHEAD + 1):
            for place, month in enumerate(self._years.months_of(later), start=1):
                if (later, place) > (year, number) and counts(month) and not (months := months - 1):
                    last = min(wanted or month.days, month.days)
                    return self._years.ordinal(later, place, last) - self._first + 1
        raise Refusal("This calendar has too few months to count them. Give the length in days.")


def day_after(calendar: Calendar | None, day: int, months: int, weeks: int) -> int:
    if calendar is None:
        return day + _PLAIN_MONTH * months + 7 * weeks
    return calendar.after_weeks(calendar.after_months(day, months), weeks)
