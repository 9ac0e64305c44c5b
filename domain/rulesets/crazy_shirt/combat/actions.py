"""The three actions of a turn: paying them, owing them and being made to spend them."""

from domain.core import CharacterEvent, Event, OwnCommand, Purposes, SheetEvent, Weight, plural, spoken
from domain.core.fields import Id, Prose
from domain.fights import require_turn
from ..engine import Active, Hook, Positive, Situation, doing, fire, has, profile, stack, value
from ..engine.inputs import Threats, checked
from ..health import busy_arms, can_move
from ..hooks.control import Forbid
from ..state import Game, GameTable, Person, fighting

ATTACK_DICE: Purposes = {
    "attack": 20, "damage": None, "blood": None, "lucidity": None, "armour": None, "part": 6, "injury": 6,
    "block": 20, "duck": 20, "contest": 20, "save": 20, "bullets": None, "ready": 20, "quick-draw": 20,
    "spot": 20, "trick": None, "metres": None,
}  # fmt: skip
"""Of any action, since any can be interrupted by an attack."""


class ActionsChanged(SheetEvent, tag="actions-changed"):
    """Actions were spent, or gained if `amount` is positive. `once` names a once-a-turn source."""

    amount: int
    once: str | None = None
    earmarked: str | None = None

    weight = Weight.ROUTINE
    says = "{character} {amount:sign gains|spends} {amount:size action}"

    def apply(self, campaign: Game) -> None:
        turn = campaign.characters[self.character].turn
        if self.earmarked:
            turn.earmarked[self.earmarked] += self.amount
        else:
            turn.actions += self.amount
        if self.amount < 0:
            turn.charged = 0
        if self.once:
            turn.marks.append(self.once)


class DebtTaken(SheetEvent, tag="debt-taken"):
    """A reaction took actions from the character's next turn."""

    actions: int

    weight = Weight.ROUTINE
    says = "{character} owes {actions:count action}"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].turn.debt += self.actions


class Compelled(CharacterEvent, tag="compelled"):
    """A character must spend one action on something: in their next turn if `owed`, or else at once."""

    action: str
    cause: str
    owed: bool = False
    where: Prose | None = None
    """The spot to get away from."""

    weight = Weight.NOTABLE
    says = "{character} must {action:spoken}{owed: next turn|}{where:aside}"

    def apply(self, campaign: Game) -> None:
        person = campaign.characters[self.character]
        if self.owed:
            person.turn.compelled[self.cause] = self.action
        elif self.action == "retreat" and fighting(campaign, person):
            person.turn.retreats += 1


def require_no_wait(table: GameTable, person: Person) -> None:
    if (declared := table.campaign.declared.get(person.id)) and declared.awaited:
        names = " and ".join(table.campaign.characters[id].name for id in declared.awaited)
        table.forbid(
            f"{person.name}'s attack waits for {names} to `answer-attack`. The GM can answer for them.",
            "attack.procedure",
        )


def cost_of(table: GameTable, situation: Situation, actions: int) -> int:
    """Refuse an action that the character cannot take, and give what it costs: nothing outside a fight."""
    person, turn = situation.person, situation.person.turn
    situation.tags |= {"action"}
    fight = require_turn(table, person, "turn.actions")
    require_no_wait(table, person)
    fire(table, "may-act", situation)
    if person.melee.holds and (busy := sorted(busy_arms(person).intersection(situation.parts))):
        table.forbid(f"{person.name}'s {spoken(busy[0])} is caught up in a grab.", "grab.hold")
    if fight is None:
        return 0
    if turn.retreats and "retreat" not in situation.tags and can_move(table.campaign, person):
        table.forbid(f"{person.name} must `retreat` first.", "turn.order")
    cost = stack(situation, "action-cost", actions).resolve(0)
    left = turn.actions + sum(more for tag, more in turn.earmarked.items() if tag in situation.tags)
    if cost > left:
        table.forbid(
            f"That takes {plural(cost, 'action')}, and {person.name} has {plural(left, 'action')} left.",
            "turn.actions",
        )
    return max(0, min(cost, left))


def objection(situation: Situation, own: bool = True) -> Forbid | None:
    """The hook that would forbid this, found without raising. Without `own`, only among the extras."""
    for hook, active in profile(situation.campaign, situation.person).matching(situation, "may-act"):
        if isinstance(hook, Forbid) and (own or active in situation.extras):
            return hook
    return None


