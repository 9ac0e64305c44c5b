"""The sentence that an event `says`."""

import pytest

from domain.core.alarms import AdvanceStopped
from domain.core.bases import CharacterEvent
from domain.core.death import Died
from domain.core.event import Names, teller
from domain.core.fields import CharacterId


class Bought(CharacterEvent):
    seller: CharacterId = "tom"
    item: str = "iron-bar"
    count: int = 1_200
    cents: int = 250
    gladly: bool = True
    reason: str | None = None


@pytest.mark.parametrize(
    ("says", "fields", "text"),
    [
        ("{character} pays {seller} {cents:money}", {}, "Mara pays Tom $2.50"),
        ("{item}, {item:spoken}", {}, "iron-bar, iron bar"),
        ("{count} {count:+,}", {}, "1200 +1,200"),
        ("{count:count skill point}", {}, "1,200 skill points"),
        ("{count:count skill point}", {"count": 1}, "1 skill point"),
        ("She {gladly:smiles|frowns}", {}, "She smiles"),
        ("She {gladly:smiles|frowns}", {"gladly": False}, "She frowns"),
        ("She {count:sign gains|loses} {count:size}", {}, "She gains 1200"),
        ("She {count:sign gains|loses} {count:size point}", {"count": -1}, "She loses 1 point"),
        ("She pays{gladly: {seller}{cents: well|}|}", {}, "She pays Tom well"),
        ("She pays{gladly: {seller}|, for {item:spoken}}", {"gladly": False}, "She pays, for iron bar"),
        ("{count.denominator}", {}, "1"),
        ("She pays{reason:aside}", {}, "She pays"),
        ("She pays{reason:aside}", {"reason": "{cents} owed"}, "She pays ({cents} owed)"),
    ],
)
def test_each_form(says, fields, text):
    assert teller(Bought, says)(Bought("mara", **fields), Names(str.title)) == text


@pytest.mark.parametrize("says", ["{buyer} pays", "{item:spokn}", "{count:count}", "{gladly:|{buyer}}"])
def test_a_mistake_shows_before_any_event_is_told(says):
    with pytest.raises((TypeError, ValueError)):
        teller(Bought, says)


@pytest.mark.parametrize(
    ("cause", "manner"),
    [
        ("loss-of-hp", "of losing too much HP"),
        ("lack-of-food", "for lack of food"),
        ("head-destroyed", "of a destroyed head"),
        ("wounds", "of their wounds"),
        ("mdma", "of MDMA"),
    ],
)
def test_a_death_and_the_warning_of_it_tell_its_manner(cause, manner):
    died, name = Died("mara", cause), Names(str.title)
    assert died.text(name) == f"Mara dies {manner}"
    assert AdvanceStopped("harm", "mara", died.peril(None).harm).danger(name) == f"Mara would die {manner}"


def test_an_abbreviation_is_in_capitals_and_a_word_is_not():
    assert [*map(Names().of, ("smg", "ak-47", "con", "con-artist"))] == ["SMG", "AK 47", "CON", "con artist"]
