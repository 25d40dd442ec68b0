"""The `workbench` command: one module a command, each with `configure` and `run`."""

import argparse
import errno
import io
import multiprocessing
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from workbench.core import DocumentError

COMMANDS = {
    "new": "write a new document, or any of its exports",
    "info": "describe a document",
    "check": "list the problems of documents, or of a whole game",
    "init": "draft the rules of a game from its maps",
    "convert": "convert or export a document",
    "merge": "take the changes that Tiled or LDtk has made to an export",
    "learn": "learn a theme from hand-painted maps",
    "solve": "solve Sokoban levels",
    "rate": "estimate how hard people find Sokoban levels",
    "improve": "suggest small changes to Sokoban levels",
    "simulate": "let bots play the land-grab on a planet",
    "screenshot": "save a picture of the window with a document open",
}
BAD_INPUT = 2
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    # Our matrices are small. Threads that wait for a busy core make their products far slower.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    multiprocessing.freeze_support()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Redirected on Windows, it would be in a code page that lacks most of the world's text.
            is_narrow = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if is_narrow else None, errors="backslashreplace")
    try:
        status = _dispatch(list(sys.argv[1:] if arguments is None else arguments))
        print(end="", flush=True)  # Here, where a failure can still be explained.
    except DocumentError as error:
        print(f"workbench: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:  # Files explain their own, so this is such as a full `> out.txt`.
        # The reader has gone, as `head` does. Windows calls that an invalid argument.
        is_closed = error.errno in (errno.EPIPE, errno.EINVAL)
        if not is_closed:
            print(f"workbench: {error}", file=sys.stderr)
        _drop_output()
        return 0 if is_closed else BAD_INPUT
    return status


def _drop_output() -> None:
    """Discard what is still to print, or Python would complain again on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _dispatch(arguments: list[str]) -> int:
    if arguments and arguments[0] in COMMANDS:
        name = arguments.pop(0)
        parser = argparse.ArgumentParser(f"workbench {name}", description=COMMANDS[name])
    else:
        name = "window"
        listing = "\n".join(f"  {each:<12}{summary}" for each, summary in COMMANDS.items())
        parser = argparse.ArgumentParser(
            "workbench",
            description="Open the Level Workbench window.",
            epilog=f"commands (see `workbench COMMAND --help`):\n{listing}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
    # Abbreviations would become part of the interface, and break when an option is added.
    parser.allow_abbrev = False
    command = import_module(f"{__name__}.{name}")
    command.configure(parser)
    status: int = command.run(parser.parse_args(arguments))
    return status
