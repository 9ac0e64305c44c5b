"""Campaigns, and the dice seeds that each has in use."""

from collections.abc import Sequence

from domain.dice.seeds import Seeds
from service.storage.database import Database, Fingerprint, Frequent, Statement
from service.storage.fingerprints import FINGERPRINT, fingerprint_of
from service.storage.schema import DERIVED

_FINGERPRINT = Frequent(f"SELECT {FINGERPRINT} FROM campaigns WHERE id = ?")
_JOIN = {"sqlite": "group_concat", "postgresql": "string_agg"}
_GRANTS = """(SELECT coalesce({join}(tokens.id || members || coalesce(revoked_at, ''), ' '), '') FROM tokens
    WHERE campaign = campaigns.id AND (role IN ('gm', 'bot') OR revoked_at IS NOT NULL))"""


class CampaignTable:
    """A campaign is unlisted while it is being made or removed, and nobody can reach it then."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def names(self) -> dict[str, str]:
        """Of the listed ones, by id."""
        return dict(self._database.rows("SELECT id, name FROM campaigns WHERE listed = 1 ORDER BY name, id"))

    def count_listed(self) -> int:
        return int(self._database.value("SELECT count(*) FROM campaigns WHERE listed = 1"))

    def rulesets(self) -> list[str]:
        return [id for (id,) in self._database.rows("SELECT DISTINCT ruleset FROM campaigns")]

    def all_ids(self) -> list[str]:
        return [id for (id,) in self._database.rows("SELECT id FROM campaigns")]

    def exists(self, id: str) -> bool:
        return bool(self._database.rows("SELECT 1 FROM campaigns WHERE id = ?", id))

    def name_and_ruleset(self, id: str) -> tuple[str, str] | None:
        sql = "SELECT name, ruleset FROM campaigns WHERE id = ? AND listed = 1"
        return next(iter(self._database.rows(sql, id)), None)

    def ruleset_and_stamp(self, id: str) -> tuple[str, str] | None:
        sql = "SELECT ruleset, index_shape FROM campaigns WHERE id = ?"
        return next(iter(self._database.rows(sql, id)), None)

    def lost_through(self, id: str) -> int:
        return self._database.value("SELECT lost_through FROM campaigns WHERE id = ?", id) or 0

    def unlisted_for(self, seconds: int) -> list[str]:
        """Those that were begun at least this long ago, and never finished."""
        sql = f"SELECT id FROM campaigns WHERE listed = 0 AND made_at < {self._database.clock} - ?"
        return [id for (id,) in self._database.rows(sql, seconds)]

    def fingerprint(self, id: str) -> Fingerprint | None:
        for row in self._database.rows(_FINGERPRINT, id):
            return fingerprint_of(*row)
        return None

    def seeds_and_fingerprint(self, id: str) -> tuple[Seeds, Fingerprint] | None:
        sql = f"SELECT open, secret, {FINGERPRINT} FROM seeds JOIN campaigns ON id = campaign WHERE id = ?"
        for open, secret, *row in self._database.rows(sql, id):
            return Seeds(open, secret), fingerprint_of(*row)
        return None

    def fingerprints_and_grants(self, ids: Sequence[str]) -> list[tuple[str, Fingerprint, str]]:
        """The grants are a text that changes with a revocation, a bot's links, or who is a GM."""
        grants, places = _GRANTS.format(join=_JOIN[self._database.dialect]), ", ".join("?" * len(ids))
        sql = f"SELECT id, {FINGERPRINT}, {grants} FROM campaigns WHERE listed = 1 AND id IN ({places})"
        return [(id, fingerprint_of(*row), text) for id, *row, text in self._database.rows(sql, *ids)]

    def add_unlisted(self, id: str, name: str, ruleset: str, stamp: str, seeds: Seeds) -> None:
        insert = f"INSERT INTO campaigns VALUES (?, ?, ?, 0, ?, {self._database.clock}, 0)"
        self._database.run(
            (insert, [(id, name, ruleset, stamp)]),
            ("INSERT INTO seeds VALUES (?, ?, ?)", [(id, seeds.open, seeds.secret)]),
        )

    def set_listed(self, id: str) -> None:
        self._database.run(("UPDATE campaigns SET listed = 1 WHERE id = ?", [(id,)]))

    def set_stamp(self, id: str, stamp: str) -> None:
        self._database.run(("UPDATE campaigns SET index_shape = ? WHERE id = ?", [(stamp, id)]))

    def clear_stamps(self) -> None:
        self._database.run(("UPDATE campaigns SET index_shape = ''", [()]))

    def renewing_seeds(self, id: str, seeds: Seeds) -> Statement:
        return "UPDATE seeds SET open = ?, secret = ? WHERE campaign = ?", [(seeds.open, seeds.secret, id)]

    def delete(self, id: str) -> None:
        tables = (*DERIVED, "prose", "seeds", "tokens")
        self._database.run(
            ("UPDATE campaigns SET listed = 0 WHERE id = ?", [(id,)]),
            *((f"DELETE FROM {table} WHERE campaign = ?", [(id,)]) for table in tables),
            ("DELETE FROM entries WHERE originator_id = ?", [(id,)]),
            ("DELETE FROM campaigns WHERE id = ?", [(id,)]),
        )
