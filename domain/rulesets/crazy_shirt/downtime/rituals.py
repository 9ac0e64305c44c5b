"""Starting a ritual, paying for it, and its daily check."""

from typing import Annotated, Literal, Self

from domain.campaign import require_present
from domain.core import CharacterId, Command, Count, Countdown, Id, OwnCommand, Sender, among
from domain.refusal import Forbidden, Moot, Refusal
from ..engine import Book, Data, Positive, Timers, passes
from ..health import die, lose
from ..state import Game, GameTable, Part, Person, Rite
from .regeneration import place_for, regenerate, require_donor
from .reincarnation import reincarnate
from .resurrection import require_body, require_mortal, require_unharmed, resurrect
from .ritual_events import RitualDay, RitualEnded, RitualFed, RitualStarted, lapse_rituals

SUCCESSES = 7


class Ritual(Data, frozen=True):
    gives: Literal["life", "body", "limb"]
    """As resurrection, reincarnation and regeneration do."""
    mana: Positive
    dc: Positive
    fails_at: Positive


RITUALS = Book("ritual", Ritual)


def _led_by(caster: Person) -> Rite:
    if caster.rituals.leading is None:
        raise Moot(f"{caster.name} is not leading a ritual.", "ritual.mana")
    return caster.rituals.leading


class StartRitual(Command, tag="start-ritual"):
    """Start a ritual. `offering` is the mortal, the vessel, or the donor of the `limb`."""

    caster: CharacterId
    ritual: Annotated[Id, among("ritual")]
    target: Annotated[CharacterId, among("anyone")]
    offering: CharacterId
    limb: Annotated[Part, among("offered-limb")] | None = None

    who = "owner"

    def completed(self, campaign: Game, sender: Sender, stem: str) -> Self:
        if not sender.gm and (offering := campaign.characters[self.offering]).player != sender.member:
            raise Forbidden(
                f"This would cost {offering.name} dearly, so ask the GM to start it.", "ritual.consent"
            )
        return self

    def decide(self, table: GameTable) -> None:
        self.start(table)

    def start(self, table: GameTable, long_ago: bool = False) -> RitualStarted:
        caster, target, offering = table.campaign.characters.each((self.caster, self.target, self.offering))
        require_present(table, caster)
        require_present(table, offering)
        if caster.rituals.leading:
            raise Refusal(f"{caster.name} leads one ritual at a time.", "ritual.mana")
        ritual = RITUALS.get(table.campaign, self.ritual)
        if offering is target or not (offering.alive and caster.alive):
            raise Refusal(
                "It needs a living caster, and a living `offering` who is not its target.", "ritual.cost"
            )
        if ritual.gives == "limb":
            require_donor(table, target, offering, self.limb)
        elif self.limb:
            raise Refusal("That ritual moves no limb. Leave `limb` out.", "ritual.result")
        else:
            require_body(table, target)
        if ritual.gives == "life":
            require_mortal(table, offering)
            if not long_ago:
                require_unharmed(table, offering)
        rite = (self.ritual, target.id, offering.id, ritual.mana, self.limb)
        return table.emit(RitualStarted(caster.id, *rite, rule="ritual.mana"))


class FeedRitual(OwnCommand, tag="feed-ritual"):
    """Pay mana into the ritual that `caster` leads. No more is taken than it still needs."""

    caster: CharacterId
    mana: Count

    def play(self, table: GameTable, payer: Person) -> None:
        mana = min(self.mana, _led_by(table.campaign.characters[self.caster]).mana_owed)
        require_present(table, payer)
        if not mana:
            raise Moot("That ritual has all the mana that it needs.", "ritual.mana").at("mana")
        if mana > payer.bars.get("mana", 0):
            raise Refusal(f"{payer.name} has less than {mana} mana.", "ritual.mana")
        if lose(table, payer, "mana", mana, "ritual.mana"):
            table.emit(RitualFed(self.caster, mana, rule="ritual.mana"))


class GiveUpRitual(Command, tag="give-up-ritual"):
    """Abandon a ritual. Only its mana is wasted."""

    caster: CharacterId

    who = "owner"

    def decide(self, table: GameTable) -> None:
        rite = _led_by(table.campaign.characters[self.caster])
        table.emit(RitualEnded(self.caster, rite.target, "given-up", rule="ritual.cost"), rite.seen_by)


def work_ritual(table: GameTable, caster: Person) -> None:
    if (rite := caster.rituals.leading) is None or rite.mana_owed:
        return
    campaign = table.campaign
    ritual = RITUALS.get(campaign, rite.ritual)
    target, offering = campaign.characters[rite.target], campaign.characters[rite.offering]
    if target.away or offering.away:
        return
    place = place_for(campaign, target, offering, rite.limb)
    if (place is None) if ritual.gives == "limb" else target.alive:
        table.emit(RitualEnded(caster.id, target.id, "lapsed", rule="ritual.cost"), rite.seen_by)
        return
    with table.secretly(rite.seen_by):
        success = passes(table, caster, "int", ritual.dc, "ritual", "ritual.days")
        table.emit(RitualDay(caster.id, success, rule="ritual.days"))
    if rite.failures >= ritual.fails_at:
        table.emit(RitualEnded(caster.id, target.id, "failed", rule="ritual.days"), rite.seen_by)
        die(table, offering, "ritual", "ritual.cost")
        if not target.alive:
            lapse_rituals(table, target)
    elif rite.successes >= SUCCESSES:
        table.emit(RitualEnded(caster.id, target.id, "succeeded", rule="ritual.days"), rite.seen_by)
        if rite.limb and place:
            regenerate(table, target, offering, rite.limb, place)
        elif ritual.gives == "body":
            reincarnate(table, target, offering)
        else:
            die(table, offering, "ritual", "ritual.cost")
            resurrect(table, target)


def ritual_timer(campaign: Game, caster: Person) -> Timers:
    if rite := caster.rituals.leading:
        yield Countdown(
            "ritual", caster.id, rite.ritual, rite.successes, SUCCESSES, due_day=None, seen_by=rite.seen_by
        )
