"""PostgreSQL, through the eventsourcing library's datastore and aggregate recorder.

Its application recorder is not used, because that locks the whole table for each append.
"""

import os
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import cache
from inspect import unwrap
from pathlib import Path
from typing import Any

from eventsourcing.persistence import StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore
from psycopg import Connection, Error, errors
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.rows import dict_row, tuple_row

from service.storage.database import Database, Frequent, Statement, inserting
from service.storage.errors import DiskFull, OtherTables, ReadOnly, StorageError, Unavailable, ours
from service.storage.prepared import Session
from service.storage.watchdog import Watchdog

_SCHEMA_LOCK = 0x51756573
# A URL can override these. With them, a connection to a machine that has vanished ends in ten seconds.
_DEFAULTS = {
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "keepalives_interval": 1,
    "keepalives_count": 5,
    "tcp_user_timeout": 10_000,
}
# So that a server which freezes in a transaction cannot hold a campaign against the others. It is set for the
# transaction alone, because behind PgBouncer the next one has another session.
_BEGIN = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '60s'"


@contextmanager
def _transaction(connection: Connection[Any]) -> Iterator[None]:
    """After an error, `get_connection` rolls it back."""
    connection.execute(_BEGIN)
    yield
    if connection.execute("COMMIT").statusmessage != "COMMIT":
        raise Unavailable("PostgreSQL rolled the transaction back")


def _was_read_only(connection: Connection[Any]) -> bool:
    """As PostgreSQL last told this connection."""
    status = connection.pgconn.parameter_status
    return b"on" in (status(b"default_transaction_read_only"), status(b"in_hot_standby"))


@cache
def _placeholders(sql: str) -> str:
    return sql.replace("%", "%%").replace("?", "%s")


def _execute(cursor: Any, statements: Sequence[Statement]) -> None:
    for sql, rows in statements:
        if len(rows) == 1:
            cursor.execute(_placeholders(sql), rows[0])
        else:
            cursor.executemany(_placeholders(sql), rows)


class _Recorder(PostgresAggregateRecorder):
    # The library retries ten times, which multiplies every timeout and can hide a lost commit.
    select_events = unwrap(PostgresAggregateRecorder.select_events)
    datastore: "_Datastore"

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        self.commit([inserting(stored_events), *kwargs["statements"]])

    def commit(self, statements: Sequence[Statement]) -> None:
        match statements:
            case [(sql, [row])]:
                # One statement needs no transaction, which saves two round trips.
                self.datastore.run_alone(sql, row, write=True)
            case _:
                with self.datastore.get_connection(write=True) as connection, _transaction(connection):
                    _execute(connection.cursor(), statements)


class _Datastore(PostgresDatastore):
    def __init__(self, url: str, schema: str, is_pooled: bool) -> None:
        super().__init__(
            "",
            "",
            "",
            "",
            "",
            pool_size=2,
            max_overflow=14,
            connect_timeout=3,
            schema=schema,
            originator_id_type="text",
        )
        # The datastore takes only five settings, and a URL can carry more, such as `sslmode`.
        settings = _DEFAULTS | conninfo_to_dict(url)
        self.pool.kwargs = settings | {"row_factory": dict_row, "autocommit": True}
        self._is_pooled = is_pooled
        if is_pooled:
            # A prepared statement belongs to one session, and a pooler lends another for each transaction.
            # Without them a command takes about a fifth longer, so a direct connection keeps them.
            self.pool.kwargs["prepare_threshold"] = None
        # The pool doubles its pause between attempts for this long, so a long limit slows recovery.
        self.pool.reconnect_timeout = 2
        self._watchdog = Watchdog(self.pool, settings)
        self.pool.open()

    def after_connect_func(self) -> Callable[[Connection[Any]], None]:
        """The inherited one changes the session's settings, which a pooler would pass on."""
        return lambda connection: None

    def _take(self, write: bool) -> Session:
        """A session can stay read-only after the database is writable again, so a writer gets a new one."""
        if self._watchdog.away:
            raise Unavailable("PostgreSQL does not answer")
        try:
            connection = self.pool.getconn()
            if write and _was_read_only(connection):
                self.pool.drain()
                self.pool.putconn(connection)
                connection = self.pool.getconn()
        except Error as error:
            raise self._translation(error) from error
        assert isinstance(connection, Session)
        return connection

    def _give_back(self, connection: Connection[Any]) -> None:
        if connection.closed:
            # Whatever ended this one has probably ended the idle ones, and each would fail a request.
            self.pool.drain()
        self.pool.putconn(connection)

    def _translation(self, error: Error) -> StorageError:
        if isinstance(error, errors.ReadOnlySqlTransaction):
            self.pool.drain()
            return ReadOnly("PostgreSQL is read-only")
        if isinstance(error, errors.UndefinedTable | errors.UndefinedColumn):
            return OtherTables(error.diag.message_primary)
        return DiskFull(str(error)) if isinstance(error, errors.DiskFull) else ours(error)

    @contextmanager
    def get_connection(self, write: bool = False) -> Iterator[Any]:
        connection = self._take(write)
        try:
            with connection:
                yield connection
        except Error as error:
            raise self._translation(error) from error
        finally:
            self._give_back(connection)

    def run_alone(self, sql: str, parameters: Sequence[Any], write: bool = False) -> list[Any]:
        """One statement, in no transaction. A command runs two, so it does without `get_connection`."""
        connection = self._take(write)
        try:
            if isinstance(sql, Frequent) and not self._is_pooled:
                return self._watchdog.wait(connection, connection.run_prepared, sql, parameters)
            cursor = connection.cursor(binary=True, row_factory=tuple_row).execute(
                _placeholders(sql), parameters
            )
            return [] if write else cursor.fetchall()
        except Error as error:
            raise self._translation(error) from error
        finally:
            self._give_back(connection)

    def close(self) -> None:
        self._watchdog.close()
        super().close()


