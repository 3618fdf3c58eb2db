"""Everything that a search reads and writes. Kernels allocate nothing, so it is all here.

A search walks down levels; the position that it was asked about is on level 1. `nodes[level]`
holds the positions of one level, `words[level]` their candidates, and `legal[level]` a bit for each
guess that is legal in the one being searched. An answer is a row of the table, a guess a column.

To *stamp* an entry is to write a number from `new_stamp` there; a new stamp unmarks all entries at
once. A *block* is 64 guesses that are handled as one vector, and a *lane* is a place in it.
"""

from typing import Annotated, Any

import numpy as np

from guesstree.kernels.boundary.arrays import (
    Array,
    Codes,
    Float32,
    Float64,
    Int32,
    Int64,
    Uint8,
    Uint16,
    Uint32,
    record,
)
from guesstree.kernels.boundary.layout import SCRATCH, ZEROS, Layout
from guesstree.kernels.language import helper, variable
from guesstree.kernels.simd import LANES, pause

Node = Any  # a record of NODE

LOST = 1 << 34  # the total of a position that cannot be won in time
NO_GUESS = variable(-1)
UNKEYED, BY_ROW = range(2)  # a node's `clues`, if its legal guesses or its row have to give its key
NORMAL, HARD, STRICT = range(3)
COMPLETE = 0  # the width of a search that may try every guess

# How a node's bound was reached: from its size, in a batch, by one ply or more, or exactly.
SIZED, SCREENED, SCANNED, EXACT = range(4)

# Whether a node can be won in time. It starts OPEN, is UNKNOWN once the memo and cores have not
# decided it, and SUSPECTED once its families have not either, so that its guesses must be tried.
# Only a narrowed or stopped search gives up.
OPEN, UNKNOWN, SUSPECTED, WON, REFUTED, GAVE_UP = range(6)


NODE = record(
    "level",
    "start",  # of its candidates in words[level]
    "size",
    "left",  # guesses; `reset` cuts them down to its size
    "played",  # the guess that led here, if any
    "code",  # and its colours
    "clues",  # a key of the legal guesses in hard mode: see memo.py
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
    "evicted",  # entries of the memo, since this thread last doubled it
    "pooled",  # nodes in the pool
    "pool_words_used",
    "patience",  # the work at which the search for a cover gives up
    "witness_size",
    "cores_used",
    "core_words_used",
    "scopes_used",
)

CLASS = record(  # one for each guess; the last three are kept for a class under its head
    "head",  # the first guess of its class
    "next",  # the next guess of its class, or NONE
    "stamp",  # whether the class has been met among the candidates in hand
    "latest",  # the place of the last of them
    "size",  # how many of them there are
)
CORE = record("next", "start", "size", "scope", of=np.int32)  # see win/cores.py

BUCKET = 8  # 64-bit words of the memo
SLOTS_A_GUESS = 4  # in the hash table of patterns
PLACE_BITS = 16  # of a sort key, for a group's place in the pool
BATCH = 8 * LANES  # groups
SIDES = 8  # guesses at a time, in a batch
DIGITS = 32  # binary digits of a score; a batch uses enough for twice its largest group
SIZE_STEPS = 8  # classes of sizes, for each doubling
FAMILIES = 3  # tried in each position; see win/subsets.py
DEEPEST = 8  # guesses left, of a core; a set that is lost with more is lost with these too
CORE_BYTES = 24 << 20  # for the lost sets that one thread learns


