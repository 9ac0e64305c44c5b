"""Calendars from other tools, in the shapes of their exports."""

from tests.api import expect


def _month(name, days, leap=None, **more):
    return {"name": name, "numberOfDays": days, "numberOfLeapYearDays": leap or days, **more}


SMALL_EXPORT = {
    "calendars": [
        {
            "currentDate": {"year": 2, "month": 0, "day": 8, "seconds": 5},
            "leapYear": {"rule": "custom", "customMod": 2},
            "months": [_month("Seed", 10), _month("Moot", 0, 1, intercalary=True), _month("Reap", 10)],
            "weekdays": [{"name": name} for name in ("Ash", "Elm", "Oak")],
            "year": {"firstWeekday": 1, "yearZero": 1, "postfix": " AR"},
            "moons": [
                {"name": "Pale", "cycleLength": 8.0, "firstNewMoon": {"year": 2, "month": 0, "day": 0}}
            ],
            "seasons": [{"name": "Wet"}],
        }
    ]
}


def _fantasy(interval="2"):
    year = {
        "first_day": 2,
        "global_week": ["Ash", "Elm", "Oak"],
        "timespans": [{"name": "Seed", "length": 10}, {"name": "Reap", "length": 10}],
        "leap_days": [
            {"name": "Moot", "timespan": "0", "day": 10, "intercalary": True, "interval": interval}
        ],
    }
    moons = [{"name": "Pale", "cycle": 8, "shift": 4}, {"name": "Veiled", "cycle": 5, "hidden": True}]
    return {
        "static_data": {"year_data": year, "moons": moons, "eras": [{"name": "Old"}]},
        "dynamic_data": {"year": 2, "timespan": 0, "day": 9},
    }


# The year 1 began on Elm and had 20 days, so 9 Seed is the 29th day of the week's count.
DATES = ["Oak, 9 Seed 2", "Ash, 10 Seed 2", "1 Moot 2", "Elm, 1 Reap 2"]


def _loaded(api, export):
    gm = api.create()
    gm.do("advance-time", days=3)
    entry = expect(gm.post("calendar", export), 201)
    days = gm.get("calendar", limit=4)["items"]
    assert [day["date"] for day in days] == DATES
    assert days[0]["parts"]["moons"] == [{"moon": "Pale", "phase": "new"}]
    return entry["command"]["note"]


def test_a_simple_calendar_export_loads_and_says_what_it_lost(api):
    assert _loaded(api, SMALL_EXPORT) == "Not carried over: seasons; the words beside a year's number."


def test_a_fantasy_calendar_export_loads_without_its_hidden_moon(api):
    assert (
        _loaded(api, _fantasy())
        == "Not carried over: eras; any hidden moons, since players see the calendar."
    )


def _today_after_loading(api, export):
    gm = api.create()
    note = expect(gm.post("calendar", export), 201)["command"]["note"]
    return gm.invite("player", "ben").get("calendar", limit=1)["items"][0]["parts"], note


def test_moons_that_are_all_hidden_from_players_stay_behind(api):
    export = _fantasy()
    export["static_data"]["settings"] = {"hide_moons": True}
    today, note = _today_after_loading(api, export)
    assert today["moons"] == []
    assert note == "Not carried over: eras; any hidden moons, since players see the calendar."


def test_the_note_does_not_betray_that_a_moon_is_hidden(api):
    plain = _fantasy()
    del plain["static_data"]["moons"][1]
    assert _loaded(api, plain) == _loaded(api, _fantasy())


def test_a_year_that_an_era_cut_short_moves_the_weekday_and_the_moon(api):
    export = _fantasy()
    era = {"settings": {"ends_year": True}, "date": {"year": 1, "timespan": 1, "day": 6}}
    export["static_data"]["eras"] = [era]
    today, note = _today_after_loading(api, export)
    # Four days never came: a week and a day, and half of the moon's cycle.
    assert (today["weekday"], today["moons"][0]["phase"]) == ("Elm", "full")
    assert "the early end of a year" in note


def test_a_moon_is_rounded_as_its_file_says(api):
    for rounding, shift, phase in [("floor", 4.25, "waning crescent"), ("ceil", 4.75, "new")]:
        export = _fantasy()
        export["static_data"]["moons"][0] |= {"cycle_rounding": rounding, "shift": shift}
        assert _today_after_loading(api, export)[0]["moons"][0]["phase"] == phase


def test_phases_with_names_of_their_own_are_named_as_lost(api):
    (calendar,) = SMALL_EXPORT["calendars"]
    usual = "New Moon,Waxing Crescent,First Quarter,Waxing Gibbous,Full Moon,Waning Gibbous,Last Quarter"
    for last, lost in [("Waning Crescent", False), ("Sickle", True)]:
        moon = calendar["moons"][0] | {"phases": [{"name": name} for name in (*usual.split(","), last)]}
        assert ("the phases of Pale" in _loaded(api, {"calendar": calendar | {"moons": [moon]}})) == lost


def test_a_file_that_cannot_be_followed_stores_nothing(api):
    gm = api.create()
    for file, cause in [
        (_fantasy("7,5"), "the years of Moot"),
        ({"name": "A party"}, "no export from"),
        ({"calendars": []}, "holds no calendar"),
        ({"calendar": {"months": []}}, "damaged"),
    ]:
        assert cause in expect(gm.post("calendar", file), 400)["detail"]
    assert gm.head == 1


def test_a_stored_advance_keeps_its_length_when_a_calendar_is_put_before_it(api):
    gm = api.create()
    advance = gm.do("advance-time", months=1, weeks=1)["entry"]
    calendar = {"type": "set-options", "options": {"calendar": {"today": "1 Feb 1925"}}}
    inserted = {"insert": [{"before": advance, "command": calendar}], "reason": "We had one"}
    expect(gm.post("corrections", inserted), 201)
    assert gm.get("calendar", limit=1)["items"][0]["date"] == "Tuesday, 10 March 1925"
    assert gm.get("calendar", from_date="31 Mar", months=1, limit=1)["items"][0]["day"] == 28 + 31 + 30
