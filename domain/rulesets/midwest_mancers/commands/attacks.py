"""The three ways to attack, and the first step of each: is it allowed?"""

from typing import Annotated, TypeVar

from msgspec import Meta

from domain.campaign import require_living
from domain.core import CharacterId, CharacterKey, Command, Id, Levels, Modifiers, Refusal, among, spoken
from ..events import Triggered
from ..kit import Burst
from ..rules import Wielded, economy, end_stances, grip, levels_if, rounds_for, wield
from ..rules.volley import Mark, Volley
from ..state import GameTable, Mancer
from ..terms import SPACE, ArmorClass, Arms, Cover, Feet, Light, PartId, Reaction, StanceId

T = TypeVar("T")

Height = Annotated[int, Meta(ge=-100_000, le=100_000)]
ExitFeet = Annotated[int, Meta(ge=1, le=100_000)]

_NEEDS: dict[Reaction, tuple[ArmorClass, StanceId]] = {
    "evade": ("light", "evasive-mode"),
    "defend": ("heavy", "defensive-mode"),
}


def _for(target: Mancer, given: T | dict[str, T] | None) -> T | None:
    return given.get(target.id) if isinstance(given, dict) else given


class Strike(Command):
    """`distance`, `cover`, `height`, `reaction` and `exit_feet` take one value, or one for each target."""

    attacker: CharacterId
    target: CharacterId | None = None
    targets: Annotated[tuple[CharacterId, ...], Meta(max_length=50)] = ()
    weapon: Annotated[Id, among("loaded")] | None = None
    part: Annotated[PartId, among("target-part")] | None = None
    shots: Burst | None = None
    arms: Arms | None = None
    light: Light = "bright"
    stealth: bool = False
    distance: Feet | dict[CharacterKey, Feet] | None = None
    cover: Cover | dict[CharacterKey, Cover] = "none"
    height: Height | dict[CharacterKey, Height] = 0
    reaction: Reaction | dict[CharacterKey, Reaction] | None = None
    exit_feet: ExitFeet | dict[CharacterKey, ExitFeet] | None = None
    modifiers: Modifiers = ()
    advantage: Levels = 0

    purposes = {"attack": 20, "dodge": 20, "part": 10, "damage": None, "effect": 20}

    def pay(self, table: GameTable, attacker: Mancer, wielded: Wielded, first: Mark) -> None:
        raise NotImplementedError

    def weapon_id(self, attacker: Mancer) -> str | None:
        return self.weapon

    def decide(self, table: GameTable) -> None:
        attacker = table.campaign.characters[self.attacker]
        wielded = wield(table.campaign, attacker, self.weapon_id(attacker))
        self._check_weapon(table, wielded)
        marks = [self._mark(table, wielded, target) for target in self._targets(table, wielded)]
        self.pay(table, attacker, wielded, marks[0])
        levels = grip(table, attacker, wielded, self.arms) + levels_if((True, "given", self.advantage))
        wanted = (wielded.weapon.shots or 1) if wielded.line else self.shots or wielded.weapon.burst
        shots = rounds_for(table, attacker, wielded, wanted)
        volley = Volley(table, attacker, wielded, self.part, self.light, self.stealth, self.modifiers, levels)
        if wielded.line:
            volley.line(marks, shots)
        elif wielded.area:
            volley.area(marks)
        else:
            volley.burst(marks[0], shots)
        for mark in marks:
            if not table.campaign.fight_of(mark.target.id):
                end_stances(table, mark.target, "defend", rule="action.defend-details")

    def _forbid(self, table: GameTable, detail: str, rule: str) -> None:
        """For a refusal that quotes the attacker's numbers, as it is on the record once overruled."""
        with table.secretly(table.campaign.characters[self.attacker].numbers_seen_by):
            table.forbid(detail, rule)

    def _check_weapon(self, table: GameTable, wielded: Wielded) -> None:
        name = spoken(wielded.id)
        table.expect("damage", wielded.weapon.damage)
        if self.part and wielded.spreads:
            raise Refusal(
                f"No part can be called with the {name}.", "minigun.shots" if wielded.line else "area.parts"
            )
        if self.exit_feet and not wielded.area:
            raise Refusal(f"The {name} has no area to leave. Leave `exit_feet` out.", "area.dodge")
        if self.shots and wielded.spreads:
            raise Refusal(f"The {name} fires no bursts. Leave `shots` out.", "burst.single")
        if self.shots and self.shots > wielded.weapon.burst:
            self._forbid(
                table, f"A burst of the {name} has at most {wielded.weapon.burst} shots.", "burst.shots"
            )
        if self.light == "dark" and not wielded.melee:
            table.forbid("There are no ranged attacks in the dark.", "mod.dark", at="light")

    def _targets(self, table: GameTable, wielded: Wielded) -> list[Mancer]:
        if bool(self.target) == bool(self.targets):
            raise Refusal("Give either `target`, or `targets` for an area or a minigun.", "targets")
        ids = (self.target,) if self.target else self.targets
        if len(set(ids)) < len(ids):
            raise Refusal("Name each of the `targets` once.", "targets")
        if len(ids) > 1 and not wielded.spreads:
            raise Refusal(f"The {spoken(wielded.id)} attacks one target.", "burst.shots")
        if self.attacker in ids and not wielded.area:
            raise Refusal("A character cannot attack themselves. The GM can use `damage`.")
        for field in ("distance", "cover", "height", "reaction", "exit_feet"):
            given = getattr(self, field)
            if isinstance(given, dict) and (strangers := sorted(set(given) - set(ids))):
                raise Refusal(f"`{field}` names '{strangers[0]}', who is not a target.")
        return [table.campaign.characters[id] for id in ids]

    def _mark(self, table: GameTable, wielded: Wielded, target: Mancer) -> Mark:
        require_living(table, target, "attack.allowed")
        distance: int | None = _for(target, self.distance)
        if distance is None:
            if not wielded.melee:
                raise Refusal(f"Give the `distance` to {target.name}, in feet.", "distance")
            distance = SPACE
        if wielded.reach is not None and distance > wielded.reach:
            self._forbid(
                table, f"The {spoken(wielded.id)} reaches only {wielded.reach} feet.", "attack.allowed"
            )
        cover: Cover | None = _for(target, self.cover)
        if cover == "full":
            table.forbid(f"{target.name} is in full cover.", "mod.full-cover")
        if self.part and target.parts[self.part].lost:
            table.forbid(f"{target.name} has lost the {spoken(self.part)}.", "attack.allowed")
        height: int | None = _for(target, self.height)
        exit_feet: int | None = _for(target, self.exit_feet)
        return Mark(target, distance, cover or "none", height or 0, self._reaction(table, target), exit_feet)

    def _reaction(self, table: GameTable, target: Mancer) -> Reaction:
        named: Reaction | None = _for(target, self.reaction)
        reaction = named or target.reaction
        if reaction == "none" or (reaction == "defend" and "defend" in target.stances):
            return "none"
        armor, mode = _NEEDS[reaction]
        if named:
            economy.require_armor(table, target, armor, named)
            economy.require_reaction(table, target)
            return named
        # A standing reaction never refuses the attack, and is not wasted where a mode does the same.
        useless = target.armor_class != armor or mode in target.stances
        return "none" if useless or economy.cannot_react(table.campaign, target) else reaction

    def refuse_called_part(self) -> None:
        if self.part:
            raise Refusal("Only a main-action attack can call a part.", "part.called-attack").at("part")


