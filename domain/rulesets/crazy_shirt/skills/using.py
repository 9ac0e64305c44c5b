"""The `use-ability` command."""

from typing import Annotated

from msgspec import Meta

from domain.campaign import require_present
from domain.core import (
    CharacterEvent,
    CharacterId,
    Id,
    Moot,
    Names,
    Prose,
    Refusal,
    Weight,
    among,
    spoken,
    unknown,
)
from ..combat import Action, cost_of, learnt_hold, proceed, roll_contest, wins_hold
from ..engine import Active, Blow, Hooks, Situation, doing, fire_own, has, run_all, value
from ..engine.inputs import require_adjacent, require_other
from ..equipment import ITEMS
from ..growth import find_ability, refuse_unlearnt
from ..health import free_hands, tire, usable, whole_parts
from ..state import SHAPE, Game, GameTable, Hold, Metres, Part, Person, fighting
from .techniques import TECHNIQUES, Technique, Trial

MOST_BOUTS = 20
"""Two opponents can be so matched that a trial is always started again."""


class AbilityUsed(CharacterEvent, tag="ability-used"):
    """A character set about an ability, or a `step` of its hold. It is `marked` for the rest of the turn."""

    ability: str
    target: CharacterId | None = None
    step: str | None = None
    direction: Prose | None = None
    marked: bool = False

    def apply(self, campaign: Game) -> None:
        marks = campaign.characters[self.character].turn.marks
        if self.marked and self.ability not in marks:
            marks.append(self.ability)

    def text(self, name: Names) -> str:
        how = f" ({detail})" if (detail := spoken(self.step or "") or self.direction) else ""
        what = name.of(self.ability)
        if self.target:
            return f"{name(self.character)} tries the {what} on {name(self.target)}{how}"
        return f"{name(self.character)} uses {what}"


class AbilityFailed(CharacterEvent, tag="ability-failed"):
    """A grapple, or a step of a hold, came to nothing."""

    ability: str
    target: CharacterId

    weight = Weight.OUTCOME
    says = "{target} withstands {character}'s {ability:spoken}"


def _lead(table: GameTable, person: Person, target: Person, entry: Technique, trial: Trial) -> int:
    total = roll_contest(table, person, trial.stat, entry.rule, *entry.tags, advantage=trial.advantage).total
    if trial.check:
        return 1 if total >= value(table.campaign, target, trial.stat) else -1
    return total - roll_contest(table, target, trial.stat, entry.rule, *entry.tags).total or int(
        trial.wins_ties
    )


def _try(table: GameTable, person: Person, target: Person, entry: Technique) -> int:
    """Above 0 if every trial is won, below 0 if one is lost, and 0 if one is tied."""
    for _ in range(MOST_BOUTS):
        for trial in entry.trials:
            if (lead := _lead(table, person, target, entry, trial)) <= 0:
                if trial.starts_again:
                    break
                return lead
        else:
            return 1
    return 0


