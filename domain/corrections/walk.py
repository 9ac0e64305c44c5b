"""The walk: from the first line that a correction touches to the last, deciding each against the new past."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import takewhile
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import replace

from domain.campaign.time.clock import DayClosed
from domain.core.decide import Decision, evolve
from domain.core.happening import happen_all
from domain.core.hindsight import Hindsight
from domain.core.ruleset import Ruleset
from domain.core.state import Campaign
from domain.core.wording import cause_of
from domain.corrections.conflicts import Conflicts
from domain.corrections.fates import Fates
from domain.corrections.keeping import Keeper
from domain.corrections.old_dice import DatedDice, OldDice
from domain.corrections.planning import Plan
from domain.corrections.played import hindsight_of, to_store
from domain.corrections.questions import Questions
from domain.corrections.redeciding import Result, redecide, same_result
from domain.corrections.requests import Correct
from domain.corrections.scenes import Past, Scene, Scenes, played_by_day
from domain.corrections.secrets import kept_secret, secrets_lost
from domain.corrections.settling import Settle
from domain.dice.source import Server
from domain.history.orders import Instruction
from domain.history.story import Line, Place, Revised, Revision, Thread, Version, changed_for
from domain.refusal import Refusal, Remedy

_MOST_REMEDIES = 50


class Change(Struct):
    revision: Revision
    old: Line | None
    old_day: int
    new_day: int
    """The days on which the old and the new version start."""
    lapsed: str | None = None
    """Why the command has nothing left to do."""


class Refused(Struct):
    """A command that the correction itself brings, and that the rules refuse."""

    line: Line
    refusal: Refusal


class Setting(Protocol):
    """What a walk needs to know beyond its own lines."""

    ruleset: Ruleset[Any, Any]
    member: str

    def server(self, scope: str) -> Server: ...
    def origin(self, character: str) -> str: ...
    def is_spawned(self, character: str) -> bool: ...

    def count(self, events: int) -> None:
        """Raises a Refusal once too many have been decided again."""

    def resettle(self, walk: "Walk", scene: Scene) -> Settle | str:
        """The settlement with the terms that are still due, or else an entry that it would count twice."""

    def agrees(self, walk: "Walk", slot: int) -> bool:
        """Whether nothing after this entry can change, so that the walk may stop."""


class Walk:
    """`pasts` is the story as it stands and, for a redo, as it stood before the withdrawn correction.

    A stored version stays wherever its own past gives the same result as the new one does: then the
    correction has not touched it, even if today's rules would decide it otherwise.
    """

    def __init__(
        self,
        setting: Setting,
        plan: Plan,
        pasts: Sequence[Past],
        scenes: Scenes,
        questions: Questions,
    ) -> None:
        self._setting, self._ruleset = setting, setting.ruleset
        self.plan, self.pasts, self.scenes, self.questions = plan, pasts, scenes, questions
        self._fates = Fates(questions, scenes, pasts, setting.is_spawned)
        self._conflicts = Conflicts(questions, scenes, setting.origin)
        self._keeper = Keeper(setting.ruleset, pasts[0])
        self._dated: DatedDice | None = None
        self._nested_lines: dict[int, Line] = {}
        self._lapses: dict[str, str] = {}
        self._rules_changed: set[str] = set()
        self._ahead: dict[int, Campaign[Any]] = {}
        """By head: a past after this line, where deciding it there has worked that out already."""
        self.campaign = pasts[0].campaign.fork().sealed()
        self.changes: list[Change] = []
        self.refused: list[Refused] = []
        self.added: list[Line] = []
        """The deaths that stand where the entry that caused them is undone."""
        self._walked = 0
        self.stopped_after: int | None = None
        """The entry at which it met the story as it stands, so that nothing later changes."""

    @property
    def moves_dice(self) -> bool:
        """Time has shifted, so dice go by their dates, and any later advance may lend one."""
        return self._dated is not None

    def run(self) -> None:
        """As far as the scenes go. It can be run again once there are more."""
        if self.stopped_after:
            return
        inside: dict[Place, list[int]] = {}
        for index, scene in enumerate(self.scenes.since(self._walked), self._walked):
            self._walked = index + 1
            if scene.intent.after_days:
                inside.setdefault(scene.intent.place[:-1], []).append(index)
                continue
            days = self.pasts[0].campaign.day, self.campaign.day
            shift = self.campaign.day - scene.past.campaign.day
            if scene.intent.command.fixed:
                line = self._fixed(scene.intent)
            else:
                line = self._with_nested(index, inside.pop(scene.intent.place, []), days)
            self._record(scene.standing, line, days)
            self._setting.count(len(line.events))
            if self._dated:
                self._dated.follow(line, shift)
            for past in self.pasts:
                if after := self._ahead.pop(past.head, None):
                    past.campaign = after.fork()
                elif version := scene.thread.as_of(past.head):
                    happen_all(version.events, past.campaign)
            carries_more = len(line.place) > 1 or self.moves_dice or self._fates.has_survivors
            if not carries_more and self._setting.agrees(self, line.slot):
                self.stopped_after = line.slot
                return

    def _fixed(self, line: Line) -> Line:
        if isinstance(line.command, Correct) and line.slot in self.plan.in_force.withdrawn:
            return line.as_undone()
        self.campaign = evolve(self.campaign, line.events)
        return line

    def _with_nested(self, index: int, inside: list[int], days: tuple[int, int]) -> Line:
        """Decide a line along with the commands that were inserted inside it, if it is an advance."""
        self._nested_lines = nested_lines = {
            at: replace(self.scenes[at].intent, command_seen_by=self.scenes[at].thread.now.command_seen_by)
            for at in inside
        }
        line = self._version(index, self.scenes[index].intent.hosting(nested_lines.values()))
        if line.undone:
            self._keep_deaths(index, days)
        if not inside:
            return line
        closed = sum(isinstance(event, DayClosed) for event in line.events)
        for at in [
            at
            for at, nested in nested_lines.items()
            if not nested.undone and (nested.after_days or 0) > closed
        ]:
            self._drop_nested(at, Refusal(f"Entry {line.address} would no longer reach that day."))
        for at, nested in nested_lines.items():
            self._record(self.scenes[at].standing, nested.as_undone() if nested.undone else nested, days)
        if line.undone:
            return line
        hosting = line.hosting(nested_lines.values())
        return replace(line, interludes=hosting.interludes, typed_in=hosting.typed_in)

    def _drop_nested(self, at: int, refusal: Refusal) -> None:
        nested = self._nested_lines[at]
        if nested.address in self.plan.own:
            self.refused.append(Refused(nested, refusal))
        elif self._conflicts.judge(at, refusal, self.campaign, can_keep=False) == "lapse":
            self._lapses[nested.address] = cause_of(refusal.detail)
        self._nested_lines[at] = nested.as_undone()

    def _keep_deaths(self, index: int, days: tuple[int, int]) -> None:
        """An undone line has no events, so a death that stands gets a line of its own in the same place."""
        place = self.scenes[index].intent.place
        for command in self._fates.deaths_that_stand(index, self.campaign):
            so_far = takewhile(lambda scene: scene.intent.slot <= place[0], self.scenes.since(0))
            lines = (*(scene.intent for scene in so_far), *self.added)
            line: Line = Version(
                address=f"{self.plan.number}.{len(self.plan.inserted) + len(self.added)}",
                place=(*place, sum(other.slot == place[0] for other in lines) - 1),
                by=self._setting.member,
                command=command,
            )
            dice = OldDice(
                line, Thread([(self.plan.number, line)]), None, self._server(line), self.plan.number
            )
            if isinstance(result := redecide(self._ruleset, self.campaign, line, dice, None), Decision):
                self.added.append(self._accept(replace(line, events=result.events), result))
                self.plan.orders.append(Instruction("insert", line.address, line.slot, automatic=True))
                self._record(None, self.added[-1], days)

    def _version(self, index: int, intent: Line) -> Line:
        """The line's new version, with the campaign moved past it."""
        scene = self.scenes[index]
        if intent.undone:
            return intent.as_undone()
        if intent.kept:
            try:
                return self._keep(intent, scene)
            except Refusal as refusal:
                if self._conflicts.judge_kept(index, refusal) == "undo":
                    return intent.as_undone()
                intent = replace(intent, kept=False, events=[], hindsight=None)
        if isinstance(intent.command, Settle):
            if isinstance(command := self._setting.resettle(self, scene), str):
                self._conflicts.judge_settlement(index, command)
                return intent.as_undone()
            intent = replace(intent, command=command)
        hindsight = self._hindsight(index)
        decide = self._decider(index, intent)
        result = decide(hindsight)
        if not (hindsight and hindsight.has_answers) and (line := self._untouched(index, intent, result)):
            return line
        return self._worked_out(index, intent, result, hindsight, decide)

    def _hindsight(self, index: int) -> Hindsight | None:
        scene, campaign = self.scenes[index], self.campaign
        if (hindsight := scene.hindsight_in(campaign)) is None:
            return None
        if ids := self._fates.to_stabilise(index, campaign, partial(self._ruleset.in_danger, campaign)):
            hindsight = replace(hindsight, stabilised=tuple(ids))
        if scene.played and (lost := secrets_lost(scene.played, scene.past.campaign, campaign)):
            hindsight = replace(hindsight, secrets=tuple(sorted({*hindsight.secrets, *lost})))
        if "lapse" in self.plan.in_force.answers(scene.intent.address).values():
            hindsight = replace(hindsight, lapsed=True)
        return hindsight

    def _server(self, line: Line) -> Server:
        return self._setting.server(f"correction-{line.stem}")

    def _dice(self, scene: Scene, line: Line) -> OldDice:
        return OldDice(line, scene.thread, scene.played, self._server(line), self.plan.number)

    def _decider(self, index: int, intent: Line) -> Callable[[Hindsight | None], Result]:
        scene, campaign = self.scenes[index], self.campaign
        dice, guards = self._dice(scene, intent), None
        if scene.passes_time or (scene.is_new and not intent.command.nests):
            shift = campaign.day - scene.past.campaign.day
            if not self._dated and (shift or scene.is_new):
                self._dated = DatedDice(played_by_day(self.scenes.since(index), self.pasts))
            if self._dated:
                dice.keep_dates(self._dated, campaign.day, shift)
        if scene.is_new and scene.hindsight and (played := scene.played):
            # A new command gets past only the guards that the one it replaces would have met here.
            old = redecide(self._ruleset, campaign, played, self._dice(scene, played), hindsight_of(played))
            guards = old.guards_passed if isinstance(old, Decision) else frozenset()
        return lambda hindsight: redecide(self._ruleset, campaign, intent, dice, hindsight, guards)

    def _untouched(self, index: int, intent: Line, result: Result) -> Line | None:
        """A stored version that the correction has not touched."""
        scene = self.scenes[index]
        stored = [
            (past, version)
            for past in self.pasts
            if (version := scene.thread.as_of(past.head))
            and version.follows(intent)
            and not (version.hindsight and version.hindsight.has_answers)
        ]
        for _, version in stored:
            if isinstance(result, Decision) and result.events == version.events:
                if result.interludes_refused or self._restores_death(index, version):
                    return None
                return self._accept(version, result)
        for past, version in stored:
            dice = OldDice(intent, scene.thread, version, self._server(intent), self.plan.number)
            played = hindsight_of(version)
            if scene.hindsight and (scene.hindsight.reorders or scene.hindsight.turns is None):
                # Turns that stand are this version's own: in a redo, the scene has another's.
                turns = None if scene.hindsight.turns is None else played.turns
                played = replace(played, turns=turns, reorders=scene.hindsight.reorders)
            old = redecide(self._ruleset, past.campaign, intent, dice, played)
            if isinstance(old, Decision) and old.events == version.events:
                self._ahead[past.head] = old.campaign
                continue
            if same_result(result, old):
                with suppress(Refusal):
                    return self._keep(version, scene)
            self._rules_changed.add(intent.address)
        return None

    def _restores_death(self, index: int, version: Line) -> bool:
        """Whether a redo brings back a death, which needs a question if the character has played since."""
        return version is not self.scenes[index].standing and any(e.alarm == "death" for e in version.events)

    def _worked_out(
        self,
        index: int,
        intent: Line,
        result: Result,
        hindsight: Hindsight | None,
        decide: Callable[[Hindsight | None], Result],
    ) -> Line:
        """Decide the line again with each answer that it turns out to need."""
        scene, strict = self.scenes[index], hindsight is None
        known = hindsight or Hindsight(turns=None, seconds=None)
        while True:
            if isinstance(result, Decision):
                reviewed = self._fates.review(index, self.campaign, result, known)
                if reviewed is known:
                    break
                known = reviewed
            elif isinstance(verdict := self._verdict(index, result, known), Remedy):
                known = replace(known, remedies=(*known.remedies, verdict))
            elif verdict == "keep" and scene.standing:
                return self._keep(replace(scene.standing, kept=True), scene)
            elif verdict == "refused" or not scene.passes_time:
                return intent.as_undone()
            else:
                known = replace(known, lapsed=True, remedies=())
            result, strict = decide(known), False

        def can_keep() -> bool:
            return intent.address not in self.plan.own and self._keeper.can_keep(self.campaign, scene)

        if self._fates.stays_revived(index, result.campaign, can_keep) and scene.standing:
            return self._keep(replace(scene.standing, kept=True), scene)
        stored = None if strict else to_store(known, result.events)
        return self._accept(replace(intent, events=result.events, hindsight=stored), result)

    def _verdict(self, index: int, refusal: Refusal, hindsight: Hindsight) -> Remedy | str:
        scene = self.scenes[index]
        line = scene.intent
        stuck = hindsight.lapsed or len(hindsight.remedies) == _MOST_REMEDIES
        if not stuck and (remedy := self._conflicts.made_good_before(line, refusal)):
            return remedy
        if stuck or line.address in self.plan.own:
            self.refused.append(Refused(line, refusal))
            return "refused"
        verdict = self._conflicts.judge(
            index, refusal, self.campaign, self._keeper.can_keep(self.campaign, scene)
        )
        if verdict == "lapse":
            self._lapses[line.address] = cause_of(refusal.detail)
        return verdict

    def _accept(self, line: Line, decision: Decision) -> Line:
        self.campaign = decision.campaign
        for at, nested in self._nested_lines.items():
            if nested.address in decision.interludes_seen_by:
                self._nested_lines[at] = replace(
                    nested, command_seen_by=decision.interludes_seen_by[nested.address]
                )
            elif refusal := decision.interludes_refused.get(nested.address):
                self._drop_nested(at, refusal)
        seen_by = decision.command_audience
        return line if line.command_seen_by == seen_by else replace(line, command_seen_by=seen_by)

    def _keep(self, line: Line, scene: Scene) -> Line:
        states = scene.past.campaign, self.campaign
        line = kept_secret(line, *states)
        self.campaign = self._keeper.after(self.campaign, line, scene)
        self._nested_lines |= {at: kept_secret(nested, *states) for at, nested in self._nested_lines.items()}
        return line

    def _record(self, old: Line | None, line: Line, days: tuple[int, int]) -> None:
        if line is not old and line != old:
            revision = Revised(line, changed_for(old, line), line.address in self._rules_changed)
            self.changes.append(Change(revision, old, *days, self._lapses.get(line.address)))
