"""Standing reactions: what a character does when nobody stops to ask."""

from typing import Annotated, Literal

from msgspec.structs import asdict, astuple, replace

from domain.core import Lacking, Look, Names, OwnCommand, Present, Refusal, SheetEvent, among, spoken, unknown
from ..engine import BOOKS, Arm, Ids
from ..equipment import ITEMS, Weapon
from ..growth import find_ability
from ..state import Game, GameTable, Person, Reactions
from .defences import DEFENCES
from .options import OPTIONS
from .wielding import strike_ids, strike_of


def _with(arm: str) -> str:
    return {"none": "never", "any": "with whatever serves"}.get(arm, f"with the {spoken(arm)}")


class ReactionsSet(SheetEvent, tag="reactions-set"):
    """A character's standing reactions changed."""

    defences: tuple[str, ...]
    counter: str = "none"
    free_attack: str = "any"
    free_options: tuple[str, ...] = ()
    declines: tuple[str, ...] = ()
    catches: str = "right-arm"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].reactions = Reactions(
            self.defences, self.counter, self.free_attack, self.free_options, self.declines, self.catches
        )

    def text(self, name: Names) -> str:
        defences = ", or else ".join(map(name.of, self.defences)) or "evade"
        lists = {"options on them": self.free_options, "passes up": self.declines}
        more = "".join(f"; {what}: {', '.join(map(name.of, ids))}" for what, ids in lists.items() if ids)
        more += f"; catches the {name.of(self.catches)}" * (self.catches != "right-arm")
        return (
            f"When attacked, {name(self.character)} will {defences} "
            f"(counters: {_with(self.counter)}; free attacks: {_with(self.free_attack)}{more})"
        )


def require_arm(campaign: Game, id: str) -> None:
    if id in ("any", "none") or any(
        issubclass(b.schema, Weapon) and b.find(campaign, id) for b in BOOKS.values()
    ):
        return
    if not (strike_of(campaign, id) or ITEMS.find(campaign, id)):
        known = ("any", "none", *strike_ids(campaign), *ITEMS.public_ids(campaign))
        raise Lacking(unknown("weapon", id, known), "attack.free")


class SetReactions(OwnCommand, tag="set-reactions"):
    """Set the `defences` to try in order, and what to counter and take free attacks with. The rest stays."""

    defences: Annotated[Ids, among("own-defence")] | None = None
    counter: Arm | None = None
    free_attack: Arm | None = None
    free_options: Annotated[Ids, among("own-attack-option", tried=True)] | None = None
    declines: Annotated[Ids, among("own-ability")] | None = None
    catches: Literal["left-arm", "right-arm", "extra-arm"] | None = None

    subject = ("character",)

    @classmethod
    def present(cls, look: Look[Game]) -> Present:
        reactions = look.campaign.characters[look.character].reactions
        return Present(asdict(reactions), blanks=asdict(Reactions()))

    def play(self, table: GameTable, person: Person) -> None:
        for id in self.defences or ():
            DEFENCES.get(table.campaign, id)
        for arm in filter(None, (self.counter, self.free_attack)):
            require_arm(table.campaign, arm)
        for id in self.free_options or ():
            if not OPTIONS.get(table.campaign, id).costs_nothing:
                raise Refusal(f"A free attack cannot take '{id}', which has a cost.", "skill.free-attack")
        for id in self.declines or ():
            find_ability(table.campaign, id)
        table.conceal_command(person.numbers_seen_by)
        given = {
            name: way for name in Reactions.__struct_fields__ if (way := getattr(self, name)) is not None
        }
        if (new := replace(person.reactions, **given)) != person.reactions:
            table.emit(ReactionsSet(person.id, *astuple(new)))
