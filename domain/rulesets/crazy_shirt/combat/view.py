"""What the view of a fight says about a combatant."""

from typing import Any

from msgspec import to_builtins

from domain.core import Fight, Ruleset, Viewer
from domain.core.trial import would_be_accepted
from ..health import bleeding, owes_death_saves
from ..state import SECONDS_A_TURN, Game, Person
from .aftermath import harms
from .waiting import AnswerAttack


def combatant(campaign: Game, fight: Fight, person: Person, viewer: Viewer) -> dict[str, Any]:
    if not viewer.sees(person.numbers_seen_by):
        return {}
    turn, timed = person.turn, ((e.id, e.seconds) for e in person.effects if e.seconds is not None)
    waiting = (id for id, declared in campaign.declared.items() if person.id in declared.awaited)
    occasional = {
        "earmarked": dict(turn.earmarked),
        "compelled": ["retreat"] * turn.retreats + list(turn.compelled.values()),
        "harms": harms(campaign, person),
        "death_saves": list(person.dying.saves or ()),
        "turns_left": {id: -(-seconds // SECONDS_A_TURN) for id, seconds in timed},
        "holds": to_builtins(list(person.melee.holds)),
        "flankers": list(person.melee.flankers),
        "to_answer": [to_builtins(AnswerAttack(person.id, id)) for id in waiting],
    }
    return {
        "actions": turn.actions,
        "debt": turn.debt,
        "stance": person.melee.stance,
        "bleeding": sum(bleeding(campaign, person).values()),
        "dying": owes_death_saves(person),
    } | {key: value for key, value in occasional.items() if value}


def legal_commands(
    ruleset: Ruleset[Game, Person], campaign: Game, fight: Fight, person: Person
) -> list[dict[str, Any]]:
    """The offers that the rules themselves accept, so that no rule is stated twice."""
    offers = (command for offer in campaign.chapters.offers for command in offer(campaign, fight, person))
    return [to_builtins(command) for command in offers if would_be_accepted(ruleset, campaign, command)]
