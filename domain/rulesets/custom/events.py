"""What changes the numbers, pools and words of a sheet."""

from collections.abc import Callable

from domain.core.event import Event, Names, Weight, written
from domain.core.fields import CharacterId, Prose
from domain.fights import blows
from domain.rulesets.custom.schema import HEALTH, MAX
from domain.rulesets.custom.state import Game, Hero


def in_words(name: str, label: str | None = None, of: Callable[[str], str] = written) -> str:
    return "maximum " * name.endswith(MAX) + (label or of(name.removesuffix(MAX)))


def _add(amounts: dict[str, int], name: str, amount: int) -> None:
    amounts[name] = amounts.get(name, 0) + amount
    if not amounts[name]:
        del amounts[name]


class SheetEvent(Event):
    character: CharacterId

    shows_numbers = True

    def hero(self, campaign: Game) -> Hero:
        return campaign.characters[self.character].edited()


class NumbersEntered(SheetEvent, tag="numbers-entered"):
    """These values stand in place of the game's starts or formulas. A pool's maximum is `hp.max`."""

    numbers: dict[str, int]
    labels: dict[str, str] = {}

    def apply(self, campaign: Game) -> None:
        hero = self.hero(campaign)
        for name, value in sorted(self.numbers.items()):
            hero.entered[name] = value
            hero.moved.pop(name, None)

    def text(self, name: Names) -> str:
        values = (
            f"{in_words(id, self.labels.get(id), name.of)} {value:,}"
            for id, value in sorted(self.numbers.items())
        )
        return f"{name(self.character)} has {', '.join(values)}"


class NumberMoved(SheetEvent, tag="number-moved"):
    """A number, or a pool's maximum, moved for good."""

    number: str
    amount: int
    label: str | None = None

    veils = False

    def apply(self, campaign: Game) -> None:
        _add(self.hero(campaign).moved, self.number, self.amount)

    def text(self, name: Names) -> str:
        verb = "rises" if self.amount > 0 else "falls"
        number = in_words(self.number, self.label, name.of)
        return f"{name(self.character)}'s {number} {verb} by {abs(self.amount):,}"


class EntryCleared(SheetEvent, tag="entry-cleared"):
    """A number, pool or word is as the game has it again, or is gone if the game does not."""

    cleared: str

    def apply(self, campaign: Game) -> None:
        hero, name = self.hero(campaign), self.cleared
        for amounts in (hero.entered, hero.moved, hero.starts, hero.pools):
            amounts.pop(name, None)
            amounts.pop(name + MAX, None)
        hero.words.pop(name, None)

    def text(self, name: Names) -> str:
        return (
            f"What {name(self.character)}'s sheet said for {in_words(self.cleared, None, name.of)} is cleared"
        )


class PoolStarted(SheetEvent, tag="pool-started"):
    """A pool was put `at` a value, from which its changes count."""

    pool: str
    at: int

    weight = Weight.ROUTINE
    veils = False

    def apply(self, campaign: Game) -> None:
        hero = self.hero(campaign)
        hero.starts[self.pool] = self.at
        hero.pools.pop(self.pool, None)

    def text(self, name: Names) -> str:
        return f"{name(self.character)}'s {name.of(self.pool)} stands at {self.at:,}"


class PoolChanged(SheetEvent, tag="pool-changed"):
    """A pool rose or fell. `slack` first brought it back within limits that had moved past it."""

    pool: str
    amount: int
    slack: int = 0
    reason: Prose | None = None
    label: str | None = None

    veils = False

    def apply(self, campaign: Game) -> None:
        _add(self.hero(campaign).pools, self.pool, self.slack + self.amount)

    def text(self, name: Names) -> str:
        why = f" ({self.reason})" if self.reason else ""
        moved = f"adds {self.amount:,} to" if self.amount > 0 else f"loses {-self.amount:,} from"
        return f"{name(self.character)} {moved} {in_words(self.pool, self.label, name.of)}{why}"


class Damaged(blows.Damaged):
    """A character lost `amount` from the pool `hp`."""

    slack: int = 0

    shows_numbers = True
    veils = False

    def apply(self, campaign: Game) -> None:
        _add(campaign.characters[self.character].edited().pools, HEALTH, self.slack - self.amount)


class Healed(blows.Healed):
    """A character regained `amount` in the pool `hp`."""

    slack: int = 0

    shows_numbers = True
    veils = False

    def apply(self, campaign: Game) -> None:
        _add(campaign.characters[self.character].edited().pools, HEALTH, self.slack + self.amount)


class WordWritten(SheetEvent, tag="word-written"):
    """Words were written on a sheet."""

    word: str
    words: Prose
    label: str | None = None

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].words[self.word] = self.words

    def text(self, name: Names) -> str:
        return f"{name(self.character)}'s {in_words(self.word, self.label, name.of)}: {self.words}"
