"""Pieces of cover, and human shields."""

from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from domain.core import Command, Event, Fight, Id, Refusal, Viewer, Weight, among, unknown
from domain.core.fields import Spellings
from domain.core.spellings import keeps_spellings
from domain.kit import SheetChange
from domain.kit.hit_points import events
from .catalogues import MATERIALS
from .state import Game, GameTable, Piece, Runner, Thickness

MOST_PIECES = 1_000


class NewCover(Struct, frozen=True, omit_defaults=True):
    material: Annotated[Id, among("material")]
    thickness: Thickness
    id: Id | None = None


class CoverEvent(Event):
    cover: str


class CoverPlaced(CoverEvent, tag="cover-placed"):
    """A piece of cover came into play."""

    material: str
    thickness: Thickness
    hp: int

    says = "The cover “{cover:spoken}” is {thickness} {material:spoken}, with {hp} HP"

    def apply(self, campaign: Game) -> None:
        campaign.cover[self.cover] = Piece(self.material, self.thickness, self.hp, self.seen_by)

    def on_reveal(self) -> Event:
        return CoverRevealed(self.cover)


class CoverRevealed(CoverEvent, tag="cover-revealed"):
    """A secret piece of cover is now known to all."""

    says = "The cover “{cover:spoken}” is revealed"

    def apply(self, campaign: Game) -> None:
        if piece := campaign.cover.get(self.cover):
            campaign.cover[self.cover] = replace(piece, seen_by=None)


class CoverDamaged(CoverEvent, tag="cover-damaged"):
    """A piece of cover lost HP, and is `destroyed` if it has none left."""

    amount: int
    destroyed: bool = False

    weight = Weight.NOTABLE
    says = "The cover “{cover:spoken}” loses {amount} HP{destroyed: and breaks|}"

    def apply(self, campaign: Game) -> None:
        if piece := campaign.cover.get(self.cover):
            campaign.cover[self.cover] = replace(piece, hp=max(0, piece.hp - self.amount))


class CoverRemoved(CoverEvent, tag="cover-removed"):
    """A piece of cover left play."""

    says = "The cover “{cover:spoken}” is gone"

    def apply(self, campaign: Game) -> None:
        campaign.cover.pop(self.cover, None)


class ShieldWorn(SheetChange, tag="shield-worn"):
    """A human shield lost cover HP, until `fight` ends."""

    amount: int
    fight: str | None = None

    says = "{character} loses {amount} cover HP as a human shield"

    def change(self, runner: Runner) -> None:
        runner.shield_wear, runner.shield_fight = runner.shield_wear + self.amount, self.fight


class ShieldRefilled(SheetChange, tag="shield-refilled"):
    """A human shield has all their cover HP again."""

    weight = Weight.ROUTINE
    says = "{character}'s cover HP refills"

    def change(self, runner: Runner) -> None:
        runner.shield_wear, runner.shield_fight = 0, None


class NumberChanged(events.NumberChanged):
    """The number at this path of a sheet moved: a score's base, or a tally."""

    def change(self, runner: Any) -> None:
        if self.path == "cover_hp":
            runner.shield_wear -= self.amount
        else:
            super().change(runner)


def refill_shields(table: GameTable, fight: Fight) -> None:
    """For a fight that is ending. A shield need not have been one of its combatants."""
    worn = [
        runner.id
        for runner in table.campaign.characters.peek()
        if runner.shield_fight == fight.id
        or (runner.shield_wear and not runner.shield_fight and runner.id in fight.initiative)
    ]
    for id in worn:
        table.emit(ShieldRefilled(id, rule="cover.human"))


def seen_cover(campaign: Game, viewer: Viewer) -> list[dict[str, Any]]:
    return [
        {"id": id, "material": piece.material, "thickness": piece.thickness, "hp": piece.hp}
        for id, piece in sorted(campaign.cover.items())
        if viewer.sees(piece.seen_by)
    ]


def require_known(campaign: Game, id: str, viewer: Viewer) -> None:
    if id not in campaign.cover or not viewer.sees(campaign.cover[id].seen_by):
        raise Refusal(unknown("cover", id, (piece["id"] for piece in seen_cover(campaign, viewer))))


def find_piece(table: GameTable, id: str) -> Piece:
    if id not in table.campaign.cover:
        require_known(table.campaign, id, Viewer(table.sender))
    table.conceal_command(table.campaign.cover[id].seen_by)
    return table.campaign.cover[id]


def place(table: GameTable, new: NewCover, kind: str = "cover") -> str:
    id, material = new.id or table.new_id(kind), MATERIALS.get(table.campaign, new.material)
    if id in table.campaign.cover:
        raise Refusal(f"The cover '{id}' is in play. Give its name alone, or choose another name.")
    if len(table.campaign.cover) >= MOST_PIECES:
        raise Refusal(f"At most {MOST_PIECES:,} pieces of cover are in play. The GM can `remove-cover`.")
    hp = material.thick if new.thickness == "thick" else material.thin
    table.emit(CoverPlaced(id, new.material, new.thickness, hp, rule="cover.all-or-nothing"))
    return id


@keeps_spellings
class PlaceCover(Command, tag="place-cover"):
    """Put a piece of cover in play."""

    material: Annotated[Id, among("material")]
    thickness: Thickness
    id: Id | None = None
    spellings: Spellings = {}

    def decide(self, table: GameTable) -> None:
        place(table, NewCover(self.material, self.thickness, self.id))


class RemoveCover(Command, tag="remove-cover"):
    """Take a piece of cover out of play."""

    cover: Annotated[Id, among("cover")]

    def decide(self, table: GameTable) -> None:
        table.emit(CoverRemoved(self.cover), find_piece(table, self.cover).seen_by)
