"""The sheet and the fight card, as people read them."""

from collections.abc import Iterator, Mapping
from typing import Any

from domain.core import Names, plural, spoken
from domain.core.display import (
    CENTS,
    Display,
    DisplayGroup,
    DisplayLine,
    capital,
    figure,
    joined,
    lasting,
    present,
    titled,
)
from domain.kit.display import belongings, standing_orders, unmet_needs
from ..health import ROWS
from ..health.parts import WOUNDS
from ..terms import COMBAT_STATS, STATS
from .danger import Shown, bar_lines, body_lines, danger_of

_STATS: dict[str, str] = {stat: stat.upper() if stat in COMBAT_STATS else titled(stat) for stat in STATS}
_INBORN = (
    "race",
    "background",
    "trait",
    "gene",
    "implant",
    "creature-type",
    "special",
    "enchantment",
    "mastery",
)
_STATES = {
    "addiction": "addicted to {}",
    "withdrawal": "{} withdrawal",
    "drug": "on {}",
    "hazard": "in {}",
    "curse": "curse of {}",
    "holding": "holding: {}",
    "held": "held: {}",
}
_WOUNDS = {"half": "at half or less", "quarter": "at a quarter or less", "zero": "at 0 or less"}
_LEARNT = ("ability", "skill", "item", "feature")


def _effect(shown: Shown, effect: Mapping[str, Any], *kind: str) -> DisplayLine:
    id, times = effect["id"], effect.get("times", 1)
    note = joined(
        *kind,
        "part" in effect and spoken(effect["part"]),
        "choice" in effect and shown.name.of(effect["choice"]),
        "seconds" in effect and f"{lasting(effect['seconds'])} left",
    )
    label = capital(_STATES.get(effect["kind"], "{}").format(shown.name.of(id)))
    return DisplayLine(label, f"× {figure(times)}" if times != 1 else "", note)


def shown_effect(shown: Shown, effect: Mapping[str, Any]) -> DisplayLine:
    if effect["kind"] == ROWS.kind and (row := ROWS.book.get(effect["id"])):
        if row.low:
            return DisplayLine(f"High {row.bar}", "", f"{row.low} or more")
        return (
            DisplayLine(f"Low {row.bar}", "", f"{row.high} or less")
            if row.high
            else DisplayLine(f"No {row.bar}", "")
        )
    if effect["kind"] == WOUNDS.kind and effect["id"] in WOUNDS.book:
        shape, _, level = effect["id"].partition("-")
        return DisplayLine(f"{titled(effect.get('part', shape))} {_WOUNDS.get(level, level)}", "")
    return _effect(shown, effect)


def _states(shown: Shown) -> list[DisplayLine]:
    """The book's rows of one bar are steps of one state, so only the furthest is told."""
    lines, rows, wounds = [], dict[str, DisplayLine](), {}
    for effect in shown.sheet["effects"]:
        line = shown_effect(shown, effect)
        if effect["kind"] == ROWS.kind and (row := ROWS.book.get(effect["id"])):
            rows[row.bar] = line
        elif effect["kind"] == WOUNDS.kind and effect["id"] in WOUNDS.book:
            wounds[line.label] = line
        elif effect["kind"] not in (*_INBORN, *_LEARNT):
            lines.append((effect["kind"], line))
    # What bears on this turn comes before what is for good.
    passing, injuries = ([line for kind, line in lines if (kind == "injury") == it] for it in (False, True))
    return [*passing, *rows.values(), *wounds.values(), *injuries]


def _traits(shown: Shown) -> Iterator[DisplayLine]:
    for effect in shown.sheet["effects"]:
        if effect["kind"] in (*_INBORN, *_LEARNT):
            yield _effect(shown, effect, *[spoken(effect["kind"])] * (effect["kind"] != "trait"))


def _in_hands(hands: list[str]) -> str:
    sides = [hand.removesuffix("-arm") for hand in hands]
    if sorted(sides) == ["left", "right"]:
        return "in both hands"
    return f"in the {' and '.join(sides)} hand{'s' * (len(sides) > 1)}"


def _places(shown: Shown) -> dict[str, str | None]:
    sheet, said = shown.sheet, dict[str, list[str]]()
    states = sheet["item_states"] or {}
    for id, words in (
        *((grip["item"], _in_hands(grip["hands"])) for grip in sheet["held"]),
        *((id, f"worn ({slot})") for slot, id in sheet["worn"].items()),
        *((id, f"{count:,} dropped") for id, count in states.get("dropped", {}).items()),
        *((id, f"{plural(count, 'dose')} opened") for id, count in states.get("doses_left", {}).items()),
        *((id, f"burns {lasting(left)} more") for id, left in states.get("seconds_left", {}).items()),
    ):
        said.setdefault(id, []).append(words)
    return {id: joined(*words) for id, words in said.items()}


