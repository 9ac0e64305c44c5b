"""Reusing a line's recorded dice, so that no roll which the players saw changes its faces."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from domain.campaign.time.clock import DayClosed
from domain.campaign.time.timers import TimerResumed, TimerStarted
from domain.core.event import Event
from domain.core.fields import characters_in
from domain.core.rolls import Rolled, dice_in
from domain.dice.source import REPLACED, TABLE, Dice, Die, Server, Sum, Typed
from domain.history.story import Line, Thread

_TIMER = re.compile(r"[0-9i]+-[0-9]+-([a-z0-9-]+):(.*)")
"""The purpose of a roll that a timer's command makes: the entry, the day, the timer, and its own purpose."""


def _roll_of(die: Die) -> tuple[str | None, str, str, int, str]:
    """The timer, the purpose, the subject, the day within the entry, and which of the roll's dice it is."""
    purpose, subject, day, which = die.key.split("/", 3)
    timer = _TIMER.fullmatch(purpose)
    return timer and timer[1], timer[2] if timer else purpose, subject, int(day), which


class DatedDice:
    """The server's dice in advances, by campaign day. They keep their day when an advance changes."""

    def __init__(self, lines: Iterable[tuple[Line, int]]) -> None:
        """Each line comes with the day on which it started."""
        self._dice: dict[tuple[str | None, str, str, int, str], Die] = {}
        self._used: set[tuple[str, str]] = set()
        self._delays: dict[str, int] = {}
        for line, start in lines:
            if any(type(event) is DayClosed for event in line.events):
                for die in (die for die in line.dice() if die.from_server):
                    timer, purpose, subject, day, which = _roll_of(die)
                    self._dice.setdefault((timer, purpose, subject, start + day, which), die)

    def follow(self, line: Line, shift: int) -> None:
        """Take note of a line's new version, which starts `shift` days later than it did."""
        self._used.update(die.source for die in line.dice())
        for event in line.events:
            if isinstance(event, TimerStarted | TimerResumed):
                self._delays[event.timer] = shift

    def staying(self, dice: Sequence[Die], shift: int) -> list[Die]:
        """Those of a line's dice that move with it. The rest belong to a date, and are found by it."""
        lent = {_roll_of(die)[:3] for die in dice if die.from_server and die.source in self._used}

        def stays(die: Die) -> bool:
            roll = _roll_of(die)
            return roll[:3] not in lent and (roll[0] is None or self._delays.get(roll[0], 0) == shift)

        return [die for die in dice if not die.from_server or stays(die)]

    def find(self, wanted: Die, start: int) -> Die | None:
        timer, purpose, subject, day, which = _roll_of(wanted)
        day += start - self._delays.get(timer or "", 0)
        die = self._dice.get((timer, purpose, subject, day, which))
        return die if die and die.source not in self._used else None


