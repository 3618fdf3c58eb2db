"""Whatever is wrong with what a kernel is given, the result is an exception."""

import copy
import subprocess
import sys

import numpy as np
import pytest

import guesstree as gt
from guesstree.games.position import Position
from guesstree.kernels import entries
from guesstree.kernels.boundary.layout import ArrayField
from guesstree.kernels.core.colours import fill_colours
from guesstree.kernels.core.workspace import LOST, Workspace
from guesstree.kernels.measures.one_step import Tally, sum_groups
from guesstree.search.exact.engine import Engine

ARRAYS = [name for name, field in Workspace.fields.items() if isinstance(field, ArrayField)]
NO_ROWS, NO_GUESSES = np.zeros((0, 6), np.uint16), np.zeros(0, np.int64)


@pytest.fixture(scope="module")
def fields():
    root = Position.of(gt.load("nerdle-micro", mode="hard"))
    space = Engine(root, memo_bytes=1 << 12)._workspace(6)
    space.words[1, :9] = range(9)
    return {name: getattr(space, name) for name in Workspace.fields}


def least(space, size=9, rows=NO_ROWS, guesses=NO_GUESSES):
    return entries.ask(space, entries.LEAST, size, 6, rows, guesses, LOST)


@pytest.mark.parametrize("name", ARRAYS)
def test_every_array_of_a_workspace_is_checked(fields, name):
    space, right = Workspace(**fields), fields[name]
    with pytest.raises(TypeError, match=f"{name} must hold"):
        Workspace(**fields | {name: np.zeros(right.shape, np.complex64)})
    with pytest.raises(TypeError, match=f"{name} must be an array"):
        Workspace(**fields | {name: right[None]})
    for axis in range(right.ndim):
        with pytest.raises(ValueError, match=f"{name} must be"):
            space.replace(**{name: np.delete(right, 0, axis)})


def test_the_sizes_of_a_workspace_must_agree(fields):
    for wrong in ({"green": 80}, {"guesses": 64}, {"weights": fields["weights"][1:]}):
        with pytest.raises(ValueError, match="must be"):
            Workspace(**fields | wrong)


def test_a_field_can_be_neither_left_out_nor_made_up_nor_changed(fields):
    with pytest.raises(TypeError, match="needs its weights"):
        Workspace(**{name: value for name, value in fields.items() if name != "weights"})
    with pytest.raises(TypeError, match="no field wieghts"):
        Workspace(**fields, wieghts=fields["weights"])
    with pytest.raises(AttributeError):
        Workspace(**fields).stop = np.ones(1, np.int64)


def test_an_array_must_be_writable_and_in_order(fields):
    frozen = fields["sizes"].copy()
    frozen.flags.writeable = False
    for wrong in ({"sizes": frozen}, {"table": np.asfortranarray(fields["table"])}):
        with pytest.raises(ValueError, match="writable, and lie in memory row by row"):
            Workspace(**fields | wrong)


def test_a_copy_works_in_its_own_arrays(fields):
    space = Workspace(**fields)
    twin = copy.deepcopy(space)
    twin.state["work"] = space.state["work"] = 0
    twin.state["work_limit"] = LOST
    assert 9 < least(twin) < LOST
    assert twin.state["work"] > space.state["work"] == 0


def test_arguments_are_checked_against_the_workspace(fields):
    space = Workspace(**fields)
    with pytest.raises(ValueError, match=r"rows must be \(played, tiles \+ 1\) = \(0, 6\)"):
        least(space, rows=np.zeros((0, 5), np.uint16))
    with pytest.raises(TypeError, match="guesses must hold int64, not int32"):
        least(space, guesses=np.zeros(1, np.int32))
    with pytest.raises(TypeError, match="must be a Workspace"):
        least(Tally(code_bits=8))
    with pytest.raises(TypeError):
        least(space, size=9.0)
    for wrong in ({"size": 0}, {"size": 10**6}, {"guesses": np.array([10**6])}):
        with pytest.raises(AssertionError, match="in root_node, line"):
            least(space, **wrong)


def test_scratch_must_suit_the_type_of_the_codes():
    table, members = np.zeros((1, 1), np.uint16), np.zeros(1, np.uint32)
    given = table, members, False, np.zeros(0), np.zeros(2)
    sum_groups(*given, Tally(code_bits=16), sums := np.empty((4, 1)))
    assert sums.ravel().tolist() == [1, 0, 1, 1]
    with pytest.raises(ValueError, match="tally must have 16 as its code_bits"):
        sum_groups(*given, Tally(code_bits=8), sums)


def test_a_table_must_have_whole_vectors():
    answers, guesses, spare, asked = (
        np.zeros(shape, np.uint16) for shape in [(1, 2), (2, 70), (2, 64), (2, 64)]
    )
    with pytest.raises(AssertionError, match="in fill_colours"):
        fill_colours(answers, guesses, spare, asked, np.zeros((1, 70), np.uint8))


def test_a_search_imports_no_compiler():
    script = (
        "import sys, guesstree as gt; gt.solve(gt.load('nerdle-micro'));"
        "sys.exit(' '.join({'numba', 'llvmlite'} & set(sys.modules)) or 0)"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
