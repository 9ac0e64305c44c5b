"""Exports of fantasy-calendar. Its months count from 0, and its days from 1."""

import re
from typing import Annotated, Any

from msgspec import Meta, Struct, convert, field

from domain.core.years import LeapDay, Month, Years
from service.commands.calendar_files.carried import Carried, beginning_at, check_date, moon_aged

# It rounds to a phase, so a moon is new for a while before its moment, after it, or on either side.
_HEAD_START = {"floor": 0, "round": 0.5, "ceil": 0.999_999}


class _Timespan(Struct):
    name: str
    length: int
    type: str = "month"
    interval: Annotated[int, Meta(ge=1)] = 1
    offset: int = 0
    week: list[str] | None = None


class _Leap(Struct):
    name: str
    timespan: Annotated[int, Meta(ge=0)]
    interval: str | int
    offset: int = 0
    intercalary: bool = False
    day: int = 0
    """An intercalary one follows this day of its month."""
    adds_week_day: bool = False


class _Year(Struct):
    timespans: Annotated[list[_Timespan], Meta(min_length=1, max_length=100)]
    global_week: Annotated[list[str], Meta(max_length=100)] = []
    leap_days: Annotated[list[_Leap], Meta(max_length=100)] = []
    first_day: int = 1
    overflow: bool = True
    """Weeks run on from month to month."""


class _Moon(Struct):
    name: str
    cycle: Annotated[float, Meta(ge=0, lt=10**6)] = 0
    shift: float = 0
    custom_phase: bool = False
    hidden: bool = False
    cycle_rounding: str = "round"


class _Clock(Struct):
    hours: int = 24
    minutes: int = 60


class _Settings(Struct):
    year_zero_exists: bool = False
    hide_moons: bool = False


class _Date(Struct):
    year: int
    timespan: int
    day: int


class _EraSettings(Struct):
    starting_era: bool = False
    ends_year: bool = False
    restart: bool = False


class _Era(Struct):
    date: Any = None
    settings: _EraSettings = field(default_factory=_EraSettings)


class _Listed(Struct):
    data: list[Any] = []


class _Static(Struct):
    year_data: _Year
    moons: Annotated[list[_Moon], Meta(max_length=20)] = []
    eras: Annotated[list[_Era], Meta(max_length=1_000)] = []
    clock: _Clock = field(default_factory=_Clock)
    settings: _Settings = field(default_factory=_Settings)
    seasons: _Listed = field(default_factory=_Listed)
    cycles: _Listed = field(default_factory=_Listed)


class _Export(Struct):
    static_data: _Static
    dynamic_data: _Date
    events: list[Any] = []


def _leap_day(leap: _Leap, month: str, span: _Timespan) -> LeapDay:
    """`400,!100,4` is every 4 years, unless every 100, but every 400."""
    rule = str(leap.interval).replace(" ", "")
    # A plus sets the offset aside for one period.
    plain = rule if leap.offset else rule.replace("+", "")
    found = re.fullmatch(r"(?:(?:([1-9][0-9]{0,5}),)?!([1-9][0-9]{0,5}),)?([1-9][0-9]{0,5})", plain)
    if found is None or span.interval != 1:
        raise ValueError(f"the years of {leap.name} ({rule}) follow a rule that cannot be carried over")
    but, unless, every = (int(years) if years else None for years in found.groups())
    return LeapDay(month, every or 1, unless, but, from_year=leap.offset)


