"""What a grenade does to those in its area, at once and while it lingers."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from domain.campaign import require_present
from domain.core import (
    CharacterId,
    Id,
    Look,
    Modifier,
    Names,
    Present,
    Refusal,
    Weight,
    among,
    spoken,
    unknown,
)
from domain.core.bases import CharacterCommand, CharacterEvent
from ..combat import meet_armour, part_faces, roll_parts
from ..engine import Active, Blow, Book, Cover, Feature, Hook, Positive, Situation, at_part, doing, passes
from ..equipment import ITEMS, Grenade
from ..health import afflict, lose, relieve, whole_parts, wound
from ..state import SECONDS_A_TURN, SHAPE, Area, Game, GameTable, Person, fighting

AREAS = Book("area", Feature)


def _area(campaign: Game, thrower: str, id: str) -> Area:
    return next(area for area in campaign.characters[thrower].guns.areas if area.id == id)


class AreaSettled(CharacterEvent, tag="area-settled"):
    """The GM said who is inside the area of a grenade that `character` threw."""

    area: str
    inside: tuple[CharacterId, ...] = ()

    def apply(self, campaign: Game) -> None:
        area = _area(campaign, self.character, self.area)
        area.settled, area.inside = True, list(self.inside)

    def text(self, name: Names) -> str:
        return f"{name(self.character)}'s grenade catches {', '.join(map(name, self.inside)) or 'nobody'}"


class AreaAged(CharacterEvent, tag="area-aged"):
    """The area of a grenade lasted another turn, or is `over`."""

    area: str
    over: bool = False

    weight = Weight.ROUTINE
    says = "{character}'s grenade {over:is spent|lingers}"

    def apply(self, campaign: Game) -> None:
        area = _area(campaign, self.character, self.area)
        area.turns -= 1
        if self.over:
            campaign.characters[self.character].guns.areas.remove(area)


def _hurt(table: GameTable, thrower: Person, victim: Person, part: str, hp: int, rule: str) -> None:
    campaign = table.campaign
    blow = Blow(doing(campaign, thrower, "other", "grenade"), at_part(campaign, victim, part), "grenade")
    blow.damage = {"hp": max(0, hp), "blood": 0, "lucidity": 0}
    meet_armour(table, blow)
    wound(table, victim, part, blow.damage["hp"], rule)


def _explode(table: GameTable, thrower: Person, victim: Person, grenade: Grenade, metres_in: int) -> None:
    rule = "grenade.damage"
    if (save := grenade.save) and passes(table, victim, save.stat, save.dc, "save", rule, "grenade"):
        return
    depth = (Modifier("metres-in", grenade.per_metre * metres_in),)
    if grenade.parts == "all":
        parts = whole_parts(table.campaign, victim)
    else:
        parts = roll_parts(table, thrower, part_faces(table, victim), grenade.parts)
    for part in parts:
        if victim.alive:
            hp = table.roll("damage", thrower.id, grenade.damage, depth, rule=rule, subject=victim.id).total
            _hurt(table, thrower, victim, part, hp, rule)
    if victim.alive:
        lose(table, victim, "lucidity", grenade.lucidity, rule)


class Scorch(Hook, frozen=True, kw_only=True, tag="scorch"):
    """Deals grenade damage to each part of one shape."""

    shape: Literal["head", "torso", "arm", "leg", "wing"]
    amount: Positive

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        person = situation.person
        for part in whole_parts(table.campaign, person):
            if SHAPE[part] == self.shape:
                _hurt(table, person, person, part, self.amount, "grenade.lingering")


def _lingering(campaign: Game, area: Area) -> str | None:
    grenade = ITEMS.get(campaign, area.grenade).grenade
    return grenade.lingers if grenade else None


def _release(table: GameTable, feature: str, ids: list[str]) -> None:
    """End an area's hold on those whom no other of its kind covers."""
    campaign = table.campaign
    areas = [area for person in campaign.characters.peek() for area in person.guns.areas]
    for id in ids:
        if not any(id in area.inside and _lingering(campaign, area) == feature for area in areas):
            relieve(table, campaign.characters[id], AREAS.kind, feature, "grenade.lingering")


