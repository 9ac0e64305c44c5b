import argparse
import os
import platform
import tempfile
import uuid
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

from tests.benchmarks import beside, survey
from tests.postgres import Postgres, binaries

NAMES = (
    "rate",
    "steps",
    "start",
    "journal",
    "replay",
    "corrections",
    "deep",
    "rewalks",
    "neighbours",
    "fairness",
    "downtime",
    "kit",
    "choices",
    "fights",
    "games",
    "history",
    "ledgers",
    "story",
    "changes",
    "streams",
    "memory",
    "console",
    "crowd",
    "why",
    "survey",
)


def _figure(number):
    return f"{number:,.0f}" if number >= 100 else f"{number:.2f}" if number >= 0.1 else f"{number:.3f}"


def _kinds_of_database(stack, only):
    """For each kind, a function that makes an empty one."""
    kinds = {}
    if only != "postgresql":
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        kinds["SQLite"] = lambda: str(folder / f"{uuid.uuid4().hex}.sqlite")
    if only != "sqlite" and binaries():
        kinds["PostgreSQL"] = stack.enter_context(Postgres(durable=True)).new_database
    return kinds


def _time(names, kinds):
    databases = [new_database() for new_database in kinds.values()]
    print(f"\n| measure | {' | '.join(kinds)} |\n|---|{'---|' * len(kinds)}")
    for name in names:
        module = import_module(f"tests.benchmarks.{name}")
        if hasattr(module, "measure_anew"):
            results = list(map(module.measure_anew, kinds.values()))
        else:
            results = list(map(module.measure, databases))
        for label in results[0]:
            print(f"| {label} | {' | '.join(_figure(result[label]) for result in results)} |", flush=True)


def _time_beside(commit, names, kinds, rounds):
    with beside.checked_out(commit) as other:
        for kind, new_database in kinds.items():
            print(f"\n| on {kind} | {commit} | this tree | ratio |\n|---|---|---|---|")
            for label, old, new, ratio in beside.compare(other, new_database, names, rounds):
                print(f"| {label} | {_figure(old)} | {_figure(new)} | {ratio:.2f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(prog="make bench ARGS=")
    parser.add_argument("names", nargs="*", help=f"any of: {', '.join(NAMES)}")
    parser.add_argument("--only", choices=["sqlite", "postgresql"])
    parser.add_argument("--beside", metavar="COMMIT", help="measure this commit too, and give the ratios")
    parser.add_argument("--rounds", type=int, default=3, help="how many turns each side takes with --beside")
    arguments = parser.parse_args()
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    names = arguments.names or NAMES
    if timed := [name for name in names if name != "survey"]:
        with ExitStack() as stack:
            kinds = _kinds_of_database(stack, arguments.only)
            if arguments.beside:
                _time_beside(arguments.beside, timed, kinds, arguments.rounds)
            else:
                _time(timed, kinds)
    # It counts outcomes and times nothing, so one database will do.
    if "survey" in names:
        survey.main([])


if __name__ == "__main__":
    main()
