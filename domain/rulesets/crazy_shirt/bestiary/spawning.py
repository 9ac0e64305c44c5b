"""Making creatures from their stat blocks."""

from collections.abc import Callable, Sequence
from itertools import count as numbers_from
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from domain.campaign import MOST_CHARACTERS, Shown, enrol
from domain.campaign.characters.numbering import (
    First,
    creature_name,
    first_number,
    next_number,
    numbered_names,
)
from domain.core import (
    GM_ONLY,
    Command,
    Id,
    Names,
    Purposes,
    Refusal,
    Sender,
    SheetEvent,
    Weight,
    among,
    unknown,
)
from domain.core.fields import Spellings
from domain.core.spellings import keeps_spellings
from domain.fights import MOST_COMBATANTS, NewcomersDice, fight_to_join, join
from ..characters.body import embody
from ..characters.children import MarkedAsChild, is_child
from ..engine import has
from ..engine.rolls import roll_among
from ..growth import grant_ability
from ..state import Creature, Game, GameTable, Person
from ..terms import SHAPE, USUAL_PARTS
from .blocks import CREATURES, SPECIALS, Limbs, StatBlock
from .outfit import outfit

HOSTILE = "hostile"
SPAWN_DICE: Purposes = {"hp": None, "mutation": None, "initiative": 20, "tie-break": 10_000}
_RULE = "npc.defaults"


class Spawned(SheetEvent, tag="spawned"):
    """A character took the numbers of a stat block. A part stands for its maximum hp."""

    creature: str
    side: str
    numbers: dict[str, int]
    pooled: bool = False
    attacks: tuple[str, ...] = ()
    specials: tuple[str, ...] = ()

    weight = Weight.ROUTINE

    def apply(self, campaign: Game) -> None:
        person = campaign.characters[self.character].changed()
        person.creature = Creature(self.creature, self.side, self.specials, self.attacks)
        person.build.base.update(sorted(self.numbers.items()))
        person.body.pooled = self.pooled

    def text(self, name: Names) -> str:
        more = f", with {' and '.join(map(name.of, self.specials))}" if self.specials else ""
        return f"{name(self.character)} has the stat block of the {name.of(self.creature)}{more}"


def free_id(table: GameTable, kind: str, numbered: bool = False) -> str:
    stem, taken = table.new_id(kind[:40].rstrip("-")), table.campaign.characters
    if not numbered and stem not in taken:
        return stem
    return next(id for n in numbers_from(1 if numbered else 2) if (id := f"{stem}-{n}") not in taken)


def has_room(campaign: Game, more: int) -> bool:
    return len(campaign.characters) + more <= MOST_CHARACTERS


def _parts(table: GameTable, person: Person, block: StatBlock) -> dict[str, int]:
    if isinstance(block.hp, Limbs):
        wings = ("left-wing", "right-wing") if block.hp.wing else ()  # `npc.dragon`
        return {part: getattr(block.hp, SHAPE[part]) for part in (*USUAL_PARTS, *wings)}
    if isinstance(block.hp, str):
        return dict.fromkeys(USUAL_PARTS, table.roll("hp", person.id, block.hp, rule="npc.pool").total)
    return dict.fromkeys(USUAL_PARTS, block.hp)


def create(
    table: GameTable,
    creature_id: str,
    side: str,
    *,
    id: str | None = None,
    name: str | None = None,
    mutation: str | None = None,
    specials: Sequence[str] = (),
    scar: Callable[[Person], None] | None = None,
) -> Person:
    """One creature. `scar` changes its body before it takes up its gear."""
    campaign, block = table.campaign, CREATURES.get(table.campaign, creature_id)
    id = id or free_id(table, creature_id)
    person: Person = enrol(table, id, name or next_names(table, creature_id)[0], npc=True)
    parts, pooled = _parts(table, person, block), not isinstance(block.hp, Limbs)
    if block.mutations and not mutation:
        mutation = roll_among(table, "mutation", id, block.mutations, _RULE)
    own = (mutation, *specials) if mutation else tuple(specials)
    table.emit(Spawned(id, creature_id, side, block.numbers | parts, pooled, block.attacks, own, rule=_RULE))
    entries = [SPECIALS.get(campaign, special) for special in (*block.specials, *own)]
    bars = tuple(bar for bar in block.bars if not any(bar in entry.lacks for entry in entries))
    embody(
        table, person, ("torso",) if has(campaign, person, "shapeless") else tuple(parts), bars, "npc.bars"
    )
    # A child in the book stays a child, even if the GM redefines the block.
    if block.child or CREATURES.book.get(creature_id, block).child or is_child(campaign, person):
        table.emit(MarkedAsChild(id, rule="npc.child"))
    for known in (*block.spells, *(ability for entry in entries for ability in entry.abilities)):
        grant_ability(table, person, known)
    if scar:
        scar(person)
    outfit(table, person, (*block.gear, *(item for entry in entries for item in entry.carries)))
    return person


