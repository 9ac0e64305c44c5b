"""An entry as bytes: its public part, its secret part, and the hash that chains it. See docs/format.md."""

import re
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from os import urandom
from typing import Any, Generic

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from domain.core.audience import PUBLIC, Audience
from domain.core.command import Command
from domain.core.event import Event, type_of
from domain.core.ruleset import Ruleset
from domain.core.table import E, K
from domain.history.entry import Entry
from domain.history.orders import Instruction
from domain.history.story import Line, Place, Revised, Sight, Version, sight

canonical = msgspec.json.Encoder(order="sorted").encode
"""RFC 8785, given that nothing stored has a float, a huge number or a key outside ASCII."""

FIRST_PREVIOUS = "0" * 64
NO_SECRET = Raw()


class Heading(Struct, omit_defaults=True):
    recorded_at: str
    by: str
    type: str
    day: int
    session: int | None = None
    via: str | None = None


class PublicRevision(Struct, Generic[K, E], omit_defaults=True):
    """What everyone may know of a revision. With neither command nor events, the line is gone."""

    address: str
    place: Place
    command: K | None = None
    events: list[E] = []


class _PublicLine(Struct, Generic[K, E], omit_defaults=True):
    entry: int
    heading: Heading | None = None
    command: K | None = None
    events: list[E] = []


class Public(_PublicLine[K, E]):
    revisions: list[PublicRevision[K, E]] = []


class _SecretLine(Struct, Generic[K, E], omit_defaults=True):
    salt: str
    heading: Heading | None = None
    command: K | None = None
    command_seen_by: Audience = None
    events: list[tuple[int, E]] = []
    """Each with its index among all the entry's events."""


class Secret(_SecretLine[K, E]):
    revisions: list[Revised[K, E]] = []
    orders: list[Instruction[K]] = []
    warnings: list[str] = []
    key: str | None = None
    request: str | None = None


