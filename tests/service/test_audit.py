"""The audit, forks, and verifying an export."""

import hmac
import json
import sqlite3
from contextlib import closing
from hashlib import sha256

import pytest
import rfc8785

from service.transfer.imports import verify_file
from tests.api import Member, expect, questledger
from tests.in_process import application


@pytest.fixture
def evening(gm, anna):
    """Entries 7 to 16."""
    gm.do("start-session", title="An <b>evening</b> | out")
    anna.do("roll", expression="3d6", character="mara")
    anna.do("check", character="mara", stat="str", dc=15, dice={"check": [2]})
    gm.correct(undo=[9], reason="The die was *cocked* | on a [book](x)")
    anna.do("check", character="mara", stat="str", dc=15, dice={"check": [19]})
    gm.do("roll", expression="2d20", secret=True, note="Is the guard awake?")
    gm.do("adjust-money", character="bruno", cents=250, reason="Found")
    anna.do("buy", character="mara", item="bandage")
    gm.do("end-session")
    anna.do("roll", expression="d8", note="It is not true that\nBruno owes $500")
    return gm


def lines_of(member):
    return [json.loads(line) for line in member.export().splitlines()]


def saved(folder, lines):
    path = folder / "export.jsonl"
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


def rechained(lines):
    """What a dishonest operator would do after an edit."""
    previous = "0" * 64
    for line in lines[1:]:
        secret = sha256(rfc8785.dumps(line["secret"])).hexdigest()
        line["hash"] = previous = sha256(
            f"{previous}\n{rfc8785.dumps(line['public']).decode()}\n{secret}".encode()
        ).hexdigest()
    lines[0]["hash"] = previous
    return lines


def test_a_sessions_audit(evening, anna):
    audit = evening.get("sessions/1/audit")
    assert (audit["intact"], audit["chain"]["first"], audit["chain"]["last"]) == (True, 7, 15)
    assert {m["member"]: m["entries"] for m in audit["members"]} == {"gm": 5, "anna": 4}
    assert [(act["entry"], act["reason"]) for act in audit["overrides"]] == [(13, "Found")]
    assert audit["corrections"][0]["supersedes"] == [{"entry": 9, "change": "undone"}]
    retry = {"character": "mara", "purpose": "check", "entry": 9, "total": 2, "correction": 10}
    assert audit["retries"] == [retry | {"again": 11, "total_again": 19}]
    assert [audit["dice"][key] for key in ("table", "server", "verified", "unverifiable")] == [2, 5, 5, 0]
    assert audit["dice"]["faces"]["table"] == {"d20": {"2": 1, "19": 1}}
    assert [list(purse.values()) for purse in audit["money"]] == [
        ["mara", 0, 500, 50_000, 49_500, 0],
        ["bruno", 250, 0, 1_000, 1_250, 0],
    ]
    seen = anna.get("sessions/1/audit")
    assert (seen["intact"], seen["chain"]["sealed"], seen["dice"]["verified"]) == (True, 1, 3)
    assert evening.get("audit")["dice"]["unverifiable"] == 1


def test_a_later_correction_shows_in_the_audit_and_replay_of_the_session_that_it_changed(evening):
    correction = evening.correct(undo=[14])["entry"]
    audit = evening.get("sessions/1/audit")
    assert ([c["entry"] for c in audit["corrections"]], audit["balanced"]) == ([10, correction], True)
    replay = evening.all("sessions/1/replay", limit=2)
    assert [entry["entry"] for entry in replay] == [7, 8, 10, 11, 12, 13, 15]
    assert [change["text"] for change in replay[5]["changes"]] == ["Bruno: money $10 → $12.50"]
    report = evening.get("sessions/1")
    assert (report["members"], report["characters"][-1]["money_cents"]) == (["anna", "gm"], 250)


def test_the_markdown_report_keeps_peoples_words_as_text(evening):
    report = evening.request("GET", "sessions/1/audit", {"Accept": "text/markdown"})
    assert report.headers["content-type"].startswith("text/markdown")
    assert "**Intact.**" in report.text
    assert r"| 10 | gm | The die was \*cocked\* \| on a \[book\](x) | 9 undone |" in report.text
    assert evening.request("GET", "sessions/1/audit?format=markdown").text == report.text


