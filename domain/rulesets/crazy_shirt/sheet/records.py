"""What the sheet shows just as it is stored."""

from msgspec import Struct
from msgspec.structs import replace

from domain.core import Refusal, Viewer
from domain.kit import adjust_kit, known_unmet
from ..characters.body import SizeChanged
from ..engine import Section, profile
from ..growth.points import grant_skill_points
from ..health import ROWS
from ..state import Game, GameTable, Grip, Person, Routine


class ShownEffect(Struct, omit_defaults=True):
    kind: str
    id: str
    part: str | None = None
    choice: str | None = None
    times: int = 1
    seconds: int | None = None


def secret_rows(campaign: Game, viewer: Viewer) -> set[str]:
    """The GM's secret rows. Veils cannot hide them, since they follow from a bar and not from an event."""
    brewed = (id for id in campaign.brewed(ROWS.kind) if id not in ROWS.book)
    return {id for id in brewed if not campaign.homebrew[f"{ROWS.kind}/{id}"].known_to(viewer)}


def _effects(campaign: Game, person: Person, viewer: Viewer) -> list[ShownEffect]:
    unnamed = {(ROWS.kind, id) for id in secret_rows(campaign, viewer)}
    left = {(effect.kind, effect.id): effect.seconds for effect in person.effects}
    return [
        ShownEffect(a.kind, a.id, a.part, a.choice, a.times, left.get((a.kind, a.id)))
        for a in profile(campaign, person).shown(person, viewer)
        if (a.kind, a.id) not in unnamed
    ]


def _routine(campaign: Game, person: Person, viewer: Viewer) -> Routine:
    routine = person.routine
    return routine if viewer.sees(campaign.hidden.get(routine.ward or "")) else replace(routine, ward=None)


def _at_least(least: int, now: int, amount: int) -> None:
    if now + amount < least:
        raise Refusal(f"That number is {now:,}, and cannot go below {least}.")


def _recount(table: GameTable, person: Person, path: list[str], amount: int) -> None:
    adjust_kit(table, person, ".".join(path), amount)


def _resize(table: GameTable, person: Person, path: list[str], amount: int) -> None:
    _at_least(1, getattr(person.body, path[0]), amount)
    table.emit(
        SizeChanged(person.id, cm=amount) if path[0] == "height_cm" else SizeChanged(person.id, kg=amount)
    )


def _regrant(table: GameTable, person: Person, path: list[str], amount: int) -> None:
    _at_least(0, person.growth.skill_points[path[1]], amount)
    grant_skill_points(table, person, path[1], amount)


def _reorder(table: GameTable, person: Person, path: list[str], amount: int) -> None:
    raise Refusal("Change a routine with `set-routine`.")


EFFECTS = Section("effects", list[ShownEffect], _effects)
INVENTORY = Section("inventory", dict[str, int], lambda c, p, _: p.inventory.counts, adjust=_recount)
UNMET = Section(
    "unmet", dict[str, int] | None, lambda c, p, v: known_unmet(c, p, v) if p.unmet else None, adjust=_recount
)
HELD = Section("held", list[Grip], lambda c, p, _: p.inventory.held)
WORN = Section("worn", dict[str, str], lambda c, p, _: p.inventory.worn)
HEIGHT = Section("height_cm", int, lambda c, p, _: p.body.height_cm, adjust=_resize)
WEIGHT = Section("weight_kg", int, lambda c, p, _: p.body.weight_kg, adjust=_resize)
SKILL_POINTS = Section("skill_points", dict[str, int], lambda c, p, _: p.growth.skill_points, adjust=_regrant)
DEFENCES = Section("defences", tuple[str, ...], lambda c, p, _: p.reactions.defences)
ROUTINE = Section("routine", Routine, _routine, adjust=_reorder)
