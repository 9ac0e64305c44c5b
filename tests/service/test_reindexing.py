"""Making an index again: another release's, or one that is damaged."""

import threading
import zlib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from service.backups.redactions import known_redactions
from service.campaign_store import CampaignStore
from service.jobs.children import Child
from service.journal import reindexing
from service.storage.schema import DERIVED
from service.storage.tables import reindexing as tables
from service.storage.tables.campaigns import CampaignTable
from tests.api import expect
from tests.faults.load import pay, waged_campaign
from tests.faults.tables import check_index
from tests.in_process import application
from tests.receiver import eventually


@pytest.fixture(scope="module")
def api(new_database):
    with application(new_database()) as api:
        yield api


@pytest.fixture
def gm(api):
    gm = waged_campaign(api)
    gm.correct(undo=[pay(gm, 1_000)])
    pay(gm, 100)
    return gm


def outdate(gm, stamp="another-release:1"):
    CampaignTable(gm.api.store.database).set_stamp(gm.id, stamp)


@pytest.fixture
def held(monkeypatch):
    """Each build stops before it makes its rows, until `go` is set."""
    builds, go, index_all = [], threading.Event(), reindexing.index_all

    def waiting(*given):
        builds.append(1)
        assert go.wait(60)
        index_all(*given)

    monkeypatch.setattr(reindexing, "index_all", waiting)
    yield builds, go
    go.set()


def test_one_build_serves_every_request_and_worker_and_holds_up_no_other_campaign(api, gm, held):
    (builds, go), other, events = held, api.create(), gm.all("events")
    outdate(gm)
    with CampaignStore(api.database) as worker, ThreadPoolExecutor(8) as pool:
        reads = [pool.submit(gm.all, "events") for _ in range(6)]
        opening = pool.submit(worker.journal, gm.id)
        eventually(lambda: builds)
        assert other.do("roll", expression="d6")["entry"] == other.head
        assert not any(job.done() for job in (*reads, opening))
        go.set()
        assert [read.result() for read in reads] == [events] * 6
        assert opening.result().head().campaign.characters["mara"].money == 100
    assert len(builds) == 1


def test_a_long_campaign_is_one_job_for_a_child_and_so_is_its_repair(api, gm, monkeypatch):
    gm.do("advance-time", days=1_500)
    begun, begin, sheet = [], Child.begin, gm.sheet("mara", day=700)
    monkeypatch.setattr(Child, "begin", lambda *given: begun.append(given[1]) or begin(*given))
    outdate(gm)
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda _: gm.sheet("mara", day=700), range(6))) == [sheet] * 6
    assert begun == [gm.id]
    garble(gm, "blocks")
    assert (gm.sheet("mara", day=700), begun) == (sheet, [gm.id] * 2)


def test_a_dead_builder_is_replaced_and_the_smallest_batches_make_the_same_index(api, gm, monkeypatch):
    monkeypatch.setattr(reindexing, "SILENCE_SECONDS", 0.1)
    monkeypatch.setattr(tables, "_BATCH_BYTES", 1)
    monkeypatch.setattr(tables, "_DELETED_AT_ONCE", dict.fromkeys(tables._DELETED_AT_ONCE, 1))
    monkeypatch.setattr("service.journal.blocks.BLOCK_EVENTS", 20)
    paid = pay(gm, 5)
    gm.do("advance-time", days=20)
    gm.correct(undo=[paid])
    events = gm.all("events")
    outdate(gm, f"{reindexing.BUILDING}dead:7")
    assert gm.all("events") == events
    check_index(api.database)


def test_a_build_starts_again_if_the_stamp_is_cleared_under_it(api, gm, held):
    builds, go = held
    outdate(gm)
    with ThreadPoolExecutor() as pool:
        sheet = pool.submit(gm.sheet, "mara")
        eventually(lambda: builds)
        outdate(gm, "")
        go.set()
        assert (sheet.result()["money_cents"], len(builds)) == (100, 2)


def test_a_half_made_index_hides_no_redaction_from_the_backups(api, gm, held):
    builds, go = held
    expect(gm.post("redactions", {"entry": gm.do("note", text="A rude word")["entry"]}), 201)
    outdate(gm)
    with ThreadPoolExecutor() as pool:
        pool.submit(gm.sheet, "mara")
        eventually(lambda: builds)
        found = known_redactions(api.store.database, gm.id)
        go.set()
    assert len(found) == 1


def garble(gm, table="revisions"):
    gm.api.store.database.run((f"UPDATE {table} SET body = ? WHERE campaign = ?", [(b"?", gm.id)]))


def test_one_repair_serves_every_request_and_holds_up_no_other_campaign_nor_an_earlier_reader(api, gm, held):
    (builds, go), other, entries = held, api.create(), gm.all("entries")
    story = gm.journal.story(gm.head)
    corrections = story.corrections()
    garble(gm)
    with ThreadPoolExecutor(8) as pool:
        reads = [pool.submit(gm.all, "entries")]
        eventually(lambda: builds)
        reads += [pool.submit(gm.all, "entries") for _ in range(5)]
        write = pool.submit(gm.do, "roll", expression="d6")
        assert other.do("roll", expression="d6")["entry"] == other.head
        assert story.corrections() == corrections != {}
        assert not any(job.done() for job in (*reads, write))
        go.set()
        assert [read.result()[: len(entries)] for read in reads] == [entries] * 6
        assert write.result()["entry"] == len(entries) + 1
    assert len(builds) == 1


def test_a_repair_writes_only_the_rows_that_differ(api, gm, monkeypatch):
    monkeypatch.setattr("service.journal.blocks.BLOCK_EVENTS", 20)
    gm.do("advance-time", days=20)
    gm.journal.rebuild()
    database, written = api.store.database, Counter()
    run, tables = database.run, [f"SELECT * FROM {table} WHERE campaign = ?" for table in DERIVED]
    whole = [set(database.rows(sql, gm.id)) for sql in tables]
    garble(gm)
    run(("INSERT INTO marks VALUES (?, 'revealed', '2', 3, NULL)", [(gm.id,)]))
    if database.dialect == "sqlite":
        run(("UPDATE mentions SET topic = CAST(x'ff' AS TEXT) || topic WHERE campaign = ?", [(gm.id,)]))

    def counting(*statements):
        written.update(" ".join(sql.split()[:3]) for sql, rows in statements for _ in rows)
        run(*statements)

    monkeypatch.setattr(database, "run", counting)
    gm.journal.rebuild()
    assert all(whole)
    assert [set(database.rows(sql, gm.id)) for sql in tables] == whole
    # One payment was undone, so there is one revision.
    assert {sql: rows for sql, rows in written.items() if not sql.endswith(("mentions", "SET"))} == {
        "DELETE FROM revisions": 1,
        "INSERT INTO revisions": 1,
        "DELETE FROM marks": 1,
    }


def test_a_repair_that_fails_leaves_the_index_in_use(api, gm, monkeypatch):
    def unreadable(*_):
        raise zlib.error

    campaigns, entries = CampaignTable(api.store.database), gm.all("entries")
    before = campaigns.fingerprint(gm.id)
    monkeypatch.setattr(reindexing, "index_all", unreadable)
    with pytest.raises(zlib.error):
        gm.journal.rebuild()
    assert (campaigns.fingerprint(gm.id), gm.all("entries")) == (before, entries)
