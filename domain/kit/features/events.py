"""A feature comes, runs down and goes. A condition runs down and is revealed by the same events."""

from typing import Annotated, Any

from msgspec import Meta

from domain.campaign.time.clock import duration
from domain.core.audience import GM_ONLY
from domain.core.bases import SheetEvent
from domain.core.event import Event, Names, Weight
from domain.core.fields import Prose
from domain.core.state import Campaign
from domain.effects import durations
from domain.kit import upgrades
from domain.kit.lasting import FEATURE, Borne

Old = Annotated[bool, Meta(description="From release 0.2.0 or earlier: other events move the numbers.")]


class FeatureEvent(SheetEvent):
    feature: str


class FeatureGained(FeatureEvent, tag="feature-gained"):
    """A character gained a feature, or its time started again."""

    adds: dict[str, int] = {}
    seconds: int | None = None
    unit: int = 1
    hidden: bool = False
    reason: Prose | None = None
    included: Old = True

    weight = Weight.NOTABLE

    @property
    def veils(self) -> bool:  # type: ignore[override]
        """A hidden one keeps its own audience. A veil would also hide what follows from its numbers."""
        return not self.hidden

    def apply(self, campaign: Campaign[Any]) -> None:
        character, id = campaign.characters[self.character], self.feature
        adds, seconds, seen_by = (
            dict(sorted(self.adds.items())),
            self.seconds,
            GM_ONLY if self.hidden else None,
        )
        if self.included:
            upgrades.include(character, id, upgrades.Included(adds, seconds, self.unit, hidden=self.hidden))
        else:
            new = Borne(FEATURE, id, seconds, length=seconds, unit=self.unit, adds=adds, seen_by=seen_by)
            durations.start(character.lasting, new)

    def text(self, name: Names) -> str:
        lasting = f" for {duration(self.seconds)}" if self.seconds else ""
        why = f" ({self.reason})" if self.reason else ""
        return f"{name(self.character)} gains “{name.of(self.feature)}”{lasting}{why}"

    def on_reveal(self) -> Event | None:
        return FeatureRevealed(self.character, self.feature) if self.hidden else None


class FeatureRevealed(FeatureEvent, tag="feature-revealed"):
    """A feature or a condition that was given in secret now shows on the sheet."""

    kind: str = FEATURE

    says = "{character}'s “{feature:spoken}” is revealed"

    def apply(self, campaign: Campaign[Any]) -> None:
        if self.character not in campaign.characters:
            return
        character = campaign.characters[self.character]
        if borne := durations.find(character.lasting, self.kind, self.feature):
            borne.seen_by = None
        elif self.kind == FEATURE and (old := character.features.get(self.feature)):
            old.hidden = False


class FeatureAged(FeatureEvent, tag="feature-aged"):
    """A timed feature or condition ran down."""

    seconds: int
    kind: str = FEATURE

    weight = Weight.ROUTINE

    def apply(self, campaign: Campaign[Any]) -> None:
        character = campaign.characters[self.character]
        if borne := durations.find(character.lasting, self.kind, self.feature):
            durations.run_down([borne], self.seconds)
        else:
            character.features[self.feature].elapsed += self.seconds

    def text(self, name: Names) -> str:
        return f"{name(self.character)}'s “{name.of(self.feature)}” runs down by {duration(self.seconds)}"


class FeatureEnded(FeatureEvent, tag="feature-ended"):
    """A feature ended."""

    reason: Prose | None = None
    included: Old = True

    weight = Weight.NOTABLE
    alarm = "feature-ended"
    says = "{character}'s “{feature:spoken}” ends{reason:aside}"

    def apply(self, campaign: Campaign[Any]) -> None:
        character = campaign.characters[self.character]
        if self.included:
            del character.features[self.feature]
        else:
            character.lasting = durations.ending(character.lasting, FEATURE, self.feature)
