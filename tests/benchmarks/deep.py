"""A correction that changes the state across 1,000 entries and 10,000 events, beside release 0.1.0."""

from operator import truediv
from statistics import median

from tests.benchmarks.beside import FIRST_RELEASE, ROOT, answering, checked_out

ROUNDS = 7
_UNDO_AND_REDO = """
import json, sys
from tests.benchmarks.campaigns import Campaign, seconds
from tests.benchmarks.corrections import toggling

for _ in sys.stdin:
    correct = toggling(Campaign(sys.argv[1]))
    print(json.dumps([seconds(correct), seconds(correct)]), flush=True)
"""


def measure_anew(new_database):
    """Each release needs a database of its own."""
    with (
        checked_out(FIRST_RELEASE) as first,
        answering(_UNDO_AND_REDO, first, new_database()) as there,
        answering(_UNDO_AND_REDO, ROOT, new_database()) as here,
    ):
        old, new = zip(*((there(""), here("")) for _ in range(ROUNDS)), strict=True)
    figures = {}
    for index, label in enumerate(("an undo", "a redo")):
        was, now = ([times[index] for times in rounds] for rounds in (old, new))
        figures[f"{label} across 1,000 entries and 10,000 events, s"] = median(now)
        figures[f"{label}, against release 0.1.0 (target 0.33)"] = median(map(truediv, now, was))
    return figures
