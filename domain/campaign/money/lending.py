"""Lending, repaying and forgiving."""

from typing import Annotated, Any, Self

from msgspec import Meta

from domain.campaign.money.debts import DebtForgiven, Lent, Repaid, audience_of, debts_in, find_debt
from domain.campaign.money.interest import move_money
from domain.campaign.money.purse import Payment, require_money, witnesses
from domain.core.audience import Sender
from domain.core.command import Command
from domain.core.fields import CharacterId, Id, Prose, among
from domain.core.state import Campaign, Character, Debt
from domain.core.table import Table
from domain.refusal import Forbidden, Moot, Refusal

MOST_DEBTS = 100
"""For one borrower."""


def require_room_for_debt(borrower: Character) -> None:
    if len(borrower.debts) >= MOST_DEBTS:
        raise Refusal(f"{borrower.name} has {MOST_DEBTS} debts, which is the limit. Settle one first.")


class Lend(Command, tag="lend"):
    """Lend a character money. Interest that they cannot pay is added to what they owe."""

    borrower: Annotated[CharacterId, among("person")]
    cents: Payment
    lender: (
        Annotated[CharacterId, among("payer"), Meta(description="Without one, it comes from outside.")] | None
    ) = None
    interest_cents: Annotated[int, Meta(ge=0, le=10**12)] = 0
    every_days: Annotated[int, Meta(ge=1, le=1_000_000, description="Between payments.")] | None = None
    reason: Prose | None = None
    id: Id | None = None

    takes_stash = True

    def decide(self, table: Table[Any]) -> None:
        characters, id = table.campaign.characters, self.id or table.new_id("debt")
        borrower = characters[self.borrower]
        self._check(table.campaign, borrower, id)
        if not borrower.alive:
            raise Moot(f"{borrower.name} is dead.")
        if self.lender:
            require_money(table, characters[self.lender], self.cents)
        seen_by = witnesses(*(characters[party] for party in (self.borrower, self.lender) if party))
        table.conceal_command(seen_by)
        every = self.every_days if self.interest_cents and self.every_days else 0
        table.emit(
            Lent(id, borrower.id, self.lender, self.cents, self.interest_cents, every, self.reason), seen_by
        )
        move_money(table, id, borrower.id, self.lender, self.cents, "loan")

    def _check(self, campaign: Campaign[Any], borrower: Character, id: str) -> None:
        if self.lender == self.borrower:
            raise Refusal(f"{borrower.name} cannot be both borrower and lender.").at("lender")
        if borrower.stash:
            raise Refusal(f"{borrower.name} is a stash, which cannot borrow. Lend to a character.")
        if self.interest_cents and not self.every_days:
            raise Refusal("Say how often the interest falls due, in `every_days`.")
        if any(found == id for found, _, _ in debts_in(campaign)):
            raise Refusal("A debt with that id is still owed. Choose another, or leave `id` out.")
        require_room_for_debt(borrower)


class PayingOff(Command):
    debt: Annotated[Id, among("debt")]
    cents: Annotated[Payment, Meta(description="By default, all that is owed.")] | None = None

    def amount(self, table: Table[Any], borrower: Character, debt: Debt) -> int:
        table.conceal_command(audience_of(table.campaign, borrower, debt))
        if self.cents and self.cents > debt.owed:
            tell = table.campaign.currency.tell
            # A guard, so where a correction leaves less owed, that is all that was paid.
            table.forbid(f"{borrower.name} owes only {tell(debt.owed)}, and {tell(self.cents)} is more.")
        return min(self.cents or debt.owed, debt.owed)


class Repay(PayingOff, tag="repay"):
    """Pay back some or all of a debt, from the borrower's purse."""

    who = "owner"

    def completed(self, campaign: Campaign[Any], sender: Sender, stem: str) -> Self:
        if not sender.gm:
            borrower, _ = find_debt(campaign, self.debt, sender.viewer)
            if borrower.player != sender.member:
                raise Forbidden(
                    f"That is {borrower.name}'s debt, and {borrower.name} is not your character."
                ).at("debt")
        return self

    def decide(self, table: Table[Any]) -> None:
        borrower, debt = find_debt(table.campaign, self.debt)
        cents = self.amount(table, borrower, debt)
        require_money(table, borrower, cents)
        with table.secretly(audience_of(table.campaign, borrower, debt)):
            table.emit(Repaid(self.debt, borrower.id, debt.lender, cents))
            move_money(table, self.debt, borrower.id, debt.lender, -cents, "repayment")


class ForgiveDebt(PayingOff, tag="forgive-debt"):
    """Write off some or all of a debt. No money moves."""

    def decide(self, table: Table[Any]) -> None:
        borrower, debt = find_debt(table.campaign, self.debt)
        forgiven = DebtForgiven(self.debt, borrower.id, debt.lender, self.amount(table, borrower, debt))
        table.emit(forgiven, audience_of(table.campaign, borrower, debt))
