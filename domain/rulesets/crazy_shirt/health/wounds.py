"""Losing and regaining hp. Every source of damage ends in `wound`."""

from domain.core import SheetEvent, Weight
from domain.fights import blows
from ..engine import at_part, chapter_steps, fire, has, max_hp
from ..state import VITALS, Game, GameTable, Person
from .bars import drain, enter_rows
from .death import DeathSavesBegan, die, stabilise, vitals_down
from .injuries import roll_injury
from .lasting import afflict
from .maximums import after_change
from .parts import PartEvent, is_destroyed, room_to_heal

_limb_fails = chapter_steps("limb_fails")


class Damaged(blows.Damaged):
    """A body part lost hp, which opens it again if it was stanched."""

    def apply(self, campaign: Game) -> None:
        person, part = campaign.characters[self.character].health_changed(), self.part or "torso"
        person.body.change_hp(part, -self.amount)
        person.body.parts[part].stanched = False
        if self.rule != "cast.over-time":
            person.dying.claimed_by = None


class Healed(blows.Healed):
    """A body part regained hp, or with no `part` the one pool."""

    shows_numbers = True

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].health_changed().body.change_hp(self.part or "torso", self.amount)


class LimbDestroyed(PartEvent, tag="limb-destroyed"):
    """A limb is gone for good."""

    weight = Weight.OUTCOME
    says = "{character}'s {part:spoken} is destroyed"

    def apply(self, campaign: Game) -> None:
        body = campaign.characters[self.character].changed().body
        part = body.parts[self.part]
        part.destroyed = True
        if not body.pooled:
            part.hp = min(part.hp, 0)


class PartHalfDestroyed(PartEvent, tag="part-half-destroyed"):
    """One blow left a part of a pooled body half destroyed."""

    weight = Weight.OUTCOME
    says = "{character}'s {part:spoken} is half destroyed"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].changed().body.half_destroyed += (self.part,)


class PartsRecovered(SheetEvent, tag="parts-recovered"):
    """A pool is full again, so no part is half destroyed."""

    says = "{character}'s half-destroyed parts recover"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].changed().body.half_destroyed = ()


def wound(
    table: GameTable,
    person: Person,
    part: str,
    hp: int,
    rule: str | None,
    *,
    blood: int = 0,
    lucidity: int = 0,
    graze: bool = False,
    mundane: bool = True,
) -> None:
    """Apply damage that is past armour, and what follows from it (steps 14 and 15 of an attack).

    `only-magic-harms` stops `mundane` damage here, but for an attack's, which its own hooks stop.
    """
    if mundane and rule != "attack.procedure" and has(table.campaign, person, "only-magic-harms"):
        return
    before, bars_before = person.body.parts[part].hp, dict(person.bars)
    if hp > 0:
        table.emit(Damaged(person.id, hp, part, rule=rule))
    drain(table, person, "blood", blood, rule)
    drain(table, person, "lucidity", lucidity, rule)
    if part == "head" and not graze:
        drain(table, person, "lucidity", 2 * hp, "lucidity.head")
    bars_after = dict(person.bars)
    if hp > 0 and person.alive:
        if person.body.pooled:
            _strike_pool(table, person, part, hp)
        else:
            _cross_thresholds(table, person, part, before)
        if person.id in table.spared:
            _keep_last_hp(table, person, part)
        fire(table, "wounded", at_part(table.campaign, person, part))
    for bar, was in bars_before.items():
        if person.alive:
            enter_rows(table, person, bar, was, bars_after[bar])
    after_change(table, person)


def _keep_last_hp(table: GameTable, person: Person, part: str) -> None:
    """One whom the GM spares keeps the last hp that a living body must have."""
    if person.body.pooled or part in VITALS:
        least = 1 if person.body.pooled else 1 - max_hp(table.campaign, person, part)
        if (short := least - person.body.parts[part].hp) > 0:
            table.emit(Healed(person.id, short, part))


def _cross_thresholds(table: GameTable, person: Person, part: str, before: int) -> None:
    now = person.body.parts[part].hp
    if now > 0:
        return
    if now <= -max_hp(table.campaign, person, part):
        destroy(table, person, part, "wound.destroyed")
        return
    if before > 0 and not is_destroyed(table.campaign, person, part):
        roll_injury(table, person, part)
    if part in VITALS:
        afflict(table, person, "condition", "unconscious", "death.vital")
        if person.dying.saves is None:
            table.emit(DeathSavesBegan(person.id, rule="death.vital"))
    _limb_fails(table, person)


def _strike_pool(table: GameTable, person: Person, part: str, hp: int) -> None:
    """`npc.aimed`, `npc.limb`, `npc.head`, `npc.zero` and `npc.hard-to-kill`."""
    campaign, body = table.campaign, person.body
    most, empty = max_hp(campaign, person, part), body.parts[part].hp == 0
    fights_on = has(campaign, person, "fights-on")
    vital = part == "head" or has(campaign, person, "vital-part", part)
    if vital and (2 * hp >= most or (empty and fights_on)):
        die(table, person, f"{part}-destroyed", "npc.hard-to-kill" if fights_on else "npc.head")
    elif part != "torso" and 2 * hp >= most:
        destroy(table, person, part, "npc.limb")
    elif part != "torso" and 4 * hp > most and part not in body.half_destroyed:
        table.emit(PartHalfDestroyed(person.id, part, rule="npc.limb"))
    if empty and not fights_on:
        die(table, person, "wounds", "npc.zero")


def destroy(table: GameTable, person: Person, part: str, rule: str | None) -> None:
    if part in VITALS:
        die(table, person, f"{part}-destroyed", rule)
    elif not person.body.parts[part].destroyed:
        table.emit(LimbDestroyed(person.id, part, rule=rule))
        _limb_fails(table, person)
        fire(table, "limb-destroyed", at_part(table.campaign, person, part))
        after_change(table, person)


def mend(table: GameTable, person: Person, part: str, amount: int, rule: str | None) -> int:
    """Heal a part as far as it can be healed, and give the hp regained."""
    healed = min(amount, room_to_heal(table.campaign, person, part))
    if healed <= 0:
        return 0
    table.emit(Healed(person.id, healed, None if person.body.pooled else part, rule=rule))
    if person.body.half_destroyed and person.body.parts[part].hp >= max_hp(table.campaign, person, part):
        table.emit(PartsRecovered(person.id, rule="npc.limb"))
    if not vitals_down(person):
        stabilise(table, person, "death.vital")
    fire(table, "healed", at_part(table.campaign, person, part))
    return healed
