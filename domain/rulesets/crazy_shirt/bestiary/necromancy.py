"""Raising corpses (`npc.reanimation`), and the harm that grows with them."""

from functools import partial

from domain.core import CharacterEvent, CharacterId, Id, Refusal, SheetEvent, Weight
from ..characters.children import MarkedAsChild, is_child
from ..engine import Small, has
from ..engine.rolls import roll_among
from ..health import VANISHED, Injured, LimbDestroyed, cap_parts, is_destroyed
from ..magic.harm import Harm
from ..magic.spell import Cast, SpellStep
from ..state import VITALS, Game, GameTable, Person
from .spawning import create, has_room
from .summoning import bring_in

_RULE = "npc.reanimation"


class CorpseRaised(CharacterEvent, tag="corpse-raised"):
    """A character raised a `corpse`, which is now the creature `risen`. That waits for the next round."""

    corpse: CharacterId
    risen: CharacterId

    weight = Weight.OUTCOME
    says = "{character} raises the corpse of {corpse} as {risen}"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.corpse].rituals.body_spoilt = True
        if campaign.fight_of(self.character):
            campaign.characters[self.character].creature.raised += 1
        if fight := campaign.fight_of(self.risen):
            fight.acted.append(self.risen)


class CorpsesForgotten(SheetEvent, tag="corpses-forgotten"):
    """The corpses that a character raised no longer count, as the encounter is over for them."""

    weight = Weight.ROUTINE
    says = "The corpses that {character} raised no longer strengthen any spell"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].creature.raised = 0


def forget_corpses(table: GameTable, person: Person) -> None:
    if person.creature.raised:
        table.emit(CorpsesForgotten(person.id, rule=_RULE))


def _fight_of(campaign: Game, caster: Person) -> list[str]:
    fight = campaign.fight_of(caster.id)
    return list(fight.initiative) if fight else []


def _can_rise(campaign: Game, corpse: Person) -> bool:
    if corpse.alive or corpse.rituals.body_spoilt or corpse.dying.cause in (VANISHED, "head-destroyed"):
        return False
    return "head" in corpse.body.parts and not has(campaign, corpse, "unraisable")


def _inherit(table: GameTable, corpse: Person, risen: Person) -> None:
    for part in corpse.body.parts:
        if part in risen.body.parts and part not in VITALS and is_destroyed(table.campaign, corpse, part):
            table.emit(LimbDestroyed(risen.id, part, rule=_RULE))
    for injury in corpse.body.injuries:
        if injury.part is None or injury.part in risen.body.parts:
            table.emit(Injured(risen.id, injury.id, injury.part, rule=_RULE), corpse.numbers_seen_by)
    cap_parts(table, risen)
    if is_child(table.campaign, corpse):
        table.emit(MarkedAsChild(risen.id, rule="npc.child"))


class Reanimate(SpellStep, frozen=True, tag="reanimate"):
    """A random one of the cast's `corpses` rises as a `creature` on the caster's side."""

    creature: Id

    refers_to = {"creature": "creature"}
    always_reads = ("corpses",)

    def _corpses(self, campaign: Game, cast: Cast) -> list[Person]:
        ids = dict.fromkeys(cast.orders.corpses or _fight_of(campaign, cast.caster))
        return [campaign.characters[id] for id in ids if _can_rise(campaign, campaign.characters[id])]

    def check(self, table: GameTable, cast: Cast) -> None:
        if not self._corpses(table.campaign, cast):
            raise Refusal("There is no corpse that can be raised. Name those in range in `corpses`.", _RULE)
        if not has_room(table.campaign, 1):
            raise Refusal("The campaign has no room for another character.", _RULE)

    def run(self, table: GameTable, cast: Cast) -> None:
        caster, corpses = cast.caster, self._corpses(table.campaign, cast)
        if corpses:
            corpse = roll_among(table, "corpse", caster.id, corpses, _RULE)
            risen = create(table, self.creature, caster.creature.side, scar=partial(_inherit, table, corpse))
            bring_in(table, risen, caster, _RULE)
            table.emit(CorpseRaised(caster.id, corpse.id, risen.id, rule=_RULE))


class HarmByCorpses(Harm, frozen=True, tag="harm-by-corpses"):
    """Harm with more hp damage for `each` corpse that anyone has raised in this fight."""

    each: Small = 0

    def _amounts(self, table: GameTable, cast: Cast) -> tuple[int | None, dict[str, int]]:
        hp, bars = super()._amounts(table, cast)
        people = table.campaign.characters
        raised = sum(people.items[id].creature.raised for id in _fight_of(table.campaign, cast.caster))
        return max(0, (hp or 0) + self.each * raised), bars
