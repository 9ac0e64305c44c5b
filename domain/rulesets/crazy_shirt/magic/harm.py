"""A spell's immediate damage: `cast.part`, `cast.all-parts`, `cast.bonus` and `cast.armour`."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from domain.core import Id, Refusal, spoken
from domain.effects.stack import Stack
from ..combat import meet_armour, part_faces, roll_parts
from ..engine import Blow, Situation, fire, profile, roll_dice, score, stack
from ..health import gain, injure, mend, whole_parts, wound
from ..state import PART_TAGS, SHAPE, GameTable, Person
from .healing import worst_first
from .spell import Cast, Plus, Spell, SpellStep, check_dice

SPELL_TAGS = frozenset(("spell", "other"))


def strike(
    table: GameTable, caster: Situation, victim: Situation, part: str, damage: dict[str, int]
) -> dict[str, int]:
    """Take spell damage to one part through armour, and give the `hp` and `blood` that were lost."""
    person, mundane = victim.person, "spell" not in caster.tags
    blow = Blow(replace(caster), replace(victim, parts=(part,)), "spell", part)
    blow.outcome = "graze" if "graze" in caster.tags else "hit"
    blow.damage = damage = {"hp": 0, "blood": 0, "lucidity": 0} | damage
    blow.tag(*PART_TAGS[part])
    fire(table, "before-damage", blow.attacker)
    fire(table, "before-damage", blow.defender)
    if damage["hp"]:
        meet_armour(table, blow)
    lucidity = max(0, blow.damage["lucidity"] - stack(blow.defender, "mind-shield").total)
    hp, blood = blow.damage["hp"], min(blow.damage["blood"], person.bars.get("blood", 0))
    graze = blow.outcome == "graze"
    wound(table, person, part, hp, "cast.order", blood=blood, lucidity=lucidity, graze=graze, mundane=mundane)
    return {"hp": hp, "blood": blood}


def hurt(
    table: GameTable, cast: Cast, person: Person, parts: Sequence[str], hp: int | None, **bars: int
) -> dict[str, int]:
    """`hp` to each part. What counts only once goes with the caster's pick among them, or else the torso."""
    focus = next((part for part in (cast.orders.crit_part, "torso") if part in parts), parts[0])
    blow = cast.blows.get(person.id)
    caster, victim = (
        (blow.attacker, blow.defender) if blow else (cast.situation, Situation(table.campaign, person))
    )
    lost = {"hp": 0, "blood": 0}
    for part in parts:
        amount = Stack(factors=cast.factors, halvings=["graze"] * cast.grazed(person))
        amount.add("spell", hp or 0)
        if hp is not None and part == focus:
            _add_once(table, cast, person, amount)
        damage = {"hp": amount.resolve(0)} | (bars if part == focus and not cast.grazed(person) else {})
        if person.alive:
            for pool, taken in strike(table, caster, victim, part, damage).items():
                lost[pool] += taken
    return lost


def _add_once(table: GameTable, cast: Cast, person: Person, amount: Stack) -> None:
    if cast.bonus:
        amount.add("bonus", roll_dice(table, cast.caster, "damage", cast.bonus, "cast.bonus").total)
        cast.bonus = None
    if cast.crit_owed and person.id in cast.blows and cast.blows[person.id].outcome == "crit":
        amount.add("crit", score(table, cast.caster, "per"))
        cast.crit_owed = False


def _for_its_tags(table: GameTable, cast: Cast, target: str, purpose: str) -> int:
    """`spell.piercing`: the bonuses that name one of the spell's own tags."""
    bonus = Stack()
    for effect, active in profile(table.campaign, cast.caster).matching(cast.situation, target):
        if not set(effect.on).isdisjoint(cast.spell.tags):
            bonus.add(active.id, effect.amount)
            bonus.dice += filter(None, [effect.dice])
    return roll_dice(table, cast.caster, purpose, bonus, "spell.piercing").total