def _weapons(shown: Shown) -> Iterator[DisplayLine]:
    name, guns = shown.name, shown.sheet["guns"] or {}
    for grip in shown.sheet["held"]:
        if not any(gun["gun"] == grip["item"] for gun in guns.get("guns", ())):
            yield DisplayLine(shown.title(grip["item"]), "", _in_hands(grip["hands"]), item=grip["item"])
    for gun in guns.get("guns", ()):
        note = joined(
            _in_hands(gun["hands"]) if gun["hands"] else "holstered" if gun["holstered"] else "stowed",
            gun["jammed"] and "jammed",
            not gun["ready"] and "not ready",
            gun["round"] and name.of(gun["round"]),
            gun["fired_next"] and f"{name.of(gun['fired_next'][0])} on top",
            *map(name.of, gun["attachments"]),
        )
        yield DisplayLine(
            shown.title(gun["gun"]), f"{gun['rounds']} of {gun['capacity']} rounds", note, item=gun["gun"]
        )
    for spare in guns.get("magazines", ()):
        note = joined(spare["round"] and name.of(spare["round"]), spare["dropped"] and "dropped")
        yield DisplayLine(f"{shown.title(spare['gun'])} magazine", plural(spare["rounds"], "round"), note)
    for watch in guns.get("watches", ()):
        yield DisplayLine(
            titled(watch["kind"]),
            "",
            joined(*map(name, watch["targets"]), watch["zone"] and shown.name.of(watch["zone"])),
        )
    if guns.get("grenades"):
        yield DisplayLine("Grenades thrown", figure(len(guns["grenades"])))
    if guns:
        yield DisplayLine("Shooting stance", titled(guns["stance"]))
    for attack in (shown.sheet["creature"] or {}).get("attacks", ()):
        yield DisplayLine(shown.title(attack), "", "its own attack")


def _known(shown: Shown, spells: bool) -> Iterator[DisplayLine]:
    magic = shown.sheet["magic"] or {}
    for known in shown.at("growth.abilities"):
        if (known["kind"] == "spell") == spells:
            note = "choice" in known and shown.name.of(known["choice"])
            yield DisplayLine(
                shown.title(known["id"]), "Ready" * (known["id"] in magic.get("ready", ())), note or None
            )
    if spells:
        yield from (DisplayLine(shown.title(spell), "Inside it") for spell in magic.get("inside", ()))
        yield from present(
            magic.get("shortfall", "") and DisplayLine("When short of mana", titled(magic["shortfall"])),
            magic.get("bound_to", "") and DisplayLine("Bound to", shown.name(magic["bound_to"])),
        )


def _skills(shown: Shown) -> Iterator[DisplayLine]:
    yield from _known(shown, spells=False)
    for weapon in shown.at("growth.proficiencies"):
        yield shown.number(f"{shown.title(weapon)} proficiency", f"growth.proficiencies.{weapon}")
    if niche := shown.sheet["niche_skill"]:
        note = joined("niche skill", not niche["approved"] and "awaits the GM's approval")
        yield shown.number(niche["name"], "niche_skill.bonus", signed=True, note=note)


def _growth(shown: Shown) -> Iterator[DisplayLine]:
    yield shown.number("XP to spend", "growth.xp")
    yield shown.number("XP earned", "growth.xp_earned")
    yield shown.number("Stat points", "growth.stat_points")
    yield shown.number("Proficiency points", "growth.proficiency_points")
    for tree in shown.sheet["skill_points"]:
        yield shown.number(
            "Skill points" if tree == "any" else f"{titled(tree)} points", f"skill_points.{tree}"
        )


def _reactions(shown: Shown) -> list[DisplayLine]:
    sheet = shown.sheet
    return [
        DisplayLine("Defence", capital(", then ".join(map(shown.name.of, sheet["defences"]))) or "None"),
        DisplayLine("Counter", shown.title(sheet["counter"])),
        DisplayLine("Free attack", shown.title(sheet["free_attack"])),
    ]


def _about(shown: Shown) -> list[DisplayLine]:
    persona, creature, number = shown.sheet["persona"], shown.sheet["creature"] or {}, shown.number
    lost = {"destroyed": "Destroyed", "half_destroyed": "Half destroyed"}
    return present(
        bool(creature)
        and DisplayLine(
            "Creature", shown.title(creature["block"]), f"side: {shown.name.of(creature['side'])}"
        ),
        *(DisplayLine(titled(part), text) for key, text in lost.items() for part in creature.get(key, ())),
        "fly" in creature and number("Flies", "creature.fly", "m"),
        number("Height", "height_cm", "cm"),
        number("Weight", "weight_kg", "kg"),
        number("Can carry", "load.capacity_kg", "kg"),
        number("Can lift", "load.lift_kg", "kg"),
        shown.at("load.grams") is not None and number("Carrying", "load.grams", "g"),
        DisplayLine("Main arm", titled(persona["main_arm"])),
        "sex" in persona and DisplayLine("Sex", titled(persona["sex"])),
        "child" in persona and DisplayLine("Age", "A child"),
        "place" in persona and DisplayLine("Scene", titled(persona["place"])),
        "groups" in persona and DisplayLine("Belongs to", ", ".join(map(shown.title, persona["groups"]))),
        "motive" in persona and DisplayLine("Motive", "", persona["motive"]),
        *(DisplayLine("Tie", "", tie) for tie in persona.get("ties", ())),
        *(
            number(f"Rapport with {shown.name(id)}", f"rapport.{id}", signed=True)
            for id in shown.sheet["rapport"]
        ),
    )


