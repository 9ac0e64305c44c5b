"""Why a number is so, in a campaign of a million events against one of 20,000."""

from functools import partial

import msgspec

from service.queries.why import why
from tests.benchmarks.campaigns import PARTY, Campaign, interleaved, million

_PATHS = {"a wounded part": "body.torso.now", "money": "money_cents", "a score that never moved": "stats.wit"}


def _first_unread(campaign):
    ask = partial(why, campaign.access, PARTY[0], "stats.wit")
    changes = msgspec.json.decode(ask(None).json)["changes"]
    return partial(ask, next(change["cursor"] for change in changes if change["cursor"]))


def measure(database):
    campaigns = Campaign(database).grow_to(20_000, evenings_a_year=10), million(database)
    results = {}
    for campaign in campaigns:
        campaign.an_evening()
    for label, path in _PATHS.items():
        short, long = interleaved([partial(why, c.access, PARTY[0], path, None) for c in campaigns], 5)
        results[f"why, for {label}, at 1,000,000 events, ms"] = long * 1_000
        results[f"the same for {label}, against 20,000 events"] = long / short
    unread = [_first_unread(campaign) for campaign in campaigns]
    short, long = interleaved(unread, 5)
    results["opening entries that left a score as it was, at 1,000,000 events, ms"] = long * 1_000
    results["the same, against 20,000 events"] = long / short
    return results
