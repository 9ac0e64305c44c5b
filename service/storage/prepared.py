"""Running a frequent statement on PostgreSQL through `psycopg.pq`, the driver's thin wrapper of libpq.

A cursor does much work for each query, and gives up the interpreter several times while it waits.
"""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import count
from typing import Any

from psycopg import Connection, OperationalError, errors, pq
from psycopg.adapt import PyFormat, Transformer
from psycopg.pq.abc import PGresult

_GOOD = pq.ExecStatus.TUPLES_OK, pq.ExecStatus.COMMAND_OK
_numbers = count()


class _Prepared:
    """One statement, in one connection's session."""

    def __init__(self, connection: Connection[Any], sql: str) -> None:
        numbers = count(1)
        self._sql = re.sub(r"\?", lambda _: f"${next(numbers)}", sql).encode()
        self._formats = [PyFormat.AUTO] * sql.count("?")
        self._session, self._values = connection.pgconn, Transformer(connection)
        # The driver gives a number the smallest type that holds it, and each choice is prepared apart.
        self._names: dict[Sequence[int] | None, bytes] = {}

    def run(self, parameters: Sequence[Any]) -> list[Any]:
        values = self._values
        # The driver's annotation of `exec_prepared` leaves out None, which it sends as NULL.
        dumped: Any = values.dump_sequence(parameters, self._formats)
        for is_last in (False, True):
            name = self._names.get(values.types) or self._prepare(values.types)
            result = self._session.exec_prepared(name, dumped, values.formats, pq.Format.BINARY)
            if result.status in _GOOD:
                break
            if not isinstance(error := self._error(result), errors.InvalidSqlStatementName) or is_last:
                raise error
            # After a rollback the driver drops all the session's statements, and not only its own.
            self._names.clear()
        if not result.ntuples:
            return []
        values.set_pgresult(result)
        return values.load_rows(0, result.ntuples, tuple)

    def _prepare(self, types: Sequence[int] | None) -> bytes:
        name = b"questledger_%d" % next(_numbers)
        if (result := self._session.prepare(name, self._sql, types)).status not in _GOOD:
            raise self._error(result)
        self._names[types] = name
        return name

    def _error(self, result: PGresult) -> errors.Error:
        if self._session.status == pq.ConnStatus.BAD:
            return OperationalError(result.get_error_message())
        return errors.error_from_result(result)


class Session(Connection[Any]):
    @cached_property
    def _ready(self) -> dict[str, _Prepared]:
        return {}

    def run_prepared(self, sql: str, parameters: Sequence[Any]) -> list[Any]:
        """Outside any transaction. The statement stays prepared for as long as the session lasts."""
        if sql not in self._ready:
            self._ready[sql] = _Prepared(self, sql)
        return self._ready[sql].run(parameters)
