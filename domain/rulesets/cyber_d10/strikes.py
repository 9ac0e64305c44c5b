"""One weapon's attack, from the roll to the injury."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Struct

from domain.campaign import require_living
from domain.core import CharacterEvent, Id, Levels, Modifier, Modifiers, Names, Rolled, among
from domain.fights import Outcome, blows
from domain.kit import Side
from domain.refusal import Refusal
from .cover import CoverDamaged, NewCover, ShieldWorn
from .effects import head_multiplier, penalties
from .gear import drop_from
from .injuries import injure, risk_injury
from .rolls import ability, beats_evasion, roll_d10
from .state import GameTable, Runner, Weapon, hands_of
from .wounds import hurt

Aim = Literal["body", "head", "leg", "held-item"]

LEG_WOUND = "leg-wound"


class Blow(Struct, frozen=True, omit_defaults=True):
    """What is chosen for each weapon of an attack."""

    weapon: Annotated[Id, among("wielded")] | None = None
    part: Aim = "body"
    hand: Side = "right"
    cover: Annotated[Id, among("cover")] | NewCover | None = None
    modifiers: Modifiers = ()
    advantage: Levels = 0


class Attacked(blows.Attacked):
    """An attack was resolved. It is `blocked` when it hits cover or a human shield in the target's place."""

    def text(self, name: Names) -> str:
        weapon = name.of(self.weapon)
        if self.outcome == "blocked":
            return f"{name(self.character)} hits {name(self.target)}'s cover ({weapon})"
        if self.rule == "turn.grab":
            verb = "wins" if self.outcome == "hit" else "loses"
            return f"{name(self.character)} {verb} the struggle with {name(self.target)} ({weapon})"
        return super().text(name)


class ArmorHeld(CharacterEvent, tag="armor-held"):
    """No damage got through the armor of this part."""

    part: str

    says = "{character}'s {part:spoken} armor stops the damage"


class AttackLost(CharacterEvent, tag="attack-lost"):
    """A second weapon had nothing left to attack."""

    weapon: str

    says = "{character}'s attack with {weapon:spoken} is lost with its target"


@dataclass(frozen=True)
class Strike:
    """An attack that is checked when it is made, and so can no longer be refused when it is resolved."""

    table: GameTable
    attacker: Runner
    weapon_id: str
    blow: Blow
    target: Runner | None
    cover: str | None
    shield: Runner | None
    evasion_modifiers: Modifiers
    injury_side: Side | None

    def __post_init__(self) -> None:
        table, target, shield, hand = self.table, self.target, self.shield, self.blow.hand
        if self.attacker is target or self.attacker is shield:
            raise Refusal(f"{self.attacker.name} cannot be their own target.", "attack.allowed")
        if self.cover and shield:
            raise Refusal("A target is behind either `cover` or a `shield`.", "cover.all-or-nothing")
        if target:
            require_living(table, target, "attack.allowed")
            if shield and shield.id not in target.holding:
                table.forbid(f"{target.name} has not grabbed {shield.name}.", "cover.human")
            if self.blow.part == "held-item" and not target.held_in(hand):
                raise Refusal(f"{target.name}'s {hand} hand is empty.", "aim.item-armor")
        elif not self.cover:
            raise Refusal("Name a `target`, or the `cover` to attack.", "attack.allowed")
        elif not table.campaign.cover[self.cover].hp:
            raise Refusal("That cover has no HP left to attack.", "cover.damage").at("cover")

    @property
    def weapon(self) -> Weapon:
        return self.attacker.weapons[self.weapon_id]

    def resolve(self) -> None:
        covered = self.cover is not None and self.table.campaign.cover[self.cover].hp > 0
        if not (self.target.alive if self.target else covered):
            self.table.emit(AttackLost(self.attacker.id, self.weapon_id, rule="attack.dual-rolls"))
        elif self.cover and covered:
            self._hit_cover(self.cover)
        elif self.shield and self.shield.number(self.table.campaign, "cover_hp"):
            self._hit_shield(self.shield)
        elif self.target and self._hits(self.target):
            self._wound(self.target, self._roll_damage(), self.blow.part)

    def _announce(self, outcome: Outcome, rule: str) -> None:
        if self.target:
            who, whom = self.attacker.id, self.target.id
            self.table.emit(Attacked(who, whom, self.weapon_id, outcome, self.blow.part, rule=rule))

    def _hits(self, target: Runner) -> bool:
        campaign, attacker, weapon = self.table.campaign, self.attacker, self.weapon
        hands = hands_of(attacker.gear.get(self.weapon_id))
        modifiers = [
            *ability(campaign, attacker, "reflexes", weapon.skill),
            *penalties(campaign, attacker, weapon.kind, hands=hands),
            *self.blow.modifiers,
            Modifier("aiming", 0 if self.blow.part == "body" else -campaign.options.aim_penalty),
        ]
        total = roll_d10(self.table, "attack", attacker, modifiers, self.blow.advantage, "attack.roll")
        hit = beats_evasion(self.table, total, target, self.evasion_modifiers)
        self._announce("hit" if hit else "miss", "attack.hit")
        return hit

    def _roll_damage(self) -> Rolled:
        return self.table.roll("damage", self.attacker.id, f"{self.weapon.damage}d6", rule="attack.damage")

    def _hit_cover(self, id: str) -> None:
        self._announce("blocked", "cover.damage")
        piece = self.table.campaign.cover[id]
        lost = min(self._roll_damage().total, piece.hp)
        self.table.emit(CoverDamaged(id, lost, lost == piece.hp, rule="cover.damage"), piece.seen_by)

    def _hit_shield(self, shield: Runner) -> None:
        self._announce("blocked", "cover.human")
        damage = self._roll_damage()
        involved = (runner for runner in (shield, self.target, self.attacker) if runner)
        fight = next((f.id for runner in involved if (f := self.table.campaign.fight_of(runner.id))), None)
        worn = min(damage.total, shield.number(self.table.campaign, "cover_hp"))
        self.table.emit(ShieldWorn(shield.id, worn, fight, rule="cover.human"))
        if shield.alive:
            self._wound(shield, damage, "body")

    def _wound(self, target: Runner, damage: Rolled, aim: Aim) -> None:
        """Steps 6 to 10 of the procedure."""
        table, part = self.table, "body" if aim == "held-item" else aim
        through = damage.total - target.number(table.campaign, f"armor.{part}")
        if through < 1:
            table.emit(ArmorHeld(target.id, part, rule="attack.armor"))
            return
        if aim == "head":
            through *= head_multiplier(table.campaign, target)
        hurt(table, target, through, "wounds", "attack.head" if aim == "head" else "attack.apply", part)
        if not target.alive:
            return
        if aim == "leg":
            injure(table, target, LEG_WOUND, self.injury_side, "aim.leg")
        elif aim == "held-item":
            drop_from(table, target, self.blow.hand, "aim.held-item")
        risk_injury(table, target, damage, self.weapon.damage, aim == "head", self.injury_side)
