"""A stretch of play in brief, for each character: their money, and what else is worth telling."""

from collections.abc import Iterable

from msgspec import Struct

from domain.campaign.money.purse import Transaction
from domain.core.event import Event, Names, Weight

MOST_HIGHLIGHTS = 30

_MOVES_MONEY, _IS_TOLD = 1, 2
_ROLES: dict[type[Event], int] = {}
"""By class, because `isinstance` is slow for a struct and a year has thousands."""


class Highlight(Struct):
    day: int
    """The first day that it happened."""
    text: str
    times: int = 1
    secret: bool = False
    """Not everyone may know of it, so do not read it aloud."""


class Summary(Struct):
    """`character` is null for what concerns nobody in particular."""

    character: str | None
    money_cents: int = 0
    money: dict[str, int] = {}
    """The net change under each heading."""
    highlights: list[Highlight] = []
    more_highlights: int = 0
    secret_money: dict[str, int] = {}
    """The part of `money` that not everyone may know of."""
    secret: bool = False
    """All of it is secret, perhaps even that there is such a character."""
    labels: dict[str, str] = {}
    """Each heading of `money`, ready to show."""

    def sums(self) -> list[tuple[int, bool]]:
        """The public change of money and the secret one, each if there is one, and which it is."""
        hidden = sum(self.secret_money.values())
        return [pair for pair in ((self.money_cents - hidden, False), (hidden, True)) if pair[0]]


def marked(text: str, secret: bool) -> str:
    """The mark comes first, so that whoever reads aloud stops in time, and a cut line keeps it."""
    return f"Secret: {text}" if secret else text


def _role_of(kind: type[Event]) -> int:
    return issubclass(kind, Transaction) * _MOVES_MONEY | (kind.weight >= Weight.NOTABLE) * _IS_TOLD


class Digest:
    def __init__(self, name: Names) -> None:
        self._name = name
        self._summaries: dict[str | None, Summary] = {}
        self._highlights: dict[str | None, dict[tuple[str, bool], tuple[Weight, Highlight]]] = {}

    def add(self, start_day: int, events: Iterable[Event]) -> "Digest":
        summaries = self._summaries
        for event in events:
            if (role := _ROLES.get(kind := type(event))) is None:
                role = _ROLES[kind] = _role_of(kind)
            if role:
                if role & _MOVES_MONEY:
                    moved: Transaction = event  # type: ignore[assignment]
                    summary = summaries.get(moved.character) or self._summary(moved.character)
                    heading, change = moved.heading, moved.change
                    summary.money[heading] = summary.money.get(heading, 0) + change
                    if event.seen_by is None:
                        summary.secret = False
                    else:
                        summary.secret_money[heading] = summary.secret_money.get(heading, 0) + change
                if role & _IS_TOLD:
                    self._tell(start_day, event)
        return self

    def _tell(self, start_day: int, event: Event) -> None:
        summary = self._summary(getattr(event, "character", None))
        text, secret = event.text(self._name), event.seen_by is not None
        summary.secret &= secret
        first = event.weight, Highlight(start_day + event.day, text, 0, secret)
        self._highlights[summary.character].setdefault((text, secret), first)[1].times += 1

    def _summary(self, character: str | None) -> Summary:
        if character not in self._summaries:
            self._summaries[character], self._highlights[character] = Summary(character, secret=True), {}
        return self._summaries[character]

    def summaries(self) -> list[Summary]:
        for character, summary in self._summaries.items():
            summary.money_cents = sum(summary.money.values())
            summary.labels = {heading: self._name.of(heading) for heading in summary.money}
            told = list(self._highlights[character].values())
            weighty = sorted(range(len(told)), key=lambda index: -told[index][0])
            in_order = (told[index][1] for index in sorted(weighty[:MOST_HIGHLIGHTS]))
            summary.highlights = sorted(in_order, key=lambda highlight: highlight.day)
            summary.more_highlights = len(weighty[MOST_HIGHLIGHTS:])
        return list(self._summaries.values())
