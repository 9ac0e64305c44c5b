"""What a character is, beyond their numbers: sex, main arm, ties, motive and niche skill."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.core import Look, Modifier, Names, Present, Prose, Refusal, Title, Viewer, Weight
from domain.core.bases import CharacterCommand, OwnCommand, SheetEvent
from ..engine import Section
from ..state import Game, GameTable, Niche, Person, Place, Sex, Side

Ties = Annotated[tuple[Prose, ...], Meta(max_length=20, description="One for each other character.")]


class NicheSkill(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: Title
    bonus: Annotated[int, Meta(ge=3, le=1_000)] = 3


class Described(SheetEvent, tag="described"):
    """A new character's sex, if it was given, and main arm."""

    sex: Sex | None = None
    main_arm: Side = "right"

    weight = Weight.ROUTINE

    def apply(self, campaign: Game) -> None:
        build = campaign.characters[self.character].changed().build
        build.sex, build.main_arm = self.sex, self.main_arm

    def text(self, name: Names) -> str:
        sex = f"{self.sex} and " if self.sex in ("male", "female") else ""
        return f"{name(self.character)} is {sex}{self.main_arm}-handed"


class StoryTold(SheetEvent, tag="story-told"):
    """A character's ties or motive were written down, in place of the old."""

    ties: tuple[Prose, ...] = ()
    motive: Prose | None = None

    def apply(self, campaign: Game) -> None:
        build = campaign.characters[self.character].build
        build.ties, build.motive = self.ties or build.ties, self.motive or build.motive

    def text(self, name: Names) -> str:
        told = [f"a tie ({tie})" for tie in self.ties] + [f"a motive ({self.motive})"] * bool(self.motive)
        return f"{name(self.character)} has {', '.join(told)}"


class NicheLearnt(SheetEvent, tag="niche-learnt"):
    """A character has a niche skill."""

    skill: Title
    bonus: int

    says = "{character} has {bonus:+} in a niche skill ({skill})"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].build.niche = Niche(self.skill, self.bonus, False)


class NicheChanged(SheetEvent, tag="niche-changed"):
    """The GM approved a niche skill, or moved its bonus by `amount`."""

    amount: int = 0

    says = "{character}'s niche skill {amount:changes by {amount:+}|is approved}"

    def apply(self, campaign: Game) -> None:
        build = campaign.characters[self.character].build
        if niche := build.niche:
            build.niche = replace(niche, bonus=niche.bonus + self.amount, approved=True)


def tell_story(table: GameTable, person: Person, ties: tuple[str, ...], motive: str | None) -> None:
    if ties or motive:
        table.emit(StoryTold(person.id, ties, motive, rule="start.story"))
    lacks = {"ties to two other characters": len(person.build.ties) < 2, "a motive": not person.build.motive}
    if not person.npc and (missing := [what for what, lacking in lacks.items() if lacking]):
        table.remind(f"they still need {' and '.join(missing)}", person.id, rule="start.story")


class SetStory(OwnCommand, tag="set-story"):
    """Write down a character's ties to others, or their reason for setting out."""

    ties: Ties = ()
    motive: Prose | None = None

    subject = ("character",)

    @classmethod
    def present(cls, look: Look[Game]) -> Present:
        persona = _persona(look.campaign, look.campaign.characters[look.character], look.viewer)
        return Present({"ties": persona.ties, "motive": persona.motive})

    def play(self, table: GameTable, person: Person) -> None:
        if not (self.ties or self.motive):
            raise Refusal("Give `ties`, a `motive` or both.", "start.story")
        table.conceal_command(person.numbers_seen_by)
        tell_story(table, person, self.ties, self.motive)


class ApproveNiche(CharacterCommand, tag="approve-niche"):
    """Approve a niche skill: it copies no trait, and is of little use in combat."""

    def play(self, table: GameTable, person: Person) -> None:
        if person.build.niche is None or person.build.niche.approved:
            raise Refusal(f"{person.name} has no niche skill that awaits approval.", "niche.approval")
        table.emit(NicheChanged(person.id, rule="niche.approval"))


def niche_bonus(table: GameTable, person: Person) -> Modifier:
    if (niche := person.build.niche) is None:
        raise Refusal(f"{person.name} has no niche skill. Leave `niche` out.", "niche.skill")
    if not niche.approved:
        table.forbid(f"The GM has yet to `approve-niche` for {person.name}.", "niche.approval")
    return Modifier("niche-skill", niche.bonus)


class Persona(Struct, omit_defaults=True):
    main_arm: Side
    sex: Sex | None = None
    ties: tuple[Prose, ...] = ()
    motive: Prose | None = None
    place: Place | None = None
    groups: tuple[str, ...] = ()
    child: bool = False


def _persona(campaign: Game, person: Person, viewer: Viewer) -> Persona:
    build, social = person.build, person.social
    groups = social.groups if viewer.sees(person.owners) else ()
    return Persona(build.main_arm, build.sex, build.ties, build.motive, build.place, groups, social.child)


def _adjust_niche(table: GameTable, person: Person, path: list[str], amount: int) -> None:
    table.emit(NicheChanged(person.id, amount))


PERSONA = Section("persona", Persona, _persona)
NICHE = Section("niche_skill", Niche | None, lambda c, p, _: p.build.niche, adjust=_adjust_niche)
