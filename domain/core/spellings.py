"""Names that their ids do not spell, such as “Плата”, are kept beside the ids."""

from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from domain.core.audience import PUBLIC, Audience
from domain.core.command import Command
from domain.core.event import Event, Names, Weight
from domain.core.fields import characters_in
from domain.core.ids import has_digest, id_of
from domain.core.knowledge import in_sight, known_to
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
    opens_to_some = True

    def apply(self, campaign: Campaign[Any]) -> None:
        lore, new = campaign.lore, Wording(self.name, self.seen_by)
        if new not in (old := lore.spellings.get(self.spelt, ())):
            campaign.lore = replace(lore, spellings=lore.spellings | {self.spelt: (*old, new)})

    def text(self, name: Names) -> str:
        return f"The name “{self.name}” is noted"

    def on_reveal(self) -> Event:
        return Spelt(self.spelt, self.name)


def spell(table: Table[Any], spellings: Mapping[str, str], audience: Audience) -> None:
    """Only one that this audience has seen spares a new one, or the missing event would tell of a secret."""
    for id, name in sorted(spellings.items()):
        # Anyone can send the field, and must not rename what they did not name.
        if not has_digest(name) or id_of(name) != id:
            continue
        if all(old.seen_by not in (None, audience) for old in table.campaign.lore.spellings.get(id, ())):
            table.emit(Spelt(id, name), audience)


def keep_spellings(table: Table[Any], spellings: Mapping[str, str]) -> None:
    """Call it last, since they are as secret as the command turns out to be."""
    if spellings:
        spell(table, spellings, command_audience(table.command_audience, table.events, table.sender))


def tell_spellings(table: Table[Any]) -> None:
    """What the GM brings into the open is told by its name. An id in a player's command could be a guess."""
    campaign, command = table.campaign, table.command
    untold = {
        id: str(wordings[0].words)
        for id, wordings in campaign.lore.spellings.items()
        if all(one.seen_by is not None for one in wordings)
    }
    actor = campaign.characters.items.get(command.actor() or "")
    if not untold or not (command.who == "gm" or (actor and actor.player is None and not actor.stash)):
        return
    public = [event for event in table.events if event.seen_by is None]
    opened = [id for event in public if event.opens_sheet for id in characters_in(event)]
    known = known_to(campaign, PUBLIC, opened).characters.items
    in_view = msgspec.json.encode([public, [list(in_sight(known[id], PUBLIC)) for id in opened]]).decode()
    # By the digest alone, as a modifier's label has spaces for the hyphens.
    spell(table, {id: name for id, name in untold.items() if id.rpartition("-")[2] in in_view}, None)


def keeps_spellings(kind: K) -> K:
    """For a command with a field `spellings`, in which something new can be named."""
    decide = kind.decide

    def decide_and_keep(command: Any, table: Table[Any]) -> None:
        decide(command, table)
        keep_spellings(table, command.spellings)

    kind.decide = decide_and_keep  # type: ignore[method-assign,assignment]
    return kind
