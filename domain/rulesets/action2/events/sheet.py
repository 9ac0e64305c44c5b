"""Events that write a sheet: creation, the GM's edits, and purchases."""

from msgspec.structs import replace

from domain.core import Event, Modifier, Names, Prose, Weight, plural, spoken
from domain.kit import SheetChange
from ..state import Hero, Training
from ..terms import Attribute, Pool, Power, Skill


class SheetFilled(SheetChange, tag="sheet-filled"):
    """A new character got their numbers."""

    attributes: dict[Attribute, int]
    skills: dict[str, Skill]
    defense: int
    pool_extra: dict[Pool, int]
    powers: dict[str, Power]

    def change(self, hero: Hero) -> None:
        hero.attributes |= self.attributes
        hero.pool_extra |= self.pool_extra
        hero.skills = {id: Training(skill.av, skill.attribute) for id, skill in sorted(self.skills.items())}
        hero.powers, hero.defense = dict(sorted(self.powers.items())), self.defense

    def text(self, name: Names) -> str:
        return (
            f"{name(self.character)} has defense {self.defense}, {plural(len(self.skills), 'skill')} "
            f"and {plural(len(self.powers), 'power')}"
        )


class PoolsFilled(SheetChange, tag="pools-filled"):
    """A new character's pools start with these points."""

    pools: dict[Pool, int]

    def change(self, hero: Hero) -> None:
        hero.pools |= self.pools

    def text(self, name: Names) -> str:
        pools = ", ".join(f"{points} {pool}" for pool, points in sorted(self.pools.items()))
        return f"{name(self.character)} starts with {pools}"


class AttributeChanged(SheetChange, tag="attribute-changed"):
    """An attribute moved."""

    attribute: Attribute
    amount: int

    says = "{character} {amount:sign gains|loses} {amount:size} {attribute:spoken}"

    def change(self, hero: Hero) -> None:
        hero.attributes[self.attribute] += self.amount


class SkillChanged(SheetChange, tag="skill-changed"):
    """A skill's AV moved, from 0 if it is new."""

    skill: str
    amount: int

    says = "{character} {amount:sign gains|loses} {amount:size} AV in {skill:spoken}"

    def change(self, hero: Hero) -> None:
        was = hero.skills.get(self.skill, Training(0))
        hero.skills[self.skill] = replace(was, av=was.av + self.amount)


class SkillLinked(SheetChange, tag="skill-linked"):
    """A skill is now linked to this attribute, or to none."""

    skill: str
    attribute: Attribute | None = None

    says = "{character}'s {skill:spoken} is linked to {attribute:{attribute}|nothing}"

    def change(self, hero: Hero) -> None:
        hero.skills[self.skill] = Training(hero.av(self.skill), self.attribute)


class SkillLost(SheetChange, tag="skill-lost"):
    """A skill was struck from the sheet."""

    skill: str

    says = "{character} loses the skill {skill:spoken}"

    def change(self, hero: Hero) -> None:
        hero.skills.pop(self.skill, None)


class DefenseChanged(SheetChange, tag="defense-changed"):
    """Defense moved."""

    amount: int

    says = "{character} {amount:sign gains|loses} {amount:size} defense"

    def change(self, hero: Hero) -> None:
        hero.defense += self.amount


class PoolExtraChanged(SheetChange, tag="pool-extra-changed"):
    """A pool's bought points moved, and its maximum with them."""

    pool: Pool
    amount: int

    says = "{character} {amount:sign gains|loses} {amount:size} maximum {pool}"

    def change(self, hero: Hero) -> None:
        hero.pool_extra[self.pool] += self.amount


class PoolResized(SheetChange, tag="pool-resized"):
    """A pool's points followed its maximum."""

    pool: Pool
    amount: int

    says = "{character}'s {pool} {amount:sign rises|falls} by {amount:size} with its maximum"

    def change(self, hero: Hero) -> None:
        hero.pools[self.pool] += self.amount


class PowerGained(SheetChange, tag="power-gained"):
    """A character got a power, in place of any with the same id."""

    power: str
    design: Power

    weight = Weight.NOTABLE
    says = "{character} gains the power {power:spoken}"

    def change(self, hero: Hero) -> None:
        hero.powers[self.power] = self.design


class PowerLost(SheetChange, tag="power-lost"):
    """A power was struck from the sheet."""

    power: str

    says = "{character} loses the power {power:spoken}"

    def change(self, hero: Hero) -> None:
        hero.powers.pop(self.power, None)


class EvChanged(SheetChange, tag="ev-changed"):
    """A power's EV modifier moved."""

    power: str
    amount: int

    says = "{character} {amount:sign gains|loses} {amount:size} EV with {power:spoken}"

    def change(self, hero: Hero) -> None:
        if was := hero.powers.get(self.power):
            hero.powers[self.power] = replace(was, ev=was.ev + self.amount)


class PointsAwarded(SheetChange, tag="points-awarded"):
    """The GM gave build points, or took them if `points` is negative."""

    points: int
    reason: Prose | None = None

    says = "{character} {points:sign gains|loses} {points:size build point}{reason:aside}"

    def change(self, hero: Hero) -> None:
        hero.points += self.points


def purchase_words(purchase: str, name: Names) -> str:
    """Its first word is its kind, and the others are an id and a score."""
    kind, *rest = purchase.split(" ")
    return " ".join((spoken(kind), *map(name.of, rest)))


class PointsPaid(SheetChange, tag="points-paid"):
    """Build points were paid, or refunded if negative. A purchase stays open while it is `part_paid`."""

    purchase: str
    points: int
    part_paid: bool = False

    def change(self, hero: Hero) -> None:
        hero.points -= self.points
        paid = hero.instalments.pop(self.purchase, 0)
        if self.part_paid:
            hero.instalments[self.purchase] = paid + self.points

    def text(self, name: Names) -> str:
        verb = "pays" if self.points >= 0 else "gets back"
        points = plural(abs(self.points), "build point")
        link = "towards" if self.part_paid else "for"
        return f"{name(self.character)} {verb} {points} {link} “{purchase_words(self.purchase, name)}”"


class PowerPriced(Event, tag="power-priced"):
    """A design was priced, and nothing was bought."""

    price: int
    parts: tuple[Modifier, ...]

    def text(self, name: Names) -> str:
        parts = ", ".join(f"{part.amount:,} for {spoken(part.label)}" for part in self.parts)
        return f"The power costs {plural(self.price, 'build point')}: {parts}"
