"""Playing whole games on several boards quickly, to see how a first guess turns out.

Row r of the table is the word of column r. The `probes` are columns too, the most promising first.
"""

from typing import Annotated

from guesstree.kernels.boards.rating import Boards, rate
from guesstree.kernels.boundary.arrays import (
    Array,
    Float64,
    Int64,
)
from guesstree.kernels.boundary.kernel import kernel
from guesstree.kernels.language import helper, variable

SAFE_BET = 0.9  # a word with this chance is played without a thought
RIVAL_SHARE, RIVALS = 0.3, 8  # a board with that share of the best odds offers so many words
PROBE_ROWS = 1 << 13  # that the probes of one turn may read
FEW_ALIKE = 32  # candidates that two boards share, among which it matters if secrets must differ
NONE = variable(-1)  # no guess
WORK_A_ROW, WORK_A_FILTERED_ROW, WORK_A_BOARD = 10, 3, 30


@kernel
def play_out(
    boards: Boards,
    first_members: Annotated[Int64, "boards, largest"],
    first_sizes: Annotated[Int64, "boards"],
    probes: Annotated[Int64, "given"],
    left: int,
    first: int,
    secrets: Annotated[Int64, "games, boards"],
    results: Annotated[Float64, "games, 2"],
) -> int:
    """Play `first` and on, for each row of `secrets`, from these members and sizes.

    results[game] = the expected misses, and the guesses used. Summing each turn's chance to miss,
    and not the misses that happen, gives the same mean with less noise. Returns the work done.
    """
    assert 0 <= first < boards.table.shape[1]
    work = 0
    for game in range(len(secrets)):
        misses, used, guess, members, sizes = 0.0, 0, first, first_members, first_sizes
        while guess != NONE:
            miss, read = _play(boards, members, sizes, guess, secrets[game])
            misses, used, members, sizes = misses + miss, used + 1, boards.members, boards.sizes
            guess, rated = _choose(boards, probes, left - used)
            work += WORK_A_FILTERED_ROW * read + rated + WORK_A_BOARD * len(sizes)
        results[game, 0], results[game, 1] = misses, used
    return work


@helper
def _play(
    boards: Boards, members: Array, sizes: Array, guess: int, secrets: Array
) -> tuple[float, int]:
    """Keep what fits each secret's colours. Returns the chance of a miss, and the rows read."""
    table, chances, fitting, miss, read = boards.table, boards.chances, boards.members, 1.0, 0
    alike, solved = _are_alike(members, sizes), False
    for board in range(len(sizes)):
        reply, whole, won, kept = table[secrets[board], guess], 0.0, 0.0, 0
        for place in range(sizes[board]):
            row = members[board, place]
            code, fitting[board, kept] = table[row, guess], row
            kept += code == reply
            whole += chances[row]
            if code == boards.green:
                won += chances[row]
        if kept:
            miss *= 1 - won / whole
        read += sizes[board]
        solved |= kept > 0 and reply == boards.green
        boards.sizes[board] = 0 if reply == boards.green else kept
    return 1.0 - solved if alike else miss, read


@helper
def _are_alike(members: Array, sizes: Array) -> bool:
    """Then the boards' chances may not be independent, so only the miss that happens counts."""
    for board in range(len(sizes)):
        for other in range(board if 0 < sizes[board] <= FEW_ALIKE else 0):
            if sizes[other] and members[other, 0] == members[board, 0]:
                return True
    return False


@helper
def _choose(boards: Boards, probes: Array, left: int) -> tuple[int, int]:
    """The next guess, or NONE if every board is solved; and the work that it took to choose."""
    best, best_odds, rows, unsolved = NONE, 0.0, 0, 0
    for board in range(len(boards.sizes)):
        if boards.sizes[board]:
            rows, unsolved = rows + boards.sizes[board], unsolved + 1
            odds = _odds(boards, board)
            if odds > best_odds:
                best, best_odds = boards.members[board, 0], odds
    if best == NONE or best_odds >= SAFE_BET:
        return best, rows
    least, rated = 1e9, 0
    for board in range(len(boards.sizes)):
        if boards.sizes[board] and _odds(boards, board) >= RIVAL_SHARE * best_odds:
            rivals = boards.members[board, : min(boards.sizes[board], RIVALS)]
            best, least = _best_of(boards, rivals, best, least)
            rated += len(rivals)
    if least > 1 and left != unsolved:  # a probe is a miss, so it needs a guess to spare
        rivals = probes[: max(PROBE_ROWS // rows, RIVALS)]
        best, least = _best_of(boards, rivals, best, least)
        rated += len(rivals)
    return best, rated * (WORK_A_ROW * rows + WORK_A_BOARD * unsolved)


@helper
def _odds(boards: Boards, board: int) -> float:
    """The chance of the board's likeliest word."""
    whole = 0.0
    for place in range(boards.sizes[board]):
        whole += boards.chances[boards.members[board, place]]
    return boards.tops[boards.members[board, 0]] / whole


@helper
def _best_of(boards: Boards, guesses: Array, best: int, least: float) -> tuple[int, float]:
    for guess in guesses:
        miss, _, _, estimate = rate(boards, guess)
        if estimate < least and (miss < 1 or _splits(boards, guess)):
            best, least = guess, estimate
    return best, least


@helper
def _splits(boards: Boards, guess: int) -> bool:
    """Whether the guess tells anything. One that does not could be played for ever."""
    for board in range(len(boards.sizes)):
        members = boards.members[board]
        for place in range(1, boards.sizes[board]):
            if boards.table[members[place], guess] != boards.table[members[0], guess]:
                return True
    return False
