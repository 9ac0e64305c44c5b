"""Whether the rules accept a command, found by playing it as far as its first die."""

from typing import Any

from domain.core.command import Command
from domain.core.ruleset import Ruleset
from domain.core.state import Campaign
from domain.core.table import Table
from domain.dice.source import Dice, Die
from domain.refusal import Refusal


class _Accepted(Exception):
    """A command reached its first die, and every refusal comes before that."""


def _no_die(key: str, sides: int, secret: bool) -> Die:
    raise _Accepted


def try_out(
    ruleset: Ruleset[Any, Any], campaign: Campaign[Any], command: Command, by: str = ""
) -> Campaign[Any]:
    """The campaign as far as the command got. Raises its refusal."""
    table = Table(ruleset, campaign.fork(), Dice(_no_die, {}), "trial", {})
    try:
        table.run(command, by)
        table.finish()
    except _Accepted:
        pass
    return table.campaign


def would_be_accepted(ruleset: Ruleset[Any, Any], campaign: Campaign[Any], command: Command) -> bool:
    try:
        try_out(ruleset, campaign, command)
    except Refusal:
        return False
    return True
