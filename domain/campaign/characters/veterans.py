"""A whole party moves in at once."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

from domain.campaign.characters.creation import NewCharacter
from domain.core.audience import GM_ONLY
from domain.core.command import Command
from domain.core.event import type_of
from domain.core.fields import Veteran
from domain.core.ids import plain_id
from domain.core.table import Table
from domain.refusal import Refusal


class MoveInParty(Command, tag="move-in-party"):
    """Run several `move-in` commands as one entry: all of them, or none. They may name each other."""

    veterans: Annotated[tuple[Veteran, ...], Meta(min_length=1, max_length=200)]

    overrides = True
    nests = False

    def newcomers(self, stem: str) -> dict[str, str]:
        """Their names, by the ids that they will have."""
        named = ((n, raw) for n, raw in enumerate(self.veterans, start=1) if raw["type"] == "move-in")
        return {_id_for(raw.get("id"), raw["name"], f"{stem}-{n}"): raw["name"] for n, raw in named}

    def decide(self, table: Table[Any]) -> None:
        table.conceal_command(GM_ONLY)
        ties: list[tuple[str, str, Command]] = []
        for number, raw in enumerate(self.veterans, start=1):
            command = msgspec.convert(raw, table.ruleset.vocabulary.any_command)
            if not isinstance(command, NewCharacter) or type_of(command) != "move-in":
                raise Refusal(f"Veteran {number} is a `{type_of(command)}`, and only `move-in` belongs here.")
            who, stem = f"Veteran {number}, {command.name}", f"{table.stem}-{number}"
            id = _id_for(command.id, command.name, stem)
            if id in table.campaign.characters:
                what = "id" if command.id else "name"
                raise Refusal(
                    f"{who}: That {what} is taken. If this is someone else, give them another `id`."
                )
            alone, later = msgspec.structs.replace(command, id=id).apart_from_others(id)
            _enter(table, who, stem, alone)
            ties += [(who, stem, tie) for tie in later]
        for who, stem, tie in ties:
            _enter(table, who, stem, tie)


def _id_for(id: str | None, name: str, stem: str) -> str:
    return id or plain_id(name) or f"character-{stem}"


def _enter(table: Table[Any], who: str, stem: str, command: Command) -> None:
    try:
        table.nest(command, table.sender, stem)
    except Refusal as refusal:
        raise Refusal(f"{who}: {refusal.detail}", refusal.rule) from None
