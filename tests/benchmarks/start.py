"""How long the command line takes to answer, beside release 0.1.0."""

import os
import subprocess
import sys
from functools import partial

from tests.benchmarks.beside import FIRST_RELEASE, ROOT, checked_out
from tests.benchmarks.campaigns import interleaved


def _ask_for_help(tree):
    # An installed copy has its bytecode.
    environment = os.environ | {"PYTHONPATH": str(tree), "PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, "-m", "service", "--help"]
    subprocess.run(command, cwd=tree, env=environment, check=True, stdout=subprocess.DEVNULL)


def measure(database):
    with checked_out(FIRST_RELEASE) as first:
        old, new = interleaved([partial(_ask_for_help, tree) for tree in (first, ROOT)], 5)
    return {"questledger --help, ms": new * 1000, "that, against release 0.1.0 (target 0.2)": new / old}
