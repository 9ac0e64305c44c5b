"""Choosing the reaction spells to cast whenever possible."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.core import Id, Look, Names, OwnCommand, Present, Refusal, SheetEvent, among
from ..state import Game, GameTable, Part, Person
from .spells import SPELLS

_RULE = "spell.suspend"


class SpellsReadied(SheetEvent, tag="spells-readied"):
    """The reaction spells that a character casts whenever they can, and what pays if mana does not."""

    spells: tuple[str, ...]
    shortfall: str | None = None

    def apply(self, campaign: Game) -> None:
        magic = campaign.characters[self.character].magic
        magic.ready, magic.shortfall = self.spells, self.shortfall

    def text(self, name: Names) -> str:
        return f"{name(self.character)} has {' and '.join(map(name.of, self.spells)) or 'no spell'} ready"


class ReadySpells(OwnCommand, tag="ready-spells"):
    """Set the reaction spells to cast whenever possible. `shortfall` names what pays when mana does not."""

    spells: Annotated[tuple[Annotated[Id, among("reaction-spell")], ...], Meta(max_length=10)]
    shortfall: Annotated[Literal[Part, "lucidity"], among("own-part-or-lucidity")] | None = None

    subject = ("character",)

    @classmethod
    def present(cls, look: Look[Game]) -> Present:
        magic = look.campaign.characters[look.character].magic
        return Present(
            {"spells": magic.ready, "shortfall": magic.shortfall}, whole=True, blanks={"spells": ()}
        )

    def play(self, table: GameTable, person: Person) -> None:
        for id in self.spells:
            if not (SPELLS.get(table.campaign, id).wards and person.growth.knows(id)):
                raise Refusal(f"'{id}' is not a reaction spell that {person.name} knows.", _RULE)
        table.conceal_command(person.numbers_seen_by)
        if (self.spells, self.shortfall) != (person.magic.ready, person.magic.shortfall):
            table.emit(SpellsReadied(person.id, self.spells, self.shortfall, rule=_RULE))
