"""Members' tokens, found by their hashes."""

from collections.abc import Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct

from service.storage.database import Database, Fingerprint, Frequent
from service.storage.fingerprints import FINGERPRINT, fingerprint_of
from service.storage.tables.discord_links import LinkTable

Role = Literal["gm", "player", "reader", "auditor", "bot"]

_ADMIT = Frequent(f"""SELECT tokens.id, campaign, tokens.name, role, members, lost_through, {FINGERPRINT}
    FROM tokens JOIN campaigns ON campaigns.id = campaign WHERE hash = ? AND revoked_at IS NULL""")


class TokenView(Struct):
    id: str
    role: Role
    name: str
    created_at: str
    revoked_at: str | None
    members: list[str]


class LiveToken(Struct, gc=False):
    """A token that is not revoked, with all that a request needs to know of its campaign."""

    id: str
    campaign: str
    name: str
    role: Role
    members_json: str
    lost_through: int
    fingerprint: Fingerprint

    @property
    def members(self) -> list[str]:
        return msgspec.json.decode(self.members_json, type=list[str])


def _json(members: Sequence[str]) -> str:
    return msgspec.json.encode(members).decode()


def _live(rows: list[Any]) -> LiveToken | None:
    for id, campaign, name, role, members, lost_through, number, prefix, stamp in rows:
        return LiveToken(
            id, campaign, name, role, members, lost_through, fingerprint_of(number, prefix, stamp)
        )
    return None


def token_to_admit(database: Database, hash: str) -> LiveToken | None:
    """Every request starts with this, so see `unguarded_rows`."""
    return _live(database.unguarded_rows(_ADMIT, (hash,)))


class TokenTable:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find_live(self, hash: str) -> LiveToken | None:
        return _live(self._database.rows(_ADMIT, hash))

    def of_campaign(self, campaign: str) -> list[TokenView]:
        sql = """SELECT id, role, name, created_at, revoked_at, members FROM tokens
            WHERE campaign = ? ORDER BY created_at, id"""
        return [
            TokenView(id, role, name, made, ended, msgspec.json.decode(members))
            for id, role, name, made, ended, members in self._database.rows(sql, campaign)
        ]

    def member_names(self, campaign: str) -> list[str]:
        """Each token's own member, and those that a bot's acts for."""
        rows = self._database.rows("SELECT name, members FROM tokens WHERE campaign = ?", campaign)
        return [name for own, linked in rows for name in (own, *msgspec.json.decode(linked))]

    def add(self, campaign: str, hash: str, token: TokenView) -> None:
        sql = """INSERT INTO tokens (hash, id, campaign, role, name, created_at, members)
            VALUES (?, ?, ?, ?, ?, ?, ?)"""
        row = hash, token.id, campaign, token.role, token.name, token.created_at, _json(token.members)
        self._database.run((sql, [row]))

    def set_hash(self, campaign: str, id: str, hash: str) -> None:
        self._database.run(
            ("UPDATE tokens SET hash = ? WHERE campaign = ? AND id = ?", [(hash, campaign, id)])
        )

    def set_members(self, campaign: str, id: str, members: Sequence[str]) -> None:
        sql = "UPDATE tokens SET members = ? WHERE campaign = ? AND id = ?"
        self._database.run((sql, [(_json(members), campaign, id)]))

    def revoke(self, campaign: str, id: str, when: str) -> None:
        sql = "UPDATE tokens SET revoked_at = ? WHERE campaign = ? AND id = ? AND revoked_at IS NULL"
        with self._database.transaction():
            self._database.run((sql, [(when, campaign, id)]))
            LinkTable(self._database, campaign).forget_revoked()
