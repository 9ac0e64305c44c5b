"""Clinching, shoving, getting free and letting go."""

from domain.campaign import require_present
from domain.core import CharacterEvent, CharacterId, Modifier, Moot, OwnCommand, Weight
from domain.fights import require_turn
from ..engine import Situation, fire, value
from ..engine.inputs import require_adjacent, require_other
from ..health import afflict, free_hands, tire
from ..state import Game, GameTable, Hold, Metres, Person, fighting
from .actions import Action, react
from .contests import contest, roll_contest
from .holds import HOLDS, HoldTightened, is_first_aid, part_from_others, release, take_hold

TWO_HANDED_GRIP = 3


class Failed(CharacterEvent, tag="grapple-failed"):
    """A grab, disarm, escape or shove came to nothing."""

    target: CharacterId
    attempt: str

    weight = Weight.OUTCOME
    says = "{character} fails to {attempt:spoken} {target}"


class Pushed(CharacterEvent, tag="pushed"):
    """A character was pushed back."""

    metres: int

    weight = Weight.OUTCOME
    says = "{character} is pushed back {metres} m"


def push(table: GameTable, person: Person, metres: int, rule: str | None) -> None:
    table.emit(Pushed(person.id, metres, rule=rule))
    react(table, person, "pushed")


def be_pushed(table: GameTable, person: Person, what: str) -> None:
    if what == "pushed":
        part_from_others(table, person)
        fire(table, "pushed", Situation(table.campaign, person))


def wins_hold(
    table: GameTable, hold: Hold, rule: str | None, tag: str, held_first: bool = False, extra: int = 0
) -> int:
    """By how much the holder wins a STR contest. Whoever acts rolls first."""
    totals, entry = {}, HOLDS.get(table.campaign, hold.kind)
    grip = hold.grip + extra + TWO_HANDED_GRIP * (len(hold.hands) > 1 and not entry.learnt)
    for id in (hold.held, hold.holder) if held_first else (hold.holder, hold.held):
        more = [Modifier("grip", grip if id == hold.holder else 0)]
        totals[id] = roll_contest(table, table.campaign.characters[id], "str", rule, tag, more=more).total
    return totals[hold.holder] - totals[hold.held] or int(entry.holder_wins_ties)


class Grappling(Action):
    """The base of what is done to an adjacent opponent."""

    target: CharacterId
    distance: Metres = 0

    def pair(self, table: GameTable, rule: str) -> tuple[Person, Person]:
        person, target = table.campaign.characters[self.character], table.campaign.characters[self.target]
        require_other(person, target)
        require_present(table, target)
        require_adjacent(table, self.distance, rule)
        return person, target


class Clinch(Grappling, tag="clinch"):
    """Take an enemy into a clinch. One action, and no roll."""

    def decide(self, table: GameTable) -> None:
        person, target = self.pair(table, "clinch.start")
        hold = Hold("clinch", person.id, target.id)
        if hold in person.melee.holds:
            raise Moot(f"{person.name} has {target.name} in a clinch already.", "clinch.start")
        if not free_hands(table.campaign, person):
            table.forbid(f"{person.name} needs a free hand.", "clinch.start")
        if self.take(table, 1, "clinch"):
            take_hold(table, hold)
            tire(table, person)


class Shove(Grappling, tag="shove"):
    """Push an opponent over in a STR contest. One action."""

    def decide(self, table: GameTable) -> None:
        person, target = self.pair(table, "shove.contest")
        if not self.take(table, 1, "shove"):
            return
        if (lead := contest(table, person, target, "str", "shove.contest", "shove")) > 0:
            push(table, target, 1, "shove.contest")
            afflict(table, target, "condition", "prone", "shove.contest")
        else:
            table.emit(Failed(person.id, target.id, "shove", rule="shove.contest"))
        if lead < 0:
            afflict(table, person, "condition", "off-balance", "shove.contest")
        tire(table, person)


class Struggled(CharacterEvent, tag="struggled"):
    """A character used this turn's one try to escape a choke."""

    holder: CharacterId

    weight = Weight.ROUTINE
    says = "{character} struggles against {holder}"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].turn.marks.append(f"escape-{self.holder}")


def _slips_out(table: GameTable, hold: Hold, rule: str | None) -> bool:
    campaign, person = table.campaign, table.campaign.characters[hold.held]
    if HOLDS.get(campaign, hold.kind).escape == "contest":
        return wins_hold(table, hold, rule, "escape", held_first=True) < 0
    if fighting(campaign, person):
        table.emit(Struggled(person.id, hold.holder, rule=rule))
    total = roll_contest(table, person, "str", rule, "escape", advantage=int(len(hold.hands) == 1)).total
    return total >= value(campaign, campaign.characters[hold.holder], "str")


class Escape(Action, tag="escape"):
    """Break a clinch, grab or hold, with STR against the `holder`: by default the first. One action."""

    holder: CharacterId | None = None

    def play(self, table: GameTable, person: Person) -> None:
        campaign = table.campaign
        holds = (h for h in person.melee.holds if h.held == person.id and not is_first_aid(campaign, h))
        if (hold := next((h for h in holds if self.holder in (None, h.holder)), None)) is None:
            raise Moot(f"{person.name} is in no such clinch or grab.", "grab.escape")
        entry = HOLDS.get(campaign, hold.kind)
        rule = entry.rule if entry.learnt else "grab.escape" if hold.hands else "clinch.escape"
        if entry.escape == "check" and f"escape-{hold.holder}" in person.turn.marks:
            table.forbid(f"{person.name} can try to escape that hold once a turn.", rule)
        if not self.take(table, 1, "escape") or hold not in person.melee.holds:
            return
        if _slips_out(table, hold, rule):
            release(table, hold, rule)
            return
        table.emit(Failed(person.id, hold.holder, "escape", rule=rule))
        if grip := entry.grip_a_failed_escape:
            table.emit(HoldTightened(hold.holder, person.id, hold.kind, grip, rule=rule))


class LetGo(OwnCommand, tag="let-go"):
    """End one's holds on the `target`, or on everyone. It costs no action."""

    target: CharacterId | None = None

    def play(self, table: GameTable, person: Person) -> None:
        holds = [h for h in person.melee.holds if h.holder == person.id and self.target in (None, h.held)]
        if not holds:
            raise Moot(f"{person.name} has no such hold.", "grab.hold")
        require_turn(table, person, HOLDS.get(table.campaign, holds[0].kind).rule)
        for hold in holds:
            release(table, hold)
