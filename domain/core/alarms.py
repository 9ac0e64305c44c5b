"""What stops time early, because it needs a decision."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from domain.core.death import harm_in_words
from domain.core.event import Event, Names, Weight, spoken
from domain.core.fields import CharacterId, Id, among
from domain.refusal import Refusal, unknown

StopOn = Annotated[
    tuple[Annotated[Id, among("alarm")], ...], Meta(description="Alarms that stop it early, or `anything`.")
]


class AdvanceStopped(Event, tag="advance-stopped"):
    """An advance stopped early, because something needs a decision.

    With `safely` it stopped before a `character` came to `harm`, perhaps by the command of a `timer`.
    """

    cause: str
    character: CharacterId | None = None
    harm: str | None = None
    certain: bool = True
    timer: str | None = None

    weight = Weight.NOTABLE

    def text(self, name: Names) -> str:
        if self.character is None:
            return f"The advance stops early ({spoken(self.cause)})"
        return f"The advance stops early, because {self.danger(name)}"

    def danger(self, name: Names) -> str:
        timer = f" when the timer “{self.timer}” fires" if self.timer else ""
        harm = harm_in_words(self.harm or "come to harm", name)
        return f"{name(self.character or '')} {'would' if self.certain else 'could'} {harm}{timer}"


def watched_alarms(stop_on: Sequence[str], known: Sequence[str]) -> Sequence[str]:
    for alarm in stop_on:
        if alarm != "anything" and alarm not in known:
            raise Refusal(unknown("alarm", alarm, [*known, "anything"]))
    return known if "anything" in stop_on else stop_on


def first_alarm(alarms: Sequence[str], events: Sequence[Event]) -> tuple[str, Event] | None:
    loud = [event for event in events if event.alarm]
    return next(((alarm, event) for alarm in alarms for event in loud if event.sounds(alarm)), None)
