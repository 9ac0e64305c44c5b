"""`social.conversation`: what is kept for each speaker and listener, until it ends."""

from domain.core import CharacterEvent, CharacterId, Command, Names, Viewer, Weight, spoken
from ..engine import Company, Section
from ..state import Game, GameTable, Person, Talk

_RULE = "social.conversation"


class TalkEvent(CharacterEvent):
    listener: CharacterId

    def talk(self, campaign: Game) -> Talk:
        return campaign.characters[self.character].social.talks.setdefault(self.listener, Talk())


class Spoke(TalkEvent, tag="spoke"):
    """A social check was made. Compliments and insults have a `level`."""

    kind: str
    success: bool
    level: int | None = None

    weight = Weight.OUTCOME

    def apply(self, campaign: Game) -> None:
        if self.kind == "compliment" and self.level:
            self.talk(campaign).compliments += (self.level,)
        elif self.kind == "calm" and not self.success:
            self.talk(campaign).failed_calms += 1

    def text(self, name: Names) -> str:
        attempt = {"compliment": "compliment to", "insult": "insult to", "calm": "attempt to calm"}.get(
            self.kind, f"attempt at {spoken(self.kind)} with"
        )
        level, outcome = f"level {self.level} " if self.level else "", "succeeds" if self.success else "fails"
        return f"{name(self.character)}'s {level}{attempt} {name(self.listener)} {outcome}"


class RapportChanged(TalkEvent, tag="rapport-changed"):
    """A speaker's rapport with a listener rose or fell."""

    amount: int

    says = "{character} {amount:sign gains|loses} {amount:size} rapport with {listener}"

    def apply(self, campaign: Game) -> None:
        self.talk(campaign).rapport += self.amount


class Angered(TalkEvent, tag="angered"):
    """A listener's anger at a speaker rose."""

    amount: int

    veils = False
    says = "{listener}'s anger at {character} rises by {amount}"

    def apply(self, campaign: Game) -> None:
        self.talk(campaign).anger += self.amount


class TalkEnded(TalkEvent, tag="talk-ended"):
    """A conversation ended, and with it rapport, anger and the limits on attempts."""

    weight = Weight.ROUTINE
    says = "{character}'s conversation with {listener} is over"

    def apply(self, campaign: Game) -> None:
        del campaign.characters[self.character].social.talks[self.listener]


def talk_of(speaker: Person, listener: Person) -> Talk:
    return speaker.social.talks.get(listener.id) or Talk()


def set_rapport(table: GameTable, speaker: Person, listener: Person, rapport: int, rule: str) -> None:
    if change := rapport - talk_of(speaker, listener).rapport:
        table.emit(RapportChanged(speaker.id, listener.id, change, rule=rule))


def end_talks(table: GameTable, speaker: Person) -> None:
    if speaker.social.talks:
        for listener in list(speaker.social.talks):
            table.emit(TalkEnded(speaker.id, listener, rule=_RULE))


class EndConversation(Command, tag="end-conversation"):
    """End every conversation that these characters are in, as speaker or listener. With none named, all."""

    characters: Company = ()

    def decide(self, table: GameTable) -> None:
        pairs = [(person.id, to) for person in table.campaign.characters.peek() for to in person.social.talks]
        for speaker, listener in pairs:
            if not self.characters or speaker in self.characters or listener in self.characters:
                table.emit(TalkEnded(speaker, listener, rule=_RULE))


def _rapport(campaign: Game, person: Person, viewer: Viewer) -> dict[str, int]:
    talks = person.social.talks.items()
    return {id: talk.rapport for id, talk in talks if talk.rapport and viewer.sees(campaign.hidden.get(id))}


def _adjust(table: GameTable, person: Person, path: list[str], amount: int) -> None:
    table.emit(RapportChanged(person.id, path[1], amount))


RAPPORT = Section("rapport", dict[str, int], _rapport, adjust=_adjust)
