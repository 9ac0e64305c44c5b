"""The attack procedure, with sneak attacks and criticals."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from domain.campaign import require_present
from domain.core import CharacterEvent, CharacterId, Command, Id, Levels, Modifier, Modifiers, Weight, among
from domain.fights import Attacked, Outcome, with_advantage
from domain.kit import CharacterChange
from domain.refusal import Lacking, Refusal, unknown
from .catalogues import Weapon
from .health import NONLETHAL, Damaged, start_bleeding, watching
from .injuries import risk_injury
from .state import Adventurer, Game, GameTable
from .turns import ActionSpent, bar_to_attacking, require_free

FLANKING_BONUS = 2
NONLETHAL_PENALTY = -4
SNEAK_FEET = 30

Feet = Annotated[int, Meta(ge=0, le=100_000, description="In feet.")]


class Position(Struct, frozen=True, omit_defaults=True):
    """How an attacker stands to one target."""

    modifiers: Modifiers = ()
    advantage: Levels = 0
    distance: Feet | None = None
    denied_dex: bool = False
    flanking: bool = False
    concealed: bool = False
    vitals_in_reach: bool = True


class SneakAttacked(CharacterEvent, tag="sneak-attacked"):
    """A hit was a sneak attack. In a fight, that target is safe from this attacker's for the round."""

    target: CharacterId

    weight = Weight.NOTABLE
    says = "{character} sneak attacks {target}"

    def apply(self, campaign: Game) -> None:
        if campaign.fight_of(self.character):
            campaign.characters[self.character].sneak_attacked.append(self.target)


class SneakRecordCleared(CharacterChange, tag="sneak-record-cleared"):
    """A character may sneak attack every target again."""

    weight = Weight.ROUTINE
    says = "{character} may sneak attack anyone again"

    def change(self, character: Adventurer) -> None:
        character.sneak_attacked = []


class ComboEarned(CharacterEvent, tag="combo-earned"):
    """A critical roll gave one more attack, which is `lost` if its target is dead."""

    target: CharacterId
    lost: bool = False

    weight = Weight.OUTCOME
    says = "{character} earns a combo{lost:, but {target} is dead| against {target}}"


def clear_sneak_record(table: GameTable, character: Adventurer) -> None:
    if character.sneak_attacked:
        table.emit(SneakRecordCleared(character.id, rule="sneak.per-target"))


@dataclass(frozen=True)
class Swing:
    """What an attack and its combo have in common."""

    table: GameTable
    attacker: Adventurer
    weapon_id: str
    weapon: Weapon
    bonus: int
    nonlethal: bool

    @property
    def pulled(self) -> bool:
        """A lethal weapon is used to deal nonlethal damage."""
        return self.nonlethal and not self.weapon.sap_or_unarmed

    def strike(self, target: Adventurer, position: Position, may_sneak: bool) -> int:
        """Steps 2 to 8 of the procedure. Gives the natural roll."""
        flanking = position.flanking and not self.weapon.ranged
        denied_dex = position.denied_dex or target.unconscious(self.table.campaign)
        modifiers = [
            Modifier(self.weapon_id, self.bonus),
            *position.modifiers,
            Modifier("flanking", FLANKING_BONUS if flanking else 0),
            Modifier("nonlethal", NONLETHAL_PENALTY if self.pulled else 0),
        ]
        # The roll names no DC: the target's AC may be a secret, and a natural 1 or 20 ignores it.
        roll = self.table.roll(
            "attack", self.attacker.id, with_advantage(20, position.advantage), modifiers, rule="attack.roll"
        )
        reached = roll.total >= target.number(self.table.campaign, "flat_ac" if denied_dex else "ac")
        hit = roll.natural == 20 or (reached and roll.natural != 1)
        multiplied = roll.natural == 20 and self.weapon.crit_multiplier > 2 and not target.crit_immune
        outcome: Outcome = "crit" if multiplied else "hit" if hit else "miss"
        rule = "crit.multiplied" if multiplied else "attack.hit"
        self.table.emit(Attacked(self.attacker.id, target.id, self.weapon_id, outcome, rule=rule))
        if hit:
            damage = self._damage(self.weapon.crit_multiplier if multiplied else 1)
            if may_sneak and (flanking or denied_dex):
                damage += self._sneak_damage(target, position)
            self._land(target, damage)
        return roll.natural

    def _damage(self, multiple: int) -> int:
        rolls = (
            self.table.roll("damage", self.attacker.id, self.weapon.damage, rule="attack.damage")
            for _ in range(multiple)
        )
        return max(1, sum(roll.total for roll in rolls))

    def _sneak_damage(self, target: Adventurer, position: Position) -> int:
        attacker = self.attacker
        in_range = not self.weapon.ranged or (
            position.distance is not None and position.distance <= SNEAK_FEET
        )
        has_vitals = target.kind == "living" and not target.crit_immune
        in_sight = position.vitals_in_reach and not position.concealed
        first = target.id not in attacker.sneak_attacked
        if not (attacker.sneak_dice and in_range and has_vitals and in_sight and first) or self.pulled:
            return 0
        self.table.emit(SneakAttacked(attacker.id, target.id, rule="sneak.when"))
        return self.table.roll("sneak", attacker.id, attacker.sneak_dice, rule="attack.sneak").total

    def _land(self, target: Adventurer, damage: int) -> None:
        before = target.health(self.table.campaign)
        with watching(self.table, target):
            self.table.emit(
                Damaged(target.id, damage, NONLETHAL if self.nonlethal else None, rule="attack.apply")
            )
            if not self.nonlethal:
                risk_injury(self.table, target, self.weapon, before)
                start_bleeding(self.table, target)