class Workspace(Layout):
    """Pages that a search never touches cost no memory."""

    # The game and the memo, shared by all threads.
    mode: int
    green: int  # the code of the colours that win
    commutative: bool
    every_guess: Annotated[Int64, "blocks"]  # a bit for each column that is not padding
    guesses: Annotated[int, "blocks * LANES"]
    colours: Annotated[int, "green + 1"]
    table: Annotated[Codes, "answers, guesses"]
    letters: Annotated[Uint16, "columns, tiles"]
    as_guess: Annotated[Int64, "answers"]  # its column in the table
    placed: Annotated[Int64, "tiles, clued, blocks"]  # [place, letter]: guesses with it there
    holding: Annotated[Int64, "tiles, clued, blocks"]  # [copies - 1, letter]: those with as many
    families: Annotated[Uint32, "kinds, answers"]  # the first answer that matches it in a pattern
    traits: Annotated[Int64, "answers"]  # two bits a trait, of which the lower is set if it has it
    weights: Annotated[Int64, "answers"]  # how likely it is
    stakes: Annotated[Int64, "3, answers"]  # how much it matters that it is won in time
    answer_keys: Annotated[Int64, "answers, 2"]  # random bits
    block_keys: Annotated[Int64, "4, blocks"]  # random bits, for four hashes
    memo: Annotated[Int64, "buckets, BUCKET"]
    memo_mask: Annotated[Int64, "1"]  # one less than the buckets in use
    tightness: Annotated[Int64, "colours"]  # how much such colours restrict later guesses
    counting: Annotated[Uint32, "guesses"]  # 0, 1, 2, ...: every guess, as a list
    alphabet: int  # every letter is less
    # One thread's own: the way down to the position being searched.
    levels: int
    groups: Annotated[int, "min(answers, colours)"]
    stop: Annotated[Int64, "1"] = ZEROS  # set from outside to end the search
    state: Annotated[Any, STATE, ""] = ZEROS
    nodes: Annotated[Array, NODE, "levels, groups"] = ZEROS
    words: Annotated[Uint32, "levels, answers"] = ZEROS  # their candidates, node after node
    legal: Annotated[Int64, "levels, blocks"] = ZEROS  # level 0 has the root's, for `enter` to copy
    order: Annotated[Int64, "levels, guesses"] = SCRATCH  # guesses to try
    classes: Annotated[Array, CLASS, "columns * commutative"]
    # Scratch for splitting and scanning. Any later split or scan overwrites it, on any level.
    codes: Annotated[Uint16, "answers"] = ZEROS  # each candidate's colours
    sizes: Annotated[Uint32, "colours"] = ZEROS  # of the group; zero between uses
    ends: Annotated[Uint32, "colours"] = ZEROS  # of the group in `words`; zero between uses
    shown: Annotated[Uint16, "colours + 1"] = ZEROS  # the colours that one guess gets
    seen: Annotated[Int64, "colours"] = ZEROS  # stamped if met
    tallies: Annotated[Uint16, "colours, LANES"] = ZEROS  # the group's size; zero between uses
    winners: Annotated[Uint32, "guesses + 1"] = ZEROS  # the guesses that win some candidate
    members: Annotated[Int64, "guesses"] = ZEROS  # stamped if it is one of those
    mate: Annotated[Int32, "answers"] = ZEROS  # the place of a candidate's last earlier mate
    tops: Annotated[Int32, "colours"] = ZEROS  # the size of the group's largest class
    ranks: Annotated[Codes, "answers, LANES"] = ZEROS  # how many earlier mates are in its group
    packed: Annotated[Uint32, "guesses"] = ZEROS  # a sparse set of guesses, as a list
    unsorted: Annotated[Uint32, "guesses + 1"] = ZEROS  # the guesses that scored enough
    scores: Annotated[Int64, "guesses"] = ZEROS  # as `list_guesses` found them
    score_starts: Annotated[Int64, "2 * answers + 3"] = ZEROS  # where each score's guesses go
    tile: Annotated[Codes, "padded(answers), LANES"] = ZEROS  # the candidates' colours for a block
    lane_counts: Annotated[Uint32, "1, LANES"] = ZEROS  # a count for each guess of that block
    # core/patterns.py
    live_numbers: Annotated[Int32, "alphabet"] = ZEROS  # 0 if the letter is dead
    patterns: Annotated[Int64, "guesses"] = SCRATCH  # of a list of guesses
    known_patterns: Annotated[Int64, "2 * SLOTS_A_GUESS * guesses"] = SCRATCH  # a hash table
    distinct: Annotated[Int64, "blocks"] = ZEROS  # bits of the guesses kept
    # batches/
    pooled: Annotated[int, "min(1 << PLACE_BITS, 256 * answers)"]  # a large pool is slow to make
    batch_codes: Annotated[int, "colours + 2 * answers"]  # with those that are made up for mates
    pool: Annotated[Array, NODE, "pooled"] = SCRATCH
    pool_words: Annotated[Uint32, "64 * pooled + answers"] = SCRATCH  # their candidates
    pool_order: Annotated[Int64, "pooled"] = SCRATCH  # their sort keys
    pool_distinct: Annotated[Int64, "pooled"] = SCRATCH  # those keys, with one for each position
    guess_bounds: Annotated[Int64, "guesses"] = ZEROS  # they rise as the groups are scored
    waiting: Annotated[Int64, "blocks"] = ZEROS  # bits of the guesses that are to be screened
    by_column: Annotated[Int64, "guesses"] = SCRATCH  # the same, as a list
    mated: Annotated[Int64, "answers"] = SCRATCH  # rows of the union that meet a mate in some lane
    mated_lanes: Annotated[Int64, "answers"] = SCRATCH  # and those lanes
    lane_mated: Annotated[Int64, "answers + 1"] = SCRATCH  # the rows that do in one lane
    batch: Annotated[Int64, "BATCH"] = ZEROS  # places in the pool
    union: Annotated[Uint32, "answers"] = ZEROS  # the words of the batch
    union_row: Annotated[Uint32, "answers"] = ZEROS  # its place in the union, if it is there
    batch_legal: Annotated[Int64, "blocks"] = ZEROS  # the guesses that some node of it may play
    legal_by_slot: Annotated[Int64, "blocks, BATCH"] = ZEROS  # those that each node may play
    # These have a bit for each node of the batch. The last four are zero between uses.
    allowing: Annotated[Uint8, "1, LANES"] = ZEROS  # whether it may play one guess
    carries: Annotated[Uint8, "3 * answers + 1, LANES"] = ZEROS  # waiting to be added up
    new_scores: Annotated[Uint8, "DIGITS, LANES"] = ZEROS  # of one guess
    best_scores: Annotated[Uint8, "DIGITS, LANES"] = ZEROS  # of the best guess so far
    inside: Annotated[Uint8, "answers, LANES"] = ZEROS  # whether it holds a row of the union
    showing: Annotated[Uint8, "batch_codes, SIDES * LANES"] = ZEROS  # whether it shows a code
    in_use: Annotated[Uint8, "SIDES, padded(batch_codes)"] = ZEROS  # a byte: whether any node does
    taken: Annotated[Uint32, "batch_codes + 3"] = ZEROS  # the codes that one guess shows
    second_code: Annotated[Int32, "colours"] = ZEROS  # made up for the second members of classes
    usual_scores: Annotated[Float64, "32 * SIZE_STEPS"]  # the best that such groups have had lately
    # win/
    core_blocks: Annotated[int, "blocks * (mode != NORMAL)"]
    most_cores: Annotated[int, "min(CORE_BYTES // (100 + 100 * (mode != NORMAL)), 64 * answers)"]
    most_scopes: Annotated[int, "min(CORE_BYTES // 16 // blocks, most_cores) if core_blocks else 2"]
    alive: Annotated[Int64, "levels, padded(blocks)"] = ZEROS  # the guesses not yet refuted
    risk: Annotated[Float32, "levels, guesses"] = SCRATCH  # how badly it splits the lost sets met
    guilt: Annotated[Float32, "levels, answers"] = ZEROS  # by guesses left: how often it was in one
    blame: Annotated[Int64, "levels, answers"] = ZEROS  # stamped if it helped to refute a guess
    witness: Annotated[Uint32, "answers"] = ZEROS  # a lost subset of the node last refuted
    cores: Annotated[Array, CORE, "most_cores"] = ZEROS  # lost sets that this thread has learned
    core_words: Annotated[Uint32, "16 * most_cores + answers"] = SCRATCH  # their words
    scopes: Annotated[Int64, "most_scopes, core_blocks"] = SCRATCH  # their sets of legal guesses
    scope_by_hash: Annotated[Int32, "4 * most_scopes"] = ZEROS  # the latest with that hash
    scope_stamps: Annotated[Int64, "most_scopes"] = ZEROS  # negated unless it covers that node
    first_core: Annotated[Int32, "DEEPEST + 1, answers"] = ZEROS  # the latest that starts with it
    cores_found: Annotated[Uint32, "guesses + 1"] = ZEROS  # those that lie within one node
    present: Annotated[Int64, "answers"] = ZEROS  # stamped if it is in that node
    suspects: Annotated[Int64, "levels, FAMILIES + 1"] = ZEROS  # families to try
    family_sizes: Annotated[Int64, "answers"] = ZEROS  # by their first answer; zero between uses
    likeness: Annotated[Int64, "answers + 1"] = ZEROS  # sort keys of candidates, by their families
    peeling: Annotated[Int64, "LANES, blocks"] = ZEROS  # the guesses that peel a candidate off
    peels: Annotated[Int64, "8 * guesses"] = SCRATCH  # sets of candidates that one guess peels off
    peelers: Annotated[Int64, "LANES"] = ZEROS  # how many of those sets hold a candidate
    fresh_peelers: Annotated[Int64, "blocks"] = ZEROS  # guesses whose peel is within none of those
    chosen_peelers: Annotated[Int64, "blocks"] = ZEROS  # guesses that make the peel being built
    # losses/
    lane_keys: Annotated[Int64, "3, LANES"] = ZEROS  # of one group of each guess, and its size
    letter_keys: Annotated[Int64, "alphabet, 3"] = ZEROS  # of the words with it, and the last one
    # weighted/
    queues: int
    queue: Annotated[Int64, "queues, guesses, 3"] = SCRATCH  # guesses to try, with their bounds
    priorities: Annotated[Int64, "guesses"] = ZEROS  # the least is the best; traps.py's too
    staked: Annotated[Uint32, "answers + 1"] = ZEROS  # the candidates with a stake
    winnings: Annotated[Uint32, "2, guesses"] = ZEROS  # weight and stake won now; zero between uses
    met: Annotated[Uint8, "colours, LANES"] = ZEROS  # members of a group so far; zero between uses
    lane_sums: Annotated[Uint32, "5, LANES"] = ZEROS  # sums of weights for each guess of a block
    # priced/
    guess_price: int
    loss_price: int
    twins: Annotated[Array, NODE, "levels"] = ZEROS  # a node, as another search sees it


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
    pause(work.state.work)
    return work.stop[0] != 0 or work.state.work > work.state.work_limit
