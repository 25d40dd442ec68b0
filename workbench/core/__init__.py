"""What every kind of document shares, apart from files. Scripts use the kinds' packages."""

from workbench.core.errors import DocumentError
from workbench.core.kind import (
    Entities,
    Export,
    ExportRequest,
    Format,
    Import,
    ImportRequest,
    Kind,
    Output,
    Tuning,
)
from workbench.core.parameters import Parameters, parameter, seed_parameter
from workbench.core.problems import Fix, Problem, Severity
from workbench.core.progress import CancelledError, Progress
from workbench.core.text import Text, counted, verbatim

__all__ = [
    "CancelledError",
    "DocumentError",
    "Entities",
    "Export",
    "ExportRequest",
    "Fix",
    "Format",
    "Import",
    "ImportRequest",
    "Kind",
    "Output",
    "Parameters",
    "Problem",
    "Progress",
    "Severity",
    "Text",
    "Tuning",
    "counted",
    "parameter",
    "seed_parameter",
    "verbatim",
]
