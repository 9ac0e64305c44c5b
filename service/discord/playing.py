"""From a slash command's options to the rulebook's own command."""

from typing import Any

from msgspec import Struct

from domain.core.choices import Choice
from domain.core.command import Command
from domain.core.event import spoken
from domain.core.fields import character_fields
from domain.core.ids import as_id, is_id
from domain.refusal import Malformed, Refusal, unknown
from projections.choices import Question, choices
from service.auth.members import people
from service.commands import actions
from service.discord import games
from service.discord.chat import MOST_SUGGESTIONS, Answer, Options
from service.discord.details import fields_of, read_details
from service.discord.seat import Seat

# For each slash command, the first of these that a rulebook has, with the field that "what" fills.
MEANINGS = {
    "check": (("check", "stat"), ("check", "skill"), ("perform", "action")),
    "attack": (("attack", "weapon"),),
    "act": (("perform", "action"), ("act", "action"), ("use-ability", "ability"), ("use-power", "power")),
    "cast": (("cast", "spell"), ("use-power", "power"), ("perform", "action")),
    "end-turn": (("end-turn", "character"),),
    "note": (("note", "text"),),
    "pass-time": (("advance-time", "days"),),
}
RULINGS: dict[str, actions.Action[Any]] = {
    "uphold": actions.UPHOLD,
    "reveal": actions.REVEAL,
    "redact": actions.REDACT,
}
"""Those with a route of their own, and no slash command."""
LINES = ("more", "details")
"""The options that hold several fields."""


class Plan(Struct):
    tag: str
    kind: type[Command]
    fields: dict[str, str]
    """The field that each option fills, where their names differ."""


def plan_of(seat: Seat, slash: str, options: Options) -> Plan:
    sendable = seat.ruleset.vocabulary.sendable
    if slash == "do":
        wanted = as_id(str(options.get("command", "")).partition(":")[0])
        known = {**sendable, **{type: action.kind for type, action in RULINGS.items()}}
        if wanted not in known:
            raise Malformed(unknown("command", wanted, known))
        return Plan(wanted, known[wanted], {})
    for type, field in MEANINGS[slash]:
        if type in sendable and field in fields_of(kind := sendable[type]):
            actor = dict(zip(["character"], character_fields(kind), strict=False))
            return Plan(type, kind, {"what": field, "weapon": field, **actor})
    raise Refusal(f"{seat.ruleset.name} has nothing to {slash}. Look for what you want with /do.")


def actor_field(kind: type[Command]) -> str | None:
    """The field that a member's own character fills, unless they name another."""
    field = next(iter(character_fields(kind)), None)
    described = fields_of(kind).get(field or "")
    return (
        field
        if kind.who == "owner" and described and described.required and described.shape == "one"
        else None
    )


def fields_given(seat: Seat, plan: Plan, options: Options) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for option, value in options.items():
        if option in LINES:
            added = read_details(plan.kind, value, seat.campaign.currency, plan.fields.values())
        else:
            added = {} if option == "command" else {plan.fields.get(option, option): value}
        for field in added:
            if field not in fields_of(plan.kind):
                raise Malformed(f"In {seat.ruleset.name}, {spoken(plan.tag)} takes no “{option}”.")
            if field in given:
                raise Malformed(f"“{fields_of(plan.kind)[field].label}” is given twice.")
        given |= added
    return given


def choices_for(seat: Seat, plan: Plan, so_far: dict[str, Any], field: str, typed: str) -> list[Choice]:
    if plan.tag in RULINGS:
        return []
    command = {key: value for key, value in so_far.items() if key != field} | {"type": plan.tag}
    question = Question(command, field, search=typed[:200], limit=MOST_SUGGESTIONS)
    members = people(seat.journal) if seat.is_gm else ()
    return choices(seat.ruleset, seat.campaign, seat.access.require_sender(), question, members).choices


def _picked(seat: Seat, plan: Plan, given: dict[str, Any], field: str) -> Any:
    """Discord sends a suggestion's label in place of its value, if the line is edited afterwards."""
    typed = given[field]
    offered = [] if is_id(typed) else choices_for(seat, plan, given, field, typed)
    found = [choice.value for choice in offered if choice.label == typed]
    return found[0] if len(found) == 1 else typed


def _lacking(slash: str, labels: list[str]) -> str:
    if slash == "check" and labels == ["DC"]:
        return "In this game a check needs a difficulty. Give it under “dc”."
    option, example = "details" if slash == "do" else "more", ", ".join(f"{label}: …" for label in labels)
    return f"That needs more. Under “{option}”, write “{example}”."


def play(seat: Seat, slash: str, options: Options) -> Answer:
    plan = plan_of(seat, slash, options)
    given = fields_given(seat, plan, options)
    if (actor := actor_field(plan.kind)) and actor not in given:
        given[actor] = seat.require_character("character" if slash != "do" else f"{actor}: NAME")
    if "what" in options and plan.tag == "perform":
        given |= games.fields_of_move(seat, slash, given["character"], options["what"])
    elif options.keys() & {"what", "weapon"}:
        given[plan.fields["what"]] = _picked(seat, plan, given, plan.fields["what"])
    if missing := [f.label for f in fields_of(plan.kind).values() if f.required and f.key not in given]:
        raise Malformed(_lacking(slash, missing))
    if plan.tag in RULINGS:
        return seat.send(given, RULINGS[plan.tag])
    return seat.send({"type": plan.tag, **given})
