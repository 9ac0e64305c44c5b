"""The names that people typed for ids, as far as one viewer knows them."""

from collections.abc import Iterator
from typing import Any

import msgspec

from domain.core.audience import PUBLIC, Viewer
from domain.core.knowledge import in_sight, known_to
from domain.core.state import Campaign, Homebrew

_TOLD_BY_NAME = ("item", "drug", "condition", "need", "project", "feature")


def _name_in(key: str, definition: str) -> str | None:
    """An entry's own `name` comes before the spelling of its id."""
    name = msgspec.json.decode(definition).get("name") if key.partition("/")[0] in _TOLD_BY_NAME else None
    return name if isinstance(name, str) else None


def _named_homebrew(campaign: Campaign[Any]) -> tuple[dict[str, str], dict[str, tuple[str, Homebrew]]]:
    """By id: the names that everyone knows, and the secret entries that have one."""
    public, secret = {}, {}
    for key, entry in campaign.homebrew.items():
        id, known = key.partition("/")[2], entry.known_to(PUBLIC)
        if name := _name_in(key, known or entry.definition) or entry.name:
            if known:
                public[id] = name
            else:
                secret[id] = name, entry
    return public, {id: named for id, named in secret.items() if id not in public}


def _homebrew_names(campaign: Campaign[Any], viewer: Viewer) -> dict[str, str]:
    """By id. A player also knows the name of a secret entry that is on their own sheet."""
    public, secret = campaign.derived(_named_homebrew)
    if not secret:
        return public
    own = [c.id for c in campaign.characters.peek() if viewer.member and c.player == viewer.member]
    known = known_to(campaign, viewer, own).characters.items
    held = {word for id in own for word in in_sight(known[id], viewer)}
    return public | {id: name for id, (name, e) in secret.items() if viewer.sees(e.seen_by) or id in held}


def _spellings(campaign: Campaign[Any], viewer: Viewer) -> dict[str, str]:
    names, untold = {}, {}
    for id, wordings in campaign.lore.spellings.items():
        if known := next((one.words for one in wordings if viewer.sees(one.seen_by)), None):
            names[id] = known
        else:
            untold[id] = str(wordings[0].words)
    return names | {id: untold[id] for id in _felt(campaign, viewer) if id in untold} if untold else names


def _felt(campaign: Campaign[Any], viewer: Viewer) -> Iterator[str]:
    """The words that the GM has put on the viewer's own sheets in secret. Their own could be a guess."""
    for id, veils in campaign.veils.items():
        if (
            viewer.member
            and id in campaign.characters
            and campaign.characters.items[id].player == viewer.member
        ):
            yield from (
                w for veil in veils if veil.felt and not viewer.sees(veil.seen_by) for w in veil.words
            )


def typed_names(campaign: Campaign[Any], viewer: Viewer) -> dict[str, str]:
    """By id: homebrew, and whatever else has a spelling."""
    brewed = _homebrew_names(campaign, viewer)
    return _spellings(campaign, viewer) | brewed if campaign.lore.spellings else brewed
