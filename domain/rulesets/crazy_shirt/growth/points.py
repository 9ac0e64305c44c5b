"""Skill points granted at creation."""

from domain.core import Id, SheetEvent, Weight
from ..engine import Active, Hook, Positive, Situation
from ..state import Game, GameTable, Person


class SkillPointsChanged(SheetEvent, tag="skill-points-changed"):
    """Unspent skill points for one tree, or for `any`, rose or fell."""

    tree: str
    amount: int

    weight = Weight.ROUTINE
    says = "{character} {amount:sign gains|spends} {amount:size skill point} ({tree:spoken} tree)"

    def apply(self, campaign: Game) -> None:
        points = campaign.characters[self.character].growth.skill_points
        points[self.tree] = points.get(self.tree, 0) + self.amount


def grant_skill_points(table: GameTable, person: Person, tree: str, amount: int) -> None:
    table.emit(SkillPointsChanged(person.id, tree, amount, rule="skill.points"))


class SkillPoints(Hook, frozen=True, tag="skill-points"):
    """Grants skill points for a tree, for `any`, or by default for the tree chosen with the feature."""

    amount: Positive
    tree: Id | None = None

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        grant_skill_points(table, situation.person, self.tree or active.choice or "any", self.amount)
