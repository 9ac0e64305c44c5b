"""`stealth.check`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from domain.campaign import require_present
from domain.core import CharacterEvent, CharacterId, Levels, Modifiers, OwnCommand, Refusal, Weight
from ..combat import SIGHT_LIMITS, light_on
from ..engine import check_bonus, checking, fire, flagged, has, roll_d20, value
from ..engine.inputs import Obscured, named, require_other
from ..state import GameTable, Light, Metres, Person

Sense = Literal["sight", "hearing", "smell", "touch", "taste"]

_SIGHT_FIRST: tuple[Sense, ...] = ("sight", "hearing", "smell", "touch", "taste")
_BACK_TURNED = 2
_RULE = "stealth.check"


class Observer(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Without `senses`, one roll is made against the best that they can use."""

    character: CharacterId
    back_turned: bool = False
    distance: Metres | None = None
    senses: Annotated[tuple[Sense, ...], Meta(max_length=5)] = ()


class Sneaked(CharacterEvent, tag="sneaked"):
    """A character got past an observer, or was noticed."""

    observer: CharacterId
    unnoticed: bool

    weight = Weight.OUTCOME
    says = "{unnoticed:{character} slips past {observer}|{observer} notices {character}}"


class Sneak(OwnCommand, tag="sneak"):
    """Try to pass unnoticed: a DEX check against each observer's best sense."""

    observers: Annotated[tuple[Observer, ...], Meta(min_length=1, max_length=200)]
    light: Light = "clear"
    obscured: Obscured = False
    modifiers: Modifiers = ()
    advantage: Levels = 0

    purposes = {"check": 20}

    def play(self, table: GameTable, person: Person) -> None:
        require_present(table, person)
        watchers = [named(table, observer.character) for observer in self.observers]
        for watcher in watchers:
            require_other(person, watcher)
        if len({watcher.id for watcher in watchers}) < len(watchers):
            raise Refusal("Name each observer only once.", _RULE).at("observers")
        fire(table, "may-act", checking(table, person, "dex", "stealth"))
        for watcher, observer in zip(watchers, self.observers, strict=True):
            light = light_on(
                table.campaign, watcher, person, self.light, self.obscured, observer.distance or 0
            )
            senses = _senses(table, watcher, observer, light)
            evaded = [self._evades(table, observer, sense, light) for sense in senses]
            table.emit(Sneaked(person.id, watcher.id, all(evaded), rule=_RULE))

    def _evades(self, table: GameTable, observer: Observer, sense: Sense, light: Light) -> bool:
        person, watcher = table.campaign.characters.each((self.character, observer.character))
        dc = value(table.campaign, watcher, sense) - _BACK_TURNED * observer.back_turned
        situation = checking(table, person, "dex", "stealth")
        bonus = check_bonus(situation, "dex", self.modifiers, self.advantage)
        bonus.add("dim-light", int(sense == "sight" and light == "dim"))
        bonus.advantage += sense == "sight" and light == "dark"
        # The DC is the observer's score, which may be a hidden number.
        shown = dc if watcher.numbers_seen_by is None else None
        return roll_d20(table, situation, "check", bonus, _RULE, shown).total >= dc


def _senses(table: GameTable, watcher: Person, observer: Observer, light: Light) -> list[Sense]:
    campaign = table.campaign
    if not watcher.alive or has(campaign, watcher, "incapable"):
        return []
    too_far = light != "clear" and (observer.distance or 0) > SIGHT_LIMITS[light]
    usable = [
        sense
        for sense in dict.fromkeys(observer.senses or _SIGHT_FIRST)
        if not flagged(checking(table, watcher, sense), "fails-check") and not (too_far and sense == "sight")
    ]
    if observer.senses or not usable:
        return usable
    return [max(usable, key=lambda sense: value(campaign, watcher, sense))]
