"""Mode `fast` on whole sets of levels, beside an earlier release (`--baseline`) and Festival.

Each solver runs in a process of its own, two at a time: `--seconds` of processor time for a level,
kernels warm, every solution replayed. Without `--festival`, Festival's figures are its recorded
times at 10 s in `festival_*.tsv`.
"""

import csv
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.harness import Figure, Setup
from benchmarks.solver_runs import SECONDS, read_table

HERE = Path(__file__).parent
Solved = dict[int, tuple[float, int]]
"""By level, the seconds and the pushes."""
_FEWER_UNSOLVED = {10: ("a sixth fewer", 5 / 6), 60: ("three tenths fewer", 7 / 10)}


def measure(setup: Setup) -> Iterator[Figure]:
    limits = [seconds for seconds in (1, 10, 60) if seconds < setup.seconds] + [setup.seconds]
    unsolved: Counter[tuple[str, float]] = Counter()
    for path in sorted(setup.levels.glob("*.xsb")) if setup.levels else ():
        count, solved = _time_set(path, setup)
        counts = {name: [_within(each, limit) for limit in limits] for name, each in solved.items()}
        for name, numbers in counts.items():
            unsolved.update({(name, s): count - n for s, n in zip(limits, numbers, strict=True)})
        shown = {name: " / ".join(map(str, numbers)) for name, numbers in counts.items()}
        what = f"{path.stem} ({count}): solved in {' / '.join(f'{s:g}' for s in limits)} s"
        ours = shown.pop("ours")
        yield Figure(what, ours, peer="; ".join(f"{name} {each}" for name, each in shown.items()))
        if "baseline" in solved:
            both = solved["ours"].keys() & solved["baseline"].keys()
            new, old = (sum(solved[name][n][1] for n in both) for name in ("ours", "baseline"))
            yield Figure(
                f"{path.stem}: pushes where both solve", f"{new:,}", peer=f"baseline {old:,}"
            )
    for limit, (target, share) in _FEWER_UNSOLVED.items():
        if before := unsolved["baseline", limit]:
            now, what = unsolved["ours", limit], f"Unsolved in {limit} s, all sets"
            yield Figure(what, str(now), target, now <= share * before, f"baseline {before}")


def _time_set(path: Path, setup: Setup) -> tuple[int, dict[str, Solved]]:
    """The number of levels, and what each solver solved."""
    timer, root = [HERE / "solver_timer.py"], HERE.parent
    runs = {"ours": (timer, root)}
    if setup.baseline:
        runs["baseline"] = timer, setup.baseline
    if setup.festival:
        runs["Festival"] = [HERE / "festival_timer.py", setup.festival], root

    def run(name: str) -> dict[int, dict[str, str]]:
        script, checkout = runs[name]
        kernels = Path(os.environ["NUMBA_CACHE_DIR"], "baseline" if name == "baseline" else "")
        variables = os.environ | {"PYTHONPATH": str(checkout), "NUMBA_CACHE_DIR": str(kernels)}
        command = [sys.executable, *script, path, str(setup.seconds)]
        output = subprocess.check_output(command, env=variables, text=True)
        return {
            int(row["level"]): row for row in csv.DictReader(output.splitlines(), delimiter="\t")
        }

    with ThreadPoolExecutor(2) as pool:
        tables = dict(zip(runs, pool.map(run, runs), strict=True))
    recorded = path.with_name(f"festival_{path.stem}.tsv")
    if not setup.festival and setup.seconds <= SECONDS and recorded.exists():
        tables["Festival"] = read_table(recorded)
    return len(tables["ours"]), {name: _solved(table) for name, table in tables.items()}


def _solved(table: dict[int, dict[str, str]]) -> Solved:
    return {
        level: (float(row["cpu_s"]), int(row.get("pushes") or 0))
        for level, row in table.items()
        if row["solved"] == "1"
    }


def _within(solved: Solved, limit: float) -> int:
    return sum(seconds <= limit for seconds, _ in solved.values())
