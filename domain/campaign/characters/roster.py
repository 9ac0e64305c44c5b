"""People come and go: characters are held out of time, handed over, shown or retired."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta

from domain.campaign.money.interest import charge_interest
from domain.campaign.time.clock import EFFORT_OF_SAFETY
from domain.campaign.time.event_limit import explaining_a_full_entry
from domain.campaign.time.safety import Safely, dangers_of, give_notice, too_dangerous
from domain.campaign.time.workload import EVENTS_A_DAY
from domain.core.alarms import AdvanceStopped, StopOn, first_alarm, watched_alarms
from domain.core.command import Command
from domain.core.event import Event, Names, Weight, plural
from domain.core.fields import CharacterId, Member, among
from domain.core.present import Look, Present
from domain.core.state import SECONDS_A_DAY, Campaign, Character
from domain.core.table import Table
from domain.refusal import Lacking, Moot, Refusal, Remedy


def require_present(table: Table[Any], character: Character) -> None:
    """Refuse to let someone act who is dead, retired or out of time."""
    if not character.alive:
        table.refuse(Moot(f"{character.name} is dead."))
    elif character.away:
        why = "has retired" if character.retired else "is held out of time"
        detail = f"{character.name} {why}. The GM can bring them back with `resume`."
        table.refuse(Lacking(detail, None, Remedy(character.id, "requirement", "come back")))


def require_living(table: Table[Any], target: Character, rule: str | None = None) -> None:
    """For the target of a blow or of help. Not even the GM can force that on the dead."""
    if not target.alive:
        raise Refusal(f"{target.name} is dead.", rule)
    require_present(table, target)


class Held(Event, tag="held"):
    """Time stopped for a character, who may already be some days `behind`."""

    character: CharacterId
    behind: int = 0

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.characters[self.character].held_since = campaign.day - self.behind
        campaign.recount()

    def text(self, name: Names) -> str:
        behind = f", {plural(self.behind, 'day')} behind" if self.behind else ""
        return f"{name(self.character)} is held out of time{behind}"


class Retired(Event, tag="retired"):
    """A character left play."""

    character: CharacterId

    weight = Weight.NOTABLE

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.characters[self.character].retired = True
        campaign.recount()

    def text(self, name: Names) -> str:
        return f"{name(self.character)} retires"


class Resumed(Event, tag="resumed"):
    """A held or retired character is back."""

    character: CharacterId

    def apply(self, campaign: Campaign[Any]) -> None:
        character = campaign.characters[self.character]
        character.held_since, character.retired = None, False
        campaign.recount()

    def text(self, name: Names) -> str:
        return f"{name(self.character)} is back"


class CaughtUp(Event, tag="caught-up"):
    """A character has lived `days` that they had missed."""

    character: CharacterId
    days: int

    weight = Weight.NOTABLE

    def ran(self) -> int:
        return self.days

    def text(self, name: Names) -> str:
        return f"{name(self.character)} catches up on {plural(self.days, 'day')}"


class HandedOver(Event, tag="handed-over"):
    """A character has a new player, or the GM if none is named."""

    character: CharacterId
    player: str | None = None

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.characters[self.character].player = self.player

    def text(self, name: Names) -> str:
        return f"{self.player or 'The GM'} now plays {name(self.character)}"


class Shown(Event, tag="shown"):
    """Players can see a non-player character's numbers, or no longer can."""

    character: CharacterId
    shown: bool

    opens_sheet = True

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.characters[self.character].shown = self.shown

    def text(self, name: Names) -> str:
        return f"The GM {'shows' if self.shown else 'hides'} the numbers of {name(self.character)}"


def _require_free(table: Table[Any], id: str) -> None:
    character = table.campaign.characters[id]
    if id not in table.campaign.present:
        raise Moot(f"{character.name} is already out of play.")
    if table.campaign.fight_of(id):
        raise Refusal(f"{character.name} is in a fight. Take them out with `leave-fight` first.")


class Hold(Command, tag="hold"):
    """Stop time for a character whose player is away."""

    character: CharacterId

    def decide(self, table: Table[Any]) -> None:
        _require_free(table, self.character)
        table.emit(Held(self.character))