class UseAbility(Action, tag="use-ability"):
    """Use an ability that is an action, or take a `step` in its hold. `part` is the arm that it picks."""

    ability: Annotated[Id, among("sheet:technique")]
    target: CharacterId | None = None
    step: Annotated[Id, among("step")] | None = None
    part: Annotated[Part, among("target-arm")] | None = None
    distance: Metres = 0
    one_hand: bool = False
    go_prone: Annotated[bool, Meta(description="Follow the target of a take-down to the ground.")] = False
    direction: Annotated[Prose, Meta(description="Where the target is thrown.")] | None = None

    purposes = Action.purposes | {"death-save": 20}

    def play(self, table: GameTable, person: Person) -> None:
        campaign = table.campaign
        if (entry := TECHNIQUES.find(campaign, self.ability)) is None:
            find_ability(campaign, self.ability)
            raise Refusal(
                f"'{self.ability}' is not an action. Name a strike as the `weapon` of an `attack`, "
                "and an option among its `options`.",
                "skill.kind",
            )
        if not person.growth.knows(self.ability):
            refuse_unlearnt(table, person, self.ability)
        if (entry.once_a_turn or not entry.actions) and self.ability in person.turn.marks:
            table.forbid(
                f"{person.name} has used {spoken(self.ability)} this turn already.", "skill.bonus-action"
            )
        follows = any("follows-down" in effect.on for effect in entry.effects)
        uses = {
            "target": entry.target,
            "direction": entry.target,
            "part": entry.picks_arm,
            "one_hand": entry.one_hand,
            "go_prone": follows,
        }
        if idle := [field for field, used in uses.items() if getattr(self, field) and not used]:
            raise Refusal(f"'{self.ability}' takes no `{idle[0]}`.", "skill.kind")
        situation = self.watched(
            table, doing(campaign, person, *entry.tags, *["follows-down"] * self.go_prone)
        )
        active = Active(TECHNIQUES.kind, self.ability, entry)
        situation.extras = (active,)
        if self.step:
            self._step(table, situation, entry, self.step)
        elif entry.target:
            self._grapple(table, situation, entry)
        elif self._pay(table, situation, entry.actions, "skill.kind"):
            fire_own(table, "performed", situation, active)

    def _pay(self, table: GameTable, situation: Situation, actions: int, rule: str) -> bool:
        if not proceed(table, situation, cost_of(table, situation, actions)):
            return False
        target = situation.other.person.id if situation.other else None
        marked = fighting(table.campaign, situation.person)
        table.emit(
            AbilityUsed(self.character, self.ability, target, self.step, self.direction, marked, rule=rule)
        )
        return True

    def _grapple(self, table: GameTable, situation: Situation, entry: Technique) -> None:
        campaign, person = table.campaign, situation.person
        if self.target is None:
            raise Refusal(f"'{self.ability}' needs a `target`.", "skill.unarmed-tags")
        require_other(person, target := campaign.characters[self.target])
        require_present(table, target)
        require_adjacent(table, self.distance, "skill.unarmed-tags")
        if entry.holds and learnt_hold(campaign, person):
            raise Refusal(f"{person.name} keeps one hold at a time, and must `let-go` first.", "skill.hold")
        situation.parts = self._hands(campaign, person, entry)
        arm = self._arm(campaign, target) if entry.picks_arm else None
        Blow(situation, Situation(campaign, target), self.ability, arm).tag("grapple")
        if not self._pay(table, situation, entry.actions, entry.rule):
            return
        if (lead := _try(table, person, target, entry)) > 0:
            fire_own(table, "performed", situation, situation.extras[0])
        else:
            self._fail(table, situation, target, entry, entry.loses if lead < 0 else ())
        tire(table, person)

    def _step(self, table: GameTable, situation: Situation, entry: Technique, id: str) -> None:
        campaign, person = table.campaign, situation.person
        if (step := entry.steps.get(id)) is None:
            raise Refusal(unknown("step", id, entry.steps), entry.rule)
        hold: Hold | None = learnt_hold(campaign, person)
        if hold is None or hold.kind != self.ability or self.target not in (None, hold.held):
            raise Moot(f"{person.name} has no such hold. Leave `step` out to take it.", entry.rule)
        target = campaign.characters[hold.held]
        Blow(situation, Situation(campaign, target), self.ability, hold.part).tag("grapple")
        if not self._pay(table, situation, step.actions, entry.rule) or hold not in person.melee.holds:
            return
        if (lead := wins_hold(table, hold, entry.rule, "grapple", extra=hold.leverage * step.leveraged)) > 0:
            run_all(table, step.wins, situation, situation.extras[0])
        else:
            self._fail(table, situation, target, entry, step.loses if lead < 0 else ())
        tire(table, person)

    def _fail(
        self, table: GameTable, situation: Situation, target: Person, entry: Technique, hooks: Hooks
    ) -> None:
        table.emit(AbilityFailed(self.character, self.ability, target.id, rule=entry.rule))
        run_all(table, hooks, situation, situation.extras[0])

    def _hands(self, campaign: Game, person: Person, entry: Technique) -> tuple[str, ...]:
        hands, needed = free_hands(campaign, person), 1 if self.one_hand else 2
        if len(hands) == 1 and entry.gun_hand and has(campaign, person, "grapples-armed"):
            needed -= any(
                len(g.hands) == 1 and ITEMS.get(campaign, g.item).gun for g in person.inventory.held
            )
        if len(hands) < max(1, needed):
            advice = " Give `one_hand` to use one." if entry.one_hand and hands else ""
            what = "a free, usable arm" if self.one_hand else "two free, usable arms"
            raise Refusal(f"{person.name} needs {what}.{advice}", "skill.unarmed-tags")
        return tuple(hands[:needed])

    def _arm(self, campaign: Game, target: Person) -> str:
        whole = [part for part in whole_parts(campaign, target) if SHAPE[part] == "arm"]
        arms = (arm for arm in (*usable(campaign, target, "arm"), *whole) if arm in whole)
        if (arm := next((arm for arm in arms if self.part in (None, arm)), None)) is None:
            raise Refusal(f"Pick an arm that {target.name} has.", "skill.unarmed-tags")
        return arm
