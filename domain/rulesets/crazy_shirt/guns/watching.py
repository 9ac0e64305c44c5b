"""The commands that begin suppression, overwatch and covering fire."""

from typing import Annotated

from msgspec import Meta

from domain.campaign import require_present
from domain.core import CharacterId, Id, Moot, among
from domain.core.fields import Spellings
from domain.core.spellings import keeps_spellings
from ..engine.inputs import Company, Cover, Obscured, require_other
from ..equipment import Fired, require_can_fire
from ..state import GameTable, Light, Metres, fighting
from .loading import GunCommand
from .watches import Kind, WatchBegan, end_broken_watches, end_watch, review_suppressed


class Watching(GunCommand, kw_only=True):
    """Its fields hold for its shots, unless an action's `threats` say otherwise."""

    gun: Annotated[Id, among("loaded-gun"), Meta(description="By default the first gun in hand.")] | None = (
        None
    )
    distance: Metres
    cover: Cover = "none"
    in_sight: bool = True
    light: Light = "clear"
    obscured: Obscured = False

    def begin(
        self, table: GameTable, kind: Kind, targets: tuple[str, ...], rule: str, zone: str | None = None
    ) -> None:
        campaign, firearm = table.campaign, self.firearm(table)
        person, targets = firearm.person, tuple(dict.fromkeys(targets))
        if not fighting(campaign, person):
            raise Moot(f"That lasts until {person.name}'s next turn, so start a fight first.", rule)
        require_can_fire(table, firearm)
        for id in targets:
            require_other(person, campaign.characters[id])
            require_present(table, campaign.characters[id])
        if not self.handle(table, firearm, 1, "shooting", "suppress" if kind == "suppression" else kind):
            return
        end_watch(table, person, kind)
        where = (self.distance, self.cover, self.in_sight, zone, self.light, self.obscured)
        table.emit(WatchBegan(person.id, kind, firearm.id, targets, *where, rule=rule))
        if kind != "overwatch":
            table.emit(Fired(person.id, firearm.id, firearm.copy, 1, rule=rule))
        if kind == "suppression":
            review_suppressed(table, list(targets))
        end_broken_watches(table, person)


@keeps_spellings
class Suppress(Watching, tag="suppress"):
    """Suppress a zone and the enemies in it, until the next turn. One action and one round."""

    targets: Company = ()
    zone: (
        Annotated[Id, Meta(description="What a move calls it. By default, it is named after the shooter.")]
        | None
    ) = None
    spellings: Spellings = {}

    def decide(self, table: GameTable) -> None:
        self.begin(table, "suppression", self.targets, "suppress.start", self.zone or self.character)


class Overwatch(Watching, tag="overwatch"):
    """Watch a target, and fire first when it next acts. One action."""

    target: CharacterId

    def decide(self, table: GameTable) -> None:
        self.begin(table, "overwatch", (self.target,), "overwatch.set")


class CoveringFire(Watching, tag="covering-fire"):
    """Answer each shot that a suppressing enemy makes at someone who moves. One action and one round."""

    target: CharacterId

    def decide(self, table: GameTable) -> None:
        target = table.campaign.characters[self.target]
        if "suppression" not in target.guns.watches:
            table.forbid(f"{target.name} is not suppressing anyone.", "covering.start")
        self.begin(table, "covering-fire", (self.target,), "covering.start")
