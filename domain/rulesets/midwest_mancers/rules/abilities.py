"""Stats and speed after injuries and conditions, and the d20 roll."""

from collections.abc import Sequence

from domain.core import Modifier, Rolled, spoken, total
from domain.fights import with_advantage
from ..events import AdvantageCounted, ModifiersUsed
from ..state import Game, GameTable, Mancer
from ..terms import LEGS, SPACE, Arms, D20Purpose, PartId, Stat

CRITICAL_SUCCESS, CRITICAL_FAILURE = 20, 1

_HINDERED_BY: dict[Stat, PartId] = {
    "str": "torso",
    "pres": "torso",
    "adpt": "torso",
    "per": "head",
    "int": "head",
}
_ARMS: dict[Arms, tuple[PartId, ...]] = {
    "none": (),
    "left": ("left-arm",),
    "right": ("right-arm",),
    "both": ("left-arm", "right-arm"),
}
_ROOTING = ("immobilized", "grappled", "unconscious", "frozen")


def limps(mancer: Mancer) -> bool:
    return any(mancer.parts[leg].hurt for leg in LEGS)


def lacks_a_leg(mancer: Mancer) -> bool:
    return any(mancer.parts[leg].lost for leg in LEGS)


def stat_sources(campaign: Game, mancer: Mancer, stat: Stat) -> list[Modifier]:
    """The score, and then what injuries take."""
    score = mancer.number(campaign, f"stats.{stat}")
    halved = stat == "mnvr" and score > 0 and limps(mancer)
    return [Modifier(stat.upper(), score), *([Modifier("injured leg", score // 2 - score)] if halved else [])]


def stat_of(campaign: Game, mancer: Mancer, stat: Stat) -> int:
    return total(stat_sources(campaign, mancer, stat))


def speed_sources(campaign: Game, mancer: Mancer, aid: bool = False) -> list[Modifier]:
    sources = [Modifier("speed", speed := mancer.number(campaign, "speed"))]
    if limps(mancer):
        sources.append(Modifier("injured leg", speed // 2 - speed))
    if lacks_a_leg(mancer) and not aid:
        sources.append(Modifier("lost leg", min(0, SPACE - total(sources))))
    if rooted := next(filter(mancer.has, _ROOTING), None):
        sources.append(Modifier(rooted, -total(sources)))
    return sources


def speed_of(campaign: Game, mancer: Mancer, aid: bool = False) -> int:
    return total(speed_sources(campaign, mancer, aid))


def levels_if(*sources: tuple[bool, str, int]) -> list[Modifier]:
    """Levels of advantage, from the sources that apply."""
    return [Modifier(label, levels) for applies, label, levels in sources if applies and levels]


def use_arms(table: GameTable, mancer: Mancer, arms: Arms) -> list[Modifier]:
    """Refuse a lost arm, and give a level of disadvantage for each injured one."""
    for arm in _ARMS[arms]:
        if mancer.parts[arm].lost:
            table.forbid(f"{mancer.name} has lost the {spoken(arm)}. Say in `arms` what is used.", arm)
    return levels_if(*((mancer.parts[arm].hurt, f"injured {spoken(arm)}", -1) for arm in _ARMS[arms]))


def roll_d20(
    table: GameTable,
    mancer: Mancer,
    purpose: D20Purpose,
    modifiers: Sequence[Modifier],
    levels: Sequence[Modifier],
    *,
    rule: str,
    dc: int | None = None,
    subject: str | None = None,
) -> Rolled:
    if sway := mancer.sways.get(purpose):
        modifiers = [*modifiers, *sway.modifiers]
        levels = [*levels, *levels_if((True, "the GM", sway.advantage))]
        table.emit(ModifiersUsed(mancer.id, purpose, rule="modifier"))
    if levels:
        table.emit(AdvantageCounted(mancer.id, purpose, tuple(levels), rule="conv.advantage"))
    return table.roll(
        purpose, mancer.id, with_advantage(20, total(levels)), modifiers, dc=dc, rule=rule, subject=subject
    )


def roll_stat(
    table: GameTable,
    mancer: Mancer,
    purpose: D20Purpose,
    stat: Stat,
    modifiers: Sequence[Modifier] = (),
    levels: Sequence[Modifier] = (),
    *,
    rule: str,
    dc: int | None = None,
) -> Rolled:
    """Every roll that adds a stat is one of that stat's checks, and suffers from the same injuries."""
    if part := _HINDERED_BY.get(stat):
        injury = levels_if((mancer.parts[part].hurt, f"injured {part}", -1))
    else:
        injury = levels_if((lacks_a_leg(mancer), "lost leg", -1))
    modifiers = [*stat_sources(table.campaign, mancer, stat), *modifiers]
    return roll_d20(table, mancer, purpose, modifiers, [*levels, *injury], rule=rule, dc=dc)
