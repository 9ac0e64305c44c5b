"""The lines that a correction walks, each with the version that was played."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, tee
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from domain.campaign.time.clock import AdvanceTime, DayClosed
from domain.core.hindsight import Hindsight
from domain.core.ruleset import Ruleset
from domain.core.state import SECONDS_A_DAY, Campaign
from domain.corrections.ambushers import around_ambushers
from domain.corrections.planning import Plan
from domain.corrections.played import hindsight_of, same_play, without_answers
from domain.history.story import Line, Thread

T = TypeVar("T")


class Past(Struct):
    """The story as it stood at one head, played alongside the walk."""

    head: int
    campaign: Campaign[Any]
    played_on: frozenset[str] = frozenset()
    """For a redo: the fights that went on under the correction, and so keep the turns that it gave them."""


class Scene(Struct):
    thread: Thread
    intent: Line
    """The line with the corrections in force applied."""
    standing: Line | None
    """Its version before this correction."""
    played: Line | None
    """The version whose turns, length and dice stand. None for a command that is being inserted."""
    past: Past
    """Where `played` belongs."""
    hindsight: Hindsight | None
    is_new: bool
    """It has a command that the table has not played."""

    @property
    def goes_on(self) -> bool:
        """It is in the story now, and the correction does not undo it."""
        return not (self.intent.undone or self.intent.command.fixed) and (
            self.is_new or any(version and not version.undone for version in (self.standing, self.in_past))
        )

    @property
    def in_past(self) -> Line | None:
        return self.thread.as_of(self.past.head)

    @property
    def passes_time(self) -> bool:
        return bool(self.hindsight and self.hindsight.seconds)

    def hindsight_in(self, campaign: Campaign[Any]) -> Hindsight | None:
        """What the table chose, fitted to the corrected campaign as it stands before this line."""
        if (hindsight := self.hindsight) is None:
            return None
        command, past = self.intent.command, self.past.campaign
        dated = isinstance(command, AdvanceTime) and (command.until_day or command.until_date)
        if dated and hindsight.seconds is not None and not hindsight.notices:
            # The table chose the day to stop on, so the advance makes up for one before it that changed.
            late = (campaign.day - past.day) * SECONDS_A_DAY + campaign.second - past.second
            return replace(hindsight, seconds=max(hindsight.seconds - late, 0))
        if hindsight.reorders and hindsight.turns is None and self.played and hindsight.fight:
            was, now = (each.fights.items.get(hindsight.fight) for each in (past, campaign))
            if was and now and was.turn not in now.initiative:
                # The turn that this line ended is gone, so the next one may have begun already.
                return replace(hindsight, turns=hindsight_of(self.played).turns)
        return around_ambushers(hindsight, self.played, past, campaign) if self.played else hindsight


def played_by_day(scenes: Iterable[Scene], pasts: Sequence[Past]) -> Iterator[tuple[Line, int]]:
    """Each line as it was played, with the day on which it started. `pasts` stand before the first."""
    days = {past.head: past.campaign.day for past in pasts}
    for scene in scenes:
        if scene.played:
            yield scene.played, days[scene.past.head]
        for head in days:
            version = scene.thread.as_of(head)
            days[head] += sum(type(event) is DayClosed for event in version.events) if version else 0


class Scenes:
    """A walk's scenes in order. Each is read when it is first needed, since a walk may stop early."""

    def __init__(
        self, threads: Iterable[Thread], plan: Plan, pasts: Sequence[Past], ruleset: Ruleset[Any, Any]
    ) -> None:
        self.read: list[Scene] = []
        self._unread = iter(threads)
        self._scene_of: Callable[[Thread], Scene] = lambda thread: _scene(thread, plan, pasts, ruleset)
        self._freed: dict[str, Hindsight] = {}
        self._foreseen: list[tuple[Callable[[], object], object]] = []

    def __getitem__(self, index: int) -> Scene:
        return self.read[index]

    def since(self, index: int) -> Iterator[Scene]:
        while index < len(self.read) or self._read_one():
            yield self.read[index]
            index += 1

    def _read_one(self) -> bool:
        if (thread := next(self._unread, None)) is None:
            return False
        self.read.append(scene := self._scene_of(thread))
        scene.hindsight = self._freed.get(scene.intent.address, scene.hindsight)
        return True

    def foresee(self, look: Callable[[], T]) -> T:
        """What `look` finds in later scenes. It must depend on nothing else that changes."""
        self._foreseen.append((look, found := look()))
        return found

    def extend(self, threads: Iterable[Thread]) -> bool:
        """Add what has been played since. False if that changes anything that was foreseen."""
        self._unread = chain(self._unread, threads)
        return all(look() == found for look, found in self._foreseen)

    def free_open_fights(self, newest_first: Iterable[Thread], today: Campaign[Any]) -> bool:
        """False if that changes a scene which has been read already."""
        before, self._freed = self._freed, {}
        each = tee(map(self._scene_of, newest_first), len(today.fights))
        for id, scenes in zip(today.fights, each, strict=True):
            for scene, hindsight in _freed(id, scenes):
                self._freed[scene.intent.address] = scene.hindsight = hindsight
        addresses = (scene.intent.address for scene in self.read)
        return before == self._freed or all(before.get(a) == self._freed.get(a) for a in addresses)


def _scene(thread: Thread, plan: Plan, pasts: Sequence[Past], ruleset: Ruleset[Any, Any]) -> Scene:
    now, standing = pasts[0], thread.as_of(pasts[0].head)
    if thread.first.command.fixed:
        return Scene(thread, thread.first, standing, standing, now, None, False)
    intent = plan.in_force.intent(thread, ruleset)
    live = [
        (now, line) for stored, line in reversed(thread.versions) if stored <= now.head and not line.undone
    ]
    if intent.address in plan.rewritten:
        # An old version with the same command may have run for another length.
        live = live[:1]
    for past in pasts[1:]:
        before = thread.as_of(past.head)
        if before and not before.undone and hindsight_of(before).fight not in past.played_on:
            live.insert(0, (past, before))
    for past, line in live:
        if same_play(line.command, intent.command):
            return Scene(thread, intent, standing, line, past, without_answers(hindsight_of(line)), False)
    past, played = live[0] if live else (now, None)
    if played is None or type(played.command) is not type(intent.command):
        return Scene(thread, intent, standing, played, past, None, True)
    old = hindsight_of(played)
    hindsight = Hindsight(fight=old.fight, turns=old.turns, seconds=None)
    return Scene(thread, intent, standing, played, past, hindsight, True)


def _freed(fight: str, newest_first: Iterable[Scene]) -> Iterator[tuple[Scene, Hindsight]]:
    """A fight that is still open follows the corrected state from its last change of turn.

    If someone has already acted in that turn, it stays theirs.
    """
    actors: set[str | None] = set()
    for scene in newest_first:
        if not scene.goes_on:
            continue
        played = scene.hindsight or Hindsight()
        turns = [step for step in played.turns or () if step.fight == fight and step.kind == "turn"]
        if turns:
            acted = turns[-1].characters[0] in actors
            yield scene, replace(played, turns=played.turns if acted else None, reorders=True)
            return
        if scene.intent.command.who == "owner":
            actors.add(scene.intent.command.actor())
        if scene.hindsight and played.fight in (None, fight):
            yield scene, replace(played, turns=None)
