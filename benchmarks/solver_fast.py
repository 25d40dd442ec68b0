"""Mode `fast` on whole sets of levels, beside an earlier release if `--baseline` names its folder.

Each runs `solver_timer.py` on a core of its own, at the same time: 10 s of processor time for a
level, kernels warm, every solution replayed. Festival's figures are not from this run: they are its
recorded times in `festival_*.tsv`.
"""

import csv
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryFile

from benchmarks.harness import Figure, Setup
from benchmarks.solver_runs import SECONDS, read_table

TIMER, ROOT = Path(__file__).with_name("solver_timer.py"), Path(__file__).parents[1]
Solved = dict[int, tuple[float, int]]
"""By level, the seconds and the pushes."""


def measure(setup: Setup) -> Iterator[Figure]:
    unsolved = [0, 0]
    for path in sorted(setup.levels.glob("*.xsb")) if setup.levels else ():
        count, (ours, *earlier) = time_set(path, [ROOT, *filter(None, [setup.baseline])])
        peers = [f"baseline {_counts(each)}" for each in earlier]
        if (recorded := path.with_name(f"festival_{path.stem}.tsv")).exists():
            rows = {n: row for n, row in read_table(recorded).items() if row["solved"] == "1"}
            peers.append(
                "Festival " + _counts({n: (float(r["cpu_s"]), 0) for n, r in rows.items()})
            )
        what = f"{path.stem} ({count}): solved in 1 s, and in {SECONDS} s"
        yield Figure(what, _counts(ours), peer="; ".join(peers))
        for before in earlier:
            unsolved = [unsolved[0] + count - len(ours), unsolved[1] + count - len(before)]
            both = ours.keys() & before.keys()
            new, old = (sum(each[level][1] for level in both) for each in (ours, before))
            yield Figure(
                f"{path.stem}: pushes where both solve", f"{new:,}", peer=f"baseline {old:,}"
            )
    if unsolved[1]:
        now, before = unsolved
        what = f"Unsolved in {SECONDS} s, all sets"
        yield Figure(what, str(now), "a quarter fewer", now <= 0.75 * before, f"baseline {before}")


def time_set(path: Path, checkouts: list[Path]) -> tuple[int, list[Solved]]:
    """The number of levels, and what each checkout solved."""
    command, running = [sys.executable, TIMER, path, str(SECONDS)], []
    for number, checkout in enumerate(checkouts):
        kernels = Path(os.environ["NUMBA_CACHE_DIR"], "baseline" * number)
        variables = os.environ | {"PYTHONPATH": str(checkout), "NUMBA_CACHE_DIR": str(kernels)}
        output = TemporaryFile("w+")  # noqa: SIM115
        running.append((subprocess.Popen(command, stdout=output, env=variables), output))
    tables = []
    for process, output in running:
        with output:
            assert process.wait() == 0, path
            output.seek(0)
            tables.append(list(csv.DictReader(output, delimiter="\t")))
    return len(tables[0]), [
        {
            int(r["level"]): (float(r["cpu_s"]), int(r["pushes"]))
            for r in table
            if r["solved"] == "1"
        }
        for table in tables
    ]


def _counts(solved: Solved) -> str:
    return f"{sum(seconds <= 1 for seconds, _ in solved.values())} and {len(solved)}"
