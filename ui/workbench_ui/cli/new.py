"""`workbench new KIND [parameters] -o FILE`"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from workbench.core import DocumentError, Text
from workbench.io import documents
from workbench.io.files import require_writable
from workbench.kind_table import KINDS
from workbench_ui.cli.files import add_force, add_format_option, warn, write_document
from workbench_ui.cli.options import add_options, positive_count

_SEED = "{seed}"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("kind", choices=[entry.name for entry in KINDS.generated])
    parser.add_argument("options", nargs=argparse.REMAINDER, help="see `workbench new KIND --help`")


def run(arguments: argparse.Namespace) -> int:
    entry = KINDS.named(arguments.kind)
    declared = entry.kind().parameters.declared()
    parser = argparse.ArgumentParser(
        f"workbench new {entry.name}", description=str(entry.summary), allow_abbrev=False
    )
    add_options(parser, entry.kind().parameters)
    if "seed" in declared and "count" not in declared:
        hint = f"write N files, from seeds that count up; put {_SEED} in the output's name"
        parser.add_argument("--count", type=positive_count, dest="files", metavar="N", help=hint)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE")
    add_format_option(parser)
    add_force(parser)
    chosen = vars(parser.parse_args(arguments.options))
    documents.output_options(entry, chosen["output"])  # Refused now, and not after generating.
    given = {name: chosen[name] for name in declared if name in chosen}
    if "seed" in declared:
        given.setdefault("seed", declared["seed"].default)
    for parameters, target in _series(given, chosen["output"], chosen.get("files") or 1):
        require_writable(target)
        made = documents.generate(entry, parameters)
        write_document(made, target, dict(chosen["option"]), force=chosen["force"])
        warn(target, made.warnings)
    return 0


def _series(
    parameters: dict[str, Any], output: Path, count: int
) -> Iterator[tuple[dict[str, Any], Path]]:
    if "seed" in parameters and _SEED in str(output):
        for seed in range(parameters["seed"], parameters["seed"] + count):
            yield parameters | {"seed": seed}, Path(str(output).replace(_SEED, str(seed)))
    elif count == 1:
        yield parameters, output
    else:
        cause = Text("to write several files, put {mark} in the name", mark=_SEED)
        raise DocumentError(cause, path=output)
