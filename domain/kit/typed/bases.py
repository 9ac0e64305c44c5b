"""More bases of events and commands, for a sheet that is typed in."""

from typing import Annotated, Any

from msgspec import Meta

from domain.core.bases import CharacterEvent, Override
from domain.core.state import Campaign
from domain.core.table import Table

Purse = Annotated[int, Meta(ge=0, le=10**12)]


class CharacterChange(CharacterEvent):
    """An event that changes its character and nothing else."""

    def apply(self, campaign: Campaign[Any]) -> None:
        self.change(campaign.characters[self.character])

    def change(self, character: Any, /) -> None:
        raise NotImplementedError


class SheetChange(CharacterChange):
    """Only those who may read the character's sheet see it."""

    shows_numbers = True


class Edit(Override):
    """The GM types over part of a sheet."""

    subject = ("character",)

    def decide(self, table: Table[Any]) -> None:
        table.conceal_command(table.campaign.characters[self.character].numbers_seen_by)
        super().decide(table)
