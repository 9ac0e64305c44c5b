"""The clock, and the advance that closes each day it passes."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any

from msgspec import Meta

from domain.campaign.money.interest import charge_interest, interest_countdowns
from domain.campaign.time.event_limit import explaining_a_full_entry
from domain.campaign.time.safety import (
    Danger,
    Safely,
    Step,
    calm_steps,
    danger_within,
    give_notice,
    too_dangerous,
    trial_of,
)
from domain.campaign.time.timers import find_timer, fire_timers
from domain.campaign.time.workload import (
    days_to_reckon,
    effort_of_days,
    require_room_for_the_rest,
    require_room_for_timers,
)
from domain.core.abandonment import stop_if_abandoned
from domain.core.alarms import AdvanceStopped, StopOn, first_alarm, watched_alarms
from domain.core.calendar import DateText, day_after
from domain.core.command import Command
from domain.core.event import Event, Names, Weight, plural
from domain.core.fields import CharacterId, TimerId, among
from domain.core.state import SECONDS_A_DAY, Campaign
from domain.core.table import Table
from domain.refusal import Refusal, unknown

MOST_DAYS = 3_660
EFFORT_OF_SAFETY = 3
"""How many times the work it is to try each day first, as an estimate."""
_DAYS_SCOUTED = 30
"""At a time, since an alarm may end the advance sooner."""
_TURN = 6
"""In seconds. Outside a fight, no rulebook does harm in a shorter step."""


def duration(seconds: int) -> str:
    days, seconds = divmod(seconds, SECONDS_A_DAY)
    counts = (
        (days, "day"),
        (seconds // 3600, "hour"),
        (seconds // 60 % 60, "minute"),
        (seconds % 60, "second"),
    )
    return " ".join(plural(count, unit) for count, unit in counts if count) or "no time"


class DayClosed(Event, tag="day-closed"):
    """Midnight passed. The time of day is left to `time-passed`, so whole days never depend on it."""

    weight = Weight.ROUTINE

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.day += 1

    def text(self, name: Names) -> str:
        return "The day closes"


class TimePassed(Event, tag="time-passed"):
    """The hands of the clock moved by less than a day."""

    seconds: int
    over_midnight: bool = False
    """One of the entry's closed days lies within these seconds."""

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.second = (campaign.second + self.seconds) % SECONDS_A_DAY

    def text(self, name: Names) -> str:
        return f"The clock moves on {duration(self.seconds)}"


def seconds_passed(events: Iterable[Event]) -> int:
    seconds = 0
    for event in events:
        if type(event) is DayClosed:
            seconds += SECONDS_A_DAY
        elif type(event) is TimePassed:
            seconds += event.seconds - event.over_midnight * SECONDS_A_DAY
    return seconds


class AdvanceTime(Command, tag="advance-time"):
    """Let time pass: for a length, until a day or date starts, or until a timer ends."""

    days: Annotated[int, Meta(ge=0, le=MOST_DAYS)] = 0
    hours: Annotated[int, Meta(ge=0, le=MOST_DAYS * 24)] = 0
    minutes: Annotated[int, Meta(ge=0, le=MOST_DAYS * 24 * 60)] = 0
    weeks: Annotated[int, Meta(ge=0, le=MOST_DAYS // 7)] = 0
    months: Annotated[int, Meta(ge=0, le=MOST_DAYS // 30, description="30 days without a calendar.")] = 0
    until_day: int | None = None
    until_date: DateText | None = None
    until_timer: (
        Annotated[
            TimerId, among("countdown"), Meta(description="One of the GM's, or a character's kind of timer.")
        ]
        | None
    ) = None
    timer_of: CharacterId | None = None
    stop_on: StopOn = ()
    safely: Safely = False

    nests = False

    def length(self, campaign: Campaign[Any]) -> int:
        """In seconds."""
        later = day_after(campaign.options.calendar, campaign.day, self.months, self.weeks)
        days = later - campaign.day + self.days
        seconds = ((days * 24 + self.hours) * 60 + self.minutes) * 60
        ends = self.until_day, self.until_date, self.until_timer
        if (seconds > 0) + sum(end is not None for end in ends) != 1:
            raise Refusal(
                "Say how long: in units such as `days` and `hours`, or with one of the `until_` fields."
            )
        until = self.until_day
        if self.until_date is not None:
            if campaign.options.calendar is None:
                raise Refusal(
                    "This campaign has no calendar. Give `until_day`, or set the option `calendar`."
                )
            until = campaign.options.calendar.day_of(self.until_date, campaign.day)
        if self.timer_of is not None:
            if self.until_timer is None:
                raise Refusal("`timer_of` goes with `until_timer`, which names the kind of timer.")
            # Dice may decide when it ends, so the advance watches for that.
            until = campaign.day + MOST_DAYS
        elif self.until_timer is not None:
            if self.until_timer not in campaign.timers:
                missing = unknown("timer of the GM's called", self.until_timer, campaign.timers)
                raise Refusal(f"{missing} For a character's own timer, name them in `timer_of`.")
            timer = find_timer(campaign, self.until_timer)
            if timer.paused_on is not None:
                raise Refusal(f"The timer '{self.until_timer}' is paused, so it would never fire.")
            until = timer.due_day + 1
        if until is not None:
            if until <= campaign.day:
                raise Refusal(f"It is day {campaign.day} already, and time only moves forward.").at(
                    "until_date" if self.until_date else "until_day"
                )
            seconds = (until - campaign.day) * SECONDS_A_DAY - campaign.second
        if seconds > MOST_DAYS * SECONDS_A_DAY:
            raise Refusal(f"One advance lasts at most {MOST_DAYS:,} days. Do this in several.")
        return seconds

    def _require_room(self, campaign: Campaign[Any], seconds: int) -> int:
        """Gives the days whose timers must fit in the entry."""
        # `timer_of` names no length, so its sender could not ask for a shorter one.
        if not campaign.timers or self.timer_of:
            return 0
        days = (campaign.second + seconds) // SECONDS_A_DAY
        days = days_to_reckon(campaign, days, self.stop_on) if self.stop_on else days
        require_room_for_timers(campaign, days)
        return days

    def effort(self, campaign: Campaign[Any]) -> int:
        self._require_room(campaign, seconds := self.length(campaign))
        events = effort_of_days(campaign, (campaign.second + seconds) // SECONDS_A_DAY)
        return events * EFFORT_OF_SAFETY if self.safely else events

    def decide(self, table: Table[Any]) -> None:
        with explaining_a_full_entry(table):
            self._advance(table)

    def _advance(self, table: Table[Any]) -> None:
        campaign = table.campaign
        alarms: Sequence[str] = ()
        must_fit = 0
        if table.seconds is None:
            seconds = self.length(campaign)
            # A correction may be working out an old settlement again, which no mere estimate may stop.
            if not (table.interludes or (table.in_correction and (self.stop_on or self.safely))):
                must_fit = self._require_room(campaign, seconds)
            alarms = watched_alarms(self.stop_on, table.ruleset.vocabulary.alarms)
        else:
            # The clock stands: decided again, an advance runs for as long as it ran.
            seconds, table.seconds = table.seconds, 0
        awaited = self._awaited(table) if self.timer_of else None
        if self.stop_on or self.until_timer:
            # What the GM watches for is a hint at what is under way.
            table.conceal_command((table.sender,))
        left, to_midnight, calm_days = seconds, SECONDS_A_DAY - campaign.second, 0
        danger = _danger_at_first(table, seconds, to_midnight) if self.safely else None
        if seconds:
            table.ruleset.before_advance(table, danger.after if danger else seconds)
        while left >= to_midnight and not danger:
            first = len(table.events)
            pass_time(table, to_midnight)
            close_day(table)
            left, to_midnight = left - to_midnight, SECONDS_A_DAY
            alarm = first_alarm(alarms, table.events[first:]) if alarms else None
            if left and alarm:
                table.emit(AdvanceStopped(alarm[0]), alarm[1].seen_by)
            if alarm or (awaited and awaited()):
                seconds, left = seconds - left, 0
            # After days 1, 2, 4, 8 and so on, so that looking back costs little in all.
            if left and table.day < must_fit and table.day.bit_count() == 1 and not table.in_correction:
                require_room_for_the_rest(table, must_fit - table.day)
            if left and self.safely:
                ahead = min(left // SECONDS_A_DAY, _DAYS_SCOUTED)
                calm_days = max(calm_days - 1, 0) or calm_steps(table, _live_a_day, ahead)
                danger = None if calm_days else _danger_today(table, left, to_midnight)
        if danger:
            seconds, left = seconds - left + danger.after, danger.after
        if left:
            pass_time(table, left)
        if rest := seconds % SECONDS_A_DAY:
            table.emit(TimePassed(rest, over_midnight=campaign.second + rest >= SECONDS_A_DAY))
        if danger:
            give_notice(table, danger.notices)

    def _awaited(self, table: Table[Any]) -> Callable[[], bool]:
        """Tells whether the first of the character's timers of that kind has ended."""
        campaign = table.campaign
        character = campaign.characters[self.timer_of]

        def running() -> dict[str, int | None]:
            if character.id not in campaign.present:
                return {}
            found = *table.ruleset.countdowns(campaign, character), *interest_countdowns(campaign, character)
            return {timer.subject: timer.due_day for timer in found if timer.kind == self.until_timer}

        if not (due := running()):
            raise Refusal(f"{character.name} has no timer of the kind '{self.until_timer}' running.")

        def ended() -> bool:
            # One that repeats, such as rent, is still there after its due day.
            over = any(day is not None and day < campaign.day for day in due.values())
            now = running()
            gone = not due.keys() <= now.keys()
            due.update(now)
            return over or gone

        return ended


def _present(campaign: Campaign[Any]) -> list[Any]:
    return campaign.characters.each(campaign.present)


def _danger_today(table: Table[Any], left: int, to_midnight: int) -> Danger | None:
    """In seconds. The last turn may be a short one."""
    seconds = min(left, to_midnight)
    turns, short = -(-seconds // _TURN), -seconds % _TURN

    def passing(count: int) -> Step:
        return lambda trial: pass_time(trial, count * _TURN - (short if count == turns else 0))

    danger = danger_within(table, turns, passing, close_day if left >= to_midnight else None)
    return danger and Danger(min(danger.after, turns - 1) * _TURN, danger.notices, danger.at_close)


def _danger_at_first(table: Table[Any], seconds: int, to_midnight: int) -> Danger | None:
    # Whether time may pass at all goes by the length asked for, which no die has shortened.
    table.ruleset.before_advance(trial_of(table), seconds)
    danger = _danger_today(table, seconds, to_midnight)
    if danger and not danger.after:
        raise too_dangerous(table, danger.notices, "at midnight" if danger.at_close else "within a turn")
    return danger


def pass_time(table: Table[Any], seconds: int) -> None:
    table.ruleset.pass_time(table, _present(table.campaign), seconds)


def _live_a_day(table: Table[Any]) -> None:
    pass_time(table, SECONDS_A_DAY)
    close_day(table)


def close_day(table: Table[Any]) -> None:
    stop_if_abandoned()
    present = _present(table.campaign)
    table.ruleset.close_day(table, present)
    for character in present:
        if character.debts and character.alive:
            charge_interest(table, character, table.campaign.day)
    if table.campaign.clocks:
        table.ruleset.run_clocks(table)
    if table.campaign.timers:
        fire_timers(table)
    if table.hindsight:
        table.kill_as_played(table.day)
    table.emit(DayClosed())
    table.day = table.dice_day = table.day + 1
    for interlude in table.interludes.get(table.day, ()):
        try:
            table.nest(interlude.command, interlude.by, interlude.stem, interlude.address)
        except Refusal as refusal:
            table.interludes_refused[interlude.address] = refusal
