"""The bases of the events and commands that concern one character."""

from typing import Any

from domain.core.command import Command
from domain.core.event import Event
from domain.core.fields import CharacterId, Prose
from domain.core.table import Table


class CharacterEvent(Event):
    character: CharacterId


class SheetEvent(CharacterEvent):
    """Only those who may read the character's sheet see it."""

    shows_numbers = True


class CharacterCommand(Command):
    character: CharacterId

    def decide(self, table: Table[Any]) -> None:
        self.play(table, table.campaign.characters[self.character])

    def play(self, table: Table[Any], character: Any, /) -> None:
        raise NotImplementedError


class Override(CharacterCommand, kw_only=True):
    """The GM sets by fiat what the rules would decide."""

    reason: Prose | None = None

    overrides = True


class OwnCommand(CharacterCommand):
    """Something that a character's player has them do."""

    who = "owner"
