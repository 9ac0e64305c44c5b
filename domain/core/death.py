"""Characters die, and some live again."""

import re
from typing import Any

from domain.core.event import Event, Names, Peril, Weight, spoken
from domain.core.fields import CharacterId
from domain.core.state import Campaign

_MANNERS = {
    "wounds": "of their wounds",
    "harm": "of their wounds",
    "bleeding": "of blood loss",
    "failed-death-save": "on a failed death save",
    "death-failures": "after too many failed death saves",
    "three-failed-saves": "after three failed saves",
    "by-ruling": "by the GM's ruling",
    "settlement": "by the GM's ruling",
    "before-moving-in": "before the campaign moves in",
    "ritual": "in a ritual",
    "reincarnation": "as another takes their body",
    "the-circle": "outside the circle",
}
_KINDS = {
    "(.+)-destroyed": "of a destroyed {}",
    "lost-(.+)": "of losing their {}",
    "loss-of-(.+)": "of losing too much {}",
    "lack-of-(.+)": "for lack of {}",
}


def manner_of_death(cause: str, name: Names) -> str:
    """Follows "dies". Any other cause is a drug, a disease, a spell or the like."""
    for pattern, said in _KINDS.items():
        if found := re.fullmatch(pattern, cause):
            return said.format(name.of(found[1]))
    return _MANNERS.get(cause) or f"of {name.of(cause)}"


def harm_in_words(harm: str, name: Names) -> str:
    """A peril's harm is stored, with the cause of a death in brackets."""
    found = re.fullmatch(r"die \((.+)\)", harm)
    return f"die {manner_of_death(found[1].replace(' ', '-'), name)}" if found else harm


class Died(Event, tag="died"):
    """A character died."""

    character: CharacterId
    cause: str

    weight = Weight.OUTCOME
    alarm = "death"

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.characters[self.character].alive = False
        if self.character in campaign.present:
            campaign.present.remove(self.character)

    def text(self, name: Names) -> str:
        return f"{name(self.character)} dies {manner_of_death(self.cause, name)}"

    def peril(self, campaign: Any) -> Peril | None:
        return Peril(self.character, f"die ({spoken(self.cause)})", fatal=True)


class Revived(Event, tag="revived"):
    """A dead character lives again."""

    character: CharacterId

    weight = Weight.OUTCOME

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.characters[self.character].alive = True
        campaign.recount()

    def text(self, name: Names) -> str:
        return f"{name(self.character)} lives again"