def _months(year: _Year, left_out: list[str]) -> tuple[list[Month], list[LeapDay], list[int]]:
    """A leap day outside the week becomes a month of its own. The last list has each timespan's number."""
    months: list[Month] = []
    leap_days, numbers = [], []
    first = None if year.overflow else next(iter(year.global_week), None)
    for place, span in enumerate(year.timespans):
        leaps = [leap for leap in year.leap_days if leap.timespan == place]
        leap_days += [_leap_day(leap, leap.name if leap.intercalary else span.name, span) for leap in leaps]
        feasts = [leap for leap in leaps if leap.intercalary]
        months += [Month(feast.name, 0, in_week=False) for feast in feasts if feast.day <= 0]
        in_week = span.type != "intercalary"
        months.append(
            Month(span.name, span.length * (span.interval == 1), in_week, first if in_week else None)
        )
        numbers.append(len(months))
        if span.interval != 1:
            leap_days.append(LeapDay(span.name, span.interval, days=span.length, from_year=span.offset))
        months += [Month(feast.name, 0, in_week=False) for feast in feasts if feast.day > 0]
        left_out += [
            f"the place of {feast.name} inside {span.name} (it now follows the month)"
            for feast in feasts
            if 0 < feast.day < span.length
        ]
    return months, leap_days, numbers


def _follows_a_cycle(moon: _Moon) -> bool:
    return moon.cycle > 0 and not moon.custom_phase


def _shown_moons(static: _Static) -> list[_Moon]:
    return [moon for moon in static.moons if not (moon.hidden or static.settings.hide_moons)]


def _cut_short(static: _Static) -> list[_Date]:
    """The last days of the years that an era ends."""
    ending = [era for era in static.eras if era.settings.ends_year and not era.settings.starting_era]
    return [convert(era.date, _Date, strict=False) for era in ending]


def _left_out(export: _Export) -> list[str]:
    static, year = export.static_data, export.static_data.year_data
    shown = _shown_moons(static)
    found = {
        "eras": static.eras,
        "an era's own count of years": any(era.settings.restart for era in static.eras),
        "the early end of a year in which an era begins": _cut_short(static),
        "seasons and weather": static.seasons.data,
        "cycles": static.cycles.data,
        "events": export.events,
        "a clock other than 24 hours of 60 minutes": static.clock != _Clock(),
        "a month's own week": any(span.week for span in year.timespans),
        "weekdays that leap days add": any(leap.adds_week_day for leap in year.leap_days),
        # Players read this too, so it is said whether there are any or not.
        "any hidden moons, since players see the calendar": True,
    }
    odd = [f"the moon {m.name}" for m in shown if not _follows_a_cycle(m)]
    return [what for what, present in found.items() if present] + odd


def read(raw: object) -> Carried:
    export = convert(raw, _Export, strict=False)
    static, date, left_out = export.static_data, export.dynamic_data, _left_out(export)
    first_year = 0 if static.settings.year_zero_exists else 1
    if date.year < 0 < first_year:
        raise ValueError("its years count up to 1 with no year 0. Turn the year zero on, and export it again")
    months, leap_days, numbers = _months(static.year_data, left_out)
    years, month = Years(months, leap_days), dict(enumerate(numbers)).get(date.timespan, 0)
    check_date(years, today := (date.year, month, date.day))
    days = years.ordinal(*today) - years.ordinal(first_year, 1, 1)
    weekdays = years.weekdays_before(*today) - years.weekdays_before(first_year, 1, 1)
    for end in _cut_short(static):
        if (year := end.year + (end.year < 0 < first_year)) < date.year:
            check_date(years, next_day := (year, dict(enumerate(numbers)).get(end.timespan, 0), end.day + 1))
            days -= years.ordinal(year + 1, 1, 1) - years.ordinal(*next_day)
            weekdays -= years.weekdays_before(year + 1, 1, 1) - years.weekdays_before(*next_day)
    return Carried(
        months=months,
        leap_days=leap_days,
        weekdays=beginning_at(static.year_data.global_week, weekdays + static.year_data.first_day - 1),
        today=today,
        moons=[
            moon_aged(
                moon.name, moon.cycle, today, days - moon.shift + _HEAD_START.get(moon.cycle_rounding, 0.5)
            )
            for moon in _shown_moons(static)
            if _follows_a_cycle(moon)
        ],
        left_out=left_out,
    )