def spend(table: GameTable, person: Person, actions: int, tags: frozenset[str] = frozenset()) -> None:
    """Actions that are earmarked for one of the tags go first."""
    for tag, left in person.turn.earmarked.items():
        if tag in tags and (paid := min(left, actions)):
            table.emit(ActionsChanged(person.id, -paid, earmarked=tag, rule="turn.actions"))
            actions -= paid
    if actions:
        table.emit(ActionsChanged(person.id, -actions, rule="turn.actions"))


def _refund(table: GameTable, person: Person, events: list[Event]) -> None:
    for paid in events:
        if isinstance(paid, ActionsChanged) and paid.character == person.id and paid.amount < 0:
            table.emit(ActionsChanged(person.id, -paid.amount, earmarked=paid.earmarked, rule="light.spot"))


def still_able(situation: Situation) -> bool:
    """Whether an action can go on, after whatever has befallen the actor since it was declared."""
    campaign, person = situation.campaign, situation.person
    if not person.alive or has(campaign, person, "incapable"):
        return False
    if "attack" not in situation.tags:
        return True
    grips = (grip.hands for grip in person.inventory.held)
    if situation.tags & {"armed", "gun"} and situation.parts and situation.parts not in grips:
        return False
    busy = busy_arms(person)
    return not any(part in busy or has(campaign, person, "part-unusable", part) for part in situation.parts)


def proceed(table: GameTable, situation: Situation, cost: int) -> bool:
    """Steps 3 and 4 of any action: payment, checks and interrupts. Says whether it goes ahead."""
    person, blow, start = situation.person, situation.blow, len(table.events)
    if "attack" in situation.tags:
        # One who cannot bring themselves to attack loses only one action (`lucidity.zero-other`).
        fire(table, "acting", situation)
        spend(table, person, min(cost, 1) if situation.stopped else cost, situation.tags)
    else:
        spend(table, person, cost, situation.tags)
        fire(table, "acting", situation)
    before = len(table.events)
    for interrupt in table.campaign.chapters.interrupts:
        if person.alive and not situation.stopped:
            interrupt(table, situation)
    if situation.taken_back:
        _refund(table, person, table.events[start:before])
    if blow and "attack" in situation.tags and person.alive and not situation.stopped:
        fire(table, "targeted", blow.defender)
    if len(table.events) > before and not (
        still_able(situation) and (not blow or blow.defender.person.alive)
    ):
        return False
    return person.alive and not situation.stopped


def act(table: GameTable, situation: Situation, actions: int) -> bool:
    """Validate and pay for an action, and say whether it goes ahead. Refuse for other reasons first."""
    return proceed(table, situation, cost_of(table, situation, actions))


class Action(OwnCommand, kw_only=True):
    """The base of a command that spends a character's actions."""

    threats: Threats = ()

    purposes = ATTACK_DICE

    def watched(self, table: GameTable, situation: Situation) -> Situation:
        situation.threats = checked(table, situation.person, self.threats)
        return situation

    def take(self, table: GameTable, actions: int, *tags: str) -> bool:
        person = table.campaign.characters[self.character]
        return act(table, self.watched(table, doing(table.campaign, person, *tags)), actions)


def react(table: GameTable, person: Person, what: str) -> None:
    for step in table.campaign.chapters.reacts:
        step(table, person, what)


def can_owe(campaign: Game, person: Person, actions: int) -> bool:
    """`turn.debt`."""
    return not (actions and fighting(campaign, person)) or person.turn.debt + actions <= value(
        campaign, person, "actions"
    )


def owe(table: GameTable, person: Person, actions: int) -> None:
    if actions and fighting(table.campaign, person):
        table.emit(DebtTaken(person.id, actions, rule="turn.debt"))


class Compel(Hook, frozen=True, tag="compel"):
    """Takes one action of the next turn, at most once for each feature; with `now`, the action under way."""

    action: Id
    now: bool = False

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        person = situation.person
        owed = not self.now and fighting(table.campaign, person)
        if not (owed and active.id in person.turn.compelled):
            table.emit(Compelled(person.id, self.action, active.id, owed, rule="turn.order"))


class ExtraActions(Hook, frozen=True, tag="extra-actions"):
    """More actions in this turn, at most once a turn."""

    amount: Positive

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        person = situation.person
        if fighting(table.campaign, person) and active.id not in person.turn.marks:
            table.emit(ActionsChanged(person.id, self.amount, active.id, rule="turn.actions"))
