"""The attack command: one weapon or two, checked in full before any die is rolled."""

from typing import Annotated, Self

from msgspec import Meta

from domain.core import CharacterId, Command, Id, Lacking, Levels, Modifiers, Refusal, Sender, among, unknown
from domain.core.fields import Spellings
from domain.core.spellings import keeps_spellings
from domain.kit import Side
from .cover import NewCover, find_piece, place, require_known
from .posts import spend_action
from .state import Game, GameTable, Runner, hands_of
from .strikes import Aim, Blow, Strike

Shield = Annotated[CharacterId, Meta(description="A person whom the target has grabbed and shelters behind.")]


def weapons_at_hand(runner: Runner) -> list[str]:
    return sorted(id for id, w in runner.weapons.items() if not w.grip or hands_of(runner.gear.get(id)))


def dual_weapons(runner: Runner) -> tuple[str, str] | None:
    right, left = runner.held_in("right"), runner.held_in("left")
    return (right, left) if right in runner.weapons and left in runner.weapons and right != left else None


@keeps_spellings
class Attack(Command, tag="attack"):
    """Attack a character or, with no target, a piece of cover. The other hand may strike a second blow."""

    attacker: CharacterId
    target: CharacterId | None = None
    weapon: Annotated[Id, among("wielded")] | None = None
    part: Aim = "body"
    hand: Side = "right"
    cover: Annotated[Id, among("cover")] | NewCover | None = None
    shield: Shield | None = None
    modifiers: Modifiers = ()
    advantage: Levels = 0
    second: Blow | None = None
    second_target: CharacterId | None = None
    second_shield: Shield | None = None
    evasion_modifiers: Modifiers = ()
    second_evasion_modifiers: Modifiers = ()
    injury_side: Side | None = None
    spellings: Spellings = {}

    who = "owner"
    gm_fields = ("evasion_modifiers", "second_evasion_modifiers", "injury_side")
    purposes = {"attack": 10, "evasion": 10, "damage": 6, "injury": None}

    def completed(self, campaign: Game, sender: Sender, stem: str) -> Self:
        for cover in (self.cover, self.second and self.second.cover):
            if isinstance(cover, str):
                require_known(campaign, cover, sender.viewer)
        return self

    def decide(self, table: GameTable) -> None:
        attacker = table.campaign.characters[self.attacker]
        spend_action(table, attacker, "attack.allowed")
        if self.evasion_modifiers or self.second_evasion_modifiers:
            for id in filter(None, (self.target, self.second_target)):
                table.conceal_command(table.campaign.characters[id].numbers_seen_by)
        blow = Blow(**{field: getattr(self, field) for field in Blow.__struct_fields__})
        weapon, second = self._weapons(table, attacker)
        target, shield = _named(table, self.target), _named(table, self.shield)
        cover, evasion = _cover_id(table, self.cover, "cover"), self.evasion_modifiers
        strikes = [Strike(table, attacker, weapon, blow, target, cover, shield, evasion, self.injury_side)]
        if second:
            strikes.append(self._second_strike(table, second, strikes[0]))
        table.expect("injury", "1d10" if any(strike.blow.part == "head" for strike in strikes) else "2d6")
        for strike in strikes:
            strike.resolve()

    def _weapons(self, table: GameTable, attacker: Runner) -> tuple[str, str | None]:
        if self.second or self.second_target or self.second_shield or self.second_evasion_modifiers:
            return self._both_weapons(attacker)
        at_hand = weapons_at_hand(attacker)
        if self.weapon is None:
            choices = [id for id in at_hand if attacker.weapons[id].grip] or at_hand
            if len(choices) != 1:
                detail = f"Name the `weapon`: {', '.join(choices)}."
                raise Lacking(detail if choices else f"{attacker.name} holds no weapon.", "attack.allowed")
            return choices[0], None
        if self.weapon not in attacker.weapons:
            raise Lacking(unknown("weapon", self.weapon, sorted(attacker.weapons)), "attack.allowed")
        if self.weapon not in at_hand:
            table.forbid(f"{attacker.name} does not hold '{self.weapon}'.", "attack.allowed")
        return self.weapon, None

    def _both_weapons(self, attacker: Runner) -> tuple[str, str]:
        if held := dual_weapons(attacker):
            for first, second in (held, held[::-1]):
                if self.weapon in (None, first) and (self.second or Blow()).weapon in (None, second):
                    return first, second
        raise Refusal(
            "Two attacks need a one-handed weapon in each hand, each used once.", "attack.dual-rolls"
        ).at("second")

    def _second_strike(self, table: GameTable, weapon: str, first: Strike) -> Strike:
        blow, target = self.second or Blow(), _named(table, self.second_target or self.target)
        cover, shield = _cover_id(table, blow.cover, "second-cover"), _named(table, self.second_shield)
        evasion = self.second_evasion_modifiers
        # The same target is still behind the same thing, and evades as before.
        if target is first.target:
            evasion = evasion or first.evasion_modifiers
            if not cover and not shield:
                cover, shield = first.cover, first.shield
        return Strike(table, first.attacker, weapon, blow, target, cover, shield, evasion, self.injury_side)


def _named(table: GameTable, id: str | None) -> Runner | None:
    return table.campaign.characters[id] if id else None


def _cover_id(table: GameTable, cover: str | NewCover | None, kind: str) -> str | None:
    if isinstance(cover, NewCover):
        return place(table, cover, kind)
    if cover:
        find_piece(table, cover)
    return cover
