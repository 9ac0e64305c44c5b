"""Why a number on a sheet is what it is: what it is made of, and the entries that moved it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from domain.campaign.money.purse import Transaction
from domain.core.audience import Viewer
from domain.core.display import CENTS, DisplayLine, capital, figure
from domain.core.event import Event, Names, Weight
from domain.core.fields import characters_in
from domain.core.happening import happen_all
from domain.core.numbers import numbers_in
from domain.core.ruleset import Ruleset
from domain.core.state import Campaign
from domain.refusal import unknown
from projections.display import display
from projections.missing import Missing
from projections.sheets import sheet, sources

UNEXPLAINED = "Unexplained"


class Term(Struct):
    """One part of a sum."""

    label: str
    amount: int
    text: str
    """The amount, with its sign and its unit."""


class NumberChange(Term, kw_only=True):
    entry: int | str | None = None
    """Null for the sum of earlier changes, and for that of the changes which the viewer was not told of."""
    day: int | None = None
    date: str | None = None
    reason: str | None = None
    reason_told: bool = False
    """The label has the reason in it already."""
    cursor: str | None = None
    """On a line that stands for entries which were not read: it gives the changes among them."""


class Why(Struct):
    """Why a number on a sheet is what it is."""

    label: str
    value: int
    text: str
    parts: list[Term]
    """Its base and its modifiers today, which add up to it. Empty for a number that has no modifiers."""
    changes: list[NumberChange]
    """Oldest first. They add up to the value, or with a cursor to the line that has that cursor."""
    next: str | None
    """The `cursor` of the changes before these."""


@dataclass(frozen=True)
class Followed:
    """One number of one character, as one viewer sees it."""

    ruleset: Ruleset[Any, Any]
    character: str
    path: str
    viewer: Viewer
    knows: Callable[[Event], bool]
    """Whether the viewer saw this event, or has had it revealed."""

    @property
    def is_money(self) -> bool:
        return self.path == "money_cents"

    def pays(self, event: Event) -> bool:
        return self.is_money and isinstance(event, Transaction) and event.character == self.character

    def may_move(self, event: Event) -> bool:
        if type(event).apply is Event.apply:
            return False
        return not (named := characters_in(event)) or self.character in named

    def value_in(self, campaign: Campaign[Any]) -> int | None:
        """None while the viewer cannot see the character's numbers. What a sheet lacks is 0."""
        found, viewer = campaign.characters.items.get(self.character), self.viewer
        if not (found and viewer.sees(campaign.hidden.get(found.id)) and viewer.sees(found.numbers_seen_by)):
            return None
        if self.is_money:
            return int(found.money)
        return numbers_in(sheet(self.ruleset, campaign, found, viewer)).get(self.path, 0)

    def runs(self, events: Sequence[Event]) -> Iterator[tuple[str | None, bool, list[Event]]]:
        """An entry's events, cut where their command or their secrecy changes for this character."""
        key: tuple[str | None, bool] | None = None
        run: list[Event] = []
        for event in events:
            if self.may_move(event):
                own = event.inserted, self.knows(event)
                if key and own != key:
                    yield *key, run
                    run = []
                key = own
            run.append(event)
        yield *(key or (None, True)), run

    def causes(self, campaign: Campaign[Any], events: Sequence[Event]) -> Iterator[Event]:
        """Those of a run that moved the number, after the outcome that led to them, such as a hit."""
        value, outcome, moved = self.value_in(campaign), None, False
        for event in events:
            campaign = after(campaign, [event])
            if self.character not in characters_in(event) or not self.knows(event):
                continue
            if value != (value := self.value_in(campaign)):
                yield from (outcome, event) if outcome and not moved else (event,)
                moved = True
            elif event.weight == Weight.OUTCOME:
                outcome = event


def after(campaign: Campaign[Any], events: Sequence[Event]) -> Campaign[Any]:
    fork = campaign.fork()
    happen_all(events, fork)
    return fork.sealed()


@dataclass(frozen=True)
class Wording:
    label: str
    unit: str | None
    name: Names

    def amount(self, amount: int, signed: bool = True) -> str:
        if self.unit != CENTS:
            return figure(amount, signed=signed)
        return ("−" if amount < 0 else "+" * signed) + self.name.money(abs(amount))


def wording_of(followed: Followed, campaign: Campaign[Any], name: Names) -> Wording:
    ruleset, path, viewer = followed.ruleset, followed.path, followed.viewer
    shown = sheet(ruleset, campaign, campaign.characters.items[followed.character], viewer)
    if path not in (numbers := numbers_in(shown)):
        raise Missing(unknown("number on this sheet called", path, numbers))
    made = display(ruleset, campaign, shown, viewer, name)
    lines: list[DisplayLine] = [line for group in (made.groups if made else ()) for line in group.lines]
    for line in lines:
        if path in (line.path, line.max_path):
            return Wording(line.label if path == line.path else f"{line.label}, at most", line.unit, name)
    words = (
        name.of(key.replace("_", "-")) for key in path.removesuffix(".now").removesuffix("_cents").split(".")
    )
    return Wording(capital(" ".join(words)), CENTS if path.endswith(CENTS) else None, name)


def parts_of(followed: Followed, campaign: Campaign[Any], wording: Wording) -> list[Term]:
    character = campaign.characters.items[followed.character]
    found = sources(followed.ruleset, campaign, character, followed.viewer).get(followed.path, ())
    # What play spends and restores is told by its changes alone.
    if len(found) < 2 or followed.path.endswith(".now"):
        return []
    return [
        Term(capital(wording.name.of(source.label)), source.amount, wording.amount(source.amount, index > 0))
        for index, source in enumerate(found)
    ]
