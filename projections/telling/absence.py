"""What a member missed, with their own characters first."""

from collections.abc import Sequence

from msgspec import Struct

from domain.core.event import Weight
from domain.history.story import public_address
from projections.events import Naming
from projections.telling.beats import Beat, condensed

MOST_OF_A_CHARACTER = 30
MOST_OF_THE_REST = 12
_CHIEF = 6


class News(Struct):
    entry: int | str
    """Where it starts."""
    day: int
    date: str | None
    short_date: str | None
    text: str
    secret: bool
    chief: bool
    """It is among the few to show where there is little room."""


class CharacterNews(Struct):
    character: str
    money_cents: int
    """How their money has changed in all."""
    news: list[News]
    more: int
    """How much lesser news is left out."""


class Absence(Struct):
    after: int
    """The entry that the member had read to."""
    head: int
    days: int
    """The days of the campaign that have closed since."""
    characters: list[CharacterNews]
    """Those whom the member plays."""
    news: list[News]
    """The rest of the story."""
    more: int


def weightiest(beats: Sequence[Beat], most: int, own: bool) -> list[int]:
    """Their places, in order. A loss counts for most where it is one's `own`, and of equals the newer."""

    def rank(at: int) -> tuple[int, int]:
        return Weight.OUTCOME if own and beats[at].loss else beats[at].weight, at

    return sorted(sorted(range(len(beats)), key=rank, reverse=True)[:most])


def news_of(beats: Sequence[Beat], name: Naming, own: bool) -> list[News]:
    beats = condensed(beats)
    chief = weightiest(beats, _CHIEF, own)
    return [
        News(
            public_address(beat.entry),
            beat.day,
            *name.dates(beat.day),
            beat.sentence,
            beat.secret,
            at in chief,
        )
        for at, beat in enumerate(beats)
    ]
