"""Gathers an audit's findings, one entry at a time."""

from collections import Counter
from collections.abc import Mapping

from msgspec import msgpack
from msgspec.structs import replace

from domain.campaign.characters.creation import CharacterCreated
from domain.campaign.founding import OptionsSet
from domain.campaign.money.purse import Transaction
from domain.campaign.sessions import SessionEnded, SessionStarted
from domain.core.audience import Viewer
from domain.core.currency import currency_of
from domain.core.event import Event, Names, type_of
from domain.corrections.disclosure import Redacted, Revealed
from domain.corrections.disputes import Closings, DisputeClosed, Disputed
from domain.corrections.requests import Answered, Corrected
from domain.history.entry import Entry
from domain.history.story import Line, Sight, public_address, sight
from projections.audit.dice import DiceAudit
from projections.audit.findings import Act, Activity, Chain, CorrectionAct, Fault, Findings, Purse
from projections.audit.retries import Retries
from projections.causes import tells_reason
from projections.dice_changes import Throw, dice_changes, throws_in
from projections.entries import DisputeView, line_text, superseded

Purses = Mapping[str, tuple[int, int]]
"""Each character's money at the start and at the end."""

_unpack = msgpack.Decoder(list[Throw]).decode


class Audit:
    """Covers the entries from `first` to `last`, and whatever later entries did to them."""

    def __init__(self, viewer: Viewer, first: int, last: int) -> None:
        self.faults: list[Fault] = []
        self.dice = DiceAudit(self.faults, viewer.sees_all, whole=first == 1)
        self.names: dict[str, str] = {}
        self.currency: dict[str, int] | None = None
        self.sealed = 0
        self._viewer = viewer
        self._span = range(first, last + 1)
        self._members: dict[str, Activity] = {}
        self._overrides: list[Act] = []
        self._corrections: dict[int, CorrectionAct] = {}
        self._disputes: dict[int, DisputeView] = {}
        self._disclosures: dict[int, Act] = {}
        self._closings = Closings()
        self._retries = Retries()
        self._throws: dict[str, bytes] = {}
        """The rolls of each line as it stands, packed because there are so many."""
        self._flows: dict[str, Counter[tuple[str, bool]]] = {}

    @property
    def _name(self) -> Names:
        return Names(lambda id: self.names.get(id, id), currency_of(self.currency))

    def add(self, entry: Entry) -> None:
        inside = entry.number in self._span
        if entry.is_sealed_to(self._viewer):
            self.sealed += inside
            return
        seen = sight(entry.line, self._viewer) or Sight(None, [])
        if inside:
            activity = self._members.setdefault(entry.line.by, Activity(entry.line.by))
            activity.entries += 1
            kind = type_of(entry.line.command)
            activity.commands[kind] = activity.commands.get(kind, 0) + 1
            if entry.via:
                activity.via[entry.via] = activity.via.get(entry.via, 0) + 1
            self._add_line(entry.number, entry.line)
            self.dice.learn(entry.number, seen.events)
        versions = []
        # Undone lines first, so that one inserted in their place counts as a second try.
        for revision in sorted(entry.revisions_for(self._viewer), key=lambda r: not r.line.undone):
            if inside or revision.line.slot in self._span:
                address = revision.line.address
                old = self._throws_of(address) if revision.line.slot >= self._span.start else None
                self._add_line(entry.number, revision.line)
                if old is not None:
                    versions.append((address, old, self._throws_of(address)))
            if revision.line.address.isdigit():
                self._closings.revise(revision.line.slot, entry.number, revision.line.undone)
            if revision.line.address.isdigit() and (redone := self._corrections.get(revision.line.slot)):
                redone.undone_by = entry.number if revision.line.undone else None
        if type_of(entry.line.command) == "correct":
            reason = next((event.reason for event in seen.events if isinstance(event, Corrected)), None)
            self._corrections[entry.number] = CorrectionAct(
                entry.number,
                entry.line.by,
                reason,
                superseded(entry, self._viewer),
                [event.text(self._name) for event in seen.events if isinstance(event, Answered)],
                dice_changes(versions, self._name),
            )
        for event in seen.events:
            self._note(entry, event)

    def _throws_of(self, address: str) -> list[Throw]:
        return _unpack(self._throws[address]) if address in self._throws else []

    def _note(self, entry: Entry, event: Event) -> None:
        number, by = entry.number, entry.line.by
        if isinstance(event, Disputed):
            self._disputes[number] = DisputeView(
                number, public_address(event.contested), by, event.reason, "open"
            )
        elif isinstance(event, DisputeClosed):
            self._closings.add(number, event)
        elif isinstance(event, Revealed):
            self._disclosures[number] = Act(number, by, f"Secrets of entry {event.origin} are revealed")
        elif isinstance(event, Redacted):
            self._disclosures[number] = Act(
                number, by, replace(event, reason=None).text(self._name), event.reason
            )
        elif isinstance(event, SessionStarted | SessionEnded):
            self._retries.forget()

    def _add_line(self, number: int, line: Line) -> None:
        seen = sight(line, self._viewer) or Sight(None, [])
        self.dice.add(number, line, seen.events)
        self._retries.add(number, line if seen.command or seen.events else _gone(line), seen.events)
        self._throws.pop(line.address, None)
        if throws := throws_in(seen.events):
            self._throws[line.address] = msgpack.encode(throws)
        flows: Counter[tuple[str, bool]] = Counter()
        for event in seen.events:
            if isinstance(event, Transaction):
                flows[event.character, event.change > 0] += abs(event.change)
            elif isinstance(event, CharacterCreated):
                self.names[event.character] = event.name
            elif isinstance(event, OptionsSet):
                self.currency = event.options.get("currency", self.currency)
        self._flows.pop(line.address, None)
        if flows and line.slot in self._span and (line.slot > self._span[0] or len(line.place) == 1):
            self._flows[line.address] = flows
        command = seen.command
        is_new = line.address.partition(".")[0] == str(number)
        if command and is_new and (command.force or command.overrides):
            reason = command.force or getattr(command, "reason", None)
            text = line_text(seen, self._name)
            self._overrides.append(
                Act(public_address(line.address), line.by, text, reason, tells_reason(text, reason))
            )

    def _purses(self, known: Purses | None) -> list[Purse]:
        purses = {id: Purse(id) for id in known or ()}
        for flows in self._flows.values():
            for (id, incoming), cents in flows.items():
                purse = purses.setdefault(id, Purse(id))
                purse.in_cents += cents * incoming
                purse.out_cents += cents * (not incoming)
        for id, (opening, closing) in (known or {}).items():
            purse = purses[id]
            purse.opening_cents, purse.closing_cents = opening, closing
            purse.unexplained_cents = closing - opening - purse.in_cents + purse.out_cents
        return [p for p in purses.values() if p.in_cents or p.out_cents or p.opening_cents or p.closing_cents]

    def findings(self, campaign: str, session: int | None, hash: str, known: Purses | None) -> Findings:
        for dispute in self._disputes.values():
            if closing := self._closings.of(dispute.id):
                dispute.closed_by, closed = closing
                dispute.status, dispute.answer = closed.outcome, closed.reason
        money = self._purses(known)
        unbalanced = [purse for purse in money if purse.unexplained_cents]
        if self._viewer.sees_all:
            self.faults += (
                Fault(None, f"The money of {self._name(p.character)} does not balance.") for p in unbalanced
            )
        return Findings(
            intact=not self.faults,
            faults=sorted(self.faults, key=lambda fault: fault.entry or self._span.stop),
            campaign=campaign,
            session=session,
            chain=Chain(self._span.start, self._span.stop - 1, self.sealed, hash),
            members=list(self._members.values()),
            overrides=self._overrides,
            corrections=list(self._corrections.values()),
            disputes=list(self._disputes.values()),
            disclosures=list(self._disclosures.values()),
            retries=self._retries.found,
            dice=self.dice.result(),
            currency=self.currency,
            money=money,
            balanced=None if known is None else not unbalanced,
        )


def _gone(line: Line) -> Line:
    """A line that has become secret looks undone to the viewer."""
    return replace(line, undone=True)
