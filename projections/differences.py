"""How sheets, scores and timers differ between two states of a campaign."""

from collections.abc import Iterator
from functools import partial
from itertools import filterfalse
from typing import Any, Literal

from msgspec import Struct

from domain.campaign.money.debts import audience_of
from domain.campaign.money.things import holding
from domain.core.about import find_topic
from domain.core.audience import Viewer
from domain.core.display import DisplayLine, capital
from domain.core.numbers import leaves
from domain.core.ruleset import Ruleset
from domain.core.state import Campaign, Character
from projections.difference_words import Effect, Told, tell
from projections.display import showing
from projections.events import names_in
from projections.reputation import standing
from projections.sheets import sheet
from projections.timers import custom_countdowns, rule_countdowns

Kind = Literal["character", "sheet", "reputation", "timer", "clock", "record"]
Facts = dict[tuple[Kind, str], Any]


class Difference(Struct):
    id: str
    kind: Kind
    character: str | None
    path: str
    before: Any
    after: Any
    text: str
    """All of it in one line. The next three are the same words, for a table."""
    label: str = ""
    was: str = ""
    now: str = ""
    change: str = ""
    """How far a number moved, with its sign and unit."""
    settles: bool = False
    """In a preview: this line can be settled from today."""
    along_with: list[str] = []
    """In a preview: lines with the same cause, which settle along with it."""


def _timer_facts(countdowns: Iterator[Any]) -> Facts:
    return {
        ("timer", f"{c.kind}.{c.subject}"): {"done": c.done, "needed": c.needed, "due_day": c.due_day}
        for c in countdowns
    }


def facts(ruleset: Ruleset[Any, Any], campaign: Campaign[Any], id: str | None, viewer: Viewer) -> Facts:
    """All that the viewer can see of a character, or of the clock and the GM's timers for None."""
    if id is None:
        clock: Facts = {("clock", "day"): campaign.day, ("clock", "time"): campaign.time_of_day}
        return clock | _timer_facts(custom_countdowns(ruleset, campaign, viewer))
    character = campaign.characters.items.get(id)
    if character is None or not viewer.sees(campaign.hidden.get(id)):
        return {}
    found: Facts = {}
    for path, value in leaves(sheet(ruleset, campaign, character, viewer)):
        if path == ("effects",):
            for effect in value:
                key = ".".join(str(effect[part]) for part in ("kind", "id", "part") if effect.get(part))
                found.setdefault(("sheet", f"effects.{key}"), []).append(effect)
        else:
            found["sheet", ".".join(path)] = value
    if scores := standing(campaign, character, viewer):
        found["reputation", "general"] = scores.general
        found |= {
            ("reputation", f"organisations.{key}"): score for key, score in scores.organisations.items()
        }
    found |= _holdings(campaign, character, viewer)
    return found | _timer_facts(rule_countdowns(ruleset, campaign, character, viewer))


def _holdings(campaign: Campaign[Any], character: Character, viewer: Viewer) -> Facts:
    """Their debts and notable things, which no sheet lists."""
    name = names_in(campaign, viewer)
    found: Facts = {
        ("sheet", f"debts.{id}"): {"to": debt.lender and name(debt.lender), "owed_cents": debt.owed}
        for id, debt in character.debts.items()
        if viewer.sees(audience_of(campaign, character, debt))
    }
    for id in campaign.lore.holders:
        if holding(campaign, id, viewer).words == character.id and (
            thing := find_topic(campaign, id, viewer)
        ):
            found["sheet", f"things.{id}"] = thing.name
    return found


def difference_id(kind: Kind, character: str | None, path: str) -> str:
    return f"{character or ''}:{kind}:{path}"


def difference(
    kind: Kind, character: str | None, path: str, before: Any, after: Any, who: str | None, told: Told
) -> Difference:
    id = difference_id(kind, character, path)
    words = told.text(who), capital(told.label), told.was, told.now, told.change
    return Difference(id, kind, character, path, before, after, *words)


def _effect_line(
    ruleset: Ruleset[Any, Any], campaign: Campaign[Any], id: str | None, viewer: Viewer, effect: Effect
) -> DisplayLine:
    """As on the sheet. A line reads nothing of that but its own effect."""
    return ruleset.shown_effect(showing(campaign, {"id": id}, viewer), effect)


def changed_characters(before: Campaign[Any], after: Campaign[Any]) -> list[str]:
    old, new = before.characters.items, after.characters.items
    if (before.options, before.homebrew, before.lore.holders) != (
        after.options,
        after.homebrew,
        after.lore.holders,
    ):
        return list(old | new)
    veiled = {id for id, _ in before.hidden.items() ^ after.hidden.items()}
    # Another date moves the timers of the living. The dead have none.
    dated = before.day != after.day
    changed = [
        id
        for id, was in old.items()
        if (dated and was.alive) or id in veiled or ((now := new.get(id)) is not was and now != was)
    ]
    return changed + list(filterfalse(old.__contains__, new))


def differences(
    ruleset: Ruleset[Any, Any], before: Campaign[Any], after: Campaign[Any], viewer: Viewer
) -> list[Difference]:
    found: list[Difference] = []
    names = names_in(after, viewer)
    for id in (*changed_characters(before, after), None):
        old, new = facts(ruleset, before, id, viewer), facts(ruleset, after, id, viewer)
        name = (new or old).get(("sheet", "name"))
        if bool(old) != bool(new):
            answers = ("no", "yes") if new else ("yes", "no")
            told = Told("in the campaign", *answers, f"{name} is {'in' if new else 'not in'} the campaign")
            found.append(difference("character", id, "", bool(old), bool(new), None, told))
            continue
        for kind, path in old | new:
            was, now = old.get((kind, path)), new.get((kind, path))
            if was != now:
                on_sheet = partial(_effect_line, ruleset, after if now else before, id, viewer)
                told = tell(kind, path, was, now, names, on_sheet)
                if id is None and kind == "timer":
                    timer = (after if now else before).timers.get(path.partition(".")[2])
                    told.label = timer.name if timer else told.label
                found.append(difference(kind, id, path, was, now, name, told))
    return found
