"""Everything that a search reads and writes. Kernels allocate nothing, so it is all here.

A search walks down levels; the position that it was asked about is on level 1. `nodes[level]`
holds the positions of one level, `words[level]` their candidates, and `legal[level]` a bit for each
guess that is legal in the one being searched. An answer is a row of the table, a guess a column.

To *stamp* an entry is to write a number from `new_stamp` there; a new stamp unmarks all entries at
once. A *block* is 64 guesses that are handled as one vector, and a *lane* is a place in it.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from guesstree.kernels.compiler.jit import helper, variable

Array = NDArray[Any]
Node = Any  # a record of NODE

LOST = 1 << 34  # the total of a position that cannot be won in time
NO_GUESS = variable(-1)
NORMAL, HARD, STRICT = range(3)
COMPLETE = 0  # the width of a search that may try every guess

# How a node's bound was reached: from its size, in a batch, by one ply or more, or exactly.
SIZED, SCREENED, SCANNED, EXACT = range(4)

# Whether a node can be won in time. It starts OPEN, is UNKNOWN once the memo and cores have not
# decided it, and SUSPECTED once its families have not either, so that its guesses must be tried.
# Only a narrowed or stopped search gives up.
OPEN, UNKNOWN, SUSPECTED, WON, REFUTED, GAVE_UP = range(6)


def record(*names: str) -> np.dtype[np.void]:
    return np.dtype([(name, np.int64) for name in names], align=True)


NODE = record(
    "level",
    "start",  # of its candidates in words[level]
    "size",
    "left",  # guesses; `reset` cuts them down to its size
    "played",  # the guess that led here, if any
    "code",  # and its colours
    "low",  # the two halves of the memo's key
    "high",
    "bound",  # from below, on what is being minimised: the total, the cost or the answers lost
    "stage",  # from SIZED to EXACT
    "narrowed",  # whether the bound came from a narrowed search, and so proves nothing
    "best",  # the guess to try first; once exact, the guess to play
    "score",  # no guess scores more: see scan.py; losses/ adds no win with two guesses left
    "late",  # once a weighted cost is exact, the weight that is not won in time
    "verdict",  # from OPEN to GAVE_UP
    "guilt",  # how likely it is to be lost, by the words in it
    "winner",  # a guess that wins in time
)

STATE = record(
    "nodes",  # positions searched in this call
    "work",  # done in this call, in rough processor cycles
    "work_limit",
    "width",  # the guesses that a narrowed search tries in each position, or COMPLETE
    "at_stake",  # the row of `stakes` in use
    "stamp",  # the latest
    "pooled",  # nodes in the pool
    "pool_words_used",
    "patience",  # the work at which the search for a cover gives up
    "witness_size",
    "cores_used",
    "core_words_used",
)


class Workspace(NamedTuple):
    # The game and the memo, shared by all threads.
    table: Array  # [answer, guess]: colours
    letters: Array  # [guess, place]
    as_guess: Array  # [answer]: its column in the table
    every_guess: Array  # a bit for each column that is not padding
    placed: Array  # [place, letter]: bits of the guesses with that letter there
    holding: Array  # [copies - 1, letter]: bits of the guesses with that many copies or more
    families: Array  # [pattern, answer]: the first answer that matches it in that pattern
    traits: Array  # [answer]: two bits for each trait, of which the lower is set if it has it
    weights: Array  # [answer]: how likely it is, as a whole number
    stakes: Array  # [row, answer]: how much it matters that it is won in time
    mode: int
    green: int  # the code of the colours that win
    answer_keys: Array  # [answer, half]: random bits
    block_keys: Array  # [one of four hashes, block of guesses]: random bits
    memo: Array
    # One thread's own: the way down to the position being searched.
    stop: Array  # [0] is set from outside to end the search
    state: Any  # a record of STATE
    nodes: Array  # [level, group]: records of NODE
    words: Array  # [level]: the candidates of those nodes, one node after another
    legal: Array  # [level, block]; level 0 has the root's, for `enter` to copy
    order: Array  # [level]: guesses to try
    classes: Array | None  # [guess]: records of core/classes.py, if wins are commutative
    # Scratch for splitting and scanning. Any later split or scan overwrites it, on any level.
    codes: Array  # [candidate]: its colours
    sizes: Array  # [colours]: of the group; zero between uses
    ends: Array  # [colours]: where the group ends in `words`; zero between uses
    shown: Array  # the colours that one guess gets
    seen: Array  # [colours]: stamped if met
    tallies: Array  # [colours, lane]: the size of the group; zero between uses
    winners: Array  # the guesses that win some candidate
    members: Array  # [guess]: stamped if it is one of those
    mate: Array  # [candidate]: the place of its last earlier mate
    tops: Array  # [colours]: the size of the group's largest class
    ranks: Array  # [candidate, lane]: how many earlier mates are in its group
    packed: Array  # a sparse set of guesses, as a list
    counting: Array  # 0, 1, 2, ...: every guess, as a list
    unsorted: Array  # the guesses that scored enough
    scores: Array  # [guess]: as `list_guesses` found it
    score_starts: Array  # [score]: where its guesses go when they are sorted
    tile: Array  # [candidate, lane]: colours for one block of guesses
    lane_counts: Array  # [0, lane]: a count for each guess of that block
    # core/patterns.py
    live_numbers: Array  # [letter]: 0 if it is dead
    patterns: Array  # of a list of guesses
    known_patterns: Array  # a hash table
    distinct: Array  # bits of the guesses kept
    # batches/
    pool: Array  # nodes
    pool_words: Array  # their candidates
    pool_order: Array  # their sort keys
    pool_distinct: Array  # those keys, with one for each position
    guess_bounds: Array  # [guess]: its bound, which rises as its groups are scored
    batch: Array  # places in the pool
    union: Array  # the words of the batch
    union_row: Array  # [answer]: its place in the union, if it is there
    batch_legal: Array  # bits of the guesses that some node of the batch may play
    legal_by_slot: Array  # [block of guesses, node of the batch]: bits of its legal ones
    allowing: Array  # a bit for each node that may play one guess
    inside: Array  # [row of the union]: a bit for each node that holds it; zero between uses
    showing: Array  # [colours, one of eight guesses]: a bit for each node; zero between uses
    in_use: Array  # [one of eight guesses, colours]: whether `showing` has any; zero between uses
    second_code: Array  # [colours]: the code made up for the second members of classes
    carries: Array  # vectors that wait to be added up
    new_scores: Array  # [binary digit]: of one guess, a bit for each node
    best_scores: Array  # likewise, of the best guess so far; zero between uses
    usual_scores: Array  # [class of sizes]: the best score that such groups have had lately
    # win/
    alive: Array  # [level]: bits of the guesses not yet refuted
    risk: Array  # [level, guess]: how badly it splits the sets that refuted other guesses
    guilt: Array  # [guesses left, answer]: how often it was in a set that refuted a guess
    blame: Array  # [level, answer]: stamped if it helped to refute a guess
    witness: Array  # a lost subset of the node last refuted
    cores: Array  # lost sets that this thread has learned
    core_words: Array  # their words
    core_legal: Array  # [core]: bits of the guesses that were legal when it was lost
    first_core: Array  # [left, answer]: the latest of the cores that start with it
    cores_found: Array  # those that lie within one node
    present: Array  # [answer]: stamped if it is in that node
    suspects: Array  # [level]: families to try
    family_sizes: Array  # [first answer]: zero between uses
    likeness: Array  # [candidate]: how many others share its families
    peeling: Array  # [candidate]: bits of the guesses that peel it off
    peels: Array  # sets of candidates that one guess peels off, as bits
    peelers: Array  # [candidate]: how many of those sets hold it
    fresh_peelers: Array  # bits of the guesses whose peel is within none of those
    chosen_peelers: Array  # bits of the guesses that make the peel being built
    # weighted/
    queue: Array  # [level]: guesses to try, with their bounds
    priorities: Array  # [guess]: the least is the most promising
    staked: Array  # the candidates with a stake
    winnings: Array  # [weight or stake, guess]: what it wins at once; zero between uses
    met: Array  # [colours, lane]: members of the group so far; zero between uses
    lane_sums: Array  # [kind, lane]: sums of weights for each guess of a block


@helper
def candidates_of(work: Workspace, node: Node) -> Array:
    return work.words[node.level, node.start : node.start + node.size]


@helper
def new_stamp(work: Workspace) -> int:
    """A number that no array of stamps holds yet, so that none needs clearing."""
    work.state.stamp += 1
    return work.state.stamp


@helper
def stopped(work: Workspace) -> bool:
    """Once true it stays true. Results from then on mean nothing, and are never stored."""
    return work.stop[0] != 0 or work.state.work > work.state.work_limit
