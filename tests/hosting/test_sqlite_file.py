"""The SQLite file and its log: replaced under a server, read by another program, and checkpointed."""

import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import pytest

from service.api.cookies import SEAT
from service.campaign_store import CampaignStore
from service.commands.sending import create
from service.storage import wal
from service.storage.backup_folder import own_backups
from service.storage.backups import back_up
from service.storage.errors import Replaced
from service.storage.sqlite import SQLite
from service.storage.untimed import size_if_same
from tests.api import Member, expect, serving
from tests.faults.servers import Server
from tests.hosting.tables import run
from tests.hosting.waiting import wait_until


def notes(gm):
    return [entry["text"] for entry in gm.all("entries") if entry["command"]["type"] == "note"]


def by_the_old_recipe(path, backup):
    for end in ("", "-wal", "-shm"):
        Path(f"{path}{end}").unlink()
    shutil.copy(backup, path)


def renamed_over(path, backup):
    shutil.copy(backup, f"{path}.new")
    Path(f"{path}.new").replace(path)


def copied_over(path, backup):
    shutil.copyfile(backup, path)


def log_deleted(path, backup):
    Path(f"{path}-wal").unlink()


def deleted(path, backup):
    path.unlink()


@pytest.mark.parametrize(
    ("mishap", "left"),
    [
        (by_the_old_recipe, ["Before"]),
        (renamed_over, ["Before"]),
        (copied_over, ["Before"]),
        (log_deleted, ["Before", "After"]),
        (deleted, None),
    ],
)
def test_a_server_acknowledges_nothing_once_its_file_is_not_the_one_at_its_path(tmp_path, mishap, left):
    path, backup = tmp_path / "db", tmp_path / "backup"
    with Server(str(path)) as server:
        gm = server.create()
        gm.do("note", text="Before")
        assert run(server, "backup", str(backup)).exit_code == 0
        gm.do("note", text="After")
        mishap(path, backup)
        for _ in range(20):
            refused = expect(gm.post("entries", {"type": "note", "text": "Lost"}), 503)
        assert "start it again" in refused["detail"]
        expect(gm.post("tokens", {"role": "player", "name": "anna"}), 503)
        expect(gm.request("GET", ""), 503)
        expect(server.client.get("/ready"), 503)
        assert path.exists() == (left is not None)
        server.process.terminate()
        server.process.join()
        server.start()
        if left:
            assert (notes(gm), gm.get("audit")["faults"]) == (left, [])
        expect(server.client.get("/ready"), 200)
        if mishap is not copied_over:
            (saved,) = own_backups(path)
            assert run(server, "restore", saved.file.stem, "--yes").exit_code == 0
            assert notes(gm) == ["Before", "After"]


@pytest.mark.parametrize(
    ("command", "last_call"),
    [
        ({"type": "note", "text": "Lost"}, "COMMIT"),
        ({"type": "roll", "expression": "d20"}, "INSERT INTO entries"),
    ],
    ids=["in a transaction", "in one statement"],
)
def test_a_write_that_the_replacement_overtakes_is_not_acknowledged(tmp_path, command, last_call):
    path, armed = tmp_path / "db", []

    def replace_before_commit(sql):
        if armed and last_call in sql:
            by_the_old_recipe(path, armed.pop())

    with Server(str(path), replace_before_commit) as server:
        gm = server.create()
        assert run(server, "backup", str(tmp_path / "backup")).exit_code == 0
        armed.append(tmp_path / "backup")
        expect(gm.post("entries", command), 503)
        assert not armed


@pytest.mark.parametrize("mishap", [by_the_old_recipe, renamed_over])
def test_a_second_server_on_the_new_file_loses_nothing_to_the_first(tmp_path, mishap):
    path, backup = tmp_path / "db", tmp_path / "backup"
    with serving(str(path)) as first:
        gm = first.create()
        assert run(first, "backup", str(backup)).exit_code == 0
        gm.do("note", text="After")
        mishap(path, backup)
        expect(gm.request("GET", ""), 503)
        with Server(str(path)) as second:
            gm = second.caller(gm)
            gm.do("note", text="Kept")
            first.process.terminate()
            first.process.wait()
            gm.do("note", text="Kept too")
            second.kill()
            second.start()
            assert (notes(gm), gm.get("audit")["faults"]) == (["Kept", "Kept too"], [])


def test_a_file_that_is_moved_away_in_use_is_whole_where_it_went(tmp_path):
    with Server(str(tmp_path / "db")) as server:
        gm = server.create()
        gm.do("note", text="Kept")
        (tmp_path / "db").rename(tmp_path / "elsewhere")
        expect(gm.request("GET", ""), 503)
    with Server(str(tmp_path / "elsewhere")) as server:
        assert notes(Member(server, gm.id, gm.token)) == ["Kept"]


@pytest.mark.parametrize("name", ["100% a?b#c", "Zoë's table"])
def test_any_name_opens_and_so_does_a_link(tmp_path, name):
    (tmp_path / "real").mkdir()
    with CampaignStore(str(tmp_path / "real" / name)) as store:
        id = create(store, {"name": "Kept", "ruleset": "action2"}).id
    (tmp_path / "link").symlink_to(tmp_path / "real" / name)
    with CampaignStore(str(tmp_path / "link")) as store:
        store.database.check_writable()
        assert store.names() == {id: "Kept"}


READER = """
import sqlite3, sys
connection = sqlite3.connect(sys.argv[1], isolation_level=None)
connection.execute("BEGIN")
print(connection.execute("SELECT count(*) FROM prose").fetchone()[0], flush=True)
sys.stdin.read()
"""


