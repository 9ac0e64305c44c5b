"""`points.in-play`: traits gained and lost after creation."""

from typing import Annotated

from domain.core import Event, Fault, Id, Names, Override, Prose, SheetEvent, Weight, among
from domain.core.fields import Spellings
from domain.core.spellings import keeps_spellings
from domain.refusal import Refusal, unknown
from ..engine import Situation, fire_own
from ..health import alter
from ..state import Game, GameTable, Person, Pick
from . import moods
from .children import mark_if_child
from .outline import refuse_all
from .picks import Choice, actives_of, conflicts, read_pick
from .unveiling import Unveiled

_RULE = "points.in-play"


class TraitGained(SheetEvent, tag="trait-gained"):
    """A character gained a trait in play, with whatever was chosen for it."""

    trait: str
    choices: tuple[str, ...] = ()
    reason: Prose | None = None

    weight = Weight.NOTABLE

    def apply(self, campaign: Game) -> None:
        person = campaign.characters[self.character].changed()
        veiled = self.seen_by is not None and not person.npc
        person.build.picks += [
            Pick("trait", self.trait, choice, veiled) for choice in self.choices or (None,)
        ]

    def on_reveal(self) -> Event:
        return Unveiled(self.character, self.trait)

    def text(self, name: Names) -> str:
        chosen = f": {', '.join(map(name.of, self.choices))}" if self.choices else ""
        why = f" ({self.reason})" if self.reason else ""
        return f"{name(self.character)} gains the trait {name.of(self.trait)}{chosen}{why}"


class TraitLost(SheetEvent, tag="trait-lost"):
    """A character lost a trait."""

    trait: str
    reason: Prose | None = None

    weight = Weight.NOTABLE
    says = "{character} loses the trait {trait:spoken}{reason:aside}"

    def apply(self, campaign: Game) -> None:
        build = campaign.characters[self.character].changed().build
        build.picks = [pick for pick in build.picks if (pick.kind, pick.id) != ("trait", self.trait)]


@keeps_spellings
class AddTrait(Override, tag="add-trait"):
    """Give a trait in play. Its effects start at once, and no trait points move."""

    trait: Annotated[Id, among("trait", tried=True, rest=["choice"])]
    choice: Choice | None = None
    spellings: Spellings = {}

    purposes = moods.PURPOSES

    def play(self, table: GameTable, person: Person) -> None:
        campaign = table.campaign
        old = person.build.picks
        faults: list[Fault] = []
        new = read_pick(campaign, "trait", self.trait, self.choice, "choice", faults)
        if any((pick.kind, pick.id) == ("trait", self.trait) for pick in old):
            faults.append(Fault(f"{person.name} has the trait '{self.trait}' already.", "points.picks"))
        known = conflicts(campaign, old)
        refuse_all(table, faults, [fault for fault in conflicts(campaign, old + new) if fault not in known])
        table.conceal_command(person.numbers_seen_by)
        choices = tuple(pick.choice for pick in new if pick.choice)
        alter(table, person, TraitGained(person.id, self.trait, choices, self.reason, rule=_RULE))
        mark_if_child(table, person)
        for active in (active for pick in new for active in actives_of(campaign, pick)):
            fire_own(table, "gained", Situation(campaign, person), active)
            fire_own(table, "created", Situation(campaign, person), active)


class RemoveTrait(Override, tag="remove-trait"):
    """Take a trait away, as an unprovoked murder takes `kind`. No trait points move."""

    trait: Annotated[Id, among("sheet:trait", tried=True)]

    def play(self, table: GameTable, person: Person) -> None:
        campaign = table.campaign
        traits = [pick for pick in person.build.picks if pick.kind == "trait"]
        if not (lost := [pick for pick in traits if pick.id == self.trait]):
            ids = dict.fromkeys(pick.id for pick in traits)
            raise Refusal(unknown(f"trait of {person.name}'s called", self.trait, ids), _RULE)
        table.conceal_command(person.numbers_seen_by)
        mark_if_child(table, person)
        alter(table, person, TraitLost(person.id, self.trait, self.reason, rule=_RULE))
        for active in (active for pick in lost for active in actives_of(campaign, pick)):
            fire_own(table, "ended", Situation(campaign, person), active)
