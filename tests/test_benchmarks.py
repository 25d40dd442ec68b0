from importlib import import_module

import pytest

from benchmarks.__main__ import SUITES


@pytest.mark.parametrize("suite", SUITES)
def test_each_suite_can_be_imported(suite):
    assert callable(import_module(f"benchmarks.{suite}").measure)
