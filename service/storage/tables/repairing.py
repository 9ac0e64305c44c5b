"""Making an index in a database of its own, and then changing only those rows of the real one that differ."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from service.storage.connections import Connections
from service.storage.copying import copy_campaign, pages
from service.storage.database import Database, Statement
from service.storage.errors import StorageError
from service.storage.schema import CAMPAIGN_ROWS, DERIVED, migrations
from service.storage.sqlite import SQLiteFile


class _Private(Connections):
    def _connect(self) -> sqlite3.Connection:
        """With no name, SQLite keeps what outgrows its cache in a file that nobody else can open."""
        return sqlite3.connect("", isolation_level=None)


def _by_key(table: str) -> str:
    return " AND ".join(f"{column} = ?" for column in ("campaign", *CAMPAIGN_ROWS[table][1]))


class SpareIndex(SQLiteFile):
    """Empty tables for one thread. Closing it leaves nothing, and so does a crash."""

    def __init__(self, campaign: str) -> None:
        super().__init__(Path(), _Private(Path()))
        self._campaign = campaign
        self._deletions: list[Statement] = []
        self.run(*((sql, [()]) for migration in migrations(self.dialect) for sql in migration))

    def compare_with(self, real: Database) -> None:
        """Keep only the rows that the real index lacks, and note those that it should not have."""
        for table in DERIVED:
            try:
                right, wrong = self._sort(real, table)
            except StorageError:
                # A row can be too garbled to read.
                self._deletions.append((f"DELETE FROM {table} WHERE campaign = ?", [(self._campaign,)]))
            else:
                sql = f"DELETE FROM {table} WHERE {_by_key(table)}"
                self.run((sql, right))
                self._deletions += [(sql, wrong)] if wrong else []

    def _sort(self, real: Database, table: str) -> tuple[list[Sequence[Any]], list[Sequence[Any]]]:
        """The keys of the real rows that are the same here, and of those that are not."""
        right: list[Sequence[Any]] = []
        wrong: list[Sequence[Any]] = []
        sql = f"SELECT * FROM {table} WHERE {_by_key(table)}"
        for page in pages(real, table, self._campaign):
            for key, row in page:
                whole_key = self._campaign, *key
                (right if self.rows(sql, *whole_key) == [row] else wrong).append(whole_key)
        return right, wrong

    def mend(self, real: Database) -> None:
        """Call it in a transaction of the real database."""
        real.run(*self._deletions)
        copy_campaign(self, real, self._campaign, without=CAMPAIGN_ROWS.keys() - DERIVED)
