"""The shapes that earlier releases stored, and how they are read today. No byte of a journal changes.

Up to 0.2.0 a feature was added into the stored numbers, by events of their own, and subtracted when it
ended. Those events replay as they are, and the feature is noted as `Included`. It is then read as a modifier
on the stored number less its amount, until play next changes the bearer's features and `restate` converts it.
"""

from collections.abc import Callable, Container, Iterator
from typing import Any

from msgspec import Struct

from domain.core.audience import GM_ONLY
from domain.core.bases import CharacterEvent, SheetEvent
from domain.core.event import Names, Weight
from domain.core.state import Campaign
from domain.core.table import Table
from domain.core.wording import number_words
from domain.effects import durations
from domain.kit.lasting import FEATURE, Borne

Path = tuple[str, ...]

MOVED_FIELDS: dict[str, dict[Path, Path]] = {"d20-house": {("kit",): ("inventory", "counts")}}
"""By rulebook, where each field of a stored character has gone."""


def moved_path(ruleset: str, path: Path) -> Path:
    """Today's place for what an old settlement names."""
    for old, new in MOVED_FIELDS.get(ruleset, {}).items():
        if path[: len(old)] == old:
            return (*new, *path[len(old) :])
    return path


FOLDED_HOOKS: dict[str, dict[str, Any]] = {
    "cannot-miss": {"type": "sure-hit"},
    "haunt": {"type": "apparition", "rule": "lucidity.summon"},
    "knit-flesh": {"type": "regrow", "all_parts": True, "rule": "gene.healing"},
    "knock-weapon": {"type": "drop", "one_weapon": True, "rule": "skill.on-hit"},
    "settle-strain": {"type": "match-strain"},
    "shield-mind": {"type": "absorb", "only": "lucidity", "by": "mind-shield"},
    "unharmed": {"type": "absorb"},
    "wear-off": {"type": "end", "rule": "cast.duration"},
}
"""Crazy Shirt's hooks of release 0.2.0 that have gone, and the fields that make a general one do the same."""


def with_general_hooks(part: Any) -> Any:
    """A homebrew entry, or any part of one, as JSON."""
    if isinstance(part, list):
        return [with_general_hooks(each) for each in part]
    if not isinstance(part, dict):
        return part
    new = {key: with_general_hooks(each) for key, each in part.items()}
    old = str(part.get("type"))
    if old == "shield-mind":
        new.setdefault("at", "gained")
    elif old == "knit-flesh" and isinstance(when := new.get("when", []), list):
        new |= {"amount": str(new.get("amount")), "when": [*when, {"type": "dying", "negate": True}]}
    return new | FOLDED_HOOKS.get(old, {})


class Included(Struct, omit_defaults=True):
    """A feature whose amounts are in the stored numbers. Old settlements name these fields."""

    adds: dict[str, int]
    seconds: int | None = None
    unit: int = 1
    elapsed: int = 0
    hidden: bool = False
    held_back: dict[str, int] = {}
    """What is not in the number, because it could go no further or its gear was taken off."""

    @property
    def added(self) -> dict[str, int]:
        return {path: amount - self.held_back.get(path, 0) for path, amount in self.adds.items()}

    def as_borne(self, id: str, adds: dict[str, int]) -> Borne:
        left = None if self.seconds is None else self.seconds - self.elapsed
        seen_by = GM_ONLY if self.hidden else None
        return Borne(FEATURE, id, left, length=self.seconds, unit=self.unit, adds=adds, seen_by=seen_by)


def included(character: Any) -> Iterator[Borne]:
    """A character's old features, in today's shape."""
    return (old.as_borne(id, old.added) for id, old in character.features.items())


def included_in(character: Any, path: str) -> int:
    """How much of a stored number is not its base."""
    return sum(old.added.get(path, 0) for old in character.features.values())


def include(character: Any, id: str, new: Included) -> None:
    """Replay an old `feature-gained`."""
    if old := character.features.get(id):
        new.held_back = old.held_back
    character.features[id] = new
    # A correction may have inserted a first dose before it.
    character.lasting = durations.ending(character.lasting, FEATURE, id)


class FeatureHeldBack(SheetEvent, tag="feature-held-back"):
    """Up to release 0.2.0: a limit, or a change of gear, kept `amount` more of a feature off the sheet."""

    feature: str
    path: str
    amount: int

    def apply(self, campaign: Campaign[Any]) -> None:
        old = campaign.characters[self.character].features[self.feature]
        held = old.held_back | {self.path: old.held_back.get(self.path, 0) + self.amount}
        old.held_back = {path: amount for path, amount in sorted(held.items()) if amount}

    def text(self, name: Names) -> str:
        feature = f"{name(self.character)}'s “{name.of(self.feature)}”"
        return f"What {feature} can add to {number_words(self.path)} changes by {-self.amount:+,}"


class FeatureRestated(CharacterEvent, tag="feature-restated"):
    """A feature from release 0.2.0 or earlier became a modifier. Other events take it out of the bases."""

    feature: str
    adds: dict[str, int]

    weight = Weight.ROUTINE
    veils = False

    def apply(self, campaign: Campaign[Any]) -> None:
        character = campaign.characters[self.character]
        old = character.features.pop(self.feature)
        character.lasting.append(old.as_borne(self.feature, dict(sorted(self.adds.items()))))

    def text(self, name: Names) -> str:
        feature = f"{name(self.character)}'s “{name.of(self.feature)}”"
        return f"{feature} is now counted apart from their own scores, which changes nothing on the sheet"


def restate(
    table: Table[Any],
    character: Any,
    scores: Container[str],
    has_no_room: Callable[[str, int], bool],
    move_base: Callable[[Table[Any], Any, str, int], None],
) -> None:
    """It takes events, so a correction sees that the old lines after it can no longer stand as they are."""
    restated = {}
    for id, old in character.features.items():
        # Where room has been made since, what was held back is dropped, or the sheet would jump.
        waiting = (path for path, held in old.held_back.items() if path in scores and has_no_room(path, held))
        restated[id] = old.added, {path: old.adds[path] for path in waiting if path in old.adds}
    with table.secretly(GM_ONLY):
        for id, (added, whole) in restated.items():
            table.emit(FeatureRestated(character.id, id, added | whole))
            for path, amount in added.items():
                if amount and path in scores:
                    move_base(table, character, path, -amount)
