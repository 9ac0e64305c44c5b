"""Sifting choices by the rules themselves, so that no rule is stated twice."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import islice, product
from typing import Any

from msgspec.structs import replace

from domain.core.choices import Choice
from domain.core.decide import authorise
from domain.core.fields import character_fields
from domain.core.knowledge import known_for
from domain.core.trial import try_out
from domain.refusal import Refusal
from projections.choices.asking import Draft, fields_of, ids_in
from projections.choices.declared import Declared

_MOST_WAYS = 40
"""Of filling in the rest of a command, for one choice."""

Filler = Callable[[dict[str, Any], str], Iterable[Any]]
"""The values that one more field could take, given these."""


class Trial:
    """A trial could read a sheet that the sender may not, so a command that names one is never tried."""

    def __init__(self, draft: Draft, field: Declared, filler: Filler) -> None:
        self.draft, self.filler, self._is_list = draft, filler, field.is_list
        self._is_key, self.count = field.is_key, 0
        self._required = {field.name for field in fields_of(draft.kind).values() if field.required}
        self._people = character_fields(draft.kind)
        self._fields = draft.fields
        self._is_blind = not all(self._all_open(draft.fields.get(name)) for name in self._people)
        self._rest = [name for name in field.rest if name not in self._fields]

    def _all_open(self, ids: Any) -> bool:
        characters = self.draft.campaign.characters.items
        return all(self.draft.viewer.sees(characters[id].numbers_seen_by) for id in ids_in(ids))

    def can_try(self, choice: Choice) -> bool:
        draft = self.draft
        if draft.any_time or self._is_blind or self._is_key or len(draft.steps) != 1:
            return False
        if draft.field in self._people and not self._all_open(choice.value):
            return False
        return self._required <= {*self._fields, *self._rest, draft.field}

    @cached_property
    def _secret_ids(self) -> set[str]:
        secrets = self.draft.true.edition.secrets.items()
        return {key.partition("/")[2] for key, entry in secrets if not self.draft.viewer.sees(entry.seen_by)}

    def _ways(self, fields: dict[str, Any]) -> Iterator[dict[str, Any]]:
        if self._required <= fields.keys():
            yield fields
        values = ([None, *self.filler(fields, name)] for name in self._rest)
        for way in islice(product(*values), 1, _MOST_WAYS):
            filled = fields | {name: v for name, v in zip(self._rest, way, strict=True) if v is not None}
            if self._required <= filled.keys():
                yield filled

    def __call__(self, choice: Choice) -> Choice:
        """With the reason, if it is refused, and otherwise with the money that it would move."""
        assert self.draft.field
        refusal = None
        for fields in self._ways(
            self._fields | {self.draft.field: (choice.value,) if self._is_list else choice.value}
        ):
            self.count += 1
            try:
                cents = self._play(fields)
            except Refusal as refused:
                refusal = refused
            else:
                priced = cents and choice.value not in self._secret_ids
                return replace(choice, cents=abs(cents)) if priced else choice
        return replace(choice, refused=refusal.detail) if refusal else choice

    def _play(self, fields: dict[str, Any]) -> int:
        draft, known = self.draft, self.draft.campaign
        try:
            command = draft.kind(**fields)
        except ValueError as error:
            raise Refusal(f"{error}.") from None
        if any(isinstance(value, str) and value in self._secret_ids for value in fields.values()):
            known = known_for(draft.true, draft.viewer, command)
        authorise(known, command, draft.sender)
        command = command.completed(known, draft.sender, "trial")
        after = try_out(draft.ruleset, known, command, draft.sender.member)
        actor = draft.character
        return int(after.characters.items[actor.id].money - actor.money) if actor else 0
