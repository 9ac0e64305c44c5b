"""The fight in a catatonic caster's mind (`lucidity.zero-caster`)."""

from copy import deepcopy

from domain.campaign import enrol, require_present
from domain.core import CharacterCommand, CharacterEvent, CharacterId, Id, Weight, characters_in
from domain.fights import open_fight
from domain.fights.order import FightEnded
from domain.refusal import Moot, Refusal
from ..characters.body import embody
from ..combat import ATTACK_DICE
from ..combat.turns import leave_fight
from ..engine import Active, Actives, Feature, Hook, Profile, Situation, profile
from ..health import VANISHED, die, relieve
from ..state import Game, GameTable, Person, fighting
from .blocks import CREATURES
from .spawning import SPAWN_DICE, create, free_id, has_room
from .summoning import Imagined, against

_RULE = "lucidity.zero-caster"


class Copied(CharacterEvent, tag="copied"):
    """A character has the build, skills, body and gear of an `original`."""

    original: CharacterId

    weight = Weight.ROUTINE
    says = "{character} is a copy of {original}"

    def apply(self, campaign: Game) -> None:
        copy, original = campaign.characters[self.character].changed(), campaign.characters[self.original]
        for field in ("shown", "build", "growth", "body", "inventory", "augments", "reactions", "creature"):
            setattr(copy, field, deepcopy(getattr(original, field)))
        guns = deepcopy(original.guns)
        copy.guns.pieces, copy.guns.magazines, copy.guns.holsters = guns.pieces, guns.magazines, guns.holsters
        copy.magic.ready, copy.magic.shortfall = original.magic.ready, original.magic.shortfall
        copy.social.child, copy.body.half_destroyed, copy.creature.raised = original.social.child, (), 0


class MindFightBegan(CharacterEvent, tag="mind-fight-began"):
    """A catatonic character's `avatar` faces a `demon`."""

    avatar: CharacterId
    demon: CharacterId

    weight = Weight.OUTCOME
    says = "In their mind {character} faces {demon}, on an open field 30 m by 30 m"

    def apply(self, campaign: Game) -> None:
        creature = campaign.characters[self.character].creature
        creature.avatar, creature.demon, creature.mind_rounds = self.avatar, self.demon, 1


class MindRoundGiven(CharacterEvent, tag="mind-round-given"):
    """A catatonic character's turn came round, so the fight in their mind may go on a round."""

    weight = Weight.ROUTINE
    says = "The fight in {character}'s mind may go on for another round"

    def apply(self, campaign: Game) -> None:
        campaign.characters[self.character].creature.mind_rounds += 1


class MindFightEnded(CharacterEvent, tag="mind-fight-ended"):
    """The fight in a character's mind is over."""

    won: bool

    weight = Weight.OUTCOME
    says = "{won:{character} wins the fight in their mind|The fight in {character}'s mind ends unwon}"

    def apply(self, campaign: Game) -> None:
        creature = campaign.characters[self.character].creature
        creature.avatar, creature.demon, creature.mind_rounds = None, None, 0


def _why_not_begin(table: GameTable, body: Person, creature: str) -> str | None:
    if CREATURES.find(table.campaign, creature) is None:
        return f"There is no stat block called '{creature}'."
    if not has_room(table.campaign, 2):
        return "The campaign has no room for two more characters."
    if body.player and (table.audience is not None or body.id in table.campaign.hidden):
        return "A fight with a player's character cannot be secret."
    return None


def _begin(table: GameTable, body: Person, creature: str) -> None:
    campaign = table.campaign
    with table.secretly(campaign.hidden.get(body.id)):
        name = f"{body.name[:180]} (in the mind)"
        avatar: Person = enrol(table, free_id(table, "avatar"), name, body.player, body.npc)
        table.emit(Copied(avatar.id, body.id, rule=_RULE))
        embody(table, avatar, tuple(body.body.parts), tuple(body.bars), _RULE)
        demon = create(table, creature, against(body))
        for person in (avatar, demon):
            table.emit(Imagined(person.id, body.id, rule=_RULE))
        table.emit(MindFightBegan(body.id, avatar.id, demon.id, rule=_RULE))
        open_fight(table, f"mind-{avatar.id}", (avatar.id, demon.id))


class FightInMind(Hook, frozen=True, kw_only=True, tag="fight-in-mind"):
    """A copy of the bearer fights a `creature`, and a win ends the feature. In peace the GM opens it."""

    creature: Id

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        body = situation.person
        if body.creature.mind_of or body.creature.avatar:
            return
        if fighting(table.campaign, body) and not _why_not_begin(table, body, self.creature):
            _begin(table, body, self.creature)
        else:
            reminder = "Only winning the fight in their mind wakes them. Open it with `face-demon`"
            table.remind(reminder, body.id, rule=_RULE)