def next_names(table: GameTable, creature_id: str, count: int = 1) -> list[str]:
    name = creature_name(table.campaign, creature_id)
    return numbered_names(name, count, next_number(table.campaign, name, table.audience is not None))


def spawn(
    table: GameTable,
    creature_id: str,
    count: int = 1,
    *,
    side: str = HOSTILE,
    id: str | None = None,
    names: Sequence[str] = (),
    mutation: str | None = None,
) -> list[Person]:
    """One creature, or a numbered group."""
    campaign = table.campaign
    CREATURES.get(campaign, creature_id)
    if not has_room(campaign, count):
        raise Refusal(f"A campaign holds at most {MOST_CHARACTERS:,} characters.")
    ends = [""] if count == 1 else [f"-{n}" for n in range(1, count + 1)]
    if id and any(id + end in campaign.characters for end in ends):
        raise Refusal("That id is taken. Choose another, or leave `id` out.")
    group = []
    for end, name in zip(ends, names or next_names(table, creature_id, count), strict=True):
        own_id = id + end if id else free_id(table, creature_id, count > 1)
        group.append(create(table, creature_id, side, id=own_id, name=name, mutation=mutation))
    return group


@keeps_spellings
class Spawn(Command, tag="spawn"):
    """Make one creature, or a numbered group. Players do not see their numbers."""

    creature: Annotated[Id, among("creature")]
    count: Annotated[int, Meta(ge=1, le=MOST_COMBATANTS)] = 1
    id: Id | None = None
    name: Annotated[str, Meta(min_length=1, max_length=190)] | None = None
    side: Annotated[
        Id, among("side", open=True), Meta(description="The players' is `party`. Other sides are enemies.")
    ] = HOSTILE
    mutation: Annotated[Id, among("mutation"), Meta(description="In place of the roll.")] | None = None
    fight: Annotated[Id, among("fight"), Meta(description="An open fight, which they join.")] | None = None
    shown: Annotated[bool, Meta(description="Players see their numbers from now on.")] = False
    first: First | None = None
    dice_each: NewcomersDice = ()
    spellings: Spellings = {}

    purposes = SPAWN_DICE
    nests = False

    def completed(self, campaign: Game, sender: Sender, stem: str) -> Self:
        return replace(self, first=self.first or first_number(campaign, self))

    def decide(self, table: GameTable) -> None:
        campaign = table.campaign
        block = CREATURES.get(campaign, self.creature)
        if self.mutation and self.mutation not in block.mutations:
            raise Refusal(unknown("mutation of this creature called", self.mutation, block.mutations))
        if self.id and self.count > 1 and len(self.id) > 76:
            raise Refusal("The `id` of a group has at most 76 characters, to leave room for a number.")
        fight = fight_to_join(table, self.fight)
        if fight and len(fight.order) + self.count > MOST_COMBATANTS:
            raise Refusal(f"A fight holds at most {MOST_COMBATANTS} combatants.")
        name = self.name or creature_name(campaign, self.creature)
        table.conceal_command(GM_ONLY)
        with table.secretly(fight.seen_by if fight else None):
            group = spawn(
                table,
                self.creature,
                self.count,
                side=self.side,
                id=self.id,
                names=numbered_names(name, self.count, self.first),
                mutation=self.mutation,
            )
            for person in group if self.shown else ():
                table.emit(Shown(person.id, True))
            if fight:
                join(table, fight, [person.id for person in group], self.dice_each)
