"""Keeping a line as it was played, where its events still fit the campaign."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from msgspec import ValidationError

from domain.campaign.characters.creation import CharacterCreated
from domain.core.audience import ALL_SEEING
from domain.core.decide import evolve
from domain.core.event import Event, Names
from domain.core.fields import characters_in
from domain.core.happening import happen
from domain.core.ruleset import Ruleset
from domain.core.state import Campaign
from domain.corrections.maximums import check_excess, excess
from domain.corrections.scenes import Past, Scene
from domain.history.story import Line
from domain.refusal import Lacking, Refusal


class Keeper:
    """`past` is the story as it stands, played alongside the walk."""

    def __init__(self, ruleset: Ruleset[Any, Any], past: Past) -> None:
        self._ruleset, self._past = ruleset, past

    def after(self, campaign: Campaign[Any], line: Line, scene: Scene) -> Campaign[Any]:
        """Raises a Refusal if the line's events do not fit this campaign."""
        after = _replay_checked(self._ruleset, campaign, line.events)
        for id in sorted(after.characters.touched):
            if excess(self._ruleset, after, id):
                # The rules let some things pass their maximum, so compare with the story as it stands.
                played = evolve(self._past.campaign, (scene.standing or line).events)
                check_excess(self._ruleset, after, id, excess(self._ruleset, played, id))
        return after

    def can_keep(self, campaign: Campaign[Any], scene: Scene) -> bool:
        if scene.standing is None or scene.standing.undone or scene.standing.command != scene.intent.command:
            return False
        with suppress(Refusal):
            self.after(campaign, scene.standing, scene)
            return True
        return False


def _replay_checked(
    ruleset: Ruleset[Any, Any], campaign: Campaign[Any], events: Iterable[Event]
) -> Campaign[Any]:
    """Apply events that were decided for another state, and refuse if they do not fit this one."""
    fork = campaign.fork()
    roster = fork.characters
    for event in events:
        named = characters_in(event)
        if isinstance(event, CharacterCreated):
            if event.character in roster:
                raise Refusal(
                    f"There would be two characters who are both {roster.items[event.character].name}."
                )
        elif missing := [id for id in named if id not in roster]:
            raise Lacking(f"There would be no character '{missing[0]}'.")
        try:
            happen(event, fork)
        except (LookupError, ValueError, AttributeError, AssertionError, TypeError, ValidationError):
            told = event.text(Names(lambda id: roster[id].name if id in roster else id, fork.currency))
            raise Refusal(f"“{told}” rests on something that would no longer be so.") from None
        for id in named:
            if roster[id].money < 0:
                raise Lacking(f"{roster[id].name} would have less than no money.")
    for id in sorted(roster.touched):
        character = roster[id]
        if fault := character.fault_in_holdings() if character.stash else ruleset.fault(fork, character):
            raise Refusal(fault)
        if not character.stash:
            # This refuses a sheet that names a catalogue entry which was never defined.
            ruleset.sheet(fork, character, ALL_SEEING)
    return fork.sealed()
