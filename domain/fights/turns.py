"""Starting a fight, passing the turn, and ending it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any, Self

from msgspec import Meta
from msgspec.structs import replace

from domain.campaign.characters.roster import require_present
from domain.core.audience import Sender
from domain.core.command import Command
from domain.core.event import Event
from domain.core.fields import CharacterId, Id, among
from domain.core.hindsight import Hindsight
from domain.core.state import Campaign, Character, Fight
from domain.core.table import Table
from domain.fights.ambushes import in_the_open, those_seen
from domain.fights.order import (
    FightJoined,
    FightLeft,
    FightStarted,
)
from domain.fights.sequence import end_secret_turn, pass_turn, rules_of, sort_order, turn_stays
from domain.refusal import Forbidden, Moot, Refusal, unknown

MOST_COMBATANTS = 200

Combatants = Annotated[tuple[CharacterId, ...], Meta(min_length=1, max_length=MOST_COMBATANTS)]

_Shares = Annotated[
    tuple[Annotated[int, Meta(ge=0, le=100)], ...],
    Meta(
        max_length=MOST_COMBATANTS,
        description="How many of the typed initiative dice are each character's, in their order.",
    ),
]
DiceEach = Annotated[
    _Shares, Meta(extra_json_schema={"x-shares": {"purpose": "initiative", "among": "characters"}})
]
NewcomersDice = Annotated[
    _Shares, Meta(extra_json_schema={"x-shares": {"purpose": "initiative", "list": "newcomer"}})
]
"""For those who are yet to be made, and whom only a list of choices can name."""


def find_fight(campaign: Campaign[Any], id: str | None) -> Fight:
    """The named fight, or the only one that is open."""
    public = [fight.id for fight in campaign.fights.peek() if fight.seen_by is None]
    if id is None:
        candidates = public or list(campaign.fights)
        if not candidates:
            raise Moot("No fight is open.")
        if candidates[1:]:
            raise Refusal("Several fights are open. Name one in `fight`.")
        id = candidates[0]
    if id not in campaign.fights:
        raise Moot(unknown("fight", id, public))
    return campaign.fights[id]


def fight_to_join(table: Table[Any], id: str | None) -> Fight | None:
    """Newcomers still come if a correction has undone the fight that they joined."""
    if id is None or (table.tidies_up and id not in table.campaign.fights):
        return None
    return find_fight(table.campaign, id)


def _may_act(campaign: Campaign[Any], fight: Fight, id: str) -> bool:
    """An ambusher who is revealed in their turn finishes it first."""
    if not fight.secret_turns:
        return fight.turn == id
    return id in fight.secret_turns or (
        fight.turn == id and not in_the_open(campaign, fight, fight.secret_turns)
    )


def require_turn(table: Table[Any], character: Character, rule: str | None = None) -> Fight | None:
    """Refuse an action out of turn. Gives the character's fight; outside one, actions are free."""
    require_present(table, character)
    fight: Fight | None = table.campaign.fight_of(character.id)
    if fight and not _may_act(table.campaign, fight, character.id):
        table.forbid(f"It is not {character.name}'s turn.", rule)
    return fight


def join(table: Table[Any], fight: Fight, ids: Sequence[str], dice_each: Sequence[int] = ()) -> None:
    """Roll newcomers in. They act when their place in the order next comes up."""
    characters = [table.campaign.characters[id] for id in dict.fromkeys(ids)]
    if table.hindsight and table.hindsight.seconds is not None:
        characters = _still_joining(table, fight, characters)
    if len(fight.initiative) + len(characters) > MOST_COMBATANTS:
        raise Refusal(f"A fight holds at most {MOST_COMBATANTS} combatants.")
    for character in characters:
        if character.id not in table.campaign.present:
            raise Refusal(f"{character.name} is dead or out of play, and cannot fight.")
        if fight.seen_by is not None and character.player is not None:
            raise Refusal("A fight with a player's character cannot be secret.").at("secret")
        if table.campaign.fight_of(character.id):
            raise Refusal(f"{character.name} is in a fight already.")
    if dice_each and len(dice_each) != len(ids):
        raise Refusal("Give one number in `dice_each` for each of the characters.")
    typed = dict(zip(ids, dice_each, strict=False))
    for character in characters:
        with table.secretly(table.campaign.hidden.get(character.id)):
            with table.dice.only_next("initiative", typed.get(character.id)) as spare:
                initiative = rules_of(table).roll_initiative(table, character)
            if spare and not table.hindsight:
                raise Refusal(f"{character.name}'s initiative takes fewer dice than were typed for it.")
            table.emit(FightJoined(fight.id, character.id, initiative))
    sort_order(table, fight, quietly=bool(characters) and not in_the_open(table.campaign, fight, ids))


