"""What installed packages add, through entry points in the groups `level_workbench.*`."""

import logging
from collections.abc import Iterator
from functools import cache
from typing import Any

_log = logging.getLogger(__name__)


def registered(group: str, name: str | None = None) -> Iterator[Any]:
    """The objects, each imported when it is reached. A broken package stops only itself."""
    for point in _entry_points(group):
        if name in (None, point.name):
            try:
                loaded = point.load()
            except Exception as error:
                _log.warning("%s could not be loaded: %s", point.value, error)
            else:
                yield loaded


@cache
def _entry_points(group: str) -> list[Any]:
    from importlib.metadata import entry_points  # Slow, and not needed for a first paint.

    # Ours come last, since they load Qt.
    points = entry_points(group=f"level_workbench.{group}")
    return sorted(points, key=lambda point: (point.module.startswith("workbench_ui."), point.name))
