"""The story in blocks of about 1,000 events, each with the snapshot that it ends on.

A block is valid from the entry that wrote it (`born`) until a correction changes its events or the state at
its end (`retired`). So the blocks that are not retired hold today's story once, from its start. The newest
few entries are in no block yet, so an ordinary command writes one row.
"""

import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from hashlib import sha256
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct, msgpack
from msgspec.structs import replace

from domain.campaign.time.clock import DayClosed
from domain.core.audience import Audience
from domain.core.event import Event
from domain.core.fields import prose_in
from domain.core.happening import happen_all
from domain.core.ruleset import Ruleset
from domain.core.state import Campaign
from domain.core.table import E
from domain.corrections.prose import digests_of
from domain.history.story import Line, Place
from projections.events import numbered
from service import __version__
from service.journal.repeats import repeats_in
from service.journal.sums import Sums, sums_by_purse
from service.journal.terms import Noter, named_in, term, words_in
from service.storage.tables.index import Block, Cut

BLOCK_EVENTS = 1_000
_LINE_WEIGHT = 3
_EVENTS_A_CHARACTER = 10
_ENTRIES_AN_EVENT = 2
_COPIED_SHARE = 10

T = TypeVar("T")

_encode = msgpack.Encoder().encode


class DamagedIndex(Exception):
    pass


class Part(Struct, Generic[E], array_like=True):
    """Whole days of one line's events."""

    address: str
    place: Place
    start_day: int
    session: int | None
    events: list[E]
    note: str | None
    note_seen_by: Audience
    reason: str | None = None
    """The command's, where no event tells it. It is as secret as the note."""


Piece = Part[Event]


class Selection(Struct, Generic[E], array_like=True):
    """Some of a part's events, each with the number that it has among them all, on which its id rests."""

    piece: Part[E]
    indexes: list[int]


Excerpt = Selection[Event]


def weight(line: Line) -> int:
    return len(line.events) + _LINE_WEIGHT


def full_weight(campaign: Campaign[Any]) -> int:
    # Snapshots grow with the roster, the topics and the homebrew, so they thin out as those do.
    others = len(campaign.lore.topics) + len(campaign.homebrew) // _ENTRIES_AN_EVENT
    return max(BLOCK_EVENTS, _EVENTS_A_CHARACTER * len(campaign.characters) + others)


def is_full(tail_weight: int, campaign: Campaign[Any]) -> bool:
    return tail_weight >= BLOCK_EVENTS and tail_weight >= full_weight(campaign)


class Packer:
    """Packs and unpacks one rulebook's snapshots and blocks."""

    def __init__(self, ruleset: Ruleset[Any, Any]) -> None:
        part: Any = Part
        self._campaign = msgpack.Decoder(ruleset.campaign_type)
        self._pieces = msgpack.Decoder(list[part[ruleset.vocabulary.any_event]])
        selection: Any = Selection
        self._excerpts = msgpack.Decoder(list[selection[ruleset.vocabulary.any_event]])
        self._sums = msgpack.Decoder(list[Sums])
        schema = msgspec.json.encode(
            [__version__, _shape(msgspec.inspect.type_info(ruleset.campaign_type), set())]
        )
        self.shape = sha256(schema).hexdigest()[:16]
        """Another release may word events or hold state otherwise, so it makes its own index."""

    def campaign(self, snapshot: bytes) -> Campaign[Any]:
        campaign: Campaign[Any] = unpack(self._campaign.decode, snapshot)
        return campaign

    def pieces(self, body: bytes) -> list[Piece]:
        pieces: list[Piece] = unpack(self._pieces.decode, body)
        return pieces

    def excerpts(self, body: bytes) -> list[Excerpt]:
        excerpts: list[Excerpt] = unpack(self._excerpts.decode, body)
        return excerpts

    def sums(self, body: bytes) -> list[Sums]:
        return unpack(self._sums.decode, body)


