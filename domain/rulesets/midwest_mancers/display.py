"""The sheet and the fight card, as people read them."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from domain.core import Names, plural, spoken
from domain.core.display import (
    Danger,
    DangerLevel,
    Display,
    DisplayGroup,
    DisplayLine,
    Showing,
    capital,
    danger_at,
    figure,
    joined,
    present,
    rank,
    share,
    titled,
)
from domain.kit.display import belongings, daily_life, effect_groups
from .events.turns import COST_NAMES
from .rules.upkeep import bleeds
from .rules.wounds import or_torso
from .state import Game, Mancer
from .terms import PARTS, STATS, VITALS

Shown = Showing[Game, Mancer]

_STATS: dict[str, str] = {stat: stat.upper() for stat in STATS}
_STATES = {
    "stunned-round": "Stunned for a round",
    "aim": "Aiming",
    "defend": "Defending",
    "prepare": "Prepared",
}
_TRAITS = {"resist": "resists", "immune": "immune to", "weak": "weak to"}


def _part(shown: Shown, part: str) -> DisplayLine:
    """Health refills at each stage, so the stage tells more of the danger than the number does."""
    stage = shown.at(f"parts.{part}.stage")
    line = shown.vital(
        titled(part), f"parts.{part}.health", part=part, note=None if stage == "healthy" else stage
    )
    level: DangerLevel = "unhurt" if stage == "healthy" and line.level == "unhurt" else "hurt"
    if stage in ("critical", "lost") or (stage == "injured" and line.level == "grave"):
        level = "grave"
    return replace(line, level="dying" if stage == "critical" and part in _drains(shown) else level)


def _drains(shown: Shown) -> dict[str, str]:
    """What takes health from the head or the torso each turn. What a lost limb would take, the torso does."""
    drains: dict[str, str] = {}
    for effect in shown.sheet["effects"]:
        if "damage" in effect:
            drains[or_torso(shown.character, effect["part"])] = effect["id"]
        elif effect["kind"] == "bleeding" and bleeds(shown.campaign, shown.character):
            drains[effect["id"] if effect["id"] in VITALS else "torso"] = "bleeding"
    return {part: cause for part, cause in drains.items() if part in VITALS}


def _danger(shown: Shown, parts: list[DisplayLine]) -> tuple[Danger, DisplayLine]:
    drains = _drains(shown)

    def nearness(line: DisplayLine) -> tuple[object, ...]:
        """A limb kills nobody, however bad it is."""
        level = line.level if line.part in VITALS or line.level == "unhurt" else "hurt"
        worst = max(rank(level), rank("grave") if line.part in drains else 0)
        return worst, line.note != "lost", bool(line.note), -share(line), line.part == "torso"

    life = max(parts, key=nearness)
    cause = drains.get(life.part or "")
    if life.level == "dying":
        return danger_at("dying", f"{life.label} critical and {cause}: dead at 0"), life
    if cause:
        return Danger("grave", titled(cause), f"{life.label} takes damage each turn"), life
    level = life.level if life.part in VITALS or life.level == "unhurt" else "hurt"
    return danger_at(level or "unhurt", life.note and f"{life.label} {life.note}"), life


def health_left(sheet: Mapping[str, Any]) -> float:
    """Of the worst part that is not lost, with the refills that its later stages would give."""

    def left(part: str) -> float:
        stages = ("healthy", "injured", "critical") if part in VITALS else ("healthy", "injured")
        health, refills = sheet["parts"][part]["health"], stages[::-1].index(sheet["parts"][part]["stage"])
        return float(refills + health["now"] / max(health["max"], 1)) / len(stages)

    kept = (part for part in PARTS if sheet["parts"][part]["stage"] != "lost")
    return min(map(left, kept), default=0) if sheet["alive"] else 0


def _coverings(shown: Shown, part: str) -> Iterator[DisplayLine]:
    for layer in ("armor", "shield"):
        if shown.at(f"parts.{part}.{layer}.max"):
            yield shown.gauge(f"{titled(part)} {layer}", f"parts.{part}.{layer}", part=part)


def shown_effect(shown: Shown, effect: Mapping[str, Any]) -> DisplayLine:
    kind, id, name, get = effect["kind"], effect["id"], shown.name, effect.get
    if kind == "injury":
        return DisplayLine(f"{titled(effect['part'])} {id}", "")
    if kind == "bleeding":
        return DisplayLine(f"{titled(id)} bleeding", "")
    if kind == "radiation":
        return DisplayLine(f"{titled(id)} irradiated", "", f"maximum health lowered by {effect['amount']}")
    if kind == "modifier":
        added = (f"{figure(m['amount'], signed=True)} {m['label']}" for m in effect["modifiers"])
        edge = effect["advantage"] and ("advantage" if effect["advantage"] > 0 else "disadvantage")
        return DisplayLine(f"Next {id} roll", "", joined(*added, edge))
    note = joined(
        "turns_left" in effect and f"{plural(effect['turns_left'], 'turn')} left",
        "holder" in effect and f"by {name(effect['holder'])}",
        "damage" in effect and f"{effect['damage']} a turn to the {spoken(effect['part'])}",
        "rate" in effect and f"rank {effect['rank']}, rate {effect['rate']}",
        "target" in effect and f"at {name(effect['target'])}",
        "weapon" in effect and f"with {name.of(effect['weapon'])}",
        get("action"),
    )
    return DisplayLine(_STATES.get(id) or shown.title(id), "", note)


def _weapons(shown: Shown) -> Iterator[DisplayLine]:
    for weapon in shown.sheet["weapons"]:
        id, label = weapon["id"], shown.title(weapon["id"])
        note = joined(
            shown.name.of(weapon["class"]),
            weapon["skill"] != weapon["class"] and f"{shown.name.of(weapon['skill'])} skill",
            f"rank {weapon['rank']}",
            weapon["hands"] == 2 and "two-handed",
            weapon["blunt"] and "blunt",
            weapon["burst"] > 1 and f"burst of {weapon['burst']}",
            weapon["str_req"] is not None and f"needs STR {figure(weapon['str_req'])}",
            weapon.get("optimum_range") and "best from {} to {} ft".format(*weapon["optimum_range"]),
            weapon.get("area") and f"area: {shown.name.of(weapon['area'])}",
        )
        yield DisplayLine(label, f"{weapon['damage']} {weapon['type']}", note)
        if id in shown.sheet["ammunition"]:
            line = shown.number(f"Rounds in {shown.name.of(id)}", f"ammunition.{id}")
            yield replace(line, text=f"{line.text} of {figure(weapon['magazine'])}")


def _protection(shown: Shown) -> Iterator[DisplayLine]:
    yield DisplayLine("Armor class", titled(shown.sheet["armor_class"]))
    for gear in shown.sheet["gear"]:
        yield DisplayLine(
            shown.title(gear["id"]), "Worn" if gear["worn"] else "Carried", spoken(gear["kind"])
        )
    for traits in shown.sheet["traits"]:
        covered = traits["of"] == "body" or any(shown.at(f"parts.{p}.{traits['of']}.max") for p in PARTS)
        said = [f"{verb} {' and '.join(traits[key])}" for key, verb in _TRAITS.items() if traits[key]]
        if said and covered:
            yield DisplayLine(titled(traits["of"]), f"Rank {traits['rank']}", joined(*said))


def display(shown: Shown) -> Display:
    sheet, number = shown.sheet, shown.number
    parts = [_part(shown, part) for part in PARTS]
    danger, life = _danger(shown, parts)
    states, features = effect_groups(shown, shown_effect)
    body = [
        line for part, health in zip(PARTS, parts, strict=True) for line in (health, *_coverings(shown, part))
    ]
    stats = [
        *shown.numbers("stats", _STATS, signed=True),
        number("Speed", "speed", "ft"),
        number("Level", "level"),
        number("Rank", "rank"),
    ]
    habits = present(
        DisplayLine(
            "When attacked",
            "Does not react" if sheet["reaction"] == "none" else f"{titled(sheet['reaction'])}s",
        ),
        sheet["resists_with"] and DisplayLine("Resists with", _STATS[sheet["resists_with"]]),
        sheet["machine"] and DisplayLine("Kind of creature", "Machine"),
    )
    groups = (
        DisplayGroup("body", "Body", body),
        DisplayGroup("effects", "Conditions and injuries", states),
        DisplayGroup("stats", "Stats", stats, compact=True),
        DisplayGroup("skills", "Skills", shown.numbers("skills", signed=True), compact=True),
        DisplayGroup("weapons", "Weapons", list(_weapons(shown))),
        DisplayGroup("armor", "Protection", [*_protection(shown), *habits]),
        DisplayGroup("features", "Features", features),
        belongings(shown),
        daily_life(shown),
    )
    return shown.display(danger, life, states, groups)


def turn_facts(tracked: Mapping[str, Any], name: Names, acting: bool) -> Iterator[str]:
    left = [COST_NAMES[cost] for cost in tracked["actions_left"] if acting or cost == "reaction"]
    if left or acting:
        yield capital(f"{', '.join(left) or 'no actions'} left")
    if acting:
        yield f"{figure(tracked['feet_left'], 'ft')} left"
    if tracked["feet_owed"]:
        yield f"Owes {figure(tracked['feet_owed'], 'ft')}"
