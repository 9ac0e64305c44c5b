"""A request that will make an entry."""

from collections import Counter
from hashlib import sha256
from typing import Generic

from msgspec import Struct
from msgspec.structs import replace

from domain.core.command import Command
from domain.core.table import K
from domain.history.entry import Entry
from domain.refusal import Refusal
from service.journal.format import canonical
from service.journal.prose import Prose, references_in, without_prose
from service.storage.database import Fingerprint
from service.storage.tables.prose import Passages


class Stale(Refusal):
    """The campaign has moved on from what the sender saw."""


class Conditions(Struct, frozen=True):
    key: str | None = None
    """From `Idempotency-Key`."""
    head: int | None = None
    """From `If-Match`."""
    via: str | None = None
    """The bot that sent it."""
    fingerprint: Fingerprint | None = None
    """The journal's, when the request was authenticated."""


def _digest(command: Command) -> str:
    return sha256(without_prose(canonical(command))).hexdigest()


class Request(Struct, Generic[K]):
    command: K
    prose: Passages
    conditions: Conditions
    sent: object = None
    """The JSON, which is read again where it has names in place of ids."""
    names: dict[str, str] = {}
    """Those names, by the ids that stand for them in `command`."""

    def digest(self) -> str:
        """Leaves the prose out, or redacted words could be guessed from it."""
        return _digest(self.command)

    def _digest_beside(self, stored: Command) -> str:
        """Reading adds the spellings, and an earlier release added fewer. The ids say the same."""
        if (spellings := getattr(stored, "spellings", None)) is None or type(stored) is not type(
            self.command
        ):
            return self.digest()
        return _digest(replace(self.command, spellings=spellings))

    def repeats(self, entry: Entry, prose: Prose) -> bool:
        references = references_in(canonical(entry.line.command))
        stored = prose.find(references)
        words = Counter(stored[digest][1] for digest in references if digest in stored)
        is_alike = entry.request in (self.digest(), self._digest_beside(entry.line.command))
        return is_alike and words <= Counter(words for _, words in self.prose.values())
