"""The rulebook as the service sees it."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any

from msgspec import Struct, to_builtins

from domain.core import Command, Countdown, Fight, Modifier, Purposes, Refusal, Viewer, numbers_in, unknown
from domain.effects.profile import UNEXPLAINED
from domain.kit import KIT_CATALOGUES, each_within
from domain.kit.steps.checking import at
from .assembly.game import WholeGame
from .assembly.kit import OnTheKit
from .assembly.lists import LISTS, points_of
from .assembly.purposes import PURPOSES
from .assembly.sheet import SECTIONS, Sheet
from .assembly.slips import refuse_slips
from .assembly.timers import TIMERS
from .combat import turns, view
from .combat.aftermath import list_casualties
from .downtime import passing
from .engine import BOOKS, PACKAGE, Feature
from .health import Condition, changing_features, die
from .magic.offers import harms
from .sheet.display import display, shown_effect, turn_facts
from .sheet.records import secret_rows
from .state import Game, GameTable, Person

_SECTIONS = {section.name: section for section in SECTIONS}


class CrazyShirt(OnTheKit):
    id = "crazy-shirt"
    name = "Crazy Shirt"
    package = PACKAGE
    lists = LISTS
    campaign_type = WholeGame
    sheet_type = Sheet
    catalogues = (*(BOOKS[kind] for kind in sorted(BOOKS)), *KIT_CATALOGUES)
    turn_rule = "turn.actions"
    reputation_rule = "reputation.scores"
    purposes = PURPOSES

    display = staticmethod(display)
    shown_effect = staticmethod(shown_effect)
    turn_facts = staticmethod(turn_facts)
    points_of = staticmethod(points_of)
    in_danger = staticmethod(passing.in_danger)
    stabilise = staticmethod(passing.end_danger)
    pass_time = staticmethod(passing.pass_time)
    acting_every_turn = staticmethod(passing.acting_every_turn)
    roll_initiative = staticmethod(turns.roll_initiative)
    begin_turn = staticmethod(turns.begin_turn)
    end_turn = staticmethod(turns.end_turn)
    leave_fight = staticmethod(turns.leave_fight)
    combatant = staticmethod(view.combatant)
    harms = staticmethod(harms)
    end_fight = staticmethod(list_casualties)

    def purposes_of(self, command: type[Command]) -> Purposes:
        purposes = super().purposes_of(command)
        if issubclass(command, passing.TakesTime):
            purposes |= self.purposes_of(passing.AdvanceTime)
        return purposes

    def sheet(self, campaign: Game, character: Person, viewer: Viewer) -> Struct:
        return Sheet(*(section.show(campaign, character, viewer) for section in SECTIONS))

    def explain(self, campaign: Game, character: Person, viewer: Viewer) -> dict[str, Sequence[Modifier]]:
        explained: dict[str, Sequence[Modifier]] = {}
        rows = secret_rows(campaign, viewer)
        for path, number in numbers_in(to_builtins(self.sheet(campaign, character, viewer))).items():
            steps = path.split(".")
            explain = _SECTIONS[steps[0]].explain
            sources = explain(campaign, character, steps, viewer.sees(character.owners)) if explain else None
            explained[path] = [
                Modifier(UNEXPLAINED, source.amount) if source.label in rows else source
                for source in ([Modifier("recorded", number)] if sources is None else sources)
            ]
        return explained

    def adjust(self, table: GameTable, character: Person, path: str, amount: int) -> None:
        steps = path.split(".")
        if (adjust := _SECTIONS[steps[0]].adjust) is None:
            super().adjust(table, character, path, amount)
        elif amount:
            adjust(table, character, steps, amount)

    def check_homebrew(self, table: GameTable, kind: str, id: str) -> None:
        campaign = table.campaign
        super().check_homebrew(table, kind, id)
        entry = self.catalogue(kind).get(campaign, id)
        # An earlier release stored such entries, and a correction must get past them.
        if not table.hindsight:
            refuse_slips(entry, kind, id)
        if isinstance(entry, Condition):
            with at(f"{kind}.{id}.while"):
                entry.check_while()
        for effect in entry.all_effects if isinstance(entry, Feature) else ():
            for other_kind, other in effect.all_references():
                kinds = [known for known, book in BOOKS.items() if issubclass(book.schema, Feature)]
                if other_kind not in kinds:
                    raise Refusal(unknown("kind of feature", other_kind, kinds))
                BOOKS[other_kind].get(campaign, other)

    def redefining(self, table: GameTable) -> AbstractContextManager[None]:
        return each_within(
            changing_features, table, [c.id for c in table.campaign.characters.peek() if c.alive]
        )

    def countdowns(self, campaign: Game, character: Person) -> Iterable[Countdown]:
        own = (countdown for timers in TIMERS for countdown in timers(campaign, character))
        return [*super().countdowns(campaign, character), *own]

    def kill(self, table: GameTable, character: Person, cause: str) -> None:
        die(table, character, cause, None)

    def before_advance(self, table: GameTable, seconds: int) -> None:
        super().before_advance(table, seconds)
        passing.refuse_open_wounds(table, seconds)

    def legal_commands(self, campaign: Game, fight: Fight, character: Person) -> Sequence[dict[str, Any]]:
        return view.legal_commands(self, campaign, fight, character)


RULESET = CrazyShirt()
