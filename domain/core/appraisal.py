"""What a draft of a character costs, and all that is wrong with it."""

from msgspec import Struct


class Fault(Struct, frozen=True):
    detail: str
    rule: str | None = None
    pointer: str = ""
    """The field at fault, as in a refusal."""


class Budget(Struct, frozen=True):
    spent: int
    allowed: int


class Appraisal(Struct):
    faults: list[Fault] = []
    budgets: dict[str, Budget] = {}
    """By kind of point, such as `stat-points`."""
