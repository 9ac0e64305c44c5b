"""What the GM decides by fiat."""

from typing import Literal

from domain.core import Id, Moot, Refusal, unknown
from domain.core.fields import Spellings
from domain.core.spellings import keeps_spellings
from domain.fights import HpRuling
from domain.kit import Positive
from domain.kit.conditions import giving
from .creation import MOST_AFFLICTIONS
from .healing import Afflicted, Cured
from .health import NONLETHAL, Damaged, restore, start_bleeding, stop_bleeding, watching
from .state import Adventurer, GameTable


class Damage(HpRuling, tag="damage", kw_only=True):
    """Deal damage that is no weapon attack, and so never causes a Massive Injury."""

    nonlethal: bool = False

    def rule_on(self, table: GameTable, character: Adventurer) -> None:
        with watching(table, character):
            table.emit(Damaged(character.id, self.amount, NONLETHAL if self.nonlethal else None))
            if not self.nonlethal:
                start_bleeding(table, character)


class Heal(HpRuling, tag="heal"):
    """Restore HP up to the maximum, and take as much off the nonlethal tally."""

    def rule_on(self, table: GameTable, character: Adventurer) -> None:
        table.conceal_command(character.numbers_seen_by)
        restore(
            table, character, self.amount, character.number(table.campaign, "hp.max"), self.amount, rule=None
        )


def _set_bleeding(table: GameTable, character: Adventurer, bleeding: bool) -> None:
    if character.hp > 0:
        raise Moot("Only a character at 0 HP or less is bleeding or stable.", "health.bleeding").at(
            "conditions"
        )
    if bleeding == character.bleeding:
        raise Moot(f"{character.name} is {'bleeding' if bleeding else 'stable'} already.")
    (start_bleeding if bleeding else stop_bleeding)(table, character)


@keeps_spellings
class AddCondition(giving.AddCondition, kw_only=True):
    """Give one of the GM's conditions; bleeding or stable; or a `poison` or `disease`, with its DC."""

    name: Id | None = None
    dc: Positive | None = None
    spellings: Spellings = {}

    def add_own(self, table: GameTable, character: Adventurer) -> None:
        if self.condition in ("bleeding", "stable"):
            if self.name or self.dc:
                raise Refusal("Only a poison or disease has a `name` and a `dc`.")
            _set_bleeding(table, character, self.condition == "bleeding")
            return
        id = self.name or self.condition
        if self.dc is None:
            raise Refusal(f"Give the `dc` that cures the {self.condition}.", "heal.affliction")
        if id in character.afflictions:
            raise Refusal(f"{character.name} has '{id}' already. Remove it, or give another `name`.")
        if id in ("bleeding", "stable"):
            raise Moot(f"'{id}' is a condition of its own. Give another `name`.")
        if len(character.afflictions) >= MOST_AFFLICTIONS:
            raise Refusal(f"A character has at most {MOST_AFFLICTIONS} poisons and diseases.")
        table.conceal_command(character.numbers_seen_by)
        kind: Literal["poison", "disease"] = "poison" if self.condition == "poison" else "disease"
        table.emit(Afflicted(character.id, id, kind, self.dc, rule="heal.affliction"))


class RemoveCondition(giving.RemoveCondition):
    """End one of the GM's conditions, `bleeding`, `stable`, or a poison or disease by its name."""

    def remove_own(self, table: GameTable, character: Adventurer) -> None:
        if self.condition in character.afflictions:
            table.conceal_command(table.emit(Cured(character.id, self.condition)).seen_by)
        elif self.condition in ("bleeding", "stable"):
            _set_bleeding(table, character, self.condition == "stable")
        else:
            known = ["bleeding", "stable", *sorted(character.afflictions), *character.ids_borne("condition")]
            raise Moot(unknown("condition", self.condition, known))