class Retire(Command, tag="retire"):
    """Take a character out of play. Their sheet and history stay."""

    character: CharacterId

    who = "owner"

    def decide(self, table: Table[Any]) -> None:
        _require_free(table, self.character)
        table.emit(Retired(self.character))


class Resume(Command, tag="resume"):
    """Bring back a held or retired character. With `catch_up`, a held one lives the days they missed."""

    character: Annotated[CharacterId, among("away")]
    catch_up: bool = False
    stop_on: StopOn = ()
    days: Annotated[int, Meta(ge=1, description="Live only these, and stay held.")] | None = None
    safely: Safely = False

    nests = False

    def effort(self, campaign: Campaign[Any]) -> int:
        held = (c.held_since for c in campaign.characters.peek() if c.id == self.character)
        events = (campaign.day - (next(held, None) or campaign.day)) * EVENTS_A_DAY * self.catch_up
        return events * EFFORT_OF_SAFETY if self.safely else events

    def decide(self, table: Table[Any]) -> None:
        character = table.campaign.characters[self.character]
        if character.held_since is None and not character.retired:
            raise Moot(f"{character.name} is neither held nor retired.")
        if self.catch_up and character.held_since is None:
            raise Refusal(f"{character.name} retired, and so has no days to catch up. Leave `catch_up` out.")
        if (self.stop_on or self.days) and not self.catch_up:
            raise Refusal("`stop_on` and `days` go with `catch_up`. Give that too, or leave them out.")
        alarms = watched_alarms(self.stop_on, table.ruleset.vocabulary.alarms)
        if alarms:
            # What the GM watches for is a hint at what is under way.
            table.conceal_command((table.sender,))
        if table.hindsight and table.hindsight.seconds is not None:
            alarms = ()
        missed = table.campaign.day - character.held_since if self.catch_up else 0
        table.emit(Resumed(self.character))
        if missed and character.alive:
            with explaining_a_full_entry(table):
                self._catch_up(table, character, missed, alarms)

    def _catch_up(self, table: Table[Any], character: Character, missed: int, alarms: Sequence[str]) -> None:
        ran = table.hindsight.ran if table.hindsight else None
        days, lived, alarm = min(missed, ran or self.days or missed), 0, None
        table.ruleset.before_advance(table, days * SECONDS_A_DAY)
        dangers: list[AdvanceStopped] = []
        while lived < days and character.alive and not alarm:
            table.dice_day, first = lived, len(table.events)
            if self.safely and (dangers := dangers_of(table, self._live_a_day)):
                if not lived:
                    raise too_dangerous(table, dangers, "on the first of the days missed")
                break
            self._live_a_day(table)
            if character.debts and character.alive:
                charge_interest(table, character, table.campaign.day - missed + lived)
            lived, alarm = lived + 1, first_alarm(alarms, table.events[first:])
        table.emit(CaughtUp(character.id, lived))
        if lived < missed and character.alive:
            if alarm and lived < days:
                table.emit(AdvanceStopped(alarm[0]), alarm[1].seen_by)
            give_notice(table, dangers)
            table.emit(Held(character.id, missed - lived))

    def _live_a_day(self, table: Table[Any]) -> None:
        character = table.campaign.characters[self.character]
        table.ruleset.pass_time(table, [character], SECONDS_A_DAY)
        if character.alive:
            table.ruleset.close_day(table, [character])


class HandOver(Command, tag="hand-over"):
    """Give a character to another player, or to the GM by naming none."""

    character: CharacterId
    player: Member | None = None

    subject = ("character",)

    @classmethod
    def present(cls, look: Look[Any]) -> Present:
        return Present({"player": look.campaign.characters[look.character].player}, whole=True)

    def decide(self, table: Table[Any]) -> None:
        table.emit(HandedOver(self.character, self.player))


class Show(Command, tag="show"):
    """Let players see a non-player character's numbers, or hide them again."""

    character: CharacterId
    shown: bool = True

    subject = ("character",)

    @classmethod
    def present(cls, look: Look[Any]) -> Present:
        character = look.campaign.characters[look.character]
        return Present({"shown": character.shown} if character.npc else {}, whole=True)

    def decide(self, table: Table[Any]) -> None:
        character = table.campaign.characters[self.character]
        if not character.npc:
            raise Refusal(f"{character.name} is not a non-player character, so their sheet is open already.")
        table.emit(Shown(self.character, self.shown))
