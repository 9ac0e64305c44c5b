"""A new character's body."""

from domain.core import Names, SheetEvent, Weight
from ..engine import max_bar, max_hp, value
from ..health import Shifted
from ..state import BodyPart, Game, GameTable, Person

_UNROLLED = 31
_CM_BY_SEX: dict[str | None, int] = {"male": 20, "female": 10}
_KG_BY_SEX: dict[str | None, int] = {"male": 5, "female": -5}


class Embodied(SheetEvent, tag="embodied"):
    """A character gained these parts and bars, each with its current value."""

    parts: tuple[tuple[str, int], ...]
    bars: tuple[tuple[str, int], ...] = ()
    pooled: bool = False
    """The parts share one pool of hp."""

    weight = Weight.ROUTINE

    def apply(self, campaign: Game) -> None:
        person = campaign.characters[self.character].changed()
        person.body.parts.update((part, BodyPart(hp)) for part, hp in self.parts)
        person.bars.update(self.bars)

    def text(self, name: Names) -> str:
        pool = dict(self.parts).get("torso") if self.pooled else None
        told = [f"{name.of(what)} {now}" for what, now in (self.bars if pool else self.parts + self.bars)]
        return f"{name(self.character)} has {', '.join([f'a pool of {pool} hp', *told] if pool else told)}"


class SizeChanged(SheetEvent, tag="size-changed"):
    """Height or weight changed by this much; for a new character, from nothing."""

    cm: int = 0
    kg: int = 0

    def apply(self, campaign: Game) -> None:
        body = campaign.characters[self.character].body
        body.height_cm += self.cm
        body.weight_kg += self.kg

    def text(self, name: Names) -> str:
        # Only a new character gets both at once.
        if self.cm and self.kg:
            return f"{name(self.character)} is {self.cm} cm tall and weighs {self.kg} kg"
        sizes = [f"{abs(self.cm)} cm {'taller' if self.cm > 0 else 'shorter'}"] * bool(self.cm)
        sizes += [f"{abs(self.kg)} kg {'heavier' if self.kg > 0 else 'lighter'}"] * bool(self.kg)
        return f"{name(self.character)} is {' and '.join(sizes) or 'the usual size'}"


def embody(
    table: GameTable, person: Person, parts: tuple[str, ...], bars: tuple[str, ...], rule: str
) -> None:
    """Add parts and bars at their maximums, which depend on no stat (`base.independent`)."""
    full_parts = tuple((part, max_hp(table.campaign, person, part)) for part in parts)
    full_bars = tuple((bar, max_bar(table.campaign, person, bar)) for bar in bars)
    table.emit(Embodied(person.id, full_parts, full_bars, person.body.pooled, rule=rule))


def measure(table: GameTable, person: Person, rolled: bool) -> tuple[int, int]:
    """`body.height`, `body.looks` and `body.weight`: centimetres and kilograms."""
    height_dice, weight_dice = (
        table.roll(size, person.id, "3d20", rule=f"body.{size}").total if rolled else _UNROLLED
        for size in ("height", "weight")
    )
    sex = person.build.sex
    born = height_dice + 120 + _CM_BY_SEX.get(sex, 15)
    if looks := (born - 180) // 5 if born > 180 else -((180 - born) // 30):
        table.emit(Shifted(person.id, "looks", looks, "height", rule="body.looks"))
    height = max(10, born + value(table.campaign, person, "height"))
    for_height = abs(height - 160) // 10 * (5 if height > 160 else -5)
    for_strength = value(table.campaign, person, "str") - 10
    return height, max(1, weight_dice + 30 + for_strength + for_height + _KG_BY_SEX.get(sex, 0))
