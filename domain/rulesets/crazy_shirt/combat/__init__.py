"""combat.md: turns and the attack procedure."""

from .actions import ATTACK_DICE, Action, act, can_owe, cost_of, owe, proceed, react, still_able
from .contests import InAttack, SureHit, contest, roll_contest
from .cover import effective_cover
from .defences import defend
from .flanking import note_flanking
from .free import Attempt, Opening, finish, free_attack, in_sight, lighting_for, make_free, permitted
from .grappling import Failed, push, wins_hold
from .holds import HOLDS, HoldTightened, is_first_aid, learnt_hold, part_from_others, release, take_hold
from .light import SIGHT_LIMITS, Sighted, light_on, sees_in_dark, was_taken_back
from .melee import ATTACK_TYPES, Attack, attack_cost, can_go_on, make_attack
from .offers import known_to, opponents
from .options import OPTIONS, AttackOption, knows, use_options
from .procedure import deal_damage, evasion, meet_armour, pick_part, resolve, roll_attack, roll_damage
from .targeting import BODY_PARTS, CIRCUMSTANCES, circumstance, part_faces, random_part, roll_part, roll_parts
from .waiting import waits
