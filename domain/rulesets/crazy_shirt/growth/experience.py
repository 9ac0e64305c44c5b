"""Earning XP, exchanging it for points, and raising stats with them."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.campaign import require_present
from domain.core import Command, Names, OwnCommand, Prose, SheetEvent, Weight, plural
from domain.refusal import Lacking, Refusal, Remedy
from ..engine import Party, Positive, base_of
from ..state import Game, GameTable, Person, Stat, fighting
from .points import grant_skill_points

Balance = Literal["xp", "stat", "proficiency"]
Steps = Annotated[int, Meta(ge=1, le=100)]

_NOUNS = {"stat": "stat point", "proficiency": "proficiency point"}


class XpEarned(SheetEvent, tag="xp-earned"):
    """A character earned XP. It counts as earned, and as unspent unless `spent` already."""

    amount: int
    reason: Prose | None = None
    spent: bool = False

    weight = Weight.NOTABLE

    def apply(self, campaign: Game) -> None:
        growth = campaign.characters[self.character].growth
        growth.xp_earned += self.amount
        growth.xp += 0 if self.spent else self.amount

    def text(self, name: Names) -> str:
        if self.spent:
            return f"The XP that {name(self.character)} has earned in all changes by {self.amount:+,}"
        return f"{name(self.character)} earns {self.amount:,} XP{f' ({self.reason})' if self.reason else ''}"


class PointsChanged(SheetEvent, tag="points-changed"):
    """Unspent XP, stat points or proficiency points rose or fell."""

    balance: Balance
    amount: int

    weight = Weight.ROUTINE

    def apply(self, campaign: Game) -> None:
        person = campaign.characters[self.character]
        if self.balance == "xp":
            person.growth.xp += self.amount
        elif self.balance == "stat":
            person.build.spare_points += self.amount
        else:
            person.growth.proficiency_points += self.amount

    def text(self, name: Names) -> str:
        size = abs(self.amount)
        what = f"{size:,} XP" if self.balance == "xp" else plural(size, _NOUNS[self.balance])
        return f"{name(self.character)} {'gains' if self.amount > 0 else 'spends'} {what}"


class StatRaised(SheetEvent, tag="stat-raised"):
    """A character's bought score in a stat rose."""

    stat: str
    steps: int

    weight = Weight.NOTABLE
    says = "{character} raises {stat:spoken} by {steps}"

    def apply(self, campaign: Game) -> None:
        person = campaign.characters[self.character].changed()
        person.build.base[self.stat] = base_of(person, self.stat) + self.steps


def balance_of(person: Person, balance: Balance) -> int:
    growth = person.growth
    balances = {"xp": growth.xp, "stat": person.build.spare_points, "proficiency": growth.proficiency_points}
    return balances[balance]


def award_xp(
    table: GameTable, person: Person, amount: int, rule: str | None, reason: str | None = None
) -> None:
    if amount:
        table.emit(XpEarned(person.id, amount, reason, rule=rule))


def grant_points(table: GameTable, person: Person, balance: Balance, amount: int, rule: str | None) -> None:
    if amount:
        table.emit(PointsChanged(person.id, balance, amount, rule=rule))


def buyer(table: GameTable, id: str) -> Person:
    """`xp.spend`: whoever exchanges or buys is in play, and out of combat."""
    person = table.campaign.characters[id]
    require_present(table, person)
    table.conceal_command(person.numbers_seen_by)
    if fighting(table.campaign, person):
        table.forbid(f"{person.name} is in a fight, and can spend XP and points only after it.", "xp.spend")
    return person


def pay_points(table: GameTable, person: Person, balance: Balance, cost: int, rule: str) -> None:
    """If the GM forces a purchase, it takes what there is."""
    if cost > (held := balance_of(person, balance)):
        detail = f"That costs {plural(cost, _NOUNS[balance])}, and {person.name} has {held:,}."
        table.refuse(Lacking(detail, rule, Remedy(person.id, "requirement", "the points to spend")))
    grant_points(table, person, balance, -min(cost, held), rule)


class AwardXp(Command, tag="award-xp"):
    """Give each of these characters XP for an achievement."""

    characters: Party
    amount: Positive = 1
    reason: Prose | None = None

    def decide(self, table: GameTable) -> None:
        for id in dict.fromkeys(self.characters):
            award_xp(table, table.campaign.characters[id], self.amount, "xp.milestone", self.reason)


class ExchangeXp(OwnCommand, tag="exchange-xp"):
    """Turn XP into as many skill, stat or proficiency points."""

    points: Literal["skill", "stat", "proficiency"]
    amount: Positive = 1

    def decide(self, table: GameTable) -> None:
        person = buyer(table, self.character)
        if self.amount > person.growth.xp:
            raise Refusal(f"{person.name} has {person.growth.xp:,} XP, not {self.amount:,}.", "xp.spend")
        grant_points(table, person, "xp", -self.amount, "xp.exchange")
        if self.points == "skill":
            grant_skill_points(table, person, "any", self.amount)
        else:
            grant_points(table, person, self.points, self.amount, "xp.exchange")


class RaiseStat(OwnCommand, tag="raise-stat"):
    """Spend stat points to raise a bought score by some `steps`."""

    stat: Stat
    steps: Steps = 1

    def decide(self, table: GameTable) -> None:
        person = buyer(table, self.character)
        bought = base_of(person, self.stat)
        cost = sum(s - 9 if s >= 10 else 10 - s for s in range(bought, bought + self.steps))
        pay_points(table, person, "stat", cost, "buy.later")
        table.emit(StatRaised(person.id, self.stat, self.steps, rule="buy.later"))
