"""What one guess does on several boards, from the one-ply value of each board by itself.

A *miss* is a guess that solves no board. Every secret has to be played, whatever the strategy, so
the best strategy is the one with the fewest misses.
"""

from typing import Annotated

from guesstree.kernels.boundary.arrays import Codes, Float64, Int64, Uint16
from guesstree.kernels.boundary.kernel import kernel
from guesstree.kernels.boundary.layout import ZEROS, Layout
from guesstree.kernels.language import helper

# Fitted to played games. They order the guesses, and no proof rests on them.
SHARED = 0.3  # of a board's misses after the first, what the words of the others do not spare it
GROWTH, HALF_GROWN = 1.2, 80.0  # a group of m takes about 1.2 m / (m + 80) more than its bound


class Boards(Layout):
    """Board b's candidates are the table's rows `members[b, : sizes[b]]`, likeliest first."""

    table: Annotated[Codes, "rows, columns"]
    green: int
    chances: Annotated[Float64, "rows"]  # on any scale
    tops: Annotated[Float64, "rows"]  # the chance of each row's whole class, which one guess wins
    boards: int
    largest: int
    members: Annotated[Int64, "boards, largest"] = ZEROS
    sizes: Annotated[Int64, "boards"] = ZEROS  # 0 for a solved board
    group_chances: Annotated[Float64, "green + 1"] = ZEROS  # zero between guesses
    group_tops: Annotated[Float64, "green + 1"] = ZEROS  # the same
    shown: Annotated[Uint16, "green + 2"] = ZEROS  # the codes met so far


@kernel
def rate_guesses(
    boards: Boards, guesses: Annotated[Int64, "given"], ratings: Annotated[Float64, "4, given"]
) -> None:
    """ratings[:, place] = what `rate` gives for guesses[place]."""
    for place in range(len(guesses)):
        assert 0 <= guesses[place] < boards.table.shape[1]
        rating = rate(boards, guesses[place])
        for figure in range(len(rating)):
            ratings[figure, place] = rating[figure]


@helper
def rate(boards: Boards, guess: int) -> tuple[float, float, float, float]:
    """The chance that the guess misses, two floors on that of the next, and the estimated misses.

    The next guess wins at most the top of each board's group, so the first floor is the product of
    the boards' chances to miss. The second holds if no guess can win two boards: the least of some
    chances m is at least half the product of min(1, 2m).

    Once any board's word is known, it is played, and the other boards get its colours without a
    miss. So the estimate counts only a share of what each board would take by itself.
    """
    miss = all_won = all_missed = none_known = best_odds = 1.0
    alone = 0.0
    for board in range(len(boards.sizes)):
        if boards.sizes[board]:
            won, missed, unknown, misses = _one_board(boards, board, guess)
            miss, all_won, alone = miss * (1 - won), all_won * won, alone + misses
            all_missed, none_known = all_missed * (missed + won), none_known * (unknown + won)
            best_odds = min(best_odds, missed / unknown) if unknown > 0 else best_odds
    next_miss = (none_known - all_won) * best_odds
    estimate = miss + next_miss + SHARED * (alone - next_miss)
    return miss, all_missed - all_won, (none_known - all_won) / 2, estimate


@helper
def _one_board(boards: Boards, board: int, guess: int) -> tuple[float, float, float, float]:
    """The chances that the guess wins, that the next one misses, and that the word stays unknown.

    Last come the misses that the board would still take by itself.
    """
    groups = _tally(boards, board, guess)
    whole = won = missed = unknown = beyond = 0.0
    for group in range(groups):
        code = boards.shown[group]
        chance, top = boards.group_chances[code], boards.group_tops[code]
        boards.group_chances[code] = boards.group_tops[code] = 0.0
        rest = 0.0 if code == boards.green else max(chance - top, 0.0)
        won += chance if code == boards.green else 0.0
        whole, missed, unknown = whole + chance, missed + rest, unknown + min(chance, 2 * rest)
        beyond += chance * rest / (rest + HALF_GROWN * top)
    return won / whole, missed / whole, unknown / whole, (missed + GROWTH * beyond) / whole


@helper
def _tally(boards: Boards, board: int, guess: int) -> int:
    """Fill in the chances, tops and codes of the guess's groups, and return their number."""
    table, members, shown = boards.table, boards.members, boards.shown
    chances, tops, groups = boards.group_chances, boards.group_tops, 0
    for place in range(boards.sizes[board]):
        row = members[board, place]
        code = table[row, guess]
        shown[groups] = code  # kept only if the group is new: no branch to mispredict
        groups += chances[code] == 0
        chances[code] += boards.chances[row]
        tops[code] = max(tops[code], boards.tops[row])
    return groups
