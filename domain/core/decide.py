"""The two pure functions that carry the game."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from domain.core.about import audience_of_topics, tagged
from domain.core.audience import Audience, Sender
from domain.core.command import Command
from domain.core.event import Event, type_of
from domain.core.fields import characters_in
from domain.core.happening import happen_all
from domain.core.ruleset import Ruleset
from domain.core.spellings import tell_spellings
from domain.core.state import Campaign
from domain.core.table import Interlude, Table, command_audience
from domain.dice.source import Dice
from domain.refusal import Forbidden, Refusal, unknown

S = TypeVar("S", bound=Campaign[Any])


class Decision(Struct, frozen=True):
    events: list[Event]
    command_audience: Audience
    campaign: Campaign[Any]
    """The campaign after the events."""
    interludes_seen_by: dict[str, Audience]
    interludes_refused: dict[str, Refusal]
    guards_passed: frozenset[str]
    warnings: list[str]


def decide(
    ruleset: Ruleset[Any, Any],
    campaign: Campaign[Any],
    command: Command,
    dice: Dice,
    *,
    by: str,
    stem: str,
    interludes: Sequence[Interlude[Command]] = (),
) -> Decision:
    table = lay_table(ruleset, campaign, dice, stem, interludes)
    return conclude(table, by, lambda: table.run(command, by))


def lay_table(
    ruleset: Ruleset[Any, Any],
    campaign: Campaign[Any],
    dice: Dice,
    stem: str,
    interludes: Sequence[Interlude[Command]],
) -> Table[Any]:
    by_day: dict[int, list[Interlude[Command]]] = {}
    for interlude in interludes:
        by_day.setdefault(interlude.after_days, []).append(interlude)
    return Table(ruleset, campaign.fork(), dice, stem, by_day)


def conclude(table: Table[Any], by: str, play: Callable[[], None]) -> Decision:
    try:
        play()
    except RecursionError:
        raise Refusal("Some homebrew effects set each other off without end. Mend their entry.") from None
    table.finish()
    if table.campaign.lore.spellings:
        tell_spellings(table)
    audience = command_audience(table.command_audience, table.events, by)
    return Decision(
        tagged(table.events, table.command, None) if table.command.about else table.events,
        audience,
        table.campaign.sealed(),
        table.interludes_seen_by,
        table.interludes_refused,
        table.guards_passed,
        table.warnings,
    )


def evolve(campaign: S, events: Iterable[Event]) -> S:
    fork = campaign.fork()
    happen_all(events, fork)
    return fork.sealed()


def authorise(campaign: Campaign[Any], command: Command, sender: Sender) -> None:
    """Refuse what is not this sender's to ask. A correction does not ask again."""
    if sender.gm:
        return
    if command.who == "gm":
        raise Forbidden(f"Only the GM can `{type_of(command)}`.")
    for field in ("force", *command.gm_fields):
        value = getattr(command, field)
        if value is not None and value is not False and value not in ((), {}):
            raise Forbidden(f"Only the GM can give `{field}`. Leave it out.")
    viewer = sender.viewer
    for id in characters_in(command):
        if id not in campaign.characters or not viewer.sees(campaign.hidden.get(id)):
            known = (other for other in campaign.characters if viewer.sees(campaign.hidden.get(other)))
            raise Refusal(unknown("character", id, known))
    audience_of_topics(campaign, command, viewer)
    actor = campaign.characters.items.get(command.actor() or "")
    if actor and actor.player != sender.member and not actor.stash:
        raise Forbidden(f"{actor.name} is not your character.")