class OldDice:
    """`played` is the version that the table knows. `number` is the correction's."""

    def __init__(self, line: Line, thread: Thread, played: Line | None, server: Server, number: int) -> None:
        self._line, self._played, self._server = line, played, server
        self._recast = played is not None and not _same_people(played, line)
        self._recorded: dict[str, Die] = {}
        self._set_aside: dict[str, Die] = {}
        self._dated: DatedDice | None = None
        self._start = 0
        self._die_by_die: frozenset[str] = frozenset()
        typed = dict(line.command.typed)
        for nested in line.interludes:
            typed |= {f"{nested.stem}:{purpose}": faces for purpose, faces in nested.command.typed.items()}
        versions = [version for _, version in thread.versions if version is not played]
        recorded = [self._record(version) for version in ([*versions, played] if played else versions)]
        self._left = _left_to_deal(typed, recorded) if typed else {}
        fresh = {purpose for purpose, typist in line.typed_in.items() if typist == number}
        # Faces typed earlier may no longer fit. Only those typed for this correction are refused.
        self._lenient = frozenset(typed.keys() - fresh) if played or thread.first.events else frozenset()

    def _record(self, version: Line) -> list[Die]:
        line, found = self._line, []
        if not (rolls := [event for event in version.events if type(event) is Rolled]):
            return []
        dice = [die for roll in rolls for die in roll.dice]
        for purpose in [roll.dice[0].purpose for roll in rolls if roll.die_by_die]:
            # It was rolled in the old order, which stands unless faces have been typed for it since.
            if _typing(version, purpose) == _typing(line, purpose):
                self._die_by_die |= {purpose}
        # Dice are recorded by who rolled them, so typed faces are handed out again if the characters change.
        same_people = _same_people(version, line)
        same_replacements = version is self._played and version.replacements == line.replacements
        for die in dice:
            # Faces typed in an amendment set aside what was recorded for their purpose before it.
            same_typing = version.typed_in.get(die.purpose) == line.typed_in.get(die.purpose)
            stands = {TABLE: same_people, REPLACED: same_replacements}.get(die.origin, True)
            if same_typing and stands:
                found.append(die)
            elif die.from_server:
                self._set_aside[die.key] = die
        self._recorded |= {die.key: die for die in found}
        return found

    def keep_dates(self, dated: DatedDice, start: int, shift: int) -> None:
        self._dated, self._start = dated, start
        self._recorded = {die.key: die for die in dated.staying(list(self._recorded.values()), shift)}

    def deal(self, moves: Mapping[str, Die | None]) -> Dice:
        """`moves` gives dice a new key, and with None takes back typed ones that no roll used."""
        recorded, typed = self._recorded, self._left
        if moves:
            recorded = {key: die for key, die in (recorded | dict(moves)).items() if die}
            typed = {purpose: list(faces) for purpose, faces in typed.items()}
            for die in reversed([self._recorded[key] for key, moved in moves.items() if moved is None]):
                typed.setdefault(die.purpose, []).insert(0, Sum(die.face) if die.sides is None else die.face)
        return Dice(
            self._roll, typed, recorded.values(), self._line.replacements, self._lenient, self._die_by_die
        )

    def _roll(self, key: str, sides: int, secret: bool) -> Die:
        return self._set_aside.get(key) or self._server(key, sides, secret)

    def moves(self, events: Sequence[Event], so_far: Mapping[str, Die | None]) -> dict[str, Die | None]:
        """Old dice that these events leave unused, for the rolls that they would make with new ones."""
        dice = list(dice_in(events))
        new = [die for die in dice if die.key not in self._recorded and die.key not in so_far]
        if not (new := [die for die in new if die.origin != REPLACED]):
            return {}
        keys, sources = {die.key for die in dice}, {die.source for die in dice if die.from_server}
        played = self._played.dice() if self._played else ()
        keys.update(so_far)
        unused = [die for die in played if self._recorded.get(die.key) == die and die.key not in keys]
        wanted = {die.purpose for die in new}
        found: dict[str, Die | None] = {
            d.key: None for d in unused if d.origin == TABLE and d.purpose in wanted
        }
        if found:
            return found
        spare: dict[tuple[object, ...], list[Die]] = {}
        for die in unused:
            if die.origin == REPLACED or (die.from_server and die.source not in sources):
                spare.setdefault(self._kind(die), []).append(die)
        for die in (die for die in new if die.from_server):
            old = self._dated.find(die, self._start) if self._dated else None
            if old is None or old.source in sources:
                old = next((d for d in spare.get(self._kind(die), ()) if d.source not in sources), None)
            if old:
                sources.add(old.source)
                found[die.key] = old.moved_to(die.key)
        return found

    def _kind(self, die: Die) -> tuple[object, ...]:
        """Dice of one kind can stand in for each other."""
        timer, purpose, subject, _, _ = _roll_of(die)
        return timer, purpose, None if self._recast else subject, die.sides


def _same_people(one: Line, other: Line) -> bool:
    return one.command is other.command or characters_in(one.command) == characters_in(other.command)


def _typing(line: Line, purpose: str) -> object:
    return line.typed_in.get(purpose), [each for each in line.replacements if each.purpose == purpose]


def _left_to_deal(typed: Typed, versions: Iterable[list[Die]]) -> dict[str, list[int | Sum]]:
    """The typed faces that no version has used."""
    dealt: Counter[tuple[str, int | None]] = Counter()
    for dice in versions:
        dealt |= Counter((d.purpose, None if d.sides is None else d.face) for d in dice if d.origin == TABLE)
    return {purpose: list(_undealt(purpose, faces, dealt)) for purpose, faces in typed.items()}


def _undealt(
    purpose: str, faces: Sequence[int | Sum], dealt: Counter[tuple[str, int | None]]
) -> Iterator[int | Sum]:
    for face in faces:
        mark = purpose, None if isinstance(face, Sum) else face
        if dealt[mark] > 0:
            dealt[mark] -= 1
        else:
            yield face
