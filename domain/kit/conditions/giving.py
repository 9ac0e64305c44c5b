"""Starting a condition, and ending it."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar

from msgspec.structs import fields

from domain.core.fields import Id, among
from domain.core.table import Table
from domain.effects import durations
from domain.fights.rulings import Ruling
from domain.kit.conditions.catalogue import CONDITIONS
from domain.kit.features.borne import Bearer
from domain.kit.features.rules import rules_of
from domain.kit.lasting import CONDITION, MOST_BORNE, Length, length_of
from domain.kit.secrecy import happens_in_secret
from domain.refusal import Moot, Refusal, Undefined, unknown


def start_condition(table: Table[Any], character: Bearer, id: str, length: tuple[int, int] | None) -> bool:
    """Without a length it has its entry's. Of two lengths the longer stands: False if that is the old one."""
    rules, old = rules_of(table), character.bears(CONDITION, id)
    if length is None and (entry := CONDITIONS.find(table.campaign, id)):
        length = length_of(entry, rules.seconds_a_turn)
    seconds, unit = length or (None, 1)
    hidden = happens_in_secret(table, character) and (old is None or old.seen_by is not None)
    # A secret one does not stand in for one that everyone sees given.
    if old and durations.outlasts(old, seconds):
        if hidden or old.seen_by is None:
            return False
        seconds, unit = old.seconds, old.unit
    gained: Any = rules.vocabulary.events["condition-gained"]
    with rules.changing(table, character):
        table.emit(gained(character.id, id, defined=True, seconds=seconds, unit=unit, hidden=hidden))
    return True


def end_condition(table: Table[Any], character: Bearer, id: str) -> None:
    rules = rules_of(table)
    if borne := character.bears(CONDITION, id):
        ended: Any = rules.vocabulary.events["condition-ended"]
        with table.secretly(borne.seen_by), rules.changing(table, character):
            table.emit(ended(character.id, id, defined=True))


class ConditionRuling(Ruling, kw_only=True):
    condition: Annotated[Id, among("condition", open=True)]

    def given(self) -> Iterator[str]:
        """The optional fields of this command that are not left out."""
        others = (f for f in fields(self) if f.name not in (*ConditionRuling.__struct_fields__, "spellings"))
        return (f.name for f in others if getattr(self, f.name) != f.default)

    def refuse_field(self, name: str | None) -> None:
        if name:
            raise Refusal(f"The condition '{self.condition}' takes no `{name}`. Leave it out.")


class AddCondition(ConditionRuling, tag="add-condition", kw_only=True):
    """Put a character under a condition, for its own length or the one given, or until it is removed."""

    turns: Length = None
    minutes: Length = None
    hours: Length = None
    days: Length = None

    own_lengths: ClassVar[tuple[str, ...]] = ()
    """The lengths that the book's own conditions take."""

    def add_own(self, table: Table[Any], character: Any, /) -> None:
        """Give one of the book's own conditions."""
        raise NotImplementedError

    def rule_on(self, table: Table[Any], character: Bearer, /) -> None:
        rules, id, lengths = rules_of(table), self.condition, AddCondition.__struct_fields__
        if id in (own := rules.own_conditions(table.campaign)):
            self.refuse_field(
                next((f for f in self.given() if f in lengths and f not in self.own_lengths), None)
            )
            self.add_own(table, character)
            return
        if not rules.conditions_by_name and CONDITIONS.find(table.campaign, id) is None:
            known = [*own, *CONDITIONS.public_ids(table.campaign)]
            raise Undefined(unknown(CONDITION, id, known), None, CONDITION, id)
        self.refuse_field(next((f for f in self.given() if f not in lengths), None))
        if len({id, *character.ids_borne(CONDITION)}) > MOST_BORNE:
            raise Refusal(f"A character bears at most {MOST_BORNE} conditions.")
        if not start_condition(table, character, id, length_of(self, rules.seconds_a_turn)):
            raise Moot(f"{character.name} has the condition '{id}' for longer already.")


class RemoveCondition(ConditionRuling, tag="remove-condition", kw_only=True):
    """End a condition. One that holds by a `while`, a need or a withdrawal ends only with its cause."""

    condition: Annotated[Id, among("own-condition", tried=True)]

    def remove_own(self, table: Table[Any], character: Any, /) -> None:
        """End one of the book's own conditions, or refuse."""
        held = character.ids_borne(CONDITION)
        raise Moot(unknown(f"condition of {character.name}'s called", self.condition, held))

    def rule_on(self, table: Table[Any], character: Bearer, /) -> None:
        id, actives = self.condition, rules_of(table).profile(table.campaign, character).actives
        if borne := character.bears(CONDITION, id):
            self.refuse_field(next(self.given(), None))
            table.conceal_command(borne.seen_by)
            end_condition(table, character, id)
        elif any((active.kind, active.id) == (CONDITION, id) for active in actives):
            raise Moot(f"{character.name} has the condition '{id}' for as long as its cause lasts.")
        else:
            self.remove_own(table, character)
