"""Writers who wait for a SQLite file share a commit."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from service.campaign_store import CampaignStore
from service.commands import sending
from service.storage.database import Row
from service.storage.errors import Rejected
from tests.hosting.waiting import wait_until


@pytest.fixture
def store(tmp_path):
    with CampaignStore(str(tmp_path / "db.sqlite")) as store:
        yield store


def appended_together(store, monkeypatch, rows):
    """The first waits for another process, and the rest behind it. Gives their errors, and the commits."""
    shared, commits = store.database._commit.__self__, []
    commit = shared._commit
    monkeypatch.setattr(shared, "_commit", lambda statements: commits.append(1) or commit(statements))
    with closing(sqlite3.connect(store.location)) as other, ThreadPoolExecutor(len(rows)) as pool:
        other.execute("BEGIN IMMEDIATE")
        writes = [pool.submit(store.database.append, [rows[0]])]
        wait_until(lambda: commits)
        writes += [pool.submit(store.database.append, [row]) for row in rows[1:]]
        wait_until(lambda: len(shared._waiting) == len(rows) - 1)
        assert not any(write.done() for write in writes)
        other.rollback()
        return [write.exception() for write in writes], len(commits)


def campaigns(store, count):
    return [sending.create(store, {"name": "Test", "ruleset": "action2"}).id for _ in range(count)]


def test_five_waiting_writers_make_one_commit(store, monkeypatch):
    ids = campaigns(store, 6)
    assert appended_together(store, monkeypatch, [Row(id, 2, b"{}") for id in ids]) == ([None] * 6, 2)
    assert [store.database.newest(id) for id in ids] == [2] * 6


def test_a_writer_who_is_refused_takes_no_other_with_them(store, monkeypatch):
    ids = campaigns(store, 4)
    rows = [Row(id, number, b"{}") for id, number in zip(ids, (2, 2, 1, 2), strict=True)]
    errors, _ = appended_together(store, monkeypatch, rows)
    assert [type(error) for error in errors] == [type(None), type(None), Rejected, type(None)]
    assert [store.database.newest(id) for id in ids] == [2, 2, 1, 2]
