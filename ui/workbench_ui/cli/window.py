"""`workbench [FILE…]`"""

import argparse
from pathlib import Path

from workbench.kind_table import KINDS
from workbench_ui import VERSION
from workbench_ui.cli.display import require_display


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", type=Path, nargs="*", metavar="FILE", help="documents to open")
    parser.add_argument("--version", action="version", version=f"Level Workbench {VERSION}")


def run(arguments: argparse.Namespace) -> int:
    require_display()
    from workbench_ui.app.launch import run_window

    return run_window(KINDS, arguments.files)
