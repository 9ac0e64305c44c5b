"""The same measures on another commit and on this tree, taking turns in one run."""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from operator import truediv
from pathlib import Path
from statistics import median

ROOT = Path(__file__).parents[2]
FIRST_RELEASE = "3280c55"

# It runs in either tree, so it can use only what the first release's benchmarks had.
_MEASURER = """
import json, sys
from importlib import import_module

for name in sys.stdin:
    figures = import_module("tests.benchmarks." + name.strip()).measure(sys.argv[1])
    print(json.dumps(figures), flush=True)
"""


@contextmanager
def checked_out(commit):
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, stdout=subprocess.PIPE)
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        yield Path(folder)


@contextmanager
def answering(script, tree, database):
    """The script answers each line in JSON. It is one process, so that a long campaign is played once."""
    with subprocess.Popen(
        [sys.executable, "-c", script, database],
        cwd=tree,
        env=os.environ | {"PYTHONPATH": str(tree)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def ask(line):
            print(line, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield ask


def compare(other, new_database, names, rounds):
    """Each figure that both trees have: its label, and the medians there, here, and of each turn's ratio."""
    with (
        answering(_MEASURER, other, new_database()) as there,
        answering(_MEASURER, ROOT, new_database()) as here,
    ):
        for name in names:
            if not (other / "tests" / "benchmarks" / f"{name}.py").exists():
                continue
            old, new = [], []
            for turn in range(rounds):
                # Each goes first as often, since the machine's speed drifts.
                for ask, runs in [(there, old), (here, new)][:: -1 if turn % 2 else 1]:
                    runs.append(ask(name))
            for label in new[0]:
                if label in old[0]:
                    was, now = ([run[label] for run in runs] for runs in (old, new))
                    yield label, median(was), median(now), median(map(truediv, now, was))
