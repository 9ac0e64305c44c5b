"""Races, backgrounds and traits."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from domain.core import Fault, Id, among, unknown
from ..engine import BOOKS, Active, Actives, Book, Feature, Profile, Small, Tag
from ..equipment import ITEMS, Item
from ..state import PARTS, Game, Person, Pick

Choice = (
    Annotated[Id, among("pick-answer", open=True)]
    | Annotated[tuple[Annotated[Id, among("pick-answer", open=True)], ...], Meta(max_length=10)]
)


class Option(Feature, frozen=True):
    points: Small
    """The change to the trait-point balance, for each choice made."""
    choose: tuple[Id, ...] = ()
    """What the player picks from. A body part becomes the part that the feature is on."""
    choose_up_to: Annotated[int, Meta(ge=1, le=10)] = 1
    choose_weapon: Literal["any", Tag] | None = None
    """The player picks a weapon, or a melee weapon of one class."""
    choose_freely: bool = False
    """The player names something of their own."""
    conflicts: tuple[Id, ...] = ()
    disables: bool = False
    """Takes away the use of its parts, which no other trait may then do."""
    parts: tuple[Id, ...] = ()
    """The parts that it is on, where there is no choice."""
    needs_limbs: bool = False

    @property
    def asks(self) -> bool:
        return bool(self.choose or self.choose_weapon or self.choose_freely)

    def answers(self, campaign: Game) -> Sequence[str]:
        if self.choose_weapon is None:
            return self.choose
        return [id for id in ITEMS.public_ids(campaign) if self.takes(ITEMS.get(campaign, id))]

    def takes(self, item: Item) -> bool:
        """Whether it may be the weapon that is picked."""
        if self.choose_weapon == "any":
            return item.is_weapon
        return item.weapon is not None and self.choose_weapon in item.weapon.tags

    def parts_of(self, pick: Pick) -> tuple[str, ...]:
        return (pick.choice,) if pick.choice in self.choose and pick.choice in PARTS else self.parts


class Race(Option, frozen=True):
    mortal: bool = True
    inanimate: bool = False
    """An entry of `object.size`. The choice `limbless` gives it a torso and nothing else."""


RACES = Book("race", Race)
BACKGROUNDS = Book("background", Option)
TRAITS = Book("trait", Option)


def option_of(campaign: Game, pick: Pick) -> Option:
    option: Option = BOOKS[pick.kind].get(campaign, pick.id)
    return option


def actives_of(campaign: Game, pick: Pick) -> list[Active]:
    option = option_of(campaign, pick)
    return [
        Active(pick.kind, pick.id, option, part, pick.choice, veiled=pick.veiled)
        for part in option.parts_of(pick) or (None,)
    ]


def picked(campaign: Game, person: Person, so_far: Profile) -> Actives:
    for pick in person.build.picks:
        yield from actives_of(campaign, pick)


def limbless(picks: Sequence[Pick]) -> bool:
    return any(pick.kind == "race" and pick.choice == "limbless" for pick in picks)


def read_pick(
    campaign: Game, kind: str, id: str, choice: Choice | None, field: str, faults: list[Fault]
) -> list[Pick]:
    """The picks that an entry and its `choice` stand for. What is wrong with them goes into `faults`."""
    option: Option | None = BOOKS[kind].find(campaign, id)
    if option is None:
        faults.append(Fault(unknown(kind, id, BOOKS[kind].public_ids(campaign))))
        return []
    chosen = (choice,) if isinstance(choice, str) else tuple(dict.fromkeys(choice or ()))
    if not option.asks:
        if chosen:
            faults.append(Fault(f"'{id}' has nothing to choose. Leave `{field}` out.", "create.order"))
        return [Pick(kind, id)]
    answers = option.answers(campaign)
    if 1 <= len(chosen) <= option.choose_up_to and (option.choose_freely or set(chosen) <= set(answers)):
        return [Pick(kind, id, each) for each in chosen]
    count = "one" if option.choose_up_to == 1 else f"1 to {option.choose_up_to}"
    wanted = "a name of your own" if option.choose_freely else f"{count} of: {', '.join(answers)}"
    faults.append(Fault(f"Give `{field}`, {wanted}.", "create.order"))
    return [Pick(kind, id)]


def conflicts(campaign: Game, picks: Sequence[Pick]) -> list[Fault]:
    """`trait.conflicts`."""
    found: list[str] = []
    traits = {pick.id for pick in picks if pick.kind == "trait"}
    disabled: dict[str, str] = {}
    for pick in picks:
        option = option_of(campaign, pick)
        found += [f"'{pick.id}' cannot go with '{other}'." for other in option.conflicts if other in traits]
        if option.needs_limbs and limbless(picks):
            found.append(f"A limbless object cannot take '{pick.id}'.")
        for part in option.parts_of(pick) if option.disables else ():
            if (other := disabled.setdefault(part, pick.id)) != pick.id:
                found.append(f"'{other}' and '{pick.id}' cannot both disable the {part.replace('-', ' ')}.")
    return [Fault(detail, "trait.conflicts", "/traits") for detail in dict.fromkeys(found)]
