"""Everything that a search reads and writes. Kernels allocate nothing, so it is all here.

A search walks down levels. `nodes[level]` holds the positions of one level, `words[level]` their
candidates, and `legal[level]` a bit for each guess that is legal in the position being searched.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from guesstree.kernels.compiler.jit import helper, variable

Array = NDArray[Any]
Node = Any  # a record of NODE

LOST = 1 << 30  # the total of a position that cannot be won in time
NO_GUESS = variable(-1)
NORMAL, HARD, STRICT = range(3)

# How a node's bound was reached: from its size, in a batch, by one ply or more, or exactly.
SIZED, SCREENED, SCANNED, EXACT = range(4)

# Whether a node can be won in time. Only a narrowed or stopped search gives up.
# A suspected node is still open after the search for a lost subset.
OPEN, SUSPECTED, WON, REFUTED, GAVE_UP = range(5)

NODE = np.dtype(
    [
        ("level", np.int64),
        ("start", np.int64),  # of its candidates in words[level]
        ("size", np.int64),
        ("left", np.int64),  # guesses
        ("played", np.int64),  # the guess that led here, if any
        ("code", np.int64),  # and its colours
        ("low", np.uint64),  # the two halves of the memo's key
        ("high", np.uint64),
        ("bound", np.int64),  # on the total, from below
        ("stage", np.int64),
        ("best", np.int64),  # the guess to try first; once exact, the guess to play
        ("verdict", np.int64),
        ("winner", np.int64),  # a guess that wins in time
    ],
    align=True,
)

# Places in `state`.
NODES, WORK, WORK_LIMIT, WIDTH, STAMP, WITNESS, CORES, CORE_WORDS = range(8)
STATE_SIZE = 8


class Workspace(NamedTuple):
    # The game, shared by all threads.
    table: Array  # [answer, guess]: colours
    letters: Array  # [guess, place]
    as_guess: Array  # [answer]: its column in the table
    placed: Array  # [place, letter]: bits of the guesses with that letter there
    holding: Array  # [copies - 1, letter]: bits of the guesses with that many copies or more
    keys: Array  # [answer, half]: random bits
    families: Array  # [pattern, answer]: the first answer that matches it in that pattern
    mode: int
    green: int  # the code of all green
    memo: Array
    stop: Array  # [0] is set to end the search
    # One thread's own.
    state: Array
    nodes: Array
    words: Array
    legal: Array
    order: Array  # [level]: guesses to try
    alive: Array  # [level]: bits of the guesses not yet refuted
    risk: Array  # [level, guess]
    blame: Array  # [level, answer]: stamps on the words that refuted them
    witness: Array  # a lost subset of the node last refuted; state[WITNESS] is its size
    cores: Array  # lost sets that this thread has learned
    core_words: Array
    core_legal: Array
    first_core: Array  # [left, answer]: the latest of the cores that start with it
    # Scratch, which a call to another technique may overwrite.
    codes: Array  # [candidate]
    sizes: Array  # [colours]: zero between uses
    shown: Array  # a list of colours
    seen: Array  # [colours]: stamps
    flags: Array  # [0, colours]: zero between uses
    marks: Array  # [guess]: stamps
    packed: Array  # a list of guesses
    found: Array  # a list of guesses
    scores: Array  # [guess]
    tally: Array  # [score]
    tile: Array  # [candidate, lane]: colours
    counts: Array  # [0, lane]
    batch: Array  # nodes
    inside: Array  # [candidate]: a bit for each node of the batch
    showing: Array  # [colours]: likewise; zero between uses
    addends: Array
    digits: Array
    present: Array  # [answer]: stamps
    weights: Array  # [answer]: zero between uses
    peeling: Array  # [candidate]: bits of guesses
    peels: Array  # a list of sets of candidates, as bits


@helper
def candidates_of(work: Workspace, node: Node) -> Array:
    return work.words[node.level, node.start : node.start + node.size]


@helper
def new_stamp(work: Workspace) -> int:
    """A number that no array of stamps holds yet, so that none needs clearing."""
    work.state[STAMP] += 1
    return work.state[STAMP]


@helper
def stopped(work: Workspace) -> bool:
    """Once true it stays true. Results from then on mean nothing, and are never stored."""
    return work.stop[0] != 0 or work.state[WORK] > work.state[WORK_LIMIT]
