"""What the `cast` command says, which the steps of a spell read."""

from typing import Annotated

from msgspec import Meta

from domain.core import CharacterId, Id, Levels, Modifiers, Prose, among
from ..combat import Sighted
from ..engine import Positive
from ..engine.inputs import Arm, Company, Cover, Facing, Threats
from ..state import Metres, Near, Part

Tens = Annotated[int, Meta(ge=0, le=100_000, multiple_of=10)]


Nearby = Annotated[tuple[Near, ...], Meta(max_length=200)]


class CastOrders(Sighted):
    caster: CharacterId
    spell: Annotated[Id, among("castable")]
    target: CharacterId | None = None
    part: (
        Annotated[Part, among("patient-part"), Meta(description="To aim at, to strike or to heal.")] | None
    ) = None
    distance: Metres | None = None

    extra_mana: Annotated[Tens, Meta(description="For a spell that grows with its mana.")] = 0
    item_mana: Annotated[Tens, Meta(description="For a wand or a sceptre.")] = 0
    pay_hp: Annotated[dict[Part, Positive], among("own-part")] = {}
    pay_lucidity: Annotated[int, Meta(ge=0, le=100_000)] = 0

    others: Annotated[Company, Meta(description="Who else is in its area, or next to its target.")] = ()
    crit_part: (
        Annotated[Part, among("patient-part"), Meta(description="Of several, the one that takes any bonus.")]
        | None
    ) = None
    share: Annotated[
        dict[Part, Positive], among("own-part"), Meta(description="Where drained hp goes first.")
    ] = {}
    nearby: Annotated[Nearby, Meta(description="Whom the target may be made to attack.")] = ()
    engaged_with: Annotated[Company, Meta(description="Who may strike the target as it walks off.")] = ()
    obstacle: Annotated[Metres, Meta(description="How far the target can move before one.")] | None = None
    where: Annotated[Prose, Meta(description="The direction or the spot.")] | None = None

    willing: Annotated[bool, Meta(description="The target does not resist being moved.")] = False
    corpses: Annotated[
        Company, among("dead"), Meta(description="Those in range. By default, the fight's.")
    ] = ()
    hyperspace: Annotated[bool, Meta(description="The caster goes there.")] = False
    fatal_blow: bool = False
    cover: Cover = "none"
    cover_object: Annotated[Id, among("cover-object")] | None = None
    own_cover: Cover = "none"
    facing: Facing = "front"
    target_engaged: bool = False
    threats: Threats = ()
    defence: Annotated[Id, among("defence")] | None = None
    counter: Arm | None = None
    modifiers: Modifiers = ()
    advantage: Levels = 0
