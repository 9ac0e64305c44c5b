"""The sheet and the fight card, as people read them."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from domain.core import Names, plural
from domain.core.display import (
    Danger,
    Display,
    DisplayGroup,
    DisplayLine,
    Showing,
    capital,
    danger_at,
    figure,
    joined,
    present,
    titled,
)
from domain.kit.display import belongings, daily_life, effect_groups
from .events.sheet import purchase_words
from .state import FATAL_FAILURES, Game, Hero
from .terms import ATTRIBUTES, POOLS

Shown = Showing[Game, Hero]

_ATTRIBUTES: dict[str, str] = {id: id.upper() if len(id) == 3 else titled(id) for id in ATTRIBUTES}
_LASTS = {
    "next": "for the next Action",
    "save": "until a save ends it",
    "until-up": "until they get up",
    "once": "once more",
}
_STABLE = Danger("grave", "Dying, but stable")


def _danger(shown: Shown, wound: DisplayLine, shock: DisplayLine) -> tuple[Danger, DisplayLine]:
    held = {effect["id"] for effect in shown.sheet["effects"] if effect["kind"] == "state"}
    if "dying" in held and "stable" in held:
        return _STABLE, wound
    if "dying" in held:
        return danger_at("dying", f"{shown.sheet['failed_saves']} of {FATAL_FAILURES} saves failed"), wound
    if wound.level != "grave" and shock.level == "grave":
        return Danger("grave", "Near to collapse" if shock.value else "Out", f"Shock at {shock.value}"), shock
    life = shock if wound.level == "unhurt" and shock.level == "hurt" else wound
    return danger_at(life.level or "unhurt"), life


def shown_effect(shown: Shown, effect: Mapping[str, Any]) -> DisplayLine:
    losses = (f"loses {loss['points']} {loss['pool']}" for loss in effect.get("loss", ()))
    note = joined(
        effect.get("x") and shown.name.of(effect["x"]), *losses, _LASTS.get(effect.get("lasts") or "")
    )
    return DisplayLine(shown.title(effect["id"]), "", note)


def _skill(shown: Shown, id: str, attribute: str | None) -> DisplayLine:
    return shown.number(shown.title(id), f"skills.{id}.av", "AV", note=attribute and _ATTRIBUTES[attribute])


def _template(name: Names, template: str | Mapping[str, Any]) -> str:
    if isinstance(template, str):
        return name.of(template)
    effects = (
        name.of(e)
        if isinstance(e, str)
        else name.of(e["effect"]) + (f" ({name.of(e['x'])})" if e.get("x") else "")
        for e in template["effects"]
    )
    return f"{' and '.join(effects)} against {'any pool' if template['pool'] == 'any' else template['pool']}"


def _power(shown: Shown, id: str, power: Mapping[str, Any]) -> DisplayLine:
    skill = power["skill"] and f"{shown.name.of(power['skill'])} skill"
    note = joined(
        _template(shown.name, power["template"]), power["domain"], skill, power["schtick"] and "schtick"
    )
    return shown.number(shown.title(id), f"powers.{id}.ev", "EV", note=note)


def display(shown: Shown) -> Display:
    sheet, number = shown.sheet, shown.number
    wound, shock = (shown.vital(titled(pool), f"pools.{pool}", None) for pool in POOLS[:2])
    danger, life = _danger(shown, wound, shock)
    wound = replace(wound, level=danger.level) if life is wound else wound
    states, features = effect_groups(shown, shown_effect)
    vitals = present(
        wound,
        shock,
        *(shown.gauge(titled(pool), f"pools.{pool}") for pool in POOLS[2:]),
        number("Defense", "defense", note=None if sheet["can_defend"] else "cannot defend"),
        sheet["failed_saves"] and number("Failed saves", "failed_saves"),
    )
    growth = [
        number("Points to spend", "points"),
        *(number(f"Extra {p}", f"pools.{p}.extra") for p in POOLS if sheet["pools"][p]["extra"]),
        *(
            DisplayLine(
                capital(purchase_words(each["purchase"], shown.name)), f"{plural(each['paid'], 'point')} paid"
            )
            for each in sheet["instalments"]
        ),
    ]
    skills = [_skill(shown, id, skill["attribute"]) for id, skill in sheet["skills"].items()]
    groups = (
        DisplayGroup("vitals", "Pools", vitals, compact=True),
        DisplayGroup("effects", "Effects", states),
        DisplayGroup("stats", "Attributes", shown.numbers("attributes", _ATTRIBUTES), compact=True),
        DisplayGroup("skills", "Skills", skills),
        DisplayGroup("powers", "Powers", [_power(shown, id, power) for id, power in sheet["powers"].items()]),
        DisplayGroup("features", "Features", features),
        belongings(shown),
        DisplayGroup("growth", "Growth", growth),
        daily_life(shown),
    )
    return shown.display(danger, life, states, groups, ("dying", "stable") * (danger == _STABLE))


def turn_facts(tracked: Mapping[str, Any], name: Names, acting: bool) -> Iterator[str]:
    yield f"Shot {figure(tracked['shot'])}"
    if tracked["action"]:
        yield f"Action taken: {tracked['action']}"
    if tracked["second_attack"]:
        yield "May attack again"
