"""The rulebook, as the rest of the service sees it."""

from collections.abc import Iterator, Sequence
from typing import Any

from domain.core import Countdown, Fight, Modifier, Refusal, Reminded, Viewer, spoken
from domain.kit import HitPointRuleset, Reading, Sources, creatures_like, recovery
from .attacks import clear_sneak_record
from .catalogues import INJURIES, ITEMS, PACKAGE, WEAPONS
from .creation import CreateCharacter, checked_weapon
from .display import display, shown_effect, turn_facts
from .healing import rest, rests
from .health import Died, bleed, start_bleeding, stop_bleeding, watching
from .kit import items_for
from .lists import LISTS
from .sheet import Effect, Sheet, disfigurements, effects, sheet_of
from .state import SECONDS_A_ROUND, Adventurer, Game, GameTable
from .turns import bar_to_acting, bar_to_attacking, bar_to_moving, refresh, spend_action


class D20House(HitPointRuleset[Game, Adventurer]):
    id = "d20-house"
    name = "d20 house rules"
    package = PACKAGE
    unit_of_length = "ft"
    lists = LISTS
    campaign_type = Game
    sheet_type = Sheet
    effect_line = Effect
    book_conditions = ("bleeding", "stable", "poison", "disease")
    items = ITEMS
    catalogues = (
        ITEMS,
        INJURIES,
        WEAPONS,
        creatures_like(CreateCharacter),
        *(c for c in HitPointRuleset.catalogues if c.kind != "item"),
    )
    cites = {"money": "conv.money"}
    action_rule, rest_rule = "base.turn", "heal.rest-days"
    initiative_die = 20
    purposes = {command: {"bleed": 100} for command in ("end-turn", "advance-time", "resume")}

    display = staticmethod(display)
    shown_effect = staticmethod(shown_effect)
    turn_facts = staticmethod(turn_facts)
    own_sheet = staticmethod(sheet_of)
    watching = staticmethod(watching)
    close_own_day = staticmethod(rest)
    stabilise = staticmethod(stop_bleeding)

    def own_sources(self, read: Reading, character: Adventurer, viewer: Viewer) -> Sources:
        return {
            "cha": [*read.sources("cha", viewer), *disfigurements(read.campaign, character)],
            "nonlethal": [Modifier("damage and healing", character.nonlethal)],
        }

    def own_gear(self, character: Adventurer) -> list[str]:
        """None can pass to an heir, since each holds its wielder's own attack bonuses."""
        return list(character.weapons)

    def move_tally(self, table: GameTable, character: Adventurer, path: str, amount: int) -> None:
        if path == "hp.now" and not character.alive:
            raise Refusal(f"{character.name} is dead, and death is final.", "health.bleed-rate")
        with watching(table, character):
            self.move_base(table, character, path, amount)
            if path == "hp.now":
                (stop_bleeding if amount > 0 else start_bleeding)(table, character)

    def check_homebrew(self, table: GameTable, kind: str, id: str) -> None:
        if kind == WEAPONS.kind:
            checked_weapon(table.campaign, f"weapon.{id}", id)
        super().check_homebrew(table, kind, id)

    def price_of(self, campaign: Game, goods: Any) -> int | None:
        return getattr(goods, "price_cents", None) if goods.price is None else int(goods.price)

    def spend_action(self, table: GameTable, character: Adventurer, command: str) -> bool:
        spend_action(table, character)
        return True

    def countdowns(self, campaign: Game, character: Adventurer) -> Iterator[Countdown]:
        if character.bleeding:
            fatal = character.number(campaign, "con") + 1
            yield Countdown("bleeding", character.id, "hp", -character.hp, fatal, due_day=None)
        elif rests(character) and character.hp < character.number(campaign, "hp.max"):
            yield recovery(campaign, character, character.number(campaign, "level"))
        yield from super().countdowns(campaign, character)

    def kill(self, table: GameTable, character: Adventurer, cause: str) -> None:
        table.emit(Died(character.id, cause, rule="dead"))

    def in_danger(self, campaign: Game, character: Adventurer) -> bool:
        return character.bleeding

    def pass_time(self, table: GameTable, characters: Sequence[Adventurer], seconds: int) -> None:
        for character in characters:
            for _ in range(seconds // SECONDS_A_ROUND):
                if not character.bleeding:
                    break
                bleed(table, character)
        super().pass_time(table, characters, seconds)

    def roll_initiative(self, table: GameTable, character: Adventurer) -> tuple[int, ...]:
        bonus = Modifier("initiative", character.number(table.campaign, "initiative"))
        roll = table.roll("initiative", character.id, "1d20", [bonus], rule="base.initiative")
        return roll.total, bonus.amount

    def begin_round(self, table: GameTable, fight: Fight) -> None:
        for id in fight.order:
            clear_sneak_record(table, table.campaign.characters[id])

    def begin_turn(self, table: GameTable, fight: Fight, character: Adventurer) -> None:
        refresh(table, character)
        for effect in effects(table.campaign, character):
            if effect.kind == "injury":
                text = f"{effect.text or spoken(effect.id)}{f' ({effect.side})' if effect.side else ''}"
                table.emit(Reminded(text, character.id, rule="massive.effects"), character.numbers_seen_by)
            elif effect.kind != "condition":
                text = f"run the {effect.kind} “{spoken(effect.id)}”"
                table.emit(
                    Reminded(text, character.id, rule="heal.affliction-fail"), character.numbers_seen_by
                )

    def end_turn(self, table: GameTable, fight: Fight, character: Adventurer) -> None:
        if character.bleeding:
            bleed(table, character)
        super().end_turn(table, fight, character)

    def leave_fight(self, table: GameTable, fight: Fight, character: Adventurer) -> None:
        refresh(table, character)
        clear_sneak_record(table, character)

    def own_combatant(self, campaign: Game, character: Adventurer, viewer: Viewer) -> dict[str, Any]:
        return {
            "health": character.health(campaign),
            "bleeding": character.bleeding,
            "unconscious": character.unconscious(campaign),
            "can_move": character.alive and not bar_to_moving(campaign, character),
            "can_act": character.alive and not bar_to_acting(campaign, character),
            "attacks_left": {id: _attacks_left(campaign, character, id) for id in sorted(character.weapons)},
            "sneak_attacked": [id for id in character.sneak_attacked if viewer.sees(campaign.hidden.get(id))],
        }

    def legal_commands(self, campaign: Game, fight: Fight, character: Adventurer) -> list[dict[str, Any]]:
        if not character.alive:
            return []
        me, living = character.id, [id for id in fight.order if campaign.characters[id].alive]
        commands: list[dict[str, Any]] = [
            {"type": "attack", "attacker": me, "target": target, "weapon": weapon}
            for weapon in sorted(character.weapons)
            if not bar_to_attacking(campaign, character, weapon)
            for target in living
            if target != me
        ]
        if not bar_to_acting(campaign, character):
            for target in living:
                uses = [("use-medpack", item) for item in items_for(campaign, character, "medpack")]
                if campaign.characters[target].bleeding:
                    uses += [("first-aid", item) for item in items_for(campaign, character, "first-aid")]
                commands += (
                    {"type": use, "healer": me, "target": target, "item": item} for use, item in uses
                )
        if not bar_to_moving(campaign, character):
            commands.append({"type": "move", "character": me})
        return commands


def _attacks_left(campaign: Game, character: Adventurer, weapon: str) -> int:
    if not character.alive or bar_to_attacking(campaign, character, weapon):
        return 0
    if character.health(campaign) == "disabled":
        return 1
    return len(character.weapons[weapon].attacks) - character.attacks_made


RULESET = D20House()
