"""Where a command is decided: the campaign so far, the dice, and the events that come of it."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import reduce
from typing import Any, Generic, TypeVar

from msgspec import Struct

from domain.core.about import audience_of_topics, tagged
from domain.core.audience import GM_ONLY, Audience, both, either
from domain.core.command import Command
from domain.core.event import Event, type_of
from domain.core.fields import characters_in, topics_in
from domain.core.happening import happen_all
from domain.core.hindsight import Hindsight, LifeSpared, MadeGood, Step, TakenAsStable
from domain.core.overrules import Overruled, Reminded
from domain.core.rolls import Modifier, Rolled
from domain.core.ruleset import Ruleset
from domain.core.state import Campaign, Character
from domain.dice.faces import need_faces
from domain.dice.notation import Expression, parse
from domain.dice.operators import Comparison
from domain.dice.source import Dice, ImpossibleDie, check_face
from domain.refusal import Lacking, Refusal, unknown

MOST_EVENTS = 50_000

S = TypeVar("S", bound=Campaign[Any])
E = TypeVar("E", bound=Event)
K = TypeVar("K", bound=Command)


class Interlude(Struct, Generic[K], frozen=True):
    """A command that a correction inserted inside an advance."""

    address: str
    stem: str
    by: str
    command: K
    after_days: int


def command_audience(concealed: Audience, events: Sequence[Event], by: str) -> Audience:
    """A command that has no public event is as secret as its events. Its sender always sees it."""
    for event in events:
        if event.seen_by is None:
            break
    else:
        concealed = reduce(both, (event.seen_by for event in events), concealed)
    return either(concealed, (by,))


class Table(Generic[S]):
    """`emit` applies each event at once, so a rule always reads the campaign as it now stands."""

    def __init__(
        self,
        ruleset: Ruleset[Any, Any],
        campaign: S,
        dice: Dice,
        stem: str,
        interludes: Mapping[int, Sequence[Interlude[Command]]],
    ) -> None:
        self.ruleset = ruleset
        self.campaign = campaign
        self.dice = dice
        self.stem = stem
        """Names the entry in the ids of what it creates."""
        self.interludes = interludes
        self.interludes_seen_by: dict[str, Audience] = {}
        self.interludes_refused: dict[str, Refusal] = {}
        self.events: list[Event] = []
        self.warnings: list[str] = []
        self.steps_taken = 0
        """Of those that the GM's entries define."""
        self.day = 0
        self.dice_day = 0
        """The day in the keys of dice. It runs ahead of `day` while a character is caught up."""
        self.dice_prefix = ""
        self.inserted: str | None = None
        self.audience: Audience = None
        self.command_audience: Audience = None
        self.sender = ""
        self.command: Command = Command()
        self.in_correction = False
        """Also true of a command that a correction inserts, which has no hindsight."""
        self.hindsight: Hindsight | None = None
        """Set while a correction decides an old command again."""
        self.turns: deque[Step] | None = None
        """The steps of its fights that are still to be taken as they were played."""
        self.seconds: int | None = None
        """How long the clock is still to run, if that is fixed."""
        self.spared: tuple[str, ...] = ()
        self.guards_passed: frozenset[str] = frozenset()
        self._may_pass: frozenset[str] | None = None

    def look_back(self, hindsight: Hindsight, may_pass: frozenset[str] | None) -> None:
        """The table got past its guards once, so it passes them all again, or only those in `may_pass`."""
        self.hindsight, self._may_pass = hindsight, may_pass
        self.turns = None if hindsight.turns is None else deque(hindsight.turns)
        self.seconds, self.spared = hindsight.seconds, hindsight.spared

    @property
    def tidies_up(self) -> bool:
        """What a correction leaves in the way of an old command is put right, where the table would have."""
        return self.hindsight is not None and self.command.force is None

    def run(self, command: Command, sender: str) -> None:
        self.command, self.sender = command, sender
        if command.secret:
            self.audience = both(self.audience, (sender,))
        for id in characters_in(command):
            if id not in self.campaign.characters:
                raise Refusal(unknown("character", id, self.campaign.characters))
            if (named := self.campaign.characters.items[id]).stash and not command.takes_stash:
                raise Refusal(f"{named.name} is a stash, which only holds money and things.")
            if id in self.campaign.hidden and not command.keeps_secrets_apart(self.campaign):
                self.audience = both(self.audience, self.campaign.hidden[id])
        if command.about or topics_in(command):
            self._keep_as_secret_as_its_topics(command)
        self.conceal_command(self.audience)
        self._check_typed(command)
        command.decide(self)

    def _keep_as_secret_as_its_topics(self, command: Command) -> None:
        audience = both(self.audience, audience_of_topics(self.campaign, command))
        if audience is not None and command.fixed:
            raise Refusal("Everyone sees this entry, so it cannot be about a secret.").at("about")
        if audience is not None and self.audience is None and command.about:
            self.warn("This entry is about something that the players do not know of, so it is secret too.")
        self.audience = audience

    def warn(self, text: str) -> None:
        """Tell the sender of something that they may not have meant."""
        if text not in self.warnings:
            self.warnings.append(text)

    def remind(self, reminder: str, character: str | None = None, *, rule: str | None = None) -> None:
        """Tell the GM alone of something that the rules leave to them."""
        self.emit(Reminded(reminder, character, rule=rule), GM_ONLY)

    def emit(self, event: E, seen_by: Audience = None) -> E:
        if len(self.events) == MOST_EVENTS:
            raise Refusal(f"One entry holds at most {MOST_EVENTS:,} events. Do this in smaller steps.")
        event.day, event.inserted = self.day, self.inserted
        if seen_by is not None:
            event.seen_by = both(seen_by, event.seen_by)
        campaign = self.campaign
        # A year of downtime emits thousands of events, so those that cannot be secret make no calls.
        id = getattr(event, "character", None) if event.shows_numbers else None
        if self.audience is not None or campaign.hidden or (id and campaign.characters.items[id].npc):
            event.seen_by = self._audience_of(event, event.seen_by)
        if event.seen_by is None and not campaign.veils:
            event.apply(campaign)
        else:
            happen_all((event,), campaign)
        self.events.append(event)
        return event

    def _audience_of(self, event: Event, audience: Audience) -> Audience:
        if self.audience is not None:
            audience = both(audience, self.audience)
        if event.shows_numbers and (id := getattr(event, "character", None)):
            character = self.campaign.characters.items[id]
            if character.npc:
                audience = both(audience, character.numbers_seen_by)
        if self.campaign.hidden:
            for id in characters_in(event):
                audience = both(audience, self.campaign.hidden.get(id))
        return audience

    def roll(
        self,
        purpose: str,
        character: str | None,
        expression: str | Expression,
        modifiers: Sequence[Modifier] = (),
        *,
        dc: int | None = None,
        comparison: Comparison = ">=",
        reads: frozenset[str] | None = None,
        rule: str | None = None,
        seen_by: Audience = None,
        subject: str | None = None,
    ) -> Rolled:
        """Roll and emit. A total of `dc` or more succeeds.

        Dice are keyed by the character, or by `subject` where one character rolls for several others.
        `reads` names what a formula will read of the roll.
        """
        parsed = parse(expression) if isinstance(expression, str) else expression
        modifiers = tuple([modifier for modifier in modifiers if modifier.amount])
        bonus = sum([modifier.amount for modifier in modifiers])
        rolled = Rolled(
            purpose, parsed.text, (), 0, 0, character, modifiers, dc, subject, comparison, rule=rule
        )
        secret = self._audience_of(rolled, seen_by) is not None
        value, rolled.dice = self.dice.roll(
            self.dice_prefix + purpose, subject or character or "", self.dice_day, parsed, bonus, secret
        )
        if reads and not parsed.one_die and need_faces(reads) and not rolled.faces:
            raise ImpossibleDie(f"What comes of the '{purpose}' roll depends on each die. Give the faces.")
        rolled.natural, rolled.total = value - parsed.flat, value + bonus
        return self.emit(rolled, seen_by)

    def expect(self, purpose: str, expression: str) -> None:
        """Refuse typed faces that this expression cannot show, even if it ends up not being rolled."""
        if sides := parse(expression).sides:
            self._check_faces(purpose, max(sides))

    def forbid(self, detail: str, rule: str | None = None, at: str | None = None) -> None:
        """A guard: refuse, unless the GM forces the command or the table has got past it already.

        The caller carries on if this returns. `at` is the field at fault, where `detail` does not show it.
        """
        if self.tidies_up and (self._may_pass is None or detail in self._may_pass):
            self.guards_passed |= {detail}
        else:
            self.refuse(Refusal(detail, rule).at(*filter(None, [at])))

    def refuse(self, refusal: Refusal) -> None:
        """Like `forbid`, for matters of substance, which a correction does not pass over."""
        if self.command.force is None:
            refusal.overrulable = True
            remedy = refusal.remedy if isinstance(refusal, Lacking) else None
            if not (remedy and self.hindsight and remedy.kind == "requirement"):
                raise refusal
            if remedy not in self.hindsight.remedies:
                raise refusal
            self.emit(MadeGood(remedy.character, remedy.name, rule=refusal.rule))
            return
        # The refusal may quote hidden numbers. That the command was forced, and why, shows all the same.
        named = (self.campaign.characters[id].numbers_seen_by for id in characters_in(self.command))
        overruled = Overruled(refusal.detail, self.command.force, rule=refusal.rule)
        self.emit(overruled, reduce(both, named, None))

    def spares(self, character: Character) -> bool:
        """Ask before anyone dies. If the GM lets them live, the caller leaves them just alive, and stable."""
        if character.id not in self.spared:
            return False
        if not any(isinstance(e, LifeSpared) and e.character == character.id for e in self.events):
            self.emit(LifeSpared(character.id))
        return True

    def kill_as_played(self, until_day: int) -> None:
        """The deaths that the GM lets stand, up to this day of the entry."""
        for death in self.hindsight.deaths if self.hindsight else ():
            if death.day <= until_day and (character := self.campaign.characters[death.character]).alive:
                self.ruleset.kill(self, character, death.cause)

    def take_as_stable(self, character: Character) -> None:
        self.emit(TakenAsStable(character.id))
        self.ruleset.stabilise(self, character)

    def conceal_command(self, audience: Audience) -> None:
        """Keep the command's fields, though not its type or its public events, to this audience."""
        self.command_audience = both(self.command_audience, audience)

    @contextmanager
    def secretly(self, audience: Audience) -> Iterator[None]:
        before, self.audience = self.audience, both(self.audience, audience)
        try:
            yield
        finally:
            self.audience = before

    def new_id(self, kind: str) -> str:
        """An id for something that this entry creates. Number them yourself if there are several."""
        return f"{kind}-{self.stem}"

    def nest(self, command: Command, sender: str, stem: str, inserted: str | None = None) -> None:
        """Run another command as part of this one. If it is refused, nothing of it remains."""
        inner = Table(self.ruleset, self.campaign.fork(), self.dice, stem, {})
        inner.day, inner.dice_day, inner.dice_prefix = self.day, self.dice_day, f"{stem}:"
        inner.inserted, inner.audience = inserted or self.inserted, None if inserted else self.audience
        inner.spared, inner.steps_taken = self.spared, self.steps_taken
        try:
            inner.run(command, sender)
            inner.finish()
        finally:
            self.steps_taken = inner.steps_taken
        if len(self.events) + len(inner.events) > MOST_EVENTS:
            raise Refusal(f"One entry holds at most {MOST_EVENTS:,} events. Do this in smaller steps.")
        happen_all(inner.events, self.campaign)
        self.events += tagged(inner.events, command, inserted) if command.about else inner.events
        if inserted:
            self.interludes_seen_by[inserted] = command_audience(inner.command_audience, inner.events, sender)

    def finish(self) -> None:
        """End a command. It is refused if it leaves a character impossible."""
        if self.campaign.homebrew:
            self.ruleset.finish_command(self)
        roster = self.campaign.characters
        for id in sorted(roster.touched):
            c = roster[id]
            if fault := c.fault_in_holdings() if c.stash else self.ruleset.fault(self.campaign, c):
                raise Refusal(fault)

    def _check_typed(self, command: Command) -> None:
        if not command.dice:
            return
        purposes = self.ruleset.purposes_of(type(command))
        for purpose in command.dice:
            if not purposes:
                raise ImpossibleDie(f"`{type_of(command)}` rolls no dice. Leave `dice` out.")
            if purpose not in purposes:
                raise ImpossibleDie(unknown(f"`{type_of(command)}` roll called", purpose, purposes))
            if sides := purposes[purpose]:
                self._check_faces(purpose, self.campaign.options.sides_of(purpose, sides))

    def _check_faces(self, purpose: str, sides: int) -> None:
        if self.dice_prefix + purpose in self.dice.lenient:
            return
        for face in self.command.typed.get(purpose, ()):
            if isinstance(face, int):
                check_face(purpose, face, sides)
