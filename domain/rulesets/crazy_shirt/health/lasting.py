"""Starting, ageing and ending the features that come and go."""

from domain.core import Names, Peril, SheetEvent, Weight
from domain.effects import durations
from domain.effects.durations import Lasting
from domain.fights import blows
from domain.kit.secrecy import as_secretly_as_it_came
from ..engine import BOOKS, Active, Actives, Profile, Situation, fire_own
from ..state import Game, GameTable, Person
from .maximums import changing_features
from .perils import peril_of
from .phrases import CONDITION_PHRASES, effect_phrases


def _end(person: Person, kind: str, id: str) -> None:
    person.changed().effects = durations.ending(person.effects, kind, id)


class ConditionGained(blows.ConditionGained):
    """A character came under a condition, for `seconds` (six to a turn) or until something ends it."""

    seconds: int | None = None
    part: str | None = None

    def apply(self, campaign: Game) -> None:
        new = Lasting("condition", self.condition, self.seconds, self.part)
        durations.start(campaign.characters[self.character].changed().effects, new)

    def text(self, name: Names) -> str:
        phrases = CONDITION_PHRASES.get(self.condition)
        return f"{name(self.character)} {phrases[0]}" if phrases else super().text(name)

    def peril(self, campaign: Game) -> Peril | None:
        down = self.condition in ("unconscious", "catatonic")
        return peril_of(campaign, self.character, f"fall {self.condition}") if down else None


class ConditionEnded(blows.ConditionEnded):
    """A condition ended."""

    def apply(self, campaign: Game) -> None:
        _end(campaign.characters[self.character], "condition", self.condition)

    def text(self, name: Names) -> str:
        phrases = CONDITION_PHRASES.get(self.condition)
        return f"{name(self.character)} {phrases[1]}" if phrases else super().text(name)


class EffectGained(SheetEvent, tag="effect-gained"):
    """A drug, a stage of hunger or the like took hold, started again, or if it `adds_up` got worse."""

    kind: str
    effect: str
    seconds: int | None = None
    adds_up: bool = False
    part: str | None = None

    weight = Weight.NOTABLE

    def apply(self, campaign: Game) -> None:
        new = Lasting(self.kind, self.effect, self.seconds, self.part)
        durations.start(campaign.characters[self.character].changed().effects, new, self.adds_up)

    def text(self, name: Names) -> str:
        return f"{name(self.character)} {effect_phrases(self.kind, self.effect)[0]}"


class EffectEnded(SheetEvent, tag="effect-ended"):
    """A drug, a stage of hunger or the like ended."""

    kind: str
    effect: str

    def apply(self, campaign: Game) -> None:
        _end(campaign.characters[self.character], self.kind, self.effect)

    def text(self, name: Names) -> str:
        return f"{name(self.character)} {effect_phrases(self.kind, self.effect)[1]}"


class EffectsAged(SheetEvent, tag="effects-aged"):
    """A character's timed effects ran down. At the end of a turn, those applied in it are spared."""

    seconds: int
    end_of_turn: bool = False

    weight = Weight.ROUTINE
    says = "The effects on {character} run down by {seconds:count second}"

    def apply(self, campaign: Game) -> None:
        durations.run_down(campaign.characters[self.character].effects, self.seconds, self.end_of_turn)


def _active(campaign: Game, effect: Lasting) -> Active:
    feature = BOOKS[effect.kind].get(campaign, effect.id)
    return Active(effect.kind, effect.id, feature, effect.part, times=effect.times)


def lasting(campaign: Game, person: Person, so_far: Profile) -> Actives:
    for effect in person.effects:
        yield _active(campaign, effect)


def afflict(
    table: GameTable,
    person: Person,
    kind: str,
    id: str,
    rule: str | None,
    seconds: int | None = None,
    *,
    part: str | None = None,
    adds_up: bool = False,
) -> None:
    """Give a feature and run its `gained` hooks. Of two durations the longer stands (`condition.stack`)."""
    old = person.effect(kind, id)
    if old and not adds_up and durations.outlasts(old, seconds):
        return
    with changing_features(table, person):
        if kind == "condition":
            table.emit(ConditionGained(person.id, id, seconds, part, rule=rule))
        else:
            table.emit(EffectGained(person.id, kind, id, seconds, adds_up, part, rule=rule))
    if old is None:
        active = _active(table.campaign, Lasting(kind, id, part=part))
        fire_own(table, "gained", Situation(table.campaign, person), active)


def relieve(table: GameTable, person: Person, kind: str, id: str, rule: str | None) -> None:
    """End a feature, if it is there, and run its `ended` hooks."""
    if (effect := person.effect(kind, id)) is None:
        return
    with changing_features(table, person):
        if kind == "condition":
            table.emit(ConditionEnded(person.id, id, rule=rule))
        else:
            table.emit(EffectEnded(person.id, kind, id, rule=rule))
    fire_own(table, "ended", Situation(table.campaign, person), _active(table.campaign, effect))


def relieve_all(table: GameTable, person: Person, kind: str, rule: str | None) -> None:
    for effect in [effect for effect in person.effects if effect.kind == kind]:
        relieve(table, person, kind, effect.id, rule)


def age(table: GameTable, person: Person, seconds: int, end_of_turn: bool = False) -> None:
    over, others = durations.expiring(person.effects, seconds, end_of_turn)
    if others:
        table.emit(EffectsAged(person.id, seconds, end_of_turn))
    for effect in over:
        with as_secretly_as_it_came(table, person, ("effects",), effect.id):
            relieve(table, person, effect.kind, effect.id, "turn.order")
