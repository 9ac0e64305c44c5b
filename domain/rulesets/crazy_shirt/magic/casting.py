"""Declaring a cast, and refusing one: step 1 of `cast.order`."""

from domain.campaign import require_present
from domain.core import Command, Lacking, Modifier, Purposes, Refusal, spoken
from ..combat import ATTACK_DICE, cost_of, effective_cover, proceed, waits
from ..combat.aim import Aimed, aim
from ..engine import Situation, Target, has, stack, value
from ..engine.inputs import checked
from ..growth import remedy_for_unlearnt
from ..health.commands import require_part
from ..state import GameTable, stat_modifier
from .harm import SPELL_TAGS
from .mana import price
from .orders import CastOrders
from .procedure import resolve_cast
from .spell import Cast, Spell
from .spells import SPELLS

CAST_DICE: Purposes = ATTACK_DICE | {"healing": None, "turns": None, "metres": None, "summon": 20}


_FOR_ATTACKS = ("fatal_blow", "defence", "counter", "target_engaged")
_OPTIONAL = (
    *_FOR_ATTACKS, "modifiers", "advantage", "extra_mana", "part", "crit_part", "others", "nearby",
    "engaged_with", "obstacle", "where", "share", "willing", "corpses", "hyperspace",
)  # fmt: skip
_AS_AIMED = {*CastOrders.__struct_fields__} & {*Aimed.__struct_fields__} - {*Command.__struct_fields__}
_AS_AIMED -= {"target", "part", "modifiers"}


class CastSpell(CastOrders, tag="cast"):
    """Cast a spell: by default on oneself, unless it has a roll. Give only what it needs."""

    who = "owner"
    gm_fields = ("defence", "counter", "willing")
    purposes = CAST_DICE

    def decide(self, table: GameTable) -> None:
        cast = self._declared(table)
        spell, caster = cast.spell, cast.caster
        self._check_fields(spell)
        self._check_reach(table, cast)
        if spell.roll == "attack":
            self._aim(table, cast)
        for step in (*spell.does, *spell.resisted):
            step.check(table, cast)
        uses: tuple[Target, ...] = ("acc-per-extra-mana", "damage-per-extra-mana")
        if self.item_mana and not any(stack(cast.situation, use).total for use in uses):
            raise Refusal(f"{caster.name} holds nothing that uses `item_mana`.", "magic-item.mana")
        cost = cost_of(table, cast.situation, spell.actions)
        mana = spell.mana + self.extra_mana + self.item_mana
        payment = price(
            table, caster, mana, {str(part): hp for part, hp in self.pay_hp.items()}, self.pay_lucidity
        )
        if cast.blows and waits(table, list(cast.blows.values())):
            return
        if proceed(table, cast.situation, cost):
            resolve_cast(table, cast, payment)

    def _declared(self, table: GameTable) -> Cast:
        campaign = table.campaign
        caster = campaign.characters[self.caster]
        if not caster.growth.knows(self.spell):
            SPELLS.get(campaign, self.spell)
            detail = f"{caster.name} does not know {spoken(self.spell)}."
            table.refuse(Lacking(detail, "magic.learn", remedy_for_unlearnt(caster, self.spell)))
        spell = SPELLS.get(campaign, self.spell)
        if spell.wards:
            raise Refusal(
                f"'{self.spell}' is a reaction. Have it ready with `ready-spells`.", "spell.suspend"
            )
        if spell.roll != "none" and self.target is None:
            raise Refusal(f"Name the `target` of {spoken(self.spell)}.", "cast.range")
        target = campaign.characters[self.target or self.caster]
        if spell.aim in ("self", "spot") and target is not caster:
            raise Refusal(f"'{self.spell}' is not cast on someone else. Leave `target` out.", "cast.range")
        tags = SPELL_TAGS.union(
            spell.tags,
            ("attack", "ranged") if spell.roll == "attack" else (),
            ("hostile",) if spell.roll != "none" and target is not caster else (),
            ("self-healing",) if target is caster and spell.actions == 1 and spell.heals else (),
        )
        situation = Situation(campaign, caster, tags, item=self.spell, threats=self.threats)
        others = [campaign.characters[id] for id in dict.fromkeys(self.others) if id != target.id]
        return Cast(self, spell, situation, target, others)

    def _check_fields(self, spell: Spell) -> None:
        """Refuse any optional field that this spell does not use."""
        used = {field for step in (*spell.does, *spell.resisted) for field in step.reads(spell)}
        used.update(
            _FOR_ATTACKS if spell.roll == "attack" else (),
            ("modifiers", "advantage") if spell.roll in ("attack", "contest") else (),
            ("willing",) if spell.unless_willing else (),
            ("extra_mana",) if spell.extra else (),
            {"area": ("others",), "spot": ("where",)}.get(spell.aim, ()),
        )
        for field in _OPTIONAL:
            if getattr(self, field) and field not in used:
                raise Refusal(f"'{self.spell}' has no use for `{field}`. Leave it out.", "cast.order")

    def _check_reach(self, table: GameTable, cast: Cast) -> None:
        spell, target = cast.spell, cast.target
        checked(table, cast.caster, self.threats)
        for person in (target, *cast.others):
            require_present(table, person)
            if person is not cast.caster and has(table.campaign, person, "elsewhere"):
                table.forbid(f"{person.name} is out of reach.", "cast.range")
            if person.creature.mind_of != cast.caster.creature.mind_of:
                inside = person if person.creature.mind_of else cast.caster
                detail = f"{inside.name} is in a mind, and nothing passes between it and the world."
                raise Refusal(detail, "lucidity.zero-caster")
        if self.part:
            require_part(table, target, self.part)
        if self.distance is None and spell.roll == "attack" and target is not cast.caster:
            raise Refusal(f"Give the `distance` to {target.name}, in metres.", "cast.range")
        if (self.distance or 0) > spell.range:
            table.forbid(f"'{self.spell}' reaches {spell.range} m, not {self.distance}.", "cast.range")
        if spell.roll != "attack" and effective_cover(table.campaign, target, self.cover) == "full":
            table.forbid("Full cover leaves no line of sight.", "cast.range", at="cover")

    def _aim(self, table: GameTable, cast: Cast) -> None:
        spell, armed = cast.spell, cast.situation
        bonuses = (
            Modifier("int", stat_modifier(value(table.campaign, cast.caster, "int"))),
            Modifier(self.spell, spell.bonus),
            Modifier("item-mana", stack(armed, "acc-per-extra-mana").total * self.item_mana // 10),
        )
        alike = {field: getattr(self, field) for field in _AS_AIMED}
        part = self.part if spell.aims_at_a_part else None
        aimed = Aimed(self.caster, cast.target.id, part, modifiers=(*bonuses, *self.modifiers), **alike)
        cast.blows[cast.target.id] = first = aimed.blow(armed)
        for person in cast.others if spell.aim == "area" else ():
            cast.blows[person.id] = aim(armed, person, self.distance or 0, "none")
        for blow in cast.blows.values():
            blow.partless = blow is not first or not spell.aims_at_a_part
        aimed.validate(table, first)
        cast.situation = first.attacker
