"""What a rulebook says about turns."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from domain.core.audience import Viewer
from domain.core.event import Names
from domain.core.ruleset import C, Ruleset, S
from domain.core.state import Fight
from domain.core.table import Table
from domain.fights.order import FightEnded


class FightingRuleset(Ruleset[S, C]):
    shared_packages = (*Ruleset.shared_packages, "domain.fights")
    turn_rule: ClassVar[str | None] = None
    """The rule that refuses to end a turn that is not the character's."""
    unit_of_length: ClassVar[str] = "m"

    def roll_initiative(self, table: Table[S], character: C, /) -> tuple[int, ...]:
        """A newcomer's initiative, then its tie-breakers. Remaining ties go to whoever joined first."""
        raise NotImplementedError

    def rank(self, campaign: S, fight: Fight, character: C, /) -> tuple[int, ...]:
        """A place in the order of a round, highest first."""
        return fight.initiative[character.id]

    def begin_round(self, table: Table[S], fight: Fight) -> None:
        """Runs before the first turn of each round."""

    def begin_turn(self, table: Table[S], fight: Fight, character: C, /) -> None:
        """Run what starts a turn. If it kills the character, the turn passes on."""

    def end_turn(self, table: Table[S], fight: Fight, character: C, /) -> None:
        """Run what ends a living character's turn."""

    def leave_fight(self, table: Table[S], fight: Fight, character: C, /) -> None:
        """Clear what lasts only for a fight. Runs for everyone when the fight ends."""

    def end_fight(self, table: Table[S], fight: Fight, /) -> None:
        """Runs once everyone has left."""

    def close_fight(self, table: Table[S], fight: Fight) -> None:
        for id in fight.order:
            with table.secretly(table.campaign.hidden.get(id)):
                self.leave_fight(table, fight, table.campaign.characters[id])
        self.end_fight(table, fight)
        table.emit(FightEnded(fight.id))

    def combatant(self, campaign: S, fight: Fight, character: C, viewer: Viewer, /) -> dict[str, Any]:
        """What the view of a fight says about one combatant: actions left, what is about to tick."""
        return {}

    def turn_facts(self, tracked: Mapping[str, Any], name: Names, acting: bool, /) -> Iterable[str]:
        """What `combatant` gave, in words, apart from the states that the sheet has."""
        return ()

    def legal_commands(self, campaign: S, fight: Fight, character: C, /) -> Sequence[dict[str, Any]]:
        """Commands that the character whose turn it is could send now, apart from `end-turn`."""
        return ()

    def harms(self, campaign: S, command: Mapping[str, Any], /) -> bool:
        """Whether one of the `legal_commands` does harm, although its actor is among its possible targets."""
        return False

    def before_advance(self, table: Table[S], seconds: int) -> None:
        for id in list(table.campaign.fights):
            if not table.tidies_up:
                table.forbid("A fight is still open. End it with `end-fight` first.")
            elif id in table.campaign.fights:
                with table.secretly(table.campaign.fights[id].seen_by):
                    self.close_fight(table, table.campaign.fights[id])
