"""What all commands share."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Literal, Self

from msgspec import Meta, Struct

from domain.core.audience import Sender
from domain.core.fields import Id, Prose, Tag, characters_in
from domain.dice.source import Sum, Typed

Purposes = dict[str, int | None]
"""Each purpose of a die, with its sides where they are always the same."""

TableDice = Annotated[
    dict[Id, Annotated[tuple[int | Sum, ...], Meta(max_length=10_000)] | Sum],
    Meta(description="Faces from the table by purpose, used in order. The server rolls the rest."),
]


class Command(Struct, tag_field="type", kw_only=True, omit_defaults=True):
    """Something that a member asks for. The tag, field names and defaults are the storage format."""

    note: Prose | None = None
    secret: Annotated[bool, Meta(description="Only the GM and the sender see the entry.")] = False
    dice: TableDice = {}
    force: Annotated[Prose, Meta(description="The GM's reason for overruling the rules.")] | None = None
    about: Annotated[
        tuple[Tag, ...], Meta(max_length=50, description="Topics and characters whose pages should show it.")
    ] = ()

    who: ClassVar[Literal["gm", "owner"]] = "gm"
    """`owner` is the player of `actor()`, or anyone who writes where there is no actor."""
    gm_fields: ClassVar[tuple[str, ...]] = ()
    """Fields that a player must leave out."""
    purposes: ClassVar[Purposes] = {}
    overrides: ClassVar[bool] = False
    """Sets by fiat what the rules would decide, so the audit lists it."""
    fixed: ClassVar[bool] = False
    """Stands outside what can be corrected."""
    own_route: ClassVar[bool] = False
    """Is built by the service from the journal, so it cannot be sent as a command."""
    nests: ClassVar[bool] = True
    """May run inside an advance, from a timer or a correction."""
    takes_stash: ClassVar[bool] = False
    """A stash may stand for any of its characters, and any player may act for one."""
    acts_through: ClassVar[str | None] = None
    """The field that names the actor, where that is not the first character."""
    subject: ClassVar[tuple[str, ...] | None] = None
    """If it replaces values that stand, the fields that say whose. Such a command has a `present`."""

    @classmethod
    def present(cls, look: Any) -> Any:
        """The `Present` values that it would replace, as far as the viewer of this `Look` may see them."""
        raise NotImplementedError

    @classmethod
    def tidied(cls, raw: dict[str, Any]) -> dict[str, Any]:
        """The fields as they were sent, with anything that was typed into one moved to where it belongs."""
        return raw

    def decide(self, table: Any) -> None:
        """Emit events at the `Table`, or raise a Refusal. A refusal after a roll would give the die away."""
        raise NotImplementedError

    @classmethod
    def can_be_long(cls) -> bool:
        return cls.effort is not Command.effort

    def effort(self, campaign: Any) -> int:
        """Roughly how many events this will take, so that a long job can be kept out of others' way."""
        return 0

    def keeps_secrets_apart(self, campaign: Any) -> bool:
        """Whether it stays open though it names secret characters, whom `as_seen` then leaves out."""
        return False

    def as_seen(self, events: Sequence[Any], seen: Sequence[Any]) -> Self:
        """For someone who sees only some of its events."""
        return self

    def actor(self) -> str | None:
        named = [getattr(self, self.acts_through)] if self.acts_through else characters_in(self)
        return next(iter(named), None)

    def completed(self, campaign: Any, sender: Sender, stem: str) -> Self:
        """Fill in, once and for good, the defaults that depend on who asks and when."""
        return self

    @property
    def typed(self) -> Typed:
        if not self.dice:
            return {}
        return {
            purpose: (faces,) if isinstance(faces, Sum) else faces for purpose, faces in self.dice.items()
        }
