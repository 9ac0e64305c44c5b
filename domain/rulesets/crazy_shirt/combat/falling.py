"""Falling."""

from domain.core import CharacterEvent, Names, Weight
from ..engine import has, passes, value
from ..health import afflict, usable, wound
from ..state import Game, GameTable, Person, Stat, stat_modifier
from .holds import part_from_others
from .targeting import part_faces, roll_parts

DAMAGE_A_METRE = 10


class Hung(CharacterEvent, tag="hung"):
    """A character caught an edge above a drop of so many `metres`, or left it if that is null."""

    metres: int | None = None

    weight = Weight.OUTCOME

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].changed().melee.hanging_over = self.metres

    def text(self, name: Names) -> str:
        what = (
            "no longer hangs from the edge" if self.metres is None else f"hangs above a {self.metres} m drop"
        )
        return f"{name(self.character)} {what}"


class Fell(CharacterEvent, tag="fell"):
    """A character fell."""

    metres: int

    weight = Weight.OUTCOME
    says = "{character} falls {metres} m"


def jumping_stat(campaign: Game, person: Person) -> tuple[Stat, int]:
    """The better of STR and DEX, and its modifier."""
    stat: Stat = "str" if value(campaign, person, "str") > value(campaign, person, "dex") else "dex"
    return stat, stat_modifier(value(campaign, person, stat))


def fall(table: GameTable, person: Person, metres: int, feet_first: bool = False) -> None:
    campaign = table.campaign
    if person.melee.hanging_over is not None:
        table.emit(Hung(person.id, rule="jump.fail"))
    table.emit(Fell(person.id, metres, rule="fall.damage"))
    part_from_others(table, person)
    if metres <= max(0, jumping_stat(campaign, person)[1]):
        return
    damage, legs = metres * DAMAGE_A_METRE, usable(campaign, person, "leg")
    able = feet_first and len(legs) >= 2 and not has(campaign, person, "incapable")
    lands = able and passes(table, person, "dex", 16, "landing", "fall.feet", "landing")
    struck = dict.fromkeys(legs, damage // len(legs)) if lands else {}
    faces = {face: part for face, part in part_faces(table, person).items() if part not in struck}
    struck |= dict.fromkeys(roll_parts(table, person, faces, min(6, max(1, metres // 10)) - lands), damage)
    for part, hp in struck.items():
        if person.alive:
            wound(table, person, part, hp, "fall.damage" if metres < 20 else "fall.parts")
    if person.alive and not lands:
        afflict(table, person, "condition", "prone", "fall.damage")
