"""Which lines of the story are worth telling, and in what words."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from domain.campaign.characters.creation import CharacterCreated
from domain.campaign.characters.roster import CaughtUp
from domain.campaign.house_rules import Adjusted
from domain.campaign.money.purse import Transaction
from domain.campaign.story.notes import Noted
from domain.campaign.time.clock import DayClosed, duration, seconds_passed
from domain.core.audience import Audience, Viewer
from domain.core.event import Event, Weight, type_of
from domain.core.fields import characters_in, topics_in
from domain.core.happening import happen_all
from domain.core.overrules import Overruled, Reminded
from domain.core.rolls import Rolled
from domain.core.state import Campaign, Fight
from domain.corrections.disclosure import Revealed
from domain.fights.blows import Attacked, Damaged
from domain.fights.order import FightStarted
from domain.history.story import Line, Sight, sight
from projections.causes import stopped_hits, untold_reason, with_reason
from projections.entries import line_text
from projections.events import Naming
from projections.telling.beats import Beat, listed, short_date
from projections.telling.downtime import downtime
from projections.telling.fights import FightTale

_HOUSEKEEPING = frozenset(
    {
        "equip",
        "unequip",
        "reload",
        "end-turn",
        "show",
        "hand-over",
        "define",
        "set-options",
        "end-conversation",
    }
)
"""Commands that are told only where someone gave them words."""
_BESIDE_A_FIGHT = frozenset({"reputation-changed", "renamed", "xp-earned"})
_IDLE = frozenset({"rolled", "checked", "margin-read", "action-taken", "time-passed", "gm-text-set"})
_AN_HOUR = 3_600


def _is_loss(event: Event) -> bool:
    pays = isinstance(event, Transaction) and event.heading != "purchase" and event.change < 0
    return pays or isinstance(event, Damaged)


def _named(events: Iterable[Event], campaign: Campaign[Any]) -> tuple[str, ...]:
    named = dict.fromkeys(id for event in events for id in (*characters_in(event), *event.about))
    return tuple(id for id in named if id in campaign.characters)


class Teller:
    """Give it the campaign before the first line, and then each line as corrected."""

    def __init__(self, campaign: Campaign[Any], viewer: Viewer, name: Naming) -> None:
        self.campaign = campaign.fork()
        self._viewer, self._name = viewer, name
        self._beats: list[Beat] = []
        self._tales: list[FightTale] = []
        self._at_hand: dict[str, FightTale] = {}
        """The fights that are open, or whose fallen are still lying about."""
        self._arrivals: dict[str, Beat] = {}
        self._stopped: list[Attacked] = []
        """The harmless hits of the line that is being told."""

    def tell(self, line: Line) -> None:
        campaign, present = self.campaign, list(self.campaign.present)
        fighting, day = {fight.id: self._fighters(fight) for fight in campaign.fights.peek()}, campaign.day
        fights = {fight.id: fight.seen_by for fight in campaign.fights.peek()}
        happen_all(line.events, campaign)
        if not (seen := sight(line, self._viewer)):
            return
        self._stopped = stopped_hits(line.events)
        secret = line.command_seen_by is not None and all(e.seen_by is not None for e in seen.events)
        beat = Beat(entry=line.address, day=day, text="", secret=secret)
        # The story is told as it now stands, not how it came to be corrected.
        if line.command.fixed:
            self._beats += self._revelations(beat, seen.events)
            return
        if seen.command and line.command_seen_by is not None and not secret:
            # A command can be concealed though its events are public, and so then are its words.
            words = untold_reason(seen, line_text(seen, self._name)), seen.command.note
            self._beats += (replace(beat, text=said, secret=True) for said in words if said)
            seen = Sight(None, seen.events)
        note = seen.command.note if seen.command else None
        beat.aside = f" — “{note}”" if note else ""
        fights |= {event.fight: event.seen_by for event in seen.events if isinstance(event, FightStarted)}
        if any(type(event) is DayClosed or type(event) is CaughtUp for event in seen.events):
            self._at_hand = {id: tale for id, tale in self._at_hand.items() if id in campaign.fights}
            self._beats += self._days(beat, seen.events, present)
        elif tale := self._tale_of(beat, seen.events, fights, fighting):
            self._add_to(tale, seen, note)
        else:
            self._beats += self._deeds(beat, seen, note)

    def tell_downtime(self, lines: Iterable[Line]) -> None:
        """Only the days that these lines pass, and as one stretch."""
        start = Beat(entry="", day=self.campaign.day, text="")
        present = list(self.campaign.present)
        events: list[Event] = []
        for line in lines:
            days = self.campaign.day - start.day
            happen_all(line.events, self.campaign)
            if self.campaign.day > start.day + days and (seen := sight(line, self._viewer)):
                events += (replace(event, day=days + event.day) for event in seen.events)
        if events:
            start.secret = all(event.seen_by is not None for event in events)
            self._beats += self._days(start, events, [id for id in present if id in self.campaign.present])

    def beats(self) -> list[Beat]:
        for id, tale in self._at_hand.items():
            tale.open = id in self.campaign.fights
        for tale in self._tales:
            tale.finish(self.campaign)
        return [beat for beat in self._beats if beat.text or beat.paragraph]

    def _revelations(self, beat: Beat, events: list[Event]) -> Iterator[Beat]:
        """An entry's first event says what it was, and the rest are its particulars."""
        for event in events[:1]:
            if isinstance(event, Revealed):
                about = tuple(id for id in (event.event.get("character"), *event.concerns()) if id)
                text, secret = f"It comes to light: {event.told}", event.seen_by is not None
                yield replace(beat, text=text, secret=secret, characters=about, weight=Weight.NOTABLE)

    def _days(self, beat: Beat, events: list[Event], present: list[str]) -> Iterator[Beat]:
        campaign, name = self.campaign, self._name
        if caught_up := next((event for event in events if isinstance(event, CaughtUp)), None):
            beat.text, living = caught_up.text(name), []
            events = [event for event in events if event is not caught_up]
        else:
            length = duration(seconds_passed(events))
            verb = "passes" if length == "1 day" else "pass"
            beat.text = f"{length} {verb}, to {short_date(name, campaign.day)}"
            living = [
                id for id in present if id not in campaign.hidden and not campaign.characters.items[id].npc
            ]
        start, *lines = downtime(replace(beat, aside=""), events, living, campaign, name)
        yield from (replace(start, aside=beat.aside), *lines)

    def _tale_of(
        self, beat: Beat, events: list[Event], fights: dict[str, Audience], before: dict[str, list[str]]
    ) -> FightTale | None:
        """The fight that these events belong to. `before` has who was in each fight before them."""
        named = set(_named(events, self.campaign))
        alike = [
            id
            for id, seen_by in fights.items()
            if self._viewer.sees(seen_by) and beat.secret == (seen_by is not None)
        ]
        own = [id for event in events if (id := getattr(event, "fight", None)) in alike]
        if not own and not any(type_of(event) in _BESIDE_A_FIGHT or topics_in(event) for event in events):
            own = [id for id in alike if named.intersection(before.get(id, ()))]
        if not own and len(alike) == 1 and all(isinstance(event, Noted) for event in events):
            own = alike
        if not own:
            targets = {event.target for event in events if isinstance(event, Attacked)}
            ended = (t for t in reversed(self._at_hand.values()) if t.beat.secret == beat.secret)
            return next((tale for tale in ended if targets.intersection(tale.fighters)), None)
        if (id := own[0]) not in self._at_hand or id not in before:
            self._beats.append(replace(beat, aside="", weight=Weight.OUTCOME))
            self._tales.append(FightTale(self._beats[-1], self._name, before.get(id, ())))
            self._at_hand[id] = self._tales[-1]
        # A creature's initiative is hidden, but everyone sees who is in the fight.
        for fighter in self._fighters(self.campaign.fights.items[id]) if id in self.campaign.fights else ():
            self._at_hand[id].fighters[fighter] = None
            if arrival := self._arrivals.pop(fighter, None):
                arrival.text = ""
        return self._at_hand[id]

    def _fighters(self, fight: Fight) -> list[str]:
        return [id for id in fight.initiative if self._viewer.sees(self.campaign.hidden.get(id))]

    def _add_to(self, tale: FightTale, seen: Sight, note: str | None) -> None:
        events = [event for event in seen.events if (event.seen_by is not None) == tale.beat.secret]
        for event in events:
            if isinstance(event, Noted):
                tale.say(event.note)
        said = bool(events and untold_reason(seen, ""))
        if said or note:
            tale.lead_up_to(events, self.campaign)
        if said:
            tale.say(self._in_brief(seen, events))
        if note:
            tale.say(note)
        tale.add(events, self.campaign, said)

    def _in_brief(self, seen: Sight, events: list[Event]) -> str:
        """One sentence, with its reason, that does not name its subject over and over."""
        if any(isinstance(event, Attacked) for event in events):
            events = [e for e in events if isinstance(e, Damaged) or e.weight == Weight.OUTCOME]
        elif len(paid := [e for e in events if isinstance(e, Transaction)]) == 2 and not sum(
            e.change for e in paid
        ):
            # What one pays, the other gets.
            events = [event for event in events if event is not paid[1]]
        elif any(event.weight >= Weight.NOTABLE for event in events):
            events = [event for event in events if not isinstance(event, Rolled)]
        told = line_text(
            Sight(seen.command, events[:1] if isinstance(events[0], Adjusted) else events),
            self._name,
            self._stopped,
        )
        clauses = with_reason(told, untold_reason(seen, told)).split("; ")
        names = [f"{self._name(id)} " for id in _named(events, self.campaign)]
        runs = groupby(clauses, lambda clause: next((who for who in names if clause.startswith(who)), ""))
        return "; ".join(
            who + listed(c.removeprefix(who) for c in run) if who else "; ".join(run) for who, run in runs
        )

    def _deeds(self, beat: Beat, seen: Sight, note: str | None) -> Iterator[Beat]:
        name, events = self._name, [e for e in seen.events if not isinstance(e, Reminded | Overruled)]
        own = [event for event in events if (event.seen_by is not None) == beat.secret]
        for event in events:
            if event.seen_by is not None and not beat.secret and event.weight >= Weight.NOTABLE:
                yield self._of_event(replace(beat, secret=True, aside=""), event)
        worded = bool(note or untold_reason(seen, "") or any(event.about for event in own))
        if not own or (not worded and _is_idle(seen, own)):
            yield replace(beat, text=note or "", aside="")
            return
        if arrivals := [event for event in own if isinstance(event, CharacterCreated)]:
            for event in arrivals:
                yield (arrival := self._of_event(beat, event))
                if event.npc and not self.campaign.characters.items[event.character].stash:
                    arrival.text, arrival.subjects = "appears", (name(event.character),)
                    self._arrivals |= {} if worded else {event.character: arrival}
            return
        top = max(event.weight for event in own)
        main = [event for event in own if event.weight >= min(top, Weight.ORDINARY)]
        roll = main[0]
        if (
            len(main) == 1
            and isinstance(roll, Rolled)
            and roll.dc is not None
            and roll.character
            and beat.aside
        ):
            yield replace(self._of_event(beat, roll), text="succeeds" if roll.success else "fails")
            return
        if len(main) > 1 and all(
            type_of(e) in (*_BESIDE_A_FIGHT, "band-crossed", "money-changed") for e in main
        ):
            yield from (
                self._of_event(beat, event) for event in sorted(main, key=lambda e: type(e) is not type(roll))
            )
            return
        told = self._saying(beat, self._in_brief(seen, own), own)
        told.loss |= bool(seen.command and type_of(seen.command) in ("take-item", "pass-thing"))
        yield told

    def _of_event(self, beat: Beat, event: Event) -> Beat:
        return self._saying(beat, event.text(self._name), [event])

    def _saying(self, beat: Beat, text: str, events: list[Event]) -> Beat:
        characters = _named(events, self.campaign)
        weight = max(Weight.NOTABLE if isinstance(event, Noted) else event.weight for event in events)
        beat = replace(beat, text=text, characters=characters, weight=weight, loss=any(map(_is_loss, events)))
        for who in map(self._name, characters):
            if text.startswith(f"{who} "):
                return replace(beat, text=text.removeprefix(f"{who} "), subjects=(who,))
        return beat


def _is_idle(seen: Sight, events: list[Event]) -> bool:
    """Dice that nobody explained, minutes on the clock, and the table's housekeeping."""
    if seen.command and type_of(seen.command) in _HOUSEKEEPING:
        return all(event.weight < Weight.OUTCOME for event in events)
    return seconds_passed(events) < _AN_HOUR and all(type_of(event) in _IDLE for event in events)
