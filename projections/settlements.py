"""Which stored change lies behind each line of a preview's diff, so that a line can be settled from today."""

from collections.abc import Sequence
from typing import Any

from domain.core.audience import ALL_SEEING
from domain.core.ruleset import Ruleset
from domain.core.state import Campaign
from domain.corrections.patches import Patch, cause_of, patch_campaign, patches, record_of
from domain.corrections.settling import Term, term_of
from domain.refusal import Refusal, unknown
from projections.difference_words import tell
from projections.differences import (
    Difference,
    changed_characters,
    difference,
    difference_id,
    differences,
    facts,
)
from projections.events import names_in


def _causes(today: Campaign[Any], would_be: Campaign[Any], id: str | None) -> list[tuple[Patch, ...]]:
    """The patches from one state to the other, grouped into those that only make sense together."""
    groups: dict[object, list[Patch]] = {}
    for patch in patches(record_of(today, id), record_of(would_be, id)):
        groups.setdefault(cause_of(patch, id), []).append(patch)
    return [tuple(group) for group in groups.values()]


class Settleable:
    """A preview's diff, with the stored changes behind it."""

    def __init__(self, ruleset: Ruleset[Any, Any], today: Campaign[Any], would_be: Campaign[Any]) -> None:
        self._ruleset = ruleset
        self._today, self._would_be = today, would_be
        self.lines = differences(ruleset, today, would_be, ALL_SEEING)
        self._terms: list[tuple[Term, set[str]]] = []
        shown = {line.id for line in self.lines if line.kind != "clock"}
        for id in (*changed_characters(today, would_be), None):
            if id is None or (id in today.characters and id in would_be.characters):
                self._trace(id, _causes(today, would_be, id), shown)
        for line in self.lines:
            related = {other for _, ids in self._terms if line.id in ids for other in ids}
            line.settles, line.along_with = bool(related), sorted(related - {line.id})

    def _facts(self, id: str | None, causes: Sequence[tuple[Patch, ...]]) -> dict[str, Any] | None:
        fork = self._today.fork()
        try:
            patch_campaign(fork, id, tuple(patch for cause in causes for patch in cause))
            found = facts(self._ruleset, fork.sealed(), id, ALL_SEEING)
        except (LookupError, TypeError, ValueError, Refusal):
            return None
        return {difference_id(kind, id, path): value for (kind, path), value in found.items()}

    def _trace(self, id: str | None, causes: list[tuple[Patch, ...]], shown: set[str]) -> None:
        if not causes:
            return
        none, every = self._facts(id, []), self._facts(id, causes)
        for cause in causes:
            alone, without = self._facts(id, [cause]), self._facts(id, [c for c in causes if c is not cause])
            moved = shown & (_differing(none, alone) | _differing(every, without))
            if not moved:
                self.lines.append(self._unseen(id, cause))
                moved = {self.lines[-1].id}
            self._terms.append((Term(cause, id), moved))

    def _unseen(self, id: str | None, cause: tuple[Patch, ...]) -> Difference:
        """A line for a change that no sheet shows yet, such as a count of days."""
        path = cause[0].path[:2]
        patched = self._today.fork()
        before, after = _at(record_of(self._today, id), path), None
        if self._facts(id, [cause]) is not None:
            patch_campaign(patched, id, cause)
            after = _at(record_of(patched, id), path)
        who, at = self._today.characters[id].name if id else None, ".".join(path)
        told = tell("record", at, before, after, names_in(self._today, ALL_SEEING))
        return difference("record", id, at, before, after, who, told)

    def terms(self, chosen: Sequence[str]) -> tuple[Term, ...]:
        lines = {line.id: line for line in self.lines}
        for id in chosen:
            if id not in lines:
                raise Refusal(unknown("line in the diff called", id, lines))
            if not lines[id].settles:
                raise Refusal(
                    f"“{lines[id].text}” cannot be settled from today. It takes a command or a correction."
                )
        by_character: dict[str | None, tuple[Patch, ...]] = {}
        for term, ids in self._terms:
            if not ids.isdisjoint(chosen):
                by_character[term.character] = by_character.get(term.character, ()) + term.patches
        return tuple(term_of(self._would_be, id, found) for id, found in by_character.items())


def _differing(first: dict[str, Any] | None, second: dict[str, Any] | None) -> set[str]:
    if first is None or second is None:
        return set()
    return {key for key in first | second if first.get(key) != second.get(key)}


def _at(record: Any, path: tuple[str, ...]) -> Any:
    for key in path:
        record = record.get(key) if isinstance(record, dict) else None
    return record
