"""The words that members typed, by their digests."""

from collections.abc import Iterable
from itertools import islice

from domain.core.folding import fold
from service.storage.database import Database, Statement

Passages = dict[str, tuple[str, str]]
"""The salt and the words of each digest."""


class ProseTable:
    def __init__(self, database: Database, campaign: str) -> None:
        self._database = database
        self._campaign = campaign

    def find(self, digests: Iterable[str]) -> Passages:
        found: Passages = {}
        wanted = iter(digests)
        while batch := list(islice(wanted, 500)):
            places = ",".join("?" * len(batch))
            sql = f"SELECT digest, salt, words FROM prose WHERE campaign = ? AND digest IN ({places})"
            found |= {row[0]: row[1:] for row in self._database.rows(sql, self._campaign, *batch)}
        return found

    def holding(self, word: str, limit: int) -> list[str]:
        """The digests of some of the prose that has this word, or may have."""
        sql = "SELECT digest FROM prose WHERE campaign = ? AND folded LIKE CAST(? AS TEXT) LIMIT ?"
        return [row[0] for row in self._database.rows(sql, self._campaign, f"%{word}%", limit)]

    def storing(self, passages: Passages) -> list[Statement]:
        rows = [(self._campaign, d, salt, words, fold(words)) for d, (salt, words) in passages.items()]
        return [("INSERT INTO prose VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING", rows)] if rows else []

    def refold(self) -> None:
        """Another release may have folded the words otherwise."""
        rows = self._database.rows(
            "SELECT digest, words, folded FROM prose WHERE campaign = ?", self._campaign
        )
        stale = [(new, self._campaign, digest) for digest, words, old in rows if (new := fold(words)) != old]
        if stale:
            self._database.run(("UPDATE prose SET folded = ? WHERE campaign = ? AND digest = ?", stale))

    def deleting(self, digests: Iterable[str]) -> Statement:
        return "DELETE FROM prose WHERE campaign = ? AND digest = ?", [(self._campaign, d) for d in digests]
