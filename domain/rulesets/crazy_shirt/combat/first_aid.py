"""Keeping someone alive, and recovering: pressure, treatment, grounding and rest."""

from typing import Annotated

from msgspec import Meta

from domain.campaign import require_present
from domain.core import CharacterEvent, CharacterId, Moot, Override, Refusal, Weight, among, spoken
from ..engine import chapter_steps, doing, fire
from ..engine.inputs import Company, require_adjacent
from ..health import EFFORT, bleeding, free_hands, gain
from ..health.death import Treated, owes_death_saves, tend
from ..state import GameTable, Hold, Metres, Part, Person
from .actions import Action
from .holds import take_hold


class Rested(CharacterEvent, tag="rested"):
    """A character spent actions resting."""

    weight = Weight.ROUTINE
    says = "{character} rests"


class ApplyPressure(Action, tag="apply-pressure"):
    """Halve the bleeding of one's own or the `target`'s `part`: by default the worst. One action."""

    target: CharacterId | None = None
    part: Annotated[Part, among("bleeding-part")] | None = None
    distance: Metres = 0

    def play(self, table: GameTable, person: Person) -> None:
        campaign, rule = table.campaign, "bleed.pressure"
        patient = campaign.characters[self.target or self.character]
        require_present(table, patient)
        require_adjacent(table, self.distance, rule)
        rates = bleeding(campaign, patient)
        worst = max(rates, key=rates.__getitem__, default=None)
        part = self.part or worst
        if part not in rates:
            where = f" from the {spoken(part)}" if part else ""
            raise Moot(f"{patient.name} is not bleeding{where}.", rule)
        if len(free_hands(campaign, person)) < 2:
            raise Refusal(f"{person.name} needs two empty, usable hands.", rule)
        if self.take(table, 1, "apply-pressure"):
            take_hold(table, Hold("pressure", person.id, patient.id, part=part))


class Treat(Action, tag="treat"):
    """Give a dying ally advantage on the death saves of their next turn. One action."""

    target: CharacterId
    distance: Metres = 0

    def decide(self, table: GameTable) -> None:
        patient, rule = table.campaign.characters[self.target], "death.treat"
        require_adjacent(table, self.distance, rule)
        if self.target == self.character:
            raise Refusal("Only an ally can treat someone.", rule).at("target")
        if not (patient.alive and owes_death_saves(patient)):
            raise Moot(f"{patient.name} is making no death saves.", rule)
        if self.character in patient.dying.treated_by:
            raise Moot(f"An ally counts once, and this one is treating {patient.name} already.", rule)
        if self.take(table, 1, "treat"):
            table.emit(Treated(patient.id, self.character, rule=rule))


class Ground(Action, tag="ground"):
    """Regain 1d20 lucidity, out of every attacker's reach. One action."""

    engaged_with: Company = ()

    purposes = Action.purposes | {"lucidity": 20}

    def play(self, table: GameTable, person: Person) -> None:
        rule = "lucidity.ground"
        if "lucidity" not in person.bars:
            raise Moot(f"{person.name} has no lucidity to regain.", rule)
        if self.engaged_with:
            table.forbid(f"{person.name} cannot ground themselves within an attacker's reach.", rule)
        if self.take(table, 1, "ground"):
            gain(table, person, "lucidity", table.roll("lucidity", person.id, "1d20", rule=rule).total, rule)


class Rest(Action, tag="rest"):
    """Spend `actions` resting. Each restores 5 stamina, and mana."""

    actions: Annotated[int, Meta(ge=1, le=10)] = 1
    trade: Annotated[bool, Meta(description="Each action, give 5 lucidity for 10 more mana.")] = False

    def play(self, table: GameTable, person: Person) -> None:
        if not self.take(table, self.actions, "rest"):
            return
        table.emit(Rested(person.id, rule="stamina.rest"))
        for _ in range(self.actions):
            gain(table, person, "stamina", EFFORT, "stamina.rest")
            chapter_steps("rests")(table, person)
            fire(table, "rests", doing(table.campaign, person, "rest"))


class Stabilise(Override, tag="stabilise"):
    """Settle a casualty: all bleeding stops, death saves end, and one with no blood gets 1."""

    def play(self, table: GameTable, person: Person) -> None:
        rule = "combat.end"
        if not person.alive:
            raise Refusal(f"{person.name} is dead.", rule)
        tend(table, person)