class Attack(Strike, tag="attack"):
    """Attack, as a main action. Distance, cover and height take one value, or one for each target."""

    who = "owner"
    gm_fields = ("reaction", "exit_feet")

    def pay(self, table: GameTable, attacker: Mancer, wielded: Wielded, first: Mark) -> None:
        economy.pay(table, attacker, "attack", "main")


class OverwatchAttack(Strike, tag="overwatch-attack"):
    """The target, or the first of the targets, has come within the optimum range of someone on overwatch."""

    def weapon_id(self, attacker: Mancer) -> str | None:
        watch = attacker.stances.get("overwatch")
        return self.weapon or (watch.weapon if watch else None)

    def pay(self, table: GameTable, attacker: Mancer, wielded: Wielded, first: Mark) -> None:
        self.refuse_called_part()
        economy.require_reaction(table, attacker, paid=True)
        watch, (near, far) = attacker.stances.get("overwatch"), wielded.optimum
        if watch is None or watch.weapon != wielded.id:
            table.forbid(
                f"{attacker.name} is not on overwatch with the {spoken(wielded.id)}.", "action.overwatch"
            )
        elif first.target.id in watch.attacked:
            table.forbid(
                f"This overwatch has attacked {first.target.name} already.", "action.overwatch-limit"
            )
        if not near <= first.distance <= far:
            self._forbid(
                table, f"Overwatch covers the optimum range, {near} to {far} feet.", "action.overwatch"
            )
        table.emit(Triggered(attacker.id, "overwatch", first.target.id, rule="action.overwatch"))


class OpportunityAttack(Strike, tag="opportunity-attack"):
    """The target is leaving melee range, and the attacker spends their reaction on one blow."""

    def pay(self, table: GameTable, attacker: Mancer, wielded: Wielded, first: Mark) -> None:
        self.refuse_called_part()
        if not wielded.melee:
            table.forbid(
                "An opportunity attack needs a melee or brawling weapon.", "opportunity-attack", at="weapon"
            )
        if (self.shots or wielded.weapon.burst) > 1:
            table.forbid("An opportunity attack is one attack. Give `shots` 1.", "opportunity-attack")
        economy.require_reaction(table, attacker)
        economy.spend_reaction(table, attacker, "opportunity-attack")
        table.emit(Triggered(attacker.id, "opportunity-attack", first.target.id, rule="opportunity-attack"))
