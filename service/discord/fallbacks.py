"""Going on when something cannot be put into words, since a channel's messages are posted in order."""

import logging
from collections.abc import Callable
from typing import TypeVar

from service.journal.blocks import DamagedIndex
from service.storage.errors import StorageError

T = TypeVar("T")

NOT_SHOWN = "*(This could not be shown here. It is in the console.)*"


def or_else(work: Callable[[], T], fallback: T) -> T:
    """A failure that another try can mend is raised."""
    try:
        return work()
    except (StorageError, DamagedIndex):
        raise
    except Exception:
        logging.getLogger("questledger").exception("A message for Discord could not be written")
        return fallback
