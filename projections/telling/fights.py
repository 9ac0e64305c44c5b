"""A fight in one paragraph: who fought, who fell, and what it cost."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from msgspec import Struct

from domain.core.death import Died
from domain.core.event import Event, Names, Weight, plural
from domain.core.state import Campaign
from domain.fights.blows import Attacked, Damaged, Healed, Injured
from domain.fights.order import RoundStarted
from projections.telling.beats import Beat, listed

_LANDED = ("graze", "hit", "crit")


class _Fall(Struct):
    character: str
    text: str
    """Where a blow did it: "Mara kills"."""
    weapon: str | None = None


class FightTale:
    """It is given only events with its own secrecy, so that the paragraph can be read aloud whole."""

    def __init__(self, beat: Beat, name: Names, fighters: Iterable[str]) -> None:
        self.beat = beat
        self.fighters = dict.fromkeys(fighters)
        self.open = False
        self._name = name
        self._resumed = bool(self.fighters)
        self._rounds = 0
        self._foes: set[tuple[str, str]] = set()
        self._damage: Counter[str] = Counter()
        self._unsaid: Counter[str] = Counter()
        """The part of the damage that no sentence has told yet."""
        self._tallied: set[str] = set()
        """Those whose damage so far was told before a healing."""
        self._injuries: dict[str, list[str]] = {}
        self._course: list[str | _Fall] = []
        """Falls and the table's own words, in their order."""
        self._falls: dict[str, _Fall] = {}

    def say(self, words: str) -> None:
        self._course.append(words)

    def lead_up_to(self, events: Iterable[Event], campaign: Campaign[Any]) -> None:
        """Damage is summed at the end, but a healing must follow what it heals."""
        for id in (event.character for event in events if isinstance(event, Healed)):
            if self._unsaid[id] and not campaign.characters.items[id].npc:
                self.say(f"{self._name(id)} takes {self._unsaid.pop(id):,}{self._more(id)} damage")
                self._tallied.add(id)
                del self._damage[id]

    def _more(self, id: str) -> str:
        return " more" * (id in self._tallied)

    def add(self, events: Iterable[Event], campaign: Campaign[Any], said: bool) -> None:
        """The events of one entry, which was `said` if it has a sentence of its own."""
        blows: dict[str, Attacked] = {}
        for event in events:
            if isinstance(event, RoundStarted):
                self._rounds += 1
            elif isinstance(event, Attacked):
                self._foes |= {(event.character, event.target), (event.target, event.character)}
                if event.outcome in _LANDED:
                    blows[event.target] = event
            elif isinstance(event, Damaged):
                self._damage[event.character] += event.amount
                self._unsaid[event.character] += 0 if said else event.amount
            elif isinstance(event, Injured):
                told = event.text(self._name).removeprefix(f"{self._name(event.character)} ")
                self._injuries.setdefault(event.character, []).append(told.removeprefix("suffers "))
            elif event.weight > Weight.ROUTINE and (peril := event.peril(campaign)):
                self._fall(event, peril.character, blows.get(peril.character))

    def _fall(self, event: Event, id: str, blow: Attacked | None) -> None:
        dies, name = isinstance(event, Died), self._name
        if id in self._falls:
            if not dies:
                return
            self._course.remove(self._falls[id])
        if blow:
            fall = _Fall(id, f"{name(blow.character)} {'kills' if dies else 'fells'}", name.of(blow.weapon))
        else:
            fall = _Fall(id, event.text(name) if dies else f"{name(id)} goes down")
        self._falls[id] = fall
        self._course.append(fall)

    def _told(self) -> Iterator[str]:
        """Those who fell to one hand, one after another, share a sentence."""
        for blow, group in groupby(
            self._course, lambda s: isinstance(s, _Fall) and s.weapon and (s.text, s.weapon)
        ):
            steps = list(group)
            if blow:
                fallen = (self._name(step.character) for step in steps if isinstance(step, _Fall))
                yield f"{blow[0]} {listed(fallen)} ({blow[1]})"
            else:
                yield from (step if isinstance(step, str) else step.text for step in steps)

    def _opening(self, party: list[str]) -> str:
        others = [id for id in self.fighters if id not in party]
        hostile = {id for id in others if any((id, own) in self._foes for own in party)}
        allies = [
            id for id in others if id not in hostile and any((id, foe) in self._foes for foe in hostile)
        ]
        ours, theirs = [*party, *allies], [id for id in others if id not in allies]
        if not (ours and theirs):
            ours, theirs = list(self.fighters), []
        verb = "fight" if ours[1:] else "fights"
        words = [listed(map(self._name, ours)), f"{verb} on against" if self._resumed and theirs else verb]
        words += [
            listed(map(self._name, theirs)),
            f"for {plural(self._rounds, 'round')}" * (self._rounds > 1),
        ]
        return " ".join(filter(None, words))

    def _costs(self, party: list[str]) -> Iterator[str]:
        hurt = [id for id, amount in self._damage.most_common() if amount and id in party]
        amounts = {id: f"{self._damage[id]:,}{self._more(id)}" for id in hurt}
        if hurt:
            others = (f"{self._name(id)} {amounts[id]}" for id in hurt[1:])
            yield listed([f"{self._name(hurt[0])} takes {amounts[hurt[0]]} damage", *others])
        for id, injuries in self._injuries.items():
            if id in party:
                yield f"{self._name(id)} suffers {listed(dict.fromkeys(injuries))}"

    def finish(self, campaign: Campaign[Any]) -> None:
        party = [id for id in self.fighters if not campaign.characters.items[id].npc]
        if self.open:
            end = "The fight is not over"
        elif self._resumed:
            # Someone may have fallen before this part of it.
            end = "The fight ends"
        else:
            end = "" if self._falls else "Nobody falls"
        self.beat.paragraph = list(
            filter(None, (self._opening(party), *self._told(), *self._costs(party), end))
        )
        self.beat.characters = tuple(self.fighters)
