"""Opening the console in Chromium: a campaign of a million events against one of two evenings."""

from functools import partial
from urllib.parse import urlsplit

from service.queries.absence import Bookmark, move_bookmark
from tests.api import bearer, serving
from tests.benchmarks.campaigns import Campaign, interleaved, million
from tests.console.seats import Seat, launched

_OPEN = """() => document.querySelectorAll(".timeline > .entry").length === 30
    && document.querySelector(".glance") && document.querySelector("#connection.live")"""


def _open(seat, address):
    seat.page.goto(address)
    seat.page.wait_for_function(_OPEN)


def _requests(seat, campaign):
    """Signs in. Gives what is asked about the campaign up to the first page of entries, and all of it."""
    asked = []
    seat.page.on("request", lambda request: asked.append(request))
    _open(seat, f"/join#token={campaign.token}")
    seat.page.wait_for_timeout(1_000)
    own = (r for r in asked if "/campaigns/" in r.url and not urlsplit(r.url).path.endswith("/stream"))
    sent = [(request.method, request.url, request.post_data) for request in own]
    return sent[: ["/timeline" in url for _, url, _ in sent].index(True) + 1], sent


def _answer(server, campaign, requests):
    for method, url, body in requests:
        server.client.request(method, url, content=body, headers=bearer(campaign.token)).raise_for_status()


def measure(database):
    campaigns = Campaign(database), million(database)
    # Both, so that the first page does not hold what other benchmarks did to the long one.
    for campaign in campaigns * 2:
        campaign.an_evening()
    # The costly case: a year's advance is on the first page.
    million(database).do("advance-time", days=365)
    # Or a second round would also time the news of all that happened since the first.
    for campaign in campaigns:
        move_bookmark(campaign.access, Bookmark(campaign.journal.newest()))
    with serving(database) as server, launched() as chromium:
        seats = [Seat(chromium.new_context(base_url=str(server.client.base_url))) for _ in campaigns]
        asked = [_requests(seat, campaign) for seat, campaign in zip(seats, campaigns, strict=True)]
        answers = [
            partial(_answer, server, c, sent)
            for c, both in zip(campaigns, asked, strict=True)
            for sent in both
        ]
        openings = [partial(_open, s, f"/play/{c.id}") for s, c in zip(seats, campaigns, strict=True)]
        short, long = interleaved(openings, 11)
        few, _, many, whole = interleaved(answers, 41)
    return {
        "opening the console on 1,000,000 events, ms": long * 1_000,
        "opening it, against a campaign of two evenings (target 1)": long / short,
        "its requests alone, ms": many * 1_000,
        "its requests, against a campaign of two evenings": many / few,
        "with those that follow the first page, ms": whole * 1_000,
    }
