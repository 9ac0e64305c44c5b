"""The GM types a sheet: for a new character, for a veteran, or over one that exists."""

from typing import Annotated

from msgspec import Meta

from domain.campaign import NewCharacter
from domain.core import Id, Look, Present, Refusal, among, unknown
from domain.core.fields import Spellings
from domain.core.spellings import keeps_spellings
from domain.kit import Edit, OldFeatures, OldThings, Purse, carry_over
from ..conditions import go_berserk
from ..events import sheet
from ..events.harm import StabilityChanged
from ..pools import at_zero_afterwards, fail_saves, following_maxima
from ..powers import check_power, owned_power
from ..sheet import move_score
from ..state import Game, GameTable, Hero
from ..terms import MOST_LISTED, POOLS, Attribute, EffectOn, Points, Pool, Power, Rating, Score, Skill, Value
from .overrides import Repeated, impose

Skills = Annotated[
    dict[Annotated[Id, among("skill", open=True)], Rating | Skill], Meta(max_length=MOST_LISTED)
]
Powers = Annotated[dict[Id, Power], Meta(max_length=MOST_LISTED)]
Ids = Annotated[tuple[Id, ...], Meta(max_length=MOST_LISTED)]


class NewHero(NewCharacter, kw_only=True):
    attributes: dict[Attribute, Score] = {}
    skills: Skills = {}
    defense: Rating | None = None
    pool_extra: dict[Pool, Rating] = {}
    points: Points | None = None
    powers: Powers = {}

    gm_fields = ("npc", "attributes", "skills", "defense", "pool_extra", "points", "powers")

    def fill(self, table: GameTable, hero: Hero, pools: dict[Pool, int]) -> None:
        """Pools that are not named start full."""
        for id, power in self.powers.items():
            check_power(table.campaign, id, power)
        filled = sheet.SheetFilled(
            hero.id,
            hero.attributes | self.attributes,
            {id: Skill(skill) if isinstance(skill, int) else skill for id, skill in self.skills.items()},
            self.defense or 0,
            dict(self.pool_extra),
            dict(self.powers),
            rule="sheet.fields",
        )
        table.emit(filled)
        full = {pool: hero.maximum(table.campaign, pool) for pool in POOLS}
        table.emit(sheet.PoolsFilled(hero.id, full | pools, rule="pool.maximum"))
        if self.points:
            table.emit(sheet.PointsAwarded(hero.id, self.points, rule="cost.budget"))


class CreateCharacter(NewHero, tag="create-character"):
    """Create a character. What the GM types is free; a player's own starts with the defaults."""

    def build(self, table: GameTable, character: Hero) -> None:
        self.fill(table, character, {})


class Carried(Value, frozen=True):
    """An effect that a veteran arrives with."""

    condition: Annotated[Id, among("condition")]
    x: Annotated[Id, among("x", open=True)] | None = None
    loss: Repeated = ()


class MoveIn(NewHero, tag="move-in", kw_only=True):
    """Enter a veteran as they stand, with their current pools, effects and dying saves."""

    pools: dict[Pool, Points] = {}
    conditions: Annotated[
        tuple[Annotated[Id, among("condition")] | Carried, ...], Meta(max_length=MOST_LISTED)
    ] = ()
    berserk: bool = False
    failed_saves: Annotated[int, Meta(ge=0, le=2)] = 0
    stable: bool = False
    money_cents: Purse = 0
    features: OldFeatures = ()
    inventory: OldThings = {}

    who = "gm"

    def build(self, table: GameTable, character: Hero) -> None:
        # A veteran's past is part of their numbers.
        with table.secretly(character.numbers_seen_by), at_zero_afterwards(table, character):
            self.fill(table, character, self.pools)
            for effect in self.conditions:
                carried = Carried(effect) if isinstance(effect, str) else effect
                impose(table, character, EffectOn(carried.condition, carried.x), carried.loss)
            if self.berserk:
                go_berserk(table, character)
            if (self.failed_saves or self.stable) and not character.dying:
                raise Refusal("`failed_saves` and `stable` are for someone at Wound 0.", "dying.saves")
            if self.failed_saves:
                fail_saves(table, character, self.failed_saves)
            if self.stable:
                table.emit(StabilityChanged(character.id, True, rule="dying.saves"))
            carry_over(table, character, self.features, self.inventory, self.money_cents)


@keeps_spellings
class EditCharacter(Edit, tag="edit-character"):
    """Type over parts of a sheet, for free. A skill given as a bare AV keeps its linked attribute."""

    attributes: dict[Attribute, Score] = {}
    skills: Skills = {}
    defense: Rating | None = None
    pool_extra: dict[Pool, Rating] = {}
    powers: Powers = {}
    remove_skills: Annotated[Ids, among("skill")] = ()
    remove_powers: Annotated[Ids, among("own-power")] = ()
    spellings: Spellings = {}

    @classmethod
    def present(cls, look: Look[Game]) -> Present:
        hero = look.campaign.characters[look.character]
        read = hero.read(look.campaign)
        values = {
            "attributes": {id: read[f"attributes.{id}"] for id in hero.attributes},
            "skills": {id: Skill(read[f"skills.{id}.av"], s.attribute) for id, s in hero.skills.items()},
            "pool_extra": {id: read[f"pools.{id}.extra"] for id in hero.pool_extra},
            "powers": hero.powers,
        }
        return Present(
            values | {"defense": read["defense"]},
            by_key=tuple(values),
            removed_by={"skills": "remove_skills", "powers": "remove_powers"},
        )

    def play(self, table: GameTable, hero: Hero) -> None:
        scores = {f"attributes.{id}": score for id, score in self.attributes.items()}
        scores |= {f"pools.{id}.extra": extra for id, extra in self.pool_extra.items()}
        with following_maxima(table, hero):
            for path, score in (scores | ({} if self.defense is None else {"defense": self.defense})).items():
                if change := score - hero.read(table.campaign).unlimited(path):
                    move_score(table, hero, path, change, "sheet.fields")
        self._edit_skills(table, hero)
        self._edit_powers(table, hero)

    def _edit_skills(self, table: GameTable, hero: Hero) -> None:
        for id in dict.fromkeys(self.remove_skills):
            if id not in hero.skills:
                raise Refusal(unknown(f"skill of {hero.name}'s called", id, hero.skills))
            table.emit(sheet.SkillLost(hero.id, id, rule="sheet.fields"))
        for id, skill in self.skills.items():
            av = skill if isinstance(skill, int) else skill.av
            change = av - hero.read(table.campaign).unlimited(f"skills.{id}.av")
            if change or id not in hero.skills:
                table.emit(sheet.SkillChanged(hero.id, id, change, rule="sheet.fields"))
            if isinstance(skill, Skill) and skill.attribute != hero.skills[id].attribute:
                table.emit(sheet.SkillLinked(hero.id, id, skill.attribute, rule="sheet.fields"))

    def _edit_powers(self, table: GameTable, hero: Hero) -> None:
        for id in dict.fromkeys(self.remove_powers):
            owned_power(hero, id)
            table.emit(sheet.PowerLost(hero.id, id, rule="sheet.fields"))
        for id, power in self.powers.items():
            check_power(table.campaign, id, power)
            if power != hero.powers.get(id):
                table.emit(sheet.PowerGained(hero.id, id, power, rule="sheet.fields"))