@contextmanager
def held_read(path):
    with subprocess.Popen(
        [sys.executable, "-c", READER, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as reader:
        assert reader.stdout.readline()
        yield


def test_a_redaction_beside_a_long_read_holds_nobody_up_and_is_erased_when_the_read_ends(tmp_path):
    def found():
        return any(b"ZEBRA" in file.read_bytes() for file in tmp_path.iterdir())

    with Server(str(tmp_path / "db")) as server:
        gm, other = server.create(), server.create()
        entry = gm.do("note", text="A ZEBRA crosses")["entry"]
        # A wait for the reader would last 30 seconds.
        server.client.timeout = 15
        with held_read(server.database):
            expect(gm.post("redactions", {"entry": entry}), 201)
            with closing(sqlite3.connect(server.database, timeout=15)) as connection:
                connection.execute("BEGIN IMMEDIATE")
            other.do("note", text="Meanwhile")
            assert found()
        wait_until(lambda: not found())
        assert notes(other) == ["Meanwhile"]


def test_rows_that_were_moved_between_pages_leave_no_copy_of_redacted_words(tmp_path):
    """SQLite rearranges pages as they empty, and its `secure_delete` misses some of what that leaves."""
    rng = random.Random(12)
    rows = [("c", f"{n:064}", "", f"<{n}>" + "x" * rng.randrange(400), "") for n in range(1_000)]
    gone = rng.sample(range(1_000), 750)
    with CampaignStore(str(tmp_path / "db")) as store:
        database = store.database
        database.run(("INSERT INTO prose VALUES (?, ?, ?, ?, ?)", rows))
        database.run(("DELETE FROM prose WHERE campaign = 'c' AND digest = ?", [(f"{n:064}",) for n in gone]))
        database.forget_deleted()
        assert database.value("SELECT count(*) FROM prose") == 250
    stored = (tmp_path / "db").read_bytes()
    assert [n for n in gone if f"<{n}>".encode() in stored] == []


@pytest.fixture
def statements(monkeypatch):
    """Each connection that the product opens calls these with itself and its SQL."""
    listeners = []

    class Cursor(sqlite3.Cursor):
        def execute(self, sql, *parameters):
            for listener in listeners:
                listener(self.connection, sql)
            return super().execute(sql, *parameters)

    class Connection(sqlite3.Connection):
        def cursor(self):
            return super().cursor(Cursor)

        def execute(self, sql, *parameters):
            for listener in listeners:
                listener(self, sql)
            return super().execute(sql, *parameters)

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Connection))
    return listeners


def test_no_checkpoint_runs_while_anyone_could_write_and_the_log_stays_short(tmp_path, statements):
    path, could_write, sizes = tmp_path / "db", [], []

    def try_to_write(connection, sql):
        if "wal_checkpoint" in sql:
            with closing(sqlite3.dbapi2.connect(path, timeout=0)) as rival:
                try:
                    rival.execute("BEGIN IMMEDIATE")
                    could_write.append(True)
                except sqlite3.OperationalError:
                    could_write.append(False)

    with CampaignStore(str(path)) as store:
        statements.append(try_to_write)
        assert store.database.value("PRAGMA wal_autocheckpoint") == 0
        for number in range(40):
            store.database.run(("INSERT INTO settings VALUES (?, ?)", [(str(number), "x" * 500_000)]))
            sizes.append(Path(f"{path}-wal").stat().st_size)
        store.database.forget_deleted()
    assert len(could_write) > 3
    assert not any(could_write)
    assert max(sizes) < wal.LOG_BYTES + 1_000_000


def test_every_connection_syncs_to_the_drive_on_macos(tmp_path, statements):
    synced = {}
    statements.append(lambda connection, sql: synced.setdefault(connection, []).append(sql))
    with closing(SQLite(tmp_path / "db")) as database:
        assert [database.value(f"PRAGMA {name}") for name in ("fullfsync", "synchronous")] == [1, 2]
        database.forget_deleted()
        back_up(database, tmp_path / "backup")
    writers = [sent for sent in synced.values() if sent != ["BEGIN EXCLUSIVE"]]
    assert len(writers) > 3
    assert all("PRAGMA fullfsync = ON" in sent for sent in writers)


@pytest.mark.parametrize(
    "command",
    [
        {"type": "roll", "expression": "d20"},
        {"type": "advance-time", "days": 3_000},
        {"type": "no-such-command"},
    ],
    ids=["short", "in a child", "refused"],
)
def test_the_first_request_after_a_replacement_gets_no_other_answer(tmp_path, command):
    with Server(str(tmp_path / "db")) as server:
        gm = server.create()
        gm.do("roll", expression="d20")
        (tmp_path / "db").unlink()
        expect(gm.post("entries", command), 503)
        assert not (tmp_path / "db").exists()
        page = server.client.get(f"/play/{gm.id}", headers={"Cookie": f"{SEAT}{gm.id}={gm.token}"})
        assert page.status_code == 503


def test_a_log_that_is_swapped_for_its_copy_is_noticed(tmp_path):
    log = tmp_path / "db-wal"
    with CampaignStore(str(tmp_path / "db")) as store:
        store.database.check_writable()
        Path(shutil.copy(log, tmp_path / "copy")).replace(log)
        with pytest.raises(Replaced):
            store.database.check_writable()


def test_the_untimed_look_at_a_file_agrees_with_stat(tmp_path):
    path = tmp_path / "Zoë"
    path.write_bytes(bytes(70_001))
    found = path.stat()
    assert size_if_same(bytes(path), (found.st_dev, found.st_ino)) == 70_001
    assert size_if_same(bytes(path), (found.st_dev, found.st_ino + 1)) is None
    assert size_if_same(bytes(path), (found.st_dev + 1, found.st_ino)) is None
    assert size_if_same(bytes(tmp_path / "missing"), (found.st_dev, found.st_ino)) is None
