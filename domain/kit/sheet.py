"""The kit's part of a sheet, and the GM's hand on it."""

from typing import Any

from msgspec import Struct

from domain.campaign.money.purse import MoneyChanged
from domain.core.audience import Viewer
from domain.core.state import Campaign
from domain.core.table import Table
from domain.kit.character import KitCharacter, Routine
from domain.kit.features.borne import Bearer
from domain.kit.features.giving import OldFeatures, carry_features
from domain.kit.rules import rules_of
from domain.kit.things.stock import OldThings, carry_things, receive, use_up
from domain.kit.upkeep.needs import UnmetChanged, known_unmet
from domain.refusal import Refusal


class KitSheet(Struct, kw_only=True):
    inventory: dict[str, int]
    equipped: list[str]
    unmet: dict[str, int]
    addictions: list[str]
    routine: Routine


def kit_fields(campaign: Campaign[Any], character: KitCharacter, viewer: Viewer) -> dict[str, Any]:
    gear = character.inventory
    return {
        "inventory": dict(sorted(gear.counts.items())) if gear.counts else {},
        "equipped": list(gear.equipped),
        "unmet": known_unmet(campaign, character, viewer) if character.unmet else {},
        "addictions": list(character.addictions),
        "routine": character.routine,
    }


def carry_over(
    table: Table[Any], veteran: Bearer, features: OldFeatures, things: OldThings, cents: int = 0
) -> None:
    """Enter the kit's part of a veteran's sheet, once their numbers are in."""
    carry_features(table, veteran, features)
    carry_things(table, veteran, things)
    if cents:
        table.emit(MoneyChanged(veteran.id, cents, "moved-in"))


def adjust_kit(table: Table[Any], character: KitCharacter, path: str, amount: int) -> bool:
    """Move a count of things or of unmet days. False if the path is neither."""
    part, _, id = path.partition(".")
    if part not in ("inventory", "unmet"):
        return False
    now = (character.unmet if part == "unmet" else character.inventory.counts)[id]
    if now + amount < 0:
        raise Refusal(f"That number is {now:,}, and cannot go below 0.")
    if part == "unmet":
        with rules_of(table).changing(table, character):
            table.emit(UnmetChanged(character.id, id, amount))
    elif amount > 0:
        receive(table, character, id, amount)
    else:
        use_up(table, character, id, -amount)
    return True
