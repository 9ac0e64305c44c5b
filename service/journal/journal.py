"""One campaign's journal: its newest state, and appending to it."""

import secrets
import threading
import zlib
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct

from domain.core.abandonment import watching
from domain.core.ruleset import Ruleset
from domain.core.state import Campaign
from domain.dice.seeds import Seeds, commitment
from domain.dice.source import Server
from domain.history.entry import Entry
from projections.missing import Missing
from service.journal.blocks import DamagedIndex, packer_of, play, weight
from service.journal.format import FIRST_PREVIOUS, decode_parts, hash_in, seal
from service.journal.gaps import is_whole
from service.journal.index import index, index_all, without_rows
from service.journal.prose import Prose, digests_in
from service.journal.recutting import Recutting
from service.journal.reindexing import reindex_once, repair
from service.journal.story import Story
from service.storage.database import Database, Fingerprint, Row, Statement
from service.storage.errors import Rejected, Unavailable
from service.storage.fingerprints import prefix_of, was_lost
from service.storage.rewinds import note_loss
from service.storage.tables.campaigns import CampaignTable
from service.storage.tables.prose import Passages

LARGE_ROSTER = 100
RECENT_STATES = 20
_REMOVED = "This campaign has been removed from the server."


class Overtaken(Exception):
    """The campaign is no longer as it was when the entry was decided."""


def new_seeds() -> Seeds:
    return Seeds(secrets.token_hex(32), secrets.token_hex(32))


def _shape_of(ruleset: Ruleset[Any, Any]) -> str:
    return f"{packer_of(ruleset).shape}:"


def new_stamp(ruleset: Ruleset[Any, Any]) -> str:
    return _shape_of(ruleset) + secrets.token_hex(8)


class Head(Struct, frozen=True):
    fingerprint: Fingerprint
    hash: str
    campaign: Campaign[Any]
    tail_weight: int
    seeds: Seeds
    recent: tuple[Campaign[Any], ...] = ()
    """The states just before it. Only a large roster has them, as its snapshots are slow to read."""
    rows: int | None = None
    """The index's lookups and revisions. They are counted when a block is first cut."""

    @property
    def number(self) -> int:
        return self.fingerprint.number

    @property
    def seeds_recorded(self) -> bool:
        """False in a fork or an import, until it commits to its own."""
        return commitment(self.seeds.open) == self.campaign.seed_hash

    @property
    def seed_pair(self) -> int:
        return self.campaign.seed_pair + (not self.seeds_recorded)

    def server(self, scope: str) -> Server:
        return self.seeds.server(self.seed_pair, scope)


def _remembering(recent: tuple[Campaign[Any], ...], campaign: Campaign[Any]) -> tuple[Campaign[Any], ...]:
    """Each shares nearly all its characters with the next."""
    return (*recent, campaign)[-RECENT_STATES:] if len(campaign.characters) >= LARGE_ROSTER else ()