def _end(table: GameTable, thrower: Person, area: Area, runs_on: bool = False) -> None:
    """With no turns of the thrower's left to count, an area that `runs_on` is timed for each one inside."""
    seconds = area.turns * SECONDS_A_TURN
    table.emit(AreaAged(thrower.id, area.id, over=True, rule="grenade.lingering"))
    if feature := _lingering(table.campaign, area):
        _release(table, feature, area.inside)
        for id in area.inside if runs_on else ():
            afflict(table, table.campaign.characters[id], AREAS.kind, feature, "grenade.lingering", seconds)


def age_areas(table: GameTable, person: Person) -> None:
    for area in list(person.guns.areas):
        if area.turns > 1:
            table.emit(AreaAged(person.id, area.id, rule="grenade.lingering"))
        elif area.settled:
            _end(table, person, area)


def abandon_areas(table: GameTable, person: Person) -> None:
    for area in [area for area in person.guns.areas if area.settled]:
        _end(table, person, area, runs_on=True)


def forget_areas(table: GameTable, person: Person) -> None:
    while person.guns.areas:
        _end(table, person, person.guns.areas[0])


class Caught(Struct, frozen=True, omit_defaults=True):
    character: CharacterId
    metres_in: Annotated[int, Meta(ge=0, le=10_000, description="From the edge of the area.")] = 0
    cover: Cover = "none"


class SettleGrenade(CharacterCommand, tag="settle-grenade"):
    """Say who is in the area of a grenade that `character` threw. Repeat it as people enter or leave one."""

    caught: Annotated[tuple[Caught, ...], Meta(max_length=200)] = ()
    id: (
        Annotated[
            Id, among("thrown"), Meta(description="By default the oldest unsettled grenade, or the last.")
        ]
        | None
    ) = None

    purposes = {"save": 20, "part": 6, "damage": None, "armour": None, "injury": 6}
    subject = ("character", "id")

    @classmethod
    def present(cls, look: Look[Game]) -> Present:
        area = cls._area(look.campaign.characters[look.character], look.subject.get("id"))
        return Present({"caught": [Caught(id) for id in area.inside]} if area.settled else {}, whole=True)

    def play(self, table: GameTable, thrower: Person) -> None:
        campaign = table.campaign
        area = self._area(thrower, self.id)
        if (grenade := ITEMS.get(campaign, area.grenade).grenade) is None:
            raise Refusal(f"The {spoken(area.grenade)} is no longer a grenade.", "grenade.inputs")
        self._validate(table, grenade)
        exposed = [each for each in self.caught if each.cover != "full"]
        first, before = not area.settled, area.inside
        table.emit(
            AreaSettled(thrower.id, area.id, tuple(e.character for e in exposed), rule="grenade.inputs")
        )
        for each in exposed:
            if first:
                _explode(table, thrower, campaign.characters[each.character], grenade, each.metres_in)
            if grenade.lingers:
                afflict(
                    table, campaign.characters[each.character], AREAS.kind, grenade.lingers, "grenade.area"
                )
        if grenade.lingers:
            _release(table, grenade.lingers, before)
        lasts = grenade.lingers and thrower.alive and fighting(campaign, thrower)
        if not lasts and area in thrower.guns.areas:
            _end(table, thrower, area, runs_on=True)

    @staticmethod
    def _area(thrower: Person, wanted: str | None) -> Area:
        areas = {area.id: area for area in thrower.guns.areas}
        if not areas:
            raise Refusal(f"{thrower.name} has thrown no grenade that is still to settle.", "grenade.inputs")
        if wanted and wanted not in areas:
            raise Refusal(unknown("grenade", wanted, areas))
        unresolved = (id for id, area in areas.items() if not area.settled)
        return areas[wanted or next(unresolved, thrower.guns.areas[-1].id)]

    def _validate(self, table: GameTable, grenade: Grenade) -> None:
        characters = table.campaign.characters
        if len({each.character for each in self.caught}) < len(self.caught):
            raise Refusal("`caught` names someone twice.", "grenade.inputs")
        for each in self.caught:
            if each.character not in characters:
                raise Refusal(unknown("character", each.character, characters))
            table.conceal_command(table.campaign.hidden.get(each.character))
            require_present(table, characters[each.character])
            if each.metres_in > grenade.deepest:
                raise Refusal(
                    f"No square is more than {grenade.deepest} m in from the edge.", "grenade.area"
                ).at("caught")
        table.expect("damage", grenade.damage)
