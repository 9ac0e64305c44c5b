"""`create.order`."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from domain.campaign import MoneyChanged
from domain.core import Appraisal, Budget, Fault, spoken
from ..engine import Situation, base_of, fire, max_bar, profile, stack
from ..growth.points import grant_skill_points
from ..health import Shifted, gain
from ..state import Build, Game, GameTable, Person, Pick
from ..terms import SENSES, STATS, Stat, stat_modifier
from . import moods
from .body import SizeChanged, measure
from .outline import Built, Outline, parts_of, refuse_all
from .picks import conflicts, option_of
from .story import tell_story

STAT_POINTS = 50
STARTING_CENTS = 1_000
SKILL_POINTS = 10
"""`start.skills`."""


def price(score: int) -> int:
    """`buy.raise` and `buy.lower`: a refund is negative."""
    steps = score - 10
    return steps * (abs(steps) + 1) // 2


_Score = Annotated[int, Meta(ge=-1_000, le=1_000, extra_json_schema={"minimum": 1, "maximum": 20})]
"""The rules refuse what is outside 1 to 20, so that it is named among the other faults."""


class CreateCharacter(Outline, tag="create-character"):
    """Create a character. `choices` answers whatever a race, background or trait asks."""

    stats: dict[Stat, _Score] = {}
    roll_size: Annotated[bool, Meta(description="Roll height and weight. Otherwise each 3d20 is 31.")] = False
    niche_approved: bool = False

    gm_fields = ("npc", "lacks", "niche_approved")
    purposes = {"height": 20, "weight": 20, **moods.PURPOSES}

    def _out_of_range(self) -> list[Fault]:
        wrong = ((stat, score) for stat, score in self.stats.items() if not 1 <= score <= 20)
        return [
            Fault(f"`stats.{stat}` must be from 1 to 20, not {score}.", "buy.limits") for stat, score in wrong
        ]

    def appraise(self, campaign: Game) -> Appraisal:
        faults = self._out_of_range()
        picks = self.read_picks(campaign, faults)
        return Appraisal([*faults, *self._forbidden(campaign, picks)], self._budgets(campaign, picks))

    def build(self, table: GameTable, character: Person) -> None:
        campaign, id = table.campaign, character.id
        impossible = self._out_of_range()
        picks = self.read_picks(campaign, impossible)
        refuse_all(table, impossible, list(self._forbidden(campaign, picks)))
        scores: dict[str, int] = {stat: self.stats[stat] for stat in STATS if stat in self.stats}
        spare = max(0, STAT_POINTS - sum(map(price, scores.values())))
        table.emit(Built(id, scores, tuple(picks), spare, rule="create.order"))
        if keenness := stat_modifier(self.stats.get("per", 10)):
            for sense in SENSES:
                table.emit(Shifted(id, sense, keenness, "bought-per", rule="buy.senses"))
        self.take_shape(table, character, self.niche_approved)
        size = measure(table, character, self.roll_size)
        table.emit(SizeChanged(id, *size, rule="body.weight" if self.roll_size else "body.skipped"))
        situation = Situation(campaign, character)
        if cents := stack(situation, "starting-money", STARTING_CENTS).resolve(0):
            table.emit(MoneyChanged(id, cents, "starting-money", rule="start.money"))
        grant_skill_points(table, character, "any", SKILL_POINTS)
        fire(table, "created", situation)
        for bar in character.bars:
            gain(table, character, bar, max_bar(campaign, character, bar), "base.maximum")
        if self.niche_skill and not self.niche_approved:
            table.remind("their niche skill awaits `approve-niche`", id, rule="niche.approval")
        tell_story(table, character, self.ties, self.motive)

    def _budgets(self, campaign: Game, picks: list[Pick]) -> dict[str, Budget]:
        """The trait points allowed are those that the build's own drawbacks earn."""
        points = [option_of(campaign, pick).points for pick in picks]
        if self.niche_skill:
            points.append(-5 * (self.niche_skill.bonus - 2))
        return {
            "stat-points": Budget(sum(map(price, self.stats.values())), STAT_POINTS),
            "trait-points": Budget(-sum(p for p in points if p < 0), sum(p for p in points if p > 0)),
        }

    def _forbidden(self, campaign: Game, picks: list[Pick]) -> Iterator[Fault]:
        options = campaign.options
        # `base.options`
        switches = (
            (self.race, options.races, "races", "race"),
            (self.background, options.backgrounds, "backgrounds", "background"),
            (self.traits, options.traits, "traits", "traits"),
            (self.roll_size, options.height_and_weight, "rolled height and weight", "roll_size"),
        )
        for given, allowed, what, field in switches:
            if given and not allowed:
                yield Fault(f"This campaign does not use {what}. Leave `{field}` out.", "base.switches")
        stats, traits = self._budgets(campaign, picks).values()
        if stats.spent > stats.allowed:
            yield Fault(
                f"These stats cost {stats.spent} points, and the budget is {STAT_POINTS}.",
                "buy.budget",
                "/stats",
            )
        yield from conflicts(campaign, picks)
        if (balance := traits.allowed - traits.spent) < 0:
            yield Fault(
                f"The trait-point balance is {balance}, and may not end below 0.", "points.balance", "/traits"
            )
        yield from self._floors(campaign, picks)

    def _floors(self, campaign: Game, picks: list[Pick]) -> Iterator[Fault]:
        draft = Person(id="", name=self.name, build=Build(picks=picks, main_arm=self.main_arm))
        features = profile(campaign, draft)
        sums = {part: features.hp_stack(campaign, draft, part).total for part in parts_of(picks)}
        if "lucidity" not in self.lacks:
            base = base_of(draft, "max-lucidity")
            sums["lucidity"] = features.stack(Situation(campaign, draft), "max-lucidity", base).total
        for what, most in sums.items():
            if most < 1:
                detail = f"This build leaves a maximum of {most} for {spoken(what)}, and it needs 1."
                yield Fault(detail, "create.floors")
