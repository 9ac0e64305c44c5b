"""What `create-character` and `move-in` share."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from domain.campaign import NewCharacter
from domain.core import Fault, Id, Names, Prose, Refusal, SheetEvent, Weight, among, unknown, written
from ..engine import Situation, fire_own
from ..state import Game, GameTable, Person, Pick, Sex, Side
from ..terms import USUAL_PARTS
from .body import embody
from .children import mark_if_child
from .picks import RACES, Choice, actives_of, limbless, read_pick
from .story import Described, NicheChanged, NicheLearnt, NicheSkill, Ties


class Built(SheetEvent, tag="built"):
    """A character got their bought scores, race, background and traits."""

    scores: dict[str, int] = {}
    picks: tuple[Pick, ...] = ()
    spare_points: int = 0

    weight = Weight.ROUTINE

    def apply(self, campaign: Game) -> None:
        build = campaign.characters[self.character].changed().build
        build.base.update(sorted(self.scores.items()))
        build.picks += self.picks
        build.spare_points += self.spare_points

    def text(self, name: Names) -> str:
        chosen = [f"{written(stat)} {score}" for stat, score in sorted(self.scores.items())]
        chosen += (_said(pick, name) for pick in self.picks)
        return f"{name(self.character)} starts with {', '.join(chosen) or 'the base values'}"


def _said(pick: Pick, name: Names) -> str:
    return name.of(pick.id) + (f" ({name.of(pick.choice)})" if pick.choice else "")


def refuse_all(table: GameTable, impossible: Sequence[Fault], forbidden: Sequence[Fault]) -> None:
    """One refusal that names every fault. The GM can force those that are only `forbidden`."""
    if faults := [*impossible, *(forbidden if table.command.force is None else ())]:
        refusal = Refusal(" ".join(fault.detail for fault in faults), faults[0].rule)
        raise refusal.at(*faults[0].pointer.split("/")[1:])
    for fault in forbidden:
        table.forbid(fault.detail, fault.rule)


def parts_of(picks: Sequence[Pick]) -> tuple[str, ...]:
    """`object.form`. The one bar is a torso, so it has a torso's crits and injuries (`object.injuries`)."""
    return ("torso",) if limbless(picks) else USUAL_PARTS


class Outline(NewCharacter, kw_only=True):
    race: Annotated[Id, among("race"), Meta(description="A race, or an object's size.")] | None = None
    background: Annotated[Id, among("background")] | None = None
    traits: Annotated[tuple[Annotated[Id, among("trait")], ...], Meta(max_length=200)] = ()
    choices: Annotated[dict[Annotated[Id, among("pick-that-asks")], Choice], Meta(max_length=200)] = {}
    sex: Sex | None = None
    main_arm: Side = "right"
    lacks: Annotated[tuple[Literal["blood", "lucidity"], ...], Meta(max_length=2)] = ()
    niche_skill: NicheSkill | None = None
    ties: Ties = ()
    motive: Prose | None = None

    def read_picks(self, campaign: Game, faults: list[Fault]) -> list[Pick]:
        traits = list(dict.fromkeys(self.traits))
        named = [("race", self.race), ("background", self.background), *(("trait", id) for id in traits)]
        picks = [
            pick
            for kind, id in named
            if id
            for pick in read_pick(campaign, kind, id, self.choices.get(id), f"choices.{id}", faults)
        ]
        ids = [id for _, id in named if id]
        faults += (
            Fault(unknown("choice to make for", id, ids), "create.order")
            for id in self.choices
            if id not in ids
        )
        faults += (
            Fault(f"The trait '{id}' can be taken only once.", "points.picks")
            for id in traits
            if self.traits.count(id) > 1
        )
        if self.lacks and not ((race := RACES.find(campaign, self.race or "")) and race.inanimate):
            faults.append(Fault("Only an object can lack a bar. Leave `lacks` out.", "object.bars"))
        return picks

    def take_shape(self, table: GameTable, person: Person, approved: bool) -> None:
        """After `Built`: the description, the niche skill, and a whole body."""
        campaign = table.campaign
        if self.sex or self.main_arm != "right":
            table.emit(Described(person.id, self.sex, self.main_arm, rule="base.main-arm"))
        mark_if_child(table, person)
        if niche := self.niche_skill:
            table.emit(NicheLearnt(person.id, niche.name, niche.bonus, rule="niche.skill"))
            if approved:
                table.emit(NicheChanged(person.id, rule="niche.approval"))
        bars = ("blood", "lucidity", "mana", *["stamina"] * campaign.options.stamina)
        kept = tuple(bar for bar in bars if bar not in self.lacks)
        embody(table, person, parts_of(person.build.picks), kept, "base.maximum")
        for pick in person.build.picks:
            for active in actives_of(campaign, pick):
                fire_own(table, "gained", Situation(campaign, person), active)
