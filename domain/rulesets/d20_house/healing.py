"""First aid, medpacks, surgery and rest."""

from typing import Annotated, ClassVar, Literal

from domain.campaign import require_present
from domain.campaign.story.notes import Noted
from domain.core import CharacterEvent, CharacterId, Command, Id, Levels, Prose, Weight, among, spoken
from domain.core.rolls import Modifier, Modifiers, Rolled
from domain.fights import with_advantage
from domain.kit import Bonus, SheetChange, Side, rules_of
from domain.refusal import Lacking, Moot, Refusal, Remedy
from .catalogues import ITEMS, Use
from .health import restore, stop_bleeding
from .injuries import InjuryTreated, find_wound
from .kit import KitChanged, items_for
from .state import Adventurer, Affliction, Game, GameTable
from .turns import spend_action

FIRST_AID_DC = 15
SURGERY_DC = 20
MEDPACK_CAP_PERCENT = 90


class Afflicted(SheetChange, tag="afflicted"):
    """A character has a poison or disease, which a medpack cures at this DC."""

    affliction: str
    kind: Literal["poison", "disease"]
    dc: int

    weight = Weight.NOTABLE
    says = "{character} has the {kind} “{affliction:spoken}” (DC {dc})"

    def change(self, character: Adventurer) -> None:
        character.afflictions[self.affliction] = Affliction(self.kind, self.dc)


class Cured(SheetChange, tag="cured"):
    """A poison or disease is gone."""

    affliction: str

    weight = Weight.NOTABLE
    says = "{character} is cured of “{affliction:spoken}”"

    def change(self, character: Adventurer) -> None:
        character.afflictions.pop(self.affliction, None)


class Tended(CharacterEvent, tag="tended"):
    """A character used a healing item on `target`."""

    target: CharacterId
    item: str
    success: bool

    weight = Weight.OUTCOME
    says = "{character} uses {item:spoken} on {target}: {success:it works|it fails}"


class Tending(Command, kw_only=True):
    healer: CharacterId
    target: CharacterId
    item: Annotated[Id, among("healing-kit")] | None = None
    modifiers: Modifiers = ()
    advantage: Levels = 0

    who = "owner"
    purposes = {"check": 20}
    use: ClassVar[Use]

    @property
    def rule(self) -> str:
        return f"heal.{self.use}"

    def patient(self, table: GameTable) -> Adventurer:
        patient = table.campaign.characters[self.target]
        if not patient.alive:
            raise Refusal(f"{patient.name} is dead, and death is final.", "heal.cap-details")
        require_present(table, patient)
        return patient

    def attempt(self, table: GameTable, dc: int | None) -> tuple[str, Rolled]:
        """Spend the action and the item, and roll."""
        healer = table.campaign.characters[self.healer]
        id = self._item_of(table.campaign, healer)
        item = ITEMS.get(table.campaign, id)
        if item.use != self.use:
            raise Refusal(f"The item '{id}' is not for {spoken(self.use)} use.", self.rule)
        if not healer.inventory.at_hand(id):
            table.refuse(
                Lacking(f"{healer.name} has no {spoken(id)}.", self.rule, Remedy(healer.id, "item", id))
            )
        spend_action(table, healer)
        if item.used_up and healer.inventory.at_hand(id):
            rules_of(table).part_with(table, healer, id, 1, None)
            table.emit(KitChanged(healer.id, id, -1, rule=self.rule))
        modifiers = [
            Modifier("heal", healer.number(table.campaign, "heal")),
            Modifier(id, item.bonus),
            *self.modifiers,
        ]
        return id, table.roll(
            "check", healer.id, with_advantage(20, self.advantage), modifiers, dc=dc, rule=self.rule
        )

    def _item_of(self, campaign: Game, healer: Adventurer) -> str:
        if self.item:
            return self.item
        held = items_for(campaign, healer, self.use)
        if len(held) > 1:
            raise Refusal(f"Name the `item`: {', '.join(held)}.", self.rule)
        return held[0] if held else next(id for id, item in ITEMS.book.items() if item.use == self.use)


class FirstAid(Tending, tag="first-aid"):
    """Try to stabilise a bleeding character with first aid tools."""

    use = "first-aid"

    def decide(self, table: GameTable) -> None:
        patient = self.patient(table)
        if not patient.bleeding:
            raise Moot(f"{patient.name} is not bleeding.", self.rule)
        item, roll = self.attempt(table, FIRST_AID_DC)
        table.emit(Tended(self.healer, patient.id, item, roll.success, rule="heal.first-aid-dc"))
        if roll.success:
            stop_bleeding(table, patient, self.rule)


class UseMedpack(Tending, tag="use-medpack"):
    """Use up a medpack to restore HP, and to cure poisons and diseases."""

    use = "medpack"

    def decide(self, table: GameTable) -> None:
        patient = self.patient(table)
        item, roll = self.attempt(table, None)
        cured = [id for id in sorted(patient.afflictions) if roll.total >= patient.afflictions[id].dc]
        works = bool(cured) or not patient.afflictions
        table.emit(
            Tended(self.healer, patient.id, item, works, rule=self.rule if works else "heal.affliction")
        )
        for id in cured:
            table.emit(Cured(patient.id, id, rule="heal.affliction"))
        if works:
            cap = patient.number(table.campaign, "hp.max") * MEDPACK_CAP_PERCENT // 100
            restore(table, patient, roll.total, cap, tally=roll.total, rule=self.rule)


class Surgery(Tending, tag="surgery", kw_only=True):
    """Operate outside a fight: treat one Massive Injury, fit or remove `cyberware`, or both."""

    injury: Annotated[Id, among("patients-injury")] | None = None
    side: Side | None = None
    cyberware: Prose | None = None
    dc: Bonus | None = None

    use = "surgery"
    gm_fields = ("dc",)

    def decide(self, table: GameTable) -> None:
        patient = self.patient(table)
        if not self.injury and not self.cyberware:
            raise Refusal("Name the `injury` to treat, or describe the `cyberware`.", self.rule)
        wound = find_wound(patient, self.injury, self.side) if self.injury else None
        if table.campaign.fight_of(self.healer) or table.campaign.fight_of(patient.id):
            table.forbid("Surgery cannot be done in a fight.", "heal.surgery-check")
        if patient.bleeding:
            table.forbid(f"{patient.name} is bleeding. Stabilise them first.", "heal.surgery-check")
        item, roll = self.attempt(table, SURGERY_DC if self.dc is None else self.dc)
        table.emit(Tended(self.healer, patient.id, item, roll.success, rule="heal.surgery-check"))
        if roll.success and wound:
            table.emit(InjuryTreated(patient.id, wound.injury, wound.side, rule="heal.surgery-check"))
        if roll.success and self.cyberware:
            table.emit(Noted(self.cyberware, rule="heal.surgery-check"))


def rests(character: Adventurer) -> bool:
    return character.alive and character.activity == "rest" and not character.bleeding


def rest(table: GameTable, character: Adventurer) -> None:
    most = character.number(table.campaign, "hp.max")
    if (character.hp < most or character.nonlethal) and rests(character):
        level = character.number(table.campaign, "level")
        restore(table, character, level, most, character.nonlethal, "heal.rest")
