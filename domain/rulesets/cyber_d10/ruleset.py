"""The rulebook, as the rest of the service sees it."""

from collections.abc import Iterator
from typing import Any

from domain.core import SECONDS_A_DAY, Countdown, Fight, Modifier, Refusal, Viewer, total
from domain.kit import HitPointRuleset, Reading, Sources, creatures_like
from . import rest
from .catalogues import INJURIES, MATERIALS, PACKAGE, WEAPONS
from .choices import choices
from .cover import refill_shields, seen_cover
from .creation import CreateCharacter
from .display import display, shown_effect, turn_facts
from .effects import critically_injured, move_penalties, penalties
from .gear import take_over
from .injuries import remind_of_silence
from .lists import LISTS
from .posts import SECONDS_A_ROUND, has_action, metres_left, refresh, spend_action
from .rolls import ability, roll_d10
from .sheet import Effect, Sheet, sheet_of
from .state import Game, GameTable, Runner
from .wounds import STABILISED, death_save, die, watching


class CyberD10(HitPointRuleset[Game, Runner]):
    id = "cyber-d10"
    name = "Cyber d10"
    package = PACKAGE
    lists = LISTS
    campaign_type = Game
    sheet_type = Sheet
    effect_line = Effect
    derived_from = "the wound state and the injuries"
    book_conditions = (STABILISED,)
    catalogues = (INJURIES, MATERIALS, WEAPONS, creatures_like(CreateCharacter), *HitPointRuleset.catalogues)
    seconds_a_turn = SECONDS_A_ROUND
    action_rule, rest_rule = "turn.post", "fix.rest-days"
    initiative_die = 10
    purposes = {command: {"death-save": 10} for command in ("start-fight", "end-turn", "leave-fight")}

    display = staticmethod(display)
    shown_effect = staticmethod(shown_effect)
    turn_facts = staticmethod(turn_facts)
    own_sheet = staticmethod(sheet_of)
    watching = staticmethod(watching)
    close_own_day = staticmethod(rest.rest)
    end_fight = staticmethod(refill_shields)
    kill = staticmethod(die)

    def own_sources(self, read: Reading, runner: Runner, viewer: Viewer) -> Sources:
        body = read["stats.body"]
        return {
            "action_penalty": penalties(read.campaign, runner) or [Modifier("no penalties", 0)],
            "move": [*read.sources("move", viewer), *move_penalties(read.campaign, runner)],
            "cover_hp": [Modifier("body", body), Modifier("lost as a human shield", read["cover_hp"] - body)],
        }

    def own_gear(self, runner: Runner) -> list[str]:
        return list(runner.gear)

    def pass_gear(self, table: GameTable, dead: Runner, heir: Runner, id: str) -> bool:
        take_over(table, dead, heir, id)
        return True

    def adjust(self, table: GameTable, runner: Runner, path: str, amount: int) -> None:
        if path == "move" and amount:
            # Penalties past 0 must be made up first, or the sheet would not move by the amount.
            amount += total(p for p in move_penalties(table.campaign, runner) if p.label == "never below 0")
        super().adjust(table, runner, path, amount)

    def move_tally(self, table: GameTable, runner: Runner, path: str, amount: int) -> None:
        if path == "hp.now" and not runner.alive:
            raise Refusal(f"{runner.name} is dead. Only `revive` gives them HP.", "fix.dead")
        if path == "cover_hp":
            amount += max(0, runner.shield_wear - runner.number(table.campaign, "stats.body"))
        super().move_tally(table, runner, path, amount)

    def spend_action(self, table: GameTable, runner: Runner, command: str) -> bool:
        spend_action(table, runner)
        return True

    def check_homebrew(self, table: GameTable, kind: str, id: str) -> None:
        if kind == INJURIES.kind and not INJURIES.get(table.campaign, id).treatment:
            raise Refusal(f"Give the injury '{id}' a `treatment`: a skill and its DV.", "fix.treatment")
        super().check_homebrew(table, kind, id)

    def countdowns(self, campaign: Game, character: Runner) -> Iterator[Countdown]:
        yield from rest.countdowns(campaign, character)
        yield from super().countdowns(campaign, character)

    def before_advance(self, table: GameTable, seconds: int) -> None:
        super().before_advance(table, seconds)
        if table.campaign.second + seconds >= SECONDS_A_DAY:
            for id in table.campaign.present:
                rest.remind_of_refused_rest(table, table.campaign.characters[id])

    def roll_initiative(self, table: GameTable, character: Runner) -> tuple[int, ...]:
        reflexes = ability(table.campaign, character, "reflexes")
        return roll_d10(table, "initiative", character, reflexes, 0, "turn.initiative"), total(reflexes)

    def begin_turn(self, table: GameTable, fight: Fight, character: Runner) -> None:
        if critically_injured(table.campaign, character):
            death_save(table, character)
        refresh(table, character, new_turn=character.alive)
        if character.alive:
            remind_of_silence(table, character)

    def leave_fight(self, table: GameTable, fight: Fight, character: Runner) -> None:
        refresh(table, character, new_turn=False)

    def own_combatant(self, campaign: Game, character: Runner, viewer: Viewer) -> dict[str, Any]:
        return {
            "wound_state": character.wound_state(campaign),
            "can_act": has_action(character),
            "metres_left": metres_left(campaign, character),
            "death_save_due": critically_injured(campaign, character),
            "loses_next_turn": sorted({hindrance.loses for hindrance in character.lost_next_turn}),
        }

    def combatant(self, campaign: Game, fight: Fight, character: Runner, viewer: Viewer) -> dict[str, Any]:
        own = super().combatant(campaign, fight, character, viewer)
        if not fight.has_turn(character.id):
            return own
        return {
            "seconds_fought": (fight.round - 1) * SECONDS_A_ROUND,
            "cover": seen_cover(campaign, viewer),
            **own,
        }

    def legal_commands(self, campaign: Game, fight: Fight, character: Runner) -> list[dict[str, Any]]:
        return list(choices(campaign, fight, character))


RULESET = CyberD10()
