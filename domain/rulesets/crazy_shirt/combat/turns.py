"""`turn.order`: what starts and ends a turn, inside a fight or outside one."""

from domain.core import CharacterEvent, Fight, Names, SheetEvent, Weight, plural, spoken
from ..engine import Moment, Situation, Step, chapter_steps, doing, fire, profile, roll_d20, stack, value
from ..health import age, bleed
from ..health.death import make_death_saves
from ..state import SECONDS_A_TURN, Game, GameTable, Person, stat_modifier
from ..state.turn import Turn
from .actions import ActionsChanged, require_no_wait
from .moves import finish_retreats
from .waiting import lapse_attacks

TURN_MOMENTS: tuple[Moment, ...] = ("turn-damage", "turn-healing", "turn-starts", "turn-ends")


def hooks_at(moment: Moment) -> Step:
    def run(table: GameTable, person: Person) -> None:
        if moment in profile(table.campaign, person).slots:
            fire(table, moment, Situation(table.campaign, person))

    return run


TURN_START: tuple[Step, ...] = (
    bleed,
    hooks_at("turn-damage"),
    hooks_at("turn-healing"),
    make_death_saves,
    chapter_steps("turn_starts"),
    hooks_at("turn-starts"),
)

TURN_END: tuple[Step, ...] = (chapter_steps("turn_ends"), hooks_at("turn-ends"))


def _for(tag: str) -> str:
    return "for their arms" if tag == "arms" else f"to {spoken(tag)}"


class ActionsDealt(SheetEvent, tag="actions-dealt"):
    """A character has these actions to choose, after debt and after one for each thing `compelled`."""

    actions: int
    compelled: tuple[str, ...] = ()
    earmarked: dict[str, int] = {}

    weight = Weight.ROUTINE

    def apply(self, campaign: Game) -> None:
        person = campaign.characters[self.character]
        person.turn = Turn(
            self.actions,
            earmarked=dict(sorted(self.earmarked.items())),
            retreats=self.compelled.count("retreat"),
        )
        person.hunger.exerted_today = True
        for effect in person.effects:
            effect.fresh = False

    def text(self, name: Names) -> str:
        first = "".join(f"must {name.of(action)}, then " for action in self.compelled)
        more = "".join(
            f", and {count} more only {_for(tag)}" for tag, count in sorted(self.earmarked.items())
        )
        return f"{name(self.character)} {first}has {plural(self.actions, 'action')}{more}"


class StoodDown(CharacterEvent, tag="stood-down"):
    """A character is out of a fight, and their actions and debts lapse."""

    weight = Weight.ROUTINE
    says = "{character} stands down"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].turn = Turn()


def run_steps(table: GameTable, person: Person, steps: tuple[Step, ...]) -> None:
    for step in steps:
        if person.alive:
            step(table, person)


def roll_initiative(table: GameTable, person: Person) -> tuple[int, ...]:
    """The total, then DEX, then a large die in place of the book's coin toss."""
    situation, dex = doing(table.campaign, person, "initiative"), value(table.campaign, person, "dex")
    bonus = stack(situation, "initiative")
    bonus.add("dex", stat_modifier(dex))
    total = roll_d20(table, situation, "initiative", bonus, "initiative.roll").total
    return total, dex, table.roll("tie-break", person.id, "1d10000", rule="initiative.roll").total


def begin_turn(table: GameTable, fight: Fight, person: Person) -> None:
    run_steps(table, person, TURN_START)
    if person.alive:
        actions = max(0, value(table.campaign, person, "actions") - person.turn.debt)
        compelled = tuple(person.turn.compelled.values())[:actions]
        earmarked = _earmarked(table.campaign, person)
        table.emit(ActionsDealt(person.id, actions - len(compelled), compelled, earmarked, rule="turn.order"))


def _earmarked(campaign: Game, person: Person) -> dict[str, int]:
    """The extra actions that pay for one kind of action only. A lost turn has none."""
    more = {
        tag: n for tag in ("attack", "move", "arms") if (n := value(campaign, person, f"{tag}-actions")) > 0
    }
    lost = more and any(cap.amount <= 0 for cap in stack(Situation(campaign, person), "actions").caps)
    return {} if lost else more


def end_turn(table: GameTable, fight: Fight, person: Person) -> None:
    require_no_wait(table, person)
    lapse_attacks(table, person)
    finish_retreats(table, person)
    if person.turn.actions:
        table.emit(ActionsChanged(person.id, -person.turn.actions, rule="turn.actions"))
    run_steps(table, person, TURN_END)
    age(table, person, SECONDS_A_TURN, end_of_turn=True)


def leave_fight(table: GameTable, fight: Fight, person: Person) -> None:
    chapter_steps("leaves_fight")(table, person)
    fire(table, "leaves-fight", Situation(table.campaign, person))
    if person.turn != Turn():
        table.emit(StoodDown(person.id, rule="turn.debt"))
