"""A question about a field, and its answer."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from itertools import islice
from operator import itemgetter
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.core.audience import Sender, Viewer
from domain.core.choices import Choice, Own, Usual
from domain.core.command import Command
from domain.core.display import capital
from domain.core.event import written
from domain.core.folding import name_key
from domain.core.ids import as_id
from domain.core.ruleset import Ruleset
from domain.core.state import Campaign
from domain.core.wording import plainly
from domain.kit.lists import GOODS, priced
from domain.refusal import Forbidden, Malformed, unknown
from projections.choices.asking import Draft
from projections.choices.campaign import LISTS as CAMPAIGN_LISTS
from projections.choices.campaign import off_stage, on_the_sheet
from projections.choices.declared import Declared, declared
from projections.choices.money import LISTS as MONEY_LISTS
from projections.choices.numbers import LISTS as NUMBER_LISTS
from projections.choices.trying import Trial

MOST_CHOICES = 500
MOST_TRIALS = 1_000
_SHEET = "sheet:"
_OF_THE_DEAD = ("source", "estate")
_PEOPLE = ("character", "other", "person", "target", "payer", *_OF_THE_DEAD)
LISTS = {**CAMPAIGN_LISTS, **MONEY_LISTS, **NUMBER_LISTS}

_key = lru_cache(maxsize=32_768)(name_key)

Words = Annotated[str, Meta(max_length=200)]


class Question(Struct, forbid_unknown_fields=True):
    """Give either `field` or `among`."""

    command: Annotated[
        dict[str, Any], Meta(description="As far as it is filled in. What cannot be read counts as blank.")
    ] = {}
    field: Annotated[Words, Meta(description="Such as `item`, or `then/0/weapon`.")] | None = None
    among: Annotated[Words, Meta(description="A list, by the name in a schema's `x-choices`.")] | None = None
    search: Words = ""
    limit: Annotated[int, Meta(ge=1, le=MOST_CHOICES)] = 50
    refused: Annotated[bool, Meta(description="Also list, last, what the rules refuse now.")] = False
    any_time: Annotated[
        bool, Meta(description="For a timer or a correction: not only what is valid now.")
    ] = False


class Purse(Struct):
    cents: int
    points: Annotated[dict[str, int], Meta(description="The rulebook's points, by their names.")]


class Choices(Struct):
    choices: list[Choice]
    more: Annotated[bool, Meta(description="A search may find others.")]
    open: Annotated[bool, Meta(description="A value that is not listed may be typed.")]
    reason: Annotated[str | None, Meta(description="Why there are none.")]
    purse: Annotated[Purse | None, Meta(description="What the character has left.")]
    blocked: Annotated[list[Choice], Meta(description="Those refused now that a command would `mend`.")]


def _kind(ruleset: Ruleset[Any, Any], sender: Sender, question: Question) -> type[Command]:
    if (question.field is None) == (question.among is None):
        raise Malformed("Give either `field` or `among`.")
    if question.field is None and "type" not in question.command:
        return Command
    if not isinstance(typed := question.command.get("type"), str):
        raise Malformed("`command` needs a `type`.")
    sendable = ruleset.vocabulary.sendable
    if (kind := sendable.get(as_id(typed))) is None:
        raise Malformed(unknown("command", as_id(typed), sendable))
    if kind.who == "gm" and not sender.gm:
        raise Forbidden(f"Only the GM can `{as_id(typed)}`.")
    return kind


def _is_own(draft: Draft, among: str) -> bool:
    return among.startswith(_SHEET) or isinstance(draft.ruleset.lists.get(among), Own)


def _listed(draft: Draft, field: Declared) -> Iterable[Choice]:
    if (among := field.among) is None:
        words = {True: "yes", False: "no"}
        return [Choice(v, capital(written(words[v] if type(v) is bool else str(v)))) for v in field.values]
    lister = draft.ruleset.lists.get(among) or LISTS.get(among)
    if isinstance(lister, Own):
        wide = draft.any_time or "force" in draft.given
        own = lister.lister(draft) if draft.character and not _is_stray_stash(draft) else ()
        return [*own, *(draft.listed(*lister.kinds) if wide else ())]
    if isinstance(lister, Usual):
        return lister.lister(draft)
    if lister:
        listed: Iterable[Choice] = lister(draft)
        return listed
    kinds = [catalogue.kind for catalogue in draft.ruleset.catalogues]
    if (kind := among.removeprefix(_SHEET)) not in kinds:
        raise Malformed(unknown("list", among, (*kinds, *draft.ruleset.lists, *LISTS)))
    if among in GOODS and draft.kind is Command:
        return priced(draft, among)
    return draft.listed(kind) if kind == among else on_the_sheet(draft, kind)


def _for_a_search(draft: Draft, field: Declared) -> Iterable[Choice]:
    """The dead would fill every list, so only a search finds them."""
    if field.among in _PEOPLE:
        return off_stage(draft)
    lister = draft.ruleset.lists.get(field.among or "")
    return lister.others(draft) if isinstance(lister, Usual) else ()


def _is_stray_stash(draft: Draft) -> bool:
    return bool(draft.character.stash and not draft.kind.takes_stash)


def _rank(choice: Choice, typed: str, words: list[str]) -> int:
    """The best is 1, and 0 is no match: the name, its start, its words, its heading, and then its line."""
    text = _key(choice.label)
    if text.startswith(typed):
        return 1 if text == typed else 2
    if all(f" {word}" in f" {text}" for word in words):
        return 3
    for rank, more in enumerate((choice.group, choice.line), 4):
        text = f"{text} {_key(more)}"
        if all(word in text for word in words):
            return rank
    return 0


def _matching(listed: Iterable[Choice], search: str) -> list[Choice]:
    unique: dict[object, Choice] = {}
    for choice in listed:
        unique.setdefault(choice.value, choice)
    if not (typed := name_key(search)):
        return list(unique.values())
    words = typed.split()
    ranked = ((_rank(choice, typed, words), choice) for choice in unique.values())
    return [choice for _, choice in sorted((pair for pair in ranked if pair[0]), key=itemgetter(0))]


def _filler(draft: Draft, fields: dict[str, Any], name: str) -> list[Any]:
    other = draft.about(name, fields)
    field = declared(draft.kind, [name])
    return [choice.value for choice in _listed(other, field)] or (["trial"] if field.open else [])


def _sifted(
    draft: Draft, field: Declared, listed: Sequence[Choice], limit: int
) -> tuple[list[Choice], list[Choice], bool]:
    """The valid and the refused, and whether there may be more."""
    trial = Trial(draft, field, partial(_filler, draft))
    valid: list[Choice] = []
    refused: list[Choice] = []
    for choice in listed:
        absent = field.among in _PEOPLE and ("dead" in choice.marks or "away" in choice.marks)
        if draft.any_time:
            choice = replace(choice, refused="", mend=None)
        elif choice.refused or not (field.tried or absent):
            pass
        elif trial.can_try(choice):
            if trial.count >= MOST_TRIALS:
                return valid, refused, True
            choice = trial(choice)
        elif (
            absent
            and field.among not in _OF_THE_DEAD
            and draft.kind.who != "gm"
            and draft.field != draft.actor_field
            and "force" not in draft.given
        ):
            choice = replace(choice, refused=f"{choice.label} is out of play.")
        if not choice.refused and len(valid) == limit:
            return valid, refused, True
        (refused if choice.refused else valid).append(choice)
    return valid, refused, False


def _plain(draft: Draft, refusal: str) -> str:
    return plainly(refusal, draft.names.of)


def _reason(draft: Draft, field: Declared, refused: Sequence[Choice], search: str) -> str | None:
    if field.among and _is_own(draft, field.among) and draft.character is None:
        return "Choose the character first."
    if not refused:
        return "Nothing matches." if search.strip() else None
    reason, times = Counter(choice.refused for choice in refused).most_common(1)[0]
    return _plain(draft, reason) if 2 * times > len(refused) else "The rules allow none of them now."


def _shown(draft: Draft, choice: Choice) -> Choice:
    if choice.cents is not None and not choice.cost:
        choice = replace(choice, cost=draft.true.currency.tell(choice.cents))
    return replace(choice, refused=_plain(draft, choice.refused)) if choice.refused else choice


def choices(
    ruleset: Ruleset[Any, Any],
    campaign: Campaign[Any],
    sender: Sender,
    question: Question,
    members: Sequence[str] = (),
    viewer: Viewer | None = None,
) -> Choices:
    """`members` are those who have a token. `viewer` may know less than the sender."""
    kind = _kind(ruleset, sender, question)
    steps = [] if question.field is None else question.field.strip("/ ").split("/")
    field = (
        declared(kind, steps)
        if steps
        else Declared(question.among, open=question.among in ("member", "faction"))
    )
    draft = Draft(ruleset, campaign, sender, kind, question.command, steps, members, viewer or sender.viewer)
    draft.any_time = question.any_time
    listed, unlisted = list(_listed(draft, field)), False
    if question.search.strip():
        listed += _for_a_search(draft, field)
    else:
        unlisted = any(islice(_for_a_search(draft, field), 1))
    valid, refused, more = _sifted(draft, field, _matching(listed, question.search), question.limit)
    found = [*valid, *refused] if question.refused else valid
    actor = draft.character
    return Choices(
        [_shown(draft, choice) for choice in found[: question.limit]],
        more=more or unlisted or len(found) > question.limit,
        open=field.open,
        reason=None if valid else _reason(draft, field, refused, question.search),
        purse=Purse(actor.money, {} if actor.stash else ruleset.points_of(actor)) if actor else None,
        blocked=[_shown(draft, choice) for choice in refused if choice.mend],
    )
