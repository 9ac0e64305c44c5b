"""Steps and hooks that creatures' spells need, beside those of the magic tree."""

from domain.core import Id, Name, Refusal
from ..engine import Active, Hook, Moment, Positive, Predicates, Situation, Small, passes
from ..health import Shifted, afflict, changing_features, lose, relieve
from ..magic.harm import SPELL_TAGS, Harm, strike
from ..magic.spell import Cast, SpellStep
from ..state import GameTable, Stat
from .predicates import is_mortal


class Require(SpellStep, frozen=True, tag="require"):
    """Refuses the cast, except `when` these hold for the caster. `why` follows their name."""

    when: Predicates
    why: Name

    def check(self, table: GameTable, cast: Cast) -> None:
        active = Active("spell", cast.orders.spell, cast.spell)
        if not all(condition.holds(cast.situation, active) for condition in self.when):
            table.forbid(f"{cast.caster.name} {self.why}.", "cast.order")


class SpareCaster(SpellStep, frozen=True, tag="spare-caster"):
    """Refuses a cast that names the caster among its victims."""

    def check(self, table: GameTable, cast: Cast) -> None:
        if any(person is cast.caster for person in (cast.target, *cast.others)):
            raise Refusal(f"'{cast.orders.spell}' spares its caster. Name only others.", "cast.range")


class ShiftStat(SpellStep, frozen=True, tag="shift"):
    """Changes a stat for good."""

    stat: Stat
    amount: Small

    def run(self, table: GameTable, cast: Cast) -> None:
        for person in cast.fully_affected:
            with changing_features(table, person):
                table.emit(Shifted(person.id, self.stat, self.amount, cast.orders.spell, rule="cast.order"))


class HarmMortals(Harm, frozen=True, tag="harm-mortals"):
    """Harm that passes over whoever is not mortal."""

    def run(self, table: GameTable, cast: Cast) -> None:
        cast.affected = [person for person in cast.affected if is_mortal(table.campaign, person)]
        super().run(table, cast)


class CrossOver(SpellStep, frozen=True, tag="cross-over"):
    """The caster is under the `condition` if the cast says `hyperspace`, and otherwise no longer is."""

    condition: Id

    refers_to = {"condition": "condition"}
    always_reads = ("hyperspace",)

    def run(self, table: GameTable, cast: Cast) -> None:
        change = afflict if cast.orders.hyperspace else relieve
        change(table, cast.caster, "condition", self.condition, "cast.order")


class OutOfReach(Hook, frozen=True, kw_only=True, tag="out-of-reach"):
    """No attack can be made on the bearer."""

    at: Moment = "targeted"

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        if situation.other and "free" in situation.tags:
            situation.other.stopped = True
        else:
            table.forbid(f"{situation.person.name} is out of reach.", "attack.reach")


class Throttle(Hook, frozen=True, kw_only=True, tag="throttle"):
    """A check that costs the caster `mana`. A failure costs `lucidity`, and a pass ends the spell."""

    stat: Stat
    dc: Small
    mana: Positive
    lucidity: Positive
    at: Moment = "turn-damage"

    def pending(self, situation: Situation, active: Active) -> bool:
        return active.id in situation.person.magic.bonds

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        campaign, person, rule = table.campaign, situation.person, "npc.choking"
        if (bond := person.magic.bonds.get(active.id)) is None:
            return
        caster = campaign.characters[bond.caster]
        if held := caster.bars.get("mana", 0) >= self.mana and person.bars.get("lucidity") != 0:
            lose(table, caster, "mana", self.mana, rule)
            held = not passes(table, person, self.stat, self.dc, "save", rule, "against-spell")
        if held:
            casting = Situation(campaign, caster, SPELL_TAGS)
            strike(table, casting, Situation(campaign, person), "torso", {"lucidity": self.lucidity})
        if not held or person.bars.get("lucidity") == 0:
            relieve(table, person, active.kind, active.id, rule)
