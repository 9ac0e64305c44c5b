"""What items, weapons and guns are, and who has and holds them. The commands are in `gear` and `guns`."""

from .custody import SPARE, Holstered, inner_grams, leaving, load_found
from .firearms import Firearm, copies, find_gun, held_guns, in_hands, require_can_fire, require_in_hand
from .gun_events import AttachmentFitted, Fired, GunLoaded, JamCleared, Jammed, MagazineFilled
from .guns import BurstDie, Grenade, Gun, GunClass, Mode
from .hands import Equipped, Unequipped, drop, drop_from_useless_arms, put_away, release, set_aside, take_up
from .items import ITEMS, Item
from .stock import find_goods, require_at_hand, stowed
from .weapons import STRIKES, Strike, Weapon
