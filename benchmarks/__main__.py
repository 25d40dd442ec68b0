"""`python3 dev.py bench [SUITE…] [OPTION…]` prints a table of figures, and of their targets."""

import argparse
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from typing import Any

from benchmarks.harness import Setup

HERE = Path(__file__).parent
SUITES = sorted(
    path.stem for path in HERE.glob("[!_]*.py") if "\ndef measure(" in path.read_text("utf-8")
)
FOLDERS = {
    "levels": "the Sokoban benchmark sets",
    "maps": "public maps, and the heights of Earth",
    "corpus": "real games' maps: a folder for each, and an index.tsv",
    "styles": "hand-painted maps to learn themes from: a folder with `maps` for each style",
    "players": "how real players fared on Sokoban levels",
    "baseline": "the source of an earlier release, for the solver to run beside",
}


def main() -> int:
    parser = argparse.ArgumentParser("dev.py bench", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"of: {', '.join(SUITES)}")
    for name, what in FOLDERS.items():
        parser.add_argument(f"--{name}", type=Path, metavar="FOLDER", help=what)
    parser.add_argument(
        "--festival", type=Path, metavar="PROGRAM", help="a solver to run beside ours"
    )
    parser.add_argument("--seconds", type=float, help="for each level in solver_fast (10)")
    parser.add_argument("--in-process", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if unknown := set(arguments.suites) - set(SUITES):
        parser.error(f"no such suite: {', '.join(unknown)}")
    names = [*FOLDERS, "festival", "seconds"]
    options = {name: value for name in names if (value := getattr(arguments, name))}
    if arguments.in_process:
        return run_suite(arguments.suites[0], options)
    print("| figure | measured | target | peer |\n| --- | --- | --- | --- |", flush=True)
    given = [f"--{name}={value}" for name, value in options.items()]
    with ExitStack() as stack:
        if sys.platform == "linux" and not os.environ.get("DISPLAY"):
            from pyvirtualdisplay import Display

            stack.enter_context(Display(size=(1920, 1200)))
        # A process for each suite, so that none inherits another's memory or warm caches.
        command = [sys.executable, "-m", "benchmarks", "--in-process", *given]
        statuses = [subprocess.call([*command, suite]) for suite in arguments.suites or SUITES]
    return int(any(statuses))


def run_suite(name: str, options: dict[str, Any]) -> int:
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["WORKBENCH_HOME"] = scratch
        os.environ.setdefault("NUMBA_CACHE_DIR", str(HERE.parent / ".numba_cache"))
        for figure in import_module(f"benchmarks.{name}").measure(
            Setup(scratch=Path(scratch), **options)
        ):
            is_a_miss = figure.met is not None and not figure.met
            measured = figure.measured + (" (missed)" if is_a_miss else "")
            print(f"| {figure.what} | {measured} | {figure.target} | {figure.peer} |", flush=True)
            missed |= is_a_miss
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
