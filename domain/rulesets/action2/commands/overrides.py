"""The GM takes and gives pool points and effects by fiat."""

from typing import Annotated

from msgspec import Meta

from domain.core import Id, Moot, Refusal, Revived, among, unknown
from domain.core.fields import Spellings
from domain.core.spellings import keeps_spellings
from domain.fights import HpRuling
from domain.kit.conditions import giving
from ..conditions import end, gain
from ..effects import checked_effect
from ..pools import at_zero_afterwards, lose, regain
from ..state import GameTable, Hero
from ..terms import EffectOn, Loss, Pool

Repeated = Annotated[
    tuple[Loss, ...], Meta(max_length=8, description="What repeat damage takes; 1 Wound by default.")
]


def impose(table: GameTable, hero: Hero, named: EffectOn, loss: tuple[Loss, ...]) -> None:
    if not checked_effect(table.campaign, named).repeats and loss:
        raise Refusal(f"The effect '{named.effect}' repeats no damage. Leave `loss` out.", "effect.repeat")
    gain(table, hero, named, "effect.stack", loss or (Loss("wound", 1),))


class Damage(HpRuling, tag="damage", kw_only=True):
    """Take points from a pool, with all that follows at 0."""

    part: Pool = "wound"

    def rule_on(self, table: GameTable, hero: Hero, /) -> None:
        with at_zero_afterwards(table, hero):
            lose(table, hero, self.part, self.amount, "pool.range")


class Heal(HpRuling, tag="heal", kw_only=True):
    """Give points back to a pool. If the GM overrules the rules, Wound brings back the dead."""

    part: Pool = "wound"

    def decide(self, table: GameTable) -> None:
        hero = table.campaign.characters[self.character]
        if not hero.alive and self.part == "wound":
            table.refuse(Moot(f"{hero.name} is dead, and death is final.", "dying.saves"))
            table.emit(Revived(hero.id))
        super().decide(table)

    def rule_on(self, table: GameTable, hero: Hero, /) -> None:
        table.conceal_command(hero.numbers_seen_by)
        regain(table, hero, self.part, self.amount, "pool.range")


@keeps_spellings
class AddCondition(giving.AddCondition, kw_only=True):
    """Give one of the GM's conditions, or an effect, which then lasts as the table of effects says."""

    x: Annotated[Id, among("x", open=True)] | None = None
    loss: Repeated = ()
    spellings: Spellings = {}

    def add_own(self, table: GameTable, hero: Hero, /) -> None:
        impose(table, hero, EffectOn(self.condition, self.x), self.loss)


class RemoveCondition(giving.RemoveCondition, kw_only=True):
    """End one of the GM's conditions, or an effect: with one X, or with every X if none is given."""

    x: Annotated[Id, among("x", open=True)] | None = None

    def remove_own(self, table: GameTable, hero: Hero, /) -> None:
        found = [held for held in hero.effects if held.effect == self.condition and self.x in (None, held.x)]
        if not found:
            wanted, held_now = EffectOn(self.condition, self.x), (str(held.named) for held in hero.effects)
            raise Moot(
                unknown(
                    f"effect on {hero.name} called", str(wanted), [*held_now, *hero.ids_borne("condition")]
                )
            )
        for held in found:
            end(table, hero, held, None)
