"""Exports that are painted with Qt, and so also work in a script that has not started it."""

from collections.abc import Callable
from typing import Any

from workbench.core import Export, ExportRequest, Output, Parameters, Text
from workbench_ui.widgets.application import start_without_display


def painted_export(
    suffix: str,
    title: Text,
    write: Callable[[Any, ExportRequest], Output],
    options: type[Parameters] = Parameters,
) -> Export[Any]:
    def write_with_qt(state: Any, request: ExportRequest) -> Output:
        start_without_display()
        return write(state, request)

    return Export(suffix, title, write_with_qt, options)