class Harm(SpellStep, frozen=True, tag="harm"):
    """Damage, rolled once for all its parts and victims. The caster may heal by what it `steals`."""

    hp: str | None = None
    plus: Plus | None = None
    blood: str = "0"
    lucidity: str = "0"
    parts: Literal["aimed", "chosen", "random", "all", "torso"] = "aimed"
    count: Annotated[int, Meta(ge=1, le=6)] = 1
    """Of different random parts."""
    who: Literal["target", "others", "everyone"] = "target"
    """`others` are those whom the cast names as caught in it."""
    steals: Literal["hp", "blood"] | None = None

    def __post_init__(self) -> None:
        check_dice(self.hp, self.blood, self.lucidity)

    @property
    def aimed(self) -> bool:
        return self.hp is not None and self.parts == "aimed"

    def reads(self, spell: Spell) -> tuple[str, ...]:
        used = {
            "part": self.aimed or self.parts == "chosen",
            "crit_part": self.parts == "all" or self.count > 1,
            "others": self.who != "target",
            "share": self.steals == "hp",
        }
        return tuple(field for field, read in used.items() if read)

    def check(self, table: GameTable, cast: Cast) -> None:
        if self.parts == "chosen" and cast.orders.part is None:
            raise Refusal(f"Name the `part` that {spoken(cast.orders.spell)} strikes.", "cast.part")

    def run(self, table: GameTable, cast: Cast) -> None:
        victims = {"target": cast.affected, "others": cast.others, "everyone": cast.affected + cast.others}
        if not (living := [person for person in victims[self.who] if person.alive]):
            return
        hp, bars = self._amounts(table, cast)
        for person in living:
            parts = self._parts(table, cast, person)
            if person is cast.target and len(parts) == 1 and (self.hp or self.parts == "torso"):
                cast.part = parts[0]
            lost = hurt(table, cast, person, parts, hp, **bars)
            if self.steals and cast.caster.alive and not cast.grazed(person):
                _heal_caster(table, cast, self.steals, lost[self.steals])

    def _amounts(self, table: GameTable, cast: Cast) -> tuple[int | None, dict[str, int]]:
        hp = cast.roll(table, "damage", self.hp, self.plus) if self.hp else None
        if hp is not None and cast.spell.extra:
            hp += cast.spell.extra.damage * cast.tens
        if all(map(cast.grazed, cast.affected)):
            return hp, {}
        bars = {bar: cast.roll(table, bar, getattr(self, bar)) for bar in ("blood", "lucidity")}
        if cast.spell.tags:
            bars["blood"] += _for_its_tags(table, cast, "blood-damage", "blood")
            if hp is None and (gained := _for_its_tags(table, cast, "damage", "damage")):
                hp, cast.bonus = gained, None
        return hp, bars

    def _parts(self, table: GameTable, cast: Cast, person: Person) -> list[str]:
        if self.parts == "all":
            return whole_parts(table.campaign, person)
        if self.parts == "torso" or self.hp is None:
            return ["torso"]
        if self.parts != "random" and person is cast.target:
            blow = cast.blows.get(person.id)
            if part := (blow.part if blow else None) or cast.orders.part:
                return [part]
        return roll_parts(table, cast.caster, part_faces(table, person), self.count) or ["torso"]


def _heal_caster(table: GameTable, cast: Cast, pool: str, amount: int) -> None:
    """Hp goes as the caster shares it, and what is left to the parts with most to heal."""
    caster = cast.caster
    if pool == "blood":
        gain(table, caster, "blood", amount, "cast.heal")
        return
    shares = [(part, most) for part, most in sorted(cast.orders.share.items()) if part in caster.body.parts]
    for part, most in (*shares, *((part, amount) for part in worst_first(table.campaign, caster))):
        amount -= mend(table, caster, part, min(most, amount), "cast.heal")


class Maim(SpellStep, frozen=True, tag="maim"):
    """A permanent injury to the arm or leg that the caster picks, with no loss of hp."""

    injury: Id

    refers_to = {"injury": "injury"}
    always_reads = ("part",)

    def check(self, table: GameTable, cast: Cast) -> None:
        if SHAPE.get(cast.orders.part or "") not in ("arm", "leg"):
            raise Refusal("Name an arm or a leg as the `part`.", "spell.withering")

    def run(self, table: GameTable, cast: Cast) -> None:
        if cast.target in cast.fully_affected:
            injure(table, cast.target, self.injury, str(cast.orders.part), "spell.withering")