def _still_joining(table: Table[Any], fight: Fight, characters: Sequence[Character]) -> list[Character]:
    """After a correction: the fight goes on without the dead, and ends any that was left open."""
    campaign = table.campaign
    for character in characters:
        if (other := campaign.fight_of(character.id)) and other.id != fight.id:
            rules_of(table).close_fight(table, other)
    joining = [c for c in characters if c.id in campaign.present and c.id not in fight.initiative]
    if not joining and not fight.initiative:
        raise Moot("Nobody is left to fight.")
    return joining


def open_fight(table: Table[Any], id: str, characters: Sequence[str], dice_each: Sequence[int] = ()) -> Fight:
    if id in table.campaign.fights and table.tidies_up:
        rules_of(table).close_fight(table, table.campaign.fights[id])
    if id in table.campaign.fights:
        raise Refusal("A fight with that id is open. Choose another, or leave `id` out.")
    table.emit(FightStarted(id))
    fight: Fight = table.campaign.fights[id]
    join(table, fight, characters, dice_each)
    pass_turn(table, fight)
    return fight


def _end_secret_turns(table: Table[Any], fight: Fight) -> None:
    for id in fight.secret_turns:
        end_secret_turn(table, fight, id)


class StartFight(Command, tag="start-fight"):
    """Roll initiative for these characters, and start the first turn."""

    characters: Combatants
    id: Id | None = None
    dice_each: DiceEach = ()

    nests = False

    def keeps_secrets_apart(self, campaign: Campaign[Any]) -> bool:
        people = campaign.characters.items
        return any(id in people and people[id].player and id not in campaign.hidden for id in self.characters)

    def as_seen(self, events: Sequence[Event], seen: Sequence[Event]) -> Self:
        known = those_seen(self.characters, events, seen)
        return self if known == self.characters else replace(self, characters=known, dice_each=())

    def decide(self, table: Table[Any]) -> None:
        open_fight(table, self.id or table.new_id("fight"), self.characters, self.dice_each)


class FightCommand(Command, kw_only=True):
    fight: (
        Annotated[Id, among("fight"), Meta(description="Needed only while several fights are open.")] | None
    ) = None

    def decide(self, table: Table[Any]) -> None:
        fight = self.find(table)
        table.conceal_command(fight.seen_by)
        with table.secretly(fight.seen_by):
            self.decide_in(table, fight)

    def find(self, table: Table[Any]) -> Fight:
        id = self.fight or (table.hindsight.fight if table.hindsight else None)
        if table.hindsight and id and id not in table.campaign.fights:
            raise Moot("That fight is not going on.").at("fight")
        return find_fight(table.campaign, id)

    def decide_in(self, table: Table[Any], fight: Fight) -> None:
        raise NotImplementedError


class JoinFight(FightCommand, tag="join-fight"):
    """Roll latecomers into a fight."""

    characters: Combatants
    dice_each: DiceEach = ()

    def keeps_secrets_apart(self, campaign: Campaign[Any]) -> bool:
        return any(id not in campaign.hidden for id in self.characters)

    def as_seen(self, events: Sequence[Event], seen: Sequence[Event]) -> Self:
        known = those_seen(self.characters, events, seen)
        return self if known == self.characters else replace(self, characters=known, dice_each=())

    def decide_in(self, table: Table[Any], fight: Fight) -> None:
        join(table, fight, self.characters, self.dice_each)


