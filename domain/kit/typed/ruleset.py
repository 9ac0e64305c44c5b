"""The base of a rulebook with typed-in sheets. Its table of numbers gives it `explain` and `adjust-sheet`."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import Any, ClassVar, TypeVar

from msgspec import to_builtins

from domain.core.audience import Audience, Viewer
from domain.core.command import Command, Purposes
from domain.core.event import Event, spoken, type_of
from domain.core.fields import characters_in
from domain.core.ids import as_id
from domain.core.numbers import numbers_in
from domain.core.rolls import Modifier
from domain.core.ruleset import S
from domain.core.state import Fight
from domain.core.table import Table
from domain.effects.profile import Profile
from domain.kit import upgrades
from domain.kit.rules import each_within
from domain.kit.secrecy import as_secretly_as_it_came
from domain.kit.sheet import adjust_kit
from domain.kit.standard.ruleset import StandardRuleset
from domain.kit.standard.sources import whiles_of
from domain.kit.steps.sheet_numbers import NOW
from domain.kit.typed.character import TypedCharacter
from domain.kit.typed.numbers import AS_ENTERED, Numbers, Reading, Score, Tally
from domain.refusal import Refusal, unknown

T = TypeVar("T", bound=TypedCharacter)

SKILLS = "skills."
"""One that a sheet lacks is at 0, and a step can teach it."""

Sources = Mapping[str, Sequence[Modifier]]


class TypedRuleset(StandardRuleset[S, T]):
    shared_packages = (*StandardRuleset.shared_packages, "domain.kit.upgrades")
    effect_line: ClassVar[Callable[..., Any]] = dict
    """Makes one of a sheet's `effects` from a `kind` and an `id`."""
    derived_from: ClassVar[str] = "other numbers on the sheet"
    """What to change in place of a number that cannot be moved."""
    initiative_die: ClassVar[int | None] = None
    """Its sides, for the `purposes` of each command that brings someone into a fight."""

    # What a rulebook supplies, with `move_base`

    def own_sheet(self, campaign: S, character: T, viewer: Viewer, /) -> Any:
        """A `KitSheet` with `effects`, to which features and conditions are then added."""
        raise NotImplementedError

    def own_sources(self, read: Reading, character: T, viewer: Viewer, /) -> Sources:
        """For the numbers that the book's own rules work out or penalise."""
        return {}

    def watching(self, table: Table[S], character: T, /) -> AbstractContextManager[None]:
        """Wraps a change of scores, and then emits what follows: a value at its new maximum, a death."""
        return nullcontext()

    def move_tally(self, table: Table[S], character: T, path: str, amount: int, /) -> None:
        """Emit what moves a tally within its limits, or refuse before emitting anything."""
        with self.watching(table, character):
            self.move_base(table, character, path, amount)

    def own_gear(self, character: T, /) -> Collection[str]:
        """The weapons and the like that are typed on a sheet, apart from its inventory."""
        return ()

    def pass_gear(self, table: Table[S], dead: T, heir: T, id: str, /) -> bool:
        """Move one of them, under an id that the heir has free. False if it cannot pass as it is."""
        return False

    def own_combatant(self, campaign: S, character: T, viewer: Viewer, /) -> dict[str, Any]:
        """What the view of a fight tells only those who may read the character's sheet."""
        return {}

    # Fights

    def purposes_of(self, command: type[Command]) -> Purposes:
        joins = self.initiative_die and type_of(command) in ("start-fight", "join-fight", "spawn")
        return ({"initiative": self.initiative_die} if joins else {}) | super().purposes_of(command)

    def combatant(self, campaign: S, fight: Fight, character: T, viewer: Viewer) -> dict[str, Any]:
        may_read = viewer.sees(character.numbers_seen_by)
        return self.own_combatant(campaign, character, viewer) if may_read else {}

    # The sheet

    @property
    def numbers(self) -> Numbers:
        numbers: Numbers = self.campaign_type.character_type.numbers
        return numbers

    def profile(self, campaign: S, character: T) -> Profile:
        return character.read(campaign).profile

    def sheet(self, campaign: S, character: T, viewer: Viewer) -> Any:
        sheet, line = self.own_sheet(campaign, character, viewer), type(self).effect_line
        sheet.effects += [
            line(kind=kind, id=id) for kind, id in self.effect_lines(campaign, character, viewer)
        ]
        return sheet

    def explain(self, campaign: S, character: T, viewer: Viewer) -> dict[str, Sequence[Modifier]]:
        read = character.read(campaign)
        sources = dict(self.own_sources(read, character, viewer))
        numbers = numbers_in(to_builtins(self.own_sheet(campaign, character, viewer)))
        for path in numbers.keys() - sources.keys():
            if path.endswith(NOW):
                most = numbers[f"{path.removesuffix(NOW)}.max"]
                sources[path] = [
                    Modifier("maximum", most),
                    Modifier("damage and healing", numbers[path] - most),
                ]
            elif self.numbers.find(path):
                sources[path] = read.sources(path, viewer)
        return {path: sources.get(path) or [Modifier(AS_ENTERED, numbers[path])] for path in numbers}

    def fault(self, campaign: S, character: T) -> str | None:
        return character.fault() or character.misfit(campaign)

    # Moving numbers

    def adjust(self, table: Table[S], character: T, path: str, amount: int) -> None:
        """A rulebook extends this to allow for its own penalties, since the GM moves the sheet's number."""
        self._move(table, character, path, amount)

    def _move(self, table: Table[S], character: T, path: str, amount: int) -> None:
        if not amount or adjust_kit(table, character, path, amount):
            return
        if not (place := self.numbers.find(path)) or not isinstance(place.number, Score | Tally):
            raise self._follows(path)
        read = character.read(table.campaign)
        (low, high), wanted = read.limits(path), read[path] + amount
        if not low <= wanted <= high:
            raise Refusal(f"`{path}` must stay from {low:,} to {high:,}, and would be {wanted:,}.")
        if isinstance(place.number, Tally):
            self.move_tally(table, character, path, amount)
            return
        with self.watching(table, character):
            self.move_base(table, character, path, wanted - read.unlimited(path))

    def change(self, table: Table[S], character: T, name: str, amount: int) -> None:
        place, read = self.numbers.find(name), character.read(table.campaign)
        if not (place and place.path in read.profile.slots) or read[name] == read.unlimited(name):
            self._shift(table, character, name, amount)
            return
        # Modifiers hold it past a limit. To move the sheet, the base would have to undo them for good.
        (low, high), base = read.limits(name), read.base(name)
        if amount := max(min(low, base), min(base + amount, max(high, base))) - base:
            with self.watching(table, character):
                self.move_base(table, character, place.path, amount)

    def set_number(self, table: Table[S], character: T, name: str, value: int) -> None:
        self._shift(table, character, name, value - self.number(table.campaign, character, name))

    def _shift(self, table: Table[S], character: T, name: str, amount: int) -> None:
        """Move the number on the sheet, as far as it can go."""
        if (place := self.numbers.find(name)) is None:
            super().change(table, character, name, amount)
            return
        path, read = place.path, character.read(table.campaign)
        (low, high), now = read.limits(path), read[path]
        if path.endswith(NOW):
            high = read[f"{path.removesuffix(NOW)}.max"]
        if path.startswith(SKILLS) or path in self.numbers_of(table.campaign, character):
            # The dead and lost limbs stay as they are.
            with suppress(Refusal):
                self._move(
                    table, character, path, max(min(low, now), min(now + amount, max(high, now))) - now
                )

    @contextmanager
    def changing(self, table: Table[S], character: T) -> Iterator[None]:
        with self.watching(table, character):
            if character.features:
                places = filter(None, map(self.numbers.find, self.numbers_of(table.campaign, character)))
                scores = {place.path for place in places if isinstance(place.number, Score)}
                has_no_room = character.read(table.campaign).has_no_room
                upgrades.restate(table, character, scores, has_no_room, self.move_base)
            yield

    def redefining(self, table: Table[S]) -> AbstractContextManager[None]:
        return each_within(self.watching, table, table.campaign.characters)

    def restock(self, table: Table[S], event: Event, seen_by: Audience = None) -> None:
        # A count can start or end a condition by its `while`.
        if whiles_of(table.campaign):
            with each_within(self.watching, table, characters_in(event)):
                table.emit(event, seen_by)
        else:
            table.emit(event, seen_by)

    def finish_command(self, table: Table[S]) -> None:
        # So can any number that the book's own rules move.
        if whiles_of(table.campaign):
            with each_within(self.watching, table, sorted(table.campaign.characters.touched)):
                pass

    def _follows(self, name: str) -> Refusal:
        return Refusal(f"`{name}` follows from {self.derived_from}. Change those.")

    def leave_belongings(self, table: Table[S], dead: T, heir: T) -> None:
        super().leave_belongings(table, dead, heir)
        left = []
        for id in sorted(self.own_gear(dead)):
            with as_secretly_as_it_came(table, dead, (), id):
                if heir.stash or not self.pass_gear(table, dead, heir, id):
                    left.append(spoken(id))
        if left:
            gear = f"What is typed on {dead.name}'s sheet stays there: {', '.join(left)}."
            table.warn(f"{gear} Give it to its new owner with `edit-character`.")

    # Names in homebrew

    def is_tally(self, path: str) -> bool:
        return (place := self.numbers.find(path)) is not None and isinstance(place.number, Tally)

    def is_derived(self, campaign: S, name: str) -> bool:
        if place := self.numbers.find(name):
            return not isinstance(place.number, Score | Tally)
        return as_id(name) in self.number_names(campaign)

    def target(self, campaign: S, name: str) -> str:
        if self.is_derived(campaign, name):
            raise self._follows(name)
        return self.numbers.get(name).path

    def number(self, campaign: S, character: T, name: str) -> int:
        if place := self.numbers.find(name):
            return self.numbers_of(campaign, character).get(place.path, 0)
        return super().number(campaign, character, name)

    def check_number(self, campaign: S, name: str) -> None:
        if not self.numbers.find(name):
            super().check_number(campaign, name)

    def check_changeable(self, campaign: S, name: str) -> None:
        if self.target(campaign, name).startswith("inventory."):
            raise Refusal("A count of things moves with `gain` and `lose`.")

    def check_while(self, campaign: S, name: str) -> None:
        self.numbers.get(name)

    def check_adds(self, campaign: S, adds: Mapping[str, Any]) -> None:
        for name in adds:
            if self.is_tally(path := self.target(campaign, name)):
                raise Refusal(f"`{path}` is spent and restored in play. Move it with a `change` step.")

    def check_feature_adds(self, campaign: S, adds: Mapping[str, int]) -> None:
        """Skills and the like differ from sheet to sheet, so the rest of a path waits for a character."""
        parts = {as_id(field) for field in self.sheet_type.__struct_fields__}
        for name in adds:
            if as_id(name.partition(".")[0]) not in parts:
                self.target(campaign, name)

    def check_bearer(self, campaign: S, character: T, paths: Collection[str]) -> None:
        numbers = self.numbers_of(campaign, character)
        for path in paths:
            if path not in numbers:
                raise Refusal(unknown(f"number on {character.name}'s sheet called", path, numbers))