def _shape(described: Any, seen: set[type]) -> Any:
    """The names and kinds of every field in a type, however deep."""
    if isinstance(described, msgspec.inspect.StructType):
        if described.cls in seen:
            return described.cls.__name__
        seen.add(described.cls)
        return [(field.encode_name, _shape(field.type, seen)) for field in described.fields]
    inner = [
        getattr(described, name, ()) for name in ("type", "item_type", "value_type", "types", "item_types")
    ]
    nested = [t for found in inner for t in (found if isinstance(found, tuple) else (found,))]
    return [type(described).__name__, *(_shape(t, seen) for t in nested)]


def _pack(value: object) -> bytes:
    return zlib.compress(_encode(value), 1)


def read(decode: Callable[[Any], T], stored: object) -> T:
    """Decode a value from any derived table."""
    try:
        return decode(stored)
    except (zlib.error, msgspec.DecodeError, TypeError, ValueError) as error:
        raise DamagedIndex from error


def unpack(decode: Callable[[bytes], T], packed: bytes) -> T:
    return read(decode, read(zlib.decompress, packed))


@cache
def packer_of(ruleset: Ruleset[Any, Any]) -> Packer:
    return Packer(ruleset)


def piece_of(line: Line, day: int, session: int | None, events: list[Event]) -> Piece:
    command, reason = line.command, getattr(line.command, "reason", None)
    if reason and any(reason in prose_in(event) for event in events):
        reason = None
    return Part(line.address, line.place, day, session, events, command.note, line.command_seen_by, reason)


def play(campaign: Campaign[Any], line: Line) -> Piece:
    """Apply a whole line to a fork, and say when it happened."""
    day, open_before = campaign.day, campaign.in_session
    happen_all(line.events, campaign)
    # The first line creates the campaign, and sets its starting day.
    day = campaign.day if line.place == (1,) else day
    session = campaign.session if open_before or campaign.in_session else None
    return piece_of(line, day, session, line.events)


def _rarest(counts: Counter[str], room: int) -> Iterator[str]:
    for count, id in sorted((count, id) for id, count in counts.items()):
        if (room := room - count) >= 0:
            yield id


def _mentions(pieces: Iterable[Piece], topics: set[str]) -> dict[str, bytes]:
    found: dict[str, list[Excerpt]] = {}
    for piece in pieces:
        own: dict[str, Excerpt] = {}
        for index, event in numbered(piece.events):
            for id in topics & named_in(event):
                if id not in own:
                    own[id] = Selection(replace(piece, events=[]), [])
                    found.setdefault(id, []).append(own[id])
                own[id].piece.events.append(event)
                own[id].indexes.append(index)
    return {id: _pack(excerpts) for id, excerpts in found.items()}


