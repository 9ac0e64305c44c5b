"""What an audit reports."""

from msgspec import Struct

from projections.dice_changes import DiceChange
from projections.entries import DisputeView, Superseded


class Fault(Struct):
    """Something that does not verify."""

    entry: int | None
    detail: str


class Activity(Struct):
    member: str
    entries: int = 0
    commands: dict[str, int] = {}
    via: dict[str, int] = {}
    """How many of the entries each bot sent for them."""


class Act(Struct):
    """An override, a reveal or a redaction."""

    entry: int | str
    by: str
    text: str
    reason: str | None = None
    reason_told: bool = False
    """The text has the reason in it already."""


class CorrectionAct(Struct):
    entry: int
    by: str
    reason: str | None
    supersedes: list[Superseded]
    answers: list[str]
    """Each question that it put, with the answer. The GM's alone."""
    dice: list[DiceChange]
    """Every die that it drew, or left unused."""
    undone_by: int | None = None


class Retry(Struct):
    """A roll that was set aside, and the one that took its place."""

    character: str | None
    purpose: str
    entry: int | str
    total: int
    correction: int
    again: int | str
    total_again: int


class DiceCount(Struct):
    table: int = 0
    server: int = 0
    verified: int = 0
    """Server dice that were recomputed from a revealed seed."""
    unverifiable: int = 0
    """Server dice whose seed is still in use, is the GM's alone, or stayed behind in a fork or an import."""
    faces: dict[str, dict[str, dict[str, int]]] = {}
    """How often each face came up: by source, then by die, then by face."""


class Purse(Struct):
    character: str
    in_cents: int = 0
    out_cents: int = 0
    opening_cents: int | None = None
    closing_cents: int | None = None
    unexplained_cents: int | None = None
    """Closing, less opening and the movements that the viewer can see."""


class Chain(Struct):
    first: int
    last: int
    sealed: int
    hash: str
    """The last entry's. Keep it, to prove later that nothing up to here was rewritten."""


class Findings(Struct, kw_only=True):
    intact: bool
    faults: list[Fault]
    campaign: str
    session: int | None
    chain: Chain
    members: list[Activity]
    overrides: list[Act]
    corrections: list[CorrectionAct]
    disputes: list[DisputeView]
    disclosures: list[Act]
    retries: list[Retry]
    dice: DiceCount
    currency: dict[str, int] | None
    """As the campaign's option."""
    money: list[Purse]
    balanced: bool | None
    """Null where the purses are not known, as in a player's export."""
