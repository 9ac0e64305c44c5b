"""Cover, and things that give it until they are shot to pieces."""

from domain.core import Command, Event, Id, Look, Present, Refusal, Weight, unknown
from domain.core.fields import Spellings
from domain.core.spellings import keeps_spellings
from ..engine import Cover, has
from ..state import Game, GameTable, Metres, Person

_RULE = "cover.destructible"


class CoverPlaced(Event, tag="cover-placed"):
    """The GM recorded a destructible object."""

    object: str
    hp: int

    says = "The {object:spoken} gives {hp:cover, and has {hp} hp|no cover}"

    def apply(self, campaign: Game) -> None:
        campaign.cover_objects[self.object] = self.hp


class CoverDamaged(Event, tag="cover-damaged"):
    """A destructible object lost hp."""

    object: str
    amount: int
    destroyed: bool = False

    weight = Weight.NOTABLE
    says = "The {object:spoken} takes {amount} damage{destroyed:, and gives no more cover|}"

    def apply(self, campaign: Game) -> None:
        campaign.cover_objects[self.object] -= self.amount


@keeps_spellings
class PlaceCover(Command, tag="place-cover"):
    """Record a destructible object, or set its hp anew. A table has 100."""

    id: Id
    hp: Metres = 100
    spellings: Spellings = {}

    subject = ("id",)

    @classmethod
    def present(cls, look: Look[Game]) -> Present:
        hp = look.campaign.cover_objects.get(look.subject["id"])
        return Present({} if hp is None else {"hp": hp}, whole=True)

    def decide(self, table: GameTable) -> None:
        table.emit(CoverPlaced(self.id, self.hp, rule=_RULE))


def require_cover_object(campaign: Game, id: str) -> None:
    if id not in campaign.cover_objects:
        raise Refusal(unknown("cover object", id, campaign.cover_objects), _RULE)


def effective_cover(campaign: Game, person: Person, cover: Cover) -> Cover:
    if cover in ("half", "full") and has(campaign, person, "peeks"):
        return "half"
    halved = cover == "half" or (has(campaign, person, "in-smoke") and not has(campaign, person, "peeks"))
    return "full" if halved and has(campaign, person, "lies-down") else cover


def damage_cover(table: GameTable, id: str, amount: int) -> None:
    left = table.campaign.cover_objects[id]
    if lost := min(amount, left):
        table.emit(CoverDamaged(id, lost, lost == left, rule=_RULE))
