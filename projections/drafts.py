"""A character as they would be, without storing them or drawing a die."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from domain.campaign.characters.creation import NewCharacter
from domain.core.appraisal import Budget, Fault
from domain.core.audience import Sender
from domain.core.decide import authorise, decide
from domain.core.knowledge import known_for
from domain.core.ruleset import Ruleset
from domain.core.state import Campaign
from domain.core.wording import plainly
from domain.dice.source import Dice, Die
from domain.refusal import Refusal
from projections.display import displayed_sheet
from projections.events import names_in


class DraftView(Struct):
    legal: bool
    faults: list[Fault]
    budgets: dict[str, Budget]
    sheet: dict[str, Any] | None
    """Null while there are faults. A die that is not typed in counts as its middle face."""


def _middle(key: str, sides: int, secret: bool) -> Die:
    return Die(key, (sides + 1) // 2, "middle")


def draft_view(
    ruleset: Ruleset[Any, Any],
    campaign: Campaign[Any],
    command: NewCharacter,
    sender: Sender,
    point: Callable[[Refusal], str],
) -> DraftView:
    """`point` gives the pointer to a refusal's field."""
    campaign = known_for(campaign, sender.viewer, command)
    authorise(campaign, command, sender)
    command = command.completed(campaign, sender, "draft")
    appraisal = command.appraise(campaign)

    def refused(faults: Sequence[Refusal]) -> DraftView:
        name = names_in(campaign, sender.viewer).of
        told = [Fault(plainly(fault.detail, name), fault.rule, point(fault)) for fault in faults]
        return DraftView(False, told, appraisal.budgets, None)

    if appraisal.faults:
        return refused([Refusal(f.detail, f.rule).at(*f.pointer.split("/")[1:]) for f in appraisal.faults])
    try:
        after = decide(
            ruleset, campaign, command, Dice(_middle, command.typed), by=sender.member, stem="draft"
        ).campaign
    except Refusal as refusal:
        return refused([refusal])
    return DraftView(
        True,
        [],
        appraisal.budgets,
        displayed_sheet(ruleset, after, after.characters[command.id or ""], sender.viewer),
    )
