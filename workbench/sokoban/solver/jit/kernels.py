"""`@kernel`: a function that numba compiles on first use, keeps on disk, and runs without the GIL.

Numba's own cache watches only a function's file, though the machine code holds its callees too.
Ours is stamped with the source of the module and of all that it imports from this library.
"""

import hashlib
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import config, types
from numba.core import event
from numba.core.registry import CPUDispatcher

from workbench.io.folders import cache_folder

config.CACHE_DIR = config.CACHE_DIR or str(cache_folder() / "kernels")

_Function = TypeVar("_Function", bound=Callable[..., Any])
_IMPORT = re.compile(rb"^from (workbench\.sokoban[\w.]*) import", re.MULTILINE)
_OPTIONS = {"nopython": True, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


class _Kernel(CPUDispatcher):  # type: ignore[misc]
    def get_call_template(self, args: Any, kws: Any) -> Any:
        # Otherwise each constant argument would compile the callee once more.
        return super().get_call_template(tuple(map(types.unliteral, args)), kws)


def kernel(function: _Function) -> _Function:
    if config.DISABLE_JIT:
        return function
    compiled = _Kernel(function, targetoptions=dict(_OPTIONS))
    # With no source to read or no folder to write in, each run compiles afresh.
    with suppress(OSError, RuntimeError):
        stamp = source_stamp(function.__module__)
        compiled.enable_caching()
        compiled._cache._cache_file._source_stamp = stamp
    return cast(_Function, compiled)


@cache
def source_stamp(module: str) -> str:
    sources: dict[str, bytes] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if name not in sources and name in sys.modules:
            sources[name] = Path(sys.modules[name].__file__ or "").read_bytes()
            waiting += [found.decode() for found in _IMPORT.findall(sources[name])]
    return hashlib.sha256(b"".join(sources[name] for name in sorted(sources))).hexdigest()


@contextmanager
def on_compiling(tell: Callable[[], object]) -> Iterator[None]:
    """Calls `tell` once if a kernel has to be compiled inside the block, and not merely read."""

    class Listener(event.Listener):  # type: ignore[misc]
        has_told = False

        def on_start(self, _: object) -> None:
            if not self.has_told:
                self.has_told = True
                tell()

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield
