"""The GM's own timers."""

from typing import Annotated, Any, Self

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from domain.campaign.money.purse import ShortOfMoney
from domain.core.audience import GM_ONLY, Sender
from domain.core.command import Command
from domain.core.event import EMPTY_PURSE, Event, Names, Weight, plural, spoken, type_of
from domain.core.fields import CharacterId, Id, Name, NestedCommand, TimerId, characters_in
from domain.core.state import Campaign, Timer
from domain.core.table import Table
from domain.core.wording import cause_of
from domain.refusal import Moot, Refusal, unknown

MOST_TIMERS = 1_000


class TimerEvent(Event):
    timer: str
    name: str


class TimerStarted(TimerEvent, tag="timer-started"):
    """A timer began. Today is the first of its days."""

    days: int
    by: str
    repeat: bool = False
    character: CharacterId | None = None

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.timers[self.timer] = Timer(
            name=self.name,
            days=self.days,
            due_day=campaign.day + self.days - 1,
            repeat=self.repeat,
            character=self.character,
            by=self.by,
            seen_by=self.seen_by,
        )

    def text(self, name: Names) -> str:
        days = plural(self.days, "day")
        when = f"in {days}" if not self.repeat else "every day" if self.days == 1 else f"every {days}"
        return f"The timer “{self.name}” starts, and fires {when}"

    def on_reveal(self) -> Event:
        return TimerRevealed(self.timer, self.name)


class TimerArmed(TimerEvent, tag="timer-armed"):
    """A timer got a command to run when it fires."""

    command: dict[str, Any]

    @property
    def gm_words(self) -> bool:  # type: ignore[override]
        return bool(self.command.get("gm_text"))

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.timers[self.timer] = replace(campaign.timers[self.timer], command=self.command)

    def text(self, name: Names) -> str:
        return f"The timer “{self.name}” will run “{spoken(self.command['type'])}”"


class TimerRevealed(TimerEvent, tag="timer-revealed"):
    """A secret timer is now known to all."""

    def apply(self, campaign: Campaign[Any]) -> None:
        if timer := campaign.timers.get(self.timer):
            campaign.timers[self.timer] = replace(timer, seen_by=None)

    def text(self, name: Names) -> str:
        return f"The timer “{self.name}” is revealed"


class TimerFired(TimerEvent, tag="timer-fired"):
    """A timer ran out. One that repeats starts again."""

    character: CharacterId | None = None

    weight = Weight.NOTABLE
    alarm = "timer"

    def apply(self, campaign: Campaign[Any]) -> None:
        timer = campaign.timers[self.timer]
        if timer.repeat:
            campaign.timers[self.timer] = replace(timer, due_day=campaign.day + timer.days)
        else:
            del campaign.timers[self.timer]

    def text(self, name: Names) -> str:
        return f"The timer “{self.name}” fires"


class TimerFailed(TimerEvent, tag="timer-failed"):
    """The rules refused a timer's command."""

    refusal: str
    character: CharacterId | None = None
    unpaid: bool = False

    weight = Weight.NOTABLE
    alarm = "timer-failed"

    def sounds(self, alarm: str) -> bool:
        return alarm == self.alarm or (self.unpaid and alarm == EMPTY_PURSE)

    def text(self, name: Names) -> str:
        cause = cause_of(self.refusal, name.of).removesuffix(".")
        return f"The timer “{self.name}” cannot run its command: {cause}"


class TimerPaused(TimerEvent, tag="timer-paused"):
    """A timer stopped counting."""

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.timers[self.timer] = replace(campaign.timers[self.timer], paused_on=campaign.day)

    def text(self, name: Names) -> str:
        return f"The timer “{self.name}” is paused"


class TimerResumed(TimerEvent, tag="timer-resumed"):
    """A paused timer counts again."""

    def apply(self, campaign: Campaign[Any]) -> None:
        timer = campaign.timers[self.timer]
        due_day = timer.due_day + campaign.day - (timer.paused_on or campaign.day)
        campaign.timers[self.timer] = replace(timer, due_day=due_day, paused_on=None)

    def text(self, name: Names) -> str:
        return f"The timer “{self.name}” runs again"


class TimerCancelled(TimerEvent, tag="timer-cancelled"):
    """A timer was dropped without firing."""

    def apply(self, campaign: Campaign[Any]) -> None:
        del campaign.timers[self.timer]

    def text(self, name: Names) -> str:
        return f"The timer “{self.name}” is cancelled"


