"""What all social checks share: who may speak to whom, and the speaker's roll."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from msgspec import Meta

from domain.campaign import require_present
from domain.core import CharacterId, Command, Levels, Modifier, Modifiers, Prose, Purposes, Rolled, spoken
from domain.refusal import Refusal
from ..characters.story import niche_bonus
from ..combat import act
from ..engine import Situation, base_of, check_bonus, doing, fire, has, profile, roll_d20, stack
from ..state import Game, GameTable, Person, Stat, stat_modifier
from .talks import talk_of

Level = Annotated[int, Meta(ge=1, le=3)]

PURPOSES: Purposes = {
    "check": 20, "temper": 20,
    "initiative": 20, "tie-break": 10_000, "save": 20, "recovery": 20, "death-save": 20, "blood": None,
}  # fmt: skip
"""Any social check can lead to an insult, and so to a fight."""


def addressing(campaign: Game, speaker: Person, listener: Person, stat: Stat, *tags: str) -> Situation:
    situation = doing(campaign, speaker, "stat-check", "social", stat, *tags)
    situation.other = Situation(campaign, listener, other=situation)
    return situation


def roll_speech(
    table: GameTable,
    situation: Situation,
    listener: Person,
    stat: Stat,
    rule: str,
    dc: int | None = None,
    modifiers: Sequence[Modifier] = (),
    advantage: int = 0,
) -> Rolled:
    """`social.total`."""
    bonus = check_bonus(situation, stat)
    if toward := stack(situation, "social-score").total:
        score = stack(situation, stat, base_of(situation.person, stat)).resolve()
        bonus.add("this-listener", stat_modifier(score + toward) - stat_modifier(score))
    bonus.add("rapport", talk_of(situation.person, listener).rapport)
    bonus.modifiers += modifiers
    bonus.advantage += advantage
    return roll_d20(table, situation, "check", bonus, rule, dc)


def _brief_gm(table: GameTable, speaker: Person) -> None:
    """`social.role-play` and `reputation.effect`."""
    actives = profile(table.campaign, speaker).actives
    known = dict.fromkeys(spoken(a.id) for a in actives if a.kind in ("race", "background", "trait"))
    if known:
        table.remind(f"people may react to: {', '.join(known)}", speaker.id, rule="social.role-play")
    scores = [f"{speaker.reputation:+} in general"]
    scores += (f"{score:+} with {spoken(id)}" for id, score in sorted(speaker.organisations.items()))
    table.remind(f"their reputation is {', '.join(scores)}", speaker.id, rule="reputation.effect")


class Speak(Command, kw_only=True):
    speaker: CharacterId
    listener: CharacterId
    niche: Annotated[bool, Meta(description="The speaker's niche skill bears on this.")] = False
    modifiers: Modifiers = ()
    advantage: Levels = 0
    signs: Annotated[bool, Meta(description="The GM allows writing or signs.")] = False
    ruled_stat: Annotated[Stat, Meta(description="The GM has the speaker roll this stat.")] | None = None
    easily_led: (
        Annotated[Prose, Meta(description="Why the GM gives a bonus (`social.impressionable`).")] | None
    ) = None

    who = "owner"
    gm_fields: ClassVar[tuple[str, ...]] = ("signs", "ruled_stat", "easily_led")
    purposes = PURPOSES
    nests = False

    def people(self, table: GameTable) -> tuple[Person, Person]:
        characters = table.campaign.characters
        if self.speaker == self.listener:
            raise Refusal("A social check needs a listener other than the speaker.", "compliment.repeat").at(
                "listener"
            )
        speaker, listener = characters[self.speaker], characters[self.listener]
        table.conceal_command(speaker.numbers_seen_by)
        require_present(table, listener)
        if not self.signs and has(table.campaign, listener, "hears-nothing"):
            table.forbid(f"{listener.name} cannot hear, unless the GM allows `signs`.", "trait.mute-deaf")
        return speaker, listener

    def speak(
        self,
        table: GameTable,
        stat: Stat,
        tags: Sequence[str],
        rule: str,
        dc: int | None = None,
        mood: int = 0,
    ) -> tuple[Situation, Rolled] | None:
        """Pay the action and roll, after every other refusal. None if the action is lost."""
        campaign, stat = table.campaign, self.ruled_stat or stat
        speaker, listener = campaign.characters[self.speaker], campaign.characters[self.listener]
        modifiers = [Modifier("mood", mood), *self.modifiers]
        if self.niche:
            modifiers.append(niche_bonus(table, speaker))
        situation = addressing(campaign, speaker, listener, stat, *tags, *["signs"] * self.signs)
        if not act(table, situation, 1):
            return None
        _brief_gm(table, speaker)
        for person in (speaker, listener):
            fire(table, "converses", Situation(campaign, person))
        return situation, roll_speech(table, situation, listener, stat, rule, dc, modifiers, self.advantage)
