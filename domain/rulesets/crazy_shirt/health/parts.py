"""The state of each body part: its wound row, whether it works, and how far it can heal."""

from domain.core import CharacterEvent
from ..engine import BOOKS, Active, Actives, Book, Feature, Profile, at_part, has, max_hp, profile
from ..state import Game, Person
from ..terms import BASE, SHAPE

WOUNDS = Book("wound", Feature)
"""By `<shape>-<level>`, such as `arm-half`. A level with no entry has no effect."""


class PartEvent(CharacterEvent):
    part: str


def _level(campaign: Game, person: Person, part: str, so_far: Profile) -> str | None:
    """`wound.threshold`."""
    state = person.body.parts[part]
    if state.destroyed or (
        "part-destroyed" in so_far.slots and so_far.flagged(at_part(campaign, person, part), "part-destroyed")
    ):
        return "destroyed"
    if person.body.pooled:
        # One who is spared at 0 stays down (`npc.zero`).
        down = part == "head" and state.hp <= 0 and "fights-on" not in so_far.slots
        return "zero" if down else "half" if part in person.body.half_destroyed else None
    if state.hp <= 0:
        return "zero"
    most = so_far.max_hp(campaign, person, part)
    return "quarter" if state.hp <= most // 4 else "half" if state.hp <= most // 2 else None


def wound_rows(campaign: Game, person: Person, so_far: Profile) -> Actives:
    lost_legs, legs = 0, ("leg", "arm") if "forelegs" in so_far.slots else ("leg",)
    for part in person.body.parts:
        lame = "part-lame" in so_far.slots and so_far.flagged(at_part(campaign, person, part), "part-lame")
        level = _level(campaign, person, part, so_far)
        if not (lame or level):
            continue
        lost_legs += SHAPE[part] in legs and (lame or level in ("zero", "destroyed"))
        if lame:
            yield Active("wound", "leg-lame", WOUNDS.get(campaign, "leg-lame"), part)
        if level and (row := WOUNDS.find(campaign, id := f"{SHAPE[part]}-{level}")):
            # A lame leg still bleeds, but has no more movement to lose (`trait.lost-limbs`).
            yield Active("wound", id, Feature(effects=row.effects) if lame else row, part)
        if level and SHAPE[part] in legs[1:] and (row := WOUNDS.find(campaign, id := f"leg-{level}")):
            yield Active("wound", id, Feature(adds=row.adds), part)  # `default-body`
    if lost_legs and lost_legs == sum(SHAPE[part] in legs for part in person.body.parts):
        yield Active("wound", "legs-zero", WOUNDS.get(campaign, "legs-zero"))
    if "crawls" in so_far.slots and "wheelchair" not in so_far.slots:
        yield Active("condition", "prone", BOOKS["condition"].get(campaign, "prone"))


def is_destroyed(campaign: Game, person: Person, part: str) -> bool:
    return person.body.parts[part].destroyed or has(campaign, person, "part-destroyed", part)


def whole_parts(campaign: Game, person: Person) -> list[str]:
    """The parts that can be hit or healed."""
    if "part-destroyed" not in profile(campaign, person).slots:
        return [part for part, state in person.body.parts.items() if not state.destroyed]
    return [part for part in person.body.parts if not is_destroyed(campaign, person, part)]


def usable(campaign: Game, person: Person, shape: str) -> list[str]:
    """The arms or legs that work, the right one first."""
    if shape == "arm" and has(campaign, person, "levitates"):
        return ["right-arm", "left-arm"]
    limbs = (part for part in person.body.parts if SHAPE[part] == shape)
    working = (limb for limb in limbs if not has(campaign, person, "part-unusable", limb))
    return sorted(working, key=lambda limb: not limb.startswith("right"))


def busy_arms(person: Person) -> set[str]:
    """Those that grab or are grabbed (`grab.hold`)."""
    holds = person.melee.holds
    return {arm for hold in holds for arm in (hold.hands if hold.holder == person.id else hold.pinned)}


def free_hands(campaign: Game, person: Person) -> list[str]:
    taken = busy_arms(person).union(hand for grip in person.inventory.held for hand in grip.hands)
    return [arm for arm in usable(campaign, person, "arm") if arm not in taken]


def room_to_heal(campaign: Game, person: Person, part: str) -> int:
    """Up to the maximum, or to half of it under `injury.half`."""
    most = max_hp(campaign, person, part)
    hp = person.body.parts[part].hp
    if hp >= most or is_destroyed(campaign, person, part):
        return 0
    return max(0, (most // 2 if has(campaign, person, "part-heals-to-half", part) else most) - hp)


def part_health(campaign: Game, person: Person, part: str) -> tuple[int, int]:
    """A part's hp and maximum, for rules that ask for its share (`npc.part-health`)."""
    hp, most = person.body.parts[part].hp, max_hp(campaign, person, part)
    return min(hp, (most - 1) // 2) if part in person.body.half_destroyed else hp, most


def limb_maximum(campaign: Game, person: Person, part: str) -> int:
    """For damage that is a share of a limb's maximum hp (`npc.part-health`)."""
    return BASE[part] if person.body.pooled else max_hp(campaign, person, part)
