"""What fights share in every rulebook: turn order, and the events of a blow."""

from domain.fights.advantage import with_advantage
from domain.fights.blows import Attacked, Outcome
from domain.fights.excess import Excess
from domain.fights.rulings import HpRuling, Ruling
from domain.fights.turns import (
    MOST_COMBATANTS,
    LeaveFight,
    NewcomersDice,
    fight_to_join,
    join,
    open_fight,
    require_turn,
)
