"""Build points: awarding them, pricing a power, and buying."""

from itertools import accumulate
from typing import Annotated

from msgspec import Meta

from domain.campaign import require_present
from domain.core import Amount, CharacterCommand, Command, Id, Name, OwnCommand, Prose, among, as_id, total
from domain.core.fields import Spellings
from domain.core.spellings import keeps_spellings
from domain.refusal import Lacking, Moot, Refusal, unknown
from ..events import sheet
from ..pools import following_maxima
from ..powers import check_power, owned_power
from ..prices import av_price, ev_price, pool_price, power_price
from ..sheet import move_score
from ..state import GameTable, Hero
from ..terms import Attribute, Custom, Domain, Pool, Power, Rating, Score

_INSTALMENTS = (35, 35, 30)


class AwardPoints(CharacterCommand, tag="award-points"):
    """Give a character build points, or take them with a negative number."""

    points: Amount
    reason: Prose | None = None

    def play(self, table: GameTable, hero: Hero) -> None:
        table.conceal_command(hero.numbers_seen_by)
        if self.points:
            table.emit(sheet.PointsAwarded(self.character, self.points, self.reason, rule="cost.budget"))


class PricePower(Command, tag="price-power"):
    """Price a power of the tables, or a custom one, without buying it."""

    template: Annotated[Id, among("power")] | Custom = "damage"
    ev: Rating = 0

    who = "owner"

    def decide(self, table: GameTable) -> None:
        parts = power_price(table.campaign, Power(self.template, ev=self.ev))
        table.emit(sheet.PowerPriced(total(parts), tuple(parts), rule="cost.custom"))


class Purchase(OwnCommand, kw_only=True):
    instalment: Annotated[bool, Meta(description="Pay the next of 35, 35 and 30 on a price of 100.")] = False

    def quote(self, table: GameTable, hero: Hero) -> tuple[str, int]:
        """The purchase's name, by which instalments find each other, and its price."""
        raise NotImplementedError

    def deliver(self, table: GameTable, hero: Hero) -> None:
        raise NotImplementedError

    def play(self, table: GameTable, hero: Hero) -> None:
        require_present(table, hero)
        table.conceal_command(hero.numbers_seen_by)
        purchase, price = self.quote(table, hero)
        paid, paid_after = hero.instalments.get(purchase, 0), price
        if self.instalment:
            if price != sum(_INSTALMENTS):
                raise Refusal(f"Only a price of 100 can be split, and this is {price:,}.", "cost.split").at(
                    "instalment"
                )
            paid_after = next((step for step in accumulate(_INSTALMENTS) if step > paid), price)
        if (due := paid_after - paid) > hero.points:
            raise Lacking(f"{hero.name} has {hero.points:,} build points, and needs {due:,}.", "cost.budget")
        rule = "cost.split" if self.instalment else "cost.reading"
        table.emit(sheet.PointsPaid(hero.id, purchase, due, part_paid=paid_after < price, rule=rule))
        if paid_after == price:
            self.deliver(table, hero)


@keeps_spellings
class BuyPower(Purchase, tag="buy-power", kw_only=True):
    """Buy a power, and give it a name. Its `template` is one from the tables, or a design of your own."""

    power: Id
    template: Annotated[Id, among("power")] | Custom = "damage"
    skill: Annotated[Id, among("skill", open=True)] | None = None
    ev: Annotated[Rating, among("first-ev")] = 0
    domain: Domain = "physical"
    schtick: bool = False
    spellings: Spellings = {}

    @property
    def design(self) -> Power:
        return Power(self.template, self.skill, self.ev, self.domain, self.schtick)

    def quote(self, table: GameTable, hero: Hero) -> tuple[str, int]:
        if self.power in hero.powers:
            raise Refusal(f"{hero.name} has a power called '{self.power}'. Choose another name.")
        check_power(table.campaign, self.power, self.design)
        return f"power {self.power}", total(power_price(table.campaign, self.design))

    def deliver(self, table: GameTable, hero: Hero) -> None:
        table.emit(sheet.PowerGained(hero.id, self.power, self.design, rule="cost.custom"))


