"""Spells that choose their victim's actions (`cast.forced`)."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from domain.core import (
    GM_ONLY,
    CharacterId,
    Id,
    Look,
    Moot,
    Names,
    Present,
    Refusal,
    Weight,
    among,
    plural,
    unknown,
)
from domain.core.bases import CharacterCommand, CharacterEvent
from ..combat import Opening, SureHit, free_attack
from ..combat.actions import Compelled
from ..engine import Active, Feature, Hook, Moment, Situation, Small, value
from ..engine.rolls import roll_among
from ..health import movement
from ..state import Bond, Game, GameTable, Near, Person, fighting
from .bonds import set_bond
from .orders import Nearby
from .spell import Cast, Spell, SpellStep

Actions = Annotated[int, Meta(ge=1, le=10)]

NEARBY_METRES = 20
_RULE = "cast.forced"


class TurnedOn(CharacterEvent, tag="turned-on"):
    """A spell took actions of the turn that is starting, to close in on a `target` and attack them."""

    target: CharacterId
    actions: int

    weight = Weight.NOTABLE

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].turn.debt += self.actions

    def text(self, name: Names) -> str:
        target = "themselves" if self.target == self.character else name(self.target)
        return f"{name(self.character)} is made to spend {plural(self.actions, 'action')} going for {target}"


def _attack(table: GameTable, person: Person, target: Person, spell: str, distance: int, acc: int) -> bool:
    """With the weapon in hand, or else a punch. Says whether the attack was made."""
    urge = Feature(adds={"acc": acc}, effects=(SureHit(at="acting"),) * (target is person))
    opening = Opening(person, target, distance, weapon="any", extras=(Active("spell", spell, urge),))
    return free_attack(table, opening) is not None


def check_nearby(table: GameTable, victim: Person, nearby: Sequence[Near]) -> None:
    campaign = table.campaign
    for near in nearby:
        if near.character not in campaign.characters or near.character in campaign.hidden:
            known = (id for id in campaign.characters if id not in campaign.hidden)
            raise Refusal(unknown("character", near.character, known), "spell.nearby")
        if near.character == victim.id:
            raise Refusal(f"Leave {victim.name} out of `nearby`.", "spell.nearby")


class LashOut(Hook, frozen=True, kw_only=True, tag="lash-out"):
    """The bearer spends `actions` of their turn, by default all, attacking one whom the cast had `nearby`."""

    against: Literal["victim", "ally-or-self", "ally-or-nearest"]
    """A `victim` is the caster's pick, and is spared if out of reach."""
    actions: Actions | None = None
    acc: Small = 0
    at: Moment = "turn-starts"

    def check(self, table: GameTable, victim: Person, nearby: Sequence[Near]) -> None:
        check_nearby(table, victim, nearby)
        if self.against == "victim" and len(nearby) > 1:
            raise Refusal("Name in `nearby` only the one who is to be attacked.", "spell.hysteria")

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        campaign, person = table.campaign, situation.person
        if (bond := person.magic.bonds.get(active.id)) is None or not fighting(campaign, person):
            return
        free = value(campaign, person, "actions") - person.turn.debt - len(person.turn.compelled)
        if (actions := min(free, self.actions or free)) <= 0 or not (near := self._pick(table, person, bond)):
            return
        target, distance = campaign.characters[near.character], near.distance
        if self.against == "victim":
            if made := sum(
                _attack(table, person, target, active.id, distance, self.acc) for _ in range(actions)
            ):
                table.emit(TurnedOn(person.id, target.id, made, rule="spell.hysteria"))
            return
        table.emit(TurnedOn(person.id, target.id, actions, rule=_RULE))
        for _ in range(actions):
            if (
                not _attack(table, person, target, active.id, distance, self.acc)
                and distance
                and target.alive
            ):
                if distance == near.distance:
                    _disengage(table, person, bond)
                distance = max(0, distance - movement(campaign, person))
        if distance != near.distance and active.id in person.magic.bonds:
            others = (each for each in bond.nearby if each.character != near.character and each.distance)
            set_bond(
                table, person, active.id, replace(bond, nearby=(*others, replace(near, distance=distance)))
            )

    def _pick(self, table: GameTable, person: Person, bond: Bond) -> Near | None:
        """`spell.nearby`."""
        campaign = table.campaign
        about = [near for near in bond.nearby if near.character in campaign.present]
        if self.against == "victim":
            return next(iter(about), None)
        awake = (
            near
            for near in about
            if not campaign.characters[near.character].effect("condition", "unconscious")
        )
        found = [near for near in awake if near.ally and near.distance <= NEARBY_METRES]
        if not found and self.against == "ally-or-nearest":
            listed = (person.id, *(near.character for near in about))
            caster = bond.caster in campaign.present and bond.caster not in listed
            found = about + [Near(bond.caster, bond.distance)] * caster
        if not found:
            return Near(person.id) if self.against == "ally-or-self" else None
        tied = [near for near in found if near.distance == min(each.distance for each in found)]
        return roll_among(table, "nearest", person.id, tied, "spell.nearby")


def _disengage(table: GameTable, person: Person, bond: Bond) -> None:
    for near in bond.nearby:
        if not (near.ally or near.distance):
            free_attack(table, Opening(table.campaign.characters[near.character], person))


class SetNearby(CharacterCommand, tag="set-nearby"):
    """Say anew who is near a character whom a spell will turn on someone."""

    spell: Annotated[Id, among("sheet:spell")]
    nearby: Nearby = ()

    subject = ("character", "spell")

    @classmethod
    def present(cls, look: Look[Game]) -> Present:
        bond = look.campaign.characters[look.character].magic.bonds.get(look.subject["spell"])
        return Present({"nearby": bond.nearby} if bond else {}, whole=True)

    def play(self, table: GameTable, person: Person) -> None:
        if (bond := person.magic.bonds.get(self.spell)) is None:
            raise Moot(unknown(f"spell on {person.name} called", self.spell, person.magic.bonds))
        check_nearby(table, person, self.nearby)
        table.conceal_command(GM_ONLY)
        set_bond(table, person, self.spell, replace(bond, nearby=self.nearby))


class SelfAttack(SpellStep, frozen=True, tag="self-attack"):
    """The target attacks itself at once, for no action, and hits automatically."""

    def run(self, table: GameTable, cast: Cast) -> None:
        for person in cast.fully_affected:
            _attack(table, person, person, cast.orders.spell, 0, 0)


class Waste(SpellStep, frozen=True, tag="waste"):
    """The first `actions` of the target's next turn go on one thing, such as a `retreat`."""

    action: Id
    actions: Actions = 1
    from_spot: bool = False
    """The caster picks the spot that the target gets away from."""

    def reads(self, spell: Spell) -> tuple[str, ...]:
        return ("where",) if self.from_spot else ()

    def run(self, table: GameTable, cast: Cast) -> None:
        where = cast.orders.where if self.from_spot else None
        for person in cast.fully_affected:
            owed = fighting(table.campaign, person)
            for cause in (f"{cast.orders.spell}-{n + 1}" for n in range(self.actions)):
                if cause not in person.turn.compelled:
                    table.emit(Compelled(person.id, self.action, cause, owed, where, rule=_RULE))
