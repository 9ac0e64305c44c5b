"""A sheet that the GM types once, and spawns as often as needed."""

from typing import Annotated, Any, Self

from msgspec import NODEFAULT, Meta, defstruct, field
from msgspec.structs import asdict, fields, replace

from domain.campaign.characters.creation import NewCharacter, is_taken
from domain.campaign.characters.numbering import (
    First,
    creature_name,
    first_number,
    numbered_names,
)
from domain.campaign.characters.roster import Shown
from domain.core.audience import GM_ONLY, Sender
from domain.core.catalogue import Catalogue
from domain.core.command import Command
from domain.core.event import spoken
from domain.core.fields import Id, among
from domain.core.state import Campaign
from domain.core.table import Table
from domain.fights.turns import MOST_COMBATANTS, NewcomersDice, fight_to_join, join
from domain.refusal import Refusal

KIND = "creature"


def creatures_like(command: type[NewCharacter]) -> Catalogue[Any]:
    """An entry has the rulebook's own fields of `create-character`."""
    own: list[Any] = [
        (
            f.name,
            f.type,
            f.default if f.default_factory is NODEFAULT else field(default_factory=f.default_factory),
        )
        for f in fields(command)
        if f.name not in NewCharacter.__struct_fields__
    ]
    schema = defstruct(
        "Creature", own, module=command.__module__, kw_only=True, frozen=True, forbid_unknown_fields=True
    )
    return Catalogue(KIND, schema, {}, secret=True, copied=True)


def _creation(table: Table[Any], creature: str, id: str, name: str) -> Command:
    catalogue = next(each for each in table.ruleset.catalogues if each.kind == KIND)
    create: Any = table.ruleset.vocabulary.commands["create-character"]
    command: Command = create(name=name, id=id, npc=True, **asdict(catalogue.get(table.campaign, creature)))
    return command


def check_creature(table: Table[Any], id: str) -> None:
    """Make one, on a copy of the campaign that is then thrown away."""
    trial = Table(table.ruleset, table.campaign.fork(), table.dice, table.stem, {})
    try:
        trial.run(_creation(table, id, table.new_id("trial"), spoken(id)), table.sender)
        trial.finish()
    except Refusal as refusal:
        raise Refusal(f"In `creature.{id}`: {refusal.detail}", refusal.rule) from None


class Spawn(Command, tag="spawn"):
    """Make one of the GM's creatures, or a numbered group. Their numbers are hidden."""

    creature: Annotated[Id, among("creature")]
    count: Annotated[int, Meta(ge=1, le=MOST_COMBATANTS)] = 1
    id: Id | None = None
    name: Annotated[str, Meta(min_length=1, max_length=190)] | None = None
    fight: Annotated[Id, among("fight"), Meta(description="An open fight, which they join.")] | None = None
    shown: Annotated[bool, Meta(description="Players see their numbers from now on.")] = False
    first: First | None = None
    dice_each: NewcomersDice = ()

    nests = False

    def _ids(self, stem: str) -> list[str]:
        return [stem] if self.count == 1 else [f"{stem}-{n}" for n in range(1, self.count + 1)]

    def completed(self, campaign: Campaign[Any], sender: Sender, stem: str) -> Self:
        plain = self.creature[:50]
        # Secret ones leave the plain ids free, or a later group would give them away.
        free = not self.secret and not any(is_taken(campaign, id) for id in self._ids(plain))
        id = self.id or (plain if free else f"{plain}-{stem}")
        return replace(self, id=id, first=self.first or first_number(campaign, self))

    def decide(self, table: Table[Any]) -> None:
        ids = self._ids(self.id or table.new_id(self.creature[:50]))
        if len(ids[-1]) > 80:
            raise Refusal("The `id` of a group has at most 76 characters, to leave room for a number.")
        fight = fight_to_join(table, self.fight)
        names = numbered_names(
            self.name or creature_name(table.campaign, self.creature), self.count, self.first
        )
        table.conceal_command(GM_ONLY)
        with table.secretly(fight.seen_by if fight else None):
            for id, name in zip(ids, names, strict=True):
                _creation(table, self.creature, id, name).decide(table)
                if self.shown:
                    table.emit(Shown(id, True))
            if fight:
                join(table, fight, ids, self.dice_each)
