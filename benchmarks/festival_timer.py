"""Time the Festival solver on a level file, and print the same table as `solver_timer.py`.

Festival is started once for each level, on one core. The processor time that it takes for a level
of one push counts as its start-up, and is taken off. Every solution is replayed.

The first run is cut off at the limit, in the first of Festival's eight strategies. From a minute
up, a level that is left gets a second run, in which Festival shares the time among all eight.
"""

import argparse
import resource
import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from workbench.sokoban import load, replay
from workbench.sokoban.board import Board

_ENOUGH_TO_SHARE = 60
_ONE_PUSH = Board.parse("#####|#@$.#|#####")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("file", type=Path)
    parser.add_argument("seconds", type=float, help="the limit for each level")
    arguments = parser.parse_args()
    start_up = min(_timed(arguments.program, _ONE_PUSH, 10)[1] for _ in range(3))
    print("level", "solved", "cpu_s", "pushes", "moves", sep="\t")
    for number, level in enumerate(load(arguments.file).levels, 1):
        run = arguments.program, level.board, arguments.seconds + start_up
        moves, seconds = _timed(*run)
        if not moves and arguments.seconds >= _ENOUGH_TO_SHARE:
            moves, seconds = _timed(*run, "-time", str(int(arguments.seconds)))
        seconds = max(0, seconds - start_up)
        solved = bool(moves) and seconds <= arguments.seconds
        assert not solved or replay(level.board, moves).is_solved, number
        row = number, int(solved), f"{seconds:.3f}", sum(map(str.isupper, moves)), len(moves)
        print(*row, sep="\t", flush=True)


def _timed(program: Path, board: Board, limit: float, *options: str) -> tuple[str, float]:
    """Festival's solution, which is empty if it found none, and its processor time."""
    with TemporaryDirectory() as folder:
        level, answer = Path(folder, "level.xsb"), Path(folder, "answer.sok")
        level.write_text("\n".join(board.rows) + "\n", "ascii")
        command = [program, level, "-cores", "1", *options]
        command += ["-out_dir", folder, "-out_file", answer]
        before = _time_of_children()
        with suppress(subprocess.TimeoutExpired):
            subprocess.run(command, input=b"", capture_output=True, timeout=limit + 1, check=False)
        seconds = _time_of_children() - before
        lines = answer.read_text("ascii").splitlines() if answer.exists() else []
    return "".join(line for line in lines if set(line) <= set("lurdLURD")), seconds


def _time_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


if __name__ == "__main__":
    main()
