"""A veteran enters as they stand."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal, Self

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from domain.campaign import MoneyChanged
from domain.core import Command, Count, Fault, Id, Reader, Refusal, among, spoken
from domain.kit import carry_things
from ..characters.body import Embodied, SizeChanged, measure
from ..characters.limbs import remove_limb
from ..characters.outline import Built, Outline, refuse_all
from ..characters.picks import conflicts
from ..characters.story import tell_story
from ..downtime.routine import SetRoutine
from ..engine import Positive, Situation, Small, base_of, max_bar, max_hp, stack
from ..equipment import put_away
from ..gear.equip import Equip
from ..gear.genes import splice
from ..gear.implants import fit
from ..health import CONDITIONS, Died, Shifted, afflict, stanch, usable
from ..state import GameTable, Person, Routine
from ..terms import BARS, SECONDS_A_TURN, STATS, VITALS, Bar, Part, Stat
from . import carried_over, old_guns, past, under_way

_FEW = Meta(max_length=100)


class MoveIn(Outline, tag="move-in"):
    """Enter a veteran as they stand, with no point buy, charges or rolls, and none of a beginner's grants.

    `stats` are bought scores. `scores` and `maximums` are what the old sheet shows after every effect.
    """

    stats: dict[Stat, Annotated[int, Meta(ge=1, le=1_000)]] = {}
    scores: dict[Literal[Stat, "ev"], Small] = {}
    maximums: dict[Literal[Part, Bar], Positive] = {}
    height_cm: Positive | None = None
    weight_kg: Positive | None = None
    growth: past.OldGrowth = past.OldGrowth()

    hp: dict[Part, Small] = {}
    bars: dict[Bar, Annotated[int, Meta(ge=0, le=10_000)]] = {}
    lost_limbs: Annotated[tuple[Part, ...], _FEW, among("any-limb")] = ()
    injuries: Annotated[tuple[past.OldInjury, ...], _FEW] = ()
    broken_limbs: Annotated[tuple[past.OldBreak, ...], _FEW] = ()
    dead: Annotated[bool, Meta(description="A body, such as a ritual needs.")] = False
    highs: Annotated[tuple[carried_over.OldHigh, ...], _FEW] = ()
    conditions: Annotated[tuple[past.OldCondition, ...], _FEW] = ()

    money_cents: Annotated[int, Meta(ge=0, le=10**12)] = 0
    inventory: Annotated[dict[Annotated[Id, among("goods")], Count], Meta(max_length=500)] = {}
    equipped: Annotated[
        tuple[Annotated[Id, among("item")], ...], Meta(max_length=100, description="Held or worn.")
    ] = ()
    guns: Annotated[tuple[old_guns.OldGun, ...], _FEW] = ()
    magazines: Annotated[tuple[old_guns.OldLoad, ...], _FEW] = ()
    implants: Annotated[tuple[past.OldImplant, ...], _FEW] = ()
    genes: Annotated[tuple[Annotated[Id, among("gene")], ...], _FEW] = ()

    routine: Routine = Routine()
    rent_days: Annotated[int, Meta(ge=0, le=3_660, description="Days of rent paid for.")] = 0
    addictions: Annotated[tuple[carried_over.OldAddiction, ...], _FEW] = ()
    curses: Annotated[tuple[carried_over.OldCurse, ...], _FEW] = ()
    casting: under_way.OldCasting | None = None
    ritual: under_way.OldRitual | None = None
    diseases: Annotated[tuple[carried_over.OldDisease, ...], _FEW] = ()
    fast: carried_over.OldFast | None = None
    thirst: carried_over.OldThirst | None = None

    who = "gm"
    overrides = True

    def apart_from_others(self, id: str) -> tuple[Self, Sequence[Command]]:
        later: list[Command] = []
        if self.routine.ward:
            later.append(Reader({}).read({"character": id, "ward": self.routine.ward}, SetRoutine, "routine"))
        if self.casting or self.ritual:
            later.append(under_way.CarryOver(id, self.casting, self.ritual, force=self.force))
        return replace(self, casting=None, ritual=None, routine=replace(self.routine, ward=None)), later

    def build(self, table: GameTable, character: Person) -> None:
        table.conceal_command(())
        faults: list[Fault] = []
        picks = self.read_picks(table.campaign, faults)
        refuse_all(table, faults + self._repeats(), conflicts(table.campaign, picks))
        bought: dict[str, int] = {stat: self.stats[stat] for stat in STATS if stat in self.stats}
        table.emit(Built(character.id, bought, tuple(picks)))
        self.take_shape(table, character, approved=True)
        height, weight = measure(table, character, rolled=False)
        table.emit(SizeChanged(character.id, self.height_cm or height, self.weight_kg or weight))
        self._scar(table, character)
        self.growth.carry(table, character)
        self._outfit(table, character)
        self._set_routine(table, character)
        # Before the timers, whose lengths follow from STR, and again after all that lowers a score.
        self._score(table, character)
        self._carry_timers(table, character)
        self._wound(table, character)
        for broken in dict.fromkeys(self.broken_limbs):
            broken.carry(table, character)
        self._swap_hands(table, character)
        self._score(table, character)
        tell_story(table, character, self.ties, self.motive)
        if self.dead:
            table.emit(Died(character.id, "before-moving-in"))
        if self.casting or self.ritual:
            under_way.CarryOver(character.id, self.casting, self.ritual).decide(table)

    def _carry_timers(self, table: GameTable, person: Person) -> None:
        """`scores` already includes each timer's penalty, so the scores are restored after each."""
        for curse in self.curses:
            curse.carry(table, person)
        for disease in self.diseases:
            disease.carry(table, person)
        self._score(table, person)
        if self.fast:
            self.fast.carry(table, person, already_weakened="str" in self.scores)
            self._score(table, person)
        if self.thirst:
            self.thirst.carry(table, person)
            self._score(table, person)
        for addiction in self.addictions:
            addiction.carry(table, person)
        for high in self.highs:
            high.carry(table, person)

    def _score(self, table: GameTable, person: Person) -> None:
        for number, score in sorted(self.scores.items()):
            # Use the raw total, since the EV on the sheet stops at 0.
            total = stack(Situation(table.campaign, person), number, base_of(person, number)).total
            _shift(table, person, number, score - total)

    def _repeats(self) -> list[Fault]:
        lists = {
            "addictions": [each.drug for each in self.addictions],
            "highs": [each.drug for each in self.highs],
            "curses": [each.curse for each in self.curses],
            "diseases": [each.disease for each in self.diseases],
        }
        return [
            Fault(f"`{field}` names one twice.") for field, ids in lists.items() if len(set(ids)) < len(ids)
        ]

    def _scar(self, table: GameTable, person: Person) -> None:
        for injury in self.injuries:
            injury.carry(table, person)
        for limb in dict.fromkeys(self.lost_limbs):
            past.require_own_part(person, limb)
            if limb in VITALS:
                raise Refusal(f"Nobody lives without a {limb}. `lost_limbs` takes only limbs.")
            remove_limb(table, person, limb)
        for gene in self.genes:
            splice(table, person, gene)
        for implant in self.implants:
            fit(table, person, implant.implant, implant.part)

    def _outfit(self, table: GameTable, person: Person) -> None:
        if self.money_cents:
            table.emit(MoneyChanged(person.id, self.money_cents, "moved-in"))
        owned = Counter(self.inventory) | Counter(self.equipped) | old_guns.owned(self.guns, self.magazines)
        carry_things(table, person, owned)
        old_guns.load_all(table, person, self.guns, self.magazines)
        self._equip(table, person)

    def _equip(self, table: GameTable, person: Person) -> None:
        for item, count in Counter(self.equipped).items():
            for _ in range(count - person.inventory.in_use(item)):
                Equip(character=person.id, item=item).decide(table)
        for item in self.equipped:
            if person.inventory.in_use(item) < self.equipped.count(item):
                raise Refusal(
                    f"{person.name} has no hand or slot left for the {spoken(item)}.", "gear.states"
                )

    def _swap_hands(self, table: GameTable, person: Person) -> None:
        """What a wounded arm cannot hold goes to the other hand."""
        arms = set(usable(table.campaign, person, "arm"))
        if lost := [grip.item for grip in person.inventory.held if not arms.issuperset(grip.hands)]:
            for item in lost:
                put_away(table, person, item)
            self._equip(table, person)

    def _set_routine(self, table: GameTable, person: Person) -> None:
        # Read as `set-routine` would be, so that the same spellings and bounds hold.
        usual, given = msgspec.json.decode(msgspec.json.encode((Routine(), self.routine)))
        orders = {field: order for field, order in given.items() if order != usual[field]}
        command = Reader({}).read({"character": person.id, **orders}, SetRoutine, "routine")
        # Clean days imply abstaining, and rent days imply renting. Otherwise midnight would drop them.
        if clean := [addiction.drug for addiction in self.addictions if addiction.clean_days]:
            command.abstain = tuple(dict.fromkeys((*(command.abstain or ()), *clean)))
        if self.rent_days and command.housing is None:
            command.housing = "rented"
        if isinstance(command.ward, str):
            under_way.require_arrived(table.campaign, command.ward)
        command.decide(table)
        carried_over.carry_count(table, person, "rent", "rent", self.rent_days, 0, "rent.weekly")

    def _wound(self, table: GameTable, person: Person) -> None:
        """Old wounds are dressed, and call for no injury roll. Whatever is not given is at its maximum."""
        campaign = table.campaign
        for condition in self.conditions:
            CONDITIONS.get(campaign, condition.condition)
            seconds = condition.turns and condition.turns * SECONDS_A_TURN
            afflict(table, person, "condition", condition.condition, None, seconds)
        for name in sorted({*self.hp, *self.bars, *self.maximums}):
            if name not in BARS:
                past.require_own_part(person, name)
            elif name not in person.bars:
                raise Refusal(f"{person.name} has no {name} bar.")
        for name, most in sorted(self.maximums.items()):
            now = (max_bar if name in BARS else max_hp)(campaign, person, name)
            _shift(table, person, f"max-{name}" if name in BARS else name, most - now)
        given: dict[str, int] = dict((*self.hp.items(), *self.bars.items()))
        parts = []
        for part, state in person.body.parts.items():
            most = max_hp(campaign, person, part)
            least = 1 if part in VITALS else 1 - most
            if state.destroyed and given.get(part, 0) > 0:
                raise Refusal(f"{person.name} has lost the {spoken(part)}. Leave it out of `hp`.")
            if not state.destroyed:
                if not least <= (hp := given.get(part, most)) <= most:
                    raise Refusal(f"`hp.{part}` must be from {least} to {most}, not {hp}.")
                parts.append((part, hp))
        bars = tuple((bar, given.get(bar, max_bar(campaign, person, bar))) for bar in person.bars)
        for bar, now in bars:
            # A dose may lift a bar above its maximum (`drug.dose`).
            if now > (most := max_bar(campaign, person, bar)) and not (self.highs and bar != "blood"):
                raise Refusal(f"`bars.{bar}` must be at most {most}, not {now}.")
        table.emit(Embodied(person.id, tuple(parts), bars))
        for part in person.body.parts:
            stanch(table, person, part, "bleed.bandage")


def _shift(table: GameTable, person: Person, number: str, amount: int) -> None:
    if amount:
        table.emit(Shifted(person.id, number, amount, "moved-in"))
