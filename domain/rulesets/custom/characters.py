"""Typing in a sheet, and changing what was typed."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, Self, TypeVar

from msgspec import Meta, Struct

from domain.campaign.characters.creation import NewCharacter
from domain.campaign.money.purse import MoneyChanged
from domain.core.audience import Audience, Sender
from domain.core.command import Command
from domain.core.event import spoken
from domain.core.fields import Amount, CharacterId, Count, Id, Prose, Spellings, among
from domain.core.present import Look, Present
from domain.core.spellings import keeps_spellings
from domain.core.state import Campaign
from domain.core.table import Table
from domain.kit.rules import rules_of
from domain.kit.things.equip import Equip
from domain.kit.things.stock import receive
from domain.refusal import Forbidden, Moot, Refusal, unknown
from domain.rulesets.custom.changes import move_pool, name_of, seen_by
from domain.rulesets.custom.events import EntryCleared, NumbersEntered, PoolStarted, WordWritten, in_words
from domain.rulesets.custom.index import index_of
from domain.rulesets.custom.naming import guard_new_name, refuse_reserved
from domain.rulesets.custom.schema import HEALTH, MAX
from domain.rulesets.custom.state import Game, Hero
from domain.rulesets.custom.values import Values

MOST_ON_A_SHEET = 500
"""Entered numbers and words, each."""

T = TypeVar("T")
ByName = Annotated[dict[Id, T], Meta(max_length=MOST_ON_A_SHEET)]


class PoolValues(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    now: Amount | None = None
    max: Amount | None = None


def _kind_on_sheet(values: Values, id: str) -> str | None:
    own = "pool" if values.is_pool(id) else "number" if id in values.hero.entered else None
    return values.index.kind_of(id) or own or ("word" if id in values.hero.words else None)


def check_name(table: Table[Game], hero: Hero, kind: str, id: str) -> None:
    """A name that the game lacks adds something to this sheet alone."""
    values = Values(table.campaign, hero)
    if (found := _kind_on_sheet(values, id)) is None:
        refuse_reserved(id)
        if meant := values.index.by_label.get(id):
            raise Refusal(f"The game calls “{spoken(id)}” '{meant}'. Use that id.")
        known = (other for other in values.index.by_label if seen_by(table.campaign, other) is None)
        guard_new_name(table, kind, id, known)
    elif found != kind:
        raise Refusal(f"'{id}' is a {found}, so it belongs under `{found}s`.")


def enter(table: Table[Game], hero: Hero, numbers: Mapping[str, int]) -> None:
    by_audience: dict[Audience, dict[str, int]] = {}
    for name, value in sorted(numbers.items()):
        by_audience.setdefault(seen_by(table.campaign, name), {})[name] = value
    for audience, part in by_audience.items():
        labels = {name: label for name in part if (label := name_of(table.campaign, name))}
        table.conceal_command(table.emit(NumbersEntered(hero.id, part, labels), audience).seen_by)
    if len(hero.entered) > MOST_ON_A_SHEET:
        raise Refusal(f"A sheet holds at most {MOST_ON_A_SHEET} entered numbers.")
    values = Values(table.campaign, hero)
    for name, value in numbers.items():
        _require_within(hero, name, value, *values.limits(name))


def _require_within(hero: Hero, name: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        limit = f"at least {low:,}" if value < low else f"at most {high:,}"
        raise Refusal(f"{hero.name}'s {in_words(name)} must be {limit}, not {value:,}.")


def _typed(
    table: Table[Game], hero: Hero, numbers: Mapping[str, int | None], pools: Mapping[str, PoolValues | None]
) -> dict[str, int]:
    """The numbers and the maximums, checked for their names."""
    typed: dict[str, int] = {}
    for id, value in numbers.items():
        if value is not None:
            check_name(table, hero, "number", id)
            typed[id] = value
    for id, pool in pools.items():
        if pool is not None:
            check_name(table, hero, "pool", id)
            if id in typed:
                raise Refusal(f"'{id}' is under both `numbers` and `pools`.")
            if pool.max is not None:
                typed[id + MAX] = pool.max
            elif not Values(table.campaign, hero).is_pool(id):
                if id != HEALTH or pool.now is None:
                    raise Refusal(f"The game has no pool '{id}'. To add it to this sheet, give its `max`.")
                typed[id + MAX] = pool.now
    return typed


def _fill_pools(table: Table[Game], hero: Hero, pools: Mapping[str, PoolValues | None]) -> None:
    for id, pool in pools.items():
        if pool and pool.now is not None:
            values = Values(table.campaign, hero)
            _require_within(hero, id, pool.now, values.read(f"{id}.min"), values.read(id + MAX))
            table.conceal_command(seen_by(table.campaign, id))
            move_pool(table, hero, id, pool.now - values.read(id))


def _write(table: Table[Game], hero: Hero, words: Mapping[str, str | None]) -> None:
    for id, text in words.items():
        if text is not None:
            check_name(table, hero, "word", id)
            table.conceal_command(
                table.emit(
                    WordWritten(hero.id, id, text, name_of(table.campaign, id)), seen_by(table.campaign, id)
                ).seen_by
            )
    if len(hero.words) > MOST_ON_A_SHEET:
        raise Refusal(f"A sheet holds at most {MOST_ON_A_SHEET} words.")


def _require_known(campaign: Campaign[Any], sender: Sender, kind: str, ids: Iterable[str]) -> None:
    """A player adds nothing, and so cannot find a secret entry by taking its name."""
    index = index_of(campaign)
    for id in () if sender.gm else ids:
        if not (index.kind_of(id) and sender.viewer.sees(seen_by(campaign, id))):
            known = (other for other in index.by_label if seen_by(campaign, other) is None)
            raise Forbidden(f"{unknown(kind, id, known)} Only the GM can add one.")


class CreateCharacter(NewCharacter, tag="create-character"):
    """Create a character, with the game's starts but for what is given. A new name adds it to this sheet."""

    numbers: Annotated[ByName[Amount], among("number", open=True)] = {}
    pools: Annotated[ByName[PoolValues], among("pool", open=True)] = {}
    words: Annotated[ByName[Prose], among("word", open=True)] = {}

    def completed(self, campaign: Campaign[Any], sender: Sender, stem: str) -> Self:
        for kind, ids in (("number", self.numbers), ("pool", self.pools), ("word", self.words)):
            _require_known(campaign, sender, kind, ids)
        return super().completed(campaign, sender, stem)

    def build(self, table: Table[Game], character: Hero) -> None:
        index, typed = index_of(table.campaign), _typed(table, character, self.numbers, self.pools)
        computed = [name for name in typed if index.is_computed(name)]
        enter(table, character, {name: typed[name] for name in typed if name not in computed})
        enter(table, character, dict(self._overruled(table, character, {n: typed[n] for n in computed})))
        _write(table, character, self.words)
        self.bring(table, character)
        for id in index.worked_out_starts:
            start = Values(table.campaign, character).fresh(id)
            table.emit(PoolStarted(character.id, id, start), seen_by(table.campaign, id))
        _fill_pools(table, character, self.pools)

    def _overruled(self, table: Table[Game], hero: Hero, typed: dict[str, int]) -> Iterator[tuple[str, int]]:
        """A value that its formula gives anyway stays automatic."""
        for name, value in typed.items():
            if hero.npc:
                yield name, value
            elif value != (automatic := Values(table.campaign, hero).automatic(name)):
                self.allow_overruling(table, f"{hero.name}'s {in_words(name)} comes to {automatic:,}")
                yield name, value

    def allow_overruling(self, table: Table[Game], fact: str) -> None:
        table.forbid(f"{fact} by its formula. Leave it out, or have the GM give `force`.")

    def bring(self, table: Table[Game], hero: Hero) -> None:
        """What they have from before."""