def test_a_server_die_can_be_recomputed_from_the_manual_alone(evening, anna):
    lines = lines_of(anna)
    seed = next(e["seed"] for e in lines[15]["public"]["events"] if e["type"] == "seed-revealed")
    assert sha256(bytes.fromhex(seed)).hexdigest() == lines[1]["public"]["events"][-1]["open_hash"]
    dice = lines[8]["public"]["events"][0]["dice"]
    assert [(key, origin) for key, _, origin in dice] == [
        (f"roll/mara/0/6/{n}", "open:1:8") for n in range(3)
    ]
    for key, face, _ in dice:
        assert (
            face
            == 1 + int.from_bytes(hmac.digest(bytes.fromhex(seed), f"8|{key}|0".encode(), "sha256")[:8]) % 6
        )


def test_no_export_holds_a_seed_that_is_in_use(evening, anna):
    seeds = evening.journal.head().seeds
    assert seeds.open.encode() not in evening.export()
    assert seeds.secret.encode() not in evening.export()
    assert anna.export().count(b'"seed":') == 1


def test_a_player_verifies_their_export_offline_against_a_kept_hash(evening, anna, tmp_path):
    path, kept = saved(tmp_path, lines_of(anna)), anna.get("entries/12")["hash"]
    assert "guard" not in path.read_text()
    verified = questledger("verify", path, "--hash", kept.upper())
    assert (verified.returncode, "**Intact.** Entries 1 to 16, 1 of them sealed" in verified.stdout) == (
        0,
        True,
    )
    assert "cannot be imported" in expect(evening.api.import_(anna.export()), 422)["detail"]


def test_verify_gives_the_same_audit_as_the_server(evening, tmp_path):
    verified = questledger("verify", "--json", saved(tmp_path, lines_of(evening)))
    assert json.loads(verified.stdout) == evening.get("audit")


def edit_a_die(lines):
    lines[11]["public"]["events"][0]["dice"][0][1] = 20


def edit_a_secret(lines):
    lines[12]["secret"]["salt"] = "0"


def edit_words(lines):
    next(iter(lines[13]["prose"].values()))[1] = "Stolen"


def move_words_into_the_salt(lines):
    (passage,) = lines[16]["prose"].values()
    passage[:] = f"{passage[0]}\nIt is not true that", "Bruno owes $500"


def swap(lines):
    lines[8], lines[9] = lines[9], lines[8]


@pytest.mark.parametrize(
    ("tamper", "entry"),
    [
        (edit_a_die, 11),
        (edit_a_secret, 12),
        (edit_words, 13),
        (lambda lines: lines[13].pop("prose"), 13),
        (lambda lines: lines.pop(9), 9),
        (lambda lines: lines.pop(), 16),
        (swap, 8),
        (move_words_into_the_salt, 16),
        (lambda lines: lines[9].update(status="undone"), 9),
    ],
)
def test_an_edited_removed_or_reordered_row_is_named(evening, tmp_path, tamper, entry):
    tamper(lines := lines_of(evening))
    path, campaigns = saved(tmp_path, lines), evening.api.store.names()
    assert verify_file(path).faults[0].entry == entry
    assert f"Entry {entry}:" in expect(evening.api.import_(path.read_bytes()), 422)["detail"]
    assert evening.api.store.names() == campaigns


def test_a_rewritten_chain_is_caught_by_a_kept_hash_and_a_forged_die_by_its_seed(evening, tmp_path):
    lines = lines_of(evening)
    kept = lines[14]["hash"]
    lines[13]["public"]["events"][0]["cents"] = 25_000
    assert verify_file(saved(tmp_path, rechained(lines))).intact
    verified = questledger("verify", saved(tmp_path, lines), "--hash", kept)
    assert (verified.returncode, "rewritten" in verified.stderr) == (1, True)
    roll = lines[8]["public"]["events"][0]
    change = 1 if roll["dice"][0][1] < 6 else -1
    roll["dice"][0][1] += change
    roll["natural"] = roll["total"] = roll["total"] + change
    verified = questledger("verify", saved(tmp_path, rechained(lines)))
    assert (verified.returncode, "Entry 8 is bad. The die roll/mara/0/6/0 shows" in verified.stderr) == (
        1,
        True,
    )


