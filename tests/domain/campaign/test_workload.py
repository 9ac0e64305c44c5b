"""An advance is refused beforehand exactly when its timers are sure to overfill it."""

import pytest

from domain.campaign.time import workload
from domain.refusal import Refusal
from domain.rulesets.registry import RULESETS
from tests.play import Play

NOTE = {"type": "note", "text": "Dong"}


def with_timers():
    play = Play(RULESETS["custom"])
    for id, days, more in [
        ("daily", 1, {"repeat": True, "command": NOTE}),
        ("weekly", 7, {"repeat": True}),
        ("once", 3, {}),
        ("late", 11, {}),
        ("paused", 1, {"repeat": True}),
        ("doomed", 1, {"repeat": True}),
        ("doom", 1, {"command": {"type": "cancel-timer", "timer": "doomed"}}),
    ]:
        play.send({"type": "start-timer", "id": id, "name": id, "days": days, **more})
    play.send({"type": "pause-timer", "timer": "paused"})
    return play


@pytest.mark.parametrize("safely", [False, True])
def test_only_sure_events_count(monkeypatch, safely):
    # Ten closes, ten daily firings with their notes, and one firing each of `weekly`, `once` and `doom`.
    sure, advance = 10 + 20 + 3, {"type": "advance-time", "days": 10, "safely": safely}
    monkeypatch.setattr(workload, "MOST_EVENTS", sure - 1)
    with pytest.raises(Refusal, match="10 days with their timers"):
        with_timers().send(advance)
    monkeypatch.setattr(workload, "MOST_EVENTS", sure)
    assert len(with_timers().send(advance)) >= sure