class MoveIn(CreateCharacter, tag="move-in"):
    """Enter a veteran as they stand. Give their numbers without what things and conditions add."""

    money_cents: Annotated[int, Meta(ge=0, le=10**12)] = 0
    inventory: Annotated[ByName[Count], among("goods", open=True)] = {}
    equipped: Annotated[tuple[Annotated[Id, among("item")], ...], Meta(max_length=100)] = ()
    conditions: Annotated[tuple[Annotated[Id, among("condition", open=True)], ...], Meta(max_length=100)] = ()

    who = "gm"
    overrides = True

    def allow_overruling(self, table: Table[Game], fact: str) -> None:
        pass

    def bring(self, table: Table[Game], hero: Hero) -> None:
        if self.money_cents:
            table.emit(MoneyChanged(hero.id, self.money_cents, "moved-in"))
        for item, count in (dict.fromkeys(self.equipped, 1) | self.inventory).items():
            receive(table, hero, item, count)
        for item in dict.fromkeys(self.equipped):
            Equip(hero.id, item).decide(table)
        for condition in self.conditions:
            rules_of(table).add_condition(table, hero, condition, None)


@keeps_spellings
class EditCharacter(Command, tag="edit-character"):
    """Change a sheet. A new name adds it. Null goes back to the game's value, or removes what was added."""

    character: CharacterId
    numbers: Annotated[
        ByName[Amount | None], among("number", open=True), Meta(description="Before what features add.")
    ] = {}
    pools: Annotated[ByName[PoolValues | None], among("pool", open=True)] = {}
    words: Annotated[ByName[Prose | None], among("word", open=True)] = {}
    spellings: Spellings = {}

    who = "owner"
    gm_fields = ("numbers", "pools")
    overrides = True
    subject = ("character",)

    @classmethod
    def present(cls, look: Look[Game]) -> Present:
        sheet, hero = look.sheet(), look.campaign.characters[look.character]
        values = Values(look.campaign, hero)
        typed = [id for id in sheet["numbers"] if id in hero.entered or not values.index.is_computed(id)]
        pools = {
            id: pool if id + MAX in hero.entered else {"now": pool["now"]}
            for id, pool in sheet["pools"].items()
        }
        shown = {"numbers": {id: values.base(id) for id in typed}, "pools": pools, "words": sheet["words"]}
        blanks = {field: dict.fromkeys(part) for field, part in shown.items()}
        return Present(shown, by_key=tuple(shown), blanks=blanks)

    def completed(self, campaign: Campaign[Any], sender: Sender, stem: str) -> Self:
        if hero := campaign.characters.items.get(self.character):
            new = (id for id in self.words if id not in hero.words or seen_by(campaign, id) is not None)
            _require_known(campaign, sender, "word", new)
        return self

    def decide(self, table: Table[Game]) -> None:
        hero = table.campaign.characters[self.character]
        if not (self.numbers or self.pools or self.words):
            raise Refusal("Give something to change: `numbers`, `pools` or `words`.")
        table.conceal_command(hero.numbers_seen_by)
        for kind, given in (("number", self.numbers), ("pool", self.pools), ("word", self.words)):
            for id in (id for id, value in given.items() if value is None):
                self._clear(table, hero, kind, id)
        enter(table, hero, _typed(table, hero, self.numbers, self.pools))
        _fill_pools(table, hero, self.pools)
        _write(table, hero, self.words)

    def _clear(self, table: Table[Game], hero: Hero, kind: str, id: str) -> None:
        values = Values(table.campaign, hero)
        if _kind_on_sheet(values, id) != kind:
            raise Moot(f"{hero.name} has no {kind} '{id}'.")
        # A pool of the game keeps what is in it, and only its maximum is automatic again.
        cleared = EntryCleared(hero.id, id + MAX if id in values.index.pools else id)
        table.conceal_command(table.emit(cleared, seen_by(table.campaign, id)).seen_by)
