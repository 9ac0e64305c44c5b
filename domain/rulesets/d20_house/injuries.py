"""Massive Injuries."""

from typing import Annotated

from domain.core import Id, Moot, Refusal, Weight, among, spoken
from domain.fights import Ruling, blows
from domain.kit import CharacterChange, SheetChange, row_for
from domain.kit.hit_points.fighter import Side, opposite
from .catalogues import INJURIES, Weapon
from .state import Adventurer, Game, GameTable, Level, Wound

CHANCES = {"dying": 25, "dead": 50}
E_WEAPON_CHANCE = 25


class WoundEvent(CharacterChange):
    injury: str
    side: Side | None = None

    weight = Weight.NOTABLE

    def take_off(self, character: Adventurer, side: Side | None) -> None:
        # A correction can keep this event after undoing the injury.
        if (wound := Wound(self.injury, side)) in character.wounds:
            character.wounds.remove(wound)


class Injured(blows.Injured):
    """A character suffered a Massive Injury."""

    side: Side | None = None

    says = "{character} suffers the Massive Injury “{injury:spoken}”{side:aside}"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].wounds.append(Wound(self.injury, self.side))


class Spared(SheetChange, tag="spared"):
    """A Massive Injury raised HP by `amount`, to the top of the dying range. This is not healing."""

    amount: int

    says = "The injury takes {amount} of the damage in place of {character}'s HP"

    def change(self, character: Adventurer) -> None:
        character.hp += self.amount


class SideChosen(WoundEvent, tag="side-chosen"):
    """The GM said which foot, leg or eye was lost."""

    says = "{character}'s injury “{injury:spoken}” is on {side:the {side}|one side}"

    def change(self, character: Adventurer) -> None:
        self.take_off(character, None)
        character.wounds.append(Wound(self.injury, self.side))


class InjuryTreated(WoundEvent, tag="injury-treated"):
    """Surgery treated a Massive Injury, and ended its penalty."""

    says = "{character}'s injury “{injury:spoken}”{side:aside} is treated"

    def change(self, character: Adventurer) -> None:
        self.take_off(character, self.side)
        character.treated = sorted({*character.treated, self.injury})


class InjuryRemoved(WoundEvent, tag="injury-removed"):
    """The GM struck a Massive Injury from the sheet."""

    says = "{character} no longer has the injury “{injury:spoken}”{side:aside}"

    def change(self, character: Adventurer) -> None:
        self.take_off(character, self.side)


def injure(table: GameTable, character: Adventurer, id: str, side: Side | None = None) -> bool:
    """Whether the injury adds anything to those already held."""
    injury = INJURIES.get(table.campaign, id)
    held = [wound.side for wound in character.wounds if wound.injury == id]
    if side and injury.side != "chosen":
        raise Refusal(f"The injury '{id}' has no side to choose. Leave `side` out.", "massive.effects")
    if len(held) >= (2 if injury.side == "chosen" else 1) or (side and side in held):
        return False
    if injury.side in ("dominant", "other"):
        side = character.dominant if injury.side == "dominant" else opposite(character.dominant)
    elif held and held[0]:
        side = opposite(held[0])
    elif held:
        # Both are gone now, so nothing is left to choose.
        side = side or "right"
        table.emit(SideChosen(character.id, id, opposite(side), rule="massive.repeat"))
    table.emit(Injured(character.id, id, side=side, rule=id if id in INJURIES.book else "massive.dice"))
    return True


def risk_injury(table: GameTable, target: Adventurer, weapon: Weapon, before: Level) -> None:
    """Roll for a Massive Injury, if a hit has just taken the target from `before` to dying or dead."""
    if (level := target.health(table.campaign)) == before or level not in CHANCES:
        return
    chance = CHANCES[level] + (E_WEAPON_CHANCE if weapon.e_weapon else 0)
    if table.roll("massive", target.id, "1d100", rule="massive.chance").total > chance:
        return
    row = table.roll("injury", target.id, "2d8", rule="massive.dice").total
    injure(table, target, row_for(INJURIES, table.campaign, lambda injury: injury.roll == row))
    if spared := target.top_of_dying(table.campaign) - target.hp:
        table.emit(Spared(target.id, spared, rule="massive.survive"))


def find_wound(character: Adventurer, injury: str, side: Side | None) -> Wound:
    wounds = [wound for wound in character.wounds if wound.injury == injury and side in (None, wound.side)]
    if not wounds:
        called = f"“{spoken(injury)}”{f' ({side})' if side else ''}"
        raise Moot(f"{character.name} has no untreated injury {called}.", "massive.lasting")
    if len(wounds) > 1:
        raise Refusal(f"{character.name} has that injury on both sides. Name one in `side`.")
    return wounds[0]


class InjuryRuling(Ruling, kw_only=True):
    injury: Annotated[Id, among("injury")]
    side: Side | None = None


class AddInjury(InjuryRuling, tag="add-injury"):
    """Give a character a Massive Injury. Their HP stay as they are."""

    def rule_on(self, table: GameTable, character: Adventurer) -> None:
        if not injure(table, character, self.injury, self.side):
            raise Moot(f"{character.name} has that injury already.", "massive.repeat")


class RemoveInjury(InjuryRuling, tag="remove-injury"):
    """Strike a Massive Injury from the sheet, without surgery."""

    def rule_on(self, table: GameTable, character: Adventurer) -> None:
        wound = find_wound(character, self.injury, self.side)
        table.emit(InjuryRemoved(character.id, wound.injury, wound.side))


class ChooseSide(Ruling, tag="choose-side", kw_only=True):
    """Say which foot, leg or eye was lost."""

    injury: Annotated[Id, among("sheet:injury")]
    side: Side

    overrides = False

    def rule_on(self, table: GameTable, character: Adventurer) -> None:
        chosen = INJURIES.get(table.campaign, self.injury).side == "chosen"
        if not chosen or Wound(self.injury) not in character.wounds:
            raise Moot(f"{character.name} has no such injury that waits for a side.", "massive.effects")
        table.emit(SideChosen(character.id, self.injury, self.side, rule="massive.effects"))
