"""Contests, and the hooks with which a defence or an ability decides an attack."""

from collections.abc import Sequence
from typing import Literal

from domain.core import CharacterEvent, Id, Modifier, Name, Rolled
from ..engine import Active, Hook, Hooks, Small, Tag, check_bonus, checking, roll_d20, run_all, value
from ..engine.situation import Blow, Situation
from ..health import is_destroyed
from ..state import Game, GameTable, Person, Stat, fighting
from .free import Opening, lighting_for, take_opening, way_to_take
from .targeting import CIRCUMSTANCES

LONGEST_CHAIN = 10


def roll_contest(
    table: GameTable,
    person: Person,
    stat: Stat,
    rule: str | None,
    *tags: str,
    more: Sequence[Modifier] = (),
    advantage: int = 0,
) -> Rolled:
    """One side of a contest. No DC is recorded, as the other side's number may be hidden."""
    situation = checking(table, person, stat, "contest", *tags)
    return roll_d20(table, situation, "contest", check_bonus(situation, stat, more, advantage), rule)


def contest(table: GameTable, one: Person, other: Person, stat: Stat, rule: str | None, *tags: str) -> int:
    """The first one's total less the other's."""
    mine, theirs = (roll_contest(table, side, stat, rule, *tags).total for side in (one, other))
    return mine - theirs


class InAttack(Hook, frozen=True, kw_only=True):
    """Runs in an attack, or among the hooks of another hook, where `at` is left as `gained`."""

    only_at = (
        "gained", "targeted", "defends", "attack-rolled", "hits", "crits", "struck", "attacked",
        "attack-settled", "attack-made", "performed",
    )  # fmt: skip


class Contest(InAttack, frozen=True, kw_only=True, tag="contest"):
    """The bearer rolls against the opponent's own `roll`, their `attack` total, or one of their scores."""

    stat: Stat
    against: Literal["roll", "attack", Stat] = "roll"
    win: Hooks = ()
    tie: Hooks = ()
    """Against a score, which is a DC, a tie wins."""
    lose: Hooks = ()
    tags: tuple[Tag, ...] = ()
    own_tags: tuple[Tag, ...] = ()
    """For the bearer's roll alone."""
    rule: Name | None = None

    runs = ("win", "tie", "lose")

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        if situation.other is None or situation.blow is None:
            return
        lead = roll_contest(table, situation.person, self.stat, self.rule, *self.tags, *self.own_tags).total
        if self.against == "roll":
            lead -= roll_contest(table, situation.other.person, self.stat, self.rule, *self.tags).total
        elif self.against == "attack":
            lead -= situation.blow.total
        else:
            lead = 1 if lead >= value(table.campaign, situation.other.person, self.against) else -1
        run_all(table, self.win if lead > 0 else self.lose if lead < 0 else self.tie, situation, active)


class Foil(InAttack, frozen=True, kw_only=True, tag="foil"):
    """The attack under way does not land, whatever is rolled."""

    outcome: Literal["blocked", "miss"] = "blocked"

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        if situation.blow:
            situation.blow.foiled = self.outcome


class SureHit(Hook, frozen=True, tag="sure-hit"):
    """The attack under way hits automatically."""

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        if situation.blow:
            situation.blow.automatic = True


class FreeAttackEarned(CharacterEvent, tag="free-attack-earned"):
    """An ability gave a character a free attack, and is `spent` for the turn if it works only once."""

    ability: str
    spent: bool = False

    says = "{character} gets a free attack ({ability:spoken})"

    def apply(self, campaign: Game) -> None:
        if self.spent:
            campaign.characters[self.character].turn.marks.append(self.ability)


class FreeAttack(InAttack, frozen=True, kw_only=True, tag="free-attack"):
    """The bearer attacks the opponent, `under` a circumstance. It has the tag `earned`."""

    weapon: Id | None = None
    """A weapon or strike; or `armed` or `unarmed`, for the bearer's choice of that kind."""
    needs: tuple[Tag, ...] = ()
    once_a_turn: bool = False
    chains: bool = False
    """Its own free attack may earn another."""
    under: Id | None = None
    debt: Small = 0
    same_part: bool = False

    refers_to = {"under": "circumstance"}

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        blow, other = situation.blow, situation.other
        if blow is None or other is None or not self._earned(situation, blow, active.id):
            return
        kind = (self.weapon,) if self.weapon in ("armed", "unarmed") else ()
        ids = (self.under,) if self.under else ()
        opening = Opening(
            situation.person,
            other.person,
            blow.distance,
            blow.cover if situation is blow.attacker else blow.own_cover,
            None if kind else self.weapon,
            tuple(Active("circumstance", id, CIRCUMSTANCES.get(table.campaign, id)) for id in ids),
            ("earned", f"earned-by-{active.id}"),
            part=blow.part if self.same_part and situation is blow.attacker else None,
            debt=max(0, self.debt),
            depth=blow.depth + 1,
            needs=(*kind, *self.needs),
            lighting=lighting_for(blow.attacker, blow.defender.person.id),
        )
        if opening.part and is_destroyed(table.campaign, other.person, opening.part):
            return
        if attempt := way_to_take(table, opening):
            person = situation.person
            blow.earned += (person.id,)
            spent = self.once_a_turn and fighting(table.campaign, person)
            table.emit(FreeAttackEarned(person.id, active.id, spent, rule="skill.free-attack"))
            take_opening(table, opening, attempt)

    def _earned(self, situation: Situation, blow: Blow, id: str) -> bool:
        """`skill.free-attack`."""
        person = situation.person
        if blow.depth >= LONGEST_CHAIN or person.id in blow.earned:
            return False
        if id in person.reactions.declines or person.reactions.free_attack == "none":
            return False
        if self.once_a_turn and id in person.turn.marks:
            return False
        if situation is not blow.attacker:
            return True
        if "free" in situation.tags:
            return self.chains and f"earned-by-{id}" in situation.tags
        return blow.follow_up in (None, id)