def find_timer(campaign: Campaign[Any], id: str) -> Timer:
    if id not in campaign.timers:
        raise Moot(unknown("timer", id, campaign.timers))
    return campaign.timers[id]


def _command_of(table: Table[Any], stored: dict[str, Any]) -> Command:
    vocabulary = table.ruleset.vocabulary
    # Reading by the union of all commands takes longer than most of them do to decide.
    command: Command = msgspec.convert(
        stored, vocabulary.commands.get(stored["type"], vocabulary.any_command)
    )
    return command


def fire_timers(table: Table[Any]) -> None:
    """Fire what is due at today's close, in the order started."""
    campaign = table.campaign
    for id in [id for id, timer in campaign.timers.items() if timer.due_day <= campaign.day]:
        # An earlier timer's command may have cancelled or paused this one.
        if (timer := campaign.timers.get(id)) is None or timer.paused_on is not None:
            continue
        with table.secretly(timer.seen_by):
            table.emit(TimerFired(id, timer.name, timer.character))
            if timer.command is None:
                continue
            try:
                table.nest(_command_of(table, timer.command), timer.by, f"{table.stem}-{table.day}-{id}")
            except Refusal as refusal:
                unpaid = isinstance(refusal, ShortOfMoney)
                table.emit(
                    TimerFailed(id, timer.name, refusal.detail, timer.character, unpaid, rule=refusal.rule),
                    GM_ONLY,
                )


class StartTimer(Command, tag="start-timer"):
    """Start a timer that fires at the close of its last day, and can run a command when it does."""

    name: Name
    days: Annotated[int, Meta(ge=1, le=1_000_000)]
    id: Id | None = None
    repeat: bool = False
    character: CharacterId | None = None
    command: NestedCommand | None = None

    def completed(self, campaign: Campaign[Any], sender: Sender, stem: str) -> Self:
        # A timer's name would tell what its secret command is for.
        return replace(self, secret=True) if self.command and self.command.get("secret") else self

    def decide(self, table: Table[Any]) -> None:
        id = self.id or table.new_id("timer")
        if id in table.campaign.timers:
            raise Refusal("A timer with that id is running. Choose another, or leave `id` out.")
        if len(table.campaign.timers) >= MOST_TIMERS:
            raise Refusal(f"A campaign runs at most {MOST_TIMERS:,} timers. Cancel one first.")
        table.emit(TimerStarted(id, self.name, self.days, table.sender, self.repeat, self.character))
        if self.command:
            self._check(table, _command_of(table, self.command))
            # What a timer will do is the GM's to know until it does it.
            table.conceal_command(GM_ONLY)
            table.emit(TimerArmed(id, self.name, self.command), GM_ONLY)

    def _check(self, table: Table[Any], command: Command) -> None:
        if not command.nests or isinstance(command, StartTimer):
            raise Refusal(f"A timer cannot run `{type_of(command)}`.")
        if command.dice:
            raise Refusal("The server rolls for a timer's command. Leave its `dice` out.")
        for id in characters_in(command):
            if id not in table.campaign.characters:
                raise Refusal(unknown("character", id, table.campaign.characters))


class TimerCommand(Command):
    timer: TimerId

    def emit(self, table: Table[Any], kind: type[TimerEvent]) -> None:
        timer = find_timer(table.campaign, self.timer)
        table.conceal_command(timer.seen_by)
        table.emit(kind(self.timer, timer.name), timer.seen_by)


class PauseTimer(TimerCommand, tag="pause-timer"):
    """Stop a timer counting days."""

    def decide(self, table: Table[Any]) -> None:
        if find_timer(table.campaign, self.timer).paused_on is not None:
            raise Moot(f"The timer '{self.timer}' is paused already.")
        self.emit(table, TimerPaused)


class ResumeTimer(TimerCommand, tag="resume-timer"):
    """Let a paused timer count again."""

    def decide(self, table: Table[Any]) -> None:
        if find_timer(table.campaign, self.timer).paused_on is None:
            raise Moot(f"The timer '{self.timer}' is not paused.")
        self.emit(table, TimerResumed)


class CancelTimer(TimerCommand, tag="cancel-timer"):
    """Drop a timer without firing it."""

    def decide(self, table: Table[Any]) -> None:
        self.emit(table, TimerCancelled)
