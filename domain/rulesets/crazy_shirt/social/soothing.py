"""Compliments, and calming someone down."""

from domain.core import Moot, Refusal
from ..engine import Book, Data, Situation, Small, fire
from ..health import gain
from ..state import GameTable
from .insults import insult_after_failing
from .mood import mood_of
from .speaking import PURPOSES, Level, Speak
from .talks import Spoke, set_rapport, talk_of

CALM_DC = 15
CALM_FAILURES = 3


class ComplimentLevel(Data, frozen=True):
    level: Level
    dc: Small
    rapport: Small | None = None
    lucidity: Small = 0


COMPLIMENTS = Book("compliment", ComplimentLevel)


class Compliment(Speak, tag="compliment"):
    """Compliment someone: level 1 is small, 2 flattery and 3 lavish praise. Each once a conversation."""

    level: Level = 1
    dc: Small | None = None
    insult_level: Level = 1

    gm_fields = (*Speak.gm_fields, "dc")

    def decide(self, table: GameTable) -> None:
        speaker, listener = self.people(table)
        levels = reversed(COMPLIMENTS.entries(table.campaign).values())
        if (entry := next((entry for entry in levels if entry.level == self.level), None)) is None:
            raise Refusal(f"This campaign has no compliment of level {self.level}.", "compliment.check").at(
                "level"
            )
        if self.level in talk_of(speaker, listener).compliments:
            table.forbid(
                f"{speaker.name} has tried a level {self.level} compliment on {listener.name} already.",
                "compliment.repeat",
            )
        # The roll carries no DC, as a natural 1 fails whatever its total.
        if not (spoke := self.speak(table, "charm", ("compliment",), "compliment.check")):
            return
        situation, rolled = spoke
        success = rolled.natural != 1 and rolled.total >= (entry.dc if self.dc is None else self.dc)
        table.emit(Spoke(speaker.id, listener.id, "compliment", success, self.level, rule="compliment.check"))
        if success:
            if entry.rapport is not None:
                rapport = max(entry.rapport, talk_of(speaker, listener).rapport)
                set_rapport(table, speaker, listener, rapport, "compliment.rapport")
            gain(table, listener, "lucidity", entry.lucidity, "compliment.check")
            fire(table, "praised", Situation(table.campaign, listener))
            return
        if rolled.natural == 1:
            set_rapport(table, speaker, listener, -1, "compliment.blunder")
        insult_after_failing(table, situation, listener, self.insult_level)


class Calm(Speak, tag="calm"):
    """Calm an upset listener, who regains 1d20 lucidity. Three failures end it for that conversation."""

    insult_level: Level = 1

    purposes = PURPOSES | {"lucidity": 20}

    def decide(self, table: GameTable) -> None:
        speaker, listener = self.people(table)
        if mood_of(table.campaign, listener) != "upset":
            table.refuse(Moot(f"{listener.name} is not upset.", "mood.calm"))
        if talk_of(speaker, listener).failed_calms >= CALM_FAILURES:
            table.forbid(f"{speaker.name} has failed three times to calm {listener.name}.", "mood.calm")
        if not (spoke := self.speak(table, "speech", ("calm",), "mood.calm", CALM_DC)):
            return
        situation, rolled = spoke
        table.remind("say whether they are sad or angry", listener.id, rule="mood.upset")
        table.emit(Spoke(speaker.id, listener.id, "calm", rolled.success, rule="mood.calm"))
        if rolled.success:
            restored = table.roll("lucidity", speaker.id, "1d20", rule="mood.calm").total
            gain(table, listener, "lucidity", restored, "mood.calm")
        else:
            insult_after_failing(table, situation, listener, self.insult_level)
