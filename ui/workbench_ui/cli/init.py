"""`workbench init FOLDER [--start MAP:X,Y]`"""

import argparse
import re
from pathlib import Path

from workbench import game


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="it holds the game's maps")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument(
        "--start", type=_place, metavar="MAP:X,Y", help="the cell where play starts"
    )
    hint = "put the example game, with its rules, into a new folder"
    choice.add_argument("--example", action="store_true", help=hint)


def run(arguments: argparse.Namespace) -> int:
    folder = arguments.folder
    drafted = game.copy_example(folder) if arguments.example else game.init(folder, arguments.start)
    print(f"Wrote {folder / Path(drafted.file).name}")
    for line in game.fit(drafted):
        print(f"  {line}")
    if not drafted.rules.start:
        print("Set start in that file, or in the window, to have reach checked.")
    return 0


def _place(text: str) -> tuple[str, tuple[int, int]]:
    if not (found := re.fullmatch(r"(.+):(-?\d{1,9}), ?(-?\d{1,9})", text)):
        raise argparse.ArgumentTypeError(f"expected a map and a cell, as in town:4,7, not {text!r}")
    return found[1], (int(found[2]), int(found[3]))