def _routine(shown: Shown) -> list[DisplayLine]:
    routine, number = shown.sheet["routine"], shown.number
    return present(
        *unmet_needs(shown),
        DisplayLine(
            "Activity", titled(routine["activity"]), routine["hospital"] and spoken(routine["hospital"])
        ),
        number("Wage a day", "routine.wage_cents", CENTS),
        DisplayLine("Housing", titled(routine["housing"])),
        routine["housing"] == "rented" and number("Rent", "routine.rent_cents", CENTS),
        number("Meals a day", "routine.meals"),
        number("Water a day", "routine.water_ml", "ml"),
        routine["ward"] and DisplayLine("Looks after", shown.name(routine["ward"])),
        number("Meals needed a day", "routine.ration"),
        DisplayLine("Recreation", shown.title(routine["recreation"])),
        routine["climate"] != "mild" and DisplayLine("Climate", titled(routine["climate"])),
        routine["training"] != "none" and DisplayLine("Training", titled(routine["training"])),
        *standing_orders(shown),
    )


def _world(shown: Shown) -> Iterator[DisplayLine]:
    if not (world := shown.sheet["world"]):
        return
    for id, vehicle in world["vehicles"].items():
        fuel = f"{vehicle.get('fuel_centilitres', 0) / 100:g} of {vehicle['tank_litres']} litres"
        note = f"top speed {vehicle['top_speed']} km/h, {vehicle['centilitres_a_km']} litres to 100 km"
        yield DisplayLine(shown.title(id), fuel, note)
    for id in world["chase_gaps"]:
        yield shown.number(f"Gap to {shown.name(id)}", f"world.chase_gaps.{id}", "m")
    if world["exit_successes"]:
        yield shown.number("Successes towards a way out", "world.exit_successes")
    if match := world["royale"]:
        yield shown.number(
            "Battle royale", "world.royale.minutes", "min", note="late game" if match["late"] else None
        )
        yield shown.number("Radius of the zone", "world.royale.radius_metres", "m")
        outside = "outside the zone" if match["outside"] else None
        yield shown.number("From its centre", "world.royale.from_centre_metres", "m", note=outside)
        yield shown.number("Rival teams", "world.royale.rival_teams")


def display(shown: Shown) -> Display:
    body, bars, states = body_lines(shown), bar_lines(shown), _states(shown)
    danger, life = danger_of(shown, [*body, *bars])
    vitals = [*bars, shown.number("EV", "ev"), shown.number("Movement", "movement", "m")]
    groups = (
        DisplayGroup("body", "Body", body),
        DisplayGroup("vitals", "Vitals", vitals, compact=True),
        DisplayGroup("effects", "Conditions and injuries", states),
        DisplayGroup("stats", "Stats", shown.numbers("stats", _STATS), compact=True),
        DisplayGroup("weapons", "In a fight", [*_weapons(shown), *_reactions(shown)]),
        DisplayGroup("spells", "Spells", list(_known(shown, spells=True))),
        DisplayGroup("skills", "Skills", list(_skills(shown))),
        belongings(shown, _places(shown)),
        DisplayGroup("features", "Traits", list(_traits(shown))),
        DisplayGroup("growth", "Growth", list(_growth(shown)), compact=True),
        DisplayGroup("world", "On the move", list(_world(shown))),
        DisplayGroup("routine", "Day to day", _routine(shown)),
        DisplayGroup("about", "About", _about(shown)),
    )
    return shown.display(danger, life, states, groups)


def turn_facts(tracked: Mapping[str, Any], name: Names, acting: bool) -> Iterator[str]:
    if acting or tracked["actions"]:
        yield f"{plural(tracked['actions'], 'action')} left"
    for tag, count in tracked.get("earmarked", {}).items():
        yield f"{plural(count, 'more action')} for {spoken(tag)}"
    if tracked["debt"]:
        yield f"Owes {plural(tracked['debt'], 'action')}"
    if tracked["stance"] != "neutral":
        yield f"{capital(name.of(tracked['stance']))} stance"
    yield from (f"Must {spoken(action)}" for action in tracked.get("compelled", ()))
    if tracked["bleeding"]:
        yield f"Bleeds up to {tracked['bleeding']} a turn"
    if saves := tracked.get("death_saves"):
        yield f"Death saves: {saves.count(True)} passed, {saves.count(False)} failed"
    for hold in tracked.get("holds", ()):
        yield f"{name(hold['holder'])} holds {name(hold['held'])} ({name.of(hold['kind'])})"
    if flankers := tracked.get("flankers"):
        yield f"Flanked by {' and '.join(map(name, flankers))}"
