"""A browser's seats. A seat is the token that it keeps in a cookie for one campaign."""

from domain.refusal import Refusal
from service.api.calls import Http, service_of
from service.api.cookies import SEAT
from service.auth.access import Access
from service.auth.tokens import Unauthorised, admit, campaign_of
from service.campaign_store import CampaignStore


def seat_of(store: CampaignStore, token: str) -> Access:
    if (campaign := campaign_of(store.database, token)) is None:
        raise Unauthorised("This link is incomplete, or no longer works. Ask the GM for a new one.")
    return admit(store, token, campaign)


def seat_at(request: Http, campaign: str) -> Access | None:
    store = service_of(request).store
    store.database.check_in_place()
    try:
        return admit(store, request.cookies.get(SEAT + campaign, ""), campaign)
    except Refusal:
        return None


def seats(request: Http) -> list[Access]:
    ids = (name.removeprefix(SEAT) for name in request.cookies if name.startswith(SEAT))
    return [seat for id in ids if (seat := seat_at(request, id))]
