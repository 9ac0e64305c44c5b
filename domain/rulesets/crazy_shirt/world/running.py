"""A chase on foot: obstacles, and catching the target."""

from typing import Annotated

from msgspec import Meta

from domain.core import (
    CharacterId,
    CharacterKey,
    Command,
    Event,
    Id,
    Levels,
    Modifiers,
    Refusal,
    among,
    parse,
    unknown,
)
from domain.fights import Attacked
from ..combat import ATTACK_DICE, Attack, Sighted, was_taken_back
from ..combat.grabs import Grab
from ..combat.holds import HoldTaken
from ..engine import Book, Data, Positive, Small, check_bonus, checking, passes
from ..engine.rolls import roll_among
from ..health import afflict, wound
from ..state import GameTable, Part, Person, Stat
from .party import gather
from .pursuit import STRIDE, ChanceTaken, end_chase, find_chase, next_round, widen

CLOSE_RANGE = 20
_PLAIN_EV = "evade"


class Obstacle(Data, frozen=True):
    setting: Id
    stats: Annotated[tuple[Stat, ...], Meta(min_length=1)]
    dc: Small
    metres: Positive = STRIDE
    """What a failure loses."""
    damage: str | None = None
    """To the torso, on a failure."""

    def __post_init__(self) -> None:
        parse(self.damage or "0")


OBSTACLES = Book("obstacle", Obstacle)


class ObstacleMet(Event, tag="obstacle-met"):
    """Something lies in the way of a chase."""

    target: CharacterId
    obstacle: str

    says = "The chase after {target} comes to a {obstacle:spoken}"


class ChaseRound(Command, tag="chase-round"):
    """The chasers, then the target, roll against an `obstacle`, or one drawn for a `setting` (city, nature).

    Where there is a choice of stat, each runner uses their better one unless `stats` names another.
    """

    target: CharacterId
    obstacle: Annotated[Id, among("obstacle")] | None = None
    setting: Annotated[Id, among("setting")] | None = None
    stats: Annotated[dict[CharacterKey, Stat], Meta(max_length=200, description="By runner.")] = {}

    purposes = {"check": 20, "obstacle": None, "damage": None, "injury": 6}

    def decide(self, table: GameTable) -> None:
        chase = find_chase(table, self.target, in_vehicles=False)
        runners, choices = gather(table, (*chase.gaps, self.target)), self._choices(table)
        for id, stat in self.stats.items():
            if id not in (*chase.gaps, self.target):
                raise Refusal(f"'{id}' is not in this chase.", "chase.round")
            if all(stat not in OBSTACLES.get(table.campaign, each).stats for each in choices):
                raise Refusal(f"That obstacle cannot be met with {stat}.", "chase.round").at("stats")
        met = roll_among(table, "obstacle", None, choices, "chase.round")
        table.emit(ObstacleMet(self.target, met, rule="chase.round"))
        obstacle = OBSTACLES.get(table.campaign, met)
        lost = {runner.id: self._metres_lost(table, runner, obstacle) for runner in runners}
        for chaser in chase.gaps:
            widen(table, self.target, chaser, lost[chaser] - lost[self.target], "chase.round")
        next_round(table, self.target)

    def _choices(self, table: GameTable) -> list[str]:
        campaign = table.campaign
        if (self.obstacle is None) == (self.setting is None):
            raise Refusal("Name either an `obstacle` or a `setting`.", "chase.round")
        if self.obstacle:
            OBSTACLES.get(campaign, self.obstacle)
            return [self.obstacle]
        entries = OBSTACLES.entries(campaign)
        if not (ids := [id for id, entry in entries.items() if entry.setting == self.setting]):
            raise Refusal(
                unknown("setting", str(self.setting), sorted({e.setting for e in entries.values()}))
            )
        return ids

    def _metres_lost(self, table: GameTable, runner: Person, obstacle: Obstacle) -> int:
        stat = self.stats.get(runner.id)
        if stat is None or stat not in obstacle.stats:
            stat = max(
                obstacle.stats, key=lambda s: check_bonus(checking(table, runner, s, "chase"), s).total
            )
        if passes(table, runner, stat, obstacle.dc, "check", "chase.round", "chase"):
            return 0
        if obstacle.damage and "torso" in runner.body.parts:
            damage = table.roll("damage", runner.id, obstacle.damage, rule="chase.round").total
            wound(table, runner, "torso", damage, "chase.round")
        return obstacle.metres


class Catch(Sighted, tag="catch"):
    """A chaser's one attack roll or `grab` of the round, with the gap as the distance."""

    character: CharacterId
    target: CharacterId
    grab: bool = False
    weapon: Annotated[Id, among("wielded")] | None = None
    mode: Annotated[Id, among("own-mode")] | None = None
    part: Annotated[Part, among("target-part")] | None = None
    modifiers: Modifiers = ()
    advantage: Levels = 0

    who = "owner"
    purposes = ATTACK_DICE

    def decide(self, table: GameTable) -> None:
        chase, rule = find_chase(table, self.target, in_vehicles=False), "chase.catch"
        chaser, target = table.campaign.characters[self.character], table.campaign.characters[self.target]
        if (gap := chase.gaps.get(chaser.id)) is None:
            raise Refusal(f"{chaser.name} is not chasing {target.name}.", rule)
        if chaser.id in chase.tried:
            table.forbid(f"{chaser.name} has had their try for this round.", rule)
        if gap > CLOSE_RANGE:
            table.forbid(f"At {gap} m, {target.name} is too far ahead.", rule)
        start = len(table.events)
        self._attempt(gap).decide(table)
        since = table.events[start:]
        if was_taken_back(since, chaser.id):
            return
        if target.id in table.campaign.chases:
            table.emit(ChanceTaken(target.id, chaser.id, rule=rule))
        outcomes = [e.outcome for e in since if isinstance(e, Attacked) and e.character == chaser.id]
        if "hit" in outcomes or "crit" in outcomes:
            if target.alive:
                afflict(table, target, "condition", "prone", rule)
            end_chase(table, target.id, "caught", rule)
        elif self.grab and any(isinstance(event, HoldTaken) for event in since):
            end_chase(table, target.id, "caught", rule)
        elif "graze" not in outcomes:
            widen(table, target.id, chaser.id, STRIDE, rule)

    def _attempt(self, gap: int) -> Command:
        if self.grab:
            if self.weapon or self.mode or self.modifiers or self.advantage:
                raise Refusal("A grab takes no `weapon`, `mode`, `modifiers` or `advantage`.", "chase.catch")
            return Grab(self.character, self.target, gap, self.part, defence=_PLAIN_EV)
        return Attack(
            self.character, self.target, self.part, distance=gap, weapon=self.weapon, mode=self.mode, rolls=1,
            defence=_PLAIN_EV, counter="none", modifiers=self.modifiers, advantage=self.advantage,
            light=self.light, obscured=self.obscured, guess=self.guess, dice=self.dice,
        )  # fmt: skip
