"""HP and the nonlethal tally, health levels, bleeding and death."""

from collections.abc import Iterator
from contextlib import contextmanager

from domain.core import Campaign, Names, Peril, SheetEvent, Weight, death
from domain.fights import blows
from domain.kit import NumberChanged
from domain.kit.conditions import events as conditions
from .state import Adventurer, Game, GameTable, Level

NONLETHAL = "nonlethal"
STABILISING_CHANCE = 10


class Damaged(blows.Damaged):
    """A character lost HP, or their tally grew if `part` is `nonlethal`."""

    says = "{character} takes {amount} {part:nonlethal |}damage"

    def apply(self, campaign: Game) -> None:
        character = campaign.characters[self.character]
        if self.part == NONLETHAL:
            character.nonlethal += self.amount
        else:
            character.hp -= self.amount


class Healed(blows.Healed):
    """A character regained HP, or their tally fell if `part` is `nonlethal`."""

    # What is regained stops at a cap, which gives the maximum away.
    shows_numbers = True
    says = "{character} {part:sheds {amount} nonlethal damage|regains {amount} HP}"

    def apply(self, campaign: Game) -> None:
        character = campaign.characters[self.character]
        if self.part == NONLETHAL:
            character.nonlethal -= self.amount
        else:
            character.hp += self.amount


class ConditionGained(conditions.ConditionGained):
    """A character began `bleeding`, fell `unconscious`, or came under one of the GM's conditions."""

    def apply_own(self, character: Adventurer) -> None:
        if self.condition == "bleeding":
            character.bleeding = True

    def peril(self, campaign: Game) -> Peril | None:
        cause = " from bleeding" if campaign.characters[self.character].bleeding else ""
        return Peril(self.character, f"fall unconscious{cause}") if self.condition == "unconscious" else None


class ConditionEnded(conditions.ConditionEnded):
    """A condition ended."""

    def apply_own(self, character: Adventurer) -> None:
        if self.condition == "bleeding":
            character.bleeding = False


class HealthLevelChanged(SheetEvent, tag="health-level-changed"):
    """A character's HP crossed into another health level."""

    level: Level

    weight = Weight.NOTABLE

    def text(self, name: Names) -> str:
        # "Is damaged" would read as a new wound, and healing leads there too.
        return f"{name(self.character)} {'counts as' if self.level == 'damaged' else 'is'} {self.level}"


class Died(death.Died):
    """A character died, which is final."""

    def apply(self, campaign: Campaign[Adventurer]) -> None:
        super().apply(campaign)
        campaign.characters[self.character].bleeding = False


@contextmanager
def watching(table: GameTable, character: Adventurer, cause: str = "wounds") -> Iterator[None]:
    """Announce what the changes made within come to: death by `cause`, a new level, fainting or waking."""
    game = table.campaign
    before, unconscious = character.health(game), character.unconscious(game)
    most = character.number(game, "hp.max")
    yield
    if (now_most := character.number(game, "hp.max")) < min(most, character.hp):
        table.emit(NumberChanged(character.id, "hp.now", now_most - character.hp))
    if not character.alive:
        return
    if character.health(game) == "dead" and table.spares(character):
        table.emit(Healed(character.id, -character.number(game, "con") - character.hp))
        stop_bleeding(table, character)
    if (level := character.health(game)) == "dead":
        table.emit(Died(character.id, cause, rule="dead"))
        return
    if level != before:
        table.emit(HealthLevelChanged(character.id, level, rule=level))
    if character.unconscious(game) != unconscious:
        change = ConditionEnded if unconscious else ConditionGained
        rule = "dying" if "dying" in (before, level) else "base.nonlethal-tally"
        table.emit(change(character.id, "unconscious", rule=rule))


def start_bleeding(table: GameTable, character: Adventurer) -> None:
    if character.health(table.campaign) in ("disabled", "dying") and not character.bleeding:
        table.emit(ConditionGained(character.id, "bleeding", rule="health.bleed-rate"))


def stop_bleeding(table: GameTable, character: Adventurer, rule: str = "health.bleed-rate") -> None:
    if character.bleeding:
        table.emit(ConditionEnded(character.id, "bleeding", rule=rule))


def restore(table: GameTable, character: Adventurer, hp: int, cap: int, tally: int, rule: str | None) -> None:
    """Give back up to `hp`, but not past `cap`, and take up to `tally` off the nonlethal damage."""
    with watching(table, character):
        if (gained := min(hp, cap - character.hp)) > 0:
            table.emit(Healed(character.id, gained, rule=rule))
            stop_bleeding(table, character)
        if (shed := min(tally, character.nonlethal)) > 0:
            table.emit(Healed(character.id, shed, NONLETHAL, rule="base.nonlethal-tally"))


def bleed(table: GameTable, character: Adventurer) -> None:
    """One round of bleeding."""
    if table.roll("bleed", character.id, "1d100", rule="health.bleed-rate").total <= STABILISING_CHANCE:
        stop_bleeding(table, character)
        return
    with watching(table, character, "bleeding"):
        table.emit(Damaged(character.id, 1, rule="health.bleed-rate"))