class LeaveFight(FightCommand, tag="leave-fight"):
    """Take a character out of their fight."""

    character: CharacterId

    def find(self, table: Table[Any]) -> Fight:
        campaign: Campaign[Any] = table.campaign
        if (fight := campaign.fight_of(self.character)) is None:
            raise Moot(f"{campaign.characters[self.character].name} is not in a fight.")
        return fight

    def decide_in(self, table: Table[Any], fight: Fight) -> None:
        if in_the_open(table.campaign, fight, fight.order) == [self.character] or len(fight.order) == 1:
            rules_of(table).close_fight(table, fight)
            return
        rules_of(table).leave_fight(table, fight, table.campaign.characters[self.character])
        table.emit(FightLeft(fight.id, self.character))
        if fight.turn == self.character:
            _end_secret_turns(table, fight)
            pass_turn(table, fight)


class EndTurn(FightCommand, tag="end-turn"):
    """End the turn under way, and start the next. Naming the `character` guards against ending another's."""

    character: CharacterId | None = None

    who = "owner"

    def find(self, table: Table[Any]) -> Fight:
        campaign: Campaign[Any] = table.campaign
        if self.character is None or (table.hindsight and table.hindsight.fight):
            return super().find(table)
        if (fight := campaign.fight_of(self.character)) is None:
            raise Refusal(f"{campaign.characters[self.character].name} is not in a fight.")
        if self.fight not in (None, fight.id):
            raise Refusal(f"{campaign.characters[self.character].name} is in another fight.")
        return fight

    def completed(self, campaign: Campaign[Any], sender: Sender, stem: str) -> Self:
        if self.character:
            return self
        if sender.gm:
            return self._for_the_gm(campaign)
        seen = [fight for fight in campaign.fights.peek() if sender.viewer.sees(fight.seen_by)]
        turns = [turn for fight in seen if (turn := fight.acting) and self.fight in (None, fight.id)]
        mine = [id for id in turns if campaign.characters[id].player == sender.member]
        if len(mine) != 1:
            raise Forbidden("Name the `character` whose turn ends." if mine else "It is not your turn.")
        return replace(self, character=mine[0])

    def _for_the_gm(self, campaign: Campaign[Any]) -> Self:
        """An ambusher's turn ends first."""
        if any(fight.secret_turns for fight in campaign.fights.peek()):
            with suppress(Refusal):
                return replace(
                    self, character=next(iter(find_fight(campaign, self.fight).secret_turns), None)
                )
        return self

    def _ends_a_secret_turn(self, fight: Fight, played: Hindsight | None) -> bool:
        if played is None:
            return self.character in fight.secret_turns
        # As it was played, it began nobody's turn.
        return self.character not in (None, fight.turn) and not (played.turns or played.reorders)

    def decide_in(self, table: Table[Any], fight: Fight) -> None:
        if self.character and self._ends_a_secret_turn(fight, table.hindsight):
            if self.character not in fight.secret_turns:
                raise Moot("That turn is over already.")
            end_secret_turn(table, fight, self.character)
            return
        if self.character and not _may_act(table.campaign, fight, self.character) and not table.hindsight:
            name = table.campaign.characters[self.character].name
            raise Refusal(f"It is not {name}'s turn.", rules_of(table).turn_rule)
        if not (living := [id for id in fight.order if table.campaign.characters[id].alive]):
            raise Moot("Nobody in the fight is alive. End it with `end-fight`.")
        if not in_the_open(table.campaign, fight, living):
            raise Moot("Only secret characters are left alive. Reveal them, or end it with `end-fight`.")
        if turn_stays(table, fight):
            raise Moot("There is one turn fewer in that round.")
        _end_secret_turns(table, fight)
        if fight.turn in fight.order and (character := table.campaign.characters[fight.turn]).alive:
            rules_of(table).end_turn(table, fight, character)
        pass_turn(table, fight)


class EndFight(FightCommand, tag="end-fight"):
    """Declare a fight over."""

    def decide_in(self, table: Table[Any], fight: Fight) -> None:
        rules_of(table).close_fight(table, fight)
