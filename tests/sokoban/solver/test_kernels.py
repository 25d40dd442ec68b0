"""The footing of all kernels: records, their views, and the stamp on the cache."""

import sys
from types import ModuleType

import numpy as np
import pytest

from workbench.sokoban.solver.jit.kernels import kernel, source_stamp
from workbench.sokoban.solver.jit.records import Record, Shorts, ShortTable


class Sample(Record):
    total: int
    row: Shorts
    table: ShortTable


@kernel
def exercise(sample):
    sample.table[0] = sample.row
    sample.table[1] = -7
    sample.table[1, 2] = len(sample.table)
    sample.row[1:] = 0
    for number in sample.table[0][:2]:
        sample.total += number << 20


def test_python_and_kernels_share_a_record():
    sample = Sample()
    sample.row, sample.table = np.array([-1, 3, 5], np.int16), np.zeros((2, 3), np.int16)
    exercise(sample)
    assert sample.table.tolist() == [[-1, 3, 5], [-7, -7, 2]]
    assert (sample.row.tolist(), sample.total) == ([-1, 0, 0], 2 << 20)


@pytest.mark.parametrize(
    "array", [np.zeros(4, np.int32), np.zeros((2, 2), np.int16), np.zeros(4, np.int16)[::2]]
)
def test_a_field_refuses_an_array_that_a_kernel_would_misread(array):
    with pytest.raises(TypeError, match="row must be"):
        Sample().row = array


def test_a_change_in_a_callee_changes_the_stamp_of_its_caller(tmp_path, monkeypatch):
    sources = {"caller": "from workbench.sokoban.callee import f", "callee": "", "other": ""}
    for name, source in sources.items():
        module = ModuleType(f"workbench.sokoban.{name}")
        module.__file__ = str(tmp_path / name)
        (tmp_path / name).write_text(source)
        monkeypatch.setitem(sys.modules, module.__name__, module)

    def stamp_after_changing(name):
        (tmp_path / name).write_text("changed")
        return source_stamp.__wrapped__("workbench.sokoban.caller")

    before = source_stamp.__wrapped__("workbench.sokoban.caller")
    assert stamp_after_changing("other") == before
    assert stamp_after_changing("callee") != before
