"""Where compiled kernels are kept between runs, and when they are out of date.

Numba's own cache watches only a function's file, though the machine code holds its callees too.
Ours is stamped with the source of the module and of all that it imports, directly or not, from
its own package of the library and from this folder. For a module outside the library, such as a
test, all of the library counts.
"""

import hashlib
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from numba import config
from numba.core.caching import IndexDataCacheFile, NullCache
from numba.core.compiler import CompileResult

from workbench.core.folders import cache_folder

SHIPPED = Path(__file__).with_name("compiled")
"""The kernels that only the desktop build ships. They run on any processor that the build does."""

_OWN = Path(config.CACHE_DIR or cache_folder() / "kernels")
_IMPORT = re.compile(rb"^from (workbench\.[\w.]+) import", re.MULTILINE)


class DiskCache(NullCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__.removeprefix('workbench.')}.{function.__name__}"
        self._stamp = sys.implementation.cache_tag, source_stamp(function.__module__)

    def load_overload(self, signature: Any, context: Any) -> Any:
        shipped = [] if config.BOUNDSCHECK else [SHIPPED]
        for folder in (*shipped, _own_folder(context.codegen())):
            with suppress(OSError):
                if saved := self._index(folder).load(str(signature)):
                    return CompileResult._rebuild(context, *saved)
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        """Store a kernel. Without a folder to write in, each run compiles afresh."""
        folder = _own_folder(compiled.codegen)
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            self._index(folder).save(str(signature), compiled._reduce())

    def _index(self, folder: Path) -> Any:
        return IndexDataCacheFile(str(folder), self._name, self._stamp)


def _own_folder(codegen: Any) -> Path:
    """The cache folder for this processor and these settings, since a home may be shared."""
    target = codegen.magic_tuple(), int(config.OPT), bool(config.BOUNDSCHECK)
    return _OWN / hashlib.sha256(repr(target).encode()).hexdigest()[:12]


@cache
def source_stamp(module: str) -> str:
    """A hash of the source on which the kernels of `module` depend."""
    sources: dict[str, bytes] = {}
    own = ".".join(module.split(".")[:2]) if module.startswith("workbench.") else "workbench"
    waiting, packages = [module], (module, own, __package__ or "")
    while waiting:
        name = waiting.pop()
        if name.startswith(packages) and name not in sources and name in sys.modules:
            sources[name] = Path(sys.modules[name].__file__ or "").read_bytes()
            waiting += [found.decode() for found in _IMPORT.findall(sources[name])]
    return hashlib.sha256(b"".join(sources[name] for name in sorted(sources))).hexdigest()
