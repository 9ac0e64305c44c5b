"""The base of such a rulebook, and the commands that it has."""

from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from msgspec import Struct

from domain.core.bases import OwnCommand
from domain.core.catalogue import Catalogue
from domain.core.fields import Prose
from domain.core.present import Look, Present
from domain.core.ruleset import Countdown, S
from domain.core.state import Campaign
from domain.core.table import Table
from domain.kit.hit_points.events import Acted, RoutineSet
from domain.kit.hit_points.fighter import Activity, Fighter
from domain.kit.typed.ruleset import TypedRuleset
from domain.kit.upkeep import routine
from domain.refusal import Refusal

F = TypeVar("F", bound=Fighter)
E = TypeVar("E", bound=Struct)


class HitPointRuleset(TypedRuleset[S, F]):
    shared_packages = (*TypedRuleset.shared_packages, "domain.kit.hit_points")
    action_rule: ClassVar[str]
    rest_rule: ClassVar[str]

    def move_base(self, table: Table[S], character: F, path: str, amount: int) -> None:
        changed: Any = self.vocabulary.events["number-changed"]
        table.emit(changed(character.id, path, amount))


def _rules(table: Table[Any]) -> HitPointRuleset[Any, Any]:
    assert isinstance(table.ruleset, HitPointRuleset)
    return table.ruleset


def row_for(catalogue: Catalogue[E], campaign: Campaign[Any], rolled: Callable[[E], bool]) -> str:
    """The id in a table's rolled row. The GM's entry wins the row, and a row left empty stays the book's."""
    ids = [id for id in catalogue.public_ids(campaign) if rolled(catalogue.get(campaign, id))]
    return ids[-1] if ids else next(id for id, entry in catalogue.book.items() if rolled(entry))


def recovery(campaign: Campaign[Any], fighter: Fighter, hp_a_day: int) -> Countdown:
    days = -((fighter.hp - fighter.number(campaign, "hp.max")) // hp_a_day)
    due_day = campaign.day + days - 1
    return Countdown(
        kind="recovery", character=fighter.id, subject="hp", done=0, needed=days, due_day=due_day
    )


class Act(OwnCommand, tag="act"):
    """Spend the turn's action on something for which there is no rule, such as opening a door."""

    action: Prose

    def play(self, table: Table[Any], fighter: Fighter) -> None:
        _rules(table).spend_action(table, fighter, "act")
        table.emit(Acted(fighter.id, self.action, rule=_rules(table).action_rule))


class SetRoutine(routine.SetRoutine):
    """Change some standing orders. A day of `rest` heals and an `active` one does not."""

    activity: Activity | None = None

    @classmethod
    def present(cls, look: Look[Any]) -> Present:
        present = super().present(look)
        present.values["activity"] = look.campaign.characters[look.character].activity
        return present

    def decide(self, table: Table[Any]) -> None:
        if (self.activity, self.abstain, self.upkeep) == (None, None, None):
            raise Refusal("Give an order, such as `activity` or `abstain`.")
        super().decide(table)
        if self.activity and self.activity != table.campaign.characters[self.character].activity:
            table.emit(RoutineSet(self.character, self.activity, rule=_rules(table).rest_rule))
