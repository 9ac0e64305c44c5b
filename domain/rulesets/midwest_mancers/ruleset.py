"""Midwest Mancers behind the ruleset interface."""

from collections.abc import Iterable, Sequence
from typing import Any, get_args

from domain.core import Countdown, Fight, Refusal, Viewer
from domain.kit import TypedRuleset, creatures_like
from . import adjusting, choices
from .catalogues import CHANGE_TIMES, CONES, GEAR, PACKAGE, WEAPON_CLASSES, WEAPONS
from .commands.creation import CreateCharacter
from .commands.equipment import bequeath, check_gear, portable
from .display import display, health_left, shown_effect, turn_facts
from .events.turns import COST_NAMES, TurnLost, TurnRefreshed
from .lists import LISTS
from .rules import check_weapon, conditions, die, roll_stat, speed_of, stat_of, stop_bleeding, upkeep
from .rules.economy import feet_left, lost_turn_to, pay
from .sheet import Sheet, effects, own_sources, sheet_of
from .state import Game, GameTable, Mancer, Turn
from .terms import ROUND, ConditionId


class MidwestMancers(TypedRuleset[Game, Mancer]):
    id = "midwest-mancers"
    name = "Midwest Mancers"
    package = PACKAGE
    unit_of_length = "ft"
    lists = LISTS
    campaign_type = Game
    sheet_type = Sheet
    book_conditions = get_args(ConditionId)
    catalogues = (
        *(WEAPON_CLASSES, CONES, CHANGE_TIMES, WEAPONS, GEAR, creatures_like(CreateCharacter)),
        *TypedRuleset.catalogues,
    )
    seconds_a_turn = ROUND
    initiative_die = 20
    purposes = dict.fromkeys(
        ("start-fight", "end-turn", "leave-fight", "advance-time", "resume"), upkeep.UPKEEP_DICE
    )

    display = staticmethod(display)
    health_left = staticmethod(health_left)
    shown_effect = staticmethod(shown_effect)
    turn_facts = staticmethod(turn_facts)
    own_sheet = staticmethod(sheet_of)
    own_sources = staticmethod(own_sources)
    move_base = staticmethod(adjusting.move_base)
    move_tally = staticmethod(adjusting.move_tally)
    watching = staticmethod(adjusting.following_maxima)
    own_gear = staticmethod(portable)
    pass_gear = staticmethod(bequeath)
    in_danger = staticmethod(upkeep.bleeds)
    stabilise = staticmethod(stop_bleeding)
    kill = staticmethod(die)
    legal_commands = choices.legal_commands

    def adjust(self, table: GameTable, mancer: Mancer, path: str, amount: int) -> None:
        wanted = speed_of(table.campaign, mancer) + amount
        super().adjust(table, mancer, path, adjusting.before_halving(table.campaign, mancer, path, amount))
        if path == "speed" and speed_of(table.campaign, mancer) != wanted:
            raise Refusal(f"A condition or a lost leg sets {mancer.name}'s speed. Deal with that first.")

    def spend_action(self, table: GameTable, mancer: Mancer, command: str) -> bool:
        pay(table, mancer, command, "main")
        return True

    def check_homebrew(self, table: GameTable, kind: str, id: str) -> None:
        if kind == WEAPON_CLASSES.kind:
            entry = WEAPON_CLASSES.get(table.campaign, id)
            if entry.near > entry.far:
                raise Refusal(f"The optimum range of '{id}' ends before it starts: `near` is beyond `far`.")
            if entry.area:
                CONES.get(table.campaign, entry.area)
        elif kind == CHANGE_TIMES.kind and id not in CHANGE_TIMES.book:
            raise Refusal(f"'{id}' is no kind of gear. Choose from: {', '.join(CHANGE_TIMES.book)}.")
        elif kind == WEAPONS.kind:
            check_weapon(table.campaign, id, WEAPONS.get(table.campaign, id))
        elif kind == GEAR.kind:
            check_gear(id, GEAR.get(table.campaign, id))
        super().check_homebrew(table, kind, id)

    def countdowns(self, campaign: Game, character: Mancer) -> Iterable[Countdown]:
        for id, c in sorted(character.conditions.items()):
            if c.turns is not None:
                yield Countdown("condition", character.id, id, c.done, c.turns, due_day=None)
        yield from super().countdowns(campaign, character)

    def before_advance(self, table: GameTable, seconds: int) -> None:
        super().before_advance(table, seconds)
        for mancer in [m for m in table.campaign.onlookers() if upkeep.bleeds(table.campaign, m)]:
            if table.tidies_up:
                table.take_as_stable(table.campaign.characters[mancer.id])
                continue
            with table.secretly(table.campaign.hidden.get(mancer.id)):
                advice = "Stop it first, or let it run with `advance-turns`"
                table.forbid(f"{mancer.name} is bleeding. {advice}.", "recover.stabilize")

    def pass_time(self, table: GameTable, characters: Sequence[Mancer], seconds: int) -> None:
        upkeep.pass_turns(table, list(characters), seconds // ROUND)
        super().pass_time(table, characters, seconds)

    def roll_initiative(self, table: GameTable, character: Mancer) -> tuple[int, ...]:
        roll = roll_stat(table, character, "initiative", "mnvr", rule="turn.initiative")
        return roll.total, stat_of(table.campaign, character, "mnvr")

    def begin_round(self, table: GameTable, fight: Fight) -> None:
        for id in fight.order:
            conditions.end(table, table.campaign.characters[id], "stunned-round")

    def begin_turn(self, table: GameTable, fight: Fight, character: Mancer) -> None:
        # Here and not in `end_turn`, which is skipped for someone who dies in their own turn.
        for mancer in table.campaign.onlookers():
            if mancer.id in fight.initiative:
                conditions.end_stances(table, mancer, "defend", rule="action.defend-details")
        _regain(table, character)
        upkeep.start_turn(table, character)
        if character.alive and (cause := next(filter(character.has, conditions.DAZING), None)):
            table.emit(TurnLost(character.id, cause, rule=cause))

    def end_turn(self, table: GameTable, fight: Fight, character: Mancer) -> None:
        upkeep.finish_turn(table, character)
        super().end_turn(table, fight, character)

    def leave_fight(self, table: GameTable, fight: Fight, character: Mancer) -> None:
        upkeep.finish_turn(table, character)
        for condition in ("stunned-round", "surprised"):
            conditions.end(table, character, condition, "turn.outside")
        conditions.end_stances(table, character, *conditions.UNTIL_NEXT_TURN, "defend", rule="turn.outside")
        _regain(table, character, fight_over=True)

    def own_combatant(self, campaign: Game, character: Mancer, viewer: Viewer) -> dict[str, Any]:
        able = character.alive and not character.helpless and not lost_turn_to(character)
        return {
            "actions_left": [cost for cost in COST_NAMES if able and cost not in character.turn.spent],
            "feet_left": feet_left(campaign, character) if able else 0,
            "feet_owed": character.feet_owed,
            "effects": list(effects(campaign, character, viewer)),
        }


def _regain(table: GameTable, mancer: Mancer, fight_over: bool = False) -> None:
    if mancer.turn != Turn() or mancer.feet_owed:
        table.emit(TurnRefreshed(mancer.id, fight_over, rule="turn.budget"))


RULESET = MidwestMancers()
