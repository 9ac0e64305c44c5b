"""What every attack declares, and the checks that every attack shares: steps 1 and 2."""

from typing import Annotated

from msgspec.structs import replace

from domain.campaign import require_present
from domain.core import CharacterId, Id, Levels, Modifiers, Refusal, among, spoken, type_of
from ..engine import Blow, Situation, expect_dice, has, profile, stack
from ..engine.inputs import Arm, Cover, Facing, Ids, Lighting, Threats, checked
from ..health.commands import require_part
from ..state import GameTable, Metres, Part, Person
from .actions import ATTACK_DICE
from .cover import effective_cover, require_cover_object
from .defences import DEFENCES, why_not_defend
from .light import Sighted
from .options import declare_options, validate_options
from .reactions import require_arm
from .targeting import circumstance


def aim(
    armed: Situation, target: Person, distance: int, cover: Cover, cover_object: str | None = None
) -> Blow:
    """One roll with what the attacker wields, at a target who may be in cover."""
    campaign = armed.campaign
    blow = Blow(replace(armed), Situation(campaign, target), str(armed.item), distance=distance)
    blow.column = "rapid" if "rapid" in armed.tags else "general"
    blow.crit_stat = "str" if "melee" in armed.tags else "per"
    if cover_object is None or campaign.cover_objects.get(cover_object):
        blow.cover, blow.cover_object = effective_cover(campaign, target, cover), cover_object
    if blow.cover not in ("none", "full"):
        circumstance(blow.defender, f"{blow.cover}-cover")
    return blow


def _may_draw_free_attack(blow: Blow) -> bool:
    """An ability can give the target a free attack, whose dice may be typed too."""
    theirs = profile(blow.defender.campaign, blow.defender.person).slots.get("attacked", ())
    ours = (hook for each in blow.attacker.extras for hook in each.feature.slots.get("attack-made", ()))
    return any(type_of(hook) == "free-attack" for hook in (*(hook for hook, _ in theirs), *ours))


class Aimed(Sighted):
    """The base of a command that attacks."""

    attacker: CharacterId
    target: Annotated[CharacterId, among("other")]
    part: Annotated[Part, among("target-part")] | None = None
    options: Annotated[Ids, among("own-attack-option")] = ()
    fatal_blow: bool = False
    distance: Metres | None = None
    cover: Cover = "none"
    cover_object: Annotated[Id, among("cover-object")] | None = None
    at_cover: bool = False
    own_cover: Cover = "none"
    facing: Facing = "front"
    target_engaged: bool = False
    threats: Threats = ()
    beside: CharacterId | None = None
    disarms: Annotated[Id, among("in-sight")] | None = None
    defence: Annotated[Id, among("defence")] | None = None
    counter: Arm | None = None
    quick_draw: bool | None = None
    modifiers: Modifiers = ()
    advantage: Levels = 0

    who = "owner"
    gm_fields = ("defence", "counter", "quick_draw")
    purposes = ATTACK_DICE

    def blow(self, armed: Situation, first: bool = True) -> Blow:
        campaign, person = armed.campaign, armed.person
        target = campaign.characters[self.target]
        blow = aim(armed, target, self.distance or 0, self.cover, self.cover_object)
        blow.part, blow.at_cover = self.part, self.at_cover
        blow.defence, blow.counter = self.defence, self.counter
        blow.beside, blow.disarms, blow.quick_draw = self.beside, self.disarms, self.quick_draw
        blow.lighting = Lighting(self.light, self.obscured)
        blow.modifiers, blow.advantage = self.modifiers, self.advantage
        blow.own_cover = effective_cover(campaign, person, self.own_cover)
        blow.attacker.threats = self.threats
        declare_options(blow, (*self.options, "fatal-blow") if self.fatal_blow else self.options, first)
        if self.facing == "back" or (self.facing == "side" and self.target_engaged):
            circumstance(blow.attacker, f"flank-{self.facing}")
            blow.tag(*["flanking"] * self.target_engaged, *["from-behind"] * (self.facing == "back"))
        if self.own_cover != "none":
            blow.tag("from-cover")
        if has(campaign, person, "peeks"):
            blow.tag("timed-peek" if has(campaign, person, "timed-peek") else "peek")
        return blow

    def validate(self, table: GameTable, blow: Blow) -> None:
        person, target = blow.attacker.person, blow.defender.person
        checked(table, person, self.threats)
        require_present(table, target)
        if blow.part:
            require_part(table, target, blow.part)
        if self.beside in (self.attacker, self.target):
            raise Refusal("`beside` names another enemy, next to the target.", "combat.inputs")
        if self.beside:
            require_present(table, table.campaign.characters[self.beside])
        if self.disarms and target.inventory.grip_of(self.disarms) is None:
            raise Refusal(f"{target.name} is not holding a {spoken(self.disarms)}.", "combat.inputs")
        validate_options(table, blow)
        self.take_sight(table, blow)
        if blow.own_cover == "full":
            table.forbid(f"{person.name} is in full cover, and must `peek` to attack.", "cover.peek")
        if self.cover_object:
            require_cover_object(table.campaign, self.cover_object)
        if blow.at_cover and blow.cover_object is None:
            raise Refusal("`at_cover` needs a `cover_object` that still stands.", "cover.destructible")
        if blow.cover == "full" and not blow.at_cover:
            advice = (
                f" Give `at_cover` to attack the {spoken(blow.cover_object)}." if blow.cover_object else ""
            )
            table.forbid(f"{target.name} is in full cover.{advice}", "cover.apply")
        if blow.defence:
            DEFENCES.get(table.campaign, blow.defence)
            if why := why_not_defend(blow, blow.defence):
                table.forbid(f"{target.name} {why[0]}.", why[1])
        if self.counter:
            require_arm(table.campaign, self.counter)
        if (
            self.dice
            and (self.counter or target.reactions.counter) == "none"
            and not _may_draw_free_attack(blow)
        ):
            expect_dice(table, "damage", stack(blow.attacker, "damage"))
            expect_dice(table, "blood", stack(blow.attacker, "blood-damage"))
            expect_dice(table, "lucidity", stack(blow.attacker, "lucidity-damage"))
