"""The history under a running server goes back, or takes another way."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from service.auth.access import Access
from service.jobs.pool import LONG_JOB
from service.journal.journal import Journal
from service.live.channel import HEARTBEAT
from service.live.hub import Hub
from service.storage.schema import CAMPAIGN_ROWS, connect
from tests.api import Member, expect
from tests.in_process import application
from tests.receiver import eventually

MACHETE = {"type": "buy", "character": "mara", "item": "machete"}


@pytest.fixture(scope="module")
def api(new_database):
    with application(new_database()) as api:
        yield api


@pytest.fixture(scope="module")
def second(api):
    with application(api.database) as second:
        yield second


@pytest.fixture
def rival(second, gm):
    """The GM, at another server on the same database."""
    return Member(second, gm.id, gm.token)


@pytest.fixture
def database(api):
    with closing(connect(api.database)) as database:
        yield database


@pytest.fixture
def restore(database, gm):
    """Puts back the rows that the campaign has now, as a database's own tool would, telling nobody."""
    tables = {table: f"FROM {table} WHERE {own}" for table, (own, _) in CAMPAIGN_ROWS.items()}
    kept = {table: database.rows(f"SELECT * {rows}", gm.id) for table, rows in tables.items()}
    return lambda: database.run(
        ("UPDATE campaigns SET listed = 0 WHERE id = ?", [(gm.id,)]),
        *((f"DELETE {rows}", [(gm.id,)]) for rows in reversed(tables.values())),
        *(
            (f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)
            for table, rows in kept.items()
            if rows
        ),
    )


def pay(gm, cents):
    gm.do("adjust-money", character="mara", cents=cents, reason="Luck")


def assert_sound(gm, cents):
    assert gm.sheet("mara")["money_cents"] == cents
    assert gm.api.joined(gm.api.import_(gm.export())).sheet("mara")["money_cents"] == cents


def test_a_purchase_is_not_decided_on_the_purse_of_a_lost_entry(gm, restore, rival):
    pay(gm, 100_000)
    restore()
    pay(rival, -50_000)
    expect(gm.post("entries", MACHETE), 422)
    assert_sound(gm, 0)


@pytest.mark.parametrize(("others", "status", "cents"), [([], 201, 43_000), ([-50_000], 422, 0)])
def test_an_append_fails_if_its_history_went_while_it_was_decided(
    gm, restore, rival, monkeypatch, others, status, cents
):
    pay(gm, 100_000)
    append = Journal.append

    def too_late(*arguments):
        monkeypatch.undo()
        restore()
        for other in others:
            pay(rival, other)
        return append(*arguments)

    monkeypatch.setattr(Journal, "append", too_late)
    expect(gm.post("entries", MACHETE), status)
    assert gm.head == 7
    assert_sound(gm, cents)


def test_an_append_that_waited_for_a_restore_sees_what_it_left(gm, database, restore, monkeypatch):
    pay(gm, 100_000)
    append, waiting = gm.journal.database.append_after, []
    monkeypatch.setattr(
        gm.journal.database, "append_after", lambda *given: waiting.append(1) or append(*given)
    )
    with ThreadPoolExecutor(1) as pool, database.transaction():
        restore()
        bought = pool.submit(gm.post, "entries", MACHETE)
        eventually(lambda: waiting)
        time.sleep(0.2)
    assert expect(bought.result(), 201)["entry"] == 7
    assert_sound(gm, 43_000)


def test_an_ordinary_command_is_one_query_and_one_insert(gm, monkeypatch):
    database, asked = gm.journal.database, []
    for name in ("rows", "unguarded_rows", "run", "entries", "append_after"):
        real = getattr(database, name)
        monkeypatch.setattr(
            database, name, lambda *given, name=name, real=real: asked.append((name, given)) or real(*given)
        )
    gm.do("roll", expression="d20")
    # The webhooks' loop looks at the database in its own time.
    own = [name for name, given in asked if "webhooks" not in str(given) and "snapshot" not in str(given)]
    assert own == ["unguarded_rows", "append_after"]


def test_dice_come_from_the_seeds_of_the_history_that_stands(gm, restore, rival):
    for member in (gm, rival):
        restore()
        member.do("start-session")
        member.do("end-session")
    gm.do("start-session")
    gm.do("roll", expression="10d1000")
    gm.do("end-session")
    assert gm.get("audit")["faults"] == []


def test_a_number_that_named_a_lost_entry_gives_no_304(gm, restore, rival):
    pay(gm, 100)
    restore()
    pay(rival, 200)
    for member in (gm, gm, rival):
        sheet = member.request("GET", "characters/mara", {"If-None-Match": '"7"'})
        assert expect(sheet, 200)["money_cents"] == 50_200
    pay(gm, 1)
    assert gm.request("GET", "characters/mara", {"If-None-Match": '"8"'}).status_code == 304


def test_the_timeline_forgets_a_lost_advance(gm, restore, rival):
    def newest():
        route = f"/console/campaigns/{gm.id}/timeline?last=7"
        return expect(gm.api.client.get(route, headers={"Authorization": f"Bearer {gm.token}"}), 200)[0]

    gm.do("advance-time", days=2)
    assert newest()["text"] == "Time passes: 2 days"
    restore()
    rival.do("advance-time", days=3)
    assert newest()["text"] == "Time passes: 3 days"


def test_a_child_process_does_not_go_on_from_a_lost_entry(gm, restore, rival, monkeypatch):
    monkeypatch.setattr("service.jobs.pool.LONG_JOB", 0)
    pay(gm, 100_000)
    restore()
    monkeypatch.setattr("service.jobs.pool.LONG_JOB", LONG_JOB)
    pay(rival, -50_000)
    monkeypatch.setattr("service.jobs.pool.LONG_JOB", 0)
    expect(gm.post("entries", MACHETE), 422)


@pytest.mark.parametrize("replacements", [0, 1, 2])
def test_a_stream_ends_when_an_entry_that_it_sent_is_lost(api, gm, restore, rival, replacements):
    pay(gm, 100)
    access = Access(gm.journal, "gm", "gm")

    async def scene(hub):
        with hub.reserve(access) as channel:
            stream = (text async for text in channel.follow(6, lambda: access) if text != HEARTBEAT)
            assert (await anext(stream)).startswith(b"id: 7\n")
            # These hold the loop, so the hub sees only where they end.
            restore()
            for _ in range(replacements):
                pay(rival, 200)
            assert [text async for text in stream] == []

    async def run():
        hub = Hub(api.store.database)
        watching = asyncio.create_task(hub.watch())
        await asyncio.wait_for(scene(hub), 60)
        hub.close()
        await watching

    asyncio.run(run())
