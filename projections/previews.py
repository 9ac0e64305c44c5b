"""A correction's preview: a summary, the questions, and the detail."""

from typing import Any

from msgspec import Struct

from domain.core.audience import Viewer
from domain.core.event import Names, written
from domain.core.ruleset import Ruleset
from domain.core.state import Campaign
from domain.core.wording import plainly
from domain.corrections.questions import Question
from domain.corrections.ruling import Conflict, conflicts_of
from domain.corrections.walk import Walk
from domain.history.story import Line, public_address, sight
from projections.changes import ChangeView, change_views
from projections.dice_changes import DiceChange, Throw, dice_changes, throws_in
from projections.differences import Difference, differences
from projections.events import names_in
from projections.settlements import Settleable
from projections.summary import summary


class ConflictView(Struct, omit_defaults=True):
    entry: int | str
    detail: str
    own: bool = False
    """It is a command that the correction brings, so it has no question: change the command."""
    pointer: str | None = None
    """For the first of those: the field at fault, as in a problem."""


class AnswerView(Struct):
    id: str
    text: str


class QuestionView(Struct):
    id: str
    text: str
    entries: list[int | str]
    answers: list[AnswerView]
    default: str | None
    """Null where the GM must answer."""
    answer: str | None
    """The one in force. While it is null, the preview goes by the first."""


class Preview(Struct):
    head: int
    digest: str
    summary: list[str]
    questions: list[QuestionView]
    changes: list[ChangeView]
    conflicts: list[ConflictView]
    diff: list[Difference]
    dice: list[DiceChange]


class _EitherWay(Names):
    """A preview tells of what is there today, and of what would be."""

    def __init__(self, today: Campaign[Any], old: Names, new: Names) -> None:
        super().__init__(lambda id: (old if id in today.characters else new)(id), new.currency)
        self._old, self._new = old, new

    def of(self, id: str) -> str:
        return called if (called := self._old.of(id)) != written(id) else self._new.of(id)


def question_view(question: Question) -> QuestionView:
    return QuestionView(
        question.id,
        question.full_text,
        list(map(public_address, question.entries)),
        [AnswerView(*answer) for answer in question.answers.items()],
        question.default,
        question.answer,
    )


def conflict_view(conflict: Conflict) -> ConflictView:
    return ConflictView(public_address(conflict.address), plainly(conflict.detail), conflict.own)


def preview_of(
    ruleset: Ruleset[Any, Any], today: Campaign[Any], walk: Walk, viewer: Viewer, digest: str
) -> Preview:
    would_be, calendar = walk.campaign, today.options.calendar
    old_name, new_name = names_in(today, viewer), names_in(would_be, viewer)

    name = _EitherWay(today, old_name, new_name)

    def date(day: int) -> str:
        return str(calendar.date_of(day)) if calendar else f"day {day}"

    def throws(line: Line | None) -> list[Throw]:
        return throws_in(seen.events) if (seen := sight(line, viewer)) else []

    if viewer.sees_all:
        diff = Settleable(ruleset, today, would_be).lines
    else:
        diff = differences(ruleset, today, would_be, viewer)
    versions = [(c.revision.line.address, throws(c.old), throws(c.revision.line)) for c in walk.changes]
    return Preview(
        walk.plan.number - 1,
        digest,
        summary(today, would_be, diff, walk.changes, viewer, date),
        list(map(question_view, walk.questions.all)) if viewer.sees_all else [],
        change_views(walk.changes, viewer, name, date),
        list(map(conflict_view, conflicts_of(walk))) if viewer.sees_all else [],
        diff,
        dice_changes(versions, name),
    )
