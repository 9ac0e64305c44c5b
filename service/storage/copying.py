"""Copying and deleting a campaign's rows in every table. Two databases may be of different releases."""

from collections.abc import Container, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from service.storage.database import Database
from service.storage.dumps import make_tables
from service.storage.errors import NewerFormat
from service.storage.schema import CAMPAIGN_ROWS, migrations
from service.storage.scratch import atomic_write
from service.storage.sqlite import SQLiteFile
from service.storage.tables.campaigns import CampaignTable
from service.storage.tables.settings import SettingTable

Record = dict[str, Any]
Values = tuple[Any, ...]

_PAGE = 100
_KEYS = {
    "receipts": "campaign, key",
    "discord_links": "campaign, account",
    "discord_posts": "campaign, number",
}


def pages(database: Database, table: str, campaign: str) -> Iterator[list[tuple[Values, Values]]]:
    """The key and the whole of each row, a few at a time, so that memory does not grow with the campaign."""
    belongs, key = CAMPAIGN_ROWS[table]
    order, last = ", ".join(key), ()
    while True:
        after = f"AND ({order}) > ({_places(len(key))})" if last else ""
        sql = f"SELECT {order}, {table}.* FROM {table} WHERE {belongs} {after} ORDER BY {order} LIMIT ?"
        if not (page := database.rows(sql, campaign, *last, _PAGE)):
            return
        last = page[-1][: len(key)]
        yield [(row[: len(key)], row[len(key) :]) for row in page]


def copy_campaign(source: Database, target: Database, campaign: str, without: Container[str] = ()) -> None:
    for table in CAMPAIGN_ROWS:
        for page in () if table in without else pages(source, table, campaign):
            rows = [row for _, row in page]
            target.run((f"INSERT INTO {table} VALUES ({_places(len(rows[0]))})", rows))


def _places(count: int) -> str:
    return ", ".join("?" * count)


def activity(database: Database) -> list[set[object]]:
    """It differs after anything that a member or the operator does."""
    queries = (
        "SELECT originator_id, max(originator_version) FROM entries GROUP BY originator_id",
        "SELECT * FROM tokens",
        "SELECT id, subscription, secret, paused FROM webhooks",
        "SELECT * FROM settings",
        "SELECT * FROM discord_links",
        "SELECT campaign, channel FROM discord_channels",
    )
    return [set(database.rows(sql)) for sql in queries]


def delete_rows(database: Database, campaign: str) -> None:
    """From the tables that this copy has."""
    database.run(("UPDATE campaigns SET listed = 0 WHERE id = ?", [(campaign,)]))
    for table, (belongs, _) in reversed(CAMPAIGN_ROWS.items()):
        if database.has_table(table):
            database.run((f"DELETE FROM {table} WHERE {belongs}", [(campaign,)]))


def records(database: Database, table: str, campaign: str) -> list[Record]:
    columns = database.columns(table)
    rows = database.rows(f"SELECT * FROM {table} WHERE campaign = ?", campaign) if columns else []
    return [dict(zip(columns, row, strict=True)) for row in rows]


def upsert(database: Database, table: str, campaign: str, given: list[Record]) -> None:
    """Add or change rows, in the columns that both copies have."""
    columns = [name for name in database.columns(table) if given and name in given[0]]
    stored = {tuple(record[name] for name in columns) for record in records(database, table, campaign)}
    if columns and (rows := {tuple(record[name] for name in columns) for record in given} - stored):
        changes = ", ".join(f"{name} = excluded.{name}" for name in columns)
        sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        key = _KEYS.get(table, CAMPAIGN_ROWS[table][1][0])
        database.run((f"{sql} ON CONFLICT ({key}) DO UPDATE SET {changes}", list(rows)))


def replace_rows(database: Database, table: str, campaign: str, given: list[Record]) -> None:
    """Make these the campaign's only rows, if this copy has the table."""
    if database.has_table(table) and records(database, table, campaign) != given:
        database.run((f"DELETE FROM {table} WHERE campaign = ?", [(campaign,)]))
        upsert(database, table, campaign, given)


def write_portable(database: Database, campaigns: Iterable[str], file: Path) -> None:
    """Back these campaigns up as a SQLite file, with no `pg_dump`. The caller keeps them from changing."""
    done = database.rows("SELECT number FROM migrations")
    if len(done) > len(migrations("sqlite")):
        raise NewerFormat("This database")
    with atomic_write(file) as draft:
        make_tables(draft, len(done))
        with closing(SQLiteFile(draft)) as copy, copy.transaction():
            later = {table for table in CAMPAIGN_ROWS if not copy.has_table(table)}
            for campaign in campaigns:
                copy_campaign(database, copy, campaign, without=later)
            copy.run(("INSERT INTO migrations VALUES (?)", done))
            SettingTable(copy).put(SettingTable(database).all())


def write_portable_of_all(database: Database, file: Path) -> None:
    with database.transaction():
        database.freeze()
        write_portable(database, CampaignTable(database).names(), file)