class Rise(Purchase, kw_only=True):
    """A purchase that raises a score's base to a value."""

    def score(self) -> tuple[str, int]:
        """Its path, and the value to reach."""
        raise NotImplementedError

    def base(self, table: GameTable, hero: Hero, what: str) -> int:
        path, wanted = self.score()
        if wanted <= (now := hero.read(table.campaign).base(path)):
            raise Moot(f"{what} is {now} already. Give the higher value to reach.", "cost.reading")
        return max(0, now)

    def deliver(self, table: GameTable, hero: Hero) -> None:
        path, wanted = self.score()
        with following_maxima(table, hero):
            move_score(table, hero, path, wanted - hero.read(table.campaign).base(path), "cost.reading")


class BuyEv(Rise, tag="buy-ev", kw_only=True):
    """Raise a power's EV, for the difference in price."""

    power: Annotated[Id, among("own-power")]
    ev: Annotated[Score, among("next-ev", tried=True)]

    def score(self) -> tuple[str, int]:
        return f"powers.{self.power}.ev", self.ev

    def quote(self, table: GameTable, hero: Hero) -> tuple[str, int]:
        owned_power(hero, self.power)
        now = self.base(table, hero, f"The EV of '{self.power}'")
        return f"ev {self.power} {self.ev}", ev_price(now, self.ev)


class BuyPool(Rise, tag="buy-pool", kw_only=True):
    """Add to a pool's maximum, for the difference in price."""

    pool: Pool
    extra: Annotated[Score, among("next-extra", tried=True)]

    def score(self) -> tuple[str, int]:
        return f"pools.{self.pool}.extra", self.extra

    def quote(self, table: GameTable, hero: Hero) -> tuple[str, int]:
        now = self.base(table, hero, f"Extra {self.pool}")
        return f"pool {self.pool} {self.extra}", pool_price(now, self.extra)


@keeps_spellings
class BuySkill(Rise, tag="buy-skill", kw_only=True):
    """Raise a skill's AV, paying for each step. A new skill may name its linked `attribute`."""

    skill: Annotated[Id, among("skill", open=True)]
    av: Annotated[Score, among("next-skill", tried=True)]
    attribute: Attribute | None = None
    spellings: Spellings = {}

    def score(self) -> tuple[str, int]:
        return f"skills.{self.skill}.av", self.av

    def quote(self, table: GameTable, hero: Hero) -> tuple[str, int]:
        now = self.base(table, hero, f"The AV of '{self.skill}'")
        if self.skill in hero.skills and self.attribute not in (None, hero.skills[self.skill].attribute):
            raise Refusal("Only the GM changes a skill's link, with `edit-character`.", "sheet.fields")
        return f"skill {self.skill} {self.av}", av_price(now, self.av)

    def deliver(self, table: GameTable, hero: Hero) -> None:
        super().deliver(table, hero)
        if self.attribute not in (None, hero.skills[self.skill].attribute):
            table.emit(sheet.SkillLinked(hero.id, self.skill, self.attribute, rule="sheet.fields"))


class BuyDefense(Rise, tag="buy-defense", kw_only=True):
    """Raise defense, paying for each step."""

    av: Annotated[Score, among("next-defense", tried=True)]

    def score(self) -> tuple[str, int]:
        return "defense", self.av

    def quote(self, table: GameTable, hero: Hero) -> tuple[str, int]:
        return f"defense {self.av}", av_price(self.base(table, hero, "Defense"), self.av)


class CancelPurchase(OwnCommand, tag="cancel-purchase"):
    """Give up a part-paid purchase, named as on the sheet, and get its instalments back."""

    purchase: Annotated[Name, among("part-paid")]

    def play(self, table: GameTable, hero: Hero) -> None:
        table.conceal_command(hero.numbers_seen_by)
        purchase = next((name for name in hero.instalments if as_id(name) == as_id(self.purchase)), None)
        if purchase is None:
            raise Refusal(unknown("part-paid purchase", self.purchase, hero.instalments), "cost.instalments")
        table.emit(sheet.PointsPaid(hero.id, purchase, -hero.instalments[purchase], rule="cost.instalments"))
