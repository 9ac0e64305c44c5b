"""The sheet and the fight card, as people read them."""

from collections.abc import Iterator, Mapping
from typing import Any

from domain.core import Names, plural
from domain.core.display import (
    Danger,
    DangerLevel,
    Display,
    DisplayGroup,
    DisplayLine,
    Showing,
    figure,
    joined,
    present,
    titled,
)
from domain.kit.display import belongings, daily_life, effect_groups
from .state import Adventurer, Game

Shown = Showing[Game, Adventurer]

_LEVELS: dict[str, DangerLevel] = {
    "undamaged": "unhurt",
    "damaged": "hurt",
    "bloodied": "grave",
    "disabled": "grave",
    "dying": "dying",
    "dead": "dead",
}


def _danger(shown: Shown) -> Danger:
    health, held = (
        shown.sheet["health"],
        {e["id"] for e in shown.sheet["effects"] if e["kind"] == "condition"},
    )
    if "bleeding" in held:
        return Danger("dying", titled(health), f"Bleeding, and dead below {figure(-shown.sheet['con'])} HP")
    if "stable" in held:
        return Danger("grave", f"{titled(health)}, but stable")
    if "unconscious" in held:
        return Danger("grave", "Unconscious", "More nonlethal damage than HP")
    return Danger(_LEVELS[health], titled(health))


def shown_effect(shown: Shown, effect: Mapping[str, Any]) -> DisplayLine:
    save = "dc" in effect and f"{effect['kind']}, DC {effect['dc']}"
    note = joined(effect.get("side"), save, effect.get("text"))
    return DisplayLine(shown.title(effect["id"]), "", note)


def _weapon(shown: Shown, weapon: Mapping[str, Any]) -> DisplayLine:
    threat = "20" if weapon["crit_from"] == 20 else f"{weapon['crit_from']}–20"
    note = joined(
        " / ".join(figure(bonus, signed=True) for bonus in weapon["attacks"]) + " to hit",
        f"critical {threat} ×{weapon['crit_multiplier']}",
        weapon["ranged"] and "ranged",
        weapon["sap_or_unarmed"] and "sap or unarmed",
        weapon["e_weapon"] and "e-weapon",
    )
    return DisplayLine(shown.title(weapon["id"]), weapon["damage"], note)


def display(shown: Shown) -> Display:
    sheet, number, danger = shown.sheet, shown.number, _danger(shown)
    life = shown.gauge("Hit points", "hp", "hp", level=danger.level)
    states, features = effect_groups(shown, shown_effect)
    vitals = [
        life,
        number("Nonlethal damage", "nonlethal"),
        number("AC", "ac"),
        number("Flat-footed AC", "flat_ac"),
        number("Initiative", "initiative", signed=True),
    ]
    stats = present(
        number("Level", "level"),
        number("CON", "con"),
        number("CHA", "cha"),
        number("Heal", "heal", signed=True),
        sheet["sneak_dice"] and DisplayLine("Sneak attack", sheet["sneak_dice"]),
    )
    about = present(
        DisplayLine("Kind of creature", titled(sheet["kind"])),
        DisplayLine("Dominant hand", titled(sheet["dominant"])),
        sheet["crit_immune"] and DisplayLine("Critical hits", "Immune"),
        *(DisplayLine(shown.title(id), "Treated") for id in sheet["treated_injuries"]),
    )
    groups = (
        DisplayGroup("vitals", "Vitals", vitals, compact=True),
        DisplayGroup("effects", "Conditions and injuries", states),
        DisplayGroup("stats", "Scores", stats, compact=True),
        DisplayGroup("weapons", "Weapons", [_weapon(shown, weapon) for weapon in sheet["weapons"]]),
        DisplayGroup("features", "Features", features),
        belongings(shown),
        DisplayGroup("about", "About", about),
        daily_life(
            shown, DisplayLine("Days are spent", "Resting" if sheet["activity"] == "rest" else "Active")
        ),
    )
    return shown.display(danger, life, states, groups, told=("stable",))


def turn_facts(tracked: Mapping[str, Any], name: Names, acting: bool) -> Iterator[str]:
    if acting:
        yield "Can move" if tracked["can_move"] else "Cannot move"
        if tracked["can_act"] or not any(tracked["attacks_left"].values()):
            yield "Can act" if tracked["can_act"] else "Cannot act"
        for weapon, left in tracked["attacks_left"].items():
            if left:
                yield f"{plural(left, 'attack')} left with {name.of(weapon)}"
    if tracked["sneak_attacked"]:
        yield f"Has sneak attacked {', '.join(map(name, tracked['sneak_attacked']))}"
