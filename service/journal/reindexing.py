"""Making an index again: one whose stamp is void, such as another release's, or one that is in use.

No request begins until the campaign has a good stamp. Meanwhile the stamp names the builder, and others wait
for it. A void index is made in place, in short transactions, which hold up no other campaign even on SQLite.
One that is in use may have readers who began earlier, and they must never find it half made. So it is made
elsewhere, and one transaction changes the rows that differ.
"""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count

from service.journal.index import index_all
from service.journal.prose import Prose
from service.journal.story import Story
from service.storage.database import Database, Statement
from service.storage.errors import StorageError
from service.storage.tables.campaigns import CampaignTable
from service.storage.tables.index import IndexTables
from service.storage.tables.reindexing import batches, delete_some
from service.storage.tables.repairing import SpareIndex

BUILDING = "building:"
SILENCE_SECONDS = 10.0
"""A builder whose stamp stays the same for this long is taken for dead."""
_BEAT_SECONDS = 1
_POLL_SECONDS = 0.05


class _Displaced(Exception):
    """Another builder, a restore or a removal has changed the stamp."""


class _Build:
    def __init__(self, database: Database, campaign: str, found: str) -> None:
        self._database, self._campaign, self._campaigns = database, campaign, CampaignTable(database)
        self._own, self._beats = f"{BUILDING}{secrets.token_hex(8)}:", count()
        self._found: str | None = found

    @contextmanager
    def _step(self, stamp: str | None = None) -> Iterator[None]:
        with self._database.transaction():
            self._database.lock_campaign(self._campaign)
            row = self._campaigns.ruleset_and_stamp(self._campaign)
            if row is None or not (row[1] == self._found or row[1].startswith(self._own)):
                raise _Displaced
            yield
            # Always, since deleting a row has cleared it.
            self._campaigns.set_stamp(
                self._campaign, f"{self._own}{next(self._beats)}" if stamp is None else stamp
            )

    def _stamp(self, stamp: str | None = None) -> None:
        with self._step(stamp):
            pass

    @contextmanager
    def _giving_way(self) -> Iterator[None]:
        """SQLite has no queue for its lock, so other writers only get it if it is often free."""
        with self._step():
            began = time.monotonic()
            yield
        time.sleep(min(2 * (time.monotonic() - began), _BEAT_SECONDS))

    def _store(self, *statements: Statement) -> None:
        for batch in batches(statements):
            with self._giving_way():
                self._database.run(*batch)

    def _beat(self, ended: threading.Event) -> None:
        with suppress(_Displaced, StorageError):
            while not ended.wait(_BEAT_SECONDS):
                self._stamp()

    @contextmanager
    def _claimed(self, on_failure: str) -> Iterator[None]:
        ended = threading.Event()
        try:
            self._stamp()
            self._found = None
            threading.Thread(target=self._beat, args=(ended,), name="reindexing", daemon=True).start()
            yield
        except BaseException:
            # So that the next builder need not wait. If this one was displaced, that is why it failed.
            with suppress(StorageError):
                self._stamp(on_failure)
            raise
        finally:
            ended.set()

    def in_place(self, story: Callable[[], Story], stamp: str) -> None:
        with self._claimed(on_failure=""):
            more = True
            while more:
                with self._giving_way():
                    more = delete_some(self._database, self._campaign)
            Prose(self._database, self._campaign).refold()
            index_all(story(), self._store)
            self._stamp(stamp)

    def elsewhere(self, story: Callable[[], Story], stamp: str) -> None:
        """If it fails, as at an entry that cannot be read, the old index goes on serving."""
        with self._claimed(on_failure=self._found or ""), closing(SpareIndex(self._campaign)) as spare:
            newest = story()
            newest.tables = IndexTables(spare, self._campaign)
            index_all(newest, spare.run)
            spare.compare_with(self._database)
            Prose(self._database, self._campaign).refold()
            with self._step(stamp):
                spare.mend(self._database)


def repair(database: Database, campaign: str, found: str, story: Callable[[], Story], stamp: str) -> None:
    """Replace the index that is in use, unless its stamp is no longer `found`."""
    with suppress(_Displaced):
        _Build(database, campaign, found).elsewhere(story, stamp)


def reindex_once(
    database: Database,
    campaign: str,
    void_stamp: Callable[[], str | None],
    story: Callable[[], Story],
    stamp: str,
) -> None:
    """Returns when `void_stamp` gives None, whoever made the index. `story` gives the newest."""
    seen, since = None, 0.0
    while (found := void_stamp()) is not None:
        if found != seen:
            seen, since = found, time.monotonic()
        if found.startswith(BUILDING) and time.monotonic() - since < SILENCE_SECONDS:
            time.sleep(_POLL_SECONDS)
        else:
            with suppress(_Displaced):
                _Build(database, campaign, found).in_place(story, stamp)
