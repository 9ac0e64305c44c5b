"""Names that their ids do not spell, such as “Плата”, are kept beside the ids."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from domain.core.audience import Audience
from domain.core.command import Command
from domain.core.event import Event, Names, Weight
from domain.core.ids import has_digest, id_of
from domain.core.lore import Wording
from domain.core.state import Campaign
from domain.core.table import Table, command_audience

K = TypeVar("K", bound=type[Command])


class Spelt(Event, tag="spelt"):
    """A name was typed that its id does not spell. From now on that id is shown so."""

    spelt: str
    name: str

    weight = Weight.ROUTINE
    veils = False
    tells = False

    def apply(self, campaign: Campaign[Any]) -> None:
        lore, new = campaign.lore, Wording(self.name, self.seen_by)
        if new not in (old := lore.spellings.get(self.spelt, ())):
            campaign.lore = replace(lore, spellings=lore.spellings | {self.spelt: (*old, new)})

    def text(self, name: Names) -> str:
        return f"The name “{self.name}” is noted"

    def on_reveal(self) -> Event:
        return Spelt(self.spelt, self.name)


def spell(table: Table[Any], spellings: Mapping[str, str], audience: Audience) -> None:
    """Only a public spelling spares a new one, or the missing event would tell of a secret one."""
    for id, name in sorted(spellings.items()):
        # Anyone can send the field, and must not rename what they did not name.
        if not has_digest(name) or id_of(name) != id:
            continue
        if all(old.seen_by is not None for old in table.campaign.lore.spellings.get(id, ())):
            table.emit(Spelt(id, name), audience)


def keep_spellings(table: Table[Any], spellings: Mapping[str, str]) -> None:
    """Call it last, since they are as secret as the command turns out to be."""
    if spellings:
        spell(table, spellings, command_audience(table.command_audience, table.events, table.sender))


def keeps_spellings(kind: K) -> K:
    """For a command with a field `spellings`, in which something new can be named."""
    decide = kind.decide

    def decide_and_keep(command: Any, table: Table[Any]) -> None:
        decide(command, table)
        keep_spellings(table, command.spellings)

    kind.decide = decide_and_keep  # type: ignore[method-assign,assignment]
    return kind
