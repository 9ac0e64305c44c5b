"""The entries of the four trees, and learning them."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from domain.core import Id, OwnCommand, SheetEvent, Weight, among, plural
from domain.core.fields import Spellings
from domain.core.spellings import keeps_spellings
from domain.effects.feature import Active, Effect, Modify
from domain.refusal import Lacking, Moot, Refusal, Remedy, unknown
from ..engine import BOOKS, Actives, Book, Feature, Profile, Situation, fire_own, max_bar
from ..health import alter, gain
from ..state import Game, GameTable, Known, Person
from .experience import buyer
from .points import grant_skill_points

Tree = Literal["unarmed", "armed", "gun", "magic"]

MANA_A_POINT = 5


class Ability(Feature, frozen=True, kw_only=True):
    """An entry of a tree. `learn` finds it in any catalogue of a subclass."""

    tree: Tree | None = None
    """Without one it cannot be bought, as a creature's spell cannot."""
    level: Annotated[int, Meta(ge=0, le=100)] = 0
    """Also its price in skill points."""
    requires: tuple[Id, ...] = ()
    requires_any: tuple[Id, ...] = ()
    choices: Annotated[int, Meta(ge=0, le=100)] = 0
    """If not 0, the buyer names a `choice`, and may buy it for this many different ones."""

    def passive(self) -> Iterable[Effect]:
        """What knowing it gives. A subclass whose effects belong to its use gives less."""
        return self.all_effects

    @cached_property
    def when_known(self) -> Feature:
        mana = [Modify("max-mana", MANA_A_POINT * self.level)] if self.tree == "magic" else []
        return Feature(effects=(*mana, *self.passive()))

    def answers(self, campaign: Game, person: Person | None) -> list[str]:
        """What its `choice` may be, where that is not free."""
        return []

    def check_choice(self, table: GameTable, person: Person, choice: str) -> None:
        """Refuse a choice that this character cannot make."""


ABILITIES = Book("ability", Ability)


class Learnt(SheetEvent, tag="learnt"):
    """A character came to own an ability or a spell."""

    kind: str
    ability: str
    choice: str | None = None

    weight = Weight.NOTABLE
    says = "{character} learns {ability:spoken}{choice: ({choice:spoken})|}"

    def apply(self, campaign: Game) -> None:
        known = campaign.characters[self.character].changed().growth.known
        known.append(Known(self.kind, self.ability, self.choice))


def _active(campaign: Game, known: Known) -> Active:
    entry = BOOKS[known.kind].get(campaign, known.id)
    return Active("known", known.id, entry.when_known, choice=known.choice, listed=False)


def abilities(campaign: Game, person: Person, so_far: Profile) -> Actives:
    for known in person.growth.known:
        yield _active(campaign, known)


def find_ability(campaign: Game, id: str) -> tuple[str, Ability]:
    """The kind of catalogue that holds an ability, and its entry."""
    books = [BOOKS[kind] for kind in sorted(BOOKS) if issubclass(BOOKS[kind].schema, Ability)]
    for book in books:
        if entry := book.find(campaign, id):
            return book.kind, entry
    raise Refusal(unknown("ability or spell", id, (id for book in books for id in book.public_ids(campaign))))


def _checked(table: GameTable, person: Person, id: str, choice: str | None) -> tuple[Known, Ability]:
    kind, entry = find_ability(table.campaign, id)
    if bool(entry.choices) != bool(choice):
        advice = "needs a `choice`" if entry.choices else "takes no `choice`"
        raise Refusal(f"'{id}' {advice}.", "skill.requires")
    if choice:
        entry.check_choice(table, person, choice)
    return Known(kind, id, choice), entry


def _own(table: GameTable, person: Person, known: Known, rule: str | None) -> None:
    before = max_bar(table.campaign, person, "mana")
    alter(table, person, Learnt(person.id, known.kind, known.id, known.choice, rule=rule))
    gain(table, person, "mana", max_bar(table.campaign, person, "mana") - before, "mana.maximum", beyond=True)
    fire_own(table, "gained", Situation(table.campaign, person), _active(table.campaign, known))


def grant_ability(table: GameTable, person: Person, id: str, choice: str | None = None) -> None:
    """An ability or spell for free, whatever it requires. Mana rises with its maximum."""
    known, _ = _checked(table, person, id, choice)
    if known not in person.growth.known:
        _own(table, person, known, None)


@keeps_spellings
class Learn(OwnCommand, tag="learn"):
    """Buy an ability or a spell. Skill points kept for its tree are spent first."""

    ability: Annotated[Id, among("learnable", tried=True, rest=["choice"])]
    choice: Annotated[Id, among("ability-choice", open=True)] | None = None
    spellings: Spellings = {}

    def decide(self, table: GameTable) -> None:
        person = buyer(table, self.character)
        known, entry = _checked(table, person, self.ability, self.choice)
        owned = person.growth.known
        if known in owned:
            raise Moot(f"{person.name} owns '{known.id}' already.", "skill.requires")
        if entry.choices and sum(each.id == known.id for each in owned) >= entry.choices:
            table.forbid(f"'{known.id}' can be bought {plural(entry.choices, 'time')}.", "skill.requires")
        if entry.tree is None:
            table.forbid(f"'{known.id}' is in no tree, so it cannot be bought.", "skill.cost")
        for one_of in (*((id,) for id in entry.requires), entry.requires_any):
            if one_of and not any(map(person.growth.knows, one_of)):
                needed = " or ".join(f"'{id}'" for id in one_of)
                table.forbid(f"{person.name} needs {needed} before '{known.id}'.", "skill.requires")
        _pay(table, person, entry)
        _own(table, person, known, "skill.cost")


def _pay(table: GameTable, person: Person, entry: Ability) -> None:
    purses = {tree: person.growth.skill_points.get(tree, 0) for tree in (entry.tree or "any", "any")}
    if (owed := entry.level) > (held := sum(purses.values())):
        detail = f"That costs {plural(owed, 'skill point')}, and {person.name} has {held} for it."
        table.refuse(Lacking(detail, "skill.cost", Remedy(person.id, "requirement", "the points to spend")))
    for tree, points in purses.items():
        if paid := min(owed, points):
            grant_skill_points(table, person, tree, -paid)
            owed -= paid
