"""Meals and hunger."""

from domain.campaign import MoneyChanged
from domain.core import CharacterEvent, Countdown, Names, Peril, SheetEvent, Weight, plural
from domain.kit import FellShort, count_day, use_up
from ..characters.body import SizeChanged
from ..engine import Active, Actives, Book, Feature, Profile, Timers, passes, score
from ..equipment import ITEMS
from ..health import afflict, die, relieve, relieve_all
from ..state import Fast, Game, GameTable, Person, Ration
from .needs import needs_nourishment

HUNGER = Book("hunger", Feature)


class HungerTicked(SheetEvent, tag="hunger-ticked"):
    """A day closed on this many meals or, for a `need` of the GM's, with it met (1) or not (0)."""

    meals: int
    ration: Ration
    need: str | None = None

    weight = Weight.ROUTINE

    def apply(self, campaign: Game) -> None:
        person = campaign.characters[self.character]
        if self.need:
            count_day(person, self.need, bool(self.meals))
            return
        hunger = person.hunger
        if hunger.ration != self.ration:
            hunger.ration, hunger.run, hunger.run_lost_kg = self.ration, 0, 0
        if hunger.exerted_today or person.routine.training == "hard":
            hunger.exerted_today, hunger.exerted_this_week = False, True
        elif hunger.exerted_this_week and hunger.run % 7 == 0:
            hunger.exerted_this_week = False
        hunger.run += 1
        hunger.fed_days = hunger.fed_days + 1 if self.meals else 0
        hunger.full_days = hunger.full_days + 1 if self.ration in ("full", "surplus") else 0
        if fast := hunger.fast:
            fast.foodless += not self.meals
            fast.days_left = fast.days_left + 1 if self.meals else max(0, fast.days_left - 1)

    def text(self, name: Names) -> str:
        if self.need:
            return f"{name(self.character)} {'has' if self.meals else 'goes without'} {name.of(self.need)}"
        return f"{name(self.character)} eats {plural(self.meals, 'meal') if self.meals else 'nothing'}"


class FastBegan(SheetEvent, tag="fast-began"):
    """A character went without food, and can last `days` so."""

    days: int

    weight = Weight.NOTABLE
    alarm = "hunger"
    says = "{character} starts to starve ({days:count day} in reserve)"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].changed().hunger.fast = Fast(self.days)


class FastEnded(SheetEvent, tag="fast-ended"):
    """A fast is over."""

    weight = Weight.NOTABLE
    says = "{character} is no longer starving"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].changed().hunger.fast = None


class Wasted(SheetEvent, tag="wasted"):
    """A week on a short ration cost a kilogram."""

    says = "{character} loses 1 kg"

    def apply(self, campaign: Game) -> None:
        person = campaign.characters[self.character]
        person.body.weight_kg -= 1
        person.hunger.run_lost_kg += 1


class Collapsed(CharacterEvent, tag="collapsed"):
    """A fast ran out of days."""

    weight = Weight.OUTCOME
    alarm = "collapse"
    says = "{character} collapses from hunger"

    def peril(self, campaign: Game) -> Peril:
        return Peril(self.character, "collapse from hunger")


def fasting(campaign: Game, person: Person, so_far: Profile) -> Actives:
    if person.hunger.fast:
        yield Active("hunger", "fasting", HUNGER.get(campaign, "fasting"))


def hunger_timer(campaign: Game, person: Person) -> Timers:
    if fast := person.hunger.fast:
        due = campaign.day + fast.days_left - 1 if fast.days_left and person.hunger.ration == "none" else None
        needed = fast.foodless + fast.days_left
        yield Countdown("hunger", person.id, "fasting", fast.foodless, needed, due_day=due)


def _meals_eaten(table: GameTable, person: Person) -> int:
    """`food.cost`: carried meals go first, and the rest are bought one at a time."""
    wanted = person.routine.meals
    if not table.campaign.options.food_costs:
        return wanted
    eaten = 0
    if "meal" in person.inventory.counts and (eaten := min(wanted, person.inventory.at_hand("meal"))):
        use_up(table, person, "meal", eaten, "food.cost")
    price = ITEMS.get(table.campaign, "meal").cost or 0
    cost = (wanted - eaten) * price
    missed = 0 if cost <= person.money else wanted - eaten - person.money // price
    if paid := cost - missed * price:
        table.emit(MoneyChanged(person.id, -paid, "meals", rule="food.cost"))
    if missed:
        table.emit(FellShort(person.id, missed * price, "meals", rule="day.shortfall"))
    return wanted - missed


def _end_hunger(table: GameTable, person: Person, rule: str) -> None:
    if person.hunger.fast:
        table.emit(FastEnded(person.id, rule=rule))
    relieve_all(table, person, "hunger", rule)


def eat(table: GameTable, person: Person) -> None:
    if not needs_nourishment(table.campaign, person):
        _end_hunger(table, person, "object.needs")
        return
    meals, hunger, need = _meals_eaten(table, person), person.hunger, person.routine.ration
    if not table.campaign.options.hunger:
        _end_hunger(table, person, "day.options")
        return
    if not meals and hunger.fast is None:
        table.emit(FastBegan(person.id, 2 * score(table, person, "str"), rule="hunger.limit"))
    ration: Ration = (
        "none" if not meals else "short" if meals < need else "full" if meals == need else "surplus"
    )
    table.emit(HungerTicked(person.id, meals, ration, rule="hunger.need"))
    if meals:
        if hunger.fast or person.effects:
            _recover(table, person)
        if ration != "full":
            _change_weight(table, person)
    elif hunger.fast:
        _starve(table, person, hunger.fast)


def _starve(table: GameTable, person: Person, fast: Fast) -> None:
    if fast.foodless % 5 == 0:
        afflict(table, person, "hunger", "weakened", "hunger.weaken", adds_up=True)
    if person.effect("hunger", "collapsed"):
        if not passes(table, person, "str", 18, "starvation", "hunger.collapse"):
            die(table, person, "starvation", "hunger.collapse")
            if person.alive:
                # One whom the GM spares is out of danger, so their reserve starts afresh.
                _end_hunger(table, person, "hunger.collapse")
    elif not fast.days_left:
        table.emit(Collapsed(person.id, rule="hunger.collapse"))
        afflict(table, person, "hunger", "collapsed", "hunger.collapse")


def _recover(table: GameTable, person: Person) -> None:
    hunger = person.hunger
    if hunger.fast:
        relieve(table, person, "hunger", "collapsed", "hunger.collapse")
        if hunger.fed_days >= 7:
            table.emit(FastEnded(person.id, rule="hunger.end"))
    if hunger.full_days >= 7:
        relieve_all(table, person, "hunger", "hunger.recover")


def _change_weight(table: GameTable, person: Person) -> None:
    hunger = person.hunger
    if hunger.ration == "short":
        if hunger.run % 7 == 0 and hunger.run_lost_kg < (person.body.weight_kg + hunger.run_lost_kg) // 4:
            table.emit(Wasted(person.id, rule="hunger.short"))
        if hunger.run >= 15:
            afflict(table, person, "hunger", "underfed", "hunger.short")
    elif hunger.ration == "surplus" and hunger.run % 7 == 0 and not hunger.exerted_this_week:
        table.emit(SizeChanged(person.id, kg=1, rule="hunger.surplus"))
