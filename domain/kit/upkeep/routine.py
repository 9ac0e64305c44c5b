"""Changing a character's standing orders."""

from typing import Annotated, Any, ClassVar

import msgspec
from msgspec import Meta

from domain.core.bases import SheetEvent
from domain.core.command import Command
from domain.core.event import Names, Weight, listed
from domain.core.fields import CharacterId, Id, among
from domain.core.present import Look, Present
from domain.core.state import Campaign
from domain.core.table import Table
from domain.kit.character import KitCharacter, Upkeep
from domain.kit.rules import rules_of
from domain.kit.upkeep.schema import NEEDS

_UPKEEP = {"usual": "has the usual upkeep", "on": "has daily upkeep", "off": "needs no upkeep"}


class RoutineChanged(SheetEvent, tag="routine-changed"):
    """These fields of a character's routine took new values."""

    orders: dict[str, Any]

    weight = Weight.NOTABLE

    def apply(self, campaign: Campaign[Any]) -> None:
        character = campaign.characters[self.character].changed()
        routine = character.routine
        character.routine = msgspec.convert(msgspec.structs.asdict(routine) | self.orders, type(routine))

    def phrases(self, name: Names) -> list[str]:
        said = []
        if (abstain := self.orders.get("abstain")) is not None:
            said.append(f"stays off {listed([*map(name.of, abstain)])}" if abstain else "no longer abstains")
        if upkeep := self.orders.get("upkeep"):
            said.append(_UPKEEP[upkeep])
        return said

    def text(self, name: Names) -> str:
        return f"{name(self.character)} {listed(self.phrases(name))}"


def new_orders(character: KitCharacter, orders: dict[str, Any]) -> dict[str, Any]:
    """Those that change anything, as they are stored."""
    return {
        field: list(order) if isinstance(order, tuple) else order
        for field, order in orders.items()
        if order != getattr(character.routine, field)
    }


class Orders(Command, kw_only=True):
    """Apart from the command, so that a rulebook's own orders come first in a form."""

    abstain: (
        Annotated[
            tuple[Annotated[Id, among("drug-or-need")], ...],
            Meta(max_length=100, description="Drugs or needs to go without."),
        ]
        | None
    ) = None
    upkeep: Annotated[Upkeep, Meta(description="Usually only players' characters have needs.")] | None = None


class SetRoutine(Orders, tag="set-routine"):
    """Change some standing orders."""

    character: CharacterId

    who = "owner"
    gm_fields: ClassVar[tuple[str, ...]] = ("upkeep",)
    subject = ("character",)

    @classmethod
    def present(cls, look: Look[Any]) -> Present:
        return Present(look.sheet()["routine"], blanks={"abstain": ()})

    def decide(self, table: Table[Any]) -> None:
        character = table.campaign.characters[self.character]
        self.check_abstain(table)
        given = {"abstain": self.abstain, "upkeep": self.upkeep}
        if orders := new_orders(
            character, {field: order for field, order in given.items() if order is not None}
        ):
            table.conceal_command(character.numbers_seen_by)
            with rules_of(table).changing(table, character):
                table.emit(RoutineChanged(character.id, orders))

    def check_abstain(self, table: Table[Any]) -> None:
        for id in self.abstain or ():
            if NEEDS.find(table.campaign, id) is None:
                rules_of(table).drugs.get(table.campaign, id)
