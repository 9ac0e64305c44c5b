"""The body part that an attack roll strikes, and the circumstances that it is made under."""

from ..engine import Active, Blow, Book, Column, Feature, Situation, Small
from ..health import whole_parts
from ..state import GameTable, Person


class BodyPartEntry(Feature, frozen=True):
    """What the attacker gains by striking a part, and its face in each column of the d6."""

    general: Small | None = None
    rapid: Small | None = None


BODY_PARTS = Book("part", BodyPartEntry)

CIRCUMSTANCES = Book("circumstance", Feature)
"""Facing, cover and the like: features that one side has for one attack."""


def circumstance(situation: Situation, id: str) -> None:
    situation.extras += (Active("circumstance", id, CIRCUMSTANCES.get(situation.campaign, id)),)


def part_faces(table: GameTable, person: Person, column: Column = "general") -> dict[int, str]:
    """The parts that a d6 can give."""
    entries = BODY_PARTS.entries(table.campaign)
    faces = {getattr(entries[part], column): part for part in whole_parts(table.campaign, person)}
    return {face: part for face, part in faces.items() if face in range(1, 7)}


def roll_part(table: GameTable, roller: Person, faces: dict[int, str]) -> str:
    """`part.pick`: a destroyed or absent part is rolled again."""
    if len(faces) <= 1:
        return next(iter(faces.values()), "torso")
    while (face := table.roll("part", roller.id, "1d6", rule="part.pick").total) not in faces:
        pass
    return faces[face]


def roll_parts(table: GameTable, roller: Person, faces: dict[int, str], count: int) -> list[str]:
    """So many different parts, or as many as there are."""
    struck: list[str] = []
    while faces and len(struck) < count:
        struck.append(roll_part(table, roller, faces))
        faces = {face: part for face, part in faces.items() if part not in struck}
    return struck


def random_part(table: GameTable, blow: Blow) -> str:
    return roll_part(table, blow.attacker.person, part_faces(table, blow.defender.person, blow.column))
