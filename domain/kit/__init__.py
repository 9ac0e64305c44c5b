"""What every rulebook gets: things and trade, conditions, needs, drugs and projects."""

from domain.kit.creatures.spawning import creatures_like
from domain.kit.features.giving import OldFeatures, carry_features
from domain.kit.hit_points.events import NumberChanged, RoutineSet
from domain.kit.hit_points.fighter import MOST_HP, MOST_SCORE, Activity, Bonus, Positive, Rating, Side
from domain.kit.hit_points.ruleset import HitPointRuleset, recovery, row_for
from domain.kit.rules import each_within, rules_of
from domain.kit.ruleset import KIT_CATALOGUES, KitRuleset
from domain.kit.sheet import KitSheet, adjust_kit, carry_over, kit_fields
from domain.kit.standard.ruleset import age
from domain.kit.steps.schema import Formula, Steps, Text
from domain.kit.things.items import ITEMS
from domain.kit.things.stock import OldThings, carry_things, receive, require_owned, use_up
from domain.kit.typed.bases import CharacterChange, Edit, Purse, SheetChange
from domain.kit.typed.character import TypedCharacter
from domain.kit.typed.numbers import Number, Numbers, Reading, Score, Tally
from domain.kit.typed.ruleset import Sources, TypedRuleset
from domain.kit.upkeep.addiction import Addicted, count_clean_day
from domain.kit.upkeep.days import FellShort, affords, pays
from domain.kit.upkeep.needs import count_day, known_unmet
