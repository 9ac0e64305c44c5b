"""The lists of the commands that move money and notable things."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from domain.campaign.money.debts import audience_of, debts_in
from domain.campaign.money.things import holding, things_held
from domain.core.choices import Choice
from domain.core.fields import character_fields
from domain.core.state import Character
from projections.choices.asking import Draft
from projections.choices.campaign import in_play, off_stage, secret_mark, topics

_KEEPERS = ("person", "place", "faction")


def _with_purse(draft: Draft, choices: Iterable[Choice]) -> Iterator[Choice]:
    """Nobody pays themselves, so whoever the command names already is left out."""
    named = [draft.fields.get(field) for field in character_fields(draft.kind)]
    for choice in choices:
        if choice.value not in named:
            character = draft.true.characters.items[str(choice.value)]
            is_open = draft.viewer.sees(character.numbers_seen_by)
            yield replace(choice, now=draft.true.currency.tell(character.money)) if is_open else choice


def _sources(draft: Draft) -> Iterator[Choice]:
    """Loot is mostly in a stash, or on the dead."""

    def has_money(character: Character) -> bool:
        return not character.alive and draft.viewer.sees(character.numbers_seen_by) and character.money > 0

    here = sorted(in_play(draft), key=lambda choice: "stash" not in choice.marks)
    return _with_purse(draft, (*here, *off_stage(draft, has_money)))


def _estates(draft: Draft) -> Iterator[Choice]:
    """A slain creature that left nothing is found only by a search."""

    def leaves_something(character: Character) -> bool:
        if character.alive or not character.npc:
            return not character.alive
        pack = getattr(character, "inventory", None)
        return draft.viewer.sees_all and bool(
            character.money or (pack and pack.counts) or things_held(draft.true, character.id)
        )

    return _with_purse(draft, off_stage(draft, leaves_something))


def _debts(draft: Draft) -> Iterator[Choice]:
    for id, borrower, debt in debts_in(draft.true, draft.viewer):
        lender = draft.names(debt.lender) if debt.lender else "someone outside"
        is_anothers = draft.field and not draft.sender.gm and borrower.player != draft.sender.member
        yield Choice(
            id,
            f"{draft.names(borrower.id)} owes {lender}",
            cents=debt.owed,
            marks=secret_mark(audience_of(draft.true, borrower, debt)),
            refused="You owe nothing of that." if is_anothers else "",
        )


def _things(draft: Draft) -> Iterator[Choice]:
    """A player hands on only what is with a character of theirs, or in a stash."""
    for choice in topics(draft, "thing"):
        id = holding(draft.true, str(choice.value), draft.viewer).words or ""
        holder = draft.campaign.characters.items[id] if draft.knows_of(id) else None
        may = draft.sender.gm or (holder and (holder.stash or holder.player == draft.sender.member))
        yield replace(
            choice,
            line=f"With {draft.names(id)}." if holder else "",
            refused="" if may or not draft.field else "Only whoever has a thing can hand it on.",
        )


def _keepers(draft: Draft) -> Iterator[Choice]:
    """Whoever or whatever could have a thing next."""
    holder = holding(draft.true, draft.given.get("thing", ""), draft.viewer).words
    people = (replace(choice, group="Character") for choice in in_play(draft))
    others = (c for c in topics(draft) if c.group.lower() in _KEEPERS and not draft.knows_of(str(c.value)))
    return (choice for choice in (*people, *others) if choice.value != holder)


LISTS: dict[str, Callable[[Draft], Iterable[Choice]]] = {
    "payer": lambda draft: _with_purse(draft, in_play(draft)),
    "source": _sources,
    "estate": _estates,
    "debt": _debts,
    "thing": _things,
    "keeper": _keepers,
}
