"""Doddle's side of `python -m bench.boards`, for a Python that has Doddle.

It reads the secrets of one game a line, and prints them with the guesses that Doddle takes.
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
    secrets = line.split()
    print(*secrets, engine.run(list(map(Word, secrets)), [Word("salet")]).rounds, flush=True)
