"""Doddle's side of `python -m bench.boards`. It runs in a Python that has Doddle, and not guesstree.

It reads the secrets of one game a line, and prints the guesses that Doddle takes, by entropy.
"""

import sys

from doddle.enums import SolverType
from doddle.factory import create_simul_engine
from doddle.views import NullRunReporter
from doddle.words import Word

engine = create_simul_engine(
    5, solver_type=SolverType.ENTROPY, lazy_eval=False, reporter=NullRunReporter()
)
for line in sys.stdin:
    print(engine.run(list(map(Word, line.split())), [Word("salet")]).rounds, flush=True)
