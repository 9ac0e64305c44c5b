"""Blood, lucidity, mana and stamina, and the rows of their tables."""

from domain.core import Peril, SheetEvent, Weight
from ..engine import Active, Actives, Book, Feature, Situation, Small, fire, fire_own
from ..engine.profiles import FLOORS, Profile, base_of, max_bar, profile
from ..state import Game, GameTable, Person
from ..terms import BASE, Bar
from .perils import peril_of


class Row(Feature, frozen=True):
    """Applies while the bar lies from `low` to `high`. Its `gained` hooks run on falling into it."""

    bar: Bar
    low: Small = 0
    high: int | None = None
    listed: bool = True

    def holds_for(self, now: int, most: int | None) -> bool:
        """`npc.bars`. `most` is a creature's maximum: its full bar is in no row."""
        if most is not None and (now <= most if self.low > BASE[f"max-{self.bar}"] else now >= most):
            return False
        return self.low <= now and (self.high is None or now <= self.high)


ROWS = Book("row", Row)


class BarChanged(SheetEvent, tag="bar-changed"):
    """Blood, lucidity, mana or stamina rose, or fell if `amount` is negative."""

    bar: str
    amount: int

    says = "{character} {amount:sign gains|loses} {amount:size} {bar:spoken}"

    weight = Weight.ROUTINE

    def apply(self, campaign: Game) -> None:
        person = campaign.characters[self.character].health_changed()
        person.bars[self.bar] += self.amount
        if self.bar == "blood" and self.amount > 0:
            person.dying.blood_failures = 0

    def peril(self, campaign: Game) -> Peril | None:
        drained = self.bar == "blood" and not campaign.characters[self.character].bars.get("blood")
        return peril_of(campaign, self.character, "run out of blood") if drained else None


def bar_rows(campaign: Game, person: Person, so_far: Profile) -> Actives:
    """`bars.rows`."""
    bars = person.bars
    for id, row in ROWS.entries(campaign).items():
        now = bars.get(row.bar)
        if now is None or now < row.low or (row.high is not None and now > row.high):
            continue
        if row.bar == "stamina" and not campaign.options.stamina:
            continue
        if row.holds_for(now, _creature_maximum(campaign, person, row.bar, so_far)):
            yield Active("row", id, row, listed=row.listed)


def _creature_maximum(campaign: Game, person: Person, bar: str, features: Profile) -> int | None:
    if person.creature.block is None:
        return None
    most = f"max-{bar}"
    return features.stack(Situation(campaign, person), most, base_of(person, most)).resolve(FLOORS[most])


def _fire_enemy_bleeds(table: GameTable, person: Person) -> None:
    """`npc.enemy`. Only creatures are checked, which keeps a fight among characters fast."""
    campaign = table.campaign
    for fight in campaign.fights.peek():
        for id in fight.order if person.id in fight.initiative else ():
            other = campaign.characters.items[id]
            watches = other.creature.block and other.creature.side != person.creature.side
            if watches and "enemy-bleeds" in profile(campaign, other).slots:
                fire(table, "enemy-bleeds", Situation(campaign, campaign.characters[id]))


def drain(table: GameTable, person: Person, bar: str, amount: int, rule: str | None) -> int:
    """Lower a bar, no further than 0, and give what was lost. `enter_rows` must follow."""
    lost = max(0, min(amount, person.bars.get(bar, 0)))
    if lost:
        table.emit(BarChanged(person.id, bar, -lost, rule=rule))
        if bar == "blood":
            _fire_enemy_bleeds(table, person)
    return lost


def enter_rows(table: GameTable, person: Person, bar: str, before: int, after: int) -> None:
    """`blood.rows`: run the `gained` hooks of each row that a fall in the bar entered."""
    if after < before:
        most = max_bar(table.campaign, person, bar) if person.creature.block else None
        for id, row in ROWS.entries(table.campaign).items():
            if row.bar == bar and row.holds_for(after, most) and not row.holds_for(before, most):
                fire_own(table, "gained", Situation(table.campaign, person), Active("row", id, row))


def lose(table: GameTable, person: Person, bar: str, amount: int, rule: str | None) -> int:
    if lost := drain(table, person, bar, amount, rule):
        enter_rows(table, person, bar, person.bars[bar] + lost, person.bars[bar])
    return lost


def gain(
    table: GameTable, person: Person, bar: str, amount: int, rule: str | None, beyond: bool = False
) -> int:
    """Raise a bar, past its maximum only if `beyond`, and give what was gained."""
    if bar not in person.bars:
        return 0
    gained = amount if beyond else min(amount, max_bar(table.campaign, person, bar) - person.bars[bar])
    if gained > 0:
        table.emit(BarChanged(person.id, bar, gained, rule=rule))
    return max(0, gained)
