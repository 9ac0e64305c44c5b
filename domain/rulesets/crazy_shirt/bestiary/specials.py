"""Using a special ability, flying, and sparing a creature."""

from typing import Annotated

from msgspec import Meta

from domain.core import CharacterEvent, Fight, Id, Override, Prose, Revived, Weight, among, spoken
from domain.refusal import Moot, Refusal, unknown
from ..combat import ATTACK_DICE, Action, act
from ..combat.moves import Moved, Moving, arrive
from ..engine import Active, Offers, Situation, base_of, doing, fire_own, has, profile, stack
from ..health import afflict
from ..health.commands import require_part
from ..state import Game, GameTable, Metres, Part, Person, fighting
from .blocks import Special
from .hooks import FoldSpace, Regrow

_RULE = "npc.defaults"


class SpecialUsed(CharacterEvent, tag="special-used"):
    """A creature used a special ability. That `runs_out`, or is `spent` for the turn, where it says so."""

    special: str
    runs_out: bool = False
    spent: bool = False

    weight = Weight.NOTABLE
    says = "{character} uses {special:spoken}"

    def apply(self, campaign: Game) -> None:
        person = campaign.characters[self.character]
        if self.runs_out:
            person.creature.used[self.special] = person.creature.used.get(self.special, 0) + 1
        if self.spent:
            person.turn.marks.append(f"special/{self.special}")


def _usable(campaign: Game, person: Person) -> dict[str, Special]:
    features = ((active.id, active.feature) for active in profile(campaign, person).actives)
    return {id: entry for id, entry in features if isinstance(entry, Special) and entry.actions is not None}


class UseSpecial(Action, tag="use-special"):
    """Use a special ability or mutation that takes an action."""

    special: Annotated[Id, among("own-special", tried=True)]
    part: Annotated[Part, among("own-part"), Meta(description="To heal.")] | None = None
    where: Annotated[Prose, Meta(description="The spot to teleport to.")] | None = None

    purposes = ATTACK_DICE | {"healing": None}

    def play(self, table: GameTable, person: Person) -> None:
        campaign, id = table.campaign, self.special
        if (entry := (usable := _usable(campaign, person)).get(id)) is None:
            raise Refusal(unknown(f"special ability for {person.name} to use called", id, usable))
        for field, reader in (("part", Regrow), ("where", FoldSpace)):
            if getattr(self, field) and not any(isinstance(effect, reader) for effect in entry.effects):
                raise Refusal(f"'{id}' has no use for `{field}`. Leave it out.", _RULE)
        if self.part:
            require_part(table, person, self.part)
        if entry.once_a_turn and f"special/{id}" in person.turn.marks:
            table.forbid(f"{person.name} has used {spoken(id)} this turn already.", _RULE)
        if entry.uses and person.creature.used.get(id, 0) >= entry.uses:
            table.forbid(f"{person.name} has no use of {spoken(id)} left.", _RULE)
        if act(table, self.watched(table, doing(campaign, person, "special")), entry.actions or 0):
            spent = entry.once_a_turn and fighting(campaign, person)
            table.emit(SpecialUsed(person.id, id, bool(entry.uses), spent, rule=_RULE))
            situation = Situation(campaign, person, parts=(self.part,) if self.part else ())
            fire_own(table, "used", situation, Active("special", id, entry))


def fly_speed(campaign: Game, person: Person) -> int:
    """Only caps on movement apply to flight; wounded legs and terrain do not."""
    if not has(campaign, person, "flies"):
        return 0
    situation = Situation(campaign, person)
    speed = stack(situation, "fly-speed", base_of(person, "fly-speed"))
    speed.caps += stack(situation, "movement").caps
    return speed.resolve(0)


class Fly(Moving, tag="fly"):
    """Make a move through the air, at the fly speed and over any terrain. One action."""

    metres: Metres

    def decide(self, table: GameTable) -> None:
        situation = self.moving(table, "fly")
        person = situation.person
        if not has(table.campaign, person, "flies"):
            raise Refusal(f"{person.name} cannot fly.", "move.speed")
        cost = self.pay(table, situation)
        if self.metres > (most := fly_speed(table.campaign, person)):
            table.forbid(f"{person.name} can fly {most} m, not {self.metres}.", "move.speed")
        if self.gets_away(table, situation, cost):
            table.emit(Moved(person.id, "fly", self.metres, rule="move.speed"))
            arrive(table, situation)


class Spare(Override, tag="spare"):
    """Record a creature whose pool ran out as unconscious, not dead. It can wake once it is healed."""

    def play(self, table: GameTable, person: Person) -> None:
        if person.alive or not person.body.pooled or person.dying.cause != "wounds":
            raise Moot(f"{person.name} did not die of an empty pool.", "npc.zero")
        if person.rituals.body_spoilt:
            raise Refusal(f"{person.name}'s body has been put to another use.", "npc.zero")
        table.emit(Revived(person.id, rule="npc.zero"))
        afflict(table, person, "condition", "unconscious", "npc.zero")


def offers(campaign: Game, fight: Fight, person: Person) -> Offers:
    yield from (UseSpecial(person.id, id) for id in _usable(campaign, person))
    if metres := fly_speed(campaign, person):
        yield Fly(person.id, metres)
