"""The `attack` command, and melee attacks: steps 1 to 4 of `attack.procedure`."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from domain.core import CharacterId, Id, Refusal, among, spoken
from ..engine import ActionCost, Active, Blow, Book, Cover, Facing, Feature, Ids, Situation, Tag, named, stack
from ..equipment import Weapon
from ..growth import refuse_unlearnt
from ..health import is_destroyed
from ..state import GameTable, Metres, Part
from .actions import cost_of, objection, proceed, still_able
from .aim import Aimed
from .free import finish
from .options import OPTIONS, declare_later_options, knows
from .procedure import resolve
from .waiting import waits
from .wielding import held_weapons, melee_weapon, wield


class AttackType(Feature, frozen=True):
    actions: ActionCost = 1
    rolls: Annotated[int, Meta(ge=1, le=10)] = 1
    part: Literal["chosen", "random", "either"] = "either"
    tags: tuple[Tag, ...] = ()
    learnt: bool = False
    """Only for one who has a feature with the same id."""
    strikes: Tag | None = None
    """Each roll is a strike with this tag, and they may differ."""


ATTACK_TYPES = Book("attack-type", AttackType)


class LaterRoll(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """How a later roll of the action differs from the first. Only shots and spins change `weapon`."""

    target: CharacterId | None = None
    part: Annotated[Part, among("target-part")] | None = None
    distance: Metres | None = None
    cover: Cover | None = None
    cover_object: Annotated[Id, among("cover-object")] | None = None
    facing: Facing | None = None
    target_engaged: bool | None = None
    weapon: Annotated[Id, among("wielded")] | None = None
    limb: Annotated[Part, among("own-limb")] | None = None
    burst_die: Literal[6, 8, 10, 20] | None = None
    options: Annotated[Ids, among("own-attack-option")] | None = None


class Attack(Aimed, tag="attack"):
    """Strike or shoot: by default with the first weapon held, or a punch, at a random part."""

    weapon: Annotated[Id, among("wielded")] | None = None
    attack_type: Annotated[Id, among("own-attack-type")] = "normal"
    limb: (
        Annotated[Part, among("own-limb"), Meta(description="The arm or leg that makes the attack.")] | None
    ) = None
    then: Annotated[tuple[LaterRoll, ...], Meta(max_length=9)] = ()
    later_defences: Annotated[
        Ids, among("defence"), Meta(description="Against the second roll, and so on.")
    ] = ()
    mode: Annotated[Id, among("own-mode"), Meta(description="A gun's fire mode.")] | None = None
    burst_die: Literal[6, 8, 10, 20] = 6
    rolls: Annotated[int, Meta(ge=1, le=10, description="Stop after this many rolls.")] | None = None
    behind: Annotated[bool, Meta(description="The target is behind the shooter.")] = False
    follow_up: (
        Annotated[
            Id,
            among("own-ability", open=True),
            Meta(description="The ability to earn a free attack by, or `none`."),
        ]
        | None
    ) = None

    gm_fields = (*Aimed.gm_fields, "later_defences")  # type: ignore[assignment]

    def each_roll(self, table: GameTable, rolls: int, swings: bool = False) -> list["Attack"]:
        """This command as it reads for each roll of an action that has so many."""
        rolls = min(rolls, self.rolls or rolls)
        if max(len(self.then), len(self.later_defences)) >= rolls:
            raise Refusal(f"More rolls are described than this attack makes ({rolls}).", "attack.rapid").at(
                "then"
            )
        each = [self] * rolls
        for index, later in enumerate(self.then, 1):
            changes = {field: value for field, value in asdict(later).items() if value is not None}
            if changes.pop("options", None) and not swings:
                raise Refusal("Only a melee swing takes options of its own.", "skill.gun-options").at("then")
            if later.target and named(table, later.target).id != self.target:
                changes = {
                    "cover": "none",
                    "cover_object": None,
                    "facing": "front",
                    "defence": None,
                } | changes
            each[index] = replace(self, **changes)
        for index, defence in enumerate(self.later_defences, 1):
            each[index] = replace(each[index], defence=defence)
        return each

    def decide(self, table: GameTable) -> None:
        if any(takes_over(table, self) for takes_over in table.campaign.chapters.attacks):
            return
        self.melee(table)

    def melee(self, table: GameTable, wielded: "Wielded | None" = None) -> None:
        """`wielded` gives what each roll is made with, where that is neither a strike nor a melee weapon."""
        kind = ATTACK_TYPES.get(table.campaign, self.attack_type)
        if self.mode or (not kind.strikes and any(later.weapon for later in self.then)):
            raise Refusal("Only a gun has a `mode`, or changes `weapon` between rolls.", "attack.rapid")
        each = self.each_roll(table, kind.rolls, swings=True)
        chosen = [
            id for ids in (self.options, *(later.options for later in self.then)) for id in set(ids or ())
        ]
        if twice := [
            id for id in chosen if chosen.count(id) > 1 and OPTIONS.get(table.campaign, id).once_a_turn
        ]:
            table.forbid(f"The option '{min(twice)}' works once a turn.", "skill.bonus-action")
        blows = [roll._swing(table, kind, index, wielded) for index, roll in enumerate(each)]
        make_attack(table, blows, kind.actions)

    def _swing(self, table: GameTable, kind: AttackType, index: int, wielded: "Wielded | None") -> Blow:
        attacker = table.campaign.characters[self.attacker]
        id = self.weapon or next(iter(held_weapons(table.campaign, attacker)), "punch")
        if ATTACK_TYPES.find(table.campaign, id) and not melee_weapon(table.campaign, id):
            raise Refusal(f"'{id}' is an `attack_type`. Name what strikes as the `weapon`.", "skill.kind")
        armed, weapon = wielded(self) if wielded else wield(table, attacker, id, self.limb)
        armed.tags = armed.tags.union(kind.tags)
        armed.extras += (Active("attack-type", self.attack_type, kind),)
        if kind.learnt and not knows(armed, self.attack_type):
            refuse_unlearnt(table, attacker, self.attack_type)
        if kind.strikes and kind.strikes not in armed.tags:
            raise Refusal(f"Name a {kind.strikes} attack as the `weapon` of each roll.", "skill.unarmed-tags")
        if self.follow_up not in (None, "none") and not knows(armed, str(self.follow_up)):
            raise Refusal(
                f"{attacker.name} owns no '{self.follow_up}' to follow up with.", "skill.free-attack"
            )
        blow = self.blow(armed, index == 0)
        blow.follow_up = self.follow_up
        if 0 < index <= len(self.then):
            declare_later_options(table, blow, self.then[index - 1].options or ())
            later = self.then[index - 1]
            if (later.weapon or later.limb) and (bar := objection(blow.attacker)):
                table.forbid(f"{attacker.name} {bar.why}.", bar.rule)
        self.validate(table, blow)
        if kind.part == ("random" if blow.part else "chosen"):
            advice = "Leave `part` out" if blow.part else "Name a `part`"
            raise Refusal(
                f"A {spoken(self.attack_type)} attack is at a {kind.part} part. {advice}.", "part.pick"
            )
        if blow.distance > (reach := stack(blow.attacker, "reach", weapon.reach).resolve(0)):
            table.forbid(f"The {spoken(blow.weapon)} reaches {reach} m, not {blow.distance}.", "attack.reach")
        return blow


Wielded = Callable[[Attack], tuple[Situation, Weapon]]


def can_go_on(blow: Blow) -> bool:
    """Whether a later roll of an action can still be made."""
    target = blow.defender.person
    gone = blow.part is not None and is_destroyed(blow.defender.campaign, target, blow.part)
    return target.alive and not gone and still_able(blow.attacker)


def attack_cost(table: GameTable, blows: Sequence[Blow], actions: int) -> int:
    """`cost_of` an attack action, with one more action for each flanker that it turns to.

    The first roll stands for the action, so it takes on the looks that the later ones need.
    """
    for blow in blows[1:]:
        blows[0].attacker.unspotted = blows[0].attacker.unspotted | blow.attacker.unspotted
    flankers = blows[0].attacker.person.melee.flankers
    turns = len({blow.defender.person.id for blow in blows}.intersection(flankers))
    return cost_of(table, blows[0].attacker, actions + turns)


def make_attack(table: GameTable, blows: Sequence[Blow], actions: int) -> None:
    """Steps 3 to 16, for the validated rolls of one action."""
    cost = attack_cost(table, blows, actions)
    if waits(table, blows) or not proceed(table, blows[0].attacker, cost):
        return
    for blow in blows:
        parted = any(each.parted and each.defender.person is blow.defender.person for each in blows)
        if blow is blows[0] or (can_go_on(blow) and not parted):
            resolve(table, blow)
    finish(table, blows)