class Postgres(Database):
    dialect = "postgresql"
    clock = "date_part('epoch', clock_timestamp())"

    def __init__(self, url: str) -> None:
        self.url = url
        try:
            # A pool would only time out; one direct connection says what is wrong.
            with Connection.connect(url, connect_timeout=5) as connection:
                sql = "SELECT current_database(), current_schema(), pg_backend_pid()"
                ((self.name, schema, process),) = connection.execute(sql)
                # A pooler reports a made-up process id when a client connects.
                self.is_pooled: bool = process != connection.info.backend_pid
                encoding = connection.info.parameter_status("server_encoding")
        except Error as error:
            raise Unavailable(str(error).strip()) from None
        # Any other would fail in play, at the first name or note that it cannot hold.
        if encoding != "UTF8":
            raise Unavailable(
                f"its encoding is {encoding}. Make one with `createdb --encoding=UTF8 --template=template0`"
            )
        self.schema: str = schema or ""
        self._datastore = _Datastore(url, self.schema, self.is_pooled)
        recorder = _Recorder(self._datastore, events_table_name="entries")
        super().__init__(recorder, recorder.commit)

    @contextmanager
    def _cursor(self, write: bool) -> Iterator[Any]:
        with (
            self._datastore.get_connection(write) as connection,
            _transaction(connection) if write else nullcontext(),
        ):
            yield connection.cursor(binary=True, row_factory=tuple_row)

    def _fetch(self, cursor: Any, sql: str, parameters: Sequence[Any]) -> list[Any]:
        rows: list[Any] = cursor.execute(_placeholders(sql), parameters).fetchall()
        return rows

    def _fetch_alone(self, sql: str, parameters: Sequence[Any]) -> list[Any]:
        return self._datastore.run_alone(sql, parameters)

    def _execute(self, cursor: Any, statements: Sequence[Statement]) -> None:
        _execute(cursor, statements)

    def has_table(self, name: str) -> bool:
        return bool(self.value("SELECT to_regclass(?::text) IS NOT NULL", name))

    def columns(self, table: str) -> list[str]:
        sql = """SELECT attname::text FROM pg_attribute
            WHERE attrelid = to_regclass(?::text) AND attnum > 0 AND NOT attisdropped ORDER BY attnum"""
        return [name for (name,) in self.rows(sql, table)]

    def commits(self) -> object:
        return self.value("SELECT pg_current_snapshot()::text")

    def check_writable(self) -> None:
        with self._datastore.get_connection(write=True) as connection:
            # It changes nothing, and is refused like any other write.
            connection.execute("DELETE FROM migrations WHERE FALSE")

    def identity(self) -> object:
        return self.rows("SELECT pg_postmaster_start_time(), current_database(), current_schema()")

    def lock_schema(self) -> None:
        self.lock_key(_SCHEMA_LOCK)

    def lock_key(self, key: int) -> None:
        self.rows("SELECT pg_advisory_xact_lock(?)", key)

    def freeze(self) -> None:
        self.run(("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY", [()]))

    def lock_campaign(self, campaign: str) -> None:
        # An append checks its foreign key against this row, and so waits.
        self.rows("SELECT 1 FROM campaigns WHERE id = ? FOR UPDATE", campaign)

    def back_up(self, file: Path) -> None:
        settings = conninfo_to_dict(self.url)
        # Arguments are visible to every user of the machine.
        password = {"PGPASSWORD": str(settings.pop("password"))} if "password" in settings else {}
        file.touch(mode=0o600, exist_ok=False)
        command = [
            "pg_dump",
            "--format=custom",
            f"--file={file}",
            f"--dbname={make_conninfo('', **settings)}",
        ]
        dumped = subprocess.run(command, env=os.environ | password, capture_output=True, text=True)
        if dumped.returncode:
            file.unlink()
            raise Unavailable(dumped.stderr.strip())

    def close(self) -> None:
        self._datastore.close()
