"""`workbench merge DOCUMENT MAP [-o OUT] [--prefer ours|theirs]`"""

import argparse
import sys
from pathlib import Path

from workbench.io import documents
from workbench_ui.cli.files import name_backups, open_document, warn

CONFLICTS = 1


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("document", type=Path, metavar="DOCUMENT")
    add("map", type=Path, metavar="MAP", help="its export, as Tiled or LDtk has saved it")
    add("-o", "--output", type=Path, metavar="OUT", help="where to save (default: DOCUMENT)")
    add("--prefer", choices=("ours", "theirs"), help="who wins a conflict: DOCUMENT, or MAP")


def run(arguments: argparse.Namespace) -> int:
    opened, target = open_document(arguments.document), arguments.output or arguments.document
    if not opened.entry.can_save(target):
        raise opened.entry.unknown_suffix(target, with_exports=False)
    merge, warnings = documents.compare(opened.entry, opened.state, arguments.map)
    warn(arguments.map, warnings)
    if merge.conflicts and not arguments.prefer:
        for each in merge.conflicts:
            print(f"conflict: {merge.told(each)}")
        print("workbench: nothing was written; give --prefer ours or theirs", file=sys.stderr)
        return CONFLICTS
    declined = merge.conflicts if arguments.prefer == "ours" else []
    merged = merge.result(declined)
    if merged is not opened.state or arguments.output:
        written = documents.write(opened.entry, merged, target, {})
        warn(target, written.warnings)
        name_backups(written.backups)
    for each in merge.changes:
        head = f"conflict, {arguments.prefer} wins: " if each.is_conflict else ""
        print(f"{head}{merge.told(each)}")
    if not merge.changes:
        print("Nothing has changed.")
    return 0
