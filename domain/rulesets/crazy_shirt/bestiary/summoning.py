"""The one way in which a rule calls up a creature."""

from domain.core import CharacterEvent, CharacterId, spoken
from domain.fights import MOST_COMBATANTS, join
from ..state import PARTY, Game, GameTable, Person
from .blocks import CREATURES
from .spawning import HOSTILE, create, has_room


class Imagined(CharacterEvent, tag="imagined"):
    """A character exists only in the mind of a catatonic `caster`."""

    caster: CharacterId

    says = "{character} exists only in {caster}'s mind"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].changed().creature.mind_of = self.caster


def against(person: Person) -> str:
    return PARTY if person.creature.side == HOSTILE else HOSTILE


def bring_in(table: GameTable, newcomer: Person, near: Person, rule: str | None) -> bool:
    """Join the fight of `near`, and say whether that was done. Dice are rolled by now, so nothing refuses."""
    campaign = table.campaign
    if near.creature.mind_of:
        table.emit(Imagined(newcomer.id, near.creature.mind_of, rule=rule))
    if (fight := campaign.fight_of(near.id)) is None:
        advice = "Use `start-fight` if it comes to blows"
    elif len(fight.order) >= MOST_COMBATANTS:
        advice = "The fight is full, so use `join-fight` when it can join"
    else:
        join(table, fight, [newcomer.id])
        return True
    table.remind(f"It appears beside {near.name}. {advice}", newcomer.id, rule=rule)
    return False


def summon(table: GameTable, creature_id: str, near: Person, rule: str | None) -> None:
    """Make a creature, against `near`, as a latecomer to their fight."""
    block = CREATURES.find(table.campaign, creature_id)
    if block is None or not has_room(table.campaign, 1):
        why = "the campaign is full" if block else "it has no stat block"
        table.remind(f"The {spoken(creature_id)} would appear, but {why}", near.id, rule=rule)
        return
    specials = [block.summoned_with[rule]] if rule in block.summoned_with else []
    bring_in(table, create(table, creature_id, against(near), specials=specials), near, rule)
