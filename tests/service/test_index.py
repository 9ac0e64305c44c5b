"""The derived tables grow with the journal, and no answer rests on a row that is missing from them."""

from contextlib import contextmanager

import pytest

from service.campaign_store import CampaignStore
from service.commands import sending
from service.journal import blocks
from service.journal.story import Story
from service.storage.tables.index import IndexTables
from tests.api import Member, expect
from tests.faults.load import gift, pay, waged_campaign
from tests.faults.tables import check_index, connect
from tests.in_process import application

KEYED = "entries", gift(100), {"Idempotency-Key": "once"}
KEYS = {
    "marks": "kind, target, entry",
    "revisions": "slot, correction, address",
    "blocks": "number, born",
    "mentions": "topic, number",
}


@pytest.fixture(scope="module")
def api(new_database):
    with application(new_database()) as api:
        yield api


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_EVENTS", 20)


def money(gm, **query):
    return gm.sheet("mara", **query)["money_cents"]


def count_blocks(gm):
    """How many there are, and how many of them hold events."""
    sql = "SELECT count(*), count(CASE WHEN length(body) > 0 THEN 1 END) FROM blocks WHERE campaign = ?"
    return gm.journal.database.rows(sql, gm.id)[0]


@pytest.fixture
def played_lines(monkeypatch):
    """Counts each line that goes into a block."""
    lines, play = [], blocks.play
    monkeypatch.setattr(blocks, "play", lambda campaign, line: lines.append(1) or play(campaign, line))
    return lines


def test_undoing_every_payment_oldest_first(api, played_lines):
    gm, count = waged_campaign(api), 60
    paid = [pay(gm, 100) for _ in range(count)]
    then = {paid[9]: 1_000, paid[-1]: 100 * count}
    for undone, entry in enumerate(paid, start=1):
        then[gm.correct(undo=[entry])["entry"]] = 100 * (count - undone)

    def check(member):
        stored, with_events = count_blocks(member)
        # A block is full at a weight of 20. A payment weighs 4, and a correction at most 8.
        assert with_events <= count * 12 / 20 + 2
        assert stored <= with_events + 2 * count
        assert {at: money(member, at=at) for at in then} == then
        assert money(member, at=paid[-1], corrected=True) == money(member) == 0

    check(gm)
    played_lines.clear()
    gm.journal.rebuild()
    # Cutting the story again for each correction would play 3,600 lines.
    assert len(played_lines) < 5 * gm.head
    check(gm)
    check(api.joined(api.import_(gm.export())))


def test_early_corrections_in_a_long_campaign(new_database):
    with application(database := new_database()) as api:
        gm = waged_campaign(api)
        first, advance = pay(gm, 1_000), gm.do("advance-time", days=150)["entry"]
        recorded, (story, _) = gm.all(f"entries/{advance}/events", limit=70), count_blocks(gm)
        amended = [gm.correct(amend=[{"entry": first, "command": gift(n)}])["entry"] for n in range(1, 9)]
        for _ in range(2):
            assert 20 < story <= count_blocks(gm)[0] <= story + 2 * len(amended) + 1
            assert [money(gm, at=at) for at in (advance, *amended)] == [1_150, *range(151, 159)]
            assert money(gm, day=100) == 108
            assert gm.all(f"entries/{advance}/events", limit=70) == recorded
            check_index(database)


@pytest.mark.parametrize("overtaker", ["correction", "rebuild"])
def test_a_read_that_is_overtaken_between_any_two_queries_gives_its_own_story(api, overtaker, monkeypatch):
    gm = waged_campaign(api)
    first = pay(gm, 1_000)
    for _ in range(2):
        gm.do("advance-time", days=15)
    database, rows, waiting = gm.journal.database, gm.journal.database.rows, []

    def overtaken(sql, *parameters):
        if waiting and waiting.pop() == 0:
            if overtaker == "correction":
                gm.correct(amend=[{"entry": first, "command": gift(gm.head)}])
            else:
                # With blocks that end in other places.
                monkeypatch.setattr(blocks, "BLOCK_EVENTS", 47 - blocks.BLOCK_EVENTS)
                gm.journal.rebuild()
        return rows(sql, *parameters)

    monkeypatch.setattr(database, "rows", overtaken)
    for queries in range(4):
        story = gm.journal.story(gm.head)
        events = [event for line in story.lines(1, story.head) for event in line.events]
        waiting[:] = range(queries + 1)
        assert [event for piece in story.pieces(1) for event in piece.events] == events
        waiting.clear()
        story, owned = gm.journal.story(gm.head), money(gm)
        waiting[:] = range(queries + 1)
        assert story.at_close(20).characters["mara"].money == owned - 10
        waiting.clear()


@pytest.fixture
def played(api):
    """Mara has 100 + 2,001 + 8,000 + 12 cents. Entry 5 is undone, 6 amended, and 9 contests 8."""
    gm = waged_campaign(api)
    gm.post(*KEYED)
    assert [pay(gm, 1_000), pay(gm, 2_000), gm.correct(undo=[5])["entry"], pay(gm, 8_000)] == [5, 6, 7, 8]
    gm.post("disputes", {"entry": 8, "reason": "Too much"})
    gm.do("advance-time", days=12)
    gm.correct(amend=[{"entry": 6, "command": gift(2_001)}])
    return gm


def corrects(gm):
    gm.correct(undo=[4])
    assert money(gm) == 10_013


def redoes(gm):
    gm.correct(undo=[7])
    assert money(gm) == 11_113


