"""`workbench convert IN OUT`"""

import argparse
from pathlib import Path

from workbench.io import storage
from workbench_ui.cli.output import add_export_option, write_output
from workbench_ui.kinds import KINDS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", type=Path, metavar="IN")
    parser.add_argument("target", type=Path, metavar="OUT", help="its extension picks the format")
    add_export_option(parser)


def run(arguments: argparse.Namespace) -> int:
    entry = KINDS.for_file(arguments.source)
    state = storage.load(entry.kind(), arguments.source)
    write_output(entry, state, arguments.target, arguments.source, arguments.option)
    return 0