class Cutter:
    """Plays lines from the end of a block on, and cuts further blocks from them."""

    def __init__(
        self, campaign: Campaign[Any], last_number: int, events: int, revised: Mapping[int, int]
    ) -> None:
        """`revised` is the weight of each correction's revisions, which make its row slower to read."""
        self.campaign = campaign.fork()
        self._revised = revised
        self._authors: set[str] = set()
        self.tail_weight = 0
        self._number = last_number
        self._events = events
        self._pieces: list[Piece] = []
        self._cut_in_slot = False
        self._noter = Noter()

    def cut(self, lines: Iterable[Line]) -> Iterator[Block]:
        for line in lines:
            if len(line.events) > BLOCK_EVENTS and not line.command.fixed:
                yield from self._cut_inside(line)
            else:
                self.play(line)
            self.tail_weight += _LINE_WEIGHT
            if len(line.place) == 1:
                self.tail_weight += self._revised.get(line.slot, 0)
                # A slot that was cut inside must also end a block, so that the tail starts on an entry.
                if self._cut_in_slot or is_full(self.tail_weight, self.campaign):
                    yield self.end(line.slot)

    def cut_at(self, lines: Iterable[Line], cuts: Sequence[Cut]) -> Iterator[Block]:
        """Blocks that end where others did. There are fewer if a line no longer has the day of a cut."""
        wanted, long_lines = set(cuts), {address for _, address, _ in cuts}
        for line in lines:
            if line.address in long_lines:
                yield from self._cut_inside(line, wanted)
            else:
                self.play(line)
            if len(line.place) == 1 and (line.slot, None, 0) in wanted:
                yield self.end(line.slot)

    def play(self, line: Line) -> None:
        """A whole line, with no cut inside it."""
        self._add(play(self.campaign, line))
        self._authors.add(line.by)

    def keep(self, pieces: Iterable[Piece], authors: Iterable[str]) -> None:
        """Play those of an earlier block, which are quicker to read than their lines."""
        for piece in pieces:
            self._apply(piece)
        self._authors.update(authors)

    def leap(self, pieces: Iterable[Piece], campaign: Campaign[Any]) -> None:
        """As `keep`, for pieces that are known to end in this state."""
        for piece in pieces:
            self._add(piece)
        self.campaign = campaign

    def end(self, slot: int) -> Block:
        """The block that ends with the entry that was played last."""
        self._cut_in_slot = False
        return self._block(slot, None, 0)

    def _cut_inside(self, line: Line, cuts: set[Cut] | None = None) -> Iterator[Block]:
        campaign, first = self.campaign, 0
        day, session, full = (
            campaign.day,
            campaign.session if campaign.in_session else None,
            full_weight(campaign),
        )
        for count, event in enumerate(line.events, start=1):
            if type(event) is DayClosed and (
                (line.slot, line.address, event.day) in cuts
                if cuts
                else self.tail_weight + count - first >= full
            ):
                self._apply(piece_of(line, day, session, line.events[first:count]))
                first, self._cut_in_slot = count, True
                yield self._block(line.slot, line.address, event.day)
        self._apply(piece_of(line, day, session, line.events[first:]))
        self._authors.add(line.by)

    def _apply(self, piece: Piece) -> None:
        happen_all(piece.events, self.campaign)
        self._add(piece)

    def _add(self, piece: Piece) -> None:
        if piece.events:
            self._pieces.append(piece)
            self._events += len(piece.events)
            self.tail_weight += len(piece.events)

    def _block(self, slot: int, cut_in: str | None, cut_after: int) -> Block:
        pieces, self._pieces, self.tail_weight = self._pieces, [], 0
        self._number += 1
        repeats = repeats_in((piece.start_day, piece.events) for piece in pieces)
        noted = self._noter.note({key: event for key, (event, _) in repeats.items()}, self.campaign)
        authors, self._authors = {term("by", name.encode().hex()) for name in self._authors}, set()
        terms = "".join(sorted(authors.union(*(each.terms for each in noted.values()))))
        texts = [
            *(each.text for each in noted.values()),
            *(said for p in pieces for said in (p.note, p.reason) if said),
            *digests_of([event for event, _ in repeats.values()]),
        ]
        distinct = " ".join(dict.fromkeys(" ".join(texts).split(" ")))
        words = " ".join(dict.fromkeys(words_in(distinct)))
        day, snapshot, body = self.campaign.day, _pack(self.campaign), _pack(pieces)
        roster, counts = self.campaign.characters.items, Counter[str]()
        for key, (_, days) in repeats.items():
            for id in noted[key].named:
                counts[id] += len(days)
        # Most characters are in too many events to keep them twice, so an empty row stands for the block.
        people = Counter({id: count for id, count in counts.items() if id in roster})
        room = sum(len(piece.events) for piece in pieces) // _COPIED_SHARE
        copied = {*counts.keys() - roster.keys(), *_rarest(people, room)}
        mentions = dict.fromkeys(people, b"") | (_mentions(pieces, copied) if copied else {})
        purses = sums_by_purse(repeats.values())
        mentions |= {key: _pack(sums) for key, sums in purses.items()}
        return Block(
            self._number, slot, cut_in, cut_after, day, self._events, terms, words, snapshot, body, mentions
        )
