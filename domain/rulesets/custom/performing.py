"""The commands that take an action."""

from typing import Annotated, Any, Self

from msgspec import Meta
from msgspec.structs import replace

from domain.campaign.characters.roster import require_present
from domain.core.audience import Sender, both
from domain.core.command import Command
from domain.core.fields import Amount, CharacterId, Id, Levels, among
from domain.core.rolls import Modifiers
from domain.core.state import Campaign
from domain.core.table import Table
from domain.fights.turns import require_turn
from domain.kit.steps.running import AMOUNT
from domain.refusal import Forbidden, Lacking, Moot, Refusal, Remedy, unknown
from domain.rulesets.custom.actions import ROLL, AttackAttempt, Attempt, with_levels
from domain.rulesets.custom.changes import seen_by
from domain.rulesets.custom.index import index_of, label
from domain.rulesets.custom.schema import ACTIONS, Action
from domain.rulesets.custom.state import Game
from domain.rulesets.custom.values import in_hand


class _OutOfDanger(Moot, Lacking):
    """A death save by someone who is not dying. It lapses, unless the GM has made it good before."""


class Perform(Command, tag="perform"):
    """Take one of the game's actions. The game's layout says what each needs."""

    character: CharacterId
    action: Annotated[Id, among("action")]
    target: Annotated[CharacterId, among("target")] | None = None
    dc: Amount | None = None
    using: (
        Annotated[Id, among("using"), Meta(description="A number or pool, where the action offers a choice.")]
        | None
    ) = None
    values: Annotated[
        dict[Annotated[Id, among("asked")], Amount],
        Meta(max_length=10, description="What the action `asks`."),
    ] = {}
    modifiers: Modifiers = ()
    advantage: Levels = 0

    who = "owner"
    purposes = {ROLL: None, AMOUNT: None}

    def completed(self, campaign: Campaign[Any], sender: Sender, stem: str) -> Self:
        if not sender.gm:
            action = ACTIONS.get(campaign, self.action)
            if not sender.viewer.sees(ACTIONS.seen_by(campaign, self.action)):
                raise Refusal(unknown(ACTIONS.kind, self.action, ACTIONS.public_ids(campaign)))
            if action.who == "gm" or action.every:
                raise Forbidden(f"Only the GM can have someone perform “{label(self.action, action)}”.")
            if self.using and not sender.viewer.sees(seen_by(campaign, self.using)):
                raise self._no_such_choice(campaign, action)
        return self

    def decide(self, table: Table[Game]) -> None:
        self.attempt(table, Attempt)

    def attempt(self, table: Table[Game], kind: type[Attempt]) -> None:
        campaign = table.campaign
        hero, action = in_hand(campaign, self.character), ACTIONS.get(campaign, self.action)
        target = in_hand(campaign, self.target) if self.target else None
        self._check_fields(campaign, action)
        if action.any_time:
            require_present(table, hero)
        else:
            require_turn(table, hero)
        if target:
            require_present(table, target)
        given = self.values if self.dc is None else {**self.values, "dc": self.dc}
        attempt = kind(campaign, hero, self.action, action, target, self.using, given)
        if not attempt.possible:
            title = label(self.action, action)
            detail = f"For “{title}”, {hero.name} needs {action.needs or 'something that is lacking'}."
            index = index_of(campaign)
            for_danger = any(action.when == index.actions[id].when for id in index.rescues)
            remedy = Remedy(hero.id, "requirement", f"what “{title}” needs")
            table.refuse((_OutOfDanger if for_danger else Lacking)(detail, None, remedy))
        attempt.require_means(table)
        secret = both(
            ACTIONS.seen_by(campaign, self.action), seen_by(campaign, self.using) if self.using else None
        )
        table.conceal_command(both(hero.numbers_seen_by, secret))
        if secret is None:
            attempt.make(table, self.modifiers, self.advantage)
        else:
            with table.secretly(secret):
                attempt.make(table, self.modifiers, self.advantage)

    def _no_such_choice(self, campaign: Campaign[Any], action: Action) -> Refusal:
        known = [id for id in index_of(campaign).choices(action) if seen_by(campaign, id) is None]
        title = f"“{label(self.action, action)}”"
        if not action.using:
            return Refusal(f"{title} offers no choice. Leave `using` out.")
        if self.using is None:
            return Refusal(f"Say what {title} is `using`, such as {', '.join(known[:3])}.")
        return Refusal(unknown(f"choice for {title} called", self.using, known))

    def _check_fields(self, campaign: Game, action: Action) -> None:
        index, title = index_of(campaign), f"“{label(self.action, action)}”"
        for field, needed in zip(("target", "dc"), index.asks_for(action), strict=True):
            if needed and getattr(self, field) is None:
                raise Refusal(f"{title} needs a `{field}`.")
        if (self.using or action.using) and self.using not in index.choices(action):
            raise self._no_such_choice(campaign, action)
        for name in self.values:
            if name not in action.asks:
                raise Refusal(unknown(f"value for {title} called", name, action.asks))
        if action.roll is None and (self.modifiers or self.advantage):
            raise Refusal(f"{title} has no roll, so it takes neither `modifiers` nor `advantage`.")
        if action.roll is not None and with_levels(action.roll, self.advantage) is None:
            raise Refusal(f"{title} rolls no single die, so it takes no `advantage`. Give `modifiers`.")


def is_attack(action: Action) -> bool:
    return action.roll is not None and action.aims and bool(action.outcomes)


class Attack(Command, tag="attack"):
    """Perform an action that rolls against a target, for tools that play any rulebook."""

    attacker: CharacterId
    target: Annotated[CharacterId, among("target")]
    weapon: (
        Annotated[Id, among("attack"), Meta(description="The action. By default, the game's first such.")]
        | None
    ) = None
    using: Annotated[Id, among("using")] | None = None
    modifiers: Modifiers = ()
    advantage: Levels = 0

    who = "owner"
    purposes = {AttackAttempt.purpose: None, AMOUNT: None}

    def _as_action(self, campaign: Campaign[Any]) -> Perform:
        known = (id for id, action in index_of(campaign).actions.items() if is_attack(action))
        id = self.weapon or next((id for id in known if ACTIONS.seen_by(campaign, id) is None), None)
        if id is None or not is_attack(ACTIONS.get(campaign, id)):
            raise Refusal("An attack is an action with a `roll`, a target and `outcomes`. Define one.")
        return Perform(self.attacker, id, self.target, None, self.using, {}, self.modifiers, self.advantage)

    def completed(self, campaign: Campaign[Any], sender: Sender, stem: str) -> Self:
        return replace(self, weapon=self._as_action(campaign).completed(campaign, sender, stem).action)

    def decide(self, table: Table[Game]) -> None:
        self._as_action(table.campaign).attempt(table, AttackAttempt)
