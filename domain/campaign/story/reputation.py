"""A character's general reputation, and their standing with each faction."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from domain.campaign.story.topics import topic_name
from domain.core.about import topics_known_to
from domain.core.audience import ALL_SEEING, GM_ONLY, Audience
from domain.core.command import Command
from domain.core.event import Event, Names, Weight
from domain.core.fields import Amount, CharacterId, FactionId, Prose, Spellings, TopicId
from domain.core.ids import plain_id
from domain.core.lore import Band
from domain.core.state import Campaign
from domain.core.table import Table


def reputation_audience(campaign: Campaign[Any], organisation: str | None = None) -> Audience:
    """`reputation.secret`."""
    return None if campaign.options.reputation_visible and not campaign.lore.hides(organisation) else GM_ONLY


def band_of(bands: Sequence[Band], score: int) -> str | None:
    if not bands:
        return None
    rising = sorted(bands, key=lambda band: band.at_least)
    return next((band for band in reversed(rising) if band.at_least <= score), rising[0]).name


def _with(organisation: str | None, name: Names) -> str:
    return f" with {topic_name(name, organisation)}" if organisation else ""


class ReputationChanged(Event, tag="reputation-changed"):
    """Reputation moved: the general score, unless an organisation is named."""

    character: CharacterId
    amount: int
    reason: Prose
    organisation: TopicId | None = None
    called: str | None = None
    """The name of a new organisation, as it was typed."""

    weight = Weight.NOTABLE
    shows_numbers = True

    def apply(self, campaign: Campaign[Any]) -> None:
        character = campaign.characters[self.character]
        if self.organisation is None:
            character.reputation += self.amount
        else:
            scores = character.organisations
            scores[self.organisation] = scores.get(self.organisation, 0) + self.amount
            if self.called and self.organisation not in (names := campaign.lore.faction_names):
                campaign.lore = replace(campaign.lore, faction_names=names | {self.organisation: self.called})

    def text(self, name: Names) -> str:
        where = _with(self.organisation, name)
        moved = f"{'gains' if self.amount >= 0 else 'loses'} {abs(self.amount) or 'no'}"
        return f"{name(self.character)} {moved} reputation{where} ({self.reason})"


class BandCrossed(Event, tag="band-crossed"):
    """A change of reputation took a character into another of the GM's bands."""

    character: CharacterId
    band: str
    was: str
    organisation: TopicId | None = None

    weight = Weight.NOTABLE
    shows_numbers = True
    alarm = "standing"

    def text(self, name: Names) -> str:
        where = _with(self.organisation, name)
        return f"{name(self.character)} is now {self.band}{where or ' in general'} (was {self.was})"


def _is_near(typed: str, known: str) -> bool:
    """One letter more, less, changed or swapped, whatever the hyphens and a leading "the"."""
    short, long = sorted((id.removeprefix("the-").replace("-", "") for id in (typed, known)), key=len)
    start = next((at for at, letter in enumerate(short) if letter != long[at]), len(short))
    short, long = short[start:], long[start:]
    swapped = short[1::-1] + short[2:]
    return long[1:] in (short, short[1:]) or long == swapped


def _warn_of_a_typo(table: Table[Any], organisation: str) -> None:
    known = topics_known_to(table.campaign, ALL_SEEING)
    for topic in () if organisation in known else known.values():
        if topic.kind == "faction" and any(
            _is_near(organisation, id) for id in (topic.id, plain_id(topic.name))
        ):
            table.warn(
                f"'{organisation}' is a new organisation. Did you mean {topic.name}? If so, amend this entry."
            )
            return


def change_reputation(
    table: Table[Any],
    character: str,
    amount: int,
    reason: str,
    organisation: str | None,
    rule: str | None = None,
) -> None:
    campaign, audience = table.campaign, reputation_audience(table.campaign, organisation)
    person = campaign.characters[character]
    score = person.reputation if organisation is None else person.organisations.get(organisation, 0)
    if organisation and organisation not in person.organisations:
        _warn_of_a_typo(table, organisation)
    called = None
    if organisation not in campaign.lore.topics and organisation not in campaign.lore.faction_names:
        called = getattr(table.command, "spellings", {}).get(organisation)
    changed = ReputationChanged(
        character, amount, reason, organisation, called, rule=rule or table.ruleset.reputation_rule
    )
    table.conceal_command(table.emit(changed, audience).seen_by)
    was, band = (band_of(campaign.options.reputation_bands, at) for at in (score, score + amount))
    if was and band and was != band:
        table.emit(BandCrossed(character, band, was, organisation), audience)


class ChangeReputation(Command, tag="change-reputation"):
    """Raise or lower the reputation of one character or several."""

    characters: Annotated[tuple[CharacterId, ...], Meta(min_length=1)]
    amount: Amount
    reason: Prose
    organisation: Annotated[FactionId, Meta(description="A faction. A new name makes one.")] | None = None
    spellings: Spellings = {}

    def decide(self, table: Table[Any]) -> None:
        for character in dict.fromkeys(self.characters):
            change_reputation(table, character, self.amount, self.reason, self.organisation)
