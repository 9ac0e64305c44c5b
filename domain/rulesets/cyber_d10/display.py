"""The sheet and the fight card, as people read them."""

from collections.abc import Iterator, Mapping
from typing import Any

from domain.core import Names
from domain.core.display import (
    Danger,
    DangerLevel,
    Display,
    DisplayGroup,
    DisplayLine,
    Showing,
    capital,
    figure,
    joined,
    present,
    titled,
)
from domain.kit.display import belongings, daily_life, effect_groups
from .state import Game, Runner

Shown = Showing[Game, Runner]

_LEVELS: dict[str, DangerLevel] = {
    "unhurt": "unhurt",
    "lightly-wounded": "hurt",
    "seriously-wounded": "grave",
    "mortally-wounded": "dying",
    "dead": "dead",
}
_STATS = {"body": "Body", "dex": "DEX", "reflexes": "Reflexes", "tech": "Tech"}
_PLACES = {"left": "in the left hand", "right": "in the right hand", "both": "in both hands"}


def _danger(shown: Shown) -> Danger:
    state = shown.sheet["wound_state"]
    held = {effect["id"] for effect in shown.sheet["effects"] if effect["kind"] == "condition"}
    if "critically-injured" not in held:
        return Danger(_LEVELS[state], titled(state))
    label = titled(state if state == "mortally-wounded" else "critically-injured")
    return Danger("dying", label, "A death save is due each turn")


def shown_effect(shown: Shown, effect: Mapping[str, Any]) -> DisplayLine:
    note = joined(effect.get("side"), effect.get("state"))
    return DisplayLine(shown.title(effect["id"]), "", note)


def _weapons_and_gear(shown: Shown) -> Iterator[DisplayLine]:
    places = {id: _PLACES.get(place, place) for id, place in shown.sheet["gear"].items()}
    for weapon in shown.sheet["weapons"]:
        hands = ("unarmed", None, "two-handed")[weapon["grip"]]
        skill = f"{shown.name.of(weapon['skill'])} skill"
        note = joined(places.pop(weapon["id"], None), weapon["kind"], hands, skill)
        yield DisplayLine(shown.title(weapon["id"]), f"{weapon['damage']}d6", note)
    yield from (DisplayLine(shown.title(id), "", place) for id, place in places.items())


def _days(sheet: Mapping[str, Any]) -> DisplayLine:
    if sheet["activity"] != "rest":
        return DisplayLine("Days are spent", "Active")
    held = {effect["id"] for effect in sheet["effects"]}
    note = None
    if "critically-injured" in held:
        note = "which does nothing while critically injured"
    elif "stabilised" not in held and sheet["hp"]["now"] < sheet["hp"]["max"]:
        note = "which heals nothing until they are stabilised"
    return DisplayLine("Days are spent", "Resting", note)


def display(shown: Shown) -> Display:
    sheet, number, danger = shown.sheet, shown.number, _danger(shown)
    life = shown.gauge("Hit points", "hp", "hp", level=danger.level)
    states, features = effect_groups(shown, shown_effect)
    states += (DisplayLine(f"Holding {shown.name(id)}", "") for id in sheet["holding"])
    states += (DisplayLine(f"Held by {shown.name(id)}", "") for id in sheet["grabbed_by"])
    vitals = present(
        life,
        number("Move", "move", "m"),
        number("Action penalty", "action_penalty"),
        number("HP as a shield", "cover_hp"),
    )
    lost = [DisplayLine(shown.title(id), "Treated") for id in sheet["losses"]]
    groups = (
        DisplayGroup("vitals", "Vitals", vitals, compact=True),
        DisplayGroup("effects", "Conditions and injuries", [*states, *lost]),
        DisplayGroup("stats", "Stats", shown.numbers("stats", _STATS), compact=True),
        DisplayGroup("skills", "Skills", shown.numbers("skills"), compact=True),
        DisplayGroup("weapons", "Weapons and gear", list(_weapons_and_gear(shown))),
        DisplayGroup("armor", "Armor", shown.numbers("armor"), compact=True),
        DisplayGroup("features", "Features", features),
        belongings(shown),
        daily_life(shown, _days(sheet)),
    )
    return shown.display(danger, life, states, groups)


def turn_facts(tracked: Mapping[str, Any], name: Names, acting: bool) -> Iterator[str]:
    if acting:
        yield "Can act" if tracked["can_act"] else "No action left"
        yield f"{figure(tracked['metres_left'], 'm')} left"
    if tracked["death_save_due"]:
        yield "Death save due"
    for loss in tracked["loses_next_turn"]:
        yield f"Loses the next turn's {loss}"
    for piece in (piece for piece in tracked.get("cover", ()) if piece["hp"]):
        made_of = f"{piece['thickness']} {name.of(piece['material'])}"
        yield f"{capital(name.of(piece['id']))} as cover: {made_of}, {figure(piece['hp'], 'HP')}"
