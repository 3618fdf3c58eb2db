"""Prints the trees and node counts of some searches; with `stock`, by Numba's own compiler."""

import sys

from numba.core.caching import NullCache
from numba.core.compiler import Compiler

import guesstree as gt
from guesstree.kernels.compiler import jit

if "stock" in sys.argv:
    jit.INNER_SETTINGS.update(pipeline_class=Compiler, _nrt=True)  # to return slices of arrays
    jit.SETTINGS.update(_nrt=True)
    jit._AnnouncedCompiler, jit._KernelCache = Compiler, lambda _: NullCache()

for mode, limit in (("normal", 8), ("normal", 5), ("hard", 7), ("hard", 6), ("strict", 7)):
    game = gt.load("wordle-2021", mode=mode, max_guesses=limit)
    found = gt.solve(game, after=["fuzzy:BBBBB", "vivid:BBBBB"], threads=1)
    print(found.status, found.total, found.nodes, found.strategy and found.strategy.root)
