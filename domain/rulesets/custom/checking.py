"""Refusing a number, pool or action that cannot work, with the place of its fault."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from domain.core.event import spoken
from domain.core.state import Campaign
from domain.dice.faces import is_roll_name
from domain.kit.conditions.catalogue import CONDITIONS
from domain.kit.steps.checking import Checker, at
from domain.kit.steps.schema import Step
from domain.kit.things.items import ITEMS
from domain.kit.upkeep.schema import DRUGS
from domain.refusal import Refusal, Undefined, unknown
from domain.rulesets.custom.actions import for_choice, with_levels
from domain.rulesets.custom.index import index_of, plain_name
from domain.rulesets.custom.naming import refuse_reserved
from domain.rulesets.custom.schema import ACTIONS, MAX, POOLS, USING, Action, Number, Pool

_HOOKS = ("on_gain", "on_loss", "on_full", "on_empty")


def number_names(campaign: Campaign[Any]) -> list[str]:
    index = index_of(campaign)
    return [*index.numbers, *(id + part for id in index.pools for part in ("", MAX))]


def _only_on_a_sheet(campaign: Campaign[Any], name: str) -> str | None:
    """The GM can see the name there, so "there is none" would not help."""
    for hero in campaign.characters.peek():
        kind = "pool" if name + MAX in hero.entered else "number" if name in hero.entered else None
        if kind and hero.id not in campaign.hidden and not hero.npc:
            return (
                f"{spoken(name).capitalize()} is on {hero.name}'s sheet, but not yet in the game. "
                f"First add a {kind} of that name."
            )
    return None


def check_changeable(campaign: Campaign[Any], name: str) -> None:
    index, name = index_of(campaign), plain_name(name)
    if name not in index.numbers and name.removesuffix(MAX) not in index.pools:
        missing = _only_on_a_sheet(campaign, name) or unknown("number called", name, number_names(campaign))
        raise Undefined(missing, None, "number", name)


def check_readable(campaign: Campaign[Any], name: str) -> None:
    head, _, rest = name.partition(".")
    if head == "condition":
        CONDITIONS.get(campaign, rest)
    elif head == "item":
        DRUGS.find(campaign, rest) or ITEMS.get(campaign, rest)
    elif name not in ("money", "npc") and not (rest == "min" and head in index_of(campaign).pools):
        check_changeable(campaign, name)


def check_added_to(campaign: Campaign[Any], name: str) -> None:
    check_changeable(campaign, name)
    if (id := plain_name(name)) in index_of(campaign).pools:
        raise Refusal(f"Nothing adds to what is in a pool. Add to its maximum, by typing “{id}.max”.")


def check_id(campaign: Campaign[Any], kind: str, id: str) -> None:
    index = index_of(campaign)
    with at(f"{kind}.{id}"):
        refuse_reserved(id)
        if sum(id in entries for entries in (index.numbers, index.pools, index.words)) > 1:
            raise Refusal(f"Only one number, pool or word can be called '{id}'.")


def _check_range(place: str, low: object, start: object, high: object) -> None:
    """As far as they are plain numbers. Formulas are tried on the sheets."""
    known = [value for value in (low, start, high) if isinstance(value, int)]
    if known != sorted(known):
        raise Refusal(f"In `{place}`: `min` cannot be above `max`, and `start` must lie between them.")


def check_number(checker: Checker, place: str, number: Number) -> None:
    for field, written in (("is", number.is_), ("min", number.min), ("max", number.max)):
        checker.formula(f"{place}.{field}", written, dice=False)
    _check_range(place, number.min, number.start, number.max)


def check_pool(checker: Checker, place: str, pool: Pool) -> None:
    for field in ("max", "min", "start"):
        checker.formula(f"{place}.{field}", getattr(pool, field), dice=False)
    replace(checker, given=("was",)).formula(f"{place}.cap", pool.cap, dice=False)
    _check_range(place, pool.min, pool.start, pool.max)
    if pool.shield:
        with at(f"{place}.shield"):
            if POOLS.get(checker.campaign, pool.shield) and place == f"pool.{pool.shield}":
                raise Refusal("A pool cannot shield itself.")
    for action in pool.reset_by:
        with at(f"{place}.reset_by"):
            ACTIONS.get(checker.campaign, action)
    for hook in _HOOKS:
        replace(checker, given=("amount", "was")).steps(f"{place}.{hook}", getattr(pool, hook))


def check_action(checker: Checker, place: str, action: Action) -> None:
    index = index_of(checker.campaign)
    for name in action.using:
        if not index.members(name):
            known = (*index.groups, *index.numbers, *index.pools)
            raise Refusal(f"In `{place}.using`: {unknown('group, number or pool', plain_name(name), known)}")
    choices = index.choices(action)
    used = [USING] if choices else []
    used += [USING + MAX] if choices and all(id in index.pools for id in choices) else []
    checker = replace(checker, target=True, given=("dc", *used))
    for name, default in action.asks.items():
        with at(f"{place}.asks"):
            refuse_reserved(name)
            if index.kind_of(name):
                raise Refusal(f"'{name}' is on the sheet already. Ask for it under another name.")
        checker.formula(f"{place}.asks.{name}", default, dice=False)
    if stray := action.asked_as.keys() - action.asks.keys():
        raise Refusal(f"`{place}.asked_as` names '{min(stray)}', which the action does not ask for.")
    checker = replace(checker, given=(*checker.given, *action.asks))
    checker.formula(f"{place}.when", action.when, dice=False)
    checker.formula(f"{place}.advantage", action.advantage, dice=False)
    if action.roll is not None:
        checker = replace(checker, given=(*checker.given, "advantage"))
        checker.formula(f"{place}.roll", action.roll)
        checker = replace(checker, also=is_roll_name)
    _check_steps(checker, f"{place}.does", action.does, used, choices)
    for number, outcome in enumerate(action.outcomes):
        checker.formula(f"{place}.outcomes[{number}].when", outcome.when, dice=False)
        _check_steps(checker, f"{place}.outcomes[{number}].does", outcome.does, used, choices)
        if outcome.when is None and number < len(action.outcomes) - 1:
            raise Refusal(f"In `{place}.outcomes[{number}]`: It has no `when`, so none after it can come up.")
    with at(place):
        _check_setting(checker.campaign, action)


def _check_steps(
    checker: Checker, place: str, steps: Sequence[Step], used: Sequence[str], choices: Iterable[str]
) -> None:
    example = next(iter(choices), "")
    checker.steps(place, [for_choice(step, example) if step.number in used else step for step in steps])


def _check_setting(campaign: Campaign[Any], action: Action) -> None:
    for id in action.followers:
        if ACTIONS.get(campaign, id).using:
            raise Refusal(f"`then` names '{id}', which needs a choice of what it is `using`.")
    if (action.every or action.stabilises) and (action.using or any(index_of(campaign).asks_for(action))):
        raise Refusal("An action that happens by itself can have no target, `@dc` or `using`.")
    if action.stabilises and action.when is None:
        raise Refusal("An action that `stabilises` needs a `when`, which says who is in danger.")
    if action.advantage and (action.roll is None or with_levels(action.roll, 1) is None):
        raise Refusal("`advantage` needs a `roll` with a single die, or one that reads `@advantage`.")