class Attack(Command, tag="attack"):
    """Make one attack with a weapon, and the combo that it may earn."""

    attacker: CharacterId
    target: CharacterId
    weapon: Annotated[Id, among("wielded")] | None = None
    modifiers: Modifiers = ()
    advantage: Levels = 0
    distance: Feet | None = None
    denied_dex: bool = False
    flanking: bool = False
    concealed: bool = False
    vitals_in_reach: bool = True
    nonlethal: bool | None = None
    combo_target: CharacterId | None = None
    combo: Position | None = None
    attack_number: (
        Annotated[int, Meta(ge=1, le=20, description="Outside a fight, which of the weapon's attacks.")]
        | None
    ) = None

    who = "owner"
    purposes = {"attack": 20, "damage": None, "sneak": None, "massive": 100, "injury": 8}

    def decide(self, table: GameTable) -> None:
        characters = table.campaign.characters
        target, combo_target = characters[self.target], characters[self.combo_target or self.target]
        if not target.alive:
            raise Refusal(f"{target.name} is dead.", "attack.allowed")
        if self.attacker in (target.id, combo_target.id):
            table.forbid(f"{characters[self.attacker].name} cannot be their own target.", "attack.allowed")
        require_present(table, target)
        if combo_target.alive and combo_target is not target:
            require_present(table, combo_target)
        swing = self._swing(table, characters[self.attacker])
        position = Position(**{field: getattr(self, field) for field in Position.__struct_fields__})
        natural = swing.strike(target, position, may_sneak=True)
        if swing.weapon.crit_multiplier > 2 or natural < swing.weapon.crit_from or target.crit_immune:
            return
        table.emit(ComboEarned(self.attacker, combo_target.id, not combo_target.alive, rule="crit.combo"))
        if combo_target.alive:
            usual = position if combo_target is target else Position()
            swing.strike(combo_target, self.combo or usual, may_sneak=False)

    def _swing(self, table: GameTable, attacker: Adventurer) -> Swing:
        id = self._weapon_of(attacker)
        weapon = attacker.weapons[id]
        table.expect("damage", weapon.damage)
        if attacker.sneak_dice:
            table.expect("sneak", attacker.sneak_dice)
        number = self.attack_number or 1
        if require_free(table, attacker, bar_to_attacking(table.campaign, attacker, id)):
            if self.attack_number:
                raise Refusal("In a fight the attacks come in order. Leave `attack_number` out.", "base.turn")
            table.emit(ActionSpent(attacker.id, id, rule="base.turn"))
            # An attack that the GM forces past the last has the last one's bonus.
            number = min(attacker.attacks_made, len(weapon.attacks))
        if number > len(weapon.attacks):
            raise Refusal(f"The weapon '{id}' has no attack number {number}.", "attack.allowed")
        nonlethal = weapon.sap_or_unarmed if self.nonlethal is None else self.nonlethal
        return Swing(table, attacker, id, weapon, weapon.attacks[number - 1], nonlethal)

    def _weapon_of(self, attacker: Adventurer) -> str:
        if not attacker.weapons:
            raise Lacking(f"{attacker.name} has no weapon. The GM can add one with `edit-character`.")
        id = self.weapon or attacker.attacking_with
        if id is None and len(attacker.weapons) > 1:
            raise Refusal(f"Name the `weapon`: {', '.join(sorted(attacker.weapons))}.")
        if id is not None and id not in attacker.weapons:
            raise Lacking(unknown("weapon", id, sorted(attacker.weapons)))
        return id or next(iter(attacker.weapons))
