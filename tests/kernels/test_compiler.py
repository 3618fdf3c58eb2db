"""The shortened compiler makes kernels that search exactly as those of Numba's own do."""

import subprocess
import sys

import pytest

from support import stock_compiler

pytestmark = pytest.mark.slow


def test_the_stock_compiler_gives_the_same_trees_and_nodes():
    command = [sys.executable, stock_compiler.__file__]
    stock = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert stock.splitlines() == list(stock_compiler.searches())
    assert "optimal" in stock and "impossible" in stock
