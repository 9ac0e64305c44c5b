"""How a game's sheet is laid out, and which column of a spreadsheet is which part of it."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from domain.core.audience import Viewer
from domain.core.catalogue import Catalogue
from domain.core.games import ActionOffer, Ask, Choice, Layout, SheetGroup, SheetLine
from domain.core.ids import as_id, plain_id
from domain.rulesets.custom.actions import Attempt, with_levels
from domain.rulesets.custom.changes import read_seen_by, seen_by
from domain.rulesets.custom.index import index_of, label, names_in
from domain.rulesets.custom.schema import ACTIONS, HEALTH, MAX, Action, Labelled, Number, Word
from domain.rulesets.custom.sheet import shown
from domain.rulesets.custom.state import Game, Hero
from domain.rulesets.custom.values import LARGEST, Values

_GAUGE = re.compile(r"([-−]?[0-9]+)\s*(?:/|of)\s*([0-9]+)")
_SCORE = re.compile(r"[-+−]?(?:[0-9]{1,7}|[0-9]{1,3}(?:,[0-9]{3})+)(?:\.0+)?(?:\s*\([-+−]?[0-9]+\))?")
"""With `16 (+3)`, which is then refused as a number, and not kept as words."""
_MAXIMUM = re.compile(r"max(?:imum)?-(.+)|(.+?)[-.]\(?max(?:imum)?\)?")


def _own_label(values: Values, id: str) -> str:
    """Of a line that only this sheet has. A player cannot add one, so it is no guess at a secret."""
    return values.campaign.lore.spelling(id) or label(id)


def _lines(values: Values, viewer: Viewer) -> Iterator[tuple[str, SheetLine]]:
    """Each with its heading."""
    index, hero = values.index, values.hero
    kinds: dict[Any, tuple[Any, Any]] = {
        "word": ({**index.words, **hero.words}, index.words),
        "pool": (values.pool_ids(), index.pools),
        "number": (values.number_ids(), index.numbers),
    }
    for kind, (ids, entries) in kinds.items():
        for id in shown(values, ids, viewer):
            entry: Labelled | None = entries.get(id)
            name = id + MAX if kind == "pool" else id
            low = None if kind == "word" else values.limits(name)[0]
            line = SheetLine(
                kind=kind,
                id=id,
                name=label(id, entry) if entry else _own_label(values, id),
                text=entry.text if entry else None,
                signed=isinstance(entry, Number) and entry.signed,
                computed=index.is_computed(name),
                overruled=index.is_computed(name) and name in hero.entered,
                min=None if low == -LARGEST else low,
                choices=entry.choices if isinstance(entry, Word) else (),
                defined=entry is not None,
            )
            yield (entry and entry.group) or f"{kind.capitalize()}s", line


def is_ready(campaign: Game, hero: Hero, id: str, action: Action) -> bool:
    """With some choice, and for any target, since a target's numbers may be hidden."""
    if action.when is None or any(name.startswith(("target.", "dc")) for name in names_in([action.when])):
        return True
    choices: list[str | None] = [*index_of(campaign).choices(action)]
    return any(Attempt(campaign, hero, id, action, using=using).possible for using in choices or [None])


def _offer(campaign: Game, hero: Hero, id: str, action: Action, viewer: Viewer) -> ActionOffer:
    index, attempt = index_of(campaign), Attempt(campaign, hero, id, action)
    target, dc = index.asks_for(action)
    choices = index.choices(action).items()
    return ActionOffer(
        id=id,
        name=label(id, action),
        group=action.group or "Actions",
        text=action.text,
        target=target,
        dc=dc,
        rolls=action.roll is not None,
        advantage=action.roll is not None and with_levels(action.roll, 1) is not None,
        amounts=index.rolls_amounts(action),
        using=[
            Choice(each, label(each, entry))
            for each, entry in choices
            if viewer.sees(seen_by(campaign, each))
        ],
        asks=[
            Ask(name, action.asked_as.get(name) or label(name), attempt.given[name])
            for name, default in action.asks.items()
            if all(viewer.sees(read_seen_by(campaign, read)) for read in names_in([default]))
        ],
        gm_only=action.who == "gm",
        ready=is_ready(campaign, hero, id, action),
        needs=action.needs,
    )


def sheet_groups(campaign: Game, hero: Hero, viewer: Viewer) -> list[SheetGroup]:
    groups: dict[str, SheetGroup] = {}
    for heading, line in _lines(Values(campaign, hero), viewer):
        groups.setdefault(as_id(heading), SheetGroup(heading, [])).lines.append(line)
    return list(groups.values())


def layout_of(campaign: Game, hero: Hero, viewer: Viewer, others: Iterable[Catalogue[Any]]) -> Layout:
    def known(catalogue: Catalogue[Any]) -> Iterator[tuple[str, Any]]:
        ids = (id for id in campaign.brewed(catalogue.kind) if viewer.sees(catalogue.seen_by(campaign, id)))
        return ((id, catalogue.get(campaign, id)) for id in ids)

    offered = {id for id, action in known(ACTIONS) if not (action.every or hero.stash)}
    return Layout(
        players_mark=campaign.options.players_mark,
        groups=sheet_groups(campaign, hero, viewer),
        actions=[
            _offer(campaign, hero, id, a, viewer)
            for id, a in index_of(campaign).actions.items()
            if id in offered
        ],
        names={each.kind: {id: label(id, entry) for id, entry in known(each)} for each in others},
    )


def fields_of_column(campaign: Game, heading: str, cell: str, add: bool) -> dict[str, str]:
    index, name = index_of(campaign), as_id(heading)
    if (most := _MAXIMUM.fullmatch(name)) and name not in index.by_label:
        id = index.by_label.get(pool := most[1] or most[2], plain_id(pool))
        return {f"pools.{id}.max": cell} if id in index.pools or (add and id) else {}
    id = index.by_label.get(name) or (plain_id(name) if add else "")
    gauge = _GAUGE.fullmatch(cell)
    kind = index.kind_of(id) or (
        "pool" if gauge or id == HEALTH else "number" if _SCORE.fullmatch(cell) else "word"
    )
    if not id:
        return {}
    if kind == "pool":
        return (
            {f"pools.{id}.now": gauge[1], f"pools.{id}.max": gauge[2]} if gauge else {f"pools.{id}.now": cell}
        )
    return {f"{kind}s.{id}": cell}