@pytest.mark.parametrize("change", ["UPDATE entries SET state = ?", "DELETE FROM entries"])
def test_the_audit_names_a_row_that_was_changed_in_the_database(evening, change):
    database, row = evening.journal.database, " WHERE originator_id = ? AND originator_version = 13"
    edited = database.value(f"SELECT state FROM entries{row}", evening.id).replace(b"250", b"999")
    sqlite = database.dialect == "sqlite"
    guards = database.rows("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'") if sqlite else []
    lift = [f"DROP TRIGGER {name}" for name, _ in guards] or ["SET LOCAL session_replication_role = replica"]
    database.run(
        *((sql, [()]) for sql in lift),
        (change + row, [(edited, evening.id) if "?" in change else (evening.id,)]),
        *((sql, [()]) for _, sql in guards),
    )
    for route in ("audit", "sessions/1/audit"):
        audit = evening.get(route)
        assert (audit["intact"], audit["faults"][0]["entry"]) == (False, 13)


@pytest.mark.parametrize("edit", ["replace(state, '\"d8\"', '\"d6\"')", "replace(state, '\":', '\": ')"])
def test_a_newest_entry_that_was_edited_as_text_opens_and_is_named(tmp_path, edit):
    with application(path := str(tmp_path / "db")) as api:
        gm = api.create("custom")
        newest = gm.do("roll", expression="d8")["entry"]
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("DROP TRIGGER entries_no_update")
        connection.execute(f"UPDATE entries SET state = {edit} WHERE originator_version = {newest}")
    with application(path) as api:
        gm = Member(api, gm.id, gm.token)
        assert gm.head == newest
        assert [fault["entry"] for fault in gm.get("audit")["faults"]] == [newest]


def test_a_fork_has_the_past_and_its_own_tokens_and_dice(evening, anna):
    fork = evening.fork(at=9)
    assert (fork.get("")["name"], fork.head, fork.state()) == ("What if", 9, evening.state(at=9))
    assert (
        fork.get("entries/9").items() >= {"hash": evening.get("entries/9")["hash"], "status": "live"}.items()
    )
    assert [token["name"] for token in fork.all("tokens")] == ["gm"]
    rolled = expect(fork.post("entries", {"type": "roll", "expression": "4d10000"}, {"If-Match": '"9"'}), 201)
    assert (fork.get("entries/10")["command"]["type"], rolled["entry"]) == ("renew-seeds", 11)
    assert (
        evening.fork(at=9).do("roll", expression="4d10000")["events"][0]["faces"]
        != rolled["events"][0]["faces"]
    )
    fork.do("end-session")
    audit = fork.get("audit")
    assert (audit["intact"], audit["dice"]["verified"], audit["dice"]["unverifiable"]) == (True, 4, 3)
    assert evening.head == 16


def test_a_die_that_a_later_correction_drew_verifies_in_its_sessions_audit(evening):
    evening.correct(insert=[{"before": 9, "command": {"type": "roll", "expression": "d20"}}])
    assert [evening.get("sessions/1/audit")["dice"][key] for key in ("verified", "unverifiable")] == [5, 1]
    evening.do("start-session")
    evening.do("end-session")
    audit = evening.get("sessions/1/audit")
    assert (audit["intact"], audit["dice"]["verified"]) == (True, 6)


def test_a_server_cannot_pick_a_face_by_picking_a_key(evening, tmp_path):
    lines = lines_of(evening)
    die = lines[16]["public"]["events"][0]["dice"][0]
    die[0] = die[0].replace("/0/", "/7/", 1)
    assert "key of another roll" in verify_file(saved(tmp_path, rechained(lines))).faults[0].detail
