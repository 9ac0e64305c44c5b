"""A firing action: the `attack` command with a gun."""

from collections.abc import Iterator

from domain.core import Refusal, parse, spoken
from ..combat import OPTIONS, Attack, attack_cost, can_go_on, finish, proceed, waits
from ..engine import Situation, fire, flagged, has, passes, stack
from ..equipment import ITEMS, Firearm, find_gun, require_can_fire
from ..health import tire
from ..state import Game, GameTable, fighting
from .ballistics import MODES, Shot, armed_with, modes_of, one_shot_mode
from .handling import reset_recoil
from .loading import best_spare, can_reload, load_loose, loose_rounds, require_second_hand, swap


def _is_shot(campaign: Game, attack: Attack) -> bool:
    if attack.weapon:
        item = ITEMS.find(campaign, attack.weapon)
        return item is not None and item.gun is not None
    grips = campaign.characters[attack.attacker].inventory.held
    held = (ITEMS.get(campaign, grip.item) for grip in grips if attack.limb in (None, *grip.hands))
    first = next((item for item in held if item.gun or (item.weapon and not attack.mode)), None)
    return first is not None and first.gun is not None


def modes_with(campaign: Game, firearm: Firearm, tags: set[str]) -> tuple[str, ...]:
    """`tags` are those of the attack's options."""
    return (one_shot_mode(firearm),) if "one-shot" in tags else modes_of(campaign, firearm)


def _mode(campaign: Game, attack: Attack, firearm: Firearm, tags: set[str]) -> str:
    modes = modes_with(campaign, firearm, tags)
    if attack.mode not in (None, *modes):
        raise Refusal(f"For that, the {firearm.name} has these modes: {', '.join(modes)}.", "gun.mode")
    return attack.mode or ("burst" if "all-rounds" in tags and "burst" in modes else modes[0])


def _option_tags(campaign: Game, attack: Attack) -> set[str]:
    return {tag for id in attack.options for tag in OPTIONS.get(campaign, id).tags}


def _declare(table: GameTable, roll: Attack, firearm: Firearm, mode: str, first: bool) -> Shot:
    tags = (*["behind"] * roll.behind, *["later-shot"] * (not first))
    blow = roll.blow(armed_with(table.campaign, firearm, mode, *tags), first)
    return Shot(blow, firearm, mode, roll.burst_die)


def _later_shots(table: GameTable, attack: Attack, first: Shot) -> Iterator[tuple[Attack, Shot]]:
    campaign, shooter, person = table.campaign, first.blow.attacker, first.firearm.person
    rolls = min(10, stack(shooter, "shots", MODES.get(campaign, first.mode).rolls).resolve(1))
    for index, roll in enumerate(attack.each_roll(table, rolls)[1:]):
        later = attack.then[index] if index < len(attack.then) else None
        firearm = first.firearm
        if later and (later.weapon or later.limb):
            firearm = find_gun(table, person, later.weapon, later.limb)
        if firearm.hands != first.firearm.hands:
            pistols = "pistol" in shooter.tags and "pistol" in firearm.gun.tags
            if not (pistols and first.mode == "snapshot" and has(campaign, person, "dual-wields")):
                table.forbid("Only a dual wielder's snapshots can be split between two pistols.", "gun.mode")
            if first.mode not in modes_of(campaign, firearm):
                raise Refusal(f"The {firearm.name} has no {first.mode} mode.", "gun.mode")
            require_can_fire(table, firearm)
        if "one-target" in shooter.tags and roll.target != attack.target:
            table.forbid("Both of those shots go at the same target.", "skill.gun-options")
        yield roll, _declare(table, roll, firearm, first.mode, first=False)


