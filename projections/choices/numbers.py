"""The numbers that homebrew can add to, move and read. Only the GM writes homebrew."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from domain.core.choices import Choice
from domain.core.display import capital
from domain.core.event import written
from domain.core.ids import as_id
from domain.kit.lists import GOODS
from domain.kit.ruleset import KitRuleset
from domain.kit.steps.sheet_numbers import NOW
from domain.refusal import Refusal
from projections.choices.asking import Draft


def _printed(draft: Draft, check: Callable[[KitRuleset[Any, Any], str], None]) -> Iterator[Choice]:
    """Each by its shortest name, and then the skills and the like that only some of the party have."""
    ruleset, campaign = draft.ruleset, draft.true
    if not (draft.viewer.sees_all and isinstance(ruleset, KitRuleset)):
        return
    known = ruleset.number_names(campaign)
    party = (one for one in campaign.characters.peek() if one.alive and not one.npc and not one.stash)
    own = sorted({as_id(path) for one in party for path in ruleset.numbers_of(campaign, one)} - {*known})
    for name in (*known, *own):
        if name.endswith(NOW) or (name in known and name.partition(".")[2] in known):
            continue
        try:
            check(ruleset, name)
        except Refusal:
            continue
        steps = name.removesuffix(".max").split(".")
        if name not in known and len(steps) > 1:
            # "Head armor" and "Evasion skill", but "Kung fu AV".
            steps = steps[1:] if steps[2:] else [steps[1], steps[0].removesuffix("s")]
        words = capital(written("-".join(steps)))
        yield Choice(name, words + ", at most" * name.endswith(".max"))


def _changeable(draft: Draft) -> Iterator[Choice]:
    return _printed(draft, lambda ruleset, name: ruleset.check_changeable(draft.true, name))


def _readable(draft: Draft, of_target: bool = True) -> Iterator[Choice]:
    """What follows an @ in a formula."""
    lister: Any = draft.ruleset.lists.get("changeable", _changeable)
    own = list(lister(draft))
    for prefix, words, entries in (
        ("", "{}", [*own, Choice("money", "Money")]),
        ("target.", "Target's {}", own if of_target else []),
        ("condition.", "Is {}", draft.listed("condition")),
        ("item.", "{}, how many", draft.listed(*GOODS)),
    ):
        for each in entries:
            # The line lets a search find it as a formula spells it.
            line = written(f"{prefix}{each.value}".replace(".", "-"))
            yield Choice(f"{prefix}{each.value}", words.format(each.label), line, capital(prefix[:-1]))


LISTS: dict[str, Callable[[Draft], Iterable[Choice]]] = {
    "addable": lambda draft: _printed(draft, lambda ruleset, name: ruleset.check_adds(draft.true, {name: 1})),
    "changeable": _changeable,
    "readable": _readable,
    "own-readable": lambda draft: _readable(draft, of_target=False),
}