class Journal:
    def __init__(self, database: Database, id: str, name: str, ruleset: Ruleset[Any, Any]) -> None:
        self.database = database
        self.id = id
        self.name = name
        self.ruleset = ruleset
        self.prose = Prose(database, id)
        self.writing = threading.RLock()
        """Only saves this process's writers from retrying. The insert's own check ensures correctness."""
        self.went_back = False
        """Whether an entry that this object has seen is gone, which makes all its caches invalid."""
        self._campaigns = CampaignTable(database)
        self._shape = _shape_of(ruleset)
        self._head: Head | None = None
        self._last: Fingerprint | None = None

    def story(self, head: int, pending: Entry | None = None) -> Story:
        known = self._head
        recent = known.recent if known and known.number == head and not pending else ()
        return Story(self.database, self.id, self.ruleset, head, pending, recent)

    def newest(self) -> int:
        return self.database.newest(self.id)

    def require_present(self) -> None:
        """Call it after a long read, which a removal of the campaign would silently cut short."""
        if not self.newest():
            raise Missing(_REMOVED)

    def known_head(self) -> Head:
        """The newest head that this process has seen, without asking the database."""
        return self._head or self.head()

    def _fingerprint(self) -> Fingerprint:
        if (fingerprint := self._campaigns.fingerprint(self.id)) is None:
            raise Missing(_REMOVED)
        return fingerprint

    def is_at(self, fingerprint: Fingerprint) -> bool:
        """Whether there is nothing to `confirm`."""
        head = self._head
        return head is not None and head.fingerprint == fingerprint == self._last and not self.went_back

    def confirm(self, fingerprint: Fingerprint) -> bool:
        """Check a fingerprint that was just read. False if entries were lost, or the index was rebuilt."""
        last = self._last
        lost = (
            last is not None and last != fingerprint and was_lost(self.database, self.id, last, fingerprint)
        )
        if last and lost:
            note_loss(self.database, self.id, last.number)
            self.went_back = True
        if last is None or lost or fingerprint.number > last.number:
            self._last = fingerprint
        if not fingerprint.stamp.startswith(self._shape):
            self.rebuild(fingerprint.stamp)
            return False
        return not lost

    def check_index(self) -> None:
        """Count its rows, and make it again if any is missing."""
        fingerprint = self._fingerprint()
        # An entry that cannot be read is for the audit to name.
        with suppress(msgspec.DecodeError, zlib.error):
            if not fingerprint.stamp.startswith(self._shape) or not is_whole(self.story(fingerprint.number)):
                self.rebuild(fingerprint.stamp)

    def head(self, seen: Fingerprint | None = None) -> Head:
        """`seen` is what the database gave during this request. It may save asking again."""
        if (head := self._head) and head.fingerprint == seen:
            return head
        try:
            return self._newest_head()
        except DamagedIndex:
            self.rebuild()
            return self._newest_head()

    def _newest_head(self) -> Head:
        while True:
            if not self.confirm(fingerprint := self._fingerprint()):
                continue
            if (head := self._head) and head.fingerprint == fingerprint:
                return head
            if head := self._load(fingerprint):
                self._head = head
                return head

    def _load(self, fingerprint: Fingerprint) -> Head | None:
        """None if the history or its index was replaced meanwhile."""
        story = self.story(fingerprint.number)
        checkpoint = story.checkpoint(fingerprint.number)
        campaign, tail_weight = checkpoint.campaign, 0
        recent: tuple[Campaign[Any], ...] = ()
        for line in story.lines(checkpoint.slot + 1, fingerprint.number):
            play(campaign, line)
            tail_weight += weight(line)
            is_recent = len(line.place) == 1 and 0 < fingerprint.number - line.slot <= RECENT_STATES
            if is_recent and (recent := _remembering(recent, campaign)):
                campaign = campaign.sealed().fork()
        hash = self.hash_of(fingerprint.number) or FIRST_PREVIOUS
        if (found := self._campaigns.seeds_and_fingerprint(self.id)) is None:
            raise Missing(_REMOVED)
        seeds, now = found
        if now.stamp != fingerprint.stamp or was_lost(self.database, self.id, fingerprint, now):
            return None
        return Head(fingerprint, hash, campaign.sealed(), tail_weight, seeds, recent)

    def hash_of(self, number: int) -> str | None:
        if hash := hash_in(self.database.opening(self.id, number)):
            return hash
        # An entry that was edited in the database must still open, so that the audit can name it.
        rows = self.database.entries(self.id, number - 1, number)
        return next((decode_parts(row.document).hash for row in rows), None)

    def append(
        self,
        head: Head,
        entry: Entry,
        campaign: Campaign[Any],
        prose: Passages,
        seeds: Seeds | None = None,
        statements: Sequence[Statement] = (),
        recut: Recutting | None = None,
    ) -> Head:
        """Store the entry after `head`, with its prose and its index rows, whole or not at all."""
        document = seal(entry, head.hash)
        indexed = without_rows(entry, campaign, head.tail_weight, head.rows) or index(
            self.story(entry.number, entry), entry, campaign, head.tail_weight, head.rows, recut
        )
        statements = [*indexed.statements, *statements]
        if prose:
            used = {digest: prose[digest] for digest in digests_in(document) if digest in prose}
            statements[:0] = self.prose.storing(used)
        if seeds:
            statements.append(self._campaigns.renewing_seeds(self.id, seeds))
        try:
            fingerprint = self.database.append_after(
                head.fingerprint, Row(self.id, entry.number, document), statements
            )
        except (Rejected, Unavailable) as error:
            # A lost reply to COMMIT looks like a failure. The salted hash tells our entry from any other.
            if self.hash_of(entry.number) != entry.hash:
                if self._fingerprint() == head.fingerprint:
                    raise
                raise Overtaken from error
            fingerprint = Fingerprint(
                entry.number, prefix_of(self.database, self.id, entry.number), head.fingerprint.stamp
            )
        self._last = fingerprint
        recent = () if entry.revisions else _remembering(head.recent, head.campaign)
        self._head = head = Head(
            fingerprint,
            entry.hash,
            indexed.campaign,
            indexed.tail_weight,
            seeds or head.seeds,
            recent,
            indexed.rows,
        )
        return head

    def rebuild(self, stamp: str | None = None) -> None:
        """Drop all that is derived from the entries, and make it again.

        `stamp` is the faulty index's. If it has changed, someone else has rebuilt it already.
        """
        stamp = self._fingerprint().stamp if stamp is None else stamp
        with watching(None):
            if stamp.startswith(self._shape):
                repair(self.database, self.id, stamp, self._newest_story, new_stamp(self.ruleset))
            reindex_once(
                self.database, self.id, self._void_stamp, self._newest_story, new_stamp(self.ruleset)
            )

    def _newest_story(self) -> Story:
        return self.story(self.newest())

    def _void_stamp(self) -> str | None:
        stamp = self._fingerprint().stamp
        return None if stamp.startswith(self._shape) else stamp

    def reindex(self) -> None:
        index_all(self._newest_story(), self.database.run)
        self._campaigns.set_stamp(self.id, new_stamp(self.ruleset))
