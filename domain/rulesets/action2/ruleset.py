"""Action 2, behind the interface that every rulebook shares."""

from collections.abc import Collection
from typing import Any

import msgspec

from domain.core import Fight, Viewer
from domain.kit import TypedRuleset, creatures_like
from . import moves, sheet, turns
from .commands.creation import CreateCharacter
from .display import display, shown_effect, turn_facts
from .effects import EFFECTS, check_definition
from .events.harm import StabilityChanged
from .lists import LISTS
from .pools import following_maxima
from .powers import POWERS, check_template
from .sheet import EffectLine, Sheet, effect_lines
from .state import Game, GameTable, Hero


class Action2(TypedRuleset[Game, Hero]):
    id = "action2"
    name = "Action 2"
    package = "domain.rulesets.action2"
    lists = LISTS
    campaign_type = Game
    sheet_type = Sheet
    effect_line = EffectLine
    derived_from = "attributes and the pool's `extra`"
    catalogues = (EFFECTS, POWERS, creatures_like(CreateCharacter), *TypedRuleset.catalogues)
    initiative_die = 10
    purposes = {"end-turn": {"save": 10, "death-save": 10}}

    display = staticmethod(display)
    shown_effect = staticmethod(shown_effect)
    turn_facts = staticmethod(turn_facts)
    own_sheet = staticmethod(sheet.sheet_of)
    own_sources = staticmethod(sheet.own_sources)
    move_base = staticmethod(sheet.move_score)
    move_tally = staticmethod(sheet.move_tally)
    watching = staticmethod(following_maxima)
    rank = staticmethod(turns.rank)
    legal_commands = staticmethod(moves.legal_commands)

    def points_of(self, hero: Hero) -> dict[str, int]:
        return {"build points": hero.points}

    def own_conditions(self, campaign: Game) -> Collection[str]:
        return [*EFFECTS.book, *campaign.brewed(EFFECTS.kind)]

    def check_homebrew(self, table: GameTable, kind: str, id: str) -> None:
        if kind == EFFECTS.kind:
            check_definition(table.campaign, EFFECTS.get(table.campaign, id))
        elif kind == POWERS.kind:
            check_template(table.campaign, POWERS.get(table.campaign, id))
        super().check_homebrew(table, kind, id)

    def in_danger(self, campaign: Game, character: Hero) -> bool:
        return character.dying and not character.stable

    def stabilise(self, table: GameTable, character: Hero) -> None:
        table.emit(StabilityChanged(character.id, True, rule="dying.saves"))

    def before_advance(self, table: GameTable, seconds: int) -> None:
        super().before_advance(table, seconds)
        for hero in table.campaign.characters.peek():
            if hero.dying and not hero.stable and hero.id in table.campaign.present:
                reminder = "they are Dying, and only their turns decide it. Use `run-turn`"
                table.remind(reminder, hero.id, rule="recover.rest")

    def roll_initiative(self, table: GameTable, character: Hero) -> tuple[int, ...]:
        return (table.roll("initiative", character.id, "1d10", rule="turn.initiative").total,)

    def begin_round(self, table: GameTable, fight: Fight) -> None:
        for id in fight.order:
            turns.begin_sequence(table, table.campaign.characters[id])

    def begin_turn(self, table: GameTable, fight: Fight, character: Hero) -> None:
        turns.begin_turn(table, character)

    def end_turn(self, table: GameTable, fight: Fight, character: Hero) -> None:
        turns.end_turn(table, character)
        super().end_turn(table, fight, character)

    def leave_fight(self, table: GameTable, fight: Fight, character: Hero) -> None:
        turns.stand_down(table, character)

    def own_combatant(self, campaign: Game, character: Hero, viewer: Viewer) -> dict[str, Any]:
        return {
            "shot": character.pools["shot"],
            "action": character.action,
            "second_attack": character.second_attack,
            "effects": msgspec.to_builtins(effect_lines(campaign, character)),
        }


RULESET = Action2()
