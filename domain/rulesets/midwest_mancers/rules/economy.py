"""Who may act, and what it costs. Outside a fight, actions are free."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from domain.campaign import require_present
from domain.core import CharacterId, Command, Fight, Refusal, spoken, type_of
from domain.fights import require_turn
from ..events import COST_NAMES, ActionSpent, Triggered
from ..state import Game, GameTable, Mancer
from ..terms import ArmorClass, Cost
from .abilities import speed_of
from .conditions import DAZING, end_stances

COSTS: dict[Literal["none", "main", "bonus", "full"], tuple[Cost, ...]] = {
    "none": (),
    "main": ("main",),
    "bonus": ("bonus",),
    "full": ("main", "bonus"),
}


def require_conscious(table: GameTable, mancer: Mancer) -> None:
    for condition in filter(mancer.has, ("unconscious", "frozen")):
        table.forbid(f"{mancer.name} is {condition}, and can do nothing.", condition)


def lost_turn_to(mancer: Mancer) -> str | None:
    return next(filter(mancer.has, DAZING), None) if mancer.turn.lost else None


def require_able(table: GameTable, mancer: Mancer) -> Fight | None:
    """Refuse someone who cannot move or act now. Gives their fight."""
    fight = require_turn(table, mancer, "turn.actions")
    require_conscious(table, mancer)
    if cause := lost_turn_to(mancer):
        table.forbid(f"{mancer.name} has lost this turn ({spoken(cause)}). End it with `end-turn`.", cause)
    elif fight is None and mancer.has("stunned"):
        table.forbid(
            f"{mancer.name} is stunned until the GM lets a turn pass with `advance-turns`.", "stunned"
        )
    return fight


def pay(table: GameTable, mancer: Mancer, action: str, *costs: Cost) -> Fight | None:
    """Take an action in the character's own turn."""
    fight = require_able(table, mancer)
    if fight and costs:
        for cost in costs:
            if cost in mancer.turn.spent:
                table.forbid(f"{mancer.name} has used the {COST_NAMES[cost]} of this turn.", "turn.budget")
        table.emit(ActionSpent(mancer.id, action, costs, rule="turn.budget"))
    return fight


def cannot_react(campaign: Game, mancer: Mancer, paid: bool = False) -> Refusal | None:
    """Why a character cannot react now, if they cannot. Overwatch and prepared actions are `paid` for."""
    if cause := next(filter(mancer.has, ("unconscious", "frozen", *DAZING)), None):
        return Refusal(f"{mancer.name} takes no reactions ({spoken(cause)}).", "condition.reactions")
    if paid or (fight := campaign.fight_of(mancer.id)) is None:
        return None
    if fight.has_turn(mancer.id):
        return Refusal(f"It is {mancer.name}'s turn, and reactions happen outside it.", "turn.actions")
    if "reaction" in mancer.turn.spent:
        return Refusal(f"{mancer.name} has no reaction until their next turn.", "turn.budget")
    return None


def require_reaction(table: GameTable, mancer: Mancer, paid: bool = False) -> None:
    require_present(table, mancer)
    if refusal := cannot_react(table.campaign, mancer, paid):
        table.forbid(refusal.detail, refusal.rule)


def spend_reaction(table: GameTable, mancer: Mancer, action: str) -> None:
    if table.campaign.fight_of(mancer.id):
        table.emit(ActionSpent(mancer.id, action, ("reaction",), rule="turn.budget"))


def require_armor(table: GameTable, mancer: Mancer, armor: ArmorClass, action: str) -> None:
    if mancer.armor_class != armor:
        table.forbid(f"{mancer.name} must wear {armor} armor to use {spoken(action)}.", "action.needs-armor")


def feet_left(campaign: Game, mancer: Mancer, aid: bool = False) -> int:
    turn = mancer.turn
    return max(0, speed_of(campaign, mancer, aid) * (2 if turn.dashed else 1) - turn.feet - turn.borrowed)


class Action(Command, kw_only=True):
    """Something that a character does in their turn, or out of it if they prepared it."""

    prepared: Annotated[bool, Meta(description="The GM says that its trigger has come.")] = False
    caused_by: CharacterId | None = None

    who = "owner"
    gm_fields: ClassVar[tuple[str, ...]] = ("prepared", "caused_by")

    def take(self, table: GameTable, mancer: Mancer, *costs: Cost) -> Fight | None:
        """Pay for the action. Gives the fight whose turn it is taken in."""
        action = type_of(self)
        if not self.prepared:
            if self.caused_by:
                raise Refusal("`caused_by` names who set off a prepared action. Give `prepared` too.")
            return pay(table, mancer, action, *costs)
        require_reaction(table, mancer, paid=True)
        held = mancer.stances.get("prepare")
        if held is None or not self.fulfils(held.action):
            table.forbid(f"{mancer.name} has not prepared `{action}`.", "action.prepare")
        table.emit(Triggered(mancer.id, action, self.caused_by, rule="action.prepare"))
        end_stances(table, mancer, "prepare", rule="action.prepare-when")
        return None

    def fulfils(self, prepared: str | None) -> bool:
        return prepared == type_of(self)


class OwnAction(Action):
    """An action of `character`."""

    character: CharacterId

    def decide(self, table: GameTable) -> None:
        self.play(table, table.campaign.characters[self.character])

    def play(self, table: GameTable, mancer: Mancer, /) -> None:
        raise NotImplementedError
