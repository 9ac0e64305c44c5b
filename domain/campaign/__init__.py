"""What every game has: characters, sessions, the clock, money, reputation, timers and notes."""

from domain.campaign.characters.creation import MOST_CHARACTERS, NewCharacter, enrol
from domain.campaign.characters.roster import Held, Resume, Shown, require_living, require_present
from domain.campaign.money.purse import MoneyChanged, Transaction, require_money
from domain.campaign.time.clock import MOST_DAYS, duration
from domain.campaign.time.safety import Safely, Step, danger_within, give_notice, require_safe, too_dangerous
from domain.campaign.time.workload import effort_of_days
