"""A command takes a shorter way through Litestar and through the driver, and must end as the others do."""

import pytest

from service.campaign_store import CampaignStore
from service.storage.database import Frequent
from service.storage.errors import Rejected
from tests.api import expect


def test_a_command_is_answered_with_the_headers_of_any_other_entry(gm):
    direct = gm.post("entries", {"type": "note", "text": "Zoë"})
    usual = gm.post("redactions", {"entry": expect(direct, 201)["entry"]})
    varying = {"etag": f'"{gm.head - 1}"', "content-length": str(len(direct.content))}
    assert dict(direct.headers) == dict(usual.headers) | varying


def test_a_frequent_statement_outlives_a_rollback_and_takes_numbers_of_any_size(postgres):
    doubled = Frequent("SELECT ?::bigint * 2, ?::text, ?::bytea")
    with CampaignStore(postgres.new_database()) as store:
        database = store.database
        # Often enough that each connection has statements of the driver's own, which a rollback drops.
        for number in [1, 2**20, 2**40] * 4:
            for _ in range(12):
                assert database.value("SELECT ?::int", 1) == 1
                assert database.rows(doubled, number, "é?", b"\0") == [(number * 2, "é?", b"\0")]
            with pytest.raises(Rejected):
                database.run(("SELECT 1 / ?::int", [(0,)]))
        with pytest.raises(Rejected):
            database.rows(doubled, 2**62, "", b"")