class Parts(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A stored entry, or a line of an export, with its parts as the bytes that were hashed."""

    entry: int
    hash: str
    public: Raw
    secret: Raw = NO_SECRET
    secret_digest: str | None = None
    """Stands in for the secret part in a player's export."""
    prose: dict[str, tuple[str, str]] = {}
    """In an export: the salt and the words of each digest that is first used here."""

    def digest_of_secret(self) -> str:
        return sha256(self.secret).hexdigest() if self.secret else self.secret_digest or ""

    def expected_hash(self, previous: str) -> str:
        hash = sha256(b"%s\n" % previous.encode())
        hash.update(self.public)
        hash.update(b"\n%s" % self.digest_of_secret().encode())
        return hash.hexdigest()


class _Document(Struct, Generic[K, E]):
    hash: str
    public: Public[K, E]
    secret: Secret[K, E]


class _PublicEvents(Struct, Generic[E], gc=False):
    events: list[E] = []


class _SecretEvents(Struct, Generic[E], gc=False):
    events: list[tuple[int, E]] = []


class _Events(Struct, Generic[E], gc=False):
    public: _PublicEvents[E]
    secret: _SecretEvents[E]


class _Line(Struct, Generic[K, E], gc=False):
    public: _PublicLine[K, E]
    secret: _SecretLine[K, E]


decode_parts = msgspec.json.Decoder(Parts).decode
_OPENING = re.compile(rb'\{"entry":\d+,"hash":"([0-9a-f]{64})"')


def hash_in(opening: bytes) -> str | None:
    """Keys are sorted, so the hash comes before all that is long."""
    return found[1].decode() if (found := _OPENING.match(opening)) else None


def _public_revision(line: Line) -> PublicRevision[Command, Event]:
    seen = sight(line, PUBLIC) or Sight(None, [])
    return PublicRevision(line.address, line.place, seen.command, seen.events)


def _heading(entry: Entry) -> Heading:
    return Heading(
        entry.recorded_at, entry.line.by, type_of(entry.line.command), entry.day, entry.session, entry.via
    )


def public_part(entry: Entry) -> Public[Command, Event]:
    if (seen := sight(entry.line, PUBLIC)) is None:
        if entry.is_sealed_to(PUBLIC):
            return Public(entry.number)
        seen = Sight(None, [])
    public: Public[Command, Event] = Public(entry.number, _heading(entry), seen.command, seen.events)
    if entry.revisions:
        public.revisions = [_public_revision(revision.line) for revision in entry.revisions_for(PUBLIC)]
    return public


def _secret_events(line: Line) -> list[tuple[int, Event]]:
    return [(index, event) for index, event in enumerate(line.events) if event.seen_by is not None]


def seal(entry: Entry, previous: str) -> bytes:
    """Give the entry its hash, and return the document to store."""
    line, public = entry.line, public_part(entry)
    secret: Secret[Command, Event] = Secret(
        salt=urandom(16).hex(),
        heading=None if public.heading else _heading(entry),
        command=None if public.command is line.command else line.command,
        command_seen_by=line.command_seen_by,
        events=[] if len(public.events) == len(line.events) else _secret_events(line),
        revisions=entry.revisions,
        orders=entry.orders,
        warnings=entry.warnings,
        key=entry.key,
        request=entry.request,
    )
    parts = Parts(entry.number, "", Raw(canonical(public)), Raw(canonical(secret)))
    entry.hash = parts.hash = parts.expected_hash(previous)
    return canonical(parts)


def _merge(public: list[Any], secret: list[tuple[int, Any]]) -> list[Any]:
    if not secret:
        return public
    merged: list[Any] = []
    for placed, (index, event) in enumerate(secret):
        merged += public[len(merged) - placed : index - placed]
        merged.append(event)
    return merged + public[len(merged) - len(secret) :]


def _of(generic: Any, *parameters: Any) -> Any:
    return generic[parameters]


def _decoder(generic: Any, *parameters: Any) -> Callable[[bytes | Raw], Any]:
    return msgspec.json.Decoder(_of(generic, *parameters)).decode


class Codec:
    """Reads one rulebook's entries."""

    def __init__(self, ruleset: Ruleset[Any, Any]) -> None:
        command, event = ruleset.vocabulary.any_command, ruleset.vocabulary.any_event
        self._document = _decoder(_Document, command, event)
        self._events = _decoder(_Events, event)
        self._line = _decoder(_Line, command, event)
        self.public = _decoder(Public, command, event)
        self.revision = _decoder(Revised, command, event)
        self.orders = _decoder(list, _of(Instruction, command))

    def events(self, document: bytes) -> list[Event]:
        """Only the events, as recorded: all that a replay needs."""
        found = self._events(document)
        return _merge(found.public.events, found.secret.events)

    def line(self, document: bytes) -> Line:
        """The entry's own line. A correction's revisions, which can be most of the story, are skipped."""
        found: _Line[Command, Event] = self._line(document)
        return _read(found.public, found.secret)[1]

    def entry(self, document: bytes) -> Entry:
        found: _Document[Command, Event] = self._document(document)
        secret = found.secret
        return replace(
            _entry(*_read(found.public, secret), found.hash),
            revisions=secret.revisions,
            orders=secret.orders,
            warnings=secret.warnings,
            key=secret.key,
            request=secret.request,
        )

    def public_entry(self, parts: Parts) -> tuple[int, Entry | None]:
        """The number in a public part, and what can be known of the entry from that part alone."""
        public: Public[Command, Event] = self.public(parts.public)
        if public.heading is None:
            return public.entry, None
        by = public.heading.by
        command = public.command or _known_by(public.heading.type)
        entry = _entry(public.heading, _line(public.entry, by, command, public.events), parts.hash)
        entry.line.command_seen_by = None if public.command else ()
        for r in public.revisions:
            line: Line = Version(
                address=r.address, place=r.place, by=by, command=r.command or Command(), events=r.events
            )
            line.undone, line.command_seen_by = not (r.command or r.events), None if r.command else ()
            entry.revisions.append(Revised(line))
        return public.entry, entry


@cache
def _known_by(type: str) -> Command:
    """Stands in for a command whose fields are secret."""
    command: Command = msgspec.defstruct(
        "Concealed", [], bases=(Command,), tag=type, namespace={"nests": False}
    )()  # type: ignore[assignment]
    return command


def _line(number: int, by: str, command: Command, events: list[Event]) -> Line:
    return Version(address=str(number), place=(number,), by=by, command=command, events=events)


def _read(public: _PublicLine[Command, Event], secret: _SecretLine[Command, Event]) -> tuple[Heading, Line]:
    heading, command = public.heading or secret.heading, secret.command or public.command
    if heading is None or command is None:
        raise msgspec.ValidationError("It has no heading or no command")
    line = _line(public.entry, heading.by, command, _merge(public.events, secret.events))
    line.command_seen_by = secret.command_seen_by
    return heading, line


def _entry(heading: Heading, line: Line, hash: str) -> Entry:
    return Entry(
        number=line.slot,
        recorded_at=heading.recorded_at,
        day=heading.day,
        session=heading.session,
        via=heading.via,
        line=line,
        hash=hash,
    )


@cache
def codec_of(ruleset: Ruleset[Any, Any]) -> Codec:
    return Codec(ruleset)
