"""What a resurrection needs, and what it gives."""

from domain.core import CharacterEvent, Moot, Refusal, Revived
from ..bestiary.predicates import is_mortal
from ..engine import max_bar, max_hp
from ..health import VANISHED, gain, mend, relieve, room_to_heal
from ..state import Game, GameTable, Hunger, Person
from ..state.dying import Dying
from ..state.thirst import Thirst


class Renewed(CharacterEvent, tag="renewed"):
    """A character is rid of permanent injuries, death saves, and the counts of hunger and thirst."""

    says = "{character} leaves old wounds, hunger and thirst behind"

    def apply(self, campaign: Game) -> None:
        person = campaign.characters[self.character].changed()
        person.body.injuries, person.dying, person.hunger, person.thirst = [], Dying(), Hunger(), Thirst()
        person.daily.marks = []


def require_body(table: GameTable, target: Person) -> None:
    if target.alive:
        raise Moot(f"{target.name} is not dead.", "ritual.result").at("target")
    if target.dying.cause == VANISHED:
        raise Refusal(f"{target.name} vanished, and left no body.", "npc.vanishing")
    if target.rituals.body_spoilt:
        table.forbid(
            f"{target.name}'s body has been spent on a ritual, and can serve no other.", "ritual.cost"
        )


def require_mortal(table: GameTable, mortal: Person) -> None:
    if not is_mortal(table.campaign, mortal):
        table.forbid(f"{mortal.name} is not mortal.", "race.mortal")


def require_unharmed(table: GameTable, mortal: Person) -> None:
    campaign = table.campaign
    hurt = any(state.hp < max_hp(campaign, mortal, part) for part, state in mortal.body.parts.items())
    if hurt or ("blood" in mortal.bars and mortal.bars["blood"] < max_bar(campaign, mortal, "blood")):
        table.forbid(f"{mortal.name} is not unharmed.", "ritual.result")


def renew(table: GameTable, person: Person) -> None:
    table.emit(Renewed(person.id, rule="ritual.result"))
    # Twice, as the end of a drug can start its crash.
    for _ in range(2):
        for effect in list(person.effects):
            relieve(table, person, effect.kind, effect.id, "ritual.result")


def resurrect(table: GameTable, person: Person) -> None:
    rule = "ritual.result"
    table.emit(Revived(person.id, rule=rule))
    renew(table, person)
    for part in person.body.parts:
        mend(table, person, part, room_to_heal(table.campaign, person, part), rule)
    for bar in person.bars:
        gain(table, person, bar, max_bar(table.campaign, person, bar), rule)
