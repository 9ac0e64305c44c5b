"""Hooks that creatures' attacks, spells and abilities are made of."""

from typing import Literal

from domain.core import CharacterEvent, CharacterId, Id, Name, Weight
from ..combat import react, take_hold
from ..engine import Active, Hook, Moment, Situation, amount_of, fire
from ..health import VANISHED, afflict, die, mend, relieve, room_to_heal, whole_parts
from ..magic.healing import worst_first
from ..magic.moving import MovedByMagic
from ..state import SECONDS_A_TURN, SHAPE, Game, GameTable, Hold, Part, Person


class Poison(Hook, frozen=True, kw_only=True, tag="poison"):
    """Starts a condition afresh, for rolled `turns`: on the part hit, unless it names a `part`."""

    id: Id
    turns: str
    part: Part | None = None
    at: Moment = "hits"
    to: Literal["bearer", "opponent"] = "opponent"

    refers_to = {"id": "condition"}
    rolls = ("turns",)

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        person, rule = situation.person, "npc.poison"
        seconds = max(1, amount_of(table, "turns", person.id, self.turns, rule)) * SECONDS_A_TURN
        relieve(table, person, "condition", self.id, rule)
        part = self.part or (situation.parts[0] if situation.parts else None)
        afflict(table, person, "condition", self.id, rule, seconds, part=part)


class Seize(Hook, frozen=True, kw_only=True, tag="seize"):
    """The bearer takes the opponent in a `hold`, by the part hit, unless it has someone in one."""

    hold: Id
    at: Moment = "hits"

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        person, victim = situation.person, situation.other
        busy = any(hold.kind == self.hold and hold.holder == person.id for hold in person.melee.holds)
        if victim and victim.person.alive and victim.person is not person and not busy:
            take_hold(
                table, Hold(self.hold, person.id, victim.person.id, part=next(iter(victim.parts), None))
            )


class Regrow(Hook, frozen=True, kw_only=True, tag="regrow"):
    """Heals `all_parts`, or else the part concerned or the one with most to heal."""

    amount: str
    all_parts: bool = False
    rule: Name = "npc.many-parts"

    rolls = ("amount",)

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        campaign, person = table.campaign, situation.person
        amount = amount_of(table, "healing", person.id, self.amount, self.rule)
        picked = [part for part in situation.parts if part in whole_parts(campaign, person)]
        for part in person.body.pools if self.all_parts else (picked or worst_first(campaign, person))[:1]:
            mend(table, person, part, amount, self.rule)

    def pending(self, situation: Situation, active: Active) -> bool:
        campaign, person = situation.campaign, situation.person
        return self.all_parts and any(room_to_heal(campaign, person, part) for part in person.body.parts)


class Perish(Hook, frozen=True, tag="perish"):
    """The bearer dies of the feature, or `vanishes` and leaves no corpse."""

    vanishes: bool = False
    rule: Name | None = None

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        die(table, situation.person, VANISHED if self.vanishes else active.id, self.rule)


class FoldSpace(Hook, frozen=True, tag="fold-space"):
    """The bearer teleports, with no disengagement attack."""

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        where = getattr(table.command, "where", None)
        table.emit(MovedByMagic(situation.person.id, "teleports", where=where, rule="npc.entity"))
        react(table, situation.person, "pushed")


class CountArms(Hook, frozen=True, kw_only=True, tag="count-arms"):
    """Tags an attack that is made with arms, so that `arms-actions` pay for it."""

    at: Moment = "may-act"

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        if "attack" in situation.tags and any(SHAPE[part] == "arm" for part in situation.parts):
            situation.tags |= {"arms"}


class Claimed(CharacterEvent, tag="claimed"):
    """The last blow that a character took was that of one who gains `by` a kill."""

    by: CharacterId

    weight = Weight.ROUTINE
    says = "{by} has dealt the last blow to {character}"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].dying.claimed_by = self.by


class Claim(Hook, frozen=True, kw_only=True, tag="claim"):
    """The bearer's `kills` hooks run if the one it struck dies before anyone else strikes them."""

    at: Moment = "after-damage"

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        if (blow := situation.blow) is None or situation is not blow.attacker:
            return
        person, victim = situation.person, blow.defender.person
        if not victim.alive:
            _killed(table, person, victim)
        elif victim.dying.claimed_by != person.id:
            table.emit(Claimed(victim.id, person.id, rule="npc.kill"), person.numbers_seen_by)


def _killed(table: GameTable, killer: Person, victim: Person) -> None:
    fire(table, "kills", Situation(table.campaign, killer, other=Situation(table.campaign, victim)))


def credit_kill(table: GameTable, victim: Person) -> None:
    """Run the `kills` hooks of whoever struck last, for a death by poison, bleeding or failed saves."""
    if (
        (id := victim.dying.claimed_by)
        and (fight := table.campaign.fight_of(id))
        and victim.id in fight.order
    ):
        _killed(table, table.campaign.characters[id], victim)
