"""What this book's fields may hold, where that is not a whole catalogue."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from domain.core import plural
from domain.core.choices import Asking, Choice, Lister, Lists, Own
from domain.kit import lists as kit
from ..combat.wielding import limbs_for
from ..engine import BOOKS
from ..equipment import ITEMS, Item
from ..growth.abilities import Ability
from ..guns import lists as guns
from ..health import lists as health
from ..state import Game, Person

_PICKS = ("race", "background", "trait")
_ARMS = ("item", "strike", "learnt-strike", "gun-strike", "item-strike", "creature-attack")
_TREES = {"unarmed": "Unarmed", "armed": "Armed", "gun": "Guns", "magic": "Magic", None: "In no tree"}


def _ability_kinds() -> list[str]:
    return [kind for kind in sorted(BOOKS) if issubclass(BOOKS[kind].schema, Ability)]


def _known(asking: Asking[Game], kind: str) -> list[str]:
    return [known.id for known in asking.character.growth.known if known.kind == kind]


# Things


def _items(wanted: Callable[[Item], object]) -> Lister:
    return lambda asking: [choice for choice, item in asking.entries("item") if wanted(item)]


def _carried(asking: Asking[Game], wanted: Callable[[Item], object] | None = None) -> Iterator[Choice]:
    for choice in kit.carried(asking):
        id = str(choice.value)
        if wanted is None or ((item := ITEMS.find(asking.campaign, id)) and wanted(item)):
            held = asking.character.inventory.grip_of(id)
            marks = tuple("in hand" if held and mark == "equipped" else mark for mark in choice.marks)
            yield replace(choice, marks=marks)


def _own_items(wanted: Callable[[Item], object] | None = None) -> Own:
    return Own(partial(_carried, wanted=wanted), kit.GOODS)


def _weapons(asking: Asking[Game]) -> Iterator[Choice]:
    """What is in hand, then what the body can strike with."""
    person: Person = asking.character
    held = [c for c in _carried(asking, lambda item: item.is_weapon) if "in hand" in c.marks]
    yield from (guns.if_it_fires(asking, choice) for choice in held)
    yield from asking.named(person.creature.attacks, "creature-attack")
    strikes = (*_known(asking, "learnt-strike"), *(str(c.value) for c in asking.listed("strike")))
    yield from asking.named((id for id in strikes if limbs_for(asking.campaign, person, id)), *_ARMS)
    if any(ITEMS.get(asking.campaign, str(choice.value)).gun for choice in held):
        yield from asking.named(_known(asking, "gun-strike"), "gun-strike")
    yield from asking.named(_known(asking, "item-strike"), "item-strike")


def _arms(asking: Asking[Game]) -> Iterator[Choice]:
    yield Choice("any", "Any", "Whatever is in hand.")
    yield Choice("none", "None")
    yield from _carried(asking, lambda item: item.is_weapon)
    yield from _weapons(asking)


def _of_another(asking: Asking[Game]) -> list[Choice]:
    """What anyone can see on or by the owner or the target."""
    id = asking.given.get("owner") or asking.given.get("target") or asking.character.id
    other = asking.campaign.characters.items[id]
    return asking.named(other.in_plain_sight, *kit.GOODS)


# Learning


def _usable(kind: str) -> Own:
    """Those that anyone has, and those that were learnt."""

    def lister(asking: Asking[Game]) -> list[Choice]:
        knows = asking.character.growth.knows
        return [choice for choice, entry in asking.entries(kind) if not entry.learnt or knows(choice.value)]

    return Own(lister, (kind,))


def _attack_types(asking: Asking[Game]) -> list[Choice]:
    """A gun has modes in their place."""
    usable = _usable("attack-type").lister(asking)
    is_shot = asking.given["type"] == "attack" and guns.gun_fired(asking)
    return [choice for choice in usable if not is_shot or choice.value == "normal"]


def _spells(asking: Asking[Game], reactions: bool) -> Iterator[Choice]:
    for id in _known(asking, "spell"):
        choice, spell = asking.entry(id, "spell")
        if bool(BOOKS["spell"].get(asking.campaign, id).wards) == reactions:
            yield replace(choice, group="", cost=f"{spell.mana:,} mana" if spell else "")


def _ability_choices(asking: Asking[Game]) -> list[Choice]:
    _, entry = asking.entry(str(asking.beside.get("ability")), *_ability_kinds())
    return _answers_to(asking, entry) if entry and entry.choices else []


def _answers_to(asking: Asking[Game], ability: Ability) -> list[Choice]:
    ids = ability.answers(asking.campaign, asking.character)
    found = (asking.entry(id, *_ARMS, "attack-type") for id in ids)
    return [choice for choice, entry in found if entry]


def _learnable(asking: Asking[Game]) -> Iterator[Choice]:
    person: Person | None = None if "force" in asking.given else asking.character
    found = [pair for kind in _ability_kinds() for pair in asking.entries(kind) if pair[1].tree]
    for choice, entry in sorted(found, key=lambda pair: (pair[1].tree, pair[1].level)):
        if person and not entry.choices and person.growth.knows(str(choice.value)):
            continue
        held = sum(person.growth.skill_points.get(tree, 0) for tree in (entry.tree, "any")) if person else 0
        mana = f" · {entry.mana:,} mana to cast" if getattr(entry, "mana", 0) else ""
        yield replace(
            choice,
            line=(choice.line + mana).strip(" ·"),
            group=_TREES[entry.tree],
            points=entry.level,
            cost=plural(entry.level, "skill point"),
            choose=tuple(_answers_to(asking, entry)) if entry.choices else (),
            picks=int(entry.choices > 0),
            refused=f"{person.name} has too few skill points." if person and entry.level > held else "",
        )


def points_of(person: Person) -> dict[str, int]:
    growth = person.growth
    kept = {f"skill points for {tree}": n for tree, n in growth.skill_points.items() if n and tree != "any"}
    return {
        "XP": growth.xp,
        "skill points": growth.skill_points.get("any", 0),
        **kept,
        "stat points": person.build.spare_points,
        "proficiency points": growth.proficiency_points,
    }


# Races, backgrounds and traits


def _answers(asking: Asking[Game], option: Any) -> list[Choice]:
    if option and option.choose_weapon:
        return [Choice(c.value, c.label, c.line) for c, item in asking.entries("item") if option.takes(item)]
    return asking.named(option.choose if option else ())


def _picks(asking: Asking[Game], kind: str) -> Iterator[Choice]:
    for choice, option in asking.entries(kind) if getattr(asking.campaign.options, f"{kind}s") else ():
        yield replace(
            choice,
            points=option.points,
            cost=f"{option.points:+,} points".replace("-", "\u2212"),
            choose=tuple(Choice(each.value, each.label) for each in _answers(asking, option)),
            picks=option.choose_up_to if option.asks else 0,
        )


def _picks_that_ask(asking: Asking[Game]) -> list[Choice]:
    given = asking.given
    ids = filter(None, (given.get("race"), given.get("background"), *given.get("traits", ())))
    return [choice for choice, option in (asking.entry(id, *_PICKS) for id in ids) if option and option.asks]


def _pick_answers(asking: Asking[Game]) -> list[Choice]:
    return _answers(asking, asking.entry(str(asking.key or asking.beside.get("trait")), *_PICKS)[1])


# The rest


def _values(kind: str, field: str) -> Lister:
    """Each value that this field has in a catalogue."""
    return lambda asking: asking.named(getattr(entry, field) for _, entry in asking.entries(kind))


def _steps(asking: Asking[Game]) -> list[Choice]:
    _, technique = asking.entry(str(asking.beside.get("ability")), "technique")
    return asking.named(technique.steps if technique else ())


def _mutations(asking: Asking[Game]) -> list[Choice]:
    _, block = asking.entry(str(asking.beside.get("creature")), "creature")
    return asking.named(block.mutations if block else (), "special")


def _sides(asking: Asking[Game]) -> list[Choice]:
    met = (person.creature.side for person in asking.campaign.characters.peek() if person.alive)
    return asking.named(("hostile", "party", *(filter(None, met) if asking.viewer.sees_all else ())))


def _vehicles(asking: Asking[Game]) -> list[Choice]:
    ids = asking.given.get("characters") or ([asking.character.id] if asking.character else ())
    people = (asking.campaign.characters.items[id] for id in ids)
    seen = (person for person in people if asking.viewer.sees(person.numbers_seen_by))
    return asking.named(id for person in seen for id in person.surroundings.vehicles)


LISTS: Lists = {
    **kit.LISTS,
    **guns.LISTS,
    **health.LISTS,
    **{kind: partial(_picks, kind=kind) for kind in _PICKS},
    **{f"own-{kind}": _usable(kind) for kind in ("attack-option", "defence", "move")},
    "own-attack-type": Own(_attack_types, ("attack-type",)),
    "side": _sides,
    "pick-that-asks": _picks_that_ask,
    "pick-answer": _pick_answers,
    "carried": _own_items(),
    "own-gun": _own_items(lambda item: item.gun),
    "own-round": _own_items(lambda item: item.round),
    "own-grenade": _own_items(lambda item: item.grenade),
    "own-vessel": _own_items(lambda item: item.vessel_for),
    "own-weapon": _own_items(lambda item: item.is_weapon),
    "in-sight": Own(_of_another, kit.GOODS),
    "wielded": Own(_weapons, _ARMS),
    "arm": Own(_arms, _ARMS),
    "weapon": _items(lambda item: item.is_weapon),
    "gun": _items(lambda item: item.gun),
    "round": _items(lambda item: item.round),
    "attachment": _items(lambda item: item.attachment),
    "castable": Own(partial(_spells, reactions=False), ("spell",)),
    "reaction-spell": Own(partial(_spells, reactions=True), ("spell",)),
    "any-ability": lambda asking: asking.listed(*_ability_kinds()),
    "own-ability": Own(lambda a: a.named((k.id for k in a.character.growth.known), *_ability_kinds())),
    "learnable": _learnable,
    "ability-choice": _ability_choices,
    "step": _steps,
    "own-special": Own(lambda a: a.named(a.character.creature.specials, "special"), ("special",)),
    "mutation": _mutations,
    "recreation": lambda asking: [Choice("none", "None"), *asking.listed("recreation")],
    "cover-object": lambda asking: asking.named(asking.campaign.cover_objects),
    "vehicle": _vehicles,
    "surroundings": _values("encounter", "surroundings"),
    "setting": _values("obstacle", "setting"),
}