def _trance(campaign: Game, body: Person) -> tuple[FightInMind, Active] | None:
    hooks = profile(campaign, body).slots.get("gained", ())
    return next(((hook, active) for hook, active in hooks if isinstance(hook, FightInMind)), None)


class FaceDemon(CharacterCommand, tag="face-demon"):
    """Open the fight in a catatonic caster's mind: outside a fight, or for another try."""

    purposes = ATTACK_DICE | SPAWN_DICE
    nests = False

    def play(self, table: GameTable, body: Person) -> None:
        require_present(table, body)
        if not body.alive or (trance := _trance(table.campaign, body)) is None:
            raise Moot(f"{body.name} is not catatonic.", _RULE)
        if body.creature.avatar:
            raise Moot(f"The fight in {body.name}'s mind is open already.", _RULE)
        if why := _why_not_begin(table, body, trance[0].creature):
            raise Refusal(why, _RULE)
        _begin(table, body, trance[0].creature)


def _end(table: GameTable, body: Person, won: bool, close: bool = True) -> None:
    campaign = table.campaign
    fight = campaign.fight_of(str(body.creature.avatar))
    table.emit(MindFightEnded(body.id, won, rule=_RULE))
    for id in [person.id for person in campaign.characters.peek() if person.creature.mind_of == body.id]:
        die(table, campaign.characters[id], VANISHED, _RULE)
    # End the fight here, since nobody is left alive to take the next turn.
    if close and fight and not any(campaign.characters[id].alive for id in fight.order):
        for id in fight.order:
            leave_fight(table, fight, campaign.characters[id])
        table.emit(FightEnded(fight.id, rule=_RULE), fight.seen_by)
    if won and (trance := _trance(campaign, body)):
        relieve(table, body, trance[1].kind, trance[1].id, _RULE)


def judge_mind_fight(table: GameTable, person: Person) -> None:
    if not (person.creature.mind_of or person.creature.avatar):
        return
    people = table.campaign.characters
    body = people[person.creature.mind_of or person.id]
    if body.creature.avatar is None or body.creature.demon is None:
        return
    avatar = people[body.creature.avatar]
    beaten = not avatar.alive or avatar.effect("condition", "unconscious") or avatar.bars.get("lucidity") == 0
    if beaten or not body.alive or _trance(table.campaign, body) is None:
        _end(table, body, won=False)
    elif not people[body.creature.demon].alive:
        _end(table, body, won=True)


def abandon_mind_fight(table: GameTable, person: Person) -> None:
    """The GM ends that fight, or takes one of the two out of it."""
    if id := person.creature.mind_of:
        body = table.campaign.characters[id]
        if person.id in (body.creature.avatar, body.creature.demon):
            _end(table, body, won=False, close=False)


def give_round(table: GameTable, person: Person) -> None:
    if person.creature.avatar:
        table.emit(MindRoundGiven(person.id, rule=_RULE))


def wait_for_real_round(table: GameTable, person: Person) -> None:
    """One round for each real round, while the body is in a fight."""
    if not (id := person.creature.mind_of) or (fight := table.campaign.fight_of(person.id)) is None:
        return
    people = table.campaign.characters
    later = fight.order[fight.order.index(person.id) + 1 :]
    last = not any(people[each].alive and each not in fight.acted for each in later)
    if last and fight.round >= people[id].creature.mind_rounds and fighting(table.campaign, people[id]):
        table.forbid(
            f"The next round here waits for {people[id].name}'s next turn in the real fight.",
            "npc.mind-fight",
        )


class _Confined(Hook, frozen=True):
    """Refuses any action between someone in the mind and someone outside it."""

    def run(self, table: GameTable, situation: Situation, active: Active) -> None:
        person, other, people = situation.person, situation.other, table.campaign.characters
        ids = [other.person.id] if other else []
        if self.at == "may-act" and table.command.actor() == person.id:
            ids += characters_in(table.command)
        if any(people[id].creature.mind_of != person.creature.mind_of for id in ids):
            raise Refusal(f"{person.name} is in a mind, and nothing passes between it and the world.", _RULE)


_IMAGINED = Active("mark", "imagined", Feature(effects=(_Confined(at="may-act"), _Confined(at="targeted"))))


def imagined(campaign: Game, person: Person, so_far: Profile) -> Actives:
    if person.creature.mind_of:
        yield _IMAGINED
