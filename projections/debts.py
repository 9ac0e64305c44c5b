"""The debts that are owed."""

from typing import Any

from msgspec import Struct

from domain.campaign.money.debts import audience_of, debts_in
from domain.campaign.money.interest import due_day
from domain.core.audience import Viewer
from domain.core.state import Campaign
from projections.events import dates_of


class DebtView(Struct):
    id: str
    borrower: str
    lender: str | None
    """Null where the money came from outside."""
    owed_cents: int
    interest_cents: int
    every_days: int | None
    since_day: int
    due_day: int | None
    """The day at whose close interest is next due. Null while no time passes for the borrower."""
    due_date: str | None
    due_short_date: str | None
    reason: str | None
    secret: bool


def debts(campaign: Campaign[Any], viewer: Viewer) -> list[DebtView]:
    """Oldest first."""
    views = []
    for id, borrower, debt in debts_in(campaign, viewer):
        running = debt.interest and borrower.alive and not borrower.away
        due = due_day(debt, campaign.day) if running else None
        views.append(
            DebtView(
                id=id,
                borrower=borrower.id,
                lender=debt.lender,
                owed_cents=debt.owed,
                interest_cents=debt.interest,
                every_days=debt.every_days or None,
                since_day=debt.since_day,
                due_day=due,
                due_date=campaign.date_of(due) if due else None,
                due_short_date=dates_of(campaign, due)[1] if due else None,
                reason=debt.reason,
                secret=audience_of(campaign, borrower, debt) is not None,
            )
        )
    return sorted(views, key=lambda view: (view.since_day, view.id))