def _validate(table: GameTable, shot: Shot) -> None:
    firearm, tags = shot.firearm, shot.blow.attacker.tags
    person = firearm.person
    require_can_fire(table, firearm, reloads="reloads-first" in tags)
    if "reloads-first" in tags:
        require_second_hand(table, firearm)
        if best_spare(firearm) is None:
            raise Refusal(f"{person.name} has no loaded spare magazine.", "skill.quick-reload")
    elif "loads-between" in tags and firearm.rounds < 2 and not loose_rounds(table.campaign, firearm):
        table.forbid(f"{person.name} has no round for a second shot.", "gun.empty")
    if shot.pumped and firearm.id in person.turn.marks:
        table.forbid(f"The {firearm.name} fires once a turn.", "gun.pump")


def _declare_all(table: GameTable, attack: Attack) -> list[Shot]:
    """Steps 1 and 2."""
    campaign = table.campaign
    firearm = find_gun(table, campaign.characters[attack.attacker], attack.weapon, attack.limb)
    if attack.distance is None:
        raise Refusal("A shot needs a `distance`, in metres.", "combat.inputs")
    if attack.attack_type != "normal":
        raise Refusal(f"A gun makes no {spoken(attack.attack_type)} attack. Name a `mode`.", "gun.mode")
    mode = _mode(campaign, attack, firearm, _option_tags(campaign, attack))
    first = _declare(table, attack, firearm, mode, first=True)
    _validate(table, first)
    declared = [(attack, first), *_later_shots(table, attack, first)]
    for roll, shot in declared:
        roll.validate(table, shot.blow)
    shots = [shot for _, shot in declared]
    if attack.dice and (
        dice := [side for shot in shots for each in shot.bullet_dice() for side in parse(each).sides]
    ):
        table.expect("bullets", f"1d{max(*dice, 2)}")
    if len({shot.firearm.hands for shot in shots}) > 1:
        for shot in shots:
            shot.blow.tag("dual")
    if firearm.piece.recoil.unready and not flagged(first.blow.attacker, "readied"):
        first.blow.attacker.tags |= {"unready"}
    return shots


def check_ready(table: GameTable, situation: Situation) -> None:
    """`recoil.ready`: the check comes once the action is paid, and before anyone interrupts."""
    if "unready" in situation.tags:
        situation.stopped = not passes(table, situation.person, "dex", 12, "ready", "recoil.ready")


def _fire_all(table: GameTable, shots: list[Shot]) -> None:
    campaign, first = table.campaign, shots[0]
    tags = first.blow.attacker.tags
    if "reloads-first" in tags and (spare := best_spare(first.firearm)):
        swap(table, first.firearm, spare, "skill.quick-reload")
    for shot in shots:
        firearm = shot.firearm
        if not firearm.rounds and not firearm.piece.jammed:
            if shot.mode == "burst":
                if can_reload(campaign, firearm) and (spare := best_spare(firearm)):
                    swap(table, firearm, spare, "gun.burst-reload")
                return
            if "loads-between" in tags and (kinds := loose_rounds(campaign, firearm)):
                load_loose(table, firearm, [(kinds[0], 1, False)])
        if firearm.can_fire and (shot is first or can_go_on(shot.blow)):
            shot.fire(table)


def shoot(table: GameTable, attack: Attack) -> bool:
    if not _is_shot(table.campaign, attack):
        return False
    shots = _declare_all(table, attack)
    blows = [shot.blow for shot in shots]
    first, shooter = blows[0], blows[0].attacker
    cost = attack_cost(table, blows, 1 + (attack.behind and "no-turning" not in shooter.tags))
    if waits(table, blows) or not proceed(table, shooter, cost):
        return True
    declared_at = first.distance
    fire(table, "takes-aim", shooter)
    if shooter.stopped:
        return True
    for blow in blows[1:]:
        if blow.defender.person is first.defender.person and blow.distance == declared_at:
            blow.distance = first.distance
    _fire_all(table, shots)
    tire(table, shooter.person)
    if not fighting(table.campaign, shooter.person):
        reset_recoil(table, shooter.person)
    finish(table, blows)
    return True
