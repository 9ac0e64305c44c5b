"""All that the dead leave passes to an heir in one step."""

from typing import Annotated, Any

from msgspec import Meta

from domain.campaign.money.debts import DebtForgiven, DebtPassed, audience_of, debts_in
from domain.campaign.money.lending import require_room_for_debt
from domain.campaign.money.purse import MoneyChanged, witnesses
from domain.campaign.money.things import pass_unasked, things_held
from domain.core.command import Command
from domain.core.event import Event, Names, Weight
from domain.core.fields import CharacterId, among
from domain.core.state import Character
from domain.core.table import Table
from domain.refusal import Moot, Refusal


class Inherited(Event, tag="inherited"):
    """A character or a stash inherits from someone `dead`. The events that follow move what was left."""

    character: CharacterId
    dead: CharacterId
    cents: int = 0

    weight = Weight.NOTABLE

    def text(self, name: Names) -> str:
        money = f"{name.money(self.cents)} " if self.cents else ""
        return f"{name(self.character)} inherits {money}from {name(self.dead)}"


class Inherit(Command, tag="inherit"):
    """Pass a dead character's money, items, notable things and what is owed to them `to` an heir."""

    character: Annotated[CharacterId, among("estate")]
    to: Annotated[CharacterId, among("other")]
    debts: Annotated[bool, Meta(description="The heir also takes on what the dead owed.")] = False

    takes_stash = True

    def actor(self) -> None:
        return None

    def decide(self, table: Table[Any]) -> None:
        dead, heir = (table.campaign.characters[id] for id in (self.character, self.to))
        if dead.alive:
            why = "is a stash" if dead.stash else "is alive"
            raise Moot(f"{dead.name} {why}, so there is nothing to inherit.")
        if not heir.alive:
            raise Refusal(f"{heir.name} is dead, and cannot inherit.")
        if self.debts and heir.stash:
            raise Refusal(f"{heir.name} is a stash, which cannot take on debts.")
        table.conceal_command(seen_by := witnesses(dead, heir))
        table.emit(Inherited(heir.id, dead.id, dead.money), seen_by)
        if cents := dead.money:
            table.emit(MoneyChanged(dead.id, -cents, "inheritance"))
            table.emit(MoneyChanged(heir.id, cents, "inheritance"))
        for thing in things_held(table.campaign, dead.id):
            pass_unasked(table, thing, dead.id, heir.id)
        table.ruleset.leave_belongings(table, dead, heir)
        self._pass_debts(table, dead, heir)

    def _pass_debts(self, table: Table[Any], dead: Character, heir: Character) -> None:
        for id, borrower, debt in sorted(debts_in(table.campaign), key=lambda found: found[0]):
            if debt.lender != dead.id and not (self.debts and borrower.id == dead.id):
                continue
            seen_by = audience_of(table.campaign, borrower, debt)
            if heir.id in (borrower.id, debt.lender):
                # Nobody owes themselves.
                table.emit(DebtForgiven(id, borrower.id, debt.lender, debt.owed), seen_by)
                continue
            if borrower.id == dead.id:
                require_room_for_debt(heir)
            table.emit(DebtPassed(id, borrower.id, debt.lender, debt.owed, dead.id, heir.id), seen_by)
