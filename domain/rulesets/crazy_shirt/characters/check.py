"""A check that the GM calls for."""

from domain.campaign import require_present
from domain.core import Levels, Modifiers, OwnCommand
from ..engine import Tag, check, checking, fire
from ..state import GameTable, Person, Stat
from .children import refuse_romance
from .difficulty import Difficulty, Tool, dc_of, helped_by
from .story import niche_bonus

_SOCIAL = frozenset(("persuasion", "deception", "intimidation", "romance", "winning-over", "job-interview"))


class Check(OwnCommand, tag="check"):
    """Roll d20 and a stat's modifier against a DC. `tags` say what it is for, such as `lockpicking`.

    With `niche`, the character's niche skill is added.
    """

    stat: Stat
    dc: Difficulty
    tags: tuple[Tag, ...] = ()
    modifiers: Modifiers = ()
    advantage: Levels = 0
    niche: bool = False
    tool: Tool | None = None

    purposes = {"check": 20}

    def play(self, table: GameTable, person: Person) -> None:
        if "romance" in self.tags:
            refuse_romance(table.campaign, person)
        require_present(table, person)
        modifiers = (*self.modifiers, niche_bonus(table, person)) if self.niche else self.modifiers
        modifiers += helped_by(self.tool)
        table.conceal_command(person.numbers_seen_by)
        situation = checking(
            table, person, self.stat, *self.tags, *(() if _SOCIAL.isdisjoint(self.tags) else ("social",))
        )
        fire(table, "may-act", situation)
        check(
            table, situation, self.stat, dc_of(self.dc), "check", "stat.modifier", modifiers, self.advantage
        )
