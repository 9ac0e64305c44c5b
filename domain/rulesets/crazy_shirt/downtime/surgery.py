"""`hospital.surgery`."""

from typing import Annotated

from domain.campaign import MoneyChanged, require_money, require_present
from domain.core import CharacterEvent, Event, Id, Moot, OwnCommand, Refusal, Weight, among, spoken, unknown
from ..health import INJURIES, alter, bleeding, stanch
from ..hooks.health import Destroy
from ..state import Game, GameTable, Part, Person
from .diseases import DiseaseCured

SURGERY_CENTS = 200_000
_RULE = "hospital.surgery"


class InjuryCured(CharacterEvent, tag="injury-cured"):
    """Surgery removed one permanent injury."""

    injury: str
    part: str | None = None

    weight = Weight.OUTCOME
    says = "Surgery rids {character} of {injury:spoken}{part: ({part:spoken})|}"

    def apply(self, campaign: Game) -> None:
        injuries = campaign.characters[self.character].changed().body.injuries
        if found := [i for i in injuries if (i.id, i.part) == (self.injury, self.part)]:
            injuries.remove(found[0])


def _operate(table: GameTable, person: Person, cure: Event) -> None:
    require_money(table, person, SURGERY_CENTS, _RULE)
    table.conceal_command(person.numbers_seen_by)
    table.emit(MoneyChanged(person.id, -SURGERY_CENTS, "surgery", rule=_RULE))
    alter(table, person, cure)


class CureDisease(OwnCommand, tag="cure-disease"):
    """Pay a private hospital to cure one disease."""

    disease: Annotated[Id, among("sheet:disease", tried=True)]

    def play(self, table: GameTable, person: Person) -> None:
        require_present(table, person)
        if self.disease not in person.diseases:
            raise Moot(unknown(f"disease of {person.name}'s called", self.disease, person.diseases))
        _operate(table, person, DiseaseCured(person.id, self.disease, rule=_RULE))


class CureInjury(OwnCommand, tag="cure-injury"):
    """Pay a private hospital to remove one permanent injury. `part` says which, of several alike."""

    injury: Annotated[Id, among("sheet:injury", tried=True, rest=["part"])]
    part: Annotated[Part, among("injured-part")] | None = None

    def play(self, table: GameTable, person: Person) -> None:
        require_present(table, person)
        injuries = [injury for injury in person.body.injuries if self.part in (None, injury.part)]
        parts = list(dict.fromkeys(injury.part for injury in injuries if injury.id == self.injury))
        if not parts:
            where = f" to the {spoken(self.part)}" if self.part else ""
            held = [injury.id for injury in injuries]
            raise Moot(unknown(f"injury of {person.name}'s{where} called", self.injury, held), _RULE)
        if len(parts) > 1:
            raise Refusal(f"Say which `part`: {', '.join(map(str, parts))}.", _RULE)
        if any(isinstance(effect, Destroy) for effect in INJURIES.get(table.campaign, self.injury).effects):
            raise Refusal(
                "Surgery does not regrow a destroyed limb. The ritual of regeneration does.", _RULE
            ).at("injury")
        bled = bleeding(table.campaign, person)
        _operate(table, person, InjuryCured(person.id, self.injury, parts[0], rule=_RULE))
        for part in bleeding(table.campaign, person):
            if part not in bled:
                stanch(table, person, part, _RULE)
