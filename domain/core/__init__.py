"""What every rule is made of: commands, events, the table, state, and who may see what."""

from domain.core.appraisal import Appraisal, Budget, Fault
from domain.core.audience import ALL_SEEING, GM_ONLY, Audience, Sender, Viewer, both
from domain.core.bases import CharacterCommand, CharacterEvent, Override, OwnCommand, SheetEvent
from domain.core.catalogue import Catalogue
from domain.core.command import Command, Purposes
from domain.core.copy_on_write import CopyOnWriteMap, copy_of
from domain.core.death import Died, Revived
from domain.core.decide import authorise
from domain.core.event import Event, Names, Peril, Weight, listed, plural, spoken, type_of, written
from domain.core.fields import (
    Amount,
    CharacterId,
    CharacterKey,
    Count,
    FactionId,
    Id,
    Levels,
    Name,
    Prose,
    Spellings,
    Title,
    among,
    characters_in,
)
from domain.core.ids import as_id
from domain.core.numbers import numbers_in
from domain.core.overrules import Reminded
from domain.core.present import Look, Present
from domain.core.reading import Reader
from domain.core.rolls import Modifier, Modifiers, Rolled, total
from domain.core.ruleset import Countdown, Ruleset
from domain.core.state import SECONDS_A_DAY, Campaign, Fight, Options
from domain.core.table import Table
from domain.dice.notation import parse
from domain.refusal import Forbidden, Lacking, Moot, Refusal, Remedy, unknown
