"""The long timers that a veteran brings with them, part done."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.campaign import duration
from domain.core import Id, Name, Names, Refusal, SheetEvent, Weight, among, plural
from domain.core.event import spoken
from domain.kit import Addicted
from domain.kit.upkeep.drugs import DoseTaken
from ..downtime.addiction import DRUGS
from ..downtime.curses import CURSES, Cursed
from ..downtime.diseases import DISEASES, MONTH, DiseaseCaught
from ..downtime.hunger import FastBegan
from ..downtime.thirst import close_day_on
from ..downtime.wards import SIGNS
from ..engine import Data, Positive, Small, has, score
from ..health import afflict
from ..state import SECONDS_A_TURN, Game, GameTable, Person

Days = Annotated[int, Meta(ge=0, le=36_600)]
Span = Annotated[int, Meta(ge=1, le=36_600)]
Counted = Literal["addiction", "curse", "ward", "disease", "hunger", "rent", "ritual", "ritual-failures"]


class CountCarried(SheetEvent, tag="count-carried"):
    """A veteran arrived with `done` already counted toward a timer."""

    kind: Counted
    subject: str
    done: int
    needed: int = 0

    weight = Weight.ROUTINE

    def apply(self, campaign: Game) -> None:
        person = campaign.characters[self.character].changed()
        if self.kind == "addiction":
            addiction = person.addictions[self.subject]
            addiction.clean, addiction.needed = self.done, self.needed
        elif self.kind == "curse" and person.curses.casting:
            person.curses.casting.successes = self.done
        elif self.kind == "ward":
            person.curses.borne[self.subject] = self.done
        elif self.kind == "disease":
            person.diseases[self.subject].months = self.done // MONTH
            person.daily.days_left[f"disease/{self.subject}"] = MONTH - self.done % MONTH
        elif self.kind == "hunger" and (fast := person.hunger.fast):
            fast.foodless, person.hunger.ration, person.hunger.run = self.done, "none", self.done
        elif self.kind == "rent":
            person.daily.days_left["rent"] = self.done
        elif self.kind == "ritual" and (rite := person.rituals.leading):
            rite.successes = self.done
        elif self.kind == "ritual-failures" and (rite := person.rituals.leading):
            rite.failures = self.done

    def text(self, name: Names) -> str:
        days, subject = plural(self.done, "day"), name.of(self.subject)
        counted = {
            "addiction": f"has gone {self.done} of {plural(self.needed, 'day')} without {subject}",
            "curse": f"has {self.done} of {self.needed} successes toward a curse of {subject}",
            "ward": f"has had {self.done} of {self.needed} warding signs against {subject}",
            "disease": f"has had {subject} for {days}",
            "hunger": f"has gone {days} without food",
            "rent": f"has paid rent for {days} more",
            "ritual": f"has {self.done} of {self.needed} successes toward a {subject}",
            "ritual-failures": f"has {self.done} of the {self.needed} failures that would end a {subject}",
        }
        return f"{name(self.character)} {counted[self.kind]}"


def carry_count(
    table: GameTable, person: Person, kind: Counted, subject: str, done: int, needed: int, rule: str
) -> None:
    if done:
        table.emit(CountCarried(person.id, kind, subject, done, needed, rule=rule))


class OldAddiction(Data, frozen=True):
    drug: Annotated[Id, among("drug")]
    clean_days: Days = 0
    needed: Annotated[Span, Meta(description="By default 40 less the STR score.")] | None = None

    def carry(self, table: GameTable, person: Person) -> None:
        DRUGS.get(table.campaign, self.drug)
        needed = self.needed or max(1, 40 - score(table, person, "str"))
        if self.clean_days >= needed:
            raise Refusal(
                f"{self.clean_days} clean days of {needed} have cured the addiction to {self.drug}."
            )
        table.emit(Addicted(person.id, self.drug, rule="addiction.check"))
        if self.clean_days or self.needed:
            count = CountCarried(
                person.id, "addiction", self.drug, self.clean_days, needed, rule="addiction.cure"
            )
            table.emit(count)


def require_possible_curse(campaign: Game, id: str, victim: Person, forgets: str | None) -> None:
    curse = CURSES.get(campaign, id)
    if curse.spares_children and has(campaign, victim, "child"):
        raise Refusal("That curse cannot be cast on a child.", "curse.cast").at("target")
    if curse.names_someone != bool(forgets):
        raise Refusal(f"The curse '{id}' {'needs' if curse.names_someone else 'takes no'} `forgets`.")


class OldCurse(Data, frozen=True):
    curse: Annotated[Id, among("curse")]
    signs: Annotated[int, Meta(ge=0, le=SIGNS - 1, description="Warding signs so far.")] = 0
    forgets: Name | None = None

    def carry(self, table: GameTable, person: Person) -> None:
        require_possible_curse(table.campaign, self.curse, person, self.forgets)
        table.emit(Cursed(person.id, self.curse, self.forgets, rule="curse.cast"), person.owners)
        with table.secretly(person.owners):
            carry_count(table, person, "ward", self.curse, self.signs, SIGNS, "ward.lift")


class OldDisease(Data, frozen=True):
    disease: Annotated[Id, among("disease")]
    days: Days = 0
    terminal_after: Annotated[int, Meta(ge=1, le=1_200, description="Months from catching it.")] | None = None

    def carry(self, table: GameTable, person: Person) -> None:
        turns_terminal = bool(DISEASES.get(table.campaign, self.disease).terminal_after)
        if has(table.campaign, person, "child"):
            raise Refusal("The diseases of that table are never a child's.", "disease.roll")
        if turns_terminal != bool(self.terminal_after):
            advice = "needs" if turns_terminal else "takes no"
            raise Refusal(f"The disease '{self.disease}' {advice} `terminal_after`.", "disease.roll")
        table.emit(DiseaseCaught(person.id, self.disease, self.terminal_after, rule="disease.roll"))
        carry_count(table, person, "disease", self.disease, self.days, 0, "disease.roll")


class OldFast(Data, frozen=True):
    days: Annotated[int, Meta(ge=1, le=1_000, description="Days without food so far.")]
    days_left: Annotated[Days, Meta(description="By default twice STR, less `days`.")] | None = None

    def carry(self, table: GameTable, person: Person, already_weakened: bool) -> None:
        """The fast's length goes by the STR that it began with, and it has cost 1 for every five days."""
        strength = score(table, person, "str") + already_weakened * (self.days // 5)
        left = max(0, 2 * strength - self.days) if self.days_left is None else self.days_left
        table.emit(FastBegan(person.id, left, rule="hunger.limit"))
        table.emit(CountCarried(person.id, "hunger", "fasting", self.days, rule="hunger.limit"))
        for _ in range(self.days // 5):
            afflict(table, person, "hunger", "weakened", "hunger.weaken", adds_up=True)
        if not left:
            afflict(table, person, "hunger", "collapsed", "hunger.collapse")


class OldThirst(Data, frozen=True):
    days: Annotated[int, Meta(ge=1, le=1_000, description="Days in a row on too little water.")]
    water_ml: Annotated[int, Meta(ge=0, le=1_999, description="On each of them.")]
    strength: Annotated[Small, Meta(description="STR on the first of them.")] | None = None

    def carry(self, table: GameTable, person: Person) -> None:
        """Replay the days without water, which roll no dice."""
        for day in range(1, self.days + 1):
            close_day_on(table, person, self.water_ml, self.strength)
            if not person.alive:
                raise Refusal(
                    f"{person.name} would have died of thirst on day {day} of those `days`.", "thirst.reserve"
                )


class OldHigh(Data, frozen=True):
    drug: Annotated[Id, among("drug")]
    minutes: Annotated[Positive, Meta(description="Left. By default the whole duration.")] | None = None
    turns: Positive | None = None

    def carry(self, table: GameTable, person: Person) -> None:
        """Only what lasts: what a dose does once is in the bars already."""
        whole = DRUGS.get(table.campaign, self.drug).seconds
        left = (self.minutes or 0) * 60 + (self.turns or 0) * SECONDS_A_TURN or whole
        if whole is None and left:
            raise Refusal(
                f"A dose of {spoken(self.drug)} has no set time. Leave `minutes` and `turns` out.",
                "drug.dose",
            )
        if whole and left and left > whole:
            raise Refusal(f"A dose of {spoken(self.drug)} lasts only {duration(whole)}.", "drug.dose")
        if self.drug in person.addictions and person.addictions[self.drug].clean:
            raise Refusal(
                f"Someone who is high on {spoken(self.drug)} has no `clean_days`.", "addiction.cure"
            )
        if (whole or 0) - (left or 0) <= table.campaign.second:
            table.emit(DoseTaken(person.id, self.drug, rule="drug.dose"))
        afflict(table, person, "drug", self.drug, "drug.dose", left)
