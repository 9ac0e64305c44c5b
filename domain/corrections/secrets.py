"""The lines that name a secret stay secret, whatever a correction does to it or to them."""

from collections.abc import Iterable
from functools import reduce
from typing import Any

from msgspec.structs import replace

from domain.core.audience import GM_ONLY, Audience, both
from domain.core.fields import characters_in, topics_in
from domain.core.state import Campaign
from domain.core.table import command_audience
from domain.core.veils import as_record, words_in
from domain.history.story import Line


def secrets_lost(played: Line, was: Campaign[Any], now: Campaign[Any]) -> tuple[str, ...]:
    """Without its topic a faction is a plain `organisation`, which would be decided again in the open."""
    if not (was.lore.topics or was.lore.unwritten_secrets):
        return ()
    named = {id for event in played.events if event.seen_by is not None for id in event.concerns()}
    if played.command_seen_by is not None:
        # A timer names it in a command that is yet to run.
        named.update(words_in(as_record(played.command)))
    return tuple(sorted(id for id in named if was.lore.hides(id) and id not in now.lore.topics))


def kept_secret(line: Line, was: Campaign[Any], now: Campaign[Any]) -> Line:
    """A line that is kept as played, but as secret as the characters and topics that it names have become."""
    secret = {id: now.hidden[id] for id in now.hidden.keys() - was.hidden.keys()}
    secret |= {id: GM_ONLY for id in now.lore.topics if now.lore.hides(id) and not was.lore.hides(id)}
    if not secret:
        return line

    def audience(ids: Iterable[str], within: Audience = None) -> Audience:
        return reduce(both, map(secret.get, ids), within)

    command = line.command
    people = () if command.keeps_secrets_apart(now) else characters_in(command)
    whole = audience((*people, *topics_in(command), *command.about))
    events = [
        replace(
            event, seen_by=audience((*characters_in(event), *event.concerns()), both(whole, event.seen_by))
        )
        for event in line.events
    ]
    # It may name one whom only some of its events name, as the start of a fight does.
    concealed = audience(characters_in(command), both(whole, line.command_seen_by))
    return replace(line, events=events, command_seen_by=command_audience(concealed, events, line.by))
