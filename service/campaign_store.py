"""All the campaigns in one database."""

import copy
import threading
import uuid
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from domain.core.ruleset import Ruleset
from domain.refusal import Refusal, unknown
from domain.rulesets.registry import RULESETS
from projections.missing import Missing
from service.backups.redactions import write_owed
from service.collector import set_aside
from service.journal.blocks import packer_of
from service.journal.format import codec_of
from service.journal.journal import Journal, new_seeds, new_stamp
from service.storage.database import Fingerprint
from service.storage.errors import NewerFormat
from service.storage.schema import open_database
from service.storage.tables.campaigns import CampaignTable

_CACHED_CAMPAIGNS = 1_500


class Unindexed(Exception):
    """The campaign's index must be made before it can be served, as after an upgrade."""


def find_ruleset(id: str) -> Ruleset[Any, Any]:
    if id not in RULESETS:
        raise Refusal(unknown("rulebook", id, RULESETS))
    return RULESETS[id]


def _loaded(id: str) -> Ruleset[Any, Any]:
    ruleset = RULESETS[id]
    set_aside((packer_of(ruleset), codec_of(ruleset)))
    return ruleset


class CampaignStore:
    def __init__(self, location: str, cached_campaigns: int = _CACHED_CAMPAIGNS) -> None:
        self.location = location
        self._most_cached = cached_campaigns
        self.database = open_database(location)
        self._campaigns = CampaignTable(self.database)
        self._journals: OrderedDict[str, Journal] = OrderedDict()
        self._lock = threading.Lock()
        self._on_listing: Callable[[Journal], None] | None = None

    def __enter__(self) -> "CampaignStore":
        return self

    def __exit__(self, *error: object) -> None:
        self.database.close()

    def names(self) -> dict[str, str]:
        """The name of each campaign, by id."""
        return self._campaigns.names()

    def load_rulesets(self) -> None:
        """Those in use. A server does it as it starts, since loading one later stalls every campaign."""
        for id in RULESETS.keys() & self._campaigns.rulesets():
            _loaded(id)

    def journal(self, id: str) -> Journal:
        with self._lock:
            if id in self._journals and self._journals[id].went_back:
                del self._journals[id]
            if id in self._journals:
                self._journals.move_to_end(id)
                return self._journals[id]
        opened = self._open(id)
        with self._lock:
            journal = self._journals.setdefault(id, opened)
            if len(self._journals) > self._most_cached:
                self._journals.popitem(last=False)
        return journal

    def unchanged(self, id: str, fingerprint: Fingerprint) -> Journal | None:
        """The journal, if it is open and just as this process last saw it. That is the usual case."""
        with self._lock:
            if (journal := self._journals.get(id)) is None or not journal.is_at(fingerprint):
                return None
            self._journals.move_to_end(id)
            return journal

    def require_indexed(self, id: str, stamp: str) -> None:
        """For those who will not wait for an index in their own thread."""
        if not stamp.startswith(
            f"{packer_of((self._journals.get(id) or self._unchecked(id)).ruleset).shape}:"
        ):
            raise Unindexed(id)

    def _unchecked(self, id: str) -> Journal:
        if (found := self._campaigns.name_and_ruleset(id)) is None:
            raise Missing(f"There is no campaign '{id}'.")
        name, ruleset = found
        if ruleset not in RULESETS:
            raise NewerFormat(f"The campaign {id}, with the rulebook '{ruleset}',")
        return Journal(self.database, id, name, _loaded(ruleset))

    def _open(self, id: str) -> Journal:
        journal = self._unchecked(id)
        journal.check_index()
        write_owed(journal)
        return journal

    def on_listing(self, step: Callable[[Journal], None]) -> "CampaignStore":
        """A store that runs `step` in the transaction which lists a draft. If it raises, the draft goes."""
        store = copy.copy(self)
        store._on_listing = step
        return store

    @contextmanager
    def draft(self, name: str, ruleset: Ruleset[Any, Any]) -> Iterator[Journal]:
        """A new, empty journal that nobody can reach until the block ends well. Otherwise nothing is left."""
        id = str(uuid.uuid4())
        self._campaigns.add_unlisted(id, name, ruleset.id, new_stamp(ruleset), new_seeds())
        try:
            yield (journal := Journal(self.database, id, name, ruleset))
            with self.database.transaction():
                self._campaigns.set_listed(id)
                if not self._campaigns.exists(id):
                    raise Refusal("This took so long that it was cleared away as abandoned. Try again.")
                if self._on_listing:
                    self._on_listing(journal)
        except BaseException:
            self.remove(id)
            raise

    def remove(self, id: str) -> None:
        self._campaigns.delete(id)
        with self._lock:
            self._journals.pop(id, None)