def settles(gm):
    lines = [line["id"] for line in gm.preview(undo=[4])["diff"]]
    expect(gm.post("settlements", {"reason": "A ruling", "undo": [4], "lines": lines}), 201)
    assert money(gm) == 10_013


def retries(gm):
    assert (expect(gm.post(*KEYED), 201)["entry"], money(gm)) == (4, 10_113)


def contests(gm):
    expect(gm.post("disputes", {"entry": 8, "reason": "Still too much"}), 422)


def reads(gm):
    assert [entry["status"] for entry in gm.all("entries")[4:6]] == ["undone", "revised"]
    assert (len(gm.all("events", type="timer-fired")), money(gm, day=3)) == (12, 10_104)


def audits(gm):
    audit = gm.get("audit")
    assert (audit["faults"], audit["balanced"]) == ([], True)
    reads(gm)


def delete(gm, table, row):
    """Gives False when the table has no such row."""
    key, own = KEYS[table], f"campaign = '{gm.id}'"
    chosen = f"SELECT {key} FROM {table} WHERE {own} ORDER BY {key} LIMIT 1 OFFSET {row}"
    with connect(gm.api.database) as connection:
        return connection.execute(f"DELETE FROM {table} WHERE {own} AND ({key}) IN ({chosen})").rowcount > 0


@pytest.mark.parametrize("table", KEYS)
def test_any_one_row_is_deleted_under_a_running_server(played, table):
    row = 0
    while delete(played, table, row):
        for act in (retries, contests, reads, audits):
            act(played)
            delete(played, table, row)
        reads(played)
        row += 1
    assert row >= 2


@contextmanager
def unnoticed(gm):
    """As if rows were lost with no DELETE: the stamp that the triggers clear is put back."""
    database = gm.journal.database
    stamp = database.value("SELECT index_shape FROM campaigns WHERE id = ?", gm.id)
    yield
    database.run(("UPDATE campaigns SET index_shape = ? WHERE id = ?", [(stamp, gm.id)]))


@pytest.mark.parametrize("act", [corrects, redoes, settles, contests, audits])
def test_a_ruling_or_an_audit_finds_a_loss_that_no_trigger_saw(played, act):
    # The first lookup is that of the undo.
    for table in ("marks", "revisions"):
        gm = played.fork()
        with unnoticed(gm):
            assert delete(gm, table, 0)
        act(gm)


@pytest.mark.parametrize("table", KEYS)
def test_opening_a_campaign_finds_any_such_loss(played, table):
    def contents():
        return played.journal.database.rows(f"SELECT count(*) FROM {table} WHERE campaign = ?", played.id)

    played.journal.rebuild()
    for row in range((whole := contents())[0][0]):
        with unnoticed(played):
            delete(played, table, row)
        with CampaignStore(played.api.database) as store:
            store.journal(played.id)
        # Retired blocks and the last one only save time.
        assert table == "blocks" or contents() == whole
        reads(played)
        played.journal.rebuild()


def test_a_row_that_goes_while_a_correction_is_decided(played, monkeypatch):
    corrections, pending = Story.corrections, []

    def after_a_loss(story):
        if pending and pending.pop():
            delete(played, "marks", 0)
        return corrections(story)

    monkeypatch.setattr(Story, "corrections", after_a_loss)
    # The first call only weighs the job.
    pending += True, False
    corrects(played)
    assert not pending


def test_damage_that_only_the_reply_meets_stores_the_entry_once(api, monkeypatch):
    gm, play = waged_campaign(api), sending.play
    head = gm.head

    def then_undone_elsewhere_and_garbled(journal, *request):
        monkeypatch.undo()
        entry = play(journal, *request)
        with application(api.database) as other:
            Member(other, gm.id, gm.token).correct(undo=[entry.number])
        journal.head()
        journal.database.run(("UPDATE revisions SET body = ? WHERE campaign = ?", [(b"?", gm.id)]))
        return entry

    monkeypatch.setattr(sending, "play", then_undone_elsewhere_and_garbled)
    assert (pay(gm, 700), gm.head) == (head + 1, head + 2)


@pytest.mark.parametrize("about", ["mara", "vesna"])
def test_a_characters_page_searches_no_blocks(api, about, monkeypatch):
    """Mara is in most events, and Vesna in few."""
    gm = waged_campaign(api)
    gm.do("create-character", name="Vesna", max_hp=5, con=10, ac=10)
    gm.do("retire", character="vesna")
    for visit in range(3):
        gm.do("note", text=f"Visit {visit}", about=["vesna"])
        gm.do("advance-time", days=20)
    oldest = gm.all("events", about=about, limit=1_000)
    assert len(oldest) >= (60 if about == "mara" else 5)
    monkeypatch.setattr(IndexTables, "blocks_back", None)
    assert gm.all("events", about=about, order="newest", limit=30) == oldest[::-1]


def test_a_cut_keeps_what_was_worked_out_from_homebrew_until_a_ruling_changes_it(api):
    gm = waged_campaign(api)
    gm.do("define", entries={"item": {"lamp": {"price_cents": 100}}})
    dearer = gm.do("define", entries={"item": {"lamp": {"price_cents": 300}}})["entry"]
    edition, (stored, _) = gm.journal.head().campaign.edition, count_blocks(gm)
    gm.do("advance-time", days=20)
    assert count_blocks(gm)[0] > stored
    assert gm.journal.head().campaign.edition is edition

    gm.correct(undo=[dearer])
    pay(gm, 1_000)
    before = money(gm)
    gm.do("buy", character="mara", item="lamp")
    assert money(gm) == before - 100
